// Seeded pixels of every scene in the suite: the trace ends in the rendered colour, and each step
// follows from the numbers that the trace prints before it.
#include "support/testing.h"

#include "inspect/inspect.h"

#include <glob.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PIXELS = 10000 };

typedef struct tally {
    uint32_t pixels, pcf, esm, filter, blend;
} tally;

static const json_t *at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!value) {
        FAIL_TEST("the trace has no \"%s\"", key);
    }
    return value;
}

static float number(const json_t *value, size_t index) {
    const json_t *own = json_is_array(value) ? json_array_get(value, index) : value;
    assert_true(json_is_number(own));
    return (float)json_number_value(own);
}

static bool says(const json_t *object, const char *key, const char *text) {
    return strcmp(json_string_value(at(object, key)), text) == 0;
}

// --- Steps. `latest` holds the last value of each name. ------------------------------------------

static float input(const json_t *latest, const char *name, size_t index) {
    return number(at(latest, name), index);
}

static double weight_of(const json_t *latest, size_t texel) {
    const double a = (double)input(latest, "shadow.weights", 0);
    const double b = (double)input(latest, "shadow.weights", 1);
    return (texel % 2 ? a : 1 - a) * (texel / 2 ? b : 1 - b);
}

static void check_pcf(const json_t *latest) {
    double share = 0;
    for (size_t texel = 0; texel < 4; texel++) {
        const float stored = input(latest, "fetch", texel);
        const bool lit =
            stored - input(latest, "shadow.bias", 0) < input(latest, "shadow.depth", 0);
        assert_near(input(latest, "pcf.stored", texel), stored, 0);
        assert_near(input(latest, "pcf.lit", texel), lit, 0);
        assert_near(input(latest, "pcf.weights", texel), weight_of(latest, texel), 2e-7);
        share += lit * weight_of(latest, texel);
    }
    assert_near(input(latest, "pcf.share", 0), share, 3e-7);
}

static void check_esm(const json_t *latest, bool has_exponent) {
    const double c = (double)input(latest, "esm.sharpness", 0);
    const double k = (double)input(latest, "esm.over_darkening", 0);
    double farthest = 0, sum = 0;
    for (size_t texel = 0; texel < 4; texel++) {
        farthest = fmax(farthest, (double)input(latest, "esm.stored", texel));
    }
    for (size_t texel = 0; texel < 4; texel++) {
        const double z = (double)input(latest, "esm.stored", texel);
        sum += weight_of(latest, texel) * exp(c * (z - farthest));
    }
    const double depth = (double)input(latest, "shadow.linear_depth", 0);
    const double exponent = k * (c * (farthest - depth) + log(sum));
    if (has_exponent) {
        assert_near(input(latest, "esm.exponent", 0), exponent, 1e-4 * fmax(1, fabs(exponent)));
    }
    assert_near(input(latest, "esm.share", 0), exp(fmin(exponent, 0)), 1e-4);
}

// The level that the filter gives for x, which the trace places on `segment`.
static double filtered(const json_t *uniforms, float x, float segment) {
    const json_t *pivots = at(uniforms, "filter.pivots");
    const size_t count = (size_t)number(at(uniforms, "filter.pivot_count"), 0);
    const double ramp = (double)number(at(uniforms, "filter.ramp"), 0);
    const bool unclamped = number(at(uniforms, "filter.unclamped"), 0) != 0;
    double sum = 0, previous = 0, place = 0;
    for (size_t index = 0; index < count; index++) {
        const double pivot = (double)number(pivots, index);
        const double level = unclamped ? (double)x : fmin((double)x, 1);
        const double risen = ramp > 0 ? fmax(1 + (level - pivot) / ramp, 0) : level >= pivot;
        sum += (pivot - previous) * (unclamped && index + 1 == count ? risen : fmin(risen, 1));
        place += risen >= 1 ? 1 : risen > 0 ? 0.5 : 0;
        previous = pivot;
    }
    assert_near(segment, place, 0);
    return sum;
}

static void check_filter(const json_t *latest, const json_t *uniforms) {
    const json_t *light = at(latest, "filter.input");
    const bool apart = number(at(uniforms, "filter.per_channel"), 0) != 0;
    const float peak = fmaxf(fmaxf(number(light, 0), number(light, 1)), number(light, 2));
    for (size_t channel = 0; channel < 3; channel++) {
        const float x = apart ? number(light, channel) : peak;
        const double step =
            filtered(uniforms, x, input(latest, "filter.segment", apart ? channel : 0));
        const double expected = apart   ? step
                                : x > 0 ? step * (double)(number(light, channel) / x)
                                        : 0;
        assert_near(input(latest, "filter.output", channel), expected, 2e-6 * fmax(1, expected));
    }
}

static void check_steps(const json_t *fragment, tally *done) {
    const json_t *steps = json_object_get(fragment, "steps");
    json_t *latest = json_object();
    for (size_t index = 0; index < json_array_size(steps); index++) {
        const json_t *step = json_array_get(steps, index);
        json_object_set(latest, json_string_value(at(step, "name")),
                        json_object_get(step, "value"));
        if (says(step, "name", "pcf.share")) {
            check_pcf(latest);
            done->pcf++;
        } else if (says(step, "name", "esm.share")) {
            check_esm(latest, says(json_array_get(steps, index - 1), "name", "esm.exponent"));
            done->esm++;
        } else if (says(step, "name", "filter.output")) {
            check_filter(latest, at(fragment, "uniforms"));
            done->filter++;
        }
    }
    json_decref(latest);
}

