#!/usr/bin/env bash
# Builds test programs under ASan and UBSan, or under TSan, into build-address/ or build-thread/, and runs them.
source "$(dirname "$0")/common.sh"

case "${1:-}" in
  address) sanitizers=address,undefined ;;
  thread) sanitizers=thread ;;
  *) usage_error "scripts/sanitize.sh address|thread [TEST...]" ;;
esac
folder=build-$1
shift
# Tests that load Ballast into a program of the system's cannot run under a sanitizer.
(($# > 0)) || set -- abi_test reference_test host_test pipeline_test verify_test guest_test

want_packages "${build_packages[@]}" libgtest-dev libgmock-dev
cmake -S . -B "$folder" -G Ninja -DBALLAST_SANITIZE="$sanitizers" -DCMAKE_UNITY_BUILD=ON -DCMAKE_BUILD_TYPE=Sanitize \
  -DCMAKE_C_FLAGS_SANITIZE="-O1 -g1" -DCMAKE_CXX_FLAGS_SANITIZE="-O1 -g1"
cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"

# Tests preload libraries of their own, and NVIDIA's driver maps memory in ASan's gap. GCC's leak checker misreads
# the thread-local blocks of libraries that dlopen loads, and crashes.
export ASAN_OPTIONS=verify_asan_link_order=0:protect_shadow_gap=0:intercept_tls_get_addr=0
export LSAN_OPTIONS="suppressions='$PWD/tests/guest/driver_leaks.supp':print_suppressions=0"
export UBSAN_OPTIONS=print_stacktrace=1
export TSAN_OPTIONS="suppressions='$PWD/tests/guest/driver_races.supp':halt_on_error=1:die_after_fork=0:atexit_sleep_ms=0"
names=$(IFS='|' && echo "$*")
ctest --test-dir "$folder" --output-on-failure --no-tests=error --tests-regex "^($names)\$"
