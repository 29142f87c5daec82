// Turns a C++ class into a plugin table: descriptors arrive checked, and exceptions leave as statuses.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ballast/call.hpp"
#include "core/settings.hpp"

// The ABI's opaque handle.
struct ballast_backend {};

namespace ballast {

class Report;

enum class Ability : std::uint32_t { unable = BALLAST_UNABLE, able = BALLAST_ABLE, preferred = BALLAST_PREFERRED };
enum class DeviceKind : std::uint32_t {
  other = BALLAST_DEVICE_OTHER,
  cpu = BALLAST_DEVICE_CPU,
  gpu = BALLAST_DEVICE_GPU
};

// Every function reports a failure by throwing an Error.
class Backend : public ballast_backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // The list and its texts last as long as the backend.
  virtual std::span<const ballast_device> devices() = 0;
  virtual Ability query(const Call& call) = 0;
  virtual void run(const Call& call) = 0;
  // Checks the descriptor and runs it. A backend that only passes calls on can leave the checking to their receiver.
  virtual void run_descriptor(const ballast_call* descriptor);
  virtual const void* extension(std::string_view /*name*/) { return nullptr; }
  // Null when the host keeps the report; otherwise it is offered as BALLAST_EXTENSION_REPORT.
  virtual Report* report() { return nullptr; }
};

ballast_status open_backend(const ballast_options* options, ballast_backend** backend, Backend* (*make)(Settings));
// A library has one table, which the first call fills in.
const ballast_plugin* library_table(const char* name, decltype(ballast_plugin::open) open);

// What ballast_plugin_entry returns, for a Backend that is constructed from Settings.
template <class Implementation>
const ballast_plugin* plugin_table(const char* name) {
  return library_table(name, [](const ballast_options* options, ballast_backend** backend) {
    return open_backend(options, backend,
                        [](Settings settings) -> Backend* { return new Implementation(std::move(settings)); });
  });
}

}  // namespace ballast
