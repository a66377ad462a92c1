#include "model_support.h"
#include "build_settings.h"

static kt_model *try_model(test_path path, const kt_model_options *options, kt_error *error) {
    static const char *const own[] = {".gltf", ".glb", ".obj", ".ply", ".off", ".stl", ".3mf"};
    bool readable = KT_HAVE_ASSIMP;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        readable = readable || kt_path_ends_with(path.text, own[i]);
    }
    if (!readable || (!KT_HAVE_ZIP && kt_path_ends_with(path.text, ".3mf"))) {
        skip();
    }
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 2}, error);
    assert_succeeds(context, *error);
    kt_model *model = kt_model_load_with(context, path.text, options, error);
    kt_context_destroy(context);
    return model;
}

kt_model *load_with(test_path path, kt_model_options options) {
    kt_error error;
    kt_model *model = try_model(path, &options, &error);
    assert_succeeds(model, error);
    return model;
}

kt_model *load_model(test_path path) {
    return load_with(path, (kt_model_options){0});
}

void assert_model_refused_with(test_path path, kt_model_options options, const char *reason) {
    kt_error error;
    assert_null(try_model(path, &options, &error));
    assert_contains(error.message, path.text);
    assert_contains(error.message, reason);
}

void assert_model_refused(test_path path, const char *reason) {
    assert_model_refused_with(path, (kt_model_options){0}, reason);
}

const float *corner_of(const kt_model_part *part, uint32_t corner, kt_attribute attribute) {
    const kt_mesh_desc *mesh = kt_mesh_describe(part->mesh);
    const kt_stream *stream = &mesh->attributes[attribute];
    if (!stream->data || corner >= mesh->index_count) {
        FAIL_TEST("the mesh lacks attribute %d at corner %u", attribute, corner);
    }
    return stream->data + mesh->indices[corner] * stream->stride / sizeof(float);
}

const kt_model_material *material_of(const kt_model *model, uint32_t part) {
    assert_true(part < model->part_count);
    return &model->materials[model->parts[part].material];
}

uint32_t count_triangles(const kt_model *model) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        count += kt_mesh_primitive_count(model->parts[i].mesh);
    }
    return count;
}

void double_the_quotes(char *text) {
    for (; *text; text++) {
        if (*text == '\'') {
            *text = '"';
        }
    }
}

test_path scratch_png(const char *relative, const uint8_t *rgba, uint32_t width) {
    test_path path = scratch_text(relative, "");
    kt_image image = {.width = width, .height = 1, .bits = 8, .pixels = (void *)rgba};
    kt_error error;
    assert_succeeds(kt_image_write_png(&image, path.text, true, &error), error);
    return path;
}

void need_assimp(void) {
    if (!KT_HAVE_ASSIMP) {
        skip();
    }
}
