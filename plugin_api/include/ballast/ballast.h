/* This is Ballast's C API. It offers BLAS and LAPACK on host memory (ballast_dgemm) and on the caller's OpenCL buffers
 * (ballast_cl_dgemm).
 *
 * Link with libballast. Any thread may call any function, but no call on a handle may race with or follow its
 * ballast_close. routines.h lists the routines. plugin.h defines the statuses, ballast_options and ballast_queue.
 */
#ifndef BALLAST_BALLAST_H
#define BALLAST_BALLAST_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include "ballast/device_extension.h"
#include "ballast/lapack_extension.h"
#include "ballast/plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Handles ---- */

/* Wherever a handle is expected, null stands for the process's default one. */
typedef ballast_backend ballast_handle;

/* Opens a handle without starting a driver. `options` may be null. A field that is left zero takes its value from the
 * BALLAST_* environment variables. */
BALLAST_EXPORT ballast_status ballast_open(const ballast_options* options, ballast_handle** handle);
/* Closes a handle. It does nothing for null or for the default handle. */
BALLAST_EXPORT void ballast_close(ballast_handle* handle);
/* Returns the default handle, or null if it cannot be opened. It is opened at first use with the settings in the
 * BALLAST_* environment variables, and is shared with libblas.so.3. */
BALLAST_EXPORT ballast_handle* ballast_default_handle(void);
/* Returns libballast's own plugin table, whose functions take a handle as their backend. Use it to list devices or to
 * run call descriptors. */
BALLAST_EXPORT const ballast_plugin* ballast_table(void);

/* Returns the cause of this thread's last failure. The text is never null, and is valid until the thread's next
 * call. */
BALLAST_EXPORT const char* ballast_last_error(void);
/* Passes the report so far, as JSON, to `sink`. */
BALLAST_EXPORT ballast_status ballast_report(ballast_handle* handle, ballast_text_sink sink, void* context);
/* Writes the report files now. They are written automatically at exit, but not at _exit, exec or abort. */
BALLAST_EXPORT void ballast_write_reports(void);

/* Builds and self-checks, now, the kernels of the routines in `names`, such as "sgemv sdot saxpy". Spaces or commas
 * separate the names. With a `queue` it serves that queue's device, and the calls that use its alpha_times and
 * beta_times. Without one, it serves the calls on host memory. LAPACK's routines cannot be named. */
BALLAST_EXPORT ballast_status ballast_prepare(ballast_handle* handle, const ballast_queue* queue, const char* names);

/* ---- A queue and buffers, for a program that does not use OpenCL itself ---- */

struct _cl_mem; /* A cl_mem is a pointer to this type. */

/* Puts a new in-order queue on the handle's device into `queue`, whose `size` the caller has set. */
BALLAST_EXPORT ballast_status ballast_open_queue(ballast_handle* handle, ballast_queue* queue);
BALLAST_EXPORT void ballast_close_queue(ballast_handle* handle, ballast_queue* queue);
/* Returns when all calls on the queue have ended. */
BALLAST_EXPORT ballast_status ballast_finish(ballast_handle* handle, const ballast_queue* queue);
/* Makes a buffer of zeros for calls on the queue. */
BALLAST_EXPORT ballast_status ballast_allocate(ballast_handle* handle, const ballast_queue* queue, uint64_t bytes,
                                               struct _cl_mem** buffer);
BALLAST_EXPORT void ballast_release(ballast_handle* handle, struct _cl_mem* buffer);
/* These two copy after the queue's earlier calls, and return when they have finished. Offsets count bytes. */
BALLAST_EXPORT ballast_status ballast_write(ballast_handle* handle, const ballast_queue* queue, struct _cl_mem* buffer,
                                            uint64_t offset, uint64_t bytes, const void* from);
BALLAST_EXPORT ballast_status ballast_read(ballast_handle* handle, const ballast_queue* queue, struct _cl_mem* buffer,
                                           uint64_t offset, uint64_t bytes, void* to);

/* ---- Arguments ---- */

/* These constants have the same values as in CBLAS. */
typedef int32_t ballast_layout;
enum { BALLAST_ROW_MAJOR = 101, BALLAST_COLUMN_MAJOR = 102 };
typedef int32_t ballast_op;
enum { BALLAST_NO_TRANSPOSE = 111, BALLAST_TRANSPOSE = 112, BALLAST_CONJUGATE_TRANSPOSE = 113 };
enum { BALLAST_CONJUGATE = 114 }; /* This conjugates without transposing. */
typedef int32_t ballast_uplo;
enum { BALLAST_UPPER = 121, BALLAST_LOWER = 122 };
typedef int32_t ballast_diag;
enum { BALLAST_NON_UNIT = 131, BALLAST_UNIT = 132 };
typedef int32_t ballast_side;
enum { BALLAST_LEFT = 141, BALLAST_RIGHT = 142 };

/* These types replace LAPACK's letters. */
typedef int32_t ballast_vectors; /* A square matrix has as many thin vectors as it has in all. */
enum { BALLAST_NO_VECTORS = 151, BALLAST_THIN_VECTORS = 152, BALLAST_ALL_VECTORS = 153 };
typedef int32_t ballast_norm;
enum { BALLAST_ONE_NORM = 161, BALLAST_INFINITY_NORM = 162 };
typedef uint32_t ballast_selection; /* This is BALLAST_ALL_EIGENVALUES or another choice of lapack_extension.h. */

/* Complex scalars use these structs. Arrays of complex or half-precision elements are passed as void*, so the caller
 * may use any type with the same memory layout. */
typedef struct ballast_complex_float {
  float real, imag;
} ballast_complex_float;
typedef struct ballast_complex_double {
  double real, imag;
} ballast_complex_double;

/* Describes an array argument of a ballast_cl_ routine. Make one with the functions below. */
typedef struct ballast_array {
  void* data;
  int64_t offset;  /* The offset counts elements, not bytes. */
  uint32_t memory; /* This is a BALLAST_MEMORY_* value. */
} ballast_array;

static inline ballast_array ballast_on_device(struct _cl_mem* buffer, int64_t offset) {
  const ballast_array array = {buffer, offset, BALLAST_MEMORY_OPENCL};
  return array;
}

/* A call with an array or a result on the host returns only when it has finished. */
static inline ballast_array ballast_on_host(void* elements) {
  const ballast_array array = {elements, 0, BALLAST_MEMORY_HOST};
  return array;
}

/* Returns the array that starts `elements` further on. */
static inline ballast_array ballast_offset(ballast_array array, int64_t elements) {
  array.offset += elements;
  return array;
}

/* Names a number of `type`, such as BALLAST_FLOAT32, for a queue's alpha_times or beta_times. */
static inline ballast_number ballast_number_at(struct _cl_mem* buffer, int64_t offset, uint32_t type) {
  const ballast_number number = {type, 0, buffer, offset};
  return number;
}

#include "ballast/routines.h"

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
