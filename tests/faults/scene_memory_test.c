// The raster and scene libraries when memory runs out.
#include "build_settings.h"
#include "jobs.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 100, TRIANGLES = 1500 };

static float positions[TRIANGLES * 3][3];

// Some cross the near plane, and some span many tiles.
static void scatter_triangles(void) {
    random_source random = {1};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        const float reach = i % 300 < 3 ? 2 : 0.05f;
        for (int axis = 0; axis < 3; axis++) {
            const float step = random_between(&random, -1, 1);
            positions[i][axis] = i % 3 ? positions[i - 1][axis] + step * reach : step;
        }
    }
}

static void rasterize(void) {
    kt_context *context;
    kt_mesh *mesh;
    kt_texture *texture, *target;
    kt_mesh_desc desc = {.vertex_count = 3, .attributes = {{positions[0], 3, 0}}};
    MUST(context = kt_context_create(&(kt_context_desc){.threads = 3}, &error));
    MUST(mesh = kt_mesh_create(&desc, &error));
    MUST(texture = kt_texture_create(
             &(kt_texture_desc){9, 7, KT_SRGBA8, .mips = true, .pixels = positions}, &error));
    MUST(target = kt_texture_create(&(kt_texture_desc){SIDE, SIDE, .format = KT_RGBA8}, &error));
    const kt_surface_uniforms uniforms = kt_surface_uniforms_default();
    kt_draw draws[2] = {{.mesh = mesh, .shader = &kt_shader_surface, .uniforms = &uniforms}};
    draws[1] = draws[0];
    draws[0].samplers[0].texture = texture;
    draws[1].samplers[0].texture = target;
    const kt_pass passes[] = {{.color = target, .draws = draws, .draw_count = 1},
                              {.samples = 4, .draws = draws + 1, .draw_count = 1}};
    const kt_frame frame = {SIDE, SIDE, .passes = passes, .pass_count = 2};
    note_frame(context, &frame);
    desc.vertex_count = COUNT_OF(positions);
    MUST(kt_mesh_update(mesh, &desc, &error));
    note_frame(context, &frame);
    kt_texture_release(target);
    kt_texture_release(texture);
    kt_mesh_release(mesh);
    kt_context_destroy(context);
}

static void rasterizing(void **state) {
    (void)state;
    scatter_triangles();
    fail_each_allocation(rasterize);
}

static test_path input;

static void note_saved(const kt_scene *scene) {
    const test_path path = scratch_path("saved/scene.xml");
    (void)remove(path.text);
    MUST(kt_scene_save(scene, path.text, &error));
    note_file(path.text);
}

static void note_list(const char *const *list) {
    for (; *list; list++) {
        note(*list, strlen(*list));
    }
}

static void open_draw_and_save(void) {
    kt_context *context = open_context();
    kt_scene *scene = open_scene(context, input.text);
    MUST(kt_scene_assign(scene, "scene.width=16", &error));
    MUST(kt_scene_assign(scene, "scene.height=12", &error));
    note_frame(context, build_frame(scene));
    note_list(kt_scene_files(scene));
    note_list(kt_scene_missing(scene));
    note_list(kt_scene_ignored(scene));
    note_list(kt_scene_bake_notes(scene));
    note_saved(scene);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
}

static void bake_and_change(void) {
    kt_context *context = open_context();
    kt_scene *scene = open_scene(context, input.text);
    kt_bake_report report;
    kt_image atlas;
    MUST(kt_scene_bake(scene, NULL, NULL, &report, &error));
    MUST(kt_scene_atlas_image(scene, &atlas, &error));
    note_image(&atlas);
    note_frame(context, build_frame(scene));
    MUST(kt_scene_assign(scene, "cube.mesh.shape=pyramid", &error));
    note_frame(context, build_frame(scene));
    note_saved(scene);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
}

static void a_scene_with_every_stage(void **state) {
    (void)state;
    input = scratch_text("full.xml", full_scene);
    fail_each_allocation(bake_and_change);
}

static kt_component *add_component(kt_scene *scene, const char *name, kt_component_kind kind) {
    kt_entity *entity;
    kt_component *component;
    MUST(entity = kt_entity_create(scene, name, &error));
    MUST(component = kt_entity_add(entity, kind, &error));
    return component;
}

