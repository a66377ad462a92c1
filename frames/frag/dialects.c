// What Shadertoy and The Book of Shaders put around a file, and the version that it leaves unsaid.
#include "code.h"
#include "frag.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *type, *name, *length;
} shadertoy_uniforms[] = {{"sampler2D", "iChannel0", ""},
                          {"sampler2D", "iChannel1", ""},
                          {"sampler2D", "iChannel2", ""},
                          {"sampler2D", "iChannel3", ""},
                          {"vec3", "iChannelResolution", "[4]"},
                          {"float", "iChannelTime", "[4]"},
                          {"vec3", "iResolution", ""},
                          {"float", "iTime", ""},
                          {"float", "iGlobalTime", ""},
                          {"float", "iTimeDelta", ""},
                          {"float", "iFrameRate", ""},
                          {"int", "iFrame", ""},
                          {"vec4", "iMouse", ""},
                          {"vec4", "iDate", ""},
                          {"float", "iSampleRate", ""}};

enum { CHANNELS = 4 }; // which come first

// Shadertoy shows no alpha, so many of its shaders leave it at anything.
static const char shadertoy_main[] = "out vec4 kt_color;\n"
                                     "void main() {\n"
                                     "    vec4 kt_image = vec4(0, 0, 0, 1);\n"
                                     "    mainImage(kt_image, gl_FragCoord.xy);\n"
                                     "    kt_color = vec4(kt_image.rgb, 1);\n"
                                     "}";

// The site once had WebGL 1, whose browsers let these through.
static const char shadertoy_head[] =
    "#extension GL_EXT_shader_non_constant_global_initializers : enable\n"
    "#define HW_PERFORMANCE 1\n"
    "precision highp float;\n"
    "precision highp int;\n";
static const char *const old_functions[][2] = {
    {"texture2D", "texture"}, {"textureCube", "texture"}, {"texture2DLodEXT", "textureLod"}};

// It takes the name of the varying twice.
#define TEXCOORD_STAGE                     \
    "#if __VERSION__ >= 130\n"             \
    "#define attribute in\n"               \
    "#define varying out\n"                \
    "#endif\n"                             \
    "attribute vec4 kt_corner;\n"          \
    "varying vec2 %s;\n"                   \
    "void main() {\n"                      \
    "    %s = kt_corner.xy * 0.5 + 0.5;\n" \
    "    gl_Position = kt_corner;\n"       \
    "}\n"

// An error without a line comes after the whole text has been read.
static long line_of(const kt_error *error, const char *path) {
    const size_t length = strlen(path);
    const long line = strncmp(error->message, path, length) == 0 && error->message[length] == ':'
                          ? strtol(error->message + length + 1, NULL, 10)
                          : -1;
    return line ? line : LONG_MAX;
}

// Of two ways to read a text, the one that came further knows the real mistake.
static void keep_further(kt_error *kept, const kt_error *other, const char *path) {
    *kept = line_of(other, path) > line_of(kept, path) ? *other : *kept;
}

// `cubes` has a bit for each channel.
static kt_glsl_program *compile_image(kt_glsl_desc desc, const char *code, uint32_t cubes,
                                      kt_error *error) {
    char prologue[2048];
    (void)snprintf(prologue, sizeof prologue, "%s", shadertoy_head);
    for (size_t i = 0; i < sizeof old_functions / sizeof *old_functions; i++) {
        const size_t used = strlen(prologue);
        if (kt_code_has_function(code, old_functions[i][0])) {
            (void)snprintf(prologue + used, sizeof prologue - used, "#define %s %s\n",
                           old_functions[i][0], old_functions[i][1]);
        }
    }
    for (size_t i = 0; i < sizeof shadertoy_uniforms / sizeof *shadertoy_uniforms; i++) {
        const size_t used = strlen(prologue);
        if (!kt_code_declares(code, "uniform", shadertoy_uniforms[i].name)) {
            (void)snprintf(prologue + used, sizeof prologue - used, "uniform highp %s %s%s;\n",
                           cubes >> i & 1 ? "samplerCube" : shadertoy_uniforms[i].type,
                           shadertoy_uniforms[i].name, shadertoy_uniforms[i].length);
        }
    }
    desc.fragment.version = "300 es";
    desc.fragment.prologue = prologue;
    desc.fragment.epilogue = shadertoy_main;
    return kt_glsl_compile(&desc, error);
}

// The site keeps the kind of a channel outside the text. So each choice of cubes is tried, and a
// channel is one only if the text needs that.
static kt_glsl_program *compile_shadertoy(kt_glsl_desc desc, const char *code, kt_error *error) {
    uint32_t unnamed = 0;
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        unnamed |= (uint32_t)!kt_code_find(code, shadertoy_uniforms[channel].name) << channel;
    }
    kt_error furthest, own;
    kt_glsl_program *program = compile_image(desc, code, 0, &furthest);
    for (uint32_t cubes = 1; !program && cubes < 1 << CHANNELS; cubes++) {
        if (!(cubes & unnamed) && !(program = compile_image(desc, code, cubes, &own))) {
            keep_further(&furthest, &own, desc.fragment.name);
        }
    }
    if (!program) {
        kt_error_set(error, "%s", furthest.message);
    }
    return program;
}

