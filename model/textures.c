// Decodes a model's textures, each once, on all threads.
#include "draft.h"

#include <stdlib.h>
#include <string.h>

enum { GREEN = 1, BLUE, ALPHA };
// A material's textures are its maps, by their kinds, and then this one.
enum { COLOR_TEXTURE = KT_MAP_COUNT, TEXTURES_EACH };

// `inlay` gives one channel: the colour's alpha, or the surface map's metal.
typedef struct texture_job {
    int kind;
    const kt_image_source *base, *inlay;
    uint32_t backdrop;
    bool srgb, infers_alpha;
    kt_texture *texture;
    kt_alpha_mode alpha_mode;
    kt_error base_failure, inlay_failure;
    bool holds_heights, out_of_memory;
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

// Either image may have no pixels, and is then white. The base keeps its size unless the inlay is
// larger.
static bool lay_in(kt_image *base, size_t to, const kt_image *inlay, size_t from) {
    kt_image joined;
    if (!kt_image_create(&joined, base->width > inlay->width ? base->width : inlay->width,
                         base->height > inlay->height ? base->height : inlay->height, NULL)) {
        return false;
    }
    const uint32_t *texels = base->pixels;
    const uint8_t *bytes = inlay->pixels;
    uint8_t *out = joined.pixels;
    for (size_t y = 0; y < joined.height; y++) {
        size_t base_row = y * base->height / joined.height * base->width;
        size_t inlay_row = y * inlay->height / joined.height * inlay->width;
        for (size_t x = 0; x < joined.width; x++, out += 4) {
            uint32_t texel = texels ? texels[base_row + x * base->width / joined.width] : ~0u;
            memcpy(out, &texel, sizeof texel);
            out[to] = bytes ? bytes[4 * (inlay_row + x * inlay->width / joined.width) + from] : 255;
        }
    }
    kt_image_free(base);
    *base = joined;
    return true;
}

// Files name heights and normals alike. Normals point out of the surface, which is blue.
static bool holds_heights(const kt_image *image) {
    const uint8_t *bytes = image->pixels;
    int64_t excess = 0;
    for (size_t i = 0; i < byte_count(image); i += 4) {
        excess += bytes[i + BLUE] - bytes[i + GREEN] - 32;
    }
    return excess < 0;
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

// An opacity map is its alpha channel if that says anything, or else its grey level.
static void join_inlay(texture_job *job, kt_image *image) {
    kt_image inlay = decode(job->inlay, &job->inlay_failure);
    if (job->kind == KT_MAP_SURFACE) {
        job->out_of_memory = (image->pixels || inlay.pixels) && !lay_in(image, BLUE, &inlay, BLUE);
    } else if (inlay.pixels) {
        const size_t from = alpha_mode_of(&inlay) == KT_ALPHA_OPAQUE ? GREEN : ALPHA;
        job->out_of_memory = !lay_in(image, ALPHA, &inlay, from);
    }
    kt_image_free(&inlay);
}

static void build_texture(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    texture_job *job = (texture_job *)user + index;
    kt_image image = decode(job->base, &job->base_failure);
    if (!same_name(job->base->name, job->inlay->name)) {
        join_inlay(job, &image);
    }
    if (image.pixels && job->backdrop) {
        lay_over(&image, job->backdrop);
    }
    job->holds_heights = image.pixels && job->kind == KT_MAP_NORMAL && holds_heights(&image);
    if (image.pixels && !job->holds_heights) {
        job->alpha_mode = job->infers_alpha ? alpha_mode_of(&image) : KT_ALPHA_OPAQUE;
        job->texture = kt_image_to_texture(&image, job->srgb, NULL);
        job->out_of_memory |= !job->texture;
    }
    kt_image_free(&image);
}

// Materials with the same images share a job.
static bool plan_job(const kt_import *import, const kt_look *look, int kind, kt_names *known,
                     kt_array *jobs, uint32_t *number) {
    static const kt_image_source none;
    const kt_image_source *details = look->details;
    const kt_image_source *const sources[TEXTURES_EACH][2] = {
        [KT_MAP_SURFACE] = {&details[KT_ROUGHNESS_DETAIL], &details[KT_METAL_DETAIL]},
        [KT_MAP_NORMAL] = {&details[KT_NORMAL_DETAIL], &none},
        [KT_MAP_OCCLUSION] = {&details[KT_OCCLUSION_DETAIL], &none},
        [KT_MAP_EMISSIVE] = {&details[KT_GLOW_DETAIL], &none},
        [COLOR_TEXTURE] = {&look->color, &look->opacity}};
    const kt_image_source *base = sources[kind][0], *inlay = sources[kind][1];
    *number = KT_ABSENT;
    if (!base->name && !inlay->name) {
        return true;
    }
    char key[2 * KT_PATH_BYTES];
    (void)snprintf(key, sizeof key, "%d %s\n%s", kind, base->name ? base->name : "",
                   inlay->name ? inlay->name : "");
    if ((*number = kt_names_find(known, key)) != KT_UNNAMED) {
        return true;
    }
    *number = jobs->count;
    texture_job *job = KT_PUSH(jobs, texture_job, NULL);
    if (job) {
        const bool is_color = kind == COLOR_TEXTURE;
        *job = (texture_job){kind,
                             base,
                             inlay,
                             look->backdrop,
                             .srgb = import->options.srgb && (is_color || kind == KT_MAP_EMISSIVE),
                             .infers_alpha = is_color && import->format != KT_MODEL_GLTF};
    }
    return job && kt_names_set(known, key, *number);
}

static bool note_failure(kt_import *import, const kt_error *failure) {
    return !failure->message[0] || kt_import_note_missing(import, failure->message);
}

// It lies and wraps as the colour texture does. A factor that stood for an unreadable map goes.
static void attach_map(kt_model_material *material, const texture_job *job) {
    if (job->texture) {
        kt_model_map *map = &material->maps[job->kind];
        *map = (kt_model_map){material->sampler, KT_UV, {1, 0, 0}, {0, 1, 0}};
        map->sampler.texture = kt_texture_retain(job->texture);
    } else if (job->kind == KT_MAP_EMISSIVE) {
        material->emissive = (kt_vec3){0};
    }
    if (job->inlay->name && (!job->texture || job->inlay_failure.message[0])) {
        material->metallic = 0;
    }
}

static bool attach(kt_import *import, kt_model_material *material, const texture_job *job) {
    if (job->kind == COLOR_TEXTURE) {
        material->sampler.texture = kt_texture_retain(job->texture);
    } else {
        attach_map(material, job);
    }
    if (material->alpha_mode == KT_ALPHA_OPAQUE) {
        material->alpha_mode = job->alpha_mode;
    }
    if (job->holds_heights) {
        kt_import_note_ignored(import, "bump maps");
    }
    return (!job->out_of_memory || KT_IMPORT_NO_MEMORY(import)) &&
           note_failure(import, &job->base_failure) && note_failure(import, &job->inlay_failure);
}

bool kt_draft_decode_textures(kt_draft *draft) {
    kt_import *import = draft->import;
    const uint32_t count = draft->looks.count * TEXTURES_EACH;
    uint32_t *numbers = calloc(count + 1, sizeof *numbers);
    kt_names known = {0};
    kt_array planned = {0};
    bool ok = numbers;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = plan_job(import, kt_draft_look(draft, i / TEXTURES_EACH), (int)(i % TEXTURES_EACH),
                      &known, &planned, &numbers[i]);
    }
    ok = ok || KT_IMPORT_NO_MEMORY(import);
    texture_job *jobs = planned.items;
    if (ok && jobs) {
        kt_parallel_for(import->context, planned.count, build_texture, jobs);
    }
    for (uint32_t i = 0; ok && jobs && i < count; i++) {
        ok = numbers[i] == KT_ABSENT ||
             attach(import, &import->model->materials[i / TEXTURES_EACH], &jobs[numbers[i]]);
    }
    for (uint32_t i = 0; jobs && i < planned.count; i++) {
        kt_texture_release(jobs[i].texture);
    }
    kt_names_free(&known);
    free(jobs);
    free(numbers);
    return ok;
}
