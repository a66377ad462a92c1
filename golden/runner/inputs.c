#include "inputs.h"

#include "base/base.h"

#include <stdlib.h>

typedef struct kt_input_file {
    kt_file_id id;
    const char *reader;
} kt_input_file;

static bool add_file(kt_inputs *inputs, const char *path, const char *reader, kt_error *error) {
    kt_input_file file = {.reader = reader};
    if (!kt_file_identify(path, &file.id)) {
        return true;
    }
    kt_input_file *added = KT_PUSH(&inputs->files, kt_input_file, error);
    if (added) {
        *added = file;
    }
    return added != NULL;
}

static void add_scene(kt_inputs *inputs, const kt_renderer *renderer, const char *path) {
    kt_error cause;
    kt_input *input = kt_input_open(renderer, path, &cause);
    bool known = input && kt_input_frame(input, NULL, &cause);
    for (const char *const *file = known ? kt_input_files(input) : NULL; known && *file; file++) {
        known = add_file(inputs, *file, path, &cause);
    }
    if (!known || !kt_input_is_complete(input, &cause)) {
        inputs->broken_scene = path;
        inputs->fault = cause;
    }
    kt_input_close(input);
}

static int by_id(const void *left, const void *right) {
    const kt_file_id a = ((const kt_input_file *)left)->id, b = ((const kt_input_file *)right)->id;
    return a.device != b.device ? (a.device > b.device) - (a.device < b.device)
                                : (a.inode > b.inode) - (a.inode < b.inode);
}

static void survey(kt_inputs *inputs, const kt_renderer *renderer, const kt_listing *listing) {
    const kt_renderer as_written = {.context = renderer->context,
                                    .shaders = renderer->shaders,
                                    .shader_list = renderer->shader_list};
    for (size_t i = 0; i < listing->count; i++) {
        if (!listing->entries[i].scene) {
            continue;
        }
        add_scene(inputs, &as_written, listing->entries[i].scene);
        if (renderer->overrides.assignment_count > 0) {
            add_scene(inputs, renderer, listing->entries[i].scene);
        }
    }
    if (inputs->files.count > 0) {
        qsort(inputs->files.items, inputs->files.count, sizeof(kt_input_file), by_id);
    }
    inputs->surveyed = true;
}

bool kt_inputs_allow_replacing(kt_inputs *inputs, const kt_renderer *renderer,
                               const kt_listing *listing, const char *path, bool marked,
                               kt_error *error) {
    kt_input_file key = {0};
    if (!kt_file_identify(path, &key.id)) {
        return true;
    }
    if (!inputs->surveyed) {
        survey(inputs, renderer, listing);
    }
    const kt_array *files = &inputs->files;
    const kt_input_file *input =
        files->count ? bsearch(&key, files->items, files->count, sizeof key, by_id) : NULL;
    if (input) {
        return KT_FAIL(error, "%s is read by %s, so it was not replaced: rename one of them", path,
                       input->reader);
    }
    if (inputs->broken_scene && !marked) {
        return KT_FAIL(error, "%s was not replaced, because %s does not load and may read it: %s",
                       path, inputs->broken_scene, inputs->fault.message);
    }
    return true;
}

void kt_inputs_free(kt_inputs *inputs) {
    free(inputs->files.items);
    *inputs = (kt_inputs){0};
}
