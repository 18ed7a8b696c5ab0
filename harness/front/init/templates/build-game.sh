#!/bin/sh
# Builds build/game.elf for ardujig, and build/game.hex. The flags that it adds only add debug
# information, so the HEX is the one that the same tools always make. Arguments go to the builder.
set -eu
cd -P "$(dirname "$0")"
export LANGUAGE=en # The compiler's messages are read below.
mkdir -p build/.objects

stop() {
  printf '\nbuild-game.sh: ' >&2
  printf '%s\n' "$@" >&2
  exit 1
}

@BUILD@
