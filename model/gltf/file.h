// An open glTF file, and checked access to its JSON.
//
// The first fault sets `failed` and the import's error. Calls go on to return their fallbacks after
// that, so a caller may read a whole object and test once.
#ifndef KT_MODEL_GLTF_FILE_H
#define KT_MODEL_GLTF_FILE_H

#include "model/import.h"

#define KT_GLTF_NONE UINT32_MAX

// The lists that indices refer to.
typedef enum kt_gltf_list {
    KT_GLTF_ACCESSORS,
    KT_GLTF_ANIMATIONS,
    KT_GLTF_BUFFERS,
    KT_GLTF_VIEWS,
    KT_GLTF_CAMERAS,
    KT_GLTF_IMAGES,
    KT_GLTF_MATERIALS,
    KT_GLTF_MESHES,
    KT_GLTF_NODES,
    KT_GLTF_SAMPLERS,
    KT_GLTF_SCENES,
    KT_GLTF_SKINS,
    KT_GLTF_TEXTURES,
    KT_GLTF_LIGHTS,
    KT_GLTF_VARIANTS,
    KT_GLTF_LIST_COUNT
} kt_gltf_list;

typedef struct kt_gltf {
    kt_import *import;
    bool failed, binary;
    kt_bytes text, chunk; // the JSON, and a binary file's own buffer
    json_t *root;
    const json_t *lists[KT_GLTF_LIST_COUNT];
    void *states[KT_GLTF_LIST_COUNT]; // see kt_gltf_state()
    json_t *first_users;              // see kt_gltf_first_user()
    kt_array blocks;                  // void *: freed when the file closes
} kt_gltf;

// `bytes` are the first of the file's `length`, and must outlive it. There is no `root` in a binary
// file of version 1, nor if the JSON lies past them. Close the file after a failure too.
bool kt_gltf_open(kt_gltf *file, kt_import *import, kt_bytes bytes, size_t length);
void kt_gltf_close(kt_gltf *file);
// The digits that follow ";base64," in a URI.
kt_bytes kt_gltf_embedded_text(const kt_gltf *file, const char *after_mark);

// Zeros that last until the file closes.
void *kt_gltf_allocate(kt_gltf *file, size_t count, size_t size);
// Frees the block when the file closes, or at once on failure.
bool kt_gltf_adopt(kt_gltf *file, void *block);
// What the one reader of a list remembers about an item. It starts as zeros.
void *kt_gltf_state(kt_gltf *file, kt_gltf_list list, uint32_t index, size_t size);
#define KT_GLTF_STATE(file, list, index, type) \
    ((type *)kt_gltf_state(file, list, index, sizeof(type)))
// The first item of the list to ask for `source`, so that many items do not multiply one file.
uint32_t kt_gltf_first_user(kt_gltf *file, kt_gltf_list list, uint32_t index, const char *source);

// Names the place of `parent`, then `key` unless that is NULL. These return false.
bool kt_gltf_fail(kt_gltf *file, const json_t *parent, const char *key, const char *format, ...)
    __attribute__((format(KT_PRINTF, 4, 5)));
bool kt_gltf_no_memory(kt_gltf *file);
// For a call that sets the import's error itself.
static inline bool kt_gltf_check(kt_gltf *file, bool ok) {
    file->failed |= !ok;
    return ok;
}

bool kt_gltf_find_lists(kt_gltf *file);
static inline uint32_t kt_gltf_count(const kt_gltf *file, kt_gltf_list list) {
    return (uint32_t)json_array_size(file->lists[list]);
}
// NULL for KT_GLTF_NONE.
static inline const json_t *kt_gltf_item(const kt_gltf *file, kt_gltf_list list, uint32_t index) {
    return json_array_get(file->lists[list], index);
}

// Each takes NULL for `parent`, and fails for a member of the wrong kind but not for an absent one.
bool kt_gltf_require(kt_gltf *file, const json_t *parent, const char *key);
const json_t *kt_gltf_object(kt_gltf *file, const json_t *parent, const char *key);
const json_t *kt_gltf_array(kt_gltf *file, const json_t *parent, const char *key);
const json_t *kt_gltf_objects(kt_gltf *file, const json_t *parent, const char *key);
const json_t *kt_gltf_extension(kt_gltf *file, const json_t *parent, const char *name);
const char *kt_gltf_text(kt_gltf *file, const json_t *parent, const char *key);
bool kt_gltf_flag(kt_gltf *file, const json_t *parent, const char *key, bool fallback);
float kt_gltf_number(kt_gltf *file, const json_t *parent, const char *key, float fallback);
float kt_gltf_degrees(kt_gltf *file, const json_t *parent, const char *key, float fallback);
// Fills `floats`, which is a vector or a matrix of `size` bytes, and says whether it did.
bool kt_gltf_numbers(kt_gltf *file, const json_t *parent, const char *key, void *floats,
                     size_t size);
uint32_t kt_gltf_whole(kt_gltf *file, const json_t *parent, const char *key, uint32_t fallback);
// The member's place among `names`, which end with NULL. The first is the fallback.
uint32_t kt_gltf_choice(kt_gltf *file, const json_t *parent, const char *key,
                        const char *const *names);
// These give KT_GLTF_NONE or a true index.
uint32_t kt_gltf_index(kt_gltf *file, const json_t *parent, const char *key, kt_gltf_list list);
uint32_t kt_gltf_index_at(kt_gltf *file, const json_t *array, size_t at, kt_gltf_list list);
// A copy of the item's name, or else of its place, such as "nodes[3]".
char *kt_gltf_name(kt_gltf *file, kt_gltf_list list, uint32_t index);

#endif
