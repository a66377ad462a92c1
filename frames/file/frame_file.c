// Opens an exported frame.
#include "base/base.h"
#include "reader.h"
#include "store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *json_path_of(const char *path) {
    struct stat status;
    const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    return is_folder ? kt_path_join(path, KT_FRAME_FILE_NAME, "") : strdup(path);
}

bool kt_path_is_frame(const char *path) {
    KT_STANDARD_MODE;
    char json[KT_PATH_BYTES + sizeof KT_FRAME_FILE_NAME];
    (void)snprintf(json, sizeof json, "%s/" KT_FRAME_FILE_NAME, path);
    // One that was cut short may have only its buffers.
    const bool holds_one = path[0] && (access(json, F_OK) == 0 || kt_store_has_buffers(path));
    return holds_one || kt_path_ends_with(path, ".json");
}

static bool read_head(kt_frame_reader *reader) {
    const char *format = json_string_value(json_object_get(reader->root, "format"));
    if (!format || strcmp(format, KT_FRAME_FORMAT) != 0) {
        return KT_REFUSE(reader, NULL,
                         "not an exported frame, whose \"format\" is \"" KT_FRAME_FORMAT "\"");
    }
    const double version = json_number_value(json_object_get(reader->root, "version"));
    const kt_place place = {NULL, "version", 0};
    if (version > KT_FRAME_FILE_VERSION) {
        return KT_REFUSE(reader, &place, "%g needs a later Karat; this one reads up to %d", version,
                         KT_FRAME_FILE_VERSION);
    }
    reader->is_version_1 = version < 2;
    return version >= 1 || KT_REFUSE(reader, &place, "must be a number from 1");
}

static bool list_resources(kt_frame_reader *reader) {
    kt_frame_file *file = reader->file;
    for (size_t kind = 0; kind < KT_RESOURCE_KINDS; kind++) {
        const kt_place place = {NULL, kt_resource_names[kind], 0};
        const json_t *list = json_object_get(reader->root, place.key);
        if (list && !json_is_null(list) && !json_is_array(list)) {
            return KT_REFUSE(reader, &place, "must be an array");
        }
        const size_t count = json_array_size(list);
        file->resources[kind] = kt_read_allocate(reader, &place, count * sizeof(kt_resource));
        if (!file->resources[kind]) {
            return false;
        }
        file->resource_counts[kind] = count;
    }
    return true;
}

// Spacing and the order of keys do not count.
static bool hash_values(kt_frame_reader *reader) {
    char *text = json_dumps(reader->root, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(9));
    if (!text) {
        return KT_REFUSE(reader, NULL, "out of memory");
    }
    kt_read_hash(reader, text, strlen(text));
    free(text);
    return true;
}

static bool read_all(kt_frame_reader *reader) {
    reader->root = kt_json_load(reader->path, KT_MAX_FRAME_JSON_BYTES,
                                JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, reader->error);
    kt_frame *frame = &reader->file->frame;
    kt_error cause;
    return reader->root && read_head(reader) && list_resources(reader) &&
           kt_read_programs(reader) &&
           kt_read_object(reader, NULL, reader->root, kt_frame_keys, frame) &&
           (kt_frame_validate(frame, &cause) || KT_REFUSE(reader, NULL, "%s", cause.message)) &&
           hash_values(reader);
}

static kt_frame_file *create_file(const char *path) {
    kt_frame_file *file = calloc(1, sizeof *file);
    const char **paths = calloc(2, sizeof *paths);
    char *json = json_path_of(path);
    if (!file || !paths || !json) {
        free(file);
        free(paths);
        free(json);
        return NULL;
    }
    paths[0] = json;
    *file = (kt_frame_file){.paths = paths, .path_count = 1, .path_room = 2};
    return file;
}

kt_frame_file *kt_frame_file_open(const char *path, const kt_user_shaders *shaders,
                                  kt_error *error) {
    KT_STANDARD_MODE;
    kt_frame_file *file = create_file(path);
    if (!file) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    kt_frame_reader reader = {
        .file = file, .path = file->paths[0], .shaders = shaders, .error = error};
    const bool read = read_all(&reader);
    json_decref(reader.root);
    if (!read) {
        kt_frame_file_close(file);
        return NULL;
    }
    return file;
}

void kt_frame_file_close(kt_frame_file *file) {
    if (!file) {
        return;
    }
    for (size_t kind = 0; kind < KT_RESOURCE_KINDS; kind++) {
        for (size_t index = 0; index < file->resource_counts[kind]; index++) {
            kt_mesh_release(file->resources[kind][index].mesh);
            kt_texture_release(file->resources[kind][index].texture);
            free(file->resources[kind][index].bytes);
        }
    }
    for (size_t index = 0; index < file->program_count; index++) {
        kt_glsl_destroy(file->programs[index]);
    }
    for (size_t index = 0; index < file->path_count; index++) {
        free((char *)file->paths[index]);
    }
    free(file->paths);
    kt_read_free_blocks(file);
    free(file);
}

const kt_frame *kt_frame_file_frame(kt_frame_file *file) {
    for (size_t kind = 0; kind < KT_RESOURCE_KINDS; kind++) {
        for (size_t index = 0; index < file->resource_counts[kind]; index++) {
            kt_read_rewind(&file->resources[kind][index]);
        }
    }
    return &file->frame;
}

const char *const *kt_frame_file_paths(const kt_frame_file *file) {
    return file->paths;
}

void kt_frame_file_hash(const kt_frame_file *file, char hex[33]) {
    (void)snprintf(hex, 33, "%016" PRIx64 "%016" PRIx64, file->hash.high64, file->hash.low64);
}
