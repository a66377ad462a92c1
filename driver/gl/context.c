// A context's life, and what each call begins and ends with.
#include "../host/host.h"
#include "framebuffers.h"
#include "programs.h"
#include "textures.h"

#include <string.h>

static _Thread_local gl_context *current;

#define INITIAL_STENCIL \
    { GL_ALWAYS, GL_KEEP, GL_KEEP, GL_KEEP, 0, -1, -1 }

static const gl_state initial_state = {
    .dither = true,
    .depth_range = {0, 1},
    .line_width = 1,
    .coverage = 1,
    .depth_mask = true,
    .culled_face = GL_BACK,
    .front_face = GL_CCW,
    .depth_function = GL_LESS,
    .stencil = {INITIAL_STENCIL, INITIAL_STENCIL},
    .blend_color = {GL_ONE, GL_ZERO, GL_FUNC_ADD},
    .blend_alpha = {GL_ONE, GL_ZERO, GL_FUNC_ADD},
    .clear_depth = 1,
    .hints = {GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE},
    .multisample = true,
    .polygon_modes = {GL_FILL, GL_FILL},
    .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
    .logic_op = GL_COPY,
    .point_origin = GL_UPPER_LEFT,
    .clamps_reads = GL_FIXED_ONLY,
    .sample_mask = UINT32_MAX,
    .point_size = 1,
    .point_fade = 1};

// One for ES 2.0 is one for ES 3.0, which includes it. Profiles began with OpenGL 3.2.
const char *kt_drv_choose_version(gl_options *options, gl_api profile, int major, int minor) {
    if (profile == ES_API) {
        options->is_for_es2 = major == 2;
        return (major == 2 || major == 3) && minor == 0
                   ? NULL
                   : "Karat has OpenGL ES 2.0 and 3.0; ask for one of them by its version";
    }
    const bool is_lean =
        major >= 3 && (options->is_forward_compatible || (minor >= 2 && profile == CORE_API));
    options->api = is_lean ? CORE_API : OLD_API;
    return major >= 1 && minor >= 0 && (major < 3 || (major == 3 && minor <= 3))
               ? NULL
               : "Karat has desktop OpenGL up to 3.3";
}

static void release_all(void *const *objects, size_t count) {
    for (size_t index = 0; index < count; index++) {
        kt_drv_release(objects[index]);
    }
}

#define RELEASE(...) release_all((void *[]){__VA_ARGS__}, COUNT_OF(((void *[]){__VA_ARGS__})))

static void clear_context(void *self) {
    gl_context *gl = self;
    kt_drv_finish();
    kt_drv_make_program_current(gl, NULL);
    RELEASE(gl->pack.buffer, gl->unpack.buffer, gl->array_buffer, gl->copy_source,
            gl->copy_destination, gl->uniform_buffer, gl->feedback_buffer, gl->vertex_array,
            gl->default_vertex_array, gl->renderbuffer, gl->draw_framebuffer, gl->read_framebuffer,
            gl->default_draw, gl->default_read, gl->feedback, gl->default_feedback, gl->spare_depth,
            gl->texture_buffer, gl->tally, gl->listener);
    release_all((void *const *)gl->queries, QUERY_KINDS);
    for (int index = 0; index < MAX_BLOCK_BINDINGS; index++) {
        RELEASE(gl->uniform_ranges[index].buffer);
    }
    for (const gl_unit *unit = gl->units; unit < gl->units + MAX_UNITS; unit++) {
        RELEASE(unit->sampler);
        release_all((void *const *)unit->textures, TEXTURE_TARGETS);
    }
    release_all((void *const *)gl->default_textures, TEXTURE_TARGETS);
    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        RELEASE(gl->blanks[kind][0], gl->blanks[kind][1]);
    }
    for (int space = 0; space < NAME_SPACES; space++) {
        RELEASE(gl->names[space]);
    }
    kt_drv_clear_debug(&gl->debug);
}

static bool create_names(gl_context *gl, const gl_context *shared) {
    for (int space = 0; space < NAME_SPACES; space++) {
        gl->names[space] = shared && space < SHARED_SPACES ? kt_drv_retain(shared->names[space])
                                                           : kt_drv_create_names();
        if (!gl->names[space]) {
            return false;
        }
    }
    return true;
}

