// Audits and views of an 8x8 frame whose values can be worked out by hand.
#include "build_settings.h"
#include "hazards.h"
#include "support/testing.h"

#include "inspect/inspect.h"

#include <karat/glsl.h>

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8, EVERY_HAZARD = (1 << KT_HAZARD_COUNT) - 1 };

typedef struct rig {
    kt_context *context;
    hazard_uniforms uniforms[2];
    kt_draw draws[2];
    kt_pass pass;
    kt_frame frame;
    kt_audit audit;
} rig;

// Covers the frame, with u = x and a depth that runs from `left` at x = 0 to `right` at x = 16.
static void add_triangle(rig *self, float left, float right, float first_u) {
    const float positions[] = {0, 0, left, 0, 16, left, 16, 0, right}, uvs[] = {first_u, 0, 16};
    const kt_mesh_desc desc = {
        .vertex_count = 3,
        .attributes = {[KT_POSITION] = {positions, 3, 0}, [KT_UV] = {uvs, 1, 0}}};
    const uint32_t index = self->pass.draw_count++;
    self->uniforms[index] = (hazard_uniforms){.vertex_divisor = 1};
    self->draws[index] = (kt_draw){.mesh = kt_mesh_create(&desc, NULL),
                                   .window_space = true,
                                   .shader = &hazard_shader,
                                   .uniforms = &self->uniforms[index],
                                   .depth = {.test = KT_LESS, .write = true}};
}

static int set_up(void **state) {
    rig *self = *state = calloc(1, sizeof *self);
    self->context = kt_context_create(&(kt_context_desc){.threads = 3}, NULL);
    self->pass = (kt_pass){.name = "only", .clear_depth = 1, .draws = self->draws};
    self->frame = (kt_frame){.width = SIDE, .height = SIDE, .passes = &self->pass, .pass_count = 1};
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    kt_mesh_release((kt_mesh *)self->draws[0].mesh);
    kt_mesh_release((kt_mesh *)self->draws[1].mesh);
    kt_audit_free(&self->audit);
    kt_context_destroy(self->context);
    free(self);
    return 0;
}

static size_t audit(rig *self, const kt_frame *frame, uint32_t hazards) {
    kt_error error;
    kt_tracer *tracer = kt_tracer_create(self->context, frame, &error);
    kt_audit_free(&self->audit);
    assert_succeeds(tracer && kt_audit_frame(tracer, NULL, hazards, &self->audit, &error), error);
    kt_tracer_destroy(tracer);
    return self->audit.count;
}

static void expect_clean(rig *self) {
    assert_int_equal(audit(self, &self->frame, EVERY_HAZARD), 0);
}

static const kt_finding *expect(rig *self, kt_hazard hazard, const char *stage, uint32_t count,
                                int x, int y) {
    assert_true(audit(self, &self->frame, EVERY_HAZARD) > 0);
    const kt_finding *first = self->audit.findings;
    assert_int_equal(first->hazard, hazard);
    assert_string_equal(first->stage, stage);
    assert_int_equal(first->count, count);
    assert_int_equal(first->x, x);
    assert_int_equal(first->y, y);
    return first;
}

static void an_infinity_is_placed_unless_it_is_hidden(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    expect_clean(self);
    self->uniforms[0].pole = 3.5f;
    const kt_finding *found = expect(self, KT_HAZARD_NAN, "pixel", SIDE, 0, 3);
    assert_string_equal(found->name, "test.ratio");
    assert_contains(found->file, "hazard_shaders.c");
    assert_true(isinf(found->value[0]));
    add_triangle(self, 0.25f, 0.25f, 0);
    expect_clean(self);
}

static void the_earliest_stage_takes_the_blame(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    self->uniforms[0].vertex_divisor = 0;
    assert_string_equal(expect(self, KT_HAZARD_NAN, "vertex", SIDE * SIDE, 0, 0)->name,
                        "test.vertex");
    self->uniforms[0].vertex_divisor = NAN;
    assert_string_equal(expect(self, KT_HAZARD_NAN, "uniform", 0, 0, 0)->name, "vertex_divisor");
    self->uniforms[0].vertex_divisor = 1;
    add_triangle(self, 0.25f, 0.25f, NAN);
    assert_string_equal(expect(self, KT_HAZARD_NAN, "attribute", SIDE * SIDE, 0, 0)->name, "uv");
}

