// The golden library when memory runs out.
#include "build_settings.h"
#include "jobs.h"

#include "inspect/inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What the jobs work on, which is made once.
static kt_renderer renderer;
static kt_scene *scene;
static const kt_frame *frame;
static kt_image reference;
static test_path scene_path;

static int set_up(void **state) {
    (void)state;
    scene_path = scratch_text("suite/small.xml", small_scene);
    renderer.context = open_context();
    scene = open_scene(renderer.context, scene_path.text);
    MUST(kt_backend_open_cpu(&renderer.backend, renderer.context, &error));
    MUST(kt_scene_render(scene, &renderer.backend, &reference, &error));
    frame = build_frame(scene);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    kt_image_free(&reference);
    kt_backend_close(&renderer.backend);
    kt_scene_destroy(scene);
    kt_context_destroy(renderer.context);
    return 0;
}

// A context and a backend keep their memory, so each run has its own.
static kt_renderer open_renderer(void) {
    kt_renderer fresh = {.context = open_context()};
    MUST(kt_backend_open_cpu(&fresh.backend, fresh.context, &error));
    return fresh;
}

static void close_renderer(kt_renderer *fresh) {
    kt_backend_close(&fresh->backend);
    kt_context_destroy(fresh->context);
}

static void export_and_replay(kt_renderer *with) {
    const test_path folder = scratch_path("exported/frame");
    kt_input *input;
    kt_image image;
    kt_timing timing;
    MUST(kt_frame_export(frame, folder.text, NULL, &error));
    MUST(input = kt_input_open(with, folder.text, &error));
    MUST(kt_input_render(input, &with->backend, NULL, &image, &error) == KT_RENDERED);
    MUST(kt_time_input(input, &with->backend, 1, &timing, &error));
    note(image.inputs_hash, sizeof image.inputs_hash);
    note_image(&image);
    kt_input_close(input);
}

static void judge(kt_renderer *with) {
    static uint8_t pixels[16 * 12 * 4];
    memcpy(pixels, reference.pixels, sizeof pixels);
    memset(pixels + sizeof pixels / 2, 200, sizeof pixels / 4);
    kt_image actual = reference, picture;
    actual.pixels = pixels;
    const kt_judge_desc desc = {frame, &actual, .backend = &with->backend, .picture = &picture};
    kt_judgement judgement;
    MUST(kt_judge(with->context, &desc, &judgement, &error) == KT_DIFFERENT);
    note(&judgement.outside, sizeof judgement.outside);
    note_image(&picture);
}

static void trace(kt_renderer *with) {
    kt_tracer *tracer;
    kt_trace *first, *loaded;
    char *text;
    bool parted;
    MUST(tracer = kt_tracer_create(with->context, frame, &error));
    MUST(first = kt_trace_create(tracer, scene, &(kt_trace_request){8, 6, .follow = true}, &error));
    MUST(text = kt_trace_text(first, KT_SHOW_EVERYTHING, &error));
    note_text(text);
    MUST(text = kt_trace_json(first, &error));
    const test_path path = scratch_text("trace.json", text);
    note_text(text);
    MUST(loaded = kt_trace_load(path.text, &error));
    MUST(text = kt_trace_difference(first, loaded, &parted, &error));
    note_text(text);
    kt_trace_destroy(loaded);
    kt_trace_destroy(first);
    kt_tracer_destroy(tracer);
}

static void debug_and_audit(kt_renderer *with) {
    static const char *const lines[] = {"where",      "next", "info locals", "print",
                                        "info trace", "list", "left"};
    kt_tracer *tracer;
    kt_debugger *debugger;
    kt_audit audit = {0};
    char *text;
    MUST(tracer = kt_tracer_create(with->context, frame, &error));
    MUST(debugger = kt_debugger_create(tracer, scene, &(kt_trace_request){.x = 8, .y = 6}, &error));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        MUST(text = kt_debugger_run(debugger, lines[i], &error));
        note_text(text);
    }
    kt_debugger_destroy(debugger);
    MUST((kt_audit_free(&audit), kt_audit_frame(tracer, scene, ~0U, &audit, &error)));
    MUST(text = kt_audit_text(&audit, "small.xml", with, 5, &error));
    note_text(text);
    MUST(text = kt_audit_json(&audit, "small.xml", with, &error));
    note_text(text);
    kt_audit_free(&audit);
    kt_tracer_destroy(tracer);
}

