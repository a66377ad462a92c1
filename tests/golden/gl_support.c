#include "gl_support.h"

#include <glob.h>
#include <stdlib.h>

// Mesa keeps its screen and its compiler until the process ends.
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libgallium\nleak:libEGL\nleak:libLLVM\n";
}
// NOLINTEND(bugprone-reserved-identifier)

bool tests_use_software(void) {
    return !getenv("KARAT_TEST_GPU");
}

kt_backend open_gl(kt_gl_desc desc) {
    kt_backend backend;
    kt_error error;
    desc.software = tests_use_software();
    if (!kt_backend_open_gl_with(&backend, &desc, &error)) {
        if (getenv("KARAT_REQUIRE_GL")) {
            FAIL_TEST("OpenGL is required: %s", error.message);
        }
        print_message("skipped: %s\n", error.message);
        skip();
    }
    return backend;
}

int gl_pair_setup(void **state) {
    gl_pair *pair = *state = calloc(1, sizeof *pair);
    if (!pair) {
        return -1;
    }
    pair->context = kt_context_create(NULL, NULL);
    return pair->context && kt_backend_open_cpu(&pair->cpu, pair->context, NULL) ? 0 : -1;
}

int gl_pair_teardown(void **state) {
    gl_pair *pair = *state;
    if (pair->gl.state) {
        pair->gl.close(pair->gl.state);
    }
    pair->cpu.close(pair->cpu.state);
    kt_context_destroy(pair->context);
    free(pair);
    return 0;
}

gl_pair *gl_pair_of(void **state) {
    gl_pair *pair = *state;
    if (!pair->gl.state) {
        pair->gl = open_gl((kt_gl_desc){0});
    }
    return pair;
}

static kt_image picture_of(const kt_backend *backend, const kt_frame *frame) {
    kt_error error;
    kt_image image;
    assert_succeeds(kt_image_create(&image, frame->width, frame->height, &error), error);
    assert_succeeds(backend->render(backend->state, frame, &error) == KT_RENDERED, error);
    assert_succeeds(backend->read(backend->state, image.pixels, &error), error);
    return image;
}

double share_beyond(const kt_backend *a, const kt_backend *b, const kt_frame *frame, int levels) {
    kt_image images[] = {picture_of(a, frame), picture_of(b, frame)};
    const uint8_t *first = images[0].pixels, *second = images[1].pixels;
    const size_t pixels = (size_t)frame->width * frame->height;
    size_t beyond = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        bool differs = false;
        for (size_t at = 4 * pixel; at < 4 * pixel + 4; at++) {
            differs |= abs(first[at] - second[at]) > levels;
        }
        beyond += differs;
    }
    kt_image_free(&images[0]);
    kt_image_free(&images[1]);
    return (double)beyond / (double)pixels;
}

void check_legality(void **state, const kt_frame *frame, const char *file, int line) {
    const gl_pair *pair = gl_pair_of(state);
    kt_error error;
    kt_image image;
    kt_judgement judgement;
    assert_succeeds(kt_backend_render(&pair->gl, NULL, frame, &image, &error) == KT_RENDERED,
                    error);
    image.alpha = true;
    const kt_judge_desc desc = {frame, &image, .backend = &pair->gl};
    const kt_verdict verdict = kt_judge(pair->context, &desc, &judgement, &error);
    kt_image_free(&image);
    assert_succeeds(verdict != KT_TROUBLE, error);
    if (verdict != KT_MATCH) {
        char text[2048];
        kt_judgement_describe(&judgement, text, sizeof text);
        fail_test(file, line, "%s", text);
    }
}

void check_agreement(void **state, const kt_frame *frame, int levels, double share,
                     const char *file, int line) {
    if (!tests_use_software()) {
        check_legality(state, frame, file, line);
        return;
    }
    const gl_pair *pair = gl_pair_of(state);
    const double beyond = share_beyond(&pair->cpu, &pair->gl, frame, levels);
    if (beyond > share) {
        fail_test(file, line, "%.2f%% of pixels differ by more than %d; the bound is %.2f%%",
                  100 * beyond, levels, 100 * share);
    }
}

static kt_mesh *created(const kt_mesh_desc *desc) {
    kt_error error;
    kt_mesh *mesh = kt_mesh_create(desc, &error);
    assert_succeeds(mesh, error);
    return mesh;
}

kt_mesh *random_mesh(kt_topology topology, uint32_t primitives, uint64_t seed) {
    enum { MAX_VERTICES = 192 };
    float values[MAX_VERTICES][12];
    const uint32_t count = primitives * (3 - (uint32_t)topology);
    assert_in_range(count, 1, MAX_VERTICES);
    static const float low[12] = {-1.2f, -1.2f, -0.1f, -1, -1, 0.5f, -0.5f, -0.5f, 0, 0, 0, 0};
    static const float high[12] = {1.2f, 1.2f, 1.1f, 1, 1, 1, 1.5f, 1.5f, 1, 1, 1, 1};
    random_source source = {seed};
    for (uint32_t at = 0; at < 12 * count; at++) {
        values[at / 12][at % 12] = random_between(&source, low[at % 12], high[at % 12]);
    }
    const size_t stride = sizeof values[0];
    return created(&(kt_mesh_desc){.topology = topology,
                                   .vertex_count = count,
                                   .attributes = {[KT_POSITION] = {values[0], 3, stride},
                                                  [KT_NORMAL] = {values[0] + 3, 3, stride},
                                                  [KT_UV] = {values[0] + 6, 2, stride},
                                                  [KT_COLOR] = {values[0] + 8, 4, stride}}});
}

kt_mesh *square_mesh(void) {
    static const float positions[] = {-1, 1, 0.5f, -1, -1, 0.5f, 1, -1, 0.5f, 1, 1, 0.5f};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return created(&(kt_mesh_desc){
        .vertex_count = 4,
        .attributes = {[KT_POSITION] = {positions, 3, 0}, {normals, 3, 0}, {uvs, 2, 0}},
        .indices = indices,
        .index_count = 6});
}

kt_texture *blank_texture(kt_format format, uint32_t width, uint32_t height, bool mips) {
    kt_error error;
    const kt_texture_desc desc = {.width = width, .height = height, .format = format, .mips = mips};
    kt_texture *texture = kt_texture_create(&desc, &error);
    assert_succeeds(texture, error);
    return texture;
}

kt_texture *wavy_texture(kt_format format) {
    enum { WIDTH = 60, HEIGHT = 36 };
    uint8_t texels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float u = 360.0f * (float)x / WIDTH, v = 360.0f * (float)y / HEIGHT;
            const float angles[] = {u, v, u + v, u - v};
            for (int channel = 0; channel < 4; channel++) {
                texels[y][x][channel] = (uint8_t)(128 + 100 * kt_sin_degrees(angles[channel]));
            }
        }
    }
    kt_texture *texture = blank_texture(format, WIDTH, HEIGHT, true);
    kt_texture_update(texture, texels, 0);
    return texture;
}

void assert_scenes_agree(void **state, const char *pattern, int levels, double share) {
    const gl_pair *pair = gl_pair_of(state);
    glob_t paths;
    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        kt_error error;
        kt_scene *scene = kt_scene_open(pair->context, paths.gl_pathv[i], &error);
        const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
        assert_succeeds(frame, error);
        assert_agrees(state, frame, levels, share);
        kt_scene_destroy(scene);
    }
    globfree(&paths);
}
