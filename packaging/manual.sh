#!/bin/sh
# Usage: manual.sh PROGRAM TEMPLATE
# Prints a man page: the template, with the program's own help in place of the line @HELP@.
set -eu
program=$1 template=$2

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/"/\\(dq/g'; }

# Two or more spaces end an option's form, and begin its meaning.
describe() {
    "$program" "$@" --help | escape | awk '
        sub(/^Usage: /, "") { print ".SS " $0; next }
        sub(/^Example: /, "") { print ".PP\nExample:\n.B " $0; next }
        sub(/^ +\\-/, "\\-") {
            match($0, /  +/)
            print ".TP\n.B " substr($0, 1, RSTART - 1) "\n\\&" substr($0, RSTART + RLENGTH)
            next
        }
        NF { print "\\&" $0 }'
}

version=$("$program" --version)
date=$(date -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F)
sed -e "s/@DATE@/$date/" -e "s/@VERSION@/${version#* }/" -e '/^@HELP@$/,$d' "$template"
commands=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
[ -n "$commands" ] || describe
for command in $commands; do
    describe "$command"
done
sed '1,/^@HELP@$/d' "$template"
