#!/bin/bash
# Follows docs/tutorial.md in an empty folder: saves each Lua block, runs each command, and looks in
# its output for each line that the page shows. A command must fail just if the page shows it fail.
. harness/tests/support/e2e.sh

cd "$scratch"
mkdir scenarios fixtures
ln -s "$top/build" build

block='' typed='' status=0 shown_status=0
end_command() {
  [ $status = $shown_status ] || fail "'$typed' ended with $status, not $shown_status"
  status=0 shown_status=0
}

while IFS= read -r line; do
  case $block:$line in
  :'```lua') block=lua && : >scenarios/jump.lua ;;
  :'```console') block=console ;;
  *:'```') block='' && end_command ;;
  lua:*) printf '%s\n' "$line" >>scenarios/jump.lua ;;
  console:'$ '*)
    end_command
    typed=${line#\$ }
    sh -c "$typed" </dev/null 2>&1 | tr -s ' ' >output || status=$?
    ;;
  console:*)
    [[ $line != FAIL* ]] || shown_status=1
    grep -qxF -e "$(printf '%s\n' "$line" | tr -s ' ')" output ||
      fail "docs/tutorial.md shows '$line', not: $(cat output)"
    ;;
  esac
done <"$top/docs/tutorial.md"

# The page's --update made its own golden, so the scenario must also pass with the committed one.
has scenarios/jump.lua 'matches."../fixtures/jump.png'
cp "$top/fixtures/docs/jump.png" fixtures
build/ardujig test >output || fail "$(cat output)"
echo "tutorial: every command gave the output shown, and the picture is right"
