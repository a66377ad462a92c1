// What is timed. A row is a subject and some changes to its scene.
#include "rows.h"

#include <string.h>

#define CAMERA(position, target, z_near, z_far)                                       \
    "<entity name='camera'><transform position='" position "' look-at='" target "'/>" \
    "<camera fov='60' near='" z_near "' far='" z_far "'/></entity>"
#define SUN(position)                                                         \
    "<entity name='sun'><transform position='" position "' look-at='0 0 0'/>" \
    "<light kind='directional' shadow='pcf' shadow-size='1024'/></entity>"    \
    "<entity name='sky'><light kind='ambient' intensity='0.25'/></entity>"
#define LAMP(name, position, color, radius)                        \
    "<entity name='" name "'><transform position='" position "'/>" \
    "<light kind='point' color='" color "' intensity='2' radius='" radius "'/></entity>"

// clang-format off
#define HALL_LIGHTS SUN("3 20 2")                                \
                    LAMP("lamp1", "-4 1.5 -1", "1 0.6 0.3", "8") \
                    LAMP("lamp2", "1 2 1", "0.3 0.6 1", "8")     \
                    LAMP("lamp3", "7 1.5 -0.3", "0.5 1 0.5", "8")

static const bench_subject sponza = {
    .model = BENCH_SPONZA,
    .camera = CAMERA("-7 2 -0.3", "0 2 -0.3", "0.1", "100"),
    .lights = HALL_LIGHTS};

static const bench_subject bunny = {
    .model = "models/bunny/stanford-bunny.obj",
    .lacks_uvs = true,
    .camera = CAMERA("-0.017 0.13 0.2", "-0.017 0.105 0", "0.01", "10"),
    .lights = SUN("-3 6 4")
              LAMP("lamp1", "0.1 0.1 0.12", "1 0.6 0.3", "0.3")
              LAMP("lamp2", "-0.15 0.08 0.1", "0.3 0.6 1", "0.3")
              LAMP("lamp3", "0 0.25 0.05", "0.5 1 0.5", "0.3")};

// For rows that print their own geometry, around the origin.
static const bench_subject stage = {
    .camera = CAMERA("0 0 10", "0 0 0", "0.1", "100"),
    .lights = "<entity name='sun'><transform position='3 5 8' look-at='0 0 0'/>"
              "<light kind='directional'/></entity>"};

static const bench_subject game = {.seed = 7};

#define CEL "model.material.shading=cel"
#define NO_SHADOW CEL, "sun.light.shadow=none"
#define LAMPS(setting) "lamp1.light." setting, "lamp2.light." setting, "lamp3.light." setting
#define SIZES(name, ...) {name "-320x180", __VA_ARGS__, .width = 320, .height = 180}, \
                         {name, __VA_ARGS__},                                         \
                         {name "-3840x2160", __VA_ARGS__, .width = 3840, .height = 2160}

