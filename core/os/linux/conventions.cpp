#include "core/os/conventions.hpp"

namespace ballast {

constinit const Conventions this_system{.name = "Linux",
                                        .library_suffix = ".so",
                                        .program_suffix = "",
                                        .blas_file = "libblas.so.3",
                                        .lapack_file = "liblapack.so.3",
                                        .home_variable = "HOME",
                                        .cache_folder = ".cache/ballast",
                                        .data_folder = ".local/share/ballast",
                                        .search_variable = "LD_LIBRARY_PATH",
                                        .list_separator = ':',
                                        .has_run_paths = true,
                                        .has_preloading = true};

std::vector<std::string> files_of(KnownLibrary library) {
  switch (library) {
    // The full paths find the machine's libblas.so.3 when that bare name means Ballast's own.
    case KnownLibrary::cpu_blas:
      return {"libopenblas.so.0",
              "libblis.so.4",
              "libblis.so.3",
              "libmkl_rt.so.3",
              "libmkl_rt.so.2",
              "libmkl_rt.so",
              "libblas.so.3",
              ("/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/libblas.so.3"),
              ("/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/blas/libblas.so.3"),
              "/usr/lib64/libblas.so.3"};
    case KnownLibrary::openblas: return {"libopenblas.so.0"};
    case KnownLibrary::netlib_blas: return {"/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/blas/libblas.so.3"};
    case KnownLibrary::clblast: return {"libclblast.so.1", "libclblast.so"};
    case KnownLibrary::cuda: return {"libcuda.so.1"};
    case KnownLibrary::cublas:
      return {"libcublas.so.13", "libcublas.so.12", "libcublas.so.11", "/usr/local/cuda/lib64/libcublas.so"};
    case KnownLibrary::cusolver:
      return {"libcusolver.so.12", "libcusolver.so.11", "/usr/local/cuda/lib64/libcusolver.so"};
    case KnownLibrary::nvblas: return {"libnvblas.so.13", "libnvblas.so.12", "/usr/local/cuda/lib64/libnvblas.so"};
    case KnownLibrary::opencl_loader: break;
  }
  return {"libOpenCL.so.1"};
}

}  // namespace ballast
