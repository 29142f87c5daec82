// A GEMM variant is one implementation of the kernel, such as the one for CPUs. It consists of a Variant record in its
// own file under variants/, and an entry in variants/list.cpp. docs/architecture.md says how to add one.
#pragma once

#include "backends/opencl/model/kernel_family.hpp"
#include "backends/opencl/model/program.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl::gemm {

struct Variant;

// A Way is the GEMM family's Path, decoded. Each field is one decision that depends on sizes or alignment.
struct Way {
  bool aligned = false;      // A and B are read with vector loads.
  bool sliced = false;       // Split-K is used: k is cut into slices, and a second kernel adds their products.
  bool small_tiles = false;  // Tiles are smaller than the parameters say, to occupy more compute units.
  // C has few rows, or few columns. The tiles then have `thin_side` of them, or half that with `small_tiles`. Unaligned
  // tiles with one thin side have twice as many, unless they are long.
  bool thin_m = false;
  bool thin_n = false;
  bool realigned = false;    // A and B are first copied to aligned scratch memory, where they need it.
  bool in_turns = false;     // Each work-group takes several tiles.
  bool sliced_tail = false;  // The tiles that would leave the last turn nearly empty are a sliced product of their own.
  bool wide_tiles = false;   // The copy engine's tiles have more columns, and the thin side of long tiles is doubled.
  bool square_tiles = false;  // The copy engine's wide tiles have as many rows as columns.
  bool long_tiles = false;    // Thin tiles have a longer other side, for a product of few steps.
  bool few_terms = false;     // few_terms.cl runs instead of the variant's kernel, and no other field is set.

  [[nodiscard]] bool is_thin() const { return thin_m || thin_n; }
  [[nodiscard]] Path path() const {
    std::uint32_t bits = 0;
    for (const bool decision : {few_terms, long_tiles, square_tiles, wide_tiles, sliced_tail, in_turns, realigned,
                                thin_n, thin_m, small_tiles, sliced, aligned})
      bits = 2 * bits + (decision ? 1 : 0);
    return static_cast<Path>(bits);
  }
  static Way of(Path path) {
    const auto bit = [&](unsigned place) { return (static_cast<std::uint32_t>(path) >> place & 1U) != 0; };
    return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), bit(6), bit(7), bit(8), bit(9), bit(10), bit(11)};
  }
  // The fields before `few_terms` combine, and that adds one more.
  static constexpr std::uint32_t count = (1U << 11U) + 1;
};

inline constexpr Index thin_side = 32;
// An unaligned operand is faster to read in place than to copy, if each element has at most this many uses.
inline constexpr Index most_unaligned_uses = 128;

// Names an instruction for dot products of bytes. These match DOT_INSTRUCTION in kernels/gemm/integer/dots.cl.
enum class Dot { plain, khronos, nvidia, amd, rdna3 };

// Holds the sizes that a variant's parameters give in one precision on one device. The code that all variants share
// reads these instead of the parameters.
struct Tiles {
  Index m = 0;  // A work-group computes a block of C of m x n elements, and stages k steps of the sum at a time.
  Index n = 0;
  Index k = 0;
  Index register_m = 0;  // One work-item, or one warp, accumulates a register tile of register_m x register_n.
  Index register_n = 0;
  Index stages = 1;      // Local memory holds this many blocks of k steps.
  Index copy_width = 1;  // One load from an aligned operand copies this many elements.
  Index band = 1;        // This many rows of tiles are walked together.
  Index groups_per_unit = 1;
  Index slice_cost = 1;
  bool needs_full_units = false;  // Fewer than groups_per_unit are slow even in a last round.
  bool may_halve = false;         // A product that would leave the device idle may use tiles of half the size each way.
  bool may_thin = false;          // A product with few rows or columns may use the tiles of Variant::own_tiles.
  bool may_take_turns = false;    // A work-group may take several tiles.
  // A variant that takes ragged lines may also read unaligned ones in place, with the tiles of Variant::own_tiles. It
  // then has long tiles too.
  bool reads_unaligned = false;
  // The variant uses this generation of the vendor's instructions. On NVIDIA it is a compute capability.
  tuning::Vendor vendor = tuning::Vendor::other;
  int generation = 0;
  Dot dot = Dot::plain;
};

