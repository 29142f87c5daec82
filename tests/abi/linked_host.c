/* A program of the released C API. It returns 0 if its product is right, and prints the report. */
#include <ballast/ballast.h>
#include <stdio.h>

#ifndef BALLAST_DECLARE
#error This must be built against frozen headers, which alone have that macro.
#endif

static void print(void* stream, const char* text) { fputs(text, stream); }

int main(void) {
  const ballast_options options = {.size = sizeof(options), .strict = BALLAST_SWITCH_ON};
  ballast_handle* handle = NULL;
  const double a[] = {1, 2, 3, 4};
  double c[] = {1, 1, 1, 1};
  if (ballast_open(&options, &handle) != BALLAST_DONE ||
      ballast_dgemm(handle, BALLAST_ROW_MAJOR, BALLAST_NO_TRANSPOSE, BALLAST_TRANSPOSE, 2, 2, 2, 1, a, 2, a, 2, 10, c,
                    2) != BALLAST_DONE ||
      ballast_report(handle, print, stdout) != BALLAST_DONE) {
    fputs(ballast_last_error(), stderr);
    return 2;
  }
  ballast_close(handle);
  return c[0] == 15 && c[1] == 21 && c[2] == 21 && c[3] == 35 ? 0 : 1;
}
