#!/usr/bin/env bash
# Uses Ballast from outside the checkout, in the three ways that it can be had.
# Usage: check.sh install|deb|fetch SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
mode=$1 source=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset BALLAST_TUNING_DB BALLAST_CACHE_DIR LD_LIBRARY_PATH
export XDG_DATA_HOME=$work/data

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() { "$source/tests/support/skip.sh" "$1" || exit; }

need() { command -v "$1" >/dev/null || skip "$1"; }

# Runs a program that makes one product. OpenCL must compute it, with no library from the build tree.
expect_on_opencl() {
  rm -f report.json loaded.*
  BALLAST_BACKEND=opencl BALLAST_STRICT=1 BALLAST_REPORT=report.json LD_DEBUG=libs LD_DEBUG_OUTPUT=loaded "$@" >output
  grep -q '"opencl": [1-9]' report.json || fail "OpenCL computed nothing for $*"
  grep -q 'calling init: .*libballast_opencl.so' loaded.* || fail "the loader's log does not show the plugin"
  if grep -F "$build/lib" loaded.*; then fail "$* uses the build tree"; fi
}

build_project() {
  cmake -S "$1" -B "$2" "${@:3}" >/dev/null
  cmake --build "$2" --parallel "$(nproc)"
}

# The examples come from the prefix, as a user's would.
use_prefix() {
  local prefix=$1 examples=$1/share/doc/ballast/examples
  if grep -rIF -e "$source" -e "$build" "$prefix"; then fail "an installed file names the source or build tree"; fi
  if find "$prefix" -type f -exec readelf -d {} + 2>/dev/null | grep -E 'R(UN)?PATH.*(\[|:)/'; then
    fail "a search path is not relative"
  fi
  build_project "$examples/first_gemm" with-cmake "-DCMAKE_PREFIX_PATH=$prefix"
  expect_on_opencl with-cmake/first_gemm
  # Linked with the installed drop-in's name alone, as an unmodified program is.
  cc "$source/tests/netlib/blas_client.c" -o blas_client -L"$prefix/lib/ballast/blas" -lblas -ldl
  expect_on_opencl "$prefix/bin/ballast" run -- ./blas_client
}

check_install() {
  need pkg-config
  need python3
  cmake --install "$build" --prefix "$work/first" >/dev/null
  local prefix="$work/moved here" flags
  mv first "$prefix"
  use_prefix "$prefix"
  python3 "$source/tests/manual/check_links.py" "$prefix/share/doc/ballast"

  # shellcheck disable=SC2162 # pkg-config escapes the space with a backslash
  read -a flags < <(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs ballast)
  c++ -std=c++20 "$prefix/share/doc/ballast/examples/first_gemm/first_gemm.cpp" "${flags[@]}" "-Wl,-rpath,$prefix/lib" -o with-pkg-config
  expect_on_opencl ./with-pkg-config

  build_project "$prefix/share/doc/ballast/examples/backend" backend "-DCMAKE_PREFIX_PATH=$prefix"
  "$prefix/bin/ballast" check --backend backend/libplain_backend.so --precision d

  (cd "$build" && find bin/ballast lib/libballast.so* lib/ballast ! -type d) | while read -r file; do
    [[ -e $prefix/$file ]] || fail "$file is built, but not installed"
  done
}

check_deb() {
  need dpkg-shlibdeps
  need file
  compgen -G '/usr/lib/*/lapack/liblapack.so.3' >/dev/null || skip liblapack3
  cpack --config "$build/CPackConfig.cmake" -B packed
  dpkg-deb --field packed/ballast_*.deb Depends | grep libopencl1 || fail "the package does not depend on an ICD loader"
  dpkg-deb --extract packed/ballast_*.deb root
  [[ ! -e root/usr/lib/libblas.so.3 ]] || fail "the package would displace the system's BLAS"
  use_prefix "$work/root/usr"
}

# The repository is made from the working tree, so that changes are tested before they are committed.
check_fetch() {
  need git
  git -C "$source" rev-parse 2>/dev/null || skip "a git checkout"
  git init --quiet --bare --initial-branch=main ballast.git
  local git=(git --git-dir="$work/ballast.git" --work-tree="$source" -c user.name=test -c user.email=)
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --message "Working tree"
  cp -r "$source/examples/first_gemm" project
  cmake -S project -B fetched "-DBALLAST_GIT_URL=file://$work/ballast.git" -DCMAKE_UNITY_BUILD=ON >/dev/null
  cmake --build fetched --parallel "$(nproc)" --target first_gemm
  expect_on_opencl fetched/first_gemm
}

"check_$mode"
echo passed
