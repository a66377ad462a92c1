// How the automatic scene shows the files that real pipelines hold.
#include "build_settings.h"
#include "scenes.h"

#include <math.h>

enum { SIDE = 64 };

static void arrange(kt_scene *scene, kt_arrangement arrangement) {
    kt_error error;
    assert_succeeds(kt_scene_arrange(scene, &arrangement, &error), error);
}

static kt_scene *sized(kt_scene *scene) {
    assign(scene, "scene.width=64");
    assign(scene, "scene.height=64");
    return scene;
}

static kt_scene *open_case(void **state, const char *name) {
    char path[256];
    if ((!KT_HAVE_ASSIMP && strstr(name, ".fbx")) || (!KT_HAVE_ZIP && strstr(name, ".3mf"))) {
        skip();
    }
    (void)snprintf(path, sizeof path, "tests/scene/models/%s", name);
    return sized(open_path(state, path));
}

static uint32_t middle(void **state, kt_scene *scene) {
    return draw_pixel(state, scene, SIDE / 2, SIDE / 2);
}

// What is drawn over a transparent background. `count` may be NULL.
static kt_box cover(void **state, kt_scene *scene, uint32_t *count) {
    assign(scene, "scene.background=0 0 0 0");
    kt_image image = draw(state, scene);
    kt_box box = kt_box_empty();
    uint32_t covered = 0;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            const bool is_drawn = pixel_at(&image, x, y) & 255;
            box = is_drawn ? kt_box_include(box, (kt_vec3){(float)x, (float)y, 0}) : box;
            covered += is_drawn;
        }
    }
    kt_image_free(&image);
    if (count) {
        *count = covered;
    }
    return box;
}

static void assert_framed(void **state, kt_scene *scene) {
    const kt_box box = cover(state, scene, NULL);
    assert_true(box.min.x > 0 && box.min.y > 0 && box.max.x < SIDE - 1 && box.max.y < SIDE - 1);
    assert_true(fmaxf(box.max.x - box.min.x, box.max.y - box.min.y) > 0.75f * SIDE);
}

static void emission_shows_on_black(void **state) {
    kt_scene *scene = open_case(state, "emissive-is-black.gltf");
    const uint32_t pixel = draw_pixel(state, scene, 20, 44);
    assert_in_range(pixel >> 16 & 255, 238, 245); // tone mapping takes 1 to 0.88
    assert_true(pixel >> 24 < 40 && (pixel >> 8 & 255) < 40);
    kt_scene_destroy(scene);
}

static void blended_parts_go_from_far_to_near(void **state) {
    kt_scene *scene = open_case(state, "near-part-first.gltf");
    assign(scene, "scene.background=0 0 0");
    assert_int_equal(middle(state, scene) >> 16, 243 << 8);
    assert_near(middle(state, scene) >> 8 & 255, 85, 1);
    kt_draw_origin origin;
    assert_true(kt_scene_draw_origin(scene, last_pass(scene)->draws, &origin));
    assert_int_equal(origin.number, 2);
    assign(scene, "model.material.cull=none");
    frame_of(scene);
    assign(scene, "camera.transform.position=0 0 -9");
    assert_int_equal(middle(state, scene) >> 8 & 0xFFFF, 243);
    kt_scene_destroy(scene);
}

static void a_camera_may_have_no_far_plane(void **state) {
    kt_scene *scene = open_case(state, "cam-infinite.gltf");
    assign(scene, "camera.camera.model=model");
    for (int reversed = 0; reversed < 2; reversed++) {
        uint32_t count;
        assign(scene, reversed ? "scene.reversed-depth=true" : "scene.reversed-depth=false");
        cover(state, scene, &count);
        assert_int_equal(count, 1024);
    }
    kt_scene_destroy(scene);
}

