// A file of shaders in this process: built C with its twins, or compiled GLSL.
#include "base/base.h"
#include "plugin.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct kt_shader_file {
    void *library;
    kt_listed_shader *compiled; // or else these, from GLSL
    uint32_t compiled_room;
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
    for (uint32_t i = 0; file->compiled && i < file->list.count; i++) {
        kt_glsl_destroy((kt_glsl_program *)kt_glsl_program_of(file->compiled[i].shader));
    }
    free(file->compiled);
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

static bool suits_scenes(const kt_shader_file *file, kt_context *context, const char *name,
                         kt_error *error) {
    kt_scene *trial = kt_scene_create(context, name, error);
    const bool usable = trial && kt_scene_use_shaders(trial, &file->list, error);
    kt_scene_destroy(trial);
    return usable || KT_FAIL(error, "%s: %s", name, error->message);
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
    return suits_scenes(file, build->context, build->name, error);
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

// A folder's other files are there to be included.
static bool add_glsl(kt_shader_file *file, const char *path, bool in_folder, FILE *paths,
                     kt_error *error) {
    kt_shader_text text;
    bool added = kt_shader_text_read(&text, path, paths, error);
    if (added && kt_shader_text_is_whole(&text)) {
        kt_listed_shader *grown =
            kt_room_for_one(file->compiled, file->list.count, &file->compiled_room, sizeof *grown);
        file->list.items = file->compiled = grown ? grown : file->compiled;
        added = grown && kt_shader_text_compile(&text, path, &grown[file->list.count], error);
        file->list.count += added;
    } else if (added && !in_folder) {
        added = KT_FAIL(error, "%s: the shader has neither vec4 pixel() nor main()", path);
    }
    kt_shader_text_free(&text);
    return added;
}

static int is_glsl(const struct dirent *entry) {
    return entry->d_name[0] != '.' && kt_path_ends_with(entry->d_name, ".glsl");
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_folder(kt_shader_file *file, const char *folder, FILE *paths, kt_error *error) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_glsl, by_name);
    if (count < 0) {
        return KT_FAIL(error, "%s: cannot read the folder: %s", folder, strerror(errno));
    }
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added &&
                add_glsl(file, kt_path_in(folder, entries[i]->d_name, "").text, true, paths, error);
        free(entries[i]);
    }
    free(entries);
    return added && (file->list.count > 0 ||
                     KT_FAIL(error, "%s: no NAME.glsl in the folder is a shader", folder));
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool load_glsl(kt_shader_file *file, kt_context *context, const char *path,
                      kt_error *error) {
    size_t size;
    FILE *paths = open_memstream(&file->inputs, &size);
    const bool added = paths && (is_folder(path) ? add_folder(file, path, paths, error)
                                                 : add_glsl(file, path, false, paths, error));
    if (!paths || !kt_text_finish(paths, &file->inputs) || !added) {
        return false;
    }
    file->contents = kt_cache_key_of_files(file->inputs);
    file->list.source_hash = file->contents.text;
    return suits_scenes(file, context, path, error);
}

static bool load_c(kt_shader_file *file, kt_shader_build *build, kt_error *error) {
    const bool loaded = find_source(build, error) && kt_shader_build_run(build, error) &&
                        open_library(file, build, error) &&
                        read_twins(file, build->source.text, error);
    file->inputs = build->inputs;
    return loaded;
}

kt_shader_file *kt_shader_file_load(kt_context *context, const char *path, FILE *messages,
                                    kt_error *error) {
    KT_STANDARD_MODE;
    kt_error why = {"out of memory"};
    kt_shader_build build = {.context = context, .name = path, .messages = messages};
    kt_shader_file *file = calloc(1, sizeof *file);
    const bool in_glsl =
        is_folder(path) || kt_path_ends_with(path, ".glsl") || kt_path_ends_with(path, ".frag");
    if (file && (in_glsl ? load_glsl(file, context, path, &why) : load_c(file, &build, &why))) {
        return file;
    }
    kt_shader_file_close(file);
    kt_error_set(error, "%s", why.message);
    return NULL;
}

const char *kt_shader_file_inputs(const kt_shader_file *file) {
    return file->inputs;
}

static bool lists_file(const char *lines, const char *file) {
    kt_path path;
    while (lines && kt_next_path(&lines, &path)) {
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
    return file && file->twins ? (kt_user_shaders){file->twins, file->list.count}
                               : (kt_user_shaders){0};
}
