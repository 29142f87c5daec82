#include "backends/opencl/families/gemm/integer_plan.hpp"

#include <cmath>
#include <limits>

#include "backends/opencl/model/plan.hpp"
#include "core/ranges_of.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl::gemm {
namespace integer_plan {
namespace {

// These constants and structs must match those in kernels/gemm/integer/.
constexpr Index moduli = 16, planes = moduli + 1, lines_per_group = 16, strip = 16, line_record_bytes = 28;

struct Block {
  std::int32_t tiles_m, tiles_n, padded_depth, band;
};
struct Source {
  Index offset, line_stride, depth_stride, batch_stride, list, first_item;
  std::int32_t lines, depth, conjugated, is_left;
};
struct Target {
  Index offset, row_stride, column_stride, batch_stride, list, first_item;
  std::int32_t rows, columns, lowest, highest, real_diagonal;
  float allowance;
};

// Sums of bytes allow twice this depth, but a longer piece would only leave less memory for rows and columns.
constexpr Index deepest_piece = 1 << 14;

std::int32_t saturated(Index value) {
  constexpr Index far = std::numeric_limits<std::int32_t>::max();
  return static_cast<std::int32_t>(std::clamp(value, -far, far));
}

// Says how many elements of each extent, and how many items of the batch, one set of launches takes.
struct Cut {
  Index rows, columns, depth, items;
};

class Planner {
 public:
  Planner(const Call& call, const Config& config, PlanBuilder& builder)
      : call_(call),
        tiles_(config.tiles),
        builder_(builder),
        parts_(is_complex(call.type()) ? 2 : 1),
        group_size_(config.variant->resources(config).work_items),
        product_(config.variant->program(call, config, {})),
        others_(other_kernels()),
        cut_(largest_cut()),
        shifts_(room(cut_.depth * 4)),
        planes_a_(room(planes * padded_rows(cut_.rows) * padded_depth(cut_.depth))),
        planes_b_(room(planes * padded_columns(cut_.columns) * padded_depth(cut_.depth))),
        lines_a_(room(padded_rows(cut_.rows) * line_record_bytes)),
        lines_b_(room(padded_columns(cut_.columns) * line_record_bytes)),
        products_(room(planes * padded_rows(cut_.rows) * padded_columns(cut_.columns))),
        doubts_(room(padded_rows(cut_.rows) / tiles_.m * (padded_columns(cut_.columns) / tiles_.n) * 4)) {}

  void plan() {
    for (const Range items : ranges_of(call_.batch_count, cut_.items)) {
      items_ = items;
      for (const Range depth : ranges_of(call_.a.cols, cut_.depth)) plan_piece(depth);
    }
  }

 private:
  [[nodiscard]] Index padded_rows(Index rows) const { return round_up(rows * parts_, tiles_.m); }
  [[nodiscard]] Index padded_columns(Index columns) const { return round_up(columns, tiles_.n); }
  [[nodiscard]] Index padded_depth(Index depth) const { return round_up(depth * parts_, 2 * tiles_.k); }

  // On a device without doubles, the program is built as for floats, and handles the doubles as bits.
  [[nodiscard]] Program other_kernels() const {
    const Type narrow = parts_ == 2 ? Type::complex64 : Type::float32;
    Program program({"gemm/integer/doubles.cl", "gemm/integer/moduli.cl", "gemm/integer/split.cl",
                     "gemm/integer/guard.cl", "gemm/integer/finish.cl", "gemm/integer/recompute.cl"},
                    builder_.device().has_float64 ? call_.type() : narrow);
    return program.define("TILE_M", tiles_.m).define("TILE_N", tiles_.n).define("GROUP_SIZE", group_size_);
  }

  [[nodiscard]] Index bytes_of_item(const Cut& cut) const {
    const Index rows = padded_rows(cut.rows), columns = padded_columns(cut.columns);
    return (planes * padded_depth(cut.depth) + line_record_bytes) * (rows + columns) + (planes + 1) * rows * columns +
           4 * cut.depth;
  }

