#include "backends/opencl/host_link.hpp"

#include <pthread.h>

#include <mutex>

#include "backends/reference/reference.hpp"

namespace ballast::opencl {
namespace {

// Held across fork, since a child has news of its own to tell.
std::mutex& topics_mutex() {
  static std::mutex* const mutex = [] {
    const auto unlock = [] { topics_mutex().unlock(); };
    auto* created = new std::mutex;
    pthread_atfork([] { topics_mutex().lock(); }, unlock, unlock);
    return created;
  }();
  return *mutex;
}

}  // namespace

HostLink::HostLink(Settings settings) : settings_(std::move(settings)), log_(settings_.log()) {
  if (settings_.host.note != nullptr) return;
  report_ = Report::open(settings_);
  device_calls_ = &report_->calls("opencl");
}

void HostLink::note(const Note& note) const {
  if (report_) {
    report_->add(note);
  } else {
    send_note(note, settings_.host);
  }
}

bool HostLink::is_news(const std::string& topic) {
  const std::lock_guard lock(topics_mutex());
  return topics_.insert(topic).second;
}

void HostLink::count_device_call() const {
  if (report_) device_calls_->add();
}

std::string HostLink::cpu_name() const {
  const ballast_host& host = settings_.host;
  if (settings_.strict) return "none";
  if (host.run_on_cpu == nullptr) return "reference";
  const char* name = host.cpu_name != nullptr ? host.cpu_name(host.context) : nullptr;
  return name != nullptr ? name : "host";
}

std::string HostLink::cpu_remedy() const {
  return settings_.strict ? "strict mode forbids a fallback to the CPU"
                          : fmt::format("using the {} backend", cpu_name());
}

void HostLink::run_on_cpu(std::span<const Call> parts) const {
  const ballast_host& host = settings_.host;
  bool by_host = false;
  for (const Call& part : parts) {
    // Whatever the host says of a part, the call must not be left half done.
    const bool taken = host.run_on_cpu != nullptr && host.run_on_cpu(host.context, AbiCall(part).get()) == BALLAST_DONE;
    if (!taken) reference::run(part);
    by_host = by_host || taken;
  }
  if (report_) report_->calls(by_host ? cpu_name() : "reference").add();
}

}  // namespace ballast::opencl
