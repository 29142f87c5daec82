// Multiplies Armadillo's matrices through libballast, and compares the result with Armadillo's own product.
//   armadillo_gemm [--force-defaults] [SIZE]
#include <armadillo>
#include <ballast/ballast.hpp>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string_view>

namespace {

// Computes c = a b. Armadillo stores its matrices by columns, with no padding.
void multiply(const ballast::Handle& blas, const arma::mat& a, const arma::mat& b, arma::mat& c) {
  using ballast::Op;
  const ballast::Result result =
      ballast::gemm(blas, ballast::Layout::column_major, Op::none, Op::none, c.n_rows, c.n_cols, a.n_cols, 1.0,
                    a.memptr(), a.n_rows, b.memptr(), b.n_rows, 0.0, c.memptr(), c.n_rows);
  if (!result) throw std::runtime_error(result.message());
}

// The second run is timed, as the first builds and self-checks the kernel.
template <class Product>
double gigaflops(double size, const Product& product) {
  product();
  arma::wall_clock clock;
  clock.tic();
  product();
  return 2 * size * size * size / clock.toc() * 1e-9;
}

void print_where_it_ran(const ballast::Handle& blas) {
  const auto report = nlohmann::json::parse(blas.report());
  for (const auto& backend : report.at("calls").items()) {
    if (backend.value() > 0) std::printf("Backend:    %s\n", backend.key().c_str());
  }
  for (const auto& entry : report.at("parameters")) {
    if (entry.at("family") != "gemm") continue;
    std::printf("Device:     %s\n", entry.value("device", "").c_str());
    std::printf("Parameters: %s (%s)\n", entry.value("source", "").c_str(), entry.value("values", "").c_str());
  }
}

}  // namespace

int main(int argc, char** argv) try {
  // A field left zero is read from its environment variable, so this uses OpenCL unless BALLAST_BACKEND is set.
  ballast_options options{.backend = std::getenv("BALLAST_BACKEND") == nullptr ? "opencl" : nullptr};
  long size = 1024;
  for (char* word : std::span(argv + 1, argv + argc)) {
    if (word == std::string_view("--force-defaults")) {
      options.force_defaults = BALLAST_SWITCH_ON;
    } else if (size = std::strtol(word, &word, 10); size <= 0 || *word != '\0') {
      std::fprintf(stderr, "usage: %s [--force-defaults] [SIZE]\n", argv[0]);
      return 2;
    }
  }
  const ballast::Handle blas(options);

  const arma::mat a(size, size, arma::fill::randn);
  const arma::mat b(size, size, arma::fill::randn);
  arma::mat ours(size, size);
  arma::mat theirs(size, size);
  const auto n = static_cast<double>(size);
  const double our_speed = gigaflops(n, [&] { multiply(blas, a, b, ours); });
  const double their_speed = gigaflops(n, [&] { theirs = a * b; });
  const double error = arma::abs(ours - theirs).max() / arma::abs(theirs).max();

  print_where_it_ran(blas);
  std::printf("Error:      %.1e against Armadillo's own %ld x %ld product\n", error, size, size);
  if (!ours.is_finite() || error > 16 * n * arma::datum::eps) throw std::runtime_error("the products differ");
  std::printf("Speed:      %.1f GFLOP/s with transfers; Armadillo's own BLAS has %.1f\n", our_speed, their_speed);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
