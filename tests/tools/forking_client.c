/* Makes one BLAS call, then forks a child that makes two and ends as the argument says, then makes one more. */
#define _GNU_SOURCE
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void cblas_saxpy(int n, float alpha, const float* x, int incx, float* y, int incy);

static void call(void) {
  const float x[2] = {1, 2};
  float y[2] = {10, 20};
  cblas_saxpy(2, 2, x, 1, y, 1);
  if (y[0] != 12 || y[1] != 24) _exit(1);
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const char* const ending = argv[1];
  call();
  if (strcmp(ending, "alone") == 0) return 0;
  /* Enough for a report as JSON, but not for a journal. */
  if (strcmp(ending, "small-files") == 0) setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, 2000});
  if (fork() == 0) {
    if (strcmp(ending, "idle") == 0) _exit(0);
    call();
    call();
    if (strcmp(ending, "_exit") == 0) _exit(0);
    if (strcmp(ending, "term") == 0) raise(SIGTERM);
    if (strcmp(ending, "kill") == 0) raise(SIGKILL);
    if (strcmp(ending, "exec") == 0) execl(argv[0], argv[0], "alone", NULL);
    return 0;
  }
  wait(NULL);
  call();
  return 0;
}
