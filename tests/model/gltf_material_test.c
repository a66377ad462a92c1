// glTF's materials, samplers, images and tangents.
#include "gltf_support.h"

#include "build_settings.h"

#include <string.h>
#if KT_HAVE_WEBP
#include <stdlib.h>
#include <webp/encode.h>
#endif

#define MAPPED(attributes) \
    ONE_NODE "," MESH("'material':0,'attributes':{'POSITION':0" attributes "}")
#define ONE_TEXTURE "'images':[{'uri':'a.png'}],'textures':[{'source':0}]"
#define MOVED "'extensions':{'KHR_texture_transform':{'offset':[1,2],'scale':[3,4]}}"

static int write_image(void **state) {
    (void)state;
    scratch_png("a.png", (const uint8_t[]){1, 2, 3, 4}, 1);
    return 0;
}

static const uint8_t *first_texel(kt_sampler sampler) {
    assert_non_null(sampler.texture);
    return kt_texture_level(sampler.texture, 0).pixels;
}

static void a_primitive_without_a_material_is_rough_white_metal(void **state) {
    (void)state;
    ADD_TRIANGLE();
    kt_model *model = load_model(write_gltf(ONE_NODE "," MESH(POSITIONS)));
    const kt_model_material *material = material_of(model, 0);
    assert_int_equal(material->workflow, KT_WORKFLOW_METAL_ROUGHNESS);
    assert_floats(&material->color, 1, 1, 1, 1);
    assert_true(material->metallic == 1 && material->roughness == 1);
    assert_null(model->ignored);
    kt_model_free(model);
}

static void one_image_serves_as_colour_and_as_numbers(void **state) {
    (void)state;
    ADD_TRIANGLE();
    kt_model *model = load_with(
        write_gltf(
            MAPPED("") ",'images':[{'uri':'a.png'},{'uri':'absent.png'},{'uri':'a.png'}],"
                       "'textures':[{'source':0},{'source':1},{'source':2}],'materials':[{"
                       "'pbrMetallicRoughness':{'metallicFactor':0.25,'roughnessFactor':0.5,"
                       "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}},"
                       "'normalTexture':{'index':2,'scale':2},'occlusionTexture':{'index':0,"
                       "'strength':0.75},'emissiveTexture':{'index':2},'emissiveFactor':[1,0.5,0],"
                       "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}},"
                       "{'normalTexture':{'index':1}}]"),
        (kt_model_options){.srgb = true});
    const kt_model_material *m = material_of(model, 0);
    assert_floats(((float[]){m->metallic, m->roughness, m->normal_scale, m->occlusion_strength}),
                  0.25, 0.5, 2, 0.75);
    assert_floats(&m->emissive, 4, 2, 0);
    const kt_texture *numbers = m->maps[KT_MAP_SURFACE].sampler.texture;
    assert_int_equal(kt_texture_format(m->sampler.texture), KT_SRGBA8);
    assert_int_equal(kt_texture_format(numbers), KT_RGBA8);
    assert_ptr_equal(m->maps[KT_MAP_EMISSIVE].sampler.texture, m->sampler.texture);
    assert_ptr_equal(m->maps[KT_MAP_NORMAL].sampler.texture, numbers);
    assert_ptr_equal(m->maps[KT_MAP_OCCLUSION].sampler.texture, numbers);
    assert_int_equal(model->missing_count, 0); // no part uses the second material
    kt_model_free(model);
}

static void specular_glossiness_replaces_its_fallback(void **state) {
    (void)state;
    kt_model *model = load_model(GLTF_CASE("specgloss-uses-fallback-texture"));
    const kt_model_material *material = material_of(model, 0);
    assert_int_equal(material->workflow, KT_WORKFLOW_SPECULAR_GLOSSINESS);
    assert_floats(&material->color, 0, 1, 0, 1);
    assert_floats(&material->specular, 1, 1, 1);
    assert_null(material->sampler.texture);
    kt_model_free(model);
}

