#include "backends/opencl/model/parameter_values.hpp"

#include "core/error.hpp"

namespace ballast::opencl {

ParameterValues::ParameterValues(std::span<const tuning::VariantSpec> variants, const tuning::Parameters& named) {
  const auto found = std::ranges::find(variants, named.variant, &tuning::VariantSpec::name);
  if (found == variants.end()) throw Error(Status::failed, "there is no variant {}", named.variant);
  specs_ = found->parameters;
  variant_ = found - variants.begin();
  for (std::size_t index = 0; index < specs_.size(); ++index) values_.at(index) = named[specs_[index].name];
}

}  // namespace ballast::opencl
