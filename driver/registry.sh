#!/bin/sh
# Usage: registry.sh FEATURES HEADER...
# Lists, as macro calls, what Khronos' headers declare for the versions and extensions that the file
# FEATURES names. A function of an extension is the core one without its suffix. The other functions
# of desktop OpenGL are LATER if glcorearb.h has them, and otherwise FIXED_FUNCTION. An includer
# defines the macro of each list that it wants.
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
        list((api == "ES" ? "" : "DESKTOP_") (result == "void " ? "PROCEDURE" : "FUNCTION"), name,
             result ", " name ", (" parameters "), (gl" names ")")
    }
    NR == FNR && /^\[/ { api = toupper(substr($1, 2, length($1) - 2)) }
    NR == FNR && /^GL_/ {
        wanted[api, $1] = 1
        if (!/_VERSION_/) list(api "_EXTENSION", $1, "\"" $1 "\"")
    }
    FNR == 1 && NR > 1 { api = FILENAME ~ /GLES/ ? "ES" : "DESKTOP"; feature = "GL_VERSION_1_1" }
    $1 == "#ifndef" && $2 ~ /^GL_(VERSION|[A-Z0-9]+_(VERSION|.*[a-z]))/ { feature = $2 }
    $1 == "#define" && $3 ~ /^0x[0-9A-F][0-9A-F][0-9A-F][0-9A-F]$/ && $3 > "0x00FF" &&
        FILENAME !~ /glext/ && !named[$3]++ {
        list("CONSTANT", $3, $3 ", \"" $2 "\"")
    }
    $1 == "GL_APICALL" || $1 == "GLAPI" {
        sub(/^[A-Z_]+ /, "")
        split($0, pieces, /(GL_?)?APIENTRY | ?\(|\);/)
        core = pieces[2]
        sub(/(OES|EXT|KHR|ARB)$/, "", core)
        is_wanted = NR == FNR || ((api, feature) in wanted && FILENAME ~ /GLES|corearb/)
        if (is_wanted && !declared[core]++) declare(pieces[1], core, pieces[3])
        if (!is_wanted && feature ~ /^GL_VERSION/ && !(core in refused))
            refused[core] = FILENAME ~ /corearb/ ? "LATER" : "FIXED_FUNCTION"
    }
    END {
        for (name in refused) if (!(name in declared)) list(refused[name], name, name)
        for (name in refused) declared[name]
        for (name in declared) list("ENTRY", name, name)
    }' "$@" | sort | awk -F '\t' '
    $1 != macro { print (macro ? "#endif\n" : "") "#ifdef " $1; macro = $1 }
    { print $1 "(" $3 ")" }
    END { print "#endif" }'
