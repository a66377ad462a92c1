// What scenes draw, against values worked by hand.
#include "scenes.h"

#define PIXELS(attributes) \
    "<scene width='8' height='8' " attributes "><entity><camera projection='pixel'/></entity>"
#define COVER(name, material)                                                         \
    "<entity name='" name                                                             \
    "'><mesh positions='0 0 .5 0 20 .5 20 0 .5'/><material shading='unlit' " material \
    "/></entity>"
// One pixel, which sees the origin from +Z.
#define PROBE                                                             \
    "<scene width='1' height='1'><entity name='camera'><camera fov='1'/>" \
    "<transform position='0 0 5'/></entity>"

static void assert_draws(void **state, kt_scene *scene, const char *assignment, uint32_t expected) {
    assign(scene, assignment);
    const uint32_t actual = draw_pixel(state, scene, 0, 0);
    if (actual != expected) {
        FAIL_TEST("after %s: %08X, not %08X", assignment, actual, expected);
    }
}

static void pixel_coordinates_reach_the_samples(void **state) {
    kt_scene *scene = open_text(state, PIXELS("") "<entity><mesh positions='0 0 0 0 1 0 1 0 0'/>"
                                                  "<material shading='unlit'/></entity></scene>");
    assert_draws(state, scene, "scene.msaa=4", 0x808080FF);
    assert_draws(state, scene, "scene.msaa=8", 0x606060FF);
    assert_draws(state, scene, "scene.width=100", 0x606060FF);
    kt_scene_destroy(scene);
}

static void blended_entities_follow_opaque_ones(void **state) {
    kt_scene *scene = open_text(state, PIXELS("background='0 0 0 0'")
                                           COVER("glass", "blend='alpha' color='1 0 0 .25' "
                                                          "depth-test='less-equal'")
                                               COVER("wall", "color='0 0 1 .5'") "</scene>");
    assert_draws(state, scene, "glass.material.blend=alpha", 0x4000BFFF);
    assert_draws(state, scene, "glass.material.blend=add", 0xFF00FFFF);
    assert_draws(state, scene, "wall.material.cull=front", 0xFF000000);
    assert_draws(state, scene, "glass.material.blend=alpha", 0x40000040);
    assert_draws(state, scene, "glass.material.alpha-cutoff=0.3", 0x00000000);
    kt_scene_destroy(scene);
}

static void fog_darkens_once_and_leaves_the_frame_opaque(void **state) {
    kt_scene *scene =
        open_text(state, PIXELS("background='.7843 .3922 .1569 0'") COVER("a", "blend='fog'")
                             COVER("b", "blend='fog'") "</scene>");
    assert_draws(state, scene, "scene.msaa=1", 0x882400FF);
    assert_draws(state, scene, "scene.msaa=4", 0x882400FF);
    kt_scene_destroy(scene);
}

static void lights_follow_their_formulas(void **state) {
    kt_scene *scene = open_text(state, PROBE "<entity name='wall'><mesh shape='quad'/></entity>"
                                             "<entity name='l'><transform position='0 0 5'/>"
                                             "<light color='1 .8 0'/></entity></scene>");
    assert_draws(state, scene, "l.light.kind=point", 0x403300FF);
    assert_draws(state, scene, "l.light.kind=spot", 0x403300FF);
    assert_draws(state, scene, "l.transform.rotation=0 23 0", 0x000000FF);
    assert_draws(state, scene, "l.light.cone=60", 0x403300FF);
    assign(scene, "l.transform.rotation=0 45 0");
    assert_draws(state, scene, "l.light.kind=directional", 0xB49000FF);
    assert_draws(state, scene, "wall.material.shading=cel", 0xAA8800FF);
    assert_draws(state, scene, "scene.light-filter.mode=channel", 0xAA5500FF);
    assert_draws(state, scene, "scene.light-filter.pivots=.65 1", 0xA60000FF);
    assert_draws(state, scene, "l.light.kind=ambient", 0xFFCC00FF);
    assert_draws(state, scene, "scene.srgb=true", 0xFFE700FF);
    kt_scene_destroy(scene);
}

static void mirrored_and_two_sided_faces_are_lit(void **state) {
    kt_scene *scene =
        open_text(state, PROBE "<entity name='e'><mesh positions='-1 -1 0 1 -1 0 0 1 0'/></entity>"
                               "<entity><light kind='directional'/></entity></scene>");
    assert_draws(state, scene, "e.transform.scale=-1 1 1", 0xFFFFFFFF);
    assert_draws(state, scene, "camera.transform.scale=-3 2 2", 0xFFFFFFFF);
    assert_draws(state, scene, "e.transform.scale=1 1 -1", 0x000000FF);
    assert_draws(state, scene, "e.material.cull=none", 0xFFFFFFFF);
    kt_scene_destroy(scene);
}

static void transforms_apply_in_the_stated_order(void **state) {
    kt_scene *scene = open_text(
        state, "<scene>" CAMERA "<entity><mesh shape='cube'/><transform position='10 0 0' "
               "rotation='90 90 90' scale='2' matrix='1 0 0 0 0 1 0 0 0 0 1 0 1 2 3 1'/>"
               "</entity></scene>");
    const kt_surface_uniforms *uniforms = last_pass(scene)->draws[0].uniforms;
    // (2, 4, 6), about Z (-4, 2, 6), about X (-4, -6, 2), about Y (2, -6, 4).
    const kt_vec3 point = kt_mat4_point(uniforms->world, (kt_vec3){0}), expected = {12, -6, 4};
    assert_near(kt_vec3_length(kt_vec3_sub(point, expected)), 0, 0);
    kt_scene_destroy(scene);
}

