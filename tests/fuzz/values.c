// The text of any property, in a small scene. A value must print as text that reads back the same,
// and a scene that is accepted must draw, or say why not.
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 8, ENTITIES = 5, MOST_TEXT = 200, MOST_COSTLY = 40 };

static const char stage[] =
    "<scene><lightmaps density='0.5'/>"
    "<entity name='a'><transform position='1 3 4' look-at='0 0 0'/><camera/></entity>"
    "<entity name='b'><transform position='-2 4 1' look-at='0 0 0'/>"
    "<light kind='spot' shadow='hard' shadow-size='16'/></entity>"
    "<entity name='c'><transform scale='4'/><mesh shape='plane'/><pattern size='4'/></entity>"
    "<entity name='d'><mesh shape='cube' segments='4'/></entity>"
    "<entity name='e'><fog-of-war cells='o. .#'/></entity></scene>";

static kt_entity *entity_for(kt_scene *scene, kt_component_kind kind, uint8_t choice) {
    kt_entity *entity = kt_scene_first(scene);
    for (int i = 0; i < choice % ENTITIES; i++) {
        entity = kt_entity_next(entity);
    }
    return kt_component_type_of(kind)->scene_wide ? kt_scene_root(scene) : entity;
}

static void assert_prints_back(kt_component *component, const kt_property *property) {
    kt_error error;
    char *first = kt_property_format(component, property);
    assert_succeeds(kt_property_parse(component, property, first, &error), error);
    char *second = kt_property_format(component, property);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

// Large textures and meshes would only be slow, and a path could name any file on the machine.
static bool is_drawable(const kt_component *component, const kt_property *property) {
    const kt_value value = kt_property_get(component, property);
    const bool sizes = strstr(property->name, "size") || strcmp(property->name, "segments") == 0;
    return property->type != KT_PROPERTY_PATH &&
           !(sizes && property->type == KT_PROPERTY_INT && value.integer > MOST_COSTLY);
}

// Three bytes pick the component, the property and the entity. The text ends with a zero.
static bool assign(kt_scene *scene, const uint8_t **next, const uint8_t *end) {
    const uint8_t *head = *next;
    const kt_component_kind kind = head[0] % KT_COMPONENT_SHADER;
    const kt_component_type *type = kt_component_type_of(kind);
    const kt_property *property = &type->properties[head[1] % type->property_count];
    char *text = strndup((const char *)head + 3, (size_t)(end - head - 3));
    *next += 3 + strlen(text) + (head + 3 + strlen(text) < end);
    kt_error error;
    kt_component *component = kt_entity_add(entity_for(scene, kind, head[2]), kind, &error);
    assert_succeeds(component, error);
    const bool parsed =
        kt_property_parse(component, property, text, &error) || refused(&error, property->name);
    free(text);
    if (parsed) {
        assert_prints_back(component, property);
    }
    return parsed && is_drawable(component, property);
}

static bool run(const uint8_t *data, size_t size) {
    const test_path path = scratch_text("stage.xml", stage);
    kt_error error;
    kt_scene *scene;
    assert_succeeds(scene = kt_scene_open(fuzz_context(), path.text, &error), error);
    bool accepted = true;
    for (const uint8_t *next = data; accepted && data + size - next >= 3;) {
        accepted = assign(scene, &next, data + size);
    }
    const kt_frame *frame =
        accepted ? kt_scene_frame(scene, &(kt_frame_options){0, SIDE, SIDE}, &error) : NULL;
    if (frame) {
        uint32_t pixels[SIDE * SIDE];
        assert_succeeds(kt_render(fuzz_context(), frame, &(kt_output){.pixels = pixels}, &error),
                        error);
    }
    kt_scene_destroy(scene);
    return accepted;
}

// Each property that accepts its own default, on the entity that has its component.
static void seed(seed_taker *take) {
    static const uint8_t owners[KT_COMPONENT_SHADER] = {
        [KT_COMPONENT_TRANSFORM] = 3, [KT_COMPONENT_LIGHT] = 1,   [KT_COMPONENT_MESH] = 3,
        [KT_COMPONENT_MATERIAL] = 3,  [KT_COMPONENT_PATTERN] = 2, [KT_COMPONENT_FOG] = 4};
    kt_scene *blank = kt_scene_create(fuzz_context(), "blank.xml", NULL);
    kt_entity *entity = kt_entity_create(blank, NULL, NULL);
    for (kt_component_kind kind = 0; kind < KT_COMPONENT_SHADER; kind++) {
        const kt_component_type *type = kt_component_type_of(kind);
        kt_component *component =
            kt_entity_add(type->scene_wide ? kt_scene_root(blank) : entity, kind, NULL);
        for (uint8_t i = 0; i < type->property_count; i++) {
            uint8_t input[3 + MOST_TEXT] = {(uint8_t)kind, i, owners[kind]};
            char *text = kt_property_format(component, &type->properties[i]);
            const size_t length = strnlen(text, MOST_TEXT - 1);
            memcpy(input + 3, text, length);
            if (kt_property_parse(component, &type->properties[i], text, NULL) &&
                is_drawable(component, &type->properties[i])) {
                take(input, 4 + length);
            }
            free(text);
        }
    }
    kt_scene_destroy(blank);
}

const fuzz_target values_target = {"values", run, seed};