static void a_position_that_draws_nothing_is_found(void **state) {
    add_triangle(*state, 0.5f, NAN, 0);
    assert_string_equal(expect(*state, KT_HAZARD_NAN, "attribute", 0, 0, 0)->name, "position");
}

static void pow_counts_only_the_pixels_whose_base_is_negative(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    self->uniforms[0].pow_from = 3;
    assert_near(expect(self, KT_HAZARD_POW, "pixel", 3 * SIDE, 0, 0)->value[0], -2.5, 0);
}

static void a_derivative_counts_after_a_discard_that_splits_its_quad(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    self->uniforms[0].discard_below = 3;
    expect_clean(self);
    self->uniforms[0].derives_late = 1;
    expect(self, KT_HAZARD_DERIVATIVE, "pixel", SIDE, 3, 0);
    self->uniforms[0].discard_below = 4;
    expect_clean(self);
}

static void one_plane_ties_but_one_primitive_does_not(void **state) {
    rig *self = *state;
    add_triangle(self, 0.25f, 0.75f, 0);
    add_triangle(self, 0.25f, 0.75f, 0);
    assert_string_equal(
        expect(self, KT_HAZARD_DEPTH_TIE, "depth test", SIDE * SIDE, 0, 0)->other_label,
        "draw 0 triangle 0");
    self->draws[1].depth.bias = -0.001f;
    expect_clean(self);
    self->draws[1].depth.bias = 0;
    kt_mesh_release((kt_mesh *)self->draws[1].mesh);
    self->draws[1].mesh = kt_mesh_retain(self->draws[0].mesh);
    expect_clean(self);
}

static void surfaces_that_cross_do_not_tie(void **state) {
    add_triangle(*state, 0.25f, 0.75f, 0);
    add_triangle(*state, 0.25f + 3.5f / 32, 0.25f + 3.5f / 32, 0);
    expect_clean(*state);
}

static void functions_tell_of_a_nan_without_a_tap(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    self->draws[0].shader = &checked_shader;
    expect_clean(self);
    self->uniforms[0].pole = 3.5f;
    const kt_finding *found = expect(self, KT_HAZARD_NAN, "pixel", SIDE, 0, 3);
    assert_string_equal(found->name, "kt_div");
    assert_contains(found->file, "checked_shaders.c");
    const int line = found->line;
    self->uniforms[0] = (hazard_uniforms){.pow_from = 2};
    found = expect(self, KT_HAZARD_NAN, "pixel", 2 * SIDE, 0, 0);
    assert_string_equal(found->name, "kt_sqrt");
    assert_int_equal(found->line, line - 1);

    // Plain divisions.
    self->uniforms[0] = (hazard_uniforms){.discard_below = 2.5f};
    found = expect(self, KT_HAZARD_NAN, "pixel", SIDE, 2, 0);
    assert_string_equal(found->name, "kt_max.argument");
    assert_int_equal(found->line, line + 2);
    self->uniforms[0] = (hazard_uniforms){.vertex_divisor = 1.5f};
    found = expect(self, KT_HAZARD_NAN, "pixel", SIDE, 0, 1);
    assert_string_equal(found->name, "kt_clamp.argument");
    assert_int_equal(found->line, line + 3);
}

static void a_tie_with_a_blended_layer_is_found(void **state) {
    rig *self = *state;
    add_triangle(self, 0.25f, 0.75f, 0);
    add_triangle(self, 0.25f, 0.75f, 0);
    self->draws[1].depth.write = false;
    self->draws[1].blend = (kt_blend_state){.enabled = true};
    expect(self, KT_HAZARD_DEPTH_TIE, "depth test", SIDE * SIDE, 0, 0);
}

