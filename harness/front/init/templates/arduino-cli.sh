sketch=@SKETCH@
# The builder compiles copies of the sources. The map names the originals in their place.
folder=$(cd "$(dirname "./$sketch")" && pwd)
debug="-gdwarf-4 -ffat-lto-objects \"-fdebug-prefix-map=$PWD/build/.objects/sketch=$folder\""

arduino-cli compile --fqbn "${FQBN:-arduino:avr:leonardo}" --build-path "$PWD/build/.objects" \
  --build-property "compiler.c.extra_flags=$debug" \
  --build-property "compiler.cpp.extra_flags=$debug" \
  --build-property "compiler.c.elf.extra_flags=$debug -Wl,--emit-relocs" \
  "$@" "$folder"

cp "build/.objects/${sketch##*/}.elf" build/game.elf
cp "build/.objects/${sketch##*/}.hex" build/game.hex
