#!/bin/sh
# Compiles each stock shader as it is, and with every tap cut out of the source, and checks that
# the two have the same instructions and constants. Arguments are the
# compiler's flags, such as -mavx2.
set -eu
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/with" "$work/without"
cp -R raster/include raster/shaders "$work/with"
cp -R raster/include raster/shaders "$work/without"
for file in "$work"/without/shaders/* "$work"/without/include/karat/shader/*; do
    sed -E -e '/^ +KT_(TAP[A-Z_]*|REPORT_FETCH)\(.*[^\\]$/{' \
        -e ':more' -e '/;$/!{N;bmore' -e '}' -e 'd' -e '}' "$file" > "$work/cut"
    mv "$work/cut" "$file"
done
if grep -r KT_TAP "$work/without/shaders" || ! grep -qr KT_TAP "$work/with/shaders"; then
    echo "The taps were not cut out."
    exit 1
fi

status=0
for source in raster/shaders/*.c; do
    name=${source##*/}
    for side in with without; do
        (cd "$work/$side" && ${CC:-cc} -O2 -std=c11 -ffp-contract=off -fno-math-errno -Iinclude \
            -DKT_EVERY_ISA "$@" -c "shaders/$name" -o shader.o &&
            objdump --disassemble --reloc --full-contents --no-show-raw-insn shader.o > code)
    done
    if diff "$work/with/code" "$work/without/code" > "$work/difference"; then
        echo "$name: the same code with and without taps"
    else
        echo "$name: the taps change its code (< with, > without)"
        tail -n 20 "$work/difference"
        status=1
    fi
done
exit $status
