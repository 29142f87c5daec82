// Parses the command line of `ballast`. No other file includes CLI11.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/os/process.hpp"
#include "core/text.hpp"
#include "core/types.hpp"
#include "tools/bench/openblas.hpp"
#include "tools/bench/suites.hpp"
#include "tools/calibrate.hpp"
#include "tools/conformance/check_plugin.hpp"
#include "tools/info.hpp"
#include "tools/report/report.hpp"
#include "tools/run/run.hpp"
#include "tools/support/output.hpp"
#include "tools/tune/tune.hpp"
#include "tools/worker/serve.hpp"

namespace ballast::tools {
namespace {

// Accepts any of `words` in any letter case, and passes it on as `words` spells it.
CLI::IsMember one_of_words(const std::vector<std::string>& words) { return CLI::IsMember(words, tuning::keyword); }

// Adds an option that takes a list of named choices and stores them in `values`, without duplicates.
template <class Value, std::size_t count>
void add_choices(CLI::App& app, const std::string& flag, std::vector<Value>& values,
                 const std::array<Value, count>& choices, std::string_view (*name)(Value), const std::string& help) {
  std::vector<std::string> words;
  words.reserve(count);
  for (const Value choice : choices) words.emplace_back(name(choice));
  const auto keep = [&values, choices, name](const std::vector<std::string>& given) {
    values.clear();
    std::ranges::copy_if(choices, std::back_inserter(values),
                         [&](Value choice) { return std::ranges::count(given, name(choice)) != 0; });
  };
  app.add_option_function<std::vector<std::string>>(flag, keep, help)
      ->transform(one_of_words(words))
      ->delimiter(',')
      ->allow_extra_args(false);
}

CLI::Option* add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
                      const std::string& help) {
  return app.add_option(flag, values, help)->delimiter(',')->allow_extra_args(false);
}

// Adds an option that takes one of two words. The second word sets `value` to true.
void add_either(CLI::App& app, const std::string& flag, bool& value, const std::vector<std::string>& words,
                const std::string& help) {
  const auto keep = [&value, second = words.back()](const std::string& given) { value = given == second; };
  app.add_option_function<std::string>(flag, keep, help)->transform(one_of_words(words));
}

// Validates a number of seconds. CLI::Range is not used, because it accepts NaN.
CLI::Validator seconds_from(double least) {
  const auto check = [least](const std::string& text) {
    const double seconds = std::strtod(text.c_str(), nullptr);
    return seconds >= least && seconds <= 1e6
               ? ""
               : fmt::format("{} is not a number of seconds from {} to 1000000", text, least);
  };
  return {check, "SECONDS"};
}

// CLI11's own validators would read a path in the code page of Windows.
CLI::Validator existing(bool must_be_file) {
  const auto check = [must_be_file](const std::string& path) -> std::string {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path, ignored);
    if (!exists(status)) return (must_be_file ? "File does not exist: " : "Path does not exist: ") + path;
    return must_be_file && is_directory(status) ? "File is actually a directory: " + path : "";
  };
  return {check, must_be_file ? "FILE" : "PATH(existing)"};
}

class CommandLine {
 public:
  explicit CommandLine(std::span<char*> words) : words_(words) {
    app_.require_subcommand(1);
    app_.set_version_flag("--version", BALLAST_VERSION);
    // Setting up the other subcommands takes milliseconds, which would delay every program under `ballast run`.
    if (words.size() > 1 && words[1] == std::string_view("run")) {
      add_run();
      return;
    }
    subcommand("info", "List backends, devices and the parameters that would be used",
               [this] { return info(common_); });
    add_check();
    add_bench();
    add_tune();
    add_report();
    subcommand("calibrate", "Measure when the device beats the CPU, for the backend auto",
               [this] { return calibrate(common_); });
    add_run();
    subcommand("worker", "", [this] { return serve(common_); }).group("");
    subcommand("try-settings", "", try_settings).group("");
  }

