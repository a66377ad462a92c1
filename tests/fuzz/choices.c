#include "choices.h"

#include "support/testing.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { RARE = 248 };

uint8_t choose_byte(choices *from) {
    return from->next < from->end ? *from->next++ : 0;
}

uint32_t choose_below(choices *from, uint32_t limit) {
    return choose_byte(from) % limit;
}

bool choose_flag(choices *from) {
    return choose_byte(from) & 1;
}

bool choose_rarely(choices *from) {
    return choose_byte(from) >= RARE;
}

static uint32_t choose_bits(choices *from) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 8 | choose_byte(from);
    }
    return bits;
}

unsigned choose_enum(choices *from, unsigned last) {
    const uint8_t byte = choose_byte(from);
    return byte == UINT8_MAX && choose_rarely(from) ? last + 1 : byte % (last + 1);
}

int32_t choose_integer(choices *from, uint32_t limit) {
    static const int32_t edges[] = {-1,        -100,      KT_MAX_SIZE, -KT_MAX_SIZE,
                                    INT32_MAX, INT32_MIN, 1 << 24};
    const uint8_t byte = choose_byte(from);
    if (byte < RARE) {
        return (int32_t)(byte % limit);
    }
    return byte == UINT8_MAX ? (int32_t)choose_bits(from) : edges[byte - RARE];
}

float choose_float(choices *from) {
    static const float edges[] = {
        NAN,   INFINITY, FLT_MAX, FLT_MIN,     FLT_TRUE_MIN, 0,  0x1p31f, 0x1p24f,
        1e10f, 1e19f,    1e-10f,  KT_MAX_SIZE, 1000,         40, 1e-4f,   1 - FLT_EPSILON};
    const uint8_t byte = choose_byte(from);
    if (byte < RARE) {
        return (float)(byte < RARE / 2 ? byte : byte - RARE) / 64;
    }
    if (byte < UINT8_MAX - 1) {
        return (byte & 1 ? -1.0f : 1.0f) * edges[choose_below(from, COUNT_OF(edges))];
    }
    float any;
    memcpy(&any, &(uint32_t){choose_bits(from)}, sizeof any);
    return any;
}

void choose_floats(choices *from, void *floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)floats + i * sizeof(float), &(float){choose_float(from)}, sizeof(float));
    }
}

void choose_fields(choices *from, const kt_layout *layout, void *fields) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const kt_uniform *field = &layout->fields[i];
        char *place = (char *)fields + field->offset;
        const kt_uniform_shape shape = kt_uniform_shape_of(field->type);
        if (shape.scalar != KT_UNIFORM_FLOAT) {
            memcpy(place, &(int32_t){choose_integer(from, 5)}, sizeof(int32_t));
        } else if (choose_flag(from)) {
            choose_floats(from, place, (size_t)shape.columns * shape.rows * field->count);
        }
    }
}