// How many of 16 pixels across the middle are that colour, to within 2.
static int count_in_middle(void **state, const char *name, uint32_t color) {
    kt_scene *scene = sized(open_path(state, name));
    kt_image image = draw(state, scene);
    int count = 0;
    for (uint32_t x = SIDE / 2 - 8; x < SIDE / 2 + 8; x++) {
        const uint32_t pixel = pixel_at(&image, x, SIDE / 2) >> 8;
        bool alike = true;
        for (int shift = 0; shift < 24; shift += 8) {
            alike = alike && abs((int)(pixel >> shift & 255) - (int)(color >> shift & 255)) <= 2;
        }
        count += alike;
    }
    kt_image_free(&image);
    kt_scene_destroy(scene);
    return count;
}

static void a_small_texture_takes_the_minifying_filter(void **state) {
    assert_int_equal(count_in_middle(state, "tests/model/gltf/sampler-near-mip.gltf", 0xBCBCBC),
                     16);
    const int black = count_in_middle(state, "tests/model/gltf/sampler-lin-nearest.gltf", 0);
    assert_in_range(black, 1, 15);
    assert_int_equal(count_in_middle(state, "tests/model/gltf/sampler-lin-nearest.gltf", 0xFFFFFF),
                     16 - black);
}

static void a_transform_names_its_own_uvs(void **state) {
    assert_int_equal(count_in_middle(state, "tests/model/gltf/tt-texcoord.gltf", 0xFFFF00), 16);
}

static void a_solid_turned_inside_out_is_no_building(void **state) {
    kt_scene *scene = open_case(state, "inside-out-is-building.obj");
    assert_framed(state, scene);
    assert_saves_as(scene, "cube.xml", "cull=\"none\"");
    kt_scene_destroy(scene);
}

static uint32_t shadowed_pixels(void **state, kt_scene *scene) {
    assign(scene, "model.mesh.cast-shadow=false");
    kt_image open = draw(state, scene);
    assign(scene, "model.mesh.cast-shadow=true");
    kt_image shadowed = draw(state, scene);
    const uint32_t count = count_differences(&open, &shadowed);
    kt_image_free(&open);
    kt_image_free(&shadowed);
    return count;
}

static void a_culled_face_casts_no_shadow(void **state) {
    static const char *const changes[] = {"scene.convention=d3d11",  "scene.convention=vulkan",
                                          "scene.convention=opengl", "model.transform.scale=-1 1 1",
                                          "sun.light.kind=point",    "sun.light.kind=spot"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        kt_scene *scene = open_case(state, "culled-face-casts-shadow.obj");
        assign(scene, "sun.transform.position=-1 1 2");
        assign(scene, changes[i]);
        assert_int_equal(shadowed_pixels(state, scene), 0);
        assign(scene, "model.material.cull=none");
        assert_true(shadowed_pixels(state, scene) > 20);
        assign(scene, "model.material.cull=back");
        assign(scene, "model.mesh.cull-shadow=false");
        assert_true(shadowed_pixels(state, scene) > 20);
        kt_scene_destroy(scene);
    }
}

static void every_view_is_framed(void **state) {
    static const char *const ups[] = {"+x", "-x", "y", "-Y", "+z", "-z"};
    kt_scene *scene = open_case(state, "rotation-leaves-frame.obj");
    random_source random = {1};
    for (int i = 0; i < 30; i++) {
        const float azimuth = random_between(&random, -400, 400);
        const float elevation = i < 3 ? 90 * (float)(i - 1) : random_between(&random, -90, 90);
        arrange(scene,
                (kt_arrangement){ups[i % 6], i < 24, azimuth, elevation, .turn = 40 * (float)i});
        assert_framed(state, scene);
    }
    kt_scene_destroy(scene);
}

static void angles_mean_what_the_manual_says(void **state) {
    kt_scene *scene = open_case(state, "near-part-first.gltf");
    kt_eye eye;
    arrange(scene,
            (kt_arrangement){
                .has_view = true, .azimuth = 60, .elevation = 30, .turn = 30, .transparent = true});
    assert_int_equal(draw_pixel(state, scene, 0, 0), 0);
    assert_true(kt_scene_eye(scene, &eye));
    assert_near(eye.position.x - eye.look_at.x, sqrt(0.75), 1e-5);
    assert_near(eye.position.y - eye.look_at.y, 0.5, 1e-5);
    arrange(scene, (kt_arrangement){.has_view = true, .azimuth = 90, .elevation = 90});
    frame_of(scene);
    assert_true(kt_scene_eye(scene, &eye));
    assert_near(eye.up.x, -1, 1e-5);

    kt_error error;
    assert_false(kt_scene_arrange(scene, &(kt_arrangement){.up = "w"}, &error));
    assert_contains(error.message, "+z or -z, not 'w'");
    assert_false(kt_scene_arrange(scene, &(kt_arrangement){.elevation = 91}, &error));
    assert_contains(error.message, "-90 to 90");
    kt_scene_destroy(scene);
}

