/* This header defines the C ABI between a host and a Ballast backend.
 *
 * A host loads a plugin, calls ballast_plugin_entry, opens a backend and runs calls on it.
 *
 * - A struct's `size` is its first field; set it to sizeof. Such structs only ever grow at the end. Zero means default,
 *   so clear a struct before filling it. A backend treats an operation, type, flag or non-zero field that it does not
 *   know as unsupported.
 * - No exception or allocation crosses the ABI. Pointers are borrowed until the function returns, unless a comment says
 *   otherwise.
 * - Any thread may call any function at any time, except that nothing may race with or follow `close`.
 */
#ifndef BALLAST_PLUGIN_H
#define BALLAST_PLUGIN_H

/* NOLINTBEGIN(modernize-*): this header is C */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BALLAST_ABI_MAJOR 1 /* A host must refuse any other major version. */
#define BALLAST_ABI_MINOR 2 /* Minor versions only add to the ABI. */
#ifdef _WIN32
#define BALLAST_EXPORT __declspec(dllexport) /* It acts only where a name is defined, so callers can use it too. */
#else
#define BALLAST_EXPORT __attribute__((visibility("default")))
#endif

typedef int32_t ballast_status;
enum {
  BALLAST_DONE = 0,
  BALLAST_INVALID = 1,        /* An argument is malformed. The output is untouched. */
  BALLAST_UNSUPPORTED = 2,    /* The output is untouched, so another backend can be tried. */
  BALLAST_FAILED = 3,         /* The output is untouched, so another backend can be tried. */
  BALLAST_OUTPUT_LOST = 4,    /* An output in a device buffer is partly written. Host output is never lost. */
  BALLAST_REFUSED = 5,        /* Strict mode forbade a fallback. The output is untouched. */
  BALLAST_FINISHED_ON_CPU = 6 /* The device failed halfway in strict mode. The output is complete and correct. */
};

/* ---- Operands ---- */

enum {
  BALLAST_FLOAT32 = 1,
  BALLAST_FLOAT64 = 2,
  BALLAST_COMPLEX64 = 3, /* This is two floats, with the real part first. */
  BALLAST_COMPLEX128 = 4,
  BALLAST_FLOAT16 = 5, /* For both half types, a result is computed in float and rounded once. */
  BALLAST_BFLOAT16 = 6,
  BALLAST_INT64 = 7 /* An index reduction gives this type. */
};

enum { BALLAST_MEMORY_HOST = 0, BALLAST_MEMORY_OPENCL = 1 };

enum {
  /* Element (i, j) is at offset + i * row_stride + j * col_stride. */
  BALLAST_STORAGE_FULL = 0,
  /* The positions are the same, but only elements with -upper_band <= i - j <= lower_band are stored. The rest are
   * zero. */
  BALLAST_STORAGE_BAND = 1,
  /* One triangle is stored column after column, starting at `offset`. The strides are ignored. */
  BALLAST_STORAGE_PACKED_COLUMNS = 2,
  /* One triangle is stored row after row. */
  BALLAST_STORAGE_PACKED_ROWS = 3
};

/* A matrix of any structure but GENERAL is square, and only one of its triangles is ever read or written. */
enum { BALLAST_GENERAL = 0, BALLAST_SYMMETRIC = 1, BALLAST_HERMITIAN = 2, BALLAST_TRIANGULAR = 3 };

enum {
  BALLAST_VIEW_CONJUGATE = 1,    /* The operand is the conjugate of what is stored. Only inputs may set this. */
  BALLAST_VIEW_UPPER = 2,        /* The stored triangle is i <= j. Without this flag, it is i >= j. */
  BALLAST_VIEW_UNIT_DIAGONAL = 4 /* A triangular input's diagonal is taken as ones and never read. */
};

/* A view describes a matrix operand without owning it: where its elements lie, and what structure it has. A vector is a
 * view with one column. To transpose a view, swap its dimensions, strides, band widths, triangle and packing order.
 * BLAS band storage is row_stride = 1, col_stride = lda - 1, offset = ku.
 * The imaginary part of a Hermitian diagonal is never read, and is written as zero. */
