// Makes a program that preloads it see four cores, whatever the machine has.
#include <stddef.h>
#include <string.h>

__attribute__((visibility("default"))) int sched_getaffinity(int process, size_t bytes, unsigned char* cores) {
  (void)process;
  memset(cores, 0, bytes);
  cores[0] = 0xf;
  return 0;
}
