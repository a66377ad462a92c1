// Joining the JSON reports of a run's shards.
#include "formats.h"

#include "../runner/status.h"

#include <stdlib.h>
#include <string.h>

typedef struct shard {
    const char *path, *fingerprint;
    json_t *root, *results;
    int index, count;
    size_t taken;
} shard;

static bool is_result(const json_t *result) {
    const double seconds = kt_number_at(result, "seconds");
    return json_is_string(json_object_get(result, "name")) &&
           kt_result_status(result) < KT_STATUS_COUNT && seconds >= 0 && seconds < 1e9;
}

static bool is_report(shard *part) {
    int version;
    bool valid = json_unpack(part->root, "{sisos{sisiss}}", "version", &version, "scenes",
                             &part->results, "shard", "index", &part->index, "count", &part->count,
                             "fingerprint", &part->fingerprint) == 0 &&
                 version == KT_REPORT_VERSION && json_is_array(part->results) && part->index >= 1 &&
                 part->index <= part->count;
    for (size_t i = 0; valid && i < json_array_size(part->results); i++) {
        valid = is_result(json_array_get(part->results, i));
    }
    return valid;
}

static bool read_shard(shard *part, const char *path, kt_error *error) {
    part->path = path;
    part->root = kt_json_load(path, INT32_MAX, 0, error);
    if (!part->root) {
        return KT_FAIL(error, "%s; did that shard finish?", error ? error->message : "");
    }
    return is_report(part) ||
           KT_FAIL(error, "%s: not a report from this release's \"karat test --json\"", path);
}

static int by_index(const void *left, const void *right) {
    const shard *a = left, *b = right;
    return a->index != b->index ? a->index - b->index : strcmp(a->path, b->path);
}

// The parts are sorted.
static bool is_one_run(const shard *parts, size_t count, kt_error *error) {
    for (const shard *part = parts + 1; part < parts + count; part++) {
        if (part->count != parts->count || strcmp(part->fingerprint, parts->fingerprint) != 0) {
            return KT_FAIL(
                error, "%s and %s are from runs with different %s", parts->path, part->path,
                part->count != parts->count ? "numbers of shards" : "scenes, backends or settings");
        }
        if (part->index == part[-1].index) {
            return KT_FAIL(error, "shard %d/%d is repeated, in %s and %s", part->index, part->count,
                           part[-1].path, part->path);
        }
    }
    size_t present = 0;
    while (present < count && parts[present].index == (int)present + 1) {
        present++;
    }
    return (int)count == parts->count ||
           KT_FAIL(error, "shard %zu/%d is missing from the %zu given", present + 1, parts->count,
                   count);
}

// Each shard is in order already.
static const json_t *take_first(shard *parts, size_t count) {
    const json_t *first = NULL;
    shard *owner = NULL;
    for (shard *part = parts; part < parts + count; part++) {
        const json_t *result = json_array_get(part->results, part->taken);
        if (result &&
            (!first || strcmp(kt_text_at(result, "name"), kt_text_at(first, "name")) < 0)) {
            first = result;
            owner = part;
        }
    }
    if (owner) {
        owner->taken++;
    }
    return first;
}

static void add_results(kt_report *report, shard *parts, size_t count, kt_suite_totals *totals) {
    *totals = (kt_suite_totals){
        .shard = 1, .shards = 1, .fingerprint = strtoull(parts->fingerprint, NULL, 16)};
    kt_report_adopt(report, parts->root);
    for (const json_t *result; (result = take_first(parts, count));) {
        totals->counts[kt_result_status(result)]++;
        totals->unseen += kt_result_is_unseen(result);
        kt_report_add_result(report, result);
    }
    kt_suite_conclude(totals);
}

bool kt_report_merge(kt_report *report, const char *const *paths, size_t count,
                     kt_suite_totals *totals, kt_error *error) {
    KT_STANDARD_MODE;
    shard *parts = count > 0 ? calloc(count, sizeof *parts) : NULL;
    if (!parts) {
        return KT_FAIL(error, "%s", count > 0 ? "out of memory" : "there is no shard to merge");
    }
    bool whole = true;
    for (size_t i = 0; whole && i < count; i++) {
        whole = read_shard(&parts[i], paths[i], error);
    }
    if (whole) {
        qsort(parts, count, sizeof *parts, by_index);
        whole = is_one_run(parts, count, error);
    }
    if (whole) {
        add_results(report, parts, count, totals);
    }
    for (size_t i = 0; i < count; i++) {
        json_decref(parts[i].root);
    }
    free(parts);
    return whole;
}
