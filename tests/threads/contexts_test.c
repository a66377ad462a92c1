// Two contexts at once, each with threads of its own. `make races` runs this under ThreadSanitizer.
#include "support/testing.h"

#include "scene/scene.h"

#include <pthread.h>
#include <string.h>

enum { WIDTH = 150, HEIGHT = 70, USERS = 2, FRAMES = 2 };

typedef struct user {
    const char *path;      // of a scene to open, or NULL
    const kt_frame *frame; // otherwise
    uint32_t threads;
    bool succeeded;
    kt_error error;
    uint32_t pixels[WIDTH * HEIGHT];
} user;

static const kt_frame_options size = {.width = WIDTH, .height = HEIGHT};

static void *use_a_context(void *argument) {
    user *self = argument;
    kt_error *error = &self->error;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = self->threads}, error);
    kt_scene *scene = context && self->path ? kt_scene_open(context, self->path, error) : NULL;
    self->succeeded = context && (scene || !self->path);
    for (int i = 0; self->succeeded && i < FRAMES; i++) {
        const kt_frame *frame = scene ? kt_scene_frame(scene, &size, error) : self->frame;
        self->succeeded =
            frame && kt_render(context, frame, &(kt_output){.pixels = self->pixels}, error);
    }
    kt_scene_destroy(scene);
    kt_context_destroy(context);
    return NULL;
}

// Together first, so that whatever a library sets up on its first use is contested too.
static void assert_alike_together_and_alone(const char *path, const kt_frame *frame) {
    static user users[USERS + 1];
    pthread_t threads[USERS];
    for (uint32_t i = 0; i <= USERS; i++) {
        users[i] = (user){.path = path, .frame = frame, .threads = USERS + 1 - i};
    }
    for (int i = 0; i < USERS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, use_a_context, &users[i]), 0);
    }
    for (int i = 0; i < USERS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    use_a_context(&users[USERS]);
    for (int i = 0; i <= USERS; i++) {
        assert_succeeds(users[i].succeeded, users[i].error);
        assert_true(memcmp(users[i].pixels, users[USERS].pixels, sizeof users[i].pixels) == 0);
    }
    assert_true(memcmp(users->pixels, users->pixels + 1, sizeof users->pixels - 4) != 0);
}

static void scenes_load_bake_and_render(void **state) {
    (void)state;
    assert_alike_together_and_alone("golden/suite/34-combined/1-everything.xml", NULL);
}

static void models_load(void **state) {
    (void)state;
    assert_alike_together_and_alone("tests/fuzz/models/a.obj", NULL);
}

// It has one pass, so its meshes and textures are only read.
static void one_frame_serves_both(void **state) {
    (void)state;
    kt_error error;
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 1}, &error);
    kt_scene *scene = kt_scene_open(context, "golden/suite/14-patterns/bricks.xml", &error);
    const kt_frame *frame = scene ? kt_scene_frame(scene, &size, &error) : NULL;
    assert_succeeds(frame, error);
    assert_int_equal(frame->pass_count, 1);
    assert_alike_together_and_alone(NULL, frame);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scenes_load_bake_and_render),
                                       cmocka_unit_test(models_load),
                                       cmocka_unit_test(one_frame_serves_both)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
