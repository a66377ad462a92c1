// Each extension that OpenGL ES advertises works under its own names, and the manual lists it.
#include "gl_testing.h"

#include <stdio.h>
#include <string.h>

// Such as CALL(MAPBUFFEROES, glMapBufferOES).
#define CALL(type, name) ((PFNGL##type##PROC)eglGetProcAddress(#name))
#define GREY 0x808080FFU

// In GLSL ES 1.00. `extension` may be empty.
static void use_old_program(const char *extension, const char *fragment) {
    char text[512];
    (void)snprintf(
        text, sizeof text, "#version 100\n%s%s%s\nprecision highp float; varying vec2 uv; %s",
        *extension ? "#extension GL_" : "", extension, *extension ? " : require" : "", fragment);
    use_program("#version 100\nattribute vec2 corner; varying vec2 uv;"
                "void main() { uv = corner; gl_Position = vec4(corner * 2. - 1., 0, 1); }",
                text);
}

static void use_green_program(void) {
    use_old_program("", "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
}

// The colour at the middle of the bound texture.
static uint32_t sampled(void) {
    use_old_program("", "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }");
    draw_quad_in(0, 0, 1, 1);
    return pixel_at(0, 0);
}

static uint32_t sampled_row(GLenum format, GLenum type, GLsizei width, const void *texels) {
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, 1, 0, format, type, texels);
    return sampled();
}

static uint32_t sampled_block(GLenum format, GLsizei size, const GLubyte *block) {
    make_texture(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, size, block);
    return sampled();
}

// --- Textures ------------------------------------------------------------------------------------

static void float_textures(void) {
    assert_int_equal(sampled_row(GL_LUMINANCE, GL_FLOAT, 2, (GLfloat[]){-1, 2}), GREY);
    assert_int_equal(sampled_row(GL_RGBA, GL_FLOAT, 1, (GLfloat[]){0, 1, 0, 1}), GREEN);
}

static void half_textures(void) {
    assert_int_equal(sampled_row(GL_LUMINANCE, GL_HALF_FLOAT_OES, 2, (GLushort[]){0xBC00, 0x4000}),
                     GREY);
}

static void bgra(void) {
    assert_int_equal(sampled_row(GL_BGRA_EXT, GL_UNSIGNED_BYTE, 1, "\1\2\3\4"), 0x03020104);
    GLubyte bytes[4];
    glReadPixels(0, 0, 1, 1, GL_BGRA_EXT, GL_UNSIGNED_BYTE, bytes);
    assert_memory_equal(bytes, "\1\2\3\4", 4);
}

static void part_of_an_image(void) {
    glPixelStorei(GL_UNPACK_ROW_LENGTH_EXT, 4);
    glPixelStorei(GL_UNPACK_SKIP_ROWS_EXT, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS_EXT, 1);
    assert_int_equal(sampled_row(GL_RG_EXT, GL_UNSIGNED_BYTE, 1, "0123456789\1\2"), 0x010200FF);
}

static void compressed_textures(void) {
    static const GLubyte dxt[16] = {0x40, 0x40, [8] = 0x00, 0x80};
    assert_int_equal(sampled_block(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8, dxt + 8), 0x840000FF);
    assert_int_equal(sampled_block(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16, dxt), 0x84000040);
    assert_int_equal(sampled_block(GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 16, dxt), 0x3B000040);
    assert_int_equal(sampled_block(GL_ETC1_RGB8_OES, 8, (GLubyte[16]){0x11, 0x22}), 0x132402FF);
    static const GLubyte astc[16] = {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
                                     0,    1,    0,    2,    0,    3,    0,    4};
    assert_int_equal(sampled_block(GL_COMPRESSED_RGBA_ASTC_12x10_KHR, 16, astc), 0x01020304);
    assert_refused(glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 4,
                                             GL_COMPRESSED_RGBA_ASTC_12x10_KHR, 16, astc),
                   GL_INVALID_OPERATION, "blocks of 12x10");
}

static void depth_textures(void) {
    assert_int_equal(sampled_row(GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 1, (GLushort[]){0x8080}),
                     GREY);
    assert_int_equal(
        sampled_row(GL_DEPTH_STENCIL_OES, GL_UNSIGNED_INT_24_8_OES, 1, (GLuint[]){0x80808007}),
        GREY);
    make_texture(GL_TEXTURE_CUBE_MAP);
    for (GLuint face = 0; face < 6; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_DEPTH_COMPONENT, 1, 1, 0,
                     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, (GLuint[]){face * 0x01010101});
    }
    use_old_program("", "uniform samplerCube t;"
                        "void main() { gl_FragColor = textureCube(t, vec3(0, 0, -1)); }");
    draw_quad();
    assert_pixel(0, 0, 0x050505FF);
}

