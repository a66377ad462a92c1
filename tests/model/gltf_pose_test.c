// glTF's nodes, skins, morph targets and animations, against worked values.
#include "gltf_support.h"

#include <math.h>

static kt_model *load_at(test_path path, float time) {
    return load_with(path, (kt_model_options){.animated = true, .time = time});
}

static void a_node_scales_then_turns_then_moves(void **state) {
    (void)state;
    ADD_TRIANGLE();
    kt_model *model = load_model(write_gltf(
        "'scene':1,'scenes':[{'nodes':[2]},{'nodes':[1]}],'nodes':[{'mesh':0,'scale':[2,3,1],"
        "'rotation':[0,0,0.7071,0.7071],'translation':[5,0,0]},{'children':[0],'matrix':"
        "[1,0,0,0,0,0,1,0,0,-1,0,0,0,7,0,1]},{'mesh':0}]," MESH(POSITIONS)));
    assert_int_equal(model->part_count, 1);
    assert_corner(model, 0, 1, 5, 7, 2);
    assert_corner(model, 0, 2, 2, 7, 0);
    kt_model_free(model);
}

static void instances_share_a_mesh(void **state) {
    (void)state;
    kt_model *model = load_model(GLTF_CASE("gpu-instancing"));
    assert_int_equal(count_triangles(model), 3);
    assert_ptr_equal(model->parts[0].mesh, model->parts[2].mesh);
    assert_floats(&model->bounds, 0, 0, 0, 5, 1, 0);
    kt_model_free(model);
    ADD_TRIANGLE();
    ADD("VEC4", BYTE, NORMALIZED, 0, 0, 0, 127, 0, 0, 90, 90);
    ADD_FLOATS("VEC3", 1, 1, 1, 2, 2, 2);
    model = load_model(write_gltf(
        "'nodes':[{'mesh':0,'translation':[9,0,0],'extensions':{'EXT_mesh_gpu_instancing':"
        "{'attributes':{'ROTATION':1,'SCALE':2}}}}]," MESH(POSITIONS)));
    assert_corner(model, 0, 1, 10, 0, 0);
    assert_corner(model, 1, 1, 9, 2, 0);
    kt_model_free(model);
}

static void each_camera_node_is_a_view(void **state) {
    (void)state;
    const test_path paths[] = {GLTF_CASE("cam-samename"), GLTF_CASE("cam-shared"),
                               GLTF_CASE("cam-mesh-name")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        kt_model *model = load_model(paths[i]);
        assert_int_equal(model->camera_count, i < 2 ? 2 : 1);
        for (uint32_t k = 0; k < model->camera_count; k++) {
            assert_floats(model->cameras[k].transform.m[3], 0, 0, 2 + 2 * k, 1);
            assert_near(model->cameras[k].fov_degrees, 90, 0);
        }
        kt_model_free(model);
    }
    kt_model *model = load_model(GLTF_CASE("cam-infinite"));
    assert_true(isinf(model->cameras->z_far));
    kt_model_free(model);
}

#define LIGHT(index) "'KHR_lights_punctual':{'light':" #index "}"

static void a_hidden_node_hides_all_below_it_but_cameras(void **state) {
    (void)state;
    ADD_TRIANGLE();
    kt_model *model = load_model(
        write_gltf("'nodes':[{'mesh':0,'scale':[3,3,3],'translation':[1,2,3],'extensions':{" LIGHT(
            0) "}},"
               "{'children':[2],'extensions':{'KHR_node_visibility':{'visible':false}}},"
               "{'mesh':0,'camera':0,'scale':[2,2,2],'extensions':{" LIGHT(
                   0) "}},"
                      "{'extensions':{" LIGHT(1) "}}],"
                                                 "'cameras':[{'type':'perspective','perspective':{'"
                                                 "yfov':1,'znear':1}}],"
                                                 "'extensions':{'KHR_lights_punctual':{'lights':[{'"
                                                 "type':'spot','color':[1,0.5,0],"
                                                 "'intensity':20,'range':4,'spot':{'innerConeAngle'"
                                                 ":0.5235987756}},{'type':'directional'}]}}"
                                                 "," MESH(POSITIONS)));
    assert_int_equal(model->part_count, 1);
    assert_int_equal(model->camera_count, 1);
    assert_floats(model->cameras->transform.m[2], 0, 0, 1, 0);
    assert_int_equal(model->light_count, 2);
    const kt_model_light *spot = model->lights, *sun = spot + 1;
    assert_true(spot->kind == KT_MODEL_SPOT_LIGHT && sun->kind == KT_MODEL_DIRECTIONAL_LIGHT);
    assert_floats(spot->transform.m[2], 0, 0, 1, 0, 1, 2, 3, 1);
    assert_floats(&spot->color, 1, 0.5, 0);
    assert_floats(
        ((float[]){spot->intensity, spot->range, spot->inner_degrees, spot->outer_degrees}), 20, 4,
        30, 45);
    assert_true(sun->intensity == 1 && isinf(sun->range));
    kt_model_free(model);
}

