#include "tests/suites/on_ballast.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/settings.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {

std::string output_on(const std::string& backend, const std::vector<std::string>& command, const std::string& input,
                      const Variables& variables) {
  const TemporaryFolder folder;
  std::vector<std::string> words{"env",   "-C",       folder.path(), built("bin/ballast"), "run", "--backend",
                                 backend, "--strict", "--report",    "report.json",        "--"};
  words.insert(words.end(), command.begin(), command.end());
  const Finished finished = run_program(words, variables, input);
  std::string output = finished.out + finished.err;
  EXPECT_EQ(finished.status, 0) << output;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    if (file.path().extension() == ".out") output += read_file(file);
  }

  const auto report = nlohmann::json::parse(read_file(folder / "report.json"));
  std::int64_t total = 0;
  for (const auto& count : report.at("calls")) total += count.get<std::int64_t>();
  EXPECT_GT(total, 0) << command.front() << " did not reach Ballast";
  EXPECT_TRUE(backend == "auto" || report.at("calls").at(backend) == total) << report.at("calls");
  EXPECT_TRUE(report.at("fallbacks").empty()) << report.at("fallbacks");
  if (backend == "opencl" && integer_double_setting() == IntegerDouble::on) {
    EXPECT_THAT(report.at("integer_double"), testing::Not(testing::IsEmpty()));
  }
  return output;
}

std::vector<std::string> lines_matching(const std::string& text, const std::string& pattern) {
  const testing::Matcher<const std::string&> wanted = testing::ContainsRegex(pattern);
  std::istringstream lines(text);
  std::vector<std::string> found;
  for (std::string line; std::getline(lines, line);) {
    if (wanted.Matches(line)) found.push_back(line);
  }
  return found;
}

}  // namespace ballast::test
