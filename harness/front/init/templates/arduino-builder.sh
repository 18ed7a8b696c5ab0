sketch=@SKETCH@
board=${FQBN:-@BOARD@}
@FLAGS@

command -v arduino-builder >/dev/null ||
  stop "arduino-builder is not installed: apt-get install arduino-builder arduino-core-avr"
folder=$(cd -P "$(dirname "./$sketch")" && pwd)
name=${sketch##*/}
libraries=${LIBRARIES:-$HOME/Arduino/libraries}
hardware=${HARDWARE:-$HOME/Arduino/hardware}
[ ! -d "$libraries" ] || set -- -libraries "$libraries" "$@"
[ ! -d "$hardware" ] || set -- -hardware "$hardware" "$@"
set -- -fqbn "$board" -build-path "$PWD/build/.objects" -tools /usr/bin \
  -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder "$@"

properties=$(arduino-builder -dump-prefs "$@" "$folder/$name") ||
  stop "arduino-builder cannot build for $board. To install its package: sh install-libraries.sh"
@DEBUG@
digits=-DDECIMAL_DIG=__DECIMAL_DIG__ # Debian's Arduino core needs it.

# Our flags go after those that the board, platform.local.txt and the arguments have set.
compile() {
  arduino-builder -compile "$@" \
    -prefs "compiler.c.extra_flags=$(property compiler.c.extra_flags) $debug" \
    -prefs "compiler.cpp.extra_flags=$(property compiler.cpp.extra_flags) $debug $digits" \
    -prefs \
    "compiler.c.elf.extra_flags=$(property compiler.c.elf.extra_flags) $debug -Wl,--emit-relocs" \
    "$folder/$name"
}

@OUTCOME@
