/* Every field's place and every constant of the ABI, on a 64-bit machine. A line here never changes. */
#include <ballast/ballast.h>
#include <stddef.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and fields */
#define HAS(Struct, field, offset, bytes) \
  (offsetof(Struct, field) == (offset) && sizeof(((Struct*)NULL)->field) == (bytes))
/* NOLINTEND(bugprone-macro-parentheses) */
#define HOLDS(condition) _Static_assert(condition, #condition)

HOLDS(BALLAST_ABI_MAJOR == 1);

HOLDS(HAS(ballast_view, size, 0, 4));
HOLDS(HAS(ballast_view, type, 4, 4));
HOLDS(HAS(ballast_view, memory, 8, 4));
HOLDS(HAS(ballast_view, storage, 12, 4));
HOLDS(HAS(ballast_view, structure, 16, 4));
HOLDS(HAS(ballast_view, flags, 20, 4));
HOLDS(HAS(ballast_view, data, 24, 8));
HOLDS(HAS(ballast_view, offset, 32, 8));
HOLDS(HAS(ballast_view, rows, 40, 8));
HOLDS(HAS(ballast_view, cols, 48, 8));
HOLDS(HAS(ballast_view, row_stride, 56, 8));
HOLDS(HAS(ballast_view, col_stride, 64, 8));
HOLDS(HAS(ballast_view, lower_band, 72, 8));
HOLDS(HAS(ballast_view, upper_band, 80, 8));
HOLDS(HAS(ballast_view, batch_stride, 88, 8));
HOLDS(sizeof(ballast_view) >= 96);

HOLDS(HAS(ballast_scalar, real, 0, 8));
HOLDS(HAS(ballast_scalar, imag, 8, 8));
HOLDS(sizeof(ballast_scalar) == 16);

HOLDS(HAS(ballast_queue, size, 0, 4));
HOLDS(HAS(ballast_queue, wait_count, 4, 4));
HOLDS(HAS(ballast_queue, queue, 8, 8));
HOLDS(HAS(ballast_queue, wait_events, 16, 8));
HOLDS(HAS(ballast_queue, done_event, 24, 8));
HOLDS(sizeof(ballast_queue) >= 32);

HOLDS(HAS(ballast_call, size, 0, 4));
HOLDS(HAS(ballast_call, operation, 4, 4));
HOLDS(HAS(ballast_call, flags, 8, 4));
HOLDS(HAS(ballast_call, reduction, 12, 4));
HOLDS(HAS(ballast_call, accumulator, 16, 4));
HOLDS(HAS(ballast_call, reserved, 20, 4));
HOLDS(HAS(ballast_call, a, 24, 8));
HOLDS(HAS(ballast_call, b, 32, 8));
HOLDS(HAS(ballast_call, c, 40, 8));
HOLDS(HAS(ballast_call, queue, 48, 8));
HOLDS(HAS(ballast_call, alpha, 56, 16));
HOLDS(HAS(ballast_call, beta, 72, 16));
HOLDS(HAS(ballast_call, rotation, 88, 32));
HOLDS(HAS(ballast_call, batch_count, 120, 8));
HOLDS(sizeof(ballast_call) >= 128);

HOLDS(HAS(ballast_note, size, 0, 4));
HOLDS(HAS(ballast_note, kind, 4, 4));
HOLDS(HAS(ballast_note, device, 8, 8));
HOLDS(HAS(ballast_note, family, 16, 8));
HOLDS(HAS(ballast_note, precision, 24, 8));
HOLDS(HAS(ballast_note, shape, 32, 8));
HOLDS(HAS(ballast_note, from, 40, 8));
HOLDS(HAS(ballast_note, to, 48, 8));
HOLDS(HAS(ballast_note, detail, 56, 8));
HOLDS(sizeof(ballast_note) >= 64);

HOLDS(HAS(ballast_host, size, 0, 4));
HOLDS(HAS(ballast_host, reserved, 4, 4));
HOLDS(HAS(ballast_host, context, 8, 8));
HOLDS(HAS(ballast_host, log, 16, 8));
HOLDS(HAS(ballast_host, note, 24, 8));
HOLDS(HAS(ballast_host, run_on_cpu, 32, 8));
HOLDS(HAS(ballast_host, cpu_name, 40, 8));
HOLDS(sizeof(ballast_host) >= 48);

