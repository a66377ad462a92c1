// Users' shaders: damaged SPIR-V, and the IR of shaders that the fuzzer's bytes choose.
#include "glsl/agreement.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum { SEED_TREES = 6 };

// --- SPIR-V --------------------------------------------------------------------------------------

static void ignore(void *user, const kt_glsl_moment *moment) {
    (void)user, (void)moment;
}

// A loop may fail it.
static void draw(rig *r) {
    const kt_glsl_interface *interface = kt_glsl_describe(r->program);
    random_source source = {1};
    for (uint32_t at = 0; at < interface->size / 4; at++) {
        ((uint32_t *)r->uniforms)[at] = random_bits(&source) >> at * 7 % 32;
    }
    for (uint32_t i = 0; i < interface->sampler_count; i++) {
        const kt_glsl_sampler *own = &interface->samplers[i];
        const bool has_layers = own->kind == KT_TEXTURE_3D || own->kind == KT_TEXTURE_ARRAY;
        const kt_texture_desc texture = {4, 4, .mips = true, .kind = own->kind,
                                         .layers = has_layers ? 3 : 0};
        if (own->slot >= 0 && own->slot < KT_MAX_SAMPLERS) {
            (void)rig_bind(r, own->name, &texture);
        }
    }
    kt_error error;
    (void)rig_try(r, best_context(), &error);
    kt_glsl_watch *watch;
    assert_succeeds(
        watch = kt_glsl_watch_create(r->program, KT_GLSL_EVERY_STEP, ignore, NULL, &error), error);
    r->draw.shader = kt_glsl_watch_shader(watch);
    (void)rig_try(r, best_context(), &error);
    kt_glsl_watch_destroy(watch);
}

// A fragment shader, and then perhaps a vertex shader.
static bool run_spirv(const uint8_t *data, size_t size) {
    if (!kt_glsl_is_spirv(data, size)) {
        return false;
    }
    size_t first = 4;
    while (first < size && !kt_glsl_is_spirv(data + first, size - first)) {
        first = first + 4 < size ? first + 4 : size;
    }
    const kt_glsl_desc desc = {
        .vertex = {"in.spv", first < size ? data + first : NULL, .size = size - first},
        .fragment = {"in.spv", data, .size = first},
        .top_row_first = size % 8,
        .loop_limit = 1 << 13};
    kt_error error = {""};
    kt_glsl_program *program = kt_glsl_compile(&desc, &error);
    if (!program) {
        assert_contains(error.message, ": ");
        return false;
    }
    rig *r = rig_around(program);
    draw(r);
    rig_destroy(r);
    return true;
}

static void seed_spirv(seed_taker *take) {
    const kt_glsl_source first = spirv_of(&every_feature.fragment, KT_GLSL_FRAGMENT);
    const kt_glsl_source second = spirv_of(&every_feature.vertex, KT_GLSL_VERTEX);
    uint8_t *both = memcpy(malloc(first.size + second.size), first.data, first.size);
    memcpy(both + first.size, second.data, second.size);
    take(both, first.size + second.size);
    free(both);
    free((void *)first.data);
    free((void *)second.data);
    for (uint32_t seed = 0; seed < SEED_TREES; seed++) {
        tree *t = tree_of_seed(seed);
        const kt_glsl_source spirv = spirv_of_tree(t);
        take(spirv.data, spirv.size);
        free((void *)spirv.data);
        free(t);
    }
}

const fuzz_target spirv_target = {"spirv", run_spirv, seed_spirv};

// --- The IR --------------------------------------------------------------------------------------

static bool run_ir(const uint8_t *data, size_t size) {
    tree *t = tree_of_bytes(data, size);
    assert_agrees(t, size ? data[size - 1] : 0);
    free(t);
    return true;
}

static void seed_ir(seed_taker *take) {
    random_source source = {1};
    for (uint32_t seed = 0; seed < SEED_TREES; seed++) {
        uint8_t bytes[1024];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)random_below(&source, 256);
        }
        take(bytes, sizeof bytes);
    }
}

const fuzz_target ir_target = {"ir", run_ir, seed_ir};
