# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that the other scripts need, and how they are installed.

build_packages=(g++ cmake ninja-build libboost-dev libcli11-dev libfmt-dev nlohmann-json3-dev ocl-icd-opencl-dev
  pocl-opencl-icd)
demo_packages=(libarmadillo-dev libblas-dev liblapack-dev)
# A test that needs more than GoogleTest is skipped, with a message, where its package is missing.
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev libopenblas0-pthread libblas-test liblapack-test
  python3-numpy python3-scipy python3-pytest python3-hypothesis python3-venv clang oclgrind locales
  clang-22 rocm-device-libs libclblast-dev clblast-tests
  r-base-core openmpi-bin scalapack-mpi-test pkg-config git file dpkg-dev)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64 googletest)
aarch64_packages=(g++-aarch64-linux-gnu qemu-user googletest)
macos_packages=(python3-venv llvm)
long_test_packages=(python3-dev python3-pyopencl intel-opencl-icd libclc-15 mesa-opencl-icd
  "${windows_packages[@]}" "${aarch64_packages[@]}" "${macos_packages[@]}")
lint_packages=(clang-format clang-tidy-22 shellcheck mypy python3-venv git)

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

is_installed() { [[ $(dpkg-query --show --showformat='${Status}' "$1" 2>/dev/null) == *"ok installed"* ]]; }

is_offered() { [[ $(LC_ALL=C apt-cache policy "$1" 2>/dev/null) == *"Candidate: "[0-9]* ]]; }

apt_as_root() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet=2 -o Acquire::http::Timeout=15 \
    -o Acquire::Retries=1 -o DPkg::Lock::Timeout=120 "$@"
}

# Installs what it can of the given packages. Fails, with the cause, if any is still missing.
install_packages() {
  local package missing=() offered=() unknown=()
  if ! command -v apt-get >/dev/null; then
    say "this system has no apt-get, so it needs its own versions of: $*"
    return 1
  fi
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  say "missing packages: ${missing[*]}"
  if ((EUID != 0)) && ! { command -v sudo >/dev/null && sudo true; }; then
    say "installing them needs root or sudo: apt-get install ${missing[*]}"
    return 1
  fi
  apt_as_root update || say "apt-get update failed"
  for package in "${missing[@]}"; do
    if is_offered "$package"; then offered+=("$package"); else unknown+=("$package"); fi
  done
  if ((${#offered[@]} > 0)); then
    say "installing ${offered[*]}"
    apt_as_root install --no-install-recommends "${offered[@]}" >/dev/null || { say "apt-get install failed"; return 1; }
  fi
  ((${#unknown[@]} == 0)) || { say "apt-get cannot find: ${unknown[*]}"; return 1; }
}

# What is missing may be optional, or installed by other means; CMake names whatever it cannot do without.
want_packages() { install_packages "$@" || say "going on with what is installed"; }
