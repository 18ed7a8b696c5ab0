#!/bin/bash
# What was written against a release still runs, and what a release stored still opens whole.
# Each folder in fixtures/releases/ is tried in a copy, since its scripts write beside themselves.
. harness/tests/support/e2e.sh
PATH=$top/build:$PATH
log=$scratch/log
mkdir "$scratch/fixtures"
cp -r fixtures/releases "$scratch/fixtures"
ln -s "$top/build" "$top/firmware" "$scratch"

read -ra c_flags < <(PKG_CONFIG_PATH=build/install pkg-config --define-variable=prefix=/ \
  --define-variable="libdir=$top/build/install" --define-variable="includedir=$top/harness/include" \
  --cflags --libs ardujig)

# gives STATUS COMMAND...: as `exits`, but shows the output only if the status is wrong.
gives() {
  local status=0
  "${@:2}" >"$log" 2>&1 </dev/null || status=$?
  [ "$status" = "$1" ] ||
    fail "$release: expected exit status $1, got $status from: ${*:2}"$'\n'"$(cat "$log")"
}

# keeps WHAT OLD NEW: each line of the old file is in the new one.
keeps() {
  local old lost
  old=$(sort -u "$2")
  lost=$(comm -23 - <(sort -u "$3") <<<"$old")
  [[ $old && ! $lost ]] || fail "$release: lost from $1:"$'\n'"$lost"
}

check_programs() {
  gives 0 ardujig test api.lua
  gives 0 cc -std=c11 -pedantic-errors api.c "${c_flags[@]}" -o api
  gives 0 ./api
}

# The flags are taken if they add nothing to the complaint about an unknown one after them.
check_flags() {
  while read -ra words; do
    gives 2 ardujig "${words[0]}" --no-such-flag
    mv "$log" alone
    gives 2 ardujig "${words[@]}" --no-such-flag
    cmp -s alone "$log" || fail "$release: not taken: ${words[*]}"$'\n'"$(cat "$log")"
    has "$log" --no-such-flag
  done < <(grep -v '^#' flags.txt)
}

check_exits() {
  while read -ra words; do
    gives "${words[0]}" ardujig "${words[@]:1}"
  done < <(grep -v '^#' exits.txt)
  gives 130 timeout --foreground --preserve-status --signal INT 0.1 ardujig test _endless.lua
  gives 143 timeout --foreground --preserve-status 0.1 ardujig explore hat.hex --effort 100000000
}

# A slower run reports the stored mean and maximum, and a function's stored cycles a frame.
check_baseline() {
  local mean max toil
  read -r mean max toil < <(awk '{ figure[$1 == "function" ? $4 : $1] = $2 } END {
    printf "%d %d %.0f\n", figure["mean"], figure["max"], figure["toil"] / figure["frames"] }' \
    stored/toil.baseline)
  gives 1 ardujig test suite.lua --filter baseline
  has "$log" "toil.*\\b$toil\\b"
  jq -r '.scenarios[].run.baselines[] | "\(.expected_mean) \(.expected_max)"' \
    reports/results.json >figures
  has figures "^$mean $max\$"
}

# Every value of every scenario, with its path.
values() {
  jq -c '.scenarios[] | .number as $number | tostream | select(length == 2) | [$number] + .' "$@"
}

# The count of each line, branch and function, summed over the files.
counts() {
  awk -F '[:,]' '$1 == "SF" { file = $2 }
    $1 == "DA" { count[file " line " $2] += $3 }
    $1 == "BRDA" { count[file " branch " $2 " " $3 " " $4] += $5 }
    $1 == "FNDA" { count[file " function " $3] += $2 }
    END { for (place in count) print place, count[place] }' "$@"
}

check_shards() {
  gives 1 ardujig merge stored/shard* --reports merged
  keeps "merged results" <(values stored/shard*/results.json) <(values merged/results.json)
  keeps "merged coverage" <(counts stored/shard*/coverage.lcov) <(counts merged/coverage.lcov)
  for file in stored/shard*/*/*; do gives 0 cmp "$file" "merged/${file#stored/*/}"; done
}

# Each field's path and type in each JSON file under a folder, and the values that programs act on.
fields() (
  cd "$1"
  find . -name '*.json' -exec jq -r 'input_filename + " " + (
    (paths as $path | ($path | map(strings // "[]") | join(".")) + " " + (getpath($path) | type)),
    ([.format, .version, .passed, .failed, .skipped, .known_bugs, .caught, .total] | tojson),
    (.scenarios[]? | [.number, .name, .status, .run.status] | tojson),
    (.failure, .warnings[]? | .kind // empty))' {} +
)

check_fields() {
  cd "$scratch"
  gives 0 "$folder/write.sh"
  keeps "the reports" <(fields "$top/$folder/stored") <(fields "$folder/stored")
}

for folder in fixtures/releases/*/; do
  folder=${folder%/}
  release=${folder##*/}
  cd "$scratch/$folder"
  gives 0 ardujig test read.lua greys.lua
  check_baseline
  check_shards
  check_programs
  check_flags
  check_exits
  check_fields # Last, because it writes over the copy's stored files.
  echo "releases: what $release ran still runs, and what it stored opens"
done
