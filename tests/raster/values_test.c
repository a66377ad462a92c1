// Colours and depths, in cases worked out by hand with exact arithmetic.
#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const kt_vec4 white = {1, 1, 1, 1};

static kt_draw *fill(canvas *c, kt_vec4 color) {
    corner quad[4];
    rectangle(quad, (point){0, 0}, (point){(float)c->width, (float)c->height}, color);
    return canvas_quad(c, quad);
}

static void unorm_adds_a_half_and_truncates(void **state) {
    canvas c;
    canvas_begin(&c, 1, 1);
    fill(&c, (kt_vec4){0.25f, 0.5f, 1.5f, NAN});
    canvas_finish(&c, *state);
    assert_pixel(&c, 0, 64, 128, 255, 0);
}

static void a_shared_edge_is_blended_once(void **state) {
    canvas c;
    canvas_begin(&c, 4, 4);
    fill(&c, bytes_color(255, 255, 255, 128))->blend = blend_over;
    canvas_finish(&c, *state);
    for (uint32_t i = 0; i < 16; i++) {
        assert_pixel(&c, i, 128, 128, 128, 255);
    }
}

static void blending_rounds_once(void **state) {
    static const int cases[][3][4] = {
        {{255, 255, 0, 128}, {255, 255, 255, 0}, {255, 255, 127, 128}},
        {{200, 100, 50, 100}, {10, 20, 30, 255}, {85, 51, 38, 255}},
        {{9, 9, 9, 0}, {255, 128, 1, 255}, {255, 128, 1, 255}},
        {{255, 0, 1, 255}, {0, 255, 254, 255}, {255, 0, 1, 255}}};
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        const int *s = cases[n][0], *d = cases[n][1], *right = cases[n][2];
        canvas c;
        canvas_begin(&c, 1, 1);
        c.pass.clear_color = bytes_color(d[0], d[1], d[2], d[3]);
        const kt_vec4 source = bytes_color(s[0], s[1], s[2], s[3]);
        canvas_triangle(&c, (point){0, 0}, (point){2, 0}, (point){0, 2}, source)->blend =
            blend_over;
        canvas_finish(&c, *state);
        assert_pixel(&c, 0, right[0], right[1], right[2], right[3]);
    }
}

// Row s of `sources` is the byte s, and column d of the destination is the byte d.
static uint32_t crc_of_every_blend(kt_context *context, const kt_draw *sources) {
    enum { PAIRS = 256 * 256 };
    uint8_t(*pixels)[4] = allocate(PAIRS, 4), *reds = allocate(PAIRS, 1);
    kt_surface_uniforms uniforms = kt_surface_uniforms_default();
    uniforms.translucent = true;
    kt_draw draw = *sources;
    draw.uniforms = &uniforms;
    uLong crc = 0;
    for (int alpha = 0; alpha < 256; alpha++) {
        uniforms.color = bytes_color(255, 255, 255, alpha);
        for (int i = 0; i < PAIRS; i++) {
            pixels[i][0] = (uint8_t)i;
        }
        render_pass(context, &(kt_pass){.keep_color = true, .draws = &draw, .draw_count = 1}, 256,
                    256, pixels);
        for (int i = 0; i < PAIRS; i++) {
            reds[i] = pixels[i][0];
        }
        crc = crc32(crc, reds, PAIRS);
    }
    free(pixels);
    free(reds);
    return (uint32_t)crc;
}

static void blending_is_right_for_all_inputs(void **state) {
    const context_set *set = *state;
    corner ends[2 * 256];
    for (int i = 0; i < 2 * 256; i++) {
        const int row = i / 2;
        ends[i] = (corner){.position = {(float)(i % 2 * 256), (float)row + 0.5f, 0.5f, 1},
                           .color = bytes_color(row, 0, 0, 255)};
    }
    kt_mesh *rows = mesh_of(KT_LINES, ends, 2 * 256);
    const kt_draw sources = {
        .mesh = rows, .window_space = true, .shader = &kt_shader_surface, .blend = blend_over};
    for (uint32_t isa = 0; isa < set->isa_count; isa++) {
        assert_int_equal(crc_of_every_blend(set->contexts[isa][1], &sources), 0x85F3AA2E);
    }
    kt_mesh_release(rows);
}

static kt_texture *grey_texture(const uint8_t *greys, uint32_t width, uint32_t height) {
    uint8_t texels[4][4];
    for (uint32_t i = 0; i < width * height; i++) {
        memset(texels[i], greys[i], 4);
    }
    return texture_of((kt_texture_desc){.width = width, .height = height, .pixels = texels});
}

static void check_strip(const context_set *set, uint32_t width, bool reversed,
                        const uint8_t *expected) {
    kt_texture *texture = grey_texture((uint8_t[]){0, 200, 40, 240}, 4, 1);
    canvas c;
    canvas_begin(&c, width, 1);
    corner quad[4];
    const float start = reversed ? (float)width : 0;
    rectangle(quad, (point){start, 0}, (point){(float)width - start, 1}, white);
    canvas_quad(&c, quad)->samplers[0] =
        (kt_sampler){texture, KT_LINEAR, KT_CLAMP, .wrap_v = KT_CLAMP};
    canvas_finish(&c, set);
    kt_texture_release(texture);
    assert_channel(&c, 0, expected);
}

