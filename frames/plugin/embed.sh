#!/bin/sh
# Prints a C initialiser {"PATH", "NAME", bytes} for each file, which shaders include by NAME.
set -e
for file; do
    name=${file#raster/include/}
    printf '{"%s", "%s", (const unsigned char[]){\n' "$file" "${name#raster/shaders/}"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
