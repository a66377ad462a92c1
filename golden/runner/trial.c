// Checking one entry of a suite.
#include "trial.h"

#include "../examine.h"
#include "../reference.h"
#include "base/base.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ENDS_AS(status, trial, ...) (kt_error_set((trial)->why, __VA_ARGS__), (status))

static bool is_absent(const char *path) {
    return access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

static bool is_opaque(const kt_image *image) {
    const uint8_t *bytes = image->pixels;
    uint8_t common = 255;
    for (size_t i = 3; i < (size_t)image->width * image->height * 4; i += 4) {
        common &= bytes[i];
    }
    return common == 255;
}

bool kt_trial_load_current(kt_trial *trial) {
    const kt_entry *entry = trial->entry;
    if (!entry->scene) {
        return kt_image_read_png(&trial->current, entry->actual, trial->why);
    }
    trial->input = kt_listed_input_open(trial->renderer, entry->scene, trial->why);
    if (!trial->input ||
        !kt_input_reference(trial->input, trial->renderer->context, &trial->current, trial->why) ||
        !kt_input_shows(trial->input, trial->renderer, &trial->current, &trial->blank,
                        trial->why)) {
        return false;
    }
    trial->current.alpha = !is_opaque(&trial->current);
    return kt_input_allows_output(trial->input, entry->golden, trial->why);
}

static bool keep(kt_trial *trial, kt_shot shot, const kt_image *image) {
    kt_error error;
    char **path = &trial->result->shots[shot];
    *path = kt_failures_save(&trial->suite->failures, trial->entry->name, shot, image, &error);
    return *path || KT_FAIL(trial->why, "%s; %s", trial->why->message, error.message);
}

// Gives `failure`, with its images and figures, for a difference.
static kt_status examine(kt_trial *trial, kt_exam exam, bool masked, kt_status failure) {
    const char *masks = masked ? trial->suite->desc->masks : NULL;
    char *mask = masks ? kt_path_join(masks, trial->entry->name, ".png") : NULL;
    if (masks && !mask) {
        return ENDS_AS(KT_STATUS_TROUBLE, trial, "out of memory");
    }
    kt_check *check = &trial->result->check;
    kt_image picture = {0}, range[2] = {{0}};
    exam.mask = mask && !is_absent(mask) ? mask : NULL;
    exam.picture = &picture;
    exam.range = range;
    exam.scene = trial->entry->scene;
    const kt_overrides overrides = kt_overrides_for(&trial->renderer->overrides, exam.scene);
    exam.overrides = &overrides;
    const kt_verdict verdict =
        kt_examine(trial->renderer->context, &exam, &check->comparison, trial->why);
    check->compared = verdict != KT_TROUBLE;
    kt_status status = verdict == KT_MATCH ? KT_STATUS_OK : KT_STATUS_TROUBLE;
    if (verdict == KT_DIFFERENT) {
        kt_comparison_describe(&check->comparison, trial->why->message, sizeof trial->why->message);
        if (keep(trial, KT_SHOT_EXPECTED, exam.expected) &&
            keep(trial, KT_SHOT_ACTUAL, exam.actual) && keep(trial, KT_SHOT_DIFF, &picture) &&
            (!range->pixels ||
             (keep(trial, KT_SHOT_LOW, range) && keep(trial, KT_SHOT_HIGH, range + 1)))) {
            status = failure;
        }
    } else if (verdict == KT_TROUBLE && picture.pixels) {
        // It shows the region that cannot be judged.
        (void)(keep(trial, KT_SHOT_ACTUAL, exam.actual) && keep(trial, KT_SHOT_DIFF, &picture));
    }
    kt_image_free(&picture);
    kt_image_free(range);
    kt_image_free(range + 1);
    free(mask);
    return status;
}

static void explain_change(kt_trial *trial) {
    const kt_image *golden = &trial->golden;
    // Those from before the version was recorded were drawn by the first.
    const uint32_t then = golden->rendering_version ? golden->rendering_version : 1;
    const uint32_t now = trial->current.rendering_version;
    const bool edited = strcmp(golden->inputs_hash, trial->current.inputs_hash) != 0;
    kt_cause *cause = &trial->result->check.cause;
    kt_error *why = trial->why;
    if (!golden->inputs_hash[0]) {
        kt_error_set(why, "the golden image has no hash to tell what changed: %s", why->message);
    } else if (then == now) {
        *cause = edited ? KT_CAUSE_INPUTS : KT_CAUSE_RENDERING;
        kt_error_set(why, "%s: %s",
                     edited ? "the inputs changed" : "the rendering changed, from the same inputs",
                     why->message);
    } else {
        *cause = edited ? KT_CAUSE_INPUTS : KT_CAUSE_RULES;
        kt_error_set(why,
                     "%s (the golden image has rendering version %u, and this Karat %u; %s): %s",
                     edited ? "the inputs changed, and so did Karat's rules"
                            : "Karat's rules changed, not the scene",
                     then, now, then < now ? "see its changelog" : "upgrade it", why->message);
    }
}

// Puts the rendering on whichever side the exam leaves open, in the form of the other side.
static kt_status examine_rendering(kt_trial *trial, kt_exam exam, bool masked, kt_status failure) {
    exam.stored = exam.expected ? exam.expected : exam.actual;
    exam.rendering = &trial->current;
    kt_image alike;
    if (!kt_rendering_like(&alike, exam.rendering, exam.stored, trial->why)) {
        return KT_STATUS_TROUBLE;
    }
    *(exam.expected ? &exam.actual : &exam.expected) = &alike;
    const kt_status status = examine(trial, exam, masked, failure);
    kt_image_free(&alike);
    return status;
}

static kt_status check_golden(kt_trial *trial, bool masked) {
    const char *path = trial->entry->golden;
    if (is_absent(path)) {
        kt_error_set(trial->why, "%s: the golden image is missing; --update writes it", path);
        return keep(trial, KT_SHOT_ACTUAL, &trial->current) ? KT_STATUS_NEW : KT_STATUS_TROUBLE;
    }
    if (!kt_image_read_png(&trial->golden, path, trial->why)) {
        return KT_STATUS_TROUBLE;
    }
    kt_exam exam = {.expected = &trial->golden, .tolerance = trial->suite->desc->tolerance};
    if (!trial->entry->scene) {
        exam.actual = &trial->current;
        return examine(trial, exam, masked, KT_STATUS_CHANGED);
    }
    const kt_status status = examine_rendering(trial, exam, masked, KT_STATUS_CHANGED);
    if (status == KT_STATUS_CHANGED) {
        explain_change(trial);
    }
    return status;
}

// Turns the outcome of a scene that is listed as failing.
static kt_status expect(kt_trial *trial, const kt_expectation *rule, kt_status status) {
    if (!rule) {
        return status;
    }
    if (status != KT_STATUS_OK) {
        return KT_STATUS_EXPECTED_FAILURE;
    }
    return ENDS_AS(KT_STATUS_UNEXPECTED_PASS, trial, "it passes, but %s:%u says that it fails",
                   trial->suite->desc->expectations, rule->line);
}

// Trouble with the suite's own files is never what a backend is expected to have.
static kt_status expect_unless_trouble(kt_trial *trial, const kt_expectation *rule,
                                       kt_status status) {
    return kt_status_verdict(status) == KT_TROUBLE ? status : expect(trial, rule, status);
}

static bool lacks_image(const kt_trial *trial) {
    const char *folder = trial->suite->desc->images;
    char *path = folder ? kt_path_join(folder, trial->entry->name, ".png") : NULL;
    const bool absent = path && is_absent(path);
    free(path);
    return absent;
}

// A backend is judged by its drawing, so it may save its target's bytes as they are.
static bool choose_reading(kt_image *image, const kt_image *rendering, kt_error *error) {
    if (!image->alpha || image->matte.mixed || !rendering->alpha) {
        return true;
    }
    kt_image straight;
    kt_difference from_drawn, from_straight;
    if (!kt_rendering_like(&straight, rendering, image, error)) {
        return false;
    }
    (void)kt_image_compare(rendering, image, &from_drawn);
    (void)kt_image_compare(&straight, image, &from_straight);
    image->matte = from_drawn.psnr > from_straight.psnr ? rendering->matte : image->matte;
    kt_image_free(&straight);
    return true;
}

static kt_status judge_backend(kt_trial *trial, const kt_expectation *rule) {
    const kt_backend *backend = &trial->renderer->backend;
    const kt_frame *frame = kt_input_frame(trial->input, NULL, trial->why);
    if (!frame) {
        return KT_STATUS_TROUBLE;
    }
    kt_image image;
    const kt_outcome outcome =
        kt_backend_render(backend, trial->entry->name, frame, &image, trial->why);
    if (outcome == KT_UNSUPPORTED) {
        return KT_STATUS_SKIPPED;
    }
    if (outcome == KT_FAILED) {
        return expect(trial, rule, lacks_image(trial) ? KT_STATUS_MISSING : KT_STATUS_TROUBLE);
    }
    image.alpha |= !backend->read_image;
    const kt_exam exam = {.actual = &image,
                          .frame = frame,
                          .backend = backend,
                          .profile = trial->suite->desc->profile};
    const kt_status status = choose_reading(&image, &trial->current, trial->why)
                                 ? examine_rendering(trial, exam, true, KT_STATUS_OUT_OF_RANGE)
                                 : KT_STATUS_TROUBLE;
    kt_image_free(&image);
    return expect_unless_trouble(trial, rule, status);
}

static bool is_altered(const kt_trial *trial) {
    const kt_overrides *overrides = &trial->renderer->overrides;
    return overrides->width || overrides->height || overrides->assignment_count ||
           overrides->uniform_count || overrides->texture_count || overrides->replacement_count;
}

// A sound frame that refuses the overrides must not spoil a run over the scenes beside it.
static bool is_fixed_frame(const kt_trial *trial) {
    const char *path = trial->entry->scene;
    if (trial->input || !path || !is_altered(trial) || !kt_path_is_frame(path)) {
        return false;
    }
    kt_frame_file *file = kt_frame_file_open(path, &trial->renderer->shaders, NULL);
    const bool sound = file != NULL;
    kt_frame_file_close(file);
    return sound;
}

// The golden image vouches for the scene before a backend is judged by it, unless overrides have
// made it another scene. A capture needs none.
static kt_status check_backend(kt_trial *trial, const kt_expectation *rule) {
    const kt_frame *frame =
        kt_path_is_frame(trial->entry->scene) ? kt_input_frame(trial->input, NULL, NULL) : NULL;
    const bool stands_alone =
        frame && kt_frame_is_capture(frame) && is_absent(trial->entry->golden);
    const kt_status status =
        is_altered(trial) || stands_alone ? KT_STATUS_OK : check_golden(trial, false);
    if (status == KT_STATUS_CHANGED) {
        kt_error_set(trial->why, "Karat's own image differs, so the backend was not judged: %s",
                     trial->why->message);
    }
    if (status != KT_STATUS_OK) {
        return status;
    }
    trial->result->check.compared = false;
    return judge_backend(trial, rule);
}

// Only the hash tells a golden image from a texture.
static kt_status check_stray(kt_trial *trial) {
    const char *path = trial->entry->golden;
    trial->result->silent =
        !kt_image_read_png(&trial->golden, path, trial->why) || !trial->golden.inputs_hash[0];
    return ENDS_AS(KT_STATUS_ORPHANED, trial, "%s has no scene: delete it if that is gone for good",
                   path);
}

static kt_status check_entry(kt_trial *trial) {
    const kt_suite_desc *desc = trial->suite->desc;
    const kt_entry *entry = trial->entry;
    const kt_expectation *rule = kt_expectations_find(&trial->suite->expectations, entry->name);
    if (rule && rule->skip) {
        return ENDS_AS(KT_STATUS_SKIPPED, trial, "%s:%u says to skip it", desc->expectations,
                       rule->line);
    }
    if (desc->pairs && !entry->actual) {
        kt_error_set(trial->why, "%s holds no image for %s", desc->pairs, entry->golden);
        return expect(trial, rule, KT_STATUS_MISSING);
    }
    if (desc->mode != KT_SUITE_CHECK) {
        return kt_trial_accept(trial);
    }
    if (!kt_trial_load_current(trial)) {
        return is_fixed_frame(trial) ? KT_STATUS_SKIPPED : KT_STATUS_TROUBLE;
    }
    return desc->pairs || trial->renderer->backend.reference
               ? expect_unless_trouble(trial, rule, check_golden(trial, true))
               : check_backend(trial, rule);
}

// Warnings decide nothing, so they are dropped when memory runs out.
static char *warnings_of(const kt_trial *trial) {
    const kt_scene *scene = trial->input ? kt_input_scene(trial->input) : NULL;
    const char *const *notes = scene          ? kt_scene_bake_notes(scene)
                               : trial->input ? kt_input_notes(trial->input)
                                              : NULL;
    const bool blank = trial->blank && trial->result->check.status == KT_STATUS_WRITTEN;
    char *text = NULL;
    size_t size;
    FILE *stream = blank || (notes && *notes) ? open_memstream(&text, &size) : NULL;
    if (stream) {
        for (; notes && *notes; notes++) {
            (void)fprintf(stream, "%s\n", *notes);
        }
        if (blank) {
            (void)fprintf(stream, "%s: " KT_NOTHING_SHOWS "\n", trial->entry->scene);
        }
        (void)fclose(stream);
    }
    return text;
}

static bool copy_ignored(kt_trial *trial) {
    const kt_scene *scene = trial->input ? kt_input_scene(trial->input) : NULL;
    const char *const *names = scene ? kt_scene_ignored_names(scene) : NULL;
    if (!names || !*names) {
        return true;
    }
    trial->result->ignored = kt_words_fill((char *const *)names, &(kt_placeholder){0});
    trial->result->check.ignored = (const char *const *)trial->result->ignored;
    return trial->result->ignored || KT_FAIL(trial->why, "out of memory");
}

void kt_trial_run(kt_suite *suite, const kt_renderer *renderer, const kt_entry *entry,
                  kt_result *result) {
    kt_check *check = &result->check;
    kt_trial trial = {suite, renderer, entry, result, .why = &check->explanation};
    const bool stray = !entry->scene && !suite->desc->pairs;
    if (suite->desc->mode != KT_SUITE_APPROVE) {
        kt_failures_forget(&suite->failures, entry->name);
    } else if (stray || !kt_failures_hold(&suite->failures, entry->name)) {
        result->silent = true;
        return;
    }
    check->status = stray ? check_stray(&trial) : check_entry(&trial);
    check->status = copy_ignored(&trial) ? check->status : KT_STATUS_TROUBLE;
    check->verdict = kt_status_verdict(check->status);
    check->warnings = result->warnings = warnings_of(&trial);
    check->name = entry->name;
    check->scene = entry->scene;
    check->golden = entry->golden;
    check->expected = result->shots[KT_SHOT_EXPECTED];
    check->actual = result->shots[KT_SHOT_ACTUAL];
    check->picture = result->shots[KT_SHOT_DIFF];
    check->low = result->shots[KT_SHOT_LOW];
    check->high = result->shots[KT_SHOT_HIGH];
    if (check->status == KT_STATUS_OK || check->status == KT_STATUS_WRITTEN) {
        check->explanation.message[0] = '\0';
    }
    kt_image_free(&trial.current);
    kt_image_free(&trial.golden);
    kt_input_close(trial.input);
}
