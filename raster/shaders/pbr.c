// The shader of physically based surfaces, with or without an alpha test.
#include "brdf.h"
#include "environment.h"
#include "lightmap.h"
#include "scene_lights.h"
#include "surface_fields.h"
#include "tone_map.h"

typedef kt_pbr_uniforms uniforms;

typedef struct varyings {
    kt_float2 uv, surface_uv, normal_uv, occlusion_uv, emissive_uv;
    kt_float3 normal, position;
    kt_float4 tangent, color;
    kt_float2 lightmap_uv;
} varyings;

#define HAS_TEXTURE(stage, slot) (kt_draw_sampler((stage)->draw, slot)->texture != NULL)

KT_INLINE void place_map(const kt_vertex *in, const kt_map_placement *map, kt_float2 *out) {
    if (map->attribute > 0 && map->attribute < KT_ATTRIBUTE_COUNT) {
        const kt_float4 *p = &in->attributes[map->attribute];
        *out = (kt_float2){map->u.x * p->x + map->u.y * p->y + map->u.z,
                           map->v.x * p->x + map->v.y * p->y + map->v.z};
    }
}

// Varyings that stay zero cost nothing to interpolate.
KT_INLINE void pbr_vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    out->uv = kt_xy(in->uv);
    place_map(in, &u->surface_map, &out->surface_uv);
    place_map(in, &u->normal_map, &out->normal_uv);
    place_map(in, &u->occlusion_map, &out->occlusion_uv);
    place_map(in, &u->emissive_map, &out->emissive_uv);
    out->normal = kt_transform_direction(&u->surface.normal_matrix, kt_xyz(in->normal));
    out->position = kt_xyz(kt_transform(&u->surface.world, in->position));
    if (HAS_TEXTURE(in, KT_SLOT_NORMAL_MAP)) {
        const kt_float4 own = in->custom[0];
        const kt_float3 tangent = kt_transform_direction(&u->surface.world, kt_xyz(own));
        out->tangent = kt_with_w(kt_scale3(tangent, 1.0f / kt_max(kt_length3(tangent), FLT_MIN)),
                                 u->mirrored ? -own.w : own.w);
    }
    if (HAS_TEXTURE(in, KT_SLOT_LIGHTMAP)) {
        out->lightmap_uv = lightmap_uv(in, &u->surface.lightmap);
    }
    if (kt_has_attribute(in, KT_COLOR)) {
        out->color = in->color;
    }
}

// One copy of the filters serves all maps.
KT_OUT_OF_LINE kt_float4 read_texture(const kt_pixel *px, int slot, const kt_float2 *uv) {
    return kt_sample_input(px, slot, uv);
}

