# The library and the command, built twice: build/release for use, and build/check with
# sanitizers and line counts for the tests.

PKG_CONFIG ?= pkg-config
LIBRARIES := libelf libdw lua5.4 libpng libzip jansson
# Their headers count as the system's, so that our warnings do not apply to them.
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)

CFLAGS ?= -O2 -g
# .ci/run sets WERROR=-Werror. For a user, a newer compiler's warning is no reason to stop.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
  -Wmissing-prototypes -Wformat=2 -Wundef -Wvla $(WERROR)
OWN_FLAGS := -std=c11 -Iharness -Iharness/include -Ibuild/generated
HARNESS_FLAGS := $(OWN_FLAGS) $(call package_flags,simavr $(LIBRARIES))
# Only os/ and the tools for this system may use the GNU C library's extensions.
features = $(if $(filter harness/os/% harness/tests/% harness/bench/%,$(1)),-D_GNU_SOURCE, \
  -D_POSIX_C_SOURCE=200809L)
HARNESS_LIBS := $(call package_libs,simavr $(LIBRARIES)) -lgif -lunistring -liberty -lm
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
CHECK_FLAGS := -Og -g -DSPAWN_CHILDREN=1 $(SANITIZERS) --coverage

FOLDERS := $(shell sed '/^\#/d' harness/make/layers.txt)
SYSTEM ?= posix
sources = $(wildcard $(patsubst %,harness/%/*.c,$(1) $(if $(filter os,$(1)),os/$(SYSTEM))))
COMMAND_SOURCES := $(call sources,front/cli front/play)
LIBRARY_SOURCES := $(filter-out $(COMMAND_SOURCES),$(call sources,$(FOLDERS)))
objects = $(patsubst harness/%.c,build/$(1)/%.o,$(2))

build/release/%.o: harness/%.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(HARNESS_FLAGS) $(call features,$<) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

build/check/%.o: harness/%.c
	@mkdir -p $(@D)
	@rm -f $(@:.o=.gcda)
	@$(CC) $(HARNESS_FLAGS) $(call features,$<) $(WARNINGS) $(CHECK_FLAGS) -MMD -MP -c $< -o $@

build/libardujig.a: $(call objects,release,$(LIBRARY_SOURCES))
build/check/libardujig.a: $(call objects,check,$(LIBRARY_SOURCES))
build/libardujig.a build/check/libardujig.a:
	@rm -f $@
	@$(AR) rcs $@ $^

build/ardujig: $(call objects,release,$(COMMAND_SOURCES)) build/libardujig.a
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(HARNESS_LIBS) -o $@

build/check/ardujig: $(call objects,check,$(COMMAND_SOURCES)) build/check/libardujig.a
	@$(CC) $(CHECK_FLAGS) $(filter %.o,$^) $(filter %.a,$^) $(HARNESS_LIBS) -o $@

-include $(shell find build/release build/check -name '*.d' 2>/dev/null)
