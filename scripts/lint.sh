#!/usr/bin/env bash
# Checks the format of every source file, then runs shellcheck, mypy, ruff and clang-tidy.
source "$(dirname "$0")/common.sh"
(($# == 0)) || usage_error "scripts/lint.sh"

# Runs a command on the files, tracked or new, that match the patterns before `--`.
on_files() {
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  git ls-files -z --cached --others --exclude-standard "${patterns[@]}" | xargs -0 --no-run-if-empty "${@:2}"
}

want_packages "${build_packages[@]}" "${demo_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"
on_files '*.c' '*.h' '*.cpp' '*.hpp' '*.cl' -- clang-format --dry-run --Werror
on_files '*.sh' .ci/run -- shellcheck --external-sources --source-path=scripts
on_files '*.py' ':!tests' ':!python' -- mypy --strict --ignore-missing-imports
mypy --strict --ignore-missing-imports python/ballast python/benchmarks

# Debian has no ruff and no nanobind.
/usr/bin/python3 -m venv build/lint/python
build/lint/python/bin/pip install --quiet --disable-pip-version-check ruff==0.16.9 nanobind==3.1.0
on_files '*.py' -- build/lint/python/bin/ruff check --no-cache
on_files '*.py' -- build/lint/python/bin/ruff format --no-cache --check

# clang-tidy needs the compile commands and the tests' precompiled headers but no build, so it has its own folder and can
# run beside the tests. It reads the unity files, which include .cpp files by design, and leaves out generated sources.
cmake --fresh -S . -B build/lint -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DBALLAST_BUILD_TESTS=ON \
  -DCMAKE_UNITY_BUILD=ON --log-level=WARNING
ninja -C build/lint --quiet tests/support/CMakeFiles/rules_test.dir/cmake_pch.hxx.pch
run-clang-tidy-22 -p build/lint -quiet -hide-progress -j "$(nproc)" '^(?!.*/build/lint/.*\.(cpp|hxx\.cxx)$)'

# pip builds the Python extension, so it has no compile commands. Its files are read as one, like a unity file.
clang-tidy-22 --quiet --header-filter=/extension/ python/extension/module.cpp -- -std=c++20 -I. -Iplugin_api/include \
  -DBALLAST_VERSION='""' -includepython/extension/{calls,handles,stack}.cpp \
  -isystem "$(build/lint/python/bin/python -m nanobind --include_dir)" \
  -isystem "$(build/lint/python/bin/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