typedef struct ballast_view {
  uint32_t size;
  uint32_t type;      /* This is BALLAST_FLOAT32 or another element type. */
  uint32_t memory;    /* This is a BALLAST_MEMORY_* value. */
  uint32_t storage;   /* This is a BALLAST_STORAGE_* value. */
  uint32_t structure; /* This is BALLAST_GENERAL or another structure. */
  uint32_t flags;     /* This combines BALLAST_VIEW_* bits. */
  void* data;         /* This is a host pointer or a cl_mem. */
  int64_t offset;     /* The offset and all strides count elements, not bytes. */
  int64_t rows, cols;
  /* Strides may have any sign. An output vector with stride 0 receives its updates in order. */
  int64_t row_stride, col_stride;
  int64_t lower_band, upper_band;
  /* The items of a batch lie this far apart. With 0, all items share one input. */
  int64_t batch_stride;
  /* This field needs ABI 1.1. If it is not null, it points to batch_count numbers in host memory, and item i starts at
   * offset + batch_places[i] * batch_stride. */
  const int64_t* batch_places;
} ballast_view;

/* A scalar is rounded to the type that the call computes in. If imag is 0, it scales the real and imaginary parts of a
 * complex number separately. */
typedef struct ballast_scalar {
  double real, imag;
} ballast_scalar;

/* ---- Operations ---- */

/* If alpha is zero, a and b are not read. If beta is zero, c is not read. Only SCAL multiplies even by zero. Operands
 * and scalars that a formula does not name are ignored. Outputs must not overlap inputs, unless a formula allows it. A
 * batch whose outputs overlap one another is invalid. */
enum {
  BALLAST_COPY =
      1, /* c = a. From ABI 1.2 on, one may be FLOAT32 and the other a half type, if both are stored alike. */
  BALLAST_SWAP = 2,   /* b, c = c, b */
  BALLAST_SCAL = 3,   /* c = alpha c */
  BALLAST_AXPY = 4,   /* c = alpha a + beta c */
  BALLAST_ROT = 5,    /* b, c = r[0] b + r[1] c, r[2] b + r[3] c, where r is `rotation` */
  BALLAST_DOT = 6,    /* c = sum of a[i] b[i] + beta c, for vectors a and b and a 1 x 1 c */
  BALLAST_REDUCE = 7, /* c = `reduction` of the vector a */
  BALLAST_MUL = 8,    /* c = alpha a b + beta c */
  /* c = alpha a b' + alpha b a' + beta c, where ' is the transpose. For a Hermitian c, ' is the conjugate transpose and
   * the second alpha is conjugated. */
  BALLAST_MUL2 = 9,
  BALLAST_TRMUL = 10,   /* c = alpha a c, for a triangular a */
  BALLAST_TRSOLVE = 11, /* c = alpha inverse(a) c, for a triangular a */
  /* The following operations need ABI 1.1, and take general operands in full storage. */
  BALLAST_HADAMARD = 12, /* c(i, j) = alpha a(i, j) b(i, j) + beta c(i, j); c may be the very same view as a or b */
  BALLAST_MOVE = 13,     /* c = alpha a, where c may overlap a in any way within an item of the batch */
  /* The following operations need ABI 1.2 and a `window`, and take general operands in full storage. An image has one
   * column for each channel, and one row for each pixel, line after line. Its patches have one row for each position of
   * the window, line after line, and one column for each element of the window, channel after channel. */
  BALLAST_UNFOLD = 14,  /* c = the patches of the image a */
  BALLAST_FOLD = 15,    /* Each element of the patches a is added to its pixel in the image c. */
  BALLAST_CONVOLVE = 16 /* c = (the patches of the image a) b */
};

/* Says how a window moves along one axis of an image. Whatever lies outside the image counts as zero. The window takes
 * 1 + (extent + 2 pad - dilation (kernel - 1) - 1) / stride positions, rounded down, and at least one. */
