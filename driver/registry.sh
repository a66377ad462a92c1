#!/bin/sh
# Usage: registry.sh FEATURES HEADER...
# Lists, as macro calls, what Khronos' headers declare for the versions and extensions that the file
# FEATURES names. A function of an extension is the core one without its suffix. An includer defines
# the macro of each list that it wants.
set -eu
export LC_ALL=C
awk '
    function list(macro, order, text) { print macro "\t" order "\t" text }
    function declare(result, name, parameters,    count, parts, i, types, names, type) {
        count = parameters == "void" ? 0 : split(parameters, parts, ", ")
        for (i = 1; i <= count; i++) {
            match(parts[i], /[A-Za-z0-9_]+$/)
            types = types ", " substr(parts[i], 1, RSTART - 1)
            names = names ", " substr(parts[i], RSTART)
        }
        list("PROTOTYPE", name, result ", " name ", (gl_context *" types ")")
        list(result == "void " ? "PROCEDURE" : "FUNCTION", name,
             result ", " name ", (" parameters "), (gl" names ")")
    }
    NR == FNR {
        if (/^GL_/) wanted[$1] = 1
        if (/^GL_/ && !/_VERSION_/) list("EXTENSION", $1, "\"" $1 "\"")
        next
    }
    $1 == "#ifndef" && $2 ~ /^GL_[A-Z]+_(VERSION|.*[a-z])/ { feature = $2 }
    $1 == "#define" && $3 ~ /^0x[0-9A-F][0-9A-F][0-9A-F][0-9A-F]$/ && $3 > "0x00FF" && !named[$3]++ {
        list("CONSTANT", $3, $3 ", \"" $2 "\"")
    }
    # One that two extensions have is declared under the first, which may not be wanted.
    $1 == "GL_APICALL" {
        sub(/^GL_APICALL /, "")
        split($0, pieces, /GL_APIENTRY | \(|\);/)
        core = pieces[2]
        sub(/(OES|EXT|KHR)$/, "", core)
        if (!(feature in wanted || core in declared)) next
        if (!declared[core]++) {
            declare(pieces[1], core, pieces[3])
            list("ENTRY", core, "\"" core "\", " core)
        }
        if (core != pieces[2] && !declared[pieces[2]]++) list("ENTRY", pieces[2], "\"" pieces[2] "\", " core)
    }' "$@" | sort | awk -F '\t' '
    $1 != macro { print (macro ? "#endif\n" : "") "#ifdef " $1; macro = $1 }
    { print $1 "(" $3 ")" }
    END { print "#endif" }'
