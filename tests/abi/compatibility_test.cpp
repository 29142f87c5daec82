// What was built against an earlier release keeps working.
#include <gmock/gmock.h>

#include <iterator>
#include <set>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

std::set<std::string> words_of(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

// A new name is added to its list. None is ever taken out.
TEST(ExportedSymbols, AreThoseOfTheLists) {
  const std::map<std::string, std::string> lists{{"lib/libballast.so", "libballast"},
                                                 {"lib/ballast/blas/libblas.so.3", "libblas"},
                                                 {"lib/ballast/preload/libballast_blas64.so", "libballast_blas64"},
                                                 {"lib/ballast/preload/libballast_lapack.so", "libballast_lapack"},
                                                 {"lib/ballast/libballast_opencl.so", "plugin"},
                                                 {"lib/ballast/libballast_reference.so", "plugin"},
                                                 {"lib/ballast/libballast_system.so", "plugin"}};
  for (const auto& [library, list] : lists) {
    EXPECT_THAT(words_of(run_program({"nm", "-D", "--defined-only", "--format=just-symbols", built(library)}).out),
                testing::ContainerEq(words_of(read_file(BALLAST_SOURCE_DIR "/tests/abi/symbols/" + list + ".txt"))))
        << library;
  }
}

class BuiltAgainst : public testing::TestWithParam<std::string> {};

TEST_P(BuiltAgainst, AHostRunsOnEachPluginOfToday) {
  for (const std::string backend : {"opencl", "reference"}) {
    const Variables variables{{"BALLAST_BACKEND", backend}, {"BALLAST_STRICT", "1"}};
    const std::string host = built("tests/bin/dlopen_host_" + GetParam());
    for (const auto& command : {std::vector<std::string>{host, plugin_file(backend)},
                                {host, built("lib/libballast.so")},
                                {built("tests/bin/linked_host_" + GetParam())}}) {
      const Finished finished = run_program(command, variables);
      EXPECT_EQ(finished.status, 0) << finished.err;
      EXPECT_THAT(finished.out, testing::HasSubstr('"' + backend + "\": 1")) << command.back();
    }
  }
}

TEST_P(BuiltAgainst, APluginComputesUnderTodaysHost) {
  const Finished finished = run_program(
      {built("tests/bin/dlopen_host_1_1"), built("lib/libballast.so")},
      {{"BALLAST_BACKEND", built("tests/lib/libplain_backend_" + GetParam() + ".so")}, {"BALLAST_STRICT", "1"}});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, testing::HasSubstr("\"plain\": 1"));
}

INSTANTIATE_TEST_SUITE_P(Release, BuiltAgainst, testing::Values("1_0", "1_1"));

TEST(APluginOfAbi10, ComputesUnderTodaysHostWhichTakesOverWhatIsNewer) {
  const std::string plugin = built("tests/lib/libplain_backend_1_0.so");
  const OpenedPlugin host(built("lib/libballast.so"), {.backend = plugin.c_str()});
  double two = 2;
  std::array<double, 4> c{};
  const View input{.type = Type::float64, .data = &two, .rows = 1, .cols = 1};
  Call call{.a = input, .b = input, .c = input};
  call.c.data = c.data();
  EXPECT_EQ(host.run(call), Status::done);
  EXPECT_EQ(host.calls_on("plain"), 1);

  const std::array<Index, 3> places{3, 1, 2};
  call.batch_count = std::ssize(places);
  call.c.batch_stride = 1;
  call.c.batch_places = places.data();
  call.alpha = 2;
  EXPECT_EQ(host.run(call), Status::done);
  EXPECT_EQ(host.calls_on("reference"), 1);
  EXPECT_THAT(c, testing::ElementsAre(4, 8, 8, 8));
}

// Such a plugin may take any larger size for a sign of fields that it does not know.
TEST(APluginOfAbi10, GetsViewsOfTheSizeThatItKnows) {
  EXPECT_EQ(AbiCall({}, 0).get()->c->size, 96);
  EXPECT_EQ(AbiCall({}).get()->c->size, sizeof(ballast_view));
}

}  // namespace
}  // namespace ballast::test
