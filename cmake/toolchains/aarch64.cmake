# Builds for Linux on 64-bit Arm with Debian's cross compiler. docs/platforms.md has the steps.
# CMAKE_FIND_ROOT_PATH names a tree that has the OpenCL loader for Arm.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(BALLAST_BORROWED_HEADERS /usr/include CACHE PATH "Holds the folders boost, CL, CLI, fmt and nlohmann")
