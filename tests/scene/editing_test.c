// What a program that changes scenes relies on: comments kept, quick moves, and lights chosen per
// draw.
#include "scenes.h"

static void saving_keeps_comments_with_their_elements(void **state) {
    kt_scene *scene = open_text(
        state, "<!-- title <&> \xC3\xA9 -->\n<scene>\n<!-- eye -->\n<!--two\nlines-->\n<entity "
               "name='camera'>\n"
               "<camera/> <!-- lens -->\n<!-- place -->\n<transform/>\n<!-- last -->\n</entity>\n"
               "<!-- kept -->\n<entity name='spare'/><!-- gone -->\n<!-- end -->\n</scene>\n<!-- "
               "after -->");
    kt_entity_destroy(kt_scene_find(scene, "spare", NULL));
    char *first = saved_text(scene, "first.xml");
    assert_string_equal(
        strchr(first, '\n') + 1,
        "<!-- title <&> \xC3\xA9 -->\n<scene version=\"1\">\n  <!-- eye -->\n  <!--two\nlines-->\n"
        "  <entity name=\"camera\">\n    <!-- place -->\n    <transform/>\n    <camera/>\n"
        "    <!-- lens -->\n    <!-- last -->\n  </entity>\n  <!-- kept -->\n"
        "  <!-- end -->\n</scene>\n<!-- after -->\n");
    kt_scene_destroy(scene);
    scene = open_path(state, scratch_path("first.xml").text);
    char *second = saved_text(scene, "second.xml");
    assert_string_equal(first, second);
    free(first);
    free(second);
    kt_scene_destroy(scene);
}

static void scatter(kt_scene *scene, random_source *source, kt_component_kind kind,
                    const char *property, const char *value) {
    kt_error error;
    const int x = (int)random_below(source, 25) - 12, z = (int)random_below(source, 25) - 12;
    char place[32];
    snprintf(place, sizeof place, "%d %d %d", x, kind == KT_COMPONENT_LIGHT, z);
    kt_entity *entity = kt_entity_create(scene, NULL, &error);
    assert_succeeds(
        entity && kt_entity_set(entity, KT_COMPONENT_TRANSFORM, "position", place, &error) &&
            kt_entity_set(entity, kind, property, value, &error) &&
            (kind != KT_COMPONENT_LIGHT || kt_entity_set(entity, kind, "kind", "point", &error)),
        error);
}

static void leaving_out_distant_lights_changes_no_bit(void **state) {
    enum { LIGHTS = 30, MESHES = 200 };
    kt_scene *scene =
        open_text(state, "<scene width='160' height='120'><entity><transform position='0 20 14' "
                         "look-at='0 0 0'/><camera/></entity></scene>");
    random_source source = {4};
    for (int i = 0; i < LIGHTS; i++) {
        scatter(scene, &source, KT_COMPONENT_LIGHT, "radius", "6");
    }
    for (int i = 0; i < MESHES; i++) {
        scatter(scene, &source, KT_COMPONENT_MESH, "shape", i % 2 ? "cube" : "plane");
    }
    kt_image narrowed = draw(state, scene);
    uint32_t records = 0;
    for (int i = 0; i < MESHES; i++) {
        records += last_pass(scene)->draws[i].record_count;
    }
    assert_in_range(records, MESHES, LIGHTS * MESHES / 3);

    // Under MSAA every draw has every light, and the same draws serve for one sample.
    assign(scene, "scene.msaa=2");
    kt_pass pass = *last_pass(scene);
    assert_int_equal(pass.draws[0].record_count, LIGHTS);
    pass.samples = 1;
    kt_error error;
    kt_image full = draw(state, scene);
    assert_true(count_differences(&narrowed, &full) > 0);
    const kt_frame frame = {.width = 160, .height = 120, .passes = &pass, .pass_count = 1};
    assert_succeeds(kt_render(*state, &frame, &(kt_output){.pixels = full.pixels}, &error), error);
    assert_int_equal(count_differences(&narrowed, &full), 0);
    kt_image_free(&narrowed);
    kt_image_free(&full);
    kt_scene_destroy(scene);
}

