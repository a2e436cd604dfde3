#!/bin/bash
# usage: wine.sh PROGRAM [ARGUMENT...]
# Runs one of the project's Windows programs, with no window and no word from Wine itself.
export WINEDEBUG=-all WINEDLLOVERRIDES='winedbg.exe,mscoree,mshtml=d' LC_ALL=C.UTF-8
unset DISPLAY
exec wine "$@"
