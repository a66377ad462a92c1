// A built shader file in this process, with its twins.
#include "base/base.h"
#include "plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct kt_shader_file {
    void *library;
    kt_shader_list list;
    kt_user_shader *twins;
    char *inputs, *twin_paths; // one path a line
    kt_cache_key contents;
};

void kt_shader_file_close(kt_shader_file *file) {
    if (!file) {
        return;
    }
    for (uint32_t i = 0; file->twins && i < file->list.count; i++) {
        free((void *)file->twins[i].glsl);
    }
    if (file->library) {
        (void)dlclose(file->library);
    }
    free(file->twins);
    free(file->inputs);
    free(file->twin_paths);
    free(file);
}

// The path stays as the user sees it, through any link, so that its neighbours are the same.
static bool find_source(kt_shader_build *build, kt_error *error) {
    kt_bytes bytes;
    if (!kt_file_read(build->name, KT_MAX_SOURCE_BYTES, &bytes, error)) {
        return false;
    }
    const bool has_content = kt_file_has_content(bytes.data, bytes.size, build->name, error);
    const bool is_text = strlen((const char *)bytes.data) == bytes.size;
    free(bytes.data);
    if (!has_content || !is_text) {
        return has_content && KT_FAIL(error,
                                      "%s is not C source in UTF-8; is it UTF-16, or "
                                      "compiled already?",
                                      build->name);
    }
    kt_path here;
    if (build->name[0] == '/') {
        (void)snprintf(build->source.text, sizeof build->source.text, "%s", build->name);
    } else if (realpath(".", here.text)) {
        build->source = kt_path_in(here.text, build->name, "");
    } else {
        return KT_FAIL(error, "cannot find the current folder: %s", strerror(errno));
    }
    return !strchr(build->source.text, '\n') ||
           KT_FAIL(error, "the path of a shader file cannot hold a line break");
}

static bool open_library(kt_shader_file *file, const kt_shader_build *build, kt_error *error) {
    file->library = dlopen(build->library.text, RTLD_NOW | RTLD_LOCAL);
    if (!file->library) {
        return KT_FAIL(error, "%s: cannot load its build: %s", build->name, dlerror());
    }
    const kt_shader_list *list = dlsym(file->library, "kt_user_shader_list");
    if (!list) {
        return KT_FAIL(error, "%s lists no shaders; end it with KT_SHADER_LIST({&my_shader});",
                       build->name);
    }
    file->contents = build->contents;
    file->list = (kt_shader_list){list->items, list->count, file->contents.text};
    kt_scene *trial = kt_scene_create(build->context, build->name, error);
    const bool usable = trial && kt_scene_use_shaders(trial, list, error);
    kt_scene_destroy(trial);
    return usable || KT_FAIL(error, "%s: %s", build->name, error->message);
}

static bool read_twins(kt_shader_file *file, const char *source, kt_error *error) {
    size_t size;
    file->twins = calloc(file->list.count, sizeof *file->twins);
    FILE *paths = file->twins ? open_memstream(&file->twin_paths, &size) : NULL;
    if (!paths) {
        return KT_FAIL(error, "out of memory");
    }
    bool read = true;
    for (uint32_t i = 0; read && i < file->list.count; i++) {
        const kt_shader *shader = file->list.items[i].shader;
        char *glsl;
        read = kt_twin_read(source, shader->name, paths, &glsl, error);
        file->twins[i] = (kt_user_shader){shader, glsl};
    }
    if (fclose(paths) != 0) {
        return KT_FAIL(error, "out of memory");
    }
    return read;
}

kt_shader_file *kt_shader_file_load(kt_context *context, const char *path, FILE *messages,
                                    kt_error *error) {
    KT_STANDARD_MODE;
    kt_error why = {"out of memory"};
    kt_shader_build build = {.context = context, .name = path, .messages = messages};
    kt_shader_file *file = calloc(1, sizeof *file);
    if (file && find_source(&build, &why) && kt_shader_build_run(&build, &why) &&
        open_library(file, &build, &why) && read_twins(file, build.source.text, &why)) {
        file->inputs = build.inputs;
        return file;
    }
    free(build.inputs);
    kt_shader_file_close(file);
    kt_error_set(error, "%s", why.message);
    return NULL;
}

const char *kt_shader_file_inputs(const kt_shader_file *file) {
    return file->inputs;
}

static bool lists_file(const char *lines, const char *file) {
    kt_path path;
    while (kt_next_path(&lines, &path)) {
        if (kt_same_file(path.text, file)) {
            return true;
        }
    }
    return false;
}

bool kt_shader_file_allows_output(const kt_shader_file *file, const char *output, kt_error *error) {
    return !output || !(lists_file(file->inputs, output) || lists_file(file->twin_paths, output)) ||
           KT_FAIL(error, "%s is a source of the shaders, so it cannot be written", output);
}

const kt_shader_list *kt_shader_file_list(const kt_shader_file *file) {
    return file ? &file->list : NULL;
}

kt_user_shaders kt_shader_file_twins(const kt_shader_file *file) {
    return file ? (kt_user_shaders){file->twins, file->list.count} : (kt_user_shaders){0};
}
