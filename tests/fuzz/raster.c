// The raster API. Any frame is refused, or gives the same bits on any two contexts.
#include "choices.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { TEXTURES = 6, MESHES = 2, PASSES = 3, DRAWS = 3, RECORDS = 3, VERTICES = 12 };
enum { SEEDS = 48, SEED_BYTES = 2000, THREADS = 3 };

typedef struct fuzzed_frame {
    choices from;
    kt_frame frame;
    kt_texture *textures[TEXTURES];
    kt_mesh *meshes[MESHES];
    kt_pass passes[PASSES];
    kt_draw draws[PASSES][DRAWS];
} fuzzed_frame;

// Small, or across the edge of a tile.
static uint32_t choose_side(choices *from) {
    const uint32_t limit = choose_rarely(from) ? 150 : 37;
    return 1 + choose_below(from, limit);
}

static kt_texture *choose_texture(choices *from, kt_texture_desc desc) {
    const size_t count = (size_t)desc.width * desc.height * kt_format_bytes(desc.format) / 4;
    float pattern[7], *pixels = malloc(count * sizeof *pixels);
    choose_floats(from, pattern, COUNT_OF(pattern));
    for (size_t i = 0; i < count; i++) {
        memcpy(&pixels[i], &pattern[i % COUNT_OF(pattern)], sizeof(float));
    }
    desc.pixels = pixels;
    desc.mips = desc.format <= KT_SRGBA8 && choose_flag(from);
    kt_texture *texture = kt_texture_create(&desc, NULL);
    assert_non_null(texture);
    free(pixels);
    return texture;
}

// The first three have the frame's size, and the first is a depth target.
static void choose_textures(fuzzed_frame *f) {
    for (int i = 0; i < TEXTURES; i++) {
        kt_texture_desc desc = {.width = f->frame.width, .height = f->frame.height};
        desc.format = i ? choose_below(&f->from, KT_DEPTH32F + (i >= 3)) : KT_DEPTH32F;
        desc.width = i < 3 ? desc.width : choose_side(&f->from);
        desc.height = i < 3 ? desc.height : choose_side(&f->from);
        f->textures[i] = choose_texture(&f->from, desc);
    }
}

// NULL when it is refused.
static kt_mesh *choose_mesh(choices *from) {
    float values[KT_UV2 + 1][VERTICES * 4];
    uint32_t indices[VERTICES];
    kt_mesh_desc desc = {.topology = choose_flag(from) ? choose_enum(from, KT_POINTS) : 0};
    const uint32_t corners = desc.topology <= KT_POINTS ? 3 - desc.topology : 1;
    desc.vertex_count = corners * (1 + choose_below(from, VERTICES / 3));
    for (int i = 0; i <= KT_UV2; i++) {
        const uint32_t components = i ? choose_below(from, 5) : 2 + choose_below(from, 3);
        choose_floats(from, values[i], (size_t)components * desc.vertex_count);
        desc.attributes[i] = (kt_stream){components ? values[i] : NULL, components, 0};
    }
    if (choose_flag(from)) {
        desc.indices = indices;
        desc.index_count = corners * choose_below(from, VERTICES / 3 + 1);
        for (uint32_t i = 0; i < desc.index_count; i++) {
            indices[i] = choose_enum(from, desc.vertex_count - 1);
        }
    }
    return kt_mesh_create(&desc, NULL);
}

static void choose_rect(choices *from, kt_rect *rect) {
    rect->x = choose_integer(from, 20);
    rect->y = choose_integer(from, 20);
    rect->width = choose_integer(from, 200);
    rect->height = choose_integer(from, 200);
}

static void choose_stencil(choices *from, kt_stencil_state *stencil) {
    stencil->enabled = true;
    stencil->reference = choose_byte(from);
    stencil->ignore_bits = choose_byte(from);
    stencil->protect_bits = choose_byte(from);
    for (int i = 0; i < 2; i++) {
        kt_stencil_face *face = i ? &stencil->back : &stencil->front;
        face->test = choose_enum(from, KT_NEVER);
        face->fail = choose_enum(from, KT_STENCIL_DECREMENT_WRAP);
        face->depth_fail = choose_enum(from, KT_STENCIL_DECREMENT_WRAP);
        face->pass = choose_enum(from, KT_STENCIL_DECREMENT_WRAP);
    }
}

static void choose_blend(choices *from, kt_blend_state *blend) {
    blend->enabled = true;
    choose_floats(from, &blend->constant, 4);
    for (int i = 0; i < 2; i++) {
        kt_blend_equation *equation = i ? &blend->alpha : &blend->color;
        equation->source = choose_enum(from, KT_SRC_ALPHA_SATURATE);
        equation->destination = choose_enum(from, KT_SRC_ALPHA_SATURATE);
        equation->op = choose_enum(from, KT_BLEND_MAX);
    }
}

