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

// A path identifies one way in which a family runs a call, such as "aligned, with split-K". It must include each
// decision that depends on sizes or alignment and that changes which kernels run or how they share the work. The
// self-check forces each path on small operands, and a kernel that it has not run is never launched on users' data.
enum class Path : std::uint32_t {};

// Gives the sizes of one self-check case. c is m x n and k is the inner extent; a reduction has m elements. The check
// keeps the call's form: an extent that is 1 in the call stays 1, and a matrix that must be square has order m.
struct CheckShape {
  Index m = 1;
  Index n = 1;
  Index k = 1;
  Index band = 2;        // This is the bandwidth on the stored side. A general band gets one more subdiagonal.
  bool aligned = false;  // If set, offsets and leading dimensions are multiples of 256 bytes. Otherwise they are odd.
  bool aligned_output = false;  // If set, those of c are such multiples in any case.
};

// A family is a group of kernels that do one kind of work, such as GEMM or reductions, and are tuned together. This
// interface describes its parameters and turns a call into launches. No function touches a device or has state.
// Calls arrive as `route` returns them, with every operand in a device buffer.
class KernelFamily {
 public:
  [[nodiscard]] virtual Family id() const = 0;
  [[nodiscard]] virtual std::span<const tuning::VariantSpec> variants() const = 0;
  [[nodiscard]] ParameterValues values_of(const Parameters& parameters) const { return {variants(), parameters}; }

  // Returns parameters that fit this device, however small its limits. They are the last choice (rung) in the fallback
  // order (ladder) that proof/ladder.hpp describes.
  [[nodiscard]] virtual Parameters portable(Type type, const DeviceInfo& device) const = 0;
  // Returns false if the variant is for other hardware or other precisions. The ladder then skips it silently.
  [[nodiscard]] virtual bool is_meant_for(const Parameters& /*parameters*/, Type /*type*/,
                                          const DeviceInfo& /*device*/) const {
    return true;
  }
  // Returns the reason if the parameters contradict one another or exceed the device's limits. The caller has already
  // checked that each is within its range.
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

  // Returns every path that a call of this form can take.
  [[nodiscard]] virtual std::vector<Path> paths(const Call& /*call*/, const ParameterValues& /*values*/,
                                                const DeviceInfo& /*device*/) const {
    return {Path{}};
  }
  // Returns the sizes on which the self-check runs `path`. Derive them from the tile sizes and keep them small, because
  // the reference backend computes each in every process. The first and last are run again to check precision.
  [[nodiscard]] virtual std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                             const DeviceInfo& device) const = 0;
  // Returns whether the kernels round their inputs to fixed point, which takes more rounds of the self-check.
  [[nodiscard]] virtual bool quantises(const ParameterValues& /*values*/) const { return false; }
  // Returns whether the kernels sum whole numbers exactly only if all of them are positive.
  [[nodiscard]] virtual bool needs_positive_terms(const ParameterValues& /*values*/, Type /*type*/,
                                                  const DeviceInfo& /*device*/) const {
    return false;
  }
  // Returns calls without data that together reach every compiled variant, or none if the family lacks the precision.
  // `ballast check` and the tuner check them all.
  [[nodiscard]] virtual std::vector<Call> sample_calls(Type type) const = 0;

  // Returns the calls that the tuner times for class `shape`, without data, or none if `classify` never returns it.
  [[nodiscard]] virtual std::vector<Call> workload(Type type, ShapeClass shape, const DeviceInfo& device) const = 0;
  // Returns the parameters that the tuner tries, the likeliest winners first. They need not fit the device.
  [[nodiscard]] virtual std::vector<Parameters> candidates(Type type, ShapeClass shape,
                                                           const DeviceInfo& device) const = 0;

 protected:
  // The destructor is trivial, so that families are still usable while the host's static destructors run.
  ~KernelFamily() = default;
};

}  // namespace ballast::opencl