  // Halves the longest extent until the scratch memory is within the limit, or nothing can be halved.
  [[nodiscard]] Cut largest_cut() const {
    const Index k = call_.a.cols, limit = builder_.device().integer_scratch_bytes;
    // Each piece of k adds a rounding. With shallower pieces than this, those would use up the error that is allowed.
    const auto shallow = static_cast<Index>(4 * std::sqrt(static_cast<double>(k)));
    constexpr Index longest_side = 1 << 22;
    Cut cut{std::min(call_.c.rows, longest_side), std::min(call_.c.cols, longest_side),
            divide_up(k, divide_up(k * parts_, deepest_piece)), 1};
    while (bytes_of_item(cut) > limit) {
      const Index rows = cut.rows * parts_ > tiles_.m ? cut.rows * parts_ : 0;
      const Index columns = cut.columns > tiles_.n ? cut.columns : 0;
      const bool may_cut_depth = cut.depth * parts_ > 2 * tiles_.k && (cut.depth >= 2 * shallow || rows + columns == 0);
      // C is read and written once for each piece of k, so k is cut less readily.
      const Index depth = may_cut_depth ? cut.depth * parts_ / 2 : 0;
      if (rows + columns + depth == 0) break;
      if (depth > std::max(rows, columns)) {
        cut.depth = divide_up(cut.depth, 2);
      } else if (rows >= columns) {
        cut.rows = padded_rows(divide_up(cut.rows, 2)) / parts_;
      } else {
        cut.columns = padded_columns(divide_up(cut.columns, 2));
      }
    }
    cut.items = std::clamp<Index>(limit / bytes_of_item(cut), 1, call_.batch_count);
    return cut;
  }

  View room(Index bytes_of_one) { return builder_.scratch(Type::float32, bytes_of_one * cut_.items / 4); }

  // Rounding each piece's result, and adding it to C, uses up some of the sqrt(k) units that are allowed. The two parts
  // of a complex number share the rest.
  [[nodiscard]] float allowance() const {
    const auto k = static_cast<double>(call_.a.cols), roundings = std::ceil(k / static_cast<double>(cut_.depth));
    return static_cast<float>((std::sqrt(k) - roundings) / std::sqrt(static_cast<double>(parts_)));
  }

  // Pass B transposed.
  Source source(const View& lines, bool is_left) {
    return {
        lines.offset, lines.row_stride,      lines.col_stride,      lines.batch_stride,      builder_.batch_list(lines),
        items_.begin, saturated(lines.rows), saturated(lines.cols), lines.conjugate ? 1 : 0, is_left ? 1 : 0};
  }
  Source left(Range rows, Range depth) { return source(call_.a.block(rows, depth), true); }
  Source right(Range columns, Range depth) { return source(call_.b.transposed().block(columns, depth), false); }

  Target target(Range rows, Range columns) {
    const View& c = call_.c;
    const Index corner = rows.begin - columns.begin;
    return {.offset = c.position(rows.begin, columns.begin),
            .row_stride = c.row_stride,
            .column_stride = c.col_stride,
            .batch_stride = c.batch_stride,
            .list = builder_.batch_list(c),
            .first_item = items_.begin,
            .rows = saturated(rows.size()),
            .columns = saturated(columns.size()),
            .lowest = saturated(c.dense() || c.upper ? -columns.size() : -corner),
            .highest = saturated(c.dense() || !c.upper ? rows.size() : -corner),
            .real_diagonal = saturated(is_hermitian(c) ? -corner : rows.size()),
            .allowance = allowance()};
  }

  static Index elements_of(const Target& c) {
    Index count = 0;
    for (Index column = 0; column < c.columns; ++column)
      count +=
          std::max<Index>(std::min<Index>(column + c.highest + 1, c.rows) - std::max<Index>(column + c.lowest, 0), 0);
    return count;
  }

  void launch(const Program& program, std::string_view kernel, Index x, Index y, const Arguments& arguments,
              Index tallied_elements = 0) {
    builder_.launch({program, kernel, {x, y, items_.size()}, {group_size_}, arguments, tallied_elements});
  }

