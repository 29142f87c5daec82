/* This header defines the extension through which a backend lends its OpenCL device to a host that does not link
 * OpenCL itself. plugin.h has the rules of the ABI. A queue is a cl_command_queue, and a buffer is a cl_mem.
 */
#ifndef BALLAST_DEVICE_EXTENSION_H
#define BALLAST_DEVICE_EXTENSION_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include "ballast/plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BALLAST_EXTENSION_DEVICE "ballast.device"
typedef struct ballast_device_extension {
  uint32_t size;
  uint32_t reserved;
  /* Makes an in-order queue on the selected device. All such queues of one backend share a context. */
  ballast_status (*open_queue)(ballast_backend* backend, void** queue);
  /* Releases a queue, which may be null. Its commands still run. */
  ballast_status (*close_queue)(ballast_backend* backend, void* queue);
  /* Returns when all commands on the queue have ended. */
  ballast_status (*finish)(ballast_backend* backend, void* queue);
  /* Makes a buffer in the queue's context, and enqueues filling it with zeros. */
  ballast_status (*allocate)(ballast_backend* backend, void* queue, uint64_t bytes, void** buffer);
  /* Releases a buffer, which may be null. Commands that use it still run. */
  ballast_status (*release)(ballast_backend* backend, void* buffer);
  /* These two copy after the queue's earlier commands, and return when they have finished. Offsets count bytes. */
  ballast_status (*write)(ballast_backend* backend, void* queue, void* buffer, uint64_t offset, uint64_t bytes,
                          const void* from);
  ballast_status (*read)(ballast_backend* backend, void* queue, void* buffer, uint64_t offset, uint64_t bytes,
                         void* to);
  /* Builds and self-checks every kernel that a call like this one can need, whatever its sizes. No operand is touched,
   * but `data` must not be null. Without a queue, it serves the device that runs calls on host memory. */
  ballast_status (*prepare)(ballast_backend* backend, const ballast_call* call);
} ballast_device_extension;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
