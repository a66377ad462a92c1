// The single-sample pass that finds each pixel's depth and normal. It repeats the main pass's
// opaque draws with all their state, so that both see the same surface.
#include "post.h"

typedef struct placement {
    kt_geometry_uniforms uniforms;
    const kt_surface *surface;
} placement;

static bool add_draw(kt_stage *stage, const kt_surface *surface, kt_error *error) {
    placement *placed = KT_PUSH(&stage->post->placements, placement, error);
    kt_draw *draw = placed ? KT_PUSH(&stage->post->geometry_draws, kt_draw, error) : NULL;
    if (!draw) {
        return false;
    }
    const kt_surface_uniforms *own = &surface->uniforms;
    *placed = (placement){{.color = own->color, .alpha_cutoff = own->alpha_cutoff}, surface};

    kt_surface unlit = *surface;
    unlit.uniforms.shading = KT_UNLIT;
    unlit.custom = NULL;
    *draw = kt_stage_surface_draw(stage, &unlit);
    draw->shader = draw->shader->discards ? &kt_shader_geometry_cutout : &kt_shader_geometry;
    draw->uniforms = NULL; // until it is aimed, since the placements may still move
    const bool invisible = (surface->masked_channels | KT_ALPHA) == KT_ALL_CHANNELS;
    draw->masked_channels = invisible ? KT_ALL_CHANNELS : 0;
    return true;
}

bool kt_post_add_geometry_pass(kt_scene *scene, kt_error *error) {
    kt_stage *stage = scene->stage;
    const kt_surface *surfaces = stage->surfaces.items;
    for (uint32_t i = 0; i < stage->surfaces.count; i++) {
        if (surfaces[i].blending == KT_OPAQUE && !surfaces[i].concealed && !surfaces[i].reshaped &&
            !add_draw(stage, &surfaces[i], error)) {
            return false;
        }
    }
    kt_pass pass = kt_stage_camera_pass(stage, "depth and normals");
    pass.color = stage->post->images[KT_GEOMETRY_IMAGE];
    pass.draws = stage->post->geometry_draws.items;
    pass.draw_count = stage->post->geometry_draws.count;
    kt_stage_add_pass(stage, pass);
    return true;
}

void kt_post_aim(kt_stage *stage, float turn_degrees) {
    if (!stage->post) {
        return;
    }
    const kt_mat4 to_view = kt_stage_to_view(stage, turn_degrees);
    const kt_mat4 to_clip = kt_stage_to_clip(stage, turn_degrees);
    const kt_mat4 normals_to_view = kt_mat4_for_normals(to_view);
    kt_draw *draws = stage->post->geometry_draws.items;
    placement *placements = stage->post->placements.items;
    for (uint32_t i = 0; i < stage->post->geometry_draws.count; i++) {
        const kt_surface_uniforms *own = &placements[i].surface->uniforms;
        placements[i].uniforms.to_view = kt_mat4_mul(to_view, own->world);
        placements[i].uniforms.normal_matrix = kt_mat4_mul(normals_to_view, own->normal_matrix);
        draws[i].uniforms = &placements[i].uniforms;
        draws[i].transform = kt_mat4_mul(to_clip, own->world);
    }
}
