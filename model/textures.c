// Decodes a model's textures, each once, on all threads.
#include "draft.h"

#include <stdlib.h>
#include <string.h>

typedef struct texture_job {
    const kt_look *source;
    bool srgb, infers_alpha;
    kt_texture *texture;
    kt_alpha_mode alpha_mode;
    kt_error color_failure, opacity_failure;
    bool out_of_memory;
} texture_job;

static size_t byte_count(const kt_image *image) {
    return (size_t)image->width * image->height * 4;
}

static void copy_texels(const kt_image_source *source, kt_image *image, kt_error *error) {
    uint32_t height = (uint32_t)(source->embedded.size / 4 / source->texel_width);
    if (kt_image_create(image, source->texel_width, height, error)) {
        const uint8_t *bgra = source->embedded.data;
        uint8_t *rgba = image->pixels;
        for (size_t i = 0; i < byte_count(image); i++) {
            rgba[i] = bgra[i % 2 ? i : i ^ 2];
        }
    }
}

// Has no pixels when there is no image, or after an error.
static kt_image decode(const kt_image_source *source, kt_error *error) {
    kt_image image = {0};
    if (source->texel_width) {
        copy_texels(source, &image, error);
    } else if (source->embedded.data) {
        kt_image_decode(&image, source->embedded.data, source->embedded.size, source->name, error);
    } else if (source->name) {
        kt_image_read(&image, source->name, error);
    }
    return image;
}

// A cut-out has partial alpha only along its edges, so in few texels.
static kt_alpha_mode alpha_mode_of(const kt_image *image) {
    const uint8_t *bytes = image->pixels;
    size_t clear = 0, partial = 0, count = byte_count(image) / 4;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = bytes[4 * i + 3];
        clear += alpha < 16;
        partial += alpha >= 16 && alpha < 240;
    }
    if (partial > clear || partial > count / 4) {
        return KT_ALPHA_BLEND;
    }
    return clear > 0 ? KT_ALPHA_MASK : KT_ALPHA_OPAQUE;
}

// An opacity map is its alpha channel if that says anything, or else its grey level. The colour
// image keeps its size unless the map is larger.
static bool apply_opacity(kt_image *color, const kt_image *map) {
    kt_image joined;
    if (!kt_image_create(&joined, color->width > map->width ? color->width : map->width,
                         color->height > map->height ? color->height : map->height, NULL)) {
        return false;
    }
    size_t channel = alpha_mode_of(map) == KT_ALPHA_OPAQUE ? 1 : 3;
    const uint32_t *colors = color->pixels;
    const uint8_t *opacities = map->pixels;
    uint8_t *out = joined.pixels;
    for (size_t y = 0; y < joined.height; y++) {
        size_t color_row = y * color->height / joined.height * color->width;
        size_t map_row = y * map->height / joined.height * map->width;
        for (size_t x = 0; x < joined.width; x++, out += 4) {
            uint32_t texel = colors ? colors[color_row + x * color->width / joined.width] : ~0u;
            memcpy(out, &texel, sizeof texel);
            out[3] = opacities[4 * (map_row + x * map->width / joined.width) + channel];
        }
    }
    kt_image_free(color);
    *color = joined;
    return true;
}

static void lay_over(const kt_image *image, uint32_t backdrop) {
    uint8_t *texel = image->pixels;
    for (size_t i = 0; i < byte_count(image); i += 4, texel += 4) {
        for (int c = 0; c < 3; c++) {
            const uint32_t under = backdrop >> (24 - 8 * c) & 255, alpha = texel[3];
            texel[c] = (uint8_t)((texel[c] * alpha + under * (255 - alpha) + 127) / 255);
        }
        texel[3] = 255;
    }
}

static bool same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void build_texture(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    texture_job *job = (texture_job *)user + index;
    kt_image image = decode(&job->source->color, &job->color_failure);
    if (!same_name(job->source->color.name, job->source->opacity.name)) {
        kt_image map = decode(&job->source->opacity, &job->opacity_failure);
        job->out_of_memory = map.pixels && !apply_opacity(&image, &map);
        kt_image_free(&map);
    }
    if (image.pixels && job->source->backdrop) {
        lay_over(&image, job->source->backdrop);
    }
    if (image.pixels) {
        job->alpha_mode = job->infers_alpha ? alpha_mode_of(&image) : KT_ALPHA_OPAQUE;
        job->texture = kt_image_to_texture(&image, job->srgb, NULL);
        job->out_of_memory |= !job->texture;
    }
    kt_image_free(&image);
}

// Materials with the same images share a job.
static bool plan_job(const kt_import *import, const kt_look *look, kt_names *known, kt_array *jobs,
                     uint32_t *number) {
    *number = KT_ABSENT;
    if (!look->color.name && !look->opacity.name) {
        return true;
    }
    char key[2 * KT_PATH_BYTES];
    (void)snprintf(key, sizeof key, "%s\n%s", look->color.name ? look->color.name : "",
                   look->opacity.name ? look->opacity.name : "");
    if ((*number = kt_names_find(known, key)) != KT_UNNAMED) {
        return true;
    }
    *number = jobs->count;
    texture_job *job = KT_PUSH(jobs, texture_job, NULL);
    if (job) {
        *job = (texture_job){.source = look,
                             .srgb = import->options.srgb,
                             .infers_alpha = import->format != KT_MODEL_GLTF};
    }
    return job && kt_names_set(known, key, *number);
}

static bool note_failure(kt_import *import, const kt_error *failure) {
    return !failure->message[0] || kt_import_note_missing(import, failure->message);
}

static bool attach(kt_import *import, kt_model_material *material, const texture_job *job) {
    material->sampler.texture = kt_texture_retain(job->texture);
    if (material->alpha_mode == KT_ALPHA_OPAQUE) {
        material->alpha_mode = job->alpha_mode;
    }
    return (!job->out_of_memory || KT_IMPORT_NO_MEMORY(import)) &&
           note_failure(import, &job->color_failure) && note_failure(import, &job->opacity_failure);
}

bool kt_draft_decode_textures(kt_draft *draft) {
    kt_import *import = draft->import;
    const uint32_t count = draft->looks.count;
    uint32_t *numbers = calloc(count + 1, sizeof *numbers);
    kt_names known = {0};
    kt_array planned = {0};
    bool ok = numbers;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = plan_job(import, kt_draft_look(draft, i), &known, &planned, &numbers[i]);
    }
    ok = ok || KT_IMPORT_NO_MEMORY(import);
    texture_job *jobs = planned.items;
    if (ok && jobs) {
        kt_parallel_for(import->context, planned.count, build_texture, jobs);
    }
    for (uint32_t i = 0; ok && jobs && i < count; i++) {
        ok = numbers[i] == KT_ABSENT ||
             attach(import, &import->model->materials[i], &jobs[numbers[i]]);
    }
    for (uint32_t i = 0; jobs && i < planned.count; i++) {
        kt_texture_release(jobs[i].texture);
    }
    kt_names_free(&known);
    free(jobs);
    free(numbers);
    return ok;
}
