set "sketch=@BATCH_SKETCH@"
if not defined FQBN set "FQBN=@BOARD@"

rem The Arduino IDE has an arduino-cli of its own, with the boards and libraries that it installed.
set "ide=Arduino IDE\resources\app\lib\backend\resources"
set "PATH=%PATH%;%LOCALAPPDATA%\Programs\%ide%;%ProgramFiles%\%ide%"
arduino-cli version >nul 2>&1
if not errorlevel 1 goto found
echo build-game.cmd: install the Arduino IDE 2, or put arduino-cli on the PATH. >&2
exit /b 1
:found

rem arduino-cli wants the folder to have the sketch's name. If it has another, a copy stands in.
for %%f in ("%sketch%") do set "folder=%%~dpf"
for %%f in ("%sketch%") do set "stem=%%~nf"
for %%f in ("%sketch%") do set "name=%%~nxf"
set "folder=%folder:~0,-1%"
set "named=%folder%"
for %%f in ("%folder%") do if "%%~nxf"=="%stem%" goto named
set "named=%TEMP%\ardujig-sketch\%stem%"
if exist "%named%" rmdir /s /q "%named%"
xcopy "%folder%" "%named%" /e /i /q /y >nul
if exist "%named%\build" rmdir /s /q "%named%\build"
:named

rem Every compile and the link take the warning flags, so ours leave the game's own flags alone.
set "debug=-w -gdwarf-4 -ffat-lto-objects -Wl,--emit-relocs '-fdebug-prefix-map=%named%=%folder%'"
arduino-cli compile --fqbn "%FQBN%" --build-path "%CD%\build\.objects" @BATCH_FLAGS@%* --warnings none --build-property "compiler.warning_flags.none=%debug%" "%named%"
if not errorlevel 1 goto built
echo build-game.cmd: the sketch does not compile for %FQBN%. Install that board and any missing >&2
echo library in the Arduino IDE, or set FQBN to the board that you use there. >&2
exit /b 1
:built

copy /y "build\.objects\%name%.elf" build\game.elf >nul
if errorlevel 1 exit /b 1
copy /y "build\.objects\%name%.hex" build\game.hex >nul
