#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "ballast/ballast.hpp"

namespace ballast::test {

// The parameter is the backend.
class RightValues : public testing::TestWithParam<std::string> {
 protected:
  // One for all tests, so that each kernel is built and checked once.
  static const Handle& shared_handle() {
    static std::map<std::string, Handle> handles;
    const std::string& name = GetParam();
    if (!handles.contains(name)) handles.emplace(name, Handle({.strict = BALLAST_SWITCH_ON, .backend = name.c_str()}));
    return handles.at(name);
  }

  // Checks that the backend under test computed the call that has just returned.
  void computed(const Result& result) {
    EXPECT_TRUE(result) << result.message();
    EXPECT_EQ(calls(), ++calls_);
    EXPECT_THAT(nlohmann::json::parse(blas.report()).at("fallbacks"), testing::IsEmpty());
  }

  const Handle& blas = shared_handle();

 private:
  [[nodiscard]] Index calls() const { return nlohmann::json::parse(blas.report()).at("calls").at(GetParam()); }

  Index calls_ = calls();
};

}  // namespace ballast::test
