#!/bin/sh
# Usage: tests/small/check.sh BUILD
# Holds libkarat-small.a to what docs/small.md says of its bits, code, heap and needs.
set -eu
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "The small library $1" >&2
    exit 1
}

link() {
    ${CC:-cc} -O2 -Iraster/include "$1" "$build/libkarat-small.a" -Wl,--gc-sections -lm -o "$work/$2"
}

sed -n '/^\/\/ first.c/,/^}/p' docs/library.md > "$work/first.c"
link "$work/first.c" first
[ "$("$work/first")" = "255 128 0" ] || fail "does not draw the first triangle"
code=$(size "$work/first" | awk 'NR == 2 { print $1 + $2 }')
[ "$code" -lt 200000 ] || fail "makes the first triangle $code bytes of code and constants"
! nm "$work/first" | grep 'kt_shader_\(pbr\|cutout\|fxaa\)' || fail "links shaders that are not used"

nm -u "$build/libkarat-small.a" | awk '$1 == "U" { print $2 }' | sort -u > "$work/needed"
! grep 'thread\|locale\|sched\|fopen\|cpu_model' "$work/needed" || fail "needs these"

link examples/spin.c spin
! nm -u "$work/spin" | grep 'alloc\|free' || fail "passes the program's allocator by"
"$work/spin" > "$work/spun" || fail "needs more heap than the example has"
[ "$(head -n 1 "$work/spun")" = "$("$build/examples/spin" | head -n 1)" ] || fail "spins another ring"

# The tape ends with GLSL, whose shaders are the full library's, and must be refused.
sed '/ GLSL/,$d' "$build/cross/hashes" > "$work/expected"
"$build/small/play" "$build/cross/tape" best 2> "$work/refusal" | sed 1d | diff "$work/expected" - \
    || fail "gives other bits: $(cat "$work/refusal")"
grep -q 'must be compiled with -DKT_SMALL' "$work/refusal" || fail "takes the full library's shaders"

echo "Small: $code bytes of code, $(tail -n 1 "$work/spun"), $(wc -l < "$work/expected") equal hashes"
