#!/bin/bash
# Usage: tests/growth-bench.sh KARAT
# Runs commands on a scene and on one of ten times its size, on one thread. Prints the least CPU
# time of RUNS runs, and the peak memory. Needs GNU time.
set -eu
karat=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

write_scene() {
    awk -v kind="$1" -v count="$2" -v q="'" '
    function spread(stride) { return (i * stride) % 1 * 2 - 1 }
    function add(x, y, z, rest, parts) {
        printf "<entity><transform position=%s%f %f %f%s %s/>%s</entity>\n", q, x, y, z, q, rest, parts
    }
    BEGIN {
        print "<scene version=\"1\" width=\"640\" height=\"360\">"
        add(0, 0, 10, "", "<camera/>")
        baked = kind == "field" || kind == "heap" ? "baked=\"true\" shadow=\"hard\"" : ""
        add(0, 0, 0, "rotation=\"-50 30 0\"", "<light kind=\"directional\" " baked "/>")
        cube = "<mesh shape=\"cube\"/>"
        for (i = 0; i < count; i++) {
            x = spread(0.8191725); y = spread(0.6710436); z = spread(0.5497005)
            varied = sprintf("rotation=\"0 %d 0\" scale=\"%f %f %f\"", i % 90, 0.8 + spread(0.4142136) / 2,
                0.8 + spread(0.7320508) / 2, 0.8 + spread(0.236068) / 2)
            if (kind == "field") add(x * sqrt(count) / 2, y / 2, z * sqrt(count) / 2, varied, cube)
            if (kind == "heap") add(10 * x, 5 * y, 10 * z, varied, cube)
            if (kind == "cubes") add(10 * x, 5 * y, z, "rotation=\"" i % 90 " 20 0\" scale=\"0.1\"", cube)
            if (kind == "ties") add(10 * x, 5 * y, 0, "scale=\"" 20 / sqrt(count) "\"", "<mesh shape=\"quad\"/>")
            if (kind == "layers") add(0, 0, (i - count) / 10, "rotation=\"0 0 " 17 * i "\" scale=\"40\"",
                "<mesh shape=\"quad\"/><material blend=\"alpha\" color=\"1 1 1 0.3\"/><pattern kind=\"bricks\"/>")
        }
        print "</scene>"
    }' > scene.xml
}

# Prints seconds and KiB. A check that finds something exits with 1.
measure() {
    TIMEFORMAT='%3U %3S'
    for _ in $(seq "${RUNS:-3}"); do
        rm -rf out
        { time env time -q -f %M -o peak "$karat" "$@" --threads 1 > log 2>&1 || [ $? = 1 ]; } 2> spent \
            || { cat log >&2; exit 2; }
        awk -v peak="$(cat peak)" '{ print $1 + $2, peak }' spent
    done | sort -g | head -n 1
}

row() {
    local kind=$1 count=$2 command=$3 small large
    shift 3
    write_scene "$kind" "$count"
    small=$(measure "$command" scene.xml "$@")
    write_scene "$kind" $((10 * count))
    large=$(measure "$command" scene.xml "$@")
    echo "$small $large" | awk -v name="$command | $kind, $count" \
        '{ printf "| %s | %.0f | %.0f | %.1f | %.0f |\n", name, 1000 * $1, 1000 * $3, $3 / $1, $4 * 1.024 / 1000 }'
}

printf '%s\n' '| Command | Scene, size | ms | ms at ten times | Growth | MB at ten times |' '|---|---|---|---|---|---|'
row field 500 bake -o out
row heap 500 bake -o out
row layers 10 render -o out
row layers 10 check
row ties 2000 check
row cubes 2000 check
row cubes 2000 render -o out
row cubes 2000 export -o out
