// The steps of a bake: charts for each mesh, a layout for each size it appears at, a place in the
// atlas for each instance, and light for each texel.
#ifndef KT_SCENE_LIGHTMAP_BAKE_H
#define KT_SCENE_LIGHTMAP_BAKE_H

#include "../stage/stage.h"
#include "../world/lightmap_component.h"
#include "geometry.h"

// --- charts.c ------------------------------------------------------------------------------------

typedef struct kt_chart {
    uint32_t first, count; // of kt_charts.triangles
    kt_vec3 origin, u, v;  // its plane, in the mesh's space
    kt_vec2 bend;          // the range of its unit normals along u and v
} kt_chart;

// Triangles without area are in no chart.
typedef struct kt_charts {
    kt_chart *items;
    uint32_t *triangles;
    uint32_t count;
} kt_charts;

bool kt_charts_grow(kt_charts *charts, const kt_mesh_desc *mesh);
void kt_charts_free(kt_charts *charts);
kt_flat_triangle kt_chart_project(const kt_chart *chart, const kt_mesh_desc *mesh,
                                  uint32_t triangle);
// 0 for a triangle that is not finite. `matrix` may be NULL.
double kt_triangle_area(const kt_mesh_desc *mesh, uint32_t triangle, const kt_mat4 *matrix);

// --- neighbours.c --------------------------------------------------------------------------------

// For each corner, the corner of another triangle whose edge runs the other way between the same
// two values of `attribute`, or KT_NONE. Free it.
uint32_t *kt_find_twins(const kt_mesh_desc *mesh, kt_attribute attribute);

static inline uint32_t kt_next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// --- own_uvs.c -----------------------------------------------------------------------------------

typedef struct kt_own_uvs {
    const char *fault; // ends "its second UV set ..."; NULL: there is none, or it is sound
    double area;       // that it covers; 0: not usable
    uint32_t *islands; // for each triangle, the lowest one that it is joined to
} kt_own_uvs;

bool kt_own_uvs_check(kt_own_uvs *own, const kt_mesh_desc *mesh);
// Whether two islands would share a texel in a square of `side` texels.
bool kt_own_uvs_crowd(const kt_own_uvs *own, const kt_mesh_desc *mesh, int32_t side, bool *crowded);
// KT_UV2 times `scale`, plus `inset`.
kt_flat_triangle kt_uv2_triangle(const kt_mesh_desc *mesh, uint32_t triangle, kt_vec2 scale,
                                 float inset);

// --- layout.c ------------------------------------------------------------------------------------

// What all instances of a mesh share.
typedef struct kt_unwrap {
    kt_mesh *source;
    kt_own_uvs own;
    kt_charts charts;
    bool needs_charts;
} kt_unwrap;

// A mesh at one scale, laid out in a block of texels.
typedef struct kt_block_layout {
    uint32_t unwrap;
    kt_mat4 world; // of its first instance
    double area;   // in the world
    bool generated;
    int32_t width, height; // above KT_MAX_SIZE when it cannot be laid out
    kt_vec2 scale;         // texels = KT_UV2 * scale + inset
    int32_t inset;
    kt_shelved *cells; // one for each chart with its gutter, or one for the mesh's own UVs
    uint32_t cell_count;
    kt_mesh *mesh; // has that KT_UV2
} kt_block_layout;

// Clears `generated` or sets it, and in the first case lays out the block.
bool kt_layout_try_own(kt_block_layout *layout, const kt_unwrap *unwrap, float density,
                       int32_t gutter);
// `detail`, up to 1, scales the texels that curved charts get whatever their size.
bool kt_layout_charts(kt_block_layout *layout, const kt_unwrap *unwrap, float density, float detail,
                      int32_t gutter);
bool kt_layout_make_mesh(kt_block_layout *layout, const kt_unwrap *unwrap, int32_t gutter);

// --- atlas.c -------------------------------------------------------------------------------------

// A static, lit surface. With two sides, its back lies to the right of its front.
typedef struct kt_instance {
    uint32_t surface, layout;
    uint32_t sides;
} kt_instance;

typedef struct kt_page {
    int32_t width, height;
    kt_texture *texture;
} kt_page;

typedef struct kt_atlas {
    kt_lightmaps_state settings; // with the density and the headroom in use
    float wanted_density;
    kt_unwrap *unwraps;
    kt_block_layout *layouts;
    kt_instance *instances;
    kt_shelved *places; // of the instances
    kt_page *pages;
    uint32_t unwrap_count, layout_count, instance_count, page_count;
    uint64_t bytes;
    uint64_t texels; // lit ones
    float peak;      // the brightest light among them
} kt_atlas;

bool kt_surface_is_baked(const kt_surface *surface);
// `atlas` holds only its settings. Free it even if this fails.
bool kt_atlas_plan(kt_atlas *atlas, const kt_scene *scene, bool may_raise_density, kt_error *error);
void kt_atlas_free(kt_atlas *atlas);
kt_lightmap_placement kt_atlas_placement(const kt_atlas *atlas, uint32_t instance);

// --- instances.c ---------------------------------------------------------------------------------

// Lists the instances, and the layouts and unwraps that they share.
bool kt_atlas_gather(kt_atlas *atlas, const kt_stage *stage);

