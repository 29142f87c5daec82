// Converts calls (without their data) and tuning parameters to and from the JSON of control requests.
#pragma once

#include <nlohmann/json.hpp>

#include "ballast/call.hpp"
#include "tuning_db/reader/parameters.hpp"

template <>
struct nlohmann::adl_serializer<ballast::Scalar> {
  static void to_json(json& parts, const ballast::Scalar& value) { parts = {value.real(), value.imag()}; }
  static void from_json(const json& parts, ballast::Scalar& value) { value = {parts.at(0), parts.at(1)}; }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ballast_axis, extent, kernel, pad, stride, dilation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ballast_window, height, width, flipped)

namespace ballast {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(View, type, offset, rows, cols, row_stride, col_stride, batch_stride, storage,
                                   lower_band, upper_band, structure, upper, unit_diagonal, conjugate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceNumber, type, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Call, operation, a, b, c, alpha, beta, rotation, reduction, accumulator, batch_count,
                                   alpha_times, beta_times, window)

// Returns whether each of a, b and c has a list of batch offsets. The JSON does not carry the lists themselves.
inline std::array<bool, 3> has_lists(const Call& call) {
  return {call.a.batch_places != nullptr, call.b.batch_places != nullptr, call.c.batch_places != nullptr};
}

namespace tuning {

inline void to_json(nlohmann::json& object, const Parameters& parameters) {
  object = {{"variant", parameters.variant}, {"parameters", parameters.values}};
}

inline void from_json(const nlohmann::json& object, Parameters& parameters) {
  object.at("variant").get_to(parameters.variant);
  object.at("parameters").get_to(parameters.values);
}

}  // namespace tuning
}  // namespace ballast
