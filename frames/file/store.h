// The folder of an export. Buffers are named after their contents and frame.json comes last, so
// an earlier export stays whole until the new one is.
#ifndef KT_FRAMES_STORE_H
#define KT_FRAMES_STORE_H

#include "format.h"

enum { KT_MAX_EXTENSION_BYTES = 128 };

typedef struct kt_store {
    const char *folder;
    char *json_path;
    size_t existing; // how much of that path was there before
    json_t *files;   // for each buffer's name, whether this export created it
} kt_store;

// One that keeps its buffers in memory, as the values of `files`, until it is opened.
static inline kt_store kt_store_in_memory(void) {
    return (kt_store){.files = json_object()};
}

// Takes zeros, or one in memory. Close the store even if this fails.
bool kt_store_open(kt_store *store, const char *folder, kt_error *error);
// Returns the file's name, which lasts until the store is closed, or NULL.
const char *kt_store_put(kt_store *store, const char *extension, const void *data, size_t size,
                         kt_error *error);
bool kt_store_commit(kt_store *store, const kt_bytes *json, size_t part_count, kt_error *error);
// Removes what an earlier export left if `committed`, and otherwise what this one made.
void kt_store_close(kt_store *store, bool committed);

// False if the store gave out this name, but not for these bytes.
bool kt_store_is_intact(const char *name, const void *data, size_t size);
// Whether the folder holds any file of an export besides frame.json.
bool kt_store_has_buffers(const char *path);

#endif
