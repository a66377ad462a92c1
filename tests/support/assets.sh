# shellcheck shell=sh disable=SC2154 # the script that reads this sets `root` to the checkout
# Where the outside models and images are. assets.h tells programs the same.
assets=${KARAT_ASSETS:-$root/../shared/assets}

# Says so when they are absent, and exits if they are required.
have_assets() {
    [ ! -d "$assets" ] || return 0
    if [ -n "${KARAT_REQUIRE_ASSETS:-}" ]; then
        echo "the outside assets are required, but $assets is absent" >&2
        exit 2
    fi
    echo "skipped: needs the outside assets in $assets" >&2
    return 1
}

# Usage: write_model_scenes KARAT SIZE FOLDER
write_model_scenes() {
    mkdir "$3"
    find "$assets/models" -name '*.glb' -o -name '*.gltf' -o -name '*.obj' -o -name '*.3ds' |
        while IFS= read -r model; do
            name=$(printf %s "${model#"$assets"/models/}" | tr / -)
            said=$("$1" init "$model" --size "$2" -o "$3/$name.xml" 2>&1) || { echo "$said" >&2; exit 2; }
        done
}
