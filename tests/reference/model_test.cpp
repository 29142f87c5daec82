#include <gmock/gmock.h>

#include "core/call_facts.hpp"
#include "tests/reference/dense_model.hpp"
#include "tests/reference/random_call.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

class ReferencePlugin : public testing::TestWithParam<Operation> {};

TEST_P(ReferencePlugin, MatchesTheDenseModelOnEveryFormOfView) {
  const OpenedPlugin plugin(plugin_file("reference"));
  Index computed = 0;
  for (unsigned seed = 0; seed < (is_product_or_solve(GetParam()) ? 4000U : 1000U); ++seed) {
    const RandomCall got(GetParam(), seed), expected(GetParam(), seed);
    run_model(expected.call());
    ASSERT_EQ(plugin.run(got.call()), Status::done) << "seed " << seed << ": " << plugin.last_error();
    ASSERT_EQ(got.difference_from(expected), "") << "seed " << seed;
    computed += got.call().c.empty() ? 0 : 1;
  }
  EXPECT_EQ(plugin.calls_on("reference"), computed);
}

INSTANTIATE_TEST_SUITE_P(Operations, ReferencePlugin, testing::ValuesIn(all_operations));

}  // namespace
}  // namespace ballast::test
