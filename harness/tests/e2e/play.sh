#!/bin/bash
# `ardujig play` under Xvfb, with real key events. The window's title tells what it is doing.
. harness/tests/support/e2e.sh
cd "$scratch"
PATH=$bin:$PATH
games=$top/build/firmware/tests
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_RUNTIME_DIR=$scratch SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software
export SDL_FRAMEBUFFER_ACCELERATION=0

Xvfb -displayfd 3 -nolisten tcp -noreset -fbdir . -screen 0 1024x768x24 3>display 2>xvfb.log &
eventually test -s display
DISPLAY=:$(cat display)
export DISPLAY
# Wine turns SIGINT into Ctrl-C. Elsewhere a background job ignores it.
if [ "${ARDUJIG_THROUGH:-}" = wine ]; then stop=INT; else stop=TERM && export SDL_VIDEODRIVER=x11; fi

find_window() { window=$(xdotool search --onlyvisible --name ' - ardujig$' 2>/dev/null); }
shows() { xdotool getwindowname "$window" | grep -qE -e "$1"; }
frame() { xdotool getwindowname "$window" | sed 's/.* - frame \([0-9]*\) .*/\1/'; }
frame_is() { test "$(frame)" "$@"; }

play() {
  ardujig play "$@" >out 2>err &
  player=$!
  eventually find_window
  xdotool windowfocus --sync "$window"
}

# replays GAME KEYS: `run` ends on the cycle at which the recording did.
replays() {
  local cycle
  cycle=$(sed -n 's/^recorded .* to cycle //p' out)
  ardujig run "$1" --keys "$2" >run.log
  has run.log " s, $cycle cycles$"
}

# Single steps, forwards and back, are recorded exactly.
play "$games/walker.elf" --paused --record steps.keys
xdotool key period period keydown Right key period period period period keyup Right \
  key comma z period
eventually shows 'paused - frame 6 - work [0-9.]+ ms'
xdotool key Escape
ends 0 $player
printf '%s\n' '# ardujig keys 1' 2 '3 right' '1 a' | diff - steps.keys
replays "$games/walker.elf" steps.keys

# Play goes on from a recording, in real time, and what is rewound is forgotten.
play "$games/walker.elf" --keys steps.keys --record more.keys
eventually shows 'paused - frame 6 '
xdotool keydown Left key space
eventually frame_is -gt 20
xdotool key space keyup Left
eventually shows paused
xdotool keydown BackSpace
eventually shows 'rewinding - frame 0 '
xdotool keyup BackSpace keydown Up key space
eventually frame_is -gt 10
kill -$stop $player
ends 0 $player
xdotool keyup Up
has more.keys '^[0-9]+ up$'
exits 1 grep -E 'left|right' more.keys
replays "$games/walker.elf" more.keys

# G asks for a golden, and the play becomes a scenario.
printf '%s\n' 5 '2 a' 25 >fade.keys
play "$games/fader.elf" --keys fade.keys --scenario scenarios/fade.lua
xdotool key g Escape
ends 0 $player
has scenarios/fade.lua 'scene == "PLAYING"' 'matches\("fade/golden-1.png"\)'
ardujig test >test.log
exits 2 ardujig play "$games/fader.elf" --scenario scenarios/fade.lua 2>err
has err 'is there already'

# A screen that draws nothing is recorded by time.
play "$games/asks_for_b.elf" --paused --record silent.keys
xdotool key period period period space
eventually shows 'playing - frame 1 '
xdotool keydown x
eventually frame_is -gt 3
xdotool keyup x key Escape
ends 0 $player
has silent.keys '^[0-9]+ms$' '^[0-9]+ b$'
replays "$games/asks_for_b.elf" silent.keys

# Sound reaches the device, and the bars' green reaches the display.
is_heard() { [ -e sound.raw ] && [ "$(tr -d '\0' <sound.raw | wc -c)" -gt 8000 ]; }
SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw play "$games/beeper.elf"
eventually is_heard
LC_ALL=C eventually grep -qaF $'\x50\xB9\x3F' Xvfb_screen0
xdotool key Escape
ends 0 $player

echo "play: keys were played, stepped, rewound and recorded to the cycle"
