/* A library that makes the file "loading" when it is loaded, and stays in its constructor until that file is gone. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <unistd.h>

__attribute__((constructor)) static void load_slowly(void) {
  close(creat("loading", 0600));
  while (access("loading", F_OK) == 0) usleep(1000);
}
