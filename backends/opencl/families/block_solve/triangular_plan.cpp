#include "backends/opencl/families/block_solve/triangular_plan.hpp"

#include "backends/opencl/families/common/kernel_view.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

class TriangularPlanner {
 public:
  TriangularPlanner(const Call& call, const BlockSolveParameters& parameters, PlanBuilder& builder)
      : call_(call), parameters_(parameters), builder_(builder), leaf_(leaf_rows(call, parameters)) {}

  void plan() {
    const bool solves = call_.operation == Operation::trsolve;
    switch (triangular_method(call_, parameters_)) {
      case TriangularMethod::sweeps: return sweep();
      case TriangularMethod::substitution: return launch_substitution(call_.a, call_.c, call_.alpha);
      case TriangularMethod::product: return multiply_copy();
      default: return solves ? solve({0, call_.c.rows}, call_.alpha) : multiply_by_levels();
    }
  }

 private:
  // Holds two adjacent ranges of rows. The off-diagonal block of a between them multiplies the source rows of c, and
  // the product updates the target rows.
  struct Halves {
    Range source;
    Range target;
  };

  [[nodiscard]] Halves halves(Index begin, Index middle, Index end) const {
    const Range first{begin, middle}, second{middle, end};
    return call_.a.upper ? Halves{second, first} : Halves{first, second};
  }

  static View rows_of(const View& view, Range rows) { return view.block(rows, {0, view.cols}); }

  [[nodiscard]] Call update(const Halves& parts, Scalar alpha, const View& source, Scalar beta) const {
    return {.a = call_.a.block(parts.target, parts.source),
            .b = rows_of(source, parts.source),
            .c = rows_of(call_.c, parts.target),
            .alpha = alpha,
            .beta = beta,
            .batch_count = call_.batch_count};
  }

  void solve(Range rows, Scalar alpha) {
    if (rows.size() <= leaf_) {
      const View a = call_.a.diagonal_block(rows), c = rows_of(call_.c, rows);
      return c.cols == 1 ? launch_substitution(a, c, alpha) : launch_blocks(a, c, alpha, {});
    }
    const Halves parts = halves(rows.begin, rows.begin + round_up(rows.size() / 2, leaf_), rows.end);
    solve(parts.source, alpha);
    builder_.add(update(parts, -1, call_.c, alpha));
    solve(parts.target, 1);
  }

  // Each launch solves a block, and updates all the later rows.
  void sweep() {
    const View &a = call_.a, &c = call_.c;
    Program program({"view.cl", "block_solve/divide.cl", "block_solve/sweep.cl"}, c.type);
    const Index group = sweep_group(parameters_), turn = sweep_turn(c.type);
    program.define("group_size", group).define("step", sweep_step(c.type));
    program.define("along_rows", as_flag(runs_along_rows(a))).define("packed", as_flag(a.packed()));
    program.define("known_stride", runs_along_rows(a) && (a.packed() || a.col_stride == 1) ? (a.upper ? -1 : 1) : 0);
    const View solution = c.rows > leaf_ ? builder_.scratch(c.type, c.rows, 1, call_.batch_count) : c;
    for (Index first = 0, size = 0; first < c.rows; first += size) {
      const auto waiting = static_cast<std::int32_t>(size);
      const auto groups_for = [&](Index block) {
        return divide_up(std::max<Index>(c.rows - first - block, 1), group - block);
      };
      // A smaller block leaves more work-items for the later rows, which may let all the groups run at once.
      for (size = leaf_; groups_for(size) > builder_.device().compute_units && 2 * (size - turn) >= leaf_;)
        size -= turn;
      const Index groups = groups_for(size);
      builder_.launch(
          {program,
           "solve_block",
           {groups, 1, call_.batch_count},
           {group},
           {first, static_cast<std::int32_t>(size), waiting, Element(c.type, first == 0 ? call_.alpha : 1), a,
            KernelView(a, builder_), c, KernelView(c, builder_), solution, KernelView(solution, builder_)}});
    }
  }

  // Plans trmul. The products read from a copy of c, so none depends on the result of another: one launch handles all
  // the diagonal triangles, and one batch handles all the off-diagonal squares of each size.
  void multiply_by_levels() {
    const Index order = call_.c.rows;
    if (order <= leaf_) return launch_blocks(call_.a, call_.c, call_.alpha, {});
    const View original = scratch_like_c();
    launch_blocks(call_.a, call_.c, call_.alpha, original);
    for (Index half = leaf_; half < order; half *= 2) {
      for (Index begin = 0; begin + half < order;) {
        Call product = update(halves(begin, begin + half, std::min(begin + 2 * half, order)), call_.alpha, original, 1);
        const Index squares = call_.batch_count > 1 ? 1 : std::max<Index>((order - begin) / (2 * half), 1);
        if (squares > 1) {
          product.batch_count = squares;
          product.a.batch_stride = 2 * half * (product.a.row_stride + product.a.col_stride);
          product.b.batch_stride = 2 * half * product.b.row_stride;
          product.c.batch_stride = 2 * half * product.c.row_stride;
        }
        builder_.add(product);
        begin += squares * 2 * half;
      }
    }
  }

