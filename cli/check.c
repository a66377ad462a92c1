#include "tracing.h"

#include <stdlib.h>

static const kt_flag ignore = {
    "--ignore", "KIND",
    "leave out nan, pow, derivative, uninitialised, index, edges, mediump, gl, depth-tie, "
    "shadow-edge or lanes; repeatable"};
static const kt_flag all = {"--all", NULL, "list every cause, not the first three of each kind"};

static bool wanted_hazards(const kt_options *options, uint32_t *hazards, kt_error *error) {
    const char *names[KT_HAZARD_COUNT], **words = kt_flag_list(options, &ignore);
    for (int hazard = 0; hazard < KT_HAZARD_COUNT; hazard++) {
        names[hazard] = kt_hazard_name((kt_hazard)hazard);
    }
    *hazards = (1U << KT_HAZARD_COUNT) - 1;
    bool known = words || KT_FAIL(error, "out of memory");
    for (size_t i = 0, hazard; known && words[i]; i++) {
        known = kt_choose("kind", words[i], names, KT_HAZARD_COUNT, &hazard, error);
        *hazards &= ~(1U << hazard);
    }
    free(words);
    return known;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char *path = options->operands[0];
    uint32_t hazards;
    kt_traced_input traced;
    if (!wanted_hazards(options, &hazards, error) ||
        !kt_traced_input_open(&traced, renderer, path, error)) {
        return KT_TROUBLE;
    }
    kt_audit audit = {0};
    char *text = NULL;
    if (kt_input_is_complete(traced.input, error) &&
        kt_audit_frame(traced.tracer, kt_input_scene(traced.input), hazards, &audit, error) &&
        (!(hazards >> KT_HAZARD_LANES & 1) ||
         kt_audit_lanes(&audit, traced.input, renderer, error))) {
        text = options->given & KT_OPTION_JSON
                   ? kt_audit_json(&audit, path, renderer, error)
                   : kt_audit_text(&audit, path, renderer,
                                   kt_flag_text(options, &all) ? SIZE_MAX : 3, error);
    }
    const kt_verdict verdict = !text ? KT_TROUBLE : audit.count ? KT_DIFFERENT : KT_MATCH;
    (void)fputs(text ? text : "", stdout);
    free(text);
    kt_audit_free(&audit);
    kt_traced_input_close(&traced);
    return verdict;
}

const kt_command kt_check_command = {
    .name = "check",
    .usage = "karat check INPUT",
    .summary = "Find where NaN and infinity arise, and what GPUs will not agree on.",
    .example = "karat check scene.xml --ignore shadow-edge",
    .operand_count = 1,
    .options = KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_JSON,
    .flags = KT_FLAGS(&ignore, &all),
    .run = run};
