// The scene that is made around a bare model.
#include "scenes.h"

#include <stdlib.h>

// Appends a box to an OBJ file. With a negative size it faces inwards.
static void print_box(FILE *out, kt_vec3 centre, kt_vec3 size) {
    const kt_vec3 half = kt_vec3_scale(size, 0.5f);
    const kt_box box = {kt_vec3_sub(centre, half), kt_vec3_add(centre, half)};
    for (int i = 0; i < 8; i++) {
        const kt_vec3 corner = kt_box_corner(box, i);
        fprintf(out, "v %.9g %.9g %.9g\n", (double)corner.x, (double)corner.y, (double)corner.z);
    }
    fprintf(out, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -4 -2 -6\n"
                 "f -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\n");
}

static kt_scene *open_boxes(void **state, kt_vec3 size, int pillars) {
    const test_path path = scratch_text("models/boxes.obj", "");
    FILE *out = fopen(path.text, "w");
    if (!out) {
        FAIL_TEST("cannot write %s", path.text);
    }
    print_box(out, (kt_vec3){0}, size);
    for (int i = 0; i < pillars; i++) {
        print_box(out, (kt_vec3){i % 2 ? 3 : -3, -1, (float)i - 8}, (kt_vec3){0.3f, 3, 0.3f});
    }
    fclose(out);
    kt_scene *scene = open_path(state, path.text);
    assign(scene, "scene.width=160");
    assign(scene, "scene.height=90");
    return scene;
}

static void assert_well_framed(void **state, kt_scene *scene) {
    kt_image image = draw(state, scene);
    const uint32_t background = pixel_at(&image, 0, 0);
    kt_box seen = kt_box_empty();
    double brightness = 0, count = 0;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            if (pixel_at(&image, x, y) != background) {
                seen = kt_box_include(seen, (kt_vec3){((float)x + 0.5f) / (float)image.width,
                                                      ((float)y + 0.5f) / (float)image.height, 0});
                brightness += pixel_at(&image, x, y) >> 16 & 255;
                count++;
            }
        }
    }
    kt_image_free(&image);
    assert_true(seen.min.x > 0.02f && seen.max.x < 0.98f);
    assert_true(seen.min.y > 0.02f && seen.max.y < 0.98f);
    assert_true(seen.max.x - seen.min.x > 0.8f || seen.max.y - seen.min.y > 0.8f);
    assert_near(brightness / count, 160, 80);
}

static void objects_fill_the_image_at_any_scale_and_aspect(void **state) {
    static const kt_vec3 sizes[] = {
        {1, 1, 1}, {1e-4f, 8e-4f, 1e-4f}, {9e5f, 1e5f, 2e5f}, {1, 0.01f, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        kt_scene *scene = open_boxes(state, sizes[i], 0);
        assert_well_framed(state, scene);
        assign(scene, "scene.height=500");
        assert_well_framed(state, scene);
        kt_scene_destroy(scene);
    }
}

static void assert_text_well_framed(void **state, const char *obj) {
    kt_scene *scene = open_path(state, scratch_text("awkward.obj", obj).text);
    assign(scene, "scene.width=160");
    assign(scene, "scene.height=90");
    assert_well_framed(state, scene);
    kt_scene_destroy(scene);
}

static void one_sided_surfaces_show_whichever_way_they_face(void **state) {
    static const char *const faces[] = {"f 1 3 4 2",
                                        "f 2 4 3 1",
                                        "f 1 5 7 3",
                                        "f 3 7 5 1",
                                        "f 1 2 6 5",
                                        "f 5 6 2 1",
                                        "f 1 5 3\nf 1 2 5\nf 1 3 2\nf 2 3 5",
                                        "f 3 5 1\nf 5 2 1\nf 2 3 1\nf 5 3 2"};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        char obj[256];
        snprintf(obj, sizeof obj,
                 "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\n%s", faces[i]);
        assert_text_well_framed(state, obj);
    }
}

static void stray_vertices_are_not_framed(void **state) {
    char *obj = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&obj, &size);
    assert_non_null(out);
    for (int i = 0; i < 8; i++) {
        print_box(out, (kt_vec3){(float)i, 0, 0}, (kt_vec3){1, 4, 4});
    }
    fprintf(out, "v 1e4 0 0\nv 1e4 1 0\nv 1e4 0 1\nf -3 -2 -1\nv 0 -1e9 0\nf 1 1 -1\n");
    fclose(out);
    assert_text_well_framed(state, obj);
    free(obj);
}

static bool camera_is_inside(const kt_scene *scene, kt_vec3 half) {
    const kt_entity *camera = kt_scene_find(scene, "camera", NULL);
    const float *eye = kt_property_get(kt_entity_component(camera, KT_COMPONENT_TRANSFORM),
                                       kt_property_find(KT_COMPONENT_TRANSFORM, "position", NULL))
                           .numbers;
    return eye[0] > -half.x && eye[0] < half.x && eye[1] > -half.y && eye[1] < half.y &&
           eye[2] > -half.z && eye[2] < half.z;
}

static void a_hall_is_seen_from_inside_and_a_solid_is_not(void **state) {
    kt_scene *hall = open_boxes(state, (kt_vec3){-10, -5, -20}, 16);
    assert_true(camera_is_inside(hall, (kt_vec3){2, 2.5f, 10}));
    assert_near(draw_pixel(state, hall, 80, 45) >> 24, 160, 80);
    kt_scene_destroy(hall);
    kt_scene *solid = open_boxes(state, (kt_vec3){10, 5, 20}, 16);
    assert_well_framed(state, solid);
    kt_scene_destroy(solid);
}

static void the_saved_scene_draws_the_same(void **state) {
    kt_scene *scene = open_boxes(state, (kt_vec3){9, 1, 19}, 16);
    assign(scene, "sun.light.shadow=hard");
    assert_saves_as(scene, "scenes/init.xml", "src=\"../models/boxes.obj\"");
    kt_scene *loaded = open_path(state, scratch_path("scenes/init.xml").text);
    kt_image expected = draw(state, scene), actual = draw(state, loaded);
    assert_int_equal(count_differences(&expected, &actual), 0);
    char hashes[2][33];
    kt_scene_inputs_hash(scene, hashes[0]);
    kt_scene_inputs_hash(loaded, hashes[1]);
    assert_string_equal(hashes[0], hashes[1]);
    kt_image_free(&expected);
    kt_image_free(&actual);
    kt_scene_destroy(scene);
    kt_scene_destroy(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_fill_the_image_at_any_scale_and_aspect),
        cmocka_unit_test(one_sided_surfaces_show_whichever_way_they_face),
        cmocka_unit_test(stray_vertices_are_not_framed),
        cmocka_unit_test(a_hall_is_seen_from_inside_and_a_solid_is_not),
        cmocka_unit_test(the_saved_scene_draws_the_same),
    };
    return RUN_WITH_CONTEXT(tests);
}
