#include "store.h"

#include "base/base.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define PREFIX "kt-"

enum { HASH_DIGITS = 16 };

static bool may_replace(const char *path, kt_error *error) {
    kt_bytes old;
    if (access(path, F_OK) != 0) {
        return true;
    }
    const bool read = kt_file_read(path, KT_MAX_FRAME_JSON_BYTES, &old, error) &&
                      kt_text_decode(&old, path, error);
    const bool ours = read && strstr((const char *)old.data, "\"" KT_FRAME_FORMAT "\"");
    free(old.data);
    return read &&
           (ours || KT_FAIL(error, "%s is not an exported frame, so it was not replaced", path));
}

// Calls `act` on the folders of a path, from the innermost out to `length`, until one gives 0.
static size_t climb(char *path, size_t length, int (*act)(const char *folder)) {
    for (char *slash = strrchr(path, '/'); slash && (size_t)(slash - path) > length;
         slash = strrchr(path, '/')) {
        *slash = '\0';
        if (act(path) == 0) {
            return strlen(path);
        }
    }
    return 0;
}

static int is_absent(const char *folder) {
    return access(folder, F_OK) != 0;
}

static int remove_if_empty(const char *folder) {
    (void)rmdir(folder);
    return 1;
}

static bool open_folder(kt_store *store, const char *folder, kt_error *error) {
    *store =
        (kt_store){folder, kt_path_join(folder, KT_FRAME_FILE_NAME, ""), SIZE_MAX, json_object()};
    char *path = store->json_path ? strdup(store->json_path) : NULL;
    if (path) {
        store->existing = climb(path, 0, is_absent);
        free(path);
    }
    if (!store->json_path || store->existing == SIZE_MAX || !store->files) {
        return KT_FAIL(error, "out of memory");
    }
    if (!folder[0]) {
        return KT_FAIL(error, "the folder's name is empty");
    }
    return may_replace(store->json_path, error) && kt_path_make_folders(store->json_path, error);
}

static bool put_named(kt_store *store, const char *name, const void *data, size_t size,
                      kt_error *error) {
    if (!store->folder) {
        return json_object_set_new(store->files, name, json_stringn_nocheck(data, size)) == 0 ||
               KT_FAIL(error, "out of memory");
    }
    char *path = kt_path_join(store->folder, name, "");
    const bool noted =
        path && json_object_set_new(store->files, name, json_boolean(is_absent(path))) == 0;
    const bool written =
        noted ? kt_file_write(path, data, size, error) : KT_FAIL(error, "out of memory");
    free(path);
    return written;
}

bool kt_store_open(kt_store *store, const char *folder, kt_error *error) {
    json_t *kept = store->files, *bytes;
    bool opened = open_folder(store, folder, error);
    const char *name;
    json_object_foreach(kept, name, bytes) {
        opened = opened &&
                 put_named(store, name, json_string_value(bytes), json_string_length(bytes), error);
    }
    json_decref(kept);
    return opened;
}

const char *kt_store_put(kt_store *store, const char *extension, const void *data, size_t size,
                         kt_error *error) {
    char name[sizeof PREFIX + HASH_DIGITS + KT_MAX_EXTENSION_BYTES];
    (void)snprintf(name, sizeof name, PREFIX "%016" PRIx64 ".%s", XXH3_64bits(data, size),
                   extension);
    return json_object_get(store->files, name) || put_named(store, name, data, size, error)
               ? json_object_iter_key(json_object_iter_at(store->files, name))
               : NULL;
}

bool kt_store_commit(kt_store *store, const kt_bytes *json, size_t part_count, kt_error *error) {
    size_t size = 0;
    for (size_t part = 0; part < part_count; part++) {
        size += json[part].size;
    }
    if (size > KT_MAX_FRAME_JSON_BYTES) {
        return KT_FAIL(error, "%s: %zu bytes would pass the limit of %d", store->json_path, size,
                       KT_MAX_FRAME_JSON_BYTES);
    }
    return kt_file_write_parts(store->json_path, json, part_count, error);
}

static bool is_buffer_name(const char *name) {
    const size_t prefix = strlen(PREFIX);
    return strncmp(name, PREFIX, prefix) == 0 &&
           strspn(name + prefix, "0123456789abcdef") == HASH_DIGITS &&
           name[prefix + HASH_DIGITS] == '.';
}

bool kt_store_is_intact(const char *name, const void *data, size_t size) {
    return !is_buffer_name(name) ||
           strtoull(name + strlen(PREFIX), NULL, 16) == XXH3_64bits(data, size);
}

bool kt_store_has_buffers(const char *path) {
    DIR *folder = opendir(path);
    const struct dirent *entry = NULL;
    while (folder && (entry = readdir(folder)) && !is_buffer_name(entry->d_name)) {
    }
    if (folder) {
        (void)closedir(folder);
    }
    return entry;
}

// Any other file but a picture may be a copy of the earlier frame.json, which needs its buffers.
static bool holds_only_an_export(DIR *folder) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (name[0] != '.' && !is_buffer_name(name) && !kt_path_ends_with(name, ".png") &&
            strcmp(name, KT_FRAME_FILE_NAME) != 0) {
            return false;
        }
    }
    return true;
}

static void remove_buffers(const kt_store *store, bool committed) {
    DIR *folder = store->folder ? opendir(store->folder) : NULL;
    if (folder && (!committed || holds_only_an_export(folder))) {
        rewinddir(folder);
        for (const struct dirent *entry; (entry = readdir(folder));) {
            const json_t *created = json_object_get(store->files, entry->d_name);
            if (committed ? !created && is_buffer_name(entry->d_name) : json_is_true(created)) {
                (void)unlinkat(dirfd(folder), entry->d_name, 0);
            }
        }
    }
    if (folder) {
        (void)closedir(folder);
    }
}

void kt_store_close(kt_store *store, bool committed) {
    remove_buffers(store, committed);
    if (!committed && store->json_path) {
        (void)climb(store->json_path, store->existing, remove_if_empty);
    }
    free(store->json_path);
    json_decref(store->files);
}
