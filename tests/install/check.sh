#!/bin/bash
# Builds a clone of the last commit, installs and packages it, deletes the clone, and uses both
# installations. Everything happens in a temporary folder, so it needs no root.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "check.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR
step() { printf '\n-- %s (at %d s)\n' "$1" "$SECONDS"; }

# Unoptimised code compiles fastest, and gives the same pixels.
export CFLAGS=-O0
unset MAKEFLAGS MAKELEVEL BUILD DESTDIR PREFIX LIBDIR ASSIMP EPOXY SDL WERROR

step "A clone makes a tarball of itself, and all the rest is built from that"
git -c advice.detachedHead=false clone -q "file://$repository" "$work/clone"
make -s -C "$work/clone" dist
tar -xzf "$work"/clone/build/karat-*.tar.gz -C "$work"
mv "$work"/karat-* "$work/source"
diff -r -x .git -x build "$work/clone" "$work/source"
cd "$work/source"
cp -R tests/install "$work/tests"

step "The raster library, with a compiler, make and no pkg-config"
mkdir "$work/tools"
for tool in make cc as ld ar sh cat chmod cmp cp find getconf grep install mkdir rm sed; do
    ln -s "$(PATH=/usr/bin:/bin:$PATH command -v $tool)" "$work/tools"
done
PATH=$work/tools make -s CC=cc install-raster PREFIX="$work/raster" > /dev/null
cc examples/cube.c -I"$work/raster/include" "$work/raster/lib/libkarat-raster.a" -lm -pthread -o "$work/cube"

step "Optional libraries come and go in one build folder"
export CC=cc
echo '0 0 0 1 0 0 0 1 0' > "$work/model.raw"
draw_model() { build/karat render "$work/model.raw" -o "$work/model.png" --size 8x8; }
make -s ASSIMP= EPOXY= SDL= build/karat build/karat-play > /dev/null
test "$(readelf -d build/karat build/karat-play | grep -ciE 'assimp|epoxy|sdl')" = 0
grep -q libassimp-dev <(draw_model 2>&1)
make build/karat build/karat-play > "$work/log"
draw_model
test "$(readelf -d build/karat | grep -ci assimp)" = 0
test "$(grep -c ' CC build/.*raster/' "$work/log")" = 0
make -q build/karat build/karat-play
make -q CFLAGS=-O1 raster && exit 1

step "Install, uninstall and package"
stage="$work/a stage"
(umask 077 && make -s install DESTDIR="$stage" PREFIX='/opt/my karat' > /dev/null)
find "$stage" ! -perm -o=r | diff /dev/null -
grep -rlF "$work" "$stage" && exit 1
make -s uninstall DESTDIR="$stage" PREFIX='/opt/my karat'
find "$stage" ! -type d | diff /dev/null -
make -s install PREFIX="$work/prefix" > /dev/null
make -s deb > /dev/null
mv build/karat_*.deb "$work/karat.deb"
cd "$work"
rm -rf clone source

step "From the prefix"
PATH=$work/prefix/bin:$PATH PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig tests/use.sh
rm -rf prefix

step "From the package"
dpkg-deb -f karat.deb Depends | grep -q 'libassimp.*libsdl2'
dpkg-deb -x karat.deb root
libdir=$(dirname root/usr/lib/*/libkarat.so)
sed -i "s,=/usr,=$work/root/usr," "$libdir"/pkgconfig/*.pc
PATH=$work/root/usr/bin:$PATH PKG_CONFIG_PATH=$work/$libdir/pkgconfig LD_LIBRARY_PATH=$work/$libdir \
    tests/use.sh
step "Passed"
