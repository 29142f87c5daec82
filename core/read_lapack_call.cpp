#include "core/read_lapack_call.hpp"

#include "core/abi_struct.hpp"
#include "core/lapack_facts.hpp"
#include "core/read_view.hpp"
#include "core/types.hpp"

namespace ballast {
namespace {

void require_same_form(const View& result, std::string_view name, const View& input) {
  require_shape(result, name, input.rows, input.cols);
  require(
      result.structure == input.structure && result.upper == input.upper && result.unit_diagonal == input.unit_diagonal,
      name, "it must have the structure of the operand whose result it takes");
}

void read_operands(const ballast_lapack_call& raw, LapackCall& call) {
  const std::array given{raw.a, raw.b, raw.u, raw.vt, raw.pivots, raw.tau, raw.values};
  const std::array views = call.operands();
  const RoutineFacts& facts = facts_of(call.routine);
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    const OperandUse use = operand_use(call, slot);
    if (use == OperandUse::none || (use == OperandUse::written_if_given && given[slot] == nullptr)) continue;
    View& view = *views[slot];
    const std::string_view name = lapack_operand_names[slot];
    view = read_view(given[slot], name, 1, use == OperandUse::read ? Access::read : Access::written);
    if (!is_blas_type(call.type())) throw Error(Status::unsupported, "LAPACK has only the precisions s, d, c and z");
    const Type type = &view == &call.pivots   ? Type::int64
                      : &view == &call.values ? real_type(call.type())
                                              : call.type();
    require(view.type == type, name, "its type does not suit the type of a");
    require(view.empty() || view.data != nullptr, name, "data is null");
    require(view.storage == Storage::full && !view.conjugate && view.batch_places == nullptr, name,
            "it must be in full storage, not conjugated and not a batch");
    const bool is_vector = &view == &call.pivots || &view == &call.tau || &view == &call.values;
    require(!is_vector || (view.cols == 1 && view.row_stride == 1), name, "it must be one column with stride 1");
    if (call.out_of_place && use == OperandUse::read) {
      require(is_vector || (view.row_stride != 0 && view.col_stride != 0), name, "its strides must not be 0");
    } else {
      require(is_vector || std::min(view.row_stride, view.col_stride) == 1, name,
              "it must be column-major or row-major");
    }
    if (facts.use(slot) == OperandUse::none) {
      require_same_form(view, name, &view == &call.u ? call.a : call.b);
      continue;
    }

    const bool is_generalised = call.routine == LapackRoutine::sygv || call.routine == LapackRoutine::sygvd;
    Structure structure = slot == 0 || (&view == &call.b && is_generalised) ? facts.structure : Structure::general;
    if (structure == Structure::hermitian && !is_complex(type)) structure = Structure::symmetric;
    require(view.structure == structure, name, "its structure is not the one that this routine takes");
  }
}

// Returns how many eigenvalues a call of syevr may select.
Index most_selected(const LapackCall& call) {
  require(call.choice <= BALLAST_EIGENVALUES_BY_INDEX, "choice", "it is not a selection of eigenvalues");
  const auto [first, last] = call.numbers;
  const auto order = static_cast<double>(call.a.rows);
  if (call.choice == BALLAST_ALL_EIGENVALUES || order == 0) return call.a.rows;
  if (call.choice == BALLAST_EIGENVALUES_IN_INTERVAL) {
    require(first < last, "numbers", "the interval is empty");
    return call.a.rows;
  }
  require(1 <= first && first <= last && last <= order, "numbers", "the indices must ascend from 1 to the order");
  return static_cast<Index>(last) - static_cast<Index>(first) + 1;
}

void check_lapack_shapes(const LapackCall& call) {
  const auto fits = [](const View& view, std::string_view name, Index rows, Index cols) {
    if (view.type != Type::none) require_shape(view, name, rows, cols);
  };
  const Index m = call.a.rows, n = call.a.cols, least = std::min(m, n);
  using enum LapackRoutine;
  const bool is_triangular = call.routine == trtrs || call.routine == trtri;
  require(is_triangular || !call.a.unit_diagonal, "a", "a Cholesky factor has no unit diagonal");
  switch (call.routine) {
    case getrf: return fits(call.pivots, "pivots", least, 1);
    case geqrf: return fits(call.tau, "tau", least, 1);
    case orgqr:
      return require(call.tau.rows <= n && n <= m, "a", "Q needs as many rows as columns, and columns as tau");
    case ormqr:
      require(n <= m && m == (call.from_right ? call.b.cols : call.b.rows), "a", "its shape does not suit b");
      return fits(call.tau, "tau", n, 1);
    case gels:
    case gelsd: fits(call.b, "b", std::max(m, n), call.b.cols); return fits(call.values, "values", least, 1);
    case gesvd:
    case gesdd:
      fits(call.u, "u", m, call.u.cols == m ? m : least);
      fits(call.vt, "vt", call.vt.rows == n ? n : least, n);
      return fits(call.values, "values", least, 1);
    case gecon:
    case pocon:
      require(!(call.numbers[0] < 0), "numbers", "the norm is negative");
      fits(call.a, "a", m, m);
      return fits(call.values, "values", 1, 1);
    case sygv:
    case sygvd:
      require(1 <= call.choice && call.choice <= 3, "choice", "itype must be 1, 2 or 3");
      require(call.a.upper == call.b.upper, "b", "it must store the same triangle as a");
      break;
    default: break;
  }
  const Index count = call.routine == syevr ? most_selected(call) : m;
  fits(call.a, "a", m, m);
  fits(call.b, "b", m, call.b.cols);
  fits(call.u, "u", m, count);
  fits(call.pivots, "pivots", m, 1);
  fits(call.values, "values", count, 1);
}

}  // namespace

