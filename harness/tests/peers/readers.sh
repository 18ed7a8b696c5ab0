#!/bin/bash
# readers.sh PROJECT [TOOLS...]: has genhtml and gcovr read the coverage in PROJECT/reports, and
# checks their totals. Each TOOLS is a folder that holds one version of each.
. harness/tests/support/e2e.sh
[ $# -gt 0 ] || fail "needs PROJECT=FOLDER, in which 'ardujig test --coverage' has run"
cd "$1"
shift
[ $# -gt 0 ] || set -- /usr/bin

listed() { awk -F : -v tag="$1" '$1 == tag { sum += $2 } END { print sum }' reports/coverage.lcov; }
# gcovr leaves out files that are not below the current folder.
in_project() {
  awk -F '[:,]' -v tag="$1" '$1 == "SF" { is_inside = $2 !~ /^\// }
    is_inside && $1 ~ "^#?" tag "$" { all++; covered += $NF + 0 > 0 }
    END { print covered + 0 " out of " all + 0 }' reports/coverage.lcov
}

for tools in "$@"; do
  "$tools/genhtml" --branch-coverage --output-directory "$scratch/html" reports/coverage.lcov \
    >"$scratch/log" 2>&1 || fail "$tools/genhtml: $(grep -v ^Processing "$scratch/log")"
  has "$scratch/log" "\($(listed LH) of $(listed LF) lines\)" \
    "\($(listed BRH) of $(listed BRF) branches\)"

  if "$tools/gcovr" --help | grep -e --cobertura-add-tracefile >/dev/null; then
    input=(--cobertura-add-tracefile reports/coverage.xml)
  else
    input=(--add-tracefile reports/coverage.json)
  fi
  "$tools/gcovr" "${input[@]}" --print-summary \
    --html-details "$scratch/html/gcovr.html" >"$scratch/log" 2>&1 ||
    fail "$tools/gcovr: $(cat "$scratch/log")"
  has "$scratch/log" "^lines:.*\($(in_project DA)\)" "^branches:.*\($(in_project BRDA)\)"
  echo "readers: genhtml and gcovr in $tools find the right totals"
done
