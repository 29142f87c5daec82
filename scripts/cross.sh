#!/usr/bin/env bash
# Builds Ballast for another system, and runs its tests there if this machine can imitate that system.
# It installs or fetches what is missing. Anything after the folder goes to CMake.
source "$(dirname "$0")/common.sh"

system=${1:-}
[[ $system == windows || $system == aarch64 || $system == macos ]] ||
  usage_error "scripts/cross.sh windows|aarch64|macos [FOLDER [CMAKE OPTIONS...]]"
folder=$(realpath --canonicalize-missing "${2:-build/cross/$system}")
options=("${@:3}")
fetched=$folder/fetched
mkdir -p "$fetched"

# A machine that cannot get a tool skips the suite, as it would a test.
need() { "${@:2}" || exec tests/support/skip.sh "$1"; }

cross_build() {
  cmake -S . -B "$folder" -G Ninja --toolchain "cmake/toolchains/$system.cmake" -DCMAKE_UNITY_BUILD=ON \
    -DBALLAST_WERROR=ON "$@" "${options[@]}"
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

run_tests() {
  # PoCL would compile each kernel twice. Its cache is named here, because it runs outside the imitated system.
  POCL_WORK_GROUP_SPECIALIZATION=0 POCL_CACHE_DIR=$folder/tests/cache-home/pocl/kcache TESTS_FORBID_SKIPS=1 \
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --label-exclude long
}

# conda_packages NAME OPTIONS... makes the conda-forge environment $fetched/NAME, once.
conda_packages() {
  [[ -f $fetched/$1.done ]] && return
  micromamba create --quiet --yes --prefix "$fetched/$1" --channel conda-forge "${@:2}" && touch "$fetched/$1.done"
}

# Unpacks Debian's packages for Arm, and all that they need, into $fetched/root. The machine's own lists stay as they are.
arm_packages() {
  [[ -f $fetched/root.done ]] && return
  local state=$fetched/apt package
  mkdir -p "$state/lists/partial" "$state/archives/partial" "$fetched/root" && touch "$state/status"
  local apt=(apt-get --quiet=2 -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state"
    -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update && "${apt[@]}" install --download-only --no-install-recommends "$@" || return
  for package in "$state"/archives/*.deb; do dpkg --extract "$package" "$fetched/root" || return; done
  touch "$fetched/root.done"
}

fetch_zig() {
  [[ -x $fetched/python/ziglang/zig ]] && return
  /usr/bin/python3 -m venv "$fetched/venv" &&
    "$fetched/venv/bin/pip" install --quiet --disable-pip-version-check --target "$fetched/python" ziglang==0.17.1
}

for_windows() {
  need "MinGW and Wine" install_packages "${build_packages[@]}" "${windows_packages[@]}"
  need "OpenBLAS for Windows" conda_packages openblas --platform win-64 libopenblas=0.3.31
  cross_build
  export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
  # Only this one file is taken, because its folder has Microsoft's C runtime too, and Wine has its own.
  install -D "$fetched/openblas/Library/bin/openblas.dll" "$folder/tests/blas/openblas.dll"
  export WINEPATH="Z:$folder/bin;Z:$folder/tests/blas"
  # Wine's services would otherwise start inside a test, and keep its output open.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill' EXIT
  wineboot >/dev/null 2>&1
  run_tests
}

for_aarch64() {
  need "a compiler for Arm and QEMU" install_packages "${build_packages[@]}" "${aarch64_packages[@]}"
  need "PoCL for Arm" arm_packages pocl-opencl-icd ocl-icd-opencl-dev libblas3 libstdc++6
  local root=$fetched/root
  cross_build -DCMAKE_FIND_ROOT_PATH="$root"
  # QEMU looks for each absolute path under this folder first.
  export QEMU_LD_PREFIX=$root QEMU_SET_ENV=LD_PRELOAD=$folder/tests/lib/libemulated_children.so
  # That does not hold for access(), so PoCL finds its files only if it is loaded by its true path.
  export OCL_ICD_VENDORS=$folder/vendors
  mkdir -p "$OCL_ICD_VENDORS"
  echo "$root/usr/lib/aarch64-linux-gnu/libpocl.so.2" >"$OCL_ICD_VENDORS/pocl.icd"
  ln --symbolic --force blas/libblas.so.3 "$root/usr/lib/aarch64-linux-gnu/libblas.so.3"
  # PoCL links each kernel with the cross linker. The emulated processor is a plain one, which QEMU runs fastest.
  COMPILER_PATH=/usr/aarch64-linux-gnu/bin QEMU_CPU=cortex-a72 \
    LIBRARY_PATH=$(dirname "$(aarch64-linux-gnu-gcc -print-libgcc-file-name)"):/usr/aarch64-linux-gnu/lib run_tests
}

for_macos() {
  need "Python and LLVM's tools" install_packages cmake ninja-build "${macos_packages[@]}"
  need "zig" fetch_zig
  need "recent C++ headers" conda_packages headers --no-deps libboost-headers=1.91 cli11=2.7 fmt=12 nlohmann_json=3.12 \
    opencl-headers=2025
  export PATH=$fetched/python/ziglang:$PATH ZIG_GLOBAL_CACHE_DIR=$fetched/zig-cache ZIG_LOCAL_CACHE_DIR=$fetched/zig-cache
  cross_build -DBALLAST_BORROWED_HEADERS="$fetched/headers/include" -DBALLAST_BUILD_TESTS=OFF
  cmake --install "$folder" --prefix "$folder/prefix" >/dev/null
  tests/ports/check_macos_files.sh "$folder/prefix"
}

"for_$system"
