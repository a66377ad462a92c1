#!/bin/sh
# Usage: tests/cross/mode-guards.sh LIBRARY.a...
# Names each public function that can reach float arithmetic, or code that may follow the float mode
# or the locale, without passing KT_STANDARD_MODE. It reads x86-64 machine code.
set -eu

[ $# -gt 0 ] || { echo "usage: $0 LIBRARY.a..." >&2; exit 2; }
root=$(dirname "$0")/../..

# A kt_ui exists only in the calls that an app makes, which are in the mode already.
public=$(find "$root"/include "$root"/*/include -name '*.h' ! -name ui.h ! -path '*/shader/*' -exec cat {} + \
    | sed -n 's/^[a-z].*[ *]\(kt_[a-z0-9_]*\)(.*/\1/p' | tr '\n' ' ')

objdump -dr --no-show-raw-insn "$@" | awk -v public="$public" '
BEGIN {
    public_count = split(public, publics)
    for (i = 1; i <= public_count; i++) is_public[publics[i]] = 1
    arithmetic = "^v?((add|sub|mul|div|sqrt|min|max|round|cmp[a-z_]*|u?comi)[sp][sd]$|cvt)"
    follows_host = "^(ai[A-Z]|xml|json_(load|dump|real)|stbi|egl|epoxy_)|" \
        "scanf|strto[fd]|atof|casecmp|casestr|ctype|^to(lower|upper)|coll|sort|fnmatch|" \
        "glob|^reg(comp|exec)|^(sqrt|floor|ceil|l*round|fmod|fmin|fmax|pow|exp|log|sin|cos)[a-z0-9]?$"
}
# A function counts only up to where it enters the mode. A public callee answers for itself.
function note(callee) {
    if (callee ~ /^kt_(standard|float)_mode_enter$/) guarded = 1
    if (!guarded && !(callee in is_public)) callees[current] = callees[current] " " callee
}
function reason(key,    names, count, i, next_key, found) {
    if (key in visited) return ""
    visited[key] = 1
    if (key in cause) return cause[key]
    count = split(callees[key], names)
    for (i = 1; i <= count; i++) {
        next_key = (home[key] SUBSEP names[i]) in home ? home[key] SUBSEP names[i] : known[names[i]]
        found = next_key ? reason(next_key) : names[i] ~ follows_host ? "the C library" : ""
        if (found) return names[i] " > " found
    }
    return ""
}
/file format/ { object++ }
/^[0-9a-f]+ <.*>:$/ {
    name = substr($2, 2, length($2) - 3)
    current = known[name] = object SUBSEP name
    home[current] = object
    guarded = 0
}
$2 == "stmxcsr" { guarded = 1 }
!guarded && $2 ~ arithmetic { cause[current] = $2 }
!guarded && $2 == "call" && $3 ~ /^\*/ { cause[current] = "a function pointer" }
# A call such as printf() is told in %eax how many floats it gets.
!guarded && $2 == "call" && floats { cause[current] = "a float argument" }
$2 ~ /^(call|j|ret)/ || $3 ~ /%[er]ax/ { floats = $2 == "mov" && $3 ~ /^\$0x[1-8],%eax$/ }
$2 ~ /^(call|jmp)$/ && $4 ~ /^<[^+]*>$/ { note(substr($4, 2, length($4) - 2)) }
$2 == "R_X86_64_PLT32" { sub(/[-+]0x.*/, "", $3); note($3) }
END {
    for (i = 1; i <= public_count; i++) {
        if (!known[publics[i]]) continue
        checked++
        split("", visited)
        if (why = reason(known[publics[i]])) {
            print publics[i] " needs KT_STANDARD_MODE: it reaches " why
            failed = 1
        }
    }
    print checked + 0 " public functions checked"
    exit failed || !checked
}'
