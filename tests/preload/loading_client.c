/* Usage: loading_client LIBRARY TURNS deep|plain. It loads and unloads the library so often, then calls its dgemm_. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void Gemm(const char*, const char*, const int*, const int*, const int*, const double*, const double*,
                  const int*, const double*, const int*, const double*, double*, const int*);

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const int idle_turns = atoi(argv[2]), flags = RTLD_NOW | (strcmp(argv[3], "deep") == 0 ? RTLD_DEEPBIND : 0);
  for (int turn = 0; turn < idle_turns; ++turn) dlclose(dlopen(argv[1], flags));
  void* const address = dlsym(dlopen(argv[1], flags), "dgemm_");
  Gemm* gemm = NULL;
  memcpy(&gemm, &address, sizeof(gemm));
  const int two = 2;
  const double a[] = {1, 2, 3, 4}, one = 1;
  double c[4] = {0};
  if (gemm != NULL) gemm("N", "N", &two, &two, &two, &one, a, &two, a, &two, &one, c, &two);
  return printf("result %g\n", c[3]) < 0;
}
