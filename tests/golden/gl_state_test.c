// Each piece of a pass's and a draw's fixed state gives the same picture in OpenGL as in Karat.
#include "gl_rig.h"

static const kt_depth_state nearest = {.test = KT_LESS, .write = true};

static void conventions_place_and_cull_alike(void **state) {
    rig r;
    rig_open(&r, state);
    r.draws[0].transform = kt_mat4_identity();
    r.draws[0].transform.m[2][3] = 0.5f; // some perspective
    r.draws[0].transform.m[3][2] = -0.3f;
    r.draws[0].depth = nearest;
    for (kt_convention convention = KT_D3D11; convention <= KT_VULKAN; convention++) {
        for (int faces = 0; faces < 6; faces++) {
            r.passes[0].convention = convention;
            r.draws[0].cull = (kt_cull)(faces / 2);
            r.draws[0].clockwise = faces % 2;
            assert_agrees(state, &r.frame, 1, EDGES);
        }
    }
    rig_close(&r);
}

static void viewport_scissor_and_range_limit_a_draw(void **state) {
    rig r;
    rig_open(&r, state);
    for (kt_convention convention = KT_D3D11; convention <= KT_VULKAN; convention++) {
        r.passes[0].convention = convention;
        r.passes[0].draw_count = 3;
        r.draws[0].viewport = (kt_rect){-10, 7, 61, 40};
        r.draws[1].scissor_test = true;
        r.draws[1].scissor = (kt_rect){50, 30, INT32_MAX, 25};
        r.draws[1].first = 9;
        r.draws[2].first = 2;
        r.draws[2].count = 1;
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    rig_close(&r);
}

// Every edge of the square, and its diagonal, runs through pixel centres.
static void window_space_ties_follow_the_fill_rule(void **state) {
    rig r;
    rig_open(&r, state);
    r.uniforms.color = (kt_vec4){0.2f, 0.2f, 0.2f, 0};
    r.draws[0].mesh = r.square;
    r.draws[0].window_space = true;
    r.draws[0].viewport = (kt_rect){2, 2, 90, 60};
    for (kt_convention convention = KT_D3D11; convention <= KT_VULKAN; convention++) {
        const float centre = convention == KT_D3D9 ? 30 : 30.5f;
        r.passes[0].convention = convention;
        r.draws[0].transform = kt_mat4_mul(kt_mat4_translation((kt_vec3){centre, centre, 0}),
                                           kt_mat4_scaling((kt_vec3){20, 20, 1}));
        for (uint32_t triangle = 0; triangle < 2; triangle++) {
            r.draws[0].first = triangle;
            r.draws[0].count = 1;
            assert_agrees(state, &r.frame, 0, 0);
        }
    }
    rig_close(&r);
}

static void depth_tests_agree(void **state) {
    rig r;
    rig_open(&r, state);
    r.passes[0].clear_depth = 0.5f;
    for (int choice = 0; choice < 16; choice++) {
        r.draws[0].depth = (kt_depth_state){.test = (kt_compare)(choice / 2), .write = choice % 2};
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    rig_close(&r);
}

static void depth_bias_moves_stored_depth(void **state) {
    static const float biases[][3] = {{0.1f, 0, 0},    {-0.1f, 0, 0},    {0, 6, 0},
                                      {0.05f, -6, 0},  {0.05f, 6, 0.1f}, {-0.02f, -6, 0.1f},
                                      {0.3f, 6, 0.1f}, {-0.3f, 0, 0.1f}};
    rig r;
    rig_open(&r, state);
    kt_texture *depth = blank_texture(KT_DEPTH32F, RIG_WIDTH, RIG_HEIGHT, false);
    r.passes[0].depth_only = true;
    r.passes[0].depth = depth;
    r.draws[0].shader = NULL;
    rig_show(&r, 1, depth);
    for (size_t index = 0; index < COUNT_OF(biases); index++) {
        const float *bias = biases[index];
        r.passes[0].convention = index % 2 ? KT_OPENGL : KT_D3D11;
        r.draws[0].depth = (kt_depth_state){KT_LESS, true, bias[0], bias[1], bias[2]};
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    kt_texture_release(depth);
    rig_close(&r);
}

static void stencil_tests_and_operations_agree(void **state) {
    rig r;
    rig_open(&r, state);
    r.passes[0].draw_count = 2;
    r.passes[0].clear_stencil = 2;
    r.draws[0].depth = nearest;
    r.draws[1].mesh = r.square;
    for (unsigned op = 0; op < 8; op++) {
        const kt_stencil_op next = (kt_stencil_op)((op + 3) % 8);
        r.draws[0].stencil = (kt_stencil_state){
            .enabled = true,
            .reference = 5,
            .protect_bits = op % 3 ? 0 : 2,
            .front = {KT_ALWAYS, .depth_fail = next, .pass = (kt_stencil_op)op},
            .back = {KT_GREATER, .fail = (kt_stencil_op)op, .pass = KT_STENCIL_INCREMENT}};
        r.draws[1].stencil = (kt_stencil_state){
            .enabled = true, .reference = 3, .ignore_bits = 4, .front.test = (kt_compare)op};
        assert_agrees(state, &r.frame, 1, EDGES);
        r.draws[1].stencil.front.test = KT_LESS_EQUAL;
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    rig_close(&r);
}

// One layer over a varied background, since llvmpipe rounds each term of each layer to 8 bits.
static void blend_factors_operations_and_masks_agree(void **state) {
    rig r;
    rig_open(&r, state);
    kt_texture *texture = wavy_texture(KT_RGBA8);
    rig_show(&r, 1, texture);
    r.frame.pass_count = 1;
    r.passes[0].draw_count = 2;
    for (unsigned index = 0; index < 15; index++) {
        const kt_blend_factor factor = (kt_blend_factor)index, other = (index + 4) % 15;
        r.draws[1].blend = (kt_blend_state){true,
                                            {factor, other, (kt_blend_op)(index % 3)},
                                            {other, factor, (kt_blend_op)(index % 5)},
                                            {0.2f, 0.5f, 0.9f, 0.7f}};
        r.draws[1].masked_channels = (uint8_t)(index % 4 ? 0 : 1 << index / 4);
        assert_agrees(state, &r.frame, 2, EDGES);
    }
    kt_texture_release(texture);
    rig_close(&r);
}

static void every_format_is_a_target(void **state) {
    rig r;
    rig_open(&r, state);
    for (kt_format format = KT_RGBA8; format < KT_DEPTH32F; format++) {
        kt_texture *target = blank_texture(format, RIG_WIDTH, RIG_HEIGHT, false);
        r.passes[0].color = target;
        rig_show(&r, 1, target);
        r.frame.srgb = format == KT_SRGBA8;
        for (uint32_t samples = 1; samples <= 4; samples += 3) {
            r.passes[0].samples = samples;
            assert_agrees(state, &r.frame, 2, EDGES);
        }
        kt_texture_release(target);
    }
    rig_close(&r);
}

static void a_target_gets_new_mips(void **state) {
    rig r;
    rig_open(&r, state);
    kt_texture *target = blank_texture(KT_RGBA8, 64, 64, true);
    r.passes[0].color = target;
    rig_show(&r, 1, target);
    r.draws[1].samplers[0].filter = KT_TRILINEAR;
    r.frame.width = r.frame.height = 16;
    // The legal ranges leave out the driver's rounding of mips, so this bound is for GPUs too.
    const gl_pair *pair = gl_pair_of(state);
    assert_near(share_beyond(&pair->cpu, &pair->gl, &r.frame, 2), 0, 0);
    kt_texture_release(target);
    rig_close(&r);
}

static void passes_keep_color_and_depth(void **state) {
    rig r;
    rig_open(&r, state);
    kt_texture *depth = blank_texture(KT_DEPTH32F, RIG_WIDTH, RIG_HEIGHT, false);
    r.frame.pass_count = 2;
    r.passes[0].depth = r.passes[1].depth = depth;
    r.passes[1].keep_color = r.passes[1].keep_depth = true;
    r.draws[0].depth = r.draws[1].depth = nearest;
    r.draws[1].mesh = r.square;
    for (unsigned choice = 0; choice < 16; choice++) {
        r.passes[0].samples = choice & 1 ? 4 : 1;
        r.passes[1].samples = choice & 2 ? 4 : 1;
        r.passes[1].convention = choice & 4 ? KT_OPENGL : KT_D3D11;
        r.draws[0].stencil.enabled = r.draws[1].stencil.enabled = choice & 8;
        assert_agrees(state, &r.frame, 2, EDGES);
    }
    kt_texture_release(depth);
    rig_close(&r);
}

// OpenGL has its own rule for the ends of lines.
static void lines_and_points_agree(void **state) {
    rig r;
    rig_open(&r, state);
    kt_mesh *lines = random_mesh(KT_LINES, 8, 2), *points = random_mesh(KT_POINTS, 60, 3);
    for (int size = 0; size <= 3; size += 3) {
        r.draws[0].size = (float)size;
        r.draws[0].mesh = points;
        assert_agrees(state, &r.frame, 1, 0);
        r.draws[0].mesh = lines;
        assert_agrees(state, &r.frame, 4, 2 * EDGES);
    }
    kt_mesh_release(lines);
    kt_mesh_release(points);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conventions_place_and_cull_alike),
        cmocka_unit_test(viewport_scissor_and_range_limit_a_draw),
        cmocka_unit_test(window_space_ties_follow_the_fill_rule),
        cmocka_unit_test(depth_tests_agree),
        cmocka_unit_test(depth_bias_moves_stored_depth),
        cmocka_unit_test(stencil_tests_and_operations_agree),
        cmocka_unit_test(blend_factors_operations_and_masks_agree),
        cmocka_unit_test(every_format_is_a_target),
        cmocka_unit_test(a_target_gets_new_mips),
        cmocka_unit_test(passes_keep_color_and_depth),
        cmocka_unit_test(lines_and_points_agree),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
