/* Preloaded, it makes the folder in FULL_DISK run out of space, and the one in READ_ONLY_DISK refuse every change.
 * Permissions cannot do that to root. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define NEXT(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static bool is_on(const char* disk, const char* path) {
  const char* folder = getenv(disk);
  return folder != NULL && strncmp(path, folder, strlen(folder)) == 0;
}

static int fail_with(int error) {
  errno = error;
  return -1;
}

/* A file gets its first 100 bytes. */
ssize_t pwrite(int descriptor, const void* bytes, size_t count, off_t offset) {
  char link[64];
  char path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  if (readlink(link, path, sizeof path - 1) > 0 && is_on("FULL_DISK", path)) {
    if (offset > 0) return fail_with(ENOSPC);
    if (count > 100) count = 100;
  }
  return NEXT(pwrite)(descriptor, bytes, count, offset);
}

int open(const char* path, int flags, ...) {
  if ((flags & O_CREAT) == 0) return NEXT(open)(path, flags);
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  return is_on("READ_ONLY_DISK", path) ? fail_with(EROFS) : NEXT(open)(path, flags, mode);
}

int statvfs(const char* restrict path, struct statvfs* restrict disk) {
  const int status = NEXT(statvfs)(path, disk);
  if (is_on("FULL_DISK", path)) disk->f_bfree = disk->f_bavail = 0;
  return status;
}

#define REFUSE_IF_READ_ONLY(function, parameters, ...) \
  int function parameters { return is_on("READ_ONLY_DISK", path) ? fail_with(EROFS) : NEXT(function)(__VA_ARGS__); }

REFUSE_IF_READ_ONLY(mkdir, (const char* path, mode_t mode), path, mode)
REFUSE_IF_READ_ONLY(rename, (const char* from, const char* path), from, path)
REFUSE_IF_READ_ONLY(remove, (const char* path), path)
REFUSE_IF_READ_ONLY(unlink, (const char* path), path)
