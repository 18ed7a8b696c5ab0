#!/bin/sh
# Builds build/game.elf for ardujig, and build/game.hex. The flags that it adds only add debug
# information, so the HEX is the one that the same tools always make. Arguments go to the builder.
set -eu
cd "$(dirname "$0")"
mkdir -p build/.objects

@BUILD@
