#include "porting_bugs.h"
#include "build_settings.h"

#if KT_HAVE_GL
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Entry points take no user pointer.
static struct {
    const porting_bug *bug;
    kt_backend gl;
    uint32_t width, height;
    bool edited[2];
} current;

#define DRIVER(name) ((__typeof__(epoxy_##name))eglGetProcAddress(#name))

// --- In the shaders ------------------------------------------------------------------------------

// Takes over `text`.
static char *replace_all(char *text, const char *old, const char *new, bool *found) {
    char *result = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&result, &size);
    assert_non_null(stream);
    const char *rest = text;
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old)) {
        (void)fprintf(stream, "%.*s%s", (int)(at - rest), rest, new);
        *found = true;
    }
    (void)fputs(rest, stream);
    assert_int_equal(fclose(stream), 0);
    free(text);
    return result;
}

static void edited_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                          const GLint *lengths) {
    assert_true(count == 1 && !lengths);
    const char *const *glsl = current.bug->glsl;
    char *text = strdup(parts[0]);
    for (size_t pair = 0; text && pair < 2 && glsl[2 * pair]; pair++) {
        text = replace_all(text, glsl[2 * pair], glsl[2 * pair + 1], &current.edited[pair]);
    }
    DRIVER(glShaderSource)(shader, 1, (const GLchar *const *)&text, NULL);
    free(text);
}

// --- In the calls --------------------------------------------------------------------------------

static void shifted_viewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    glViewportIndexedf(0, (float)x - 0.5f, (float)y - 0.5f, (float)width, (float)height);
}

