// Decides which calls the rules strike, and records them.
#include <dlfcn.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {

NLOHMANN_JSON_SERIALIZE_ENUM(Effect, {{Effect::error, "error"},
                                      {Effect::lose_device, "lose_device"},
                                      {Effect::raise, "raise"},
                                      {Effect::hang, "hang"},
                                      {Effect::do_nothing, "do_nothing"},
                                      {Effect::fail_later, "fail_later"},
                                      {Effect::return_early, "return_early"},
                                      {Effect::wrong_values, "wrong_values"},
                                      {Effect::wrong_last_value, "wrong_last_value"},
                                      {Effect::lose_precision, "lose_precision"},
                                      {Effect::write_past_output, "write_past_output"},
                                      {Effect::fail_build, "fail_build"},
                                      {Effect::rewrite, "rewrite"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Rule, effect, function, defines, kernel, min_buffer_bytes, buffer_flags,
                                                first, count, code, signal, until, find, replacement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Disguise, no_float64, max_group_size, local_memory_bytes,
                                                max_allocation_bytes, name, vendor, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, function, kernel, options, from_binary, struck)

namespace {

// This variable holds {"rules": [...], "disguise": {...}, "log": "path"}, with the fields of fault_layer.hpp.
constexpr const char* script_variable = "FAULT_LAYER";

struct Script {
  std::vector<Rule> rules{};
  Disguise disguise{};
  std::string log{};
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Script, rules, disguise, log)

struct Progress {
  Script script{};
  std::map<const Rule*, std::int64_t> matches{};
  std::optional<Rule> loss{};
  std::vector<Record> records{};
  std::int64_t strikes = 0;
};

std::mutex progress_mutex;

// The state is never destroyed, because the backend may be called from any exit handler.
Progress& progress() {
  static auto* const state = [] {
    const char* text = std::getenv(script_variable);
    return new Progress{text != nullptr ? nlohmann::json::parse(text).get<Script>() : Script()};
  }();
  return *state;
}

bool has_word(const std::string& words, const std::string& word) {
  return (' ' + words + ' ').find(' ' + word + ' ') != std::string::npos;
}

bool meets(const Subject& subject, const Rule& rule) {
  const Record& call = subject.record;
  const bool usual = rule.effect >= Effect::fail_build ? call.is_build() : call.is_launch();
  const bool rewritable = call.from_binary || subject.source.find(rule.find) != std::string_view::npos;
  return (rule.function.empty() ? usual : call.function.find(rule.function) != std::string::npos) && rewritable &&
         (rule.kernel.empty() || has_word(call.kernel, rule.kernel)) &&
         subject.largest_buffer >= rule.min_buffer_bytes &&
         (subject.buffer_flags & rule.buffer_flags) == rule.buffer_flags &&
         std::ranges::all_of(rule.defines, [&](const std::string& definition) { return call.defines(definition); });
}

void keep(const Record& record, Progress& state) {
  if (!record.is_build() && !record.is_launch() && !record.struck) return;
  if (std::ranges::find(state.records, record) != state.records.end()) return;
  state.records.push_back(record);
  if (!state.script.log.empty()) std::ofstream(state.script.log, std::ios::app) << nlohmann::json(record).dump() + '\n';
}

std::optional<Rule> first_striking(Subject& subject) {
  const std::lock_guard lock(progress_mutex);
  Progress& state = progress();
  std::optional<Rule> striking = state.loss;
  for (const Rule& rule : state.script.rules) {
    if (!meets(subject, rule)) continue;
    const std::int64_t past_first = ++state.matches[&rule] - rule.first;
    if (!striking && past_first >= 0 && past_first < rule.count) striking = rule;
  }
  if (striking && striking->effect == Effect::lose_device) {
    striking->effect = Effect::error;
    state.loss = striking;
  }
  // Refusing a binary does not count as a strike, because it only leads to the source build that the rule is meant for.
  subject.record.struck =
      striking && !(subject.record.is_build() && subject.record.from_binary && striking->effect >= Effect::fail_build);
  if (subject.record.struck) ++state.strikes;
  keep(subject.record, state);
  return striking;
}

}  // namespace

void* driver_function(const char* name) {
  static void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);
  return dlsym(loader, name);
}

bool Record::defines(const std::string& definition) const { return has_word(options, "-D" + definition); }

std::optional<Rule> strike(Subject subject) {
  auto rule = first_striking(subject);
  if (!rule || (rule->effect != Effect::raise && rule->effect != Effect::hang)) return rule;
  if (rule->effect == Effect::hang) {
    while (access(rule->until.c_str(), F_OK) != 0) usleep(10'000);
  } else {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    // A driver's handler would return and expect the faulting instruction to run again, so it is removed.
    if (rule->signal == SIGSEGV) std::signal(SIGSEGV, SIG_DFL);
    // A self-check's thread blocks signals, but a real crash or interrupt would get through.
    sigset_t raised;
    sigemptyset(&raised);
    sigaddset(&raised, rule->signal);
    pthread_sigmask(SIG_UNBLOCK, &raised, nullptr);
    std::raise(rule->signal);
  }
  return std::nullopt;
}

cl_int injected_error(const char* function) {
  const auto rule = strike({{function}});
  return rule && rule->effect == Effect::error ? rule->code : CL_SUCCESS;
}

Disguise disguise() {
  const std::lock_guard lock(progress_mutex);
  return progress().script.disguise;
}

Injection::Injection(const std::vector<Rule>& rules, const Disguise& disguise) {
  const std::lock_guard lock(progress_mutex);
  progress() = {{rules, disguise}};
}

Injection::~Injection() {  // NOLINT(bugprone-exception-escape): only if memory runs out.
  const std::lock_guard lock(progress_mutex);
  progress() = {};
}

std::vector<Record> Injection::records() const {
  const std::lock_guard lock(progress_mutex);
  return progress().records;
}

std::int64_t Injection::strikes() const {
  const std::lock_guard lock(progress_mutex);
  return progress().strikes;
}

std::map<std::string, std::string> preloading(const std::vector<Rule>& rules, const std::filesystem::path& log,
                                              const Disguise& disguise) {
  return {{"LD_PRELOAD", BALLAST_BUILD_DIR "/tests/lib/libballast_fault_layer.so"},
          {script_variable, nlohmann::json(Script{rules, disguise, log}).dump()}};
}

std::vector<Record> read_records(const std::filesystem::path& log) {
  std::vector<Record> records;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) records.push_back(nlohmann::json::parse(line).get<Record>());
  return records;
}

}  // namespace ballast::test::fault