HOLDS(HAS(ballast_options, size, 0, 4));
HOLDS(HAS(ballast_options, force_defaults, 4, 4));
HOLDS(HAS(ballast_options, strict, 8, 4));
HOLDS(HAS(ballast_options, verify, 12, 4));
HOLDS(HAS(ballast_options, log, 16, 4));
HOLDS(HAS(ballast_options, reserved, 20, 4));
HOLDS(HAS(ballast_options, backend, 24, 8));
HOLDS(HAS(ballast_options, device, 32, 8));
HOLDS(HAS(ballast_options, tuning_db, 40, 8));
HOLDS(HAS(ballast_options, cache_dir, 48, 8));
HOLDS(HAS(ballast_options, system_blas, 56, 8));
HOLDS(HAS(ballast_options, report, 64, 8));
HOLDS(HAS(ballast_options, device_memory, 72, 8));
HOLDS(HAS(ballast_options, host, 80, 8));
HOLDS(sizeof(ballast_options) >= 88);

HOLDS(HAS(ballast_device, size, 0, 4));
HOLDS(HAS(ballast_device, kind, 4, 4));
HOLDS(HAS(ballast_device, flags, 8, 4));
HOLDS(HAS(ballast_device, compute_units, 12, 4));
HOLDS(HAS(ballast_device, memory_bytes, 16, 8));
HOLDS(HAS(ballast_device, name, 24, 8));
HOLDS(HAS(ballast_device, vendor, 32, 8));
HOLDS(HAS(ballast_device, platform, 40, 8));
HOLDS(HAS(ballast_device, driver, 48, 8));
HOLDS(sizeof(ballast_device) >= 56);

HOLDS(HAS(ballast_plugin, size, 0, 4));
HOLDS(HAS(ballast_plugin, abi_major, 4, 2));
HOLDS(HAS(ballast_plugin, abi_minor, 6, 2));
HOLDS(HAS(ballast_plugin, name, 8, 8));
HOLDS(HAS(ballast_plugin, open, 16, 8));
HOLDS(HAS(ballast_plugin, close, 24, 8));
HOLDS(HAS(ballast_plugin, device_count, 32, 8));
HOLDS(HAS(ballast_plugin, describe_device, 40, 8));
HOLDS(HAS(ballast_plugin, query, 48, 8));
HOLDS(HAS(ballast_plugin, run, 56, 8));
HOLDS(HAS(ballast_plugin, last_error, 64, 8));
HOLDS(HAS(ballast_plugin, extension, 72, 8));
HOLDS(sizeof(ballast_plugin) >= 80);

HOLDS(HAS(ballast_report_extension, size, 0, 4));
HOLDS(HAS(ballast_report_extension, reserved, 4, 4));
HOLDS(HAS(ballast_report_extension, report, 8, 8));
HOLDS(sizeof(ballast_report_extension) >= 16);

HOLDS(HAS(ballast_complex_float, real, 0, 4));
HOLDS(HAS(ballast_complex_float, imag, 4, 4));
HOLDS(sizeof(ballast_complex_float) == 8);

HOLDS(HAS(ballast_complex_double, real, 0, 8));
HOLDS(HAS(ballast_complex_double, imag, 8, 8));
HOLDS(sizeof(ballast_complex_double) == 16);

HOLDS(HAS(ballast_array, data, 0, 8));
HOLDS(HAS(ballast_array, offset, 8, 8));
HOLDS(HAS(ballast_array, memory, 16, 4));
HOLDS(sizeof(ballast_array) == 24);

HOLDS(BALLAST_DONE == 0 && BALLAST_INVALID == 1 && BALLAST_UNSUPPORTED == 2 && BALLAST_FAILED == 3 &&
      BALLAST_OUTPUT_LOST == 4 && BALLAST_REFUSED == 5 && BALLAST_FINISHED_ON_CPU == 6);
HOLDS(BALLAST_FLOAT32 == 1 && BALLAST_FLOAT64 == 2 && BALLAST_COMPLEX64 == 3 && BALLAST_COMPLEX128 == 4 &&
      BALLAST_FLOAT16 == 5 && BALLAST_BFLOAT16 == 6 && BALLAST_INT64 == 7);
