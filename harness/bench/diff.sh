#!/bin/bash
# diff.sh SEEDS BUG-BUILD...: on how many seeds `ardujig diff` tells each bug build from its game,
# and on how many it takes each game at -O2 for another. Then its speed beside that of `explore`.
# It fails below 19 seeds in 20, or on any false difference.
. harness/tests/support/e2e.sh
seeds=$1
builds=build/firmware

# Prints how many seeds give status 1.
count_failures() {
  local failures=0 status
  for seed in $(seq "$seeds"); do
    status=0
    build/ardujig diff "$@" --seed "$seed" --shrink 0 --reports "$scratch" >"$scratch/output" 2>&1 ||
      status=$?
    [ $status -lt 2 ] || fail "$(cat "$scratch/output")"
    failures=$((failures + status))
  done
  echo $failures
}

processor_seconds() {
  local TIMEFORMAT=%U
  { time build/ardujig "$@" --reports "$scratch" >/dev/null 2>&1; } 2>&1
}

is_reliable=true
for bug in "${@:2}"; do
  told=$(count_failures "$builds/${bug%%-*}.elf" "$builds/$bug.elf" --max-slowdown 20)
  printf '%-18s told apart on %d of %d seeds\n' "$bug" "$told" "$seeds"
  [ $((told * 20)) -ge $((seeds * 19)) ] || is_reliable=false
done

for faster in "$builds"/o2/*.elf; do
  game=$builds/${faster##*/}
  parted=$(count_failures "$game" "$faster" --effort 50000)
  speed=$(echo "$(processor_seconds explore "$game") $(processor_seconds diff "$game" "$faster")" |
    awk '{ printf "%.2f", $1 / $2 }')
  printf '%-18s parts from -O2 on %d of %d seeds; %s of the speed of explore\n' "${game##*/}" \
    "$parted" "$seeds" "$speed"
  [ "$parted" = 0 ] || is_reliable=false
done
$is_reliable || fail "the verdict depends on the seed, or on the optimiser"
