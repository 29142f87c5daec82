// Detects behaviour that OpenCL leaves undefined but PoCL tolerates.
#include <utility>

#include "tests/fault_layer/layer.hpp"

namespace ballast::test::fault {
namespace {

struct Findings {
  std::mutex mutex;
  std::vector<std::string> violations;
  std::map<void*, std::span<const std::byte>> host_memory;  // The key is the buffer.
};

Findings& findings() {
  static auto* const state = new Findings;
  return *state;
}

// The list is capped, so that a long run that never reads it does not fill the memory.
void report(Findings& state, const char* violation) {
  if (state.violations.size() < 100) state.violations.emplace_back(violation);
}

}  // namespace

void note_command(const Command& command) {
  for (cl_event event : std::span(command.wait_list, command.wait_count)) {
    const Object awaited = object_at(event);
    if (awaited.queue == nullptr || awaited.queue == command.queue) continue;
    // Releasing a queue flushes it.
    if (const Object other = object_at(awaited.queue); other.kind.empty() || awaited.number <= other.flushed) continue;
    const std::lock_guard lock(findings().mutex);
    report(findings(), "a command waits for one that its queue has not flushed");
  }
  std::int64_t number = 0;
  with_object(command.queue, [&](Object& queue) { number = ++queue.number; });
  if (command.blocking != CL_FALSE) note_flush(command.queue);
  if (command.event == nullptr) return;
  with_object(*command.event, [&](Object& event) {
    event.queue = command.queue;
    event.number = number;
  });
}

void note_flush(cl_command_queue queue) {
  with_object(queue, [](Object& object) { object.flushed = object.number; });
}

void note_host_memory(cl_mem buffer, const void* memory, std::size_t bytes) {
  const std::span added(static_cast<const std::byte*>(memory), bytes);
  const std::lock_guard lock(findings().mutex);
  for (const auto& [other, held] : findings().host_memory) {
    if (added.data() < held.data() + held.size() && held.data() < added.data() + added.size())
      report(findings(), "two buffers lie over the same host memory");
  }
  findings().host_memory[buffer] = added;
}

void note_release(void* handle) {
  const std::lock_guard lock(findings().mutex);
  findings().host_memory.erase(handle);
}

std::vector<std::string> take_violations() {
  const std::lock_guard lock(findings().mutex);
  return std::exchange(findings().violations, {});
}

}  // namespace ballast::test::fault
