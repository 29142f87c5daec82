/* This private extension lets the `ballast` command and the tests control the OpenCL plugin. It is not part of the
 * stable ABI. backends/opencl/entry/control/requests.hpp lists the requests. */
#ifndef BALLAST_OPENCL_CONTROL_H
#define BALLAST_OPENCL_CONTROL_H

#include "ballast/plugin.h"

#define BALLAST_EXTENSION_OPENCL_CONTROL "ballast.private.opencl-control"

struct ballast_opencl_control {
  uint32_t size;
  /* Takes a JSON request, and passes a JSON reply to `sink`. */
  ballast_status (*request)(ballast_backend* backend, const char* json, ballast_text_sink sink, void* context);
};

#endif
