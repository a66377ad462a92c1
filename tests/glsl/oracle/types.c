#include "tree.h"

#define VECTORS(scalar, prefix, base, at)                                               \
    {scalar, base, 1, 0, NULL, {0}}, {prefix "vec2", base, 2, 2, &tree_types[at], {0}}, \
        {prefix "vec3", base, 3, 3, &tree_types[at], {0}}, {                            \
        prefix "vec4", base, 4, 4, &tree_types[at], {                                   \
            0                                                                           \
        }                                                                               \
    }
#define MATRIX(columns, rows)                                                                \
    {                                                                                        \
        "mat" #columns "x" #rows, 'f', (columns) * (rows), columns, &tree_types[(rows)-1], { \
            0                                                                                \
        }                                                                                    \
    }
#define ARRAY(name, element, size, count)                                        \
    {                                                                            \
        name "[" #count "]", 0, (size) * (count), count, &tree_types[element], { \
            0                                                                    \
        }                                                                        \
    }

enum { FLOAT, VEC2, VEC3, INT = 4, IVEC2, UINT = 8, BOOL = 12, MAT2 = 16, VEC2S = 25, INNER };

const char struct_declarations[] = "struct Inner { float a; ivec2 b; vec2[3] c; bool d; };\n"
                                   "struct Outer { uint a; Inner b; mat2 c; };\n";

const type tree_types[] = {
    // clang-format off
    VECTORS("float", "", 'f', FLOAT), VECTORS("int", "i", 'i', INT),
    VECTORS("uint", "u", 'u', UINT),  VECTORS("bool", "b", 'b', BOOL),
    MATRIX(2, 2), MATRIX(2, 3), MATRIX(2, 4), MATRIX(3, 2), MATRIX(3, 3), MATRIX(3, 4),
    MATRIX(4, 2), MATRIX(4, 3), MATRIX(4, 4),
    ARRAY("vec2", VEC2, 2, 3),
    {"Inner", 0, 10, 4, NULL,
     {&tree_types[FLOAT], &tree_types[IVEC2], &tree_types[VEC2S], &tree_types[BOOL]}},
    {"Outer", 0, 15, 3, NULL, {&tree_types[UINT], &tree_types[INNER], &tree_types[MAT2]}},
    ARRAY("float", FLOAT, 1, 5), ARRAY("int", INT, 1, 4), ARRAY("bool", BOOL, 1, 3),
    ARRAY("vec3", VEC3, 3, 2), ARRAY("mat2", MAT2, 4, 2), ARRAY("Inner", INNER, 10, 3)
    // clang-format on
};
const uint32_t tree_type_count = sizeof tree_types / sizeof *tree_types;

const type *type_of(char base, uint32_t columns, uint32_t rows) {
    for (const type *t = tree_types; t < tree_types + tree_type_count; t++) {
        const uint32_t own_columns = t->element && t->element->count ? t->count : 1;
        if (t->base == base && own_columns == columns && t->size == columns * rows) {
            return t;
        }
    }
    return NULL;
}

const type *part_of(const type *whole, uint32_t index, uint32_t *offset) {
    for (uint32_t before = 0; offset && before < index; before++) {
        *offset += part_of(whole, before, NULL)->size;
    }
    return whole->element ? whole->element : whole->members[index];
}
