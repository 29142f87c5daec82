#include "dropin/preload/by_halves.hpp"

#include "core/fortran_call.hpp"
#include "dropin/blas/conventions.hpp"
#include "dropin/blas/direct_call.hpp"
#include "dropin/lapack/cholesky.hpp"
#include "dropin/lapack/lu.hpp"

namespace ballast::preload {
namespace {

using Plan = Site::Plan;

// Takes the place of a Handle, to ask whether a device would take a call without running it.
struct Question {
  const Plan& plan;

  [[nodiscard]] bool run(const Call& call) const {
    return netlib::Probe::run(call).level3_flops >= plan.direct->flop_limit &&
           plan.direct->prefers_device(plan.handle, call);
  }
  static bool skip(Type /*type*/) { return false; }
  static bool reject(const char* /*routine*/, const detail::BadArgument& /*bad*/) { return false; }
};

// Handles a call that no backend takes as a whole. Under `auto` and `system` the CPU's LAPACK runs it, unless it is too
// large for a device that would be faster. Any other backend gets the BLAS calls of the recursion.
template <class T>
class Splitter {
 public:
  explicit Splitter(const LapackVisit& visit)
      : visit_(visit), plan_(visit.plan()), blas_({plan_.handle, plan_.label.routine}) {}

  Index operator[](const Integer* integer) const { return plan_.read(integer); }
  [[nodiscard]] Matrix<T> matrix(T* a, const Integer* rows, const Integer* cols, const Integer* leading) const {
    return {a, plan_.read(rows), plan_.read(cols), plan_.read(leading)};
  }
  [[nodiscard]] Pivots integers(Integer* first) const { return {first, plan_.is_wide}; }
  [[nodiscard]] const Level3<T>& blas() const { return blas_; }

  // Runs the call on the CPU's LAPACK. Returns false if there is no such routine.
  template <class... Arguments>
  bool on_cpu(LapackRoutine which, std::string_view stem, Arguments... arguments) const {
    if (plan_.direct == nullptr) return false;
    const std::string name = plan_.label.routine[0] + std::string(stem);
    void* routine = name == plan_.label.routine ? plan_.own : plan_.library->routine(name + '_');
    if (routine == nullptr) routine = plan_.system_routine(name);
    if (routine == nullptr) return false;
    const LapackCall part{.routine = which, .a = visit_.call().a};
    auto own = [&] { call_fortran(routine, arguments...); };
    plan_.lapack->keep_on_cpu(plan_.handle, which == visit_.call().routine ? visit_.call() : part, visit_.route(),
                              OwnCall::of(own));
    return true;
  }

  [[nodiscard]] bool device_takes_solve(Matrix<T> a, Matrix<T> b) const {
    if (plan_.direct == nullptr) return true;
    return visit_.route().was_turned_down &&
           trsm(Question{plan_}, Layout::column_major, Side::left, Uplo::lower, Op::none, Diag::non_unit, b.rows,
                b.cols, T(1), a.data, a.leading, b.data, b.leading);
  }

  [[nodiscard]] bool device_takes_cholesky(Matrix<T> a) const {
    if (plan_.direct == nullptr) return true;
    if (!visit_.route().was_turned_down) return false;
    // Below an order that grows with the number of cores, the recursion's many small calls cost more than its few large
    // ones gain.
    if (a.rows < 2048 || a.rows < std::min<Index>(512 * allowed_threads(), 12288)) return false;
    // The router is asked about a syrk with as many operations as the whole factorisation, since all of them would
    // gain.
    return syrk(Question{plan_}, Layout::column_major, Uplo::lower, Op::none, a.rows / 2, a.rows * 4 / 3, T(-1), a.data,
                a.leading, T(1), a.data, a.leading);
  }

  // The threads of the recursion's panels would compete with those of the CPU's BLAS, so LU stays with that.
  void lu(const Integer* m, const Integer* n, T* a, const Integer* lda, Integer* pivots, Integer* info) const {
    if (!on_cpu(LapackRoutine::getrf, "getrf", m, n, a, lda, pivots, info))
      integers(info).set(0, factor_lu(blas_, matrix(a, m, n, lda), integers(pivots)));
  }