static void undecoded_sampler(GLuint sampler, GLenum name, GLint value) {
    DRIVER(glSamplerParameteri)(sampler, name, value);
    DRIVER(glSamplerParameteri)(sampler, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
}

static void nearest_sampler(GLuint sampler, GLenum name, GLint value) {
    const bool linear = value == GL_LINEAR || value == GL_LINEAR_MIPMAP_LINEAR;
    DRIVER(glSamplerParameteri)(sampler, name, linear ? GL_NEAREST : value);
}

static void mipless_sampler(GLuint sampler, GLenum name, GLint value) {
    DRIVER(glSamplerParameteri)
    (sampler, name, value == GL_LINEAR_MIPMAP_LINEAR ? GL_LINEAR : value);
}

static void turned_equation(GLenum color, GLenum alpha) {
    const GLenum turned = color == GL_FUNC_REVERSE_SUBTRACT ? GL_FUNC_SUBTRACT : color;
    DRIVER(glBlendEquationSeparate)(turned, alpha);
}

static void clear_without_alpha(GLbitfield buffers) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    DRIVER(glClear)(buffers);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void attach_source(GLuint program, GLenum stage, const char *text) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// Its objects go with the context.
static void blit_sample_0(GLuint from, GLuint to, GLint x0, GLint y0, GLint x1, GLint y1, GLint u0,
                          GLint v0, GLint u1, GLint v1, GLbitfield buffers, GLenum filter) {
    (void)x0, (void)y0, (void)u0, (void)v0, (void)u1, (void)v1, (void)buffers, (void)filter;
    const GLuint program = glCreateProgram();
    attach_source(program, GL_VERTEX_SHADER,
                  "#version 330\nvoid main() { gl_Position = "
                  "vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }");
    attach_source(program, GL_FRAGMENT_SHADER,
                  "#version 330\nuniform sampler2DMS image; out vec4 color;"
                  "void main() { color = texelFetch(image, ivec2(gl_FragCoord.xy), 0); }");
    glLinkProgram(program);
    GLint texture = 0;
    GLuint no_vertices = 0;
    glGetNamedFramebufferAttachmentParameteriv(from, GL_COLOR_ATTACHMENT0,
                                               GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glCreateVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
    glViewport(0, 0, x1, y1);
    glUseProgram(program);
    glBindTextureUnit(0, (GLuint)texture);
    glBindSampler(0, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTextureUnit(0, 0);
}

#define INTERPOSER(function, name)     \
    static void use_##function(void) { \
        epoxy_##name = function;       \
    }

INTERPOSER(shifted_viewport, glViewport)
INTERPOSER(undecoded_sampler, glSamplerParameteri)
INTERPOSER(nearest_sampler, glSamplerParameteri)
INTERPOSER(mipless_sampler, glSamplerParameteri)
INTERPOSER(turned_equation, glBlendEquationSeparate)
INTERPOSER(clear_without_alpha, glClear)
INTERPOSER(blit_sample_0, glBlitNamedFramebuffer)

static void restore_entry_points(void) {
    epoxy_glShaderSource = DRIVER(glShaderSource);
    epoxy_glViewport = DRIVER(glViewport);
    epoxy_glSamplerParameteri = DRIVER(glSamplerParameteri);
    epoxy_glBlendEquationSeparate = DRIVER(glBlendEquationSeparate);
    epoxy_glClear = DRIVER(glClear);
    epoxy_glBlitNamedFramebuffer = DRIVER(glBlitNamedFramebuffer);
}

// --- In reading the image ------------------------------------------------------------------------

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t held = *a;
    *a = *b;
    *b = held;
}

static void flip_rows(uint8_t *pixels, uint32_t width, uint32_t height) {
    for (size_t row = 4 * (size_t)width, at = 0; at < height / 2 * row; at++) {
        swap(&pixels[at], &pixels[(height - 1 - at / row) * row + at % row]);
    }
}

static void swap_red_and_blue(uint8_t *pixels, uint32_t width, uint32_t height) {
    for (size_t at = 0; at < 4 * (size_t)width * height; at += 4) {
        swap(&pixels[at], &pixels[at + 2]);
    }
}

static void encode_again(uint8_t *pixels, uint32_t width, uint32_t height) {
    for (size_t at = 0; at < 4 * (size_t)width * height; at++) {
        const double x = pixels[at] / 255.0;
        const double encoded = x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055;
        pixels[at] = at % 4 == 3 ? pixels[at] : (uint8_t)lround(255 * encoded);
    }
}

// --- The list ------------------------------------------------------------------------------------

#define SRGB "scene.srgb=true"
#define PCF "sun.light.shadow=pcf"

// clang-format off
const porting_bug porting_bugs[] = {
    {"Half-pixel offset", " half-pixel ", .interpose = use_shifted_viewport},
    {"Frame flipped in y", " flipped ", .misread = flip_rows},
    {"BGR order", " channels-swapped ", .misread = swap_red_and_blue},
    {"sRGB encoded twice", " gamma-twice ", {SRGB}, .misread = encode_again},
    {"Texture sRGB decode missing", " texture-gamma ", {SRGB}, .interpose = use_undecoded_sampler},
    {"Affine interpolation", " affine ", .glsl = {"\nVARYING vec", "\nnoperspective VARYING vec"}},
    {"Nearest for linear", " nearest ", .interpose = use_nearest_sampler},
    {"Missing mips", " no-mips ", .interpose = use_mipless_sampler},
    {"LOD bias +1", " lod-bias ", .glsl = {"texture(slot0, v_uv)", "texture(slot0, v_uv, 1.0)"}},
    {"mediump for highp", " low-precision ",
     .glsl = {"texture(slot0, v_uv)",
              "textureGrad(slot0, uintBitsToFloat(floatBitsToUint(v_uv) + 0x1000u & 0xFFFFE000u),"
              " dFdx(v_uv), dFdy(v_uv))"}},
    {"Half-texel shadow offset", " shadow-offset ", {PCF}, .glsl = {"(at + 0.5) /", "at /"}},
    {"Shadow bias too small", " shadow-bias-small ", {PCF},
     .glsl = {"depth + light.shadow_bias", "depth - 3.0 * light.shadow_bias",
              "light.shadow_normal_offset *", "0.1 * light.shadow_normal_offset *"}},
    {"Shadow bias too large", " shadow-bias-large ", {PCF},
     .glsl = {"depth + light.shadow_bias", "depth + 25.0 * light.shadow_bias"}},
    {"Depth not remapped from [-1,1]", " shadow-depth no-shadows ", {PCF},
     .glsl = {"1.0 - projected.z", "1.0 - (2.0 * projected.z - 1.0)"}},
    {"Shadow map flipped in y", " shadow-flipped ", {PCF},
     .glsl = {"vec2(0.5, -0.5) * projected.xy", "0.5 * projected.xy"}},
    {"One tap for 2x2 PCF", " shadow-one-tap ", {PCF},
     .glsl = {"(at + 0.5) /", "(floor(at + 0.5) + 0.5) /"}},
    {"ESM uses exp2 for exp", " esm-base ", {"sun.light.shadow=esm"},
     .glsl = {"light.shadow_exponent * 1.44269504", "light.shadow_exponent"}},
    {"Cel ramp before shadow", " cel-order ",
     {PCF, "ground.material.shading=cel", "light-filter.apply=light"},
     .glsl = {"strength *= shadow_visibility(light, v_position, normal);",
              "if (u_shading == KT_CEL) { return light_filter(light.color * strength) *"
              " shadow_visibility(light, v_position, normal); }"
              "strength *= shadow_visibility(light, v_position, normal);"}},
    {"Lightmap uses UV set 0", " lightmap-uv ", {"lamp.light.baked=true"},
     .glsl = {"in_uv2.xy * u_lightmap_scale", "in_uv.xy * u_lightmap_scale"}},
    {"Fog subtracts in the wrong order", " fog-order ", {"fog.fog-of-war.enabled=true"},
     .interpose = use_turned_equation},
    {"Alpha not cleared", " alpha-not-cleared ", .interpose = use_clear_without_alpha},
    {"SSAO reads non-linear depth", " ssao ", {"ssao.enabled=true"},
     .glsl = {"return vec4(v_depth,", "return vec4(gl_FragCoord.z,"}},
    {"FXAA has a stale texel size", " fxaa ", {"fxaa.enabled=true"},
     .glsl = {"(gl_FragCoord.xy + offset) * texel_size",
              "(gl_FragCoord.xy + offset * 1.5) * texel_size"}},
    {"MSAA resolve takes sample 0", " msaa-resolve ", {"scene.msaa=4"},
     .interpose = use_blit_sample_0},
};
// clang-format on
const size_t porting_bug_count = COUNT_OF(porting_bugs);

static kt_outcome render(void *state, const kt_frame *frame, kt_error *error) {
    current.width = frame->width;
    current.height = frame->height;
    return current.gl.render(state, frame, error);
}

static bool read_output(void *state, uint8_t *pixels, kt_error *error) {
    const bool read = current.gl.read(state, pixels, error);
    if (read && current.bug->misread) {
        current.bug->misread(pixels, current.width, current.height);
    }
    return read;
}

static void close_buggy(void *state) {
    current.gl.close(state);
    restore_entry_points();
    for (size_t pair = 0; pair < 2; pair++) {
        if (current.bug->glsl[2 * pair] && !current.edited[pair]) {
            FAIL_TEST("no twin has the text \"%s\"", current.bug->glsl[2 * pair]);
        }
    }
}

kt_backend open_buggy_gl(const porting_bug *bug) {
    current.gl = open_gl((kt_gl_desc){0});
    current.bug = bug;
    current.edited[0] = current.edited[1] = false;
    epoxy_glShaderSource = edited_source;
    if (bug->interpose) {
        bug->interpose();
    }
    kt_backend buggy = current.gl;
    buggy.render = render;
    buggy.read = read_output;
    buggy.close = close_buggy;
    return buggy;
}

#else
const porting_bug porting_bugs[] = {{.name = "none"}};
const size_t porting_bug_count = 1;

kt_backend open_buggy_gl(const porting_bug *bug) {
    (void)bug;
    return open_gl((kt_gl_desc){0});
}
#endif
