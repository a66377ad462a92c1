#!/bin/sh
# Fails if a golden image of the suite has changed, while its scene and KT_RENDERING_VERSION have not.
set -eu
cd "$(dirname "$0")/.."
[ -e .git ] || exit 0
header=raster/include/karat/raster/version.h
line='define KT_RENDERING_VERSION'
since=$(git log -1 --format=%H -G"$line" -- $header)
git diff "$since" -- $header | grep -q "^+#$line" && exit 0
status=0
for image in $(git diff --name-only --diff-filter=M "$since" -- 'golden/suite/*.png'); do
    if [ -f "${image%.png}.xml" ] && git diff --quiet "$since" -- "${image%.png}.xml"; then
        echo "$image has changed, but its scene has not: raise KT_RENDERING_VERSION in $header"
        status=1
    fi
done
exit $status
