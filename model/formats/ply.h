// The header of a PLY file.
#ifndef KT_MODEL_PLY_H
#define KT_MODEL_PLY_H

#include "lines.h"

// What a property means. The first three roles of each kind follow each other.
typedef enum kt_ply_role {
    KT_PLY_X,
    KT_PLY_NX = KT_PLY_X + 3,
    KT_PLY_RED = KT_PLY_NX + 3,
    KT_PLY_ALPHA = KT_PLY_RED + 3,
    KT_PLY_U,
    KT_PLY_V,
    KT_PLY_FIRST_END,
    KT_PLY_SECOND_END,
    KT_PLY_TEXTURE,
    KT_PLY_CORNERS,
    KT_PLY_CORNER_UVS,
    KT_PLY_UNUSED
} kt_ply_role;

typedef struct kt_ply_type {
    uint8_t size; // 0: none
    bool is_signed, is_float;
} kt_ply_type;

typedef struct kt_ply_property {
    kt_ply_role role;
    kt_ply_type count, value; // only a list has a count
} kt_ply_property;

typedef enum kt_ply_kind {
    KT_PLY_VERTICES,
    KT_PLY_FACES,
    KT_PLY_STRIPS,
    KT_PLY_EDGES,
    KT_PLY_MATERIALS,
    KT_PLY_OTHERS
} kt_ply_kind;

typedef struct kt_ply_element {
    kt_ply_kind kind;
    uint64_t count;
    uint32_t first_property, property_count;
    bool has[KT_PLY_UNUSED + 1];
} kt_ply_element;

typedef struct kt_ply_header {
    kt_lines lines;
    char *text; // a copy, cut into words
    size_t size;
    bool binary, big_endian;
    kt_array elements, properties;
    kt_array textures; // const char *
} kt_ply_header;

// Leaves `size` at 0 if the bytes end before the header. Free it after a failure too.
bool kt_ply_read_header(kt_draft *draft, kt_bytes bytes, kt_ply_header *header);
void kt_ply_free_header(kt_ply_header *header);

#endif
