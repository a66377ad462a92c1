// Finds the point of the surface behind each texel of a band, and lights it.
#include "bake.h"

#include <math.h>
#include <string.h>

enum { TILE = 8 }; // texels are lit in squares, which few lights reach

enum { BLOCKERS = 64 }; // remembered for lights, which share a place if there are more

typedef struct kt_texel {
    uint32_t triangle;
    float distance; // squared, from its centre; negative when covered
    kt_weights weights;
} kt_texel;

// In the world, as corner A and the steps to B and C.
typedef struct placed_triangle {
    uint32_t index;
    float position[3][3], normal[3][3];
} placed_triangle;

typedef struct band_work {
    const kt_lighting *lighting;
    kt_band_scratch *scratch;
    const kt_block_layout *layout;
    const kt_mesh_desc *mesh;
    const kt_surface *surface;
    kt_rect rect;    // of the band, in its block
    kt_level target; // the band's texels
    float facing;    // -1 on the back

    placed_triangle recent[2];
    kt_light_points points;
    struct {
        int32_t x, y;
    } sources[KT_LIGHT_POINTS];
    uint32_t count, light_count;
    kt_origins *origins; // with a count of 0 until a light needs them
    uint32_t blockers[BLOCKERS];
} band_work;

static kt_texel *texel_at(const band_work *work, int32_t x, int32_t y) {
    return &work->scratch->texels[y * work->rect.width + x];
}

static kt_flat_triangle flat_of(const band_work *work, uint32_t triangle) {
    return kt_uv2_triangle(work->mesh, triangle, work->layout->scale, (float)work->layout->inset);
}

static void cover(band_work *work, uint32_t triangle) {
    const kt_flat_triangle flat = flat_of(work, triangle);
    const kt_bounds bounds = kt_flat_bounds(&flat);
    const kt_rect rect = work->rect;
    const int32_t top = (int32_t)bounds.min[1], bottom = (int32_t)bounds.max[1];
    // A generated chart is lit even if rounding flattens its only triangle.
    if (kt_flat_area(&flat) == 0 && !work->layout->generated) {
        return;
    }
    for (int32_t y = top > rect.y ? top : rect.y; y <= bottom && y < rect.y + rect.height; y++) {
        int32_t first, end;
        kt_flat_span(&flat, y, &first, &end);
        for (int32_t x = first > rect.x ? first : rect.x; x < end && x < rect.x + rect.width; x++) {
            kt_texel *texel = texel_at(work, x - rect.x, y - rect.y),
                     found = {.triangle = triangle};
            if (texel->distance >= 0) {
                found.distance = kt_flat_nearest(&flat, (kt_vec2){(float)x + 0.5f, (float)y + 0.5f},
                                                 &found.weights);
                *texel = found.distance < texel->distance ? found : *texel;
            }
        }
    }
}

static void set_corner(float values[3][3], size_t corner, kt_vec3 value) {
    const float parts[3] = {value.x, value.y, value.z};
    for (int axis = 0; axis < 3; axis++) {
        values[corner][axis] = corner ? parts[axis] - values[0][axis] : parts[axis];
    }
}

static const placed_triangle *place_triangle(band_work *work, uint32_t index) {
    placed_triangle *placed = &work->recent[index % 2];
    const kt_surface_uniforms *uniforms = &work->surface->uniforms;
    for (size_t i = 0; placed->index != index && i < 3; i++) {
        const size_t corner = 3 * (size_t)index + i;
        const kt_vec3 normal =
            kt_turn(&uniforms->normal_matrix, kt_mesh_read3(work->mesh, KT_NORMAL, corner));
        set_corner(placed->position, i,
                   kt_mat4_point(uniforms->world, kt_mesh_read3(work->mesh, KT_POSITION, corner)));
        set_corner(placed->normal, i, kt_vec3_scale(normal, work->facing));
    }
    placed->index = index;
    return placed;
}

static inline float blend(const float values[3][3], int axis, kt_weights at) {
    return values[0][axis] + values[1][axis] * at.b + values[2][axis] * at.c;
}

static kt_vec3 blend3(const float values[3][3], kt_weights at) {
    return (kt_vec3){blend(values, 0, at), blend(values, 1, at), blend(values, 2, at)};
}

