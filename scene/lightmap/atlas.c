// Settles the density, and gives each instance its place on a page.
#include "bake.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { TEXEL_BYTES = 8, FEWEST_TEXELS = 128 * 128, MOST_ATTEMPTS = 16 };

typedef bool planning_step(kt_atlas *atlas, uint32_t index);

typedef struct planning {
    kt_atlas *atlas;
    planning_step *step;
    atomic_bool failed;
} planning;

static void run_step(void *user, uint32_t index, uint32_t thread) {
    planning *work = user;
    (void)thread;
    if (!work->step(work->atlas, index)) {
        atomic_store(&work->failed, true);
    }
}

static bool for_each(kt_context *context, kt_atlas *atlas, uint32_t count, planning_step *step) {
    planning work = {atlas, step, false};
    kt_parallel_for(context, count, run_step, &work);
    return !atomic_load(&work.failed);
}

static bool check_own_uvs(kt_atlas *atlas, uint32_t index) {
    kt_unwrap *unwrap = &atlas->unwraps[index];
    return kt_own_uvs_check(&unwrap->own, kt_mesh_describe(unwrap->source));
}

static bool measure(kt_atlas *atlas, uint32_t index) {
    kt_block_layout *layout = &atlas->layouts[index];
    const kt_mesh_desc *mesh = kt_mesh_describe(atlas->unwraps[layout->unwrap].source);
    for (uint32_t i = 0; i < mesh->index_count / 3; i++) {
        layout->area += kt_triangle_area(mesh, i, &layout->world);
    }
    return true;
}

static bool try_own_uvs(kt_atlas *atlas, uint32_t index) {
    kt_block_layout *layout = &atlas->layouts[index];
    return kt_layout_try_own(layout, &atlas->unwraps[layout->unwrap], atlas->settings.density,
                             atlas->settings.gutter);
}

static bool grow_charts(kt_atlas *atlas, uint32_t index) {
    kt_unwrap *unwrap = &atlas->unwraps[index];
    return !unwrap->needs_charts || unwrap->charts.items ||
           kt_charts_grow(&unwrap->charts, kt_mesh_describe(unwrap->source));
}

static bool lay_out_charts(kt_atlas *atlas, uint32_t index) {
    kt_block_layout *layout = &atlas->layouts[index];
    const float density = atlas->settings.density;
    return !layout->generated ||
           kt_layout_charts(layout, &atlas->unwraps[layout->unwrap], density,
                            density / atlas->wanted_density, atlas->settings.gutter);
}

static bool make_mesh(kt_atlas *atlas, uint32_t index) {
    kt_block_layout *layout = &atlas->layouts[index];
    return kt_layout_make_mesh(layout, &atlas->unwraps[layout->unwrap], atlas->settings.gutter);
}

// A page that is partly used is halved while its contents fit.
static int32_t page_side(int32_t used, int32_t full) {
    while (full % 2 == 0 && full / 2 >= used) {
        full /= 2;
    }
    return used > full ? used : full;
}

// Sets the atlas's bytes, to UINT64_MAX when a page would be larger than a texture can be.
static void size_pages(kt_atlas *atlas) {
    const int32_t full = atlas->settings.atlas_size;
    memset(atlas->pages, 0, atlas->page_count * sizeof(kt_page));
    atlas->page_count = 0;
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        const kt_shelved *place = &atlas->places[i];
        kt_page *page = &atlas->pages[place->page];
        const int32_t width = page_side(place->rect.x + place->rect.width, full);
        const int32_t height = page_side(place->rect.y + place->rect.height, full);
        page->width = width > page->width ? width : page->width;
        page->height = height > page->height ? height : page->height;
        atlas->page_count = place->page < atlas->page_count ? atlas->page_count : place->page + 1;
    }
    atlas->bytes = 0;
    for (uint32_t i = 0; i < atlas->page_count && atlas->bytes < UINT64_MAX; i++) {
        const kt_page *page = &atlas->pages[i];
        atlas->bytes =
            page->width > KT_MAX_SIZE || page->height > KT_MAX_SIZE
                ? UINT64_MAX
                : atlas->bytes + (uint64_t)page->width * (uint64_t)page->height * TEXEL_BYTES;
    }
}

