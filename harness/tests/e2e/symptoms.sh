#!/bin/bash
# Gives each section of docs/symptoms.md a game with its symptom, whose cause the commands must name.
. harness/tests/support/e2e.sh
. harness/tests/support/pages.sh
cd "$scratch"
mkdir build
echo 5 >route.keys

# The searches are cut short, as these bugs lie near the start.
ardujig() {
  case $1 in explore | diff | physics) set -- "$@" --effort 3000 ;; esac
  command ardujig "$@" || [ $? = 1 ]
}

# try HEADING OLD NEW PATTERN...
try() {
  cp "$top/build/firmware/$2.elf" old.elf
  cp "$top/build/firmware/$3.elf" build/game.elf
  eval "$(section "$1" docs/symptoms.md | block sh)" >output 2>progress || fail "$(cat progress)"
  has output "${@:4}"
}

try 'It crashes' tests/pouch tests/pouch '^FAIL  out-of-bounds-write in pick_up'
try 'It slows down' hat hat-slow '^worst frame' ' canvas_pixel '
try 'The hero sticks' doors doors-box '^FAIL  snag at'
try 'I optimised' doors doors-box '^DIFFERENT' 'hero\.[xy], in frame' 'flash, bytes'
try 'My save broke' tests/keeper tests/keeper_next 'no fault or hang was found'
test -s old.eeprom -a -s after.png

echo "symptoms: each command named its cause"