// Gives the first draw a vertex and a fragment shader, with a NaN in each.
static kt_glsl_program *use_glsl(rig *self) {
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    const kt_glsl_desc desc = {
        .vertex = {.name = "it.vert",
                   .data = "attribute vec4 place; varying float x;\n"
                           "void main() {\n"
                           "    float twice = 2.0 * place.x;\n"
                           "    x = place.x + max(log(place.x - 1.0), 9.0) - 9.0;\n"
                           "    gl_Position = place;\n"
                           "}"},
        .fragment = {.name = "it.frag",
                     .data = "varying float x;\n"
                             "void main() {\n"
                             "    float root = sqrt(x - 3.0);\n"
                             "    gl_FragColor = vec4(root);\n"
                             "}"},
        .top_row_first = true};
    kt_error error;
    kt_glsl_program *program = kt_glsl_compile(&desc, &error);
    assert_succeeds(program, error);
    add_triangle(self, 0.5f, 0.5f, 0);
    self->draws[0].shader = kt_glsl_shader(program);
    return program;
}

static void glsl_counts_in_both_stages_unless_it_is_hidden(void **state) {
    rig *self = *state;
    kt_glsl_program *program = use_glsl(self);
    const kt_finding *found = expect(self, KT_HAZARD_NAN, "vertex", 0, 0, 0);
    assert_int_equal(self->audit.count, 2);
    assert_int_equal(found->vertices, 2);
    assert_int_equal(found->line, 4);
    assert_string_equal(found->message, "log(-1) = nan");
    assert_int_equal(found[1].count, 3 * SIDE);
    assert_string_equal(found[1].source, "float root = sqrt(x - 3.0);");
    // A blended draw is shaded before the one in C comes to cover a column of it.
    self->draws[0].blend.enabled = true;
    add_triangle(self, 0.25f, 0.25f, 0);
    self->draws[1].scissor_test = true;
    self->draws[1].scissor = (kt_rect){0, 0, 1, SIDE};
    found = expect(self, KT_HAZARD_NAN, "vertex", 0, 0, 0);
    assert_int_equal(found[1].count, 2 * SIDE);
    assert_int_equal(found[1].x, 1);
    kt_glsl_destroy(program);
}

static void the_debugger_steps_into_a_vertex_shader(void **state) {
    rig *self = *state;
    kt_glsl_program *program = use_glsl(self);
    kt_error error;
    kt_tracer *tracer = kt_tracer_create(self->context, &self->frame, &error);
    kt_debugger *debugger = kt_debugger_create(tracer, NULL, &(kt_trace_request){.x = 4}, &error);
    static const char *const script[][2] = {{"next", "main() at it.frag:3"},
                                            {"reverse-step", "vertex 2\nmain() at it.vert:5\n"},
                                            {"print twice", "twice = 32\n"},
                                            {"break it.vert:4", "Breakpoint 1"},
                                            {"run", "vertex 0\nmain() at it.vert:4\n"}};
    for (size_t index = 0; index < sizeof script / sizeof *script; index++) {
        char *text = kt_debugger_run(debugger, script[index][0], &error);
        assert_succeeds(text, error);
        assert_contains(text, script[index][1]);
        free(text);
    }
    kt_debugger_destroy(debugger);
    kt_tracer_destroy(tracer);
    kt_glsl_destroy(program);
}

static void the_suite_has_no_nan(void **state) {
    rig *self = *state;
    glob_t scenes;
    assert_int_equal(glob("golden/suite/*/*.xml", 0, NULL, &scenes), 0);
    const kt_renderer renderer = {.context = self->context,
                                  .overrides = {.width = 64, .height = 48}};
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        kt_error error;
        kt_input *input = kt_input_open(&renderer, scenes.gl_pathv[i], &error);
        const kt_frame *frame = input ? kt_input_frame(input, NULL, &error) : NULL;
        assert_succeeds(frame, error);
        if (audit(self, frame, 1U << KT_HAZARD_NAN)) {
            FAIL_TEST("%s: %s is not finite", scenes.gl_pathv[i], self->audit.findings->name);
        }
        kt_input_close(input);
    }
    globfree(&scenes);
}

