// Peers are other BLAS libraries, loaded at run time. Each function throws if its library is absent or cannot use the
// device.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/bench/contender.hpp"

namespace ballast::tools {

class OpenclSpace;

// Wraps the first of `files` that loads, which may be any library with the Fortran interface.
std::unique_ptr<Contender> make_fortran_blas(const std::vector<std::string>& files, HostSpace& space);
// Makes a bandwidth baseline, which moves the same number of bytes with the device's copy command or with memcpy.
std::unique_ptr<Contender> make_plain_copy(Space& space);

std::unique_ptr<Contender> make_clblast(OpenclSpace& space);
// Runs cuBLAS, without TF32, on the same physical device as `twin`.
std::unique_ptr<Contender> make_cublas(const OpenclSpace& twin);

}  // namespace ballast::tools
