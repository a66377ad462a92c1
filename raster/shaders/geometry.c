// Writes what ambient occlusion needs to know of each pixel: its linear depth and its normal.
#include "post_images.h"
#include "surface_color.h"

typedef kt_geometry_uniforms uniforms;

typedef struct varyings {
    kt_float2 uv;
    kt_float depth, alpha;
    kt_float3 normal;
} varyings;

KT_INLINE void geometry_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    out->depth = -kt_transform(&u->to_view, in->position).z;
    out->normal = kt_transform_direction(&u->normal_matrix, kt_xyz(in->normal));
}

KT_INLINE kt_float4 geometry_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)u;
    KT_TAP(px, "geometry.depth", in->depth);
    return (kt_float4){.x = in->depth, .y = pack_normal(surface_normal(px, in->normal))};
}

KT_INLINE void cutout_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    geometry_vertex(in, u, out);
    out->uv = kt_xy(in->uv);
    if (kt_has_attribute(in, KT_COLOR)) {
        out->alpha = in->color.w;
    }
}

KT_INLINE kt_float4 cutout_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float4 color = surface_color(px, u->color, (kt_float4){.w = in->alpha}, &in->uv, true);
    kt_discard(px, color.w < u->alpha_cutoff);
    return geometry_pixel(px, u, in);
}

static const kt_uniform fields[] = {
    KT_UNIFORM(uniforms, to_view),
    KT_UNIFORM(uniforms, normal_matrix),
    KT_UNIFORM(uniforms, color),
    KT_UNIFORM(uniforms, alpha_cutoff),
};

static const kt_varying varying_names[] = {
    KT_VARYING(varyings, uv),
    KT_VARYING(varyings, depth),
    KT_VARYING(varyings, alpha),
    KT_VARYING(varyings, normal),
    {NULL, 0, 0},
};

KT_SHADER(kt_shader_geometry, uniforms, varyings, geometry_vertex, geometry_pixel,
          KT_DERIVES_NOTHING, .name = "geometry", .uniforms = KT_LAYOUT(uniforms, fields),
          .varyings = varying_names);

KT_SHADER(kt_shader_geometry_cutout, uniforms, varyings, cutout_vertex, cutout_pixel,
          KT_DERIVES_INPUTS(2), .name = "geometry_cutout", .uniforms = KT_LAYOUT(uniforms, fields),
          .varyings = varying_names);
