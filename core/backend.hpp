// This adapter turns a C++ class into a plugin table. It validates descriptors, and converts exceptions to statuses.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ballast/call.hpp"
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
  // Returns the report that is offered as BALLAST_EXTENSION_REPORT, or null if the host keeps the report.
  virtual Report* report() { return nullptr; }
};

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