// Level 0 is red, and the others are green.
static GLuint make_mipmaps(GLsizei side) {
    const GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (GLint level = 0; side >> level; level++) {
        fill_level(level, side >> level, level ? GREEN : RED);
    }
    return texture;
}

static void anisotropy(void) {
    make_mipmaps(SIDE);
    use_old_program("", "uniform sampler2D t; void main() { gl_FragColor = texture2D(t, uv); }");
    draw_quad_in(0, 0, 2, SIDE);
    assert_pixel(0, 5, GREEN);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
    draw_quad_in(0, 0, 2, SIDE);
    assert_pixel(0, 5, RED);
}

static void a_level_of_an_odd_texture(void) {
    const GLuint texture = make_mipmaps(7);
    make_framebuffer(0, 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    use_old_program("EXT_shader_texture_lod", "uniform sampler2D t; void main() {"
                                              "gl_FragColor = texture2DLodEXT(t, uv + 3., 1.); }");
    draw_quad();
    assert_pixel(0, 0, BLUE);
}

// --- Framebuffers --------------------------------------------------------------------------------

static void float_targets(void) {
    static const GLenum formats[] = {GL_RGBA16F, GL_RGB16F, GL_RGBA32F, GL_R11F_G11F_B10F};
    use_old_program("", "void main() { gl_FragColor = vec4(2.5); }");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        make_framebuffer(formats[index], 0, 0);
        draw_quad();
        draw_quad();
        GLfloat color[4];
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, color);
        assert_near(color[2], 5, 0);
    }
}

static void minimum_and_maximum(void) {
    make_framebuffer(GL_RGB8_OES, 0, 0);
    glClearColor(1, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    use_green_program();
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX_EXT);
    draw_quad();
    assert_pixel(0, 0, RED | GREEN);
    glBlendEquation(GL_MIN_EXT);
    draw_quad();
    CALL(DISCARDFRAMEBUFFEREXT, glDiscardFramebufferEXT)
    (GL_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR_ATTACHMENT0});
    assert_pixel(0, 0, GREEN);
}

static void several_targets(void) {
    make_framebuffer(GL_RGBA8_OES, 0, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1_EXT, GL_TEXTURE_2D,
                           make_texture(GL_TEXTURE_2D), 0);
    fill_level(0, SIDE, BLACK);
    CALL(DRAWBUFFERSEXT, glDrawBuffersEXT)
    (2, (GLenum[]){GL_COLOR_ATTACHMENT0_EXT, GL_COLOR_ATTACHMENT1_EXT});
    use_old_program("EXT_draw_buffers", "void main() { gl_FragData[0] = vec4(1, 0, 0, 1);"
                                        "gl_FragData[1] = vec4(0, 0, 1, 1); }");
    draw_quad();
    assert_pixel(0, 0, RED);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_int_equal(sampled(), BLUE);
}

static void depth_from_a_shader(void) {
    make_framebuffer(GL_RGBA8, 0, 0);
    glBindRenderbuffer(GL_RENDERBUFFER, 9);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24_OES, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 9);
    glClearDepthf(0.25f);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    use_old_program("EXT_frag_depth",
                    "void main() { gl_FragColor = vec4(1); gl_FragDepthEXT = uv.x; }");
    draw_quad();
    assert_pixel(3, 0, WHITE);
    assert_pixel(4, 0, 0);
}

static void derivatives(void) {
    use_old_program("OES_standard_derivatives",
                    "void main() { gl_FragColor = vec4(dFdx(uv), dFdy(uv)) * 16.; }");
    draw_quad();
    assert_pixel(0, 0, RED);
}

static void occlusion(void) {
    use_green_program();
    GLuint query, passed;
    CALL(GENQUERIESEXT, glGenQueriesEXT)(1, &query);
    for (GLsizei side = 0; side < 2; side++) {
        CALL(BEGINQUERYEXT, glBeginQueryEXT)(GL_ANY_SAMPLES_PASSED_EXT, query);
        draw_quad_in(0, 0, side, side);
        CALL(ENDQUERYEXT, glEndQueryEXT)(GL_ANY_SAMPLES_PASSED_EXT);
        CALL(GETQUERYOBJECTUIVEXT, glGetQueryObjectuivEXT)(query, GL_QUERY_RESULT_EXT, &passed);
        assert_int_equal(passed, side);
    }
}

// --- Vertices ------------------------------------------------------------------------------------

