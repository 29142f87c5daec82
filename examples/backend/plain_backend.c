/* This is a whole backend in one file. It multiplies general matrices of doubles in host memory, and leaves all other
 * calls to its host. It needs only plugin.h, of any minor version.
 *
 *   ballast check --backend ./libplain_backend.so
 *   BALLAST_BACKEND=./libplain_backend.so PROGRAM */
#include <ballast/plugin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* These mark the end of the last fields that this backend knows. Every host sends at least that much, and a newer one
 * may send more. */
#define END_OF(Struct, field) (offsetof(Struct, field) + sizeof(((Struct*)NULL)->field))
#define KNOWN_OF_CALL END_OF(ballast_call, batch_count)
#define KNOWN_OF_VIEW END_OF(ballast_view, batch_stride)

static _Thread_local const char* cause = "";

static ballast_status refuse(ballast_status status, const char* why) {
  cause = why;
  return status;
}

static bool sets_unknown_fields(const void* given, size_t size, size_t known) {
  for (size_t at = known; at < size; ++at) {
    if (((const char*)given)[at] != 0) return true;
  }
  return false;
}

static ballast_status check_view(const ballast_view* view) {
  if (view == NULL || view->size < KNOWN_OF_VIEW) return refuse(BALLAST_INVALID, "a view is null or too short");
  if (view->rows < 0 || view->cols < 0) return refuse(BALLAST_INVALID, "a view has a negative extent");
  const bool is_plain = view->type == BALLAST_FLOAT64 && view->memory == BALLAST_MEMORY_HOST &&
                        view->storage == BALLAST_STORAGE_FULL && view->structure == BALLAST_GENERAL &&
                        view->flags == 0 && !sets_unknown_fields(view, view->size, KNOWN_OF_VIEW);
  return is_plain ? BALLAST_DONE : refuse(BALLAST_UNSUPPORTED, "it takes only general matrices of doubles on the host");
}

static bool overlaps_itself(const ballast_view* view) {
  const int64_t down = llabs(view->row_stride), across = llabs(view->col_stride);
  if ((view->rows > 1 && down == 0) || (view->cols > 1 && across == 0)) return true;
  return view->rows > 1 && view->cols > 1 && down > (across - 1) / (view->rows - 1) &&
         across > (down - 1) / (view->cols - 1);
}

static bool reads_inputs(const ballast_call* call) { return call->alpha.real != 0 && call->a->cols > 0; }

/* Validates the whole call before anything is written, because a host runs a refused call again elsewhere. */
static ballast_status check_call(const ballast_call* call) {
  if (call == NULL || call->size < KNOWN_OF_CALL) return refuse(BALLAST_INVALID, "the call is null or too short");
  if (call->batch_count < 0) return refuse(BALLAST_INVALID, "batch_count is negative");
  const bool is_plain = call->operation == BALLAST_MUL && call->flags == 0 && call->reserved == 0 &&
                        call->accumulator == 0 && call->batch_count <= 1 && call->queue == NULL &&
                        !sets_unknown_fields(call, call->size, KNOWN_OF_CALL);
  if (!is_plain) return refuse(BALLAST_UNSUPPORTED, "it computes only single products");

  const ballast_view *a = call->a, *b = call->b, *c = call->c;
  ballast_status status = check_view(a);
  if (status == BALLAST_DONE) status = check_view(b);
  if (status == BALLAST_DONE) status = check_view(c);
  if (status != BALLAST_DONE) return status;
  if (a->rows != c->rows || a->cols != b->rows || b->cols != c->cols)
    return refuse(BALLAST_INVALID, "the shapes differ");
  if (call->alpha.imag != 0 || call->beta.imag != 0) return refuse(BALLAST_INVALID, "a scalar is not real");
  if (c->rows == 0 || c->cols == 0) return BALLAST_DONE;
  if (overlaps_itself(c)) return refuse(BALLAST_INVALID, "the elements of c overlap");
  const bool has_data = c->data != NULL && (!reads_inputs(call) || (a->data != NULL && b->data != NULL));
  return has_data ? BALLAST_DONE : refuse(BALLAST_INVALID, "an operand has no data");
}

static double* at(const ballast_view* view, int64_t i, int64_t j) {
  return (double*)view->data + (view->offset + i * view->row_stride + j * view->col_stride);
}

/* A zero alpha or beta means that its operands are not read: they may hold NaN. */
static void multiply(const ballast_call* call) {
  const int64_t depth = reads_inputs(call) ? call->a->cols : 0;
  for (int64_t j = 0; j < call->c->cols; ++j) {
    for (int64_t i = 0; i < call->c->rows; ++i) {
      double sum = 0;
      for (int64_t l = 0; l < depth; ++l) sum += *at(call->a, i, l) * *at(call->b, l, j);
      double* c = at(call->c, i, j);
      *c = (depth > 0 ? call->alpha.real * sum : 0) + (call->beta.real != 0 ? call->beta.real * *c : 0);
    }
  }
}

/* The functions below fill the plugin's table. This backend has no state, so every handle is the same. */

static ballast_status open_backend(const ballast_options* options, ballast_backend** backend) {
  static char no_state;
  (void)options;
  if (backend == NULL) return refuse(BALLAST_INVALID, "open needs a place for the backend");
  *backend = (ballast_backend*)&no_state;
  return BALLAST_DONE;
}

static void close_backend(ballast_backend* backend) { (void)backend; }

static uint32_t device_count(ballast_backend* backend) {
  (void)backend;
  return 1;
}

static ballast_status describe_device(ballast_backend* backend, uint32_t index, ballast_device* device) {
  if (index >= device_count(backend)) return refuse(BALLAST_INVALID, "there is only one device");
  if (device == NULL || device->size < END_OF(ballast_device, driver))
    return refuse(BALLAST_INVALID, "the device is null or too short");
  device->kind = BALLAST_DEVICE_CPU;
  device->flags = BALLAST_DEVICE_SELECTED | BALLAST_DEVICE_HAS_FLOAT64;
  device->compute_units = 1;
  device->memory_bytes = 0;
  device->name = "host processor";
  device->vendor = device->platform = device->driver = "";
  return BALLAST_DONE;
}

static uint32_t query(ballast_backend* backend, const ballast_call* call) {
  (void)backend;
  return check_call(call) == BALLAST_DONE ? BALLAST_ABLE : BALLAST_UNABLE;
}

static ballast_status run(ballast_backend* backend, const ballast_call* call) {
  (void)backend;
  const ballast_status status = check_call(call);
  if (status == BALLAST_DONE) multiply(call);
  return status;
}

static const char* last_error(void) { return cause; }

static const void* extension(ballast_backend* backend, const char* name) {
  (void)backend;
  (void)name;
  return NULL;
}

const ballast_plugin* ballast_plugin_entry(void) {
  static const ballast_plugin table = {.size = sizeof(table),
                                       .abi_major = BALLAST_ABI_MAJOR,
                                       .abi_minor = BALLAST_ABI_MINOR,
                                       .name = "plain",
                                       .open = open_backend,
                                       .close = close_backend,
                                       .device_count = device_count,
                                       .describe_device = describe_device,
                                       .query = query,
                                       .run = run,
                                       .last_error = last_error,
                                       .extension = extension};
  return &table;
}
