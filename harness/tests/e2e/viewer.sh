#!/bin/bash
# Each kind of page, alone in a folder, in a real browser: Chromium, or TESTED_BROWSER=firefox.
. harness/tests/support/e2e.sh
reports=$scratch/reports

# keep NAME STATUS ARGUMENTS...: runs `ardujig test`, and keeps its page and results by that name.
keep() {
  exits "$2" build/ardujig test "${@:3}" --reports "$reports" >/dev/null
  mv "$reports/index.html" "$scratch/$1.html"
  mv "$reports/results.json" "$scratch/$1.json"
  rm -r "$reports"
}

keep suite 1 fixtures/runner/suite --coverage
keep failures 1 fixtures/runner/page --coverage
keep noise 0 fixtures/runner/noise.lua --trace
keep examples 0 scenarios/hat/{running,speed,feel}.lua scenarios/doors/explore.lua
exits 1 build/ardujig diff build/firmware/tests/twin{,-picture}.elf --buttons right \
  --reports "$reports" >/dev/null 2>&1
build/ardujig physics build/firmware/tests/hopper.elf --effort 100 --reports "$reports" >/dev/null
mv "$reports/diff/twin-picture-diff.html" "$scratch/diff.html"
mv "$reports/physics/hopper.html" "$scratch/physics.html"
rm -r "$reports"

# Debian's own Python is the one that has Debian's Selenium.
PAGES=$scratch /usr/bin/python3 -B -m unittest discover --start-directory harness/tests/browser "$@"