const bench_row bench_rows[] = {
    SIZES("sponza-flat",     &sponza, .look = FLAT, .one_color = true),
    SIZES("sponza-textured", &sponza, .look = TEXTURED),
    SIZES("sponza-lit",      &sponza, LIT, .settings = {CEL}),
    {"sponza-pbr",           &sponza, LIT, .settings = {"model.material.shading=pbr"}},
    SIZES("bunny-flat",      &bunny,  .look = FLAT),
    SIZES("bunny-textured",  &bunny,  .look = TEXTURED),
    SIZES("bunny-lit",       &bunny,  LIT, .settings = {CEL}),
    SIZES("game-flat",       &game,   .look = FLAT),
    SIZES("game-textured",   &game,   .look = TEXTURED),
    SIZES("game-lit",        &game,   .look = LIT),

    {"stage-hard-shadow",    &sponza, LIT,      .settings = {CEL, "sun.light.shadow=hard"}},
    {"stage-pcf",            &sponza, LIT,      .settings = {CEL, "sun.light.shadow=pcf"}},
    {"stage-esm",            &sponza, LIT,      .settings = {CEL, "sun.light.shadow=esm"}},
    {"stage-vsm",            &sponza, LIT,      .settings = {CEL, "sun.light.shadow=vsm"}},
    {"stage-point-shadow",   &sponza, LIT,      .settings = {NO_SHADOW, "lamp1.light.shadow=pcf"}},
    {"stage-lightmap",       &sponza, LIT,      .settings = {NO_SHADOW, LAMPS("baked=true")}},
    {"stage-fog",            &sponza, TEXTURED, .print = bench_fog},
    {"stage-ssao",           &sponza, LIT,      .settings = {NO_SHADOW, "ssao.enabled=true"}},
    {"stage-ssao-box",       &sponza, LIT,      .settings = {NO_SHADOW, "ssao.blur=box"}},
    {"stage-fxaa",           &sponza, TEXTURED, .settings = {"fxaa.enabled=true"}},
    {"stage-msaa-4",         &sponza, TEXTURED, .settings = {"scene.msaa=4"}},
    {"stage-msaa-8",         &sponza, TEXTURED, .settings = {"scene.msaa=8"},
                                                .for_llvmpipe = "scene.msaa=4"},
    {"stage-srgb",           &sponza, TEXTURED, .settings = {"scene.srgb=true"}},
    {"stage-100-lights",     &sponza, LIT,      bench_lamps, 100, .settings = {NO_SHADOW}},
    {"stage-user-shader",    &sponza, LIT,      .settings = {NO_SHADOW, "model.shader.name=marble"},
                                                .shaders = "examples/shaders/showcase.c"},
    {"stage-alpha-test",     &stage,  TEXTURED, bench_cutout_layers,  .count = 4},
    {"stage-blending",       &stage,  TEXTURED, bench_blended_layers, .count = 10},

    {"shape-tiny-triangles", &stage,  LIT,      bench_tiny_triangles, .count = 1024},
    {"shape-slivers",        &stage,  LIT,      bench_slivers,        .count = 12},
    {"shape-small-draws",    &stage,  LIT,      bench_small_draws,    .count = 20000},
    {"shape-back-to-front",  &stage,  LIT,      bench_back_to_front,  .count = 20},
    {"shape-dense-cloud",    &stage,  LIT,      bench_dense_cloud,    .count = 1000},
    {0}};

#define SHADERS "tests/bench/shaders/"
#define TINTED .settings = {"model.shader.name=tinted"}, .shaders = SHADERS "tinted.glsl"

const bench_row bench_frag_rows[] = {
    {"frag-phong",   .frag = SHADERS "phong.frag"},
    {"frag-pbr",     .frag = SHADERS "pbr.frag"},
    {"frag-noise",   .frag = SHADERS "noise.frag"},
    {"frag-marcher", .frag = SHADERS "marcher.frag"},
    {0}};

const bench_row bench_glsl_rows[] = {
    {"glsl-blur",   .frag = SHADERS "blur.frag", .texture = "iChannel0=examples/glsl/mosaic.png"},
    {"glsl-clouds", .frag = "examples/glsl/clouds.frag"},
    {"glsl-sponza", &sponza, TEXTURED, TINTED},
    {"glsl-bunny",  &bunny,  TEXTURED, TINTED},
    {"glsl-marble", &sponza, LIT, .settings = {NO_SHADOW, "model.shader.name=marble"},
                                  .shaders = "examples/glsl/marble.glsl"},
    {0}};

