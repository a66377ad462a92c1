#include "front.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MACRO_BYTES = 1024 };
enum { MAX_OPERATORS = 1 << 17, MAX_MESSAGES = 5, LINE_MASK = (1 << KT_GLSL_LINE_BITS) - 1 };

const char *const kt_glsl_part_suffixes[] = {"", " (prologue)", " (epilogue)"};

// Without a BOM, and with each line ended by \n alone.
static void copy_plainly(char *to, const char *from, size_t size) {
    for (size_t at = size >= 3 && !memcmp(from, "\xEF\xBB\xBF", 3) ? 3 : 0; at < size; at++) {
        if (from[at] != '\r' || at + 1 == size || from[at + 1] != '\n') {
            *to++ = (char)(from[at] == '\r' ? '\n' : from[at]);
        }
    }
    *to = '\0';
}

void kt_glsl_blank_comments(char *text) {
    for (char *at = text; *at; at++) {
        size_t length = at[0] == '\\' && at[1] == '\n' ? 2 : 0;
        if (at[0] == '/' && at[1] == '/') {
            length = strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            length = end ? (size_t)(end + 2 - at) : strlen(at);
        }
        memset(at, ' ', length);
    }
}

char *kt_glsl_plain_and_bare(const char *text, size_t size) {
    char *plain = malloc(2 * (size + 1));
    if (plain) {
        copy_plainly(plain, text, size);
        size = strlen(plain) + 1;
        kt_glsl_blank_comments(memcpy(plain + size, plain, size));
    }
    return plain;
}

const char *kt_glsl_after_directive(const char *line, const char *name) {
    line += *line == '#' ? 1 + strspn(line + 1, " \t") : strlen(line);
    return strncmp(line, name, strlen(name)) == 0 ? line + strlen(name) : NULL;
}

// The length of a #line that has only decimal numbers, or 0.
static size_t plain_line_directive(const char *line) {
    const char *numbers = kt_glsl_after_directive(line, "line");
    int end = 0;
    // NOLINTNEXTLINE(cert-err34-c): nothing is converted
    (void)(numbers && sscanf(numbers, "%*[ \t]%*9[0-9]%n%*[ \t]%*9[0-9]%n", &end, &end));
    return end && strchr("\r\n", numbers[(size_t)end + strspn(numbers + end, " \t")])
               ? (size_t)(numbers + end - line)
               : 0;
}

char *kt_glsl_without_lines(const kt_glsl_source *source) {
    const size_t bytes = strnlen(source->data, source->size ? source->size : KT_GLSL_MAX_BYTES + 1);
    char *text = calloc(bytes + 1, 1);
    if (text) {
        memcpy(text, source->data, bytes);
    }
    bool has_any = false;
    if (text && (!source->size || bytes == source->size) && !strstr(text, "__LINE__") &&
        !strstr(text, "__FILE__")) {
        char *version = strstr(text, "#version");
        for (char *line = version ? version : text; *(line += strspn(line, " \t\r\n"));
             line += strcspn(line, "\r\n")) {
            const size_t length = *line == '#' ? plain_line_directive(line) : 0;
            memset(line, ' ', length);
            has_any |= length > 0;
        }
    }
    if (!has_any) {
        free(text);
    }
    return has_any ? text : NULL;
}

// After the last #extension before the code, and outside any #if.
static size_t place_of_prologue(const char *bare) {
    size_t place = 0;
    int depth = 0;
    bool is_due = false;
    for (const char *line = bare; *(line += strspn(line, " \t\n")) == '#';) {
        depth += !!kt_glsl_after_directive(line, "if") - !!kt_glsl_after_directive(line, "endif");
        is_due |= kt_glsl_after_directive(line, "extension") != NULL;
        line += strcspn(line, "\n");
        if (is_due && depth == 0) {
            place = (size_t)(line - bare) + (*line != '\0');
            is_due = false;
        }
    }
    return place;
}

bool kt_glsl_only_calls(const char *bare, const char *function) {
    const char *at = strstr(bare, function);
    bool calls = at;
    for (; calls && at; at = strstr(at + 1, function)) {
        const char *end = at;
        while (end > bare && isspace((uint8_t)end[-1])) {
            end--;
        }
        calls = end == bare || !(isalnum((uint8_t)end[-1]) || strchr("_]", end[-1])) ||
                (end - bare >= 6 && strncmp(end - 6, "return", 6) == 0);
    }
    return calls;
}