  int run() {
    try {
      app_.parse(static_cast<int>(own_words(words_).size()), words_.data());
      return status_;
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : static_cast<int>(Exit::usage);
    } catch (const UsageError& error) {
      return fail(error, Exit::usage);
    } catch (const std::exception& error) {
      return fail(error, Exit::failed);
    }
  }

 private:
  [[nodiscard]] int fail(const std::exception& error, Exit status) const {
    fmt::print(stderr, "ballast: {}\n", error.what());
    if (common_.json) fmt::print("{}\n", json_text({{"error", error.what()}, {"passed", false}}, 2));
    return static_cast<int>(status);
  }

  CLI::App& subcommand(const std::string& name, const std::string& help, const std::function<Exit()>& action) {
    CLI::App& app = *app_.add_subcommand(name, help);
    app.callback([this, action] { status_ = static_cast<int>(action()); });
    app.add_flag("--json", common_.json, "Write the result as JSON, and progress to stderr");
    add_device_options(app, common_);
    return app;
  }

  static void add_device_options(CLI::App& app, DeviceOptions& options) {
    app.add_option("--device", options.device, "An index from `ballast info`, gpu, cpu, or part of a name");
    app.add_option("--tuning-db", options.tuning_db, "A tuning file or folder that comes before all others")
        ->check(existing(false));
    app.add_flag("--force-defaults", options.force_defaults, "Pass over all tuned parameters");
  }

  static void add_selection(CLI::App& app, CheckOptions& options) {
    options.families.assign(tuning::all_families.begin(), tuning::all_families.end());
    options.precisions.assign(all_precisions.begin(), all_precisions.end());
    add_choices(app, "--family", options.families, tuning::all_families, tuning::name_of,
                "Kernel families; all by default");
    add_choices(app, "--precision", options.precisions, all_precisions, precision_name, "Precisions; all by default");
  }

  void add_check() {
    CLI::App& app = subcommand("check", "Prove the kernels right on the device, or a plugin true to the ABI", [this] {
      const bool is_ours = folded(plugin_check_.backend) == "opencl";
      return is_ours ? check(common_, check_) : check_plugin(common_, check_, plugin_check_, words_);
    });
    add_selection(app, check_);
    app.add_option("--backend", plugin_check_.backend,
                   "A plugin's path, reference or system: test its conformance instead");
    app.add_option("--rule", plugin_check_.rule)->group("");
    app.add_option("--answer", plugin_check_.answer)->group("");
  }

  void add_bench() {
    CLI::App& app = subcommand("bench", "Time routines beside other BLAS libraries", [this] {
      restart_without_openblas_overrides(words_);
      return bench(common_, bench_);
    });
    ProblemWords& words = bench_.problems;
    app.add_option("routines", words.routines,
                   "Such as dgemm, gemm or all; gemm by default. For the suites programs and solves, their names")
        ->delimiter(',');
    add_list(app, "--suite", bench_.suites, "Named sets of rows, with targets")->transform(one_of_words(suite_names()));
    add_choices(app, "--precision", words.precisions, all_precisions, precision_name,
                "For routines named without one; s and d by default");
    add_list(app, "--size", words.sizes, "Such as 4096, or 8192x64x8192 for m, n and k");
    add_list(app, "--trans", words.transposes, "Such as NT for gemm, T for gemv, or all");
    add_either(app, "--side", words.right, {"left", "right"}, "For symm, hemm, trmm and trsm");
    add_either(app, "--uplo", words.upper, {"lower", "upper"}, "The stored triangle");
    app.add_option("--beta", words.beta, "For products; 0 by default")->check(CLI::IsMember({0.0, 0.5, 1.0}));
    CLI::Option* batch =
        app.add_option("--batch", words.batch_count, "The items of a batch")->check(CLI::Range(1, 1 << 24));
    app.add_flag("--listed", words.listed, "Give the batch by shuffled offsets, not by strides")->needs(batch);
    add_either(app, "--memory", bench_.setup.host_memory, {"device", "host"}, "Where the operands are");
    app.add_option("--backend", bench_.setup.backend, "opencl by default; auto for the suite programs")
        ->transform(one_of_words({"opencl", "reference", "system", "auto"}))
        ->each([this](const std::string& name) { bench_.programs.backend = name; });
    app.add_option("--variant", bench_.setup.variant, "Use this variant of gemm, such as portable")
        ->transform(tuning::keyword);
    app.add_flag("--verify", bench_.setup.verify, "Time with BALLAST_VERIFY=1");
    const auto path_or_word = [](const std::string& text) { return has_folder(text) ? text : folded(text); };
    add_list(app, "--peers", bench_.peers, "Names, or the path of any BLAS library")
        ->transform(path_or_word)
        ->check(one_of_words({"cublas", "cusolver", "clblast", "openblas", "netlib", "copy", "unverified", "none"}) |
                existing(true));
    app.add_option("--seconds", bench_.seconds, "The least time for each row; 0.3 by default")->check(seconds_from(0));
    app.add_option("--python", bench_.programs.python, "For the suite programs; python3 by default");
    app.add_option("--rounds", bench_.programs.rounds,
                   "For the suite programs; by default 3, and up to 15 for a close row")
        ->check(CLI::Range(1, 1000));
  }

