// Old-style contexts, and the end of a run at fixed-function OpenGL.
#include "desktop_testing.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define OLD "#version 110\n"

static void old_arrays_feed_old_shaders(void **state) {
    (void)state;
    assert_contains((const char *)glGetString(GL_VERSION), "3.3 (Compatibility Profile)");
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                 (GLubyte[]){0x11, 0x77});
    glEnable(GL_TEXTURE_2D);
    use_program(OLD "void main() { gl_Position = ftransform(); gl_FrontColor = 2. * gl_Color;"
                    "gl_TexCoord[0] = gl_MultiTexCoord0; }",
                OLD "uniform sampler2D s;"
                    "void main() { gl_FragColor = gl_Color * texture2D(s, gl_TexCoord[0].st); }");
    static const GLshort corners[] = {0, 0, 1, 0, 1, 1, 0, 1};
    static const GLubyte colors[] = {255, 0, 255, 255, 0, 255, 255, 0, 255, 255, 0, 255};
    glVertexPointer(2, GL_SHORT, 0, corners);
    glTexCoordPointer(2, GL_SHORT, 0, corners);
    glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawArrays(GL_QUADS, 0, 4);
    assert_pixel(7, 8, 0);
    assert_pixel(8, 15, 0x110011FF);
    assert_pixel(15, 8, 0x770077FF);
}

static void a_normal_without_an_array_points_along_z(void **state) {
    (void)state;
    use_program(OLD "void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(gl_Normal, 1); }",
                OLD "void main() { gl_FragColor = gl_Color; }");
    draw_quad();
    assert_pixel(9, 9, BLUE);
}

static void a_lone_fragment_shader_gets_every_texture_coordinate(void **state) {
    (void)state;
    const GLuint program = glCreateProgram();
    attach_shader(
        program, GL_FRAGMENT_SHADER,
        OLD "void main() { gl_FragColor = gl_TexCoord[7] + vec4(0, 0, gl_FogFragCoord, 0); }");
    glLinkProgram(program);
    glUseProgram(program);
    glVertexPointer(3, GL_FLOAT, 0, (GLfloat[]){-1, -1, -0.2f, 3, -1, -0.2f, -1, 3, -0.2f});
    glEnableClientState(GL_VERTEX_ARRAY);
    glClientActiveTexture(GL_TEXTURE7);
    glTexCoordPointer(2, GL_SHORT, 0, (GLshort[]){0, 1, 0, 1, 0, 1});
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(9, 9, 0x00FF33FF);
}

static void a_geometry_shader_passes_old_colors_on(void **state) {
    (void)state;
#define OLD_GEOMETRY                                                                              \
    "#version 150 compatibility\nlayout(triangles) in; layout(triangle_strip, max_vertices = 3) " \
    "out;\n"
    const char *vertex =
        OLD "void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(1, 0, 0, 1); }";
#define ADDS "void main() { gl_FragColor = gl_Color + gl_TexCoord[1]; }"
    const char *const fragments[] = {OLD ADDS, "#version 150 compatibility\n" ADDS};
    for (size_t index = 0; index < COUNT_OF(fragments); index++) {
        use_stages(vertex,
                   OLD_GEOMETRY
                   "void main() { for (int at = 0; at < 3; at++) {"
                   "gl_Position = gl_in[at].gl_Position; gl_TexCoord[1] = vec4(0, 0, 0.2, 0);"
                   "gl_FrontColor = gl_in[at].gl_FrontColor.grba; EmitVertex(); } }",
                   fragments[index]);
        glClear(GL_COLOR_BUFFER_BIT);
        draw_quad();
        assert_pixel(9, 9, 0x00FF33FF);
    }
    attach_shader(glCreateProgram(), GL_GEOMETRY_SHADER,
                  OLD_GEOMETRY "void main() { gl_FrontColor = lost; }");
    assert_contains(take_messages(), ".geom:3: 'lost'");
#define TEN(text) text text text text text text text text text text
    attach_shader(glCreateProgram(), GL_GEOMETRY_SHADER,
                  OLD_GEOMETRY TEN(TEN(
                      "#line -2\n#line -3\n#line -4\n")) "#line 6\n"
                                                         "void main() { gl_FrontColor = lost; }");
    assert_contains(take_messages(), ".geom:7: 'lost'");
}

