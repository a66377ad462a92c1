#!/bin/sh
# Usage: tests/checking-bench.sh KARAT [ODIFF]
# Measures the peak memory of suites of 100 and 1,000 scenes. Given the native odiff program
# (node_modules/@odiff/*/odiff after `npm install odiff-bin` elsewhere), it also times exact checks
# of pairs of images with both. Needs GNU time and hyperfine.
set -eu
karat=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

measure_suite() {
    mkdir "$work/$1"
    for i in $(seq "$1"); do
        cp golden/suite/11-shadows/2-pcf.xml "$work/$1/$i.xml"
    done
    "$karat" test "$work/$1" --update >/dev/null
    env time -f "$1 scenes: %M KiB at the peak, %e s" "$karat" test "$work/$1" --json \
        --junit "$work/junit.xml" --html "$work/report.html" >/dev/null
}

time_pair() {
    "$karat" render "$2" --size "${4:-1280x720}" -o "$work/a.png" 2>/dev/null
    "$karat" render "$2" --size "${4:-1280x720}" -o "$work/b.png" --set "$3" 2>/dev/null
    echo "$1: $("$karat" compare "$work/a.png" "$work/b.png" | cut -d , -f 1)"
    hyperfine --shell=none --ignore-failure --warmup 3 --runs "${RUNS:-30}" --style basic \
        -n karat "'$karat' compare $work/a.png $work/b.png" \
        -n odiff "'$odiff' $work/a.png $work/b.png --threshold 0" 2>/dev/null | grep -v '^ *$'
}

measure_suite 100
measure_suite 1000
odiff=${2:-}
if [ -n "$odiff" ]; then
    time_pair "The demo, equal" examples/demo.xml scene.width=1280
    time_pair "The demo, with other anti-aliasing" examples/demo.xml scene.msaa=2
    time_pair "The same at 3840x2160" examples/demo.xml scene.msaa=2 3840x2160
    if [ -n "${KARAT_ASSETS:-}" ]; then
        sponza=$KARAT_ASSETS/models/sponza/sponza.gltf
        time_pair "Sponza, equal" "$sponza" scene.width=1280
        time_pair "Sponza, with other anti-aliasing" "$sponza" scene.msaa=2
    fi
fi
