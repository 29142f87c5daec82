#include "tests/lapack/rig/examiner.hpp"

#include <gtest/gtest.h>

#include "core/lapack_facts.hpp"
#include "core/types.hpp"

namespace ballast::test {

Status run_lapack(const OpenedPlugin& plugin, const LapackCall& call) {
  const void* const extension = plugin.table().extension(plugin.backend(), BALLAST_EXTENSION_LAPACK);
  return static_cast<Status>(
      static_cast<const ballast_lapack_extension*>(extension)->run(plugin.backend(), AbiLapackCall(call).get()));
}

Examiner::Examiner(const OpenedPlugin& plugin, Type type, Place place)
    : Examiner(
          [&plugin](const LapackCall& call) {
            if (run_lapack(plugin, call) != Status::done)
              throw std::runtime_error(summary(call) + ": " + plugin.last_error());
          },
          type, place) {}

Index Examiner::run(LapackCall call) {
  Index info = -1;
  call.info = &info;
  ballast_queue queue{.size = sizeof(queue)};
  if (uses_device_memory(call)) {
    queue.queue = callers_queue().get();
    call.queue = &queue;
  }
  run_(call);
  if (!call.a.empty()) ++calls_;
  return info;
}

// LAPACK's testers allow about this much: 20 to 50 times the order times the unit roundoff, which is half of epsilon.
void Examiner::expect_close(const Dense& found, const Dense& expected, long double scale, const char* equation) const {
  const long double epsilon = needs_float64(type_) ? 0x1p-52 : 0x1p-23,
                    least = needs_float64(type_) ? 0x1p-1022 : 0x1p-126;
  const auto order = static_cast<long double>(std::max({found.rows(), found.cols(), Index{4}}));
  EXPECT_LE((found - expected).norm(), 5 * order * (epsilon * scale + least))
      << equation << " for " << found.rows() << "x" << found.cols() << " in " << precision_name(type_);
}

void Examiner::expect_orthonormal(const Dense& q) const {
  expect_close(q.adjoint() * q, Dense::identity(q.cols()), std::sqrt(1 + q.rows() / std::max<Index>(q.cols(), 1)),
               "Q' Q = I");
}

void Examiner::everything(Index order) {
  solves_with_lu(random(order, order));
  for (const Dense& a : {random(order, order), random(2 * order + 1, order), random(order, order + 9)}) {
    lu(a);
    qr(a);
    products_with_q(a);
    full_rank_least_squares(a);
    EXPECT_EQ(least_squares(a, -1), order);
    svd(a);
  }
  selected_eigenvalues(order);
  for (const Part part : {Part::lower, Part::upper}) {
    EXPECT_EQ(cholesky(definite_of(type_, order), part), 0);
    solves_with_cholesky(definite_of(type_, order), part);
    for (const bool unit_diagonal : {false, true}) triangular(order, part, unit_diagonal);
    eigenvectors(hermitian_of(Kind::random, type_, order), part);
    generalised_eigenvectors(order, part);
  }
}

}  // namespace ballast::test
