#include "tuning_db/reader/database.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "core/settings.hpp"
#include "tests/support/files.hpp"

namespace ballast::tuning {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array<ParameterSpec, 2> tiled_parameters{{{"tile_m", 1, 256, 32}, {"unroll_k", 1, 8, 4}}};
constexpr std::array<VariantSpec, 2> test_variants{{{"tiled", tiled_parameters}, {"plain", {}}}};
constexpr Key large_dgemm{Family::gemm, Type::float64, ShapeClass::large};

std::string file_of(const std::string& entries) { return R"({"format": 1, "entries": [)" + entries + "]}"; }

std::string entry_of(int tile_m, const std::string& more = "") {
  return fmt::format(R"({{{} "family": "gemm", "variant": "tiled", "parameters": {{"tile_m": {}}}}})", more, tile_m);
}

class TuningFiles : public testing::Test {
 protected:
  // The shipped entries do not fit the tests' own variants, so their warnings are dropped.
  std::vector<Match> find(const std::vector<fs::path>& places, const Key& key = large_dgemm) {
    const auto collect = [](void* list, std::uint32_t /*level*/, const char* message) {
      if (std::string_view(message).find("built-in") != std::string_view::npos) return;
      static_cast<std::vector<std::string>*>(list)->emplace_back(message);
    };
    const Log log(LogLevel::warn, {.context = &warnings, .log = collect});
    const Schema schema = [](Family) { return std::span<const VariantSpec>(test_variants); };
    std::vector<Match> matches = Database(places, schema, log).find(device, key);
    std::erase_if(matches, [](const Match& match) { return match.origin.starts_with("built-in"); });
    return matches;
  }

  std::vector<int> tiles(const std::vector<fs::path>& places) {
    std::vector<int> found;
    for (const Match& match : find(places)) found.push_back(match.parameters["tile_m"]);
    return found;
  }

  std::vector<int> tiles_in(const std::string& text) {
    warnings.clear();
    test::write_file(file, text);
    return tiles({file});
  }

