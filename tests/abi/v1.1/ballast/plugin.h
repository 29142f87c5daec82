/* The C ABI between a host and a Ballast backend.
 *
 * A host loads a plugin, calls ballast_plugin_entry, opens a backend and runs calls on it.
 *
 * - Every struct with a `size` starts with it (set it to sizeof) and only ever grows at the end. Zero means default, so
 *   clear a struct before filling it. An operation, type, flag or non-zero field unknown to a backend is unsupported.
 * - No exception or allocation crosses. Pointers are borrowed until the function returns, unless a comment says more.
 * - Any thread may call any function at any time, except that nothing may race with or follow `close`.
 */
#ifndef BALLAST_PLUGIN_H
#define BALLAST_PLUGIN_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BALLAST_ABI_MAJOR 1 /* a host must refuse any other major version */
#define BALLAST_ABI_MINOR 1 /* minor versions only add */
#define BALLAST_EXPORT __attribute__((visibility("default")))

typedef int32_t ballast_status;
enum {
  BALLAST_DONE = 0,
  BALLAST_INVALID = 1,        /* a malformed argument; the output is untouched */
  BALLAST_UNSUPPORTED = 2,    /* the output is untouched: try another backend */
  BALLAST_FAILED = 3,         /* the output is untouched: try another backend */
  BALLAST_OUTPUT_LOST = 4,    /* an output in a device buffer is partly written; never given for host memory */
  BALLAST_REFUSED = 5,        /* strict mode forbade a fallback; the output is untouched */
  BALLAST_FINISHED_ON_CPU = 6 /* strict mode only: the device failed halfway; the output is complete and right */
};

/* ---- Operands ---- */

enum {
  BALLAST_FLOAT32 = 1,
  BALLAST_FLOAT64 = 2,
  BALLAST_COMPLEX64 = 3, /* two floats, the real part first */
  BALLAST_COMPLEX128 = 4,
  BALLAST_FLOAT16 = 5, /* in both half types a result is computed in float, and rounded once */
  BALLAST_BFLOAT16 = 6,
  BALLAST_INT64 = 7 /* the result of an index reduction */
};

enum { BALLAST_MEMORY_HOST = 0, BALLAST_MEMORY_OPENCL = 1 };

enum {
  BALLAST_STORAGE_FULL = 0, /* element (i, j) is at offset + i * row_stride + j * col_stride */
  BALLAST_STORAGE_BAND = 1, /* the same, but only -upper_band <= i - j <= lower_band exists; the rest is zero */
  BALLAST_STORAGE_PACKED_COLUMNS = 2, /* one triangle, column after column from `offset`; strides are ignored */
  BALLAST_STORAGE_PACKED_ROWS = 3     /* one triangle, row after row */
};

/* All but GENERAL are square, and only one triangle is ever read or written. */
enum { BALLAST_GENERAL = 0, BALLAST_SYMMETRIC = 1, BALLAST_HERMITIAN = 2, BALLAST_TRIANGULAR = 3 };

enum {
  BALLAST_VIEW_CONJUGATE = 1,    /* the operand is the conjugate of what is stored; inputs only */
  BALLAST_VIEW_UPPER = 2,        /* the stored triangle is i <= j; without this flag, i >= j */
  BALLAST_VIEW_UNIT_DIAGONAL = 4 /* a triangular input's diagonal is taken as ones and never read */
};

/* A matrix; a vector has one column. Swapping extents, strides, bands, triangle and packing order transposes it.
 * BLAS band storage is row_stride = 1, col_stride = lda - 1, offset = ku.
 * The imaginary part of a Hermitian diagonal is never read, and is written as zero. */
typedef struct ballast_view {
  uint32_t size;
  uint32_t type;      /* BALLAST_FLOAT32, ... */
  uint32_t memory;    /* BALLAST_MEMORY_* */
  uint32_t storage;   /* BALLAST_STORAGE_* */
  uint32_t structure; /* BALLAST_GENERAL, ... */
  uint32_t flags;     /* BALLAST_VIEW_* */
  void* data;         /* a host pointer or a cl_mem */
  int64_t offset;     /* this and all strides count elements */
  int64_t rows, cols;
  int64_t row_stride, col_stride; /* any sign; an output vector with stride 0 is updated in order */
  int64_t lower_band, upper_band;
  int64_t batch_stride; /* between the items of a batch; 0 shares an input among them */
  /* Since 1.1. If not null, a host array of batch_count numbers: item i starts at offset + places[i] * batch_stride. */
  const int64_t* batch_places;
} ballast_view;