LapackCall read_lapack_call(const ballast_lapack_call* descriptor) {
  const ballast_lapack_call raw = read_request(descriptor, "call");
  require(raw.routine != 0, "call", "routine is not set");
  if (raw.flags >= 2 * BALLAST_LAPACK_OUT_OF_PLACE) throw Error(Status::unsupported, "call: unknown flags");
  LapackCall call{.routine = known(raw.routine, LapackRoutine::gesdd, "call", "routine"),
                  .transpose = (raw.flags & BALLAST_LAPACK_TRANSPOSE) != 0,
                  .conjugate = (raw.flags & BALLAST_LAPACK_CONJUGATE) != 0,
                  .from_right = (raw.flags & BALLAST_LAPACK_FROM_RIGHT) != 0,
                  .infinity_norm = (raw.flags & BALLAST_LAPACK_INFINITY_NORM) != 0,
                  .host_has_cpu = (raw.flags & BALLAST_LAPACK_HOST_HAS_CPU) != 0,
                  .out_of_place = (raw.flags & BALLAST_LAPACK_OUT_OF_PLACE) != 0,
                  .choice = raw.choice,
                  .numbers = {raw.numbers[0], raw.numbers[1]},
                  .info = raw.info,
                  .count = raw.count,
                  .ran_on_cpu = raw.ran_on_cpu,
                  .queue = raw.queue};
  read_operands(raw, call);
  check_lapack_shapes(call);

  using enum LapackRoutine;
  const bool needs_adjoint = is_complex(call.type()) && (call.routine == ormqr || call.routine == gels);
  require(call.transpose || !call.conjugate, "call", "only a transpose can be conjugated");
  require(!needs_adjoint || call.transpose == call.conjugate, "call", "a complex transpose must be conjugated");
  require(call.info != nullptr || !facts_of(call.routine).sets_info, "call", "info is null");
  require(call.count != nullptr || (call.routine != gelsd && call.routine != syevr), "call", "count is null");
  if (uses_device_memory(call) || call.queue != nullptr) check_queue(call.queue);
  return call;
}

}  // namespace ballast
