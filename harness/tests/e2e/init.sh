#!/bin/bash
# Follows "Your first scenario" and "A scenario of your own" in docs/getting-started.md on a sketch
# in a folder with an awkward name, and checks what `init` wrote for each builder.
. harness/tests/support/e2e.sh
PATH=$top/build:$PATH
export LIBRARIES=$scratch/none HARDWARE=$scratch/none
sketch="$scratch/Zoé's game/Runner"
mkdir -p "$sketch/tests"
cp firmware/tests/sketch/sketch.ino "$sketch/Runner.ino"
cp firmware/tests/program.h "$sketch/tests"
git init --quiet "$sketch/.."
echo 'compiler.cpp.extra_flags=-mcall-prologues' >"$sketch/../platform.local.txt"

# The same sketch as the builder makes it unaided, with the game's own flag, meanwhile.
mkdir "$scratch/plain"
arduino-builder -compile -fqbn arduino:avr:leonardo -build-path "$scratch/plain" -tools /usr/bin \
  -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder \
  -prefs 'compiler.cpp.extra_flags=-mcall-prologues -DDECIMAL_DIG=__DECIMAL_DIG__' \
  "$sketch/Runner.ino" >"$scratch/plain.log" 2>&1 &
plain=$!

# Commands stay commands, and a Lua block becomes the file that its first line names.
sed -n '/^## Your first scenario/,/^## Continuous/p' docs/getting-started.md | awk '
  /^```/ { if (block == "```lua") print "END"; block = block ? "" : $0; first = 1; next }
  block == "```lua" && first { print "cat >" $2 " <<\"END\""; first = 0 }
  block == "```lua" || block == "```sh" { print }' |
  sed 's/^ardujig init/& --builder arduino-builder/' >"$scratch/steps.sh"
cd "$sketch"
bash -e "$scratch/steps.sh" >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
has "$scratch/log" '^1 passed, 0 failed' '^2 passed, 0 failed' 'Game::runner'
has reports/coverage.lcov '^SF:Runner.ino' '^SF:tests/program.h'

# The page's --update made its own golden, so the scenario must also pass with the committed one.
cp "$top/fixtures/docs/running.png" scenarios
ardujig test >"$scratch/log" || fail "$(cat "$scratch/log")"

ends 0 $plain
cmp "$scratch/plain/Runner.ino.hex" build/game.hex
git status --porcelain --untracked-files=all >"$scratch/log"
has "$scratch/log" 'scenarios/running.png'
exits 1 grep -E 'build/|reports/' "$scratch/log"

# A header named as only Windows would find it; then a function and a header that are nowhere.
sed -i 's|"tests/program.h"|"Tests\\Program.h"|' Runner.ino
ardujig test >"$scratch/log" 2>&1
has "$scratch/log" 'build/game.elf is older than its source Runner.ino'
sh build-game.sh >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
has "$scratch/log" 'taking Tests.Program.h to mean tests/program.h'
cmp "$scratch/plain/Runner.ino.hex" build/game.hex
echo 'int elsewhere(); int early = elsewhere();' >>Runner.ino
exits 1 sh build-game.sh 2>"$scratch/log"
has "$scratch/log" 'code was not compiled'
echo '#include <Nowhere.h>' >>Runner.ino
exits 1 sh build-game.sh 2>"$scratch/log"
has "$scratch/log" 'Nowhere.h is missing.*sh install-libraries.sh'

for builder in arduino-cli arduino-builder platformio; do
  mkdir "$scratch/$builder"
  cd "$scratch/$builder"
  echo '#include <Arduboy2.h>' >game.ino
  echo '[env:arduboy]' >platformio.ini
  ardujig init --builder $builder >/dev/null
  shellcheck ./*.sh
  jq empty .luarc.json
done
# These run on Node 24. `make peer-workflows` checks the rest, with actionlint.
actions=$(sed -n 's/.*uses: //p' {"$scratch"/*,"$top"}/.github/workflows/*.yml "$top/action.yml" |
  sort -u | sed 's|^actions/||' | xargs)
[ "$actions" = "cache/restore@v5 cache/save@v5 checkout@v5 upload-artifact@v6" ] ||
  fail "the actions are $actions"

echo "init: a sketch was built to the same HEX, and its scenarios pass"
