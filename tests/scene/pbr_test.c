// From a <material> or a model's material to the pbr shader.
#include "scenes.h"

#include <math.h>

// A square that fills the image, under a light along the view unless a test moves it.
#define STAGE                                                                                     \
    "<scene width='8' height='8'><entity name='camera'><transform position='0 0 3'/>"             \
    "<camera projection='orthographic' ortho-height='1'/></entity>"                               \
    "<entity name='sun'><transform position='0 0 1' look-at='0 0 0'/><light kind='directional'/>" \
    "</entity><entity name='sky'><light kind='ambient' intensity='0'/></entity>"

static kt_scene *open_square(void **state, const char *mesh, const char *material) {
    return open_text(state, STAGE "<entity name='it'><mesh %s/><material %s/></entity></scene>",
                     mesh, material);
}

// Two texels, side by side, as 0xRRGGBBAA.
static void write_image(const char *name, uint32_t left, uint32_t right) {
    uint8_t bytes[8];
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)((i < 4 ? left : right) >> (24 - 8 * (i % 4)));
    }
    kt_error error;
    const kt_image image = {.width = 2, .height = 1, .bits = 8, .pixels = bytes};
    assert_succeeds(kt_image_write_png(&image, scratch_path(name).text, true, &error), error);
}

static uint32_t left_red(void **state, kt_scene *scene) {
    return draw_pixel(state, scene, 1, 4) >> 24;
}

static uint32_t left_red_after(void **state, kt_scene *scene, const char *assignment) {
    assign(scene, assignment);
    return left_red(state, scene);
}

static void rough_white_is_about_as_bright_as_lambert(void **state) {
    kt_scene *scene = open_square(state, "shape='quad'", "shading='pbr'");
    assert_int_equal(left_red(state, scene), 247); // 0.96 + 0.04 / 4
    assert_int_equal(left_red_after(state, scene, "it.material.metallic=1"), 64);
    assert_int_equal(left_red_after(state, scene, "it.material.emissive=0.5"), 191);
    assert_int_equal(left_red_after(state, scene, "scene.tone-mapping=neutral"), 181);
    assert_int_equal(left_red_after(state, scene, "it.material.shading=lambert"), 255);
    kt_scene_destroy(scene);
}

static void each_map_has_its_own_place_and_encoding(void **state) {
    write_image("map.png", 0x80FF00FF, 0xFFFFFFFF);
    kt_scene *scene =
        open_square(state, "shape='quad'", "shading='pbr' filter='nearest' surface-map='map.png'");
    assert_int_equal(left_red(state, scene), 247);
    assert_int_equal(left_red_after(state, scene, "it.material.surface-transform=1 0 0.5 0 1 0"),
                     64);
    assign(scene, "sun.light.intensity=0");
    assign(scene, "sky.light.intensity=1");
    assign(scene, "scene.srgb=true");
    assert_int_equal(left_red_after(state, scene, "it.material.occlusion-map=map.png"), 188);
    assert_int_equal(left_red_after(state, scene, "it.material.occlusion-strength=0.5"), 225);
    assert_int_equal(left_red_after(state, scene, "it.material.occlusion-transform=-1 0 1 0 1 0"),
                     255);
    assign(scene, "sky.light.intensity=0");
    assert_int_equal(left_red_after(state, scene, "it.material.emissive-map=map.png"), 128);
    assert_int_equal(left_red_after(state, scene, "it.material.texture-transform=1 0 0.5 0 1 0"),
                     255);
    assert_int_equal(left_red_after(state, scene, "it.material.emissive-map=none"), 0);
    kt_scene_destroy(scene);
}

// The light comes from where the mapped normal points, so any wrong sign darkens the square.
static void normal_maps_follow_mirrors_and_back_faces(void **state) {
    write_image("lean.png", 0xC9C9C9FF, 0xC9C9C9FF);
    static const char *const cases[][2] = {
        {"it.transform.scale=1", "sun.transform.position=1 1 1"},
        {"it.transform.scale=-1 1 1", "sun.transform.position=-1 1 1"},
        {"it.transform.rotation=0 0 90", "sun.transform.position=-1 1 1"},
        {"it.transform.rotation=0 180 0", "sun.transform.position=1 -1 1"},
        {"it.material.normal-transform=1 0 0 0 -1 0", "sun.transform.position=1 -1 1"},
        {"it.material.normal-scale=0", "sun.transform.position=0 0 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_scene *scene =
            open_square(state, "shape='quad'", "shading='pbr' cull='none' normal-map='lean.png'");
        assign(scene, cases[i][0]);
        assert_in_range(left_red_after(state, scene, cases[i][1]), 247, 249);
        kt_scene_destroy(scene);
    }
}

// A square that rises by 10 in a second. Its second UVs are mirrored, and no use to a lightmap.
static kt_scene *open_gltf(void **state, const char *material, const char *more) {
    static const struct {
        float positions[12], uvs[2][8], times[2], places[6];
    } numbers = {{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0},
                 {{0, 1, 1, 1, 0, 0, 1, 0}, {3, 1, 2, 1, 3, 0, 2, 0}},
                 {0, 1},
                 {0, 0, 0, 0, 10, 0}};
    char text[4096];
    (void)snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'buffers':[{'uri':'square.bin','byteLength':144}],"
        "'bufferViews':[{'buffer':0,'byteLength':144}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':80,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':112,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':120,'componentType':5126,'count':2,'type':'VEC3'}],"
        "'animations':[{'samplers':[{'input':3,'output':4}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}],"
        "'meshes':[{'primitives':[{'mode':5,'material':0,"
        "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'extensions':"
        "{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'dim'}]}},"
        "'images':[{'uri':'map.png'}],'samplers':[{'magFilter':9728}],"
        "'textures':[{'source':0,'sampler':0}],"
        "'materials':[{%s},{'emissiveFactor':[0.2,0,0]}]%s}",
        material, more);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    scratch_file("square.bin", &numbers, sizeof numbers);
    scratch_text("square.gltf", text);
    return open_square(state, "src='square.gltf'", "");
}

