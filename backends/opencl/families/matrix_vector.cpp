#include <bit>

#include "backends/opencl/families/common/general_product.hpp"
#include "backends/opencl/families/common/kernel_view.hpp"
#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/families/common/standard_family.hpp"
#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {
namespace {

struct MatrixVectorParameters {
  int group_size;       // A work-group has this many work-items.
  int vector_bytes;     // One access on the wide path moves this many bytes.
  int column_lanes;     // This many work-items share a column of a column-major matrix.
  int unroll;           // A work-item has loads from this many columns in flight.
  int row_lanes;        // This many work-items share a row of a row-major matrix.
  int rows_per_item;    // A work-item has loads from this many rows in flight.
  int groups_per_unit;  // This many work-groups keep one compute unit busy.

  static constexpr std::array<tuning::ParameterSpec, 7> specs{{{"group_size", 1, 1024, 64},
                                                               {"vector_bytes", 4, 64, 16},
                                                               {"column_lanes", 1, 1024, 32},
                                                               {"unroll", 1, 16, 4},
                                                               {"row_lanes", 1, 1024, 64},
                                                               {"rows_per_item", 1, 16, 4},
                                                               {"groups_per_unit", 1, 64, 8}}};
};

// Describes how the kernel for a large dense matrix divides it among work-groups.
struct DenseTiling {
  // Returns the tiling with the most lanes that the parameters allow.
  static DenseTiling widest(const View& a, const MatrixVectorParameters& parameters, bool wide) {
    return {a, parameters, wide, runs_along_rows(a) ? parameters.row_lanes : parameters.column_lanes};
  }

  // Fewer lanes share a short line. A row also needs a few turns for each lane, to repay adding their sums.
  static DenseTiling fitted(const View& a, const MatrixVectorParameters& parameters, bool wide,
                            const DeviceInfo& device) {
    const DenseTiling most = widest(a, parameters, wide);
    const auto chunks = static_cast<std::uint64_t>(divide_up(runs_along_rows(a) ? a.cols : a.rows, most.width));
    if (!runs_along_rows(a)) {
      // With few columns, more lanes keep each work-item's loads in flight together.
      const auto slices =
          static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(divide_up(a.cols, parameters.unroll))));
      const Index lanes = std::max(most.lanes, parameters.group_size / slices);
      return {a, parameters, wide, std::min(static_cast<Index>(std::bit_ceil(chunks)), lanes)};
    }
    constexpr Index turns = 4, sector_bytes = 32;
    const Index fewest = divide_up(sector_bytes, most.width * bytes_of(a.type));
    DenseTiling tiling(a, parameters, wide,
                       std::min(std::max(static_cast<Index>(std::bit_floor(chunks / turns)), fewest), most.lanes));
    while (tiling.lanes < std::min(most.lanes, static_cast<Index>(chunks)) &&
           a.rows < tiling.rows * device.compute_units * parameters.groups_per_unit)
      tiling = {a, parameters, wide, 2 * tiling.lanes};
    return tiling;
  }

  DenseTiling(const View& a, const MatrixVectorParameters& parameters, bool wide, Index sharing)
      : width(chunk_width(parameters.vector_bytes, a.type, wide)), lanes(sharing) {
    const Index items = parameters.group_size;
    if (runs_along_rows(a)) {
      file = "matrix_vector/along_rows.cl";
      rows = items / lanes * parameters.rows_per_item;
      cols = lanes * width;
    } else {
      file = "matrix_vector/down_columns.cl";
      rows = lanes * width;
      cols = items / lanes * parameters.unroll;
    }
  }

  const char* file;
  Index width;
  Index lanes;     // This many work-items share a contiguous row or column.
  Index rows = 0;  // One work-group takes this many rows.
  Index cols = 0;  // One iteration of its loop takes this many columns.
};

// The kernel for symmetric matrices has a square work-group of `lanes` each way, and a square tile.
struct MirroredTiling {
  MirroredTiling(const MatrixVectorParameters& parameters, Type type)
      : lanes(parameters.group_size >= 256 ? 16 : 8), tile(lanes * (bytes_of(type) > 4 ? 4 : 8)) {}

