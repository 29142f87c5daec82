#include "backends/lapack/work.hpp"

#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"
#include "backends/lapack/scaling.hpp"
#include "core/error.hpp"
#include "core/lapack_facts.hpp"

namespace ballast::lapack {
namespace {

enum Operand : std::size_t { a_slot, b_slot, u_slot, vt_slot, pivots_slot, tau_slot };

Temporary room_for(Primitives& on, const View& operand) {
  const Temporary room = on.allocate(operand.type, operand.rows, operand.cols);
  return {shaped_like(room, operand), room.owner};
}

View view_of(Indices& indices) {
  return dense_view(Type::int64, Memory::host, indices.data(), std::ssize(indices), 1, std::ssize(indices));
}

Indices read_pivots(Primitives& on, const View& given) {
  Indices pivots(given.rows);
  on.transfer(given, view_of(pivots));
  for (Index row = 0; Index & pivot : pivots) {
    if (pivot < 1 || pivot > given.rows)
      throw Error(Status::invalid, "pivots[{}] is {}, but must be from 1 to {}", row, pivot, given.rows);
    --pivot, ++row;
  }
  return pivots;
}

Range selected(const LapackCall& call, const Values& values) {
  const auto [first, last] = call.numbers;
  if (call.routine != LapackRoutine::syevr || call.choice == BALLAST_ALL_EIGENVALUES || values.empty())
    return {0, std::ssize(values)};
  if (call.choice == BALLAST_EIGENVALUES_BY_INDEX) return {static_cast<Index>(first) - 1, static_cast<Index>(last)};
  const auto count_up_to = [&](double limit) {
    return std::ranges::count_if(values, [&](double value) { return value <= limit; });
  };
  return {count_up_to(first), count_up_to(last)};
}

}  // namespace

Index defined_order(const LapackCall& call, const Work& work, const View& matrix) {
  if (!is_mirrored(matrix) || work.info == 0) return matrix.rows;
  const bool is_generalised = &matrix == &destination_of(call, b_slot);
  if (!is_generalised) return work.info;
  return work.info > matrix.rows ? work.info - matrix.rows : matrix.rows;
}

View input_rows(const LapackCall& call, const View& b) {
  if (call.routine != LapackRoutine::gels && call.routine != LapackRoutine::gelsd) return b;
  return rows_of(b, {0, call.routine == LapackRoutine::gels && call.transpose ? call.a.cols : call.a.rows});
}

Work stage(Primitives& on, const LapackCall& call) {
  const RoutineFacts& facts = facts_of(call.routine);
  Work work;
  if (facts.use(pivots_slot) == OperandUse::read) work.pivots = read_pivots(on, call.pivots);
  if (facts.use(tau_slot) == OperandUse::read) work.tau = read(on, call.tau);
  work.a = room_for(on, call.a);
  on.transfer(stored_part(call.a), stored_part(work.a));
  if (call.b.type == Type::none) return work;
  work.b = room_for(on, call.b);
  const View given = input_rows(call, call.b);
  on.transfer(stored_part(given), stored_part(input_rows(call, work.b)));
  set_zero(on, rows_of(work.b, {given.rows, work.b.rows}));
  return work;
}

bool is_finite(Primitives& on, const LapackCall& call, const Work& work) {
  const auto has_finite_parts = [](Scalar x) { return std::isfinite(x.real()) && std::isfinite(x.imag()); };
  // orgqr does not read the columns beyond its reflectors.
  const View a = call.routine == LapackRoutine::orgqr ? columns_of(work.a, {0, call.tau.rows}) : View(work.a);
  const bool reads_number = call.routine != LapackRoutine::syevr;
  return (!reads_number || std::isfinite(call.numbers[0])) && std::ranges::all_of(work.tau, has_finite_parts) &&
         std::isfinite(infinity_norm(on, a) + infinity_norm(on, work.b));
}

void solve(Primitives& on, const LapackCall& call, Work& work) {
  using enum LapackRoutine;
  switch (call.routine) {
    case getrf: return factor_general(on, work);
    case getrs: return solve_with_lu(on, call, work);
    case gesv: return solve_general(on, call, work);
    case getri: return invert_with_lu(on, work);
    case potrf: work.info = factor_definite(on, work.a); return;
    case potrs: return solve_with_cholesky(on, work);
    case posv: return solve_definite(on, work);
    case potri: return invert_with_cholesky(on, work);
    case trtrs: return solve_triangular(on, call, work);
    case trtri: return invert_triangular(on, work);
    case gecon:
    case pocon: return estimate_condition(on, call, work);
    case geqrf: work.tau = factor_orthogonal(on, work.a); return;
    case orgqr: return form_q(on, work);
    case ormqr: return multiply_by_q(on, call, work);
    case gels: return solve_full_rank(on, call, work);
    case gelsd: return solve_any_rank(on, call, work);
    case syev:
    case syevd:
    case syevr: return solve_eigenproblem(on, call, work);
    case sygv:
    case sygvd: return solve_generalised_eigenproblem(on, call, work);
    case gesvd:
    case gesdd: return decompose_general(on, call, work);
  }
}

void deliver(Primitives& on, const LapackCall& call, const Work& work, Memory memory) {
  const RoutineFacts& facts = facts_of(call.routine);
  const auto is_due = [&](Operand slot) { return facts.writes(slot) && destination_of(call, slot).memory == memory; };
  const auto hand_over = [&](const View& result, const View& output) {
    if (result.type == Type::none || output.type == Type::none) return;
    if (output.structure == Structure::general)
      return on.transfer(result, output.block({0, result.rows}, {0, result.cols}));
    const Range defined{0, defined_order(call, work, output)};
    on.transfer(stored_part(result.diagonal_block(defined)), stored_part(output.diagonal_block(defined)));
  };
  const Range chosen = selected(call, work.values);
  if (is_due(a_slot)) hand_over(work.a, destination_of(call, a_slot));
  if (is_due(b_slot)) hand_over(work.b, destination_of(call, b_slot));
  if (is_due(u_slot))
    hand_over(call.routine == LapackRoutine::syevr ? columns_of(work.u, chosen) : View(work.u), call.u);
  if (is_due(vt_slot)) hand_over(work.vt, call.vt);
  if (is_due(tau_slot)) write(on, work.tau, call.tau);
  if (is_due(pivots_slot)) {
    Indices pivots = work.pivots;
    for (Index& pivot : pivots) ++pivot;
    on.transfer(view_of(pivots), call.pivots);
  }
  if (call.values.type != Type::none && call.values.memory == memory) {
    const Vector values(work.values.begin() + chosen.begin, work.values.begin() + chosen.end);
    write(on, values, rows_of(call.values, {0, chosen.size()}));
  }
  if (memory != Memory::host) return;
  if (call.info != nullptr) *call.info = work.info;
  if (call.count != nullptr) *call.count = call.routine == LapackRoutine::syevr ? chosen.size() : work.rank;
}

}  // namespace ballast::lapack
