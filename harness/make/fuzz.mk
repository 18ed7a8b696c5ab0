# libFuzzer on each parser that we wrote, with sanitizers. `make fuzz` is the short seeded pass that
# the tests run; `make fuzz-NAME FUZZ_SECONDS=600` searches for longer with harness/tests/fuzz/NAME.c.
# An input that fails is left in build/fuzz/, and `build/fuzz/NAME FILE` runs it again.

FUZZ_TARGETS := $(basename $(notdir $(wildcard harness/tests/fuzz/*.c)))
FUZZ_SOURCES := harness/tests/support/zips.c harness/script/runtime/result.c \
  harness/front/cli/options.c harness/front/init/flags.c harness/front/init/github.c \
  $(call sources,base os formats $(filter program/%,$(FOLDERS)) suite/result front/gdb)
FUZZ_FLAGS := -g1 $(SANITIZERS)
FUZZ_RUNS := 2000
FUZZ_EFFORT = $(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS),-seed=1 -runs=$(FUZZ_RUNS))

# Where a search starts, besides fixtures/fuzz/NAME.*.
FUZZ_SEEDS_elf := $(addprefix build/firmware/tests/symbols/,shapes-dwarf2.elf shapes-lto.elf \
  classes-lto.elf objects/classes.o) build/firmware/tests/callee.o
fuzz-elf: $(FUZZ_SEEDS_elf)
fuzz-elf fuzz-package fuzz-path fuzz-png: FUZZ_RUNS := 300
fuzz-path: build/firmware/tests/symbols/shapes-dwarf4.elf
fuzz-gdb: build/firmware/tests/walker.hex

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
check-all: fuzz
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

# Tracing the inner loop of "did you mean" would take most of the time and guide nowhere.
FUZZ_GUIDANCE := -fsanitize=fuzzer-no-link
build/fuzz/objects/base/suggest.o: FUZZ_GUIDANCE := -O2

build/fuzz/objects/%.o: harness/%.c
	@mkdir -p $(@D)
	@clang $(HARNESS_FLAGS) $(call features,$<) $(FUZZ_FLAGS) $(FUZZ_GUIDANCE) -MMD -MP -c $< -o $@

build/fuzz/parsers.a: $(call objects,fuzz/objects,$(FUZZ_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

$(FUZZ_TARGETS:%=build/fuzz/%): build/fuzz/%: build/fuzz/objects/tests/fuzz/%.o build/fuzz/parsers.a \
  build/libardujig.a
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(HARNESS_LIBS) -lz -o $@

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: build/fuzz/%
	@rm -rf $<-corpus && mkdir $<-corpus
	@cp $(wildcard fixtures/fuzz/$*.*) $(FUZZ_SEEDS_$*) $<-corpus
	@$< $(FUZZ_EFFORT) -timeout=20 -artifact_prefix=$<- $<-corpus >$<.log 2>&1 || \
	  { tail -n 60 $<.log; false; }
	@echo "fuzz $*: $$(tail -n 1 $<.log)"

-include $(shell find build/fuzz/objects -name '*.d' 2>/dev/null)