  Index lanes, tile;
};

class MatrixVectorFamily final : public StandardFamily {
 public:
  constexpr MatrixVectorFamily() : StandardFamily(Family::matrix_vector, MatrixVectorParameters::specs) {}

  [[nodiscard]] Path choose_path(const Call& call, const ParameterValues& values,
                                 const DeviceInfo& device) const override {
    const auto parameters = values.as<MatrixVectorParameters>();
    const View& a = call.a;
    // Reading a triangle twice takes less time than a second launch, while it fits a GPU's cache.
    constexpr Index least_mirrored_order = 2048;
    if (is_whole_mirrored(call, parameters)) return PathTraits{.large = a.rows >= least_mirrored_order}.path();
    if (!is_dense(call) || a.rows * a.cols < large_operand) return {};
    const bool wide = suits_wide_access(lines_of(a), call.batch_count, parameters.vector_bytes, device);
    const DenseTiling tiling = DenseTiling::fitted(a, parameters, wide, device);
    const bool split = a.cols >= 4 * tiling.cols && most_parts(call, tiling, parameters, device) > 1;
    // A second launch takes about as long as this many iterations of the kernel's loop.
    constexpr Index few_turns = 8;
    const bool narrow = split && may_narrow(a, parameters) && a.cols <= few_turns * narrowing * tiling.cols;
    return PathTraits{.large = true, .wide = wide, .split = split && !narrow, .narrow = narrow}.path();
  }

  void plan(const Call& call, const ParameterValues& values, Path path, PlanBuilder& builder) const override {
    const PathTraits traits = PathTraits::of(path);
    const MatrixVectorParameters parameters = parameters_on(traits, values);
    if (!traits.large) return launch_general_product(call, parameters.group_size, builder);
    if (!is_dense(call)) return launch_mirrored(call, parameters, builder);
    const DenseTiling tiling = DenseTiling::fitted(call.a, parameters, traits.wide, builder.device());
    if (!traits.split) return launch_dense(call, parameters, tiling, call.a.cols, builder);

    const Index wanted = std::max<Index>(most_parts(call, tiling, parameters, builder.device()), 2);
    const Index stretch = round_up(divide_up(call.a.cols, wanted), 2 * tiling.cols);
    const Type type = call.type();
    const View parts =
        builder.scratch(computed_type(type), call.c.rows, divide_up(call.a.cols, stretch), call.batch_count);
    launch_dense({.a = call.a, .b = call.b, .c = parts, .batch_count = call.batch_count}, parameters, tiling, stretch,
                 builder);
    add_parts(call, parts, parameters, builder);
  }

  [[nodiscard]] std::vector<Path> paths(const Call& call, const ParameterValues& values,
                                        const DeviceInfo& /*device*/) const override {
    if (is_whole_mirrored(call, values.as<MatrixVectorParameters>())) return paths_within({.large = true});
    if (!is_dense(call)) return {Path{}};
    auto all = paths_within({.large = true, .wide = has_solid_columns(lines_of(call.a)), .split = call.a.cols > 1});
    std::erase_if(all, [](Path path) { return path != Path{} && !PathTraits::of(path).large; });
    if (call.a.cols > 1 && may_narrow(call.a, values.as<MatrixVectorParameters>())) {
      for (const Path wide : paths_within({.wide = has_solid_columns(call.a)}))
        all.push_back(PathTraits{.large = true, .wide = PathTraits::of(wide).wide, .narrow = true}.path());
    }
    return all;
  }

