#!/bin/sh
# Usage: tests/porting-bugs.sh BUILD NODE_MODULES
# Gives the counts in docs/judging.md: each porting bug in each scene of tests/golden/porting, as
# Karat, odiff and pixelmatch see it. NODE_MODULES holds npm's odiff-bin and pixelmatch.
set -eu

[ $# -eq 2 ] || { echo "usage: $0 BUILD NODE_MODULES" >&2; exit 2; }
tools=$2/.bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# This fails if Karat raises a false alarm.
"$1/tests/golden/porting_bugs_test" "$work" "$(dirname "$0")"/golden/porting/*.xml >&2

# Prints 1 if the tool, with its defaults, says that an image differs from the reference.
flags() {
    status=0
    "$tools/$1" "$work/$3-reference.png" "$work/$3-$4.png" > "$work/log" 2>&1 || status=$?
    case $status in
    0) echo 0 ;;
    "$2") echo 1 ;;
    *) cat "$work/log" >&2; exit 2 ;;
    esac
}

while IFS='	' read -r case bug caught named _; do
    printf '%s\t%s\t%s' "$bug" "$caught" "$named"
    for image in buggy correct; do
        odiff=$(flags odiff 22 "$case" $image)
        pixelmatch=$(flags pixelmatch 66 "$case" $image)
        printf '\t%s\t%s' "$odiff" "$pixelmatch"
    done
    echo
done < "$work/findings.tsv" > "$work/rows"

awk -F '\t' '
    !($1 in seen) { seen[$1]; order[++bugs] = $1 }
    { for (i = 2; i <= NF; i++) { sum[$1, i] += $i; total[i] += $i } }
    END {
        print "| Bug | Karat catches | and names | odiff | pixelmatch |\n|---|---|---|---|---|"
        for (n = 1; n <= bugs; n++) {
            b = order[n]
            printf "| %s | %d | %d | %d | %d |\n", b, sum[b, 2], sum[b, 3], sum[b, 4], sum[b, 5]
        }
        printf "| **All %d** | %d | %d | %d | %d |\n", NR, total[2], total[3], total[4], total[5]
        printf "| False alarms without the bug | 0 | | %d | %d |\n", total[6], total[7]
    }' "$work/rows"
