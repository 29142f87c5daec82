// In strict mode, a setting that names what is not there is an error, whichever way the program comes in.
#include <gmock/gmock.h>

#include <csignal>

#include "runtime/direct_blas.hpp"
#include "tests/host/product.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

void expect_refusal(const std::filesystem::path& library, ballast_options options, const std::string& cause) {
  SCOPED_TRACE(cause);
  options.strict = BALLAST_SWITCH_ON;
  const OpenedPlugin blas(library, options);
  EXPECT_EQ(blas.table().extension(blas.backend(), direct_blas_extension), nullptr);
  Product product(3);
  EXPECT_EQ(blas.run(product.call()), Status::refused);
  EXPECT_THAT(blas.last_error(), HasSubstr(cause));
  EXPECT_TRUE(product.is_untouched());
  EXPECT_EQ(blas.table().device_count(blas.backend()), 0);
  EXPECT_THAT(blas.last_error(), HasSubstr(cause));
}

TEST(StrictSettings, AMisspeltBackendIsAnError) {
  expect_refusal(libballast_file(), {.backend = "opencel"}, R"("opencel" is not valid)");
  const auto open_alone = [] {
    OpenedPlugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON, .backend = "opencel"});
  };
  EXPECT_THAT(open_alone, testing::ThrowsMessage<std::runtime_error>(HasSubstr(R"("opencel" is not valid)")));
}

TEST(StrictSettings, AnAbsentDeviceIsAnErrorEvenForACallThatWouldStayOnTheCpu) {
  const std::string cause = R"("abacus" matches no device)";
  expect_refusal(libballast_file(), {.device = "abacus"}, cause);
  expect_refusal(libballast_file(), {.backend = "opencl", .device = "abacus"}, cause);
  expect_refusal(plugin_file("opencl"), {.device = "abacus"}, cause);

  const OpenedPlugin present(libballast_file(), {.strict = BALLAST_SWITCH_ON, .device = "0"});
  Product product(3);
  EXPECT_EQ(present.run(product.call()), Status::done);
  EXPECT_EQ(present.calls_on("system"), 1);
}

TEST(StrictSettings, AnUnusableSystemBlasIsAnError) {
  for (const char* backend : {"auto", "system"})
    expect_refusal(libballast_file(), {.backend = backend, .system_blas = "libm.so.6"}, "not a BLAS");
}

TEST(StrictSettings, LibblasAbortsWithTheCause) {
  const Variables mistakes{
      {"BALLAST_BACKEND", "opencel"}, {"BALLAST_DEVICE", "abacus"}, {"BALLAST_SYSTEM_BLAS", "absent.so"}};
  for (const auto& [variable, value] : mistakes) {
    const Finished finished =
        run_program({built("tests/bin/blas_client")}, {{"BALLAST_STRICT", "1"}, {variable, value}});
    EXPECT_EQ(finished.status, 128 + SIGABRT);
    EXPECT_THAT(finished.err, testing::ContainsRegex("error: .*" + value));
  }
}

TEST(PluginAlone, SaysThatItIgnoresAnotherBackend) {
  const ScopedVariables other(Variables{{"BALLAST_BACKEND", "reference"}});
  EXPECT_THAT(OpenedPlugin(plugin_file("opencl")).warnings(), testing::ElementsAre(HasSubstr("has no effect")));
  EXPECT_THAT(OpenedPlugin(plugin_file("opencl"), {.backend = "OpenCL"}).warnings(), testing::IsEmpty());
}

}  // namespace
}  // namespace ballast::test
