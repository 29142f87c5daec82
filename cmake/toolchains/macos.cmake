# Builds for macOS on Apple's processors with zig, which must be on the PATH. docs/platforms.md has the steps.
# BALLAST_BORROWED_HEADERS must be given, because zig's clang is too new for Debian 12's Boost.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos.13.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.13.0)
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "zig ar qc <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "zig ranlib <TARGET>")
endforeach()
# zig cannot edit a file's run paths, so they are final from the start and CMake never calls this tool.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_NAME_TOOL false)
