#!/bin/bash
# Sourced by end-to-end scripts, from the top of the checkout. Gives $top, a $scratch folder, and an
# end to every background job when the script exits.
set -euo pipefail
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY MAKEFLAGS MFLAGS MAKELEVEL

# shellcheck disable=SC2034 # For the scripts.
top=$PWD
# The folder of the command under test. `make check-ports` names another.
# shellcheck disable=SC2034
bin=$(dirname "${ARDUJIG:-$top/build/ardujig}")
scratch=$(mktemp -d)

clean_up() {
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "$0: $*" >&2
  exit 1
}

# has FILE PATTERN...: each extended regular expression matches a line of the file.
has() {
  [ $# -gt 1 ] || fail "no patterns for $1"
  for pattern in "${@:2}"; do
    grep -qE -e "$pattern" "$1" || fail "expected '$pattern' in:"$'\n'"$(cat "$1")"
  done
}

# exits STATUS COMMAND...: the command ends with that status.
exits() {
  local status=0
  "${@:2}" || status=$?
  [ "$status" = "$1" ] || fail "expected exit status $1, got $status from: ${*:2}"
}

# eventually COMMAND...: tries until it succeeds. The limit only ends a hang.
eventually() {
  local limit=$((SECONDS + 60))
  until "$@"; do
    [ $SECONDS -lt $limit ] || fail "gave up waiting for: $*"
    sleep 0.02
  done
}

# The manual's figures and the baselines are those of one compiler.
has_usual_compiler() { [ "$(avr-gcc -dumpversion)" = 5.4.0 ]; }

is_gone() { ! kill -0 "$1" 2>/dev/null; }

# ends STATUS PID: the background job comes to an end, with that status.
ends() {
  eventually is_gone "$2"
  exits "$1" wait "$2"
}
