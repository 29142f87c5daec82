#include "backends/opencl/staging/pipeline/tiling.hpp"

#include <gtest/gtest.h>

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"

namespace ballast::test {
namespace {

using opencl::CheckShape;
using opencl::Tiling;

constexpr Index plenty = Index{1} << 40;

TEST(Tiling, TheStepsOfAllTilesGiveTheWholeResult) {
  for (const Type type : {Type::float32, Type::complex128}) {
    for (const Call& model : level3_models(type)) {
      for (const CheckShape shape :
           {CheckShape{23, 17, 19}, CheckShape{40, 2, 3}, CheckShape{3, 2, 90}, CheckShape{9, 33, 8}}) {
        for (const auto data : {Problem::Data::integers, Problem::Data::integers_with_zero_beta}) {
          Problem problem(model, shape, data);
          const Tiling tiling(problem.call(), 1200 * bytes_of(type), plenty);
          for (const opencl::Tile& tile : tiling.tiles()) {
            for (const Call& step : tiling.steps(tile, tiling.output(tile))) reference::run(step);
          }
          EXPECT_TRUE(problem.is_right());
        }
      }
    }
  }
}

TEST(Tiling, NoBlockOutgrowsThePinnedBuffers) {
  for (const Call& model : level3_models(Type::float64)) {
    for (const CheckShape shape :
         {CheckShape{9000, 5000, 7000}, CheckShape{128, 128, 1 << 20}, CheckShape{20000, 16, 16}}) {
      const Tiling tiling(opencl::resized(model, shape), plenty, plenty);
      const auto bytes = [](const View& view) { return view.rows * view.cols * bytes_of(view.type); };
      for (const opencl::Tile& tile : tiling.tiles()) {
        EXPECT_LE(bytes(tiling.output(tile)), 2 * opencl::largest_block_bytes);
        for (const Call& step : tiling.steps(tile, tiling.output(tile)))
          EXPECT_LE(bytes(step.a), opencl::largest_block_bytes);
      }
    }
  }
}

}  // namespace
}  // namespace ballast::test