// --- Blending ------------------------------------------------------------------------------------

static float factor(const char *name, const json_t *sample, size_t channel) {
    if (strcmp(name, "zero") == 0 || strcmp(name, "one") == 0) {
        return name[0] == 'o' ? 1 : 0;
    }
    assert_true(strstr(name, "src_") || strstr(name, "dst_"));
    const float value = number(at(sample, strstr(name, "src_") ? "source" : "destination"),
                               strstr(name, "alpha") ? 3 : channel);
    return strstr(name, "one_minus") ? 1 - value : value;
}

static void check_blend(const json_t *blend, const json_t *sample) {
    for (size_t channel = 0; channel < 4; channel++) {
        const json_t *equation = at(blend, channel < 3 ? "color" : "alpha");
        const float fs = factor(json_string_value(at(equation, "source")), sample, channel);
        const float fd = factor(json_string_value(at(equation, "destination")), sample, channel);
        const float s = number(at(sample, "source"), channel) * fs;
        const float d = number(at(sample, "destination"), channel) * fd;
        assert_near(number(at(sample, "source_factor"), channel), fs, 0);
        assert_near(number(at(sample, "destination_factor"), channel), fd, 0);
        assert_near(number(at(sample, "blended"), channel),
                    says(equation, "op", "add")        ? s + d
                    : says(equation, "op", "subtract") ? s - d
                                                       : d - s,
                    0);
    }
}

static void check_pass(const json_t *pass, tally *done) {
    const json_t *fragments = at(pass, "fragments");
    for (size_t index = 0; index < json_array_size(fragments); index++) {
        const json_t *fragment = json_array_get(fragments, index);
        const json_t *samples = at(fragment, "samples");
        check_steps(fragment, done);
        for (size_t sample = 0; sample < json_array_size(samples); sample++) {
            const json_t *own = json_array_get(samples, sample);
            if (json_is_object(at(fragment, "blend")) && json_object_get(own, "blended")) {
                check_blend(at(fragment, "blend"), own);
                done->blend++;
            }
        }
    }
}

// --- The suite -----------------------------------------------------------------------------------

static void check_pixel(kt_tracer *tracer, const kt_scene *scene, const kt_image *image,
                        kt_trace_request request, tally *done) {
    kt_error error;
    kt_trace *trace = kt_trace_create(tracer, scene, &request, &error);
    assert_succeeds(trace, error);
    char *printed = kt_trace_json(trace, &error);
    json_t *root = json_loads(printed, 0, NULL);
    const uint8_t *pixel =
        image->pixels + 4 * ((size_t)request.y * image->width + (size_t)request.x);
    for (size_t channel = 0; channel < 4; channel++) {
        assert_int_equal(json_integer_value(json_array_get(at(root, "color"), channel)),
                         pixel[channel]);
    }
    for (size_t index = 0; index < json_array_size(at(root, "passes")); index++) {
        check_pass(json_array_get(at(root, "passes"), index), done);
    }
    done->pixels++;
    json_decref(root);
    free(printed);
    kt_trace_destroy(trace);
}

static void check_scene(const kt_renderer *renderer, const char *path, size_t pixels, tally *done) {
    kt_error error;
    kt_image image;
    kt_input *input = kt_input_open(renderer, path, &error);
    assert_succeeds(input, error);
    assert_succeeds(kt_input_render(input, &renderer->backend, NULL, &image, &error) == KT_RENDERED,
                    error);
    kt_tracer *tracer =
        kt_tracer_create(renderer->context, kt_input_frame(input, NULL, &error), &error);
    assert_succeeds(tracer, error);
    random_source random = {done->pixels};
    for (size_t index = 0; index < pixels; index++) {
        kt_trace_request request = {.x = (int32_t)random_below(&random, image.width)};
        request.y = (int32_t)random_below(&random, image.height);
        check_pixel(tracer, kt_input_scene(input), &image, request, done);
    }
    kt_tracer_destroy(tracer);
    kt_image_free(&image);
    kt_input_close(input);
}

static void traces_end_in_the_rendered_pixel_by_steps_that_add_up(void **state) {
    (void)state;
    kt_error error;
    kt_renderer renderer = {.context = kt_context_create(&(kt_context_desc){.threads = 1}, &error)};
    assert_succeeds(renderer.context, error);
    assert_succeeds(kt_backend_open_cpu(&renderer.backend, renderer.context, &error), error);
    glob_t scenes;
    assert_int_equal(glob("golden/suite/*/*.xml", 0, NULL, &scenes), 0);
    tally done = {0};
    for (size_t index = 0; index < scenes.gl_pathc; index++) {
        check_scene(&renderer, scenes.gl_pathv[index], PIXELS / scenes.gl_pathc + 1, &done);
    }
    print_message("%u pixels of %zu scenes, with %u PCF, %u ESM, %u filter and %u blend steps\n",
                  done.pixels, scenes.gl_pathc, done.pcf, done.esm, done.filter, done.blend);
    assert_true(done.pixels >= PIXELS);
    assert_true(done.pcf >= 50 && done.esm >= 50 && done.filter >= 50 && done.blend >= 50);
    globfree(&scenes);
    kt_backend_close(&renderer.backend);
    kt_context_destroy(renderer.context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_end_in_the_rendered_pixel_by_steps_that_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
