/* A program under QEMU cannot start another one for Arm, unless root has told the kernel about QEMU. The emulated
 * system preloads this library, which starts such a program through QEMU. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { most_words = 1024 };

typedef struct {
  char* words[most_words];
  char* variables[most_words];
} Command;

/* QEMU sets the variable again for each emulated program. The machine's own programs could not load this library. */
__attribute__((constructor)) static void hide_from_children(void) { unsetenv("LD_PRELOAD"); }

static int is_for_arm(const char* file) {
  Elf64_Ehdr header = {0};
  const int descriptor = open(file, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return 0;
  const int is_read = read(descriptor, &header, sizeof(header)) > 0;
  close(descriptor);
  return is_read && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_machine == EM_AARCH64;
}

/* A program's own LD_PRELOAD would replace the one that loads this library. */
static char* with_this_library(char* variable) {
  static char joined[16384];
  Dl_info own;
  if (strncmp(variable, "LD_PRELOAD=", 11) != 0 || dladdr(joined, &own) == 0) return variable;
  snprintf(joined, sizeof(joined), "%s:%s", variable, own.dli_fname);
  return joined;
}

/* The dynamic linker's variables are meant for the program, and not for QEMU itself. */
static Command emulated(char* const* words, char* const* variables) {
  Command command = {.words = {"qemu-aarch64"}};
  int word = 1, variable = 0;
  for (; *variables != NULL && variable < most_words - 1; ++variables) {
    if (strncmp(*variables, "LD_", 3) == 0) {
      command.words[word++] = "-E";
      command.words[word++] = with_this_library(*variables);
    } else {
      command.variables[variable++] = *variables;
    }
  }
  while (*words != NULL && word < most_words - 1) command.words[word++] = *words++;
  return command;
}

int posix_spawnp(pid_t* child, const char* file, const posix_spawn_file_actions_t* files,
                 const posix_spawnattr_t* attributes, char* const words[], char* const variables[]) {
  __typeof__(posix_spawnp)* next = NULL;
  *(void**)&next = dlsym(RTLD_NEXT, "posix_spawnp");
  if (!is_for_arm(file)) return next(child, file, files, attributes, words, variables);
  const Command command = emulated(words, variables);
  return posix_spawn(child, "/usr/bin/qemu-aarch64", files, attributes, command.words, command.variables);
}

int execvp(const char* file, char* const words[]) {
  if (!is_for_arm(file)) return execvpe(file, words, environ);
  const Command command = emulated(words, environ);
  return execve("/usr/bin/qemu-aarch64", command.words, command.variables);
}
