// Fits a ridge regression in plain Armadillo, without any Ballast code. Run it on Ballast with
//   ballast run --backend opencl --summary -- ridge_regression [SAMPLES [FEATURES]]
#include <armadillo>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr double noise = 0.01;
constexpr double penalty = 0.001;
constexpr arma::uword targets = 64;

struct Fit {
  arma::mat by_lu;
  arma::mat by_cholesky;
};

// Runs a step twice and times the second, as the first may have to start a device and build its kernels.
template <class Step>
arma::mat timed(const char* name, double flops, const Step& step) {
  arma::mat result = step();
  arma::wall_clock clock;
  clock.tic();
  result = step();
  const double seconds = clock.toc();
  std::printf("  %-22s %9.1f ms %9.1f GFLOP/s\n", name, seconds * 1e3, flops / seconds * 1e-9);
  return result;
}

// Solves (X'X + penalty I) W = X'Y in two ways.
Fit fit(const arma::mat& x, const arma::mat& y) {
  const auto m = static_cast<double>(x.n_rows);
  const auto n = static_cast<double>(x.n_cols);
  const auto k = static_cast<double>(y.n_cols);
  arma::mat gram = timed("product X'X", m * n * n, [&] { return arma::mat(x.t() * x); });
  const arma::mat moments = timed("product X'Y", 2 * m * n * k, [&] { return arma::mat(x.t() * y); });
  gram.diag() += penalty;

  Fit weights;
  weights.by_lu = timed("solve by LU", 2 * n * n * (n / 3 + k), [&] {
    return arma::mat(arma::solve(gram, moments, arma::solve_opts::fast + arma::solve_opts::no_sympd));
  });
  const arma::mat r = timed("Cholesky", n * n * n / 3, [&] { return arma::mat(arma::chol(gram)); });
  weights.by_cholesky = timed("two triangular solves", 2 * n * n * k, [&] {
    const arma::mat half = arma::solve(arma::trimatl(r.t()), moments, arma::solve_opts::fast);
    return arma::mat(arma::solve(arma::trimatu(r), half, arma::solve_opts::fast));
  });
  return weights;
}

// Returns the relative size of the loss's gradient for the last target, which is 0 at the solution. It makes no BLAS
// call, so it is an independent check.
double relative_gradient(const arma::mat& x, const arma::mat& y, const arma::mat& weights) {
  const arma::vec w = weights.tail_cols(1);
  const arma::vec target = y.tail_cols(1);
  const arma::vec residual = arma::sum(x.each_row() % w.t(), 1) - target;
  const arma::vec gradient = arma::sum(x.each_col() % residual, 0).t() + penalty * w;
  return arma::abs(gradient).max() / arma::abs(arma::sum(x.each_col() % target, 0)).max();
}

double relative_difference(const arma::mat& a, const arma::mat& b) {
  return arma::abs(a - b).max() / arma::abs(b).max();
}

// Returns 0 for anything but a positive integer.
arma::uword size_in(const char* word) {
  char* end = nullptr;
  const long size = std::strtol(word, &end, 10);
  return *end == '\0' && size > 0 ? size : 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const arma::uword samples = argc > 1 ? size_in(argv[1]) : 4096;
  const arma::uword features = argc > 2 ? size_in(argv[2]) : samples / 4;
  if (argc > 3 || features == 0 || samples < features) {
    std::fprintf(stderr, "usage: %s [SAMPLES [FEATURES]], with SAMPLES >= FEATURES >= 1\n", argv[0]);
    return 2;
  }
  std::printf("Ridge regression: %llu samples, %llu features, %llu targets\n", samples, features, targets);
  std::fflush(stdout);
  arma::arma_rng::set_seed(1);
  const arma::mat x(samples, features, arma::fill::randn);
  const arma::mat truth(features, targets, arma::fill::randn);
  const arma::mat y = x * truth + noise * arma::mat(samples, targets, arma::fill::randn);

  const Fit weights = fit(x, y);
  const double error = relative_gradient(x, y, weights.by_cholesky);
  const double disagreement = relative_difference(weights.by_lu, weights.by_cholesky);
  std::printf("Error: %.1e in the gradient, %.1e between LU and Cholesky\n", error, disagreement);
  std::printf("The weights are within %.1e of the true ones, for noise of %g\n",
              relative_difference(weights.by_cholesky, truth), noise);
  if (error < 1e-10 && disagreement < 1e-6 && weights.by_lu.is_finite() && weights.by_cholesky.is_finite()) return 0;
  std::fprintf(stderr, "The result is wrong.\n");
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
