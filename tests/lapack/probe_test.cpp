// The probes accept every right result, and refuse each when one element of it is wrong.
#include "backends/lapack/probe/probe.hpp"

#include <gtest/gtest.h>

#include <set>

#include "backends/lapack/algebra.hpp"
#include "backends/reference/lapack/host_primitives.hpp"
#include "core/lapack_facts.hpp"
#include "core/types.hpp"
#include "tests/lapack/rig/examiner.hpp"

namespace ballast::test {
namespace {

class Probes : public testing::TestWithParam<Type> {
 protected:
  // Spoils one number in each result in turn, and then delivers the right ones.
  void run(const LapackCall& call) {
    SCOPED_TRACE(summary(call));
    lapack::Work work = lapack::stage(host, call);
    lapack::solve(host, call, work);
    EXPECT_NO_THROW(lapack::probe(host, host, call, work));
    const std::array matrices{&work.a, &work.b, &work.u, &work.vt};
    for (std::size_t slot = 0; slot < matrices.size(); ++slot) {
      if (facts_of(call.routine).writes(slot) && !matrices[slot]->empty()) spoil_matrix(call, work, *matrices[slot]);
    }
    if (!work.reduced.empty()) spoil_matrix(call, work, work.reduced);
    lapack::Work wrong = work;
    if (!work.solution.empty()) {
      wrong.solution.back() += error * std::abs(work.solution.front()) + error * std::abs(work.solution.back());
      expect_refused(call, wrong);
    } else if (!work.values.empty()) {
      wrong.values.back() += error * (std::abs(work.values.front()) + std::abs(work.values.back())) * 10;
      expect_refused(call, wrong);
    }
    if (call.routine == LapackRoutine::geqrf) {
      wrong.tau.front() += error;
      expect_refused(call, wrong);
    }
    if (call.routine == LapackRoutine::getrf) {
      wrong.pivots.front() = (work.pivots.front() + 1) % call.a.rows;
      expect_refused(call, wrong);
    }
    lapack::deliver(host, call, work, Memory::host);
  }

  void spoil_matrix(const LapackCall& call, const lapack::Work& work, const View& matrix) {
    const View stored = lapack::stored_part(matrix), corner = stored.block({0, 1}, {0, 1});
    const lapack::Vector right = lapack::read(host, corner);
    lapack::write(host, lapack::Vector{right[0] + error * static_cast<double>(lapack::infinity_norm(host, matrix))},
                  corner);
    expect_refused(call, work);
    lapack::write(host, lapack::Vector{NAN}, corner);
    EXPECT_THROW(lapack::probe(host, host, call, work), Error);
    lapack::write(host, right, corner);
  }

  void expect_refused(const LapackCall& call, const lapack::Work& work) {
    EXPECT_THROW(lapack::probe(host, host, call, work), lapack::WrongResult);
    refused.insert(call.routine);
  }

  reference::HostPrimitives host;
  double error = needs_float64(GetParam()) ? 1e-10 : 1e-2;
  std::set<LapackRoutine> refused;
};

TEST_P(Probes, RefuseOneWrongElementInAnyResult) {
  Examiner([this](const LapackCall& call) { run(call); }, GetParam()).everything(12);
  EXPECT_EQ(refused.size(), static_cast<std::size_t>(LapackRoutine::gesdd));
}

TEST_P(Probes, RefuseAFalseReportOfAMinorThatIsNotPositive) {
  const Stored a(GetParam(), Place::host, definite_of(GetParam(), 9), Structure::hermitian, Part::upper);
  const LapackCall call{.routine = LapackRoutine::potrf, .a = a};
  lapack::Work work = lapack::stage(host, call);
  lapack::solve(host, call, work);
  for (work.info = 1; work.info <= 9; ++work.info) expect_refused(call, work);
}

INSTANTIATE_TEST_SUITE_P(, Probes, testing::ValuesIn(blas_types),
                         [](const auto& test) { return std::string(precision_name(test.param)); });

}  // namespace
}  // namespace ballast::test
