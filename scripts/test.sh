#!/usr/bin/env bash
# Installs what is missing, builds into build/ and runs the tests. --long adds the slow suites.
source "$(dirname "$0")/common.sh"

case "$*" in
  "") selection=(--label-exclude long) ;;
  --long) selection=() test_packages+=("${long_test_packages[@]}") ;;
  *) usage_error "scripts/test.sh [--long]" ;;
esac

want_packages "${build_packages[@]}" "${demo_packages[@]}" "${test_packages[@]}"
build -DBALLAST_BUILD_TESTS=ON
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)" "${selection[@]}"
