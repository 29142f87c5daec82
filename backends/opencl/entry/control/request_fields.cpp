#include "backends/opencl/entry/control/request_fields.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include "backends/opencl/families/families.hpp"
#include "core/text.hpp"

namespace ballast::opencl {

using nlohmann::json;

Family requested_family(const json& request) {
  const std::string name = request.at("family");
  if (const auto family = tuning::family_named(name)) return *family;
  throw Error(Status::invalid, "there is no kernel family \"{}\"", name);
}

Type requested_type(const json& request) {
  const std::string name = request.at("precision");
  if (const auto type = precision_named(folded(name))) return *type;
  throw Error(Status::invalid, "there is no precision \"{}\": use s, d, c, z, h or b", name);
}

Parameters requested_parameters(const json& request) {
  const auto variants = kernel_family(requested_family(request)).variants();
  const std::string name = request.at("variant");
  const auto variant = std::ranges::find(variants, name, &tuning::VariantSpec::name);
  if (variant == variants.end()) throw Error(Status::invalid, "there is no variant \"{}\"", name);
  Parameters parameters = presets(*variant);
  for (const auto& [parameter, value] : request.at("parameters").get<std::map<std::string, int>>())
    parameters = parameters.with({{parameter, value}});
  for (const tuning::ParameterSpec& spec : variant->parameters) {
    const int value = parameters[spec.name];
    if (value < spec.min || value > spec.max)
      throw Error(Status::invalid, "{} must be from {} to {}", spec.name, spec.min, spec.max);
  }
  return parameters;
}

Share requested_share(const json& request) {
  const Share share{request.value("part", 0), request.value("parts", 1)};
  if (share.part < 0 || share.part >= share.parts)
    throw Error(Status::invalid, "there is no part {} of {}: they count from 0", share.part, share.parts);
  return share;
}

}  // namespace ballast::opencl
