set "environment=@BATCH_ENVIRONMENT@"
set "PATH=%PATH%;%USERPROFILE%\.platformio\penv\Scripts"

rem build_flags would not reach the linker, which makes the debug information.
>build\debug_flags.py echo Import("env")
>>build\debug_flags.py echo env.Append(CCFLAGS=["-gdwarf-4", "-ffat-lto-objects"], LINKFLAGS=["-gdwarf-4", "-Wl,--emit-relocs"])

set "PLATFORMIO_EXTRA_SCRIPTS=pre:build/debug_flags.py"
set "PLATFORMIO_BUILD_DIR=%CD%\build\.objects"
pio run --environment "%environment%" %*
if errorlevel 1 exit /b 1

copy /y "build\.objects\%environment%\firmware.elf" build\game.elf >nul
if errorlevel 1 exit /b 1
copy /y "build\.objects\%environment%\firmware.hex" build\game.hex >nul
