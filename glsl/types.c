#include "types.h"

#include <string.h>

enum { MAX_EXTENT = 1 << 24 };

static uint32_t limited(uint64_t words) {
    return words < MAX_EXTENT ? (uint32_t)words : MAX_EXTENT;
}

static uint32_t rounded_up(uint32_t words, uint32_t unit) {
    return (words + unit - 1) / unit * unit;
}

// From a decoration, which is in bytes and one too high.
static uint32_t words_of(uint32_t decorated) {
    return decorated ? limited((decorated - 1) / 4) : 0;
}

static kt_glsl_packing packing_of(const kt_glsl_member *member) {
    return (kt_glsl_packing){true, member->is.row_major, words_of(member->is.matrix_stride), 0};
}

static uint32_t matrix_stride(kt_glsl_packing packing) {
    return packing.matrix_stride ? packing.matrix_stride : 4;
}

kt_glsl_part kt_glsl_part_of(const kt_glsl_type *type, kt_glsl_packing packing, uint32_t index) {
    if (type->kind == KT_GLSL_STRUCT) {
        const kt_glsl_member *member = &type->members[index];
        return packing.in_block ? (kt_glsl_part){member->type, packing_of(member), member->word, 0}
                                : (kt_glsl_part){member->type, packing, member->first, 0};
    }
    uint32_t stride = type->element->size;
    if (packing.in_block && type->kind == KT_GLSL_ARRAY) {
        stride = type->is.array_stride ? words_of(type->is.array_stride)
                                       : rounded_up(kt_glsl_extent(type->element, packing), 4);
    } else if (packing.in_block && type->kind == KT_GLSL_MATRIX) {
        stride = packing.row_major ? 1 : matrix_stride(packing);
        packing.component_stride = packing.row_major ? matrix_stride(packing) : 1;
    } else if (packing.component_stride) {
        stride = packing.component_stride;
    }
    return (kt_glsl_part){type->element, packing, limited((uint64_t)index * stride), stride};
}

uint32_t kt_glsl_extent(const kt_glsl_type *type, kt_glsl_packing packing) {
    switch (packing.in_block ? type->kind : KT_GLSL_SCALAR) {
    case KT_GLSL_STRUCT: return type->block_words;
    case KT_GLSL_ARRAY:
        return limited((uint64_t)type->count * kt_glsl_part_of(type, packing, 0).stride);
    case KT_GLSL_MATRIX:
        return limited((uint64_t)matrix_stride(packing) *
                       (packing.row_major ? type->element->count : type->count));
    default: return type->size;
    }
}

void kt_glsl_place_members(kt_glsl_type *type, kt_glsl_member *members) {
    uint32_t end = 0;
    for (kt_glsl_member *member = members; member < members + type->count; member++) {
        const kt_glsl_type *own = member->type;
        const uint32_t alignment = own->kind <= KT_GLSL_VECTOR && own->size < 3 ? own->size : 4;
        member->word = member->is.offset ? words_of(member->is.offset) : rounded_up(end, alignment);
        const uint32_t own_end = limited(member->word + kt_glsl_extent(own, packing_of(member)));
        end = own_end > end ? own_end : end;
    }
    type->block_words = rounded_up(end, 4);
}

const char *kt_glsl_part_name(kt_glsl_job *job, const char *whole, const kt_glsl_type *type,
                              uint32_t index) {
    return type->kind == KT_GLSL_STRUCT
               ? kt_glsl_text(job, "%s%s%s", whole, *whole ? "." : "", type->members[index].name)
               : kt_glsl_text(job, "%s[%u]", whole, index);
}

// SPIR-V may lack the names, which then start with an underscore.
static bool have_one_name(const kt_glsl_member *a, const kt_glsl_member *b) {
    return *a->name == '_' || *b->name == '_' || strcmp(a->name, b->name) == 0;
}

bool kt_glsl_same_type(const kt_glsl_type *a, const kt_glsl_type *b) {
    if (a->kind != b->kind || a->scalar != b->scalar || a->count != b->count ||
        a->block_words != b->block_words || a->dimension != b->dimension) {
        return false;
    }
    for (uint32_t index = 0; a->kind == KT_GLSL_STRUCT && index < a->count; index++) {
        if (!kt_glsl_same_type(a->members[index].type, b->members[index].type) ||
            !have_one_name(&a->members[index], &b->members[index]) ||
            a->members[index].is.row_major != b->members[index].is.row_major) {
            return false;
        }
    }
    return !a->element || kt_glsl_same_type(a->element, b->element);
}

kt_uniform_type kt_glsl_uniform_type(const kt_glsl_type *type) {
    const uint32_t columns = type->kind == KT_GLSL_MATRIX ? type->count : 1;
    kt_uniform_type found = 0;
    for (; found + 1 < KT_UNIFORM_TYPE_COUNT; found++) {
        const kt_uniform_shape shape = kt_uniform_shape_of(found);
        if (shape.scalar == type->scalar && shape.columns == columns &&
            shape.rows * columns == type->size) {
            break;
        }
    }
    return found;
}

static void add_leaves(kt_glsl_job *job, kt_glsl_leaf whole, kt_glsl_leaf *leaves, uint32_t *count,
                       uint32_t *location) {
    const kt_glsl_type *type = whole.type;
    if (type->kind <= KT_GLSL_VECTOR) {
        whole.is.location = *location ? (*location)++ : 0;
        leaves[(*count)++] = whole;
        return;
    }
    for (uint32_t index = 0; index < type->count; index++) {
        const kt_glsl_part part = kt_glsl_part_of(type, (kt_glsl_packing){0}, index);
        kt_glsl_leaf own = {kt_glsl_part_name(job, whole.name, type, index), part.type,
                            whole.first + part.offset, whole.is};
        if (type->kind == KT_GLSL_STRUCT) {
            const kt_glsl_qualifiers *is = &type->members[index].is;
            own.is.builtin = is->builtin;
            own.is.flat |= is->flat;
            own.is.noperspective |= is->noperspective;
            own.is.centroid |= is->centroid;
            *location = is->location ? is->location : *location;
        }
        add_leaves(job, own, leaves, count, location);
    }
}

kt_glsl_leaf *kt_glsl_leaves(kt_glsl_job *job, kt_glsl_leaf whole, uint32_t *count) {
    const kt_glsl_type *type = whole.type;
    kt_glsl_leaf *leaves =
        KT_GLSL_NEW(job, kt_glsl_leaf, type->kind <= KT_GLSL_VECTOR ? 1 : type->size);
    uint32_t location = whole.is.location;
    *count = 0;
    add_leaves(job, whole, leaves, count, &location);
    return leaves;
}
