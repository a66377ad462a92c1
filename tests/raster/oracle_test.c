// The pipeline equals the oracle, bit for bit. Each test also shows that its frames reached the
// rules that it is named for. KARAT_SEED_FACTOR=100 runs a hundred times the seeds.
#include "agreement.h"

#define assert_reached(count, times) assert_in_range(count, times, UINT64_MAX)
#define assert_each_reached(counts, times)          \
    for (size_t n = 0; n < COUNT_OF(counts); n++) { \
        assert_reached((counts)[n], times);         \
    }

enum { LITTLE = SMALL | ON_SAMPLES | SUB_PIXEL | STRIPS, ORDINARY = LITTLE | LARGE };

static void small_triangles_and_ties(void **state) {
    const oracle_counts counts = check_agreement(*state, (recipe){900, 200, 6, 400, LITTLE, 0});
    assert_reached(counts.visible[KT_TRIANGLES], 100000);
    assert_reached(counts.ties_won, 20000);
    assert_reached(counts.ties_lost, 20000);
    assert_reached(counts.culled, 10000);
}

static void slivers_across_tiles(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){200, 200, 3, 12, SLIVERS, DEPTH | RECTANGLES});
    assert_reached(counts.visible[KT_TRIANGLES], 200);
}

static void clipping_by_every_plane(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){1500, 24, 3, 6, ENORMOUS | THROUGH_PLANES,
                                         DEPTH | CONVENTIONS | RECTANGLES});
    assert_each_reached(counts.cut_by, 200);
    assert_reached(counts.behind_eye, 200);
}

static void huge_triangles_across_tiles(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){80, 200, 2, 5, ENORMOUS | LARGE | THROUGH_PLANES, DEPTH});
    assert_each_reached(counts.cut_by, 10);
}

static void broken_triangles_among_good_ones(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){300, 70, 4, 60, BROKEN | SMALL, DEPTH | SHADERS | TARGETS | BLENDING});
    assert_reached(counts.unusable, 2000);
    assert_reached(counts.degenerate, 2000);
    assert_reached(counts.visible[KT_TRIANGLES], 10000);
}

static void viewports_and_scissors(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){100, 150, 8, 40, ORDINARY, RECTANGLES | CONVENTIONS});
    assert_each_reached(counts.by_convention, 10000);
}

static void every_depth_function_and_bias(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){400, 70, 10, 60, ORDINARY, DEPTH});
    for (kt_compare test = KT_LESS; test < KT_NEVER; test++) {
        assert_reached(counts.depth_passed[test], 100);
        assert_reached(counts.depth_failed[test], 100);
    }
    assert_reached(counts.depth_equal, 2000);
}

static void every_stencil_operation(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){700, 40, 16, 30, ORDINARY, STENCIL | DEPTH | SHADERS});
    assert_each_reached(counts.stencil_ops, 10000);
    assert_reached(counts.stencil_failed, 50000);
}

static void every_blend_factor_and_operation(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){1500, 40, 10, 20, ORDINARY, BLENDING});
    assert_each_reached(counts.factors, 10000);
    assert_each_reached(counts.blend_ops, 10000);
}

static void every_filter_wrap_and_format(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){800, 70, 6, 30, ORDINARY, SHADERS});
    for (kt_format format = 0; format <= KT_DEPTH32F; format++) {
        for (kt_filter filter = 0; filter <= KT_NEAREST; filter++) {
            assert_reached(counts.sampled[format][filter], 1000);
        }
    }
    assert_each_reached(counts.wraps, 10000);
    assert_reached(counts.between_levels, 10000);
    assert_reached(counts.discarded, 10000);
}

static void every_read_of_every_kind_of_texture(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){6400, 24, 10, 8, ORDINARY | BROKEN, SHADERS | PROGRAMS});
    for (kt_format format = 0; format <= KT_RGBA32UI; format++) {
        assert_each_reached(counts.sampled[format], 20);
    }
    for (kt_texture_kind kind = 0; kind <= KT_TEXTURE_ARRAY; kind++) {
        assert_reached(counts.by_kind[kind], 20000);
    }
    assert_each_reached(counts.by_slot, 500);
    assert_each_reached(counts.compared, 1000);
    assert_reached(counts.magnified_otherwise, 10000);
    assert_reached(counts.between_levels, 10000);
    assert_reached(counts.beyond_edges, 10000);
    assert_reached(counts.beyond_corners, 1000);
}

