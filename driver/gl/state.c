// The switches and numbers of the fixed stages: sections 2.13, 3.5, 3.6, 4.1 and 4.2 of ES 3.0.
#include "context.h"

#include <stddef.h>
#include <string.h>

#define SWITCH(name, field) \
    { GL_##name, offsetof(gl_context, field) }

static const struct capability {
    GLenum name;
    size_t offset;
} capabilities[] = {SWITCH(BLEND, state.blend),
                    SWITCH(DEPTH_TEST, state.depth_test),
                    SWITCH(CULL_FACE, state.cull_face),
                    SWITCH(SCISSOR_TEST, state.scissor_test),
                    SWITCH(STENCIL_TEST, state.stencil_test),
                    SWITCH(DITHER, state.dither),
                    SWITCH(POLYGON_OFFSET_FILL, state.polygon_offset_fill),
                    SWITCH(PRIMITIVE_RESTART_FIXED_INDEX, state.primitive_restart),
                    SWITCH(RASTERIZER_DISCARD, state.rasterizer_discard),
                    SWITCH(SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage),
                    SWITCH(SAMPLE_COVERAGE, state.sample_coverage),
                    SWITCH(DEBUG_OUTPUT, debug.output),
                    SWITCH(DEBUG_OUTPUT_SYNCHRONOUS, debug.synchronous)};

#define CLIP(plane) SWITCH(CLIP_DISTANCE##plane, state.clip_distances[plane])

static const struct capability desktop_capabilities[] = {
    SWITCH(MULTISAMPLE, state.multisample),
    SWITCH(SAMPLE_ALPHA_TO_ONE, state.alpha_to_one),
    SWITCH(SAMPLE_MASK, state.masks_samples),
    SWITCH(DEPTH_CLAMP, state.depth_clamp),
    SWITCH(COLOR_LOGIC_OP, state.has_logic_op),
    SWITCH(FRAMEBUFFER_SRGB, state.framebuffer_srgb),
    SWITCH(PROGRAM_POINT_SIZE, state.program_point_size),
    SWITCH(POLYGON_OFFSET_LINE, state.polygon_offset_line),
    SWITCH(POLYGON_OFFSET_POINT, state.polygon_offset_point),
    SWITCH(PRIMITIVE_RESTART, state.restarts_at_index),
    SWITCH(LINE_SMOOTH, state.line_smooth),
    SWITCH(POLYGON_SMOOTH, state.polygon_smooth),
    SWITCH(TEXTURE_CUBE_MAP_SEAMLESS, state.seamless_cubes),
    CLIP(0),
    CLIP(1),
    CLIP(2),
    CLIP(3),
    CLIP(4),
    CLIP(5),
    CLIP(6),
    CLIP(7)};

static bool *switch_in(gl_context *gl, const struct capability *list, size_t count, GLenum name) {
    for (size_t index = 0; index < count; index++) {
        if (list[index].name == name) {
            return (bool *)((char *)gl + list[index].offset);
        }
    }
    return NULL;
}

bool *kt_drv_capability(gl_context *gl, GLenum name) {
    bool *own = switch_in(gl, capabilities, COUNT_OF(capabilities), name);
    own = own || !is_desktop(gl)
              ? own
              : switch_in(gl, desktop_capabilities, COUNT_OF(desktop_capabilities), name);
    return own || gl->options.api != OLD_API ? own : kt_drv_old_switch(gl, name);
}

static bool stays_off(const gl_context *gl, GLenum capability) {
    return gl->options.api == OLD_API && kt_drv_is_fixed_function_switch(capability);
}

static void set_capability(gl_context *gl, GLenum capability, bool value) {
    bool *own = kt_drv_capability(gl, capability);
    if (!own && stays_off(gl, capability)) {
        kt_error call;
        kt_error_set(&call, "glEnable(%s)", ENUM(capability));
        if (value) {
            kt_drv_refuse_fixed_function(call.message);
        }
    } else if (KNOWN(own, capability)) {
        memset(own, value, capability == GL_BLEND ? sizeof gl->state.blend : sizeof *own);
    }
}

void kt_glEnable(gl_context *gl, GLenum capability) {
    set_capability(gl, capability, true);
}

void kt_glDisable(gl_context *gl, GLenum capability) {
    set_capability(gl, capability, false);
}

GLboolean kt_glIsEnabled(gl_context *gl, GLenum capability) {
    const bool *own = kt_drv_capability(gl, capability);
    return !stays_off(gl, capability) && KNOWN(own, capability) && *own;
}

void kt_glHint(gl_context *gl, GLenum target, GLenum mode) {
    const bool is_old =
        gl->options.api == OLD_API &&
        IS_ONE_OF(target, GL_PERSPECTIVE_CORRECTION_HINT, GL_POINT_SMOOTH_HINT, GL_FOG_HINT);
    if (!is_old && AMONG_FOR_API(kt_drv_hints, 2, target) &&
        ONE_OF(mode, GL_FASTEST, GL_NICEST, GL_DONT_CARE)) {
        gl->state.hints[index_in(&kt_drv_hints, target)] = mode;
    }
}

// --- Rasterization -------------------------------------------------------------------------------

void kt_glViewport(gl_context *gl, GLint x, GLint y, GLsizei width, GLsizei height) {
    if (NOT_NEGATIVE(width) && NOT_NEGATIVE(height)) {
        gl->state.viewport = (kt_rect){x, y, width < KT_MAX_SIZE ? width : KT_MAX_SIZE,
                                       height < KT_MAX_SIZE ? height : KT_MAX_SIZE};
    }
}

void kt_glDepthRangef(gl_context *gl, GLfloat near, GLfloat far) {
    gl->state.depth_range[0] = saturated(near);
    gl->state.depth_range[1] = saturated(far);
}

void kt_glLineWidth(gl_context *gl, GLfloat width) {
    if (VALUE(width > 0, "width is %g; it must be above 0", (double)width) &&
        VALUE(width <= 1 || !gl->options.is_forward_compatible,
              "a forward-compatible context has no wide lines")) {
        gl->state.line_width = width;
    }
}

void kt_glCullFace(gl_context *gl, GLenum face) {
    if (ONE_OF(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK)) {
        gl->state.culled_face = face;
    }
}

void kt_glFrontFace(gl_context *gl, GLenum direction) {
    if (ONE_OF(direction, GL_CW, GL_CCW)) {
        gl->state.front_face = direction;
    }
}

void kt_glPolygonOffset(gl_context *gl, GLfloat factor, GLfloat units) {
    gl->state.offset_factor = factor;
    gl->state.offset_units = units;
}

// --- Tests ---------------------------------------------------------------------------------------

void kt_glScissor(gl_context *gl, GLint x, GLint y, GLsizei width, GLsizei height) {
    if (NOT_NEGATIVE(width) && NOT_NEGATIVE(height)) {
        gl->state.scissor = (kt_rect){x, y, width, height};
    }
}

void kt_glSampleCoverage(gl_context *gl, GLfloat value, GLboolean invert) {
    gl->state.coverage = saturated(value);
    gl->state.inverts_coverage = invert;
}

typedef struct face_run {
    gl_stencil_face *first, *end;
} face_run;

// It is empty after an error.
static face_run faces_of(gl_context *gl, GLenum face) {
    gl_stencil_face *all = gl->state.stencil;
    return ONE_OF(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK)
               ? (face_run){all + (face == GL_BACK), all + FACES - (face == GL_FRONT)}
               : (face_run){all, all};
}

void kt_glStencilFuncSeparate(gl_context *gl, GLenum face, GLenum function, GLint reference,
                              GLuint mask) {
    if (AMONG(kt_drv_comparisons, function)) {
        for (face_run run = faces_of(gl, face); run.first < run.end; run.first++) {
            run.first->function = function;
            run.first->reference = reference;
            run.first->value_mask = (GLint)mask;
        }
    }
}

void kt_glStencilOpSeparate(gl_context *gl, GLenum face, GLenum fail, GLenum depth_fail,
                            GLenum pass) {
    if (AMONG(kt_drv_stencil_ops, fail) && AMONG(kt_drv_stencil_ops, depth_fail) &&
        AMONG(kt_drv_stencil_ops, pass)) {
        for (face_run run = faces_of(gl, face); run.first < run.end; run.first++) {
            run.first->fail = fail;
            run.first->depth_fail = depth_fail;
            run.first->pass = pass;
        }
    }
}

void kt_glStencilMaskSeparate(gl_context *gl, GLenum face, GLuint mask) {
    for (face_run run = faces_of(gl, face); run.first < run.end; run.first++) {
        run.first->write_mask = (GLint)mask;
    }
}

void kt_glStencilFunc(gl_context *gl, GLenum function, GLint reference, GLuint mask) {
    kt_glStencilFuncSeparate(gl, GL_FRONT_AND_BACK, function, reference, mask);
}

void kt_glStencilOp(gl_context *gl, GLenum fail, GLenum depth_fail, GLenum pass) {
    kt_glStencilOpSeparate(gl, GL_FRONT_AND_BACK, fail, depth_fail, pass);
}

void kt_glStencilMask(gl_context *gl, GLuint mask) {
    kt_glStencilMaskSeparate(gl, GL_FRONT_AND_BACK, mask);
}

void kt_glDepthFunc(gl_context *gl, GLenum function) {
    if (AMONG(kt_drv_comparisons, function)) {
        gl->state.depth_function = function;
    }
}

void kt_glDepthMask(gl_context *gl, GLboolean flag) {
    gl->state.depth_mask = flag;
}

// --- Blending ------------------------------------------------------------------------------------

void kt_glBlendEquationSeparate(gl_context *gl, GLenum mode, GLenum alpha_mode) {
    if (AMONG(kt_drv_blend_ops, mode) && AMONG(kt_drv_blend_ops, alpha_mode)) {
        gl->state.blend_color.equation = mode;
        gl->state.blend_alpha.equation = alpha_mode;
    }
}

#define FACTOR(name) AMONG_FOR_API(kt_drv_blend_factors, KT_SRC1_COLOR, name)

void kt_glBlendFuncSeparate(gl_context *gl, GLenum source, GLenum destination, GLenum alpha_source,
                            GLenum alpha_destination) {
    if (FACTOR(source) && FACTOR(destination) && FACTOR(alpha_source) &&
        FACTOR(alpha_destination)) {
        gl->state.blend_color.source = source;
        gl->state.blend_color.destination = destination;
        gl->state.blend_alpha.source = alpha_source;
        gl->state.blend_alpha.destination = alpha_destination;
    }
}

void kt_glBlendEquation(gl_context *gl, GLenum mode) {
    kt_glBlendEquationSeparate(gl, mode, mode);
}

void kt_glBlendFunc(gl_context *gl, GLenum source, GLenum destination) {
    kt_glBlendFuncSeparate(gl, source, destination, source, destination);
}

void kt_glBlendColor(gl_context *gl, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha) {
    gl->state.blend_constant = (kt_vec4){red, green, blue, alpha};
}

void kt_glColorMask(gl_context *gl, GLboolean red, GLboolean green, GLboolean blue,
                    GLboolean alpha) {
    for (GLuint index = 0; index < KT_MAX_COLORS; index++) {
        kt_glColorMaski(gl, index, red, green, blue, alpha);
    }
}