// True one time in four, so that most draws take the common paths.
static bool departs(choices *from) {
    return choose_below(from, 4) == 3;
}

static void choose_state(choices *from, kt_draw *draw) {
    draw->depth.test = choose_flag(from) ? choose_enum(from, KT_NEVER) : KT_LESS;
    draw->depth.write = !departs(from);
    draw->cull = departs(from) ? choose_enum(from, KT_CULL_FRONT) : KT_CULL_NONE;
    draw->clockwise = choose_flag(from);
    draw->masked_channels = departs(from) ? (uint8_t)choose_enum(from, KT_ALL_CHANNELS) : 0;
    if (departs(from)) {
        choose_floats(from, &draw->depth.bias, 1);
        choose_floats(from, &draw->depth.slope_bias, 1);
        draw->depth.bias_limit = 2 + choose_float(from);
    }
    if (departs(from)) {
        choose_stencil(from, &draw->stencil);
    }
    if (departs(from)) {
        choose_blend(from, &draw->blend);
    }
}

static void choose_placement(choices *from, kt_draw *draw) {
    draw->first = choose_rarely(from) ? (uint32_t)choose_integer(from, 3) : 0;
    draw->count = choose_rarely(from) ? (uint32_t)choose_integer(from, 3) : 0;
    draw->window_space = departs(from);
    draw->size = departs(from) ? (2 + choose_float(from)) * (KT_MAX_POINT_SIZE / 16.0f) : 0;
    if (draw->window_space) {
        draw->transform = kt_mat4_scaling((kt_vec3){32, 32, 1});
    }
    if (departs(from)) {
        choose_floats(from, &draw->transform, 16);
    }
    if (departs(from)) {
        choose_rect(from, &draw->viewport);
    }
    draw->scissor_test = departs(from);
    if (draw->scissor_test) {
        choose_rect(from, &draw->scissor);
    }
}

// Uniforms and records take exactly their size, so that a read past them is caught.
static void choose_shader(choices *from, kt_draw *draw) {
    uint32_t count = 1;
    while (kt_stock_shaders()[count]) {
        count++;
    }
    // The two surface shaders come first, and twice as often.
    const kt_shader *shader =
        kt_stock_shaders()[choose_below(from, 2 * count) % (count + 2) % count];
    void *uniforms = calloc(1, shader->uniforms.size);
    if (shader == &kt_shader_surface || shader == &kt_shader_cutout) {
        *(kt_surface_uniforms *)uniforms = kt_surface_uniforms_default();
    }
    choose_fields(from, &shader->uniforms, uniforms);
    draw->record_count = shader->record.size ? choose_below(from, RECORDS + 1) : 0;
    char *records = draw->record_count ? calloc(draw->record_count, shader->record.size) : NULL;
    for (size_t i = 0; i < draw->record_count; i++) {
        choose_fields(from, &shader->record, records + i * shader->record.size);
    }
    draw->shader = shader;
    draw->uniforms = uniforms;
    draw->records = records;
}

static void choose_sampler(fuzzed_frame *f, const kt_pass *pass, kt_sampler *sampler) {
    const kt_texture *texture = f->textures[choose_below(&f->from, TEXTURES)];
    const bool is_target = texture == pass->color || texture == pass->depth;
    sampler->texture = is_target && !choose_rarely(&f->from) ? NULL : texture;
    sampler->filter = choose_enum(&f->from, KT_NEAREST);
    sampler->wrap_u = choose_enum(&f->from, KT_MIRROR);
    sampler->wrap_v = choose_enum(&f->from, KT_MIRROR);
    sampler->undecoded = departs(&f->from);
}

static void choose_draw(fuzzed_frame *f, const kt_pass *pass, kt_draw *draw) {
    draw->mesh = f->meshes[choose_below(&f->from, MESHES)];
    choose_placement(&f->from, draw);
    choose_state(&f->from, draw);
    if (!pass->depth_only || choose_flag(&f->from)) {
        choose_shader(&f->from, draw);
    }
    for (int slot = 0; slot <= KT_SLOT_OCCLUSION; slot++) {
        if (choose_flag(&f->from)) {
            choose_sampler(f, pass, &draw->samplers[slot]);
        }
    }
}

