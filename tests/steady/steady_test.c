// Once a frame has been drawn, more of its kind allocate nothing.
#include "counter.h"
#include "raster/random_frame.h"
#include "scene/custom.h"
#include "scene/scenes.h"

#include <glob.h>
#include <karat/game.h>

enum { WIDTH = 160, HEIGHT = 90 };

static void the_counter_sees_what_the_library_allocates(void **state) {
    (void)state;
    kt_error error;
    const uint32_t before = allocation_count();
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 1}, &error);
    kt_context_destroy(context);
    assert_true(allocation_count() > before);
}

static uint32_t allocations_to_render(kt_context *context, const random_frame *f) {
    kt_error error;
    const kt_output output = {f->block + f->output_offset, f->output_stride, f->output_format};
    const uint32_t before = allocation_count();
    assert_succeeds(kt_render(context, &f->frame, &output, &error), error);
    return allocation_count() - before;
}

static const recipe everything = {0, 200, 20, 200, EVERY_SHAPE, EVERY_FEATURE};

static void a_repeated_frame_allocates_nothing(void **state) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_frame *f = random_frame_create(&everything, seed);
        allocations_to_render(*state, f);
        assert_int_equal(allocations_to_render(*state, f), 0);
        random_frame_destroy(f);
    }
}

// Each thread's share of a frame varies, and with it the working memory, until it has seen the
// most.
static void several_threads_soon_allocate_nothing(void **state) {
    (void)state;
    enum { FRAMES = 24 };
    kt_error error;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 3}, &error);
    assert_succeeds(context, error);
    for (uint64_t seed = 0; seed < 4; seed++) {
        random_frame *f = random_frame_create(&everything, seed);
        uint32_t allocating = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            allocating += allocations_to_render(context, f) > 0;
        }
        assert_in_range(allocating, 0, FRAMES / 3);
        random_frame_destroy(f);
    }
    kt_context_destroy(context);
}

static bool moves(const kt_entity *entity) {
    const kt_component *mesh = kt_entity_component(entity, KT_COMPONENT_MESH);
    const kt_property *moving = kt_property_find(KT_COMPONENT_MESH, "moving", NULL);
    return mesh ? kt_property_get(mesh, moving).integer
                : kt_entity_component(entity, KT_COMPONENT_CAMERA) != NULL;
}

static void shift_movers(kt_scene *scene, float distance) {
    kt_error error;
    const kt_property *position = kt_property_find(KT_COMPONENT_TRANSFORM, "position", NULL);
    for (kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        if (moves(entity)) {
            kt_component *transform = kt_entity_add(entity, KT_COMPONENT_TRANSFORM, &error);
            const float *old = kt_property_get(transform, position).numbers;
            const kt_value value = {.count = 3,
                                    .numbers = (const float[]){old[0] + distance, old[1], old[2]}};
            assert_succeeds(kt_property_set(transform, position, value, &error), error);
        }
    }
}

// The camera and the moving meshes go to and fro, and the second time must allocate nothing.
static void assert_steady(void **state, kt_scene *scene, const char *name) {
    static uint32_t pixels[WIDTH * HEIGHT];
    kt_error error;
    uint32_t before = 0;
    for (int step = 0; step < 4; step++) {
        before = step == 2 ? allocation_count() : before;
        shift_movers(scene, step % 2 ? -0x1p-6f : 0x1p-6f);
        const kt_frame_options options = {(float)(step % 2), WIDTH, HEIGHT};
        const kt_frame *frame = kt_scene_frame(scene, &options, &error);
        assert_succeeds(frame && kt_render(*state, frame, &(kt_output){.pixels = pixels}, &error),
                        error);
    }
    const uint32_t count = allocation_count() - before;
    kt_scene_destroy(scene);
    if (count) {
        FAIL_TEST("two steady frames of %s made %u allocations", name, count);
    }
}

static void moves_in_the_suite_allocate_nothing(void **state) {
    glob_t found;
    assert_int_equal(glob("golden/suite/*/*.xml", 0, NULL, &found), 0);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        assert_steady(state, open_path(state, found.gl_pathv[index]), found.gl_pathv[index]);
    }
    globfree(&found);
}

static void moves_in_a_level_with_every_effect_allocate_nothing(void **state) {
    kt_error error;
    kt_scene *scene = kt_level_scene(*state, 7, 0, &error);
    assert_succeeds(scene, error);
    assign(scene, "lightmaps.density=0.5");
    assign(scene, "scene.msaa=4");
    assign(scene, "ssao.enabled=true");
    assign(scene, "fxaa.enabled=true");
    assert_steady(state, scene, "a level");
}

static void moves_under_many_shadows_allocate_nothing(void **state) {
    kt_error error;
    kt_scene *scene = open_text(state, "<scene>" CAMERA "<entity><transform position='0 0 -3'/>"
                                       "<mesh shape='cube' moving='true'/></entity></scene>");
    for (int index = 0; index < 64; index++) {
        kt_entity *lamp = kt_entity_create(scene, NULL, &error);
        assert_succeeds(lamp && kt_entity_set(lamp, KT_COMPONENT_LIGHT, "shadow", "pcf", &error) &&
                            kt_entity_set(lamp, KT_COMPONENT_LIGHT, "shadow-size",
                                          index % 3 ? "16" : "32", &error),
                        error);
    }
    assert_steady(state, scene, "many shadows");
}

static void moves_with_a_users_shaders_allocate_nothing(void **state) {
    kt_error error;
    const test_path path = scratch_text(
        "custom.xml", "<scene>" CAMERA "<entity><transform position='0 0 -3'/>"
                      "<mesh shape='cube' moving='true'/><shader name='paint'/></entity>"
                      "<entity><shader name='gauge'/></entity></scene>");
    kt_scene *scene = kt_scene_open_with(*state, path.text, &kt_user_shader_list, &error);
    assert_succeeds(scene, error);
    assert_steady(state, scene, "a user's shaders");
}

int main(void) {
    start_counting();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counter_sees_what_the_library_allocates),
        cmocka_unit_test(a_repeated_frame_allocates_nothing),
        cmocka_unit_test(several_threads_soon_allocate_nothing),
        cmocka_unit_test(moves_in_the_suite_allocate_nothing),
        cmocka_unit_test(moves_in_a_level_with_every_effect_allocate_nothing),
        cmocka_unit_test(moves_under_many_shadows_allocate_nothing),
        cmocka_unit_test(moves_with_a_users_shaders_allocate_nothing),
    };
    return RUN_WITH_CONTEXT(tests);
}
