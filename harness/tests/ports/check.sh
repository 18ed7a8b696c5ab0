#!/bin/bash
# check.sh BINARY...: runs the example scenarios and the tests of the command line on each download.
# The results must be those of build/ardujig, but for wall-clock times.
. harness/tests/support/e2e.sh
export WINEPREFIX=$top/build/ports/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree=;mshtml=' # Or wine offers to download them.
suites="cli game_options init stale runner user_files check_commands diff_command explore_command
  measure_commands physics_command"

results() {
  "$1" test scenarios --stall-timeout 600 --reports "$scratch/reports" >"$scratch/log" ||
    fail "$(cat "$scratch/log")"
  sed -E 's/"wall_us":[0-9]+//' "$scratch/reports/results.json"
}

results build/ardujig >"$scratch/expected"
for binary; do
  [ -f "$binary" ] || fail "$binary is missing: run make release"
  [ "$(stat --format %s "$binary")" -lt 5000000 ] || fail "$binary is over 5 MB"
  case $binary in
  *macos*) echo "ports: $binary cannot be run here" && continue ;;
  *.exe) export ARDUJIG_THROUGH=wine ;;
  *aarch64) export ARDUJIG_THROUGH=qemu-aarch64 ;;
  *) export ARDUJIG_THROUGH= ;;
  esac
  export ARDUJIG=$scratch/ardujig
  printf '#!/bin/sh\nexec %s %q "$@"\n' "${ARDUJIG_THROUGH:+$(command -v "$ARDUJIG_THROUGH")}" \
    "$top/$binary" >"$ARDUJIG"
  chmod +x "$ARDUJIG"
  if [ "$ARDUJIG_THROUGH" = wine ]; then
    mkdir -p "$WINEPREFIX"
    # Its services start now and stay, or they would hold some test's output open.
    trap 'wineserver --kill || true; clean_up' EXIT
    wineserver --persistent >"$scratch/log" 2>&1
    wineboot --init >"$scratch/log" 2>&1
  fi

  results "$ARDUJIG" >"$scratch/results"
  cmp "$scratch/expected" "$scratch/results" || fail "$binary gives other results"
  # shellcheck disable=SC2046,SC2086 # One word for each suite.
  make --keep-going --output-sync $(printf 'check-%s ' $suites) e2e-gdb
  [ "$ARDUJIG_THROUGH" != wine ] || harness/tests/ports/windows.sh "$top/$binary"
  echo "ports: $binary gives the same results"
done
harness/tests/ports/action_builds.sh