// For the functions of desktop GLSL that glslang has no code for. Its ftransform() crashes it.
static void write_macros(const kt_glsl_source *source, const char *bare, char macros[MACRO_BYTES]) {
    static const char *const noises[][2] = {
        {"noise1", "float"}, {"noise2", "vec2"}, {"noise3", "vec3"}, {"noise4", "vec4"}};
    if (strstr(bare, "ftransform") && !strstr(bare, "vec4 ftransform")) {
        (void)snprintf(macros, MACRO_BYTES,
                       "#define ftransform() (gl_ModelViewProjectionMatrix * gl_Vertex)\n");
    }
    for (size_t row = 0; row < sizeof noises / sizeof *noises; row++) {
        bool is_built_in = kt_glsl_only_calls(bare, noises[row][0]);
        for (const kt_glsl_include *own = source->includes; own && own->name; own++) {
            is_built_in &= !strstr(own->text, noises[row][0]);
        }
        if (is_built_in) {
            const size_t used = strlen(macros);
            (void)snprintf(macros + used, MACRO_BYTES - used, "#define %s(x) ((x), %s(0))\n",
                           noises[row][0], noises[row][1]);
        }
    }
}

static char *join(const kt_glsl_source *source, uint32_t first_line, char *text, const char *bare) {
    // glslang wants #version on the first line, and nothing before it.
    const char *start = bare + strspn(bare, " \t\n"),
               *own = kt_glsl_after_directive(start, "version");
    const char *version = own ? own : source->version ? source->version : "110";
    const int version_length = (int)strcspn(version, "\n");
    for (const char *at = start; own && at < own + version_length; at++) {
        text[at - bare] = (char)(*at == ' ' ? text[at - bare] : ' ');
    }
    const size_t place = place_of_prologue(bare);
    uint32_t line = first_line;
    for (size_t at = 0; at < place; at++) {
        line += text[at] == '\n';
    }
    // Desktop GLSL before 3.30 gives #line's number to the directive's own line.
    const long number = strtol(version, NULL, 10);
    const uint32_t early = number != 100 && number < 300;
    const char *prologue = source->prologue ? source->prologue : "";
    const char *epilogue = source->epilogue ? source->epilogue : "";
    char macros[MACRO_BYTES] = "";
    if (number != 100 && number != 300) {
        write_macros(source, bare, macros);
    }
    const size_t size = strlen(text) + strlen(prologue) + strlen(epilogue) +
                        (size_t)version_length + MACRO_BYTES + 128;
    char *joined = malloc(size);
    if (joined) {
        (void)snprintf(joined, size,
                       "#version %.*s\n%s#line %u\n%.*s\n#line %u\n%s\n#line %u\n%s\n\n",
                       version_length, version, macros, first_line - early, (int)place, text,
                       (1 << KT_GLSL_LINE_BITS) + 1 - early, prologue, line - early, text + place);
    }
    if (joined && *epilogue) {
        const size_t length = strlen(joined);
        (void)snprintf(joined + length, size - length, "#line %u\n%s\n",
                       (2 << KT_GLSL_LINE_BITS) + 1 - early, epilogue);
    }
    return joined;
}

char *kt_glsl_join_text(const kt_glsl_source *source, kt_error *error) {
    return kt_glsl_join_unit(source, 1, error);
}

char *kt_glsl_join_unit(const kt_glsl_source *source, uint32_t first_line, kt_error *error) {
    const char *name = kt_glsl_name_of(source);
    const size_t size = source->size ? source->size : strlen(source->data);
    if (size > KT_GLSL_MAX_BYTES) {
        kt_error_set(error, "%s: the shader is longer than the limit of %d bytes", name,
                     KT_GLSL_MAX_BYTES);
        return NULL;
    }
    if (memchr(source->data, 0, size)) {
        kt_error_set(error, "%s: it has a zero byte, so it is neither UTF-8 text nor SPIR-V", name);
        return NULL;
    }
    char *text = kt_glsl_plain_and_bare(source->data, size);
    char *joined = text ? join(source, first_line, text, text + strlen(text) + 1) : NULL;
    if (!joined) {
        kt_error_set(error, "%s: out of memory", name);
    }
    free(text);
    if (joined && source->includes) {
        text = joined;
        joined = kt_glsl_expand_includes(source, text, error);
        free(text);
    }
    if (joined) {
        kt_glsl_hide_extensions(joined);
    }
    return joined;
}

