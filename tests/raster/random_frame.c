// Random passes, draws, state and samplers. Each random value is drawn in a statement of its own,
// so that a seed means the same frame under every compiler.
#include "random_frame.h"

#include <stdlib.h>
#include <string.h>

typedef struct maker {
    random_source *random;
    const recipe *r;
    random_frame *f;
} maker;

static bool sometimes(const maker *m, uint32_t feature, uint32_t chances) {
    return m->r->features & feature && one_in(m->random, chances);
}

static kt_vec4 random_color(const maker *m) {
    float c[4];
    for (int k = 0; k < 4; k++) {
        c[k] = random_between(m->random, -0.1f, 1.3f);
    }
    return (kt_vec4){c[0], c[1], c[2], c[3]};
}

static uint32_t random_side(const maker *m) {
    const uint32_t size = m->r->size;
    return one_in(m->random, 8) ? random_count(m->random, size)
                                : size - random_below(m->random, size / 2);
}

// --- Textures ------------------------------------------------------------------------------------

static kt_texture *add_texture(const maker *m, kt_format format, uint32_t width, uint32_t height) {
    random_texture *t = &m->f->textures[m->f->texture_count++];
    t->desc = (kt_texture_desc){width, height, .format = format};
    random_texture_fill(m->random, m->r, true, t);
    return t->texture;
}

// Any texture but the pass's own targets, so earlier passes' targets too.
static kt_sampler random_sampler(const maker *m, const kt_pass *pass, kt_sampler_extras *extras) {
    kt_sampler sampler = {m->f->textures[random_below(m->random, m->f->texture_count)].texture,
                          .filter = KT_TRILINEAR};
    bool is_target = false;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        is_target |= sampler.texture == kt_pass_target(pass, number).texture;
    }
    if (is_target || one_in(m->random, 10)) {
        sampler.texture = NULL;
    }
    sampler.filter = random_below(m->random, 4) % 3;
    sampler.wrap_u = random_below(m->random, 3);
    sampler.wrap_v = random_below(m->random, 3);
    sampler.undecoded = one_in(m->random, 4);
    if (m->r->features & PROGRAMS) {
        sampler.filter = random_below(m->random, 7) % 6;
        sampler.mag_filter = (uint8_t)random_below(m->random, 3);
        sampler.wrap_w = (uint8_t)random_below(m->random, 3);
        sampler.compare = (uint8_t)random_below(m->random, KT_NEVER + 1);
    }
    if (sampler.texture && m->r->features & PROGRAMS &&
        one_in(m->random, m->r->features & EXTRAS ? 2 : 8)) {
        random_sampler_extras(m->random, sampler.texture, extras);
        sampler.extras = extras;
    }
    return sampler;
}

static void choose_read(const maker *m, const kt_pass *pass, kt_draw *draw, draw_data *data) {
    draw->more_samplers = data->more_samplers;
    draw->more_sampler_count =
        one_in(m->random, 4) ? random_below(m->random, 8) : COUNT_OF(data->more_samplers);
    for (uint32_t index = 0; index < draw->more_sampler_count; index++) {
        data->more_samplers[index] =
            random_sampler(m, pass, &data->sampler_extras[KT_MAX_SAMPLERS + index]);
    }
    probe_read *read = &data->read;
    read->slot = (int32_t)random_below(m->random, KT_MAX_SLOTS + 1);
    if (read->slot < KT_MAX_SAMPLERS) {
        draw->samplers[read->slot] = random_sampler(m, pass, &data->sampler_extras[read->slot]);
    }
    const kt_texture *texture = kt_draw_sampler(draw, read->slot)->texture;
    read->integers = texture && kt_texture_format(texture) >= KT_RGBA8I;
    read->fetches = one_in(m->random, 6);
    read->derives = !one_in(m->random, 4);
    read->has_lod = one_in(m->random, 2);
    read->compares = !read->fetches && one_in(m->random, 5);
    for (int axis = 0; axis < 3; axis++) {
        read->offset[axis] = one_in(m->random, 6) ? (int32_t)random_below(m->random, 16) - 8 : 0;
    }
    draw->records = read;
    draw->record_count = 1;
}

static void choose_program(const maker *m, const kt_pass *pass, kt_draw *draw, draw_data *data) {
    static const kt_shader *const shaders[] = {&probe_staged,      &probe_staged,
                                               &probe_staged_deep, &probe_builtins,
                                               &probe_deep_cutout, &probe_many};
    // A NaN's bits would show in a target of integers, and these give none.
    if (m->r->features & WIDE_TARGETS || !one_in(m->random, 4)) {
        draw->shader = sometimes(m, WIDE_TARGETS, 2)
                           ? &probe_many
                           : shaders[random_below(m->random, COUNT_OF(shaders))];
    }
    if (sometimes(m, CLIP_DISTANCES, 3)) {
        draw->shader = &probe_clipped;
    }
    if (draw->shader == &probe_staged || draw->shader == &probe_staged_deep ||
        draw->shader == &probe_clipped) {
        choose_read(m, pass, draw, data);
    }
}