// --- casters.c -----------------------------------------------------------------------------------

typedef struct kt_caster {
    kt_vec3 corner, to_b, to_c;
    uint32_t surface, triangle;
} kt_caster;

typedef struct kt_casters {
    const kt_surface *surfaces;
    kt_caster *triangles;
    kt_tree tree;
    uint32_t *starts;     // for each surface and one more, where its part of `by_surface` starts
    uint32_t *by_surface; // indices of the tree's items, in the order of a search
} kt_casters;

// From `origin` to origin + reach * direction.
typedef struct kt_ray {
    kt_vec3 origin, direction;
    float reach;
    uint32_t ignored_surface;
} kt_ray;

// Triangles are widened by this share, so that no ray slips between two.
#define KT_CASTER_OVERLAP 1e-5f

bool kt_surface_casts_baked(const kt_surface *surface);
bool kt_casters_gather(kt_casters *casters, const kt_stage *stage, kt_error *error);
void kt_casters_free(kt_casters *casters);
// How far along the ray's line it meets the triangle, holes aside. Negative if it does not.
float kt_caster_distance(const kt_casters *casters, uint32_t id, const kt_ray *ray);
bool kt_caster_blocks(const kt_casters *casters, uint32_t id, const kt_ray *ray);
// As kt_tree_search(), for the casters that the ray may meet from anywhere in `origins`.
bool kt_casters_along(const kt_casters *casters, const kt_ray *ray, const kt_bounds *origins,
                      kt_tree_visitor *visit, void *user);
// The same from the ray's own origin, where only one surface's casters matter. Others may come too.
bool kt_surface_along(const kt_casters *casters, uint32_t surface, const kt_ray *ray,
                      kt_tree_visitor *visit, void *user);

// --- shadow_rays.c and buried.c ------------------------------------------------------------------

enum { KT_TEXEL_RAYS = 4, KT_ORIGINS = KT_TEXEL_RAYS * KT_LIGHT_POINTS };
enum { KT_GROUP_RAYS = 4 * KT_TEXEL_RAYS, KT_RAY_GROUPS = KT_ORIGINS / KT_GROUP_RAYS };

// Where the shadow rays of some neighbouring texels start.
typedef struct kt_origins {
    kt_vec3 points[KT_ORIGINS], normals[KT_LIGHT_POINTS];
    uint32_t count; // of texels
    uint32_t ignored_surface;
    float texel; // its width in the world, at most

    // From kt_origins_measure().
    kt_bounds bounds;
    kt_vec3 centre, half_size;
    float offsets[3][KT_ORIGINS];                                              // from the centre
    float group_offsets[3][KT_RAY_GROUPS], group_half_sizes[3][KT_RAY_GROUPS]; // of their boxes
} kt_origins;

void kt_origins_measure(kt_origins *origins);
// Moves the points that lie just inside a solid to its outside.
void kt_origins_dig_out(kt_origins *origins, const kt_casters *casters);
// Scales each texel's strength by the share of its rays that reach the light. `blocker` is a
// caster to try first, or KT_NONE, and gets the one that is best tried for the next texels.
void kt_origins_shade(const kt_origins *origins, const kt_casters *casters, const kt_light *light,
                      uint32_t *blocker, float strengths[KT_LIGHT_POINTS]);

// --- lighting.c and texels.c ---------------------------------------------------------------------

typedef struct kt_bake_lights {
    const kt_light *items;
    const kt_entity *const *lamps;
    uint32_t count;
} kt_bake_lights;

typedef struct kt_bake_watcher {
    kt_bake_progress *progress;
    void *user;
} kt_bake_watcher;

bool kt_lamp_has_shadow(const kt_entity *lamp);
// Makes the pages' textures anew.
bool kt_atlas_light(kt_atlas *atlas, const kt_scene *scene, kt_bake_lights lights,
                    kt_bake_watcher watcher, kt_error *error);

enum { KT_BAND_ROWS = 64 };

// Some rows of one cell on one side of an instance.
typedef struct kt_band {
    uint32_t instance, side, cell;
    int32_t row; // the first, from the top of the cell
} kt_band;

// What every thread reads.
typedef struct kt_lighting {
    const kt_atlas *atlas;
    const kt_surface *surfaces;
    kt_isa isa;
    kt_bake_lights lights;
    kt_tree reaches; // of the lights
    kt_casters casters;
} kt_lighting;

// What one thread writes.
typedef struct kt_band_scratch {
    struct kt_texel *texels;
    size_t capacity;
    uint32_t *chosen; // room for every light
    kt_origins origins;
    uint64_t lit;
    float peak;
    bool failed;
} kt_band_scratch;

void kt_band_light(const kt_lighting *lighting, kt_band band, kt_band_scratch *scratch);
// The texels of the band's whole cell in its page.
kt_level kt_band_cell(const kt_atlas *atlas, kt_band band);

// --- dilate.c ------------------------------------------------------------------------------------

// In an RGBA16 image whose filled texels have an alpha of 65535 and whose others are zero.
void kt_dilate(kt_level image, int32_t passes);

static inline uint16_t *kt_texel_at(kt_level image, int32_t x, int32_t y) {
    return (uint16_t *)((const char *)image.pixels + y * image.stride) + 4 * (ptrdiff_t)x;
}

#endif