// Four points on a turned grid in the texel. Each is drawn a little into its triangle and lifted
// off it, so that neither the surface itself nor a wall that it ends at blocks the ray.
static void find_origins(band_work *work, uint32_t point) {
    static const kt_vec2 grid[KT_TEXEL_RAYS] = {
        {0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};
    const int32_t x = work->sources[point].x, y = work->sources[point].y;
    const uint32_t triangle = texel_at(work, x, y)->triangle;
    const kt_flat_triangle flat = flat_of(work, triangle);
    const placed_triangle *placed = place_triangle(work, triangle);
    const kt_vec3 normal = kt_vec3_normalize(blend3(placed->normal, texel_at(work, x, y)->weights));
    work->origins->normals[point] = normal;
    for (uint32_t i = 0; i < KT_TEXEL_RAYS; i++) {
        kt_weights at;
        (void)kt_flat_nearest(
            &flat,
            (kt_vec2){(float)(work->rect.x + x) + grid[i].x, (float)(work->rect.y + y) + grid[i].y},
            &at);
        at = (kt_weights){at.b * 0.9997f + 0.0001f, at.c * 0.9997f + 0.0001f};
        const kt_vec3 p = blend3(placed->position, at);
        const float lift =
            0.05f * work->origins->texel + 1e-6f * (fabsf(p.x) + fabsf(p.y) + fabsf(p.z));
        work->origins->points[KT_TEXEL_RAYS * point + i] = kt_step_along(p, normal, lift);
    }
}

static void find_all_origins(band_work *work) {
    const kt_lighting *lighting = work->lighting;
    kt_origins *origins = work->origins;
    origins->count = work->count;
    origins->texel = 1 / lighting->atlas->settings.density;
    origins->ignored_surface =
        work->surface->convex ? (uint32_t)(work->surface - lighting->surfaces) : KT_NONE;
    for (uint32_t point = 0; point < work->count; point++) {
        find_origins(work, point);
    }
    kt_origins_measure(origins);
    kt_origins_dig_out(origins, &lighting->casters);
}

static void cast_shadows(void *user, uint32_t index, float strengths[KT_LIGHT_POINTS]) {
    band_work *work = user;
    const kt_lighting *lighting = work->lighting;
    const kt_light *light = &lighting->lights.items[index];
    uint32_t point = 0;
    while (point < work->count && strengths[point] == 0) {
        point++;
    }
    if (point == work->count || !kt_lamp_has_shadow(lighting->lights.lamps[index])) {
        return;
    }
    if (work->origins->count == 0) {
        find_all_origins(work);
    }
    kt_origins_shade(work->origins, &lighting->casters, light, &work->blockers[index % BLOCKERS],
                     strengths);
}

// Keeps the list in the order of the scene, which is the order of the sum.
static bool choose_light(void *user, uint32_t light) {
    band_work *work = user;
    uint32_t *chosen = work->scratch->chosen, at = work->light_count++;
    for (; at > 0 && chosen[at - 1] > light; at--) {
        chosen[at] = chosen[at - 1];
    }
    chosen[at] = light;
    return false;
}

static void store_points(band_work *work) {
    const float headroom = work->lighting->atlas->settings.headroom;
    float peak = work->scratch->peak;
    for (uint32_t i = 0; i < work->count; i++) {
        uint16_t *texel = kt_texel_at(work->target, work->sources[i].x, work->sources[i].y);
        for (int channel = 0; channel < 3; channel++) {
            const float light = kt_larger(work->points.sum[channel][i], 0);
            peak = kt_larger(light, peak);
            texel[channel] = (uint16_t)(kt_smaller(light / headroom, 1) * UINT16_MAX + 0.5f);
        }
        texel[3] = UINT16_MAX;
    }
    work->scratch->peak = peak;
    work->scratch->lit += work->count;
}

static void light_points(band_work *work) {
    const kt_lighting *lighting = work->lighting;
    kt_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < work->count; i++) {
        const kt_vec3 p = {work->points.position[0][i], work->points.position[1][i],
                           work->points.position[2][i]};
        bounds = kt_bounds_join(bounds, kt_bounds_at(p));
    }
    work->light_count = 0;
    work->origins->count = 0;
    (void)kt_tree_search(&lighting->reaches, &bounds, NULL, choose_light, work);
    const bool shadowed =
        lighting->casters.tree.count > 0 && !work->surface->uniforms.ignores_shadows;
    const kt_light_list list = {lighting->lights.items, work->scratch->chosen, work->light_count,
                                shadowed ? cast_shadows : NULL, work};
    kt_light_points_sum(lighting->isa, &list, &work->points);
    store_points(work);
    work->count = 0;
}