#define GLOWING "'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0,'texCoord':1}"

static void a_scene_file_keeps_lambert_and_overrides_only_what_it_writes(void **state) {
    write_image("map.png", 0x200000FF, 0x400000FF);
    kt_scene *scene = open_gltf(state, GLOWING, "");
    assert_int_equal(left_red(state, scene), 255);
    assert_int_equal(left_red_after(state, scene, "it.material.shading=model"), 64 + 0x40);
    assert_int_equal(left_red_after(state, scene, "it.material.emissive=0.5"), 64 + 0x20);
    assert_int_equal(left_red_after(state, scene, "it.material.emissive-uvs=0"), 64 + 0x10);
    kt_scene_destroy(scene);
}

static void a_missing_emissive_map_gives_no_glow(void **state) {
    scratch_text("map.png", "no image");
    kt_scene *scene = open_gltf(state, GLOWING, "");
    assert_int_equal(left_red_after(state, scene, "it.material.shading=pbr"), 64);
    kt_scene_destroy(scene);
}

static void a_lightmap_does_not_take_a_maps_second_uvs(void **state) {
    write_image("map.png", 0x200000FF, 0x400000FF);
    kt_scene *scene = open_gltf(state, GLOWING, "");
    assign(scene, "it.material.shading=pbr");
    assign(scene, "sun.light.intensity=0");
    assert_int_equal(left_red_after(state, scene, "sun.light.baked=true"), 0x40);
    assert_non_null(last_pass(scene)->draws->samplers[KT_SLOT_LIGHTMAP].texture);
    assert_int_equal(draw_pixel(state, scene, 6, 4) >> 24, 0x20);
    kt_scene_destroy(scene);
}

static void a_mesh_names_a_time_and_a_variant(void **state) {
    write_image("map.png", 0, 0);
    kt_scene *scene = open_gltf(state, "", "");
    assert_int_equal(left_red_after(state, scene, "it.material.shading=pbr"), 64);
    assert_int_equal(left_red_after(state, scene, "it.mesh.variant=dim"), 115);
    assert_int_equal(left_red_after(state, scene, "it.mesh.time=0.5"), 0);
    assert_near(kt_scene_bounds(scene, NULL).min.y, 4, 1e-6);
    kt_scene_destroy(scene);
}

static void hash_gltf(void **state, const char *material, const char *more, char hex[33]) {
    kt_scene *scene = open_gltf(state, material, more);
    frame_of(scene);
    kt_scene_inputs_hash(scene, hex);
    kt_scene_destroy(scene);
}

static void all_that_a_model_holds_is_in_the_hash(void **state) {
    static const char *const materials[] = {
        "'normalTexture':{'index':0}",
        "",
        "'normalTexture':{'index':0,'scale':2}",
        "'occlusionTexture':{'index':0}",
        "'occlusionTexture':{'index':0,'texCoord':1}",
        "'occlusionTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[1,0]}}}",
        "'emissiveFactor':[1,1,1]",
        "'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}",
        "'pbrMetallicRoughness':{'roughnessFactor':0.5}",
        "'pbrMetallicRoughness':{'metallicFactor':0.5}",
        "'extensions':{'KHR_materials_pbrSpecularGlossiness':{}}"};
    enum { COUNT = COUNT_OF(materials) };
    char hashes[COUNT + 2][33];
    write_image("map.png", 0x8080FFFF, 0x8080FFFF);
    for (size_t i = 0; i < COUNT; i++) {
        hash_gltf(state, materials[i], "", hashes[i]);
    }
    hash_gltf(state, "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}",
              ",'extensionsUsed':['KHR_materials_transmission']", hashes[COUNT]);
    write_image("map.png", 0x8080FFFF, 0x8180FFFF);
    hash_gltf(state, materials[0], "", hashes[COUNT + 1]);
    for (size_t i = 0; i < COUNT + 2; i++) {
        for (size_t j = 0; j < i; j++) {
            assert_string_not_equal(hashes[i], hashes[j]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_white_is_about_as_bright_as_lambert),
        cmocka_unit_test(each_map_has_its_own_place_and_encoding),
        cmocka_unit_test(normal_maps_follow_mirrors_and_back_faces),
        cmocka_unit_test(a_scene_file_keeps_lambert_and_overrides_only_what_it_writes),
        cmocka_unit_test(a_missing_emissive_map_gives_no_glow),
        cmocka_unit_test(a_lightmap_does_not_take_a_maps_second_uvs),
        cmocka_unit_test(a_mesh_names_a_time_and_a_variant),
        cmocka_unit_test(all_that_a_model_holds_is_in_the_hash),
    };
    return RUN_WITH_CONTEXT(tests);
}
