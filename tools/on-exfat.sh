#!/usr/bin/env bash
# Runs the main jobs on a disk that ignores case. It needs root, and Debian's exfat-fuse and exfatprogs.
set -euo pipefail
cd "$(dirname "$0")/.."
# In a mount namespace of its own, so that nothing else sees the disk.
[ "${1:-}" = --inside ] || exec unshare --mount bash tools/on-exfat.sh --inside "$@"
shift

work=$(mktemp -d)
mkdir "$work/disk"
truncate --size 1G "$work/image"
mkfs.exfat "$work/image" > /dev/null
device=$(losetup --find --show "$work/image")
trap 'umount "$work/disk"; losetup --detach "$device"; rm -r "$work"' EXIT
mount.exfat-fuse "$device" "$work/disk" > /dev/null
TMPDIR="$work/disk" node --import tsx tools/platforms/main-jobs.ts dist/memfleet.js "$@"
