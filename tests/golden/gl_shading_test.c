// The GLSL twins give the same pictures as the stock shaders.
#include "build_settings.h"
#include "frames/gl/gl.h"
#include "gl_rig.h"

static void samplers_agree(void **state) {
    rig r;
    rig_open(&r, state);
    for (kt_format format = KT_RGBA8; format <= KT_SRGBA8; format++) {
        kt_texture *texture = wavy_texture(format);
        for (unsigned choice = 0; choice < 9; choice++) {
            r.draws[0].samplers[KT_SLOT_COLOR] =
                (kt_sampler){texture, (kt_filter)(choice / 3), (kt_wrap)(choice % 3),
                             (kt_wrap)((choice + 1) % 3), .undecoded = choice % 2};
            assert_agrees(state, &r.frame, 2, 2 * EDGES);
        }
        kt_texture_release(texture);
    }
    rig_close(&r);
}

static void cutouts_agree_in_color_and_depth(void **state) {
    rig r;
    rig_open(&r, state);
    r.draws[0].shader = &kt_shader_cutout;
    r.draws[0].depth = (kt_depth_state){.test = KT_LESS, .write = true};
    r.uniforms.translucent = 0;
    assert_agrees(state, &r.frame, 1, EDGES);

    kt_texture *depth = blank_texture(KT_DEPTH32F, RIG_WIDTH, RIG_HEIGHT, false);
    r.passes[0].depth_only = true;
    r.passes[0].depth = depth;
    rig_show(&r, 1, depth);
    assert_agrees(state, &r.frame, 1, EDGES);
    kt_texture_release(depth);
    rig_close(&r);
}

static void scatter_lights(kt_light *lights, uint32_t count) {
    random_source source = {count};
    for (uint32_t index = 0; index < count; index++) {
        float v[6];
        for (size_t at = 0; at < COUNT_OF(v); at++) {
            v[at] = random_between(&source, 0, 1);
        }
        const kt_vec3 position = {2 * v[0] - 1, 2 * v[1] - 1, 2.5f * v[2] - 0.5f};
        lights[index] =
            (kt_light){.kind = (int32_t)(index % 3),
                       .color = kt_vec3_scale((kt_vec3){v[3], v[4], v[5]}, 4 / (float)count),
                       .position = position,
                       .direction = kt_vec3_normalize(kt_vec3_sub((kt_vec3){0, 0, 0.5f}, position)),
                       .radius = 3,
                       .cone_cosine = 0.7f,
                       .cone_scale = 5};
    }
}

// Whatever the driver prefers. Every driver has blocks of 1024 texels, which hold 78 lights.
static void use_smallest_block(void **state) {
#if KT_HAVE_GL
    ((kt_gl *)gl_pair_of(state)->gl.state)->device.block_texels = 1024;
#else
    (void)state;
#endif
}

// Both sides of the numbers at which records move from uniforms to a block, and on to a texture.
static void any_number_of_lights_agree(void **state) {
    static const uint32_t counts[] = {0, 3, 16, 17, 78, 79, 200, 20};
    rig r;
    rig_open(&r, state);
    use_smallest_block(state);
    kt_light lights[200];
    r.uniforms.shading = KT_LAMBERT;
    r.uniforms.ambient = (kt_vec3){0.1f, 0.2f, 0.15f};
    r.uniforms.world = kt_mat4_rotation((kt_vec3){1, 2, 0}, 20);
    r.uniforms.normal_matrix = kt_mat4_for_normals(r.uniforms.world);
    r.draws[0].records = lights;
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        scatter_lights(lights, counts[index]);
        r.draws[0].record_count = counts[index];
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    rig_close(&r);
}

static void light_filters_agree(void **state) {
    rig r;
    rig_open(&r, state);
    kt_light lights[3];
    scatter_lights(lights, 3);
    r.uniforms.shading = KT_CEL;
    r.uniforms.ambient = (kt_vec3){0.1f, 0.35f, 0.15f};
    r.draws[0].records = lights;
    r.draws[0].record_count = 3;
    for (int32_t choice = 0; choice < 8; choice++) {
        kt_light_filter *filter = &r.uniforms.filter;
        filter->per_light = choice & 1;
        filter->filters_ambient = choice >> 1 & 1;
        filter->per_channel = choice >> 2;
        filter->unclamped = choice % 3 == 1;
        filter->ramp = choice == 6 ? 0 : 0.05f;
        filter->pivot_count = choice == 5 ? 2 : 3;
        assert_agrees(state, &r.frame, 2, 2 * EDGES);
    }
    rig_close(&r);
}

// The soup casts on a wall that reaches past the map, which lies inside a larger atlas.
static void shadows_agree(void **state) {
    rig r;
    rig_open(&r, state);
    kt_texture *atlas = blank_texture(KT_DEPTH32F, 64, 48, false);
    kt_light light = {.kind = KT_DIRECTIONAL_LIGHT,
                      .color = {1, 0.9f, 0.8f},
                      .direction = {0, 0, -1},
                      .shadow = {.matrix = kt_mat4_scaling((kt_vec3){1.21f, 1.17f, 1}),
                                 .x = 20,
                                 .y = 9,
                                 .size = 32,
                                 .bias = 0.05f,
                                 .normal_offset = 0.1f,
                                 .gain = 1.2f}};
    r.passes[0] = (kt_pass){.depth = atlas, .depth_only = true, .draws = r.draws, .draw_count = 1};
    r.draws[0].viewport = (kt_rect){20, 9, 32, 32};
    r.draws[0].depth = (kt_depth_state){.test = KT_GREATER, .write = true};
    rig_show(&r, 1, NULL);
    r.uniforms.shading = KT_LAMBERT;
    r.draws[1].samplers[KT_SLOT_DEPTH_SHADOWS].texture = atlas;
    r.draws[1].records = &light;
    r.draws[1].record_count = 1;
    for (int32_t choice = 0; choice < 5; choice++) {
        light.shadow.kind = choice & 1 ? KT_SHADOW_HARD : KT_SHADOW_PCF;
        light.shadow.texel_centre = choice & 2 ? 0 : 0.5f;
        r.uniforms.ignores_shadows = choice == 4;
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    kt_texture_release(atlas);
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samplers_agree),
        cmocka_unit_test(cutouts_agree_in_color_and_depth),
        cmocka_unit_test(any_number_of_lights_agree),
        cmocka_unit_test(light_filters_agree),
        cmocka_unit_test(shadows_agree),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