struct Config {
  Config(const ParameterValues& parameter_values, Type element_type, const DeviceInfo& device);

  // Returns this configuration with tiles of half the height and, in most variants, half the width.
  [[nodiscard]] Config halved() const;
  // Returns the reason if the parameters contradict one another or exceed the device's limits.
  [[nodiscard]] std::optional<std::string> misfit(const DeviceInfo& device) const;

  const Variant* variant;
  ParameterValues values;
  Type type;
  Tiles tiles;
};

// Describes what one work-group needs from the device.
struct Resources {
  Index work_items;
  Index local_bytes;
  // This is the real limit on local memory, if the variant's devices have more than their drivers report.
  std::optional<Index> local_limit{};
};

struct Variant {
  // This gives the variant's name in tuning files, and its parameters.
  tuning::VariantSpec spec;

  // Returns whether the variant can run in this precision on this device.
  bool (*is_meant_for)(Type, const DeviceInfo&);
  Tiles (*tiles)(const ParameterValues&, Type, const DeviceInfo&);
  // Returns the reason if the parameters break a rule of the kernel.
  std::optional<std::string> (*contradiction)(const Config&);
  Resources (*resources)(const Config&);
  // Returns the source files and macros. Leave out parameters that only steer the plan, so that more parameter sets
  // share a program.
  Program (*program)(const Call&, const Config&, Way);

  // Returns the parameters that the tuner starts from, the likeliest winner first. It also tries their neighbours.
  std::vector<Parameters> (*seeds)(Type, ShapeClass, const DeviceInfo&);
  // Returns whether the variant is so much faster on this device that the tuner can skip the portable one.
  bool (*outclasses_portable)(const DeviceInfo&) = [](const DeviceInfo&) { return false; };

  // Returns whether the device has the instructions that these parameters ask for.
  bool (*has_instructions)(const Config&) = [](const Config&) { return true; };

  // See KernelFamily::needs_positive_terms.
  bool (*needs_positive_terms)(const Config&) = [](const Config&) { return false; };

  // Returns the tiles for a way that has_own_tiles(). A variant without such ways needs none.
  Tiles (*own_tiles)(Tiles, Type, Way) = nullptr;

  // If set, a tile may have any size up to Tiles::m rows, and the plan sizes tiles to give each core an equal share.
  bool has_flexible_tiles = false;
  // If set, each line (a contiguous row or column) of A and B counts as aligned if it starts at an aligned address,
  // wherever it ends. The plan may first copy other operands to scratch memory.
  bool takes_ragged_lines = false;
  // If set, the kernel reads a symmetric or Hermitian factor where it lies. Otherwise the plan expands it first.
  bool reads_mirrored = false;
  // If set, a copy engine loads A and B. A compute unit has room for one work-group, which may take several tiles in
  // turns or a wide one. Halved tiles keep their width.
  bool has_copy_engine = false;
  // If this is not 0, the kernel has one more argument, with so many bytes for each work-group.
  Index scratch_per_group = 0;
  // If set, the kernel keeps its partial sums in C from one block of k to the next.
  bool sums_in_output = false;
  // This must equal GROUPS_PER_TILE in the kernel's source.
  Index groups_per_tile = 1;
};

// These return every variant, the most specialised first, and their specs in the same order.
std::span<const Variant* const> all_variants();
std::span<const tuning::VariantSpec> variant_specs();

// Every device can run this one, so the last rung of the ladder uses it.
extern const Variant portable_variant;
// Where this one runs, large tiles are so much faster than the others that they suit more shapes.
extern const Variant half_units_variant;
// This one has launches of its own, in integer_plan.hpp. Its `program` multiplies bytes.
extern const Variant integer_variant;

inline bool has_mirrored_factor(const Call& call) { return is_mirrored(call.a) || is_mirrored(call.b); }

// Returns whether the operand is contiguous along k. Pass B transposed.
inline bool along_depth(const View& operand) { return operand.row_stride != 1; }

}  // namespace ballast::opencl::gemm
