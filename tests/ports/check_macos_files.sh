#!/usr/bin/env bash
# Nothing here can run on macOS, so this reads what the dynamic linker there would. Usage: check_macos_files.sh PREFIX
set -euo pipefail
lists=$(realpath "$(dirname "$0")/../abi/symbols")
cd "$1"

fail() {
  echo "FAILED: $*"
  exit 1
}
says() { grep --quiet --fixed-strings -- "$2" <<<"$(llvm-objdump --macho --private-headers "$1")"; }
# Mach-O puts an underscore before each C name. C++ names, and those of the runtime, start with more.
exports() { llvm-nm --defined-only --extern-only --format=just-symbols "$1" | sed -n 's/^_\([A-Za-z]\|__xerbla$\)/\1/p' | sort; }

declare -A libraries=([lib/libballast.1.dylib]=libballast [lib/ballast/blas/libblas.3.dylib]=libblas)
for backend in opencl reference system; do libraries[lib/ballast/libballast_$backend.dylib]=plugin; done

for file in bin/ballast lib/ballast/ballast-self-check "${!libraries[@]}"; do
  says "$file" ARM64 || fail "$file is not for Apple's processors"
  says "$file" LC_CODE_SIGNATURE || fail "$file is not signed, so macOS would kill its process"
  if [[ $file == *opencl* ]]; then
    says "$file" /OpenCL.framework/ || fail "$file does not load OpenCL"
  elif says "$file" /OpenCL.framework/; then
    fail "$file loads OpenCL"
  fi
  if [[ $(llvm-nm -m --undefined-only "$file") == *"dynamically looked up"* ]]; then fail "$file has unbound names"; fi
done
for file in "${!libraries[@]}"; do
  diff <(exports "$file") <(sed 's/@.*//' "$lists/${libraries[$file]}.txt" | grep -vx BALLAST_1 | sort) ||
    fail "$file does not export what it does on Linux"
done
says bin/ballast @rpath/libballast.1.dylib || fail "the command does not name libballast by a run path"
says bin/ballast @loader_path/../lib || fail "the command cannot find libballast"
says lib/ballast/blas/libblas.3.dylib @loader_path/../.. || fail "libblas cannot find libballast"
[[ ! -e lib/ballast/blas/libblas.dylib ]] || fail "libblas.dylib would stand in for Accelerate's libBLAS.dylib"
echo "The files for macOS are in order. They have not been run."
