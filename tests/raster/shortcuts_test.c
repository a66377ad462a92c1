// The cases at which the pipeline's shortcuts come closest to changing a pixel.
#include "canvas.h"
#include "probes.h"

#include <math.h>
#include <string.h>

enum { SIDE = 64, PIXELS = SIDE * SIDE };

static const kt_vec4 black = {0, 0, 0, 1}, red = {1, 0, 0, 1};

static void square_at(corner corners[4], float z, kt_vec4 color) {
    rectangle(corners, (point){0, 0}, (point){SIDE, SIDE}, color);
    for (int index = 0; index < 4; index++) {
        corners[index].position.z = z;
    }
}

// The slope passes through the wall a quarter of a pixel inside one side of the tile, which leaves
// one sample in four in front.
static void check_slope_behind_wall(const context_set *set, int side, kt_compare test) {
    const float away = test == KT_LESS ? 1 : -1;
    canvas c;
    canvas_begin(&c, SIDE, SIDE);
    c.pass.samples = 4;
    c.pass.clear_depth = test == KT_LESS ? 1 : 0;
    corner corners[4];
    for (int layer = 3; layer >= 0; layer--) {
        square_at(corners, 0.5f + away * 0.1f * (float)layer, black);
        canvas_quad(&c, corners)->depth = (kt_depth_state){.test = test, .write = true};
    }
    square_at(corners, 0, red);
    for (int index = 0; index < 4; index++) {
        const float along = side % 2 ? corners[index].position.y : corners[index].position.x;
        const float inside = side < 2 ? along : SIDE - along;
        corners[index].position.z = 0.5f + away * (inside - 0.25f) / 256;
    }
    canvas_quad(&c, corners)->depth = (kt_depth_state){.test = test, .write = true};
    canvas_finish(&c, set);
    assert_int_equal(count_red(&c, 64), SIDE);
    assert_int_equal(count_red(&c, 0), PIXELS - SIDE);
}

static void a_triangle_that_is_hidden_but_for_its_last_samples_shows(void **state) {
    for (int side = 0; side < 4; side++) {
        check_slope_behind_wall(*state, side, KT_LESS);
        check_slope_behind_wall(*state, side, KT_GREATER);
    }
}

static void an_early_triangle_outlasts_hundreds_of_layers_behind_it(void **state) {
    enum { LAYERS = 250 };
    static corner layers[3 * LAYERS];
    for (int index = 0; index < 3 * LAYERS; index++) {
        const int layer = index / 3;
        const kt_vec4 position = {index % 3 == 1 ? 200 : 0, index % 3 == 2 ? 200 : 0,
                                  0.9f - (float)layer / 1024, 1};
        layers[index] = (corner){.position = position, .color = bytes_color(layer, 0, 0, 255)};
    }
    canvas c;
    canvas_begin(&c, SIDE, SIDE);
    corner near[4];
    rectangle(near, (point){3, 3}, (point){13, 13}, red);
    const kt_depth_state depth = {.test = KT_LESS, .write = true};
    canvas_quad(&c, near)->depth = depth;
    canvas_draw(&c, KT_TRIANGLES, layers, 3 * LAYERS)->depth = depth;
    canvas_finish(&c, *state);
    assert_int_equal(count_red(&c, 255), 100);
    assert_int_equal(count_red(&c, LAYERS - 1), PIXELS - 100);
}

// The fragments of the layers below the lowest that shows are dropped unseen.
static void each_of_many_layers_shows_its_margin(void **state) {
    enum { LAYERS = 15 };
    canvas c;
    canvas_begin(&c, SIDE, SIDE);
    corner corners[4];
    for (int layer = 0; layer <= LAYERS; layer++) {
        const float margin = layer < 8 ? 0 : (float)(layer - 7);
        rectangle(corners, (point){0, margin}, (point){SIDE, SIDE}, bytes_color(layer, 0, 0, 255));
        canvas_quad(&c, corners);
    }
    canvas_finish(&c, *state);
    for (int layer = 7; layer < LAYERS; layer++) {
        assert_int_equal(count_red(&c, (uint8_t)layer), SIDE);
    }
}

