// Captures of what only desktop OpenGL has, and of what GPUs may do in many ways: each is edited,
// replayed on another driver and judged.
#include "capturing.h"

#include <stdio.h>
#include <string.h>

// --- The programs --------------------------------------------------------------------------------

enum { TEXTURE_1D = 0x0DE0, TEXTURE_1D_ARRAY = 0x8C18, TEXTURE_RECTANGLE = 0x84F5, WIDE = 128 };

#define VERSION "#version 330 core\n"

typedef struct stage {
    GLenum kind;
    const char *label, *text;
} stage;

static const stage whole_view = {GL_VERTEX_SHADER, "whole.vert",
                                 VERSION "in vec2 corner; out vec2 uv; void main() { uv = corner; "
                                         "gl_Position = vec4(corner * 2. - 1., 0, 1); }"};

// The list ends with zeros.
static GLuint use_stages(const stage *each) {
    const GLuint program = glCreateProgram();
    for (; each->text; each++) {
        const GLuint shader = glCreateShader(each->kind);
        glObjectLabel(GL_SHADER, shader, -1, each->label);
        glShaderSource(shader, 1, &each->text, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glBindAttribLocation(program, 0, "corner");
    glLinkProgram(program);
    glUseProgram(program);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return program;
}

static void draw_corners(GLenum mode) {
    (void)make_buffer(GL_ARRAY_BUFFER, 8, (GLubyte[]){0, 0, 1, 0, 0, 1, 1, 1});
    glVertexAttribPointer(0, 2, GL_UNSIGNED_BYTE, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glDrawArrays(mode, 0, 4);
}

// Four points become squares of 4x4 pixels, in the colour (gain, 0.25, 0) and two layers. The
// window then shows the first layer's red and green, and the second's red as blue.
static void draw_geometry(void) {
    (void)make_framebuffer(0, 0, 0);
    const GLuint layers = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SIDE, SIDE, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, layers, 0);
    const GLuint program = use_stages((stage[]){
        {GL_VERTEX_SHADER, "dots.vert",
         VERSION "in vec2 corner; uniform float gain; out float red; flat out int layer;\n"
                 "void main() { red = sqrt(gain); layer = int(corner.x);\n"
                 "    gl_Position = vec4(corner - .5, 0, 1); }"},
        {GL_GEOMETRY_SHADER, "dots.geom",
         VERSION "layout(points) in; layout(triangle_strip, max_vertices = 4) out;\n"
                 "in float red[]; flat in int layer[]; out vec2 paint; uniform float green = .25, "
                 "zero = 0;\n"
                 "void main() { for (int at = 0; at < 4; at++) {\n"
                 "    paint = vec2(red[0], green + zero); gl_Layer = layer[0];\n"
                 "    gl_Position = gl_in[0].gl_Position + vec4(at % 2, at / 2, 0, 0) * .5;\n"
                 "    EmitVertex(); } }"},
        {GL_FRAGMENT_SHADER, "dots.frag",
         VERSION "in vec2 paint; out vec4 o; void main() { o = vec4(paint, 0, 1); }"},
        {0}});
    glUniform1f(glGetUniformLocation(program, "gain"), 1);
    draw_corners(GL_POINTS);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    (void)use_stages((stage[]){
        whole_view,
        {GL_FRAGMENT_SHADER, "show.frag",
         VERSION
         "in vec2 uv; uniform sampler2DArray layers; out vec4 o; void main() {\n"
         "    o = vec4(texture(layers, vec3(uv, 0)).rg, texture(layers, vec3(uv, 1)).r, 1); }"},
        {0}});
    draw_corners(GL_TRIANGLE_STRIP);
}

// Each band of rows shows another kind of sampler, through a function of a second shader.
static void draw_samplers(void) {
    GLubyte texels[SIDE * SIDE];
    for (size_t at = 0; at < sizeof texels; at++) {
        texels[at] = (GLubyte)(at * 37);
    }
    glActiveTexture(GL_TEXTURE4);
    (void)make_framebuffer(0, 0, 0);
    GLuint samples, buffered;
    glGenTextures(1, &samples);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, samples);
    ((PFNGLTEXSTORAGE2DMULTISAMPLEPROC)eglGetProcAddress("glTexImage2DMultisample"))(
        GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, SIDE, SIDE, GL_TRUE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, samples, 0);
    (void)use_stages((stage[]){whole_view,
                               {GL_FRAGMENT_SHADER, "ramp.frag",
                                VERSION "in vec2 uv; out vec4 o; void main() { o = uv.xyxx; }"},
                               {0}});
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 4);
    draw_corners(GL_TRIANGLE_STRIP);
    glDisable(GL_SAMPLE_MASK);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE3);
    glGenTextures(1, &buffered);
    glBindTexture(GL_TEXTURE_BUFFER, buffered);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG8, make_buffer(GL_TEXTURE_BUFFER, 40, texels));
    static const GLenum flat[] = {TEXTURE_RECTANGLE, TEXTURE_1D_ARRAY};
    for (GLenum unit = 1; unit <= 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        (void)make_texture(flat[unit - 1]);
        glTexImage2D(flat[unit - 1], 0, GL_R8, SIDE, SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
        glTexParameteri(flat[unit - 1], GL_TEXTURE_SWIZZLE_G, GL_RED);
    }
    glActiveTexture(GL_TEXTURE0);
    (void)make_texture(TEXTURE_1D);
    ((void (*)(GLenum, GLint, GLint, GLsizei, GLint, GLenum, GLenum,
               const void *))eglGetProcAddress("glTexImage1D"))(TEXTURE_1D, 0, GL_RGBA8, SIDE, 0,
                                                                GL_RGBA, GL_UNSIGNED_BYTE, texels);
    const GLuint program = use_stages((stage[]){
        whole_view,
        {GL_FRAGMENT_SHADER, "main.frag",
         VERSION "vec4 band(ivec2 at); out vec4 o; void main() { o = "
                 "vec4(band(ivec2(gl_FragCoord)).rgb, 1); }"},
        {GL_FRAGMENT_SHADER, "band.frag",
         VERSION "uniform sampler1D s0; uniform sampler2DRect s1; uniform sampler1DArray s2;\n"
                 "uniform samplerBuffer s3; uniform sampler2DMS s4;\n"
                 "vec4 band(ivec2 at) { vec2 p = vec2(at) + .5; switch (at.y / 3) {\n"
                 "    case 0: return texture(s0, p.x / 16.);\n"
                 "    case 1: return texture(s1, p);\n"
                 "    case 2: return texture(s2, vec2(p.x / 16., at.y));\n"
                 "    case 3: return texelFetch(s3, at.x) + vec4(0, 0, textureSize(s3), 0) / 32.;\n"
                 "    default: return texelFetch(s4, at, at.y % 4); } }"},
        {0}});
    for (GLint unit = 0; unit <= 4; unit++) {
        glUniform1i(glGetUniformLocation(program, (char[]){'s', (char)('0' + unit), '\0'}), unit);
    }
    draw_corners(GL_TRIANGLE_STRIP);
}

