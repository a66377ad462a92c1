// The shader of ordinary surfaces: unlit, Lambert or cel, with or without an alpha test.
#include "light.h"
#include "light_fields.h"
#include "light_filter.h"
#include "lightmap.h"
#include "shadow.h"
#include "surface_color.h"
#include "surface_fields.h"

typedef kt_surface_uniforms uniforms;

typedef struct varyings {
    kt_float2 uv;
    kt_float3 normal, position;
    kt_float4 color;
    kt_float2 lightmap_uv;
} varyings;

// Varyings that stay zero cost nothing to interpolate.
KT_INLINE void surface_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    if (in->draw->samplers[KT_SLOT_COLOR].texture) {
        out->uv = kt_xy(in->uv);
    }
    if (u->shading != KT_UNLIT) {
        out->normal = kt_transform_direction(&u->normal_matrix, kt_xyz(in->normal));
        out->position = kt_xyz(kt_transform(&u->world, in->position));
    }
    if (in->draw->samplers[KT_SLOT_LIGHTMAP].texture) {
        out->lightmap_uv = lightmap_uv(in, &u->lightmap);
    }
    if (kt_has_attribute(in, KT_COLOR)) {
        out->color = in->color;
    }
}

KT_INLINE kt_float3 direct_light(const kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float3 normal = surface_normal(px, in->normal);
    const kt_light *lights = px->draw->records;
    kt_float3 sum = {0};
    for (uint32_t index = 0; index < px->draw->record_count; index++) {
        const kt_light *light = &lights[index];
        KT_TAP(px, "light.index", kt_splat((float)index));
        kt_float strength = light_strength(px, light, in->position, normal);
        KT_TAP(px, "light.strength", strength);
        if (!kt_any_needed(px, strength > 0.0f)) {
            continue;
        }
        if (light->shadow.kind != KT_SHADOW_NONE && !u->ignores_shadows) {
            strength *= shadow_visibility(px, light, in->position, normal);
        }
        kt_float3 share = kt_scale3(kt_splat3(light->color), strength);
        if (u->shading == KT_CEL && u->filter.per_light) {
            share = light_filter(px, &u->filter, share);
        }
        KT_TAP(px, "light.share", share);
        // The select keeps an unreached pixel the same whether or not its block was skipped.
        const kt_mask reached = strength > 0.0f;
        sum = kt_add3(sum, (kt_float3){kt_select(reached, share.x, 0.0f),
                                       kt_select(reached, share.y, 0.0f),
                                       kt_select(reached, share.z, 0.0f)});
    }
    return sum;
}

// Filters a sum of lights, and then takes away what occlusion hides of the `indirect` share. In
// the other order, the filter's steps would turn its soft gradients into bands.
KT_INLINE kt_float3 filter_sum(const kt_pixel *px, const uniforms *u, kt_float3 sum,
                               kt_float3 indirect, kt_float open) {
    const kt_float3 filtered = light_filter(px, &u->filter, sum);
    if (!px->draw->samplers[KT_SLOT_OCCLUSION].texture) {
        return filtered;
    }
    const kt_float3 share = {indirect.x / kt_max(sum.x, FLT_MIN),
                             indirect.y / kt_max(sum.y, FLT_MIN),
                             indirect.z / kt_max(sum.z, FLT_MIN)};
    return kt_sub3(filtered, kt_mul3(filtered, kt_scale3(share, 1.0f - open)));
}

KT_INLINE kt_float3 total_light(const kt_pixel *px, const uniforms *u, const varyings *in) {
    const bool has_lightmap = px->draw->samplers[KT_SLOT_LIGHTMAP].texture;
    const kt_float3 direct = direct_light(px, u, in);
    KT_TAP(px, "light.direct", direct);
    kt_float3 baked = {0}, ambient = kt_splat3(u->ambient);
    if (has_lightmap) {
        baked = lightmap_light(px, &u->lightmap, in->lightmap_uv);
    }
    kt_float open = kt_splat(1.0f);
    if (px->draw->samplers[KT_SLOT_OCCLUSION].texture) {
        open = kt_fetch_near(px, KT_SLOT_OCCLUSION, 0, 0).x;
        KT_TAP(px, "light.occlusion", open);
    }
    const kt_light_filter *filter = &u->filter;
    if (u->shading == KT_CEL && !filter->per_light) {
        const kt_float3 indirect = filter->filters_ambient ? kt_add3(baked, ambient) : baked;
        const kt_float3 filtered = filter_sum(px, u, kt_add3(direct, indirect), indirect, open);
        return filter->filters_ambient ? filtered : kt_add3(filtered, kt_scale3(ambient, open));
    }
    if (u->shading == KT_CEL) {
        baked = has_lightmap ? light_filter(px, filter, baked) : baked;
        ambient = filter->filters_ambient ? light_filter(px, filter, ambient) : ambient;
    }
    return kt_add3(direct, kt_scale3(kt_add3(baked, ambient), open));
}

KT_INLINE kt_float4 lit_color(const kt_pixel *px, const uniforms *u, const varyings *in,
                              kt_float4 color) {
    kt_float3 lit = kt_xyz(color);
    if (!px->is_simple && u->shading != KT_UNLIT) {
        const kt_float3 light = total_light(px, u, in);
        KT_TAP(px, "light.total", light);
        lit = kt_mul3(lit, light);
    }
    return kt_with_w(lit, u->translucent ? color.w : kt_splat(1.0f));
}

KT_INLINE kt_float4 surface_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    return lit_color(px, u, in, surface_color(px, u->color, in->color, &in->uv, u->translucent));
}

KT_INLINE kt_float4 cutout_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float4 color = surface_color(px, u->color, in->color, &in->uv, true);
    kt_discard(px, color.w < u->alpha_cutoff);
    return px->wants_color ? lit_color(px, u, in, color) : color;
}

static const kt_uniform uniform_fields[] = {SURFACE_FIELDS};

static const kt_varying varying_names[] = {
    KT_VARYING(varyings, uv),    KT_VARYING(varyings, normal),      KT_VARYING(varyings, position),
    KT_VARYING(varyings, color), KT_VARYING(varyings, lightmap_uv), {NULL, 0, 0},
};

#undef KT_IS_SIMPLE
#define KT_IS_SIMPLE(given) (((const uniforms *)(given))->shading == KT_UNLIT)

KT_SHADER(kt_shader_surface, uniforms, varyings, surface_vertex, surface_pixel,
          KT_DERIVES_INPUTS(2), .name = "surface", .uniforms = KT_LAYOUT(uniforms, uniform_fields),
          .record = KT_LAYOUT(kt_light, light_fields), .varyings = varying_names);

KT_SHADER(kt_shader_cutout, uniforms, varyings, surface_vertex, cutout_pixel, KT_DERIVES_INPUTS(2),
          .name = "cutout", .uniforms = KT_LAYOUT(uniforms, uniform_fields),
          .record = KT_LAYOUT(kt_light, light_fields), .varyings = varying_names);
