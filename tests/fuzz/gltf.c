// glTF and GLB, read whole: once as stored, and once in motion.
#include "targets.h"

#include <math.h>
#include <stdio.h>

static void check_part(const kt_model *model, const kt_model_part *part) {
    assert_in_range(part->material, 0, model->material_count - 1);
    const kt_model_material *material = &model->materials[part->material];
    const kt_mesh_desc *mesh = kt_mesh_describe(part->mesh);
    assert_true(part->name && material->name && isfinite(part->transform.m[3][0]));
    if (mesh->topology == KT_TRIANGLES) {
        const kt_stream *normals = &mesh->attributes[KT_NORMAL];
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const float *n = normals->data + i * normals->stride / sizeof(float);
            assert_near(kt_vec3_length((kt_vec3){n[0], n[1], n[2]}), 1, 1e-5);
        }
        assert_true(mesh->attributes[KT_TANGENT].data ||
                    !material->maps[KT_MAP_NORMAL].sampler.texture);
    }
}

static bool run(const uint8_t *data, size_t size) {
    const test_path path = scratch_file("a.gltf", data, size);
    bool accepted = true;
    for (int animated = 0; accepted && animated < 2; animated++) {
        const kt_model_options options = {.srgb = animated, .animated = animated, .time = 0.4f};
        kt_error error = {""};
        kt_model *model = kt_model_load_with(fuzz_context(), path.text, &options, &error);
        accepted = model || refused(&error, scratch_path("").text);
        for (uint32_t i = 0; model && i < model->part_count && i < 100; i++) {
            check_part(model, &model->parts[i]);
        }
        kt_model_free(model);
    }
    assert_int_equal(remove(path.text), 0);
    return accepted;
}

static void seed(seed_taker *take) {
    seed_with_files("tests/fuzz/models/*.gl[bt]*", take);
}

const fuzz_target gltf_target = {"gltf", run, seed};