// A floor that runs to the horizon, under a depth pre-pass whose shader has an idle offset and its
// uniforms in other places.
static void draw_floor(GLfloat anisotropy, GLfloat bias) {
    static GLubyte tiles[64 * 64];
    for (size_t at = 0; at < sizeof tiles; at++) {
        tiles[at] = (at >> 3 ^ at >> 9) & 1 ? 200 : 60;
    }
    (void)make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 64, 64, 0, GL_RED, GL_UNSIGNED_BYTE, tiles);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
#define FLOOR(uniforms, offset)                                                           \
    VERSION "invariant gl_Position; in vec2 corner; out vec2 uv; uniform float " uniforms \
            "; void main() {\n"                                                           \
            "    uv = corner * 4.; float w = 1.1 + corner.y * far" offset ";\n"           \
            "    gl_Position = vec4(corner.x * 8. - 4., w - 2.2, w * .9 - 1.3, w); }"
    const stage places[] = {{GL_VERTEX_SHADER, "early.vert", FLOOR("idle, far", " - idle")},
                            {GL_VERTEX_SHADER, "floor.vert", FLOOR("far", "")}};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const GLuint program = use_stages((stage[]){
            places[index],
            {GL_FRAGMENT_SHADER, "floor.frag",
             VERSION "in vec2 uv; uniform sampler2D tiles; uniform float bias; out vec4 o;\n"
                     "void main() { o = vec4(texture(tiles, uv, bias).rrr, 1); }"},
            {0}});
        glUniform1f(glGetUniformLocation(program, "far"), 7.3f);
        glUniform1f(glGetUniformLocation(program, "bias"), bias);
        glColorMask(index > 0, index > 0, index > 0, index > 0);
        draw_corners(GL_TRIANGLE_STRIP);
    }
}

static int run_program(const char *name) {
    assert_true(eglBindAPI(EGL_OPENGL_API));
    gl_rig rig =
        open_rig(EGL_NO_CONTEXT, 0,
                 (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE});
    const bool is_floor = strcmp(name, "geometry") != 0 && strcmp(name, "samplers") != 0;
    if (is_floor) {
        rig.surface = eglCreatePbufferSurface(
            rig.display, rig.config, (EGLint[]){EGL_WIDTH, WIDE, EGL_HEIGHT, WIDE, EGL_NONE});
        assert_true(eglMakeCurrent(rig.display, rig.surface, rig.surface, rig.context));
        glViewport(0, 0, WIDE, WIDE);
    }
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    for (int frame = 0; frame < 3; frame++) {
        if (is_floor) {
            draw_floor(strcmp(name, "trilinear") == 0 ? 1 : 8,
                       strcmp(name, "blurred") == 0 ? 3 : 0);
        } else {
            (strcmp(name, "geometry") == 0 ? draw_geometry : draw_samplers)();
        }
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_true(eglSwapBuffers(rig.display, rig.surface));
    }
    return 0;
}

