# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# What the pages' examples take for granted.

little_endian() { printf '%b' "$(printf '\\%03o' $(($1 % 256)) $(($1 / 256)) 0 0)"; }

# One triangle.
write_glb() {
    local json='{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]}'
    printf glTF && little_endian 2 && little_endian 1088 && little_endian 1024
    printf 'JSON%-1024s' "$json" && little_endian 36 && printf 'BIN\0'
    base64 -d <<< AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA
}

furnish() {
    (cd "$repository" && cp -R --parents examples raster/include raster/shaders tests/golden/porting \
        tests/golden/verdicts/poster* golden/suite/01-triangles golden/suite/16-shadow-filters/point-pcf.* \
        "$OLDPWD")
    mkdir -p build scenes/lights scenes/shadows
    # From here, karat finds the few scenes above as its suite.
    cp "$build/karat" build
    ln -s "$build/examples" "$build/libkarat-raster.a" "$build/karat-egl.json" build
    for program in karat-play make sudo ffplay; do
        ln -s "$here/stand-in.sh" build/$program
    done
    for script in "$repository"/tests/*.sh "$repository"/tests/*/*.sh; do
        mkdir -p "$(dirname "${script#"$repository"/}")"
        ln -s "$here/stand-in.sh" "${script#"$repository"/}"
    done
    export PATH=$PWD/build:$PATH REAL_BUILD=$build REPOSITORY=$repository

    write_glb > statue.glb
    sed -n '/^<scene/,/^<\/scene>/p;/^<\/scene>/q' "$repository/docs/scenes.md" > scene.xml
    for name in level before after; do
        cp scene.xml $name.xml
    done
    for name in statue lights/lamp shadows/ball shadows/floor; do
        sed 's/width="640" height="360"/width="64" height="36"/' scene.xml > scenes/$name.xml
    done

    case $page in
    */help.md)
        karat test scenes --update
        cp build/examples/gl/knot .
        sed -i 's/shadow="pcf"/baked="true"/' level.xml
        karat test scenes --name shadows --shard 1/1 --json > shard-1.json
        cp scenes/statue.png golden.png && cp golden.png actual.png ;;
    CONTRIBUTING.md) cp -R "$repository"/{Makefile,*.mk,include,raster,glsl,base,model,scene,frames,driver,golden,inspect,game,cli} . ;;
    README.md) karat render examples/demo.xml -o gpu.png ;;
    docs/ci.md | docs/test-runs.md) karat test scenes --update ;;
    docs/debugging.md | docs/tutorial.md) cp examples/tutorial/* . ;;
    docs/small.md) ln -s "$build/libkarat-small.a" build ;;
    docs/pipelines.md) mkdir -p models/a && cp statue.glb models/a/b.glb ;;
    docs/judging.md)
        karat render tests/golden/porting/yard.xml -o mine.png --set sun.light.shadow=hard ;;
    docs/shaders.md | docs/glsl.md) sed -i 's,<mesh shape="sphere"/>,&<shader name="striped" stripes="12"/>,' scene.xml ;;
    esac
}

# A whole build would take minutes, so this keeps the objects that a new shader and a new component
# leave as they are.
rebuild_with_changes() {
    rm build/karat build/libkarat-raster.a
    command -p make CFLAGS=-O0 build/generated/{compiler,build_settings.h,{page,headers}.inc}
    for folder in "$build"/*/raster; do
        cp -R "${folder%/*}" build
    done
    rm -r build/obj/{scene,raster/stock.o,frames/gl/twins.o}
    command -p make CFLAGS=-O0 WERROR=1 build/karat
}

change_two_scenes() { sed -i s/0.25/0.5/ scenes/statue.xml scenes/lights/lamp.xml; }

# Before each block, whose first line is the argument.
before() {
    case $1 in
    'karat test scenes --html'*) change_two_scenes ;;
    'karat test --images'*)
        examples/own-backend/images.sh karat build/examples/own-backend/command golden/suite images ;;
    'make format all') rebuild_with_changes ;;
    'karat approve'*) change_two_scenes && { karat test scenes || [ $? = 1 ]; } ;;
    'karat init statue.glb -o'*) rm scenes/statue.xml ;;
    'karat run --clock 60 --frame 120'*)
        rm -r out && mkdir goldens && karat run --clock 60 --frame 120 --screenshot goldens/menu.png -- ./knot ;;
    *'- run: cc examples/gl/knot.c'*)
        karat run --clock 60 --frame 1 --frame 20 --screenshot goldens/knot.png -- build/examples/gl/knot ;;
    'cc callbacks.c'*) cp examples/own-backend/* . ;;
    esac
}

after() {
    if [ "$page" = CONTRIBUTING.md ]; then
        karat test golden/suite --name 35-vignette --backend gl
    elif [ "$page" = docs/tutorial.md ]; then
        for name in ball bugs alpha fixed; do
            karat compare "$repository/docs/images/tutorial-$name.png" $name.png
        done
    fi
}

# As the twin of a shader that does the same.
run_glsl() {
    cp "$1" tinted.glsl
    cp "$here/tinted.c.in" tinted.c
    sed 's,<pattern kind="checker"/>,&<shader name="tinted" tint="1 0.5 0.2 1"/>,' scenes/statue.xml > tinted.xml
    karat render tinted.xml --shaders tinted.c --backend gl -o tinted.png
    karat compare tinted.xml tinted.png --shaders tinted.c
}

# The commands of a CI job.
run_yaml() {
    sed -n 's/^ *\(- \)\?run: //p' "$1" | grep . > "$work/job"
    run_sh "$work/job"
}

run_diff() { git apply --unidiff-zero "$1"; }
