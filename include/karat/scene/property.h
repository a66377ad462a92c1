// Components, whose whole state is properties, and the tables that describe them.
#ifndef KARAT_SCENE_PROPERTY_H
#define KARAT_SCENE_PROPERTY_H

#include <karat/raster.h>

typedef enum kt_component_kind {
    KT_COMPONENT_SCENE,
    KT_COMPONENT_LIGHT_FILTER,
    KT_COMPONENT_LIGHTMAPS,
    KT_COMPONENT_SSAO,
    KT_COMPONENT_FXAA,
    KT_COMPONENT_ENTITY, // the name and type, which every entity has
    KT_COMPONENT_TRANSFORM,
    KT_COMPONENT_CAMERA,
    KT_COMPONENT_LIGHT,
    KT_COMPONENT_MESH,
    KT_COMPONENT_MATERIAL,
    KT_COMPONENT_PATTERN,
    KT_COMPONENT_FOG,
    KT_COMPONENT_SHADER,
    KT_COMPONENT_KIND_COUNT
} kt_component_kind;

typedef enum kt_property_type {
    KT_PROPERTY_BOOL,
    KT_PROPERTY_ENUM,
    KT_PROPERTY_INT,
    KT_PROPERTY_NUMBERS, // `width` floats
    KT_PROPERTY_FACTORS, // `width` floats, or one for all
    KT_PROPERTY_COLOR,   // four floats, or three with an alpha of 1
    KT_PROPERTY_LIST,    // any number of floats, written in groups of `width`
    KT_PROPERTY_TEXT,
    KT_PROPERTY_PATH // relative to the scene's file
} kt_property_type;

// Only the fields of the property's type count.
typedef struct kt_value {
    int32_t integer; // also a bool, and the index of an enum's choice
    uint32_t count;
    const float *numbers;
    const char *text;
} kt_value;

typedef struct kt_property {
    const char *name;
    const char *doc;
    kt_property_type type;
    uint32_t offset, width;
    kt_value initial;           // the default
    float min, max;             // of a text, `max` is its bytes; 0: KT_MAX_TEXT_BYTES
    const char *const *choices; // ends with NULL
    // Bits for the ways to describe the component that use this property; 0: all of them.
    // Two properties that share no way are rivals, and are never both set.
    uint32_t ways;
    bool optional; // has no effect while unset
    // What must hold for it to have an effect, for editors; NULL: nothing. In "kind=point,spot src
    // !shape", `kind` is one of two, the optional `src` is set and `shape` is not.
    const char *when;
    const char
        *axes; // a letter for each of its numbers, such as "rgb"; NULL: as usual for its type
} kt_property;

typedef struct kt_component_type {
    const char *name;
    const char *doc;
    bool scene_wide; // belongs to kt_scene_root()
    uint32_t size;
    const kt_property *properties;
    uint32_t property_count;
} kt_component_type;

typedef struct kt_component kt_component;

const kt_component_type *kt_component_type_of(kt_component_kind kind);
// These ignore letter case, and on failure suggest the nearest name.
bool kt_component_kind_find(const char *name, kt_component_kind *kind, kt_error *error);
const kt_property *kt_property_find(kt_component_kind kind, const char *name, kt_error *error);
// A <shader> also has a property for each uniform of the shader that it names. Those last until it
// names another, which unsets them and ends its bindings, or until kt_scene_use_shaders().
const kt_component_type *kt_component_describe(const kt_component *component);
const kt_property *kt_component_find(const kt_component *component, const char *name,
                                     kt_error *error);

// Below, `property` comes from the component's own table. Look it up once, not every frame.

bool kt_property_is_set(const kt_component *component, const kt_property *property);
// Whether its `when` holds.
bool kt_property_applies(const kt_component *component, const kt_property *property);
// The default while unset. Pointers in the value last until the property changes.
kt_value kt_property_get(const kt_component *component, const kt_property *property);
// Copies the value and unsets the property's rivals. A refused value changes nothing.
bool kt_property_set(kt_component *component, const kt_property *property, kt_value value,
                     kt_error *error);
bool kt_property_unset(kt_component *component, const kt_property *property, kt_error *error);

// The same through the text of scene files, in any locale. Free the result with free().
bool kt_property_parse(kt_component *component, const kt_property *property, const char *text,
                       kt_error *error);
char *kt_property_format(const kt_component *component, const kt_property *property);

// From now on, each change of the source is copied to the follower. Binding itself changes no
// value, is never saved, and ends with either component. Refuses a cycle, a second source, and
// a follower that cannot hold every value of the source. A change that runs out of memory may
// reach only some followers.
bool kt_property_bind(kt_component *follower, const kt_property *follower_property,
                      kt_component *source, const kt_property *source_property, kt_error *error);

#endif