// Destroys them.
static void assert_alike(void **state, kt_scene *scenes[2]) {
    kt_image images[2];
    for (int i = 0; i < 2; i++) {
        assert_framed(state, scenes[i]);
        images[i] = draw(state, scenes[i]);
        kt_scene_destroy(scenes[i]);
    }
    assert_int_equal(count_differences(&images[0], &images[1]), 0);
    kt_image_free(&images[0]);
    kt_image_free(&images[1]);
}

static void eight_bit_colours_come_out_as_they_went_in(void **state) {
    kt_scene *scene = open_case(state, "vertex-colour.ply");
    assign(scene, "model.material.shading=unlit");
    assert_int_equal(middle(state, scene), 0xA05020FF);
    kt_scene_destroy(scene);
}

static void z_up_files_stand_upright_only_as_models(void **state) {
    static const char *const names[] = {"z-up.3mf", "z-up.fbx"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        kt_scene *scene = open_case(state, names[i]);
        assert_framed(state, scene);
        const kt_box upright = kt_scene_bounds(scene, NULL);
        assert_true(upright.max.y > 2 * (upright.max.z - upright.min.z));
        assign(scene, "model.transform.rotation=");
        frame_of(scene);
        assert_near(kt_scene_bounds(scene, NULL).max.z, upright.max.y, 0);
        kt_scene_destroy(scene);
    }
}

static void far_text_coordinates_give_the_same_picture(void **state) {
    static const char *const texts[] = {
        "v 0 0 0\nv 0.25 0 0\nv 0 0.125 0.0625\nf 1 2 3\n",
        "v 5e6 4e7 0\nv 5000000.25 4e7 0\nv 5e6 40000000.125 0.0625\nf 1 2 3\n"};
    kt_scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] =
            sized(open_path(state, scratch_text(i ? "far.obj" : "near.obj", texts[i]).text));
    }
    assert_alike(state, scenes);
}

// Three corners, as `mode` takes them. `place` starts their node.
static kt_scene *open_corners(void **state, const char *place, int mode, const char *light) {
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],\"nodes\":[{%s\"mesh\":0},"
        "{\"translation\":[0,0,2],\"extensions\":{\"KHR_lights_punctual\":{\"light\":0}}}],"
        "\"buffers\":[{\"uri\":\"corners.bin\",\"byteLength\":36}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"meshes\":[{\"primitives\":[{\"mode\":%d,\"material\":0,\"attributes\":{\"POSITION\":0}}]"
        "}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"metallicFactor\":0}}],"
        "\"extensions\":{\"KHR_lights_punctual\":{\"lights\":[{%s}]}}}",
        place, mode, light);
    scratch_file("corners.bin", corners, sizeof corners);
    return sized(open_path(state, scratch_text("corners.gltf", text).text));
}

static void points_and_lines_are_drawn(void **state) {
    uint32_t counts[3];
    for (int mode = 0; mode < 3; mode += 2) {
        kt_scene *scene = open_corners(state, "", mode, "\"type\":\"point\"");
        assert_framed(state, scene);
        cover(state, scene, &counts[mode]);
        kt_scene_destroy(scene);
    }
    assert_int_equal(counts[0], 3 * 4);
    assert_in_range(counts[2], 250, 400);
}

static void a_model_far_from_the_origin_looks_the_same(void **state) {
    static const char *const places[] = {"", "\"translation\":[4.2e7,-1.7e6,4.7e7],"};
    kt_scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = open_corners(state, places[i], 4, "\"type\":\"directional\"");
        arrange(scenes[i], (kt_arrangement){.up = "+z"});
    }
    assert_alike(state, scenes);
}

