// A GEMM variant is one Variant record, in one file of variants/, and one line of variants/list.cpp. docs/gemm.md says
// how to add one.
#pragma once

#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/model/program.hpp"

namespace ballast::opencl::gemm {

struct Variant;

// The decisions that depend on sizes or alignment. They are the bits of the family's Path.
struct Way {
  bool aligned = false;      // A and B are copied in vectors from where they lie.
  bool sliced = false;       // k is cut into slices, whose products a second kernel adds.
  bool small_tiles = false;  // Tiles are smaller than the parameters say, to occupy more compute units.

  [[nodiscard]] Path path() const {
    return static_cast<Path>((aligned ? 1U : 0U) | (sliced ? 2U : 0U) | (small_tiles ? 4U : 0U));
  }
  static Way of(Path path) {
    const auto bits = static_cast<std::uint32_t>(path);
    return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  }
};

// What a variant's parameters come to, in one precision on one device. The code that all variants share reads only
// this.
struct Tiles {
  Index m = 0;  // A work-group computes a block of C of m x n elements, and stages k steps of the sum at a time.
  Index n = 0;
  Index k = 0;
  Index register_m = 0;  // The block whose sums one work-item, or one warp, holds in registers.
  Index register_n = 0;
  Index stages = 1;      // Local memory holds this many blocks of k steps.
  Index copy_width = 1;  // The elements in one copy from an aligned operand.
  Index band = 1;        // This many rows of tiles are walked together.
  Index groups_per_unit = 1;
  Index slice_cost = 1;
  bool may_halve = false;  // A product that would leave the device idle may use tiles of half the size each way.
};

struct Config {
  Config(const ParameterValues& parameter_values, Type element_type, const DeviceInfo& device);

  // The same with tiles of half the size each way.
  [[nodiscard]] Config halved() const;
  // Says why the parameters contradict one another or exceed the device's limits, if they do.
  [[nodiscard]] std::optional<std::string> misfit(const DeviceInfo& device) const;

  const Variant* variant;
  ParameterValues values;
  Type type;
  Tiles tiles;
};

// What one work-group needs.
struct Resources {
  Index work_items;
  Index local_bytes;
  // The most local memory that the variant's devices have, where that is more than their drivers report.
  std::optional<Index> local_limit{};
};

struct Variant {
  // Its name in tuning files, and its parameters.
  tuning::VariantSpec spec;

  // Whether it can run in this precision on this device.
  bool (*is_meant_for)(Type, const DeviceInfo&);
  Tiles (*tiles)(const ParameterValues&, Type, const DeviceInfo&);
  // Names a rule of the kernel that the parameters break, if there is one.
  std::optional<std::string> (*contradiction)(const Config&);
  Resources (*resources)(const Config&);
  // Its source files and macros. Leave out parameters that only steer the plan, so that more sets share a program.
  Program (*program)(const Call&, const Config&, Way);

  // Where the tuner starts, the likeliest winner first. It also tries their neighbours.
  std::vector<Parameters> (*seeds)(Type, ShapeClass, const DeviceInfo&);
  // Whether it is so much faster on this device that the tuner need not try the portable variant.
  bool (*outclasses_portable)(const DeviceInfo&) = [](const DeviceInfo&) { return false; };

  // Tiles may have any size up to Tiles::m rows, and the plan cuts them to give each core an equal share.
  bool has_flexible_tiles = false;
  // The kernel takes only operands whose lines start aligned, though they may end anywhere. Others are copied first.
  bool needs_aligned_lines = false;
  // The kernel keeps its sums in C from one step of k to the next.
  bool sums_in_output = false;
  // As GROUPS_PER_TILE in the kernel's source.
  Index groups_per_tile = 1;
};

// Every variant, the most specialised first, and their specs in the same order.
std::span<const Variant* const> all_variants();
std::span<const tuning::VariantSpec> variant_specs();

// Every device can run this one, so the last rung of the ladder uses it.
extern const Variant portable_variant;

// Whether neighbours in memory lie along k. Pass B transposed.
inline bool along_depth(const View& operand) { return operand.row_stride != 1; }

}  // namespace ballast::opencl::gemm
