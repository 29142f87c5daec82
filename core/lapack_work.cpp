#include "core/lapack_work.hpp"

#include <algorithm>

#include "core/lapack_facts.hpp"
#include "core/types.hpp"

namespace ballast {
namespace {

// Adds up the parts of a call, as if it were real.
struct Tally : LapackWork {
  void products(double operations) { flops += operations; }

  void factorisation(double longer, double shorter, double weight) {
    products(weight * shorter * shorter * (longer - shorter / 3));
    serial_columns += weight * shorter;
    serial_elements += weight * std::max(weight, 1.0) * shorter * (longer - shorter / 2);
  }
  void lu(double longer, double shorter) { factorisation(longer, shorter, 1); }
  void cholesky(double order) { factorisation(order, order, 0.5); }
  void qr(double longer, double shorter) { factorisation(longer, shorter, 2); }

  void reflections(double length, double count, double vectors) {
    products(4 * count * (length - count / 2) * vectors);
  }

  // Divide and conquer, and turning its vectors back, cost the same on each side that has vectors.
  void band(double order, double sides, bool has_vectors) {
    const double cube = order * order * order;
    products(sides * cube * (has_vectors ? 4.0 / 3 + 4.0 / 3 + 2 : 4.0 / 3));
    serial_elements += sides * order * order * (has_vectors ? 4 : 2);
    reduction_steps += sides * order;
    reduction_elements += sides * sides * cube / 6;
  }

  void svd(double longer, double shorter, double long_vectors) {
    band(shorter, 2, long_vectors > 0);
    if (longer == shorter) return;
    qr(longer, shorter);
    reflections(longer, shorter, long_vectors);
  }
};

Tally tally_of(const LapackCall& call) {
  const auto extent = [](Index count) { return static_cast<double>(count); };
  const double longer = extent(std::max(call.a.rows, call.a.cols)), n = extent(std::min(call.a.rows, call.a.cols));
  const double sides = extent(call.from_right ? call.b.rows : call.b.cols), cube = n * n * n;
  const bool has_vectors = wants_vectors(call);
  Tally tally;
  using enum LapackRoutine;
  switch (call.routine) {
    case getrf:
    case gesv: tally.lu(longer, n); [[fallthrough]];
    case getrs:
    case potrs: tally.products(2 * n * n * sides); break;
    case potrf:
    case posv: tally.cholesky(n), tally.products(2 * n * n * sides); break;
    case trtrs: tally.products(n * n * sides); break;
    case trtri: tally.products(cube / 3); break;
    case potri: tally.products(2 * cube / 3); break;
    case getri: tally.products(4 * cube / 3); break;
    case gecon:
    case pocon: tally.products(10 * n * n), tally.serial_elements += n * n / 2; break;
    case geqrf:
    case gels: tally.qr(longer, n), tally.reflections(longer, n, sides), tally.products(n * n * sides); break;
    case orgqr: tally.qr(longer, extent(call.tau.rows)), tally.serial_columns = 0; break;
    case ormqr: tally.reflections(extent(call.a.rows), extent(call.tau.rows), sides); break;
    case gelsd: tally.svd(longer, n, 0), tally.reflections(longer, n, 3 * sides); break;
    case sygv:
    case sygvd: tally.cholesky(n), tally.products(has_vectors ? 2 * cube : cube); [[fallthrough]];
    case syev:
    case syevd:
    case syevr: tally.band(n, 1, has_vectors); break;
    case gesvd:
    case gesdd: tally.svd(longer, n, has_vectors ? std::max({n, extent(call.u.cols), extent(call.vt.rows)}) : 0); break;
  }
  return tally;
}

}  // namespace

LapackWork work_of(const LapackCall& call) {
  LapackWork work = tally_of(call);
  if (is_complex(call.type())) work.flops *= 4;
  return work;
}

}  // namespace ballast
