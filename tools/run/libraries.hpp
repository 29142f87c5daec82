#pragma once

#include <string>

namespace ballast::tools {

struct LibraryOptions {
  std::string lapack_folder;  // empty for the LAPACK that the program finds by itself
  bool preload = false;
};

// Sets the loader's variables so that Ballast stands in front of whatever BLAS and LAPACK `program` loads.
void arrange_libraries(const LibraryOptions& options, const std::string& program);

}  // namespace ballast::tools