static bool pack(kt_context *context, kt_atlas *atlas) {
    if (!for_each(context, atlas, atlas->layout_count, try_own_uvs)) {
        return false;
    }
    for (uint32_t i = 0; i < atlas->layout_count; i++) {
        atlas->unwraps[atlas->layouts[i].unwrap].needs_charts |= atlas->layouts[i].generated;
    }
    if (!for_each(context, atlas, atlas->unwrap_count, grow_charts) ||
        !for_each(context, atlas, atlas->layout_count, lay_out_charts)) {
        return false;
    }
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        const kt_block_layout *layout = &atlas->layouts[atlas->instances[i].layout];
        atlas->places[i].rect =
            (kt_rect){0, 0, layout->width * (int32_t)atlas->instances[i].sides, layout->height};
    }
    const int32_t side = atlas->settings.atlas_size;
    if (!kt_shelve(atlas->places, atlas->instance_count, side, side)) {
        return false;
    }
    size_pages(atlas);
    return true;
}

static void choose_density(kt_atlas *atlas, bool may_raise, double limit) {
    double area = 0, density = (double)atlas->settings.density;
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        area += atlas->layouts[atlas->instances[i].layout].area * atlas->instances[i].sides;
    }
    while (may_raise && area > 0 && area * density * density < FEWEST_TEXELS && density < 1e18) {
        density *= 2;
    }
    atlas->wanted_density = (float)density;
    const bool fits = area * density * density * TEXEL_BYTES <= limit;
    atlas->settings.density = (float)(fits ? density : sqrt(limit / TEXEL_BYTES / area));
}

bool kt_atlas_plan(kt_atlas *atlas, const kt_scene *scene, bool may_raise_density,
                   kt_error *error) {
    kt_context *context = scene->context;
    const double limit = (double)atlas->settings.memory_limit * (1 << 20);
    if (!kt_atlas_gather(atlas, scene->stage) ||
        !for_each(context, atlas, atlas->unwrap_count, check_own_uvs) ||
        !for_each(context, atlas, atlas->layout_count, measure)) {
        return KT_NO_MEMORY(error);
    }
    choose_density(atlas, may_raise_density, limit);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (!pack(context, atlas)) {
            return KT_NO_MEMORY(error);
        }
        if ((double)atlas->bytes <= limit) {
            return for_each(context, atlas, atlas->layout_count, make_mesh) || KT_NO_MEMORY(error);
        }
        // Gutters do not shrink with the density, so each attempt is bolder.
        const float share = (float)sqrt(limit / (double)atlas->bytes);
        atlas->settings.density *= kt_larger(share, 0.25f) * (0.97f - 0.06f * (float)attempt);
    }
    return KT_FAIL(
        error,
        "%s: the charts of %u static surfaces and their gutters pass the limit of %d MiB "
        "at any density; raise memory-limit of <lightmaps>, or mark detailed meshes as moving",
        scene->path, atlas->instance_count, atlas->settings.memory_limit);
}

kt_lightmap_placement kt_atlas_placement(const kt_atlas *atlas, uint32_t instance) {
    const kt_block_layout *layout = &atlas->layouts[atlas->instances[instance].layout];
    const kt_shelved *place = &atlas->places[instance];
    const float width = (float)atlas->pages[place->page].width,
                height = (float)atlas->pages[place->page].height;
    return (kt_lightmap_placement){.scale = {layout->scale.x / width, layout->scale.y / height},
                                   .offset = {(float)(place->rect.x + layout->inset) / width,
                                              (float)(place->rect.y + layout->inset) / height},
                                   .headroom = atlas->settings.headroom,
                                   .back_offset =
                                       (float)(place->rect.width - layout->width) / width};
}

void kt_atlas_free(kt_atlas *atlas) {
    for (uint32_t i = 0; i < atlas->unwrap_count; i++) {
        kt_mesh_release(atlas->unwraps[i].source);
        kt_charts_free(&atlas->unwraps[i].charts);
        free(atlas->unwraps[i].own.islands);
    }
    for (uint32_t i = 0; i < atlas->layout_count; i++) {
        kt_mesh_release(atlas->layouts[i].mesh);
        free(atlas->layouts[i].cells);
    }
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        kt_texture_release(atlas->pages[i].texture);
    }
    free(atlas->unwraps);
    free(atlas->layouts);
    free(atlas->instances);
    free(atlas->places);
    free(atlas->pages);
    *atlas = (kt_atlas){0};
}
