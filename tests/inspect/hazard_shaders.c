#include "hazards.h"

#include <karat/shader.h>

typedef struct varyings {
    kt_float value;
} varyings;

static void vertex(const kt_vertex *in, const hazard_uniforms *u, varyings *out) {
    out->value = in->uv.x / u->vertex_divisor;
    KT_TAP(in, "test.vertex", out->value);
}

static kt_float4 pixel(kt_pixel *px, const hazard_uniforms *u, const varyings *in) {
    const kt_float early = kt_ddx(px, in->value);
    kt_discard(px, px->x < u->discard_below);
    const kt_float late = u->derives_late ? kt_ddx(px, in->value) : early;
    // The maximum hides the NaN, as shaders often do.
    const kt_float power = kt_max(kt_pow(px->x - u->pow_from, kt_splat(2.0f)), 0.0f);
    const kt_float ratio = 1.0f / (px->y - u->pole);
    KT_TAP(px, "test.ratio", ratio);
    return (kt_float4){late, power, ratio, kt_splat(1.0f)};
}

static const kt_uniform fields[] = {
    KT_UNIFORM(hazard_uniforms, vertex_divisor), KT_UNIFORM(hazard_uniforms, discard_below),
    KT_UNIFORM(hazard_uniforms, pow_from), KT_UNIFORM(hazard_uniforms, pole),
    KT_UNIFORM(hazard_uniforms, derives_late)};

KT_SHADER(hazard_shader, hazard_uniforms, varyings, vertex, pixel, KT_DERIVES_ANYTHING,
          .name = "hazards", .uniforms = KT_LAYOUT(hazard_uniforms, fields));
