#!/bin/sh
# Usage: embed.sh [PROGRAM]
# Prints its bytes and a zero, for a C array.
set -eu
od -A n -v -t u1 "${1:-/dev/null}" | sed 's/  *\([0-9]*\)/\1,/g'
echo 0
