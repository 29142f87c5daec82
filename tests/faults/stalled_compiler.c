/* Preloaded, this stops PoCL for ever when it opens a file whose path has the text in TESTS_STALL_AT. The driver then
 * holds its own locks, which it does not when the fault layer hangs a call. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int open(const char* path, int flags, unsigned mode) {
  const char* const text = getenv("TESTS_STALL_AT");
  while (text != NULL && strstr(path, text) != NULL) pause();
  const int current_folder = -100; /* <fcntl.h> has it as AT_FDCWD, but declares open otherwise. */
  return (int)syscall(SYS_openat, current_folder, path, flags, mode);
}

int open64(const char* path, int flags, unsigned mode) { return open(path, flags, mode); }
