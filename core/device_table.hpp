#pragma once

#include "ballast/device_extension.h"

namespace ballast {

// Checks the arguments of BALLAST_EXTENSION_DEVICE, and passes them to the backend's DeviceBackend.
extern const ballast_device_extension device_table;

}  // namespace ballast