static void edit_and_undo(void) {
    kt_context *context = open_context();
    kt_scene *scene = open_scene(context, input.text);
    kt_component *leader = add_component(scene, "leader", KT_COMPONENT_MATERIAL);
    kt_component *follower = add_component(scene, "follower", KT_COMPONENT_MATERIAL);
    const kt_property *texture = kt_property_find(KT_COMPONENT_MATERIAL, "texture", NULL);
    kt_undo *undo;
    MUST(kt_property_bind(follower, texture, leader, texture, &error));
    MUST(undo = kt_undo_create(scene, &error));
    kt_undo_begin(undo);
    if (!kt_property_parse(leader, texture, "wood.png", &error) &&
        accept_failure(error.message, "setting a source")) {
        give_up(); // the follower may have missed it
    }
    MUST(kt_scene_assign(scene, "floor.mesh.positions=0 0 0 1 0 0 0 1 0", &error));
    const char *longer =
        "floor.mesh.positions=0.0000 0.0000 0.0000 2.0000 0.0000 0.0000 0.0000 2.0000 0.0000";
    MUST(kt_scene_assign(scene, longer, &error));
    kt_entity_destroy(kt_scene_find(scene, "cube", NULL));
    if (kt_undo_commit(undo, false, &error)) {
        assert_true(kt_undo_back(undo));
        note_saved(scene);
        assert_true(kt_undo_forward(undo));
    } else if (accept_failure(error.message, "kt_undo_commit")) {
        give_up();
    }
    kt_undo_destroy(undo);
    kt_entity_destroy(kt_scene_find(scene, "floor", NULL));
    note_saved(scene);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
}

static void editing(void **state) {
    (void)state;
    input = scratch_text("small.xml", small_scene);
    fail_each_allocation(edit_and_undo);
}

static void write_and_read_images(void) {
    const test_path path = scratch_path("wood.png");
    kt_image image;
    MUST(kt_image_create(&image, 5, 4, &error));
    memcpy(image.pixels, full_scene, 5 * 4 * 4);
    for (int alpha = 0; alpha < 2; alpha++) {
        kt_image read;
        MUST(kt_image_write_png(&image, path.text, alpha, &error));
        MUST(kt_image_read_png(&read, path.text, &error));
        note_image(&read);
    }
    kt_image_free(&image);
    MUST(kt_image_read(&image, input.text, &error));
    note_image(&image);
}

static void images(void **state) {
    (void)state;
    static const uint8_t tga[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 10, 20, 30};
    input = scratch_file("one.tga", tga, sizeof tga);
    fail_each_allocation(write_and_read_images);
}

static void load_model(void) {
    kt_context *context = open_context();
    kt_model *model;
    MUST(model = kt_model_load(context, input.text, true, &error));
    const kt_mesh_desc *mesh = kt_mesh_describe(model->parts->mesh);
    note(mesh->attributes->data, mesh->vertex_count * mesh->attributes->stride);
    note(&model->missing_count, sizeof model->missing_count);
    note(&(bool){model->materials[model->parts->material].sampler.texture}, sizeof(bool));
    note(&(bool){model->ignored}, sizeof(bool));
    kt_model_free(model);
    kt_context_destroy(context);
}

static void fail_with_model(const char *name, void (*job)(void)) {
    (void)snprintf(input.text, sizeof input.text, "tests/fuzz/models/%s", name);
    fail_each_allocation(job);
}

static void models(void **state) {
    (void)state;
    static const char *const names[] = {"a.obj", "a.stl", "a.ply", "a.off",
                                        "b.ply", "b.stl", "a.glb", "everything.gltf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fail_with_model(names[i], load_model);
    }
    fail_with_model("../../model/gltf/draco.gltf", load_model);
    if (KT_HAVE_ASSIMP) {
        fail_with_model("a.x", load_model);
    }
    if (KT_HAVE_ZIP) {
        fail_with_model("../../model/files/embedded-texture.3mf", load_model);
    }
    fail_with_model("a.gltf", open_draw_and_save);
    fail_with_model("baked.xml", open_draw_and_save);
}

int main(void) {
    scratch_text("saved/scene.xml", "");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rasterizing), cmocka_unit_test(a_scene_with_every_stage),
        cmocka_unit_test(editing), cmocka_unit_test(images), cmocka_unit_test(models)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
