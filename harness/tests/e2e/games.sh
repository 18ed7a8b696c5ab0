#!/bin/bash
# What `catches` cannot say by itself: that each bug is caught for its own reason, that the second
# correct build of doors passes too, and that the scenarios cover the games' lines.
. harness/tests/support/e2e.sh

LEAST_COVERAGE=90

fail() {
  echo "games: $1"
  cat "$scratch/output"
  exit 1
}

# Runs `ardujig test`, which must end with the first argument as its status.
check() {
  wanted=$1
  shift
  status=0
  build/ardujig test "$@" --reports "$scratch/reports" >"$scratch/output" 2>&1 || status=$?
  [ "$status" = "$wanted" ] || fail "ardujig test $* ended with $status, not $wanted"
}

check 0 scenarios/doors scenarios/hat scenarios/slopes scenarios/roots --coverage
awk -v least=$LEAST_COVERAGE '$1 == "coverage:" && $2 + 0 >= least { ok = 1 } END { exit !ok }' \
  "$scratch/output" || fail "the scenarios cover less than $LEAST_COVERAGE% of the lines"

# The scenarios allow 15% so that they pass with any compiler. The baselines' own is held to 5%.
! has_usual_compiler ||
  jq -e '[.scenarios[].run.baselines[]? | .mean / .expected_mean, .max / .expected_max] |
    length >= 8 and max <= 1.05' "$scratch/reports/results.json" >/dev/null ||
  fail "a game is more than 5% slower than its baseline"

# Every catch of the bug must give the reason in its first five lines.
while read -r bug reason; do
  awk -v build="/$bug.elf" -v reason="$reason" '
    $1 == "caught" && index($2, build) { catches++; lines = 5; next }
    lines-- > 0 && $0 ~ reason { explained++; lines = 0 }
    END { exit !(catches > 0 && explained == catches) }' "$scratch/output" ||
    fail "$bug is not caught with '$reason'"
done <<'END'
doors-box expected at least 48, got 21[.]0$|the hero's [xy]:|snag at
doors-touchy expected "PORCH", got "HALL"
doors-key-waster keys.*: expected 1, got 0$
hat-double-jump jumps in mid-air:|gains upward speed only from|moved from .*feel
hat-rehold height from a second press:|moved from .*feel
hat-air-friction pixels flown:|moved from .*feel
hat-judder steps:|moved from .*feel
hat-slow draw_tile
slopes-ledge his feet: expected 80,|expected the picture in .*ledge|pop at
slopes-one-sensor standing on one sensor:
roots-blocked a way through template
roots-late the ground is built to below the view
roots-spike ground_build_chunk
END

check 0 scenarios/doors/_colliders.lua
check 0 scenarios/doors --firmware build/firmware/doors-merged.elf
check 1 scenarios/doors/wall.lua --firmware build/firmware/doors-box.elf --filter 'could be'
grep -q 'expected at least 48, got 21\.0$' "$scratch/output" || fail "doors-box fails for another reason"

# The pictures in the manual are what the games show: a copy of their script compares, not saves.
mkdir -p "$scratch/docs/images"
ln -s "$PWD/build" "$scratch/build"
cp docs/images/*.png "$scratch/docs/images"
sed 's/game.screen:save(\(.*\), scale)/expect(game.screen):matches(\1)/' docs/images/pictures.lua \
  >"$scratch/docs/images/pictures.lua"
grep -q ':matches(' "$scratch/docs/images/pictures.lua" || fail "pictures.lua saves in a new way"
check 0 "$scratch/docs/images/pictures.lua"

echo "games: every bug is caught for its own reason"
