// StandardFamily is the base of every family except gemm. Each has one variant, "standard", whose parameters are powers
// of two. Work-groups are one-dimensional with group_size work-items, and the grid's third dimension indexes the batch.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

// These decisions make up the Path of a standard family.
struct PathTraits {
  bool large = false;   // The kernels for large operands run instead of the general kernel.
  bool wide = false;    // Each load or store moves a vector of vector_bytes.
  bool split = false;   // The work is cut into parts, which takes several launches.
  bool narrow = false;  // Tiles are smaller than the parameters say, so that one launch fills more of the device.

  static constexpr PathTraits of(Path path) {
    const auto bits = static_cast<std::uint32_t>(path);
    return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
  }
  [[nodiscard]] constexpr Path path() const {
    return Path{(large ? 1U : 0U) | (wide ? 2U : 0U) | (split ? 4U : 0U) | (narrow ? 8U : 0U)};
  }
};

// With fewer elements than this, a call is too short for a faster kernel to repay its build time.
inline constexpr Index large_operand = Index{1} << 16;

class StandardFamily : public KernelFamily {
 public:
  [[nodiscard]] Family id() const final { return id_; }
  [[nodiscard]] std::span<const tuning::VariantSpec> variants() const final { return {&variant_, 1}; }

  [[nodiscard]] Parameters portable(Type type, const DeviceInfo& device) const final;
  [[nodiscard]] std::optional<std::string> misfit(const Parameters& parameters, Type type,
                                                  const DeviceInfo& device) const final;
  [[nodiscard]] std::vector<Call> workload(Type type, ShapeClass shape, const DeviceInfo& device) const final;
  [[nodiscard]] std::vector<Parameters> candidates(Type type, ShapeClass shape, const DeviceInfo& device) const final;

 protected:
  // Lists the values that the tuner tries for one parameter, the likeliest first.
  struct Axis {
    std::string_view name;
    std::vector<int> values;
  };

  constexpr StandardFamily(Family id, std::span<const tuning::ParameterSpec> parameters)
      : id_(id), variant_{"standard", parameters} {}
  ~StandardFamily() = default;

  // Returns a path for every subset of the traits in `most`.
  static std::vector<Path> paths_within(PathTraits most);
  [[nodiscard]] Parameters preset() const { return presets(variant_); }

 private:
  // Returns parameters for work-groups of one work-item, the best first. The last needs almost no local memory.
  [[nodiscard]] virtual std::vector<Parameters> serial() const = 0;
  [[nodiscard]] virtual std::optional<std::string> contradiction(const ParameterValues& /*values*/) const { return {}; }
  // Returns the largest amount of local memory that any of the family's kernels declares.
  [[nodiscard]] virtual Index local_bytes(const ParameterValues& values, Type type) const = 0;
  // Returns the calls that the tuner times, on square matrices of this order or on vectors of order * order elements.
  [[nodiscard]] virtual std::vector<Call> timed_calls(Type type, Index order) const = 0;
  [[nodiscard]] virtual std::vector<Axis> search_space(Type type, bool for_cpu) const = 0;

  Family id_;
  tuning::VariantSpec variant_;
};

}  // namespace ballast::opencl
