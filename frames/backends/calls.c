// Calling a backend that may have only some of its callbacks, and may not explain its failures.
#include "frames/frames.h"
#include "raster/raster.h"

static void explain(const kt_error *said, const char *otherwise, kt_error *error) {
    kt_error_set(error, "%.*s", (int)sizeof said->message - 1,
                 said->message[0] ? said->message : otherwise);
}

kt_outcome kt_backend_execute(const kt_backend *backend, const char *scene, const kt_frame *frame,
                              kt_error *error) {
    KT_STANDARD_MODE;
    if (!backend->render) {
        kt_error_set(error, "the backend has no render callback");
        return KT_FAILED;
    }
    if (backend->announce) {
        backend->announce(backend->state, scene);
    }
    kt_error said = {""};
    const kt_outcome outcome = backend->render(backend->state, frame, &said);
    if (outcome == KT_RENDERED) {
        return outcome;
    }
    const bool lacks = outcome == KT_UNSUPPORTED;
    explain(&said, lacks ? "the backend does not support this frame" : "the backend failed", error);
    return lacks ? KT_UNSUPPORTED : KT_FAILED;
}

static bool keeps_earlier_output(const kt_frame *frame) {
    for (uint32_t index = 0; frame->passes && index < frame->pass_count; index++) {
        if (kt_pass_uses_output(&frame->passes[index])) {
            return frame->passes[index].keep_color;
        }
    }
    return true;
}

// Otherwise one scene of a suite would show through the next.
static kt_outcome execute_afresh(const kt_backend *backend, const char *scene,
                                 const kt_frame *frame, kt_error *error) {
    if (!backend->read_image && frame->width && frame->height && keeps_earlier_output(frame)) {
        const kt_frame clearing = {.width = frame->width,
                                   .height = frame->height,
                                   .srgb = frame->srgb,
                                   .passes = &(kt_pass){0},
                                   .pass_count = 1};
        const kt_outcome outcome = kt_backend_execute(backend, scene, &clearing, error);
        if (outcome != KT_RENDERED) {
            return outcome;
        }
    }
    return kt_backend_execute(backend, scene, frame, error);
}

static kt_outcome outcome_of_reading(bool read, const kt_error *said, kt_error *error) {
    if (!read) {
        explain(said, "the backend could not read its pixels back", error);
    }
    return read ? KT_RENDERED : KT_FAILED;
}

static bool read_output(const kt_backend *backend, const kt_frame *frame, kt_image *image,
                        kt_error *error) {
    if (backend->read_image) {
        return backend->read_image(backend->state, image, error) && image->pixels;
    }
    if (!backend->read) {
        return KT_FAIL(error, "the backend has no read callback");
    }
    const bool created = kt_image_create(image, frame->width, frame->height, error);
    image->alpha = true;
    image->matte = kt_frame_matte(frame);
    return created && backend->read(backend->state, image->pixels, error);
}

kt_outcome kt_backend_render(const kt_backend *backend, const char *scene, const kt_frame *frame,
                             kt_image *image, kt_error *error) {
    KT_STANDARD_MODE;
    *image = (kt_image){0};
    const kt_outcome outcome = execute_afresh(backend, scene, frame, error);
    if (outcome != KT_RENDERED) {
        return outcome;
    }
    kt_error said = {""};
    const bool read = read_output(backend, frame, image, &said);
    if (!read) {
        kt_image_free(image);
    }
    return outcome_of_reading(read, &said, error);
}

static bool read_targets(const kt_backend *backend, const kt_pass *pass, void *color, float *depth,
                         kt_error *error) {
    if (depth && pass->depth && !backend->read_target(backend->state, pass->depth, depth, error)) {
        return false;
    }
    if (!color || pass->depth_only) {
        return true;
    }
    return pass->color ? backend->read_target(backend->state, pass->color, color, error)
                       : backend->read(backend->state, color, error);
}

kt_outcome kt_backend_read_pass(const kt_backend *backend, const kt_frame *frame, uint32_t pass,
                                void *color, float *depth, kt_error *error) {
    KT_STANDARD_MODE;
    if (pass >= frame->pass_count) {
        kt_error_set(error, "there is no pass %u among the frame's %u", pass, frame->pass_count);
        return KT_FAILED;
    }
    kt_error said = {""};
    if (backend->read_pass) {
        const kt_pass *own = &frame->passes[pass];
        const bool read =
            backend->read_pass(backend->state, frame, pass, own->depth_only ? NULL : color,
                               own->depth ? depth : NULL, &said);
        return outcome_of_reading(read, &said, error);
    }
    if (!backend->read || !backend->read_target) {
        kt_error_set(error, "the backend cannot read its passes back");
        return KT_UNSUPPORTED;
    }
    kt_frame start = *frame;
    start.pass_count = pass + 1;
    const kt_outcome outcome = execute_afresh(backend, NULL, &start, error);
    if (outcome != KT_RENDERED) {
        return outcome;
    }
    const bool read = read_targets(backend, &frame->passes[pass], color, depth, &said);
    return outcome_of_reading(read, &said, error);
}

void kt_backend_close(kt_backend *backend) {
    KT_STANDARD_MODE;
    if (backend->close) {
        backend->close(backend->state);
    }
    *backend = (kt_backend){0};
}
