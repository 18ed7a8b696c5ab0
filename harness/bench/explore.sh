#!/bin/sh
# explore.sh SEEDS EFFORT [CASE...]: sets the search beside random presses, at equal effort.
#
# Each case is a scenario and a build on which it must fail, or a correct build. For each it prints
# how many seeds succeeded, the median and the greatest effort of those, and the range of the shrunk
# inputs' frames. Seeds count up from $FIRST_SEED, and the games are those in the folder $BUILDS.
#
# An EFFORT of "own" leaves the scenarios as they are, and fails if one finds its bug on fewer than
# 19 seeds in 20, or anything in a correct build.
set -eu

seeds=$1
effort=$2
shift 2
ways=${WAYS:-search random}
first_seed=${FIRST_SEED:-1}
builds=${BUILDS:-build/firmware}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r scenarios/doors scenarios/hat scenarios/slopes scenarios/roots "$scratch"
cat >"$scratch/bare.lua" <<'END'
scenario("no fault", function(game)
  game:explore {
    depth = 10000,
    effort = 1
  }
end)
END

# Prints "effort frames" for each seed that finds something.
search() {
  options="effort = $effort"
  [ "$3" = search ] || options="$options, blind = true, shrink = 0"
  [ "$effort" != own ] || options='&'
  sed "s/effort = [0-9]*\(, shrink = [0-9]*\)\?/$options/" "$1" >"${1%.lua}-bench.lua"
  for seed in $(seq "$first_seed" $((first_seed + seeds - 1))); do
    status=0
    build/ardujig test "${1%.lua}-bench.lua" --firmware "$2" --seed "$seed" \
      --reports "$scratch/reports" >"$scratch/output" || status=$?
    sed -n 's/.*found it after \([0-9]*\) frames; it takes \([0-9]*\) .*/\1 \2/p' "$scratch/output" |
      grep . || [ "$status" = 0 ] || { cat "$scratch/output" >&2 && exit 1; }
  done
}

summarize() {
  sort -n "$1" | awk -v seeds="$seeds" -v way="$2" '
    { efforts[NR] = $1; if (NR == 1 || $2 < least) least = $2; if ($2 > most) most = $2 }
    END {
      printf "  %s %2d of %d", way, NR, seeds
      if (NR) printf ", after %6d", (efforts[int((NR + 1) / 2)] + efforts[int(NR / 2) + 1]) / 2
      if (NR && way == "search") printf ", at most %6d, shrunk to %d-%d", efforts[NR], least, most
    }'
}

is_reliable() {
  found=$(wc -l <"$scratch/found")
  if [ -d "scenarios/$1" ]; then [ "$found" = 0 ]; else [ $((found * 20)) -ge $((seeds * 19)) ]; fi
}

unreliable=
[ $# -gt 0 ] || set -- doors-box hat-double-jump slopes-ledge roots-spike corridor secret_code \
  doors hat slopes roots
for case; do
  script=$scratch/${case%%-*}/explore.lua
  game=$builds/$case.elf
  [ -f "$game" ] || script=$scratch/bare.lua game=$builds/tests/$case.hex
  printf '%-16s' "$case"
  for way in $ways; do
    # A correct build has nothing to find, so only the search is tried on it.
    [ "$way" = random ] && [ -d "scenarios/$case" ] && continue
    search "$script" "$game" "$way" >"$scratch/found"
    summarize "$scratch/found" "$way"
  done
  echo
  [ "$effort" != own ] || is_reliable "$case" || unreliable="$unreliable $case"
done
[ -z "$unreliable" ] || { echo "explore: the seed decides the verdict on$unreliable" >&2 && exit 1; }
