// Plugins and BLAS libraries that are loaded at run time.
#include <complex>
#include <sstream>

#include "ballast/ballast.hpp"
#include "core/os/library.hpp"
#include "core/shipped_files.hpp"
#include "tests/ports/installed.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

using Libraries = InOddFolder;

std::string why_not_opened(const fs::path& plugin) {
  const std::string file = plugin.string();
  const ballast_options options{.size = sizeof(options), .strict = BALLAST_SWITCH_ON, .backend = file.c_str()};
  ballast_handle* handle = nullptr;
  const double x = 1;
  double sum = 0;
  const bool works =
      ballast_open(&options, &handle) == BALLAST_DONE && ballast_dasum(handle, 1, &x, 1, &sum) == BALLAST_DONE;
  std::string cause = works ? "" : ballast_last_error();
  ballast_close(handle);
  return cause;
}

TEST_F(Libraries, ExportWhatTheyDoOnEverySystem) {
  const std::map<std::string, fs::path> files{{"libballast", file_containing(ballast_plugin_entry())},
                                              {"libblas", built("lib/ballast/blas") / this_system.blas_file},
                                              {"plugin", plugin_file("system")}};
  for (const auto& [list, file] : files) {
    const auto library = DynamicLibrary::load(file.string().c_str());
    ASSERT_TRUE(library) << DynamicLibrary::last_failure();
    std::istringstream names(read_file(BALLAST_SOURCE_DIR "/tests/abi/symbols/" + list + ".txt"));
    for (std::string name; names >> name;)
      EXPECT_TRUE(name == "BALLAST_1" || library.symbol(name.substr(0, name.find('@'))) != nullptr) << name;
  }
}

TEST_F(Libraries, ABareNameIsNotLookedForInTheWorkingFolder) {
  const std::string name = plugin_file_name("planted");
  const fs::path before = fs::current_path();
  write_file(folder / name, read_file(test_library("f2c_blas")));
  fs::current_path(folder / ".");
  EXPECT_FALSE(DynamicLibrary::load(name.c_str()));
  fs::current_path(before);
}

TEST_F(Libraries, TheOpenclPluginComputesWhenLoadedAlone) {
  const std::string cache = (folder / "cache").string();
  const OpenedPlugin plugin(installed("lib/ballast") / plugin_file_name("opencl"),
                            {.strict = BALLAST_SWITCH_ON, .cache_dir = cache.c_str()});
  constexpr Index order = 100;
  std::vector<double> a(order * order, 2), c(a.size());
  const View input{
      .type = Type::float64, .data = a.data(), .rows = order, .cols = order, .row_stride = 1, .col_stride = order};
  Call call{.a = input, .b = input, .c = input};
  call.c.data = c.data();
  ASSERT_EQ(plugin.run(call), Status::done) << plugin.last_error();
  EXPECT_THAT(c, testing::Each(4 * order));
  EXPECT_EQ(plugin.calls_on("opencl"), 1);
  EXPECT_EQ(plugin.report().at("fallbacks"), json::array());
  EXPECT_FALSE(fs::is_empty(folder / "cache" / "programs"));
}

TEST_F(Libraries, OneThatCannotBeLoadedIsNamedWithTheCause) {
  const fs::path file = folder / plugin_file_name("copy");
  const std::string whole = read_file(plugin_file("reference"));
  EXPECT_THAT(why_not_opened(file), testing::AllOf(HasSubstr(file.string()), HasSubstr("no such file")));
  write_file(file, whole.substr(0, 5000));
  EXPECT_THAT(why_not_opened(file), HasSubstr("truncated"));
  write_file(file, std::string(5000, 'x'));
  EXPECT_THAT(why_not_opened(file), HasSubstr("cannot load the plugin"));
  EXPECT_THAT(why_not_opened(test_library("needy_library")), HasSubstr("libhidden_library"));
  EXPECT_THAT(why_not_opened(test_library("f2c_blas")), HasSubstr("not a Ballast plugin"));
  EXPECT_EQ(why_not_opened(plugin_file("reference")), "");
}

TEST_F(Libraries, ABlasMayReturnItsResultsInEitherWay) {
  for (const char* name : {"gfortran_blas", "f2c_blas"}) {
    const std::string file = test_library(name);
    const Handle blas(ballast_options{.log = BALLAST_LOG_OFF, .backend = "system", .system_blas = file.c_str()});
    const auto expect_dot = [&](auto x) {
      decltype(x) y(1, 5), product;
      EXPECT_TRUE(dotc(blas, 1, &x, 1, &y, 1, &product));
      EXPECT_EQ(product, decltype(x)(13, 13)) << name;
    };
    expect_dot(std::complex<float>(3, 2));
    expect_dot(std::complex<double>(3, 2));
    const std::array x{1.0F, -2.0F};
    float sum = 0;
    EXPECT_TRUE(asum(blas, 2, x.data(), 1, &sum));
    EXPECT_EQ(sum, 3) << name;
    EXPECT_EQ(*static_cast<int*>(DynamicLibrary::load(file.c_str()).symbol("products_made")), 2) << name;
  }
}

TEST_F(Libraries, BallastsOwnBlasIsNotTakenForTheSystems) {
  const std::string own = (installed("lib/ballast/blas") / this_system.blas_file).string();
  EXPECT_THAT(run_ballast({"check", "--backend", "system"}, {{"BALLAST_SYSTEM_BLAS", own}}).out,
              HasSubstr("it is Ballast itself"));
}

}  // namespace
}  // namespace ballast::test
