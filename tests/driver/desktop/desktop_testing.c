#include "desktop_testing.h"

static int begin(void **state, const EGLint *attributes) {
    static gl_rig rig;
    choose_karat();
    assert_true(eglBindAPI(EGL_OPENGL_API));
    rig = open_rig(EGL_NO_CONTEXT, 0, attributes);
    *state = &rig;
    return 0;
}

int begin_core_test(void **state) {
    GLuint vertex_array;
    (void)begin(state, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                  EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE});
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return 0;
}

int begin_old_test(void **state) {
    return begin(state, (EGLint[]){EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE, EGL_NONE});
}

GLuint try_stages(const char *vertex, const char *geometry, const char *fragment) {
    const GLuint program = try_program(vertex, fragment, NULL);
    if (geometry) {
        attach_shader(program, GL_GEOMETRY_SHADER, geometry);
        (void)take_messages();
        glLinkProgram(program);
    }
    return program;
}

GLuint use_stages(const char *vertex, const char *geometry, const char *fragment) {
    return use_linked(try_stages(vertex, geometry, fragment));
}
