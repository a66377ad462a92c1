// Every property of every component, through the panel's own widgets, the file and back.
#include "desk.h"

#include <stdlib.h>
#include <string.h>

static kt_error error;

// Its one uniform becomes a property.
static const char tinted[] =
    "#include <karat/shader.h>\n"
    "typedef struct { kt_vec4 tint; } U; typedef struct { kt_float x; } V;\n"
    "static void vertex(const kt_vertex *in, const U *u, V *out) {}\n"
    "static kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
    "    return kt_make4(u->tint.x, u->tint.y, u->tint.z, u->tint.w);\n}\n"
    "static const kt_uniform fields[] = {KT_UNIFORM(U, tint)};\n"
    "KT_SHADER(tinted, U, V, vertex, pixel, 0, .name = \"tinted\",\n"
    "          .uniforms = KT_LAYOUT(U, fields));\nKT_SHADER_LIST({&tinted});\n";

// No entry is meant for one property: each gets the first that it takes.
// clang-format off
static const char *const entries[] = {
    "tinted", "part.gltf", "dot.png", "0.37", "37", "7 3", "0.1 0.7 0.3", "0.1 0.7 0.3 0.9",
    "0.2 0.6 1", "0 0.1 0.7 1 0.3 0.2 1 0 0 0 1 0 0.9 0 1 1 1 0", "0 0.1 0.7 1 0.3 0.2 1 0 0 0 1 0",
    "2 0 0 0 0 1 0 0 0 0 1 0 0.1 0 0 1", ".o# #o.", "-3", "2 0 0.5 0 3 0"};
// clang-format on
static const int32_t slider_offsets[] = {0, -30, -48};

static const char triangle_with_a_variant[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"extensions\":{\"KHR_materials_variants\":{\"variants\":[{\"name\":\"tinted\"}]}},"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
    "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

static bool same_value(const kt_property *property, kt_value a, kt_value b) {
    if (property->type >= KT_PROPERTY_TEXT) {
        return a.text && b.text && strcmp(a.text, b.text) == 0;
    }
    return a.integer == b.integer && a.count == b.count &&
           (!a.count || memcmp((const void *)a.numbers, b.numbers, a.count * sizeof(float)) == 0);
}

static bool is_edited(const desk *at, kt_component_kind kind, const kt_property *property) {
    const kt_component *component = kt_entity_component(at->editor->selected, kind);
    return component && kt_property_is_set(component, property) &&
           !same_value(property, kt_property_get(component, property), property->initial);
}

static bool try_to_edit(desk *at, kt_component_kind kind, const kt_property *property) {
    const uint64_t before = kt_undo_version(at->editor->document.undo);
    if (property->type == KT_PROPERTY_INT && property->min == property->max) {
        const kt_point widget = desk_widget(at, property->name);
        desk_drag(at, KT_ACTION_RIGHT_CLICK, widget, widget);
        desk_drag(at, KT_ACTION_RIGHT_CLICK, widget, widget);
        return kt_undo_version(at->editor->document.undo) != before;
    }
    for (size_t i = 0; i < COUNT_OF(entries) * COUNT_OF(slider_offsets); i++) {
        kt_point widget = desk_widget(at, property->name);
        widget.x += slider_offsets[i / COUNT_OF(entries)];
        desk_drag(at, KT_ACTION_CLICK, widget, widget);
        desk_type(at, entries[i % COUNT_OF(entries)]);
        if (kt_undo_version(at->editor->document.undo) != before && is_edited(at, kind, property)) {
            return true;
        }
    }
    return false;
}

static void assert_survives(desk *at, kt_component_kind kind, const kt_property *property) {
    const kt_document *document = &at->editor->document;
    desk_click(at, "Save");
    assert_false(kt_document_unsaved(document));
    kt_scene *loaded = kt_scene_open_with(at->context, document->path,
                                          kt_shader_file_list(document->shaders), &error);
    assert_succeeds(loaded, error);
    const kt_entity *entity =
        kt_component_type_of(kind)->scene_wide ? kt_scene_root(loaded) : kt_scene_first(loaded);
    const kt_component *edited = kt_entity_component(at->editor->selected, kind);
    const kt_component *read = kt_entity_component(entity, kind);
    assert_non_null(read);
    const kt_property *same = kt_component_find(read, property->name, &error);
    assert_succeeds(same, error);
    assert_true(kt_property_is_set(read, same));
    assert_true(
        same_value(property, kt_property_get(edited, property), kt_property_get(read, same)));
    kt_scene_destroy(loaded);
}

static const kt_component_type *table_of(const desk *at, kt_component_kind kind) {
    const kt_component *component = kt_entity_component(at->editor->selected, kind);
    return component ? kt_component_describe(component) : kt_component_type_of(kind);
}

static void undo_all(desk *at) {
    while (kt_undo_version(at->editor->document.undo) != 0) {
        desk_click(at, "Undo");
    }
}

// Some properties need another to be set first, and some need another not to be.
static uint32_t edit_component(desk *at, kt_component_kind kind) {
    const char *names[64] = {0};
    bool survived[64] = {false};
    for (int round = 0; round < 3; round++) {
        if (round == 2) {
            undo_all(at);
        }
        for (uint32_t i = 0; i < table_of(at, kind)->property_count; i++) {
            const kt_property *property = &table_of(at, kind)->properties[i];
            names[i] = property->name;
            if (!survived[i] && try_to_edit(at, kind, property)) {
                assert_survives(at, kind, property);
                survived[i] = true;
            }
        }
    }
    undo_all(at);
    uint32_t count = 0;
    for (; names[count]; count++) {
        if (!survived[count]) {
            FAIL_TEST("<%s> %s took no edit", kt_component_type_of(kind)->name, names[count]);
        }
    }
    return count;
}

static void every_property_survives_edit_save_and_load(void **state) {
    (void)state;
    kt_image dot;
    assert_succeeds(kt_image_create(&dot, 1, 1, &error) &&
                        kt_image_write_png(&dot, scratch_path("dot.png").text, true, &error),
                    error);
    kt_image_free(&dot);
    scratch_text("part.gltf", triangle_with_a_variant);
    const test_path path =
        scratch_text("all.xml", "<scene><entity name='subject'><mesh shape='quad'/></entity>"
                                "<entity><transform position='0 0 5'/><camera/></entity></scene>");
    const test_path shaders = scratch_text("tinted.c", tinted);
    assert_int_equal(setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1), 0);
    desk at = {0};
    desk_open(&at, kt_editor_mode(), path.text, (kt_point){480, 1200}, shaders.text);
    desk_click(&at, "all-fields");
    for (int i = 0; i < KT_COMPONENT_KIND_COUNT; i++) {
        const kt_component_kind kind = (kt_component_kind)i;
        const kt_component_type *type = kt_component_type_of(kind);
        desk_select(&at, type->scene_wide ? "The scene" : "subject");
        if (at.editor->open != kind) {
            desk_click(&at, type->name);
        }
        const uint32_t uniforms = kind == KT_COMPONENT_SHADER;
        assert_int_equal(edit_component(&at, kind), type->property_count + uniforms);
    }
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_survives_edit_save_and_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
