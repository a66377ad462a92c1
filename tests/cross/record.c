// Usage: record TAPE SCENE...
// Writes the scenes' frames and generated ones to a tape, and prints the hashes that they have
// here. Fails unless they cover every stock shader, variant and state between them.
#include "census.h"
#include "glsl/agreement.h"
#include "raster/random_frame.h"
#include "shaders/functions.h"
#include "tape.h"

#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct studio {
    FILE *tape;
    kt_context *context;
    census covered;
} studio;

static void record(studio *s, const char *name, const kt_frame *frame, kt_output_format format) {
    take t = {.frame = *frame, .output_format = format};
    (void)snprintf(t.name, sizeof t.name, "%s", name);
    census_add(&s->covered, frame, format);
    take_write(&t, s->tape);
    print_hash(t.name, take_hash(&t, s->context));
    take_free(&t);
}

// Few scenes have an alpha test, so others are drawn with one too, where that covers more.
static void record_cut_out(studio *s, const char *path, kt_frame frame) {
    take copy = {0};
    kt_pass *passes = take_allocate(&copy, frame.pass_count, sizeof *passes);
    for (uint32_t p = 0; p < frame.pass_count; p++) {
        kt_draw *draws = take_allocate(&copy, frame.passes[p].draw_count, sizeof *draws);
        passes[p] = frame.passes[p];
        for (uint32_t i = 0; i < passes[p].draw_count; i++) {
            draws[i] = passes[p].draws[i];
            if (draws[i].shader == &kt_shader_surface) {
                draws[i].shader = &kt_shader_cutout;
            } else if (draws[i].shader == &kt_shader_pbr) {
                draws[i].shader = &kt_shader_pbr_cutout;
            }
        }
        passes[p].draws = draws;
    }
    frame.passes = passes;
    census wider = s->covered;
    census_add(&wider, &frame, KT_OUTPUT_RGBA8);
    if (memcmp(&wider, &s->covered, sizeof wider) != 0) {
        (void)snprintf(copy.name, sizeof copy.name, "%.50s, cut out", path);
        record(s, copy.name, &frame, KT_OUTPUT_RGBA8);
    }
    take_free(&copy);
}

static void record_scene(studio *s, const char *path) {
    kt_error error;
    kt_scene *scene = kt_scene_open(s->context, path, &error);
    const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
    if (!frame) {
        give_up(path, error.message);
    }
    record(s, path, frame, KT_OUTPUT_RGBA8);
    record_cut_out(s, path, *frame);
    kt_scene_destroy(scene);
}

// The tape has no room for what PROGRAMS adds.
static void record_random_frames(studio *s) {
    static const recipe recipes[] = {
        {200, 70, 10, 30, EVERY_SHAPE, EVERY_FEATURE & ~PROGRAMS},
        {100, 24, 3, 6, ENORMOUS | THROUGH_PLANES, DEPTH | CONVENTIONS | LINES_AND_POINTS},
        {100, 50, 4, 40, BROKEN | SMALL, DEPTH | SHADERS | TARGETS | BLENDING},
        {4, 150, 4, 4000, SMALL | SUB_PIXEL | STRIPS, DEPTH | BLENDING | MULTISAMPLING}};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        for (uint32_t seed = 0; seed < recipes[i].seeds; seed++) {
            char name[64];
            (void)snprintf(name, sizeof name, "recipe %zu, seed %u", i, seed);
            random_frame *f = random_frame_create(&recipes[i], seed);
            record(s, name, &f->frame, f->output_format);
            random_frame_destroy(f);
        }
    }
}

static kt_mesh *screen_mesh(void) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    return kt_mesh_create(&(kt_mesh_desc){KT_TRIANGLES, 3, {{corners, 2, 0}}, NULL, 0}, NULL);
}

