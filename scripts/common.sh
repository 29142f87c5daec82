# shellcheck shell=bash
# Sourced by each script: moves to the repository's root, and builds into build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

usage_error() {
  say "usage: $1"
  exit 2
}

is_configured() { [[ -f build/build.ninja || -f build/Makefile ]]; }

# Takes CMake options. A build folder that exists keeps its generator and its other options.
configure() {
  local first_time=()
  if ! is_configured; then
    first_time=(--fresh -DCMAKE_UNITY_BUILD=ON)
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
  fi
  cmake -S . -B build "${first_time[@]}" "$@"
}

build() {
  configure "$@"
  cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}
