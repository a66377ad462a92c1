// A scene, a model, an exported frame or a fragment shader, behind one set of calls.
#include "base/base.h"

#include "frag/frag.h"

#include <stdlib.h>
#include <string.h>

struct kt_input {
    // One of these.
    kt_scene *scene;
    kt_frame_file *file;
    kt_frag *frag;
    char path[];
};

static bool open_frame(kt_input *input, const kt_renderer *renderer, kt_error *error) {
    const kt_overrides *overrides = &renderer->overrides;
    if (overrides->assignment_count > 0) {
        return KT_FAIL(error, "%s: an exported frame has no properties to set", input->path);
    }
    if (!kt_overrides_suit(overrides, input->path, error)) {
        return false;
    }
    input->file = kt_frame_file_open(input->path, &renderer->shaders, error);
    if (!input->file || !kt_frame_file_edit(input->file, overrides, error)) {
        return false;
    }
    const kt_frame *frame = kt_frame_file_frame(input->file);
    if ((overrides->width && overrides->width != frame->width) ||
        (overrides->height && overrides->height != frame->height)) {
        return KT_FAIL(error, "%s: the frame was exported at %ux%u, and cannot change its size",
                       input->path, frame->width, frame->height);
    }
    return true;
}

static bool open_kind(kt_input *input, const kt_renderer *renderer, kt_error *error) {
    const kt_overrides *overrides = &renderer->overrides;
    const bool is_frame = kt_path_is_frame(input->path);
    if (!is_frame && overrides->replacement_count > 0) {
        return KT_FAIL(error, "%s: --replace is for a capture", input->path);
    }
    if (!is_frame && kt_path_is_frag(input->path)) {
        return (input->frag = kt_frag_open(input->path, overrides, error));
    }
    if (is_frame && overrides->texture_count > 0) {
        return KT_FAIL(error, "%s: --texture is for a .frag file", input->path);
    }
    if (!is_frame && (overrides->uniform_count > 0 || overrides->texture_count > 0)) {
        return KT_FAIL(error,
                       "%s: --uniform and --texture are for a .frag file; a scene takes --set "
                       "ENTITY.shader.NAME=VALUE",
                       input->path);
    }
    return is_frame ? open_frame(input, renderer, error)
                    : (input->scene = kt_renderer_open(renderer, input->path, error)) != NULL;
}

kt_input *kt_input_open(const kt_renderer *renderer, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    kt_input *input = calloc(1, sizeof *input + strlen(path) + 1);
    if (!input) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    memcpy(input->path, path, strlen(path) + 1);
    if (!open_kind(input, renderer, error)) {
        kt_input_close(input);
        return NULL;
    }
    return input;
}

void kt_input_close(kt_input *input) {
    if (input && input->scene) {
        kt_scene_destroy(input->scene);
    }
    kt_frame_file_close(input ? input->file : NULL);
    kt_frag_close(input ? input->frag : NULL);
    free(input);
}

kt_scene *kt_input_scene(const kt_input *input) {
    return input->scene;
}

const char *kt_input_path(const kt_input *input) {
    return input->path;
}

const kt_frame *kt_input_frame(kt_input *input, const kt_frame_options *options, kt_error *error) {
    KT_STANDARD_MODE;
    kt_frag *frag = input->frag;
    if (frag && options && options->width && options->height) {
        frag->frame.width = options->width;
        frag->frame.height = options->height;
        (void)kt_frag_renew_values(frag);
    }
    return frag           ? &frag->frame
           : input->scene ? kt_scene_frame(input->scene, options, error)
                          : kt_frame_file_frame(input->file);
}

bool kt_input_pose(kt_input *input, float seconds, kt_vec4 mouse) {
    input->frag->time = seconds;
    input->frag->mouse = mouse;
    return kt_frag_renew_values(input->frag);
}

kt_outcome kt_input_render(kt_input *input, const kt_backend *backend, const char *name,
                           kt_image *image, kt_error *error) {
    *image = (kt_image){0};
    const kt_frame *frame = kt_input_frame(input, NULL, error);
    const kt_outcome outcome =
        frame ? kt_backend_render(backend, name, frame, image, error) : KT_FAILED;
    if (outcome == KT_RENDERED) {
        kt_input_hash(input, image->inputs_hash);
    }
    return outcome;
}

static const char *const none[] = {NULL};

const char *const *kt_input_notes(const kt_input *input) {
    return input->frag ? (const char *const *)input->frag->notes : none;
}

static const char *const *missing_files(const kt_input *input) {
    return input->scene ? kt_scene_missing(input->scene) : none;
}

const char *const *kt_input_files(const kt_input *input) {
    return input->scene  ? kt_scene_files(input->scene)
           : input->frag ? input->frag->files
                         : kt_frame_file_paths(input->file);
}

void kt_input_hash(const kt_input *input, char hex[33]) {
    if (input->scene) {
        kt_scene_inputs_hash(input->scene, hex);
    } else if (input->frag) {
        kt_frag_inputs_hash(input->frag, hex);
    } else {
        kt_frame_file_hash(input->file, hex);
    }
}

bool kt_input_is_complete(const kt_input *input, kt_error *error) {
    const char *const *missing = missing_files(input);
    return !missing[0] || KT_FAIL(error, "%s%s", missing[0], missing[1] ? " (and more)" : "");
}

static bool spares(const char *output, const char *input, const char *const *files,
                   kt_error *error) {
    if (kt_same_file(output, input)) {
        return KT_FAIL(error, "%s is an input, so it cannot be the output too", output);
    }
    for (const char *const *file = files; file && *file; file++) {
        if (kt_same_file(output, *file)) {
            return KT_FAIL(error, "%s is read by %s, so it cannot be written", output, input);
        }
    }
    return true;
}

bool kt_input_allows_output(const kt_input *input, const char *output, kt_error *error) {
    return spares(output, input->path, kt_input_files(input), error);
}

bool kt_output_is_safe(const char *output, const char *input, const kt_scene *scene,
                       kt_error *error) {
    return spares(output, input, scene ? kt_scene_files(scene) : NULL, error);
}