static void vertex_stages_built_ins_and_own_depths(void **state) {
    const uint32_t features = EVERY_FEATURE & ~(OUTPUTS | STENCIL);
    const oracle_counts counts =
        check_agreement(*state, (recipe){150, 70, 6, 20, EVERY_SHAPE, features});
    assert_each_reached(counts.visible, 500);
    assert_reached(counts.own_depths, 50000);
    assert_reached(counts.own_sizes, 500);
    assert_reached(counts.cut_without_perspective, 100);
}

static void vertex_stages_of_many_jobs(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){20, 70, 4, 3000, LITTLE, DEPTH | SHADERS | PROGRAMS});
    assert_reached(counts.visible[KT_TRIANGLES], 10000);
}

static void passes_into_every_format(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){300, 80, 5, 30, ORDINARY, TARGETS | SHADERS | DEPTH | BLENDING});
    for (kt_format format = 0; format <= KT_DEPTH32F; format++) {
        assert_reached(counts.stored[format], 5000);
    }
}

enum { DRIVEN = SHADERS | PROGRAMS | DEPTH | STENCIL | BLENDING | MULTISAMPLING | CONVENTIONS };

static void several_targets_of_every_format_with_copies(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){280, 20, 4, 6, SMALL | LARGE, DRIVEN | TARGETS | WIDE_TARGETS | EXTRAS});
    for (kt_format format = 0; format <= KT_STENCIL8; format++) {
        assert_reached(counts.stored[format],
                       format == KT_DEPTH16 || format == KT_DEPTH24 ? 0 : 20);
    }
    assert_each_reached(counts.by_target, 2000);
    assert_each_reached(counts.copied, 200);
    assert_reached(counts.filtered_copies, 1000);
    assert_reached(counts.resolved_copies, 500);
    assert_reached(counts.stored_samples, 5000);
    assert_reached(counts.made_levels, 20);
}

static void streams_feedback_and_counts(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){300, 24, 6, 12, ORDINARY | BROKEN | THROUGH_PLANES,
                         DRIVEN | LINES_AND_POINTS | RECTANGLES | STREAMS | EXTRAS});
    assert_each_reached(counts.by_topology, 50);
    assert_each_reached(counts.numbers, 5000);
    assert_reached(counts.restarts, 200);
    assert_reached(counts.later_instances, 500);
    assert_reached(counts.beyond_streams, 1000);
    assert_reached(counts.captured, 500);
    assert_reached(counts.not_captured, 200);
    assert_reached(counts.centroids, 500);
    assert_reached(counts.dropped_by_alpha, 5000);
    assert_reached(counts.mapped_depths, 1000);
}

static void streams_of_many_jobs(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){6, 40, 3, 1500, SUB_PIXEL | STRIPS, DEPTH | STREAMS | EXTRAS});
    assert_reached(counts.later_instances, 100);
}

static void samplers_with_extras_in_every_format(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){700, 20, 8, 6, ORDINARY, SHADERS | PROGRAMS | EXTRAS});
    assert_reached(counts.swizzled, 1000);
    assert_reached(counts.anisotropic, 100);
    assert_reached(counts.from_later_levels, 1000);
}

static void all_that_a_driver_needs_across_tiles(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){25, 100, 4, 10, EVERY_SHAPE, EVERY_FEATURE | DRIVER_FEATURES});
    assert_reached(counts.stored_samples, 5000);
}

static void clip_distances(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){100, 40, 5, 10, ORDINARY | BROKEN | THROUGH_PLANES,
                         DRIVEN | CLIP_DISTANCES | LINES_AND_POINTS | TARGETS | EXTRAS});
    assert_reached(counts.clipped, 20000);
}

static void large_triangles_in_the_loops_for_common_cases(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){60, 90, 6, 4, LARGE | ENORMOUS,
                         COMMON_CASES | DEPTH | STENCIL | BLENDING | RECTANGLES | TARGETS});
    assert_reached(counts.depth_passed[KT_GREATER], 10000);
    assert_reached(counts.stencil_failed, 10000);
}

static void copies_and_resolves_of_bytes(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){600, 24, 2, 3, LARGE, COMMON_CASES | DEPTH | TARGETS | WIDE_TARGETS});
    assert_reached(counts.resolved_copies, 1000);
}

static void every_output_format_and_stride(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){100, 80, 3, 20, ORDINARY, OUTPUTS | BLENDING | CONVENTIONS});
    assert_each_reached(counts.outputs, 100000);
}

static void multisampling(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){200, 75, 6, 40, ORDINARY,
                         MULTISAMPLING | DEPTH | STENCIL | BLENDING | SHADERS | TARGETS});
    for (int samples = 2; samples <= KT_MAX_SAMPLES; samples *= 2) {
        assert_reached(counts.by_sample_count[samples], 50000);
    }
}

