#!/usr/bin/env bash
# Builds a manylinux wheel into dist/ or the given folder, for the python3 on the PATH. One that is built by Python 3.12
# or later also serves every later release. The compiler and glibc 2.28's headers come from conda-forge.
output=$(realpath --canonicalize-missing "${1:-$(dirname "$0")/../dist}")
source "$(dirname "$0")/common.sh"
(($# <= 1)) || usage_error "scripts/wheel.sh [FOLDER]"
work=$PWD/build/wheel

if [[ $(uname -sm) != "Linux x86_64" ]] || ! command -v micromamba >/dev/null; then
  say "this script needs Linux on x86-64 and micromamba; pip wheel . builds a wheel for this machine alone"
  exit 1
fi
toolchain=$work/toolchain
[[ -d $toolchain ]] || micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
  gxx_linux-64=14 sysroot_linux-64=2.28 cli11 clhpp fmt libboost-devel nlohmann_json ocl-icd
python3 -m venv --clear "$work/python"
export PATH=$work/python/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet auditwheel==6.8.2 patchelf wheel

# Each library carries its own fmt and C++ runtime, because an old system lacks the symbols of a new one. The
# unwinder stays shared, because the C library ends Python's daemon threads with that one.
export CC=$toolchain/bin/x86_64-conda-linux-gnu-gcc CXX=$toolchain/bin/x86_64-conda-linux-gnu-g++
export CXXFLAGS=-DFMT_HEADER_ONLY CMAKE_PREFIX_PATH=$toolchain
export LDFLAGS="-static-libstdc++ -Wl,--exclude-libs,libstdc++.a,--as-needed"
rm -rf "$work/unrepaired" "$work/unpacked"
pip wheel --quiet --no-deps --wheel-dir "$work/unrepaired" --config-settings "build-dir=$work/build" .

# The ICD loader must be the machine's, which knows where the drivers are. So it is not bundled, and the search path
# that this compiler gives every file, which leads to the toolchain's own loader, is removed.
wheel unpack --dest "$work/unpacked" "$work"/unrepaired/*.whl
find "$work"/unpacked/*/ballast/{bin,lib,_native*.so} -type f \
  -exec patchelf --shrink-rpath --allowed-rpath-prefixes /nowhere {} +
wheel pack --dest-dir "$work/unrepaired" "$work"/unpacked/*
auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --exclude libOpenCL.so.1 --wheel-dir "$output" \
  "$work"/unrepaired/*.whl
