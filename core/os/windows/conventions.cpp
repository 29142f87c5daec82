#include "core/os/conventions.hpp"

namespace ballast {

constinit const Conventions this_system{.name = "Windows",
                                        .library_suffix = ".dll",
                                        .program_suffix = ".exe",
                                        .blas_file = "libblas.dll",
                                        .lapack_file = "liblapack.dll",
                                        .home_variable = "LOCALAPPDATA",
                                        .cache_folder = "Ballast\\cache",
                                        .data_folder = "Ballast",
                                        .search_variable = "PATH",
                                        .list_separator = ';',
                                        .has_run_paths = false,
                                        .has_preloading = false};

std::vector<std::string> files_of(KnownLibrary library) {
  switch (library) {
    case KnownLibrary::cpu_blas:
      return {"libopenblas.dll", "openblas.dll", "libblis-4.dll", "mkl_rt.3.dll",
              "mkl_rt.2.dll",    "mkl_rt.dll",   "libblas.dll"};
    case KnownLibrary::openblas: return {"libopenblas.dll", "openblas.dll"};
    case KnownLibrary::netlib_blas: return {"libblas.dll"};
    case KnownLibrary::clblast: return {"clblast.dll", "libclblast.dll"};
    case KnownLibrary::cuda: return {"nvcuda.dll"};
    case KnownLibrary::cublas: return {"cublas64_13.dll", "cublas64_12.dll", "cublas64_11.dll"};
    case KnownLibrary::cusolver: return {"cusolver64_12.dll", "cusolver64_11.dll"};
    case KnownLibrary::nvblas: return {"nvblas64_13.dll", "nvblas64_12.dll"};
    case KnownLibrary::opencl_loader: break;
  }
  return {"OpenCL.dll"};
}

}  // namespace ballast
