# `make lint` checks layers and style, and `make format` lays the sources out. clang-tidy leaves a
# stamp for each file, so it reads again only what changed. `make build/tidy/FILE.ok` checks one.

C_FILES := $(shell find harness firmware -name '*.[ch]' -o -name '*.cpp')
TIDY_STAMPS := $(patsubst %,build/tidy/%.ok,$(filter %.c %.cpp,$(C_FILES)))
AVR_TIDY_FLAGS := --target=avr -mmcu=atmega32u4 -nostdlibinc -isystem /usr/lib/avr/include -Os -w \
  -Wno-implicit-function-declaration # avr-gcc's delay builtin; avr-gcc itself checks the rest.
# The analyser's own limit on paths in one function would take most of CI's time.
TIDY_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=25000

.PHONY: lint format lint-layers lint-layout lint-lua lint-shell

lint: lint-layers lint-layout lint-lua lint-shell $(TIDY_STAMPS)

format:
	@clang-format -i $(C_FILES)

lint-layers: build/ardujig
	@harness/make/check-layers harness build/release

lint-layout:
	@clang-format --dry-run --Werror $(C_FILES)

lint-lua:
	@luacheck --quiet $(shell find harness scenarios fixtures docs -name '*.lua')

lint-shell:
	@shellcheck --external-sources $(shell grep -rlE '^#!/bin/(ba)?sh' .ci docs harness firmware)

tidy = mkdir -p $(@D) && clang-tidy --quiet $< -- $(TIDY_FLAGS) $(1) >$@ 2>&1 || { cat $@; false; }

build/tidy/harness/%.ok: harness/% .clang-tidy
	@$(call tidy,$(HARNESS_FLAGS) $(call features,$<))

build/tidy/harness/os/windows/%.ok: harness/os/windows/% .clang-tidy
	@$(call tidy,--target=x86_64-w64-mingw32 -nostdlibinc -isystem /usr/share/mingw-w64/include \
	  -D__USE_MINGW_ANSI_STDIO=1 $(OWN_FLAGS) $(WARNINGS))

build/tidy/firmware/%.ok: firmware/% .clang-tidy
	@$(call tidy,$(AVR_TIDY_FLAGS) $(AVR_PREPROCESSOR_FLAGS))
