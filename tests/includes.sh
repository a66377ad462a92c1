#!/bin/sh
# Usage: tests/includes.sh 'FOLDER...' FILE...
# Fails unless includes point one way. A folder sees only those before it, each through FOLDER.h or
# its installed headers. Its subfolders form no circle, and outside libraries stay where they belong.
set -eu
order=$1
shift
edges=$(awk -v order="$order examples" '
    BEGIN {
        for (i = split(order, names, " "); i > 0; i--) rank[names[i]] = i
        # The folders of the installed headers that are not named after theirs.
        owner["shader"] = owner["shader_list"] = "raster"
        owner["image"] = "base"
        owner["golden.h"] = owner["cmocka"] = "inspect"
        home["^SDL"] = "^cli/play/window[.]c$"
        home["^(epoxy|EGL|GL)/"] = "^(frames/gl|driver|examples)/"
        home["^(X11|xcb)/"] = "^driver/(window|glx)/"
        home["^assimp/"] = "^model/"
        home["^zip[.]h"] = "^model/3mf/"
        home["^glslang/"] = "^glsl/"
        home["^libxml/"] = "^(model|scene|golden/report)/"
        home["^(spng|stb|libdeflate)"] = "^(base|examples)/"
    }
    function refuse(why) {
        printf "%s:%d: %s %s\n", FILENAME, FNR, header, why > "/dev/stderr"
        failed = 1
    }
    function exists(path,    line, found) {
        found = (getline line < path) >= 0
        close(path)
        return found
    }
    function beside(file, path) {
        sub(/[^\/]*$/, path, file)
        while (sub(/[^\/.]+\/\.\.\//, "", file)) {}
        return file
    }
    function folder_of(path,    parts) {
        split(path, parts, "/")
        if (parts[1] != "include") return parts[1]
        if (!(parts[3] in owner)) sub(/\.h$/, "", parts[3])
        return parts[3] in owner ? owner[parts[3]] : parts[3]
    }
    # Empty for a file that lies directly in its folder.
    function subfolder_of(path,    parts) {
        return split(path, parts, "/") > 2 && parts[1] != "include" ? parts[1] "/" parts[2] : ""
    }
    FILENAME !~ /^tests\// && /^[ \t]*#[ \t]*include/ && match($0, /[<"][^>"]*[>"]/) {
        header = substr($0, RSTART + 1, RLENGTH - 2)
        quoted = substr($0, RSTART, 1) == "\""
        for (library in home) {
            if (header ~ library && FILENAME !~ home[library])
                refuse("is from a library that this file may not use")
        }
        if (quoted && exists(beside(FILENAME, header))) target = beside(FILENAME, header)
        else if (quoted && exists(header)) target = header
        else if (header ~ /^karat\//) target = "include/" header
        else next

        from = folder_of(FILENAME)
        to = folder_of(target)
        installed = target ~ /^include\//
        if (FILENAME ~ /^(include|raster\/include|examples)\// && !installed &&
            target !~ /^(raster\/include|examples)\//)
            refuse("is not installed")
        else if (!(to in rank) || rank[to] > rank[from]) refuse("is not from a folder before " from "/")
        else if (to != from && !installed && target != to "/" to ".h")
            refuse("is private: include \"" to "/" to ".h\"")
        else if (to == from && subfolder_of(FILENAME) && subfolder_of(target))
            print subfolder_of(FILENAME), subfolder_of(target)
    }
    END { exit failed }' "$@")
echo "$edges" | tsort > /dev/null
