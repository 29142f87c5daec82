// Adds the parts of a split matrix-vector product with a GPU's work-groups, which a CPU device's parameters never
// choose.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "backends/opencl/families/common/sample_views.hpp"
#include "tests/families/agreement.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

// The shorter y is, and the more parts it has, the fewer of its rows one work-group takes.
TEST(Parts, AgreeWithTheReferenceWhenAShortResultHasMany) {
  const TemporaryFolder folder;
  const nlohmann::json parameters{{"group_size", 16}, {"column_lanes", 4}, {"row_lanes", 4}, {"groups_per_unit", 64}};
  const nlohmann::json entry{{"family", "matrix_vector"}, {"variant", "standard"}, {"parameters", parameters}};
  DeviceRunner runner(tuning_file_with(entry, folder));
  constexpr Type type = Type::float32;
  constexpr Index length = 30'001;
  for (const Index rows : {3, 7, 15}) {
    const Call call{.a = opencl::sample::matrix(type, rows, length),
                    .b = opencl::sample::vector(type, length),
                    .c = opencl::sample::vector(type, rows)};
    EXPECT_EQ(disagreement(runner, call, Memory::opencl), "") << rows;
  }
}

}  // namespace
}  // namespace ballast::test