typedef struct ballast_axis {
  int64_t extent;   /* The image has this many pixels. */
  int64_t kernel;   /* The window has this many elements. */
  int64_t pad;      /* Its first position starts this many pixels before the image. */
  int64_t stride;   /* Its positions lie this far apart. 0 means 1. */
  int64_t dilation; /* Its elements lie this far apart. 0 means 1. */
} ballast_axis;

typedef struct ballast_window {
  ballast_axis height, width;
  /* If this is not 0, the window's elements count from its far corner: a convolution, not a cross-correlation. */
  int64_t flipped;
} ballast_window;

/* As in BLAS, the magnitude of a complex number is |real| + |imag| here. An empty vector gives 0. For half-precision
 * vectors, the result of a dot product, sum or norm may also be BALLAST_FLOAT32. */
enum {
  BALLAST_SUM_OF_MAGNITUDES = 1,      /* c has the real type of a. */
  BALLAST_EUCLIDEAN_NORM = 2,         /* c has the real type of a. */
  BALLAST_INDEX_OF_MAX_MAGNITUDE = 3, /* c is a zero-based BALLAST_INT64. A later element wins only if it is greater. */
  /* The following reductions need ABI 1.1. */
  BALLAST_SUM = 4,                    /* c has the type of a. */
  BALLAST_INDEX_OF_MIN_MAGNITUDE = 5, /* c is an index, as above. A later element wins only if it is less. */
  BALLAST_INDEX_OF_MAX = 6,           /* This and the next compare signed values, so a must be real. */
  BALLAST_INDEX_OF_MIN = 7
};

/* Names one number in a device buffer. It must not lie in an output of the call that reads it. */
typedef struct ballast_number {
  uint32_t type; /* This is 0 for no number, or else the type that the call computes in, or its real type. */
  uint32_t reserved;
  void* buffer;   /* This is a cl_mem. */
  int64_t offset; /* The offset counts numbers of `type`. */
} ballast_number;

/* Names the OpenCL queue and events for a call on device buffers. The call is asynchronous unless an operand is in host
 * memory. The status of an asynchronous call covers only the enqueueing, and a later failure arrives through the
 * event. */
typedef struct ballast_queue {
  uint32_t size;
  uint32_t wait_count;
  void* queue;              /* This is a cl_command_queue in the buffers' context. */
  void* const* wait_events; /* The call waits for these `wait_count` cl_events. */
  /* If this is not null, it receives a cl_event that covers the whole call. The caller releases the event. */
  void** done_event;
  /* These fields need ABI 1.2. The call's alpha and beta are multiplied by these numbers, which are read when the
   * device reaches the call. A reduction ignores them. */
  ballast_number alpha_times, beta_times;
} ballast_queue;

