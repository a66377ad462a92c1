// The scalar twins of the probes, and of the stock shaders when they are unlit.
#include "rules.h"

#include "raster/probes.h"
#include "support/testing.h"

// Where every twin but the wide one keeps its varyings.
enum { UV = 0, COLOR = 2, VARYING_COUNT = 6 };

static const kt_surface_uniforms *uniforms_of(const kt_draw *draw) {
    return draw->uniforms;
}

static rgba product(rgba a, const float *b) {
    return (rgba){{a.c[0] * b[0], a.c[1] * b[1], a.c[2] * b[2], a.c[3] * b[3]}};
}

static rgba tint(const oracle_pixel *px) {
    const kt_vec4 color = uniforms_of(px->draw)->color;
    return (rgba){{color.x, color.y, color.z, color.w}};
}

static void pass_on(const oracle_vertex *in, float *out) {
    memcpy(out + UV, in->attributes[KT_UV].c, 2 * sizeof(float));
    memcpy(out + COLOR, in->attributes[KT_COLOR].c, 4 * sizeof(float));
}

static rgba color_pixel(oracle_pixel *px) {
    return product(tint(px), px->in + COLOR);
}

static rgba textured_color(const oracle_pixel *px, rgba color) {
    return product(color, oracle_sample(px, 0, px->in, px->first, px->right, px->below).c);
}

static rgba surface_pixel(oracle_pixel *px) {
    const kt_surface_uniforms *u = uniforms_of(px->draw);
    rgba color = textured_color(px, color_pixel(px));
    px->discarded = px->draw->shader == &kt_shader_cutout && color.c[3] < u->alpha_cutoff;
    color.c[3] = u->translucent ? color.c[3] : 1;
    return color;
}

static void warp(const float *in, float uv[2]) {
    uv[0] = in[UV] + in[UV + 1] * in[COLOR];
    uv[1] = in[UV + 1] * 3;
}

static rgba warped_pixel(oracle_pixel *px) {
    float at[2], first[2], right[2], below[2];
    warp(px->in, at);
    warp(px->first, first);
    warp(px->right, right);
    warp(px->below, below);
    px->discarded = px->draw->shader == &probe_warped_cutout &&
                    px->in[COLOR + 3] < uniforms_of(px->draw)->alpha_cutoff;
    rgba color = oracle_sample(px, 1, at, first, right, below);
    color.c[1] += right[0] - first[0];
    color.c[2] += below[0] - first[0];
    return color;
}

static rgba displaced_position(const oracle_vertex *in) {
    rgba position = oracle_transform(in->draw, in->attributes[KT_POSITION]);
    position.c[0] += (in->attributes[KT_COLOR].c[1] - 0.5f) * position.c[3];
    return position;
}

static rgba placed_pixel(oracle_pixel *px) {
    const float *uv = px->in + UV;
    return px->front ? oracle_fetch(px, 0, px->x - 3, px->y - 2)
                     : oracle_filter(px, 1, (oracle_read){.at = {uv[0], uv[1]}});
}

static void wide_vertex(const oracle_vertex *in, float *out) {
    memcpy(out, in->attributes, sizeof in->attributes);
}

static rgba wide_pixel(oracle_pixel *px) {
    rgba sum = {{0}};
    for (int n = 0; n < ORACLE_MAX_VARYINGS; n++) {
        sum.c[n % 4] = sum.c[n % 4] * 0.5f + px->in[n] * 0.25f;
    }
    sum.c[0] += px->right[12] - px->first[12];
    sum.c[1] += px->below[12] - px->first[12];
    return sum;
}

const oracle_twin *oracle_twin_of(const kt_shader *shader) {
    static const oracle_twin twins[] = {
        {&probe_color, VARYING_COUNT, NULL, pass_on, color_pixel, NULL},
        {&kt_shader_surface, VARYING_COUNT, NULL, pass_on, surface_pixel, NULL},
        {&kt_shader_cutout, VARYING_COUNT, NULL, pass_on, surface_pixel, NULL},
        {&probe_warped, VARYING_COUNT, NULL, pass_on, warped_pixel, NULL},
        {&probe_warped_cutout, VARYING_COUNT, NULL, pass_on, warped_pixel, NULL},
        {&probe_displaced, VARYING_COUNT, displaced_position, pass_on, placed_pixel, NULL},
        {&probe_wide, ORACLE_MAX_VARYINGS, NULL, wide_vertex, wide_pixel, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        if (twins[i].shader == shader) {
            return &twins[i];
        }
    }
    for (size_t i = 0; i < STAGED_TWIN_COUNT; i++) {
        if (staged_twins[i].shader == shader) {
            return &staged_twins[i];
        }
    }
    FAIL_TEST("the shader %s has no twin", shader->name);
}
