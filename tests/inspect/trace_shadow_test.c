// A trace's verdict on shadows, for each kind of light and filter, in a scene with known lengths.
#include "support/testing.h"

#include "inspect/inspect.h"

#include <jansson.h>
#include <math.h>

#include <stdlib.h>
#include <string.h>

// The camera hangs under a roof, 1 above the floor, and sees the floor from x = -4 to 4.
static const char scene_text[] =
    "<scene version='1' width='80' height='80'>"
    "<entity name='camera'><transform position='0 0.5 0' look-at='0 0 0'/>"
    "<camera projection='orthographic' ortho-height='8' near='0.1' far='10'/></entity>"
    "<entity name='lamp'><transform position='-4 4 0' look-at='0 0 0'/>"
    "<light kind='point' radius='30' cone='90' shadow-size='256'/></entity>"
    "<entity name='floor'><transform scale='8'/><mesh shape='plane'/></entity>"
    "<entity name='roof'><transform position='-1 1 0'/><mesh shape='plane'/><material/></entity>"
    "<entity name='post'><transform position='1.5 1 2.5'/><mesh shape='cube'/></entity>"
    "</scene>";

enum { SHADED_X = 40, OPEN_X = 22, ROW = 40 };

static const char *const kinds[] = {"lamp.light.kind=directional", "lamp.light.kind=spot",
                                    "lamp.light.kind=point"};
static const char *const filters[] = {"lamp.light.shadow=hard", "lamp.light.shadow=pcf",
                                      "lamp.light.shadow=esm", "lamp.light.shadow=vsm"};

typedef struct rig {
    kt_input *input;
    kt_tracer *tracer;
    kt_context *context;
    const kt_scene *names;
} rig;

#define RIG(...) open_rig((const char *const[]){__VA_ARGS__, NULL})

static rig open_rig(const char *const *assignments) {
    kt_error error;
    kt_renderer renderer = {.context = kt_context_create(&(kt_context_desc){.threads = 1}, &error),
                            .overrides.assignments = assignments};
    while (assignments[renderer.overrides.assignment_count]) {
        renderer.overrides.assignment_count++;
    }
    kt_input *input = kt_input_open(&renderer, scratch_text("roof.xml", scene_text).text, &error);
    assert_succeeds(input, error);
    const kt_frame *frame = kt_input_frame(input, NULL, &error);
    assert_succeeds(frame, error);
    kt_tracer *tracer = kt_tracer_create(renderer.context, frame, &error);
    assert_succeeds(tracer, error);
    return (rig){input, tracer, renderer.context, kt_input_scene(input)};
}

static void close_rig(rig *self) {
    kt_tracer_destroy(self->tracer);
    kt_input_close(self->input);
    kt_context_destroy(self->context);
}

static json_t *last_of(const json_t *object, const char *key) {
    const json_t *array = json_object_get(object, key);
    return json_array_get(array, json_array_size(array) - 1);
}

// The caller releases it.
static json_t *shadow_at(const rig *self, int32_t x) {
    kt_error error;
    kt_trace *trace =
        kt_trace_create(self->tracer, self->names, &(kt_trace_request){.x = x, .y = ROW}, &error);
    assert_succeeds(trace, error);
    char *text = kt_trace_json(trace, &error);
    json_t *root = json_loads(text, 0, NULL), *shadow = NULL;
    const json_t *fragments = json_object_get(last_of(root, "passes"), "fragments");
    for (size_t index = 0; !shadow && index < json_array_size(fragments); index++) {
        shadow = json_incref(last_of(json_array_get(fragments, index), "shadows"));
    }
    assert_non_null(shadow);
    json_decref(root);
    free(text);
    kt_trace_destroy(trace);
    return shadow;
}

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static uint32_t count_verdicts(const rig *self, int32_t first, int32_t last, const char *verdict) {
    uint32_t count = 0;
    for (int32_t x = first; x <= last; x++) {
        json_t *shadow = shadow_at(self, x);
        count += strcmp(text_in(shadow, "verdict"), verdict) == 0;
        json_decref(shadow);
    }
    return count;
}