static void texels_meet_pixel_centres(void **state) {
    check_strip(*state, 4, false, (uint8_t[]){0, 200, 40, 240});
    check_strip(*state, 4, true, (uint8_t[]){240, 40, 200, 0});
    check_strip(*state, 8, false, (uint8_t[]){0, 50, 150, 160, 80, 90, 190, 240});
}

static void bilinear_weights_have_eight_bits(void **state) {
    kt_texture *texture = grey_texture((uint8_t[]){0, 255, 100, 200}, 2, 2);
    kt_texture *exact = texture_of((kt_texture_desc){.width = 1, .height = 1, .format = KT_R32F});
    const corner spot = {{0.5f, 0.5f, 0.5f, 1}, white, {0.4f, 0.5f}};
    canvas c;
    canvas_begin(&c, 1, 1);
    canvas_draw(&c, KT_POINTS, &spot, 1)->samplers[0].texture = texture;
    kt_pass in_floats = c.pass;
    in_floats.color = exact;
    render_pass(context_for_seed(*state, 0), &in_floats, 0, 0, NULL);
    canvas_finish(&c, *state);
    assert_true(*(const float *)kt_texture_level(exact, 0).pixels == 6775680 / (65536.0f * 255));
    assert_int_equal(c.pixels[0][0], 103);
    kt_texture_release(texture);
    kt_texture_release(exact);
}

static void attributes_are_not_stretched_at_the_border(void **state) {
    corner quad[4];
    rectangle(quad, (point){-2, -1}, (point){8, 5}, white);
    for (int i = 0; i < 4; i++) {
        quad[i].color = bytes_color(200 * (int)quad[i].uv.x, 120 * (int)quad[i].uv.y, 0, 255);
    }
    canvas c;
    canvas_begin(&c, 5, 3);
    canvas_quad(&c, quad);

    uint8_t guarded[5][7][4], expected[5][7][4];
    memset(guarded, 0xA5, sizeof guarded);
    memset(expected, 0xA5, sizeof expected);
    const kt_frame frame = {.width = 5, .height = 3, .passes = &c.pass, .pass_count = 1};
    const kt_output output = {.pixels = guarded[1][1], .stride = sizeof guarded[0]};
    kt_error error;
    assert_succeeds(kt_render(context_for_seed(*state, 0), &frame, &output, &error), error);
    canvas_finish(&c, *state);
    for (int i = 0; i < 15; i++) {
        assert_pixel(&c, (uint32_t)i, 50 + 20 * (i % 5), 30 + 20 * (i / 5), 0, 255);
        memcpy(expected[1 + i / 5][1 + i % 5], c.pixels[i], 4);
    }
    assert_memory_equal(guarded, expected, sizeof guarded);
}

static uint32_t pixels_passing(kt_context *context, kt_compare test, float z) {
    kt_texture *depth =
        texture_of((kt_texture_desc){.width = 7, .height = 5, .format = KT_DEPTH32F});
    corner quad[4], turned[4];
    rectangle(quad, (point){0, 0}, (point){7, 5}, white);
    for (int i = 0; i < 4; i++) {
        quad[i].position.z = 0.7f;
        turned[(i + 1) % 4] = quad[i];
        turned[(i + 1) % 4].position.z = z;
    }
    canvas first, second;
    canvas_begin(&first, 7, 5);
    canvas_begin(&second, 7, 5);
    first.pass.depth = second.pass.depth = depth;
    second.pass.keep_depth = true;
    canvas_quad(&first, quad)->depth = (kt_depth_state){.test = KT_LESS, .write = true};
    canvas_quad(&second, turned)->depth.test = test;
    const kt_frame frame = {7, 5, false, (kt_pass[]){first.pass, second.pass}, .pass_count = 2};
    kt_error error;
    assert_succeeds(kt_render(context, &frame, &(kt_output){.pixels = second.pixels}, &error),
                    error);
    kt_mesh_release((kt_mesh *)first.draws[0].mesh);
    kt_mesh_release((kt_mesh *)second.draws[0].mesh);
    kt_texture_release(depth);
    return count_red(&second, 255);
}

static void a_flat_depth_keeps_every_bit_between_passes(void **state) {
    const context_set *set = *state;
    for (uint32_t isa = 0; isa < set->isa_count; isa++) {
        kt_context *context = set->contexts[isa][0];
        assert_int_equal(pixels_passing(context, KT_EQUAL, 0.7f), 35);
        assert_int_equal(pixels_passing(context, KT_LESS, 0.7f), 0);
        assert_int_equal(pixels_passing(context, KT_LESS, nextafterf(0.7f, 0)), 35);
        assert_int_equal(pixels_passing(context, KT_LESS_EQUAL, nextafterf(0.7f, 1)), 0);
    }
}