static void images_go_by_index(void **state) {
    (void)state;
    kt_model *model = load_model(GLTF_CASE("imgname"));
    assert_memory_equal(first_texel(material_of(model, 0)->sampler), "\xff\0\0", 3);
    assert_memory_equal(first_texel(material_of(model, 1)->sampler), "\0\xff\0", 3);
    kt_model_free(model);
}

static void every_sampler_is_kept(void **state) {
    (void)state;
    static const struct {
        int code;
        kt_filter filter;
    } filters[] = {{9728, KT_NEAREST},
                   {9729, KT_LINEAR},
                   {9984, KT_NEAREST_MIP_NEAREST},
                   {9985, KT_LINEAR_MIP_NEAREST},
                   {9986, KT_NEAREST_MIP_LINEAR},
                   {9987, KT_TRILINEAR}};
    ADD_TRIANGLE();
    for (int i = 0; i < 12; i++) {
        kt_model *model = load_model(write_gltf(
            MAPPED("") ",'images':[{'uri':'a.png'}],'textures':[{'source':0,'sampler':0}],"
                       "'materials':[{'emissiveTexture':{'index':0}}],'samplers':[{'minFilter':%d,"
                       "'magFilter':%d,'wrapT':33648}]",
            filters[i / 2].code, 9728 + i % 2));
        const kt_sampler sampler = material_of(model, 0)->maps[KT_MAP_EMISSIVE].sampler;
        assert_int_equal(sampler.filter, filters[i / 2].filter);
        assert_int_equal(sampler.mag_filter, i % 2 ? KT_MAG_LINEAR : KT_MAG_NEAREST);
        assert_true(sampler.wrap_u == KT_REPEAT && sampler.wrap_v == KT_MIRROR);
        kt_model_free(model);
    }
}

static void assert_map_reads(const kt_model *model, kt_model_map_kind kind, double u, double v) {
    const kt_model_map *map = &material_of(model, 0)->maps[kind];
    const float *uv = corner_of(model->parts, 0, map->uvs);
    const kt_vec3 point = {uv[0], uv[1], 1};
    assert_floats(((float[]){kt_vec3_dot(map->u, point), kt_vec3_dot(map->v, point)}), u, v);
}

static void each_map_has_its_own_set_and_transform(void **state) {
    (void)state;
    ADD_TRIANGLE();
    for (int set = 0; set < 3; set++) {
        ADD_FLOATS("VEC2", set, 1, 0, 0, 0, 0);
    }
    kt_model *model = load_model(write_gltf(MAPPED(
        ",'TEXCOORD_0':1,'TEXCOORD_1':2,'TEXCOORD_2':3") "," ONE_TEXTURE
                                                         ",'materials':[{'pbrMetallicRoughness':{'"
                                                         "baseColorTexture':{'index':0," MOVED "},"
                                                         "'metallicRoughnessTexture':{'index':"
                                                         "0," MOVED
                                                         "}},'normalTexture':{'index':0},"
                                                         "'occlusionTexture':{'index':0,'texCoord':"
                                                         "1},"
                                                         "'emissiveTexture':{'index':0,'texCoord':"
                                                         "2," MOVED "}}]"));
    assert_floats(corner_of(model->parts, 0, KT_UV), 1, 6);
    assert_floats(corner_of(model->parts, 0, KT_UV2), 1, 1);
    assert_map_reads(model, KT_MAP_SURFACE, 1, 6);
    assert_map_reads(model, KT_MAP_NORMAL, 0, 1);
    assert_map_reads(model, KT_MAP_OCCLUSION, 1, 1);
    assert_map_reads(model, KT_MAP_EMISSIVE, 7, 6);
    kt_model_free(model);
}

