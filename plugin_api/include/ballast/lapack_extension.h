/* This header defines the extension through which a backend offers LAPACK. plugin.h has the rules of the ABI.
 *
 * A call returns only when it has finished, even on device buffers. Its inputs are read before any output is written,
 * so `u` or `vt` may be the very same array as `a`. A call that fails leaves host memory untouched.
 */
#ifndef BALLAST_LAPACK_EXTENSION_H
#define BALLAST_LAPACK_EXTENSION_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include "ballast/plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each routine means what LAPACK's does, and the complex ones use the name of their real twin. The comments list the
 * operands; those with a star are written. The matrix `a` of PO and SY routines is Hermitian, unless it holds a
 * Cholesky factor, which is triangular. */
enum {
  BALLAST_GETRF = 1,  /* a*, pivots* */
  BALLAST_GETRS = 2,  /* a, pivots, b* */
  BALLAST_GESV = 3,   /* a*, pivots*, b* */
  BALLAST_GETRI = 4,  /* a*, pivots */
  BALLAST_GECON = 5,  /* a, values*. numbers[0] is the matrix's norm, and the one value is rcond. */
  BALLAST_POTRF = 6,  /* a* */
  BALLAST_POTRS = 7,  /* a, b* */
  BALLAST_POSV = 8,   /* a*, b* */
  BALLAST_POTRI = 9,  /* a* */
  BALLAST_POCON = 10, /* a, values*, as in GECON */
  BALLAST_TRTRS = 11, /* a, b* */
  BALLAST_TRTRI = 12, /* a* */
  BALLAST_GEQRF = 13, /* a*, tau* */
  BALLAST_ORGQR = 14, /* a*, tau */
  BALLAST_ORMQR = 15, /* a, tau, b* */
  BALLAST_GELS = 16,  /* a*, b*. b has as many rows as the longer side of a. */
  BALLAST_GELSD = 17, /* a, b*, values*. b is as in GELS, numbers[0] is rcond, and `count` receives the rank. */
  BALLAST_SYEV = 18,  /* a, values*, and u* if eigenvectors are wanted */
  BALLAST_SYEVD = 19, /* as SYEV */
  /* As SYEV, but only for the `count` eigenvalues that `choice` selects. The interval is numbers[0] < value <=
   * numbers[1]. The indices run from numbers[0] to numbers[1], and count from 1. */
  BALLAST_SYEVR = 20,
  BALLAST_SYGV = 21,  /* As SYEV, with a Hermitian b*. `choice` is LAPACK's itype. */
  BALLAST_SYGVD = 22, /* as SYGV */
  BALLAST_GESVD = 23, /* a, values*, and u* and vt* if they are wanted. Each is either thin or square. */
  BALLAST_GESDD = 24  /* as GESVD */
};

enum {
  BALLAST_LAPACK_TRANSPOSE = 1,     /* GETRS, TRTRS, ORMQR and GELS use the transpose of their matrix. */
  BALLAST_LAPACK_CONJUGATE = 2,     /* The transpose is conjugated. In complex ORMQR and GELS it must be. */
  BALLAST_LAPACK_FROM_RIGHT = 4,    /* ORMQR multiplies from the right. */
  BALLAST_LAPACK_INFINITY_NORM = 8, /* GECON uses the infinity norm, not the 1-norm. */
  /* The host has a CPU routine for this call, so a backend with a device should return instead of using its own.
   * BALLAST_UNSUPPORTED then means that the input is unfit for the device, which strict mode allows. */
  BALLAST_LAPACK_HOST_HAS_CPU = 16,
  /* a and b are only read, and may have any strides but 0. What the routine would write to a goes to u, and what it
   * would write to b goes to vt. Each has the shape and structure of its twin, or is null to drop that result. */
  BALLAST_LAPACK_OUT_OF_PLACE = 32
};

enum { BALLAST_ALL_EIGENVALUES = 0, BALLAST_EIGENVALUES_IN_INTERVAL = 1, BALLAST_EIGENVALUES_BY_INDEX = 2 };

typedef struct ballast_lapack_call {
  uint32_t size;
  uint32_t routine; /* This is BALLAST_GETRF or another routine. */
  uint32_t flags;   /* This combines BALLAST_LAPACK_* bits. */
  uint32_t choice;
  /* These matrices are in full storage and not conjugated. They are column-major or row-major. */
  const ballast_view *a, *b, *u, *vt;
  /* These vectors have stride 1. Pivots are BALLAST_INT64 and count from 1. Values have the real type of a. */
  const ballast_view *pivots, *tau, *values;
  const ballast_queue* queue; /* A queue is required when an operand is a device buffer. */
  double numbers[2];
  /* These results are in host memory. A routine that cannot fail for numerical reasons needs no `info`. */
  int64_t* info;
  int64_t* count;
  /* If this is not null, a backend with a device sets it to 1 when it has computed the call on the CPU instead. */
  uint32_t* ran_on_cpu;
} ballast_lapack_call;

#define BALLAST_EXTENSION_LAPACK "ballast.lapack"
typedef struct ballast_lapack_extension {
  uint32_t size;
  uint32_t reserved;
  /* Returns BALLAST_UNABLE or BALLAST_ABLE. A backend is unable if the call needs more memory than its device has. */
  uint32_t (*query)(ballast_backend* backend, const ballast_lapack_call* call);
  /* A singular or indefinite matrix is a result, which `info` reports. The status is then BALLAST_DONE. */
  ballast_status (*run)(ballast_backend* backend, const ballast_lapack_call* call);
} ballast_lapack_extension;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