static void a_real_shadow_names_its_caster_and_measures_the_gap(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(kinds) * COUNT_OF(filters); index++) {
        rig self = RIG(kinds[index / 4], filters[index % 4], "lamp.light.shadow-bias=2");
        // The pixel is at (0.05, 0, 0.05), and the roof a quarter of the way to the lamp.
        const double gap = index < 4 ? sqrt(2) : sqrt(4.05 * 4.05 + 16 + 0.05 * 0.05) / 4;
        for (int named = 1; named >= 0; named--) {
            self.names = named ? self.names : NULL;
            json_t *shadow = shadow_at(&self, SHADED_X);
            const double texel = number_in(shadow, "texel_size");
            assert_string_equal(text_in(shadow, "verdict"), "shadow");
            assert_string_equal(text_in(shadow, "light"), named ? "lamp" : "");
            assert_string_equal(text_in(json_object_get(shadow, "occluder"), "entity"), "roof");
            assert_string_equal(text_in(json_object_get(shadow, "ray"), "entity"), "roof");
            assert_near(number_in(json_object_get(shadow, "ray"), "distance"), gap, 1e-5);
            assert_true(texel > 0.005 && texel < 0.06);
            assert_near(number_in(shadow, "gap"), gap, 5 * texel);
            // A cube's texels are measured on its faces, which this light meets at 45 degrees.
            assert_near(number_in(shadow, "bias") / texel, index < 8 ? 2 : 2 * sqrt(2), 0.15);
            json_decref(shadow);
        }
        assert_int_equal(
            count_verdicts(&self, 10, 70, "acne") + count_verdicts(&self, 10, 70, "leak"), 0);
        assert_int_equal(count_verdicts(&self, OPEN_X, OPEN_X, "lit"), 1);
        close_rig(&self);
    }
}

static void a_texel_is_the_extent_over_the_size(void **state) {
    (void)state;
    rig self = RIG(kinds[0], filters[1], "lamp.light.shadow-extent=16");
    json_t *shadow = shadow_at(&self, SHADED_X);
    assert_near(number_in(shadow, "texel_size"), 16.0 / 256, 1e-6);
    assert_near(number_in(shadow, "normal_offset"), 16.0 / 256, 1e-6);
    assert_near(number_in(shadow, "slope_bias"), 16.0 / 256, 1e-4);
    json_decref(shadow);
    close_rig(&self);
}

static void too_much_bias_is_a_leak(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(kinds) * COUNT_OF(filters); index++) {
        rig self = RIG(kinds[index / 4], filters[index % 4], "lamp.light.shadow-bias=200");
        assert_int_equal(count_verdicts(&self, SHADED_X, SHADED_X, "leak"), 1);
        close_rig(&self);
    }
}

static void no_bias_is_acne(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(kinds) * 2; index++) {
        rig self = RIG(kinds[index / 2], filters[index % 2], "lamp.light.shadow-bias=0",
                       "lamp.light.shadow-slope-bias=0", "lamp.light.shadow-normal-offset=0",
                       "lamp.light.shadow-extent=12");
        const uint32_t acne = count_verdicts(&self, 52, 68, "acne");
        assert_true(acne >= 3);
        assert_int_equal(acne + count_verdicts(&self, 52, 68, "lit"), 17);
        close_rig(&self);
    }
}

static void the_ray_passes_what_casts_no_shadow(void **state) {
    (void)state;
    rig self = RIG(kinds[2], filters[1], "roof.mesh.cast-shadow=false");
    json_t *shadow = shadow_at(&self, SHADED_X);
    assert_string_equal(text_in(shadow, "verdict"), "lit");
    assert_string_equal(text_in(json_object_get(shadow, "ray_passes"), "entity"), "roof");
    json_decref(shadow);
    close_rig(&self);
    self = RIG(kinds[2], filters[1], "roof.material.color=1 1 1 0.2",
               "roof.material.alpha-cutoff=0.5");
    assert_int_equal(count_verdicts(&self, SHADED_X, SHADED_X, "lit"), 1);
    close_rig(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_shadow_names_its_caster_and_measures_the_gap),
        cmocka_unit_test(a_texel_is_the_extent_over_the_size),
        cmocka_unit_test(too_much_bias_is_a_leak),
        cmocka_unit_test(no_bias_is_acne),
        cmocka_unit_test(the_ray_passes_what_casts_no_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