/* This struct is the descriptor of a call: it holds one operation, its operands and its scalars. */
typedef struct ballast_call {
  uint32_t size;
  uint32_t operation;   /* This is BALLAST_COPY or another operation. */
  uint32_t flags;       /* No flags are defined, so this must be 0. */
  uint32_t reduction;   /* Only BALLAST_REDUCE uses this. */
  uint32_t accumulator; /* Sums are kept in this type. 0 means the inputs' type, or FLOAT32 for the half types. */
  uint32_t reserved;
  const ballast_view *a, *b, *c;
  const ballast_queue* queue; /* A queue is required when an operand is a device buffer. */
  ballast_scalar alpha, beta;
  double rotation[4];
  int64_t batch_count;          /* 0 means one item. */
  const ballast_window* window; /* This field needs ABI 1.2. */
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

/* A note is an entry for the report. It names the kernel parameters now in use, or records a fallback. None of its
 * strings is null. */
typedef struct ballast_note {
  uint32_t size;
  uint32_t kind; /* This is a BALLAST_NOTE_* value. */
  const char *device, *family, *precision, *shape;
  const char* from;   /* In a fallback, this names what failed. */
  const char* to;     /* This names what is used now. */
  const char* detail; /* This holds the parameters, or the reason for the fallback. */
} ballast_note;

/* A host may offer these callbacks to a backend, and each may be null. The struct is copied, but what it points to must
 * stay valid until `close`. */
typedef struct ballast_host {
  uint32_t size;
  uint32_t reserved;
  void* context;
  /* Receives the messages that would otherwise go to stderr. */
  void (*log)(void* context, uint32_t level, const char* message);
  /* Receives the notes. A host that sets this keeps the report and the call counts itself. */
  void (*note)(void* context, const ballast_note* note);
  /* Runs a call whose operands are all in host memory. The backend calls it from within `run`. */
  ballast_status (*run_on_cpu)(void* context, const ballast_call* call);
  /* Returns the name of what run_on_cpu runs on, for messages and the report. */
  const char* (*cpu_name)(void* context);
} ballast_host;

/* A field left zero takes its value from the BALLAST_* variable of the same name. */
typedef struct ballast_options {
  uint32_t size;
  uint32_t force_defaults, strict, verify; /* Each is a BALLAST_SWITCH_* value. */
  uint32_t log;                            /* This is a BALLAST_LOG_* value. */
  uint32_t reserved;
  const char *backend, *device, *tuning_db, *cache_dir, *system_blas, *report;
  uint64_t device_memory; /* The limit is in bytes. UINT64_MAX means no limit. */
  const ballast_host* host;
} ballast_options;

enum { BALLAST_DEVICE_OTHER = 0, BALLAST_DEVICE_CPU = 1, BALLAST_DEVICE_GPU = 2 };
/* The selected device is the one that runs the calls on host memory. */
enum { BALLAST_DEVICE_SELECTED = 1, BALLAST_DEVICE_HAS_FLOAT64 = 2 };

/* The caller sets `size`. The strings stay valid until `close`. */
typedef struct ballast_device {
  uint32_t size;
  uint32_t kind;  /* This is BALLAST_DEVICE_OTHER, _CPU or _GPU. */
  uint32_t flags; /* This combines BALLAST_DEVICE_SELECTED and BALLAST_DEVICE_HAS_FLOAT64. */
  uint32_t compute_units;
  uint64_t memory_bytes;
  const char *name, *vendor, *platform, *driver;
} ballast_device;

/* BALLAST_PREFERRED means that the backend expects to be faster than a CPU BLAS. */
enum { BALLAST_UNABLE = 0, BALLAST_ABLE = 1, BALLAST_PREFERRED = 2 };

typedef struct ballast_backend ballast_backend;

typedef struct ballast_plugin {
  uint32_t size;
  uint16_t abi_major, abi_minor;
  const char* name; /* The report lists the backend under this name. */

  /* Opens a backend. This is cheap, because it starts no driver. `options` may be null. */
  ballast_status (*open)(const ballast_options* options, ballast_backend** backend);
  /* Closes a backend, which may be null. */
  void (*close)(ballast_backend* backend);
  /* Returns the number of devices. If that is 0, `last_error` says why. */
  uint32_t (*device_count)(ballast_backend* backend);
  ballast_status (*describe_device)(ballast_backend* backend, uint32_t index, ballast_device* device);
  /* Returns BALLAST_UNABLE, BALLAST_ABLE or BALLAST_PREFERRED for a call. It touches no operand, but may start a
   * driver. */
  uint32_t (*query)(ballast_backend* backend, const ballast_call* call);
  ballast_status (*run)(ballast_backend* backend, const ballast_call* call);
  /* Returns the cause of this thread's last failure. It is never null, and is valid until the thread's next call. */
  const char* (*last_error)(void);
  /* Returns an extension's table, or null for an unknown name. The table starts with its size and lasts until
   * `close`. */
  const void* (*extension)(ballast_backend* backend, const char* name);
} ballast_plugin;

/* This is the only symbol that a plugin exports. The table stays valid as long as the plugin is loaded. */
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