  [[nodiscard]] std::vector<CheckShape> check_shapes(const Call& call, const ParameterValues& values, Path path,
                                                     const DeviceInfo& /*device*/) const override {
    const PathTraits traits = PathTraits::of(path);
    const MatrixVectorParameters parameters = parameters_on(traits, values);
    if (!traits.large) return {general_product_shape(parameters.group_size)};
    if (const Index tile = MirroredTiling(parameters, call.type()).tile; !is_dense(call))
      return {{.m = 2 * tile + 19}, {.m = tile}};
    const DenseTiling tiling = DenseTiling::widest(call.a, parameters, traits.wide);
    const Index cols = tiling.cols * (traits.split ? 4 : 2);
    // The last shape has short lines, which fewer lanes share.
    const Index short_line = 2 * tiling.width + 1, many = 3 * Index{parameters.group_size} + 1;
    return {{.m = tiling.rows, .k = cols, .aligned = true},
            {.m = 2 * tiling.rows + 3, .k = cols + tiling.cols / 2 + 1, .aligned = traits.wide},
            {.m = runs_along_rows(call.a) ? many : short_line,
             .k = runs_along_rows(call.a) ? short_line : many,
             .aligned = traits.wide}};
  }

  [[nodiscard]] std::vector<Call> sample_calls(Type type) const override {
    const View a = sample::matrix(type), x = sample::vector(type), backward = sample::vector(type, sample::order, -2);
    View band = sample::lower(type, Structure::general, Storage::band);
    band.upper_band = 1;
    return {{.a = a, .b = x, .c = x},
            {.a = a.transposed().conjugated(), .b = backward, .c = backward},
            {.a = sample::lower(type, Structure::hermitian).transposed(), .b = backward, .c = x},
            {.a = band, .b = x, .c = x},
            {.a = sample::lower(type, Structure::hermitian, Storage::packed_columns), .b = x, .c = x},
            {.a = sample::lower(type, Structure::triangular).transposed(), .b = x, .c = x}};
  }

 private:
  // A narrow tile divides the number of rows by this factor, and multiplies the work-items per row by it.
  static constexpr int narrowing = 4;

  static bool may_narrow(const View& a, const MatrixVectorParameters& parameters) {
    return !runs_along_rows(a) && parameters.column_lanes >= narrowing;
  }

  static MatrixVectorParameters parameters_on(PathTraits traits, const ParameterValues& values) {
    auto parameters = values.as<MatrixVectorParameters>();
    if (traits.narrow) parameters.column_lanes /= narrowing;
    return parameters;
  }

  static bool is_dense(const Call& call) { return call.a.dense() && call.b.dense(); }
  static bool is_whole_mirrored(const Call& call, const MatrixVectorParameters& parameters) {
    const bool has_solid_lines =
        call.a.packed() || (call.a.storage == Storage::full && lines_of(call.a).row_stride == 1);
    return is_mirrored(call.a) && has_solid_lines && call.b.dense() && call.a.rows > 1 && parameters.group_size >= 64;
  }
  static View lines_of(const View& a) { return runs_along_rows(a) ? a.transposed() : a; }

  // Returns how many parts would fill the device.
  static Index most_parts(const Call& call, const DenseTiling& tiling, const MatrixVectorParameters& parameters,
                          const DeviceInfo& device) {
    const Index groups = divide_up(call.a.rows, tiling.rows) * call.batch_count;
    // Narrow loads need more groups to keep as many bytes in flight.
    const Index crowding = tiling.width * bytes_of(call.type()) < parameters.vector_bytes / 2 ? 2 : 1;
    return device.compute_units * parameters.groups_per_unit * crowding / groups;
  }

  static void launch_dense(const Call& call, const MatrixVectorParameters& parameters, const DenseTiling& tiling,
                           Index stretch, PlanBuilder& builder) {
    const Type type = call.type();
    builder.launch({chunk_program(tiling.file, type, parameters, tiling.width, builder.device()).writing(call.c),
                    "dense_product",
                    {divide_up(call.c.rows, tiling.rows), call.c.cols, call.batch_count},
                    {parameters.group_size},
                    {stretch, static_cast<std::int32_t>(tiling.lanes), Element(type, call.alpha), call.a,
                     KernelView(call.a, builder), call.b, KernelView(call.b, builder), Element(type, call.beta), call.c,
                     KernelView(call.c, builder)}});
  }

