#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

// Gives 6 if the handle works.
double twice_three(const Handle& blas) {
  double x = 3;
  return scal(blas, 1, 2, &x, 1) ? x : 0;
}

TEST(Handle, TheDefaultIsThatOfTheCApi) {
  EXPECT_EQ(Handle().backend(), ballast_default_handle());
  EXPECT_EQ(twice_three({}), 6);
}

TEST(Handle, BorrowsOrOpensAnyPlugin) {
  const OpenedPlugin plugin(plugin_file("reference"));
  EXPECT_EQ(twice_three(Handle(plugin.table(), plugin.backend())), 6);
  const Handle own = Handle::open(plugin.table());
  EXPECT_EQ(twice_three(own), 6);
  EXPECT_EQ(plugin.calls_on("reference"), 1);
  EXPECT_EQ(nlohmann::json::parse(own.report())["calls"]["reference"], 1);
}

TEST(Handle, TheLastCopyClosesIt) {
  static int closed = 0;
  ballast_plugin table = *ballast_table();
  table.close = [](ballast_backend* backend) {
    ++closed;
    ballast_close(backend);
  };
  const int before = closed;
  {
    const Handle copy = Handle(Handle::open(table)).on({});
    EXPECT_EQ(closed, before);
  }
  EXPECT_EQ(closed, before + 1);
}

TEST(Handle, AFailureToOpenIsGivenByEveryCall) {
  const Handle blas({.strict = 7});
  EXPECT_EQ(blas.opened().status(), Status::invalid);
  double x = 3;
  EXPECT_THAT(scal(blas, 1, 2, &x, 1).message(), testing::HasSubstr("BALLAST_SWITCH"));
  EXPECT_EQ(blas.report(), "");

  ballast_plugin newer = *ballast_table();
  ++newer.abi_major;
  EXPECT_THAT(Handle::open(newer).opened().message(), testing::HasSubstr("ABI version 2"));
}

}  // namespace
}  // namespace ballast::test
