#!/bin/sh
# Usage: build.sh WORK VERSION OUTPUT
# Makes the packages in OUTPUT from what `make install` put in WORK/debian/karat.
set -eu
umask 022
here=$(cd "$(dirname "$0")" && pwd) version=$2 output=$(cd "$3" && pwd)
cd "$1"
main=debian/karat symbols=debian/karat-dbgsym doc=debian/karat/usr/share/doc/karat
library=$(find $main -name 'libkarat.so.*')
binaries="$main/usr/bin/karat $main/usr/bin/karat-play $library $(find $main -type f -name 'lib*.so*' -path '*/karat/lib*')"
mkdir -p $main/DEBIAN $symbols/DEBIAN $symbols/usr/share/doc

: "${SOURCE_DATE_EPOCH:=$(date -r "$here/../../CHANGELOG.md" +%s)}"
export SOURCE_DATE_EPOCH
cp "$here/control" debian
printf 'karat (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' "$version" \
    "$(sed -n 's/^Maintainer: //p' debian/control)" "$(date -uR -d "@$SOURCE_DATE_EPOCH")" \
    > debian/changelog

for file in $binaries; do
    id=$(LC_ALL=C readelf -n "$file" | awk '/Build ID/ { print substr($3, 1, 2) "/" substr($3, 3) }')
    debug=$symbols/usr/lib/debug/.build-id/$id.debug
    mkdir -p "${debug%/*}"
    objcopy --only-keep-debug --compress-debug-sections "$file" "$debug"
    chmod 644 "$debug"
    strip --strip-unneeded -R .comment "$file"
done
find $main -name '*.a' -exec strip -D --strip-debug -R .comment {} +

gzip -9n $main/usr/share/man/man1/*
gzip -9n < debian/changelog > $doc/changelog.gz
mv $doc/LICENSE $doc/copyright
ln -s copyright $doc/LICENSE
ln -s karat $symbols/usr/share/doc/karat-dbgsym
install -D -m 644 "$here/lintian-overrides" $main/usr/share/lintian/overrides/karat

echo "libkarat ${library##*.so.} karat (>= $version)" > $main/DEBIAN/shlibs
echo 'activate-noawait ldconfig' > $main/DEBIAN/triggers
# The library carries the program that links Assimp.
if [ -f "$output/karat-assimp" ]; then
    cp "$output/karat-assimp" $main
    binaries="$binaries $main/karat-assimp"
fi
# shellcheck disable=SC2086 # a list of paths that have no spaces
dpkg-shlibdeps -T$main.substvars $binaries
rm -f $main/karat-assimp

for package in karat karat-dbgsym; do
    dpkg-gencontrol -p$package -Pdebian/$package -Tdebian/$package.substvars
    (cd debian/$package && find usr -type f | LC_ALL=C sort | xargs -d '\n' md5sum > DEBIAN/md5sums)
    dpkg-deb --root-owner-group -z2 --build debian/$package "$output"
done
