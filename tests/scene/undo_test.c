// The history of changes, the free eye and picking.
#include "support/testing.h"

#include "scene/scene.h"
#include <stdlib.h>
#include <string.h>

enum { STEPS = 60 };

static const char original[] =
    "<scene width='32' height='32'><!-- top -->\n"
    "<entity name='camera'><transform position='0 0 5'/><camera/></entity>\n"
    "<!-- the near one -->\n"
    "<entity name='a'><transform position='0 0 1'/><!-- round --><mesh shape='sphere'/>"
    "<light/><material/></entity>\n"
    "<entity name='b'><transform scale='4 4 1'/><mesh shape='quad'/></entity></scene>";

static kt_error error;
static kt_context *context;

static kt_scene *open_scene(void) {
    kt_scene *scene = kt_scene_open(context, scratch_text("in.xml", original).text, &error);
    assert_succeeds(scene, error);
    return scene;
}

static char *text_of(const kt_scene *scene) {
    kt_bytes bytes;
    const test_path path = scratch_path("out.xml");
    assert_succeeds(kt_scene_save(scene, path.text, &error), error);
    assert_succeeds(kt_file_read(path.text, 1 << 20, &bytes, &error), error);
    return (char *)bytes.data;
}

static void assert_saves_as(const kt_scene *scene, const char *expected) {
    char *text = text_of(scene);
    assert_string_equal(text, expected);
    free(text);
}

static void change_at_random(kt_scene *scene, random_source *random) {
    static const struct {
        kt_component_kind kind;
        const char *property, *text;
    } values[] = {{KT_COMPONENT_ENTITY, "name", "x"},
                  {KT_COMPONENT_ENTITY, "name", "y"},
                  {KT_COMPONENT_LIGHT, "color", "1 0 0"},
                  {KT_COMPONENT_LIGHT, "color", "0 1 0"},
                  {KT_COMPONENT_MESH, "shape", "cone"},
                  {KT_COMPONENT_MESH, "positions", "0 0 0 1 0 0 0 1 0"},
                  {KT_COMPONENT_TRANSFORM, "look-at", "9 9 9"},
                  {KT_COMPONENT_TRANSFORM, "rotation", "1 2 3"}};
    kt_entity *entity = kt_entity_next(kt_scene_first(scene));
    while (entity && kt_entity_next(entity) && random_below(random, 2)) {
        entity = kt_entity_next(entity);
    }
    const uint32_t choice = random_below(random, 10), i = random_below(random, COUNT_OF(values));
    if (!entity || choice == 0) {
        assert_succeeds(kt_entity_create(scene, "new", &error), error);
    } else if (choice == 1) {
        kt_entity_destroy(entity);
    } else if (choice == 2) {
        kt_entity_remove(entity, values[i].kind);
    } else {
        assert_succeeds(
            kt_entity_set(entity, values[i].kind, values[i].property, values[i].text, &error),
            error);
    }
}

static void bind_colors(const kt_scene *scene) {
    const kt_entity *a = kt_scene_find(scene, "a", &error);
    assert_succeeds(kt_property_bind(kt_entity_component(a, KT_COMPONENT_MATERIAL),
                                     kt_property_find(KT_COMPONENT_MATERIAL, "color", NULL),
                                     kt_entity_component(a, KT_COMPONENT_LIGHT),
                                     kt_property_find(KT_COMPONENT_LIGHT, "color", NULL), &error),
                    error);
}

// The model is a stack of the saved files.
static void walk(uint64_t seed) {
    random_source random = {seed};
    kt_scene *scene = open_scene();
    bind_colors(scene);
    kt_undo *undo = kt_undo_create(scene, &error);
    char *states[STEPS + 1] = {text_of(scene)};
    uint32_t at = 0, last = 0;
    for (int step = 0; step < STEPS; step++) {
        const uint32_t choice = random_below(&random, 8);
        const uint64_t version = kt_undo_version(undo);
        if (choice < 2) {
            assert_int_equal(kt_undo_back(undo), at > 0);
            at -= at > 0;
        } else if (choice == 2) {
            assert_int_equal(kt_undo_forward(undo), at < last);
            at += at < last;
        } else {
            kt_undo_begin(undo);
            for (uint32_t count = random_below(&random, 4); count > 0; count--) {
                change_at_random(scene, &random);
            }
            choice == 3 ? kt_undo_cancel(undo) : (void)kt_undo_commit(undo, choice == 4, &error);
        }
        if (choice > 3 && kt_undo_version(undo) != version) {
            last = at += choice != 4 || at == 0;
            free(states[at]);
            states[at] = text_of(scene);
        }
        assert_saves_as(scene, states[at]);
    }
    while (kt_undo_back(undo)) {
    }
    assert_saves_as(scene, states[0]);
    assert_contains(states[0], "<!-- round -->");
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        free(states[i]);
    }
    kt_undo_destroy(undo);
    kt_scene_destroy(scene);
}