static void a_models_lights_shine_in_its_own_units_until_they_would_blind(void **state) {
    static const struct {
        const char *light;
        double gives;
    } cases[] = {
        {"\"type\":\"directional\",\"intensity\":1.5708", 0.5},
        {"\"type\":\"point\",\"intensity\":6.2832", 0.5},
        {"\"type\":\"spot\",\"spot\":{\"innerConeAngle\":0.2},\"intensity\":6.2832,\"range\":4",
         0.5 * 15 / 16},
        {"\"type\":\"point\",\"intensity\":54351", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_scene *scene = open_corners(state, "", 4, cases[i].light);
        arrange(scene, (kt_arrangement){.has_view = true});
        static const char *const settings[] = {
            "sun.light.intensity=0", "fill.light.intensity=0",  "ambient.light.intensity=0",
            "scene.srgb=false",      "scene.tone-mapping=none", "model.material.color=0.4 0.4 0.4"};
        for (size_t j = 0; j < COUNT_OF(settings); j++) {
            assign(scene, settings[j]);
        }
        assert_near(middle(state, scene) >> 24, 255 * (0.96 * 0.4 + 0.01) * cases[i].gives, 1.5);
        kt_scene_destroy(scene);
    }
}

static void faces_that_are_turned_over_leave_no_holes(void **state) {
#define OCTAHEDRON(face)                                        \
    "v 1 0 0\nv 0 1 0\nv 0 0 1\nv -1 0 0\nv 0 -1 0\nv 0 0 -1\n" \
    "f 4 3 2\nf 1 3 5\nf 4 5 3\nf 1 6 2\nf 4 2 6\nf 1 5 6\nf 4 6 5\n" face
    uint32_t counts[2];
    for (int turned = 0; turned < 2; turned++) {
        const test_path path =
            scratch_text("a.obj", turned ? OCTAHEDRON("f 3 2 1\n") : OCTAHEDRON("f 1 2 3\n"));
        kt_scene *scene = sized(open_path(state, path.text));
        assert_int_equal(last_pass(scene)->draws->cull, turned ? KT_CULL_NONE : KT_CULL_BACK);
        cover(state, scene, &counts[turned]);
        kt_scene_destroy(scene);
    }
    assert_int_equal(counts[0], counts[1]);
}

static void a_part_of_no_size_is_not_framed(void **state) {
    const test_path path = scratch_text(
        "a.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0},{\"mesh\":0,\"scale\":[0,0,0],"
        "\"translation\":[9,0,0]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":\"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    kt_scene *scene = sized(open_path(state, path.text));
    const kt_box box = cover(state, scene, NULL);
    assert_true(box.max.y - box.min.y > 0.5f * SIDE);
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emission_shows_on_black),
        cmocka_unit_test(blended_parts_go_from_far_to_near),
        cmocka_unit_test(a_camera_may_have_no_far_plane),
        cmocka_unit_test(a_small_texture_takes_the_minifying_filter),
        cmocka_unit_test(a_transform_names_its_own_uvs),
        cmocka_unit_test(a_model_far_from_the_origin_looks_the_same),
        cmocka_unit_test(eight_bit_colours_come_out_as_they_went_in),
        cmocka_unit_test(z_up_files_stand_upright_only_as_models),
        cmocka_unit_test(far_text_coordinates_give_the_same_picture),
        cmocka_unit_test(a_solid_turned_inside_out_is_no_building),
        cmocka_unit_test(a_culled_face_casts_no_shadow),
        cmocka_unit_test(every_view_is_framed),
        cmocka_unit_test(angles_mean_what_the_manual_says),
        cmocka_unit_test(points_and_lines_are_drawn),
        cmocka_unit_test(a_models_lights_shine_in_its_own_units_until_they_would_blind),
        cmocka_unit_test(faces_that_are_turned_over_leave_no_holes),
        cmocka_unit_test(a_part_of_no_size_is_not_framed),
    };
    return RUN_WITH_CONTEXT(tests);
}
