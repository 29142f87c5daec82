#include "dropin/preload/lapack_gate.hpp"

#include <initializer_list>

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

// Handles one call to a LAPACK gate. Under `auto` and `system` the CPU's LAPACK runs it, unless a device would be
// faster. Any other backend gets every call, through Ballast's recursive factorisations.
template <class T>
class LapackCall {
 public:
  struct Check {
    int position;
    bool passed;
  };

  explicit LapackCall(const Plan& plan) : plan_(plan), blas_({plan.handle, plan.label.routine}) {}

  Index operator[](const Integer* integer) const { return plan_.read(integer); }
  [[nodiscard]] bool holds(const Integer* leading, const Integer* rows) const {
    return plan_.read(leading) >= std::max<Index>(plan_.read(rows), 1);
  }
  [[nodiscard]] Matrix<T> matrix(T* a, const Integer* rows, const Integer* cols, const Integer* leading) const {
    return {a, plan_.read(rows), plan_.read(cols), plan_.read(leading)};
  }
  [[nodiscard]] Pivots integers(Integer* first) const { return {first, plan_.is_wide}; }
  [[nodiscard]] const Level3<T>& blas() const { return blas_; }

  // Returns whether all checks pass, and sets `info` to 0 if they do. A bad argument is reported by the program's own
  // LAPACK routine if there is one, and otherwise through xerbla.
  template <class... Arguments>
  bool accepts(Integer* info, std::initializer_list<Check> checks, Arguments... arguments) const {
    const Check* const failed = std::ranges::find(checks, false, &Check::passed);
    integers(info).set(0, failed == checks.end() ? 0 : -failed->position);
    if (failed == checks.end()) return true;
    if (plan_.own == nullptr) {
      plan_.complain(failed->position);
    } else {
      call_fortran(plan_.own, arguments..., info);
    }
    return false;
  }

  // Runs the call on the CPU's LAPACK. Returns false if there is no such routine.
  template <class... Arguments>
  bool on_cpu(std::string_view stem, const char* reason, Arguments... arguments) const {
    if (plan_.direct == nullptr) return false;
    const std::string name = plan_.label.routine[0] + std::string(stem);
    void* routine = name == plan_.label.routine ? plan_.own : plan_.library->routine(name + '_');
    // A program with no LAPACK of its own gets that of the system BLAS.
    if (routine == nullptr) routine = plan_.direct->find(plan_.handle, (name + (plan_.is_wide ? "_64_" : "_")).c_str());
    if (routine == nullptr) return false;
    plan_.direct->kept_on_cpu(plan_.handle, name.c_str(), reason);
    call_fortran(routine, arguments...);
    return true;
  }

  [[nodiscard]] bool device_takes_solve(Matrix<T> a, Matrix<T> b) const {
    return plan_.direct == nullptr || trsm(Question{plan_}, Layout::column_major, Side::left, Uplo::lower, Op::none,
                                           Diag::non_unit, b.rows, b.cols, T(1), a.data, a.leading, b.data, b.leading);
  }

  [[nodiscard]] bool device_takes_cholesky(Matrix<T> a) const {
    if (plan_.direct == nullptr) return true;
    // Below an order that grows with the number of cores, the recursion's many small calls cost more than its few large
    // ones gain.
    if (a.rows < 2048 || a.rows < std::min<Index>(512 * allowed_threads(), 12288)) return false;
    // The router is asked about a syrk with as many operations as the whole factorisation, since all of them would
    // gain.
    return syrk(Question{plan_}, Layout::column_major, Uplo::lower, Op::none, a.rows / 2, a.rows * 4 / 3, T(-1), a.data,
                a.leading, T(1), a.data, a.leading);
  }

  void lu(const Integer* m, const Integer* n, T* a, const Integer* lda, Integer* pivots, Integer* info) const {
    if (!on_cpu("getrf", lu_reason, m, n, a, lda, pivots, info))
      integers(info).set(0, factor_lu(blas_, matrix(a, m, n, lda), integers(pivots)));
  }

  void cholesky(bool on_device, const char* uplo, const Integer* n, T* a, const Integer* lda, Integer* info) const {
    const Matrix<T> square = matrix(a, n, n, lda);
    if (on_device || !on_cpu("potrf", no_gain, uplo, n, a, lda, info))
      return integers(info).set(0, factor_cholesky(blas_, netlib::read_argument<Uplo>(uplo), square));
    // OpenBLAS does not report a NaN on the diagonal. A program that did not choose OpenBLAS may rely on that report.
    for (Index j = 0; plan_.own == nullptr && j < (plan_.read(info) == 0 ? square.rows : plan_.read(info)); ++j) {
      if (std::isnan(std::real(square(j, j)))) integers(info).set(0, j + 1);
    }
  }

  static constexpr const char* lu_reason = "LU is left to the CPU's LAPACK";
  static constexpr const char* no_gain = "a device would not speed up this LAPACK call";

 private:
  const Plan& plan_;
  Level3<T> blas_;
};

bool is_triangle(const char* uplo) { return netlib::read_argument<Uplo>(uplo) <= Uplo::lower; }

template <class T>
bool accepts_cholesky_solve(const LapackCall<T>& call, const char* uplo, const Integer* n, const Integer* nrhs, T* a,
                            const Integer* lda, T* b, const Integer* ldb, Integer* info) {
  return call.accepts(info,
                      {{1, is_triangle(uplo)},
                       {2, call[n] >= 0},
                       {3, call[nrhs] >= 0},
                       {5, call.holds(lda, n)},
                       {7, call.holds(ldb, n)}},
                      uplo, n, nrhs, a, lda, b, ldb);
}

}  // namespace

