// The extensions and versions that a text may name, where glslang's are not Karat's.
#include "front.h"
#include "tokens.h"

#include <stdio.h>
#include <stdlib.h>

// glslang does not know these by name. One that it knows, and that is no longer, stands in.
#define ARRAYS_STAND_IN "GL_EXT_device_group"
#define OLD_STAND_IN "GL_EXT_debug_printf"
// Unlike theirs, its macro is defined in every desktop version.
#define MACRO_STAND_IN "GL_ARB_gpu_shader5"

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
        while (*end && end[-1] == '\\') {
            end += 1 + strcspn(end + 1, "\n");
        }
        for (token t = after((token){line, 1}); t.at < end; t = after(t)) {
            if (names_extension(t) && (!extension_named(t) || is(t, "GL_ARB_compatibility"))) {
                t.at[0] = 'g';
            }
        }
        line += end - line - 1;
    }
}

// The rest of the token becomes blanks.
static void overwrite(token t, const char *words) {
    for (size_t at = 0; at < t.length; at++) {
        t.at[at] = (char)(*words ? *words++ : ' ');
    }
}

void kt_glsl_rename_extensions(char *text) {
    const long version = version_of(text);
    const bool is_es = version == 100 || (version >= 300 && version < 330);
    for (token before = {text, 0}, t = after(before); t.length; before = t, t = after(t)) {
        const struct extension *own = *t.at == 'G' ? extension_named(t) : NULL;
        if (own && own->stand_in && (is(t, "GL_EXT_draw_buffers") ? version == 100 : !is_es)) {
            const bool is_macro = !is_es && !is(before, "extension") && !is(after(t), ":");
            overwrite(t, is_macro ? MACRO_STAND_IN : own->stand_in);
        }
    }
}

// Returns the end of a `defined` that asks for a macro which every text has, or NULL.
static char *end_of_question(token asks) {
    const bool has_brackets = is(after(asks), "(");
    const token name = after(has_brackets ? after(asks) : asks);
    const token last = has_brackets ? after(name) : name;
    return IS_ANY(name, "__VERSION__", "__LINE__", "__FILE__") &&
                   !memchr(asks.at, '\n', (size_t)(last.at - asks.at))
               ? last.at + last.length
               : NULL;
}

void kt_glsl_answer_defined(char *text) {
    for (token t = after((token){text, 0}); t.length; t = after(t)) {
        const char *end = IS_ANY(t, "defined", "ifdef", "ifndef") ? end_of_question(t) : NULL;
        if (end) {
            const char *answer = is(t, "defined") ? "1" : is(t, "ifdef") ? "if 1" : "if 0";
            overwrite((token){t.at, (size_t)(end - t.at)}, answer);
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

static bool names_any(char *text, const char *const *words) {
    token t = after((token){text, 0});
    while (t.length && !is_any(t, words)) {
        t = after(t);
    }
    return t.length;
}

static const char *const array_samplers[] = {"sampler1DArray", "sampler2DArray",
                                             "sampler1DArrayShadow", "sampler2DArrayShadow", NULL};
// glslang lets a geometry shader write them only from version 4.00.
static const char *const old_outputs[] = {
    "gl_FrontColor", "gl_BackColor",    "gl_FrontSecondaryColor", "gl_BackSecondaryColor",
    "gl_TexCoord",   "gl_FogFragCoord", "gl_ClipVertex",          NULL};

// Before version 3.30, #line gives its number to its own line, and from then on to the next.
static void copy_lines(char *to, const char *from, bool shifts) {
    while (*from) {
        if (shifts && strncmp(from, "\n#line ", 7) == 0) {
            char *end;
            to += snprintf(to, 32, "\n#line %lld", strtoll(from + 7, &end, 10) + 1);
            from = end;
        } else {
            *to++ = *from++;
        }
    }
    memcpy(to, "\n", 2);
}

char *kt_glsl_mend_version(char *text, kt_glsl_stage stage, bool *is_out_of_memory) {
    const token profile = after(after(after(after((token){text, 0}))));
    const long number = version_of(text);
    const bool has_arrays =
        strstr(text, "#extension " ARRAYS_STAND_IN) && names_any(text, array_samplers);
    const bool is_old = strstr(text, "#extension " OLD_STAND_IN);
    const bool has_block =
        (number == 150 || number == 330 || number == 400) && strstr(text, "gl_PerVertex");
    const bool emits_old = stage == KT_GLSL_GEOMETRY && (number == 150 || number == 330) &&
                           (is_old || is(profile, "compatibility")) && names_any(text, old_outputs);
    const char *version =
        emits_old ? "#version 400 compatibility"
        : (number == 140 && kt_glsl_only_calls(text, "inverse(")) || (number == 150 && is_old)
            ? "#version 150 compatibility"
        : number == 330 && is_old    ? "#version 330 compatibility"
        : number < 130 && has_arrays ? "#version 130"
                                     : NULL;
    if (!version && !has_arrays && !has_block) {
        return NULL;
    }
    const size_t head = strcspn(text, "\n"), size = 2 * strlen(text) + sizeof array_macros + 128;
    char *mended = malloc(size);
    *is_out_of_memory = !mended;
    if (mended) {
        (void)snprintf(mended, size, "%.*s\n%s%s", (int)(version ? strlen(version) : head),
                       version ? version : text, has_arrays ? array_macros : "",
                       has_block ? "#extension GL_ARB_separate_shader_objects : enable" : "");
        copy_lines(mended + strlen(mended), text + head, emits_old && number == 150);
    }
    return mended;
}