HOLDS(BALLAST_MEMORY_HOST == 0 && BALLAST_MEMORY_OPENCL == 1);
HOLDS(BALLAST_STORAGE_FULL == 0 && BALLAST_STORAGE_BAND == 1 && BALLAST_STORAGE_PACKED_COLUMNS == 2 &&
      BALLAST_STORAGE_PACKED_ROWS == 3);
HOLDS(BALLAST_GENERAL == 0 && BALLAST_SYMMETRIC == 1 && BALLAST_HERMITIAN == 2 && BALLAST_TRIANGULAR == 3);
HOLDS(BALLAST_VIEW_CONJUGATE == 1 && BALLAST_VIEW_UPPER == 2 && BALLAST_VIEW_UNIT_DIAGONAL == 4);
HOLDS(BALLAST_COPY == 1 && BALLAST_SWAP == 2 && BALLAST_SCAL == 3 && BALLAST_AXPY == 4 && BALLAST_ROT == 5 &&
      BALLAST_DOT == 6 && BALLAST_REDUCE == 7 && BALLAST_MUL == 8 && BALLAST_MUL2 == 9 && BALLAST_TRMUL == 10 &&
      BALLAST_TRSOLVE == 11);
HOLDS(BALLAST_SUM_OF_MAGNITUDES == 1 && BALLAST_EUCLIDEAN_NORM == 2 && BALLAST_INDEX_OF_MAX_MAGNITUDE == 3);
HOLDS(BALLAST_SWITCH_DEFAULT == 0 && BALLAST_SWITCH_ON == 1 && BALLAST_SWITCH_OFF == 2);
HOLDS(BALLAST_LOG_DEFAULT == 0 && BALLAST_LOG_OFF == 1 && BALLAST_LOG_WARN == 2 && BALLAST_LOG_INFO == 3 &&
      BALLAST_LOG_TRACE == 4);
HOLDS(BALLAST_NOTE_PARAMETERS == 1 && BALLAST_NOTE_FALLBACK == 2);
HOLDS(BALLAST_DEVICE_OTHER == 0 && BALLAST_DEVICE_CPU == 1 && BALLAST_DEVICE_GPU == 2);
HOLDS(BALLAST_DEVICE_SELECTED == 1 && BALLAST_DEVICE_HAS_FLOAT64 == 2);
HOLDS(BALLAST_UNABLE == 0 && BALLAST_ABLE == 1 && BALLAST_PREFERRED == 2);
HOLDS(BALLAST_ROW_MAJOR == 101 && BALLAST_COLUMN_MAJOR == 102);
HOLDS(BALLAST_NO_TRANSPOSE == 111 && BALLAST_TRANSPOSE == 112 && BALLAST_CONJUGATE_TRANSPOSE == 113);
HOLDS(BALLAST_UPPER == 121 && BALLAST_LOWER == 122);
HOLDS(BALLAST_NON_UNIT == 131 && BALLAST_UNIT == 132);
HOLDS(BALLAST_LEFT == 141 && BALLAST_RIGHT == 142);

#if BALLAST_ABI_MINOR >= 1
HOLDS(HAS(ballast_view, batch_places, 96, 8));
HOLDS(BALLAST_HADAMARD == 12 && BALLAST_MOVE == 13 && BALLAST_CONJUGATE == 114);
HOLDS(BALLAST_SUM == 4 && BALLAST_INDEX_OF_MIN_MAGNITUDE == 5 && BALLAST_INDEX_OF_MAX == 6 &&
      BALLAST_INDEX_OF_MIN == 7);
#endif