// exp, log, pow, sin and the rest, which only users' shaders call, on floats of every kind.
static void record_functions(studio *s) {
    enum { SIDE = 64 };
    static float arguments[SIDE * SIDE * 4];
    random_source random = {0};
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        const uint32_t bits = random_bits(&random);
        memcpy(&arguments[i], &bits, sizeof bits);
        arguments[i] = one_in(&random, 2)    ? random_between(&random, -20, 20)
                       : one_in(&random, 10) ? random_extreme(&random)
                                             : arguments[i];
    }
    kt_mesh *mesh = screen_mesh();
    kt_texture *source =
        kt_texture_create(&(kt_texture_desc){SIDE, SIDE, KT_RGBA32F, .pixels = arguments}, NULL);
    kt_texture *target = kt_texture_create(&(kt_texture_desc){SIDE, SIDE, .format = KT_R32F}, NULL);
    for (int32_t chosen = EXP2; chosen <= FIXED_LOD; chosen++) {
        char name[64];
        (void)snprintf(name, sizeof name, "function %d", chosen);
        const kt_draw draw = {.mesh = mesh,
                              .shader = &function_shader,
                              .uniforms = &chosen,
                              .samplers = {{.texture = source}, {.texture = source}}};
        const kt_pass pass = {.color = target, .draws = &draw, .draw_count = 1};
        record(s, name, &(kt_frame){SIDE, SIDE, false, &pass, .pass_count = 1}, KT_OUTPUT_RGBA8);
    }
    kt_mesh_release(mesh);
    kt_texture_release(source);
    kt_texture_release(target);
}

static void record_clear(studio *s) {
    kt_mesh *mesh = screen_mesh();
    const kt_draw draw = {
        .mesh = mesh, .shader = &kt_shader_clear, .uniforms = &(kt_vec4){0.1f, 0.5f, 0.9f, 0.3f}};
    const kt_pass pass = {.draws = &draw, .draw_count = 1};
    record(s, "clear", &(kt_frame){8, 8, true, &pass, .pass_count = 1}, KT_OUTPUT_RGBA8);
    kt_mesh_release(mesh);
}

static void record_program(studio *s, const char *name, const kt_glsl_desc *text) {
    const kt_glsl_desc desc = {.vertex = text->vertex.data ? spirv_of(&text->vertex, KT_GLSL_VERTEX)
                                                           : text->vertex,
                               .fragment = spirv_of(&text->fragment, KT_GLSL_FRAGMENT)};
    rig *r = rig_create(&desc);
    record(s, name, &r->frame, KT_OUTPUT_RGBA8);
    rig_destroy(r);
    free((void *)desc.vertex.data);
    free((void *)desc.fragment.data);
}

// With machine code and without.
static void record_glsl(studio *s) {
    for (uint32_t seed = 0; seed < 200; seed++) {
        char name[64];
        (void)snprintf(name, sizeof name, "GLSL, seed %u", seed);
        tree *t = tree_of_seed(seed);
        const kt_glsl_desc desc = {.fragment = spirv_of_tree(t), .interpreted = seed % 4 == 0};
        rig *r = rig_of_tree(t, &desc);
        record(s, name, &r->frame, KT_OUTPUT_RGBA8);
        rig_destroy(r);
        free((void *)desc.fragment.data);
        free(t);
    }
    record_program(s, "GLSL, every feature", &every_feature);
    record_program(s, "GLSL, many values", &many_values);
}

int main(int argc, char **argv) {
    static studio s;
    s.tape = argc > 1 ? fopen(argv[1], "wb") : NULL;
    s.context = kt_context_create(NULL, NULL);
    if (!s.tape || !s.context) {
        give_up("usage", "record TAPE SCENE...");
    }
    print_hash("math", math_hash());
    for (int i = 2; i < argc; i++) {
        record_scene(&s, argv[i]);
    }
    record_random_frames(&s);
    record_functions(&s);
    record_clear(&s);
    record_glsl(&s);
    kt_context_destroy(s.context);
    return fclose(s.tape) != 0 || !census_is_complete(&s.covered);
}
