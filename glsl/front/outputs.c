// In ES, glslang lets only a constant index a fragment shader's output. GLSL asks that only of the
// arrays of version 3.00. So a vector is indexed through a swizzle of all its components, and
// gl_FragData becomes a plain array, which a new main() copies out.
#include "front.h"
#include "tokens.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_NAMES = KT_GLSL_MAX_OUTPUTS + 1, ROOM = 256 + 64 * KT_GLSL_MAX_OUTPUTS };

typedef struct output {
    token name;
    int size;
    bool is_array;
    int hidden_from; // the depth of braces at which another name hides it, or 0
} output;

static bool is_varying_index(token t) {
    return is(t, "[") && (is_letter(*after(t).at) || !is(after(after(t)), "]"));
}

static bool indexes_data(char *text) {
    bool indexes = false;
    for (token t = after((token){text, 0}); t.length && !indexes; t = after(t)) {
        indexes = is(t, "gl_FragData") && is(after(t), "[") &&
                  (is_varying_index(after(t)) || is_varying_index(after_index(after(t))));
    }
    return indexes;
}

static char *copy_data_out(const char *text) {
    const char *body = text + strcspn(text, "\n"), *code = body;
    while (*(code += strspn(code, " \t\n")) == '#') {
        code += strcspn(code, "\n");
    }
    const size_t size = strlen(text) + ROOM;
    char *mended = malloc(size);
    if (!mended) {
        return NULL;
    }
    size_t used = (size_t)snprintf(mended, size,
                                   "%.*s\n#define main kt_main\n#define gl_FragData kt_FragData"
                                   "%.*s mediump vec4 gl_FragData[gl_MaxDrawBuffers]; %s\n"
                                   "#undef main\n#undef gl_FragData\nvoid main() { kt_main();",
                                   (int)(body - text), text, (int)(code - body), body, code);
    for (int index = 0; index < KT_GLSL_MAX_OUTPUTS; index++) {
        used += (size_t)snprintf(mended + used, size - used, "gl_FragData[%d] = kt_FragData[%d];",
                                 index, index);
    }
    (void)snprintf(mended + used, size - used, "}\n");
    return mended;
}

char *kt_glsl_mend_data(char *text, kt_glsl_stage stage, bool *is_out_of_memory) {
    if (stage != KT_GLSL_FRAGMENT || version_of(text) != 100 || !indexes_data(text)) {
        return NULL;
    }
    char *mended = copy_data_out(text);
    *is_out_of_memory = !mended;
    return mended;
}

// From `out`, outside all brackets. Its size is 0 unless it declares vectors.
static output declared_by(token t) {
    t = after(t);
    t = IS_ANY(t, "lowp", "mediump", "highp") ? after(t) : t;
    const int size =
        t.length >= 4 && memcmp(t.at + t.length - 4, "vec", 3) == 0 ? t.at[t.length - 1] - '0' : 0;
    const token name = is(after(t), "[") ? after_index(after(t)) : after(t);
    return (output){name, size, .is_array = is(after(t), "[") || is(after(name), "[")};
}

// Where this use of the output needs a swizzle, or NULL.
static const char *place_of_swizzle(output *own, token before, token t, int braces, int brackets) {
    if (!are_alike(own->name, t) || own->name.at == t.at || is(before, ".")) {
        return NULL;
    }
    const bool declares = (is_letter(*before.at) && !IS_ANY(before, "return", "else", "do")) ||
                          is(before, "]") || (is(before, ",") && brackets == 0);
    if (declares && !own->hidden_from) {
        own->hidden_from = braces ? braces : 1;
    }
    const token index = own->is_array && is(after(t), "[") ? after_index(after(t)) : after(t);
    return !own->hidden_from && is_varying_index(index) ? index.at : NULL;
}

// Sets the byte of `sizes` at each place that needs a swizzle, and returns how many there are.
static size_t find_swizzles(char *text, char *sizes) {
    char color[] = "gl_FragColor";
    output outputs[MAX_NAMES] = {{{color, sizeof color - 1}, .size = 4}};
    size_t output_count = 1, count = 0;
    int braces = 0, brackets = 0;
    for (token before = {text, 0}, t = after((token){text, 0}); t.length;
         before = t, t = after(t)) {
        braces += is(t, "{") - is(t, "}");
        brackets += is(t, "(") - is(t, ")");
        const bool is_global = braces == 0 && brackets == 0;
        if (is_global && is(t, "out") && output_count < MAX_NAMES && declared_by(t).size) {
            outputs[output_count++] = declared_by(t);
        }
        for (output *own = outputs; own < outputs + output_count; own++) {
            if (brackets == 0 && braces < own->hidden_from && IS_ANY(t, "}", ";")) {
                own->hidden_from = 0;
            }
            const char *place = place_of_swizzle(own, before, t, braces, brackets);
            if (place) {
                sizes[place - text] = (char)own->size;
                count++;
            }
        }
    }
    return count;
}

char *kt_glsl_mend_outputs(char *text, kt_glsl_stage stage, bool *is_out_of_memory) {
    if (stage != KT_GLSL_FRAGMENT || (version_of(text) != 100 && version_of(text) != 300)) {
        return NULL;
    }
    const size_t length = strlen(text);
    char *sizes = calloc(length + 1, 1);
    const size_t count = sizes ? find_swizzles(text, sizes) : 0;
    char *mended = count ? malloc(length + count * strlen(".xyzw") + 2) : NULL, *to = mended;
    *is_out_of_memory = !sizes || (count && !mended);
    for (size_t at = 0; mended && at < length; at++) {
        for (int letter = 0; sizes[at] && letter <= sizes[at] && letter <= 4; letter++) {
            *to++ = ".xyzw"[letter];
        }
        *to++ = text[at];
    }
    if (mended) {
        memcpy(to, "\n", 2);
    }
    free(sizes);
    return mended;
}