static void vertex_arrays(void) {
    use_green_program();
    GLuint array;
    CALL(GENVERTEXARRAYSOES, glGenVertexArraysOES)(1, &array);
    CALL(BINDVERTEXARRAYOES, glBindVertexArrayOES)(array);
    make_buffer(GL_ARRAY_BUFFER, 12, NULL);
    memcpy(CALL(MAPBUFFEROES, glMapBufferOES)(GL_ARRAY_BUFFER, GL_WRITE_ONLY_OES),
           (GLushort[]){0, 0, 0x3C00, 0, 0, 0x3C00}, 12);
    assert_true(CALL(UNMAPBUFFEROES, glUnmapBufferOES)(GL_ARRAY_BUFFER));
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, 12, NULL);
    memcpy(CALL(MAPBUFFERRANGEEXT, glMapBufferRangeEXT)(GL_ELEMENT_ARRAY_BUFFER, 4, 8,
                                                        GL_MAP_WRITE_BIT_EXT),
           (GLuint[]){1, 2}, 8);
    assert_true(glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER));
    glVertexAttribPointer(0, 2, GL_HALF_FLOAT_OES, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    CALL(BINDVERTEXARRAYOES, glBindVertexArrayOES)(0);
    draw_quad_in(15, 15, 1, 1);
    CALL(BINDVERTEXARRAYOES, glBindVertexArrayOES)(array);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, NULL);
    assert_pixel(6, 6, GREEN);
    assert_pixel(9, 9, 0);
}

static void instances(void) {
    use_program("in vec2 corner; void main() { gl_Position = vec4(corner, 0, 16);"
                "gl_PointSize = 1.; }",
                "out vec4 o; void main() { o = vec4(1); }");
    glVertexAttribPointer(0, 2, GL_BYTE, GL_FALSE, 0, (GLbyte[]){1, 1, 5, 1, 9, 1});
    glEnableVertexAttribArray(0);
    CALL(VERTEXATTRIBDIVISOREXT, glVertexAttribDivisorEXT)(0, 2);
    CALL(DRAWARRAYSINSTANCEDEXT, glDrawArraysInstancedEXT)(GL_POINTS, 0, 1, 3);
    assert_pixel(8, 8, WHITE);
    assert_pixel(10, 8, WHITE);
    assert_pixel(12, 8, 0);
}

// --- Debugging and safety ------------------------------------------------------------------------

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *text, const void *user) {
    (void)source, (void)type, (void)id, (void)severity;
    (void)strncat((char *)user, text, (size_t)length);
}

static void debugging(void) {
    static char heard[256];
    const PFNGLDEBUGMESSAGEINSERTKHRPROC say = CALL(DEBUGMESSAGEINSERTKHR, glDebugMessageInsertKHR);
    CALL(DEBUGMESSAGECALLBACKKHR, glDebugMessageCallbackKHR)(hear, heard);
    CALL(PUSHDEBUGGROUPKHR, glPushDebugGroupKHR)(GL_DEBUG_SOURCE_APPLICATION, 1, -1, "|");
    say(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_OTHER, 2, GL_DEBUG_SEVERITY_HIGH, -1, "a");
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_OTHER, GL_DONT_CARE, 0, NULL, GL_FALSE);
    say(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_OTHER, 2, GL_DEBUG_SEVERITY_HIGH, -1, "b");
    CALL(POPDEBUGGROUPKHR, glPopDebugGroupKHR)();
    say(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_OTHER, 2, GL_DEBUG_SEVERITY_HIGH, 1, "cd");
    assert_string_equal(heard, "|a|c");
    glDebugMessageCallback(NULL, NULL);
    assert_refused(glPopDebugGroup(), GL_STACK_UNDERFLOW, "glPopDebugGroup");
}

// One pop too many is no error.
static void markers(void) {
    CALL(PUSHGROUPMARKEREXT, glPushGroupMarkerEXT)(0, "group");
    CALL(INSERTEVENTMARKEREXT, glInsertEventMarkerEXT)(0, "event");
    CALL(POPGROUPMARKEREXT, glPopGroupMarkerEXT)();
    CALL(POPGROUPMARKEREXT, glPopGroupMarkerEXT)();
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void robustness(void) {
    GLfloat room[4];
    assert_refused(
        CALL(READNPIXELSEXT, glReadnPixelsEXT)(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 15, room),
        GL_INVALID_OPERATION, "the pixels take 16 bytes");
    const GLuint program = use_color_program();
    assert_refused(CALL(GETNUNIFORMFVKHR, glGetnUniformfvKHR)(program, 0, 12, room),
                   GL_INVALID_OPERATION, "does not fit");
    use_program(NULL,
                "uniform int i; uniform vec4 a[2], b; out vec4 o;"
                "void main() { o = a[i + 1000000] + a[i - 1000000] + b + vec4(0, 1, 0, 1); }");
    draw_quad();
    assert_pixel(0, 0, GREEN);
}

// --- EGL -----------------------------------------------------------------------------------------

static void without_a_surface(void) {
    assert_true(eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE,
                               eglGetCurrentContext()));
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNDEFINED_OES);
    make_framebuffer(GL_RGBA8, 0, 0);
    use_green_program();
    draw_quad();
    assert_pixel(0, 0, GREEN);
}