static void any_walk_through_the_history_gives_the_files_that_were_there(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 25; seed++) {
        walk(seed);
    }
}

static void a_deleted_entity_returns_with_its_bindings(void **state) {
    (void)state;
    kt_scene *scene = open_scene();
    bind_colors(scene);
    kt_undo *undo = kt_undo_create(scene, &error);
    kt_undo_begin(undo);
    kt_entity_destroy(kt_scene_find(scene, "a", &error));
    assert_true(kt_undo_commit(undo, false, &error) && kt_undo_back(undo));
    kt_undo_destroy(undo);
    assert_succeeds(kt_scene_assign(scene, "a.light.color=0 0.5 0", &error), error);
    char *text = text_of(scene);
    assert_contains(text, "<material color=\"0 0.5 0\"/>");
    free(text);
    kt_scene_destroy(scene);
}

static void the_comment_before_a_deleted_entity_stays(void **state) {
    (void)state;
    kt_scene *scene = open_scene();
    const char *const steps[][2] = {{"a", "<!-- the near one -->\n  <entity name=\"b\">"},
                                    {"b", "</entity>\n  <!-- the near one -->\n</scene>"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        kt_entity_destroy(kt_scene_find(scene, steps[i][0], &error));
        char *text = text_of(scene);
        assert_contains(text, steps[i][1]);
        assert_null(strstr(text, "round"));
        free(text);
    }
    kt_scene_destroy(scene);
}

static void a_ray_picks_the_nearest_face_that_is_drawn(void **state) {
    (void)state;
    kt_scene *scene = open_scene();
    assert_succeeds(kt_scene_frame(scene, NULL, &error), error);
    float distance;
    const kt_entity *hit = kt_scene_pick(scene, (kt_pick_ray){{0, 0, 5}, {0, 0, -1}}, &distance);
    assert_ptr_equal(hit, kt_scene_find(scene, "a", &error));
    assert_near(distance, 3.5, 0.01);
    hit = kt_scene_pick(scene, (kt_pick_ray){{1, 1, 5}, {0, 0, -2}}, &distance);
    assert_ptr_equal(hit, kt_scene_find(scene, "b", &error));
    assert_near(distance, 2.5, 1e-6);
    assert_null(kt_scene_pick(scene, (kt_pick_ray){{1, 1, -5}, {0, 0, 1}}, &distance));
    kt_scene_destroy(scene);
}

static void a_shaders_long_array_comes_back_whole(void **state) {
    (void)state;
    enum { LENGTH = 60 };
    static const kt_uniform field = {.name = "weights", .type = KT_UNIFORM_FLOAT, .count = LENGTH};
    kt_shader shader = kt_shader_surface;
    shader.name = "long";
    shader.uniforms = (kt_layout){&field, 1, LENGTH * sizeof(float)};
    const kt_shader_list list = {.items = &(kt_listed_shader){.shader = &shader}, .count = 1};
    kt_scene *scene = open_scene();
    assert_succeeds(kt_scene_use_shaders(scene, &list, &error) &&
                        kt_scene_assign(scene, "a.shader.name=long", &error),
                    error);
    kt_component *component =
        kt_entity_component(kt_scene_find(scene, "a", NULL), KT_COMPONENT_SHADER);
    const kt_property *weights = kt_component_find(component, "weights", NULL);
    kt_undo *undo = kt_undo_create(scene, &error);
    float numbers[2][LENGTH];
    for (int step = 0; step < 2; step++) {
        for (int i = 0; i < LENGTH; i++) {
            numbers[step][i] = (float)(100 * step + i);
        }
        kt_undo_begin(undo);
        assert_succeeds(kt_property_set(component, weights,
                                        (kt_value){.count = LENGTH, .numbers = numbers[step]},
                                        &error) &&
                            kt_undo_commit(undo, false, &error),
                        error);
    }
    assert_true(kt_undo_back(undo));
    assert_memory_equal(kt_property_get(component, weights).numbers, numbers[0], sizeof *numbers);
    assert_true(kt_undo_forward(undo));
    assert_memory_equal(kt_property_get(component, weights).numbers, numbers[1], sizeof *numbers);
    kt_undo_destroy(undo);
    kt_scene_destroy(scene);
}

static int start(void **state) {
    (void)state;
    context = kt_context_create(NULL, &error);
    return !context;
}

static int stop(void **state) {
    (void)state;
    kt_context_destroy(context);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_through_the_history_gives_the_files_that_were_there),
        cmocka_unit_test(a_shaders_long_array_comes_back_whole),
        cmocka_unit_test(a_deleted_entity_returns_with_its_bindings),
        cmocka_unit_test(the_comment_before_a_deleted_entity_stays),
        cmocka_unit_test(a_ray_picks_the_nearest_face_that_is_drawn)};
    return cmocka_run_group_tests(tests, start, stop);
}
