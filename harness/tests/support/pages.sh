#!/bin/bash
# Sourced after e2e.sh, to run the examples in the manual's pages.
# shellcheck disable=SC2154 # Shared with e2e.sh.
PATH=$top/build:$PATH

# block LANGUAGE [PAGE]: the code in that language, of which there must be some.
block() {
  awk -v fence="\`\`\`$1" '/^```$/ { on = 0 } on; $0 == fence { on = 1 }' ${2:+"$top/$2"} |
    grep '' || fail "found no $1 block in ${2:-the section}"
}

# section HEADING PAGE: the text under the heading that starts so.
section() { awk -v heading="## $1" '/^## / { on = index($0, heading) == 1 } on' "$top/$2"; }

# shows LINE: the file `output` has the line, in which "…" stands for anything.
shows() {
  local pattern
  pattern=$(printf '%s\n' "$1" | tr -s ' ' | sed 's/[][\.*^$]/\\&/g; s/…/.*/g')
  grep -qx -e "$pattern" <(tr -s ' ' <output)
}

# follow PAGE [LUA_FILE]: runs each command in the page's console blocks. It must print each line
# that the page shows, and end with the status that goes with them. Each Lua block is saved on the way.
follow() {
  local fence='' typed='' status=0 shown_status=0 line
  while IFS= read -r line; do
    if [[ $fence = console && ($line = '$ '* || $line = '```') ]]; then
      [ $status = $shown_status ] || fail "$1: '$typed' ended with $status: $(cat output)"
      status=0 shown_status=0
    fi
    case $fence:$line in
    :'```lua') fence=lua && : >"${2:-/dev/null}" ;;
    :'```console') fence=console ;;
    *:'```') fence='' ;;
    lua:*) printf '%s\n' "$line" >>"${2:-/dev/null}" ;;
    console:'$ '*)
      typed=${line#\$ }
      sh -c "$typed" </dev/null >output 2>&1 || status=$?
      ;;
    console:*)
      case $line in
      FAIL* | DIFFERENT*) shown_status=1 ;;
      ardujig:*) shown_status=2 ;;
      esac
      ! has_usual_compiler || shows "$line" || fail "$1 shows '$line', not: $(cat output)"
      ;;
    esac
  done <"$top/$1"
}
