#!/bin/sh
# Usage: tests/cross/driver.sh BUILD OTHER_BUILD [RUNNER]
# Fails unless the other build's GL driver gives this one's bits: for an example's screenshot, and
# for all that random calls answer and draw. RUNNER is a qemu.
set -eu

own=$1 other=$(realpath "$2") runner=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
clock=LD_PRELOAD=$other/libkarat-clock.so

shoot() {
    name=$1
    shift
    "$own/karat" run --clock 60 --frame 3 --screenshot "$work/$name.png" -- "$@" > /dev/null
}

shoot own "$own/examples/gl/knot"
# shellcheck disable=SC2086
shoot other env -u LD_PRELOAD __EGL_VENDOR_LIBRARY_FILENAMES="$other/karat-egl.json" \
    ${runner:+$runner -E} "$clock" "$other/examples/gl/knot"
"$own/karat" compare "$work/own.png" "$work/other.png"

calls=tests/driver/random/calls_test
expected=$("$own/$calls" 12)
actual=$($runner "$other/$calls" 12)
echo "Random calls give $expected and $actual."
[ "$expected" = "$actual" ]
