// Samplers, and the images that textures use: each is decoded once, on all threads.
#include "materials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if KT_HAVE_WEBP
#include <webp/decode.h>
#endif

typedef struct image_job {
    char *name;     // for messages, and its path if it has no bytes
    kt_bytes bytes; // in the file's memory
    bool wanted[2]; // as plain numbers, and as sRGB
    kt_texture *textures[2];
    kt_error failure;
} image_job;

typedef struct image_state {
    bool found;
    image_job *job; // NULL: its file is missing
} image_state;

typedef struct image_use {
    const image_job *job;
    bool srgb;
    kt_sampler *sampler;
} image_use;

static bool decode_webp(kt_image *image, kt_bytes bytes, kt_error *error) {
#if KT_HAVE_WEBP
    int width, height;
    if (!WebPGetInfo(bytes.data, bytes.size, &width, &height)) {
        return KT_FAIL(error, "the WebP image is damaged");
    }
    return kt_image_create(image, (uint32_t)width, (uint32_t)height, error) &&
           (WebPDecodeRGBAInto(bytes.data, bytes.size, image->pixels,
                               (size_t)width * (size_t)height * 4, width * 4) ||
            KT_FAIL(error, "the WebP image is damaged"));
#else
    (void)image, (void)bytes;
    return KT_FAIL(error, "this build cannot read WebP: install libwebp-dev and build again");
#endif
}

static bool decode(kt_image *image, kt_bytes bytes, const char *name, kt_error *error) {
    if (bytes.size < 12 || memcmp(bytes.data + 8, "WEBP", 4) != 0) {
        return kt_image_decode(image, bytes.data, bytes.size, name, error);
    }
    return decode_webp(image, bytes, error) || KT_FAIL(error, "%s: %s", name, error->message);
}

static void run_job(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    image_job *job = ((image_job **)user)[index];
    kt_bytes read = {0};
    kt_image image = {0};
    bool ok =
        (job->bytes.data || kt_file_read(job->name, KT_MAX_IMAGE_BYTES, &read, &job->failure)) &&
        decode(&image, read.data ? read : job->bytes, job->name, &job->failure);
    free(read.data);
    for (int srgb = 0; ok && srgb < 2; srgb++) {
        job->textures[srgb] = job->wanted[srgb] ? kt_image_to_texture(&image, srgb, NULL) : NULL;
        ok = !job->wanted[srgb] || job->textures[srgb] ||
             KT_FAIL(&job->failure, "%s: out of memory", job->name);
    }
    kt_image_free(&image);
}

static image_job *add_job(kt_gltf_materials *materials, const char *name, kt_bytes bytes) {
    kt_gltf *file = materials->file;
    image_job *job = kt_gltf_allocate(file, 1, sizeof *job + strlen(name) + 1);
    image_job **slot = job ? KT_PUSH(&materials->images, image_job *, NULL) : NULL;
    if (!slot) {
        kt_gltf_no_memory(file);
        return NULL;
    }
    job->name = memcpy(job + 1, name, strlen(name) + 1);
    job->bytes = bytes;
    return *slot = job;
}

static image_job *find_job(kt_gltf_materials *materials, uint32_t index);

static image_job *plan_job(kt_gltf_materials *materials, uint32_t index) {
    kt_gltf *file = materials->file;
    kt_import *import = file->import;
    const json_t *image = kt_gltf_item(file, KT_GLTF_IMAGES, index);
    const uint32_t view = kt_gltf_index(file, image, "bufferView", KT_GLTF_VIEWS);
    const char *uri = view == KT_GLTF_NONE ? kt_gltf_text(file, image, "uri") : NULL;
    if (file->failed || (view == KT_GLTF_NONE && !kt_gltf_require(file, image, "uri"))) {
        return NULL;
    }
    const bool outside = uri && !kt_gltf_is_data_uri(uri);
    char source[KT_PATH_BYTES];
    snprintf(source, sizeof source, "\n%s %u", uri ? "image" : "view", uri ? index : view);
    if (outside &&
        (!kt_gltf_check(file, kt_import_locate(import, import->path, uri, "texture", source)) ||
         !source[0] || !kt_gltf_check(file, kt_import_note_file(import, source)))) {
        return NULL;
    }
    const uint32_t first = kt_gltf_first_user(file, KT_GLTF_IMAGES, index, source);
    if (first != index) {
        return find_job(materials, first);
    }
    if (outside) {
        return add_job(materials, source, (kt_bytes){0});
    }
    snprintf(source, sizeof source, "%s: images[%u]", import->path, index);
    return add_job(materials, source,
                   uri ? kt_gltf_decode_uri(file, image) : kt_gltf_view(file, view));
}

