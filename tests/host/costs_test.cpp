// costs.json: what opens, what is kept, and what is never written over.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/os/driver_setup.hpp"
#include "runtime/cost_store.hpp"
#include "runtime/measure.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tuning_db/costs/costs_file.hpp"
#include "tuning_db/costs/estimates.hpp"

namespace ballast::test {
namespace {

using costs::BlasKind;
using costs::Costs;
using testing::HasSubstr;

class CostsFile : public testing::Test {
 protected:
  static std::string sample_1_1() { return read_file(BALLAST_SOURCE_DIR "/tests/host/costs_1_1.json"); }
  static Costs double_rate_of(const std::string& name, double rate) {
    return {.devices = {{.device = {name, "Platform", "1"}, .rates = {0, rate}, .transfer_rate = 1e9}}};
  }
  static void add(host::CostStore& store, const Costs& news) {
    EXPECT_TRUE(store.learn([&](const Costs&) { return news; }));
  }

  const TemporaryFolder folder;
  const std::filesystem::path file = folder / "costs.json";
  const Log quiet{LogLevel::off, {}};
};

TEST_F(CostsFile, OfRelease11OpensWholeAlsoAsAnEditorSavesIt) {
  const Costs expected{.devices = {{{"Card"}, {20e12, 2e12}, 25e9, 0.125e-3, 0.5}}, .libraries = {{"", {60e9, 30e9}}}};
  EXPECT_EQ(costs::read_costs(file), Costs());
  for (const char* start : {"", "\xef\xbb\xbf// mine\r\n"}) {
    write_file(file, start + sample_1_1());
    EXPECT_EQ(costs::read_costs(file), expected);
  }
  EXPECT_NE(expected.find(costs::DeviceName{"Card", "Any platform", "any driver"}), nullptr);
}

TEST_F(CostsFile, ReadsBackAndKeepsEveryFieldThatRelease11Needs) {
  Costs full = double_rate_of("Card", 2e12);
  full.add(
      {.devices = {{.device = {"Processor", "PoCL", "3"}, .rates = {1e9, 0}, .transfer_rate = 2e9, .host_cores = 4}},
       .libraries = {{"One", {0, 4e9}}, {"Another", {8e9, 0}}},
       .listings = {{"abc", {{{"Card", "Platform", "1"}, true, false}}}}});
  const auto fields = nlohmann::json::parse(sample_1_1());
  for (const Costs& written : {full, Costs{.listings = full.listings}}) {
    costs::write_costs(file, written);
    EXPECT_EQ(costs::read_costs(file), written);
    const auto document = nlohmann::json::parse(read_file(file));
    EXPECT_EQ(document.at("format"), 1);
    for (const auto& field : fields.items())
      EXPECT_TRUE(field.value().is_string() ? document.at(field.key()).is_string() : document.at(field.key()) > 0);
  }
}

TEST_F(CostsFile, ThatIsBadGetsAShortWarningAndIsNeverWrittenOver) {
  const auto changed = [](const char* key, const nlohmann::json& value) {
    auto document = nlohmann::json::parse(sample_1_1());
    document[key] = value;
    return document.dump();
  };
  const Variables causes{{changed("device_gflops_d", 0), "device_gflops_d must be a number above 0"},
                         {changed("device", 7), "device must be of type string"},
                         {changed("listings", {1}), "must be an object"},
                         {changed("format", 2), "its format is 2"},
                         {R"({"format": 1, "device": "Card"})", R"("device_gflops_s" is missing)"},
                         {R"({"format": 1, "device": ")" + std::string(1'000'000, 'x'), "cannot use"}};
  for (const auto& [text, cause] : causes) {
    write_file(file, text);
    testing::internal::CaptureStderr();
    host::CostStore store(file, Log(LogLevel::warn, {}));
    add(store, double_rate_of("Card", 1e12));
    const std::string warning = testing::internal::GetCapturedStderr();
    EXPECT_THAT(warning.substr(0, 1000), HasSubstr(cause));
    EXPECT_LT(warning.size(), 600);
    EXPECT_TRUE(read_file(file) == text) << cause;
    EXPECT_EQ(store.costs(), double_rate_of("Card", 1e12));
  }
}

TEST_F(CostsFile, KeepsWhatOtherProcessesAndCalibrationStored) {
  host::CostStore first(file, quiet);
  host::CostStore second(file, quiet);
  add(first, double_rate_of("One", 1e12));
  add(second, double_rate_of("Another", 2e12));
  add(second, double_rate_of("One", 3e12));
  EXPECT_THAT(costs::read_costs(file).devices,
              testing::UnorderedElementsAre(double_rate_of("One", 1e12).devices[0],
                                            double_rate_of("Another", 2e12).devices[0]));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1) << "a draft was left";
}

TEST_F(CostsFile, DoesNotGrowWithoutEnd) {
  Costs all;
  for (int card = 0; card < 100; ++card) all.add(double_rate_of(std::to_string(card), 1e12));
  EXPECT_EQ(all.devices.size(), 16);
  EXPECT_EQ(all.devices.front().device.name, "99");
}

TEST_F(CostsFile, ARateHoldsForItsOwnLibraryOnly) {
  const Costs netlibs{.libraries = {{"Netlib", {6e9, 3e9}}}};
  EXPECT_EQ(costs::in_use(netlibs, {"Netlib", BlasKind::plain}).float64, 3e9);
  EXPECT_EQ(costs::in_use(netlibs, {"OpenBLAS", BlasKind::tuned}), costs::estimated_thread_rates(BlasKind::tuned));
  const Costs unnamed{.libraries = {{"", {60e9, 30e9}}}};
  EXPECT_EQ(costs::in_use(unnamed, {"OpenBLAS", BlasKind::tuned}).float64, 30e9);
  EXPECT_EQ(costs::in_use(unnamed, {"Netlib", BlasKind::plain}), costs::estimated_thread_rates(BlasKind::plain));
}

TEST(DriverFingerprint, ChangesWithWhatDecidesTheDevices) {
  const TemporaryFolder vendors;
  const ScopedVariables folder(Variables{{"OCL_ICD_VENDORS", vendors.path()}});
  const auto fingerprint = [](const char* device = "") { return read_driver_setup(device).fingerprint; };
  const std::string before = fingerprint();
  EXPECT_EQ(fingerprint(), before);
  EXPECT_NE(fingerprint("cpu"), before);
  {
    const ScopedVariables hidden(Variables{{"CUDA_VISIBLE_DEVICES", "-1"}});
    EXPECT_NE(fingerprint(), before);
  }
  write_file(vendors / "new.icd", "libnew.so");
  EXPECT_NE(fingerprint(), before);
}

TEST(Measuring, RefusesAWrongResult) {
  EXPECT_THROW(host::measure_tiny_call([](const Call&) {}), Error);
}

}  // namespace
}  // namespace ballast::test
