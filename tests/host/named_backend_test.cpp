#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/host/product.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class NamedBackend : public testing::Test {
 protected:
  static OpenedPlugin open(const std::filesystem::path& backend, std::uint32_t strict = BALLAST_SWITCH_OFF) {
    return OpenedPlugin(libballast_file(), {.strict = strict, .backend = backend.c_str()});
  }

  static void expect_products_on(const std::string& name, const OpenedPlugin& blas) {
    for (const Index n : {3, 4, 0}) {
      Product product(n);
      EXPECT_EQ(blas.run(product.call()), Status::done) << blas.last_error();
      EXPECT_TRUE(product.is_right());
    }
    for (const char* backend : {"opencl", "system", "reference"}) {
      EXPECT_EQ(blas.calls_on(backend), backend == name ? 2 : 0) << backend;
    }
  }

  static void expect_fallback_unless_strict(const std::filesystem::path& backend, const std::string& cause) {
    SCOPED_TRACE(cause);
    const OpenedPlugin blas = open(backend);
    expect_products_on("reference", blas);
    EXPECT_THAT(blas.warnings(), ElementsAre(AllOf(HasSubstr(cause), HasSubstr("using reference"))));
    const nlohmann::json fallbacks = blas.report().at("fallbacks");
    ASSERT_EQ(fallbacks.size(), 1);
    EXPECT_EQ(fallbacks[0].at("to"), "reference");
    EXPECT_THAT(fallbacks[0].at("reason").get<std::string>(), HasSubstr(cause));

    const OpenedPlugin strict = open(backend, BALLAST_SWITCH_ON);
    Product product(3);
    EXPECT_EQ(strict.run(product.call()), Status::refused);
    EXPECT_THAT(strict.last_error(), HasSubstr(cause));
    EXPECT_TRUE(product.is_untouched());
  }
};

TEST_F(NamedBackend, GetsEveryCallAndSaysNothing) {
  const ScopedVariables fake(Variables{{"FAKE_PLUGIN", "newer_minor"}});
  const Variables backends{{" Reference ", "reference"}, {"SYSTEM", "system"}, {fake_plugin_file(), "opencl"}};
  for (const auto& [given, name] : backends) {
    const OpenedPlugin blas = open(given, BALLAST_SWITCH_ON);
    expect_products_on(name, blas);
    EXPECT_THAT(blas.warnings(), IsEmpty());
  }
}

TEST_F(NamedBackend, AnUnknownNameGivesTheValidOnesAndAuto) {
  const OpenedPlugin blas = open("cuda");
  expect_products_on("system", blas);
  EXPECT_THAT(blas.warnings(), ElementsAre(AllOf(HasSubstr("cuda"), HasSubstr("auto, opencl, reference, system"))));
}

TEST_F(NamedBackend, MayBeLibballastItself) {
  Product product(3);
  EXPECT_EQ(open(libballast_file()).run(product.call()), Status::done);
  EXPECT_TRUE(product.is_right());
}

TEST_F(NamedBackend, AFileThatIsNoPluginFallsBack) {
  const TemporaryFolder folder;
  write_file(folder / "text.so", std::string(200, 'x'));
  write_file(folder / "half.so", read_file(fake_plugin_file()).substr(0, 20'000));
  expect_fallback_unless_strict(folder / "absent.so", "absent.so: no such file");
  expect_fallback_unless_strict(folder.path(), "not a file");
  expect_fallback_unless_strict(folder / "text.so", "invalid ELF header");
  expect_fallback_unless_strict(folder / "half.so", "truncated");
  expect_fallback_unless_strict(built("tests/lib/libodd_blas_int32_t.so"), "not a Ballast plugin");
}

TEST_F(NamedBackend, APluginThatCannotServeFallsBack) {
  const Variables causes{{"newer_major", "ABI version 2." + std::to_string(BALLAST_ABI_MINOR)},
                         {"short_table", "its table: size is"},
                         {"null_entry", "null entry"},
                         {"no_table", "gives no table"},
                         {"open_fails", "has no licence"},
                         {"fails", "out of memory"}};
  for (const auto& [behaviour, cause] : causes) {
    const ScopedVariables fake(Variables{{"FAKE_PLUGIN", behaviour}});
    expect_fallback_unless_strict(fake_plugin_file(), cause);
  }
}

TEST_F(NamedBackend, AMissingSystemBlasFallsBack) {
  const ScopedVariables missing(Variables{{"BALLAST_SYSTEM_BLAS", "/no/such/blas.so"}});
  expect_fallback_unless_strict("system", "/no/such/blas.so");
}

TEST_F(NamedBackend, ACallHandedBackCountsForTheCpu) {
  const ScopedVariables fake(Variables{{"FAKE_PLUGIN", "hands_back"}});
  const OpenedPlugin blas = open(fake_plugin_file());
  expect_products_on("reference", blas);
  EXPECT_EQ(blas.report().at("fallbacks").at(0).at("to"), "reference");

  const OpenedPlugin strict = open(fake_plugin_file(), BALLAST_SWITCH_ON);
  Product product(3);
  EXPECT_EQ(strict.run(product.call()), Status::finished_on_cpu);
  EXPECT_TRUE(product.is_right());
  EXPECT_EQ(strict.calls_on("reference"), 1);
}

TEST_F(NamedBackend, ALostOutputIsNeverComputedAgain) {
  const ScopedVariables fake(Variables{{"FAKE_PLUGIN", "loses_output"}});
  const OpenedPlugin blas = open(fake_plugin_file());
  Product product(3);
  EXPECT_EQ(blas.run(product.call()), Status::output_lost);
  EXPECT_THAT(blas.last_error(), HasSubstr("stopped halfway"));
  EXPECT_TRUE(product.is_untouched());
}

}  // namespace
}  // namespace ballast::test
