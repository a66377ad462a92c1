// Reads the GLSL twins that lie beside a shader file, with their #include lines replaced.
#include "../gl/glsl.h"
#include "base/base.h"
#include "plugin.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_INCLUDES = 64, NAME_BYTES = 256 };

typedef struct expansion {
    FILE *text, *paths;
    int includes;
    kt_error *error;
} expansion;

// NULL when out of memory.
static char *try_beside(const expansion *out, const char *file, const char *name, bool *exists) {
    char *path = kt_path_beside(file, name);
    *exists = path && access(path, F_OK) == 0;
    if (path) {
        (void)fprintf(out->paths, "%s\n", path);
    }
    return path;
}

static bool include_stock(const expansion *out, const char *from, const char *name) {
    const char *dot = strrchr(name, '.');
    char stem[NAME_BYTES];
    (void)snprintf(stem, sizeof stem, "%.*s", dot ? (int)(dot - name) : 0, name);
    const char *stock = kt_gl_source(stem);
    return stock ? fputs(stock, out->text) >= 0
                 : KT_FAIL(out->error, "%s: cannot find \"%s\" to include", from, name);
}

static bool expand(expansion *out, const char *path);

// The user's file of that name, or else Karat's.
// NOLINTNEXTLINE(misc-no-recursion): MAX_INCLUDES bounds it
static bool include(expansion *out, const char *from, const char *name) {
    if (++out->includes > MAX_INCLUDES) {
        return KT_FAIL(out->error, "%s: more than %d includes", from, MAX_INCLUDES);
    }
    bool exists;
    char *path = try_beside(out, from, name, &exists);
    const bool expanded = exists ? expand(out, path) : path && include_stock(out, from, name);
    free(path);
    return expanded;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool expand(expansion *out, const char *path) {
    kt_bytes bytes;
    char *text = kt_text_read(path, KT_MAX_SOURCE_BYTES, &bytes, out->error);
    bool expanded = text != NULL;
    for (const char *line; expanded && (line = kt_line_cut(&text));) {
        char name[NAME_BYTES];
        expanded = sscanf(line, " # include \"%255[^\"]", name) == 1
                       ? include(out, path, name)
                       : fprintf(out->text, "%s\n", line) >= 0;
    }
    free(bytes.data);
    return expanded;
}

bool kt_twin_read(const char *source, const char *name, FILE *paths, char **text, kt_error *error) {
    kt_path file;
    (void)snprintf(file.text, sizeof file.text, "%s.glsl", name);
    expansion out = {.paths = paths, .error = error};
    bool exists;
    size_t size;
    char *path = try_beside(&out, source, file.text, &exists);
    *text = NULL;
    kt_error_set(error, "out of memory");
    out.text = exists ? open_memstream(text, &size) : NULL;
    bool read = exists ? out.text && expand(&out, path) : path != NULL;
    read = (!out.text || fclose(out.text) == 0) && read;
    free(path);
    return read;
}
