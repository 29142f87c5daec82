#pragma once

#include <string>

namespace ballast::tools {

struct LibraryOptions {
  std::string lapack_folder;  // empty for the system's reference LAPACK
  bool preload = false;
};

// Sets the loader's variables so that `program` gets Ballast's libblas.so.3, and a LAPACK that calls it.
// Warns of what will not reach Ballast.
void arrange_libraries(const LibraryOptions& options, const std::string& program);

}  // namespace ballast::tools
