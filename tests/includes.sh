#!/bin/sh
# Usage: tests/includes.sh FILE...
# Fails unless includes point one way: raster <- scene <- golden, game <- cli. A layer sees the
# others only through their top headers, and outside libraries stay where they belong.
exec awk '
    BEGIN {
        below["raster"] = ""
        below["scene"] = "raster"
        below["golden"] = below["game"] = "raster scene"
        below["cli"] = below["examples"] = "raster scene golden game"
        layer_of["shader"] = layer_of["shader_list"] = "raster"
        layer_of["cmocka"] = "golden"
        home["^SDL"] = "^cli/play/window[.]c$"
        home["^(epoxy|EGL|GL)/"] = "^golden/gl/"
        home["^assimp/"] = "^scene/model/"
        home["^(libxml/|spng|stb|zlib|libdeflate|xxhash|jansson)"] = "^(scene|golden|game|cli|examples)/"
    }
    function refuse(why) {
        printf "%s:%d: %s %s\n", FILENAME, FNR, header, why
        failed = 1
    }
    # Whether a relative path climbs out of the top folder.
    function escapes(path,    parts, count, depth, i) {
        depth = split(FILENAME, parts, "/") - 1
        count = split(path, parts, "/")
        for (i = 1; i < count && depth > 0; i++) depth += parts[i] == ".." ? -1 : parts[i] != "."
        return depth == 0 || path ~ /^\//
    }
    /^[ \t]*#[ \t]*include/ && match($0, /[<"][^>"]*[>"]/) {
        header = substr($0, RSTART + 1, RLENGTH - 2)
        layer = substr(FILENAME, 1, index(FILENAME, "/") - 1)
        if (layer == "tests") next
        if (escapes(header)) refuse("lies outside " layer "/")
        for (library in home) {
            if (header ~ library && (FILENAME !~ home[library] || FILENAME ~ /\/include\//))
                refuse("is from a library that this file may not use")
        }
        if (header !~ /^karat\//) next
        count = split(header, parts, /[\/.]/)
        owner = parts[2] in layer_of ? layer_of[parts[2]] : parts[2]
        if (owner == layer) next
        if (!index(" " below[layer] " ", " " owner " ")) refuse("is not from a layer below " layer "/")
        else if (count > 3) refuse("is a part: include <karat/" parts[2] ".h>")
    }
    END { exit failed }' "$@"
