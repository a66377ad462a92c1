// What a user learns of a bake: notes, figures and a picture.
#include "lightmap.h"

#include <math.h>
#include <string.h>

enum { MOST_NOTES = 1000 };

void kt_lightmaps_drop_notes(struct kt_lightmaps *kept) {
    for (uint32_t i = 0; i < kept->notes.count; i++) {
        free(((char **)kept->notes.items)[i]);
    }
    kept->notes.count = 0;
}

// `text` is NULL at the end of the list.
static bool add_note(struct kt_lightmaps *kept, const char *text, kt_error *error) {
    char **note = KT_PUSH(&kept->notes, char *, error);
    if (note) {
        *note = text ? strdup(text) : NULL;
    }
    return note && (*note || !text || KT_NO_MEMORY(error));
}

// Only models have a second UV set.
static bool note_faults(struct kt_lightmaps *kept, const kt_resource *file, const kt_unwrap *unwrap,
                        kt_error *error) {
    for (uint32_t i = 0; file->model && i < file->model->part_count; i++) {
        const kt_model_part *part = &file->model->parts[i];
        if (part->mesh == unwrap->source) {
            kt_error note;
            kt_error_set(&note,
                         "%s: mesh \"%s\": its second UV set %s, so lightmap charts were generated",
                         file->path, part->name ? part->name : "", unwrap->own.fault);
            return add_note(kept, note.message, error);
        }
    }
    return true;
}

bool kt_lightmaps_write_notes(struct kt_lightmaps *kept, const kt_scene *scene, kt_error *error) {
    const kt_atlas *atlas = &kept->atlas;
    const kt_array *used = &scene->stage->resources.used;
    bool written = true;
    for (uint32_t i = 0; i < atlas->unwrap_count && kept->notes.count < MOST_NOTES; i++) {
        for (uint32_t j = 0; written && atlas->unwraps[i].own.fault && j < used->count; j++) {
            written =
                note_faults(kept, ((kt_resource **)used->items)[j], &atlas->unwraps[i], error);
        }
    }
    if (written && atlas->settings.density < atlas->wanted_density) {
        kt_error note;
        kt_error_set(&note,
                     "%s: lightmap density was lowered from %g to %.3g texels per unit, to fit "
                     "%d MiB and pages of at most %d texels a side; set density or memory-limit of "
                     "<lightmaps>",
                     scene->path, (double)atlas->wanted_density, (double)atlas->settings.density,
                     atlas->settings.memory_limit, KT_MAX_SIZE);
        written = add_note(kept, note.message, error);
    }
    return written && add_note(kept, NULL, error);
}

const char *const *kt_scene_bake_notes(const kt_scene *scene) {
    static const char *const none[] = {NULL};
    const struct kt_lightmaps *kept = scene->stage ? scene->stage->lightmaps : NULL;
    return kept && kept->notes.count ? kept->notes.items : none;
}

kt_bake_report kt_lightmaps_report(const struct kt_lightmaps *kept) {
    const kt_atlas *atlas = &kept->atlas;
    kt_bake_report report = {0};
    if (atlas->instance_count > 0) {
        report = (kt_bake_report){.lights = kept->lights.count,
                                  .instances = atlas->instance_count,
                                  .pages = atlas->page_count,
                                  .texels = atlas->texels,
                                  .bytes = atlas->bytes,
                                  .density = atlas->settings.density,
                                  .headroom = atlas->settings.headroom};
    }
    for (uint32_t i = 0; i < atlas->instance_count; i++) {
        report.charts += atlas->layouts[atlas->instances[i].layout].cell_count;
    }
    return report;
}

static void copy_page(const kt_image *image, kt_rect rect, const kt_texture *texture,
                      float headroom) {
    const kt_level page = kt_texture_level(texture, 0);
    for (int32_t y = 0; y < rect.height; y++) {
        uint8_t *out =
            (uint8_t *)image->pixels + 4 * ((size_t)(rect.y + y) * image->width + (size_t)rect.x);
        for (int32_t x = 0; x < rect.width; x++, out += 4) {
            const uint16_t *texel = kt_texel_at(page, x, y);
            for (int channel = 0; channel < 3; channel++) {
                out[channel] =
                    (uint8_t)(kt_smaller((float)texel[channel] * headroom / UINT16_MAX, 1) * 255 +
                              0.5f);
            }
            out[3] = texel[3] ? 255 : 0;
        }
    }
}

static bool draw_pages(const kt_atlas *atlas, kt_shelved *places, kt_image *image,
                       kt_error *error) {
    int32_t shelf = (int32_t)sqrt((double)atlas->bytes / 4), width = 0, height = 0;
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        places[i].rect = (kt_rect){0, 0, atlas->pages[i].width, atlas->pages[i].height};
        shelf = atlas->pages[i].width > shelf ? atlas->pages[i].width : shelf;
    }
    if (!kt_shelve(places, atlas->page_count, shelf < KT_MAX_SIZE ? shelf : KT_MAX_SIZE,
                   INT32_MAX / 2)) {
        return KT_NO_MEMORY(error);
    }
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        const kt_rect rect = places[i].rect;
        width = rect.x + rect.width > width ? rect.x + rect.width : width;
        height = rect.y + rect.height > height ? rect.y + rect.height : height;
    }
    if (!kt_image_create(image, (uint32_t)width, (uint32_t)height, error)) {
        return false;
    }
    for (uint32_t i = 0; i < atlas->page_count; i++) {
        copy_page(image, places[i].rect, atlas->pages[i].texture, atlas->settings.headroom);
    }
    return true;
}

bool kt_scene_atlas_image(const kt_scene *scene, kt_image *image, kt_error *error) {
    KT_STANDARD_MODE;
    const struct kt_lightmaps *kept = scene->stage ? scene->stage->lightmaps : NULL;
    if (!kept || kept->atlas.page_count == 0) {
        return KT_FAIL(error,
                       "%s: there is nothing to bake; that takes a light with baked=\"true\", a "
                       "lit mesh that is not moving, and <lightmaps> not disabled",
                       scene->path);
    }
    kt_shelved *places = KT_NEW(kt_shelved, kept->atlas.page_count);
    const bool drawn =
        places ? draw_pages(&kept->atlas, places, image, error) : KT_NO_MEMORY(error);
    free(places);
    return drawn;
}
