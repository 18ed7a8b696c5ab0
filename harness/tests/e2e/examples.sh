#!/bin/bash
# Runs the manual's examples. Those of the tutorial, the symptoms, getting started and gdb have
# scripts of their own, and the Lua reference's are in the suites.
. harness/tests/support/e2e.sh
. harness/tests/support/pages.sh

cd "$scratch"
ln -s "$top"/{build,fixtures,scenarios} .
for page in $(cd "$top" && grep -l '^```console' README.md docs/*.md); do
  [ "$page" = docs/tutorial.md ] || follow "$page"
done
rm scenarios
mkdir -p scenarios/doors

# ---- Lua and C ----

block lua README.md | sed 's/check("snag")/check { "snag", effort = 10000, shrink = 1000 }/' >scenarios/doors/slide.lua
ardujig test >output
has output '^1 bug build caught' '^1 passed, 0 failed'
exits 1 ardujig test --firmware build/firmware/doors-box.elf >output
# Which of the room's snags comes first is up to the search.
any_snag() { sed -E 's/\([0-9]+, [0-9]+\)/PLACE/; s/\b(left|right|up|down)\b/WAY/g'; }
[ "$(head -n 2 output | any_snag)" = "$(block text README.md | any_snag)" ] ||
  fail "README.md does not show: $(cat output)"

block c docs/c-api.md >test.c
# shellcheck disable=SC2046 # One word for each flag.
cc -Wall -Werror -I"$top/harness/include" test.c build/libardujig.a -o test \
  $(pkg-config --libs simavr libelf libdw libpng libzip jansson) -lgif -lunistring -liberty -lm
./test

# as_scenario GAME FIRST_LINE: makes a scenario of the lines on standard input.
as_scenario() {
  echo "firmware '../../build/firmware/$1' scenario('example', function(game) $2"
  cat
  echo 'end)'
}
block lua docs/debugging.md | as_scenario tests/fader.elf '' >scenarios/doors/slide.lua
ardujig test --update >output || fail "$(cat output)"
block lua docs/measuring.md | as_scenario hat.elf 'game:tap("a")' >scenarios/doors/slide.lua
bash -ec "$(block sh docs/measuring.md)" >output || fail "$(cat output)"
has reports/coverage.lcov '^SF:.*hat/hat.c'

# ---- formats ----

block keys docs/formats.md >example.keys
ardujig run build/firmware/hat.elf --keys example.keys >output
has output ': 16[45] frames in'
block baseline docs/formats.md >example.baseline
echo 'expect(game:measure(function() game:run(10) end)):no_slower_than("../../example.baseline")' |
  as_scenario hat.elf 'game:tap("a")' >scenarios/doors/slower.lua
exits 1 ardujig test >output
has output '26930' '^1 passed, 1 failed'

# ---- CI ----

exits 1 bash -c "$(section Shards docs/reports.md | block sh)" >output 2>&1
[ "$(tail -n 1 output)" = '1 passed, 1 failed' ] || fail "the shards gave: $(cat output)"
[ "$(bash -c "$(section results.json docs/reports.md | block sh)")" = example ] || fail "jq's example"
while read -r command; do
  rm -r reports
  exits 1 sh -c "$command" </dev/null >output
  test -s reports/junit.xml
done < <(block yaml docs/reports.md | sed -n 's/^.* \(run\|script\): //p')

# A pull request that turns doors into doors-box.
git init --quiet origin
for game in doors doors-box; do
  echo "mkdir -p build; cp '$top/build/firmware/$game.elf' build/game.elf" >origin/build-game.sh
  git -C origin add .
  git -C origin -c user.name=test -c user.email=test@localhost commit --quiet -m $game
done
git clone --quiet --depth 1 "file://$scratch/origin" pull
cd pull
sh build-game.sh
BASE=$(git -C ../origin rev-parse HEAD~) \
  bash -ec "$(block yaml docs/comparing.md | sed '1,/run: |/d')" >output 2>&1 || fail "$(cat output)"
has output '^DIFFERENT'

echo "examples: each gave what its page shows"
