#include "suites.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const kt_flag update = {"--update", NULL, "write the missing and changed golden images"};
static const kt_flag name = {"--name", "PATTERN", "only these scenes or folders; repeatable"};
static const kt_flag tag = {"--tag", "TAG", "only scenes with this tag or folder; repeatable"};
static const kt_flag exclude = {"--exclude", "PATTERN", "not these scenes or folders; repeatable"};
static const kt_flag shard = {"--shard", "I/N",
                              "only part I of N; \"karat merge\" joins the parts"};
static const kt_flag jobs = {"--jobs", "N", "scenes at a time (one for each thread)"};
static const kt_flag images = {"--images", "FOLDER", "judge FOLDER/NAME.png for each scene"};
static const kt_flag command = {"--command", "TEMPLATE",
                                "judge what a program makes of {frame} at {output}"};
static const kt_flag time_limit = {"--time-limit", "SECONDS", "for each run of that program (60)"};
static const kt_flag expect = {"--expect", "FILE", "a list of \"fail NAME\" and \"skip NAME\""};
static const kt_flag masks = {"--masks", "FOLDER", "ignore what is not black in FOLDER/NAME.png"};

enum { MAX_SHARDS = 1000000, MAX_SECONDS = 86400 };

static void add(void *report, const kt_check *check) {
    const char *line = check->warnings;
    for (const char *end; line && (end = strchr(line, '\n')); line = end + 1) {
        (void)fprintf(stderr, "karat: warning: %.*s\n", (int)(end - line), line);
    }
    kt_report_add(report, check);
}

static void add_with_progress(void *report, const kt_check *check) {
    kt_progress_erase();
    add(report, check);
    kt_progress_show(check->position, check->total);
}

static bool read_numbers(const kt_options *options, kt_suite_desc *desc, kt_error *error) {
    const char *part = kt_flag_text(options, &shard);
    kt_selection *selection = &desc->selection;
    if (part && !kt_parse_pair(part, "/", MAX_SHARDS, &selection->shard, &selection->shards)) {
        return KT_FAIL(error, "--shard: \"%s\" is not a part such as 1/4, counted from 1", part);
    }
    uint32_t seconds = 0;
    const bool valid = kt_flag_number(options, &time_limit, 1, MAX_SECONDS, &seconds, error) &&
                       kt_flag_number(options, &jobs, 1, KT_MAX_THREADS, &desc->jobs, error) &&
                       kt_read_profile(options, &desc->profile, error) &&
                       kt_read_tolerance(options, &desc->tolerance, error);
    desc->command.time_limit = seconds;
    return valid &&
           (!seconds || desc->command.command || KT_FAIL(error, "--time-limit is for --command"));
}

// Someone with a backend and no scenes of their own gets Karat's.
static bool read_folder(const kt_options *options, kt_suite_desc *desc, char own[PATH_MAX],
                        kt_error *error) {
    const bool outside = desc->images || desc->command.command;
    if (options->gl && (outside || desc->pairs)) {
        return KT_FAIL(error, "--backend gl excludes --images, --command and --pairs");
    }
    desc->folder = options->operand_count > 0 ? options->operands[0] : own;
    if (options->operand_count > 0) {
        return true;
    }
    return options->gl || outside
               ? kt_find_own_suite(own, error)
               : KT_FAIL(error, "an argument is missing; usage: %s", kt_test_command.usage);
}

static const char *subject_of(const kt_renderer *renderer, const kt_suite_desc *desc) {
    const char *folder = desc->images ? desc->images : desc->pairs;
    return folder ? folder : desc->command.command ? desc->command.command : renderer->backend.name;
}

static kt_verdict run_and_report(const kt_options *options, const kt_renderer *renderer,
                                 kt_suite_desc *desc, kt_error *error) {
    kt_report *report = kt_open_reports(options, desc->folder, subject_of(renderer, desc), error);
    // The bar would erase part of the JSON, whose lines are left open.
    const bool progress =
        isatty(STDERR_FILENO) && !((options->given & KT_OPTION_JSON) && isatty(STDOUT_FILENO));
    desc->report = progress ? add_with_progress : add;
    desc->user = report;
    kt_suite_totals totals;
    bool done = report && kt_suite_run(renderer, desc, &totals, error);
    if (progress) {
        kt_progress_erase();
    }
    done = done && kt_report_finish(report, &totals, error);
    kt_report_close(report);
    return done ? totals.verdict : KT_TROUBLE;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char **names = kt_flag_list(options, &name), **tags = kt_flag_list(options, &tag);
    const char **excluded = kt_flag_list(options, &exclude);
    kt_suite_desc desc = {
        .failures = kt_flag_text(options, &kt_failures_flag),
        .mode = kt_flag_text(options, &update) ? KT_SUITE_UPDATE : KT_SUITE_CHECK,
        .selection = {.names = names, .tags = tags, .excluded = excluded},
        .jobs = kt_context_threads(renderer->context),
        .images = kt_flag_text(options, &images),
        .command = {kt_flag_text(options, &command), .shaders = renderer->shaders},
        .pairs = kt_flag_text(options, &kt_pairs_flag),
        .expectations = kt_flag_text(options, &expect),
        .masks = kt_flag_text(options, &masks),
        .files = kt_flag_text(options, &kt_files_flag)};
    char own[PATH_MAX];
    kt_verdict verdict = KT_TROUBLE;
    if (((names && tags && excluded) || KT_FAIL(error, "out of memory")) &&
        read_numbers(options, &desc, error) && read_folder(options, &desc, own, error)) {
        verdict = run_and_report(options, renderer, &desc, error);
    }
    free(names);
    free(tags);
    free(excluded);
    return verdict;
}

const kt_command kt_test_command = {
    .name = "test",
    .usage = "karat test DIR",
    .summary = "Check each NAME.xml under a folder against its NAME.png, or judge a backend by it.",
    .example = "karat test scenes --backend gl --html report.html",
    .optional_operands = 1,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_BACKEND | KT_OPTION_JSON,
    .flags = KT_FLAGS(&update, &kt_files_flag, &name, &tag, &exclude, &shard, &jobs, &images,
                      &command, &time_limit, &kt_profile_flag, &expect, &masks, &kt_pairs_flag,
                      &kt_tolerance_flag, &kt_failures_flag, &kt_junit_flag, &kt_html_flag),
    .start = kt_withdraw_reports,
    .run = run};
