#!/usr/bin/env bash
# Installs what is missing, builds into build/ and runs an unmodified Armadillo program on OpenCL.
source "$(dirname "$0")/common.sh"

case "$*" in
  "" | --force-defaults) ;;
  *) usage_error "scripts/demo.sh [--force-defaults]" ;;
esac

want_packages "${build_packages[@]}" "${demo_packages[@]}"
if is_configured; then build; else build -DBALLAST_BUILD_TESTS=OFF; fi
if [[ ! -x build/bin/ridge_regression ]]; then
  say "the demo needs Armadillo (libarmadillo-dev); build/bin/dlopen_host runs without it"
  exit 1
fi
report=build/demo-report.json
rm -f "$report"
build/bin/ballast run --backend opencl --summary --report "$report" "$@" -- build/bin/ridge_regression
if ! grep -Eq '"opencl": [1-9]' "$report"; then
  say "no call ran on OpenCL; build/bin/ballast info shows the devices"
  exit 1
fi
