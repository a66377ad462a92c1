// The tracer against the pipeline on random frames, and on each way that a primitive is dropped.
#include "canvas.h"
#include "oracle/rules.h"
#include "probes.h"
#include "random_frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static kt_tracer *tracer_for(kt_context *context, const kt_frame *frame) {
    kt_error error;
    kt_tracer *tracer = kt_tracer_create(context, frame, &error);
    assert_succeeds(tracer, error);
    return tracer;
}

static kt_history *history_at(kt_tracer *tracer, uint32_t pass, int32_t x, int32_t y) {
    kt_error error;
    kt_history *history = kt_trace_pixel(tracer, pass, x, y, &error);
    assert_succeeds(history, error);
    return history;
}

static bool same_bits(const void *a, const void *b, size_t bytes) {
    return memcmp(a, b, bytes) == 0;
}

// --- Random frames -------------------------------------------------------------------------------

static void check_fetch(const kt_step *step) {
    const kt_traced_fetch *fetch = step->fetch;
    double sum = 0, weights = 0, largest = 1;
    for (const kt_traced_texel *at = fetch->texels; at < fetch->texels + fetch->texel_count; at++) {
        const bool answer = compare(fetch->sampler.compare, fetch->reference, at->value.x);
        sum += (double)at->weight * (fetch->compares ? answer : (double)at->value.x);
        weights += (double)at->weight;
        largest = fmax(largest, fabs((double)at->value.x));
    }
    if (!fetch->sampler.extras && fetch->texel_count > 0 && fetch->kind != KT_FETCH_SQUARE &&
        largest < 1e30 && !isnan(sum)) {
        assert_near(weights, 1, 1e-6);
        assert_near(step->value[0], sum, 1e-6 * largest);
    }
}

// What one pixel's covering fragments were, in order.
typedef struct digest {
    int32_t x, y;
    uint64_t hash;
} digest;

static void add_to_digest(void *user, const kt_fragment *fragment, uint32_t thread) {
    digest *own = user;
    (void)thread;
    if (fragment->x == own->x && fragment->y == own->y && fragment->fate >= KT_FATE_DISCARDED) {
        uint32_t words[8] = {fragment->draw, fragment->primitive, fragment->fate,
                             fragment->step_count};
        memcpy(&words[4], &fragment->samples[0].stored, sizeof(kt_vec4));
        for (size_t index = 0; index < COUNT_OF(words); index++) {
            own->hash = own->hash * 0x9E3779B97F4A7C15U + words[index] + 1;
        }
    }
}

static void check_against_target(kt_tracer *tracer, const kt_history *history, bool depth) {
    const kt_texture *target = kt_tracer_target(tracer, history->pass, depth, NULL);
    if (!target) {
        return;
    }
    const kt_rect area = kt_tracer_area(tracer, history->pass);
    const int32_t row = depth ? kt_tracer_texel_row(tracer, history->pass, history->y) : history->y;
    const kt_vec2 uv = {((float)history->x + 0.5f) / (float)area.width,
                        ((float)row + 0.5f) / (float)area.height};
    const kt_vec4 read = kt_sampler_value(&(kt_sampler){target, .filter = KT_NEAREST}, uv);
    const kt_vec4 traced = depth ? (kt_vec4){history->depth, 0, 0, 1} : history->color;
    if (!same_bits(&read, &traced, sizeof read)) {
        FAIL_TEST("pass %u, format %d, (%d, %d): traced %a %a %a %a, but rendered %a %a %a %a",
                  history->pass, kt_texture_format(target), history->x, history->y,
                  (double)traced.x, (double)traced.y, (double)traced.z, (double)traced.w,
                  (double)read.x, (double)read.y, (double)read.z, (double)read.w);
    }
}