// --- Draws ---------------------------------------------------------------------------------------

kt_rect random_rect(random_source *random, kt_rect target) {
    kt_rect rect;
    rect.x = (int32_t)random_below(random, (uint32_t)target.width) - target.width / 3;
    rect.y = (int32_t)random_below(random, (uint32_t)target.height) - target.height / 3;
    rect.width = (int32_t)random_count(random, (uint32_t)target.width * 3 / 2);
    rect.height = (int32_t)random_count(random, (uint32_t)target.height * 3 / 2);
    return rect;
}

static kt_depth_state random_depth(const maker *m) {
    kt_depth_state depth = {0};
    depth.test = one_in(m->random, 2) ? KT_LESS : random_below(m->random, KT_NEVER + 1);
    depth.write = !one_in(m->random, 4);
    if (m->r->features & COMMON_CASES) {
        depth.test = (kt_compare[]){KT_ALWAYS, KT_LESS, KT_GREATER}[random_below(m->random, 3)];
        depth.write = one_in(m->random, 2);
    }
    if (one_in(m->random, 4)) {
        depth.bias = random_between(m->random, -0.2f, 0.2f);
        depth.slope_bias = one_in(m->random, 4) ? 0 : random_between(m->random, -3, 3);
        depth.bias_limit = one_in(m->random, 2) ? 0 : random_between(m->random, 0, 0.2f);
    }
    return depth;
}

static kt_stencil_face random_stencil_face(const maker *m) {
    kt_stencil_face face;
    face.test = one_in(m->random, 4) ? KT_ALWAYS : random_below(m->random, KT_NEVER + 1);
    face.fail = random_below(m->random, KT_STENCIL_DECREMENT_WRAP + 1);
    face.depth_fail = random_below(m->random, KT_STENCIL_DECREMENT_WRAP + 1);
    face.pass = random_below(m->random, KT_STENCIL_DECREMENT_WRAP + 1);
    return face;
}

// Near the ends of the range, where the operations differ and values meet.
static uint8_t random_stencil_value(const maker *m) {
    return (uint8_t)(random_below(m->random, 5) + 254);
}

static kt_stencil_state random_stencil(const maker *m) {
    kt_stencil_state stencil = {.enabled = !one_in(m->random, 8)};
    stencil.reference = random_stencil_value(m);
    stencil.ignore_bits = one_in(m->random, 3) ? (uint8_t)random_bits(m->random) : 0;
    stencil.protect_bits = one_in(m->random, 3) ? (uint8_t)random_bits(m->random) : 0;
    stencil.front = random_stencil_face(m);
    stencil.back = random_stencil_face(m);
    if (sometimes(m, EXTRAS, 2)) {
        stencil.back_differs = true;
        stencil.back_reference = random_stencil_value(m);
        stencil.back_ignore_bits = one_in(m->random, 3) ? (uint8_t)random_bits(m->random) : 0;
        stencil.back_protect_bits = one_in(m->random, 3) ? (uint8_t)random_bits(m->random) : 0;
    }
    return stencil;
}

static kt_blend_equation random_equation(const maker *m) {
    kt_blend_equation equation;
    equation.source = random_below(m->random, KT_SRC_ALPHA_SATURATE + 1);
    equation.destination = random_below(m->random, KT_SRC_ALPHA_SATURATE + 1);
    equation.op = one_in(m->random, 3) ? KT_BLEND_ADD : random_below(m->random, KT_BLEND_MAX + 1);
    return equation;
}

static kt_blend_state random_blend(const maker *m) {
    kt_blend_state blend = {true,
                            {KT_SRC_ALPHA, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD},
                            {KT_ONE, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD},
                            random_color(m)};
    if (m->r->features & COMMON_CASES) {
        static const kt_blend_factor factors[] = {KT_ZERO, KT_ONE, KT_SRC_ALPHA,
                                                  KT_ONE_MINUS_SRC_ALPHA};
        blend.color.source = factors[random_below(m->random, 4)];
        blend.color.destination = factors[random_below(m->random, 4)];
        blend.alpha.source = factors[random_below(m->random, 4)];
        blend.alpha.destination = factors[random_below(m->random, 4)];
    } else if (!one_in(m->random, 5)) {
        blend.color = random_equation(m);
        blend.alpha = random_equation(m);
    }
    return blend;
}

