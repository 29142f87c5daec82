// This adapter turns a C++ class into a plugin table. It validates descriptors, and converts exceptions to statuses.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ballast/call.hpp"
#include "ballast/device_extension.h"
#include "ballast/lapack_call.hpp"
#include "core/settings.hpp"

// This is the opaque handle of the ABI.
struct ballast_backend {};

namespace ballast {

class Report;

enum class Ability : std::uint32_t { unable = BALLAST_UNABLE, able = BALLAST_ABLE, preferred = BALLAST_PREFERRED };
enum class DeviceKind : std::uint32_t {
  other = BALLAST_DEVICE_OTHER,
  cpu = BALLAST_DEVICE_CPU,
  gpu = BALLAST_DEVICE_GPU
};

// A backend offers BALLAST_EXTENSION_LAPACK through this interface. Its functions receive valid calls.
class LapackBackend {
 public:
  virtual Ability query_lapack(const LapackCall& /*call*/) { return Ability::able; }
  virtual void run_lapack(const LapackCall& call) = 0;

 protected:
  ~LapackBackend() = default;
};

// A backend offers BALLAST_EXTENSION_DEVICE through this interface. No argument is null, and no span is empty.
class DeviceBackend {
 public:
  virtual void* open_queue() = 0;
  virtual void close_queue(void* queue) = 0;
  virtual void finish(void* queue) = 0;
  virtual void* allocate(void* queue, std::uint64_t bytes) = 0;
  virtual void release(void* buffer) = 0;
  virtual void write(void* queue, void* buffer, std::uint64_t offset, std::span<const std::byte> from) = 0;
  virtual void read(void* queue, void* buffer, std::uint64_t offset, std::span<std::byte> to) = 0;
  virtual void prepare(const Call& call) = 0;

 protected:
  ~DeviceBackend() = default;
};

// Every function reports a failure by throwing an Error.
class Backend : public ballast_backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // The list and its strings stay valid as long as the backend.
  virtual std::span<const ballast_device> devices() = 0;
  virtual Ability query(const Call& call) = 0;
  virtual void run(const Call& call) = 0;
  // Validates the descriptor and runs it. A backend that only forwards calls can leave the validation to their
  // receiver.
  virtual void run_descriptor(const ballast_call* descriptor);
  virtual const void* extension(std::string_view /*name*/) { return nullptr; }
  virtual LapackBackend* lapack() { return nullptr; }
  virtual DeviceBackend* device() { return nullptr; }
  // Returns the report that is offered as BALLAST_EXTENSION_REPORT, or null if the host keeps the report.
  virtual Report* report() { return nullptr; }
};

// Returns the backend behind a handle. Throws an Error for null.
Backend& opened(ballast_backend* handle);

ballast_status open_backend(const ballast_options* options, ballast_backend** backend, Backend* (*make)(Settings));
// Returns this shared library's single plugin table, which the first call fills in.
const ballast_plugin* library_table(const char* name, decltype(ballast_plugin::open) open);

// Returns the table for ballast_plugin_entry. `Implementation` is a Backend that is constructed from Settings.
template <class Implementation>
const ballast_plugin* plugin_table(const char* name) {
  return library_table(name, [](const ballast_options* options, ballast_backend** backend) {
    return open_backend(options, backend,
                        [](Settings settings) -> Backend* { return new Implementation(std::move(settings)); });
  });
}

}  // namespace ballast
