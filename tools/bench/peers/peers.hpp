// Other BLAS libraries, loaded at run time. Each function throws if its library is absent or cannot use the device.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/bench/contender.hpp"

namespace ballast::tools {

class OpenclSpace;

// Any library with the Fortran names: the first of `files` that loads.
std::unique_ptr<Contender> make_fortran_blas(const std::vector<std::string>& files, HostSpace& space);
// No BLAS: the copy command of the device, or memcpy, on as many bytes.
std::unique_ptr<Contender> make_plain_copy(Space& space);

std::unique_ptr<Contender> make_clblast(OpenclSpace& space);
// On the same physical device as `twin`, without TF32.
std::unique_ptr<Contender> make_cublas(const OpenclSpace& twin);

}  // namespace ballast::tools
