// The OpenGL backend as its callers see it.
#include "gl.h"

bool kt_backend_open_gl(kt_backend *backend, kt_error *error) {
    return kt_backend_open_gl_with(backend, &(kt_gl_desc){0}, error);
}

#if KT_HAVE_GL
#include <stdlib.h>

// How many frames an unused object is kept for. Programs are small, and slow to make.
enum { RESOURCE_FRAMES = 8, PROGRAM_FRAMES = 256 };

static bool is_free_of_errors(kt_error *error) {
    const GLenum code = glGetError();
    return code == GL_NO_ERROR ||
           KT_FAIL(error, "OpenGL error 0x%04x%s", code,
                   code == GL_OUT_OF_MEMORY ? ": the driver is out of memory" : "");
}

static bool fit_output(kt_gl *gl, const kt_frame *frame) {
    kt_gl_output *output = &gl->output;
    if (output->width == frame->width && output->height == frame->height &&
        output->srgb == frame->srgb) {
        return true;
    }
    glDeleteTextures(1, &output->texture);
    *output = (kt_gl_output){0};
    if (frame->width == 0 || frame->height == 0) {
        return true;
    }
    const GLuint texture =
        kt_gl_storage(gl, frame->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, frame->width, frame->height, 1);
    if (!texture) {
        return false;
    }
    *output = (kt_gl_output){texture, frame->width, frame->height, frame->srgb, false};
    return kt_gl_pass(gl, &(kt_pass){0}); // clears it, for a first pass that keeps the colour
}

// Uploads the samples that the pass starts from, unless an earlier pass has used them.
static bool bring_samples(kt_gl *gl, const kt_frame *frame, const kt_pass *pass,
                          const kt_texture *read) {
    bool lacks = read && kt_stored_samples(read) > 1;
    for (const kt_pass *before = frame->passes; lacks && before < pass; before++) {
        lacks = !kt_pass_draws_into(before, read) && !kt_pass_samples(before, read);
    }
    return !lacks || kt_gl_fill_samples(gl, read);
}

static bool has_its_samples(kt_gl *gl, const kt_frame *frame, const kt_pass *pass) {
    bool has = true;
    for (uint32_t number = 0; has && number < KT_TARGET_COUNT; number++) {
        const kt_target target = kt_pass_target(pass, number);
        has = !target.keep || bring_samples(gl, frame, pass, target.texture);
    }
    for (uint32_t index = 0; has && index < pass->copy_count; index++) {
        has = bring_samples(gl, frame, pass, pass->copies[index].source);
    }
    for (uint32_t at = 0; at < pass->draw_count; at++) {
        const kt_draw *draw = &pass->draws[at];
        for (int slot = 0; has && slot < (int)kt_draw_slot_count(draw); slot++) {
            has = bring_samples(gl, frame, pass, kt_draw_sampler(draw, slot)->texture);
        }
    }
    return has;
}

static bool execute(kt_gl *gl, const kt_frame *frame) {
    if (!fit_output(gl, frame)) {
        return false;
    }
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        const kt_pass *pass = &frame->passes[index];
        if (!has_its_samples(gl, frame, pass) || !kt_gl_pass(gl, pass)) {
            return KT_FAIL(gl->error, "pass %u (%s): %s", index,
                           pass->name ? pass->name : "unnamed", gl->error->message);
        }
    }
    return true;
}

static kt_outcome render(void *state, const kt_frame *frame, kt_error *error) {
    kt_gl *gl = state;
    if (!kt_frame_validate(frame, error) || !kt_gl_device_enter(&gl->device, error)) {
        return KT_FAILED;
    }
    kt_error unwanted;
    gl->error = error ? error : &unwanted;
    gl->unsupported = false;
    const bool executed = execute(gl, frame);
    gl->error = NULL;
    glFinish();
    kt_gl_cache_evict(&gl->resources, RESOURCE_FRAMES);
    kt_gl_cache_evict(&gl->programs, PROGRAM_FRAMES);
    const bool rendered = is_free_of_errors(executed ? error : NULL) && executed;
    kt_gl_device_leave(&gl->device);
    return rendered ? KT_RENDERED : gl->unsupported ? KT_UNSUPPORTED : KT_FAILED;
}

