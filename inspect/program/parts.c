// Finds the members, elements and components that a name stands for.
#include "program.h"

#include <stdio.h>
#include <string.h>

typedef struct search {
    const char *wanted;
    kt_part_visitor *visit;
    void *user;
    uint32_t found;
    char name[KT_PART_NAME_BYTES]; // of the part at hand
} search;

static bool is_within(const char *part, const char *whole) {
    const size_t length = strlen(whole);
    return strncmp(part, whole, length) == 0 && (length == 0 || strchr(".[", part[length]));
}

// By ".zyx" or "[2]".
static bool narrow(kt_part *part, const char *suffix) {
    static const char letters[] = "xyzwrgbastpq";
    const kt_part whole = *part;
    const bool is_index = suffix[0] == '[' && suffix[1] && strcmp(suffix + 2, "]") == 0;
    const size_t count = is_index ? 1 : strlen(suffix + 1);
    if (!is_index && (suffix[0] != '.' || count == 0 || count > 4)) {
        return false;
    }
    for (part->count = 0; part->count < count; part->count++) {
        const char *letter = strchr(letters, suffix[1 + part->count]);
        const uint32_t index = is_index ? (uint32_t)(suffix[1] - '0')
                               : letter ? (uint32_t)(letter - letters) % 4
                                        : 4;
        if (index >= whole.count) {
            return false;
        }
        part->places[part->count] = whole.places[index];
    }
    return true;
}

static void offer(search *s, kt_uniform_type scalar, uint32_t count, uint32_t first,
                  uint32_t stride) {
    kt_part part = {
        s->name, scalar, count, {first, first + stride, first + 2 * stride, first + 3 * stride}};
    if (!is_within(s->name, s->wanted)) {
        part.name = s->wanted;
        if (!is_within(s->wanted, s->name) || !narrow(&part, s->wanted + strlen(s->name))) {
            return;
        }
    }
    s->found++;
    if (s->visit) {
        s->visit(s->user, &part);
    }
}

// Adds a member or an element to a name of this length. Returns its type, and moves `first` to it.
static const kt_glsl_type *enter(const kt_glsl_type *type, uint32_t index, char *name,
                                 size_t length, uint32_t *first) {
    if (type->kind == KT_GLSL_STRUCT) {
        const kt_glsl_member *member = &type->members[index];
        (void)snprintf(name + length, KT_PART_NAME_BYTES - length, "%s%s", length ? "." : "",
                       member->name);
        *first += member->first;
        return member->type;
    }
    (void)snprintf(name + length, KT_PART_NAME_BYTES - length, "[%u]", index);
    *first += index * type->element->size;
    return type->element;
}

static void descend(search *s, const kt_glsl_type *type, uint32_t first) {
    if (type->kind <= KT_GLSL_VECTOR) {
        offer(s, type->scalar, type->size, first, 1);
    } else if (is_within(s->name, s->wanted) || is_within(s->wanted, s->name)) {
        const size_t length = strlen(s->name);
        for (uint32_t index = 0; type->kind <= KT_GLSL_STRUCT && index < type->count; index++) {
            uint32_t own = first;
            const kt_glsl_type *part = enter(type, index, s->name, length, &own);
            descend(s, part, own);
        }
    }
}

uint32_t kt_each_part(const kt_glsl_variable *variable, const char *name, kt_part_visitor *visit,
                      void *user) {
    if (*name && *variable->name && *name != *variable->name) {
        return 0;
    }
    search s = {.wanted = name, .visit = visit, .user = user};
    (void)snprintf(s.name, sizeof s.name, "%s", variable->name);
    descend(&s, variable->type, 0);
    return s.found;
}

static void offer_uniform(search *s, const kt_glsl_uniform *uniform) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    const uint32_t across = uniform->matrix_stride / 4;
    for (uint32_t index = 0; index < uniform->count * shape.columns; index++) {
        const uint32_t element = index / shape.columns, column = index % shape.columns;
        (void)snprintf(s->name, sizeof s->name, uniform->count > 1 ? "%s[%u]" : "%s", uniform->name,
                       element);
        const size_t length = strlen(s->name);
        if (shape.columns > 1) {
            (void)snprintf(s->name + length, sizeof s->name - length, "[%u]", column);
        }
        const bool by_rows = uniform->row_major && shape.columns > 1;
        offer(s, shape.scalar, shape.rows,
              (uniform->offset + element * uniform->array_stride) / 4 +
                  column * (by_rows ? 1 : across),
              by_rows ? across : 1);
    }
}

uint32_t kt_each_uniform_part(const kt_draw *draw, const char *name, kt_part_visitor *visit,
                              void *user) {
    const kt_glsl_interface *interface = kt_glsl_describe(kt_glsl_program_of(draw->shader));
    search s = {.wanted = name, .visit = visit, .user = user};
    for (uint32_t index = 0; index < interface->uniform_count; index++) {
        const kt_glsl_uniform *uniform = &interface->uniforms[index];
        if (is_within(uniform->name, name) || is_within(name, uniform->name)) {
            offer_uniform(&s, uniform);
        }
    }
    return s.found;
}

void kt_name_part(const kt_glsl_variable *variable, uint32_t place, char name[KT_PART_NAME_BYTES]) {
    (void)snprintf(name, KT_PART_NAME_BYTES, "%s", variable->name);
    uint32_t first = 0;
    for (const kt_glsl_type *type = variable->type;
         type->kind > KT_GLSL_VECTOR && type->kind <= KT_GLSL_STRUCT && type->size;) {
        uint32_t index = type->kind == KT_GLSL_STRUCT ? 0 : (place - first) / type->element->size;
        while (type->kind == KT_GLSL_STRUCT && index + 1 < type->count &&
               first + type->members[index + 1].first <= place) {
            index++;
        }
        type = enter(type, index, name, strlen(name), &first);
    }
}
