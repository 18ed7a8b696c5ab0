environment=@ENVIRONMENT@
command -v pio >/dev/null || stop "PlatformIO is not installed: pipx install platformio"

# build_flags would not reach the linker, which makes the debug information.
cat >build/debug_flags.py <<'END'
Import("env")
env.Append(CCFLAGS=["-gdwarf-4", "-ffat-lto-objects"], LINKFLAGS=["-gdwarf-4", "-Wl,--emit-relocs"])
END

PLATFORMIO_EXTRA_SCRIPTS=pre:build/debug_flags.py PLATFORMIO_BUILD_DIR=$PWD/build/.objects \
  pio run --environment "$environment" "$@"

cp "build/.objects/$environment/firmware.elf" build/game.elf
cp "build/.objects/$environment/firmware.hex" build/game.hex
