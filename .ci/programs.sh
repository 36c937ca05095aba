# Puts the programs that some tests drive on the PATH. A test whose program cannot be had is skipped.
programs="${XDG_CACHE_HOME:-$HOME/.cache}/memfleet-ci"
export PATH="$PATH:$programs/bin"

missing=()
for name in tmux actionlint pre-commit; do
  command -v "$name" > /dev/null || missing+=("$name")
done

if ((${#missing[@]})); then
  if command -v micromamba > /dev/null; then
    micromamba create --yes --quiet --prefix "$programs" --channel conda-forge tmux actionlint pre-commit
  elif command -v apt-get > /dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo -n)
    $as_root apt-get update -q && $as_root apt-get install -qy tmux pre-commit
  else
    false
  fi || echo "Could not install ${missing[*]}, so their tests will be skipped." >&2
fi

export MEMFLEET_TEST_NEWEST_NODE="$programs/newest-node/bin"
if [ ! -x "$MEMFLEET_TEST_NEWEST_NODE/node" ]; then
  micromamba create --yes --quiet --prefix "$programs/newest-node" --channel conda-forge nodejs ||
    echo "Could not install the newest Node, so its tests will be skipped." >&2
fi