static void choose_shader(const maker *m, const kt_pass *pass, kt_draw *draw, draw_data *data) {
    static const kt_shader *const shaders[] = {
        &probe_color,  &kt_shader_surface,   &kt_shader_surface, &kt_shader_cutout,
        &probe_warped, &probe_warped_cutout, &probe_displaced,   &probe_wide};
    const bool varied = m->r->features & SHADERS;
    draw->shader = shaders[random_below(m->random, varied ? COUNT_OF(shaders) : 2)];
    if (pass->depth_only && one_in(m->random, 2)) {
        draw->shader = NULL;
    }
    kt_surface_uniforms *uniforms = &data->uniforms;
    *uniforms = kt_surface_uniforms_default();
    uniforms->color = one_in(m->random, 2) ? uniforms->color : random_color(m);
    uniforms->translucent = !one_in(m->random, 3);
    uniforms->alpha_cutoff = random_between(m->random, 0, 0.5f);
    draw->uniforms = uniforms;
    for (int slot = 0; varied && slot < 2; slot++) {
        draw->samplers[slot] = random_sampler(m, pass, &data->sampler_extras[slot]);
    }
    if (varied && m->r->features & PROGRAMS) {
        choose_program(m, pass, draw, data);
    }
}

static void choose_geometry(const maker *m, kt_rect target, kt_draw *draw) {
    draw->window_space = one_in(m->random, 4);
    if (sometimes(m, RECTANGLES, 2)) {
        draw->viewport = random_rect(m->random, target);
    }
    if (sometimes(m, RECTANGLES, 2)) {
        draw->scissor_test = !one_in(m->random, 8);
        draw->scissor = random_rect(m->random, target);
    }
    const kt_rect area = draw->viewport.width && !draw->window_space ? draw->viewport : target;
    m->f->meshes[m->f->mesh_count] = random_mesh(m->random, m->r, area, draw);
    draw->mesh = m->f->meshes[m->f->mesh_count++].mesh;
    if (one_in(m->random, 4)) {
        const uint32_t total = kt_mesh_primitive_count(draw->mesh);
        draw->first = random_below(m->random, total);
        draw->count = one_in(m->random, 4) ? 0 : random_count(m->random, total - draw->first);
    }
    draw->cull = one_in(m->random, 3) ? random_count(m->random, 2) : KT_CULL_NONE;
    draw->clockwise = one_in(m->random, 2);
    if (sometimes(m, LINES_AND_POINTS, 2)) {
        draw->size = one_in(m->random, 2) ? (float)random_count(m->random, 5)
                                          : random_between(m->random, 0, 9);
    }
}

static void choose_state(const maker *m, kt_draw *draw) {
    if (m->r->features & DEPTH) {
        draw->depth = random_depth(m);
    }
    if (sometimes(m, STENCIL, 2)) {
        draw->stencil = random_stencil(m);
    }
    if (sometimes(m, BLENDING, m->r->features == BLENDING ? 1 : 3)) {
        draw->blend = random_blend(m);
    }
    if (sometimes(m, BLENDING, 6)) {
        draw->masked_channels = (uint8_t)random_count(m->random, KT_ALL_CHANNELS);
    }
}

// --- Passes --------------------------------------------------------------------------------------

// Returns the area of the targets.
static kt_rect choose_targets(const maker *m, kt_pass *pass, bool last) {
    uint32_t width = m->f->frame.width, height = m->f->frame.height;
    if (pass > m->f->passes && one_in(m->random, 3)) {
        pass->color = pass[-1].color;
        pass->depth = pass[-1].depth;
        pass->depth_only = pass[-1].depth_only;
    } else if (last || !(m->r->features & TARGETS)) {
        pass->depth = sometimes(m, DEPTH, 2) ? add_texture(m, KT_DEPTH32F, width, height) : NULL;
    } else {
        width = random_side(m);
        height = random_side(m);
        const kt_format format = random_below(m->random, KT_DEPTH32F + 1);
        pass->depth_only = format == KT_DEPTH32F;
        pass->color = pass->depth_only ? NULL : add_texture(m, format, width, height);
        if (pass->depth_only || one_in(m->random, 2)) {
            pass->depth = add_texture(m, KT_DEPTH32F, width, height);
        }
    }
    if (pass->color || pass->depth) {
        const kt_level base = kt_texture_level(pass->color ? pass->color : pass->depth, 0);
        return (kt_rect){0, 0, (int32_t)base.width, (int32_t)base.height};
    }
    return (kt_rect){0, 0, (int32_t)width, (int32_t)height};
}

static void make_draw(const maker *m, const kt_pass *pass, kt_rect target, kt_draw *draw,
                      draw_data *data) {
    choose_shader(m, pass, draw, data);
    choose_geometry(m, target, draw);
    if (m->r->features & STREAMS && !one_in(m->random, 4)) {
        random_streams(m->random, &m->f->meshes[m->f->mesh_count - 1].desc, draw, data);
    }
    if (sometimes(m, WIDE_TARGETS, 10)) {
        *draw = kt_draw_of_clear(&data->uniforms.color, random_between(m->random, 0, 1));
        draw->scissor_test = true;
        draw->scissor = random_rect(m->random, target);
    }
    choose_state(m, draw);
    if (m->r->features & EXTRAS && !one_in(m->random, 4)) {
        random_draw_extras(m->random, m->f, draw, data);
        if (draw->shader == &probe_clipped) {
            data->extras.idle_distances = (uint8_t)random_bits(m->random);
        }
    }
}

