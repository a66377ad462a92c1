// The vocabulary of a reflection table. Define STATE as the component's struct around each.
#ifndef KT_SCENE_TABLE_H
#define KT_SCENE_TABLE_H

#include "world.h"

#include <float.h>

#define FIELD(label, field, kind, text) \
    .name = (label), .offset = offsetof(STATE, field), .type = (kind), .doc = (text)
#define FLOATS(...) \
    { .numbers = (const float[]){__VA_ARGS__}, .count = KT_COUNT(((const float[]){__VA_ARGS__})) }
#define RANGE(low, high) .min = (low), .max = (high)
#define ANY RANGE(-FLT_MAX, FLT_MAX)
#define POSITIVE RANGE(FLT_MIN, FLT_MAX)

#define BOOL(label, field, value, text) \
    FIELD(label, field, KT_PROPERTY_BOOL, text), .initial.integer = (value), .choices = kt_booleans
#define ENUM(label, field, value, names, text) \
    FIELD(label, field, KT_PROPERTY_ENUM, text), .initial.integer = (value), .choices = (names)
#define INT(label, field, value, text) \
    FIELD(label, field, KT_PROPERTY_INT, text), .initial.integer = (value)
#define FLOATS_OF(kind, label, field, text, ...)                                        \
    FIELD(label, field, kind, text), .width = KT_COUNT(((const float[]){__VA_ARGS__})), \
                                     .initial = FLOATS(__VA_ARGS__)
#define FLOAT(label, field, value, text) FLOATS_OF(KT_PROPERTY_NUMBERS, label, field, text, value)
#define VECTOR(...) FLOATS_OF(KT_PROPERTY_NUMBERS, __VA_ARGS__), ANY
#define FACTORS(...) FLOATS_OF(KT_PROPERTY_FACTORS, __VA_ARGS__)
#define COLOR(...) FLOATS_OF(KT_PROPERTY_COLOR, __VA_ARGS__), RANGE(0, 1)
#define LIST(label, field, group, text) \
    FIELD(label, field, KT_PROPERTY_LIST, text), .width = (group)
#define TEXT(label, field, text) FIELD(label, field, KT_PROPERTY_TEXT, text), .optional = true
#define PATH(label, field, text) FIELD(label, field, KT_PROPERTY_PATH, text), .optional = true
#define CHOICES(array, ...) static const char *const array[] = {__VA_ARGS__, NULL}

// clang-format off
#define TYPE(label, state, table, wide, text) {label, text, wide, sizeof(state), table, KT_COUNT(table)}
// clang-format on

extern const char *const kt_booleans[];

// Tables that have files of their own.
extern const kt_component_type kt_light_type, kt_light_filter_type, kt_lightmaps_type, kt_ssao_type,
    kt_fxaa_type, kt_fog_type, kt_unnamed_shader_type;

// The rules that involve more than one of a component's values.
typedef bool kt_component_check(const kt_component *component, kt_error *error);
kt_component_check kt_check_light, kt_check_light_filter, kt_check_fog, kt_check_shader;

#endif
