#!/bin/bash
# A real avr-gdb on `run --gdb` and `test --gdb`.
. harness/tests/support/e2e.sh
cd "$scratch"
PATH=$bin:$PATH
game=$top/build/firmware/tests/walker.elf

# Starts ardujig, and sets $server and $port once it waits.
serve() {
  : >server.log
  ardujig "$@" --gdb 0 >server.out 2>>server.log &
  server=$!
  eventually grep -q 'target remote' server.log
  port=$(sed -n "s/.*127.0.0.1:\([0-9]*\)'/\1/p" server.log)
}

# Writes the debugger's commands, one for each argument.
script() { printf '%s\n' "target remote 127.0.0.1:$port" "$@" >commands; }

debug() {
  script "$@"
  timeout 60 avr-gdb -nx -batch -x commands "$game" >gdb.log 2>&1 || fail "$(cat gdb.log)"
}

# Breakpoints, stepping, printing, assignment, a watchpoint, and a fault.
serve run "$game"
has /proc/net/tcp "0100007F:$(printf %04X "$port") 00000000:0000 0A"
exits 2 ardujig run "$game" --gdb "$port" 2>busy.log
has busy.log "cannot listen on 127.0.0.1:$port: Address already in use"
debug 'break walk' continue backtrace 'print dot' 'monitor hold right' next next finish delete \
  'set var dot.x = 20' 'watch dot.x' continue delete 'set var stray_write = 0xF00' continue continue
has gdb.log '^Breakpoint 1, walk \(\) at .*\.h:' '^#1 .* in play_frame' \
  'x = 10 .*state = STANDING' '^[0-9]+\s.*right_held' 'Old value = 20\b' 'New value = 21\b' \
  '^bad-write in play_frame' 'received signal SIGSEGV' 'exited with code 01'
! has_usual_compiler || has gdb.log '^Breakpoint 1, walk \(\) at .*walker.h' '^[0-9]+\s+if \(right_held'
ends 1 $server

# Calls of functions; then back over them, and forward again.
game=$top/build/firmware/tests/callee.elf
serve run "$game" --check --frames 4
debug 'break keep_busy' continue continue 'print negate(negate(7))' 'print twice(100000L)' \
  'print square()' 'print/d hero.hurt(1)' 'call await_tick()' 'call draw()' continue \
  reverse-continue 'print/d hero.hearts' continue 'print has_lost_registers' detach
has gdb.log '^.1 = 7$' '^.2 = 200000$' '^.3 = \{x = 1, y = 2, width = 3' '^.4 = 2$' '^.5 = 2$' \
  '^.6 = false$'
if grep -E 'SIG|bad-jump' gdb.log; then fail "a call raised a fault"; fi
ends 0 $server
game=$top/build/firmware/tests/walker.elf

# Stopping and stepping change nothing, in frames or in milliseconds.
printf '%s\n' 3 '21ms right' '30ms left' '4 right' 7ms >walk.keys
ardujig run "$game" --keys walk.keys --json >alone.json
serve run "$game" --keys walk.keys --json
debug 'break walk' 'ignore 1 3' continue 'stepi 200' continue reverse-continue detach
ends 0 $server
diff alone.json server.out

# Ctrl-C, once the game is seen to run; then `kill`.
serve run "$game" --seconds 1000000
script 'dprintf *walk,"running\n"' 'enable once 1' continue 'monitor status' kill
avr-gdb -nx -batch -x commands "$game" >gdb.log 2>&1 &
eventually grep -q '^running' gdb.log
kill -INT $!
ends 0 $!
has gdb.log 'received signal SIGINT' '^frame [0-9]+, cycle'
ends 0 $server

# A scenario stays where it failed for longer than the watchdog's patience, and the rest go on.
cat >walk.lua <<END
firmware "$game"
scenario("walks", function(game) game:hold("right") game:run(5) expect(game.vars.dot.x):equals(99) end)
scenario("stands", function(game) game:run(2) expect(game.vars.dot.x):equals(10) end)
END
serve test walk.lua --stall-timeout 1
debug 'print/d dot.x' 'shell sleep 1.3' 'watch dot.x' reverse-continue \
  'print/d dot.x' delete 'break walk' reverse-continue reverse-finish reverse-next 'monitor status' \
  delete continue 'break walk' continue finish 'print/d dot.x' detach
has server.log '^PAUSE walk.lua:2  walks' '^expected 99, got 15$'
has gdb.log '^.1 = 15$' '^.2 = 14$' '^frame 4,' '^(No more reverse-execution|Reached end of recorded) history' '^.3 = 16$'
ends 1 $server
has server.out 'expected 99, got 15$' '^1 passed, 1 failed'

# The session in docs/debugging.md, in which "…" stands for anything. Its lines are one compiler's.
page=$top/docs/debugging.md
eval "set -- $(sed -n 's/^ardujig \(test .*\) --gdb .*/\1/p' "$page")"
ln -s "$top"/{build,scenarios,fixtures} .
serve "$@"
game=${*: -1}
mapfile -t typed < <(sed -n 's/^(gdb) //p' "$page")
mapfile -t shown < <(sed -n '/^...gdb$/,/^...$/{/gdb/d; /^...$/d; s/[()$]/\\&/g; s/…/.*/g; s/.*/^&$/; p}' "$page")
[ ${#shown[@]} -gt 0 ] || fail "$page shows no session"
debug "${typed[@]}" kill
! has_usual_compiler || has gdb.log "${shown[@]}"
ends 1 $server

echo "gdb: avr-gdb broke, stepped, watched, printed, called, went back and interrupted"
