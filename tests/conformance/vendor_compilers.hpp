// Compiles programs for GPUs that are not there, with the compilers that their drivers are built on.
#pragma once

#include <optional>
#include <string>

#include "backends/opencl/model/program.hpp"

namespace ballast::test {

struct Compiled {
  std::string errors;    // This is empty if the program compiled.
  std::string assembly;  // For NVIDIA, this is the PTX.
  // Each of these is the largest among the program's kernels.
  long registers = 0;
  long spills = 0;  // This counts spilt registers, or their bytes.
  // On AMD, registers and local memory let this many waves share a SIMD unit. It is the least among the kernels.
  std::optional<long> occupancy{};
};

// `libraries` is the folder of ROCm's bitcode files.
Compiled compile_for_amd(const opencl::Program& program, const std::string& architecture, const std::string& libraries);
// `device` is a name that ocloc knows.
Compiled compile_for_intel(const opencl::Program& program, const std::string& device);
// NVIDIA's own front end needs a card, so clang writes the PTX for ptxas.
Compiled compile_for_nvidia(const opencl::Program& program, const std::string& architecture);

}  // namespace ballast::test
