// The post shaders give the worked values, and agree with their oracle on every instruction set.
#include "post_oracle.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

// The size is a multiple of no block's, and spans tiles.
enum { WIDTH = 75, HEIGHT = 67, PIXELS = WIDTH * HEIGHT };

typedef struct bench {
    kt_context *contexts[KT_ISA_COUNT];
    uint32_t context_count;
    post_images in;
    uint8_t colors[PIXELS][4];
    float geometry[PIXELS][2], out[PIXELS][4];
} bench;

static int create_bench(void **state) {
    static bench b;
    for (kt_isa isa = KT_ISA_PORTABLE; isa < KT_ISA_COUNT; isa++) {
        kt_context *context =
            kt_context_create(&(kt_context_desc){.threads = 1 + isa % 3, .isa = isa}, NULL);
        b.contexts[b.context_count] = context;
        b.context_count += context != NULL;
    }
    *state = &b;
    return b.context_count ? 0 : -1;
}

static int destroy_bench(void **state) {
    bench *b = *state;
    for (uint32_t index = 0; index < b->context_count; index++) {
        kt_context_destroy(b->contexts[index]);
    }
    return 0;
}

static bench *blank(void **state, int width, int height) {
    bench *b = *state;
    b->in = (post_images){width, height, b->colors, b->geometry};
    memset(b->colors, 0, sizeof b->colors);
    memset(b->geometry, 0, sizeof b->geometry);
    return b;
}

static kt_texture *texture_of(const bench *b, kt_format format, const void *pixels) {
    kt_error error;
    const kt_texture_desc desc = {(uint32_t)b->in.width, (uint32_t)b->in.height, format,
                                  .pixels = pixels};
    kt_texture *texture = kt_texture_create(&desc, &error);
    assert_succeeds(texture, error);
    return texture;
}

// Fills `out`, which must get the same bits from every context.
static void run(bench *b, const kt_shader *shader, const void *uniforms) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    kt_error error;
    kt_mesh *mesh = kt_mesh_create(
        &(kt_mesh_desc){.vertex_count = 3, .attributes[KT_POSITION] = {corners, 2, 0}}, &error);
    kt_texture *image = texture_of(b, KT_RGBA8, b->colors),
               *target = texture_of(b, KT_RGBA32F, NULL);
    kt_texture *geometry = texture_of(b, KT_RG32F, b->geometry);
    const kt_draw draw = {
        .mesh = mesh,
        .shader = shader,
        .uniforms = uniforms,
        .samplers = {{image, KT_LINEAR, KT_CLAMP, .wrap_v = KT_CLAMP}, {.texture = geometry}}};
    const kt_pass pass = {.color = target, .draws = &draw, .draw_count = 1};
    const kt_frame frame = {1, 1, .passes = &pass, .pass_count = 1};
    const kt_level level = kt_texture_level(target, 0);
    for (uint32_t index = 0; index < b->context_count; index++) {
        assert_succeeds(kt_render(b->contexts[index], &frame, NULL, &error), error);
        for (ptrdiff_t y = 0; y < b->in.height; y++) {
            const char *row = (const char *)level.pixels + y * level.stride;
            if (index == 0) {
                memcpy(b->out[y * b->in.width], row, level.width * sizeof b->out[0]);
            }
            assert_memory_equal(b->out[y * b->in.width], row, level.width * sizeof b->out[0]);
        }
    }
    kt_texture_release(image);
    kt_texture_release(geometry);
    kt_texture_release(target);
    kt_mesh_release(mesh);
}

static void set_geometry(bench *b, int index, double depth, float normal) {
    b->geometry[index][0] = (float)depth;
    b->geometry[index][1] = normal;
}

static const kt_ssao_uniforms usual_ssao = {
    {WIDTH / 2.0f, HEIGHT / 2.0f}, {0.015f, -0.015f}, .radius = 0.5f, .bias = 0.1f, .strength = 2};
static const kt_fxaa_uniforms usual_fxaa = {KT_FXAA_12, 0.75f, 0.166f, 0.0833f};

static void a_flat_plane_is_open(void **state) {
    bench *b = blank(state, WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const double rise = (y + 0.5 - HEIGHT / 2.0) * -0.015;
            set_geometry(b, y * WIDTH + x, 2 / (0.8 - 0.6 * rise), pack_normal(0, 0.6, 0.8));
        }
    }
    run(b, &kt_shader_ssao, &usual_ssao);
    for (int index = 0; index < PIXELS; index++) {
        assert_near(b->out[index][0], 1, 0);
    }
}

// Only the tap one row up is not background, and it lies at v = (0, 0.15, 0.2).
static void one_tap_occludes_three_eighths(void **state) {
    bench *b = blank(state, 5, 5);
    kt_ssao_uniforms u = usual_ssao;
    u.orthographic = true;
    u.pixel_size = (kt_vec2){0.15f, -0.15f};
    set_geometry(b, 2 * 5 + 2, 1, pack_normal(0, 1, 0));
    set_geometry(b, 1 * 5 + 2, 0.8, pack_normal(0, 0, 1));
    run(b, &kt_shader_ssao, &u);
    assert_near(b->out[2 * 5 + 2][0], 61.0 / 64, 1e-6);
    assert_near(b->out[0][0], 1, 0);
}

