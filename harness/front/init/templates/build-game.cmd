@echo off
rem Builds build\game.elf for ardujig, and build\game.hex, as build-game.sh does elsewhere. The flags
rem that it adds only add debug information. Arguments go to the builder.
setlocal
cd /d "%~dp0"
if not exist build\.objects mkdir build\.objects
rem Names below are in UTF-8.
chcp 65001 >nul

@BATCH@
