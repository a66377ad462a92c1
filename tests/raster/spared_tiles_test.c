// A pass stores no tile that its target holds already. A fresh copy of the target remembers none.
#include "support/testing.h"

#include <string.h>

enum { WIDTH = 150, HEIGHT = 70, STEPS = 400 };

static const kt_vec4 colors[] = {{1, 0, 0, 1}, {0, 0.5f, 1, 0}};
static const kt_format formats[] = {KT_SRGBA8, KT_DEPTH32F, KT_STENCIL8};

static bool seldom(random_source *random) {
    return random_below(random, 5) == 0;
}

static kt_draw random_patch(random_source *random) {
    kt_draw draw = kt_draw_of_clear(&colors[1], random_between(random, 0, 1));
    draw.scissor_test = true;
    draw.scissor = (kt_rect){.width = 9, .height = 9};
    draw.scissor.x = (int32_t)random_below(random, WIDTH);
    draw.scissor.y = (int32_t)random_below(random, HEIGHT);
    draw.masked_channels = seldom(random) ? KT_ALL_CHANNELS : 0;
    draw.depth.write = random_below(random, 2);
    draw.depth.test = seldom(random) ? KT_GREATER : KT_ALWAYS;
    draw.stencil.enabled = seldom(random);
    draw.stencil.front.pass = draw.stencil.back.pass = KT_STENCIL_INVERT;
    return draw;
}

static kt_pass random_pass(random_source *random, const kt_draw *draws) {
    kt_pass pass = {.draws = draws, .width = WIDTH, .height = HEIGHT};
    pass.draw_count = random_below(random, 3);
    pass.width -= seldom(random) ? 50 : 0;
    pass.samples = seldom(random) ? 4 : 1;
    pass.unencoded = seldom(random);
    pass.keep_color = seldom(random);
    pass.keep_depth = seldom(random);
    pass.keep_stencil = seldom(random);
    pass.clear_color = colors[seldom(random)];
    pass.clear_depth = seldom(random) ? 0.5f : 1;
    return pass;
}

static void draw_into(kt_context *context, kt_pass pass, kt_texture *const targets[3]) {
    kt_error error;
    pass.color = targets[0];
    pass.depth = targets[1];
    pass.stencil = targets[2];
    assert_succeeds(kt_render(context, &(kt_frame){.passes = &pass, .pass_count = 1}, NULL, &error),
                    error);
}

static void assert_same(const kt_texture *actual, const kt_texture *expected) {
    const kt_level a = kt_texture_level(actual, 0), b = kt_texture_level(expected, 0);
    for (ptrdiff_t y = 0; y < HEIGHT; y++) {
        assert_true(memcmp((const char *)a.pixels + y * a.stride,
                           (const char *)b.pixels + y * b.stride, (size_t)4 * WIDTH) == 0);
    }
}

static void a_targets_history_changes_no_pixel(void **state) {
    (void)state;
    random_source random = {1};
    kt_context *context = kt_context_create(&(kt_context_desc){.threads = 1}, NULL);
    kt_texture *used[3], *fresh[3];
    for (int index = 0; index < 3; index++) {
        used[index] =
            kt_texture_create(&(kt_texture_desc){WIDTH, HEIGHT, .format = formats[index]}, NULL);
    }
    for (int step = 0; step < STEPS; step++) {
        if (seldom(&random)) {
            const uint32_t index = random_below(&random, 3), texel = 0x3E000000;
            assert_true(kt_texture_write(used[index], (kt_region){0, 70, 3, 0, 1, 1, 1}, &texel,
                                         (kt_texel_layout){.format = formats[index]}));
        }
        kt_draw draws[2];
        draws[0] = random_patch(&random);
        draws[1] = random_patch(&random);
        const kt_pass pass = random_pass(&random, draws);
        for (int index = 0; index < 3; index++) {
            fresh[index] = kt_texture_copy(used[index], NULL);
        }
        draw_into(context, pass, used);
        draw_into(context, pass, fresh);
        for (int index = 0; index < 3; index++) {
            assert_same(used[index], fresh[index]);
            kt_texture_release(fresh[index]);
        }
    }
    for (int index = 0; index < 3; index++) {
        kt_texture_release(used[index]);
    }
    kt_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_targets_history_changes_no_pixel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