static void an_old_context_describes_its_window(void **state) {
    (void)state;
    GLint numbers[] = {7, 7, 7};
    glGetIntegerv(GL_AUX_BUFFERS, &numbers[0]);
    glGetIntegerv(GL_RGBA_MODE, &numbers[1]);
    make_framebuffer(GL_R8UI, 0, 0);
    glGetIntegerv(GL_RGBA_INTEGER_MODE_EXT, &numbers[2]);
    assert_memory_equal(numbers, ((GLint[]){0, 1, 1}), sizeof numbers);
}

static void a_core_context_has_nothing_old(void **state) {
    (void)state;
    assert_contains((const char *)glGetString(GL_VERSION), "3.3 (Core Profile)");
    use_color_program();
    assert_refused(glDrawArrays(GL_QUADS, 0, 4), GL_INVALID_ENUM, "mode");
    assert_refused(glEnable(GL_LIGHTING), GL_INVALID_ENUM, "glEnable");
    assert_refused(glGetString(GL_EXTENSIONS), GL_INVALID_ENUM, "GL_EXTENSIONS");
    assert_refused(glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_BORDER, &(GLint){0}),
                   GL_INVALID_ENUM, "GL_TEXTURE_BORDER");
    glBindVertexArray(0);
    assert_refused(glDrawArrays(GL_POINTS, 0, 1), GL_INVALID_OPERATION, "vertex array");
}

static void there_is_no_later_version(void **state) {
    const gl_rig *rig = *state;
    assert_null(eglCreateContext(rig->display, rig->config, EGL_NO_CONTEXT,
                                 (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 4, EGL_NONE}));
    assert_int_equal(eglGetError(), EGL_BAD_MATCH);
}

// True in a child, whose standard error is the file.
static bool is_child(void) {
    const test_path path = scratch_path("words");
    return fork() == 0 && freopen(path.text, "w", stderr) && setvbuf(stderr, NULL, _IONBF, 0) == 0;
}

static void check_end(const char *reason) {
    int status;
    char words[512] = "";
    assert_true(wait(&status) > 0 && WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 2);
    FILE *file = fopen(scratch_path("words").text, "r");
    assert_true(file && fgets(words, sizeof words, file) && fclose(file) == 0);
    assert_contains(words, reason);
}

#define assert_ends_run(call, reason) (is_child() ? ((call), _exit(0)) : check_end(reason))

static void a_fixed_function_call_ends_the_run(void **state) {
    (void)state;
    assert_ends_run(glBegin(GL_TRIANGLES), "karat: glBegin is fixed-function OpenGL");
    assert_ends_run(glLoadIdentity(), "glLoadIdentity is fixed-function");
    assert_ends_run((void)glGenLists(1), "glGenLists is fixed-function");
    assert_ends_run(glEnable(GL_ALPHA_TEST), "GL_ALPHA_TEST");
    assert_ends_run(glDispatchCompute(1, 1, 1), "glDispatchCompute is of a later OpenGL");
    glDisable(GL_LIGHTING);
}

static void a_draw_that_needs_fixed_functions_ends_the_run(void **state) {
    (void)state;
    assert_ends_run(glDrawArrays(GL_POINTS, 0, 1),
                    "glDrawArrays without a program is fixed-function");
    use_program(NULL, OLD "void main() { gl_FragColor = gl_Fog.color; }");
    assert_ends_run(glDrawArrays(GL_POINTS, 0, 1), "a shader that reads gl_Fog is");
    use_program(NULL, "out vec4 o; void main() { o = vec4(gl_PrimitiveID); }");
    assert_ends_run(glDrawArrays(GL_QUADS, 0, 4), "quads or a polygon with gl_PrimitiveID");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OLD_TEST(old_arrays_feed_old_shaders),
        OLD_TEST(a_normal_without_an_array_points_along_z),
        OLD_TEST(a_lone_fragment_shader_gets_every_texture_coordinate),
        OLD_TEST(a_geometry_shader_passes_old_colors_on),
        OLD_TEST(an_old_context_describes_its_window),
        CORE_TEST(a_core_context_has_nothing_old),
        CORE_TEST(there_is_no_later_version),
        OLD_TEST(a_fixed_function_call_ends_the_run),
        OLD_TEST(a_draw_that_needs_fixed_functions_ends_the_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