  void multiply_copy() {
    const View original = scratch_like_c();
    builder_.add({.operation = Operation::copy, .a = call_.c, .c = original, .batch_count = call_.batch_count});
    builder_.add({.a = call_.a, .b = original, .c = call_.c, .alpha = call_.alpha, .batch_count = call_.batch_count});
  }

  View scratch_like_c() {
    const View& c = call_.c;
    if (runs_along_rows(c)) return builder_.scratch(c.type, c.cols, c.rows, call_.batch_count).transposed();
    return builder_.scratch(c.type, c.rows, c.cols, call_.batch_count);
  }

  void launch_blocks(const View& a, const View& c, Scalar alpha, const std::optional<View>& original) {
    Program program({"view.cl", "walk.cl", "block_solve/divide.cl", "block_solve/block.cl"}, c.type, parameters_);
    builder_.launch(
        {program.define("leaf", leaf_).define("solves", as_flag(call_.operation == Operation::trsolve)),
         "triangular_block",
         {divide_up(c.cols, leaf_columns(call_.operation, parameters_)), divide_up(c.rows, leaf_), call_.batch_count},
         {parameters_.group_size},
         {Element(c.type, alpha), a, KernelView(a, builder_), c, KernelView(c, builder_), as_flag(original.has_value()),
          original.value_or(c), KernelView(original.value_or(c), builder_)}});
  }

  void launch_substitution(const View& a, const View& c, Scalar alpha) {
    Program program(
        {"view.cl", "walk.cl", "matrix_vector/row_sums.cl", "block_solve/divide.cl", "block_solve/column.cl"}, c.type,
        parameters_);
    builder_.launch({program.define("tile_rows", substitution_rows(parameters_)),
                     "solve_column",
                     {c.cols, 1, call_.batch_count},
                     {parameters_.group_size},
                     {Element(c.type, alpha), a, KernelView(a, builder_), c, KernelView(c, builder_)}});
  }

  const Call& call_;
  const BlockSolveParameters& parameters_;
  PlanBuilder& builder_;
  Index leaf_;
};

}  // namespace

TriangularMethod triangular_method(const Call& call, const BlockSolveParameters& parameters) {
  const bool full = call.a.storage == Storage::full;
  if (full && call.c.cols > 1) return TriangularMethod::blocks;
  if (call.operation == Operation::trmul) return TriangularMethod::product;
  if (call.a.storage != Storage::band && call.c.cols == 1 && parameters.group_size >= least_sweep_group)
    return TriangularMethod::sweeps;
  return full ? TriangularMethod::column_blocks : TriangularMethod::substitution;
}

// A divisor takes two elements, and a column of a square at most four of padding.
Index sweep_local_bytes(const BlockSolveParameters& parameters, Type type) {
  const Index group = sweep_group(parameters), turn = sweep_turn(type), shares = sweep_step(type) + 1;
  return (std::max(2 * turn * (turn + 4), group * shares) + turn * (2 * shares + 2) + group * 3 / 2) * bytes_of(type);
}

// The leaves of trsolve run one after another, so they should be few and large. Those of trmul all run at once, and are
// smaller because gemm does the same work faster.
Index block_rows(Operation operation, const BlockSolveParameters& parameters) {
  return std::max(parameters.block / (operation == Operation::trsolve ? 1 : 2), parameters.rows_per_item);
}

Index leaf_rows(const Call& call, const BlockSolveParameters& parameters) {
  if (triangular_method(call, parameters) == TriangularMethod::sweeps) return sweep_group(parameters) / 4 * 3;
  return call.c.cols > 1 ? block_rows(call.operation, parameters) : parameters.vector_block;
}

Index leaf_columns(Operation operation, const BlockSolveParameters& parameters) {
  const Index row_items = block_rows(operation, parameters) / parameters.rows_per_item;
  return parameters.group_size / row_items * parameters.columns_per_item;
}

Index substitution_rows(const BlockSolveParameters& parameters) { return std::clamp(parameters.group_size / 4, 1, 32); }

void plan_triangular(const Call& call, const BlockSolveParameters& parameters, PlanBuilder& builder) {
  TriangularPlanner(call, parameters, builder).plan();
}

}  // namespace ballast::opencl
