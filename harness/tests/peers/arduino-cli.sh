#!/bin/bash
# Runs what `init` writes with the arduino-cli on PATH, which must have arduino:avr. The libraries
# come from a small index of our own, so nothing is downloaded.
. harness/tests/support/e2e.sh
real=$(command -v arduino-cli) || fail "needs arduino-cli on PATH"
PATH=$scratch/bin:$top/build:$PATH
data=$scratch/data
mkdir -p "$scratch/bin" "$data/staging/libraries"
cp -r "$("$real" config get directories.data)/packages" "$data"
export ARDUINO_DIRECTORIES_DATA=$data ARDUINO_DIRECTORIES_USER=$scratch/user
export ARDUINO_UPDATER_ENABLE_NOTIFICATION=false
echo '{"packages": []}' >"$data/package_index.json"
cat >"$scratch/bin/arduino-cli" <<END
#!/bin/sh
[ "\$1" = core ] || exec "$real" "\$@"
END
chmod +x "$scratch/bin/arduino-cli"

# publish NAME HEADER TEXT LISTED: a library, already in the folder of downloads.
publish() {
  local zip=$data/staging/libraries/$2.zip
  mkdir -p "$scratch/made/$1"
  echo "$3" >"$scratch/made/$1/$2"
  printf 'name=%s\nversion=1.0.0\n' "$1" >"$scratch/made/$1/library.properties"
  (cd "$scratch/made" && python3 -m zipfile -c "$zip" "$1")
  jq -n --arg name "$1" --arg file "$2.zip" --argjson listed "$4" --argjson size "$(wc -c <"$zip")" \
    --arg sum "SHA-256:$(sha256sum <"$zip" | cut -d ' ' -f 1)" \
    '{$name, version: "1.0.0", archiveFileName: $file, $size, checksum: $sum,
      url: "file:///nowhere", architectures: ["*"], providesIncludes: $listed}'
}
{
  publish Tunes Tunes.h '#include <Notes.h>' '[]'
  publish Tunes2 Tunes2.h '' '[]'
  publish "Music Theory" Notes.h '' '["Notes.h"]'
  publish "Big Font" Decoy.h '' '[]'
  publish "The Big Font Library" Big_Font.h '' '[]'
  publish Desktop Desktop.h '' '["Desktop.h"]'
} | jq -s '{libraries: .}' >"$data/library_index.json"

# A folder of another name, with flags from the project, from the core and from the command line.
game="$scratch/Zoé's game-main"
mkdir -p "$game/tests"
cp firmware/tests/program.h "$game/tests"
cat - firmware/tests/sketch/sketch.ino >"$game/Runner.ino" <<'END'
#include <Big_Font.h>
#include <Tunes.h>
#ifndef __AVR__
#include <Desktop.h>
#endif
END
echo 'arduino-cli compile --build-property compiler.cpp.extra_flags=-mcall-prologues' >"$game/make.sh"
for core in "$data"/packages/arduino/hardware/avr/*; do
  echo 'compiler.c.extra_flags=-O1' >>"$core/platform.local.txt"
done
relax=(--build-property compiler.c.elf.extra_flags=-mrelax)

cd "$game"
ardujig init >/dev/null
exits 1 sh build-game.sh 2>"$scratch/log"
has "$scratch/log" 'Big_Font.h is missing.*sh install-libraries.sh'
sh install-libraries.sh >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
installed=$(cd "$scratch/user/libraries" && echo *)
[ "$installed" = "Music_Theory The_Big_Font_Library Tunes" ] || fail "installed $installed"

sh build-game.sh "${relax[@]}" >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"
ardujig test --coverage >"$scratch/log" || fail "$(cat "$scratch/log")"
has reports/coverage.lcov '^SF:Runner.ino' '^SF:tests/program.h'

mkdir "$scratch/Runner"
cp -r Runner.ino tests "$scratch/Runner"
arduino-cli compile --fqbn arduino:avr:leonardo --build-path "$scratch/plain" "${relax[@]}" \
  --build-property compiler.cpp.extra_flags=-mcall-prologues "$scratch/Runner" >"$scratch/log" 2>&1
cmp "$scratch/plain/Runner.ino.hex" build/game.hex

echo '#include <Nowhere.h>' >>Runner.ino
exits 1 sh install-libraries.sh >"$scratch/log" 2>&1
has "$scratch/log" 'no library in the index has Nowhere.h'
exits 1 env FQBN=no:such:board sh build-game.sh 2>"$scratch/log"
has "$scratch/log" 'cannot build for no:such:board.*sh install-libraries.sh'

echo "arduino-cli: the libraries were installed, and the sketch was built to the same HEX"
