// The reflection tables are sound, and docs/scene-reference.md says what they say.
#include "scene/world/world.h"
#include "scenes.h"

#include <float.h>

static const char page[] = "docs/scene-reference.md";

static kt_component *fresh_component(kt_scene *scene, kt_component_kind kind) {
    kt_entity *entity = kt_component_type_of(kind)->scene_wide
                            ? kt_scene_root(scene)
                            : kt_entity_create(scene, NULL, NULL);
    return kt_entity_add(entity, kind, NULL);
}

static void print_range(FILE *out, const kt_property *property) {
    if (property->min == FLT_MIN) {
        fprintf(out, ", above 0");
        if (property->max < FLT_MAX) {
            fprintf(out, ", up to %.7g", (double)property->max);
        }
    } else if (property->min > -FLT_MAX) {
        fprintf(out, ", from %.7g", (double)property->min);
        if (property->max < FLT_MAX) {
            fprintf(out, " to %.7g", (double)property->max);
        }
    }
}

static void print_values(FILE *out, const kt_property *property) {
    switch (property->type) {
    case KT_PROPERTY_BOOL:
    case KT_PROPERTY_ENUM:
        for (int i = 0; property->choices[i]; i++) {
            fprintf(out, "%s`%s`", i ? ", " : "", property->choices[i]);
        }
        return;
    case KT_PROPERTY_TEXT: fprintf(out, "text"); return;
    case KT_PROPERTY_PATH: fprintf(out, "path"); return;
    case KT_PROPERTY_COLOR: fprintf(out, "colour"); return;
    case KT_PROPERTY_INT: fprintf(out, "integer"); break;
    case KT_PROPERTY_LIST: fprintf(out, "list of numbers"); break;
    case KT_PROPERTY_FACTORS: fprintf(out, "1 or %u numbers", property->width); break;
    case KT_PROPERTY_NUMBERS:
        fprintf(out, "%u number%s", property->width, property->width > 1 ? "s" : "");
    }
    print_range(out, property);
}

static void print_component(FILE *out, kt_scene *scene, kt_component_kind kind) {
    const kt_component_type *type = kt_component_type_of(kind);
    const kt_component *component = fresh_component(scene, kind);
    fprintf(out,
            "\n## `%s`\n\n%s\n\n| Attribute | Values | Default | Meaning |\n|---|---|---|---|\n",
            type->name, type->doc);
    for (uint32_t i = 0; i < type->property_count; i++) {
        const kt_property *property = &type->properties[i];
        char *initial = kt_property_format(component, property);
        fprintf(out, "| `%s` | ", property->name);
        print_values(out, property);
        fprintf(out, " | %s | %s |\n", property->optional ? "unset" : initial, property->doc);
        free(initial);
    }
}

static void the_reference_page_is_current(void **state) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fprintf(out, "# Scene reference\n\n"
                 "Every element and attribute of a [scene file](scenes.md). This page is generated "
                 "from\n`scene/world/components.c` by "
                 "`KARAT_UPDATE_DOCS=1 make test TESTS=scene/reference`.\n");
    kt_scene *scene = kt_scene_create(*state, "reference.xml", NULL);
    for (kt_component_kind kind = 0; kind < KT_COMPONENT_KIND_COUNT; kind++) {
        print_component(out, scene, kind);
    }
    kt_scene_destroy(scene);
    fclose(out);

    kt_error error;
    if (getenv("KARAT_UPDATE_DOCS")) {
        assert_succeeds(kt_file_write(page, text, size, &error), error);
    }
    kt_bytes stored;
    assert_succeeds(kt_file_read(page, KT_MAX_SCENE_BYTES, &stored, &error), error);
    const bool current = strcmp((const char *)stored.data, text) == 0;
    free(stored.data);
    free(text);
    if (!current) {
        FAIL_TEST("%s is stale: run this test with KARAT_UPDATE_DOCS=1", page);
    }
}

// Catches a default outside its own range, and two properties that share a field or a set bit.
static void each_property_accepts_its_default_alone(void **state) {
    const kt_listed_shader named_1 = {.shader = &(const kt_shader){.name = "1"}};
    const kt_shader_list shaders = {&named_1, 1, NULL};
    for (kt_component_kind kind = KT_COMPONENT_LIGHT_FILTER; kind < KT_COMPONENT_KIND_COUNT;
         kind++) {
        const kt_component_type *type = kt_component_type_of(kind);
        assert_in_range(type->size, 4, KT_MAX_STATE_BYTES);
        for (uint32_t i = 0; i < type->property_count; i++) {
            kt_error error;
            kt_scene *scene = kt_scene_create(*state, "tables.xml", NULL);
            assert_succeeds(kt_scene_use_shaders(scene, &shaders, &error), error);
            kt_component *component = fresh_component(scene, kind);
            const kt_property *property = &type->properties[i];
            char *text = kt_property_format(component, property);
            assert_succeeds(kt_property_parse(component, property, *text ? text : "1", &error),
                            error);
            for (uint32_t j = 0; j < type->property_count; j++) {
                assert_int_equal(kt_property_is_set(component, &type->properties[j]), i == j);
            }
            free(text);
            kt_scene_destroy(scene);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_page_is_current),
        cmocka_unit_test(each_property_accepts_its_default_alone),
    };
    return RUN_WITH_CONTEXT(tests);
}
