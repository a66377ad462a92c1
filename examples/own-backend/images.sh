#!/bin/sh
# A renderer as a folder of PNGs:  images.sh KARAT RENDERER SUITE FOLDER
# The steps may run on different machines, which suits a console or a phone.
set -eu
karat=$1 renderer=$2 suite=${3%/} images=$4
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

find "$suite" -name '*.xml' -o -name frame.json | while IFS= read -r scene; do
    name=${scene#"$suite"/} && name=${name%.xml} && name=${name%/frame.json}
    image=$images/$name
    mkdir -p "${image%/*}"
    rm -f "$image.png" "$image.unsupported"

    "$karat" export "$scene" -o "$frames"
    status=0
    reason=$("$renderer" "$frames/frame.json" "$image.png" 2>&1) || status=$?
    case $status in
    0) ;;
    77) printf '%s\n' "$reason" >"$image.unsupported" ;;
    *) printf '%s: %s\n' "$name" "$reason" >&2 ;;
    esac
done

"$karat" test "$suite" --images "$images"