static void lines_and_points(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){150, 75, 6, 60, EVERY_SHAPE,
                                         LINES_AND_POINTS | DEPTH | CONVENTIONS | RECTANGLES});
    assert_each_reached(counts.visible, 1000);
}

static void hundreds_of_draws_with_mixed_state(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){30, 90, MAX_DRAWS, 6, LITTLE, DEPTH | BLENDING | SHADERS | STENCIL});
    assert_reached(counts.visible[KT_TRIANGLES], 4000);
}

static void thousands_of_triangles_in_one_tile(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){8, 40, 6, 9000, LITTLE, DEPTH | BLENDING | SHADERS});
    assert_reached(counts.visible[KT_TRIANGLES], 20000);
}

// Enough layers for a tile to measure its depths many times, and to drop what lies behind them.
static void layers_that_hide_each_other(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){300, 70, 24, 12, LARGE | SMALL | ON_SAMPLES | ENORMOUS,
                                         DEPTH | MULTISAMPLING});
    assert_reached(counts.depth_failed[KT_LESS], 100000);
    assert_reached(counts.depth_failed[KT_GREATER], 100000);
    assert_reached(counts.depth_equal, 1000);
}

static void more_fragments_than_a_tile_lists(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){6, 64, 4, 1200, LARGE | SLIVERS, DEPTH | SHADERS | MULTISAMPLING});
    assert_reached(counts.visible[KT_TRIANGLES], 2000);
}

static void more_blended_and_cut_fragments_than_may_wait(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){12, 64, 4, 300, LARGE | SMALL | SLIVERS,
                                         SHADERS | BLENDING | MULTISAMPLING});
    assert_reached(counts.visible[KT_TRIANGLES], 1000);
    assert_reached(counts.discarded, 1000);
}

// The longest edges that the guard band allows, in the 32 bits of a tile's edge functions.
static void enormous_lines_and_triangles_with_many_samples(void **state) {
    const oracle_counts counts = check_agreement(
        *state, (recipe){40, 130, 3, 5, ENORMOUS, LINES_AND_POINTS | MULTISAMPLING | RECTANGLES});
    assert_reached(counts.visible[KT_TRIANGLES], 10);
    assert_reached(counts.visible[KT_LINES], 1);
}

static void everything_at_once(void **state) {
    const oracle_counts counts =
        check_agreement(*state, (recipe){150, 100, 10, 50, EVERY_SHAPE, EVERY_FEATURE});
    assert_each_reached(counts.visible, 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_triangles_and_ties),
        cmocka_unit_test(slivers_across_tiles),
        cmocka_unit_test(clipping_by_every_plane),
        cmocka_unit_test(huge_triangles_across_tiles),
        cmocka_unit_test(broken_triangles_among_good_ones),
        cmocka_unit_test(viewports_and_scissors),
        cmocka_unit_test(every_depth_function_and_bias),
        cmocka_unit_test(every_stencil_operation),
        cmocka_unit_test(every_blend_factor_and_operation),
        cmocka_unit_test(every_filter_wrap_and_format),
        cmocka_unit_test(every_read_of_every_kind_of_texture),
        cmocka_unit_test(vertex_stages_built_ins_and_own_depths),
        cmocka_unit_test(vertex_stages_of_many_jobs),
        cmocka_unit_test(passes_into_every_format),
        cmocka_unit_test(several_targets_of_every_format_with_copies),
        cmocka_unit_test(streams_feedback_and_counts),
        cmocka_unit_test(streams_of_many_jobs),
        cmocka_unit_test(samplers_with_extras_in_every_format),
        cmocka_unit_test(all_that_a_driver_needs_across_tiles),
        cmocka_unit_test(clip_distances),
        cmocka_unit_test(large_triangles_in_the_loops_for_common_cases),
        cmocka_unit_test(copies_and_resolves_of_bytes),
        cmocka_unit_test(every_output_format_and_stride),
        cmocka_unit_test(multisampling),
        cmocka_unit_test(lines_and_points),
        cmocka_unit_test(hundreds_of_draws_with_mixed_state),
        cmocka_unit_test(thousands_of_triangles_in_one_tile),
        cmocka_unit_test(layers_that_hide_each_other),
        cmocka_unit_test(more_fragments_than_a_tile_lists),
        cmocka_unit_test(more_blended_and_cut_fragments_than_may_wait),
        cmocka_unit_test(enormous_lines_and_triangles_with_many_samples),
        cmocka_unit_test(everything_at_once),
    };
    return cmocka_run_group_tests(tests, contexts_create, contexts_destroy);
}
