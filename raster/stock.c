// The list of stock shaders, and their default uniforms.
#include <karat/raster.h>

const kt_shader *const *kt_stock_shaders(void) {
    static const kt_shader *const shaders[] = {
        &kt_shader_surface,
        &kt_shader_cutout,
        &kt_shader_geometry,
        &kt_shader_geometry_cutout,
        &kt_shader_ssao,
        &kt_shader_ssao_blur,
        &kt_shader_fxaa,
        &kt_shader_esm_blur,
        &kt_shader_vsm_blur,
        &kt_shader_pbr,
        &kt_shader_pbr_cutout,
        &kt_shader_clear,
        NULL,
    };
    return shaders;
}

kt_light_filter kt_light_filter_default(void) {
    return (kt_light_filter){.pivot_count = 3, .pivots = {1.0f / 3, 2.0f / 3, 1}, .ramp = 0.05f};
}

kt_surface_uniforms kt_surface_uniforms_default(void) {
    return (kt_surface_uniforms){
        .world = kt_mat4_identity(),
        .normal_matrix = kt_mat4_identity(),
        .color = {1, 1, 1, 1},
        .shading = KT_UNLIT,
        .alpha_cutoff = 0.5f,
        .filter = kt_light_filter_default(),
    };
}
