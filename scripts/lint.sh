#!/usr/bin/env bash
# Checks the format of every source file, then runs shellcheck, mypy and clang-tidy.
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
on_files '*.py' ':!tests' -- mypy --strict --ignore-missing-imports

# clang-tidy reads the build's unity files, which include generated sources and, by design, .cpp files.
build -DBALLAST_BUILD_TESTS=ON
run-clang-tidy -p build -quiet -j "$(nproc)" -checks=-bugprone-suspicious-include
