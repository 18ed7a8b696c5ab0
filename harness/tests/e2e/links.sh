#!/bin/bash
# Follows every link in the manual, and looks for every source file that it names.
. harness/tests/support/e2e.sh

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
echo "links: all $links lead somewhere"
