// Results for people at a terminal.
#include "formats.h"

#include <string.h>

static const struct {
    const char *label;
    const char *total; // NULL where the summary counts it by its verdict alone
} words[KT_STATUS_COUNT] = {
    [KT_STATUS_OK] = {"ok", NULL},
    [KT_STATUS_WRITTEN] = {"written", NULL},
    [KT_STATUS_CHANGED] = {"FAIL", NULL},
    [KT_STATUS_OUT_OF_RANGE] = {"FAIL", NULL},
    [KT_STATUS_EXPECTED_FAILURE] = {"xfail", "failed as expected"},
    [KT_STATUS_UNEXPECTED_PASS] = {"XPASS", "passed unexpectedly"},
    [KT_STATUS_SKIPPED] = {"skip", "skipped"},
    [KT_STATUS_NEW] = {"NEW", "new"},
    [KT_STATUS_MISSING] = {"MISSING", "missing"},
    [KT_STATUS_ORPHANED] = {"orphan", "orphaned"},
    [KT_STATUS_TROUBLE] = {"TROUBLE", NULL},
};

static void print_indented(FILE *out, const char *text) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        (void)fprintf(out, "        %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static bool add(FILE *out, const json_t *result, bool first) {
    (void)first;
    const kt_status status = kt_result_status(result);
    const json_t *judgement = json_object_get(result, "judgement");
    const char *actual = kt_text_at(result, "actual_image");
    const char *picture = kt_text_at(result, "diff_image");
    (void)fprintf(out, "%-8s%s", words[status].label, kt_text_at(result, "name"));
    if (json_is_object(judgement) && status == KT_STATUS_OK) {
        (void)fprintf(out, " (%s)", kt_text_at(judgement, "terms"));
    }
    (void)fputc('\n', out);
    if (status != KT_STATUS_EXPECTED_FAILURE || kt_result_is_unseen(result)) {
        if (kt_status_verdict(status) != KT_TROUBLE) {
            print_indented(out, kt_text_at(result, "message"));
        }
        print_indented(out, kt_text_at(result, "trace"));
        if (*actual) {
            (void)fprintf(out, "        see %s%s%s\n", actual, *picture ? " and " : "", picture);
        }
    }
    (void)fflush(out);
    return true;
}

// No scene is counted twice.
static bool finish(FILE *out, const json_t *summary, const kt_suite_totals *totals, bool first) {
    (void)summary, (void)first;
    const uint32_t *counts = totals->counts;
    const uint32_t written = counts[KT_STATUS_WRITTEN];
    const uint32_t different = counts[KT_STATUS_CHANGED] + counts[KT_STATUS_OUT_OF_RANGE];
    (void)fprintf(out, "%u matched, %u %s, %u error%s", counts[KT_STATUS_OK],
                  written ? written : different, written ? "written" : "different",
                  counts[KT_STATUS_TROUBLE], counts[KT_STATUS_TROUBLE] == 1 ? "" : "s");
    for (kt_status status = 0; status < KT_STATUS_COUNT; status++) {
        if (words[status].total && counts[status] > 0) {
            (void)fprintf(out, ", %u %s", counts[status], words[status].total);
        }
    }
    (void)fputc('\n', out);
    return true;
}

const kt_format_writer kt_text_writer = {.add = add, .finish = finish};

static bool add_message(FILE *out, const json_t *result, bool first) {
    (void)first;
    if (kt_status_verdict(kt_result_status(result)) == KT_TROUBLE) {
        (void)fprintf(out, "karat: %s: %s\n", kt_text_at(result, "name"),
                      kt_text_at(result, "message"));
    }
    return true;
}

static bool finish_messages(FILE *out, const json_t *summary, const kt_suite_totals *totals,
                            bool first) {
    (void)summary, (void)first;
    const char *idle = kt_suite_idleness(totals);
    if (idle) {
        (void)fprintf(out, "karat: %s, so nothing was checked\n", idle);
    }
    return true;
}

const kt_format_writer kt_message_writer = {.add = add_message, .finish = finish_messages};
