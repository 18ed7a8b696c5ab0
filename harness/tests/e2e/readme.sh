#!/bin/bash
# Runs the examples in README.md, docs/c-api.md and docs/measuring.md, and follows every link in
# the manual.
# shellcheck source=harness/tests/support/e2e.sh
. harness/tests/support/e2e.sh

# block LANGUAGE PAGE: the page's code in that language, of which there must be some.
block() {
  awk -v fence="\`\`\`$1" '/^```$/ { on = 0 } on; $0 == fence { on = 1 }' "$top/$2" | grep '' ||
    fail "$2 has no $1 block"
}

cd "$scratch"
mkdir -p scenarios/doors
ln -s "$top/build" "$top/fixtures" .

block lua README.md | sed 's/check("snag")/check { "snag", effort = 10000, shrink = 1000 }/' >scenarios/doors/slide.lua
build/ardujig test >output
has output '^1 bug build caught' '^1 passed, 0 failed'
exits 1 build/ardujig test --firmware build/firmware/doors-box.elf >output
# Which of the room's snags comes first is up to the search.
any_snag() { sed -E 's/\([0-9]+, [0-9]+\)/PLACE/; s/\b(left|right|up|down)\b/WAY/g'; }
[ "$(head -n 2 output | any_snag)" = "$(block text README.md | head -n 2 | any_snag)" ] ||
  fail "README.md does not show: $(cat output)"
exits 1 build/ardujig explore build/firmware/tests/pouch.elf --effort 500 >output
grep -qxF -e "$(block text README.md | tail -n 1)" output || fail "README.md does not show: $(cat output)"

block c docs/c-api.md >test.c
# shellcheck disable=SC2046 # One word for each flag.
cc -Wall -Werror -I"$top/harness/include" test.c build/libardujig.a -o test \
  $(pkg-config --libs simavr libelf libdw libpng libzip jansson) -lgif -lunistring -liberty -lm
./test

{
  echo 'firmware "../../build/firmware/hat.elf" scenario("measures", function(game) game:tap("a")'
  block lua docs/measuring.md
  echo 'end)'
} >scenarios/doors/slide.lua
build/ardujig test >output || fail "$(cat output)"

# The page's figures are those of one compiler. With another, only its commands are run.
[ "$(avr-gcc -dumpversion)" = 5.4.0 ] && lines=^ || lines='^\$'
block console docs/measuring.md | grep "$lines" | while IFS= read -r line; do
  case $line in
  '$ ardujig '*) sh -c "build/${line#\$ }" </dev/null >output ;;
  '$ '* | ... | '') ;;
  *) grep -qxF -e "$line" output || fail "docs/measuring.md shows '$line', not: $(cat output)" ;;
  esac
done

headings() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

links=0
for page in "$top/README.md" "$top"/docs/*.md; do
  for link in $(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page" || true); do
    links=$((links + 1))
    file=${link%%#*}
    target=$(dirname "$page")/${file:-$(basename "$page")}
    [ -e "$target" ] || fail "$page: no such file: $link"
    [[ $link != *#* ]] || grep -qxF -e "${link#*#}" <(headings "$target") ||
      fail "$page: no such heading: $link"
  done
done
[ $links -gt 0 ] || fail "found no links"
while read -r file; do
  [ -f "$top/harness/$file" ] || fail "docs/architecture.md names $file, which is not there"
done < <(grep -oP '\x60\K[\w/]+/\w+\.(c|h|lua)(?=\x60)' "$top/docs/architecture.md")
echo "readme: the examples run, and $links links lead somewhere"