// Draws one triangle so many times that their bounds are looked at, which may spare them the tests
// for clipping. The picture must be that of the triangle alone.
static void check_crowd(const context_set *set, const kt_vec3 corners[3], kt_draw draw) {
    enum { CORNERS = 3 * 40 };
    kt_vec3 positions[CORNERS];
    for (int index = 0; index < CORNERS; index++) {
        positions[index] = corners[index % 3];
    }
    static canvas pictures[2];
    for (canvas *c = pictures; c < pictures + 2; c++) {
        canvas_begin(c, SIDE, SIDE);
        const kt_mesh_desc desc = {.vertex_count = c == pictures ? CORNERS : 3,
                                   .attributes[KT_POSITION] = {&positions->x, 3, 0}};
        draw.mesh = kt_mesh_create(&desc, NULL);
        draw.shader = &kt_shader_surface;
        draw.uniforms = &c->uniforms;
        c->draws[c->pass.draw_count++] = draw;
        canvas_finish(c, set);
    }
    assert_memory_equal(pictures[0].pixels, pictures[1].pixels, sizeof pictures->pixels);
}

static void bounds_within_the_view_spare_no_triangle_its_clipping(void **state) {
    // They leave out a NaN.
    check_crowd(*state, (kt_vec3[]){{0, 0, NAN}, {0.5f, 0, 0.5f}, {0, -0.5f, 0.5f}}, (kt_draw){0});
    // w overflows a float, though not a double.
    check_crowd(*state, (kt_vec3[]){{0, 0, 4}, {1, 0, 1}, {0, 1, 1}},
                (kt_draw){.transform = {{{5e37f}, {0, 5e37f}, {0, 0, 1e37f, 1e38f}}}});
    // z is less than w, but rounding takes it up and w down.
    const kt_mat4 tight = {
        {{5, 0, 0, 0x.7p-23f}, {0, 1}, {0, 0, 1, 1}, {-4.5f, 0, 0x.9p-23f, 0x.7p-23f}}};
    check_crowd(*state, (kt_vec3[]){{0.9f, 0, 1}, {1, 0, 1}, {1, 0.5f, 1}},
                (kt_draw){.transform = tight});
    // Without a guard band, half a pixel outside the viewport is too far.
    const kt_skew coarse = {.grids = {.pixel_step = 1, .clips_to_viewport = true}};
    check_crowd(*state, (kt_vec3[]){{1.028f, -0.9f, 0.5f}, {1.028f, 0.9f, 0.5f}, {0.9f, 0, 0.5f}},
                (kt_draw){.skew = &coarse});
}

// The edge is as steep in both directions as the guard band allows, and far from the tile.
static void the_largest_triangle_fills_a_scissor_in_the_corner_of_a_tile(void **state) {
    canvas c;
    canvas_begin(&c, SIDE, SIDE);
    kt_draw *draw = canvas_triangle(&c, (point){-16384, 16184}, (point){16184, -16384},
                                    (point){16384, 16384}, red);
    draw->scissor_test = true;
    draw->scissor = (kt_rect){29, 29, 35, 35};
    canvas_finish(&c, *state);
    assert_int_equal(count_red(&c, 255), 35 * 35);
}

