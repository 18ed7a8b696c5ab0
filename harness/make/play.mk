# The window of `ardujig play`. It needs SDL2's headers to build, and loads the library only when it
# opens. Without them, or with `make SDL=no`, the command says how to get them.

SDL ?= $(shell $(PKG_CONFIG) --exists sdl2 2>/dev/null && echo yes)
WINDOW := $(if $(filter yes,$(SDL)),sdl,no_sdl)
WINDOW_SOURCES := $(wildcard harness/front/play/$(WINDOW)/*.c)
HARNESS_FLAGS += $(filter-out -D%,$(call package_flags,sdl2))

build/ardujig: $(call objects,release,$(WINDOW_SOURCES)) build/window
build/check/ardujig: $(call objects,check,$(WINDOW_SOURCES)) build/window

# It changes only with the choice, so that installing SDL2 after a build links the command again.
.PHONY: choose-window
build/window: choose-window
	@mkdir -p $(@D)
	@[ "$$(cat $@ 2>/dev/null)" = $(WINDOW) ] || echo $(WINDOW) >$@

# The suite drives the window from inside, with a gamepad of SDL's own making.
build/check/test_play: $(call objects,check,$(call sources,front/play front/play/sdl))
build/check/test_play: private HARNESS_LIBS += $(call package_libs,sdl2)