static void assert_draws_as_if_fresh(void **state, kt_scene *scene) {
    kt_image kept = draw(state, scene);
    free(saved_text(scene, "fresh.xml"));
    kt_scene *fresh = open_path(state, scratch_path("fresh.xml").text);
    kt_image expected = draw(state, fresh);
    assert_int_equal(count_differences(&kept, &expected), 0);
    char hashes[2][33];
    kt_scene_inputs_hash(scene, hashes[0]);
    kt_scene_inputs_hash(fresh, hashes[1]);
    assert_string_equal(hashes[0], hashes[1]);
    kt_image_free(&kept);
    kt_image_free(&expected);
    kt_scene_destroy(fresh);
}

static void any_series_of_moves_draws_like_a_fresh_scene(void **state) {
    scratch_text("sail.obj", "v -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
    kt_scene *scene = open_text(
        state, "<scene width='64' height='48'><ssao/><fxaa/>"
               "<entity name='a'><transform position='0 5 9' look-at='0 -1 0'/><camera/></entity>"
               "<entity><transform position='1 2 1'/><light kind='point' baked='true'/></entity>"
               "<entity><transform position='3 8 4' look-at='0 0 0'/><light kind='directional' "
               "shadow='esm' shadow-size='64'/></entity>"
               "<entity><transform scale='9'/><mesh shape='plane'/></entity>"
               "<entity name='b'><mesh shape='cube' moving='true'/></entity>"
               "<entity name='c'><mesh src='sail.obj' moving='true'/></entity>"
               "<entity name='d'><mesh shape='cube' moving='true'/><light kind='point' "
               "shadow='pcf' shadow-size='16'/></entity>"
               "<entity name='e'><mesh shape='cube'/></entity>"
               "<entity name='f'><fog-of-war height='1' cells='.o# o.. #..'/></entity></scene>");
    random_source source = {5};
    for (int i = 0; i < 90; i++) {
        const int who = (int)random_below(&source, i % 3 ? 3 : 6),
                  x = (int)random_below(&source, 7) - 2;
        const int z = (int)random_below(&source, 6) - 2;
        char text[64];
        snprintf(text, sizeof text, "%c.transform.position=%d %d %d", 'a' + who, x, who ? 0 : 6, z);
        assign(scene, i % 7 ? text : i % 2 ? "c.transform.scale=-1 1 2" : "c.transform.scale=1");
        assert_draws_as_if_fresh(state, scene);
    }
    kt_scene_destroy(scene);
}

static void draws_and_lights_lead_back_to_their_entities(void **state) {
    scratch_text("sail.obj", "o jib\nv -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
    kt_scene *scene = open_text(
        state,
        "<scene width='8' height='8'><ssao/>" CAMERA
        "<entity name='sun'><light kind='directional' shadow='pcf' shadow-size='16'/></entity>"
        "<entity><mesh shape='torus'/></entity>"
        "<entity><transform position='1 0 0'/><mesh shape='torus'/></entity>"
        "<entity><transform position='2 0 0'/><mesh src='sail.obj'/></entity></scene>");
    const kt_frame *frame = frame_of(scene);
    int found[3] = {0}, others = 0;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t i = 0; i < pass->draw_count; i++) {
            const kt_draw copy = pass->draws[i];
            kt_draw_origin origin;
            if (kt_scene_draw_origin(scene, &copy, &origin)) {
                const int x = (int)origin.world.m[3][0];
                assert_string_equal(origin.mesh, x == 2 ? "jib" : "torus");
                found[x % 3]++;
            } else {
                others++;
            }
        }
    }
    assert_true(found[0] == 3 && found[1] == 3 && found[2] == 3 && others > 0);
    kt_light light = *(const kt_light *)last_pass(scene)->draws[0].records;
    assert_string_equal(kt_scene_light_name(scene, &light), "sun");
    light.color.x = 7;
    assert_null(kt_scene_light_name(scene, &light));
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_keeps_comments_with_their_elements),
        cmocka_unit_test(any_series_of_moves_draws_like_a_fresh_scene),
        cmocka_unit_test(draws_and_lights_lead_back_to_their_entities),
        cmocka_unit_test(leaving_out_distant_lights_changes_no_bit),
    };
    return RUN_WITH_CONTEXT(tests);
}
