#!/bin/bash
# projects.sh FOLDER...: follows "Your first scenario" in a copy of each game's repository, with the
# arduino-cli on PATH, and compares the HEX with the one that arduino-cli makes unaided.
. harness/tests/support/e2e.sh
PATH=$top/build:$PATH
logs=${LOGS:-$top/build/projects}
command -v arduino-cli >/dev/null || fail "needs arduino-cli on PATH"
[ $# -gt 0 ] || fail "needs PROJECTS=FOLDER, with a game's repository in each of its folders"
mkdir -p "$logs"

# With the board and the game's own flags, in a folder that has the sketch's name.
# shellcheck disable=SC2120 # The lines from build-game.sh set the arguments.
build_unaided() (
  sketch='' board=''
  eval "$(sed -n '/^sketch=/,/^$/p' build-game.sh)"
  copy=$scratch/plain/$(basename "$sketch" .ino)
  mkdir -p "$copy"
  tar -C "$(dirname "$sketch")" --exclude ./build --exclude .git -c . | tar -C "$copy" -x
  arduino-cli compile --fqbn "$board" --build-path "$scratch/plain/.objects" "$@" "$copy"
)

follow() {
  ardujig init || { verdict="init failed" && return; }
  sh build-game.sh || { verdict="the build failed" && return; }
  if ! build_unaided; then
    verdict="does not build unaided"
  elif cmp "$scratch"/plain/.objects/*.ino.hex build/game.hex; then
    verdict="the same HEX"
  else
    verdict="the HEX differs" && return
  fi
  if ardujig test; then verdict+=", and green"; else verdict+=", but the scenario failed"; fi
}

green=0
for project in "$@"; do
  name=$(basename "$project")
  cp -r "$project" "$scratch/$name"
  cd "$scratch/$name"
  follow >"$logs/$name.log" 2>&1
  cd "$top"
  rm -rf "${scratch:?}/$name" "$scratch/plain"
  printf '%-36s %s\n' "$name" "$verdict"
  [[ $verdict != *green ]] || green=$((green + 1))
done
echo "$green of $# are green; the logs are in $logs"