static void images_and_fences(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    make_framebuffer(GL_RGBA8, 0, 0);
    EGLImage image = eglCreateImage(display, eglGetCurrentContext(), EGL_GL_RENDERBUFFER,
                                    (EGLClientBuffer)1, NULL);
    const gl_rig stranger = {
        display, .surface = eglGetCurrentSurface(EGL_DRAW),
        .context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                    (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE})};
    use_green_program();
    draw_quad();
    EGLSync fence = eglCreateSync(display, EGL_SYNC_FENCE, NULL);
    assert_true(eglMakeCurrent(display, stranger.surface, stranger.surface, stranger.context));
    assert_int_equal(eglClientWaitSync(display, fence, 0, EGL_FOREVER), EGL_CONDITION_SATISFIED);
    make_texture(GL_TEXTURE_2D);
    CALL(EGLIMAGETARGETTEXTURE2DOES, glEGLImageTargetTexture2DOES)(GL_TEXTURE_2D, image);
    assert_true(eglDestroyImage(display, image) && eglDestroySync(display, fence));
    assert_int_equal(sampled(), GREEN);
    assert_true(eglDestroyContext(display, stranger.context));
}

// --- The list ------------------------------------------------------------------------------------

static const struct use {
    void (*check)(void);
    const char *names; // each ends with a space
} uses[] = {
    {float_textures, "OES_texture_float OES_texture_float_linear "},
    {half_textures, "OES_texture_half_float OES_texture_half_float_linear "},
    {bgra, "EXT_texture_format_BGRA8888 EXT_read_format_bgra "},
    {part_of_an_image, "EXT_unpack_subimage EXT_texture_rg "},
    {compressed_textures, "EXT_texture_compression_dxt1 EXT_texture_compression_s3tc "
                          "EXT_texture_compression_s3tc_srgb OES_compressed_ETC1_RGB8_texture "
                          "KHR_texture_compression_astc_ldr "},
    {depth_textures, "OES_depth_texture OES_depth_texture_cube_map OES_packed_depth_stencil "},
    {anisotropy, "EXT_texture_filter_anisotropic "},
    {a_level_of_an_odd_texture, "OES_texture_npot OES_fbo_render_mipmap EXT_shader_texture_lod "},
    {float_targets, "EXT_color_buffer_float EXT_color_buffer_half_float EXT_float_blend "},
    {minimum_and_maximum, "EXT_blend_minmax OES_rgb8_rgba8 EXT_discard_framebuffer "},
    {several_targets, "EXT_draw_buffers "},
    {depth_from_a_shader, "EXT_frag_depth OES_depth24 "},
    {derivatives, "OES_standard_derivatives "},
    {occlusion, "EXT_occlusion_query_boolean "},
    {vertex_arrays, "OES_vertex_array_object OES_mapbuffer EXT_map_buffer_range "
                    "OES_vertex_half_float OES_element_index_uint "},
    {instances, "EXT_instanced_arrays "},
    {debugging, "KHR_debug "},
    {markers, "EXT_debug_marker "},
    {robustness, "EXT_robustness KHR_robustness KHR_robust_buffer_access_behavior "},
    {without_a_surface, "OES_surfaceless_context "},
    {images_and_fences, "OES_EGL_image OES_EGL_sync "}};

static void check_use(void **state) {
    const struct use *use = *state;
    begin_gl_test(state);
    use->check();
    end_gl_test(state);
}

static void each_is_used_here_and_is_in_the_manual(void **state) {
    (void)state;
    static char used[4096], manual[1 << 16];
    for (size_t index = 0, length = 0; index < COUNT_OF(uses); index++) {
        length += (size_t)snprintf(used + length, sizeof used - length, "%s", uses[index].names);
    }
    FILE *file = fopen("docs/driver.md", "r");
    assert_true(file && fread(manual, 1, sizeof manual - 1, file) && fclose(file) == 0);
    GLint count;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    size_t length = 0;
    for (GLuint index = 0; index < (GLuint)count; index++) {
        const char *name = (const char *)glGetStringi(GL_EXTENSIONS, index) + strlen("GL_");
        char word[80];
        length += (size_t)snprintf(word, sizeof word, "%s ", name);
        assert_contains(used, word);
        assert_contains((const char *)glGetString(GL_EXTENSIONS), word);
        (void)snprintf(word, sizeof word, "`%s`", name);
        assert_contains(manual, word);
    }
    assert_int_equal(length, strlen(used));
}

int main(void) {
    struct CMUnitTest tests[1 + COUNT_OF(uses)] = {GL_TEST(each_is_used_here_and_is_in_the_manual)};
    for (size_t index = 0; index < COUNT_OF(uses); index++) {
        tests[1 + index] = (struct CMUnitTest){uses[index].names, check_use,
                                               .initial_state = (void *)&uses[index]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