template <class T>
void Lapack<T>::getrf(const Plan& plan, In m, In n, T* a, In lda, Integer* pivots, Integer* info) {
  const LapackCall<T> call(plan);
  if (!call.accepts(info, {{1, call[m] >= 0}, {2, call[n] >= 0}, {4, call.holds(lda, m)}}, m, n, a, lda, pivots))
    return;
  if (call[m] > 0 && call[n] > 0) call.lu(m, n, a, lda, pivots, info);
}

template <class T>
void Lapack<T>::getrs(const Plan& plan, const char* op, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb,
                      Integer* info) {
  const LapackCall<T> call(plan);
  const Op given = netlib::read_argument<Op>(op);
  const bool known = given <= Op::conjugate_transpose;
  if (!call.accepts(
          info, {{1, known}, {2, call[n] >= 0}, {3, call[nrhs] >= 0}, {5, call.holds(lda, n)}, {8, call.holds(ldb, n)}},
          op, n, nrhs, a, lda, pivots, b, ldb))
    return;
  const Matrix<T> factors = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (sides.rows == 0 || sides.cols == 0) return;
  if (call.device_takes_solve(factors, sides) ||
      !call.on_cpu("getrs", call.no_gain, op, n, nrhs, a, lda, pivots, b, ldb, info))
    solve_with_lu(call.blas(), given, factors, call.integers(pivots), sides);
}

template <class T>
void Lapack<T>::gesv(const Plan& plan, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb, Integer* info) {
  const LapackCall<T> call(plan);
  if (!call.accepts(info, {{1, call[n] >= 0}, {2, call[nrhs] >= 0}, {4, call.holds(lda, n)}, {7, call.holds(ldb, n)}},
                    n, nrhs, a, lda, pivots, b, ldb))
    return;
  const Matrix<T> factors = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (factors.rows == 0) return;
  // Without right-hand sides, OpenBLAS's gesv would skip the factorisation too.
  const bool whole_on_cpu = sides.cols > 0 && !call.device_takes_solve(factors, sides);
  if (whole_on_cpu && call.on_cpu("gesv", call.lu_reason, n, nrhs, a, lda, pivots, b, ldb, info)) return;
  call.lu(n, n, a, lda, pivots, info);
  if (call[info] == 0) solve_with_lu(call.blas(), Op::none, factors, call.integers(pivots), sides);
}

template <class T>
void Lapack<T>::potrf(const Plan& plan, const char* uplo, In n, T* a, In lda, Integer* info) {
  const LapackCall<T> call(plan);
  if (!call.accepts(info, {{1, is_triangle(uplo)}, {2, call[n] >= 0}, {4, call.holds(lda, n)}}, uplo, n, a, lda))
    return;
  if (call[n] > 0) call.cholesky(call.device_takes_cholesky(call.matrix(a, n, n, lda)), uplo, n, a, lda, info);
}

template <class T>
void Lapack<T>::potrs(const Plan& plan, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info) {
  const LapackCall<T> call(plan);
  if (!accepts_cholesky_solve(call, uplo, n, nrhs, a, lda, b, ldb, info)) return;
  const Matrix<T> factor = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (call.device_takes_solve(factor, sides) ||
      !call.on_cpu("potrs", call.no_gain, uplo, n, nrhs, a, lda, b, ldb, info))
    solve_with_cholesky(call.blas(), netlib::read_argument<Uplo>(uplo), factor, sides);
}

template <class T>
void Lapack<T>::posv(const Plan& plan, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info) {
  const LapackCall<T> call(plan);
  if (!accepts_cholesky_solve(call, uplo, n, nrhs, a, lda, b, ldb, info)) return;
  const Matrix<T> factor = call.matrix(a, n, n, lda), sides = call.matrix(b, n, nrhs, ldb);
  if (factor.rows == 0) return;
  const bool factor_on_device = call.device_takes_cholesky(factor);
  const bool whole_on_cpu = plan.own != nullptr && !factor_on_device && !call.device_takes_solve(factor, sides);
  if (whole_on_cpu && call.on_cpu("posv", call.no_gain, uplo, n, nrhs, a, lda, b, ldb, info)) return;
  call.cholesky(factor_on_device, uplo, n, a, lda, info);
  if (call[info] == 0) solve_with_cholesky(call.blas(), netlib::read_argument<Uplo>(uplo), factor, sides);
}

// LAPACK's laswp does not check its arguments, so neither does this one.
template <class T>
void Lapack<T>::laswp(const Plan& plan, In n, T* a, In lda, In first, In last, Integer* pivots, In step) {
  if (plan.own != nullptr) return call_fortran(plan.own, n, a, lda, first, last, pivots, step);
  const LapackCall<T> call(plan);
  const Range rows{call[first] - 1, call[last]};
  if (call[step] == 0 || call[n] <= 0 || rows.size() <= 0) return;
  swap_rows(call.matrix(a, lda, n, lda), rows, call.integers(pivots).from(rows.begin), call[step]);
}

template struct Lapack<float>;
template struct Lapack<double>;
template struct Lapack<std::complex<float>>;
template struct Lapack<std::complex<double>>;

}  // namespace ballast::preload
