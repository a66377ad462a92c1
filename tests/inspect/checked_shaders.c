#undef KT_LEAN
#include "hazards.h"

#include <karat/shader.h>

typedef struct varyings {
    kt_float unused;
} varyings;

static void vertex(const kt_vertex *in, const hazard_uniforms *u, varyings *out) {
    (void)in, (void)u, (void)out;
}

// It has no taps, and saturation hides every NaN.
static kt_float4 pixel(const kt_pixel *px, const hazard_uniforms *u, const varyings *in) {
    (void)in;
    const kt_float spared = kt_select(px->x > 4.0f, kt_sqrt(px->x - 4.0f), 0.0f);
    const kt_float root = kt_sqrt(px->x - u->pow_from);
    const kt_float ratio = kt_div(1.0f, px->y - u->pole);
    const kt_float across = px->x - u->discard_below;
    const kt_float share = kt_max(across / across, 0.0f);
    const kt_float fade = kt_clamp(1.0f / (px->y - u->vertex_divisor), 0.0f, 1.0f);
    const kt_float nearest = kt_min(kt_splat(__builtin_inff()), px->x);
    const kt_float spared_too = kt_select(across != 0.0f, kt_div(1.0f, across), 0.0f);
    return kt_sat(kt_make4(spared + spared_too, root, ratio, share + fade + nearest));
}

static const kt_uniform fields[] = {KT_UNIFORM(hazard_uniforms, pow_from),
                                    KT_UNIFORM(hazard_uniforms, pole)};

KT_SHADER(checked_shader, hazard_uniforms, varyings, vertex, pixel, KT_DERIVES_NOTHING,
          .name = "checked", .uniforms = KT_LAYOUT(hazard_uniforms, fields));
