# Windows and macOS find Hero.h as "hero.h" too, and Windows takes \ for /. Linux needs help.
stand_in_for() {
  plain=$(printf '%s\n' "$1" | tr '\134' / | sed 's|^\(\.*/\)*||')
  real=$(find "$PWD/build/.objects/sketch" -ipath "*/$plain")
  [ "$real" ] ||
    real=$(printf '%s\n' Arduino.h Arduboy.h Arduboy2.h ArduboyTones.h EEPROM.h SPI.h avr/pgmspace.h |
      grep -ixF -e "$plain") || return 1
  [ "$(printf '%s\n' "$real" | wc -l)" = 1 ] && [ ! -e "$stand_ins/$1" ] || return 1
  case /$real in */"${1##*../}") return 1 ;; esac
  mkdir -p "$(dirname "$stand_ins/$1")"
  printf '#include "%s"\n' "$real" >"$stand_ins/$1"
  printf 'build-game.sh: taking %s to mean %s\n' "$1" "${real##*/.objects/sketch/}" >&2
}

explain() {
  ! git submodule status 2>/dev/null | grep -q '^-' ||
    echo "build-game.sh: a submodule is missing. Run: git submodule update --init --recursive" >&2
  [ -z "$header" ] ||
    stop "$header is missing. If it is a library's, run: sh install-libraries.sh" \
      "If a script of the game's own makes it, run that first. An old game may need an old" \
      "version of its library."
  ! grep -q 'undefined reference to' build/log ||
    stop "some of the game's code was not compiled. Arduino takes only the source files beside" \
      "the sketch and under src/, so move the others there, or run the game's own script that does."
  ! grep -qE 'Sketch too big|region .text. overflowed|not fit in region .text' build/log ||
    stop "the game is too big for $board. Compilers differ by a few percent, so use the one that" \
      "the game was made with, which is usually Arduino's avr-gcc 7.3. Or make room, with:" \
      "  export FQBN=arduboy-homemade:avr:arduboy-fx:core=arduboy-core; sh install-libraries.sh" \
      "  sh build-game.sh @PROPERTY@ compiler.c.elf.extra_flags='-mrelax -mcall-prologues'" \
      "That board comes with a smaller Arduboy2, but uses it only if your libraries have none."
  stop "the sketch does not compile for $board. If it does in the Arduino IDE," \
    "use the same board, as FQBN, and the same versions of the compiler and the libraries."
}

until compile "$@" >build/log 2>&1; do
  header=$(sed -n 's/.*fatal error: \(.*\): No such file.*/\1/p' build/log | head -n 1)
  if [ -z "$header" ] || ! stand_in_for "$header"; then
    cat build/log >&2
    explain
  fi
done
cat build/log

cp "build/.objects/$name.elf" build/game.elf
cp "build/.objects/$name.hex" build/game.hex
