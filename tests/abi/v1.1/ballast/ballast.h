/* Ballast's C API: BLAS on host memory (ballast_dgemm) and on the caller's OpenCL buffers (ballast_cl_dgemm).
 *
 * Link with libballast. Any thread may call any function, but nothing may race with or follow ballast_close.
 * routines.h lists the routines. plugin.h defines the statuses, ballast_options and ballast_queue.
 */
#ifndef BALLAST_BALLAST_H
#define BALLAST_BALLAST_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include "ballast/plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Handles ---- */

/* Wherever a handle is expected, null stands for the process's default one. */
typedef ballast_backend ballast_handle;

/* Starts no driver. `options` may be null; what it leaves zero comes from the BALLAST_* variables. */
BALLAST_EXPORT ballast_status ballast_open(const ballast_options* options, ballast_handle** handle);
/* Ignores null and the default handle. */
BALLAST_EXPORT void ballast_close(ballast_handle* handle);
/* Opened at first use from the BALLAST_* variables, and shared with libblas.so.3. Null if it cannot be opened. */
BALLAST_EXPORT ballast_handle* ballast_default_handle(void);
/* libballast's own plugin table, whose functions take a handle as their backend: to list devices or run descriptors. */
BALLAST_EXPORT const ballast_plugin* ballast_table(void);

/* The cause of this thread's last failure; never null, and valid until the thread's next call. */
BALLAST_EXPORT const char* ballast_last_error(void);
/* Passes the report so far, as JSON, to `sink`. */
BALLAST_EXPORT ballast_status ballast_report(ballast_handle* handle, ballast_text_sink sink, void* context);
/* Writes the report files now. That happens by itself at exit, but not at _exit, exec or abort. */
BALLAST_EXPORT void ballast_write_reports(void);

/* ---- Arguments ---- */

/* The numbers are those of CBLAS. */
typedef int32_t ballast_layout;
enum { BALLAST_ROW_MAJOR = 101, BALLAST_COLUMN_MAJOR = 102 };
typedef int32_t ballast_op;
enum { BALLAST_NO_TRANSPOSE = 111, BALLAST_TRANSPOSE = 112, BALLAST_CONJUGATE_TRANSPOSE = 113 };
enum { BALLAST_CONJUGATE = 114 }; /* for omatcopy and imatcopy alone */
typedef int32_t ballast_uplo;
enum { BALLAST_UPPER = 121, BALLAST_LOWER = 122 };
typedef int32_t ballast_diag;
enum { BALLAST_NON_UNIT = 131, BALLAST_UNIT = 132 };
typedef int32_t ballast_side;
enum { BALLAST_LEFT = 141, BALLAST_RIGHT = 142 };

/* Complex scalars. Arrays of complex and of half types are passed as void*, so that any type of their layout will do.
 */
typedef struct ballast_complex_float {
  float real, imag;
} ballast_complex_float;
typedef struct ballast_complex_double {
  double real, imag;
} ballast_complex_double;

struct _cl_mem; /* what a cl_mem points to */

/* An array argument of a ballast_cl_ routine. Make one with the functions below. */
typedef struct ballast_array {
  void* data;
  int64_t offset;  /* in elements */
  uint32_t memory; /* BALLAST_MEMORY_* */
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

#include "ballast/routines.h"

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
