#!/bin/sh
# Fails if a golden image of the suite has changed since the last release, while its scene and
# KT_RENDERING_VERSION have not. A release is the commit that last set KT_VERSION.
set -eu
cd "$(dirname "$0")/.."
[ -e .git ] || exit 0
header=raster/include/karat/raster/version.h
release=$(git log -1 --format=%H -G'define KT_VERSION' -- $header)
git diff "$release" -- $header | grep -q '^+#define KT_RENDERING_VERSION' && exit 0
status=0
for image in $(git diff --name-only --diff-filter=M "$release" -- 'golden/suite/*.png'); do
    if [ -f "${image%.png}.xml" ] && git diff --quiet "$release" -- "${image%.png}.xml"; then
        echo "$image has changed, but its scene has not: raise KT_RENDERING_VERSION in $header"
        status=1
    fi
done
exit $status
