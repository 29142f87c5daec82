// Runs the self-check of one stage of the solvers for Oclgrind to watch, and prints its verdict.
// Usage: check_stage STAGE PRECISION vendor-default|portable
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "backends/opencl/solvers/parameters.hpp"
#include "tests/support/opened_plugin.hpp"

int main(int argc, char** argv) {
  using namespace ballast;
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const auto is_named = [&](opencl::Stage stage) { return name_of(stage) == arguments.at(0); };
    const auto stage = std::ranges::find_if(opencl::all_stages, is_named) - opencl::all_stages.begin();
    const test::OpenedPlugin plugin(test::plugin_file("opencl"));
    const nlohmann::json reply = plugin.control(
        {{"request", "repeat_solver_check"},
         {"call", opencl::all_stages.at(stage)},
         {"precision", arguments.at(1)},
         {"source", arguments.at(2) == "portable" ? tuning::Source::portable : tuning::Source::vendor_default}});
    fmt::print("{} on {}\n", reply.at("verdict").get<std::string>(),
               plugin.control({{"request", "candidates"}}).dump());
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