static void turn_over(uint8_t *pixels, size_t row_bytes, size_t rows) {
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + row * row_bytes, *lower = pixels + (rows - 1 - row) * row_bytes;
        for (size_t at = 0; at < row_bytes; at++) {
            const uint8_t byte = upper[at];
            upper[at] = lower[at];
            lower[at] = byte;
        }
    }
}

static bool download(kt_gl *gl, GLuint texture, kt_format format, size_t size, void *texels,
                     kt_error *error) {
    if (!kt_gl_device_enter(&gl->device, error)) {
        return false;
    }
    const kt_gl_format as = kt_gl_format_of(format);
    glGetTextureImage(texture, 0, as.channels, as.type, (GLsizei)size, texels);
    const bool read = is_free_of_errors(error);
    kt_gl_device_leave(&gl->device);
    return read;
}

static bool read_output(void *state, uint8_t *pixels, kt_error *error) {
    kt_gl *gl = state;
    const kt_gl_output *output = &gl->output;
    if (!output->texture) {
        return KT_FAIL(error, "there is no frame to read");
    }
    const size_t row_bytes = 4 * (size_t)output->width;
    const bool read =
        download(gl, output->texture, KT_RGBA8, row_bytes * output->height, pixels, error);
    if (read && output->bottom_up) {
        turn_over(pixels, row_bytes, output->height);
    }
    return read;
}

static bool read_target(void *state, const kt_texture *target, void *texels, kt_error *error) {
    const GLuint texture = kt_gl_uploaded_texture(state, target);
    if (!texture) {
        return KT_FAIL(error, "the latest frame did not use that target");
    }
    const kt_level base = kt_texture_level(target, 0);
    const kt_format format = kt_texture_format(target);
    return download(state, texture, format, kt_format_bytes(format) * base.width * base.height,
                    texels, error);
}

// The context takes its other objects with it.
static void close_backend(void *state) {
    kt_gl *gl = state;
    (void)kt_gl_device_enter(&gl->device, NULL);
    kt_gl_cache_evict(&gl->resources, 0);
    kt_gl_cache_evict(&gl->programs, 0);
    kt_gl_device_close(&gl->device);
    free(gl);
}

static void create_objects(kt_gl *gl) {
    glDisable(GL_DITHER);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glCreateVertexArrays(1, &gl->stream_array);
    glCreateBuffers(KT_ATTRIBUTE_COUNT + 2, gl->stream_buffers);
    glGenQueries(2, gl->queries);
    glVertexAttrib4f(KT_COLOR, 1, 1, 1, 1);
    glCreateFramebuffers(1, &gl->pass_framebuffer);
    glCreateFramebuffers(2, gl->copy_framebuffers);
    glCreateVertexArrays(1, &gl->no_vertices);
    glCreateBuffers(1, &gl->record_buffer);
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &gl->record_texture);

    static const uint8_t white[] = {255, 255, 255, 255};
    gl->white = kt_gl_storage(gl, GL_RGBA8, 1, 1, 1);
    glTextureSubImage2D(gl->white, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, white);

    glCreateSamplers(1, &gl->compare_sampler);
    glSamplerParameteri(gl->compare_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(gl->compare_sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(gl->compare_sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(gl->compare_sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(gl->compare_sampler, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
}

bool kt_backend_open_gl_with(kt_backend *backend, const kt_gl_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    kt_gl *gl = calloc(1, sizeof *gl);
    if (!gl) {
        return KT_FAIL(error, "out of memory");
    }
    gl->desc = *desc;
    if (!kt_gl_device_open(&gl->device, desc->software, error)) {
        free(gl);
        return false;
    }
    create_objects(gl);
    kt_gl_device_leave(&gl->device);
    *backend = (kt_backend){.name = gl->device.name,
                            .state = gl,
                            .render = render,
                            .read = read_output,
                            .close = close_backend,
                            .read_target = read_target,
                            .subpixel_bits = (uint32_t)gl->device.subpixel_bits};
    return true;
}

#else

bool kt_backend_open_gl_with(kt_backend *backend, const kt_gl_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    (void)backend, (void)desc;
    return KT_FAIL(error, "this build has no OpenGL backend: install libepoxy-dev and build again");
}
#endif
