// The shaders that come with Karat, and their uniforms. docs/shading.md has the formulas.
#ifndef KARAT_RASTER_STOCK_H
#define KARAT_RASTER_STOCK_H

#include "lighting.h"
#include "lightmap.h"
#include "post.h"

// KT_PBR needs kt_shader_pbr. The shaders here take it as KT_LAMBERT.
typedef enum kt_shading { KT_UNLIT, KT_LAMBERT, KT_CEL, KT_PBR } kt_shading;

typedef struct kt_surface_uniforms {
    kt_mat4 world;         // from the mesh to the world
    kt_mat4 normal_matrix; // kt_mat4_for_normals(world)
    kt_vec4 color;
    int32_t shading;     // kt_shading
    int32_t translucent; // output the surface's alpha, not 1
    float alpha_cutoff;  // kt_shader_cutout drops pixels whose alpha is below it
    int32_t ignores_shadows;
    kt_vec3 ambient;
    kt_light_filter filter;
    kt_lightmap_placement lightmap;
} kt_surface_uniforms;

// Identity matrices, white, unlit, a cutoff of 0.5 and the default light filter.
kt_surface_uniforms kt_surface_uniforms_default(void);

// The samplers of the surface shaders.
enum {
    KT_SLOT_COLOR,
    KT_SLOT_DEPTH_SHADOWS,
    KT_SLOT_ESM_SHADOWS,
    KT_SLOT_VSM_SHADOWS,
    KT_SLOT_LIGHTMAP,
    KT_SLOT_OCCLUSION
};

// color x vertex colour x texture, lit by the draw's kt_light records.
extern const kt_shader kt_shader_surface;
// The same with an alpha test.
extern const kt_shader kt_shader_cutout;

// Every shader that comes with Karat, then NULL. Their names are unique.
const kt_shader *const *kt_stock_shaders(void);

#endif
