#include "tests/guest/visit.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

namespace ballast::test {

Visit::Visit(const Outing& outing) {
  const TemporaryFolder folder;
  std::vector<std::string> command{"env", "--chdir", folder.path()};
  for (const std::string& name : outing.unset) command.insert(command.end(), {"--unset", name});
  command.insert(command.end(), {built("tests/bin/" + outing.host), outing.door, outing.scenario});
  Variables variables = outing.variables;
  variables.insert({{"BALLAST_BACKEND", "opencl"}, {"BALLAST_LOG", "info"}, {"BALLAST_REPORT", "%p.json"}});
  finished = run_program(command, variables);

  std::istringstream lines(finished.err);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("ballast: warning:")) warnings.push_back(line);
    if (line.starts_with("ballast: building")) builds.push_back(line);
  }
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder.path())) {
    if (file.extension() != ".json") {
      litter.push_back(file.filename());
      continue;
    }
    const nlohmann::json calls = nlohmann::json::parse(read_file(file)).at("calls");
    device_calls += calls.at("opencl").get<Index>();
    cpu_calls += calls.at("reference").get<Index>() + calls.at("system").get<Index>();
  }
}

testing::AssertionResult Visit::ran_on_device(Index calls) const {
  if (finished.status == 0 && warnings.empty() && device_calls == calls && cpu_calls == 0)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << finished.status << ", " << device_calls << " calls on OpenCL, "
                                     << cpu_calls << " on the CPU\n"
                                     << finished.err;
}

}  // namespace ballast::test