/* Rounded to the type that the call computes in. With imag = 0 it scales each part of a complex number on its own. */
typedef struct ballast_scalar {
  double real, imag;
} ballast_scalar;

/* ---- Operations ---- */

/* A zero alpha means that a and b are not read, and a zero beta that c is not; only SCAL multiplies regardless.
 * Operands and scalars that a formula does not name are ignored. Outputs must not overlap inputs, unless a
 * formula allows it. A batch whose outputs overlap one another is invalid. */
enum {
  BALLAST_COPY = 1,     /* c = a */
  BALLAST_SWAP = 2,     /* b, c = c, b */
  BALLAST_SCAL = 3,     /* c = alpha c */
  BALLAST_AXPY = 4,     /* c = alpha a + beta c */
  BALLAST_ROT = 5,      /* b, c = r[0] b + r[1] c, r[2] b + r[3] c, where r is `rotation` */
  BALLAST_DOT = 6,      /* c = sum of a[i] b[i] + beta c, for vectors a and b and a 1 x 1 c */
  BALLAST_REDUCE = 7,   /* c = `reduction` of the vector a */
  BALLAST_MUL = 8,      /* c = alpha a b + beta c */
  BALLAST_MUL2 = 9,     /* c = alpha a b' + alpha b a' + beta c; for a Hermitian c, ' and the second alpha conjugate */
  BALLAST_TRMUL = 10,   /* c = alpha a c, for a triangular a */
  BALLAST_TRSOLVE = 11, /* c = alpha inverse(a) c, for a triangular a */
  /* Since 1.1, for general operands in full storage. */
  BALLAST_HADAMARD = 12, /* c(i, j) = alpha a(i, j) b(i, j) + beta c(i, j); c may be the very same view as a or b */
  BALLAST_MOVE = 13      /* c = alpha a, where c may overlap a in any way within an item of the batch */
};

/* The magnitude of a complex number is |real| + |imag| here, as in BLAS. An empty vector gives 0.
 * Of half-type vectors, a dot product, sum or norm may also be BALLAST_FLOAT32. */
enum {
  BALLAST_SUM_OF_MAGNITUDES = 1,      /* c has the real type of a */
  BALLAST_EUCLIDEAN_NORM = 2,         /* likewise */
  BALLAST_INDEX_OF_MAX_MAGNITUDE = 3, /* c is BALLAST_INT64 and counts from 0; a later element wins only if greater */
  /* Since 1.1. */
  BALLAST_SUM = 4,                    /* c has the type of a */
  BALLAST_INDEX_OF_MIN_MAGNITUDE = 5, /* as for the largest; a later element wins only if less */
  BALLAST_INDEX_OF_MAX = 6,           /* by signed value, for a real a */
  BALLAST_INDEX_OF_MIN = 7
};

/* Where a call on device buffers runs. It is asynchronous unless an operand is in host memory: the status then covers
 * the enqueueing, and a later failure arrives through the event. */
typedef struct ballast_queue {
  uint32_t size;
  uint32_t wait_count;
  void* queue;              /* a cl_command_queue in the buffers' context */
  void* const* wait_events; /* `wait_count` cl_events that the call waits for */
  void** done_event;        /* if not null, receives a cl_event that covers the whole call; the caller releases it */
} ballast_queue;

typedef struct ballast_call {
  uint32_t size;
  uint32_t operation;   /* BALLAST_COPY, ... */
  uint32_t flags;       /* none yet */
  uint32_t reduction;   /* for BALLAST_REDUCE */
  uint32_t accumulator; /* the type that sums are kept in; 0 is the inputs' own, or FLOAT32 for the half types */
  uint32_t reserved;
  const ballast_view *a, *b, *c;
  const ballast_queue* queue; /* required when an operand is a device buffer */
  ballast_scalar alpha, beta;
  double rotation[4];
  int64_t batch_count; /* 0 means one */
} ballast_call;

/* ---- Opening a backend ---- */

enum { BALLAST_SWITCH_DEFAULT = 0, BALLAST_SWITCH_ON = 1, BALLAST_SWITCH_OFF = 2 };
enum {
  BALLAST_LOG_DEFAULT = 0,
  BALLAST_LOG_OFF = 1,
  BALLAST_LOG_WARN = 2,
  BALLAST_LOG_INFO = 3,
  BALLAST_LOG_TRACE = 4
};
enum { BALLAST_NOTE_PARAMETERS = 1, BALLAST_NOTE_FALLBACK = 2 };

