// Python holds a handle by its address, and never closes it, because the gates in front of NumPy's BLAS may still use
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "ballast/ballast.hpp"

namespace ballast::python {

using Address = std::uintptr_t;

// An option without a value comes from its BALLAST_* variable.
struct Options {
  std::optional<std::string> backend, device, system_blas;
  std::optional<bool> strict, verify, force_defaults;
};

// Holds the name, vendor, platform, driver, kind, compute units and bytes of memory, and then whether the device has
// double precision and whether it is the selected one.
using Device = std::tuple<std::string, std::string, std::string, std::string, const char*, std::uint32_t, std::uint64_t,
                          bool, bool>;

Address open_handle(const Options& options);
Handle handle_at(Address address);

// Throws a Failure with the cause if strict mode would refuse every call under these options.
void require_usable(const Options& options);
std::vector<Device> opencl_devices(const Options& options);

}  // namespace ballast::python
