#!/usr/bin/env bash
# Usage: with_rusticl_25.sh FOLDER COMMAND...
# Runs the command with Debian 13's Rusticl on llvmpipe as its only OpenCL driver. The packages are unpacked into the
# folder at the first use. They need their own dynamic loader, which replaces the system's for this command alone.
set -euo pipefail
folder=$1 loader=ld-linux-x86-64.so.2
root=$folder/root libraries=$folder/root/usr/lib/x86_64-linux-gnu
shift

if [[ ! -f $folder/done ]]; then
  mkdir -p "$folder/lists/partial" "$folder/archives/partial" "$root" && touch "$folder/status"
  # shellcheck disable=SC2016 # The variable is apt's own.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder/sources.list"
  apt=(apt-get --quiet=2 -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State=$folder" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder" -o Debug::NoLocking=1
    -o APT::Sandbox::User="$(id -un)")
  { "${apt[@]}" update && "${apt[@]}" install --download-only --no-install-recommends mesa-opencl-icd; } >&2
  for package in "$folder"/archives/*.deb; do dpkg --extract "$package" "$root"; done
  # The driver looks for clang's headers there.
  ln -sfn llvm-19/lib "$root/usr/lib/lib"
  touch "$folder/done"
fi

# The doubles of this driver are experimental, so they must be asked for. R would put the system's libraries first.
export OCL_ICD_VENDORS=$root/etc/OpenCL/vendors/rusticl.icd RUSTICL_ENABLE=llvmpipe RUSTICL_FEATURES=fp64
export R_LD_LIBRARY_PATH=$libraries:/usr/lib/R/lib
# shellcheck disable=SC2016 # The inner shell expands these.
exec unshare --map-root-user --mount \
  sh -c 'mount --bind "$1/$2" "/lib64/$2" && export LD_LIBRARY_PATH="$1" && shift 2 && exec "$@"' - \
  "$libraries" "$loader" "$@"
