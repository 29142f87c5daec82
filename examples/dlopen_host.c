/* This host uses only dlopen and plugin.h. It loads one backend, multiplies two matrices and checks the product.
 *
 *   dlopen_host [--force-defaults] [PLUGIN]
 *
 * PLUGIN is the OpenCL plugin by default; libballast.so is a plugin too. */
#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "ballast/plugin.h"

enum { M = 300, N = 200, K = 100 };

typedef struct {
  const ballast_plugin* table;
  ballast_backend* backend;
} Blas;

static bool give_up(const char* path, const char* cause) {
  fprintf(stderr, "dlopen_host: cannot use %s: %s\n", path, cause);
  return false;
}

static bool open_plugin(const char* path, const ballast_options* options, Blas* blas) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == NULL) return give_up(path, dlerror());
  ballast_plugin_entry_function entry = NULL;
  *(void**)&entry = dlsym(library, "ballast_plugin_entry");
  const ballast_plugin* table = entry != NULL ? entry() : NULL;
  if (table == NULL) return give_up(path, "it is not a Ballast plugin");
  if (table->abi_major != BALLAST_ABI_MAJOR) return give_up(path, "it has another major ABI version");
  if (table->size < sizeof(*table)) return give_up(path, "its table is too short");
  if (table->open(options, &blas->backend) != BALLAST_DONE) return give_up(path, table->last_error());
  blas->table = table;
  return true;
}

/* Ballast's own plugins are in ../lib/ballast, relative to this program. */
static bool open_shipped_plugin(const char* name, const ballast_options* options, Blas* blas) {
  char program[PATH_MAX] = "";
  if (readlink("/proc/self/exe", program, sizeof(program) - 1) < 0) return give_up(name, "/proc is not mounted");
  *strrchr(program, '/') = '\0';
  char path[2 * PATH_MAX];
  snprintf(path, sizeof(path), "%s/../lib/ballast/libballast_%s.so", program, name);
  return open_plugin(path, options, blas);
}

static ballast_view row_major(void* data, int64_t rows, int64_t cols) {
  return (ballast_view){.size = sizeof(ballast_view),
                        .type = BALLAST_FLOAT64,
                        .data = data,
                        .rows = rows,
                        .cols = cols,
                        .row_stride = cols,
                        .col_stride = 1};
}

/* The entries are small integers, so the product must be exact. */
static bool multiply_and_check(Blas blas) {
  static double a[M][K], b[K][N], c[M][N];
  for (int l = 0; l < K; ++l) {
    for (int i = 0; i < M; ++i) a[i][l] = (i + 2 * l) % 7 - 3;
    for (int j = 0; j < N; ++j) b[l][j] = (3 * l + j) % 11 - 5;
  }
  const ballast_view a_view = row_major(a, M, K), b_view = row_major(b, K, N), c_view = row_major(c, M, N);
  const ballast_call call = {
      .size = sizeof(call), .operation = BALLAST_MUL, .a = &a_view, .b = &b_view, .c = &c_view, .alpha = {.real = 1}};
  if (blas.table->run(blas.backend, &call) != BALLAST_DONE) return give_up(blas.table->name, blas.table->last_error());

  int wrong = 0;
  for (int i = 0; i < M; ++i) {
    for (int j = 0; j < N; ++j) {
      double sum = 0;
      for (int l = 0; l < K; ++l) sum += a[i][l] * b[l][j];
      wrong += c[i][j] != sum;
    }
  }
  printf("The %d x %d x %d product is %s.\n", M, N, K, wrong == 0 ? "exact" : "WRONG");
  return wrong == 0;
}

static void print_report(void* stream, const char* json) { fprintf(stream, "Where it ran:\n%s\n", json); }

int main(int argc, char** argv) {
  ballast_options options = {.size = sizeof(options)};
  const char* path = NULL;
  for (int i = 1; i < argc; ++i) {
    if (strcmp(argv[i], "--force-defaults") == 0) {
      options.force_defaults = BALLAST_SWITCH_ON;
    } else if (argv[i][0] != '-' && path == NULL) {
      path = argv[i];
    } else {
      fprintf(stderr, "usage: dlopen_host [--force-defaults] [PLUGIN]\n");
      return 2;
    }
  }

  Blas blas;
  const bool opened =
      path != NULL ? open_plugin(path, &options, &blas) : open_shipped_plugin("opencl", &options, &blas);
  if (!opened && !open_shipped_plugin("reference", &options, &blas)) return 1;
  const bool right = multiply_and_check(blas);
  const ballast_report_extension* reports = blas.table->extension(blas.backend, BALLAST_EXTENSION_REPORT);
  if (reports != NULL) reports->report(blas.backend, print_report, stdout);
  blas.table->close(blas.backend);
  return right ? 0 : 1;
}
