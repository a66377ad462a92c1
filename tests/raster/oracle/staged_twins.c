// The scalar twins of staged_shaders.c.
#include "rules.h"

#include "raster/probes.h"

enum { SCREEN_U, SCREEN_V, SMOOTH, FLAT, VARYING_COUNT };

static uint32_t with_bits(uint32_t hash, const float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return (hash ^ hash >> 15 ^ bits) * PROBE_HASH_FACTOR;
}

static uint32_t with_number(uint32_t hash, float value) {
    return with_bits(hash, &(float){isnan(value) ? 7 : value});
}

static rgba color_of(uint32_t hash) {
    rgba color;
    for (int k = 0; k < 4; k++) {
        color.c[k] = (float)((hash ^ hash >> 16) >> 8 * k & 255) / 255;
    }
    return color;
}

static uint32_t with_builtins(uint32_t hash, const oracle_pixel *px) {
    hash = with_number(with_number(hash, px->z), px->inverse_w);
    return with_number(with_number(hash, px->point[0]), px->point[1]);
}

static void vertex(const oracle_vertex *in, float *out) {
    out[SCREEN_U] = in->attributes[KT_UV].c[0];
    out[SCREEN_V] = in->attributes[KT_UV].c[1];
    out[SMOOTH] = in->attributes[KT_COLOR].c[3];
    out[FLAT] = in->attributes[KT_COLOR].c[0];
}

static rgba builtins_pixel(oracle_pixel *px) {
    uint32_t hash = 0;
    for (int k = 0; k < VARYING_COUNT; k++) {
        hash = with_number(hash, px->in[k]);
    }
    return color_of(with_builtins(hash, px));
}

static rgba deep_pixel(oracle_pixel *px) {
    const kt_surface_uniforms *u = px->draw->uniforms;
    px->discarded = px->in[SMOOTH] < u->alpha_cutoff;
    px->depth = px->in[FLAT] + (px->right[SCREEN_U] - px->first[SCREEN_U]);
    return builtins_pixel(px);
}

static void instance_vertex(const oracle_vertex *in, float *out) {
    vertex(in, out);
    out[FLAT] = (float)in->instance + in->attributes[KT_NORMAL].c[3];
}

static rgba many_pixel(oracle_pixel *px) {
    uint32_t hash = 0;
    for (int k = 0; k < VARYING_COUNT; k++) {
        hash = with_number(hash, px->in[k]);
    }
    hash = with_number(hash, px->below[SCREEN_U] - px->first[SCREEN_U]);
    for (uint32_t target = 1; target < KT_MAX_COLORS; target++) {
        rgba *color = &px->colors[target];
        *color = color_of(hash * (2 * target + 1));
        color->c[0] = (color->c[0] - 0.25f) * (float)(1 << 3 * target);
        color->c[1] /= (float)(1 << 3 * target);
    }
    return color_of(hash);
}

static rgba clear_pixel(oracle_pixel *px) {
    return *(const rgba *)px->draw->uniforms;
}

static void staged_vertex(const oracle_vertex *in, float *out) {
    const kt_surface_uniforms *u = in->draw->uniforms;
    const float *uv = in->attributes[KT_UV].c, *color = in->attributes[KT_COLOR].c;
    const uint32_t bits = (in->index ^ in->instance << 20) * PROBE_HASH_FACTOR;
    out[STAGED_U] = uv[0] - 0.5f;
    out[STAGED_V] = uv[1] - 0.5f;
    out[STAGED_W] = color[0] * 4 - 1.5f;
    out[STAGED_SCREEN] = color[2];
    memcpy(&out[STAGED_FLAT], &bits, sizeof bits);
    out[STAGED_LOD] = color[1] * 8 - 3;
    out[STAGED_LAST] = in->attributes[KT_ATTRIBUTE_COUNT - 1].c[0] + u->color.x;
}

static float staged_size(const oracle_vertex *in) {
    return in->attributes[KT_COLOR].c[3] * 12 - 1;
}

static rgba staged_read(const oracle_pixel *px, const probe_read *options) {
    if (options->fetches) {
        const int32_t *offset = options->offset;
        const int32_t at[3] = {px->x - 3 + offset[0], px->y - 2 + offset[1],
                               (px->x + px->y) % 8 - 1 + offset[2]};
        return oracle_fetch_from(px, options->slot, options->has_lod ? px->x % 4 - px->y % 2 : 0,
                                 at);
    }
    oracle_read read = {.derives = options->derives,
                        .lod = options->has_lod ? px->in[STAGED_LOD] : 0,
                        .compares = options->compares,
                        .reference = px->in[STAGED_SCREEN]};
    for (int k = 0; k < 3; k++) {
        read.at[k] = px->in[k];
        read.ddx[k] = px->right[k] - px->first[k];
        read.ddy[k] = px->below[k] - px->first[k];
        read.offset[k] = options->offset[k];
    }
    return oracle_filter(px, options->slot, read);
}

static rgba staged_pixel(oracle_pixel *px) {
    const kt_surface_uniforms *u = px->draw->uniforms;
    const probe_program *program = px->draw->shader->program;
    const probe_read *options = px->draw->records;
    const rgba read = staged_read(px, options);
    uint32_t hash = with_bits(stored_bits(u->color.y), &px->in[STAGED_FLAT]);
    for (int k = 0; k < 4; k++) {
        hash = options->integers ? with_bits(hash, &read.c[k]) : with_number(hash, read.c[k]);
    }
    const oracle_level size = oracle_size(px, options->slot, px->x - 5);
    hash = with_bits(
        hash, &(float){float_of((uint32_t)(size.width + 64 * size.height + 4096 * size.layers))});
    hash = with_number(with_number(hash, px->in[STAGED_SCREEN]), px->in[STAGED_LAST]);
    hash = with_number(with_number(hash, px->below[STAGED_SCREEN] - px->first[STAGED_SCREEN]), 0);
    px->depth += (px->in[STAGED_SCREEN] - 0.5f) * program->relief;
    return color_of(px->draw->shader->reads_builtins ? with_builtins(hash, px) : hash);
}

const oracle_twin staged_twins[STAGED_TWIN_COUNT] = {
    {&probe_builtins, VARYING_COUNT, NULL, vertex, builtins_pixel, NULL},
    {&probe_deep_cutout, VARYING_COUNT, NULL, vertex, deep_pixel, NULL},
    {&probe_many, VARYING_COUNT, NULL, instance_vertex, many_pixel, NULL},
    {&kt_shader_clear, 0, NULL, vertex, clear_pixel, NULL},
    {&probe_staged, STAGED_VARYINGS, NULL, staged_vertex, staged_pixel, staged_size},
    {&probe_staged_deep, STAGED_VARYINGS, NULL, staged_vertex, staged_pixel, staged_size},
    {&probe_clipped, STAGED_VARYINGS, NULL, staged_vertex, staged_pixel, staged_size},
};
