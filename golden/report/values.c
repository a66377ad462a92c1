// Results as JSON values.
#include "formats.h"

#include "../runner/status.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *verdict_name(kt_verdict verdict) {
    static const char *const names[] = {
        [KT_MATCH] = "match", [KT_DIFFERENT] = "different", [KT_TROUBLE] = "trouble"};
    return json_string(names[verdict]);
}

static json_t *pair(uint32_t first, uint32_t second) {
    return json_pack("[ii]", (int)first, (int)second);
}

static json_t *color(const uint16_t rgba[4]) {
    return json_pack("[iiii]", rgba[0], rgba[1], rgba[2], rgba[3]);
}

static json_t *box_of(kt_rect box) {
    return json_pack("{sisisisi}", "x", box.x, "y", box.y, "width", box.width, "height",
                     box.height);
}

static json_t *figures(const kt_difference *difference) {
    json_t *bounds = json_null(), *worst = json_null();
    if (difference->count > 0) {
        bounds = box_of(difference->bounds);
        worst = json_pack("{sisisoso}", "x", (int)difference->worst.x, "y",
                          (int)difference->worst.y, "expected", color(difference->worst.expected),
                          "actual", color(difference->worst.actual));
    }
    return json_pack("{sIsisisososo}", "count", (json_int_t)difference->count, "maximum",
                     (int)difference->maximum, "full_scale", (int)difference->full_scale, "psnr",
                     isinf(difference->psnr) ? json_null() : json_real(difference->psnr), "bounds",
                     bounds, "worst", worst);
}

static json_t *difference_of(const kt_difference *difference) {
    json_t *value = json_pack(
        "{soso}", "expected_size", pair(difference->expected_width, difference->expected_height),
        "actual_size", pair(difference->actual_width, difference->actual_height));
    return kt_difference_in_size(difference) ? value : kt_json_merge(value, figures(difference));
}

static json_t *bytes_of(const uint8_t rgba[4]) {
    return color((const uint16_t[]){rgba[0], rgba[1], rgba[2], rgba[3]});
}

static json_t *text_or_null(const char *text) {
    return kt_json_text(text && text[0] ? text : NULL);
}

static json_t *judgement_of(const kt_judgement *judgement) {
    const double *bias = judgement->bias;
    json_t *bounds = json_null(), *worst = json_null();
    if (judgement->outside > 0) {
        bounds = box_of(judgement->bounds);
        worst = json_pack("{sisisisososo}", "x", (int)judgement->worst.x, "y",
                          (int)judgement->worst.y, "excess", (int)judgement->worst.excess, "low",
                          bytes_of(judgement->worst.low), "high", bytes_of(judgement->worst.high),
                          "actual", bytes_of(judgement->worst.actual));
    }
    char terms[KT_TERMS_BYTES];
    kt_judgement_terms(judgement, terms);
    const kt_capabilities *found = &judgement->capabilities;
    return json_pack(
        "{sssss{sisisbsb}sIsIsIsfs[ffff]sbsososososososo}", "profile",
        kt_profile_name(judgement->profile), "terms", terms, "capabilities", "subpixel_bits",
        (int)found->subpixel_bits, "subtexel_bits", (int)found->subtexel_bits, "own_mips",
        found->own_mips, "half_floats", found->half_floats, "judged", (json_int_t)judgement->judged,
        "outside", (json_int_t)judgement->outside, "strays", (json_int_t)judgement->strays,
        "wide_share", judgement->wide_share, "bias", bias[0], bias[1], bias[2], bias[3], "biased",
        judgement->biased, "bounds", bounds, "worst", worst, "cause",
        text_or_null(judgement->cause), "sentence", text_or_null(judgement->sentence), "evidence",
        text_or_null(judgement->evidence), "first_pass", text_or_null(judgement->first_pass),
        "first_draw", text_or_null(judgement->first_draw));
}

// `comparison` may be NULL here.
json_t *kt_json_comparison(kt_verdict verdict, const kt_comparison *comparison) {
    KT_STANDARD_MODE;
    const bool judged = comparison && comparison->judged;
    json_t *parting =
        comparison && comparison->parting[0] ? kt_json_text(comparison->parting) : NULL;
    return json_pack("{so* sosososo}", "parting", parting, "verdict", verdict_name(verdict),
                     "trace", text_or_null(comparison ? comparison->trace : NULL), "difference",
                     comparison ? difference_of(&comparison->difference) : json_null(), "judgement",
                     judged ? judgement_of(&comparison->judgement) : json_null());
}

json_t *kt_json_check(const kt_check *check) {
    static const char *const causes[] = {[KT_CAUSE_UNKNOWN] = "unknown",
                                         [KT_CAUSE_INPUTS] = "inputs",
                                         [KT_CAUSE_RENDERING] = "rendering",
                                         [KT_CAUSE_RULES] = "rules"};
    const bool telling =
        check->compared && (check->comparison.judged || check->status != KT_STATUS_OK);
    // An explanation has no room for the longest diagnosis.
    char diagnosis[KT_DESCRIPTION_BYTES] = "";
    if (check->status == KT_STATUS_OUT_OF_RANGE) {
        kt_comparison_describe(&check->comparison, diagnosis, sizeof diagnosis);
    }
    json_t *result =
        json_pack("{sosssbsoss?sosososososfso}", "name", kt_json_text(check->name), "status",
                  kt_status_name(check->status), "written", check->status == KT_STATUS_WRITTEN,
                  "message", text_or_null(diagnosis[0] ? diagnosis : check->explanation.message),
                  "changed", check->status == KT_STATUS_CHANGED ? causes[check->cause] : NULL,
                  "expected_image", kt_json_text(check->expected), "actual_image",
                  kt_json_text(check->actual), "diff_image", kt_json_text(check->picture),
                  "low_image", kt_json_text(check->low), "high_image", kt_json_text(check->high),
                  "seconds", check->seconds, "ignored", kt_json_texts(check->ignored));
    return kt_json_merge(result,
                         kt_json_comparison(check->verdict, telling ? &check->comparison : NULL));
}

uint32_t kt_count_verdict(const kt_suite_totals *totals, kt_verdict verdict) {
    uint32_t count = 0;
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        count += kt_status_verdict(status) == verdict ? totals->counts[status] : 0;
    }
    return count;
}

json_t *kt_json_summary(const char *suite, const char *backend, const kt_suite_totals *totals) {
    json_t *counts = json_object();
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        counts = kt_json_merge(
            counts, json_pack("{si}", kt_status_name(status), (int)totals->counts[status]));
    }
    char fingerprint[17];
    (void)snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, totals->fingerprint);
    return json_pack("{sisosososisisisisos{sisiss}}", "version", KT_REPORT_VERSION, "suite",
                     kt_json_text(suite), "backend", kt_json_text(backend), "verdict",
                     verdict_name(totals->verdict), "matched", (int)totals->counts[KT_STATUS_OK],
                     "written", (int)totals->counts[KT_STATUS_WRITTEN], "different",
                     (int)kt_count_verdict(totals, KT_DIFFERENT), "troubled",
                     (int)kt_count_verdict(totals, KT_TROUBLE), "counts", counts, "shard", "index",
                     (int)totals->shard, "count", (int)totals->shards, "fingerprint", fingerprint);
}

kt_status kt_result_status(const json_t *result) {
    return kt_status_named(kt_text_at(result, "status"));
}

bool kt_result_is_unseen(const json_t *result) {
    return kt_result_status(result) == KT_STATUS_EXPECTED_FAILURE &&
           !json_is_object(json_object_get(result, "difference"));
}
