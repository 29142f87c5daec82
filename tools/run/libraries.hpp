#pragma once

#include <string>

namespace ballast::tools {

struct LibraryOptions {
  std::string lapack_folder;  // If it is empty, the program keeps the LAPACK that it finds by itself.
  bool preload = false;
};

// Sets the dynamic loader's variables so that Ballast intercepts calls to whichever BLAS and LAPACK `program` loads.
void arrange_libraries(const LibraryOptions& options, const std::string& program);

}  // namespace ballast::tools