  static void launch_mirrored(const Call& call, const MatrixVectorParameters& parameters, PlanBuilder& builder) {
    const auto [lanes, tile] = MirroredTiling(parameters, call.type());
    const Index tiles = divide_up(call.a.rows, tile);
    const View parts = builder.scratch(computed_type(call.type()), call.c.rows, tiles, call.batch_count);
    builder.launch({Program({"view.cl", "matrix_vector/mirrored.cl"}, call.type())
                        .define("group_size", lanes * lanes)
                        .define("tile", tile)
                        .define("each_way", tile / lanes),
                    "mirrored_product",
                    {tiles * (tiles + 1) / 2, 1, call.batch_count},
                    {lanes * lanes},
                    {call.a, KernelView(call.a, builder), call.b, KernelView(call.b, builder), parts,
                     KernelView(parts, builder)}});
    add_parts(call, parts, parameters, builder);
  }

  static void add_parts(const Call& call, const View& parts, const MatrixVectorParameters& parameters,
                        PlanBuilder& builder) {
    const Type type = call.type();
    Index rows = std::min(parameters.group_size, 16);
    // The work-items of a short y share many parts, so that each waits for few loads in a row.
    while (rows > 2 && rows * parts.cols > Index{16} * parameters.group_size &&
           parts.rows * call.batch_count < rows * builder.device().compute_units)
      rows /= 2;
    builder.launch(
        {Program({"view.cl", "matrix_vector/add_parts.cl"}, type).define("group_size", parameters.group_size),
         "add_parts",
         {divide_up(parts.rows, rows), 1, call.batch_count},
         {parameters.group_size},
         {static_cast<std::int32_t>(rows), Element(type, call.alpha), parts, KernelView(parts, builder),
          Element(type, call.beta), call.c, KernelView(call.c, builder)}});
  }

  [[nodiscard]] std::vector<Parameters> serial() const override {
    return {preset().with({{"group_size", 1}, {"column_lanes", 1}, {"row_lanes", 1}})};
  }

  [[nodiscard]] std::optional<std::string> contradiction(const ParameterValues& values) const override {
    const auto parameters = values.as<MatrixVectorParameters>();
    if (std::max(parameters.column_lanes, parameters.row_lanes) <= parameters.group_size) return {};
    return "column_lanes and row_lanes must not exceed group_size";
  }

  [[nodiscard]] Index local_bytes(const ParameterValues& values, Type type) const override {
    const auto parameters = values.as<MatrixVectorParameters>();
    const Index per_item = std::max<Index>(chunk_width(parameters.vector_bytes, type, true), parameters.rows_per_item);
    const auto [lanes, tile] = MirroredTiling(parameters, type);
    const Index for_mirrored = parameters.group_size >= 64 ? tile * (lanes + 1) : 0;
    return std::max(std::max(parameters.group_size * per_item, for_mirrored) * bytes_of(computed_type(type)),
                    general_product_local_bytes(parameters.group_size, type));
  }

  [[nodiscard]] std::vector<Call> timed_calls(Type type, Index order) const override {
    const View a = sample::matrix(type, order, order), x = sample::vector(type, order);
    return {{.a = a, .b = x, .c = x}, {.a = a.transposed(), .b = x, .c = x}};
  }

  [[nodiscard]] std::vector<Axis> search_space(Type /*type*/, bool for_cpu) const override {
    if (for_cpu) return {{"vector_bytes", {64, 32}}, {"unroll", {4, 8}}, {"rows_per_item", {4, 8}}};
    return {{"group_size", {256, 128}},    {"column_lanes", {32, 64, 128}}, {"unroll", {8, 4}},
            {"row_lanes", {256, 128, 64}}, {"rows_per_item", {4, 8}},       {"groups_per_unit", {4, 8, 2}}};
  }
};

}  // namespace

const KernelFamily& matrix_vector_family() {
  static constexpr MatrixVectorFamily family;
  return family;
}

}  // namespace ballast::opencl
