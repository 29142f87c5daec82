#include "handles.hpp"

#include "failure.hpp"

namespace ballast::python {
namespace {

// The result points into `options`.
ballast_options to_abi(const Options& options) {
  const auto text = [](const std::optional<std::string>& value) { return value ? value->c_str() : nullptr; };
  const auto as_switch = [](std::optional<bool> value) -> std::uint32_t {
    return !value ? BALLAST_SWITCH_DEFAULT : *value ? BALLAST_SWITCH_ON : BALLAST_SWITCH_OFF;
  };
  return {.size = sizeof(ballast_options),
          .force_defaults = as_switch(options.force_defaults),
          .strict = as_switch(options.strict),
          .verify = as_switch(options.verify),
          .backend = text(options.backend),
          .device = text(options.device),
          .system_blas = text(options.system_blas)};
}

// Opens a handle that only answers questions, so it prints nothing and writes no report.
Handle open_quietly(ballast_options options) {
  options.log = BALLAST_LOG_OFF;
  options.report = "";
  Handle handle(options);
  require_success(handle.opened());
  return handle;
}

const char* kind_of(const ballast_device& device) {
  return device.kind == BALLAST_DEVICE_GPU ? "gpu" : device.kind == BALLAST_DEVICE_CPU ? "cpu" : "other";
}

}  // namespace

Address open_handle(const Options& options) {
  const ballast_options given = to_abi(options);
  ballast_handle* handle = nullptr;
  if (ballast_open(&given, &handle) != BALLAST_DONE) throw Failure(ballast_last_error());
  return reinterpret_cast<Address>(handle);
}

Handle handle_at(Address address) { return {*ballast_table(), reinterpret_cast<ballast_handle*>(address)}; }

// Listing the devices would start the driver, so that is left until a query has shown that something is wrong.
void require_usable(const Options& options) {
  const Handle handle = open_quietly(to_abi(options));
  float element = 0;
  const View one{.type = Type::float32, .data = &element, .rows = 1, .cols = 1, .row_stride = 1, .col_stride = 1};
  const AbiCall call({.operation = Operation::mul, .a = one, .b = one, .c = one});
  if (handle.table().query(handle.backend(), call.get()) != BALLAST_UNABLE) return;
  if (handle.table().device_count(handle.backend()) == 0) throw Failure(handle.table().last_error());
}

std::vector<Device> opencl_devices(const Options& options) {
  ballast_options given = to_abi(options);
  given.backend = "opencl";
  given.strict = BALLAST_SWITCH_OFF;
  const Handle handle = open_quietly(given);
  std::vector<Device> devices;
  for (std::uint32_t index = 0; index < handle.table().device_count(handle.backend()); ++index) {
    ballast_device device{.size = sizeof(device)};
    if (handle.table().describe_device(handle.backend(), index, &device) != BALLAST_DONE)
      throw Failure(handle.table().last_error());
    // Without OpenCL, libballast lists the processor that it falls back to.
    if (device.platform == std::string_view("host")) continue;
    devices.emplace_back(device.name, device.vendor, device.platform, device.driver, kind_of(device),
                         device.compute_units, device.memory_bytes, (device.flags & BALLAST_DEVICE_HAS_FLOAT64) != 0,
                         (device.flags & BALLAST_DEVICE_SELECTED) != 0);
  }
  return devices;
}

}  // namespace ballast::python
