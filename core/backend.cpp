#include "core/backend.hpp"

#include <atomic>

#include "core/abi_struct.hpp"
#include "core/call_facts.hpp"
#include "core/device_table.hpp"
#include "core/read_call.hpp"
#include "core/read_lapack_call.hpp"
#include "core/report.hpp"

namespace ballast {
namespace {

void close_backend(ballast_backend* handle) { delete static_cast<Backend*>(handle); }

std::uint32_t count_devices(ballast_backend* handle) {
  std::size_t count = 0;
  guarded([&] { count = opened(handle).devices().size(); });
  return static_cast<std::uint32_t>(count);
}

ballast_status describe_device(ballast_backend* handle, std::uint32_t index, ballast_device* device) {
  return guarded([&] {
    const auto devices = opened(handle).devices();
    if (index >= devices.size()) throw Error(Status::invalid, "no device {}: there are {}", index, devices.size());
    write_known_fields(devices[index], device, "device");
  });
}

std::uint32_t query_call(ballast_backend* handle, const ballast_call* descriptor) {
  Ability ability = Ability::unable;
  guarded([&] {
    const Call call = read_call(descriptor);
    ability = opened(handle).query(call);
    if (ability == Ability::unable) throw Error(Status::unsupported, "{} is not supported", summary(call));
  });
  return static_cast<std::uint32_t>(ability);
}

ballast_status run_call(ballast_backend* handle, const ballast_call* descriptor) {
  return guarded([&] { opened(handle).run_descriptor(descriptor); });
}

ballast_status pass_report(ballast_backend* handle, ballast_text_sink sink, void* context) {
  return guarded([&] {
    const Report* report = opened(handle).report();
    if (sink == nullptr) throw Error(Status::invalid, "the sink is null");
    if (report == nullptr) throw Error(Status::unsupported, "this backend keeps no report");
    sink(context, report->json().c_str());
  });
}

LapackBackend& lapack_of(ballast_backend* handle) {
  LapackBackend* const lapack = opened(handle).lapack();
  if (lapack == nullptr) throw Error(Status::unsupported, "this backend has no LAPACK routines");
  return *lapack;
}

std::uint32_t query_lapack_call(ballast_backend* handle, const ballast_lapack_call* descriptor) {
  Ability ability = Ability::unable;
  guarded([&] { ability = lapack_of(handle).query_lapack(read_lapack_call(descriptor)); });
  return static_cast<std::uint32_t>(ability);
}

ballast_status run_lapack_call(ballast_backend* handle, const ballast_lapack_call* descriptor) {
  return guarded([&] { lapack_of(handle).run_lapack(read_lapack_call(descriptor)); });
}

const void* find_extension(ballast_backend* handle, const char* name) {
  static constexpr ballast_report_extension report{sizeof(report), 0, pass_report};
  static constexpr ballast_lapack_extension lapack{sizeof(lapack), 0, query_lapack_call, run_lapack_call};
  const void* table = nullptr;
  guarded([&] {
    Backend& backend = opened(handle);
    const std::string_view wanted = name != nullptr ? name : "";
    if (wanted == BALLAST_EXTENSION_REPORT && backend.report() != nullptr) {
      table = &report;
    } else if (wanted == BALLAST_EXTENSION_DEVICE && backend.device() != nullptr) {
      table = &device_table;
    } else {
      table = wanted == BALLAST_EXTENSION_LAPACK && backend.lapack() != nullptr ? &lapack : backend.extension(wanted);
    }
  });
  return table;
}

}  // namespace

Backend& opened(ballast_backend* handle) {
  if (handle == nullptr) throw Error(Status::invalid, "the backend is null");
  return *static_cast<Backend*>(handle);
}

void Backend::run_descriptor(const ballast_call* descriptor) { run(read_call(descriptor)); }

ballast_status open_backend(const ballast_options* options, ballast_backend** backend, Backend* (*make)(Settings)) {
  return guarded([&] {
    if (backend == nullptr) throw Error(Status::invalid, "open needs a place for the backend");
    *backend = nullptr;
    *backend = make(read_settings(options));
  });
}

const ballast_plugin* library_table(const char* name, decltype(ballast_plugin::open) open) {
  // The table is constant-initialised and filled in afterwards. A static with a dynamic initialiser has a guard, which
  // a fork could leave locked for ever.
  static constinit ballast_plugin table{.size = sizeof(ballast_plugin),
                                        .abi_major = BALLAST_ABI_MAJOR,
                                        .abi_minor = BALLAST_ABI_MINOR,
                                        .name = nullptr,
                                        .open = nullptr,
                                        .close = close_backend,
                                        .device_count = count_devices,
                                        .describe_device = describe_device,
                                        .query = query_call,
                                        .run = run_call,
                                        .last_error = last_error,
                                        .extension = find_extension};
  const auto fill = [](auto& field, auto value) {
    const std::atomic_ref slot(field);
    if (decltype(value) empty = nullptr; slot.load() == empty) slot.compare_exchange_strong(empty, value);
  };
  fill(table.name, name);
  fill(table.open, open);
  return &table;
}

}  // namespace ballast