static image_job *find_job(kt_gltf_materials *materials, uint32_t index) {
    image_state *state = KT_GLTF_STATE(materials->file, KT_GLTF_IMAGES, index, image_state);
    if (state && !state->found) {
        *state = (image_state){true, plan_job(materials, index)};
    }
    return state ? state->job : NULL;
}

static uint32_t choose_image(kt_gltf *file, const json_t *texture) {
    const uint32_t plain = kt_gltf_index(file, texture, "source", KT_GLTF_IMAGES);
    const uint32_t webp = kt_gltf_index(file, kt_gltf_extension(file, texture, "EXT_texture_webp"),
                                        "source", KT_GLTF_IMAGES);
    // Where there are both, every build draws the same one.
    if (plain != KT_GLTF_NONE || webp != KT_GLTF_NONE) {
        return plain != KT_GLTF_NONE ? plain : webp;
    }
    const char *extension =
        json_object_iter_key(json_object_iter(json_object_get(texture, "extensions")));
    if (extension && !file->failed) {
        kt_error text;
        kt_error_set(&text, "%s: its textures need %.64s; store them as PNG, JPEG or WebP",
                     file->import->path, extension);
        kt_gltf_check(file, kt_import_note_missing(file->import, text.message));
    }
    return KT_GLTF_NONE;
}

// `codes` end with 0, and the first is the fallback.
static uint32_t choose_code(kt_gltf *file, const json_t *sampler, const char *key,
                            const uint32_t *codes) {
    const uint32_t code = kt_gltf_whole(file, sampler, key, codes[0]);
    for (uint32_t i = 0; codes[i]; i++) {
        if (codes[i] == code) {
            return i;
        }
    }
    // Exporters put a mip filter where none belongs, or a zero for "unset".
    return 0;
}

static kt_sampler read_sampler(kt_gltf *file, const json_t *json) {
    static const uint32_t wraps[] = {
        [KT_REPEAT] = 10497, [KT_CLAMP] = 33071, [KT_MIRROR] = 33648, 0};
    static const uint32_t filters[] = {[KT_TRILINEAR] = 9987,
                                       [KT_LINEAR] = 9729,
                                       [KT_NEAREST] = 9728,
                                       [KT_LINEAR_MIP_NEAREST] = 9985,
                                       [KT_NEAREST_MIP_LINEAR] = 9986,
                                       [KT_NEAREST_MIP_NEAREST] = 9984,
                                       0};
    static const uint32_t magnifiers[] = {9729, 9728, 0};
    kt_sampler sampler = {.filter = choose_code(file, json, "minFilter", filters)};
    sampler.mag_filter =
        choose_code(file, json, "magFilter", magnifiers) ? KT_MAG_NEAREST : KT_MAG_LINEAR;
    sampler.wrap_u = choose_code(file, json, "wrapS", wraps);
    sampler.wrap_v = choose_code(file, json, "wrapT", wraps);
    return sampler;
}

void kt_gltf_use_texture(kt_gltf_materials *materials, uint32_t texture, bool holds_color,
                         kt_sampler *sampler) {
    kt_gltf *file = materials->file;
    const json_t *json = kt_gltf_item(file, KT_GLTF_TEXTURES, texture);
    const uint32_t state = kt_gltf_index(file, json, "sampler", KT_GLTF_SAMPLERS);
    *sampler = read_sampler(file, kt_gltf_item(file, KT_GLTF_SAMPLERS, state));
    image_job *job = find_job(materials, choose_image(file, json));
    image_use *use = job ? KT_PUSH(&materials->uses, image_use, NULL) : NULL;
    if (use) {
        *use = (image_use){job, holds_color && file->import->options.srgb, sampler};
        job->wanted[use->srgb] = true;
    } else if (job) {
        kt_gltf_no_memory(file);
    }
}

void kt_gltf_finish_images(kt_gltf_materials *materials) {
    kt_gltf *file = materials->file;
    image_job **jobs = materials->images.items;
    image_use *uses = materials->uses.items;
    if (!file->failed) {
        kt_parallel_for(file->import->context, materials->images.count, run_job, jobs);
    }
    for (uint32_t i = 0; i < materials->uses.count; i++) {
        uses[i].sampler->texture = kt_texture_retain(uses[i].job->textures[uses[i].srgb]);
    }
    for (uint32_t i = 0; i < materials->images.count; i++) {
        if (jobs[i]->failure.message[0] && !file->failed) {
            kt_gltf_check(file, kt_import_note_missing(file->import, jobs[i]->failure.message));
        }
        kt_texture_release(jobs[i]->textures[0]);
        kt_texture_release(jobs[i]->textures[1]);
    }
    free(jobs);
    free(uses);
}