static void tangents_follow_u_and_green_points_up(void **state) {
    (void)state;
    static const struct {
        double uvs[6];
        const char *given;
        double tangent[4];
    } cases[] = {{{0, 1, 1, 1, 0, 0}, "", {1, 0, 0, 1}},
                 {{1, 1, 0, 1, 1, 0}, "", {-1, 0, 0, -1}},
                 {{0, 0, 0, 1, 1, 0}, "", {0, 1, 0, 1}},
                 {{0, 1, 1, 1, 0, 0}, ",'TANGENT':2", {1, 0, 0, 1}}, // counts only beside normals
                 {{0, 1, 1, 1, 0, 0}, ",'TANGENT':2,'NORMAL':3", {0, 1, 0, -1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ADD_TRIANGLE();
        add_accessor("VEC2", FLOAT, cases[i].uvs, 6, "");
        ADD_FLOATS("VEC4", 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1);
        ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
        kt_model *model = load_model(
            write_gltf(MAPPED(",'TEXCOORD_0':1%s") "," ONE_TEXTURE
                                                   ",'materials':[{'normalTexture':{'index':0}}]",
                       cases[i].given));
        for (uint32_t corner = 0; corner < 3; corner++) {
            check_floats(corner_of(model->parts, corner, KT_TANGENT), cases[i].tangent, 4, __FILE__,
                         __LINE__);
        }
        kt_model_free(model);
    }
}

static void a_variant_picks_materials(void **state) {
    (void)state;
    ADD_TRIANGLE();
    const test_path path = write_gltf(ONE_NODE "," MESH(
        POSITIONS ",'material':0,'extensions':{'KHR_materials_variants':"
                  "{'mappings':[{'material':1,'variants':[1]}]}}") ",'materials':[{'name':'wool'},{"
                                                                   "'name':'silk'}],'extensions':{'"
                                                                   "KHR_materials_variants':"
                                                                   "{'variants':[{'name':'day'},{'"
                                                                   "name':'night'}]}}");
    const char *const cases[][2] = {{NULL, "wool"}, {"day", "wool"}, {"night", "silk"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_model *model = load_with(path, (kt_model_options){.variant = cases[i][0]});
        assert_string_equal(material_of(model, 0)->name, cases[i][1]);
        kt_model_free(model);
    }
    assert_model_refused_with(path, (kt_model_options){.variant = "dusk"},
                              "no variant \"dusk\", only \"day\", \"night\"");
}

static kt_model *load_encoded(const char *extension, const void *bytes, size_t size) {
    ADD_TRIANGLE();
    add_view(bytes, size, "");
    return load_model(write_gltf(
        MAPPED("") ",'extensionsRequired':['%s'],'images':"
                   "[{'bufferView':1}],'textures':[{'extensions':{'%s':{'source':0}}}],"
                   "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]",
        extension, extension));
}

static void an_image_that_cannot_be_read_is_missing(void **state) {
    (void)state;
    const char *const cases[][2] = {{"KHR_texture_basisu", "textures need KHR_texture_basisu"},
                                    {"EXT_texture_webp", "a.gltf: images[0]: "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        kt_model *model = load_encoded(cases[i][0], "RIFF\4\0\0\0WEBP", 12);
        assert_int_equal(model->missing_count, 1);
        assert_contains(model->missing[0], cases[i][1]);
        kt_model_free(model);
    }
}

static void webp_is_decoded(void **state) {
    (void)state;
#if KT_HAVE_WEBP
    const uint8_t texels[] = {10, 20, 30, 40, 50, 60, 70, 255};
    uint8_t *bytes;
    const size_t size = WebPEncodeLosslessRGBA(texels, 2, 1, sizeof texels, &bytes);
    kt_model *model = load_encoded("EXT_texture_webp", bytes, size);
    assert_memory_equal(first_texel(material_of(model, 0)->sampler), texels, sizeof texels);
    WebPFree(bytes);
    kt_model_free(model);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_primitive_without_a_material_is_rough_white_metal),
        cmocka_unit_test(one_image_serves_as_colour_and_as_numbers),
        cmocka_unit_test(specular_glossiness_replaces_its_fallback),
        cmocka_unit_test(images_go_by_index),
        cmocka_unit_test(every_sampler_is_kept),
        cmocka_unit_test(each_map_has_its_own_set_and_transform),
        cmocka_unit_test(tangents_follow_u_and_green_points_up),
        cmocka_unit_test(a_variant_picks_materials),
        cmocka_unit_test(an_image_that_cannot_be_read_is_missing),
        cmocka_unit_test(webp_is_decoded),
    };
    return cmocka_run_group_tests(tests, write_image, NULL);
}