  void cholesky(bool on_device, const char* uplo, const Integer* n, T* a, const Integer* lda, Integer* info) const {
    const Matrix<T> square = matrix(a, n, n, lda);
    if (on_device || !on_cpu(LapackRoutine::potrf, "potrf", uplo, n, a, lda, info))
      return integers(info).set(0, factor_cholesky(blas_, netlib::read_argument<Uplo>(uplo), square));
    // A program that did not choose OpenBLAS may rely on a NaN being reported.
    if (plan_.own == nullptr) report_nan_in_factor(plan_, visit_.call().a, info);
  }

 private:
  const LapackVisit& visit_;
  const Plan& plan_;
  Level3<T> blas_;
};

}  // namespace

template <class T>
void ByHalves<T>::getrf(Visit& visit, In m, In n, T* a, In lda, Integer* pivots, Integer* info) {
  const Splitter<T> call(visit);
  call.lu(m, n, a, lda, pivots, info);
}

template <class T>
void ByHalves<T>::getrs(Visit& visit, const char* op, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb,
                        Integer* info) {
  const Splitter<T> call(visit);
  const Op given = netlib::read_argument<Op>(op);
  const Matrix<T> factors = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (call.device_takes_solve(factors, sides) ||
      !call.on_cpu(LapackRoutine::getrs, "getrs", op, n, nrhs, a, lda, pivots, b, ldb, info))
    solve_with_lu(call.blas(), given, factors, call.integers(pivots), sides);
}

template <class T>
void ByHalves<T>::gesv(Visit& visit, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb, Integer* info) {
  const Splitter<T> call(visit);
  const Matrix<T> factors = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  // Without right-hand sides, OpenBLAS's gesv would skip the factorisation too.
  const bool whole_on_cpu = sides.cols > 0 && !call.device_takes_solve(factors, sides);
  if (whole_on_cpu && call.on_cpu(LapackRoutine::gesv, "gesv", n, nrhs, a, lda, pivots, b, ldb, info)) return;
  call.lu(n, n, a, lda, pivots, info);
  if (call[info] == 0) solve_with_lu(call.blas(), Op::none, factors, call.integers(pivots), sides);
}

template <class T>
void ByHalves<T>::potrf(Visit& visit, const char* uplo, In n, T* a, In lda, Integer* info) {
  const Splitter<T> call(visit);
  call.cholesky(call.device_takes_cholesky(call.matrix(a, n, n, lda)), uplo, n, a, lda, info);
}

template <class T>
void ByHalves<T>::potrs(Visit& visit, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info) {
  const Splitter<T> call(visit);
  const Matrix<T> factor = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (call.device_takes_solve(factor, sides) ||
      !call.on_cpu(LapackRoutine::potrs, "potrs", uplo, n, nrhs, a, lda, b, ldb, info))
    solve_with_cholesky(call.blas(), netlib::read_argument<Uplo>(uplo), factor, sides);
}

template <class T>
void ByHalves<T>::posv(Visit& visit, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info) {
  const Splitter<T> call(visit);
  const Matrix<T> factor = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  const bool factor_on_device = call.device_takes_cholesky(factor);
  const bool whole_on_cpu = visit.plan().own != nullptr && !factor_on_device && !call.device_takes_solve(factor, sides);
  if (whole_on_cpu && call.on_cpu(LapackRoutine::posv, "posv", uplo, n, nrhs, a, lda, b, ldb, info)) return;
  call.cholesky(factor_on_device, uplo, n, a, lda, info);
  if (call[info] == 0) solve_with_cholesky(call.blas(), netlib::read_argument<Uplo>(uplo), factor, sides);
}

// LAPACK's laswp does not check its arguments, so neither does this one.
template <class T>
void ByHalves<T>::laswp(const Plan& plan, In n, T* a, In lda, In first, In last, Integer* pivots, In step) {
  if (plan.own != nullptr) return call_fortran(plan.own, n, a, lda, first, last, pivots, step);
  const Range rows{plan.read(first) - 1, plan.read(last)};
  if (plan.read(step) == 0 || plan.read(n) <= 0 || rows.size() <= 0) return;
  swap_rows(Matrix<T>{a, plan.read(lda), plan.read(n), plan.read(lda)}, rows,
            Pivots{pivots, plan.is_wide}.from(rows.begin), plan.read(step));
}

template struct ByHalves<float>;
template struct ByHalves<double>;
template struct ByHalves<std::complex<float>>;
template struct ByHalves<std::complex<double>>;

}  // namespace ballast::preload
