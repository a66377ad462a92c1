#!/bin/bash
# Uses the Karat that PATH and pkg-config find, as someone without its source would.
# With the argument "shared", it leaves out what needs other libraries' development packages.
# shellcheck disable=SC2046 # pkg-config prints lists of words
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "use.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$work"
export HOME=$work XDG_CACHE_HOME='' XDG_CONFIG_HOME='' XDG_DATA_HOME=''
suite=$(karat suite)
share=${suite%/karat/suite}
examples=$share/doc/karat/examples

echo "A model, the suite and a shader of one's own"
printf 'v -1 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' > model.obj
karat render model.obj -o model.png --size 64x64
karat trace model.obj 32 32 --size 64x64 > story
grep -q 'kept .*triangle 0' story
karat test "$suite" --name '0[1-4]-*' --name '*/point-pcf' > results
karat render "$examples/tutorial/yard.xml" --shaders "$examples/tutorial/yard.c" -o yard.png
karat compare "$share/doc/karat/docs/images/tutorial-bugs.png" yard.png > results

echo "The game, in a window"
# shellcheck disable=SC2016 # for the inner shell
xvfb-run -a timeout 120 sh -ec 'karat-play --seed 7 --size 320x200 --record run.replay &
    xdotool search --sync --onlyvisible --name Karat > /dev/null; kill $!; wait $!'
karat-play --replay run.replay --screenshot level.png

echo "Outside programs"
needs() { readelf -d "$1" | grep NEEDED | grep -c "$2" || true; }
scene=$suite/16-shadow-filters/point-pcf
cc -std=c11 -Wall -Wextra -Werror "$here/outside.c" $(pkg-config --cflags --libs karat) -o shared
./shared "$scene.xml" "$scene.png"
test "$(needs shared libkarat)" = 1
cc -static "$examples/cube.c" $(pkg-config --cflags --libs karat-raster) -o cube
cc -fsyntax-only $(pkg-config --cflags karat) -I"$(pkg-config --variable=shaderdir karat)" \
    "$examples/shaders/showcase.c"
test "$(needs "$(command -v karat)" SDL)" = 0
[ "${1:-}" != shared ] || exit 0

echo "A GL program uses the driver only when it is asked to"
cc "$examples/gl/knot.c" -o knot -lEGL -lGLESv2
karat run --screenshot knot.png -- ./knot | grep -q 'Drawing on Karat'
test "$(./knot 1 2>&1 | grep -c Karat)" = 0

cc "$here/outside.c" $(pkg-config --cflags --libs karat-static) -o static
./static "$scene.xml" "$scene.png"
test "$(needs static libkarat)" = 0
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ "$here/outside.c" \
    $(pkg-config --cflags --libs karat) -o c++
./c++ "$scene.xml" "$scene.png"

echo "Exported names"
libdir=$(pkg-config --variable=libdir karat)
{ nm -g --defined-only "$libdir"/libkarat*.a && nm -D --defined-only "$libdir/libkarat.so"; } |
    awk 'NF == 3 && $3 !~ /^kt_/ { print; found = 1 } END { exit found }'
nm -D --defined-only "$libdir/libkarat.so" | awk '{ print $3 }' | sort > exported
# Macros make some of the names.
cc -E -DKT_BARE_MATH $(pkg-config --cflags karat) "$here/outside.c" > expanded
grep -rhow 'kt_[a-z0-9_]*' "$share/../include/karat" expanded | sort -u | comm -13 - exported |
    diff /dev/null -
# GCC lists each function that the headers declare.
gcc -fsyntax-only -aux-info declared $(pkg-config --cflags karat) "$here/outside.c"
sed -n 's/.* extern [^(]*[ *]\(kt_[a-z0-9_]*\) (.*/\1/p' declared | sort -u > functions
grep -qx kt_render functions
# These two are a program's to define, and only libkarat-small.a calls them.
comm -23 functions exported | diff <(printf '%s\n' kt_small_allocate kt_small_free) -

echo "The man pages and the completion know every option"
# shellcheck source=packaging/completion.bash
. "$share/bash-completion/completions/karat"
offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _karat "$1" "${*: -1}" "${*: -2:1}" || true
    echo "${COMPREPLY[*]}"
}
for program in karat karat-play; do
    zcat -f "$share/man/man1/$program".1* | mandoc -W error -T ascii -O width=200 |
        sed 's/.\x08//g' > $program.text
done
for command in $(karat --help | awk '/^  [a-z]/ { print $1 }') ''; do
    program=karat${command:+ }${command:--play}
    $program --help > help
    grep -qF "$(grep '^Example: karat' help)" "${program% *}.text"
    # shellcheck disable=SC2086 # the program and its command
    offered=$(offers $program --)
    for option in $(cut -c 7- help | grep -o '^--[a-z-]*'); do
        grep -qw -- "$option" <<< "$offered"
        grep -qw -- "$option" "${program% *}.text"
    done
done
test "$(offers karat re)" = render
test "$(offers karat render --backend '')" = 'cpu gl'
test "$(offers karat test --profile = m)" = minimum
test "$(offers karat-play --isa p)" = portable
test "$(offers karat render -o '')" = ''