static kt_glsl_program *compile_as(kt_glsl_desc desc, const char *code, const char *version,
                                   kt_error *error) {
    desc.fragment.version = version;
    char name[KT_CODE_NAME_BYTES], stage[sizeof TEXCOORD_STAGE + 2 * sizeof name];
    if (kt_code_find_vec2(code, "varying", name) || kt_code_find_vec2(code, "in", name)) {
        (void)snprintf(stage, sizeof stage, TEXCOORD_STAGE, name, name);
        desc.vertex = (kt_glsl_source){.name = "the screen", .data = stage, .version = version};
    }
    return kt_glsl_compile(&desc, error);
}

// Without #version, a browser takes a text as ES 1.00, and a desktop driver as 1.10, with the
// conversions of 1.20.
static kt_glsl_program *compile_unversioned(kt_glsl_desc desc, const char *code, kt_error *error) {
    kt_error as_es, as_desktop;
    desc.fragment.prologue = "#extension GL_OES_standard_derivatives : enable\n"
                             "precision highp float;";
    kt_glsl_program *program = compile_as(desc, code, "100", &as_es);
    desc.fragment.prologue = NULL;
    if (!program && !(program = compile_as(desc, code, "120", &as_desktop))) {
        keep_further(&as_es, &as_desktop, desc.fragment.name);
        kt_error_set(error, "%s", as_es.message);
    }
    return program;
}

static kt_glsl_program *compile_main(kt_glsl_desc desc, const char *code, kt_error *error) {
    char version[32];
    return sscanf(code, " # version %31[^\r\n]", version) == 1
               ? compile_as(desc, code, version, error)
               : compile_unversioned(desc, code, error);
}

// `code` is the text without its comments.
static kt_glsl_program *compile_text(kt_glsl_desc desc, const char *code, kt_error *error) {
    const bool is_toy = kt_code_has_function(code, "mainImage");
    if (is_toy && !kt_code_has_function(code, "main")) {
        return compile_shadertoy(desc, code, error);
    }
    if (!kt_code_find(code, "main")) {
        kt_error_set(error, "%s: the shader has neither main() nor Shadertoy's mainImage()",
                     desc.fragment.name);
        return NULL;
    }
    // A text for several hosts may keep its main() under an #if.
    kt_glsl_program *program = compile_main(desc, code, error);
    kt_error ignored;
    return program || !is_toy ? program : compile_shadertoy(desc, code, &ignored);
}

// SPIR-V goes by location, not by name.
static kt_glsl_program *compile_spirv(kt_glsl_desc desc, kt_error *error) {
    kt_glsl_program *program = kt_glsl_compile(&desc, error);
    desc.vertex = (kt_glsl_source){.name = "the screen",
                                   .data = "#version 410\n"
                                           "in vec4 kt_corner;\n"
                                           "layout(location = 0) out vec2 kt_uv;\n"
                                           "void main() {\n"
                                           "    kt_uv = kt_corner.xy * 0.5 + 0.5;\n"
                                           "    gl_Position = kt_corner;\n"
                                           "}\n"};
    kt_error ignored;
    return program ? program : kt_glsl_compile(&desc, &ignored);
}

static kt_glsl_program *compile_bytes(const char *path, kt_bytes *bytes, kt_error *error) {
    const bool is_spirv = kt_glsl_is_spirv(bytes->data, bytes->size);
    if (!is_spirv && kt_path_ends_with(path, ".spv")) {
        kt_error_set(error, "%s: it does not start as SPIR-V does", path);
        return NULL;
    }
    if (!is_spirv && !kt_text_decode(bytes, path, error)) {
        return NULL;
    }
    const kt_glsl_desc desc = {.name = kt_base_name(path),
                               .fragment = {.name = path, .data = bytes->data, .size = bytes->size},
                               .attributes =
                                   (const kt_glsl_binding[]){{"kt_corner", KT_POSITION}, {0}}};
    if (is_spirv) {
        return compile_spirv(desc, error);
    }
    // The compiler has the words for a zero byte in a text.
    if (memchr(bytes->data, 0, bytes->size)) {
        return kt_glsl_compile(&desc, error);
    }
    char *code = strdup((const char *)bytes->data);
    if (!code) {
        kt_error_set(error, "%s: out of memory", path);
        return NULL;
    }
    kt_glsl_blank_comments(code);
    kt_glsl_program *program = compile_text(desc, code, error);
    free(code);
    return program;
}

kt_glsl_program *kt_frag_compile(const char *path, kt_error *error) {
    kt_bytes bytes;
    // UTF-16 takes twice the room.
    kt_glsl_program *program = kt_file_read(path, 2 * (size_t)KT_GLSL_MAX_BYTES, &bytes, error) &&
                                       kt_file_has_content(bytes.data, bytes.size, path, error)
                                   ? compile_bytes(path, &bytes, error)
                                   : NULL;
    free(bytes.data);
    if (!program && error && strstr(error->message, " vertex shader")) {
        kt_error_set(error, "%s; without one, a shader may have a single vec2 varying",
                     error->message);
    }
    return program;
}