#define READ_MAP(px, slot, u, in, name) \
    read_texture(px, slot, (u)->name##_map.attribute ? &(in)->name##_uv : &(in)->uv)

KT_INLINE finish finish_of(const kt_pixel *px, const uniforms *u, const varyings *in,
                           kt_float3 color) {
    kt_float4 map = kt_splat4((kt_vec4){1, 1, 1, 1});
    if (HAS_TEXTURE(px, KT_SLOT_SURFACE_MAP)) {
        map = READ_MAP(px, KT_SLOT_SURFACE_MAP, u, in, surface);
        KT_TAP(px, "pbr.surface_map", map);
    }
    return u->glossy ? glossy_finish(color, kt_mul3(kt_xyz(map), kt_splat3(u->specular)),
                                     map.w * u->glossiness)
                     : metallic_finish(color, map.z * u->metallic, map.y * u->roughness);
}

// On a back face `normal` has been turned over, and the tangent must follow it.
KT_INLINE kt_float3 mapped_normal(const kt_pixel *px, const uniforms *u, const varyings *in,
                                  kt_float3 normal) {
    if (!HAS_TEXTURE(px, KT_SLOT_NORMAL_MAP) || !kt_has_attribute(px, KT_CUSTOM0)) {
        return normal;
    }
    const kt_float4 map = READ_MAP(px, KT_SLOT_NORMAL_MAP, u, in, normal);
    KT_TAP(px, "pbr.normal_map", map);
    const kt_float scale = kt_splat(u->normal_scale);
    const kt_float right = (2.0f * map.x - 1.0f) * kt_select(px->front_facing, scale, -scale);
    const kt_float up = (2.0f * map.y - 1.0f) * scale * in->tangent.w;
    const kt_float3 tangent = kt_xyz(in->tangent);
    const kt_float3 lean =
        kt_add3(kt_scale3(tangent, right), kt_scale3(kt_cross(normal, tangent), up));
    return kt_normalize3(kt_add3(lean, kt_scale3(normal, 2.0f * map.z - 1.0f)));
}

// Shadows are looked up from the true surface, whose normal is `smooth`.
KT_INLINE kt_float3 direct_light(const kt_pixel *px, const uniforms *u, kt_float3 position,
                                 kt_float3 smooth, const finish *f, const sight *s) {
    const kt_light *lights = px->draw->records;
    kt_float3 sum = {0};
    for (uint32_t index = 0; index < px->draw->record_count; index++) {
        const kt_light *light = &lights[index];
        KT_TAP(px, "light.index", kt_splat((float)index));
        kt_float strength = light_strength(px, light, position, s->normal);
        KT_TAP(px, "light.strength", strength);
        if (light->shadow.kind != KT_SHADOW_NONE && !u->surface.ignores_shadows &&
            kt_any_needed(px, strength > 0.0f)) {
            strength *= shadow_visibility(px, light, position, smooth);
        }
        const kt_mask reached = strength > 0.0f;
        if (!kt_any_needed(px, reached)) {
            continue;
        }
        const kt_float3 reflected = brdf(px, f, s, direction_to_light(light, position));
        const kt_float3 share = kt_mul3(reflected, kt_scale3(kt_splat3(light->color), strength));
        KT_TAP(px, "light.share", share);
        // The select keeps an unreached pixel the same whether or not its block was skipped.
        sum = kt_add3(sum, (kt_float3){kt_select(reached, share.x, 0.0f),
                                       kt_select(reached, share.y, 0.0f),
                                       kt_select(reached, share.z, 0.0f)});
    }
    return sum;
}

// The middle of what a surface mirrors. The rougher it is, the more that leans to the normal.
KT_INLINE kt_float3 mirrored_direction(const finish *f, const sight *s) {
    const kt_float lean = f->roughness * f->roughness, rest = 1.0f - lean;
    return kt_normalize3(
        kt_sub3(kt_scale3(s->normal, 2.0f * s->facing * rest + lean), kt_scale3(s->to_eye, rest)));
}

// Under even light this loses nothing: a white surface of any finish shows that light.
KT_INLINE kt_float3 indirect_light(const kt_pixel *px, const uniforms *u, const varyings *in,
                                   const finish *f, const sight *s) {
    kt_float3 around = kt_splat3(u->surface.ambient);
    if (HAS_TEXTURE(px, KT_SLOT_LIGHTMAP)) {
        around = kt_add3(around, lightmap_light(px, &u->surface.lightmap, in->lightmap_uv));
    }
    kt_float3 ahead = around;
    const kt_environment *shape = &u->environment;
    if (shape->enabled) {
        const kt_float wide = environment_excess(shape, s->normal, kt_splat(1.0f));
        const kt_float narrow = environment_excess(shape, mirrored_direction(f, s), f->roughness);
        KT_TAP(px, "pbr.environment", (kt_float2){1.0f + wide, 1.0f + narrow});
        around = kt_add3(around, kt_scale3(kt_splat3(shape->color), wide));
        ahead = kt_add3(ahead, kt_scale3(kt_splat3(shape->color), narrow));
    }
    const kt_float grazing = (1.0f - f->roughness) * grazing_share(kt_sat(kt_abs(s->facing)));
    return kt_add3(kt_mul3(kt_scale3(f->diffuse, 1.0f - grazing), around),
                   kt_mul3(specular_at(f, grazing), ahead));
}

KT_INLINE kt_float openness(const kt_pixel *px, const uniforms *u, const varyings *in) {
    kt_float open = kt_splat(1.0f);
    if (HAS_TEXTURE(px, KT_SLOT_OCCLUSION)) {
        open = kt_fetch_near(px, KT_SLOT_OCCLUSION, 0, 0).x;
        KT_TAP(px, "light.occlusion", open);
    }
    if (HAS_TEXTURE(px, KT_SLOT_OCCLUSION_MAP)) {
        const kt_float map = READ_MAP(px, KT_SLOT_OCCLUSION_MAP, u, in, occlusion).x;
        KT_TAP(px, "pbr.occlusion_map", map);
        open *= 1.0f + u->occlusion_strength * (map - 1.0f);
    }
    return open;
}

KT_INLINE kt_float3 emission(const kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float3 factor = kt_splat3(u->emissive);
    return HAS_TEXTURE(px, KT_SLOT_EMISSIVE_MAP)
               ? kt_mul3(factor, kt_xyz(READ_MAP(px, KT_SLOT_EMISSIVE_MAP, u, in, emissive)))
               : factor;
}

// Out of line, so that both shaders share it.
KT_OUT_OF_LINE __attribute__((flatten)) kt_float4
lit_color(const kt_pixel *px, const uniforms *u, const varyings *in, const kt_float4 *color) {
    const finish f = finish_of(px, u, in, kt_xyz(*color));
    KT_TAP(px, "pbr.diffuse", f.diffuse);
    KT_TAP(px, "pbr.specular", f.specular);
    KT_TAP(px, "pbr.roughness", f.roughness);
    const kt_float3 smooth = surface_normal(px, in->normal);
    const kt_float3 normal = mapped_normal(px, u, in, smooth);
    const kt_float4 eye = kt_splat4(u->eye);
    const sight s =
        sight_of(&f, normal, kt_normalize3(kt_sub3(kt_xyz(eye), kt_scale3(in->position, eye.w))));
    KT_TAP(px, "pbr.normal", s.normal);
    KT_TAP(px, "pbr.to_eye", s.to_eye);

    const kt_float3 direct = direct_light(px, u, in->position, smooth, &f, &s);
    KT_TAP(px, "light.direct", direct);
    const kt_float open = openness(px, u, in);
    const kt_float3 indirect = kt_scale3(indirect_light(px, u, in, &f, &s), open);
    KT_TAP(px, "pbr.indirect", indirect);
    const kt_float3 emitted = emission(px, u, in);
    KT_TAP(px, "pbr.emitted", emitted);
    kt_float3 total = kt_add3(kt_add3(direct, indirect), emitted);
    KT_TAP(px, "pbr.total", total);
    if (u->tone_mapped) {
        total = neutral_tones(px, total);
        KT_TAP(px, "pbr.tone_mapped", total);
    }
    return kt_with_w(total, u->surface.translucent ? color->w : kt_splat(1.0f));
}

KT_INLINE kt_float4 pbr_pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float4 color =
        surface_color(px, u->surface.color, in->color, &in->uv, u->surface.translucent);
    return lit_color(px, u, in, &color);
}

