#!/bin/bash
# --engine chooses the engine. All give the same results, so a preloaded library looks for what each
# leaves behind: calls of simavr's interpreter, and memory made executable.
# shellcheck source=harness/tests/support/e2e.sh
. harness/tests/support/e2e.sh

cc -shared -fPIC -x c - -o "$scratch/spy.so" <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static long steps, executable;

unsigned avr_run_one(void *avr) {
  static unsigned (*real)(void *);
  if (!real) real = dlsym(RTLD_NEXT, "avr_run_one");
  steps++;
  return real(avr);
}

int mprotect(void *start, size_t size, int protection) {
  executable += (protection & PROT_EXEC) != 0;
  return syscall(SYS_mprotect, start, size, protection);
}

__attribute__((destructor)) static void report(void) {
  fprintf(stderr, "%s\n", steps > 100000 ? "simavr" : executable ? "fast" : "portable");
}
END

# runs_on ENGINE COMMAND [OPTION...]
runs_on() {
  LD_PRELOAD=$scratch/spy.so build/ardujig "$2" build/firmware/hat.elf --frames 30 "${@:3}" \
    >"$scratch/$2-$1" 2>"$scratch/seen"
  has "$scratch/seen" "^$1\$"
}

default=portable
[ "$(uname -m)" != x86_64 ] || default=fast
for command in run profile; do
  runs_on "$default" "$command"
  runs_on "$default" "$command" --engine fast
  for engine in portable simavr; do
    runs_on "$engine" "$command" --engine "$engine"
    cmp "$scratch/$command-$engine" "$scratch/$command-$default" || fail "$engine printed otherwise"
  done
done
