#!/bin/sh
# Usage: tests/cross/libraries.sh ARCHITECTURE FOLDER PACKAGE...
# Unpacks Debian's packages for another architecture into FOLDER, with all that they need but the C
# library, which the cross compiler has. It installs nothing, and does not need root.
set -eu

architecture=$1 folder=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/root"
: > "$work/status"

private_apt() {
    apt-get -qq -o "Dir::State=$work" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work" \
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none -o Debug::NoLocking=true "$@"
}

# Reading the system's configuration would also run its hooks, which clean the system's own cache.
apt-config dump | grep -v -e '-Invoke' -e '^CommandLine' -e '^APT::Architectures' \
    -e '^Dir::Etc::\(parts\|main\) ' > "$work/apt.conf"
echo 'Dir::Etc::parts "/dev/null"; Dir::Etc::main "/dev/null";' >> "$work/apt.conf"
export APT_CONFIG="$work/apt.conf"

private_apt update
private_apt install --download-only --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do
    case ${package##*/} in
    libc6* | libc-* | linux-libc-*) ;;
    *) dpkg-deb -x "$package" "$work/root" ;;
    esac
done
# make would take these folders for its own dependency files.
find "$work/root" -name '*.d' -prune -exec rm -r {} +
find "$work/root" -lname '/*' | while read -r link; do
    ln -sfr "$work/root$(readlink "$link")" "$link"
done
rm -rf "$folder"
mkdir -p "$(dirname "$folder")"
mv "$work/root" "$folder"
