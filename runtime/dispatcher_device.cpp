// This file forwards the device extension to the plugin that runs calls on device buffers.
#include "core/abi_struct.hpp"
#include "runtime/dispatcher.hpp"

namespace ballast::host {
namespace {

const ballast_device_extension* device_table_of(const Plugin* plugin) {
  return plugin != nullptr ? static_cast<const ballast_device_extension*>(plugin->extension(BALLAST_EXTENSION_DEVICE))
                           : nullptr;
}

template <class Function, class... Arguments>
void ask(const Plugin& plugin, Function ballast_device_extension::*function, Arguments... arguments) {
  const ballast_device_extension table = read_known_fields(device_table_of(&plugin), "the device extension");
  const auto status = static_cast<Status>((table.*function)(plugin.backend(), arguments...));
  if (status != Status::done) throw Error(status, "{}", plugin.last_error());
}

}  // namespace

const Plugin& Dispatcher::device_plugin() {
  require_what_was_named();
  const Slot& slot = mode_ == Mode::automatic ? opencl() : named_;
  if (device_table_of(slot.plugin.get()) != nullptr) return *slot.plugin;
  if (!slot.failure.empty()) throw Error(Status::failed, "{}", slot.failure);
  throw Error(Status::unsupported, "the {} backend has no OpenCL device",
              (slot.plugin ? slot.account : reference_).name);
}

void* Dispatcher::open_queue() {
  void* queue = nullptr;
  ask(device_plugin(), &ballast_device_extension::open_queue, &queue);
  return queue;
}

void Dispatcher::close_queue(void* queue) { ask(device_plugin(), &ballast_device_extension::close_queue, queue); }

void Dispatcher::finish(void* queue) { ask(device_plugin(), &ballast_device_extension::finish, queue); }

void* Dispatcher::allocate(void* queue, std::uint64_t bytes) {
  void* buffer = nullptr;
  ask(device_plugin(), &ballast_device_extension::allocate, queue, bytes, &buffer);
  return buffer;
}

void Dispatcher::release(void* buffer) { ask(device_plugin(), &ballast_device_extension::release, buffer); }

void Dispatcher::write(void* queue, void* buffer, std::uint64_t offset, std::span<const std::byte> from) {
  ask(device_plugin(), &ballast_device_extension::write, queue, buffer, offset, from.size(), from.data());
}

void Dispatcher::read(void* queue, void* buffer, std::uint64_t offset, std::span<std::byte> to) {
  ask(device_plugin(), &ballast_device_extension::read, queue, buffer, offset, to.size(), to.data());
}

void Dispatcher::prepare(const Call& call) {
  require_what_was_named();
  const bool is_routed = mode_ == Mode::automatic && call.queue == nullptr;
  // A backend on the CPU has nothing to build, and `auto` never sends host memory to a device that is the CPU.
  if (call.queue == nullptr && (is_routed ? candidates().empty() || !candidates().front().is_gpu
                                          : named_.failure.empty() && device_table_of(named_.plugin.get()) == nullptr))
    return;
  const Plugin* const routed_to = is_routed ? candidate(0).plugin.get() : nullptr;
  ask(routed_to != nullptr ? *routed_to : device_plugin(), &ballast_device_extension::prepare, AbiCall(call).get());
}

}  // namespace ballast::host
