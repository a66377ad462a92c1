// The extensions and versions that a text may name, where glslang's are not Karat's.
#include "front.h"
#include "tokens.h"

#include <stdio.h>
#include <stdlib.h>

// glslang does not know these by name. One that it knows, and that is no longer, stands in.
#define ARRAYS_STAND_IN "GL_EXT_device_group"
#define OLD_STAND_IN "GL_EXT_debug_printf"

static const struct extension {
    const char *name, *stand_in;
} extensions[] = {{"GL_ARB_compatibility", OLD_STAND_IN},
                  {"GL_ARB_draw_buffers", "GL_EXT_multiview"},
                  {"GL_ARB_draw_instanced", NULL},
                  {"GL_ARB_explicit_attrib_location", NULL},
                  {"GL_ARB_fragment_coord_conventions", NULL},
                  {"GL_ARB_shader_bit_encoding", NULL},
                  {"GL_ARB_shader_texture_lod", NULL},
                  {"GL_ARB_texture_multisample", NULL},
                  {"GL_ARB_texture_rectangle", NULL},
                  {"GL_ARB_uniform_buffer_object", NULL},
                  {"GL_EXT_draw_buffers", "GL_EXT_frag_depth"},
                  {"GL_EXT_frag_depth", NULL},
                  {"GL_EXT_shader_texture_lod", NULL},
                  {"GL_EXT_texture_array", ARRAYS_STAND_IN},
                  {"GL_OES_standard_derivatives", NULL}};

static const struct extension *extension_named(token t) {
    for (size_t row = 0; row < sizeof extensions / sizeof *extensions; row++) {
        if (is(t, extensions[row].name)) {
            return &extensions[row];
        }
    }
    return NULL;
}

// Unlike GL_ES and GL_core_profile, it has capitals and then small letters.
static bool names_extension(token t) {
    const size_t head = strspn(t.at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return strncmp(t.at, "GL_", 3) == 0 && head > 3 && head < t.length;
}

void kt_glsl_hide_extensions(char *text) {
    for (char *line = text; (line = strchr(line, '#')); line++) {
        if (!kt_glsl_after_directive(line, "if") && !kt_glsl_after_directive(line, "elif")) {
            continue;
        }
        const char *end = line + strcspn(line, "\n");
        for (token t = after((token){line, 1}); t.at < end; t = after(t)) {
            if (names_extension(t) && (!extension_named(t) || is(t, "GL_ARB_compatibility"))) {
                t.at[0] = 'g';
            }
        }
        line += end - line - 1;
    }
}

void kt_glsl_rename_extensions(char *text) {
    const long version = strtol(text + strlen("#version"), NULL, 10);
    const bool is_es = version == 100 || (version >= 300 && version < 330);
    for (token t = {text, 0}; (t.at = strstr(t.at + t.length, "GL_"));) {
        t = after((token){t.at, 0});
        const struct extension *own = extension_named(t);
        if (own && own->stand_in && (is(t, "GL_EXT_draw_buffers") ? version == 100 : !is_es)) {
            memcpy(memset(t.at, ' ', t.length), own->stand_in, strlen(own->stand_in));
        }
    }
}

static const char array_macros[] =
    "#define texture1DArray texture\n"
    "#define texture2DArray texture\n"
    "#define texture1DArrayLod textureLod\n"
    "#define texture2DArrayLod textureLod\n"
    "#define shadow1DArray(s, at) vec4(texture(s, at))\n"
    "#define shadow2DArray(s, at) vec4(texture(s, at))\n"
    "#define shadow1DArrayLod(s, at, lod) vec4(textureLod(s, at, lod))\n";

static bool reads_old_arrays(char *text) {
    bool reads = false;
    for (token t = after((token){text, 0}); t.length && !reads; t = after(t)) {
        reads = IS_ANY(t, "sampler1DArray", "sampler2DArray", "sampler1DArrayShadow",
                       "sampler2DArrayShadow");
    }
    return reads;
}

char *kt_glsl_mend_version(char *text, bool *is_out_of_memory) {
    const long number = strtol(text + strlen("#version"), NULL, 10);
    const bool has_arrays = strstr(text, "#extension " ARRAYS_STAND_IN) && reads_old_arrays(text);
    const bool is_old = strstr(text, "#extension " OLD_STAND_IN);
    const bool has_block =
        (number == 150 || number == 330 || number == 400) && strstr(text, "gl_PerVertex");
    const char *version =
        (number == 140 && kt_glsl_only_calls(text, "inverse(")) || (number == 150 && is_old)
            ? "#version 150 compatibility"
        : number == 330 && is_old    ? "#version 330 compatibility"
        : number < 130 && has_arrays ? "#version 130"
                                     : NULL;
    if (!version && !has_arrays && !has_block) {
        return NULL;
    }
    const size_t head = strcspn(text, "\n"), size = strlen(text) + sizeof array_macros + 128;
    char *mended = malloc(size);
    *is_out_of_memory = !mended;
    if (mended) {
        (void)snprintf(mended, size, "%.*s\n%s%s%s\n", (int)(version ? strlen(version) : head),
                       version ? version : text, has_arrays ? array_macros : "",
                       has_block ? "#extension GL_ARB_separate_shader_objects : enable" : "",
                       text + head);
    }
    return mended;
}