  void split(const View& operand, const Source& lines, Index padded_lines, const View& into, const View& records) {
    launch(others_, "integer_split", padded_lines / lines_per_group, 1,
           {operand, lines, shifts_, saturated(padded_depth(lines.depth)), into, records});
  }

  void plan_piece(Range depth) {
    const Index m = call_.c.rows, n = call_.c.cols;
    launch(others_, "integer_balance", divide_up(depth.size(), lines_per_group), 1,
           {call_.a, left({0, m}, depth), call_.b, right({0, n}, depth), shifts_});
    std::vector<Range> all_columns = ranges_of(n, cut_.columns);
    Index columns_held = -1;
    for (const Range rows : ranges_of(m, cut_.rows)) {
      split(call_.a, left(rows, depth), padded_rows(rows.size()), planes_a_, lines_a_);
      for (const Range columns : all_columns) {
        const Target c = target(rows, columns);
        const Index elements = elements_of(c);
        if (elements == 0) continue;
        if (std::exchange(columns_held, columns.begin) != columns.begin)
          split(call_.b, right(columns, depth), padded_columns(columns.size()), planes_b_, lines_b_);
        multiply(rows, columns, depth, c, elements);
      }
      // The next rows start with the columns that are split already.
      std::ranges::reverse(all_columns);
    }
  }

  void multiply(Range rows, Range columns, Range depth, const Target& c, Index elements) {
    const Block block{saturated(padded_rows(rows.size()) / tiles_.m),
                      saturated(padded_columns(columns.size()) / tiles_.n), saturated(padded_depth(depth.size())),
                      saturated(tiles_.band)};
    const Index tiles = Index{block.tiles_m} * block.tiles_n, strips = tiles_.n / strip;
    const Element alpha(call_.type(), call_.alpha), beta(call_.type(), depth.begin == 0 ? call_.beta : 1);
    launch(product_, "integer_product", tiles, 1, {block, planes_a_, planes_b_, products_, doubts_});
    launch(others_, "integer_judge", tiles, 1, {block, c, lines_a_, lines_b_, products_, doubts_});
    launch(product_, "integer_product", tiles, moduli, {block, planes_a_, planes_b_, products_, doubts_});
    launch(others_, "integer_finish", tiles, strips,
           {alpha, beta, call_.c, c, block, lines_a_, lines_b_, products_, doubts_});
    launch(others_, "integer_recompute", tiles, strips,
           {alpha, beta, call_.c, c, block, call_.a, left(rows, depth), call_.b, right(columns, depth), products_,
            doubts_},
           elements * items_.size());
  }

  const Call& call_;
  const Tiles& tiles_;
  PlanBuilder& builder_;
  Index parts_;  // A complex element counts as two real rows of A, and as two steps of k.
  Index group_size_;
  Program product_, others_;
  Cut cut_;
  View shifts_, planes_a_, planes_b_, lines_a_, lines_b_, products_, doubts_;
  Range items_{};
};

}  // namespace
}  // namespace integer_plan

bool takes_integers(const Call& call, const DeviceInfo& device) {
  return device.may_use_integers(call.type()) &&
         std::min({call.c.rows, call.c.cols, call.a.cols}) >= device.least_integer_extent;
}

void add_integer_launches(const Call& call, const Config& config, PlanBuilder& builder) {
  integer_plan::Planner(call, config, builder).plan();
}

// The first is deep enough to go round all the stages, and for each work-item to split more than one piece of a line.
std::vector<CheckShape> integer_check_shapes(const Config& config) {
  const Tiles& tiles = config.tiles;
  const Index parts = is_complex(config.type) ? 2 : 1;
  const Index depth = std::max<Index>(2 * tiles.k * (tiles.stages + 1), 256);
  return {{.m = tiles.m / parts + 5, .n = tiles.n + 9, .k = depth / parts + 19}, {.m = 3, .n = 2, .k = 3}};
}

}  // namespace ballast::opencl::gemm