// --- Views ---------------------------------------------------------------------------------------

static kt_view *view_of(const rig *self, const char *name) {
    kt_error error;
    kt_view *view =
        kt_view_create(self->context, &self->frame, NULL, &(kt_view_request){.name = name}, &error);
    assert_succeeds(view, error);
    return view;
}

static void check_value(const rig *self, const char *name, int x, int y, double expected) {
    kt_view *view = view_of(self, name);
    assert_int_equal(view->components, 1);
    assert_true(view->touched[y * SIDE + x]);
    assert_near(view->values[y * SIDE + x], expected, 1e-6);
    kt_view_destroy(view);
}

static void views_hold_the_worked_values(void **state) {
    rig *self = *state;
    add_triangle(self, 0.25f, 0.75f, 0);
    add_triangle(self, 0.9f, 0.9f, 0);
    check_value(self, "test.ratio", 5, 2, 1 / 2.5);
    check_value(self, "test.vertex", 5, 2, 5.5);
    check_value(self, "in.v0", 5, 2, 5.5);
    check_value(self, "out.color.b", 5, 2, 1 / 2.5);
    check_value(self, "only.b", 5, 2, 102 / 255.0);
    check_value(self, "depth", 5, 2, 0.25 + 5.5 / 32);
    check_value(self, "overdraw", 5, 2, 2);
    check_value(self, "wireframe", 5, 2, 2.5);
    check_value(self, "wireframe", 7, 7, sqrt(0.5));
    check_value(self, "backfaces", 5, 2, 0);
    self->draws[0].clockwise = true;
    self->draws[0].cull = KT_CULL_BACK;
    check_value(self, "backfaces", 5, 2, 1);
    check_value(self, "depth", 5, 2, 0.9);
}

static void views_show_the_variables_of_both_stages(void **state) {
    rig *self = *state;
    kt_glsl_program *program = use_glsl(self);
    check_value(self, "root", 5, 2, sqrt(2.5));
    check_value(self, "twice", 5, 2, 11);
    kt_glsl_destroy(program);
}

static void special_pixels_are_counted_and_marked(void **state) {
    rig *self = *state;
    add_triangle(self, 0.5f, 0.5f, 0);
    self->uniforms[0] = (hazard_uniforms){.vertex_divisor = 1, .discard_below = 2, .pole = 3.5f};
    kt_view *view = view_of(self, "test.ratio");
    assert_int_equal(view->untouched_count, 2 * SIDE);
    assert_int_equal(view->infinite_count, SIDE - 2);
    assert_true(view->low == -1 && view->high == 1);
    kt_image image;
    kt_error error;
    assert_succeeds(kt_view_image(view, &image, &error), error);
    assert_true(image.height > SIDE);
    assert_memory_equal((uint8_t *)image.pixels + (size_t)4 * (3 * image.width + 4),
                        "\xFF\x70\x00\xFF", 4);
    kt_image_free(&image);
    kt_view_destroy(view);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_infinity_is_placed_unless_it_is_hidden),
        TEST(the_earliest_stage_takes_the_blame),
        TEST(a_position_that_draws_nothing_is_found),
        TEST(pow_counts_only_the_pixels_whose_base_is_negative),
        TEST(a_derivative_counts_after_a_discard_that_splits_its_quad),
        TEST(one_plane_ties_but_one_primitive_does_not),
        TEST(surfaces_that_cross_do_not_tie),
        TEST(functions_tell_of_a_nan_without_a_tap),
        TEST(a_tie_with_a_blended_layer_is_found),
        TEST(glsl_counts_in_both_stages_unless_it_is_hidden),
        TEST(the_debugger_steps_into_a_vertex_shader),
        TEST(views_show_the_variables_of_both_stages),
        TEST(the_suite_has_no_nan),
        TEST(views_hold_the_worked_values),
        TEST(special_pixels_are_counted_and_marked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