// The objects that have the name 0.
static bool create_defaults(gl_context *gl) {
    for (gl_target target = 0; target < TEXTURE_TARGETS; target++) {
        gl_texture *texture = gl->default_textures[target] = kt_drv_create_object(&kt_drv_textures);
        if (!texture || !kt_drv_give_target(gl, texture, target)) {
            return false;
        }
        for (int unit = 0; unit < MAX_UNITS; unit++) {
            HOLD(gl->units[unit].textures[target], texture);
        }
    }
    gl->default_vertex_array = kt_drv_create_object(&kt_drv_vertex_arrays);
    gl->default_feedback = kt_drv_create_object(&kt_drv_feedbacks);
    gl->default_draw = kt_drv_create_object(&kt_drv_framebuffers);
    gl->default_read = kt_drv_create_object(&kt_drv_framebuffers);
    HOLD(gl->vertex_array, gl->default_vertex_array);
    HOLD(gl->feedback, gl->default_feedback);
    HOLD(gl->draw_framebuffer, gl->default_draw);
    HOLD(gl->read_framebuffer, gl->default_read);
    return gl->vertex_array && gl->feedback && gl->draw_framebuffer && gl->read_framebuffer;
}

gl_context *kt_drv_create_context(gl_options options, gl_context *shared) {
    gl_context *gl = kt_drv_workers() ? kt_drv_create(sizeof *gl, clear_context) : NULL;
    if (gl) {
        gl->options = options;
        gl->listener = kt_drv_create(sizeof *gl->listener, NULL);
    }
    if (!gl || !gl->listener || !create_names(gl, shared) || !create_defaults(gl)) {
        kt_drv_release(gl);
        return NULL;
    }
    gl->state = initial_state;
    gl->state.framebuffer_srgb = gl->state.program_point_size = !is_desktop(gl);
    memset(gl->state.color_masks, true, sizeof gl->state.color_masks);
    gl->active_unit = GL_TEXTURE0;
    gl->pack.alignment = gl->unpack.alignment = 4;
    gl->debug.output = options.debug;
    gl->debug.depth = 1;
    for (int index = 0; index < MAX_ATTRIBUTES; index++) {
        gl->constants[index].floats[3] = 1;
    }
    gl->default_draw->draw_buffers[0] = gl->default_read->read_buffer = GL_NONE;
    kt_drv_context_made();
    return gl;
}

void kt_drv_make_current(gl_context *gl, gl_surface *draw, gl_surface *read) {
    if (current) {
        kt_drv_attach_surface(current->default_draw, NULL);
        kt_drv_attach_surface(current->default_read, NULL);
    }
    current = gl;
    kt_drv_set_listener(gl ? gl->listener : NULL);
    if (!gl || !draw) {
        return;
    }
    kt_drv_attach_surface(gl->default_draw, draw);
    kt_drv_attach_surface(gl->default_read, read);
    if (!gl->has_had_surface) {
        gl->has_had_surface = true;
        const gl_image *image = &draw->color->image;
        gl->state.viewport = gl->state.scissor = (kt_rect){0, 0, image->width, image->height};
        gl->default_draw->draw_buffers[0] = gl->default_read->read_buffer =
            draw->visual.is_single && is_desktop(gl) ? GL_FRONT : GL_BACK;
    }
}

// These must end a program's wait, or tell it why nothing works.
static bool outlives_context(const char *call) {
    return strstr("glGetError glGetGraphicsResetStatus glGetSynciv glGetQueryObjectuiv", call);
}

static void hear_failure(gl_context *gl) {
    pass_failure *failure = &gl->listener->heard;
    if (failure->is_new) {
        failure->is_new = false;
        gl->is_lost = gl->options.reports_resets;
        gl->reset_status = gl->is_lost ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
        kt_drv_error(gl, gl->is_lost ? GL_CONTEXT_LOST : GL_OUT_OF_MEMORY, "%s",
                     failure->error.message);
    }
}

gl_context *kt_drv_enter(const char *call) {
    gl_context *gl = current;
    if (!gl) {
        return NULL;
    }
    kt_drv_lock();
    gl->call = call;
    hear_failure(gl);
    if (!CHECK(!gl->is_lost || outlives_context(call), GL_CONTEXT_LOST, "a frame has failed")) {
        kt_drv_unlock();
        return NULL;
    }
    return gl;
}

void kt_drv_leave(gl_context *gl) {
    hear_failure(gl);
    kt_drv_unlock();
}

GLenum kt_glGetGraphicsResetStatus(gl_context *gl) {
    const GLenum status = gl->reset_status;
    gl->reset_status = GL_NO_ERROR;
    return status;
}