static void skins_go_by_index(void **state) {
    (void)state;
    const test_path paths[] = {GLTF_CASE("one-mesh-two-skins"), GLTF_CASE("joints-with-one-name"),
                               GLTF_CASE("skin-without-inverse-bind")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        kt_model *model = load_model(paths[i]);
        assert_int_equal(count_triangles(model), i < 2 ? 2 : 1);
        for (uint32_t part = 0; part < model->part_count; part++) {
            assert_corner(model, part, 1, 1 + 2 * part, 0, 0);
        }
        kt_model_free(model);
    }
}

// The second vertex is shared evenly by joints of two sets, and the third has no weight.
static test_path skinned_triangle(const char *first_joint, double second_joint) {
    ADD_TRIANGLE();
    ADD_FLOATS("VEC3", 1, 1, 0, 1, 1, 0, 1, 1, 0);
    ADD("VEC4", UNSIGNED_BYTE, "", 0, 9, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD("VEC4", UNSIGNED_BYTE, NORMALIZED, 255, 0, 0, 0, 127, 0, 0, 0, 0, 0, 0, 0);
    ADD("VEC4", UNSIGNED_SHORT, "", 0, 0, 0, 0, 0, 0, 0, second_joint, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 127 / 255.0, 0, 0, 0, 0);
    return write_gltf(
        "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'skin':0,'translation':[0,0,9]},{%s},"
        "{'translation':[0,4,0]}],'skins':[{'joints':[1,2]}]," MESH(
            "'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3,'JOINTS_1':4,"
            "'WEIGHTS_1':5}"),
        first_joint);
}

static void joints_blend_by_weight(void **state) {
    (void)state;
    kt_model *model = load_model(skinned_triangle("'scale':[2,1,1],'translation':[1,0,0]", 1));
    assert_corner(model, 0, 0, 1, 0, 0);
    assert_corner(model, 0, 1, 2, 2, 0);
    assert_corner(model, 0, 2, 0, 1, 9);
    assert_floats(corner_of(model->parts, 0, KT_NORMAL), 1 / sqrt(5), 2 / sqrt(5), 0);
    kt_model_free(model);
    assert_model_refused(skinned_triangle("", 2), "vertex 1 refers to joint 2, but its skin has");
}

static void a_mirrored_skeleton_keeps_the_front_in_front(void **state) {
    (void)state;
    kt_model *model = load_model(skinned_triangle("'scale':[-1,1,1]", 0));
    assert_corner(model, 0, 2, -1, 0, 0);
    assert_floats(corner_of(model->parts, 0, KT_NORMAL), -sqrt(0.5), sqrt(0.5), 0);
    kt_model_free(model);
}

#define ANIMATION(path, interpolation)                                                 \
    "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]," \
    "'samplers':[{'input':1,'output':2,'interpolation':'" interpolation "'}]}],"

static void morph_weights_come_from_the_mesh_the_node_or_the_animation(void **state) {
    (void)state;
    kt_model *model = load_model(GLTF_CASE("default-morph-weight"));
    assert_corner(model, 0, 2, 0, 4, 0);
    kt_model_free(model);
    ADD_TRIANGLE();
    ADD_FLOATS("SCALAR", 0, 1);
    ADD("SCALAR", UNSIGNED_BYTE, NORMALIZED, 0, 255, 255, 255);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 0, 8, 0, 0);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 1);
    const test_path path = write_gltf(ANIMATION(
        "weights", "LINEAR") "'nodes':[{'mesh':0},{'mesh':0,'weights':[-1,0]},{'mesh':0}],"
                             "'meshes':[{'weights':[0.5,0],'primitives':[{" POSITIONS
                             ",'targets':[{'POSITION':3},{'POSITION':4}]}]}]");
    model = load_at(path, 0.25f);
    assert_corner(model, 0, 2, 2, 1, 1);
    assert_floats(corner_of(model->parts, 2, KT_NORMAL), 0, -sqrt(0.5), sqrt(0.5));
    assert_corner(model, 1, 2, -8, 1, 0);
    assert_corner(model, 2, 2, 4, 1, 0);
    kt_model_free(model);
}

