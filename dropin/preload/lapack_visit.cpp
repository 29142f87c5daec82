#include "dropin/preload/lapack_visit.hpp"

#include <cmath>
#include <cstring>
#include <memory>
#include <new>

#include "core/view_facts.hpp"
#include "dropin/blas/library.hpp"
#include "dropin/lapack/matrix.hpp"

namespace ballast::preload {
namespace {

bool factors_by_cholesky(const LapackCall& call) {
  return call.routine == LapackRoutine::potrf || call.routine == LapackRoutine::posv;
}

bool has_no_work(const LapackCall& call) {
  const bool factors_anyway = call.routine == LapackRoutine::gesv || call.routine == LapackRoutine::posv;
  return call.a.empty() || (call.b.type != Type::none && call.b.empty() && !factors_anyway);
}

// This avoids visit_type, whose error would load fmt and the C++ runtime into every program under `ballast run`.
bool is_nan(const View& matrix, Index i, Index j, int part = 0) {
  const void* const element = host_address(matrix, matrix.position(i, j));
  if (real_type(matrix.type) == Type::float32) return std::isnan(static_cast<const float*>(element)[part]);
  return std::isnan(static_cast<const double*>(element)[part]);
}

bool holds_nan(const View& matrix) {
  bool found = false;
  const int last_part = is_complex(matrix.type) ? 1 : 0;
  for_each_stored(matrix, [&](Index i, Index j) { found |= is_nan(matrix, i, j) || is_nan(matrix, i, j, last_part); });
  return found;
}

}  // namespace

void report_nan_in_factor(const Site::Plan& plan, const View& factor, Integer* info) {
  for (Index j = 0; j < (plan.read(info) == 0 ? factor.rows : plan.read(info)); ++j) {
    if (is_nan(factor, j, j)) Pivots{info, plan.is_wide}.set(0, j + 1);
  }
}

void LapackVisit::require(int position, bool holds) const {
  if (!holds && (bad_position_ == 0 || position < bad_position_)) bad_position_ = position;
}

void LapackVisit::needs(int position, const Workspace& workspace) {
  workspaces_.at(workspace_count_++) = workspace;
  if (workspace.length < workspace.least && short_workspace_ == 0) short_workspace_ = position;
}

// A program with no LAPACK of its own gets that of the system BLAS.
void* LapackVisit::cpu_routine() const {
  return plan_.own != nullptr ? plan_.own : plan_.system_routine(plan_.label.routine);
}

bool LapackVisit::settle() {
  const bool is_query = std::ranges::any_of(workspaces_, [](const Workspace& space) { return space.length == -1; });
  require(short_workspace_, is_query || short_workspace_ == 0);
  const Pivots info{info_, plan_.is_wide};
  // The CPU's routine answers queries, so that the workspace suffices if a call falls back to it.
  const bool is_trivial = bad_position_ != 0 || is_query || has_no_work(call_);
  if (void* const routine = !is_trivial ? nullptr : bad_position_ != 0 ? plan_.own : cpu_routine()) {
    forward_.call(forward_.arguments, routine, false);
    return true;
  }
  info.set(0, -bad_position_);
  if (bad_position_ != 0) {
    plan_.complain(bad_position_);
  } else if (is_query) {
    report_least_workspace();
  } else if (plan_.lapack == nullptr) {
    netlib::end_process(plan_.label.routine, ballast_last_error());
  } else {
    const LapackChoice choice = plan_.lapack->choose(plan_.handle, call_);
    route_ = choice.route;
    // A named backend may refuse a call halfway through the recursion, which could only end the program. So attached
    // gates offer it the whole call, which can still fall back.
    const bool is_offered = choice.is_taken || (plan_.attached != nullptr && plan_.direct == nullptr);
    if (!is_trivial && (needs_own_routine_ || !is_offered)) return false;
    run_on_backend();
  }
  return true;
}

void LapackVisit::stay_on_cpu() {
  void* const routine = cpu_routine();
  if (routine == nullptr) return run_on_backend();
  auto own = [&] { forward_.call(forward_.arguments, routine, false); };
  // Under a named backend, the BLAS calls that the routine makes are what counts.
  if (plan_.direct == nullptr) return own();
  plan_.lapack->keep_on_cpu(plan_.handle, call_, route_, OwnCall::of(own));
}

// A length is rounded up, as a float that is too small would make the next call fail.
void LapackVisit::report_least_workspace() const {
  for (const Workspace& space : std::span(workspaces_).first(workspace_count_)) {
    if (space.type == Type::none) {
      Pivots{space.first, plan_.is_wide}.set(0, space.least);
      continue;
    }
    const auto exact = static_cast<double>(space.least);
    const auto rounded = static_cast<float>(space.least);
    const float single = rounded < exact ? std::nextafter(rounded, 2 * rounded) : rounded;
    std::memset(space.first, 0, bytes_of(space.type));
    const bool is_single = real_type(space.type) == Type::float32;
    std::memcpy(space.first, is_single ? static_cast<const void*>(&single) : &exact, bytes_of(real_type(space.type)));
  }
}

void LapackVisit::run_on_backend() {
  // A call also returns the best length of each workspace.
  if (workspace_count_ > 0 && plan_.own != nullptr) {
    forward_.call(forward_.arguments, plan_.own, true);
    if (plan_.read(info_) != 0) return;
  } else {
    report_least_workspace();
  }

  LapackCall call = call_;
  const std::unique_ptr<Index[]> pivots(new (std::nothrow) Index[call.pivots.rows]);
  const bool reads_pivots = call.routine == LapackRoutine::getrs || call.routine == LapackRoutine::getri;
  for (Index i = 0; pivots && reads_pivots && i < call.pivots.rows; ++i)
    pivots[i] = Pivots{call.pivots.data, plan_.is_wide}[i];
  call.pivots.data = pivots.get();

  bool ran_own = false;
  auto own = [&] {
    // The routine's inner calls stay on the CPU too, or they would meet the same fault or the same NaN.
    const InsideBlas inside;
    forward_.call(forward_.arguments, plan_.own, false);
    if (factors_by_cholesky(call)) report_nan_in_factor(plan_, call.a, info_);
    ran_own = true;
  };
  const OwnCall fallback = OwnCall::of(own);
  const ballast_status status =
      plan_.lapack->run(plan_.handle, AbiLapackCall(call).get(), route_, plan_.own != nullptr ? &fallback : nullptr);
  // LAPACK checks less than Ballast does, such as the pivots, so such a call is its own affair.
  if (status == BALLAST_INVALID && plan_.own != nullptr) return own();
  if (!plan_.has_result(status) && !ran_own) own();
  if (!ran_own) hand_over_integers({pivots.get(), static_cast<std::size_t>(reads_pivots ? 0 : call.pivots.rows)});
}

void LapackVisit::hand_over_integers(std::span<const Index> pivots) const {
  const auto integers = [&](void* first) { return Pivots{first, plan_.is_wide}; };
  for (Index i = 0; i < std::ssize(pivots); ++i) integers(call_.pivots.data).set(i, pivots[i]);
  // gesdd alone counts a matrix with NaN as a bad argument, though without calling xerbla.
  const bool refuses_matrix = call_.routine == LapackRoutine::gesdd && wide_info_ > 0 && holds_nan(call_.a);
  integers(info_).set(0, refuses_matrix ? -4 : wide_info_);
  if (count_ != nullptr) integers(count_).set(0, wide_count_);
  // syevr says which rows of each eigenvector may be other than zero, but only if it was asked for them all. For an
  // interval, SciPy passes an empty array.
  const bool has_support = support_ != nullptr && call_.u.type != Type::none && wide_count_ == call_.a.rows &&
                           call_.choice != BALLAST_EIGENVALUES_IN_INTERVAL;
  for (Index i = 0; has_support && i < 2 * wide_count_; ++i) integers(support_).set(i, i % 2 == 0 ? 1 : call_.a.rows);
}

}  // namespace ballast::preload
