#!/bin/bash
# windows.sh EXE: what only Windows has, under wine. check.sh runs it.
. harness/tests/support/e2e.sh
log=$scratch/log
games=$top/build/firmware/tests

# Drive letters, backslashes and letters beyond any one code page.
mkdir -p "$scratch/Zoé 日本/scenarios"
cd "$scratch/Zoé 日本"
cp "$games/walker.elf" "jeu é.elf"
echo 'return 15' >scenarios/_helper.lua
cat >"scenarios/ходьба.lua" <<'END'
firmware "..\\jeu é.elf"
scenario("walks", function(game)
  game:hold("right")
  game:run(5)
  expect(game.vars.dot.x):equals(require "_helper")
  expect(game.screen):matches("絵.png")
end)
END
here=$(winepath --windows "$PWD")
cd "$scratch"
"$ARDUJIG" test "$here\\scenarios\\ходьба.lua" --update --reports "$here\\rapport é" >"$log"
has "$log" '^ok +Z:/.*/scenarios/ходьба.lua:2' '^1 passed'
test -s "Zoé 日本/scenarios/絵.png" -a -s "Zoé 日本/rapport é/index.html"

# Translated code is used: only it makes memory of the program's own executable.
cp "$games/walker.elf" .
for engine in fast portable; do
  WINEDEBUG=+virtual "$ARDUJIG" run walker.elf --frames 2 --engine $engine 2>&1 |
    grep -cE 'NtProtectVirtualMemory.* 00000020$' >$engine.count || true
done
[ "$(cat fast.count)" -gt "$(cat portable.count)" ] || fail "the fast engine made no code"

# An ELF file that was built on Windows has backslashes, and may spell a folder in other capitals.
echo 'int main(void) { for (;;) continue; }' >built.c
elsewhere=$(winepath --windows "$scratch")
avr-gcc -mmcu=atmega32u4 -gdwarf-4 -fdebug-prefix-map="$scratch=${elsewhere,,}" built.c -o built.elf
echo "firmware 'built.elf' scenario('a', function(game) game:run_ms(1) end)" >built.lua
"$ARDUJIG" test built.lua --coverage >"$log"
has reports/coverage.lcov '^SF:built.c$'

# The line that repeats a failure can be pasted into cmd.
cat >"it's.lua" <<'END'
firmware "walker.elf"
scenario("passes", function(game) game:run() expect(1):equals(1) end)
scenario([[it's a "fail" & more]], function(game) game:run() expect(1):equals(2) end)
END
cp "$1" ardujig.exe
exits 1 "$ARDUJIG" test "it's.lua" >"$log"
sed -n 's/^ *again: //p' "$log" >again.cmd
exits 1 wine cmd /c again.cmd >"$log"
has "$log" '^0 passed, 1 failed'

# A console gets colour, and the failing screen.
exits 1 env -u NO_COLOR TERM=xterm script -qec "$ARDUJIG test it*.lua" /dev/null </dev/null >"$log"
has "$log" $'\e\\[31m' '┌──'

# The batch files, with a stand-in for the builders.
mkdir tools
x86_64-w64-mingw32-gcc "$top/harness/tests/ports/builder.c" -o tools/arduino-cli.exe
cp tools/arduino-cli.exe tools/pio.exe
build() { WINEPATH=$(winepath --windows "$scratch/tools") wine cmd /c build-game.cmd "$@" >"$log" 2>&1; }

mkdir -p "my game/Runner" "Runner-main" pio/build/.objects/arduboy
touch "my game/Runner/Runner.ino" Runner-main/Runner.ino
echo 'compiler.cpp.extra_flags=-DHARD -mcall-prologues' >"my game/platform.local.txt"
cd "my game"
"$ARDUJIG" init >"$log"
has "$log" '^  \.\\build-game\.cmd$'
exits 1 wine cmd /c build-game.cmd >"$log" 2>&1
has "$log" 'install the Arduino IDE'
build --verbose
has build/arguments '^arduino:avr:leonardo$' '^compiler.cpp.extra_flags=-DHARD -mcall-prologues$' \
  '^--verbose$' '^compiler.warning_flags.none=-w -gdwarf-4 ' '^Z:.*\\my game\\Runner$'
test -f build/game.elf -a -f build/game.hex
BUILDER_FAILS=1 exits 1 build
has "$log" 'does not compile for arduino:avr:leonardo'

cd ../Runner-main
"$ARDUJIG" init >"$log"
build
has build/arguments '\\ardujig-sketch\\Runner$' "fdebug-prefix-map=.*Runner=Z:.*Runner-main'$"
test -f "$(winepath "$(tail -n 1 build/arguments)")/Runner.ino" -a -f build/game.elf

cd ../pio
echo '[env:arduboy]' >platformio.ini
"$ARDUJIG" init >"$log"
build
has build/arguments '^arduboy$'
has build/debug_flags.py '^env.Append\(CCFLAGS=\["-gdwarf-4"'
test -f build/game.elf

cd "$top"
harness/tests/e2e/play.sh
echo "windows: paths, translated code, the batch files and the window work"