static void view(kt_renderer *with) {
    static const char *const names[] = {"depth", "normals", "overdraw"};
    const test_path path = scratch_path("view.pfm");
    char *text;
    MUST(text = kt_view_names(with->context, frame, &error));
    note_text(text);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        kt_view *made;
        kt_image image;
        MUST(made = kt_view_create(with->context, frame, scene, &(kt_view_request){names[i], NULL},
                                   &error));
        MUST(kt_view_image(made, &image, &error));
        note_image(&image);
        (void)remove(path.text);
        MUST(kt_view_write_pfm(made, path.text, &error));
        kt_view_destroy(made);
    }
}

// glslang's own allocations are not Karat's to fail, so this is compiled beforehand.
static const kt_frame *glsl_frame;

static void inspect_glsl(kt_renderer *with) {
    static const char *const lines[] = {"where", "info locals", "print i", "info trace"};
    kt_tracer *tracer;
    kt_debugger *debugger;
    kt_audit audit = {0};
    kt_view *made;
    char *text;
    MUST(tracer = kt_tracer_create(with->context, glsl_frame, &error));
    MUST(debugger = kt_debugger_create(tracer, NULL, &(kt_trace_request){0}, &error));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        MUST(text = kt_debugger_run(debugger, lines[i], &error));
        note_text(text);
    }
    kt_debugger_destroy(debugger);
    MUST((kt_audit_free(&audit), kt_audit_frame(tracer, NULL, ~0U, &audit, &error)));
    MUST(text = kt_audit_json(&audit, "noise.frag", with, &error));
    note_text(text);
    kt_audit_free(&audit);
    kt_tracer_destroy(tracer);
    MUST(made = kt_view_create(with->context, glsl_frame, NULL, &(kt_view_request){"i", NULL},
                               &error));
    note(made->values, sizeof *made->values);
    kt_view_destroy(made);
    kt_judgement judgement;
    const kt_judge_desc desc = {.frame = glsl_frame, .actual = &reference};
    MUST((kt_judge(with->context, &desc, &judgement, &error), judgement.unjudged));
    note(judgement.sentence, strlen(judgement.sentence));
}

// A scene's trouble does not fail the run, so it is passed on here.
static void add_check(void *report, const kt_check *check) {
    if (check->status == KT_STATUS_TROUBLE) {
        error = check->explanation;
    }
    kt_report_add(report, check);
}

static bool run_suite(kt_renderer *with, kt_suite_desc desc, kt_status expected) {
    const test_path folder = scratch_path("suite"), failures = scratch_path("failures");
    const test_path junit = scratch_path("junit.xml"), html = scratch_path("report.html");
    FILE *json = fopen(scratch_path("report.json").text, "w");
    (void)remove(junit.text);
    (void)remove(html.text);
    desc.folder = folder.text;
    desc.failures = failures.text;
    desc.report = add_check;
    desc.user = kt_report_open(
        &(kt_report_desc){
            .suite = folder.text, .json = json, .junit = junit.text, .html = html.text},
        &error);
    kt_suite_totals totals = {0};
    const bool done = desc.user && kt_suite_run(with, &desc, &totals, &error) &&
                      kt_report_finish(desc.user, &totals, &error) &&
                      totals.counts[KT_STATUS_TROUBLE] == 0;
    kt_report_close(desc.user);
    assert_int_equal(fclose(json), 0);
    // A second try finds that the first has done the writing.
    const uint32_t early = expected == KT_STATUS_WRITTEN ? totals.counts[KT_STATUS_OK] : 0;
    if (done) {
        note(&(uint32_t){totals.counts[expected] + early}, sizeof(uint32_t));
    }
    return done;
}

static void merge_report(void) {
    const test_path path = scratch_path("report.json");
    kt_report *report = NULL;
    kt_suite_totals totals;
    MUST((kt_report_close(report), report = kt_report_open(&(kt_report_desc){0}, &error)) &&
         kt_report_merge(report, (const char *[]){path.text}, 1, &totals, &error));
    note(totals.counts, sizeof totals.counts);
    kt_report_close(report);
}

