#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"
#include "tests/support/skip.hpp"

namespace ballast {

// A test on host memory that each backend must compute by itself.
class OnEachBackend : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    static const bool has_system_blas =
        test::has_library("libopenblas.so.0") || test::has_library("libblas.so.3") || test::has_library("openblas.dll");
    SKIP_UNLESS(GetParam() != std::string("system") || has_system_blas, "a system BLAS");
    before_ = calls();
  }

  void TearDown() override { EXPECT_TRUE(IsSkipped() || calls() > before_); }

  // Shared, so that each kernel is built and checked once.
  static inline auto& handles = *new std::map<std::string, Handle>;
  const Handle& blas =
      handles.try_emplace(GetParam(), ballast_options{.strict = BALLAST_SWITCH_ON, .backend = GetParam()})
          .first->second;

 private:
  [[nodiscard]] Index calls() const { return nlohmann::json::parse(blas.report())["calls"][GetParam()]; }

  Index before_ = 0;
};

inline const auto each_backend = testing::Values("reference", "system", "opencl");

}  // namespace ballast