#if BALLAST_ABI_MINOR >= 2
HOLDS(HAS(ballast_call, window, 128, 8));
HOLDS(HAS(ballast_queue, alpha_times, 32, 24) && HAS(ballast_queue, beta_times, 56, 24));
HOLDS(HAS(ballast_number, type, 0, 4) && HAS(ballast_number, buffer, 8, 8) && HAS(ballast_number, offset, 16, 8));
HOLDS(HAS(ballast_axis, extent, 0, 8) && HAS(ballast_axis, kernel, 8, 8) && HAS(ballast_axis, pad, 16, 8));
HOLDS(HAS(ballast_axis, stride, 24, 8) && HAS(ballast_axis, dilation, 32, 8));
HOLDS(HAS(ballast_window, height, 0, 40) && HAS(ballast_window, width, 40, 40) && HAS(ballast_window, flipped, 80, 8));
HOLDS(BALLAST_UNFOLD == 14 && BALLAST_FOLD == 15 && BALLAST_CONVOLVE == 16);
HOLDS(HAS(ballast_device_extension, open_queue, 8, 8) && HAS(ballast_device_extension, close_queue, 16, 8));
HOLDS(HAS(ballast_device_extension, finish, 24, 8) && HAS(ballast_device_extension, allocate, 32, 8));
HOLDS(HAS(ballast_device_extension, release, 40, 8) && HAS(ballast_device_extension, write, 48, 8));
HOLDS(HAS(ballast_device_extension, read, 56, 8) && HAS(ballast_device_extension, prepare, 64, 8));
#endif

#ifdef BALLAST_EXTENSION_LAPACK
HOLDS(HAS(ballast_lapack_call, size, 0, 4));
HOLDS(HAS(ballast_lapack_call, routine, 4, 4));
HOLDS(HAS(ballast_lapack_call, flags, 8, 4));
HOLDS(HAS(ballast_lapack_call, choice, 12, 4));
HOLDS(HAS(ballast_lapack_call, a, 16, 8));
HOLDS(HAS(ballast_lapack_call, b, 24, 8));
HOLDS(HAS(ballast_lapack_call, u, 32, 8));
HOLDS(HAS(ballast_lapack_call, vt, 40, 8));
HOLDS(HAS(ballast_lapack_call, pivots, 48, 8));
HOLDS(HAS(ballast_lapack_call, tau, 56, 8));
HOLDS(HAS(ballast_lapack_call, values, 64, 8));
HOLDS(HAS(ballast_lapack_call, queue, 72, 8));
HOLDS(HAS(ballast_lapack_call, numbers, 80, 16));
HOLDS(HAS(ballast_lapack_call, info, 96, 8));
HOLDS(HAS(ballast_lapack_call, count, 104, 8));
HOLDS(HAS(ballast_lapack_call, ran_on_cpu, 112, 8));
HOLDS(HAS(ballast_lapack_extension, size, 0, 4));
HOLDS(HAS(ballast_lapack_extension, query, 8, 8));
HOLDS(HAS(ballast_lapack_extension, run, 16, 8));
HOLDS(BALLAST_GETRF == 1 && BALLAST_GETRS == 2 && BALLAST_GESV == 3 && BALLAST_GETRI == 4 && BALLAST_GECON == 5 &&
      BALLAST_POTRF == 6 && BALLAST_POTRS == 7 && BALLAST_POSV == 8 && BALLAST_POTRI == 9 && BALLAST_POCON == 10 &&
      BALLAST_TRTRS == 11 && BALLAST_TRTRI == 12 && BALLAST_GEQRF == 13 && BALLAST_ORGQR == 14 && BALLAST_ORMQR == 15 &&
      BALLAST_GELS == 16 && BALLAST_GELSD == 17 && BALLAST_SYEV == 18 && BALLAST_SYEVD == 19 && BALLAST_SYEVR == 20 &&
      BALLAST_SYGV == 21 && BALLAST_SYGVD == 22 && BALLAST_GESVD == 23 && BALLAST_GESDD == 24);
HOLDS(BALLAST_LAPACK_TRANSPOSE == 1 && BALLAST_LAPACK_CONJUGATE == 2 && BALLAST_LAPACK_FROM_RIGHT == 4 &&
      BALLAST_LAPACK_INFINITY_NORM == 8 && BALLAST_LAPACK_HOST_HAS_CPU == 16 && BALLAST_LAPACK_OUT_OF_PLACE == 32);
HOLDS(BALLAST_ALL_EIGENVALUES == 0 && BALLAST_EIGENVALUES_IN_INTERVAL == 1 && BALLAST_EIGENVALUES_BY_INDEX == 2);
HOLDS(BALLAST_NO_VECTORS == 151 && BALLAST_THIN_VECTORS == 152 && BALLAST_ALL_VECTORS == 153);
#endif