// Inside a triangle the weights are positive, and -0 + 0 is 0.
static void a_constant_negative_zero_is_still_interpolated(void **state) {
    const context_set *set = *state;
    corner corners[3] = {
        {.position = {-9, -9, 0, 1}}, {.position = {99, -9, 0, 1}}, {.position = {-9, 99, 0, 1}}};
    for (int index = 0; index < 3; index++) {
        corners[index].color = (kt_vec4){-0.0f, 1, 1, 1};
    }
    kt_mesh *mesh = mesh_of(KT_TRIANGLES, corners, 3);
    kt_texture *target = texture_of((kt_texture_desc){4, 4, .format = KT_R32F});
    const kt_surface_uniforms uniforms = {.color = {1, 1, 1, 1}};
    const kt_draw draw = {
        .mesh = mesh, .window_space = true, .shader = &probe_color, .uniforms = &uniforms};
    const kt_pass pass = {.color = target, .clear_color = red, .draws = &draw, .draw_count = 1};
    for (uint32_t isa = 0; isa < set->isa_count; isa++) {
        render_pass(set->contexts[isa][0], &pass, 0, 0, NULL);
        uint32_t bits;
        memcpy(&bits, kt_texture_level(target, 0).pixels, sizeof bits);
        assert_int_equal(bits, 0);
    }
    kt_texture_release(target);
    kt_mesh_release(mesh);
}

// The triangles' bounds reach the target's last column or row, but they cover only what follows it.
// Their shader would fail the frame if it ran.
static void check_beyond_target(const context_set *set, const kt_shader *shader, kt_compare test,
                                bool blends) {
    canvas c;
    canvas_begin(&c, 9, 9);
    c.pass.clear_depth = test == KT_GREATER || test == KT_GREATER_EQUAL ? 0 : 1;
    canvas_triangle(&c, (point){8, 100}, (point){9.2f, -10}, (point){30, -10}, red);
    canvas_triangle(&c, (point){100, 8}, (point){-10, 9.2f}, (point){-10, 30}, red);
    for (kt_draw *draw = c.draws; draw < c.draws + c.pass.draw_count; draw++) {
        draw->shader = shader;
        draw->depth = (kt_depth_state){.test = test, .write = true};
        draw->blend = blends ? blend_add : draw->blend;
    }
    canvas_finish(&c, set);
    assert_int_equal(count_red(&c, 0), 9 * 9);
}

static void no_shader_runs_for_a_pixel_beyond_the_target(void **state) {
    for (kt_compare test = 0; test <= KT_NEVER; test++) {
        for (int blends = 0; blends < 2; blends++) {
            check_beyond_target(*state, &probe_declares_nothing, test, blends);
            check_beyond_target(*state, &probe_declares_nothing_cutout, test, blends);
        }
    }
}

// A block of level pixels skips the blur, which for an exponent of 0 would give NaN.
static void a_level_pixel_keeps_its_depth_beside_a_blurred_one(void **state) {
    const context_set *set = *state;
    float depths[4][8], results[8];
    for (int index = 0; index < 32; index++) {
        depths[index / 8][index % 8] = index == 0 ? 0.75f : 0.5f;
    }
    corner corners[4];
    rectangle(corners, (point){0, 0}, (point){99, 99}, red);
    kt_mesh *mesh = mesh_of(KT_TRIANGLES, corners, 3);
    kt_texture *map = texture_of((kt_texture_desc){8, 4, .format = KT_R32F, .pixels = depths});
    kt_texture *target = texture_of((kt_texture_desc){8, 4, .format = KT_R32F});
    const kt_shadow_blur uniforms = {.along_columns = 1, .last = {7, 3}};
    const kt_draw draw = {.mesh = mesh,
                          .window_space = true,
                          .shader = &kt_shader_esm_blur,
                          .uniforms = &uniforms,
                          .samplers[0] = {.texture = map}};
    const kt_pass pass = {.color = target, .draws = &draw, .draw_count = 1};
    for (uint32_t isa = 0; isa < set->isa_count; isa++) {
        render_pass(set->contexts[isa][0], &pass, 0, 0, NULL);
        memcpy(results, kt_texture_level(target, 0).pixels, sizeof results);
        for (int x = 1; x < 8; x++) {
            assert_true(results[x] == 0.5f);
        }
    }
    kt_texture_release(target);
    kt_texture_release(map);
    kt_mesh_release(mesh);
}

