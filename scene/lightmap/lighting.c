// Fills the atlas on all threads. No texel depends on which thread lit it.
#include "bake.h"

#include <float.h>
#include <math.h>

typedef struct padded_scratch {
    kt_band_scratch scratch;
    char padding[64]; // keeps threads off each other's cache lines
} padded_scratch;

typedef struct bake {
    kt_lighting lighting;
    kt_array bands; // of kt_band
    padded_scratch *threads;
    uint32_t thread_count;
    kt_bake_watcher watcher;
} bake;

bool kt_lamp_has_shadow(const kt_entity *lamp) {
    const kt_light_state *state = kt_state(lamp, KT_COMPONENT_LIGHT);
    return state->shadow != KT_SHADOW_NONE;
}

// A little wider than the light's sphere, so that rounding never leaves out a light that counts.
static kt_bounds reach_of(const kt_light *light) {
    kt_bounds bounds = kt_bounds_at(light->position);
    for (int axis = 0; axis < 3; axis++) {
        const float radius = light->kind == KT_DIRECTIONAL_LIGHT
                                 ? INFINITY
                                 : light->radius * 1.001f + fabsf(bounds.min[axis]) * 1e-6f;
        bounds.min[axis] = kt_larger(bounds.min[axis] - radius, -FLT_MAX);
        bounds.max[axis] = kt_smaller(bounds.max[axis] + radius, FLT_MAX);
    }
    return bounds;
}

static bool index_lights(kt_lighting *lighting, const kt_stage *stage, kt_error *error) {
    kt_tree *tree = &lighting->reaches;
    if (!kt_tree_reserve(tree, lighting->lights.count)) {
        return KT_NO_MEMORY(error);
    }
    bool shadows = false;
    for (uint32_t i = 0; i < lighting->lights.count; i++) {
        tree->items[tree->count++] = (kt_tree_item){reach_of(&lighting->lights.items[i]), i};
        shadows = shadows || kt_lamp_has_shadow(lighting->lights.lamps[i]);
    }
    kt_tree_build(tree);
    return !shadows || kt_casters_gather(&lighting->casters, stage, error);
}

static bool list_bands(kt_array *bands, const kt_atlas *atlas, uint32_t instance, kt_error *error) {
    const kt_block_layout *layout = &atlas->layouts[atlas->instances[instance].layout];
    for (uint32_t side = 0; side < atlas->instances[instance].sides; side++) {
        for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
            for (int32_t row = 0; row < layout->cells[cell].rect.height; row += KT_BAND_ROWS) {
                kt_band *band = KT_PUSH(bands, kt_band, error);
                if (!band) {
                    return false;
                }
                *band = (kt_band){instance, side, cell, row};
            }
        }
    }
    return true;
}

static bool prepare(bake *work, kt_atlas *atlas, const kt_stage *stage, kt_error *error) {
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        kt_page *page = &atlas->pages[i];
        const kt_texture_desc desc = {
            .width = (uint32_t)page->width, .height = (uint32_t)page->height, .format = KT_RGBA16};
        kt_texture_release(page->texture);
        if (!(page->texture = kt_texture_create(&desc, error))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        if (!list_bands(&work->bands, atlas, i, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < work->thread_count; i++) {
        if (!(work->threads[i].scratch.chosen = KT_NEW(uint32_t, work->lighting.lights.count))) {
            return KT_NO_MEMORY(error);
        }
    }
    return index_lights(&work->lighting, stage, error);
}

static void light_band(void *user, uint32_t index, uint32_t thread) {
    bake *work = user;
    kt_band_light(&work->lighting, ((const kt_band *)work->bands.items)[index],
                  &work->threads[thread].scratch);
    if (thread == 0 && work->watcher.progress) {
        work->watcher.progress(work->watcher.user,
                               0.1f + 0.85f * (float)index / (float)work->bands.count);
    }
}

static void dilate_cell(void *user, uint32_t index, uint32_t thread) {
    const bake *work = user;
    const kt_band band = ((const kt_band *)work->bands.items)[index];
    (void)thread;
    if (band.row == 0) {
        kt_dilate(kt_band_cell(work->lighting.atlas, band), work->lighting.atlas->settings.gutter);
    }
}

// The texels were written in place, and the texture has yet to learn of it.
static void publish_page(void *user, uint32_t index, uint32_t thread) {
    kt_texture *texture = ((kt_atlas *)user)->pages[index].texture;
    const kt_level level = kt_texture_level(texture, 0);
    (void)thread;
    kt_texture_update(texture, level.pixels, level.stride);
}

bool kt_atlas_light(kt_atlas *atlas, const kt_scene *scene, kt_bake_lights lights,
                    kt_bake_watcher watcher, kt_error *error) {
    kt_context *context = scene->context;
    bake work = {.lighting = {.atlas = atlas,
                              .surfaces = scene->stage->surfaces.items,
                              .isa = kt_context_isa(context),
                              .lights = lights},
                 .threads = KT_NEW(padded_scratch, kt_context_threads(context)),
                 .thread_count = kt_context_threads(context),
                 .watcher = watcher};
    if (!work.threads) {
        return KT_NO_MEMORY(error);
    }
    bool done = prepare(&work, atlas, scene->stage, error);
    if (done) {
        kt_parallel_for(context, work.bands.count, light_band, &work);
        kt_parallel_for(context, work.bands.count, dilate_cell, &work);
        kt_parallel_for(context, atlas->page_count, publish_page, atlas);
    }
    atlas->texels = 0;
    atlas->peak = 0;
    for (uint32_t i = 0; i < work.thread_count; i++) {
        const kt_band_scratch *scratch = &work.threads[i].scratch;
        done = done && (!scratch->failed || KT_NO_MEMORY(error));
        atlas->texels += scratch->lit;
        atlas->peak = kt_larger(scratch->peak, atlas->peak);
        free(scratch->texels);
        free(scratch->chosen);
    }
    free(work.threads);
    free(work.bands.items);
    kt_tree_free(&work.lighting.reaches);
    kt_casters_free(&work.lighting.casters);
    return done;
}