static void blurs_give_the_worked_values(void **state) {
    static const struct {
        double depth, normal_x, expected;
        int32_t box;
    } cases[] = {{10, 0, 11.0 / 16, 0}, {10.25, 0, 22.0 / 27, 0}, {20, 0, 1, 0}, {10, 1, 1, 0},
                 {0, 0, 1, 0},          {20, 1, 3.0 / 5, 1}};
    for (size_t index = 0; index < 2 * COUNT_OF(cases); index++) {
        const kt_ssao_blur_uniforms u = {index % 2 != 0, cases[index / 2].box};
        bench *b = blank(state, u.vertical ? 1 : 5, u.vertical ? 5 : 1);
        for (int at = 0; at < 5; at++) {
            const double x = at < 3 ? 0 : cases[index / 2].normal_x;
            b->colors[at][0] = at < 3 ? 255 : 0;
            set_geometry(b, at, at < 3 ? 10 : cases[index / 2].depth, pack_normal(x, 0, 1 - x));
        }
        run(b, &kt_shader_ssao_blur, &u);
        assert_near(b->out[2][0], cases[index / 2].expected, 1e-6);
    }
}

static int level_of(float value) {
    return (int)(value * 255 + 0.5f);
}

static void fxaa_gives_the_worked_values(void **state) {
    bench *b = blank(state, 5, 5);
    memset(b->colors[2 * 5 + 2], 255, 4);
    run(b, &kt_shader_fxaa, &usual_fxaa);
    assert_int_equal(level_of(b->out[2 * 5 + 2][0]), 64);

    static const int row[] = {82, 100, 100, 116, 139, 155, 155, 173};
    b = blank(state, 16, 8);
    memset(b->colors[3 * 16 + 8], 255, sizeof b->colors[0] * (8 + 4 * 16));
    run(b, &kt_shader_fxaa, &usual_fxaa);
    for (int x = 4; x < 12; x++) {
        assert_int_equal(level_of(b->out[3 * 16 + x][1]), row[x - 4]);
    }
}

// Overlapping discs, each a noisy slope of one colour, leaving some background.
static bench *random_images(void **state, uint64_t seed) {
    bench *b = blank(state, WIDTH, HEIGHT);
    random_source source = {seed};
    for (int disc = 0; disc < 12; disc++) {
        double v[6];
        for (size_t at = 0; at < COUNT_OF(v); at++) {
            v[at] = (double)random_between(&source, 0, 1);
        }
        const uint32_t color = random_bits(&source);
        for (int index = 0; index < PIXELS; index++) {
            const int row = index / WIDTH;
            const double dx = index % WIDTH - v[0] * WIDTH, dy = row - v[1] * HEIGHT;
            const double noise = disc % 3 ? 0 : (double)random_between(&source, 0, 1);
            const double nx = v[3] - 0.5 + 0.1 * noise, ny = v[4] - 0.5;
            if (hypot(dx, dy) < 4 + 30 * v[2]) {
                memcpy(b->colors[index], &color, 4);
                b->colors[index][disc % 2] ^= (uint8_t)(noise * 255);
                set_geometry(b, index, 2 + 0.4 * v[5] + 0.03 * (nx * dx - ny * dy + noise),
                             pack_normal(nx, ny, sqrt(1 - nx * nx - ny * ny)));
            }
        }
    }
    return b;
}

static void ssao_matches_the_oracle(void **state) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        bench *b = random_images(state, seed);
        kt_ssao_uniforms u = usual_ssao;
        u.orthographic = (seed & 1) != 0;
        u.radius_in_pixels = (seed & 2) != 0;
        u.radius = u.radius_in_pixels ? 9.3f : 0.323f;
        u.pixel_size.y *= seed & 4 ? -1 : 1;
        run(b, &kt_shader_ssao, &u);
        int ties = 0, occluded = 0;
        for (int index = 0; index < PIXELS; index++) {
            const double expected = oracle_ssao(&b->in, &u, index % WIDTH, index / WIDTH);
            ties += isnan(expected) != 0;
            occluded += expected < 0.95;
            if (!isnan(expected)) {
                assert_near(b->out[index][0], expected, 1e-5);
            }
        }
        assert_true(ties < PIXELS / 500 && occluded > PIXELS / 20);
    }
}

static void blurs_match_the_oracle(void **state) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        bench *b = random_images(state, seed);
        const kt_ssao_blur_uniforms u = {(seed & 1) != 0, (seed & 2) != 0};
        run(b, &kt_shader_ssao_blur, &u);
        for (int index = 0; index < PIXELS; index++) {
            assert_near(b->out[index][0], oracle_blur(&b->in, &u, index % WIDTH, index / WIDTH),
                        1e-6);
        }
    }
}

// The last read's weight has 8 bits, which costs up to half a level.
static void fxaa_matches_the_oracle(void **state) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        bench *b = random_images(state, seed);
        kt_fxaa_uniforms u = seed < 3 ? usual_fxaa : (kt_fxaa_uniforms){.subpix = 0.25f};
        u.preset = (int32_t)(seed % 3);
        run(b, &kt_shader_fxaa, &u);
        for (int index = 0; index < 4 * PIXELS; index++) {
            const int pixel = index / 4, channel = index % 4;
            assert_near(b->out[pixel][channel],
                        oracle_fxaa(&b->in, &u, pixel % WIDTH, pixel / WIDTH, channel),
                        channel == 3 ? 1e-6 : 0.51 / 255);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_plane_is_open),
        cmocka_unit_test(one_tap_occludes_three_eighths),
        cmocka_unit_test(blurs_give_the_worked_values),
        cmocka_unit_test(fxaa_gives_the_worked_values),
        cmocka_unit_test(ssao_matches_the_oracle),
        cmocka_unit_test(blurs_match_the_oracle),
        cmocka_unit_test(fxaa_matches_the_oracle),
    };
    return cmocka_run_group_tests(tests, create_bench, destroy_bench);
}