static kt_level copied(kt_context *context, const kt_texture *source, kt_texture *target) {
    const kt_texture_desc desc = kt_texture_describe(source);
    const kt_corners whole = {0, 0, (int32_t)desc.width, (int32_t)desc.height};
    const kt_copy copy = {.source = source, .from = whole, .to = whole};
    render_pass(context, &(kt_pass){.color = target, .copies = &copy, .copy_count = 1}, 1, 1, NULL);
    return kt_texture_level(target, 0);
}

enum { HALF_COUNT = 1 << 16, HALF_INFINITY = 0x7C00 };

// Of a half's bits without their sign. The infinity's give the next step after the largest.
static float size_of_half(int bits) {
    return bits < 1024 ? ldexpf((float)bits, -24)
                       : ldexpf((float)(1024 + bits % 1024), bits / 1024 - 25);
}

// Some instruction sets convert with one instruction, and the others with many.
static void every_half_and_every_tie_between_two_converts_exactly(void **state) {
    const context_set *set = *state;
    static float floats[HALF_COUNT][4];
    static uint16_t halves[HALF_COUNT][4];
    for (int half = 0; half < HALF_COUNT; half++) {
        const int size = half & 0x7FFF;
        const float sign = half == size ? 1 : -1;
        const float tie = sign * (size_of_half(size) + size_of_half(size + 1)) / 2;
        const float own[4] = {sign * size_of_half(size), nextafterf(tie, 0), tie,
                              nextafterf(tie, 2 * tie)};
        const int nearest[4] = {half, half, half + half % 2, half + 1};
        for (int k = 0; k < 4; k++) {
            floats[half][k] =
                size < HALF_INFINITY ? own[k] : sign * (size > HALF_INFINITY ? NAN : INFINITY);
            halves[half][k] = (uint16_t)(size < HALF_INFINITY   ? nearest[k]
                                         : size > HALF_INFINITY ? 0x7E00
                                                                : half);
        }
    }
    kt_texture *source = texture_of((kt_texture_desc){256, 256, KT_RGBA32F, .pixels = floats});
    kt_texture *narrow = texture_of((kt_texture_desc){256, 256, .format = KT_RGBA16F});
    kt_texture *wide = texture_of((kt_texture_desc){256, 256, .format = KT_RGBA32F});
    for (uint32_t isa = 0; isa < set->isa_count; isa++) {
        const kt_level there = copied(set->contexts[isa][0], source, narrow);
        const kt_level back = copied(set->contexts[isa][0], narrow, wide);
        for (ptrdiff_t half = 0; half < HALF_COUNT; half++) {
            const ptrdiff_t x = half % 256, y = half / 256;
            assert_memory_equal((const char *)there.pixels + y * there.stride + 8 * x, halves[half],
                                8);
            assert_memory_equal(
                (const char *)back.pixels + y * back.stride + 16 * x,
                isnan(floats[half][0]) ? (const void *)&(uint32_t){0x7FC00000} : floats[half], 4);
        }
    }
    kt_texture_release(source);
    kt_texture_release(narrow);
    kt_texture_release(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_that_is_hidden_but_for_its_last_samples_shows),
        cmocka_unit_test(an_early_triangle_outlasts_hundreds_of_layers_behind_it),
        cmocka_unit_test(each_of_many_layers_shows_its_margin),
        cmocka_unit_test(bounds_within_the_view_spare_no_triangle_its_clipping),
        cmocka_unit_test(the_largest_triangle_fills_a_scissor_in_the_corner_of_a_tile),
        cmocka_unit_test(a_constant_negative_zero_is_still_interpolated),
        cmocka_unit_test(no_shader_runs_for_a_pixel_beyond_the_target),
        cmocka_unit_test(a_level_pixel_keeps_its_depth_beside_a_blurred_one),
        cmocka_unit_test(every_half_and_every_tie_between_two_converts_exactly),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
