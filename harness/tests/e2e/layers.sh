#!/bin/bash
# The check of the layers refuses each kind of wrong include, and a call that goes round them.
# shellcheck source=harness/tests/support/e2e.sh
. harness/tests/support/e2e.sh
cd "$scratch"

# tree FILE TEXT: a source tree with only that file in it.
tree() {
  rm -rf source objects
  mkdir -p "source/${1%/*}" objects
  echo "$2" >"source/$1"
}
check() { "$top/harness/make/check-layers" source objects >output; }
refuses() {
  tree "$1" "#include $2"
  exits 1 check
  has output "^source/$1:1: .*$3"
}

refuses machine/board/a.c '"game/jig/jig.h"' 'comes later'
refuses game/jig/a.h '"game/measure/profile.h"' 'comes later'
refuses game/jig/a.c '<script/runtime/runtime.h>' 'comes later'
refuses front/cli/a.c '"tests/support/support.h"' 'comes later'
refuses os/a.c '"../game/jig/jig.h"' 'a path from harness/'
refuses script/calls/a.c '"script/runtime/internal.h"' 'private to its folder'
refuses game/jig/a.c '<sim_avr.h>' 'only machine/'
refuses suite/runner/a.c '<unistd.h>' 'not standard C'
refuses game/unlisted/a.c '<stdio.h>' 'not in layers.txt'

tree front/play/sdl/a.c $'#include <SDL.h>\n#include "front/play/window.h"\n#include "game/jig/jig.h"'
check
tree os/a.c '#include <unistd.h>'
check

tree base/a.c 'void later(void); void early(void) { later(); }'
mkdir -p source/os objects/base objects/os
echo 'void later(void) {}' >source/os/b.c
cc -c source/base/a.c -o objects/base/a.o
cc -c source/os/b.c -o objects/os/b.o
exits 1 check
has output 'base/a.o.* uses later'
