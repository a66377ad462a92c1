// How the numbers of a type lie in memory, and what its parts are called.
#ifndef KT_GLSL_TYPES_H
#define KT_GLSL_TYPES_H

#include "job.h"

// All zeros: tightly packed.
typedef struct kt_glsl_packing {
    bool in_block, row_major;
    uint32_t matrix_stride, component_stride; // in words; 0: std140's
} kt_glsl_packing;

typedef struct kt_glsl_part {
    const kt_glsl_type *type;
    kt_glsl_packing packing;
    uint32_t offset, stride; // in words; a struct's members have no stride
} kt_glsl_part;

// A component, column, element or member. `index` is below the type's count.
kt_glsl_part kt_glsl_part_of(const kt_glsl_type *type, kt_glsl_packing packing, uint32_t index);
// The words from its start to its end, and at most 2^24.
uint32_t kt_glsl_extent(const kt_glsl_type *type, kt_glsl_packing packing);
// Sets the `word` of each member, and the struct's `block_words`.
void kt_glsl_place_members(kt_glsl_type *type, kt_glsl_member *members);

const char *kt_glsl_part_name(kt_glsl_job *job, const char *whole, const kt_glsl_type *type,
                              uint32_t index);
bool kt_glsl_same_type(const kt_glsl_type *a, const kt_glsl_type *b);

// A scalar, vector or column.
typedef struct kt_glsl_leaf {
    const char *name;
    const kt_glsl_type *type;
    uint32_t first; // of the whole's numbers
    kt_glsl_qualifiers is;
} kt_glsl_leaf;

// Each leaf takes the next location after `is.location`, unless it has its own.
kt_glsl_leaf *kt_glsl_leaves(kt_glsl_job *job, kt_glsl_leaf whole, uint32_t *count);

#endif