static void add_point(band_work *work, int32_t x, int32_t y) {
    const kt_texel *texel = texel_at(work, x, y);
    if (texel->triangle == KT_NONE) {
        return;
    }
    const placed_triangle *placed = place_triangle(work, texel->triangle);
    const uint32_t point = work->count++;
    for (int axis = 0; axis < 3; axis++) {
        work->points.position[axis][point] = blend(placed->position, axis, texel->weights);
        work->points.normal[axis][point] = blend(placed->normal, axis, texel->weights);
    }
    work->sources[point].x = x;
    work->sources[point].y = y;
    if (work->count == KT_LIGHT_POINTS) {
        light_points(work);
    }
}

static void light_tiles(band_work *work) {
    const kt_rect rect = work->rect;
    for (int32_t top = 0; top < rect.height; top += TILE) {
        for (int32_t x = 0; x < rect.width; x++) {
            // Every other row of tiles runs backwards, so that a batch stays in one place.
            const int32_t column = top / TILE % 2 ? rect.width - 1 - x : x;
            for (int32_t y = top; y < top + TILE && y < rect.height; y++) {
                add_point(work, column, y);
            }
        }
    }
    if (work->count > 0) {
        light_points(work);
    }
}

static bool clear_texels(kt_band_scratch *scratch, size_t count) {
    if (count > scratch->capacity) {
        free(scratch->texels);
        scratch->texels = KT_NEW(kt_texel, 2 * count);
        scratch->capacity = scratch->texels ? 2 * count : 0;
    }
    for (size_t i = 0; scratch->texels && i < count; i++) {
        scratch->texels[i] = (kt_texel){.triangle = KT_NONE, .distance = INFINITY};
    }
    return scratch->texels;
}

kt_level kt_band_cell(const kt_atlas *atlas, kt_band band) {
    const kt_block_layout *layout = &atlas->layouts[atlas->instances[band.instance].layout];
    const kt_shelved *place = &atlas->places[band.instance];
    const kt_rect cell = layout->cells[band.cell].rect;
    const kt_level page = kt_texture_level(atlas->pages[place->page].texture, 0);
    const int32_t x = place->rect.x + (int32_t)band.side * layout->width + cell.x;
    return (kt_level){kt_texel_at(page, x, place->rect.y + cell.y), (uint32_t)cell.width,
                      (uint32_t)cell.height, page.stride};
}

void kt_band_light(const kt_lighting *lighting, kt_band band, kt_band_scratch *scratch) {
    const kt_atlas *atlas = lighting->atlas;
    const kt_instance *instance = &atlas->instances[band.instance];
    const kt_block_layout *layout = &atlas->layouts[instance->layout];
    const kt_surface *surface = &lighting->surfaces[instance->surface];
    const kt_rect cell = layout->cells[band.cell].rect;
    const int32_t rows =
        cell.height - band.row < KT_BAND_ROWS ? cell.height - band.row : KT_BAND_ROWS;
    band_work work = {.lighting = lighting,
                      .scratch = scratch,
                      .layout = layout,
                      .mesh = kt_mesh_describe(layout->mesh),
                      .surface = surface,
                      .origins = &scratch->origins,
                      .rect = {cell.x, cell.y + band.row, cell.width, rows},
                      .target = kt_band_cell(atlas, band),
                      .facing = band.side == 1 || surface->cull == KT_CULL_FRONT ? -1.0f : 1.0f,
                      .recent = {{.index = KT_NONE}, {.index = KT_NONE}}};
    memset(work.blockers, 0xFF, sizeof work.blockers); // KT_NONE
    work.target.pixels = kt_texel_at(work.target, 0, band.row);
    if (!clear_texels(scratch, (size_t)cell.width * (size_t)rows)) {
        scratch->failed = true;
        return;
    }
    const kt_charts *charts = &atlas->unwraps[layout->unwrap].charts;
    const uint32_t count =
        layout->generated ? charts->items[band.cell].count : work.mesh->index_count / 3;
    for (uint32_t i = 0; i < count; i++) {
        cover(&work, layout->generated ? charts->triangles[charts->items[band.cell].first + i] : i);
    }
    light_tiles(&work);
}