KT_INLINE kt_float4 cutout_pixel(kt_pixel *px, const uniforms *u, const varyings *in) {
    const kt_float4 color = surface_color(px, u->surface.color, in->color, &in->uv, true);
    kt_discard(px, color.w < u->surface.alpha_cutoff);
    return px->wants_color ? lit_color(px, u, in, &color) : color;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a field's name
#define MAP_FIELDS(map) \
    KT_UNIFORM(uniforms, map.attribute), KT_UNIFORM(uniforms, map.u), KT_UNIFORM(uniforms, map.v)
// NOLINTEND(bugprone-macro-parentheses)

static const kt_uniform uniform_fields[] = {
    SURFACE_FIELDS,
    KT_UNIFORM(uniforms, eye),
    KT_UNIFORM(uniforms, mirrored),
    KT_UNIFORM(uniforms, metallic),
    KT_UNIFORM(uniforms, roughness),
    KT_UNIFORM(uniforms, glossy),
    KT_UNIFORM(uniforms, specular),
    KT_UNIFORM(uniforms, glossiness),
    KT_UNIFORM(uniforms, normal_scale),
    KT_UNIFORM(uniforms, occlusion_strength),
    KT_UNIFORM(uniforms, emissive),
    MAP_FIELDS(surface_map),
    MAP_FIELDS(normal_map),
    MAP_FIELDS(occlusion_map),
    MAP_FIELDS(emissive_map),
    KT_UNIFORM(uniforms, environment.enabled),
    KT_UNIFORM(uniforms, environment.color),
    KT_UNIFORM(uniforms, environment.up),
    KT_UNIFORM(uniforms, environment.sky),
    KT_UNIFORM_ARRAY(uniforms, environment.lamps),
    KT_UNIFORM(uniforms, tone_mapped),
};

static const kt_varying varying_names[] = {
    KT_VARYING(varyings, uv),
    KT_VARYING(varyings, surface_uv),
    KT_VARYING(varyings, normal_uv),
    KT_VARYING(varyings, occlusion_uv),
    KT_VARYING(varyings, emissive_uv),
    KT_VARYING(varyings, normal),
    KT_VARYING(varyings, position),
    KT_VARYING(varyings, tangent),
    KT_VARYING(varyings, color),
    KT_VARYING(varyings, lightmap_uv),
    {NULL, 0, 0},
};

KT_SHADER(kt_shader_pbr, uniforms, varyings, pbr_vertex, pbr_pixel, KT_DERIVES_INPUTS(10),
          .name = "pbr", .uniforms = KT_LAYOUT(uniforms, uniform_fields), KT_TAKES_LIGHTS,
          .varyings = varying_names);

KT_SHADER(kt_shader_pbr_cutout, uniforms, varyings, pbr_vertex, cutout_pixel, KT_DERIVES_INPUTS(10),
          .name = "pbr_cutout", .uniforms = KT_LAYOUT(uniforms, uniform_fields), KT_TAKES_LIGHTS,
          .varyings = varying_names);
