#!/bin/bash
# With a full search and seeds of no one's choosing, each bug is found from its general rule and
# shrunk to within a quarter, and one tap, of the shortest inputs known; and every level of hat can be
# finished. The tap is for inputs that work another way, from which no small edit leads to the shortest.
. harness/tests/support/e2e.sh

while read -r case seeds shortest; do
  WAYS=search harness/bench/explore.sh "$seeds" 50000 "$case" >"$scratch/line"
  cat "$scratch/line"
  awk -v seeds="$seeds" -v shortest="$shortest" '
    { sub(/.*-/, "", $NF); ok = $3 == seeds && $NF + 0 <= shortest * 1.25 + 2 }
    END { exit !ok }' "$scratch/line" || fail "$case was missed, or not shrunk to near $shortest frames"
done <<'END'
doors-box 2 13
hat-double-jump 2 5
slopes-ledge 1 317
roots-spike 1 283
secret_code 1 12
END

build/ardujig test scenarios/hat/_finish.lua --reports "$scratch/reports"