static void make_pass(const maker *m, uint32_t index) {
    kt_pass *pass = &m->f->passes[index];
    const bool is_wide = m->r->features & WIDE_TARGETS;
    kt_rect target =
        is_wide ? (kt_rect){0} : choose_targets(m, pass, index + 1 == m->f->frame.pass_count);
    pass->samples = m->r->features & MULTISAMPLING ? 1U << random_below(m->random, 4) : 0;
    if (m->r->features & COMMON_CASES) {
        pass->samples = one_in(m->random, 3) ? 4 : 1;
    }
    pass->convention = m->r->features & CONVENTIONS ? random_below(m->random, 4) : KT_D3D11;
    pass->keep_color = !pass->depth_only && sometimes(m, TARGETS | OUTPUTS, 2);
    pass->keep_depth = pass->depth && one_in(m->random, 3);
    pass->clear_color = random_color(m);
    pass->clear_depth = one_in(m->random, 2) ? 1 : (float)random_below(m->random, 7) / 4 - 0.25f;
    pass->clear_stencil = random_stencil_value(m);
    if (is_wide) {
        target = random_wide_targets(m->random, m->r, m->f, index);
    }
    pass->draws = m->f->draws[index];
    pass->draw_count = one_in(m->random, 30) ? 0 : random_count(m->random, m->r->draws);
    m->f->draw_counts[index] = pass->draw_count;
    for (uint32_t n = 0; n < pass->draw_count; n++) {
        make_draw(m, pass, target, &m->f->draws[index][n], &m->f->data[index][n]);
    }
}

static void lay_out_output(const maker *m) {
    random_frame *f = m->f;
    const bool varied = m->r->features & OUTPUTS;
    f->output_format = varied ? random_below(m->random, 3) : KT_OUTPUT_RGBA8;
    const size_t padding = varied && !one_in(m->random, 4) ? random_below(m->random, 20) : 0;
    const size_t row = f->frame.width * (f->output_format == KT_OUTPUT_RGB565 ? 2 : 4) + padding;
    f->output_offset = 64 + (varied ? random_below(m->random, 8) : 0);
    f->output_stride = padding ? (ptrdiff_t)row : 0;
    f->block_size = f->output_offset + row * f->frame.height + 64;
    f->block = random_bytes(m->random, f->block_size);
    if (sometimes(m, OUTPUTS, 3)) {
        f->output_offset += row * (f->frame.height - 1);
        f->output_stride = -(ptrdiff_t)row;
    }
}

random_frame *random_frame_create(const recipe *r, uint64_t seed) {
    random_source random = {seed ^ (uint64_t)r->features << 32 ^ (uint64_t)r->shapes << 48};
    random_frame *f = allocate(1, sizeof *f);
    const maker m = {&random, r, f};
    f->frame.width = random_side(&m);
    f->frame.height = random_side(&m);
    f->frame.srgb = sometimes(&m, TARGETS | OUTPUTS, 3);
    f->frame.passes = f->passes;
    f->frame.pass_count = r->features & (TARGETS | OUTPUTS) ? random_count(&random, MAX_PASSES) : 1;
    lay_out_output(&m);
    while (r->features & SHADERS && f->texture_count < SOURCE_TEXTURES) {
        random_source_texture(&random, r, &f->textures[f->texture_count++]);
    }
    for (uint32_t index = 0; index < f->frame.pass_count; index++) {
        make_pass(&m, index);
    }
    return f;
}

void random_frame_reset(random_frame *f) {
    for (uint32_t i = 0; i < f->texture_count; i++) {
        random_texture_reset(&f->textures[i]);
    }
    memset(&f->effects, 0, sizeof f->effects);
}

void random_frame_destroy(random_frame *f) {
    for (uint32_t pass = 0; pass < MAX_PASSES; pass++) {
        for (const draw_data *data = f->data[pass]; data < f->data[pass] + f->draw_counts[pass];
             data++) {
            for (size_t n = 0; n < COUNT_OF(data->memory); n++) {
                free(data->memory[n]);
            }
        }
    }
    for (uint32_t i = 0; i < f->mesh_count; i++) {
        random_mesh_destroy(&f->meshes[i]);
    }
    for (uint32_t i = 0; i < f->texture_count; i++) {
        random_texture_destroy(&f->textures[i]);
    }
    free(f->block);
    free(f);
}