static void check_pixel(kt_tracer *tracer, uint32_t pass, random_source *random, bool whole_pass) {
    const kt_rect area = kt_tracer_area(tracer, pass);
    digest alone = {(int32_t)random_below(random, (uint32_t)area.width), 0, 0};
    alone.y = (int32_t)random_below(random, (uint32_t)area.height);
    digest among_all = alone;
    kt_history *history = history_at(tracer, pass, alone.x, alone.y);
    check_against_target(tracer, history, false);
    check_against_target(tracer, history, true);
    for (uint32_t index = 0; index < history->fragment_count; index++) {
        const kt_fragment *fragment = &history->fragments[index];
        add_to_digest(&alone, fragment, 0);
        for (uint32_t step = 0; step < fragment->step_count; step++) {
            if (fragment->steps[step].fetch) {
                check_fetch(&fragment->steps[step]);
            }
        }
    }
    kt_history_free(history);
    kt_error error;
    if (whole_pass) {
        assert_succeeds(kt_trace_pass(tracer, pass, add_to_digest, &among_all, &error), error);
        assert_int_equal(among_all.hash, alone.hash);
    }
}

// Passes are traced in any order, so earlier ones need the textures that later ones overwrote.
static void traces_of_random_frames_give_the_rendered_bits(void **state) {
    const recipe r = {300, 80, 6, 12, EVERY_SHAPE, (EVERY_FEATURE | CLIP_DISTANCES) & ~OUTPUTS};
    for (uint64_t seed = 0; seed < seed_count(r.seeds); seed++) {
        random_frame *f = random_frame_create(&r, seed);
        kt_tracer *tracer = tracer_for(context_for_seed(*state, seed), &f->frame);
        random_source random = {seed};
        for (int round = 0; round < 24; round++) {
            check_pixel(tracer, random_below(&random, f->frame.pass_count), &random, round == 20);
        }
        kt_tracer_destroy(tracer);
        random_frame_destroy(f);
    }
}

// Of a texture, whose slice and samples kt_sampler_value() would not find.
static void check_followed_target(kt_tracer *tracer, uint32_t index, uint32_t number,
                                  random_source *random) {
    const kt_pass *pass = &kt_tracer_frame(tracer)->passes[index];
    const kt_rect area = kt_tracer_area(tracer, index);
    const uint32_t x = random_below(random, (uint32_t)area.width);
    const uint32_t y = random_below(random, (uint32_t)area.height);
    kt_tracer_follow(tracer, number);
    kt_history *history = history_at(tracer, index, (int32_t)x, (int32_t)y);
    const kt_texture *target = kt_tracer_target(tracer, index, false, NULL);
    const kt_slice slice = kt_pass_target(pass, number).slice;
    const bool has_samples = kt_texture_describe(target).kind == KT_TEXTURE_SAMPLES;
    for (uint32_t n = 0; n < (has_samples ? pass->samples : 1); n++) {
        const kt_format format = kt_texture_format(target);
        const kt_level layer = kt_texture_layer(target, slice.level, slice.layer + n);
        const rgba stored = decode(format, oracle_unpack(format, (const char *)layer.pixels +
                                                                     (ptrdiff_t)y * layer.stride +
                                                                     x * kt_format_bytes(format)));
        rgba traced;
        memcpy(&traced, has_samples ? &history->sample_colors[n] : &history->color, sizeof traced);
        for (int k = 0; k < 4; k++) {
            assert_int_equal(stored_bits(traced.c[k]), stored_bits(stored.c[k]));
        }
    }
    kt_history_free(history);
}

static void traces_follow_any_target_through_copies_and_streams(void **state) {
    const recipe r = {150, 30, 5, 8, SMALL | LARGE, (EVERY_FEATURE | DRIVER_FEATURES) & ~OUTPUTS};
    uint32_t checked = 0;
    for (uint64_t seed = 0; seed < seed_count(r.seeds); seed++) {
        random_frame *f = random_frame_create(&r, seed);
        kt_tracer *tracer = tracer_for(context_for_seed(*state, seed), &f->frame);
        random_source random = {seed};
        for (int round = 0; round < 40; round++) {
            const uint32_t pass = random_below(&random, f->frame.pass_count);
            const uint32_t number = random_below(&random, KT_MAX_COLORS);
            if (kt_pass_target(&f->passes[pass], number).texture) {
                check_followed_target(tracer, pass, number, &random);
                checked++;
            }
        }
        kt_tracer_destroy(tracer);
        assert_memory_equal(f->effects.counts, (kt_counts[3]){{0}}, sizeof f->effects.counts);
        random_frame_destroy(f);
    }
    assert_in_range(checked, 1000, UINT32_MAX);
}

// --- Fates ---------------------------------------------------------------------------------------

