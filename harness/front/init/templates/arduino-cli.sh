sketch=@SKETCH@
board=${FQBN:-@BOARD@}
@FLAGS@

command -v arduino-cli >/dev/null ||
  stop "arduino-cli is not installed. See https://arduino.github.io/arduino-cli/latest/installation/"
folder=$(cd -P "$(dirname "./$sketch")" && pwd)
name=${sketch##*/}
set -- --fqbn "$board" --build-path "$PWD/build/.objects" "$@"

# arduino-cli wants the folder to have the sketch's name. If it has another, links stand in for it.
named=$folder
if [ "${folder##*/}" != "${name%.*}" ]; then
  named=$PWD/build/.sketch/${name%.*}
  rm -rf build/.sketch
  mkdir -p "$named"
  for file in "$folder"/*; do [ "$file" = "$PWD/build" ] || ln -s "$file" "$named"; done
fi

properties=$(arduino-cli compile --show-properties "$@" "$named") ||
  stop "arduino-cli cannot build for $board. To install its package: sh install-libraries.sh"
@DEBUG@
debug="$debug \"-fdebug-prefix-map=$named=$folder\""

# Our flags go after those that the board, platform.local.txt and the arguments have set.
compile() {
  arduino-cli compile "$@" \
    --build-property "compiler.c.extra_flags=$(property compiler.c.extra_flags) $debug" \
    --build-property "compiler.cpp.extra_flags=$(property compiler.cpp.extra_flags) $debug" \
    --build-property \
    "compiler.c.elf.extra_flags=$(property compiler.c.elf.extra_flags) $debug -Wl,--emit-relocs" \
    "$named"
}

@OUTCOME@
