#!/bin/sh
# Usage: tests/same-bits.sh KARAT...
# Fails unless every suite scene and every outside model has one image over all the given builds,
# all the instruction sets that each lists, and 1, 2 and 7 threads.
set -eu

[ $# -gt 0 ] || { echo "usage: $0 KARAT..." >&2; exit 2; }
root=$(dirname "$0")/..
# shellcheck source=tests/support/assets.sh
. "$root/tests/support/assets.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R "$root/golden/suite" "$work/suite"
# The first build writes the models' golden images.
if have_assets; then
    write_model_scenes "$1" 200x113 "$work/suite/models"
    "$1" test "$work/suite/models" --update > /dev/null
fi

# Runs every instruction set of one build with one number of threads.
check() {
    for isa in $isas; do
        if ! "$1" test "$work/suite" --isa "$isa" --threads "$2" --jobs 1 > "$work/log$2"; then
            echo "$1 --isa $isa --threads $2:"
            grep -v '^ok ' "$work/log$2"
            return 1
        fi
    done
}

# Loading models takes most of the time and few threads, so the three counts run side by side.
status=0
for karat in "$@"; do
    isas=$("$karat" isa)
    : "${isas:?$karat lists no instruction set}"
    jobs=
    for threads in 1 2 7; do
        check "$karat" $threads > "$work/report$threads" &
        jobs="$jobs $!"
    done
    for job in $jobs; do
        wait "$job" || status=1
    done
    cat "$work"/report*
    [ $status = 0 ] || exit 1
    echo "$karat: $(tail -n 1 "$work/log1") on $(echo "$isas" | paste -s -d ' ' -)"
done
