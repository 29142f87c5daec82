#pragma once

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {

// Returns the folder of a conda-forge environment with these packages, which is made at its first use.
inline std::filesystem::path conda_environment(const std::string& name, const std::vector<std::string>& packages) {
  std::filesystem::path folder = built("tests/conda") / name;
  std::vector<std::string> command{"micromamba", "create", "--quiet",   "--yes",
                                   "--prefix",   folder,   "--channel", "conda-forge"};
  command.insert(command.end(), packages.begin(), packages.end());
  if (!exists(folder / "lib")) run_program(command);
  return folder;
}

// Returns an environment with NumPy and SciPy, whose lib/libblas.so.3 is "mkl" or "blis".
inline std::filesystem::path conda_python_on(const std::string& blas) {
  return conda_environment(blas, {"python=3.12", "numpy=2.5.4", "scipy=1.18.1", "libblas=3.11.0=*_" + blas});
}

}  // namespace ballast::test