static void update_and_check(kt_renderer *with) {
    const test_path golden = scratch_path("suite/small.png");
    const test_path rules = scratch_text("rules.txt", "skip other\n");
    (void)remove(golden.text);
    MUST(run_suite(with, (kt_suite_desc){.mode = KT_SUITE_UPDATE}, KT_STATUS_WRITTEN));
    note_file(golden.text);
    const kt_suite_desc chosen = {.selection = {.tags = (const char *[]){"small", NULL}},
                                  .expectations = rules.text};
    MUST(run_suite(with, chosen, KT_STATUS_OK));
}

static void fail_and_approve(kt_renderer *with) {
    const test_path golden = scratch_path("suite/small.png");
    const kt_image wrong = {2, 2, 8, .pixels = (void *)small_scene};
    (void)remove(golden.text);
    MUST(kt_image_write_png(&wrong, golden.text, false, &error));
    MUST(run_suite(with, (kt_suite_desc){0}, KT_STATUS_CHANGED));
    merge_report();
    if (run_suite(with, (kt_suite_desc){.mode = KT_SUITE_APPROVE}, KT_STATUS_WRITTEN)) {
        note_file(golden.text);
    } else if (accept_failure(error.message, "approving")) {
        give_up();
    }
}

static void use_other_backends(kt_renderer *with) {
    const test_path folder = scratch_path("."), path = scratch_path("small.png");
    char command[sizeof path + 32];
    (void)snprintf(command, sizeof command, "cp '%s' {output}", path.text);
    (void)remove(path.text);
    MUST(kt_image_write_png(&reference, path.text, false, &error));
    kt_backend backends[2];
    MUST(kt_backend_open_folder(&backends[0], folder.text, &error));
    MUST(kt_backend_open_command(&backends[1], &(kt_command_desc){.command = command}, &error));
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        kt_image image;
        MUST(kt_backend_render(&backends[i], "small", frame, &image, &error) == KT_RENDERED);
        note_image(&image);
        kt_backend_close(&backends[i]);
    }
    kt_comparison comparison;
    const kt_comparison_desc desc = {scene_path.text, path.text, .exact = true};
    MUST(kt_compare_files(with, &desc, &comparison, &error) == KT_MATCH);
}

static void (*steps)(kt_renderer *with);

static void job(void) {
    kt_renderer fresh = open_renderer();
    steps(&fresh);
    close_renderer(&fresh);
}

#define TEST_OF(name)                        \
    static void name##_copes(void **state) { \
        (void)state;                         \
        steps = name;                        \
        fail_each_allocation(job);           \
    }
TEST_OF(export_and_replay)
TEST_OF(judge)
TEST_OF(trace)
TEST_OF(debug_and_audit)
TEST_OF(view)
TEST_OF(update_and_check)
TEST_OF(fail_and_approve)
TEST_OF(use_other_backends)

static void inspect_glsl_copes(void **state) {
    (void)state;
    if (!KT_HAVE_GLSLANG) {
        skip();
    }
    const test_path path = scratch_text(
        "noise.frag",
        "void mainImage(out vec4 c, vec2 at) { c = vec4(max(sqrt(at.x - 1.0), 0.0) * 0.01);\n"
        "for (int i = 0; i < 2; i++) c += 0.5 * fract(sin(at.x + at.y * 9.0) * 43758.5); }");
    kt_renderer sized = renderer;
    sized.overrides = (kt_overrides){.width = reference.width, .height = reference.height};
    kt_input *input;
    MUST(input = kt_input_open(&sized, path.text, &error));
    MUST(glsl_frame = kt_input_frame(input, NULL, &error));
    steps = inspect_glsl;
    fail_each_allocation(job);
    kt_input_close(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(export_and_replay_copes),
                                       cmocka_unit_test(judge_copes),
                                       cmocka_unit_test(trace_copes),
                                       cmocka_unit_test(debug_and_audit_copes),
                                       cmocka_unit_test(view_copes),
                                       cmocka_unit_test(inspect_glsl_copes),
                                       cmocka_unit_test(update_and_check_copes),
                                       cmocka_unit_test(fail_and_approve_copes),
                                       cmocka_unit_test(use_other_backends_copes)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