/* An entry for the report: the parameters now in use, or a step down. No text is null. */
typedef struct ballast_note {
  uint32_t size;
  uint32_t kind; /* BALLAST_NOTE_* */
  const char *device, *family, *precision, *shape;
  const char* from;   /* what failed, for a step down */
  const char* to;     /* what is used now */
  const char* detail; /* the parameters, or the reason for the step down */
} ballast_note;

/* Services that a host may lend; each may be null. The struct is copied, and what it points to must last until `close`.
 */
typedef struct ballast_host {
  uint32_t size;
  uint32_t reserved;
  void* context;
  void (*log)(void* context, uint32_t level, const char* message); /* replaces stderr */
  void (*note)(void* context, const ballast_note* note);           /* the host then keeps the report and the counts */
  ballast_status (*run_on_cpu)(void* context, const ballast_call* call); /* host memory only; called within `run` */
  const char* (*cpu_name)(void* context); /* what run_on_cpu runs on, for messages and the report */
} ballast_host;

/* A field left zero takes its value from the BALLAST_* variable of the same name. */
typedef struct ballast_options {
  uint32_t size;
  uint32_t force_defaults, strict, verify; /* BALLAST_SWITCH_* */
  uint32_t log;                            /* BALLAST_LOG_* */
  uint32_t reserved;
  const char *backend, *device, *tuning_db, *cache_dir, *system_blas, *report;
  uint64_t device_memory; /* bytes; UINT64_MAX lifts the limit */
  const ballast_host* host;
} ballast_options;

enum { BALLAST_DEVICE_OTHER = 0, BALLAST_DEVICE_CPU = 1, BALLAST_DEVICE_GPU = 2 };
enum { BALLAST_DEVICE_SELECTED = 1 /* runs the calls on host memory */, BALLAST_DEVICE_HAS_FLOAT64 = 2 };

/* The caller sets `size`. The texts last until `close`. */
typedef struct ballast_device {
  uint32_t size;
  uint32_t kind;  /* BALLAST_DEVICE_CPU, ... */
  uint32_t flags; /* BALLAST_DEVICE_SELECTED, ... */
  uint32_t compute_units;
  uint64_t memory_bytes;
  const char *name, *vendor, *platform, *driver;
} ballast_device;

enum { BALLAST_UNABLE = 0, BALLAST_ABLE = 1, BALLAST_PREFERRED = 2 /* expects to beat a CPU BLAS */ };

typedef struct ballast_backend ballast_backend;

typedef struct ballast_plugin {
  uint32_t size;
  uint16_t abi_major, abi_minor;
  const char* name; /* the backend's key in the report */

  /* Cheap: it starts no driver. `options` may be null. */
  ballast_status (*open)(const ballast_options* options, ballast_backend** backend);
  /* Accepts null. */
  void (*close)(ballast_backend* backend);
  /* With 0, `last_error` says why there is none. */
  uint32_t (*device_count)(ballast_backend* backend);
  ballast_status (*describe_device)(ballast_backend* backend, uint32_t index, ballast_device* device);
  /* BALLAST_UNABLE, BALLAST_ABLE or BALLAST_PREFERRED. It touches no operand and may start a driver. */
  uint32_t (*query)(ballast_backend* backend, const ballast_call* call);
  ballast_status (*run)(ballast_backend* backend, const ballast_call* call);
  /* The cause of this thread's last failure; never null, and valid until the thread's next call. */
  const char* (*last_error)(void);
  /* A size-prefixed table that lasts until `close`, or null for an unknown name. */
  const void* (*extension)(ballast_backend* backend, const char* name);
} ballast_plugin;

/* A plugin's only export. The table lasts as long as the plugin is loaded. */
BALLAST_EXPORT const ballast_plugin* ballast_plugin_entry(void);
typedef const ballast_plugin* (*ballast_plugin_entry_function)(void);

/* ---- Extensions ---- */

typedef void (*ballast_text_sink)(void* context, const char* text);

#define BALLAST_EXTENSION_REPORT "ballast.report"
typedef struct ballast_report_extension {
  uint32_t size;
  uint32_t reserved;
  /* Passes the report so far, as JSON, to `sink`. */
  ballast_status (*report)(ballast_backend* backend, ballast_text_sink sink, void* context);
} ballast_report_extension;

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
