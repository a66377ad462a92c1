// A user's shader as it is simplest to build: once, in the program's own file.
#include "raster/shaders/light_filter.h"
#include "shading.h"

typedef struct varyings {
    kt_float level;
} varyings;

static void vertex(const kt_vertex *in, const kt_light_filter *filter, varyings *out) {
    (void)filter;
    out->level = in->position.x;
}

static kt_float4 pixel(const kt_pixel *px, const kt_light_filter *filter, const varyings *in) {
    KT_TAP(px, "level", in->level);
    const kt_float3 light = {in->level, in->level * 0.5f, kt_splat(0.0f)};
    return kt_with_w(light_filter(px, filter, light), 1.0f);
}

KT_SHADER(stepped, kt_light_filter, varyings, vertex, pixel, KT_DERIVES_NOTHING, .name = "stepped");

static void it_runs_in_a_context_of_any_instruction_set(void **state) {
    (void)state;
    const kt_light_filter filter = kt_light_filter_default();
    kt_vec4 colors[2];
    shade_row((kt_draw){.shader = &stepped, .uniforms = &filter}, 2, colors);
    assert_near(colors[0].x, 1.0 / 3, 1e-6);
    assert_near(colors[1].y, 0.5, 1e-6);
    assert_null(stepped.trace);
}

// Each of these names would be natural for a variable inside the macros.
typedef varyings batch;

static kt_float4 out(const kt_vertex *stage, const float *level) {
    (void)level;
    return kt_transform(stage->transform, stage->position);
}

static void in(const kt_vertex *stage, const float *level, batch *written) {
    (void)stage;
    written->level = kt_splat(*level);
}

static kt_float4 color(const kt_pixel *px, const float *level, const batch *given) {
    (void)px, (void)level;
    return (kt_float4){.x = given->level};
}

static kt_float4 own(const kt_pixel *px, const float *level, const batch *given) {
    return color(px, level, given);
}

static kt_float4 shared(const kt_pixel *px, const float *level, const batch *given) {
    return own(px, level, given);
}

KT_DISPLACING_SHADER(first, out, float, batch, in, color, KT_DERIVES_NOTHING, .name = "first");
KT_SHADER(second, float, batch, in, own, KT_DERIVES_NOTHING, .name = "second");
KT_SHADER(third, float, batch, in, shared, KT_DERIVES_NOTHING, .name = "third");

static void its_functions_and_types_may_have_any_names(void **state) {
    (void)state;
    const kt_shader *const shaders[] = {&first, &second, &third};
    const float level = 0.25f;
    for (size_t at = 0; at < COUNT_OF(shaders); at++) {
        kt_vec4 result;
        shade_row((kt_draw){.shader = shaders[at], .uniforms = &level}, 1, &result);
        assert_near(result.x, 0.25, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_in_a_context_of_any_instruction_set),
        cmocka_unit_test(its_functions_and_types_may_have_any_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