static void assert_moves(test_path path, float time, double x, double y) {
    kt_model *model = load_at(path, time);
    assert_corner(model, 0, 1, x, y, 0);
    kt_model_free(model);
}

static void keys_are_held_or_joined_and_the_ends_last(void **state) {
    (void)state;
    ADD_TRIANGLE();
    ADD("SCALAR", FLOAT, ",'max':[5]", 1, 3, 5);
    ADD_FLOATS("VEC3", 2, 0, 0, 6, 0, 0, 6, 8, 0);
    test_path path = write_gltf(ANIMATION("translation", "LINEAR") ONE_NODE "," MESH(POSITIONS));
    const float linear[][3] = {{-1, 3, 0}, {1, 3, 0}, {1.5f, 4, 0},
                               {3, 7, 0},  {4, 7, 4}, {9, 7, 8}};
    for (size_t i = 0; i < COUNT_OF(linear); i++) {
        assert_moves(path, linear[i][0], (double)linear[i][1], (double)linear[i][2]);
    }
    kt_model *stored = load_model(path);
    assert_corner(stored, 0, 1, 1, 0, 0);
    assert_near(stored->duration, 5, 0);
    kt_model_free(stored);
    path = write_gltf(ANIMATION("scale", "STEP") ONE_NODE "," MESH(POSITIONS));
    assert_moves(path, 2.9f, 2, 0);
    assert_moves(path, 3, 6, 0);
    assert_model_refused_with(write_gltf(ANIMATION("scale", "CUBICSPLINE") "'nodes':[{}]"),
                              (kt_model_options){.animated = true},
                              "animations[0].samplers[0].output: its 3 values do not suit 3 keys");
}

// At a quarter of 2 s, Hermite's weights are 27/32, 2 * 9/64, 5/32 and 2 * -3/64.
static void a_spline_follows_its_tangents(void **state) {
    (void)state;
    ADD_TRIANGLE();
    ADD_FLOATS("SCALAR", 1, 3);
    ADD_FLOATS("VEC3", 99, 99, 99, 1, 0, 0, 0, 4, 0, 0, 8, 0, 3, 0, 0, 99, 99, 99);
    const test_path path =
        write_gltf(ANIMATION("translation", "CUBICSPLINE") ONE_NODE "," MESH(POSITIONS));
    assert_moves(path, 1.5f, 1 + 42 / 32.0, 1.125 - 0.75);
    assert_moves(path, 0, 2, 0);
    assert_moves(path, 3, 4, 0);
}

// The second key has either sign, and the turn still takes the shorter way at an even pace.
static void rotations_follow_the_arc(void **state) {
    (void)state;
    random_source source = {17};
    for (int i = 0; i < 20; i++) {
        const double from = (double)random_between(&source, -3, 3), sign = i % 2 ? -1 : 1;
        const double turn = i == 0 ? 0 : (double)random_between(&source, -3.1f, 3.1f);
        const float time = random_between(&source, 0, 1);
        ADD_TRIANGLE();
        ADD_FLOATS("SCALAR", 0, 1);
        ADD_FLOATS("VEC4", 0, 0, sin(from / 2), cos(from / 2), 0, 0, sign * sin((from + turn) / 2),
                   sign * cos((from + turn) / 2));
        assert_moves(write_gltf(ANIMATION("rotation", "LINEAR") ONE_NODE "," MESH(POSITIONS)), time,
                     cos(from + turn * (double)time), sin(from + turn * (double)time));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_scales_then_turns_then_moves),
        cmocka_unit_test(instances_share_a_mesh),
        cmocka_unit_test(each_camera_node_is_a_view),
        cmocka_unit_test(a_hidden_node_hides_all_below_it_but_cameras),
        cmocka_unit_test(skins_go_by_index),
        cmocka_unit_test(joints_blend_by_weight),
        cmocka_unit_test(a_mirrored_skeleton_keeps_the_front_in_front),
        cmocka_unit_test(morph_weights_come_from_the_mesh_the_node_or_the_animation),
        cmocka_unit_test(keys_are_held_or_joined_and_the_ends_last),
        cmocka_unit_test(a_spline_follows_its_tangents),
        cmocka_unit_test(rotations_follow_the_arc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
