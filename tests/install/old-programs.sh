#!/bin/bash
# Usage: old-programs.sh COMMIT
# Builds the examples and the manual's C programs of a release, unchanged, against the Karat that
# PATH and pkg-config find, and runs them.
# shellcheck disable=SC2046 # pkg-config prints lists of words
set -Eeuo pipefail
release=${1:?usage: $0 COMMIT}
cd "$(dirname "$0")/../.."
if ! git cat-file -e "$release^{commit}" 2> /dev/null; then
    echo "skipped: needs the git history, with release $release"
    exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "old-programs.sh:$LINENO: release $release${block:+, $block}: failed: $BASH_COMMAND" >&2' ERR
git archive "$release" README.md docs examples golden/suite/01-triangles tests/docs | tar -xC "$work"
cd "$work"
export XDG_CACHE_HOME=$work/cache

# Takes a package, and the compiler's arguments. A function that is no longer declared is an error.
build() { cc -std=c11 -Werror "${@:2}" $(pkg-config --cflags --libs "$1"); }
build_shader() { build karat -c -I"$(pkg-config --variable=shaderdir karat)" "$1" -o shader.o; }

build karat-raster examples/cube.c -o cube
# The sum is that of the frames which the release drew.
test "$(./cube | cksum)" = '3679870995 331781400'
build karat examples/own-backend/callbacks.c -o callbacks
./callbacks golden/suite > log
build 'jansson stb' examples/own-backend/command.c -lm -o command
karat test golden/suite --command './command {frame} {output}' > log
examples/own-backend/images.sh karat ./command golden/suite images > log
karat render examples/demo.xml -o demo.png > log
karat compare docs/images/demo.png demo.png > log
karat render examples/tutorial/yard.xml --shaders examples/tutorial/yard.c -o yard.png > log
karat compare docs/images/tutorial-bugs.png yard.png > log
build_shader examples/shaders/showcase.c
karat render examples/shaders/showcase.xml --shaders examples/shaders/showcase.c -o showcase.png > log

# A block of C is a shader, a whole program, or a fragment for one of that release's harnesses.
sed -n '/^<scene/,/^<\/scene>/p;/^<\/scene>/q' docs/scenes.md | tee level.xml > scene.xml
awk '/^```/ { file = $0 == "```c" ? FILENAME "-" FNR ".c" : ""; next } file { print > file }' README.md docs/*.md
blocks=$(find README.md* docs -name '*.c' | sort)
for block in ${blocks:?}; do
    if grep -q KT_SHADER "$block"; then
        build_shader "$block"
        name=$(sed -n 's/.*\.name = "\([a-z]*\)".*/\1/p' "$block")
        sed "s,<mesh shape=\"sphere\"/>,&<shader name=\"$name\"/>," scene.xml > shaded.xml
        karat render shaded.xml --shaders "$block" -o shaded.png > log
        continue
    elif grep -q '^int main' "$block"; then
        build karat "$block" -o program
    else
        harness=$(grep -q '^static' "$block" && echo declarations || echo statements)
        cp "$block" fragment.c
        build 'karat cmocka' -ftrivial-auto-var-init=zero -I. -x c "tests/docs/$harness.c.in" -o program
    fi
    ./program > log 2>&1 || { cat log && false; }
done
echo "Release $release: its examples and $(wc -l <<< "$blocks") programs of its manual build and run"
