#!/usr/bin/env bash
# Runs the main jobs with Windows Node. It needs Wine, and micromamba to fetch that Node from conda-forge.
# An argument names the Windows client's claude.exe, which starts only under Wine 10 or later.
# WINE names another Wine, and WINEPATH the Windows directories that hold pwsh.exe and git.exe.
set -euo pipefail
cd "$(dirname "$0")/.."

node="${XDG_CACHE_HOME:-$HOME/.cache}/memfleet-ci/windows-node"
[ -f "$node/node.exe" ] ||
  CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --platform win-64 --prefix "$node" --channel conda-forge nodejs=20

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tools/node_modules/.bin/esbuild tools/platforms/main-jobs.ts --bundle --platform=node --format=esm --log-level=error \
  --banner:js="import { createRequire as loader } from 'node:module'; const require = loader(import.meta.url);" --outfile="$work/main-jobs.mjs"

wine() { env -i PATH="$PATH" HOME="$work" WINEPREFIX="$work/windows" WINEDEBUG=-all WINEPATH="${WINEPATH:-}" LANG=C.UTF-8 "${WINE:-wine}" "$@"; }
wine winecfg -v win10 > /dev/null 2>&1
# Windows Node cannot open a pipe of Linux's, so it writes to a file.
status=0
wine "$node/node.exe" "$work/main-jobs.mjs" dist/memfleet.js "$@" < /dev/null > "$work/output" 2>&1 || status=$?
cat "$work/output"
exit "$status"
