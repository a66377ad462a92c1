// The uniforms and maps of surfaces whose shading is `pbr`.
#include "compose.h"

static kt_map_placement placement_of(const kt_model_map *map) {
    const bool is_moved = map->u.x != 1 || map->u.y != 0 || map->u.z != 0 || map->v.x != 0 ||
                          map->v.y != 1 || map->v.z != 0;
    return map->sampler.texture && (is_moved || map->uvs != KT_UV)
               ? (kt_map_placement){(int32_t)map->uvs, map->u, map->v}
               : (kt_map_placement){0};
}

static bool give_tangents(kt_scene *scene, kt_surface *surface, const kt_model_map *map,
                          kt_error *error) {
    const kt_mesh_desc *mesh = kt_mesh_describe(surface->mesh);
    if (map->sampler.texture && mesh->topology == KT_TRIANGLES &&
        !mesh->attributes[KT_TANGENT].data) {
        surface->mesh = kt_stage_remapped(scene, surface->mesh, KT_TANGENT, map, error);
    }
    return surface->mesh;
}

bool kt_compose_pbr(kt_scene *scene, const kt_model_material *material, kt_error *error) {
    kt_stage *stage = scene->stage;
    kt_surface *surface = (kt_surface *)stage->surfaces.items + stage->surfaces.count - 1;
    surface->pbr = stage->pbr_surfaces.count;
    kt_pbr_surface *pbr = KT_PUSH(&stage->pbr_surfaces, kt_pbr_surface, error);
    if (!pbr) {
        return false;
    }
    const kt_model_map *maps = material->maps;
    pbr->surface = stage->surfaces.count - 1;
    pbr->uniforms = (kt_pbr_uniforms){
        .metallic = material->metallic,
        .roughness = material->roughness,
        .glossy = material->workflow == KT_WORKFLOW_SPECULAR_GLOSSINESS,
        .specular = material->specular,
        .glossiness = material->glossiness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .emissive = material->emissive,
        .surface_map = placement_of(&maps[KT_MAP_SURFACE]),
        .normal_map = placement_of(&maps[KT_MAP_NORMAL]),
        .occlusion_map = placement_of(&maps[KT_MAP_OCCLUSION]),
        .emissive_map = placement_of(&maps[KT_MAP_EMISSIVE]),
        .environment = stage->environment,
        .tone_mapped = kt_settings(scene)->tone_mapping,
    };
    for (int kind = 0; kind < KT_MAP_COUNT; kind++) {
        pbr->maps[kind] = maps[kind].sampler.texture ? maps[kind].sampler : (kt_sampler){0};
    }
    return give_tangents(scene, surface, &maps[KT_MAP_NORMAL], error);
}

static kt_vec4 eye_of(const kt_view *view) {
    kt_mat4 to_world = kt_mat4_identity();
    (void)kt_mat4_invert(view->from_world, &to_world);
    const kt_vec4 in_view = view->window_space                         ? (kt_vec4){0, 0, -1, 0}
                            : view->lens.projection == KT_ORTHOGRAPHIC ? (kt_vec4){0, 0, 1, 0}
                                                                       : (kt_vec4){0, 0, 0, 1};
    return kt_mat4_apply(to_world, in_view);
}

static void follow_displaced_uvs(kt_pbr_uniforms *uniforms, const kt_mesh *mesh) {
    kt_map_placement *const maps[] = {&uniforms->surface_map, &uniforms->normal_map,
                                      &uniforms->occlusion_map, &uniforms->emissive_map};
    for (size_t i = 0; i < KT_COUNT(maps); i++) {
        if (maps[i]->attribute == KT_UV2 &&
            kt_mesh_describe(mesh)->attributes[KT_DISPLACED_UV2].data) {
            maps[i]->attribute = KT_DISPLACED_UV2;
        }
    }
}

void kt_compose_refresh_pbr(kt_stage *stage) {
    kt_pbr_surface *all = stage->pbr_surfaces.items;
    const kt_vec4 eye = eye_of(&stage->view);
    for (uint32_t i = 0; i < stage->pbr_surfaces.count; i++) {
        const kt_surface *surface = (const kt_surface *)stage->surfaces.items + all[i].surface;
        all[i].uniforms.surface = surface->uniforms;
        all[i].uniforms.mirrored = surface->mirrored;
        all[i].uniforms.eye = eye;
        follow_displaced_uvs(&all[i].uniforms, surface->mesh);
    }
}
