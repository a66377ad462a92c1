#!/bin/sh
# Usage: tests/drivers.sh KARAT [MESA_PREFIX]
# Fails unless the GPU passes the whole suite, in several settings, and every outside model by legal
# ranges. Without a GPU, it tries Mesa's software drivers.
# MESA_PREFIX holds another Mesa to try as well, such as conda-forge's mesalib.
set -eu

[ $# -gt 0 ] || { echo "usage: $0 KARAT [MESA_PREFIX]" >&2; exit 2; }
karat=$1
root=$(dirname "$0")/..
# shellcheck source=tests/support/assets.sh
. "$root/tests/support/assets.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0

# Copies the suite to a folder, and adds a scene for each model, at a size.
gather() {
    cp -R "$root/golden/suite" "$1"
    ! have_assets || write_model_scenes "$karat" "$2" "$1/models"
}

driver_name() {
    "$karat" test "$root/golden/suite" --backend gl --name 01-triangles/1-flat --json \
        | sed -n 's/^ *"backend": "\(.*\)",$/\1/p'
}

# Takes a folder of scenes, and options.
judge() {
    result=0
    "$karat" test "$@" --backend gl > "$work/log" || result=1
    shift
    echo "-- ${*:-as they are}"
    grep -v -e '^ok ' -e '^skip ' -e 'the driver .* samples' -e 'an exported frame has no' \
        "$work/log"
    return $result
}

# Takes the variables that choose a driver.
judge_driver() (
    for variable; do
        export "${variable?}"
    done
    echo "== $(driver_name)"
    # docs/judging.md shows that one path of llvmpipe 26 breaks the spec here.
    judge "$work/large" --exclude 40-frames/blend-factors || status=1
    (export LP_PERF=no_rast_linear && judge "$work/large" --name 40-frames/blend-factors) || status=1
    suite=$root/golden/suite
    judge "$suite" --size 333x211 --set scene.convention=opengl || status=1
    for setting in scene.srgb=true fxaa.enabled=true $samples; do
        judge "$suite" --set "$setting" || status=1
    done
    exit $status
)

gather "$work/large" 640x360
"$karat" test "$work/large" --update > /dev/null
case $(driver_name) in
llvmpipe*) samples=scene.msaa=4 ;;
*)
    samples="scene.msaa=2 scene.msaa=4 scene.msaa=8"
    judge_driver
    exit
    ;;
esac

judge_driver || status=1
judge_driver GALLIUM_OVERRIDE_CPU_CAPS=sse2 LP_NATIVE_VECTOR_WIDTH=128 || status=1
if [ $# -gt 1 ]; then
    # Two versions that share a shader cache resize its index under each other, and crash.
    judge_driver LD_LIBRARY_PATH="$2/lib" MESA_SHADER_CACHE_DIR="$work/cache" \
        __EGL_VENDOR_LIBRARY_DIRS="$2/share/glvnd/egl_vendor.d" || status=1
fi

# softpipe cannot limit a slope bias or multisample, and would skip every shadow and every model.
gather "$work/small" 200x113
sed -i -e '/shadow-slope-bias/!s/ shadow="/ shadow-slope-bias="0"&/' "$work"/small/*/*.xml
[ ! -d "$assets" ] || sed -i -e 's/ msaa="[248]"//' "$work"/small/models/*.xml
"$karat" test "$work/small" --update > /dev/null
# docs/judging.md shows that softpipe breaks the spec here.
echo "fail 31-lines-and-points/2-points" > "$work/small/expected.txt"
export GALLIUM_DRIVER=softpipe
echo "== $(driver_name)"
judge "$work/small" --profile minimum --expect "$work/small/expected.txt" || status=1
exit $status
