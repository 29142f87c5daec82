// Says what files are called on this system, and where its users expect them.
#pragma once

#include <string>
#include <vector>

namespace ballast {

struct Conventions {
  const char* name;
  const char* library_suffix;
  const char* program_suffix;
  const char* blas_file;  // Programs ask for the system's BLAS by this name, and for its LAPACK by the next.
  const char* lapack_file;
  const char* home_variable;  // The default folders are under the one that this variable names.
  const char* cache_folder;   // This and the next are relative to that folder.
  const char* data_folder;
  const char* search_variable;  // It lists the folders in which the dynamic linker looks for libraries.
  char list_separator;
  bool has_run_paths;   // A library records the folders of those that it needs.
  bool has_preloading;  // `ballast run` can stand in front of any BLAS, whatever its file is called.
};

extern const Conventions this_system;

enum class KnownLibrary { opencl_loader, cpu_blas, openblas, netlib_blas, clblast, cuda, cublas, cusolver, nvblas };

// Returns the names to load the library by, with the best first. There is at least one.
std::vector<std::string> files_of(KnownLibrary library);

}  // namespace ballast
