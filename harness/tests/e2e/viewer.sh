#!/bin/bash
# The report's page, alone in a folder, in a real browser.
set -euo pipefail
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

build/ardujig test fixtures/runner/suite --coverage --reports "$out/suite" >/dev/null || [ $? = 1 ]
build/ardujig test fixtures/runner/noise.lua --trace --reports "$out/noise" >/dev/null
build/ardujig diff build/firmware/tests/twin{,-picture}.elf --buttons right --reports "$out/noise" \
  >/dev/null 2>&1 || [ $? = 1 ]
mv "$out/noise/diff/twin-picture-diff.html" "$out/diff.html"
mv "$out/suite/index.html" "$out/suite.html"
mv "$out/noise/index.html" "$out/noise.html"
rm -r "$out/suite" "$out/noise"

# Debian's own Python is the one that has Debian's Selenium.
PAGES=$out /usr/bin/python3 -B "$(dirname "$0")/viewer.py"
