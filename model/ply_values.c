// Walks over the values of a PLY file, in text or binary.
#include "ply.h"

#include <stdlib.h>
#include <string.h>

const kt_ply_property *kt_ply_find(const kt_ply_element *element, const char *name) {
    for (size_t i = 0; i < element->property_count; i++) {
        if (strcmp(element->properties[i].name, name) == 0) {
            return &element->properties[i];
        }
    }
    return NULL;
}

bool kt_ply_skip_values(kt_ply_body *body, uint64_t count, size_t size) {
    if (count > (size_t)(body->end - body->next) / (body->binary ? size : 1)) {
        return false;
    }
    if (body->binary) {
        body->next += count * size;
        return true;
    }
    for (; count > 0; count--) {
        body->next += strspn(body->next, KT_SPACES);
        if (!*body->next) {
            return false;
        }
        body->next += strcspn(body->next, KT_SPACES);
    }
    return true;
}

bool kt_ply_take_whole(kt_ply_body *body, size_t size, uint64_t *value) {
    const char *start = body->next;
    if (!kt_ply_skip_values(body, 1, size)) {
        return false;
    }
    *value = body->binary ? 0 : strtoull(start, NULL, 10);
    for (size_t i = 0; body->binary && i < size; i++) {
        *value = *value << 8 | (uint8_t)start[body->big_endian ? i : size - 1 - i];
    }
    return true;
}

bool kt_ply_take_count(kt_ply_body *body, const kt_ply_property *property, uint64_t *count) {
    *count = 1;
    return property->count_size == 0 || kt_ply_take_whole(body, property->count_size, count);
}

bool kt_ply_skip_item(kt_ply_body *body, const kt_ply_element *element) {
    for (size_t i = 0; i < element->property_count; i++) {
        uint64_t count;
        if (!kt_ply_take_count(body, &element->properties[i], &count) ||
            !kt_ply_skip_values(body, count, element->properties[i].value_size)) {
            return false;
        }
    }
    return true;
}
