#!/bin/bash
# Usage: fresh-debian.sh ROOT
# As root, in copies of a minimal Debian system: runs the README's first two commands on a clone of
# the last commit, then installs and uses the package where nothing was built. ROOT is made with
# debootstrap if it is absent, and is never changed.
set -Eeuo pipefail
root=${1:?usage: $0 ROOT}
repository=$(cd "$(dirname "$0")/../.." && pwd)
[ -d "$root" ] || debootstrap --variant=minbase --include=git,make bookworm "$root"
work=$(mktemp -d)
trap 'echo "Failed. The systems are left in $work." >&2' ERR
step() { printf '\n-- %s (at %d s)\n' "$1" "$SECONDS"; }

# The mounts last only as long as the commands.
inside() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare -m sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"
        exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            sh -exc "$1"' "$work/$1" "$2"
}

step "The README's commands"
cp -a "$root" "$work/builder"
git clone -q "file://$repository" "$work/builder/karat"
commands=$(awk '/^```sh/ { inside = 1; next } inside && /^```/ { exit } inside' "$work/builder/karat/README.md")
inside builder "cd /karat
$commands
build/karat compare docs/images/demo.png build/demo.png
make deb"

step "The package, with only what it depends on"
cp -a "$root" "$work/user"
cp -R "$work"/builder/karat/{build/karat_*.deb,tests/install} "$work/user/root"
rm -rf --one-file-system "$work/builder"
# shellcheck disable=SC2016 # for the inner shell
inside user 'cd /root
apt-get update
apt-get install -y --no-install-recommends ./karat_*.deb
karat test "$(karat suite)"
karat render /usr/share/doc/karat/examples/shaders/showcase.xml -o showcase.png \
    --shaders /usr/share/doc/karat/examples/shaders/showcase.c
karat-play --seed 7 --screenshot level.png
apt-get install -y --no-install-recommends pkgconf xvfb xauth xdotool
install/use.sh shared'
rm -rf --one-file-system "$work"
step "Passed"
