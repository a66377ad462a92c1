// Opening and drawing scenes that a test writes. Run the tests with RUN_WITH_CONTEXT.
#ifndef KT_TESTS_SCENES_H
#define KT_TESTS_SCENES_H

#include "support/testing.h"

#include "scene/scene.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CAMERA "<entity name='camera'><camera/></entity>"

static inline int create_context(void **state) {
    *state = kt_context_create(&(kt_context_desc){.threads = 1}, NULL);
    return *state ? 0 : -1;
}

static inline int destroy_context(void **state) {
    kt_context_destroy(*state);
    return 0;
}

#define RUN_WITH_CONTEXT(tests) cmocka_run_group_tests(tests, create_context, destroy_context)

static inline kt_scene *open_path(void **state, const char *path) {
    kt_error error;
    kt_scene *scene = kt_scene_open(*state, path, &error);
    assert_succeeds(scene, error);
    return scene;
}

__attribute__((format(printf, 2, 3))) static inline kt_scene *open_text(void **state,
                                                                        const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return open_path(state, scratch_text("scene.xml", text).text);
}

static inline void assign(kt_scene *scene, const char *assignment) {
    kt_error error;
    assert_succeeds(kt_scene_assign(scene, assignment, &error), error);
}

// Free the result with free().
static inline char *saved_text(const kt_scene *scene, const char *relative) {
    kt_error error;
    kt_bytes bytes;
    const test_path path = scratch_text(relative, "");
    assert_succeeds(kt_scene_save(scene, path.text, &error), error);
    assert_succeeds(kt_file_read(path.text, KT_MAX_SCENE_BYTES, &bytes, &error), error);
    return (char *)bytes.data;
}

static inline void assert_saves_as(const kt_scene *scene, const char *relative, const char *part) {
    char *text = saved_text(scene, relative);
    assert_contains(text, part);
    free(text);
}

static inline const kt_frame *frame_of(kt_scene *scene) {
    kt_error error;
    const kt_frame *frame = kt_scene_frame(scene, NULL, &error);
    assert_succeeds(frame, error);
    return frame;
}

static inline const kt_pass *last_pass(kt_scene *scene) {
    const kt_frame *frame = frame_of(scene);
    return &frame->passes[frame->pass_count - 1];
}

static inline kt_image draw(void **state, kt_scene *scene) {
    kt_error error;
    kt_image image;
    const kt_frame *frame = frame_of(scene);
    assert_succeeds(kt_image_create(&image, frame->width, frame->height, &error), error);
    assert_succeeds(kt_render(*state, frame, &(kt_output){.pixels = image.pixels}, &error), error);
    return image;
}

// As 0xRRGGBBAA.
static inline uint32_t pixel_at(const kt_image *image, uint32_t x, uint32_t y) {
    const uint8_t *p = (const uint8_t *)image->pixels + 4 * ((size_t)y * image->width + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static inline uint32_t draw_pixel(void **state, kt_scene *scene, uint32_t x, uint32_t y) {
    kt_image image = draw(state, scene);
    const uint32_t pixel = pixel_at(&image, x, y);
    kt_image_free(&image);
    return pixel;
}

static inline uint32_t count_differences(const kt_image *a, const kt_image *b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->width * a->height; i++) {
        count += pixel_at(a, i, 0) != pixel_at(b, i, 0);
    }
    return count;
}

#endif
