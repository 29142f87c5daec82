#!/usr/bin/env bash
# SKIP_UNLESS of skip.hpp, for scripts and for tests that CMake could not build. Usage: skip.sh NEED
if [[ ${TESTS_FORBID_SKIPS:-} == 1 ]] && ! grep -qxF -- "$1" "$(dirname "$0")/../expected_skips.txt"; then
  echo "FAILED: unexpected skip: a test needs $1"
  exit 1
fi
echo "Skipped: needs $1"
exit 77
