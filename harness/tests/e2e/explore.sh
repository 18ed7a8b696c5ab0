#!/bin/sh
# With a full search and seeds of no one's choosing, each bug is found from its general rule and
# shrunk to within a quarter, and one press, of the shortest inputs known; and every
# level of hat can be finished.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

while read -r case seeds shortest; do
  WAYS=search harness/bench/explore.sh "$seeds" 50000 "$case" >"$scratch/line"
  cat "$scratch/line"
  awk -v seeds="$seeds" -v shortest="$shortest" '
    { sub(/.*-/, "", $NF); ok = $3 == seeds && $NF + 0 <= shortest * 1.25 + 2 }
    END { exit !ok }' "$scratch/line" || {
    echo "explore: $case was missed, or not shrunk to near $shortest frames"
    exit 1
  }
done <<'END'
doors-box 2 13
hat-double-jump 2 5
slopes-ledge 1 317
roots-spike 1 283
secret_code 1 12
END

build/ardujig test scenarios/hat/_finish.lua --reports "$scratch/reports"
