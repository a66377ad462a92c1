// Checks that a run makes sense, and sets it up.
#include "crew.h"
#include "status.h"

#include "base/base.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

static bool is_judged(const kt_renderer *renderer, const kt_suite_desc *desc) {
    return !desc->pairs && (desc->images || desc->command.command || !renderer->backend.reference);
}

static bool has_one_source(const kt_renderer *renderer, const kt_suite_desc *desc,
                           kt_error *error) {
    const int others = !!desc->images + !!desc->command.command + !!desc->pairs;
    const bool judged = is_judged(renderer, desc);
    const char *actuals = desc->pairs ? desc->pairs : desc->images;
    if (others > 1) {
        return KT_FAIL(error, "choose one of --images, --command and --pairs");
    }
    if (judged && desc->mode != KT_SUITE_CHECK) {
        return KT_FAIL(error,
                       "--update needs --backend cpu: golden images come from the reference");
    }
    if (desc->files && desc->pairs) {
        return KT_FAIL(error, "choose one of --files and --pairs");
    }
    if (desc->tolerance > 0 && !desc->pairs) {
        return KT_FAIL(error, "--tolerance is for --pairs: a scene has legal ranges");
    }
    if (desc->profile != KT_PROFILE_AUTOMATIC && !judged) {
        return KT_FAIL(error, "--profile is for --backend gl, --images and --command");
    }
    if (actuals && kt_same_file(actuals, desc->folder)) {
        return KT_FAIL(error, "%s would be compared with itself", actuals);
    }
    if (desc->pairs && (kt_path_is_inside(desc->pairs, desc->folder) ||
                        kt_path_is_inside(desc->folder, desc->pairs))) {
        return KT_FAIL(error, "neither of %s and %s may hold the other", desc->folder, desc->pairs);
    }
    return true;
}

static bool is_sound(const kt_renderer *renderer, const kt_suite_desc *desc, kt_error *error) {
    const kt_selection *selection = &desc->selection;
    struct stat status;
    if (selection->shards > 0 && (selection->shard < 1 || selection->shard > selection->shards)) {
        return KT_FAIL(error, "there is no shard %u of %u", selection->shard, selection->shards);
    }
    if (desc->masks && (stat(desc->masks, &status) != 0 || !S_ISDIR(status.st_mode))) {
        return KT_FAIL(error, "%s: there is no such folder of masks", desc->masks);
    }
    return has_one_source(renderer, desc, error);
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return XXH64(text ? text : "", text ? strlen(text) : 0, hash);
}

static uint64_t with_arrangement(uint64_t hash, const kt_overrides *overrides) {
    const kt_arrangement *wish = &overrides->arrangement;
    const float numbers[] = {wish->has_view, wish->azimuth, wish->elevation,  wish->turn,
                             wish->animated, wish->time,    wish->transparent};
    return with_text(with_text(XXH64(numbers, sizeof numbers, hash), wish->up), wish->variant);
}

// What the shards of one run must share. Paths and drivers may differ between their machines.
static uint64_t with_settings(uint64_t hash, const kt_renderer *renderer,
                              const kt_suite_desc *desc) {
    const kt_overrides *overrides = &renderer->overrides;
    const double settings[] = {is_judged(renderer, desc),
                               !!desc->images,
                               !!desc->command.command,
                               !!desc->pairs,
                               desc->profile,
                               desc->tolerance,
                               overrides->width,
                               overrides->height};
    hash = with_arrangement(XXH64(settings, sizeof settings, hash), overrides);
    for (uint32_t i = 0; i < overrides->assignment_count; i++) {
        hash = with_text(hash, overrides->assignments[i]);
    }
    for (uint32_t i = 0; i < overrides->uniform_count; i++) {
        hash = XXH64(overrides->uniforms[i], strlen(overrides->uniforms[i]), hash);
    }
    for (uint32_t i = 0; i < overrides->texture_count; i++) {
        hash = XXH64(overrides->textures[i], strlen(overrides->textures[i]), hash);
    }
    for (uint32_t i = 0; i < overrides->replacement_count; i++) {
        hash = with_text(hash, overrides->replacements[i]);
    }
    return hash;
}

static uint64_t with_path(uint64_t hash, const char *path) {
    char whole[PATH_MAX];
    return with_text(hash, path && realpath(path, whole) ? whole : path);
}

static kt_run_id id_of(const kt_renderer *renderer, const kt_suite_desc *desc) {
    uint64_t subject = with_path(with_path(with_path(0, desc->folder), desc->images), desc->pairs);
    subject = with_text(subject, desc->command.command);
    subject = with_text(subject, renderer->backend.reference ? NULL : renderer->backend.name);
    const uint64_t shaders = with_path(with_path(0, desc->masks), renderer->overrides.shader_file);
    return (kt_run_id){(uint32_t)subject, (uint32_t)with_settings(shaders, renderer, desc)};
}

bool kt_suite_run(const kt_renderer *renderer, const kt_suite_desc *desc, kt_suite_totals *totals,
                  kt_error *error) {
    KT_STANDARD_MODE;
    const bool whole = desc->selection.shards == 0;
    *totals = (kt_suite_totals){.shard = whole ? 1 : desc->selection.shard,
                                .shards = whole ? 1 : desc->selection.shards};
    if (!is_sound(renderer, desc, error)) {
        return false;
    }
    kt_suite suite = {.desc = desc};
    kt_chosen chosen = {0};
    const bool ran = kt_folder_begin(&suite.folder, renderer, desc, error) &&
                     kt_listing_choose(&suite.folder.listing, renderer, desc, &chosen, error) &&
                     (!desc->expectations ||
                      kt_expectations_read(&suite.expectations, desc->expectations, error)) &&
                     kt_failures_open(&suite.failures, desc, id_of(renderer, desc), error) &&
                     kt_crew_run(&suite, renderer, &chosen, totals, error);
    totals->fingerprint = with_settings(chosen.fingerprint, renderer, desc);
    kt_suite_conclude(totals);
    free(chosen.entries);
    kt_failures_close(&suite.failures);
    kt_expectations_free(&suite.expectations);
    kt_folder_end(&suite.folder);
    return ran;
}