// --- The tests -----------------------------------------------------------------------------------

// It has the screenshot's bits.
static void capture(const char *name) {
    char script[256];
    (void)snprintf(script, sizeof script,
                   "n=%s; karat run --frame 3 --capture $n --screenshot $n.png -- \"$PROGRAM\" $n\n"
                   "karat compare $n.png $n",
                   name);
    (void)shell(0, script);
}

static void a_geometry_shader_and_its_vertex_shader_can_be_checked_and_edited(void **state) {
    (void)state;
    capture("geometry");
    assert_contains(shell(0, "karat trace geometry 5 10"), "Pixel 5 10 is 255 64 0 255");
    assert_contains(shell(0, "karat trace geometry 13 10"), "Pixel 13 10 is 0 0 255 255");
    assert_contains(shell(0, "karat trace geometry 5 10 --geometry"), "dots.geom:5");
    assert_contains(shell(0, "karat check geometry"), "Mistakes in GL calls: none");
    assert_contains(shell(1, "karat check geometry --uniform gain=-1"),
                    "dots.vert:3: sqrt(-1) = nan");
    assert_contains(shell(0, "karat trace geometry 5 10 --uniform gain=0.04"), "is 51 64 0 255");
    assert_contains(shell(0, "sed 's/sqrt(gain)/.4/' geometry/*dots.vert > new.vert\n"
                             "karat trace geometry 5 10 --replace dots.vert=new.vert"),
                    "is 102 64 0 255");
    // It takes fewer numbers, and gives half of each square.
    assert_contains(shell(0, "sed 's/in float red..;//; s/red.0./.2/; s/= 4/= 3/; s/< 4/< 3/' "
                             "geometry/*dots.geom > new.geom\n"
                             "karat trace geometry 4 3 --replace dots.geom=new.geom"),
                    "is 51 64 0 255");
    assert_contains(shell(2, "sed 's/(points)/(lines)/' geometry/*dots.geom > new.geom\n"
                             "karat check geometry --replace dots.geom=new.geom"),
                    "takes other primitives");
}

static void every_kind_of_sampler_survives_an_edit(void **state) {
    (void)state;
    capture("samplers");
    // Texel 1 of the buffer has 2 and 3 times 37, and blue is its 20 texels over 32.
    assert_contains(shell(0, "karat trace samplers 1 6"), "Pixel 1 6 is 74 111 159 255");
    (void)shell(0,
                "sed 's/uniform sampler1D /uniform vec4 idle; &/' samplers/*main.frag > new.frag\n"
                "karat render samplers --replace main.frag=new.frag -o new.png\n"
                "karat compare samplers.png new.png");
}

static void opengl_replays_layers_and_every_kind_of_sampler(void **state) {
    (void)state;
    capture("geometry");
    replay_or_skip("geometry");
    (void)shell(0, "karat compare geometry.png gl.png");
    capture("samplers");
    replay_or_skip("samplers");
    (void)shell(0, "karat compare samplers.png gl.png --tolerance 1");
}

static void a_depth_prepass_is_no_tie(void **state) {
    (void)state;
    capture("trilinear");
    assert_contains(shell(0, "karat compare trilinear trilinear.png"), "are in range");
}

// OpenGL leaves the filter to the driver, which may as well stay trilinear.
static void anisotropy_may_be_any_filter_but_not_any_blur(void **state) {
    (void)state;
    capture("anisotropic");
    capture("trilinear");
    capture("blurred");
    (void)shell(0, "karat compare anisotropic trilinear.png");
    (void)shell(1, "karat compare anisotropic blurred.png");
    (void)shell(1, "karat compare trilinear anisotropic.png");
    replay_or_skip("anisotropic");
    (void)shell(0, "karat compare anisotropic gl.png --profile minimum");
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return run_program(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_geometry_shader_and_its_vertex_shader_can_be_checked_and_edited),
        cmocka_unit_test(every_kind_of_sampler_survives_an_edit),
        cmocka_unit_test(opengl_replays_layers_and_every_kind_of_sampler),
        cmocka_unit_test(a_depth_prepass_is_no_tie),
        cmocka_unit_test(anisotropy_may_be_any_filter_but_not_any_blur),
    };
    return !name_programs(argv[0]) || cmocka_run_group_tests(tests, NULL, NULL);
}