  TemporaryFolder folder;
  fs::path file = folder / "mine.json";
  DeviceIdentity device{"NVIDIA Z9000 80GB", Vendor::nvidia, DeviceKind::gpu, "sm_90", "NVIDIA CUDA", "1.2"};
  std::vector<std::string> warnings;
};

TEST_F(TuningFiles, FormatOneKeepsItsMeaning) {
  const fs::path frozen = BALLAST_SOURCE_DIR "/tests/tuning_db/format_1.json";
  const auto texts = [&](const Key& key) {
    std::vector<std::string> found;
    for (const Match& match : find({frozen}, key)) {
      EXPECT_EQ(match.source, Source::tuned);
      EXPECT_EQ(match.origin, frozen);
      found.push_back(to_text(match.parameters));
    }
    return found;
  };
  EXPECT_THAT(texts(large_dgemm), ElementsAre("tiled tile_m=128 unroll_k=2"));
  EXPECT_THAT(texts({Family::gemm, Type::complex64, ShapeClass::long_k}), ElementsAre("tiled tile_m=32 unroll_k=8"));
  EXPECT_THAT(texts({Family::gemm, Type::complex64, ShapeClass::large}), IsEmpty());
  EXPECT_THAT(texts({Family::gemm, Type::float64, ShapeClass::small}), IsEmpty());
  EXPECT_THAT(texts({Family::matrix_vector, Type::complex128, ShapeClass::skinny}), ElementsAre("plain"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(TuningFiles, LoadAsEditorsSaveThem) {
  EXPECT_THAT(
      tiles_in("\xEF\xBB\xBF// mine\r\n{\"Format\": 1, /* new */ \"ENTRIES\": [{\r\n"
               R"("Device": {"Vendor": "NVIDIA", "name": " z9000 ", "architecture": "SM_90"}, "Family": "GEMM",)"
               R"("precision": "D", "shape": ["Long-K", " LARGE"], "variant": "Tiled", "parameters": {"TILE-M": 7.0})"
               "}]}\r\n// the end"),
      ElementsAre(7));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(TuningFiles, ABadEntryIsNamedAndTheRestLoad) {
  const auto with_values = [](const std::string& values) {
    return R"({"family": "gemm", "variant": "tiled", "parameters": {)" + values + "}}";
  };
  const std::vector<std::pair<std::string, std::string>> causes{
      {entry_of(0), "tile_m is 0, but must be an integer from 1 to 256"},
      {entry_of(257), "tile_m is 257"},
      {with_values(R"("tile_m": 4294967360)"), "tile_m is 4294967360"},
      {with_values(R"("tile_m": 6.5)"), "tile_m is 6.5"},
      {with_values(R"("tile_m": true)"), "tile_m is true"},
      {with_values(R"("tile_m": "64\n-DX")"), R"(tile_m is "64\n-DX")"},
      {with_values(R"("tile_n": 64)"), R"(unknown key "tile_n" (use tile_m, unroll_k))"},
      {with_values(R"("tile_m": 8, "tile_m": 16)"), R"("tile_m" is given twice)"},
      {with_values(R"("tile_m": 8, "TILE_M": 16)"), R"("tile_m" is given twice)"},
      {entry_of(8, R"("presicion": "s",)"), R"(unknown key "presicion")"},
      {entry_of(8, R"("device": {"nmae": "x"},)"), R"(device has the unknown key "nmae")"},
      {entry_of(8, R"("device": "H100",)"), "device must be an object"},
      {entry_of(8, R"("device": {"name": 100},)"), "name must be text"},
      {entry_of(8, R"("device": {"vendor": "nvida"},)"), R"(vendor "nvida" is not one of)"},
      {entry_of(8, R"("precision": ["d", "q"],)"), R"(precision "q" is not one of s, d, c, z)"},
      {entry_of(8, R"("shape": [],)"), "shape is an empty list"},
      {R"({"family": "gemm", "variant": "fast"})", R"(variant "fast" is not one of tiled, plain)"},
      {R"({"variant": "tiled"})", R"("family" is missing)"},
      {entry_of(8, "\"device\": {\"name\": \"NVIDIA\u00A0Z9000\"},"), "a no-break space (U+00A0) can match no device"},
      {entry_of(8, R"("device": {"platform": "CUDA\u200b"},)"), "an invisible character (U+200B)"},
      {entry_of(8, R"("device": {"architecture": "s\u043c_90"},)"), "a Greek or Cyrillic letter (U+043C)"},
      {entry_of(8, R"("shape": "long\u2013k",)"), "a typographic dash (U+2013)"},
      {entry_of(8, R"("shape\u00a0": "large",)"), "a no-break space (U+00A0)"},
      {"7", "must be an object"}};
  for (const auto& [entry, cause] : causes) {
    EXPECT_THAT(tiles_in(file_of(entry_of(1) + "," + entry + "," + entry_of(3))), ElementsAre(3, 1)) << entry;
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr(file), HasSubstr("entry 2 "), HasSubstr(cause))));
  }
}

TEST_F(TuningFiles, WarningsForOneFileAreBounded) {
  std::string entries;
  for (int i = 0; i < 100; ++i) entries += "{},";
  EXPECT_THAT(tiles_in(file_of(entries + entry_of(5))), ElementsAre(5));
  ASSERT_EQ(warnings.size(), 21U);
  EXPECT_THAT(warnings.back(), HasSubstr("80 more"));
}

TEST_F(TuningFiles, ABadFileIsRefusedWithItsCause) {
  const std::string good = file_of(entry_of(8));
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "not JSON"},
      {"\n\n" + good.substr(0, 40), "line 3"},
      {good + "}", "not JSON"},
      {std::string("\xFF\xFE{\0", 4), "in UTF-16"},
      {std::string("\0{\0}", 4), "in UTF-16"},
      {file_of(entry_of(8) + ", // last\n "), "line 2, column 2, a trailing comma comes before this ']'"},
      {R"({"format": 1, "entries": [],})", "column 29, a trailing comma comes before this '}'"},
      {R"({"format": ]})", "column 12, unexpected ']'"},
      {"{\"format\":\u00A01}", "column 11, a no-break space (U+00A0)"},
      {"{\u201Cformat\u201D: 1}", "column 2, a curly quote (U+201C)"},
      {"{\"format\u201D: 1, \"entries\": []}", "a curly quote (U+201D)"},
      {"{'format': 1}", "not single ones"},
      {"{\"caf\xE9\": 1}", "another encoding"},
      {R"({"format\u00a0": 1, "entries": []})", "a no-break space"},
      {"{\"format\": \"" + std::string(500'000, 'x'), "no closing quote"},
      {"{\"format\": " + std::string(500'000, '9') + "}", "a number is too large"},
      {"{\"format\": \"" + std::string(500'000, 'x') + "\"}", "must be the number 1"},
      {"[]", "must be an object"},
      {R"({"entries": []})", R"("format": 1 is missing)"},
      {R"({"format": "1", "entries": []})", "must be the number 1"},
      {R"({"format": 2, "devices": []})", "needs a newer Ballast"},
      {R"({"format": 1, "entrys": []})", R"(unknown key "entrys")"},
      {R"({"format": 1, "entries": {}})", "must be a list"},
      {R"({"format": 1, "entries": [], "entries": []})", "given twice"},
      {std::string(500'000, '['), "more than 16 levels"},
      {good + std::string(1 << 20, ' '), "the limit is 1048576"}};
  for (const auto& [text, cause] : causes) {
    EXPECT_THAT(tiles_in(text), IsEmpty()) << cause;
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr(file), HasSubstr(cause))));
    EXPECT_THAT(warnings, testing::Each(testing::SizeIs(testing::Lt(file.string().size() + 200)))) << cause;
  }
}

TEST_F(TuningFiles, ADeviceNameMayHoldATrademarkSign) {
  device.name = "Radeon\u2122 Z9";
  EXPECT_THAT(tiles_in(file_of(entry_of(8, R"("device": {"name": "radeon\u2122 z9"},)"))), ElementsAre(8));
}

TEST_F(TuningFiles, OnlyANamedPlaceMustExist) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_THAT(find({{}, user_tuning_folder(), folder / "absent.json", folder / "pipe"}), IsEmpty());
  EXPECT_THAT(warnings,
              ElementsAre(AllOf(HasSubstr("absent.json"), HasSubstr("No such file")), HasSubstr("not a regular file")));
}

TEST_F(TuningFiles, EveryDeviceFieldMustMatch) {
  for (const std::string field : {R"("vendor": "amd")", R"("type": "cpu")", R"("architecture": "sm_9")",
                                  R"("name": "Z9001")", R"("platform": "Portable")"}) {
    EXPECT_THAT(tiles_in(file_of(entry_of(8, R"("device": {)" + field + "},"))), IsEmpty()) << field;
    EXPECT_THAT(warnings, IsEmpty());
  }
}

TEST_F(TuningFiles, TheNarrowerEntryWinsThenTheLaterOne) {
  std::string entries;
  int rank = 0;
  for (const std::string scope :
       {R"("device": {"name": "Z9000 80GB"},)", R"("device": {"name": "Z9000"},)",
        R"("device": {"architecture": "sm_90"},)", R"("device": {"vendor": "nvidia", "type": "gpu"},)",
        R"("device": {"vendor": "nvidia"},)", R"("device": {"platform": "cuda"},)", R"("device": {"type": "gpu"},)",
        R"("shape": "large",)", R"("precision": "d",)"}) {
    entries += entry_of(++rank, scope) + ",";
  }
  EXPECT_THAT(tiles_in(file_of(entries + entry_of(11) + "," + entry_of(10))),
              ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
}

TEST_F(TuningFiles, AnEarlierPlaceWinsAndAFolderIsReadByName) {
  const TemporaryFolder second;
  test::write_file(file, file_of(entry_of(1)));
  test::write_file(second / "b.JSON", file_of(entry_of(2, R"("shape": "large",)")));
  test::write_file(second / "a.json", file_of(entry_of(3, R"("shape": "large",)")));
  test::write_file(second / "._a.json", "not JSON");
  test::write_file(second / "a.json.bak", "not JSON");
  EXPECT_THAT(tiles({file, second.path(), second.path()}), ElementsAre(1, 2, 3));
  EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace ballast::tuning