static void choose_pass(fuzzed_frame *f, kt_pass *pass, kt_draw *draws) {
    choices *from = &f->from;
    pass->depth = choose_flag(from) ? f->textures[0] : NULL;
    pass->depth_only = pass->depth && departs(from);
    pass->color =
        !pass->depth_only && choose_flag(from) ? f->textures[1 + choose_flag(from)] : NULL;
    pass->samples = choose_flag(from) ? 1U << choose_enum(from, 3) : 0;
    pass->convention = choose_enum(from, KT_VULKAN);
    pass->keep_color = departs(from);
    pass->keep_depth = pass->depth && departs(from);
    choose_floats(from, &pass->clear_color, 4);
    pass->clear_depth = departs(from) ? choose_float(from) : 1;
    pass->clear_stencil = choose_byte(from);
    pass->draws = draws;
    pass->draw_count = 1 + choose_below(from, DRAWS);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        choose_draw(f, pass, &draws[i]);
    }
}

static void choose_frame(fuzzed_frame *f) {
    f->frame.width = choose_side(&f->from);
    f->frame.height = choose_side(&f->from);
    f->frame.srgb = choose_flag(&f->from);
    choose_textures(f);
    for (int i = 0; i < MESHES; i++) {
        f->meshes[i] = choose_mesh(&f->from);
    }
    f->frame.passes = f->passes;
    f->frame.pass_count = 1 + choose_below(&f->from, PASSES);
    for (uint32_t i = 0; i < f->frame.pass_count; i++) {
        choose_pass(f, &f->passes[i], f->draws[i]);
    }
}

static void free_frame(fuzzed_frame *f) {
    for (int i = 0; i < PASSES * DRAWS; i++) {
        free((void *)f->draws[i / DRAWS][i % DRAWS].uniforms);
        free((void *)f->draws[i / DRAWS][i % DRAWS].records);
    }
    for (int i = 0; i < TEXTURES; i++) {
        kt_texture_release(f->textures[i]);
    }
    for (int i = 0; i < MESHES; i++) {
        kt_mesh_release(f->meshes[i]);
    }
}

static uint64_t hash_texture(const kt_texture *texture, uint64_t hash) {
    for (uint32_t i = 0; i < kt_texture_level_count(texture); i++) {
        const kt_level level = kt_texture_level(texture, i);
        for (uint32_t y = 0; y < level.height; y++) {
            hash = XXH64((const char *)level.pixels + y * level.stride,
                         level.width * kt_format_bytes(kt_texture_format(texture)), hash);
        }
    }
    return hash;
}

// A hash of the output and of every texture, or 0 for a refusal.
static uint64_t render(kt_context *context, choices from) {
    fuzzed_frame f = {.from = from};
    kt_output output = {.format = choose_enum(&f.from, KT_OUTPUT_RGB565)};
    const bool bottom_up = departs(&f.from);
    choose_frame(&f);
    const size_t row = (size_t)f.frame.width * (output.format == KT_OUTPUT_RGB565 ? 2 : 4);
    const size_t size = row * f.frame.height;
    uint8_t *pixels = calloc(size, 1);
    output.pixels = bottom_up ? pixels + size - row : pixels;
    output.stride = bottom_up ? -(ptrdiff_t)row : 0;
    uint64_t hash = kt_render(context, &f.frame, &output, NULL) ? XXH64(pixels, size, 0) : 0;
    for (int i = 0; hash && i < TEXTURES; i++) {
        hash = hash_texture(f.textures[i], hash);
    }
    free(pixels);
    free_frame(&f);
    return hash;
}

// Kept from one input to the next, so what an earlier frame left behind would show.
static kt_context *context_for(kt_isa isa) {
    static kt_context *contexts[KT_ISA_COUNT];
    const kt_context_desc desc = {.threads = isa == KT_ISA_PORTABLE ? THREADS : 1, .isa = isa};
    if (!contexts[isa]) {
        contexts[isa] = kt_context_create(&desc, NULL);
    }
    return contexts[isa];
}

static bool run(const uint8_t *data, size_t size) {
    choices from = {data, data + size};
    const kt_isa wanted = choose_below(&from, KT_ISA_COUNT);
    const kt_isa isa = wanted != KT_ISA_PORTABLE && kt_isa_available(wanted) ? wanted : KT_ISA_BEST;
    const uint64_t expected = render(context_for(KT_ISA_PORTABLE), from);
    if (render(context_for(isa), from) != expected) {
        FAIL_TEST("%s on one thread differs from portable on %d", kt_isa_name(isa), THREADS);
    }
    return expected != 0;
}

static void seed(seed_taker *take) {
    random_source random = {1};
    for (int taken = 0; taken < SEEDS;) {
        uint8_t bytes[SEED_BYTES];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)random_bits(&random);
        }
        if (render(fuzz_context(), (choices){bytes + 1, bytes + sizeof bytes})) {
            take(bytes, sizeof bytes);
            taken++;
        }
    }
}

const fuzz_target raster_target = {"raster", run, seed};