const bench_row bench_growth_rows[] = {
    {"triangles-500k", &stage,  LIT, bench_tiny_triangles, .count = 316},
    {"triangles-5m",   &stage,  LIT, bench_tiny_triangles, .count = 1000},
    {"draws-2k",       &stage,  LIT, bench_small_draws, .count = 2000},
    {"draws-20k",      &stage,  LIT, bench_small_draws, .count = 20000},
    {"draws-20k",      &stage,  LIT, bench_small_draws, .count = 20000},
    {"draws-200k",     &stage,  LIT, bench_small_draws, .count = 200000},
    {"lights-100",     &sponza, LIT, bench_lamps, 100, .settings = {NO_SHADOW}},
    {"lights-1000",    &sponza, LIT, bench_lamps, 1000, .settings = {NO_SHADOW}},
    {"pixels-920k",    &sponza, LIT, .settings = {CEL}, .width = 1280, .height = 720},
    {"pixels-9200k",   &sponza, LIT, .settings = {CEL}, .width = 4048, .height = 2277},
    {0}};

// --- Through the GL driver -----------------------------------------------------------------------

#define BUFFER "buffer:columns=200:update-dispersion=0.9:update-fraction=0.5:"
#define BLUR "desktop:blur-radius=5:effect=blur:passes=1:windows=4:separable="

// All that glmark2 runs by default.
const bench_row bench_glmark_rows[] = {
    {"glmark-build-arrays",    .glmark = "build:use-vbo=false"},
    {"glmark-build",           .glmark = "build:use-vbo=true"},
    {"glmark-texture-nearest", .glmark = "texture:texture-filter=nearest"},
    {"glmark-texture-linear",  .glmark = "texture:texture-filter=linear"},
    {"glmark-texture-mipmap",  .glmark = "texture:texture-filter=mipmap"},
    {"glmark-gouraud",         .glmark = "shading:shading=gouraud"},
    {"glmark-blinn",           .glmark = "shading:shading=blinn-phong-inf"},
    {"glmark-phong",           .glmark = "shading:shading=phong"},
    {"glmark-cel",             .glmark = "shading:shading=cel"},
    {"glmark-bump-high-poly",  .glmark = "bump:bump-render=high-poly"},
    {"glmark-bump-normals",    .glmark = "bump:bump-render=normals"},
    {"glmark-bump-height",     .glmark = "bump:bump-render=height"},
    {"glmark-effect-edges",    .glmark = "effect2d:kernel=0,1,0;1,-4,1;0,1,0;", .one_color = true},
    {"glmark-effect-blur",     .glmark = "effect2d:kernel=1,1,1,1,1;1,1,1,1,1;1,1,1,1,1;"},
    {"glmark-pulsar",          .glmark = "pulsar:light=false:quads=5:texture=false"},
    {"glmark-desktop-blur",    .glmark = BLUR "true"},
    {"glmark-desktop-shadow",  .glmark = "desktop:effect=shadow:windows=4"},
    {"glmark-buffer-map",      .glmark = BUFFER "interleave=false:update-method=map"},
    {"glmark-buffer-subdata",  .glmark = BUFFER "interleave=false:update-method=subdata"},
    {"glmark-buffer-mixed",    .glmark = BUFFER "interleave=true:update-method=map"},
    {"glmark-ideas",           .glmark = "ideas:speed=1"},
    {"glmark-jellyfish",       .glmark = "jellyfish"},
    {"glmark-terrain",         .glmark = "terrain", .is_touchy = true},
    {"glmark-shadow",          .glmark = "shadow"},
    {"glmark-refract",         .glmark = "refract", .is_touchy = true},
    {"glmark-if-none",         .glmark = "conditionals:fragment-steps=0:vertex-steps=0"},
    {"glmark-if-fragment",     .glmark = "conditionals:fragment-steps=5:vertex-steps=0"},
    {"glmark-if-vertex",       .glmark = "conditionals:fragment-steps=0:vertex-steps=5"},
    {"glmark-function-low",    .glmark = "function:fragment-complexity=low:fragment-steps=5"},
    {"glmark-function-medium", .glmark = "function:fragment-complexity=medium:fragment-steps=5"},
    {"glmark-loop-unrolled",   .glmark = "loop:fragment-loop=false:fragment-steps=5:vertex-steps=5"},
    {"glmark-loop-constant",   .glmark = "loop:fragment-steps=5:fragment-uniform=false:vertex-steps=5"},
    {"glmark-loop-uniform",    .glmark = "loop:fragment-steps=5:fragment-uniform=true:vertex-steps=5"},
    {0}};

