#include "backends/opencl/driver/host_link.hpp"

#include <mutex>

#include "backends/reference/reference.hpp"
#include "core/os/host_process.hpp"
#include "core/types.hpp"
#include "core/view_facts.hpp"

namespace ballast::opencl {
namespace {

bool is_taken_by(const ballast_host& host, const Call& call) {
  return host.run_on_cpu != nullptr && host.run_on_cpu(host.context, AbiCall(call).get()) == BALLAST_DONE;
}

}  // namespace

struct HostLink::Loan {
  std::mutex in_use;
  ballast_host host{};  // This is cleared when the backend closes.
};

HostLink::HostLink(Settings settings) : settings_(std::move(settings)), log_(settings_.log()) {
  if (settings_.host.note != nullptr) return;
  report_ = Report::open(settings_);
  device_calls_ = &report_->calls("opencl");
}

HostLink::~HostLink() {
  if (!loan_ || threads_are_gone()) return;
  const std::lock_guard lock(loan_->in_use);
  loan_->host = {};
}

void HostLink::note(const Note& note) const {
  if (report_) {
    report_->add(note);
  } else {
    send_note(note, settings_.host);
  }
}

void HostLink::count_device_call() const {
  if (report_) device_calls_->add();
}

void HostLink::tell_of(const IntegerWork& work) const {
  log_.trace("{}gemm by integer products: {} of {} elements were recomputed", precision_name(work.type),
             work.recomputed, work.elements);
  if (report_ || wants_notes_on_integers_) note(note_of(work));
}

std::string HostLink::cpu_name(CpuTiming timing) const {
  const ballast_host& host = settings_.host;
  if (settings_.strict) return "none";
  if (host.run_on_cpu == nullptr || (timing == CpuTiming::later && !loan_)) return "reference";
  const char* name = host.cpu_name != nullptr ? host.cpu_name(host.context) : nullptr;
  return name != nullptr ? name : "host";
}

std::string HostLink::cpu_remedy(CpuTiming timing) const {
  return settings_.strict ? "strict mode forbids a fallback to the CPU"
                          : fmt::format("using the {} backend", cpu_name(timing));
}

void HostLink::run_on_cpu(std::span<const Call> parts) const {
  bool by_host = false;
  for (const Call& part : parts) {
    // Whatever the host says of a part, the call must not be left half done.
    const bool taken = is_taken_by(settings_.host, part);
    if (!taken) reference::run(part);
    by_host = by_host || taken;
  }
  if (report_) report_->calls(by_host ? cpu_name() : "reference").add();
}

void HostLink::allow_late_use_of_cpu() {
  loan_ = std::make_shared<Loan>();
  loan_->host = settings_.host;
}

HostLink::Cpu HostLink::late_cpu() const {
  return [loan = loan_](const Call& call) {
    if (loan) {
      const std::lock_guard lock(loan->in_use);
      if (is_taken_by(loan->host, call)) return;
    }
    reference::run(call);
  };
}

void HostLink::count_late_call(Type type) const {
  if (report_) return report_->calls(cpu_name(CpuTiming::later)).add();
  // A host that keeps the counts notices a fallback only when it is handed work, so it is handed an empty call.
  is_taken_by(settings_.host, {.operation = Operation::scal, .c = dense_view(type, Memory::host, nullptr, 0, 1, 1)});
}

}  // namespace ballast::opencl
