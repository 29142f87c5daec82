# Builds for Windows x64 with Debian's MinGW. docs/platforms.md has the steps.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(BALLAST_BORROWED_HEADERS /usr/include CACHE PATH "Holds the folders boost, CL, CLI, fmt and nlohmann")
