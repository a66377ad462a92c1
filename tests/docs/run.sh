#!/bin/bash
# Usage: tests/docs/run.sh BUILD PAGE
# Runs the examples of one Markdown page, in order, in a folder that looks like a built checkout.
# The files that it links to must exist.
#
#   sh       runs. So does an indented block that starts with a known program.
#   console  "$ " starts a command, and the lines after it are its output, where "..." is any text.
#            Those that start with "(karat) " are its input too.
#   c        is compiled into a .c.in file here, and run.
#   xml      is made into a whole scene, and rendered.
#
# Each command must exit with 0, unless a comment on its line says "exits with 1", or another status.
# A block whose first line is a comment that holds only a file's name is saved as that file instead.
# pages.sh has the files that the pages talk about, and the languages that only one page uses.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
repository=${here%/*/*} build=$(cd "$1" && pwd) page=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS MAKELEVEL CC CFLAGS CPPFLAGS BUILD
export XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data

for link in $(grep -o '](\([^)#: ]\+\)[)#]' "$page" | sed 's/^](//; s/.$//'); do
    [ -e "$(dirname "$page")/$link" ] || { echo "$page links to $link, which is not there" && exit 1; }
done

# Writes each block to a file named LINE.LANGUAGE.
extract() {
    awk -v folder="$1" '
        function begin(language) { file = sprintf("%s/%05d.%s", folder, FNR, language) }
        /^```/ { fenced = !fenced; language = substr($0, 4); file = ""; first = fenced; next }
        first && language == "" && /^\$ / { language = "console" }
        first && language != "" && language != "text" { begin(language) }
        { first = 0 }
        !fenced && !sub(/^    /, "") { file = ""; next }
        !fenced && !file && /^\$ / { begin("console") }
        !fenced && !file && /^(karat|make |cc |node |build\/|examples\/|tests\/|\.\/)/ { begin("sh") }
        file { print > file }' "$2"
}

# Usage: check_status COMMAND STATUS
check_status() {
    local expected=0
    [[ ! $1 =~ \ #.*exits\ with\ ([0-9]+) ]] || expected=${BASH_REMATCH[1]}
    [ "$2" = "$expected" ] || { printf '$ %s\nexited with %d, not %d\n' "$1" "$2" "$expected" && false; }
}

# A command is one line, or several that backslashes join.
run_sh() {
    local commands command status
    hash -r # or a real program that pages.sh has run would hide its stand-in
    mapfile -t commands < <(sed -e :more -e '/\\$/{N;s/\\\n//;bmore' -e '}' "$1")
    for command in "${commands[@]}"; do
        status=0
        eval "$command" < /dev/null || status=$?
        check_status "$command" $status
    done
}

run_console() {
    local session command expected pattern printed status
    rm -f "$work"/session*
    csplit -szf "$work/session" "$1" '/^\$ /' '{*}'
    for session in "$work"/session*; do
        command=$(sed -n '1s/^..//p' "$session") expected=$(sed 1d "$session") status=0
        sed -n 's/^(karat) //p' "$session" > "$work/input"
        printed=$(bash -o pipefail -c "$command" < "$work/input" 2>&1) || status=$?
        pattern=$(sed -e 's/[][\\*?(]/\\&/g' -e 's/\.\.\./*/g' <<< "$expected")
        # shellcheck disable=SC2053 # a pattern is meant
        if [[ $printed != $pattern ]]; then
            printf '$ %s\nprinted\n%s\nbut the page shows\n%s\n' "$command" "$printed" "$expected"
            return 1
        fi
        check_status "$command" $status
    done
}

run_c() {
    local harness=$here/statements.c.in
    grep -q '^static' "$1" && harness=$here/declarations.c.in
    cp "$1" fragment.c
    # shellcheck disable=SC2046 # a list of words
    cc -std=c11 -Werror -ftrivial-auto-var-init=zero -I. -x c "$harness" -o fragment \
        $(pkg-config --cflags --libs karat cmocka)
    ./fragment
}

run_xml() {
    {
        if grep -q '^<scene' "$1"; then
            grep -v -e '^ *\.\.\.$' -e '^</scene>' "$1"
        elif grep -q '^<entity' "$1"; then
            echo '<scene>' && cat "$1"
        else
            echo '<scene>' && sed 's,.*,<entity><mesh shape="cube"/>&</entity>,' "$1"
        fi
        grep -q '<camera' "$1" || echo '<entity><transform position="0 1 5"/><camera/></entity>'
        echo '</scene>'
    } > example.xml
    karat render example.xml -o example.png --size 160x90
}

run_block() {
    local name
    name=$(sed -En '1s,^(//|<!--) ([-a-z0-9_/]+\.[a-z]+)( -->)?$,\2,p' "$1")
    before "$(head -n 1 "$1")"
    if [ -n "$name" ]; then
        install -D -m 644 "$1" "$name"
    else
        "run_${1##*.}" "$1"
    fi
}

# shellcheck source=tests/docs/pages.sh
. "$here/pages.sh"
mkdir "$work/blocks" "$work/checkout"
extract "$work/blocks" "$page"
blocks=("$work"/blocks/*)
[ -f "${blocks[0]}" ] || exit 0
cd "$work/checkout"
furnish > /dev/null
for block in "${blocks[@]}"; do
    # In the background, because set -e has no effect to the left of ||.
    run_block "$block" > "$work/log" 2>&1 &
    wait $! || {
        echo "$page:$((10#$(basename "${block%.*}"))): this example fails" && cat "$work/log"
        exit 1
    } >&2
done
after > /dev/null
echo "$page: ${#blocks[@]} examples pass"
