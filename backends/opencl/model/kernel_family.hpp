#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backends/opencl/model/device_info.hpp"
#include "backends/opencl/model/parameter_values.hpp"
#include "ballast/call.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::opencl {

using tuning::Family;
using tuning::Parameters;
using tuning::ShapeClass;

class PlanBuilder;

// Identifies one code path of a family, such as "aligned, with k split". Each decision that depends on sizes or
// alignment, and that changes which kernels run or how they share the work, must be part of it. The self-check forces
// each path on small operands, and a kernel that it has not run is never launched on users' data.
enum class Path : std::uint32_t {};

// The size of one self-check case. c is m x n and k is the inner extent; a reduction has m elements. The check keeps
// the call's form: an extent that is 1 in the call stays 1, and a matrix that must be square takes m.
struct CheckShape {
  Index m = 1;
  Index n = 1;
  Index k = 1;
  Index band = 2;        // the width of a band on its stored side; a general band gets one more below
  bool aligned = false;  // offsets and leading dimensions are multiples of 256 bytes, rather than odd
};

// One family of kernels: its parameters, and how a call becomes launches. No function touches a device or has state.
// Calls arrive as `route` leaves them, with every operand in a device buffer.
class KernelFamily {
 public:
  [[nodiscard]] virtual Family id() const = 0;
  [[nodiscard]] virtual std::span<const tuning::VariantSpec> variants() const = 0;
  [[nodiscard]] ParameterValues values_of(const Parameters& parameters) const { return {variants(), parameters}; }

  // Parameters that fit this device, however small its limits. They are the last rung of the ladder.
  [[nodiscard]] virtual Parameters portable(Type type, const DeviceInfo& device) const = 0;
  // False if the variant is for other hardware or other precisions; the ladder then passes it over silently.
  [[nodiscard]] virtual bool is_meant_for(const Parameters& /*parameters*/, Type /*type*/,
                                          const DeviceInfo& /*device*/) const {
    return true;
  }
  // Says why the parameters contradict one another or exceed the device's limits, if they do. Each is in its range.
  [[nodiscard]] virtual std::optional<std::string> misfit(const Parameters& parameters, Type type,
                                                          const DeviceInfo& device) const = 0;

  // These three run for every call, so they must not allocate.
  [[nodiscard]] virtual ShapeClass classify(const Call& /*call*/, const DeviceInfo& /*device*/) const {
    return ShapeClass::large;
  }
  [[nodiscard]] virtual Path choose_path(const Call& /*call*/, const ParameterValues& /*values*/,
                                         const DeviceInfo& /*device*/) const {
    return {};
  }
  virtual void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const = 0;

  // Every path that calls of this one's form can take.
  [[nodiscard]] virtual std::vector<Path> paths(const Call& /*call*/, const ParameterValues& /*values*/,
                                                const DeviceInfo& /*device*/) const {
    return {Path{}};
  }
  // The sizes on which the self-check runs `path`. Derive them from the tile sizes, and keep them small, because the
  // reference computes each in every process. The first and the last are run again to check precision.
  [[nodiscard]] virtual std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values,
                                                             Path path) const = 0;
  // Calls without data that between them reach every compiled variant; `ballast check` and the tuner check them all.
  // None if the family lacks the precision.
  [[nodiscard]] virtual std::vector<Call> sample_calls(Type type) const = 0;

  // Calls without data, all of class `shape`, that the tuner times; none if `classify` never gives that class.
  [[nodiscard]] virtual std::vector<Call> workload(Type type, ShapeClass shape, const DeviceInfo& device) const = 0;
  // What the tuner tries, the likeliest winners first. They need not fit the device.
  [[nodiscard]] virtual std::vector<Parameters> candidates(Type type, ShapeClass shape,
                                                           const DeviceInfo& device) const = 0;

 protected:
  ~KernelFamily() = default;  // trivial, so that families outlive the host's static destructors
};

}  // namespace ballast::opencl
