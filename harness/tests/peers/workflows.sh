#!/bin/bash
# Has actionlint check our own workflow, and the one that `init` writes for each builder.
. harness/tests/support/e2e.sh
command -v actionlint >/dev/null || fail "needs actionlint on PATH"

for builder in arduino-cli arduino-builder platformio; do
  game="$scratch/$builder/Zoé's game"
  mkdir -p "$game" "$scratch/$builder/.git"
  touch "$game/game.ino"
  echo '[env:arduboy]' >"$game/platformio.ini"
  build/ardujig init --builder $builder "$game" >/dev/null
done
actionlint "$scratch"/*/.github/workflows/ardujig.yml .github/workflows/*.yml
echo "workflows: actionlint finds nothing"
