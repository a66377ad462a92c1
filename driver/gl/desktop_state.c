// The switches and numbers of the fixed stages that only desktop OpenGL has:
// sections 2.8, 2.18, 3.3 to 3.6, 4.1 and 4.2 of GL 3.3.
#include "framebuffers.h"

void kt_glClearDepth(gl_context *gl, GLdouble depth) {
    kt_glClearDepthf(gl, (GLfloat)depth);
}

void kt_glDepthRange(gl_context *gl, GLdouble near, GLdouble far) {
    kt_glDepthRangef(gl, (GLfloat)near, (GLfloat)far);
}

void kt_glPrimitiveRestartIndex(gl_context *gl, GLuint index) {
    gl->state.restart_index = index;
}

void kt_glProvokingVertex(gl_context *gl, GLenum mode) {
    if (ONE_OF(mode, GL_FIRST_VERTEX_CONVENTION, GL_LAST_VERTEX_CONVENTION)) {
        gl->state.provoking_vertex = mode;
    }
}

void kt_glPolygonMode(gl_context *gl, GLenum face, GLenum mode) {
    if (KNOWN(face == GL_FRONT_AND_BACK || (!is_core(gl) && IS_ONE_OF(face, GL_FRONT, GL_BACK)),
              face) &&
        ONE_OF(mode, GL_FILL, GL_LINE, GL_POINT)) {
        GLenum *modes = gl->state.polygon_modes;
        modes[FRONT] = face == GL_BACK ? modes[FRONT] : mode;
        modes[BACK] = face == GL_FRONT ? modes[BACK] : mode;
    }
}

void kt_glLogicOp(gl_context *gl, GLenum operation) {
    if (KNOWN(operation >= GL_CLEAR && operation <= GL_SET, operation)) {
        gl->state.logic_op = operation;
    }
}

void kt_glClampColor(gl_context *gl, GLenum target, GLenum clamps) {
    if (!ONE_OF(clamps, GL_TRUE, GL_FALSE, GL_FIXED_ONLY)) {
        return;
    }
    if (gl->options.api != OLD_API || target == GL_CLAMP_READ_COLOR) {
        gl->state.clamps_reads =
            ONE_OF(target, GL_CLAMP_READ_COLOR) ? clamps : gl->state.clamps_reads;
    } else if (ONE_OF(target, GL_CLAMP_VERTEX_COLOR, GL_CLAMP_FRAGMENT_COLOR) &&
               (target == GL_CLAMP_VERTEX_COLOR) != (clamps == GL_TRUE)) {
        kt_drv_refuse_fixed_function(gl->call);
    }
}

// --- Points --------------------------------------------------------------------------------------

void kt_glPointSize(gl_context *gl, GLfloat size) {
    if (VALUE(size > 0, "size is %g; it must be above 0", (double)size)) {
        gl->state.point_size = size;
    }
}

void kt_glPointParameterf(gl_context *gl, GLenum name, GLfloat value) {
    if (gl->options.api == OLD_API &&
        IS_ONE_OF(name, GL_POINT_SIZE_MIN, GL_POINT_SIZE_MAX, GL_POINT_DISTANCE_ATTENUATION)) {
        kt_drv_refuse_fixed_function(gl->call);
    }
    if (!ONE_OF(name, GL_POINT_FADE_THRESHOLD_SIZE, GL_POINT_SPRITE_COORD_ORIGIN) ||
        !VALUE(value >= 0, "the value is negative")) {
        return;
    }
    const GLenum origin = (GLenum)kt_drv_nearest((double)value, 0, INT32_MAX);
    if (name == GL_POINT_FADE_THRESHOLD_SIZE) {
        gl->state.point_fade = value;
    } else if (ONE_OF(origin, GL_UPPER_LEFT, GL_LOWER_LEFT)) {
        gl->state.point_origin = origin;
    }
}

void kt_glPointParameteri(gl_context *gl, GLenum name, GLint value) {
    kt_glPointParameterf(gl, name, (GLfloat)value);
}

void kt_glPointParameterfv(gl_context *gl, GLenum name, const GLfloat *values) {
    if (GIVEN(values)) {
        kt_glPointParameterf(gl, name, *values);
    }
}

void kt_glPointParameteriv(gl_context *gl, GLenum name, const GLint *values) {
    if (GIVEN(values)) {
        kt_glPointParameteri(gl, name, *values);
    }
}

// --- Samples -------------------------------------------------------------------------------------

void kt_glSampleMaski(gl_context *gl, GLuint index, GLbitfield mask) {
    if (BELOW(index, 1)) {
        gl->state.sample_mask = mask;
    }
}

void kt_glGetMultisamplefv(gl_context *gl, GLenum name, GLuint index, GLfloat *result) {
    static const double sixteenths[MAX_SAMPLES][2] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
    if (ONE_OF(name, GL_SAMPLE_POSITION) && BELOW(index, kt_drv_sample_count(gl))) {
        const double *own = sixteenths[index];
        kt_drv_reply(gl, (gl_answer){2, .numbers = {own[0] / 16, own[1] / 16}}, AS_FLOAT, result);
    }
}

// --- Each draw buffer ----------------------------------------------------------------------------

static bool *blending_of(gl_context *gl, GLenum capability, GLuint index) {
    return ONE_OF(capability, GL_BLEND) && BELOW(index, KT_MAX_COLORS) ? &gl->state.blend[index]
                                                                       : NULL;
}

static void set_blending(gl_context *gl, GLenum capability, GLuint index, bool value) {
    bool *own = blending_of(gl, capability, index);
    if (own) {
        *own = value;
    }
}

void kt_glEnablei(gl_context *gl, GLenum capability, GLuint index) {
    set_blending(gl, capability, index, true);
}

void kt_glDisablei(gl_context *gl, GLenum capability, GLuint index) {
    set_blending(gl, capability, index, false);
}

GLboolean kt_glIsEnabledi(gl_context *gl, GLenum capability, GLuint index) {
    const bool *own = blending_of(gl, capability, index);
    return own && *own;
}

void kt_glColorMaski(gl_context *gl, GLuint index, GLboolean red, GLboolean green, GLboolean blue,
                     GLboolean alpha) {
    if (BELOW(index, KT_MAX_COLORS)) {
        memcpy(gl->state.color_masks[index], (bool[]){red, green, blue, alpha}, 4 * sizeof(bool));
    }
}
