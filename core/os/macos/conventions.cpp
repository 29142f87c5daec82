#include "core/os/conventions.hpp"

namespace ballast {

constinit const Conventions this_system{.name = "macOS",
                                        .library_suffix = ".dylib",
                                        .program_suffix = "",
                                        .blas_file = "libblas.3.dylib",
                                        .lapack_file = "liblapack.3.dylib",
                                        .home_variable = "HOME",
                                        .cache_folder = "Library/Caches/ballast",
                                        .data_folder = "Library/Application Support/ballast",
                                        .search_variable = "DYLD_LIBRARY_PATH",
                                        .list_separator = ':',
                                        .has_run_paths = true,
                                        .has_preloading = false};

std::vector<std::string> files_of(KnownLibrary library) {
  switch (library) {
    // Every Mac has Accelerate, and it alone uses the matrix units of Apple's processors.
    case KnownLibrary::cpu_blas: return {"/System/Library/Frameworks/Accelerate.framework/Accelerate"};
    case KnownLibrary::openblas:
      return {"libopenblas.0.dylib", "/opt/homebrew/opt/openblas/lib/libopenblas.0.dylib",
              "/usr/local/opt/openblas/lib/libopenblas.0.dylib"};
    case KnownLibrary::netlib_blas:
      return {"/opt/homebrew/opt/lapack/lib/libblas.3.dylib", "/usr/local/opt/lapack/lib/libblas.3.dylib"};
    case KnownLibrary::clblast: return {"libclblast.1.dylib", "/opt/homebrew/lib/libclblast.1.dylib"};
    case KnownLibrary::cuda: return {"libcuda.dylib"};
    case KnownLibrary::cublas: return {"libcublas.dylib"};
    case KnownLibrary::cusolver: return {"libcusolver.dylib"};
    case KnownLibrary::nvblas: return {"libnvblas.dylib"};
    case KnownLibrary::opencl_loader: break;
  }
  return {"/System/Library/Frameworks/OpenCL.framework/OpenCL"};
}

}  // namespace ballast
