#!/bin/bash
# Runs Debian's ScaLAPACK testers on two ranks of this machine, each over Ballast's OpenCL backend.
# Usage: scalapack.sh [FOLDER [TESTER...]], where a tester is x?lu or x?llt, and FOLDER gets the logs and the reports.
set -euo pipefail

ballast=$(realpath "${BALLAST:-$(dirname "$0")/../../build/bin/ballast}")
testers=$(compgen -G '/usr/lib/*/scalapack/openmpi-tests' | head -n 1) || true
if [[ -z $testers ]] || ! command -v mpirun.openmpi >/dev/null; then
  echo "This example needs the packages scalapack-mpi-test and openmpi-bin." >&2
  exit 77
fi
folder=${1:-$(mktemp -d)}
(($# > 1)) && names=("${@:2}") || names=(xdlu xdllt)
mkdir -p -- "$folder"
cd -- "$folder"

# The testers read a value, or a count and then the values, from the start of each line.
sizes=(2 '57 200')
rest=(1 32 1 3 1 3 2 '1 2' '2 1' 3.0 F) # block size; right-hand sides and their block; 1x2 and 2x1 grids; threshold
printf '%s\n' "'LU'" "'Ballast'" "''" 6 "${sizes[@]}" "${sizes[1]}" "${rest[@]}" >LU.dat
printf '%s\n' "'Cholesky'" "'Ballast'" "''" 6 "'L'" "${sizes[@]}" "${rest[@]}" >LLT.dat

for name in "${names[@]}"; do
  # shellcheck disable=SC2016 # each rank expands its own number
  mpirun.openmpi -n 2 --allow-run-as-root --oversubscribe --bind-to none \
    --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo \
    sh -c 'exec "$0" run --backend opencl --report "$2-rank$OMPI_COMM_WORLD_RANK.json" -- "$1/$2"' \
    "$ballast" "$testers" "$name" | tee "$name.log"
  # A tester exits with 0 whatever it finds.
  if ! grep -Eq '^ +4 tests completed and passed' "$name.log"; then
    echo "$name failed: see $PWD/$name.log" >&2
    exit 1
  fi
  for report in "$name"-rank{0,1}.json; do
    calls=$(grep -Eo '"opencl": *[1-9][0-9]*' "$report") || { echo "$PWD/$report shows no call on OpenCL" >&2; exit 1; }
    echo "$PWD/$report: ${calls##*[: ]} calls ran on OpenCL"
  done
done
