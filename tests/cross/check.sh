#!/bin/sh
# Usage: tests/cross/check.sh FOLDER TITLE COMPILER RUNNER ISAS PLAYER [KARAT]
# Plays FOLDER/tape on one target, runs the golden suite there, and prints the target's row of the
# table. Fails unless each hash is the one in FOLDER/hashes and each image matches. FOLDER lies in
# this machine's build folder.
set -eu

folder=$1 title=$2 compiler=$3 runner=$4 isas=$5 player=$6 karat=${7:-}
work=$(mktemp -d)
trap '[ "$runner" != wine ] || wineserver -w; rm -rf "$work"' EXIT
# Wine gets a home of its own, offers no downloads and adds nothing to the user's menus.
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=

fail() {
    echo "$title: $1" >&2
    exit 1
}

name_and_version() {
    about=$("$1" --version 2> /dev/null)
    case $about in
    emcc*) name=Emscripten ;;
    *mingw*) name='MinGW GCC' ;;
    *clang*) name=Clang ;;
    *'Free Software Foundation'*) name=GCC ;;
    *) name=${1%%-*} ;;
    esac
    echo "$name $(echo "$about" | grep -Eo '(^v|[ -])[0-9][0-9.]*' | head -n 1 | cut -c 2-)"
}

ran=
for isa in ${isas:?}; do
    $runner "$player" "$folder/tape" "${isa%=*}" > "$work/log" 2> "$work/errors" \
        || fail "the player failed with $?: $(cat "$work/errors")"
    tr -d '\r' < "$work/log" > "$work/output"
    read -r chosen threads < "$work/output"
    sed 1d "$work/output" > "$work/hashes"
    [ "$chosen" = "${isa#*=}" ] || fail "Karat chose $chosen, not ${isa#*=}"
    diff "$folder/hashes" "$work/hashes" > "$work/differences" \
        || fail "these differ on $chosen:$(echo; sed -n 's/^< [0-9a-f]*//p' "$work/differences")"
    ran="$ran${ran:+, }$chosen"
done

check_suite() {
    $runner "$karat" test "$1" --failures "$karat-failures" > "$work/log" \
        || fail "$(grep -v '^ok ' "$work/log")"
}

# A frame must be exported as the same bytes, and those must load as the same picture.
check_frames() {
    scene=golden/suite/34-combined/1-everything
    cp -R tests/golden/frames "$work/frames"
    cp $scene.png "$work/frames/own.png"
    "$folder/../karat" export $scene.xml -o "$work/expected" > /dev/null
    $runner "$karat" export $scene.xml -o "$work/frames/own" > /dev/null
    diff -rq "$work/expected" "$work/frames/own" >&2 || fail "it exports another frame"
    check_suite "$work/frames"
}

# Golden images made here must record the inputs as the stored ones do.
check_inputs_hashes() {
    stored=golden/suite/06-textures
    mkdir "$work/new"
    cp $stored/1-file.xml $stored/9-modulated.xml $stored/six-colors.png "$work/new"
    $runner "$karat" test "$work/new" --update > /dev/null
    for name in 1-file.png 9-modulated.png; do
        hash=$(grep -a -o '[0-9a-f]\{32\}' $stored/$name)
        grep -q "$hash" "$work/new/$name" || fail "it hashes the inputs of $name differently"
    done
}

suite=
if [ -n "$karat" ]; then
    check_frames
    check_inputs_hashes
    check_suite golden/suite
    suite="$(grep -c '^ok ' "$work/log") match"
fi

emulator=${runner%% *}
printf '| %s | %s | %s | %s | %s | %s | `%s` | %s |\n' "$title" \
    "$(name_and_version "$compiler")" "${emulator:+$(name_and_version "$emulator")}" \
    "$ran" "$threads" "$(grep -vc ' math$' "$work/hashes")" \
    "$(sha256sum < "$work/hashes" | cut -c 1-16)" "$suite"