static void perspective_uses_a_true_division(void **state) {
    corner quad[4];
    rectangle(quad, (point){0, 0}, (point){8, 1}, white);
    for (int i = 1; i <= 2; i++) {
        quad[i].position.w = 7;
        quad[i].color = bytes_color(99, 0, 0, 255);
    }
    canvas c;
    canvas_begin(&c, 8, 1);
    canvas_quad(&c, quad);
    canvas_finish(&c, *state);
    assert_channel(&c, 0, (uint8_t[]){254, 250, 245, 239, 231, 218, 195, 149});
}

// Draws `layers` over the scene colour (200, 100, 40), on the left `share` of one pixel.
static void darken(canvas *c, int scene_alpha, const kt_blend_state *blend, kt_vec4 color,
                   int layers, float share) {
    canvas_begin(c, 1, 1);
    fill(c, bytes_color(200, 100, 40, scene_alpha));
    corner quad[4];
    rectangle(quad, (point){0, 0}, (point){share, 1}, color);
    for (int n = 0; n < layers; n++) {
        canvas_quad(c, quad)->blend = *blend;
    }
}

static void destination_alpha_subtracts_once(void **state) {
    const kt_blend_state once = {.enabled = true,
                                 .color = {KT_DST_ALPHA, KT_ONE, KT_BLEND_REVERSE_SUBTRACT},
                                 .alpha = {KT_ZERO, KT_ZERO, KT_BLEND_ADD}};
    const kt_vec4 fog = bytes_color(64, 64, 64, 255);
    canvas c;
    for (int layers = 1; layers <= 3; layers++) {
        darken(&c, 255, &once, fog, layers, 1);
        canvas_finish(&c, *state);
        assert_pixel(&c, 0, 136, 36, 0, 0);

        darken(&c, 128, &once, fog, layers, 1);
        canvas_finish(&c, *state);
        assert_pixel(&c, 0, 168, 68, 8, 0);

        darken(&c, 255, &once, fog, layers, 0.5f);
        c.pass.samples = 4;
        canvas_finish(&c, *state);
        assert_pixel(&c, 0, 168, 68, 20, 128);
    }
}

static void destination_alpha_multiplies_once(void **state) {
    kt_blend_state multiply = {.enabled = true,
                               .color = {KT_ZERO, KT_DST_ALPHA, KT_BLEND_ADD},
                               .alpha = {KT_ONE, KT_ZERO, KT_BLEND_ADD}};
    const kt_vec4 fog = bytes_color(191, 191, 191, 255);
    canvas c;
    darken(&c, 191, &multiply, fog, 2, 1);
    canvas_finish(&c, *state);
    assert_pixel(&c, 0, 150, 75, 30, 255);

    multiply.color.destination = KT_SRC_COLOR;
    darken(&c, 255, &multiply, fog, 2, 1);
    canvas_finish(&c, *state);
    assert_pixel(&c, 0, 112, 56, 22, 255);
}

static void large_srgb_mips_match_those_of_their_strips(void **state) {
    (void)state;
    enum { WIDTH = 512, HEIGHT = 256 };
    static uint8_t texels[HEIGHT][4 * WIDTH];
    for (uint32_t i = 0, noise = 1; i < sizeof texels; i++) {
        noise = noise * 1664525 + 1013904223;
        texels[i / (4 * WIDTH)][i % (4 * WIDTH)] =
            (uint8_t)(noise >> 24 >> i / (4 * WIDTH) % 32 / 4);
    }
    kt_texture_desc desc = {
        .width = WIDTH, .height = HEIGHT, .format = KT_SRGBA8, .pixels = texels, .mips = true};
    kt_texture *whole = texture_of(desc);
    const kt_level level = kt_texture_level(whole, 1);
    desc.height = 2;
    for (ptrdiff_t y = 0; y < HEIGHT / 2; y++) {
        desc.pixels = texels[2 * y];
        kt_texture *strip = texture_of(desc);
        assert_memory_equal((const uint8_t *)level.pixels + y * level.stride,
                            kt_texture_level(strip, 1).pixels, sizeof texels[0] / 2);
        kt_texture_release(strip);
    }
    kt_texture_release(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unorm_adds_a_half_and_truncates),
        cmocka_unit_test(a_shared_edge_is_blended_once),
        cmocka_unit_test(blending_rounds_once),
        cmocka_unit_test(blending_is_right_for_all_inputs),
        cmocka_unit_test(texels_meet_pixel_centres),
        cmocka_unit_test(bilinear_weights_have_eight_bits),
        cmocka_unit_test(attributes_are_not_stretched_at_the_border),
        cmocka_unit_test(a_flat_depth_keeps_every_bit_between_passes),
        cmocka_unit_test(perspective_uses_a_true_division),
        cmocka_unit_test(destination_alpha_subtracts_once),
        cmocka_unit_test(destination_alpha_multiplies_once),
        cmocka_unit_test(large_srgb_mips_match_those_of_their_strips),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
