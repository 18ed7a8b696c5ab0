#!/bin/bash
# Has actionlint check our own workflows, and the one that `init` writes for each builder.
. harness/tests/support/e2e.sh
command -v actionlint >/dev/null || fail "needs actionlint on PATH"

for builder in arduino-cli arduino-builder platformio; do
  game="$scratch/$builder/Zoé's game"
  mkdir -p "$game" "$scratch/$builder/.git"
  touch "$game/game.ino"
  echo '[env:arduboy]' >"$game/platformio.ini"
  build/ardujig init --builder $builder "$game" >/dev/null
done
# Named as a local action, ours is read too.
mkdir -p "$scratch/action/.git"
cp action.yml "$scratch/action"
touch "$scratch/action/game.ino"
build/ardujig init --from https://github.com/owner/ardujig "$scratch/action" >/dev/null
sed 's|owner/ardujig@main|./|' "$scratch/action/.github/workflows/ardujig.yml" \
  >"$scratch/action/.github/workflows/local.yml"
actionlint "$scratch"/action/.github/workflows/local.yml "$scratch"/*/.github/workflows/ardujig.yml .github/workflows/*.yml
echo "workflows: actionlint finds nothing"
