// A skewed frame has no oracle, but verdicts rest on it, so it too must be the same everywhere.
#include "random_frame.h"

#include <stdlib.h>
#include <string.h>

static kt_skew random_skew(random_source *random) {
    kt_skew skew = {.seed = random_bits(random)};
    float *const halves[] = {&skew.shift.x,    &skew.shift.y,     &skew.scatter, &skew.line_ends,
                             &skew.line_shift, &skew.lod,         &skew.texel.x, &skew.texel.y,
                             &skew.line_slide, &skew.depth_at_eye};
    float *const levels[] = {&skew.filter, &skew.store, &skew.blend, &skew.clipped_gain};
    float *const traces[] = {&skew.depth, &skew.arithmetic};
    bool *const choices[] = {&skew.noisy,
                             &skew.affine,
                             &skew.far_derivatives,
                             &skew.line_rectangles,
                             &skew.grids.clips_to_viewport,
                             &skew.grids.truncates_texels};
    for (size_t at = 0; at < COUNT_OF(halves); at++) {
        *halves[at] = random_between(random, -0.5f, 0.5f);
    }
    for (size_t at = 0; at < COUNT_OF(levels); at++) {
        *levels[at] = random_between(random, -2, 2);
    }
    for (size_t at = 0; at < COUNT_OF(traces); at++) {
        *traces[at] = random_between(random, -1e-3f, 1e-3f);
    }
    for (size_t at = 0; at < COUNT_OF(choices); at++) {
        *choices[at] = one_in(random, 2);
    }
    skew.dropped_bits = random_below(random, 14);
    skew.dropped_store_bits = random_below(random, 14);
    skew.grids.pixel_step = (float)random_below(random, 3) / 16;
    skew.grids.texel_step = (float)random_below(random, 3) / 16;
    skew.lod_rule = (kt_lod_rule)random_below(random, KT_LOD_SUM + 1);
    return skew;
}

// The caller frees the block of pixels.
static uint8_t *rendered(kt_context *context, random_frame *f, const kt_skew *skew) {
    for (uint32_t pass = 0; pass < f->frame.pass_count; pass++) {
        for (uint32_t draw = 0; draw < f->passes[pass].draw_count; draw++) {
            f->draws[pass][draw].skew = skew;
        }
    }
    for (const random_texture *t = f->textures; t < f->textures + f->texture_count; t++) {
        kt_texture_update(t->texture, t->desc.pixels, t->desc.stride);
    }
    uint8_t *block = memcpy(allocate(f->block_size, 1), f->block, f->block_size);
    const kt_output output = {block + f->output_offset, f->output_stride, f->output_format};
    kt_error error;
    assert_succeeds(kt_render(context, &f->frame, &output, &error), error);
    return block;
}

static bool renders_as(kt_context *context, random_frame *f, const kt_skew *skew,
                       const uint8_t *expected) {
    uint8_t *block = rendered(context, f, skew);
    const bool same = memcmp(block, expected, f->block_size) == 0;
    free(block);
    return same;
}

static void every_instruction_set_and_thread_count_errs_alike(void **state) {
    const context_set *set = *state;
    const recipe r = {200, 100, 10, 50, EVERY_SHAPE, EVERY_FEATURE};
    uint32_t changed = 0;
    for (uint32_t seed = 0; seed < seed_count(r.seeds); seed++) {
        random_frame *f = random_frame_create(&r, seed);
        const kt_skew skew = random_skew(&(random_source){seed});
        uint8_t *expected = rendered(set->contexts[0][0], f, &skew);
        changed += !renders_as(set->contexts[0][0], f, NULL, expected);
        for (uint32_t isa = 0; isa < set->isa_count; isa++) {
            kt_context *context = set->contexts[isa][(seed + isa) % THREAD_CHOICES];
            if (!renders_as(context, f, &skew, expected)) {
                FAIL_TEST("seed %u differs with %s on %u threads", seed,
                          kt_isa_name(kt_context_isa(context)), kt_context_threads(context));
            }
        }
        free(expected);
        random_frame_destroy(f);
    }
    assert_in_range(changed, r.seeds / 2, UINT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_thread_count_errs_alike),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
