#!/bin/sh
# Installs what build-game.sh needs: the board's package, and from Arduino's library index each
# library that the compiler misses.
set -eu
cd "$(dirname "$0")"

stop() {
  printf 'install-libraries.sh: %s\n' "$*" >&2
  exit 1
}

needs_arduboy_package() { echo "${FQBN:-$(grep '^board=' build-game.sh)}" | grep -q arduboy-homemade; }
@PACKAGES@

# Prints the shortest few names of the libraries that a query finds.
search() {
  LC_ALL=C arduino-cli lib search --names "$@" | sed -n 's/^Name: "\(.*\)"$/\1/p' |
    awk '{ print length, $0 }' | sort -n | head -n 8 | cut -d ' ' -f 2-
}

missing_header() {
  sh build-game.sh 2>&1 | sed -n 's/.*fatal error: \(.*\): No such file.*/\1/p' | head -n 1
}

header=$(missing_header)
while [ "$header" ]; do
  command -v arduino-cli >/dev/null || stop "$header is missing. Put its library in" \
    "$HOME/Arduino/libraries, or install arduino-cli, with which this script can look it up."
  stem=${header%%[./]*}
  installed=$(arduino-cli lib list --json)
  # Not every library lists its headers, so those with a like name are tried as well.
  candidates=$(
    search "name=$stem"
    search "provides:$header"
    for word in $(echo "$stem" | tr _- '  '); do set -- "$@" "name:$word"; done
    search "$@"
  )
  next=$header
  while [ "$next" = "$header" ]; do
    [ "$candidates" ] || stop "no library in the index has $header. Check its spelling, or have" \
      "this script put its library in ~/Arduino/libraries."
    library=$(echo "$candidates" | head -n 1)
    candidates=$(echo "$candidates" | grep -vxF -e "$library") || true
    ! echo "$installed" | grep -qF -e "\"name\": \"$library\"" || continue
    arduino-cli lib install "$library"
    next=$(missing_header)
    [ "$next" != "$header" ] || arduino-cli lib uninstall "$library"
  done
  header=$next
done
