// The keys of frame.json. These tables drive both writing and reading.
#ifndef KT_FRAMES_FORMAT_H
#define KT_FRAMES_FORMAT_H

#include "frames/frames.h"

#define KT_FRAME_FORMAT "karat-frame"
#define KT_MAX_FRAME_BYTES ((uint64_t)8 << 30)

enum {
    KT_MAX_FRAME_JSON_BYTES = 256 << 20,
    KT_MAX_FRAME_LIST = 1 << 20,
    KT_MAX_FRAME_PROGRAMS = 4096
};

typedef enum kt_key_kind {
    KT_KEY_BOOL,
    KT_KEY_U8,
    KT_KEY_U32,
    KT_KEY_I32,
    KT_KEY_FLOAT,
    KT_KEY_ENUM,      // one of `words`
    KT_KEY_BYTE_ENUM, // the same in a uint8_t
    KT_KEY_FORMAT,    // by its name
    KT_KEY_TEXT,
    KT_KEY_OBJECT,     // a struct with `keys`
    KT_KEY_POINTER,    // to such a struct of `size` bytes, or NULL
    KT_KEY_LIST,       // a pointer to such structs of `size` bytes, with their count at `partner`
    KT_KEY_ARRAY,      // of `length` such structs
    KT_KEY_SAMPLERS,   // of a draw, with null for each that has no texture
    KT_KEY_ATTRIBUTES, // an array of them, as an object whose keys are `words`
    KT_KEY_SHADER,     // by name
    KT_KEY_UNIFORMS,   // of a draw
    KT_KEY_VALUES,     // of a kt_stored_records
    // Indices into the lists of resources.
    KT_KEY_MESH,
    KT_KEY_TEXTURE,
    KT_KEY_TARGET,   // a texture that is read only if the flag at `partner` is set
    KT_KEY_RECORDS,  // of a draw
    KT_KEY_BYTES,    // a part of a buffer, whose size_t is at `partner`
    KT_KEY_INDICES,  // the same for those of a kt_streams
    KT_KEY_FEEDBACK, // the same, where the frame writes
    // Written for other renderers, and not read.
    KT_KEY_GLSL,
    // Written and read by hand: the file's head, and the lists of resources.
    KT_KEY_OUTER
} kt_key_kind;

// A table ends with a key that has no name, and is read in its order.
typedef struct kt_key {
    const char *name;
    kt_key_kind kind;
    uint32_t offset;
    uint32_t length; // of an array of numbers; 0: a single one
    bool may_grow;   // a later release may lengthen the array
    // A key that version 2 added is left out while its `added_bytes` are zero.
    uint32_t added_bytes;
    uint32_t first_words; // those that version 1 has; 0: all
    uint32_t partner, size;
    const char *const *words;
    const struct kt_key *keys;
} kt_key;

typedef enum kt_resource_kind {
    KT_MESHES,
    KT_TEXTURES,
    KT_RECORD_SETS,
    KT_BUFFERS,
    KT_RESOURCE_KINDS
} kt_resource_kind;

// --- Resources as the file describes them. Buffers are named by their files. ---------------------

typedef struct kt_stored_attribute {
    uint32_t components, offset;
} kt_stored_attribute;

typedef struct kt_stored_mesh {
    kt_topology topology;
    uint32_t vertex_count, stride, index_count;
    kt_stored_attribute attributes[KT_ATTRIBUTE_COUNT];
    const char *vertices, *indices;
} kt_stored_mesh;

typedef struct kt_stored_level {
    uint32_t width, height;
    uint32_t layers;    // 0 in a 2D texture
    const char *texels; // NULL: zeros
} kt_stored_level;

typedef struct kt_stored_texture {
    kt_format format;
    const kt_stored_level *levels;
    uint32_t level_count;
    kt_texture_kind kind;
    bool supplied; // its mips are its own
} kt_stored_texture;

typedef struct kt_stored_records {
    const kt_shader *shader;
    const void *values;
    uint32_t count;
} kt_stored_records;

typedef struct kt_stored_buffer {
    const char *bytes;
    uint32_t size;
} kt_stored_buffer;

typedef struct kt_stored_part {
    uint32_t buffer, offset, size;
} kt_stored_part;

extern const kt_key kt_part_keys[], kt_frame_keys[], kt_pass_keys[], kt_draw_keys[],
    kt_sampler_keys[];
extern const char *const kt_resource_names[KT_RESOURCE_KINDS];
extern const kt_key *const kt_resource_keys[KT_RESOURCE_KINDS];

kt_key kt_key_of_uniform(const kt_uniform *field);
const kt_shader *kt_stock_shader_named(const char *name);

#define KT_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
// Turns numbers of `unit` bytes, a power of two, from the machine's order to the files', or back.
void kt_swap_file_order(void *numbers, size_t size, size_t unit);

#endif
