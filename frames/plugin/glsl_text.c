// Reads a GLSL file, and each file that it includes.
#include "../gl/glsl.h"
#include "plugin.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STOCK_FOLDER "karat/"

enum { NAME_BYTES = 256 };

// For free(), or NULL.
static char *read_text(kt_shader_text *all, const char *path, kt_error *error) {
    kt_bytes bytes;
    const char *text = kt_text_read(path, 2 * (size_t)KT_GLSL_MAX_BYTES, &bytes, error);
    char *copy = text && kt_file_has_content(text, strlen(text), path, error) ? strdup(text) : NULL;
    free(bytes.data);
    (void)fprintf(all->paths, "%s\n", path);
    return copy;
}

static const char *stock_text(const char *name) {
    name += strncmp(name, STOCK_FOLDER, strlen(STOCK_FOLDER)) == 0 ? strlen(STOCK_FOLDER) : 0;
    char stem[NAME_BYTES];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    return kt_path_ends_with(name, ".glsl") ? kt_gl_source(stem) : NULL;
}

// The user's file of that name, or else Karat's. The compiler reports one that is neither.
static bool add_include(kt_shader_text *all, const char *from, const char *name, kt_error *error) {
    char *path = from ? kt_path_beside(from, name) : NULL;
    const bool is_own = path && access(path, F_OK) == 0;
    uint32_t index = 0;
    while (index < all->count && strcmp(all->includes[index].name, name) != 0) {
        index++;
    }
    bool added = path || !from;
    if (added && index < all->count) {
        added = (is_own ? all->origins[index] && kt_same_file(all->origins[index], path)
                        : !all->origins[index]) ||
                KT_FAIL(error, "%s: \"%s\" is included elsewhere too, and is another file there",
                        from, name);
    } else if (added && (is_own || stock_text(name))) {
        added = index < KT_GLSL_MAX_INCLUDES ||
                KT_FAIL(error, "%s: more than %d includes", from, KT_GLSL_MAX_INCLUDES);
        if (added) {
            kt_glsl_include *own = &all->includes[all->count++];
            own->name = strdup(name);
            own->text = is_own ? read_text(all, path, error) : strdup(stock_text(name));
            all->origins[index] = is_own ? strdup(path) : NULL;
            added = own->name && own->text && is_own == (all->origins[index] != NULL);
        }
    }
    free(path);
    return added;
}

// Adds the text's code to `code`, and what it includes to the list.
static bool scan(kt_shader_text *all, const char *path, const char *text, FILE *code,
                 kt_error *error) {
    char *bare = strdup(text), *rest = bare;
    bool scanned = bare != NULL;
    if (bare) {
        kt_glsl_blank_comments(bare);
        (void)fprintf(code, "%s\n", bare);
    }
    for (const char *line; scanned && (line = kt_line_cut(&rest));) {
        char name[NAME_BYTES];
        scanned = sscanf(line, " # include \"%255[^\"]", name) != 1 ||
                  add_include(all, path, name, error);
    }
    free(bare);
    return scanned;
}

bool kt_shader_text_read(kt_shader_text *all, const char *path, FILE *paths, kt_error *error) {
    *all = (kt_shader_text){.paths = paths};
    kt_error_set(error, "%s: out of memory", path);
    size_t size;
    FILE *code = open_memstream(&all->code, &size);
    bool read = code && add_include(all, NULL, KT_SCENE_HEAD, error) &&
                (all->own = read_text(all, path, error)) && scan(all, path, all->own, code, error);
    for (uint32_t index = 1; read && index < all->count; index++) {
        read = scan(all, all->origins[index], all->includes[index].text, code, error);
    }
    return code && kt_text_finish(code, &all->code) && read;
}

void kt_shader_text_free(kt_shader_text *all) {
    for (uint32_t index = 0; index < all->count; index++) {
        free((char *)all->includes[index].name);
        free((char *)all->includes[index].text);
        free(all->origins[index]);
    }
    free(all->own);
    free(all->code);
}