  void add_tune() {
    CLI::App& app = subcommand("tune", "Find and save the fastest parameters that are right",
                               [this] { return tune(common_, tune_); });
    add_selection(app, tune_);
    app.add_option("--budget", tune_.budget, "For the whole run; by default 120 a precision for gemm, 20 for others")
        ->check(seconds_from(0));
    app.add_option("--output", tune_.output, "The tuning file; by default in the user's data folder");
    app.add_option("--size", tune_.size, "Tune this size's shape class alone, at this size: 2000, or 500x40x9000");
    app.add_option("--jobs", tune_.jobs, "Builds at a time; by default one a core, up to 16")
        ->check(CLI::Range(1, 256));
    app.add_option("--time-limit", tune_.time_limit, "For one step of one candidate; 60 by default")
        ->check(seconds_from(0.1));
    app.add_flag("--restart", tune_.restart, "Forget what earlier runs found");
  }

  void add_report() {
    CLI::App& app = subcommand("report", "Check, time and tune the device, and write one file to share",
                               [this] { return report(common_, report_); });
    add_selection(app, report_);
    app.add_option("--output", report_.output, "ballast-report.json by default");
    app.add_option("--budget", report_.budget, "For tuning gemm; 120 by default, and 0 leaves that out")
        ->check(seconds_from(0));
  }

  void add_run() {
    CLI::App& app = *app_.add_subcommand("run", "Run an unmodified program on Ballast: run [OPTIONS] -- PROGRAM...");
    app.prefix_command()->callback([this, &app] { status_ = run_on_ballast(run_, words_, app.remaining().size()); });
    app.add_option("--backend", run_.backend, "auto, opencl, system, reference or a plugin's path");
    add_device_options(app, run_);
    app.add_flag("--strict", run_.strict, "Fail if a call leaves the named backend, or if Ballast cannot reach a BLAS");
    app.add_option("--report", run_.report, "Write one JSON report for the program and all that it starts")
        ->envname("BALLAST_REPORT");
    app.add_flag("--summary", run_.summary, "Say on stderr where the calls ran");
    app.add_flag("--preload", run_.libraries.preload, "Also put Ballast's libblas.so.3 ahead of every other library");
    app.add_option("--lapack", run_.libraries.lapack_folder,
                   "The folder of a liblapack.so.3 to use instead of the program's own");
  }

  CLI::App app_{"Ballast, a self-checking OpenCL BLAS", "ballast"};
  CommonOptions common_;
  CheckOptions check_;
  PluginCheckOptions plugin_check_;
  BenchOptions bench_;
  TuneOptions tune_;
  ReportOptions report_;
  RunOptions run_;
  std::span<char*> words_;
  int status_ = 0;
};

}  // namespace
}  // namespace ballast::tools

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only when stderr cannot be written
  std::vector<std::string> arguments = ballast::own_arguments(argc, argv);
  std::vector<char*> words(arguments.size());
  std::ranges::transform(arguments, words.begin(), [](std::string& argument) { return argument.data(); });
  return ballast::tools::CommandLine(words).run();
}