const bench_row bench_gl_shader_rows[] = {
    {"gl-frag-phong",   .program = "shader", .frag = SHADERS "phong.frag"},
    {"gl-frag-pbr",     .program = "shader", .frag = SHADERS "pbr.frag"},
    {"gl-frag-noise",   .program = "shader", .frag = SHADERS "noise.frag"},
    {"gl-frag-marcher", .program = "shader", .frag = SHADERS "marcher.frag"},
    {0}};

const bench_row bench_gl_rows[] = {
    {"gl-sponza",     &sponza, TEXTURED, .program = "scene"},
    {"gl-draws",      .program = "many",     .count = 10000},
    {"gl-sprites",    .program = "sprites",  .count = 3000},
    {"gl-text",       .program = "text"},
    {"gl-uploads",    .program = "uploads"},
    {"gl-read-backs", .program = "reads"},
    {"gl-deferred",   .program = "deferred", .count = 32},
    {"gl-crowd",      .program = "crowd",    .count = 100},
    {0}};

// --- Kept out of tuning --------------------------------------------------------------------------

static const bench_subject gallery = {
    .model = BENCH_SPONZA,
    .camera = CAMERA("9 6.5 1", "-3 2.5 -2", "0.1", "100"),
    .lights = HALL_LIGHTS};
static const bench_subject curtain = {
    .model = BENCH_SPONZA,
    .camera = CAMERA("1 0.4 0.5", "-1.5 1.2 -2", "0.1", "100"),
    .lights = HALL_LIGHTS};
static const bench_subject old_sponza = {.model = "models/sponza-dabrovic/sponza.3ds"};
static const bench_subject house = {.model = "models/house/house.glb"};
static const bench_subject knight = {.model = "models/kaykit/Knight.glb"};
static const bench_subject other_level = {.seed = 21};

const bench_row bench_aside_rows[] = {
    {"aside-gallery",    &gallery,     LIT, .settings = {CEL}},
    {"aside-curtain",    &curtain,     .look = TEXTURED},
    {"aside-old-sponza", &old_sponza,  LIT, .settings = {"scene.msaa=1"}},
    {"aside-house",      &house,       LIT, .settings = {"scene.msaa=4"}},
    {"aside-knight",     &knight,      LIT, .settings = {"scene.msaa=1"}},
    {"aside-level",      &other_level, LIT, .settings = {"ssao.enabled=true", "fxaa.enabled=true"}},
    {0}};

const bench_row bench_gl_aside_rows[] = {
    {"aside-gl-particles", .program = "particles", .count = 30000},
    {"aside-gl-widgets",   .program = "widgets",   .count = 40},
    {"aside-gl-shadows",   .program = "shadows",   .count = 150, .is_touchy = true},
    {"aside-gl-bunny",     .glmark = "shading:model=bunny:shading=phong:num-lights=3"},
    {"aside-gl-blur",      .glmark = BLUR "false"},
    {0}};
// clang-format on

const bench_row *bench_find_row(const char *word, bool exactly) {
    const bench_row *const lists[] = {bench_rows,           bench_growth_rows, bench_aside_rows,
                                      bench_frag_rows,      bench_glsl_rows,   bench_glmark_rows,
                                      bench_gl_shader_rows, bench_gl_rows,     bench_gl_aside_rows};
    for (size_t list = 0; list < sizeof lists / sizeof(void *); list++) {
        for (const bench_row *row = lists[list]; row->name; row++) {
            if (exactly ? strcmp(row->name, word) == 0 : strstr(row->name, word) != NULL) {
                return row;
            }
        }
    }
    return NULL;
}
