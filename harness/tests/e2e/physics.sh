#!/bin/bash
# `ardujig physics` on whole games: it finds the slanted ledge, and says so where it cannot tell.
# shellcheck source=harness/tests/support/e2e.sh
. harness/tests/support/e2e.sh

physics() { build/ardujig physics "$@" --reports "$scratch" >"$scratch/output" 2>&1; }

exits 1 physics build/firmware/slopes-ledge.hex --effort 30000
has "$scratch/output" '^x  i16 at .*, 2 to a pixel' '^jump, with a' '^FAIL  pop at \((81|90)[0-9.]*, '

# A second run clears the first's findings, and stops at a file of the user's.
echo mine >"$scratch/physics/slopes-ledge.html"
exits 2 physics build/firmware/slopes-ledge.hex
has "$scratch/output" 'slopes-ledge.html: cannot write over a file that ardujig did not write'
[ "$(ls -A "$scratch/physics")" = slopes-ledge.html ]

exits 2 physics build/firmware/tests/errands.hex
has "$scratch/output" 'could not tell where the hero is' 'with --x and --y'

echo "physics: the ledge is found, and nothing is guessed"
