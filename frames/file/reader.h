// From JSON to a frame. Each call that fails has named the file and the key in `error`.
#ifndef KT_FRAMES_READER_H
#define KT_FRAMES_READER_H

#include "format.h"

#include <karat/glsl.h>

#include <xxhash.h>

// A mesh, texture, buffer or set of records, loaded when the frame first refers to it.
typedef struct kt_resource {
    bool loaded;
    kt_mesh *mesh;
    kt_stored_records records;
    kt_texture *texture;
    char *bytes;
    size_t size;
    bool is_read_first;  // its contents matter
    const void *initial; // those contents, where the frame also writes to it
} kt_resource;

struct kt_frame_file {
    kt_frame frame;
    struct kt_block_header *blocks; // everything from kt_read_allocate()
    kt_resource *resources[KT_RESOURCE_KINDS];
    size_t resource_counts[KT_RESOURCE_KINDS];
    kt_glsl_program **programs;
    size_t program_count;
    const char **paths; // and a NULL after them
    uint32_t path_count, path_room;
    XXH128_hash_t hash;
};

typedef struct kt_frame_reader {
    kt_frame_file *file;
    const char *path;
    const kt_user_shaders *shaders;
    json_t *root;
    uint64_t bytes; // held so far
    bool is_version_1;
    kt_error *error;
} kt_frame_reader;

// One step of the way to a value: a key, or without one an index.
typedef struct kt_place {
    const struct kt_place *outer;
    const char *key;
    size_t index;
} kt_place;

void kt_read_complain(const kt_frame_reader *reader, const kt_place *place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define KT_REFUSE(...) (kt_read_complain(__VA_ARGS__), false)

// Counts memory against the limit of a frame.
bool kt_read_charge(kt_frame_reader *reader, const kt_place *place, uint64_t size);
// Zeros that last as long as the file, or NULL.
void *kt_read_allocate(kt_frame_reader *reader, const kt_place *place, uint64_t size);
// Adds bytes to the file's hash.
void kt_read_hash(kt_frame_reader *reader, const void *data, size_t size);
void kt_read_free_blocks(kt_frame_file *file);

// What the JSON leaves out stays zero.
bool kt_read_object(kt_frame_reader *reader, const kt_place *place, json_t *value,
                    const kt_key *keys, void *object);

// Lists a file that the frame reads. It takes over the path, which is NULL when out of memory.
const char *kt_read_note_path(kt_frame_reader *reader, const kt_place *place, char *path);
// The contents of a file beside the JSON, for free(). It must have `size` bytes, in numbers of
// `unit` bytes each.
void *kt_read_buffer(kt_frame_reader *reader, const kt_place *outer, const char *key,
                     const char *name, uint64_t size, size_t unit);
// buffers.c
bool kt_read_stored_buffer(kt_frame_reader *reader, const kt_place *place, json_t *value,
                           kt_resource *resource);
bool kt_read_part(kt_frame_reader *reader, const kt_place *place, json_t *value, const kt_key *key,
                  void *object);
// Compiles the file's GLSL programs.
bool kt_read_programs(kt_frame_reader *reader);

// The resource at an index that is in range, or NULL. `is_read` is about a texture's contents.
kt_resource *kt_read_resource(kt_frame_reader *reader, kt_resource_kind kind, size_t index,
                              bool is_read);
// Notes that the frame draws into the texture.
bool kt_read_target(kt_frame_reader *reader, const kt_place *place, kt_resource *resource);

// Gives a texture or a buffer that the frame writes to its first contents again.
void kt_read_rewind(const kt_resource *resource);

#endif
