property() { printf '%s\n' "$properties" | sed -n "s/^$1=//p"; }

# The builder compiles copies of the sources. The map names the originals in their place.
debug="-gdwarf-4 -ffat-lto-objects \"-fdebug-prefix-map=$PWD/build/.objects/sketch=$folder\""
# Where -g means STABS, as in Debian 12, DWARF's labels would cost a relaxed program a few bytes.
if property 'compiler.c.elf.[a-z_]*' | grep -q relax &&
  "$(property compiler.path)avr-gcc" -g -S -o - -x c /dev/null | grep -q '\.stabs'; then
  debug="$debug -fno-var-tracking"
fi
# Stand-ins for misspelt headers. The path is deep, so that "../name.h" stays inside it.
stand_ins=$PWD/build/.include/a/b/c
mkdir -p "$stand_ins"
debug="$debug \"-I$stand_ins\""
