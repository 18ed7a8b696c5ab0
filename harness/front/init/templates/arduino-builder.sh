sketch=@SKETCH@
# The builder compiles copies of the sources. The map names the originals in their place.
folder=$(cd "$(dirname "./$sketch")" && pwd)
debug="-gdwarf-4 -ffat-lto-objects \"-fdebug-prefix-map=$PWD/build/.objects/sketch=$folder\""
libraries=${LIBRARIES:-$HOME/Arduino/libraries}
[ ! -d "$libraries" ] || set -- -libraries "$libraries" "$@"

# The folders are Debian's, whose Arduino core needs DECIMAL_DIG.
arduino-builder -compile -fqbn "${FQBN:-arduino:avr:leonardo}" -build-path "$PWD/build/.objects" \
  -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin \
  -prefs "compiler.c.extra_flags=$debug" \
  -prefs "compiler.cpp.extra_flags=$debug -DDECIMAL_DIG=__DECIMAL_DIG__" \
  -prefs "compiler.c.elf.extra_flags=$debug -Wl,--emit-relocs" \
  "$@" "$PWD/$sketch"

cp "build/.objects/${sketch##*/}.elf" build/game.elf
cp "build/.objects/${sketch##*/}.hex" build/game.hex