static kt_draw *cover(canvas *c, float z, float alpha) {
    const kt_vec4 color = {1, 0.5f, 0, alpha};
    const corner corners[3] = {{.position = {0, 0, z, 1}, .color = color},
                               {.position = {0, 8, z, 1}, .color = color},
                               {.position = {8, 0, z, 1}, .color = color}};
    kt_draw *draw = canvas_draw(c, KT_TRIANGLES, corners, 3);
    draw->depth = (kt_depth_state){.test = KT_LESS, .write = true};
    return draw;
}

static void each_primitive_has_its_fate(void **state) {
    const kt_vec4 white = {1, 1, 1, 1};
    canvas *c = allocate(1, sizeof *c);
    canvas_begin(c, 8, 8);
    cover(c, 1.5f, 1);
    canvas_triangle(c, (point){1.25f, 2.25f}, (point){1.5f, 2.5f}, (point){1.75f, 2.75f}, white);
    canvas_triangle(c, (point){0, 0}, (point){1.25f, 0}, (point){1.25f, 8}, white);
    cover(c, 0.5f, 1)->cull = KT_CULL_FRONT;
    cover(c, 0.5f, 1)->scissor_test = true;
    cover(c, 0.5f, 0.25f)->shader = &kt_shader_cutout;
    cover(c, 0.5f, 1)->stencil = (kt_stencil_state){true, 1, .front.test = KT_EQUAL};
    cover(c, 1, 1);
    cover(c, 0.75f, 1);
    cover(c, 0.5f, 1);
    cover(c, 0.25f, 0.5f)->blend = blend_over;
    canvas_triangle(c, (point){4, 4}, (point){8, 4}, (point){4, 8}, white);

    const kt_frame frame = {8, 8, false, &c->pass, .pass_count = 1};
    kt_tracer *tracer = tracer_for(context_for_seed(*state, 0), &frame);
    kt_history *history = history_at(tracer, 0, 1, 2);
    assert_int_equal(history->fragment_count, 11);
    for (uint32_t index = 0; index < 11; index++) {
        const kt_fragment *fragment = &history->fragments[index];
        assert_int_equal(fragment->draw, index);
        assert_int_equal(fragment->fate, index < KT_FATE_KEPT ? index : KT_FATE_KEPT);
        assert_int_equal(fragment->visible, index >= 9);
    }
    const kt_fragment *last = &history->fragments[10];
    assert_near(last->barycentrics.y, 2.5 / 8, 0);
    assert_near(last->barycentrics.z, 1.5 / 8, 0);
    assert_near(last->samples[0].stored_depth, 0.5, 0);
    assert_near(last->samples[0].destination_factor.x, 1 - last->color.w, 0);
    assert_contains(last->steps[0].file, "surface_color.h");

    kt_error error;
    assert_null(kt_trace_pixel(tracer, 0, 8, 0, &error));
    assert_contains(error.message, "pixel (8, 0) lies outside the 8x8 image");
    assert_null(kt_trace_pixel(tracer, 1, 0, 0, &error));
    canvas_finish(c, *state);
    assert_memory_equal(history->bytes, c->pixels[2 * 8 + 1], 4);
    kt_history_free(history);
    kt_tracer_destroy(tracer);
    free(c);
}

static void a_vertex_function_has_steps_too(void **state) {
    canvas *c = allocate(1, sizeof *c);
    canvas_begin(c, 8, 8);
    cover(c, 0.5f, 0.25f)->shader = &probe_color;
    const kt_frame frame = {8, 8, false, &c->pass, .pass_count = 1};
    kt_tracer *tracer = tracer_for(context_for_seed(*state, 0), &frame);
    kt_history *history = history_at(tracer, 0, 1, 2);
    const kt_traced_vertex *vertex = &history->fragments[0].vertices[1];
    assert_int_equal(vertex->step_count, 1);
    assert_string_equal(vertex->steps[0].name, "position");
    assert_near(vertex->steps[0].value[1], 8, 0);
    kt_history_free(history);
    kt_tracer_destroy(tracer);
    canvas_finish(c, *state);
    free(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_of_random_frames_give_the_rendered_bits),
        cmocka_unit_test(traces_follow_any_target_through_copies_and_streams),
        cmocka_unit_test(each_primitive_has_its_fate),
        cmocka_unit_test(a_vertex_function_has_steps_too),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
