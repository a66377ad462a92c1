// Puts each porting bug into the OpenGL backend, and counts those caught and rightly named.
// With the arguments FOLDER SCENE..., it takes those scenes, and saves its images and findings.
#include "porting_bugs.h"

#include <stdio.h>
#include <string.h>

typedef struct survey {
    const char *folder;
    const char *const *scenes;
    size_t scene_count;
    kt_context *context;
    FILE *findings;
    size_t cases, caught, named;
} survey;

static void save(const survey *all, const char *kind, const kt_image *image) {
    char path[1024];
    kt_error error;
    (void)snprintf(path, sizeof path, "%s/%zu-%s.png", all->folder, all->cases, kind);
    assert_succeeds(!all->folder || kt_image_write_png(image, path, true, &error), error);
}

static kt_image render(const kt_backend *backend, const kt_frame *frame) {
    kt_error error;
    kt_image image;
    assert_succeeds(kt_backend_render(backend, NULL, frame, &image, &error) == KT_RENDERED, error);
    image.alpha = true;
    return image;
}

// Closes the backend.
static kt_verdict judge(const survey *all, kt_backend backend, const kt_frame *frame,
                        const char *kind, kt_judgement *judgement) {
    kt_error error;
    kt_image image = render(&backend, frame);
    save(all, kind, &image);
    const kt_judge_desc desc = {frame, &image, .backend = &backend};
    const kt_verdict verdict = kt_judge(all->context, &desc, judgement, &error);
    assert_succeeds(verdict != KT_TROUBLE, error);
    kt_image_free(&image);
    kt_backend_close(&backend);
    return verdict;
}

// The other tools need a reference, and every tool must pass the backend without the bug.
static void save_controls(const survey *all, const kt_frame *frame) {
    kt_error error;
    kt_backend cpu;
    kt_judgement judgement;
    assert_succeeds(kt_backend_open_cpu(&cpu, all->context, &error), error);
    assert_int_equal(judge(all, cpu, frame, "reference", &judgement), KT_MATCH);
    const kt_backend gl = open_gl((kt_gl_desc){0});
    if (judge(all, gl, frame, "correct", &judgement) != KT_MATCH) {
        char text[2048];
        kt_judgement_describe(&judgement, text, sizeof text);
        FAIL_TEST("case %zu fails without its bug: %s", all->cases, text);
    }
}

static kt_scene *open_for(const survey *all, const porting_bug *bug, const char *path) {
    kt_error error;
    kt_renderer renderer = {.context = all->context, .overrides.assignments = bug->assignments};
    while (bug->assignments[renderer.overrides.assignment_count]) {
        renderer.overrides.assignment_count++;
    }
    kt_scene *scene = kt_renderer_open(&renderer, path, &error);
    assert_succeeds(scene, error);
    return scene;
}

static void try_bug(survey *all, const porting_bug *bug, const char *path) {
    kt_error error;
    kt_scene *scene = open_for(all, bug, path);
    const kt_frame *frame = kt_scene_frame(scene, NULL, &error);
    assert_succeeds(frame, error);
    if (all->folder) {
        save_controls(all, frame);
    }
    kt_judgement judgement;
    const bool caught = judge(all, open_buggy_gl(bug), frame, "buggy", &judgement) == KT_DIFFERENT;
    char cause[64];
    (void)snprintf(cause, sizeof cause, " %s ", caught ? judgement.cause : "-");
    const bool named = strstr(bug->causes, cause);
    if (all->findings) {
        (void)fprintf(all->findings, "%zu\t%s\t%d\t%d\t%s\t%s\n", all->cases, bug->name, caught,
                      named, cause, judgement.first_pass);
    }
    if (!named) {
        print_message("%s in %s: %s\n", bug->name, path, caught ? judgement.sentence : "missed");
    }
    all->cases++;
    all->caught += caught;
    all->named += named;
    kt_scene_destroy(scene);
}

static void bugs_are_caught_and_named(void **state) {
    survey *all = *state;
    kt_backend probe = open_gl((kt_gl_desc){0});
    kt_backend_close(&probe);
    for (size_t bug = 0; bug < porting_bug_count; bug++) {
        for (size_t scene = 0; scene < all->scene_count; scene++) {
            try_bug(all, &porting_bugs[bug], all->scenes[scene]);
        }
    }
    assert_true(100 * all->caught >= 95 * all->cases);
    assert_true(100 * all->named >= 75 * all->cases);
}

int main(int count, const char **arguments) {
    static const char *const quick[] = {"tests/golden/porting/yard.xml"};
    survey all = {.scenes = quick, .scene_count = 1, .context = kt_context_create(NULL, NULL)};
    if (count > 2) {
        char path[1024];
        (void)snprintf(path, sizeof path, "%s/findings.tsv", arguments[1]);
        all.folder = arguments[1];
        all.scenes = arguments + 2;
        all.scene_count = (size_t)count - 2;
        all.findings = fopen(path, "w");
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(bugs_are_caught_and_named, &all)};
    const int failures = all.context ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    kt_context_destroy(all.context);
    return failures || (count > 2 && (!all.findings || fclose(all.findings) != 0));
}
