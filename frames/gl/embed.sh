#!/bin/sh
# Prints a C initialiser {"NAME", bytes} for each NAME.glsl, with its #include lines replaced.
set -e
expand() {
    while IFS= read -r line; do
        case $line in
        '#include "'*) included=${line#*\"} && (expand "${1%/*}/${included%\"}") ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <"$1"
}
for file; do
    text=$(expand "$file")
    printf '{"%s", (const unsigned char[]){\n' "$(basename "$file" .glsl)"
    printf '%s\n' "$text" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
