// Analyses noisy measurements of a few hidden causes in plain Armadillo, without any Ballast code. It uses the SVD, the
// symmetric eigensolver, QR, least squares, Cholesky and the inverse. Run it on Ballast with
//   ballast run --backend opencl --summary -- armadillo_solvers [SENSORS]
#include <armadillo>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr arma::uword causes = 5;
constexpr double noise = 0.01;

// Prints one finding, and returns whether it is as small as it should be.
bool is_small(const char* finding, double value, double limit) {
  std::printf("%-52s %.1e %s\n", finding, value, value < limit ? "ok" : "TOO LARGE");
  return value < limit;
}

double difference(const arma::mat& found, const arma::mat& expected) {
  return arma::norm(found - expected, "fro") / arma::norm(expected, "fro");
}

bool analyse(arma::uword sensors) {
  const arma::uword samples = 2 * sensors;
  const arma::mat hidden(samples, causes, arma::fill::randn), mixing(causes, sensors, arma::fill::randn);
  const arma::mat data = hidden * mixing + noise * arma::mat(samples, sensors, arma::fill::randn);

  // The principal components follow from the SVD of the data, and again from the eigenvalues of its Gram matrix.
  arma::mat left, right, axes;
  arma::vec strengths, variances;
  arma::svd_econ(left, strengths, right, data);
  const arma::mat gram = data.t() * data;
  arma::eig_sym(variances, axes, gram);
  bool is_right = is_small("the first strength that is only noise", strengths(causes) / strengths(causes - 1), 0.1);
  is_right &= is_small("eigenvalues against squared singular values",
                       difference(arma::reverse(variances), arma::square(strengths)), 1e-10);

  // The leading components span the hidden causes, and least squares recovers how those were mixed.
  arma::mat q, r;
  arma::qr_econ(q, r, hidden);
  const arma::mat leading = left.head_cols(causes);
  is_right &=
      is_small("leading components outside the hidden causes", difference(q * (q.t() * leading), leading), 5 * noise);
  is_right &= is_small("error of the recovered mixing", difference(arma::solve(hidden, data), mixing), noise);

  // Two ways to the precision matrix, which is the inverse of the covariance.
  const arma::mat covariance = gram / static_cast<double>(samples),
                  root = arma::inv(arma::trimatu(arma::chol(covariance)));
  is_right &=
      is_small("inverse by Cholesky against inv_sympd", difference(root * root.t(), arma::inv_sympd(covariance)), 1e-6);
  return is_right;
}

}  // namespace

int main(int argc, char** argv) {
  const long sensors = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 300;
  if (argc > 2 || sensors < 20) {
    std::fputs("usage: armadillo_solvers [SENSORS, at least 20]\n", stderr);
    return 2;
  }
  try {
    arma::arma_rng::set_seed(1);
    return analyse(sensors) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "armadillo_solvers: %s\n", error.what());
    return 1;
  }
}