// A red, two-sided, blended triangle around the origin, and a camera that sees it from +Z.
static const char gltf[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,1]}],"
    "\"nodes\":[{\"mesh\":0,\"translation\":[-0.25,-0.25,0]},"
    "{\"name\":\"shot\",\"camera\":0,\"translation\":[0,0,2]}],"
    "\"cameras\":[{\"name\":\"shot\",\"type\":\"perspective\",\"perspective\":"
    "{\"yfov\":0.5,\"aspectRatio\":1,\"znear\":0.1,\"zfar\":9}}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
    "\"materials\":[{\"doubleSided\":true,\"alphaMode\":\"BLEND\","
    "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0,0,0.25]}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"byteLength\":36,\"uri\":\"t.bin\"}]}";

static kt_scene *open_model_twice(void **state, float size) {
    const float corners[] = {0, 0, 0, size, 0, 0, 0, size, 0};
    scratch_file("t.bin", corners, sizeof corners);
    scratch_text("t.gltf", gltf);
    return open_text(state, PROBE "<entity name='m'><mesh src='t.gltf'/></entity>"
                                  "<entity><mesh src='t.gltf'/><transform position='9 0 0'/>"
                                  "<light kind='ambient'/></entity></scene>");
}

static void a_material_overrides_only_what_it_writes(void **state) {
    kt_scene *scene = open_model_twice(state, 1);
    assert_draws(state, scene, "m.transform.rotation=0 180 0", 0x400000FF);
    assert_draws(state, scene, "m.material.shading=unlit", 0x400000FF);
    assert_draws(state, scene, "m.material.blend=opaque", 0xFF0000FF);
    assert_draws(state, scene, "m.material.color=0 1 0", 0x00FF00FF);
    assert_draws(state, scene, "m.material.cull=back", 0x000000FF);
    kt_scene_destroy(scene);
}

static void a_models_camera_moves_with_it(void **state) {
    kt_scene *scene = open_model_twice(state, 1);
    assert_draws(state, scene, "m.transform.position=0 50 0", 0x000000FF);
    assert_draws(state, scene, "camera.camera.model=m", 0x400000FF);
    assert_draws(state, scene, "camera.camera.view=shot", 0x400000FF);
    assign(scene, "camera.camera.view=shoot");
    kt_error error;
    assert_null(kt_scene_frame(scene, NULL, &error));
    assert_contains(error.message, "did you mean 'shot'");
    kt_scene_destroy(scene);
}

static void a_model_is_loaded_once_and_hashed_by_content(void **state) {
    char hashes[4][33];
    for (int i = 0; i < 4; i++) {
        kt_scene *scene = open_model_twice(state, i == 2 ? 2 : 1);
        assign(scene, i == 1 ? "m.entity.name=renamed" : "m.mesh.cast-shadow=");
        assign(scene, i == 3 ? "camera.camera.fov=2" : "camera.camera.fov=1");
        const kt_pass *pass = last_pass(scene);
        assert_ptr_equal(pass->draws[0].mesh, pass->draws[1].mesh);
        assert_contains(kt_scene_files(scene)[0], "t.gltf");
        assert_null(kt_scene_missing(scene)[0]);
        kt_scene_inputs_hash(scene, hashes[i]);
        kt_scene_destroy(scene);
    }
    assert_string_equal(hashes[0], hashes[1]);
    assert_string_not_equal(hashes[0], hashes[2]);
    assert_string_not_equal(hashes[0], hashes[3]);
}

static void a_missing_file_names_its_line_and_can_be_mended(void **state) {
    kt_scene *scene = open_text(state, PROBE "<entity name='e'><mesh shape='quad'/>\n"
                                             "<material shading='unlit' texture='gone.png'/>"
                                             "</entity></scene>");
    kt_error error;
    assert_null(kt_scene_frame(scene, NULL, &error));
    assert_contains(error.message, "scene.xml:2: entity 'e': ");
    assert_contains(error.message, "gone.png");
    assert_draws(state, scene, "e.material.texture=none", 0xFFFFFFFF);
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_coordinates_reach_the_samples),
        cmocka_unit_test(blended_entities_follow_opaque_ones),
        cmocka_unit_test(fog_darkens_once_and_leaves_the_frame_opaque),
        cmocka_unit_test(lights_follow_their_formulas),
        cmocka_unit_test(mirrored_and_two_sided_faces_are_lit),
        cmocka_unit_test(transforms_apply_in_the_stated_order),
        cmocka_unit_test(a_material_overrides_only_what_it_writes),
        cmocka_unit_test(a_models_camera_moves_with_it),
        cmocka_unit_test(a_model_is_loaded_once_and_hashed_by_content),
        cmocka_unit_test(a_missing_file_names_its_line_and_can_be_mended),
    };
    return RUN_WITH_CONTEXT(tests);
}
