#!/bin/bash
# Without apt, the build names the packages that are missing, and stops.
. harness/tests/support/e2e.sh

mkdir "$scratch/bin"
for tool in sh awk dirname make nproc sed find cc as pkg-config objcopy; do
  ln -s "$(command -v $tool)" "$scratch/bin"
done
without_apt() { PATH=$scratch/bin make "$@" >"$scratch/log" 2>&1; }

without_apt prerequisites || fail "$(cat "$scratch/log")"
exits 2 without_apt demo
has "$scratch/log" 'has no apt' 'avr-gcc, which Debian has in gcc-avr'
exits 1 grep simavr "$scratch/log"
PKG_CONFIG_LIBDIR=$scratch exits 2 without_apt prerequisites
has "$scratch/log" 'simavr.pc, which Debian has in libsimavr-dev'

echo "packages: what is missing is named"
