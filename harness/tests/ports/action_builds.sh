#!/bin/bash
# Has the action build a branch. What it would cache must run with no library but the C library's.
. harness/tests/support/e2e.sh
. harness/tests/support/action.sh

CFLAGS=-O0 run_action >"$scratch/log" 2>&1 || fail "$(tail "$scratch/log")"
mv "$RUNNER_TEMP/ardujig" "$scratch/restored"
ldd "$scratch/restored/bin/ardujig" | grep -F '=>' | grep -v '^.lib[cm]\.so' >"$scratch/libraries"
has "$scratch/libraries" simavr
exits 1 grep -vF "$scratch/restored" "$scratch/libraries"
"$scratch/restored/bin/ardujig" test scenarios/doors/bombs.lua --reports "$scratch/reports" >"$scratch/log"

echo "action: a branch is built, with its libraries"
