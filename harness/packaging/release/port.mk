# One self-contained ardujig, for the system that PORT names.

OUT := $(PORTS_FOLDER)/$(PORT)
PORT_FLAGS := -O2 -ffp-contract=off -ffunction-sections -fdata-sections -DNDEBUG
PORT_LIBRARIES := $(OUT)/libzip/lib/libzip.a $(OUT)/libraries.a

ifeq ($(PORT),windows-x86_64.exe)
TRIPLE := x86_64-w64-mingw32
SYSTEM := windows
CMAKE_SYSTEM := Windows
LACKING := fnmatch memmem safe-ctype stpcpy
PORT_WINDOW := sdl
# Sections of their own only add padding here. The printf is MinGW's, which follows standard C.
PORT_FLAGS := $(filter-out -f%-sections,$(PORT_FLAGS)) -D__USE_MINGW_ANSI_STDIO=1
# gcc takes the formats for Microsoft's, and MinGW's isnan() converts to every floating type.
PORT_WARNINGS := -Wno-format -Wno-conversion -Wno-float-conversion
PORT_LIBRARIES += $(OUT)/libsdl2/SDL2-static.lib
# Only the window and the debugger need these, and loading them would slow every start.
LATE_DLLS := ws2_32 user32 gdi32 winmm imm32 version ole32 oleaut32 shell32 advapi32
PORT_LIBRARIES += $(LATE_DLLS:%=$(OUT)/late/%.a)
PORT_EXTRAS := $(OUT)/manifest.o $(OUT)/exports.def
PORT_LINKING := -static -Wl,--stack,8388608,--no-insert-timestamp -lpthread -luuid
else ifeq ($(PORT),macos-arm64)
# Debian has no compiler for macOS. zig brings one, with the C library's headers.
TRIPLE := $(abspath $(RECIPE))/macos
CMAKE_SYSTEM := Darwin
CMAKE_OPTIONS := -DCMAKE_AR=$(TRIPLE)-ar -DCMAKE_RANLIB=/bin/true -DCMAKE_INSTALL_NAME_TOOL=/bin/true
PORT_WINDOW := sdl
# With those macros, libpng and zlib would take the system for Mac OS 9.
PORT_FLAGS += -fno-define-target-os-macros -Wno-nullability-completeness
PORT_WARNINGS := -Wno-conversion -Wno-missing-field-initializers
# SDL is loaded when the window opens, from where Homebrew puts it.
PORT_LINKING := -Wl,-dead_strip,-rpath,/opt/homebrew/lib
else
TRIPLE := $(PORT:linux-%=%)-linux-gnu
CMAKE_SYSTEM := Linux
PORT_WINDOW := no_sdl
PORT_LINKING := -static -Wl,--gc-sections -lm
LEFT_OUT := %/posix/library.c
endif
PORT_CC := $(TRIPLE)-gcc
PORT_AR := $(TRIPLE)-ar

include $(RECIPE)/libraries.mk

PORT_SOURCES := $(filter-out $(LEFT_OUT),$(call sources,$(FOLDERS) front/play/$(PORT_WINDOW)))
PORT_OBJECTS := $(PORT_SOURCES:harness/%.c=$(OUT)/harness/%.o)

$(OUT)/harness/%.o: harness/%.c | $(GENERATED) $(OUT)/include $(filter-out %/libraries.a,$(PORT_LIBRARIES))
	@mkdir -p $(@D)
	@$(PORT_CC) $(PORT_FLAGS) $(OWN_FLAGS) $(LIBRARY_INCLUDES) -isystem $(OUT)/libzip \
	  $(call features,$<) $(WARNINGS) $(PORT_WARNINGS) -MMD -MP -c $< -o $@

$(OUT)/manifest.o: harness/os/windows/ardujig.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(TRIPLE)-windres --output $@

$(OUT)/exports.def: harness/front/play/sdl/library.h
	@mkdir -p $(@D)
	@{ echo EXPORTS; grep -o '\bX([A-Za-z]*' $< | sed 's/X(/SDL_/'; } >$@

$(OUT)/late/%.a:
	@mkdir -p $(@D)
	@{ echo EXPORTS; $(TRIPLE)-nm $$($(PORT_CC) -print-file-name=lib$*.a) | sed -n 's/.* I __imp_//p'; } \
	  >$(@:.a=.def)
	@cd $(@D) && $(TRIPLE)-dlltool --input-def $*.def --dllname $*.dll --output-delaylib $*.a

$(DOWNLOADS)/ardujig-$(PORT): $(PORT_OBJECTS) $(PORT_EXTRAS) $(PORT_LIBRARIES)
	@mkdir -p $(@D)
	@echo "link $@"
	@$(PORT_CC) -s $^ $(PORT_LINKING) -o $@

-include $(PORT_OBJECTS:.o=.d)
