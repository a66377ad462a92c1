#!/bin/sh
# Usage: tests/bench/three.sh BUILD [DRIVER...]
# Times the example page of three.js in Chromium at 1280x720, on karat, llvmpipe and swiftshader.
# Needs Debian's chromium and libjs-three. FRAMES (20) are timed, and Karat runs with AVX2.
set -eu
build=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- karat llvmpipe swiftshader
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Reading a pixel waits for the frame. The second scene adds 300 small meshes.
sed 's/width="480" height="270"/width="1280" height="720"/' examples/gl/web/garden.html > "$work/page.html"
cat >> "$work/page.html" <<END
<script>
function median_ms() {
  const times = [];
  for (let frame = -2; frame < ${FRAMES:-20}; frame++) {
    const start = performance.now();
    draw(100 * frame);
    context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    if (frame >= 0) times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1].toFixed(1);
}
const garden = median_ms(), ball = new THREE.SphereGeometry(0.15, 16, 8);
for (let at = 0; at < 300; at++) {
  add(ball, { color: at * 55931 }, at % 20 / 2 - 4.75, 0.15).position.z = 3 - (at / 20 | 0) / 2;
}
const name = context.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL;
document.title = [garden, median_ms(), context.getParameter(name)].join(' | ');
</script>
END

open_page() {
    chromium --headless --no-sandbox --ignore-gpu-blocklist --disable-gpu-compositing \
        --disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' \
        --force-prefers-reduced-motion --user-data-dir="$work/profile" --use-gl=angle "$@" \
        --dump-dom "file://$work/page.html" 2> "$work/log" | sed -n 's|.*<title>\(.*\)</title>.*|\1|p'
}

printf '\nMilliseconds for a frame of three.js:\n\n| Garden | With 300 balls | Renderer |\n|---|---|---|\n'
for driver; do
    row=$(case $driver in
        karat)
            export KARAT_ISA="${KARAT_ISA:-avx2}" __EGL_VENDOR_LIBRARY_FILENAMES="$build/karat-egl.json"
            open_page --use-angle=gles-egl ;;
        llvmpipe)
            export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe
            open_page --use-angle=gles-egl ;;
        *) open_page --use-angle=swiftshader --enable-unsafe-swiftshader ;;
    esac)
    # Chromium falls back to another driver in silence.
    echo "| $row |" | grep -i "$driver" || { echo "the page did not draw on $driver: $row" >&2; exit 2; }
done
