# The libraries of one port, compiled from Debian's source packages into $(OUT)/libraries.a. Most are
# only some C files, and are compiled here, since their own build systems take minutes or do not
# know the port. libzip and SDL are built by their CMake files.

# c_files FOLDER, NAMES TO LEAVE OUT
c_files = $(filter-out $(patsubst %,$(SOURCES)/$(1)/%.c,$(2)),$(wildcard $(SOURCES)/$(1)/*.c))

# Of elfutils, only the readers. An archive gives no more than is called.
ELF_WRITERS := elf_update elf32_update% elf64_update% nlist elf_hash elf_getar% libdw_make%
LIBRARY_FILES := \
  $(call c_files,simavr/simavr/sim,run_avr sim_elf) $(SOURCES)/simavr/simavr/cores/sim_mega32u4.c \
  $(filter-out $(addprefix $(SOURCES)/elfutils/libelf/,$(ELF_WRITERS:%=%.c)),$(call c_files,elfutils/libelf)) \
  $(call c_files,elfutils/libdw) $(SOURCES)/elfutils/libebl/eblclosebackend.c \
  $(SOURCES)/elfutils/libdwelf/dwelf_dwarf_gnu_debugaltlink.c \
  $(call c_files,lua5.4/src,lua luac) \
  $(call c_files,libpng1.6,example pngtest) \
  $(call c_files,zlib,gzclose gzlib gzread gzwrite) \
  $(addprefix $(SOURCES)/giflib/,egif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c) \
  $(call c_files,jansson/src) \
  $(patsubst %,$(SOURCES)/libunistring/lib/unistr/%.c,u8-check u8-mbtoucr u8-uctomb u8-uctomb-aux \
    u16-mbtoucr u16-to-u8) \
  $(patsubst %,$(SOURCES)/libiberty/libiberty/%.c,cp-demangle hashtab xmalloc xexit $(LACKING))

LIBRARY_INCLUDES := $(addprefix -isystem ,$(OUT)/include $(addprefix $(SOURCES)/,simavr/simavr/sim \
  lua5.4/src libpng1.6 zlib giflib jansson/src libzip/lib libsdl2/include))

# A missing declaration would cut a pointer short. Their other warnings are not ours to mend.
LIBRARY_FLAGS := -std=gnu11 -Werror=implicit -Wno-attributes -Wno-cpp \
  $(if $(filter Darwin,$(CMAKE_SYSTEM)),-Wno-macro-redefined -Wno-deprecated-non-prototype,-Wno-discarded-qualifiers)
# simavr splits text only to read a trace file, which ardujig never asks of it.
flags_simavr := -DNO_COLOR -idirafter /usr/lib/avr/include \
  $(if $(filter windows,$(SYSTEM)),'-Dstrsep(...)=NULL' -include sys/time.h)
flags_elfutils := -D_GNU_SOURCE -DHAVE_CONFIG_H -I$(RECIPE)/elfutils \
  $(addprefix -I$(SOURCES)/elfutils/,lib libelf libdw libebl libdwelf libasm) -idirafter $(OUT)/empty
flags_lua5.4 := -DLUA_COMPAT_5_3 $(if $(filter posix,$(SYSTEM)),-DLUA_USE_POSIX)
flags_libpng1.6 := -DPNG_ARM_NEON_OPT=0
flags_jansson := -DHAVE_STDINT_H -DHAVE_UNISTD_H -idirafter $(OUT)/empty
flags_libunistring := -I$(SOURCES)/libunistring/lib/unistr -idirafter $(OUT)/empty \
  -idirafter $(SOURCES)/libunistring/lib -DIN_LIBUNISTRING -DHAVE_INLINE -D_GL_ATTRIBUTE_FALLTHROUGH=
flags_libiberty := -I$(SOURCES)/libiberty/include -idirafter $(OUT)/empty \
  $(patsubst %,-DHAVE_%_H,STDLIB STRING LIMITS STDINT)

$(OUT)/libraries/%.o: $(SOURCES)/%.c $(wildcard $(RECIPE)/elfutils/*) | $(OUT)/include
	@mkdir -p $(@D)
	@$(PORT_CC) $(PORT_FLAGS) $(LIBRARY_FLAGS) $(flags_$(firstword $(subst /, ,$*))) $(LIBRARY_INCLUDES) \
	  -c $< -o $@

$(OUT)/libraries.a: $(LIBRARY_FILES:$(SOURCES)/%.c=$(OUT)/libraries/%.o)
	@echo "archive $@"
	@rm -f $@
	@$(PORT_AR) qcs $@ $^

$(OUT)/include: $(RECIPE)/make-headers
	@$< $(SOURCES) $(OUT) $(CMAKE_SYSTEM) && touch $@

# cmake_build PACKAGE, TARGET, OPTIONS. Its output is shown only if it fails.
cmake_build = echo "cmake $(1)" && mkdir -p $(OUT) && \
  { MAKEFLAGS= cmake -S $(SOURCES)/$(1) -B $(OUT)/$(1) $(3) $(CMAKE_OPTIONS) \
      -DCMAKE_SYSTEM_NAME=$(CMAKE_SYSTEM) \
      -DCMAKE_C_COMPILER=$(PORT_CC) -DCMAKE_C_FLAGS='$(PORT_FLAGS)' -DBUILD_SHARED_LIBS=OFF \
      -DCMAKE_BUILD_TYPE=MinSizeRel && \
    MAKEFLAGS= cmake --build $(OUT)/$(1) --target $(2) --parallel $$(nproc); } >$(OUT)/$(1).log 2>&1 || \
  { tail -n 40 $(OUT)/$(1).log; false; }

$(OUT)/libzip/lib/libzip.a:
	@$(call cmake_build,libzip,zip,-DZLIB_INCLUDE_DIR=$(abspath $(SOURCES)/zlib) -DZLIB_LIBRARY=z \
	  $(patsubst %,-DENABLE_%=OFF,COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD) \
	  $(patsubst %,-DBUILD_%=OFF,TOOLS REGRESS EXAMPLES DOC))

# The window needs a picture, sound and gamepads, and Windows's own ways suffice for each.
$(OUT)/libsdl2/SDL2-static.lib:
	@$(call cmake_build,libsdl2,SDL2-static,-DCMAKE_CXX_COMPILER_WORKS=ON \
	  -DCMAKE_CXX_COMPILER=$(PORT_CC) -DCMAKE_RC_COMPILER=$(TRIPLE)-windres \
	  $(patsubst %,-DSDL_%=OFF,SHARED TEST OPENGL OPENGLES VULKAN RENDER_D3D DIRECTX WASAPI HAPTIC \
	    HIDAPI SENSOR POWER LOCALE MISC FILESYSTEM))
