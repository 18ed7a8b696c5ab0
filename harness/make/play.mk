# The window of `ardujig play`. It needs SDL2's headers to build, and loads the library only when it
# opens. Without them, or with `make SDL=no`, the command says how to get them.

SDL ?= $(shell $(PKG_CONFIG) --exists sdl2 2>/dev/null && echo yes)
WINDOW_SOURCES := $(wildcard harness/front/play/$(if $(filter yes,$(SDL)),sdl,no_sdl)/*.c)
HARNESS_FLAGS += $(filter-out -D%,$(call package_flags,sdl2))

build/ardujig: $(call objects,release,$(WINDOW_SOURCES))
build/check/ardujig: $(call objects,check,$(WINDOW_SOURCES))

# The suite drives the window from inside, with a gamepad of SDL's own making.
build/check/test_play: $(call objects,check,$(call sources,front/play front/play/sdl))
build/check/test_play: private HARNESS_LIBS += $(call package_libs,sdl2)
