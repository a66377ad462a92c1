// What an old-style context has beyond the core: the arrays that feed gl_Vertex and its like, and
// switches that shaders override. All else of fixed-function OpenGL ends the run.
#include "../host/host.h"
#include "draws.h"

void kt_drv_refuse_fixed_function(const char *what) {
    kt_error reason;
    kt_error_set(&reason,
                 "%s is fixed-function OpenGL, which Karat does not have. It runs programs that "
                 "draw with shaders alone",
                 what);
    kt_drv_give_up(reason.message);
}

// --- Switches ------------------------------------------------------------------------------------

bool *kt_drv_old_switch(gl_context *gl, GLenum name) {
    const gl_target target = index_in(&kt_drv_texture_targets, name);
    return target < TARGET_BUFFER    ? &gl->textured[target]
           : name == GL_POINT_SPRITE ? &gl->point_sprite
                                     : NULL;
}

bool kt_drv_is_fixed_function_switch(GLenum name) {
    return (name >= GL_LIGHT0 && name <= GL_LIGHT7) ||
           (name >= GL_TEXTURE_GEN_S && name <= GL_TEXTURE_GEN_Q) ||
           (name >= GL_AUTO_NORMAL && name <= GL_MAP2_VERTEX_4) ||
           IS_ONE_OF(name, GL_ALPHA_TEST, GL_LIGHTING, GL_FOG, GL_COLOR_MATERIAL, GL_COLOR_SUM,
                     GL_NORMALIZE, GL_RESCALE_NORMAL, GL_LINE_STIPPLE, GL_POLYGON_STIPPLE,
                     GL_POINT_SMOOTH, GL_VERTEX_PROGRAM_TWO_SIDE, GL_INDEX_LOGIC_OP);
}

void kt_drv_check_shaders_suffice(gl_context *gl, const gl_mode *mode) {
    const gl_state *state = &gl->state;
    const gl_executable *executable = gl->program ? gl->program->executable : NULL;
    const bool shows_diagonals = mode->api == OLD_API && (state->polygon_modes[FRONT] != GL_FILL ||
                                                          state->polygon_modes[BACK] != GL_FILL);
    kt_error what;
    if (!executable) {
        kt_error_set(&what, "%s without a program", gl->call);
    } else if (executable->old_uniform) {
        kt_error_set(&what, "%s with a shader that reads %.*s", gl->call,
                     (int)strcspn(executable->old_uniform, ".["), executable->old_uniform);
    } else if (executable->lacks_fragment && memchr(gl->textured, true, sizeof gl->textured)) {
        kt_error_set(&what, "%s with a texture but no fragment shader", gl->call);
    } else if (shows_diagonals || (mode->api == OLD_API && executable->reads_primitive_index)) {
        kt_error_set(&what, "%s of quads or a polygon %s", gl->call,
                     shows_diagonals ? "under glPolygonMode" : "with gl_PrimitiveID");
    } else {
        return;
    }
    kt_drv_refuse_fixed_function(what.message);
}

// --- Arrays --------------------------------------------------------------------------------------

static void check_old(gl_context *gl) {
    if (is_core(gl)) {
        kt_drv_refuse_fixed_function(gl->call);
    }
}

// They share the places of the generic attributes. MAX_ATTRIBUTES after an error.
static GLuint attribute_of(gl_context *gl, GLenum array) {
    check_old(gl);
    switch (array) {
    case GL_VERTEX_ARRAY: return OLD_VERTEX;
    case GL_NORMAL_ARRAY: return OLD_NORMAL;
    case GL_COLOR_ARRAY: return OLD_COLOR;
    case GL_SECONDARY_COLOR_ARRAY: return OLD_SECONDARY_COLOR;
    case GL_FOG_COORD_ARRAY: return OLD_FOG;
    case GL_TEXTURE_COORD_ARRAY: return OLD_TEXTURE + gl->client_unit;
    default: (void)KNOWN(false, array); return MAX_ATTRIBUTES;
    }
}

void kt_glEnableClientState(gl_context *gl, GLenum array) {
    kt_glEnableVertexAttribArray(gl, attribute_of(gl, array));
}

void kt_glDisableClientState(gl_context *gl, GLenum array) {
    kt_glDisableVertexAttribArray(gl, attribute_of(gl, array));
}

void kt_glClientActiveTexture(gl_context *gl, GLenum unit) {
    check_old(gl);
    if (KNOWN(unit - GL_TEXTURE0 < MAX_ATTRIBUTES - OLD_TEXTURE, unit)) {
        gl->client_unit = unit - GL_TEXTURE0;
    }
}

#define POINTER_CALL(Name, array, normalized)                                                      \
    void kt_gl##Name##Pointer(gl_context *gl, GLint size, GLenum type, GLsizei stride,             \
                              const void *pointer) {                                               \
        kt_glVertexAttribPointer(gl, attribute_of(gl, GL_##array##_ARRAY), size, type, normalized, \
                                 stride, pointer);                                                 \
    }

POINTER_CALL(Vertex, VERTEX, false)
POINTER_CALL(Color, COLOR, true)
POINTER_CALL(TexCoord, TEXTURE_COORD, false)

void kt_glNormalPointer(gl_context *gl, GLenum type, GLsizei stride, const void *pointer) {
    kt_glVertexAttribPointer(gl, attribute_of(gl, GL_NORMAL_ARRAY), 3, type, true, stride, pointer);
}
