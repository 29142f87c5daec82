/* This header declares the routines of the C API. Include ballast.h, not this file. docs/api.md has the details of
 * each routine.
 *
 * Each routine has two forms: ballast_daxpy works on host memory, and ballast_cl_daxpy on the caller's OpenCL queue and
 * buffers. The parameters are in the order of CBLAS. A reduction writes its result through a last parameter. The
 * letters h and b stand for arrays of IEEE binary16 and of bfloat16, with scalars and results in float.
 *
 * The LAPACK routines take LAPACK's arguments after a layout, without workspace.
 */
#include "ballast/c/batches.h"
#include "ballast/c/extensions.h"
#include "ballast/c/images.h"
#include "ballast/c/least_squares.h"
#include "ballast/c/level1.h"
#include "ballast/c/level2.h"
#include "ballast/c/level3.h"
#include "ballast/c/linear_systems.h"
#include "ballast/c/spectra.h"
