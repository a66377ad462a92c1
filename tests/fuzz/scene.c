// Scene files and their values. What opens must save, and open again with the same values.
#include "targets.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_value(const kt_component *a, const kt_component *b,
                              const kt_property *property) {
    const kt_value first = kt_property_get(a, property), second = kt_property_get(b, property);
    bool same = kt_property_is_set(a, property) == kt_property_is_set(b, property);
    if (property->type <= KT_PROPERTY_INT) {
        same &= first.integer == second.integer;
    } else if (property->type <= KT_PROPERTY_LIST) {
        same &= first.count == second.count &&
                (!first.count ||
                 memcmp(first.numbers, second.numbers, first.count * sizeof(float)) == 0);
    } else if (property->type == KT_PROPERTY_TEXT) { // a path may be saved in a shorter form
        same &= strcmp(first.text ? first.text : "", second.text ? second.text : "") == 0;
    }
    if (!same) {
        FAIL_TEST("saving changed %s from \"%s\" to \"%s\"", property->name,
                  kt_property_format(a, property), kt_property_format(b, property));
    }
}

static void assert_same_entity(const kt_entity *a, const kt_entity *b) {
    assert_non_null(b);
    for (kt_component_kind kind = 0; kind < KT_COMPONENT_KIND_COUNT; kind++) {
        const kt_component *first = kt_entity_component(a, kind);
        const kt_component *second = kt_entity_component(b, kind);
        const kt_component_type *type = kt_component_type_of(kind);
        assert_true(!first == !second);
        for (uint32_t i = 0; first && i < type->property_count; i++) {
            assert_same_value(first, second, &type->properties[i]);
        }
    }
}

static kt_scene *save_and_open(const kt_scene *scene, const char *name) {
    const test_path path = vacant_path(name);
    kt_error error;
    kt_scene *again;
    assert_succeeds(kt_scene_save(scene, path.text, &error), error);
    assert_succeeds(again = kt_scene_open(fuzz_context(), path.text, &error), error);
    return again;
}

static bool run(const uint8_t *data, size_t size) {
    const test_path path = scratch_file("input.xml", data, size);
    kt_error error;
    kt_scene *scene = kt_scene_open(fuzz_context(), path.text, &error);
    if (!scene) {
        return refused(&error, path.text);
    }
    kt_scene *again = save_and_open(scene, "saved.xml");
    assert_same_entity(kt_scene_root(scene), kt_scene_root(again));
    const kt_entity *b = kt_scene_first(again);
    for (const kt_entity *a = kt_scene_first(scene); a; a = kt_entity_next(a)) {
        assert_same_entity(a, b);
        b = kt_entity_next(b);
    }
    assert_null(b);
    kt_scene_destroy(again);
    kt_scene_destroy(scene);
    return true;
}

static void seed(seed_taker *take) {
    seed_with_files("golden/suite/*/*.xml", take);
}

const fuzz_target scene_target = {"scene", run, seed};
