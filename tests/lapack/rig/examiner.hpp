#pragma once

#include <functional>

#include "ballast/lapack_call.hpp"
#include "tests/lapack/rig/stored.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {

// Runs LAPACK routines, and holds their results to the equations that define them. Each function covers the choices of
// its routines, and fails the test if a result is wrong.
class Examiner {
 public:
  using Run = std::function<void(const LapackCall&)>;

  Examiner(Run run, Type type, Place place = Place::host) : run_(std::move(run)), type_(type), place_(place) {}
  // Every call must succeed.
  Examiner(const OpenedPlugin& plugin, Type type, Place place = Place::host);

  // Returns `info`.
  Index run(LapackCall call);
  [[nodiscard]] Index calls() const { return calls_; }

  // These are in linear_systems.cpp. The matrix of the second must be regular.
  void lu(const Dense& a);
  void solves_with_lu(const Dense& a);
  // Returns `info`.
  Index cholesky(const Dense& a, Part part);
  void solves_with_cholesky(const Dense& a, Part part);
  void triangular(Index order, Part part, bool unit_diagonal);

  // These are in decompositions.cpp.
  void qr(const Dense& a);
  void products_with_q(const Dense& a);
  void full_rank_least_squares(const Dense& a);
  // Returns the rank.
  Index least_squares(const Dense& a, double rcond);
  void eigenvectors(const Dense& a, Part part);
  void selected_eigenvalues(Index order);
  void generalised_eigenvectors(Index order, Part part);
  void svd(const Dense& a);

  // Runs all of the above on ordinary matrices of about this order.
  void everything(Index order);

 private:
  [[nodiscard]] Dense random(Index rows, Index cols) const { return matrix_of(Kind::random, type_, rows, cols); }
  [[nodiscard]] Stored stored(const Dense& values) const { return {type_, place_, values}; }
  [[nodiscard]] Stored output(Type type, Index rows, Index cols = 1) const { return {type, place_, rows, cols}; }
  // Expects `found` to equal `expected`, but for rounding errors relative to `scale`.
  void expect_close(const Dense& found, const Dense& expected, long double scale, const char* equation) const;
  void expect_orthonormal(const Dense& q) const;
  void expect_condition(LapackCall call, long double norm, long double inverse_norm);

  Run run_;
  Type type_;
  Place place_;
  Index calls_ = 0;
};

// Runs a call through a plugin's LAPACK extension.
Status run_lapack(const OpenedPlugin& plugin, const LapackCall& call);

}  // namespace ballast::test
