// Replaces each #include line by its text, which then counts its own lines as one more part.
#include "front.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct expansion {
    const kt_glsl_include *includes;
    uint32_t early; // 1 where #line gives its number to the directive's own line
    uint64_t open;  // a bit for each include that is being expanded
    char *text;
    size_t size, room;
    bool failed, is_long;
} expansion;

static void append(expansion *out, const char *bytes, size_t count) {
    out->is_long |= out->size + count > KT_GLSL_MAX_BYTES;
    out->failed |= out->is_long;
    if (!out->failed && (!out->text || out->size + count >= out->room)) {
        out->room = 2 * (out->size + count) + 1;
        char *grown = realloc(out->text, out->room);
        out->text = grown ? grown : out->text;
        out->failed = !grown;
    }
    if (!out->failed) {
        memcpy(out->text + out->size, bytes, count);
        out->size += count;
        out->text[out->size] = '\0';
    }
}

static void number_next_line(expansion *out, uint32_t line) {
    char directive[32];
    append(out, directive,
           (size_t)snprintf(directive, sizeof directive, "#line %u\n", line - out->early));
}

static void expand(expansion *out, const char *given, uint32_t line);

// What is missing is an error only where no #if leaves it out.
// NOLINTNEXTLINE(misc-no-recursion): no include is open twice
static void include(expansion *out, const char *name, size_t length) {
    for (uint32_t index = 0; index < KT_GLSL_MAX_INCLUDES && out->includes[index].name; index++) {
        const kt_glsl_include *own = &out->includes[index];
        if (strlen(own->name) != length || memcmp(own->name, name, length) != 0) {
            continue;
        }
        if (!(out->open >> index & 1)) {
            const uint32_t first = ((KT_GLSL_PART_COUNT + index) << KT_GLSL_LINE_BITS) + 1;
            out->open ^= UINT64_C(1) << index;
            number_next_line(out, first);
            expand(out, own->text, first);
            out->open ^= UINT64_C(1) << index;
        }
        return;
    }
    static const char missing[] = "#error there is no file to include named \"";
    append(out, missing, sizeof missing - 1);
    append(out, name, length);
    append(out, "\"\n", 2);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void expand(expansion *out, const char *given, uint32_t line) {
    char *text = out->failed ? NULL : kt_glsl_plain_and_bare(given, strlen(given));
    out->failed |= !text;
    const size_t size = text ? strlen(text) : 0;
    for (size_t at = 0, end; at < size && !out->failed; at = end + 1, line++) {
        end = at + strcspn(text + at, "\n");
        char *bare = text + size + 1 + at;
        bare[end - at] = '\0';
        bare += strspn(bare, " \t");
        const char *name = kt_glsl_after_directive(bare, "include");
        const char *number = kt_glsl_after_directive(bare, "line");
        name = name ? name + strspn(name, " \t") : NULL;
        if (name && *name == '"') {
            include(out, name + 1, strcspn(name + 1, "\""));
        } else {
            append(out, text + at, end - at);
            append(out, "\n", 1);
        }
        line = number ? (uint32_t)strtoul(number, NULL, 10) + out->early - 1 : line;
        // The preprocessor heeds no #line in a branch that it skips.
        if (name || kt_glsl_after_directive(bare, "el") || kt_glsl_after_directive(bare, "endif")) {
            number_next_line(out, line + 1);
        }
    }
    free(text);
}

char *kt_glsl_expand_includes(const kt_glsl_source *source, const char *joined, kt_error *error) {
    const long version = version_of(joined);
    expansion out = {source->includes, .early = version != 100 && version < 300};
    expand(&out, joined, 1);
    if (!out.failed) {
        return out.text;
    }
    if (out.is_long) {
        kt_error_set(error, "%s: with its includes, it is longer than the limit of %d bytes",
                     kt_glsl_name_of(source), KT_GLSL_MAX_BYTES);
    } else {
        kt_error_set(error, "%s: out of memory", kt_glsl_name_of(source));
    }
    free(out.text);
    return NULL;
}

const char *kt_glsl_part_file(const kt_glsl_source *source, uint32_t part) {
    for (uint32_t index = 0; source->includes && source->includes[index].name; index++) {
        if (part == KT_GLSL_PART_COUNT + index) {
            return source->includes[index].name;
        }
    }
    return NULL;
}
