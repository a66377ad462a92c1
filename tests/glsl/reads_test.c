// The commonest reads go to the pipeline's reader of rows. An array of one layer goes to its
// general reader instead, and must give the same bits.
#include "rig.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SIDE = 20, ROUNDS = 150 };

#define ANY_OF(type, ...) \
    ((const type[]){__VA_ARGS__})[random_below(random, COUNT_OF(((type[]){__VA_ARGS__})))]

static kt_sampler random_sampler(random_source *random, kt_sampler_extras *extras) {
    kt_sampler sampler = {.filter = random_below(random, KT_NEAREST_MIP_NEAREST + 1)};
    sampler.mag_filter = ANY_OF(uint8_t, 0, 0, 0, KT_MAG_LINEAR, KT_MAG_NEAREST);
    sampler.wrap_u = random_below(random, KT_MIRROR + 1);
    sampler.wrap_v = random_below(random, 3) ? sampler.wrap_u : random_below(random, KT_MIRROR + 1);
    sampler.undecoded = random_below(random, 2);
    *extras = (kt_sampler_extras){.level_count = random_below(random, 2)};
    extras->lod_bias = ANY_OF(float, 0, 1.5f);
    extras->anisotropy = ANY_OF(uint32_t, 0, 0, 4);
    for (int channel = 0; channel < 4; channel++) {
        extras->swizzle[channel] = (uint8_t)random_below(random, KT_SWIZZLE_ONE + 1);
    }
    sampler.extras = random_below(random, 3) ? NULL : extras;
    return sampler;
}

static void compare_ways(rig *r, random_source *random) {
    uint8_t bytes[MOST_SIDE * MOST_SIDE * 16];
    for (size_t at = 0; at < sizeof bytes; at++) {
        bytes[at] = (uint8_t)random_bits(random);
    }
    kt_texture_desc desc = {.width = 1 + random_below(random, MOST_SIDE), .pixels = bytes};
    desc.height = 1 + random_below(random, MOST_SIDE);
    desc.format = ANY_OF(kt_format, KT_RGBA8, KT_RGBA8, KT_RGBA8, KT_SRGBA8, KT_RGBA16, KT_RGBA16F,
                         KT_R32F, KT_RG32F, KT_RGBA32F, KT_DEPTH32F);
    desc.mips = random_below(random, 2);
    // A scale of 1 reads each texel at its centre.
    float scale = ANY_OF(float, 1, 1, 0.3f, -1.7f, 5, 1e30f);
    // With AVX2, levels from 8 on take another way.
    if (random_below(random, 6) == 0) {
        desc = (kt_texture_desc){MOST_SIDE * MOST_SIDE, 1, .pixels = bytes, .mips = true};
        scale = 170;
    }
    rig_set(r, "scale", &(kt_vec2){scale / (float)desc.width, scale / (float)desc.height});
    kt_texture *flat = kt_texture_create(&desc, NULL);
    desc.kind = KT_TEXTURE_ARRAY;
    desc.layers = 1;
    kt_texture *array = kt_texture_create(&desc, NULL);
    assert_true(flat && array);

    kt_sampler_extras extras;
    kt_error error;
    kt_vec4 expected[RIG_HEIGHT][RIG_WIDTH];
    r->draw.samplers[0] = random_sampler(random, &extras);
    r->draw.samplers[0].texture = array;
    r->draw.shader = kt_glsl_shader(r->program);
    assert_succeeds(rig_try(r, best_context(), &error), error);
    memcpy(expected, r->pixels, sizeof expected);
    r->draw.samplers[0].texture = flat;
    for (int way = 0; way < 2; way++) {
        rig_draw(r);
        assert_memory_equal(r->pixels, expected, sizeof expected);
        r->draw.shader = kt_glsl_lightest_shader(&r->draw);
    }
    r->draw.samplers[0] = (kt_sampler){0};
    kt_texture_release(flat);
    kt_texture_release(array);
}

static void every_way_to_read_gives_the_same_bits(void **state) {
    (void)state;
    static const char *const reads[] = {"texture(t, at)",
                                        "texture(t, at).xyzx",
                                        "texture(t, at).xxxx",
                                        "texture(t, at).wwww",
                                        "texture(t, at * at.x).zwww",
                                        "texture(t, vec2(at.y, scale.x), 1.)",
                                        "textureLod(t, at, 1.5)",
                                        "texelFetch(t, ivec2(at * 9.), int(at.x))"};
    random_source random = {1};
    for (size_t index = 0; index < COUNT_OF(reads); index++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "uniform highp sampler2D t; uniform vec2 scale;"
                       "void main() { vec2 at = gl_FragCoord.xy * scale; color = %s; }",
                       reads[index]);
        rig *r = rig_of(text);
        for (uint32_t round = 0; round < seed_count(ROUNDS); round++) {
            compare_ways(r, &random);
        }
        rig_destroy(r);
    }
}

static void a_draw_without_mips_takes_no_derivatives(void **state) {
    (void)state;
    rig *r = rig_of("uniform sampler2D t; void main() { color = texture(t, gl_FragCoord.xy); }");
    kt_sampler *sampler = rig_bind(r, "t", &(kt_texture_desc){4, 4, .mips = true});
    sampler->filter = KT_TRILINEAR;
    assert_ptr_equal(kt_glsl_lightest_shader(&r->draw), r->draw.shader);
    sampler->filter = KT_LINEAR;
    assert_ptr_not_equal(kt_glsl_lightest_shader(&r->draw), r->draw.shader);
    rig_destroy(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_to_read_gives_the_same_bits),
                                       cmocka_unit_test(a_draw_without_mips_takes_no_derivatives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
