#!/usr/bin/env bash
# Tests the Python package. Usage: check.sh MODE BUILD_FOLDER
#   environment       installs the tests' wheels, which tests/preload shares
#   assemble          lays the package out from the build as a wheel has it, compiling only the extension
#   test, test_long   run pytest on that package
#   requirements      configures as pip does on a machine that lacks some C++ libraries
#   pip, git_url, manylinux   install the package as users do, and use it outside the checkout
set -euo pipefail
mode=$1 build=$2
source=$(cd "$(dirname "$0")/../.." && pwd)
python=$build/tests/wheels/bin/python
assembled=$build/tests/python-package
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# As in tests/support/main.cpp, the user's settings are hidden and the tests share their kernels.
for variable in "${!BALLAST_@}"; do [[ $variable == BALLAST_DEVICE ]] || unset "$variable"; done
unset PYTHONDONTWRITEBYTECODE # Each process would compile NumPy anew.
export XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$build/tests/cache-home
export POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl/kcache OPENBLAS_NUM_THREADS=1 PIP_DISABLE_PIP_VERSION_CHECK=1

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

skip() { "$source/tests/support/skip.sh" "$1" || exit; }

need() { command -v "$1" >/dev/null || skip "$1"; }

check_environment() {
  { [[ -x $python ]] || python3 -m venv "$build/tests/wheels"; } &&
    "$python" -m pip install --quiet --no-compile --retries=1 --only-binary=:all: \
      --requirement "$source/tests/python/requirements.txt" && return
  skip "the wheels of tests/python/requirements.txt"
}

check_assemble() {
  rm -rf "$assembled"
  "$python" -c 'import nanobind' || skip nanobind
  "$python" -c 'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' || skip "Python's headers"
  mkdir -p "$assembled"
  cp -r "$source/python/ballast" "$assembled"
  cmake --install "$build" --prefix "$assembled/ballast" >/dev/null
  # Without a build type nothing is optimised, which halves the time.
  cmake -S "$source/python" -B "$build/tests/python-extension" --log-level=WARNING -DBALLAST_PREBUILT=ON \
    "-DCMAKE_INSTALL_PREFIX=$assembled/ballast" "-DPython_EXECUTABLE=$python" -DCMAKE_UNITY_BUILD=ON \
    "-D$(grep ^BALLAST_WERROR: "$build/CMakeCache.txt")"
  cmake --build "$build/tests/python-extension" --target install
}

# Takes the interpreter, and then arguments for pytest.
run_pytest() {
  TESTS_BUILD_FOLDER=$build "$1" -m pytest -q -p no:cacheprovider -p no:hypothesispytest \
    "$source/tests/python" "${@:2}"
}

test_assembled() {
  [[ -d $assembled ]] || skip "the assembled package"
  PYTHONPATH=$assembled run_pytest "$python" -m "$1"
}

check_test() { test_assembled "not long"; }

check_test_long() { test_assembled long; }

check_requirements() {
  if cmake -S "$source/python" -B lacking -DCMAKE_DISABLE_FIND_PACKAGE_{Boost,CLI11}=ON >output 2>&1; then
    fail "the build went on without Boost"
  fi
  grep -x ' *sudo apt install libboost-dev libcli11-dev' output || fail "no advice in: $(cat output)"
}

# Installs what pip's arguments name into a new environment, and tests it there.
install_and_test() {
  python3 -m venv "an environment"
  local bin="$work/an environment/bin"
  "$bin/python" -m pip install --quiet "$@"
  "$bin/ballast" run --backend opencl --strict --report report.json -- \
    "$bin/python" -c 'import numpy; a = numpy.ones((9, 9)); assert (a @ (a + 1) == 18).all()'
  grep -q '"opencl": [1-9]' report.json || fail "OpenCL computed nothing under ballast run"
  if find "an environment"/lib/*/site-packages/ballast -type f -exec readelf -d {} + 2>/dev/null |
    grep -E 'R(UN)?PATH.*(\[|:)/'; then
    fail "a search path is not relative"
  fi
  "$bin/python" -m pip install --quiet --no-compile --requirement "$source/tests/python/requirements.txt"
  run_pytest "$bin/python" -m "not long"
}

check_pip() { install_and_test "$source"; }

# The repository is made from the working tree, so that changes are tested before they are committed.
check_git_url() {
  need git
  git -C "$source" rev-parse 2>/dev/null || skip "a git checkout"
  git init --quiet --bare --initial-branch=main ballast.git
  local git=(git --git-dir="$work/ballast.git" --work-tree="$source" -c user.name=test -c user.email=)
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --message "Working tree"
  install_and_test "git+file://$work/ballast.git"
}

check_manylinux() {
  need micromamba
  "$source/scripts/wheel.sh" "$work/dist"
  install_and_test dist/ballast_blas-*manylinux_2_28*.whl
}

"check_$mode"
echo passed
