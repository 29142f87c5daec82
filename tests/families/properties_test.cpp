// OpenCL agrees with the reference on random calls, with this device's parameters and with every shipped set.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#ifdef BALLAST_HAS_RAPIDCHECK
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#endif

#include "core/types.hpp"
#include "tests/families/agreement.hpp"
#include "tests/families/random_calls.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using nlohmann::json;
using tuning::Family;

std::string failure_of_random_call(DeviceRunner& runner, Family family, Type type, const Dice& dice) {
  const Call call = random_call(family, type, dice);
  const bool staged = dice(0, 3) == 3;
  try {
    const std::string text = disagreement(runner, call, staged ? Memory::host : Memory::opencl);
    return text.empty() ? "" : text + (staged ? " in host memory: " : " in device buffers: ") + describe(call);
  } catch (const std::exception& error) {
    return error.what() + (": " + describe(call));
  }
}

void expect_agreement(DeviceRunner& runner, Family family, Type type, int calls) {
  const unsigned seed = 100 * calls + 10 * static_cast<unsigned>(family) + static_cast<unsigned>(type);
#ifdef BALLAST_HAS_RAPIDCHECK
  const auto property = [&] {
    const Dice dice = [](Index least, Index most) {
      return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
    };
    const std::string failure = failure_of_random_call(runner, family, type, dice);
    if (!failure.empty()) RC_FAIL(failure);
  };
  rc::detail::TestParams settings;
  settings.seed = seed;
  settings.maxSuccess = calls;
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, settings, silent);
  if (!result.is<rc::detail::SuccessResult>()) ADD_FAILURE() << result.get<rc::detail::FailureResult>().description;
#else
  const Dice dice = seeded_dice(seed);
  for (int call = 0; call < calls; ++call) ASSERT_EQ(failure_of_random_call(runner, family, type, dice), "");
#endif
}

using FamilyAndType = std::tuple<Family, Type>;

std::string case_name(const testing::TestParamInfo<FamilyAndType>& info) {
  return fmt::format("{}_{}", name_of(std::get<Family>(info.param)), precision_name(std::get<Type>(info.param)));
}

using RandomCalls = testing::TestWithParam<FamilyAndType>;

TEST_P(RandomCalls, AgreeWithTheReference) {
  expect_agreement(DeviceRunner::shared(), std::get<Family>(GetParam()), std::get<Type>(GetParam()), 50);
}

class LongManyCalls : public RandomCalls {};

TEST_P(LongManyCalls, AgreeWithTheReference) {
  expect_agreement(DeviceRunner::shared(), std::get<Family>(GetParam()), std::get<Type>(GetParam()), 300);
}

const auto every_family = testing::ValuesIn(tuning::all_families);
INSTANTIATE_TEST_SUITE_P(Each, RandomCalls, testing::Combine(every_family, testing::Values(Type::complex64)),
                         case_name);
INSTANTIATE_TEST_SUITE_P(Each, LongManyCalls, testing::Combine(every_family, testing::ValuesIn(blas_types)), case_name);

const auto families_with_half = testing::Values(Family::map, Family::reduce, Family::matrix_vector, Family::rank_update,
                                                Family::pack, Family::gemm);
INSTANTIATE_TEST_SUITE_P(Half, RandomCalls,
                         testing::Combine(testing::Values(Family::matrix_vector), testing::Values(Type::float16)),
                         case_name);
INSTANTIATE_TEST_SUITE_P(Half, LongManyCalls, testing::Combine(families_with_half, testing::ValuesIn(half_types)),
                         case_name);

// The distinct parameter sets of a family in the files under `folder`, each with the precisions that it is meant for.
std::map<json, std::set<std::string>> shipped_sets(Family family, const std::string& folder) {
  std::map<json, std::set<std::string>> sets;
  for (const auto& file : std::filesystem::recursive_directory_iterator(BALLAST_SOURCE_DIR "/tuning_db/" + folder)) {
    if (file.path().extension() != ".json") continue;
    for (const json& entry : json::parse(read_file(file.path())).value("entries", json::array())) {
      if (entry.at("family") != name_of(family)) continue;
      const json all = family == Family::block_solve ? json{"s", "d", "c", "z"} : json{"s", "d", "c", "z", "h", "b"};
      for (const json& precision : entry.value("precision", all))
        sets[entry.at("parameters")].insert(precision.get<std::string>());
    }
  }
  return sets;
}

// The set stands in as the device's tuned entry: it must pass the whole self-check, then agree on random calls.
void expect_set_works(Family family, const json& parameters, const std::string& precision, int calls) {
  json entry{
      {"family", name_of(family)}, {"precision", precision}, {"variant", "standard"}, {"parameters", parameters}};
  SCOPED_TRACE(entry.dump());
  const TemporaryFolder folder;
  DeviceRunner runner(tuning_file_with(entry, folder));
  SKIP_UNLESS(family != Family::block_solve || parameters.value("group_size", 0) == 1 || !runs_on_pocl_5(),
              other_than_pocl_5);
  entry["request"] = "check_parameters";
  const json outcome = runner.plugin().control(entry);
  ASSERT_EQ(outcome.at("verdict"), "passed") << outcome;
  expect_agreement(runner, family, precision_named(precision).value(), calls);

  const json report = runner.plugin().report();
  const auto is_this_set = [&](const json& used) {
    return used.at("family") == name_of(family) && used.at("source") == "tuned";
  };
  EXPECT_THAT(report.at("parameters").get<std::vector<json>>(), testing::Contains(testing::Truly(is_this_set)));
}

using LongShippedParameters = testing::TestWithParam<Family>;

TEST_P(LongShippedParameters, WorkInEveryPrecision) {
  ASSERT_GE(shipped_sets(GetParam(), "defaults").size(), 2U);
  for (const auto& [parameters, precisions] : shipped_sets(GetParam(), "")) {
    for (const std::string& precision : precisions) expect_set_works(GetParam(), parameters, precision, 60);
  }
}

const auto standard_families = testing::ValuesIn(tuning::all_families.begin(), tuning::all_families.end() - 1);
std::string family_name(const testing::TestParamInfo<Family>& info) { return std::string(name_of(info.param)); }
INSTANTIATE_TEST_SUITE_P(Each, LongShippedParameters, standard_families, family_name);

}  // namespace
}  // namespace ballast::test
