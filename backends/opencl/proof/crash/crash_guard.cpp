#include "backends/opencl/proof/crash/crash_guard.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "backends/opencl/driver/cache_folder.hpp"
#include "backends/opencl/driver/driver_headroom.hpp"
#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/driver/time_limit.hpp"
#include "backends/opencl/model/call_json.hpp"
#include "backends/opencl/proof/crash/marker.hpp"
#include "backends/opencl/proof/crash/rehearsal.hpp"
#include "core/os/headroom.hpp"
#include "core/types.hpp"

namespace ballast::opencl {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view crash_extension = ".crashed";
// For this long after a crash, every process rehearses its checks. That protects processes that start together, while
// the first one finds out which rungs are safe.
constexpr std::chrono::minutes wary_period{10};
// After this long, a check that crashed is tried again, as an update may have fixed it.
constexpr std::chrono::hours crash_lifetime{24};
constexpr std::chrono::days file_lifetime{30};

fs::file_time_type::duration age_of(const fs::path& file) {
  std::error_code gone;
  const fs::file_time_type written = fs::last_write_time(file, gone);
  return gone ? fs::file_time_type::duration::max() : fs::file_time_type::clock::now() - written;
}

void remove_quietly(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

std::string subject_name(const CheckSubject& subject, const tuning::DeviceIdentity& device) {
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}", device.name, device.platform, device.driver, subject.parameters);
  return fmt::format("{}-{}-{:016x}", subject.family, precision_name(subject.type), std::hash<std::string>{}(identity));
}

bool has_marker_name(const fs::path& file) {
  const std::string ending = file.extension().string();
  if (ending != crash_extension && !has_pattern(ending, ".??????")) return false;
  const auto is_about = [stem = file.stem().string()](std::string_view family) {
    return std::ranges::any_of(all_precisions, [&](Type type) {
      return has_pattern(stem, fmt::format("{}-{}-################", family, precision_name(type)));
    });
  };
  return is_about(solver_subject) ||
         std::ranges::any_of(tuning::all_families, [&](Family family) { return is_about(name_of(family)); });
}

// A marker starts with its request, whose keys are sorted. A full disk may have cut it short.
std::vector<fs::path> markers_in(const fs::path& folder) {
  constexpr std::string_view opening = R"({"call":)";
  std::vector<fs::path> files = files_in(folder);
  std::erase_if(files, [&](const fs::path& file) {
    const auto start = has_marker_name(file) ? start_of(file, opening.size()) : std::nullopt;
    return !start || !opening.starts_with(*start);
  });
  return files;
}

}  // namespace

CheckSubject subject_of(const Call& call, const Choice& choice) {
  json request = *choice.parameters;
  request.update({{"request", "repeat_check"},
                  {"family", name_of(choice.family->id())},
                  {"precision", precision_name(choice.type)},
                  {"call", call},
                  {"listed", has_lists(call)},
                  {"path", choice.path}});
  return {name_of(choice.family->id()), choice.type, to_text(*choice.parameters), request.dump()};
}

CrashGuard::CrashGuard(const DeviceInfo& device, const Settings& settings)
    : device_(device), settings_(settings), folder_(private_folder(settings.cache_dir, "checks")) {
  for (const fs::path& file : markers_in(folder_)) {
    if (age_of(file) > file_lifetime) remove_quietly(file);
  }
}

void CrashGuard::run(const CheckSubject& subject, const std::function<void()>& check) {
  require_headroom_to_build();
  const auto check_in_time = [&] {
    const TimeLimit limit;
    check();
  };
  if (folder_.empty()) return policy_ == Policy::expendable ? check() : check_in_time();
  const fs::path stem = folder_ / subject_name(subject, device_.identity);
  for (const fs::path& file : markers_in(folder_)) {
    if (file.stem() == stem.filename() && file.extension() != crash_extension) settle(file, stem);
  }
  settle(stem.string().append(crash_extension), stem);
  if (policy_ == Policy::expendable) return check();

  const std::string& request = subject.request;
  if (wary_ || crashed_lately()) {
    const Rehearsal rehearsal = rehearse(request, device_.identity.name, settings_);
    if (rehearsal.outcome == Rehearsal::Outcome::fatal) {
      record_crash(request, rehearsal.detail, stem);
      throw KernelFault(Verdict::failed_to_run, rehearsal.detail);
    }
  }
  const Marker marker(stem, request);
  try {
    check_in_time();
  } catch (const Hang& hang) {
    record_crash(request, hang.what(), stem);
    throw;
  }
}

// Deals with a file that an earlier process left behind. Its first line is the request that repeats the check. A known
// crash has its reason on a second line, and on a third the resource limits under which it happened. The limits may
// have caused the crash, so under different ones the check is rehearsed again.
void CrashGuard::settle(const fs::path& file, const fs::path& stem) {
  const auto text = read_abandoned(file);
  if (!text) return;
  const std::string request = text->substr(0, text->find('\n'));
  if (!json::accept(request)) return remove_quietly(file);
  const bool counts = policy_ != Policy::try_afresh && age_of(file) < crash_lifetime;
  if (counts && text->ends_with('\n' + resource_limits())) {
    const std::size_t reason = request.size() + 1;
    throw KernelFault(Verdict::failed_to_run,
                      text->substr(reason, text->rfind('\n') - reason) + "; `ballast check` tries again");
  }
  if (policy_ == Policy::expendable) return;

  settings_.log().info("repeating a self-check that did not end in a child process ({})", file.string());
  const Rehearsal rehearsal = rehearse(request, device_.identity.name, settings_);
  if (rehearsal.outcome == Rehearsal::Outcome::unknown && counts) {
    throw KernelFault(Verdict::failed_to_run,
                      fmt::format("an earlier process ended in the self-check, and {}; `ballast check` tries again",
                                  rehearsal.detail));
  }
  if (rehearsal.outcome != Rehearsal::Outcome::fatal) return remove_quietly(file);
  // The crash is recorded before the marker is removed, so that other processes always find one of the two.
  record_crash(request, rehearsal.detail, stem);
  if (file.extension() != crash_extension) remove_quietly(file);
  throw KernelFault(Verdict::failed_to_run, rehearsal.detail);
}

bool CrashGuard::crashed_lately() const {
  return std::ranges::any_of(markers_in(folder_), [](const fs::path& file) {
    return file.extension() == crash_extension && age_of(file) < wary_period;
  });
}

void CrashGuard::record_crash(const std::string& request, const std::string& reason, const fs::path& stem) {
  wary_ = true;
  Marker(stem, fmt::format("{}\n{}\n{}", request, reason, resource_limits()))
      .keep_as(stem.string().append(crash_extension));
}

}  // namespace ballast::opencl