static const char *file_of(const kt_glsl_source *source, unsigned long line) {
    const char *included = kt_glsl_part_file(source, (uint32_t)(line >> KT_GLSL_LINE_BITS));
    return included ? included : kt_glsl_name_of(source);
}

static const char *suffix_of(unsigned long line) {
    const unsigned long part = line >> KT_GLSL_LINE_BITS;
    return kt_glsl_part_suffixes[part < KT_GLSL_PART_COUNT ? part : 0];
}

bool kt_glsl_fail_at(const kt_glsl_source *source, const char *text, const char *place,
                     const char *cause, kt_error *error) {
    const long version = strtol(text + strcspn(text, "0123456789"), NULL, 10);
    unsigned long line = 1;
    for (const char *at = text; at < place; at++) {
        if (*at == '#' && strncmp(at, "#line ", 6) == 0) {
            line = strtoul(at + 6, NULL, 10) - (version == 100 || version >= 300);
        }
        line += *at == '\n';
    }
    return KT_FAIL(error, "%s%s:%lu: %s", file_of(source, line), suffix_of(line), line & LINE_MASK,
                   cause);
}

bool kt_glsl_check_text(const kt_glsl_source *source, const char *text, kt_error *error) {
    int depth = 0, operators = 0;
    for (const char *at = text; *at; at++) {
        depth += !!strchr("([{", *at) - (depth > 0 && strchr(")]}", *at));
        operators = *at == ';' ? 0 : operators + !!strchr("+-*/%&|^<>=!~?.,[", *at);
        if (depth > KT_GLSL_MAX_NESTING || operators > MAX_OPERATORS) {
            const bool is_deep = depth > KT_GLSL_MAX_NESTING;
            kt_error cause;
            kt_error_set(&cause, "%s the limit of %d",
                         is_deep ? "brackets nest deeper than" : "a statement's operators pass",
                         is_deep ? KT_GLSL_MAX_NESTING : MAX_OPERATORS);
            return kt_glsl_fail_at(source, text, at, cause.message, error);
        }
    }
    return true;
}

void kt_glsl_explain(const kt_glsl_source *source, const char *log, kt_error *error) {
    kt_error all = {""};
    const char *name = kt_glsl_name_of(source);
    int count = 0;
    for (const char *at = log; count < MAX_MESSAGES && (at = strstr(at, "ERROR: "));) {
        at += strlen("ERROR: ");
        char *after_string, *after_line = NULL;
        (void)strtoul(at, &after_string, 10);
        const bool has_line = after_string > at && *after_string == ':';
        const unsigned long line = has_line ? strtoul(after_string + 1, &after_line, 10) : 0;
        const char *cause = has_line ? after_line + strspn(after_line, ": ") : at;
        cause += strncmp(cause, "'' :", 4) == 0 ? 4 + strspn(cause + 4, " ") : 0;
        int length = (int)strcspn(cause, "\n");
        // The linker names a function on the next line.
        const char *more = strncmp(cause + length, "\n    ", 5) == 0 ? cause + length + 4 : "";
        while (length > 0 && cause[length - 1] == ' ') {
            length--;
        }
        if ((after_string > at && !has_line) || strncmp(cause, "compilation terminated", 22) == 0) {
            continue;
        }
        const char *separator = count++ ? "\n" : "";
        if (has_line) {
            kt_error_set(&all, "%s%s%s%s:%lu: %.*s", all.message, separator, file_of(source, line),
                         suffix_of(line), line & LINE_MASK, length, cause);
        } else {
            kt_error_set(&all, "%s%s%s: %.*s%.*s", all.message, separator, name, length, cause,
                         (int)strcspn(more, "(\n"), more);
        }
    }
    if (count) {
        kt_error_set(error, "%s", all.message);
    } else {
        kt_error_set(error, "%s: %.*s", name, (int)strcspn(log, "\n"), log);
    }
}
