// JUnit XML, as CI servers read it. A scene's folder is its class.
#include "formats.h"

#include <string.h>

// The totals lead the file, so they get a fixed room that is filled in last.
enum { TOTALS_BYTES = 96 };

static const char opening[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                              "  <testsuite name=\"karat\" ";

// The text is valid UTF-8, but XML has no way to hold most controls, U+FFFE or U+FFFF.
static void print_escaped(FILE *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const bool noncharacter =
            strncmp(text + i, "\xEF\xBF\xBE", 3) == 0 || strncmp(text + i, "\xEF\xBF\xBF", 3) == 0;
        if (strchr("&<>\"\t\n\r", text[i])) {
            (void)fprintf(out, "&#%d;", text[i]);
        } else if (noncharacter || (unsigned char)text[i] < ' ') {
            (void)fputs("&#xFFFD;", out);
            i += noncharacter ? 2 : 0;
        } else {
            (void)fputc(text[i], out);
        }
    }
}

static void print_text(FILE *out, const char *text) {
    print_escaped(out, text, strlen(text));
}

static const char *element_for(kt_status status) {
    if (kt_status_verdict(status) != KT_MATCH) {
        return kt_status_verdict(status) == KT_TROUBLE ? "error" : "failure";
    }
    return status == KT_STATUS_OK || status == KT_STATUS_WRITTEN ? NULL : "skipped";
}

static void print_outcome(FILE *out, const char *element, const char *type, const char *message,
                          const char *trace) {
    (void)fprintf(out, "      <%s type=\"%s\" message=\"", element, type);
    print_escaped(out, message, strcspn(message, "\n"));
    (void)fputs("\">", out);
    print_text(out, message);
    print_text(out, *trace ? "\n" : "");
    print_text(out, trace);
    (void)fprintf(out, "</%s>\n", element);
}

// Jenkins and GitLab show the file that is named like this.
static void print_attachment(FILE *out, const char *path) {
    if (*path) {
        (void)fputs("      <system-out>[[ATTACHMENT|", out);
        print_text(out, path);
        (void)fputs("]]</system-out>\n", out);
    }
}

static void begin(FILE *out) {
    (void)fprintf(out, "%s%*s>\n", opening, TOTALS_BYTES, "");
}

static bool add(FILE *out, const json_t *result, bool first) {
    const char *name = kt_text_at(result, "name"), *slash = strrchr(name, '/');
    const kt_status status = kt_result_status(result);
    // Whole numbers, since the locale may have another decimal point.
    const long long ms = (long long)(kt_number_at(result, "seconds") * 1000);
    if (first) {
        begin(out);
    }
    (void)fputs("    <testcase classname=\"", out);
    print_escaped(out, slash ? name : "karat", slash ? (size_t)(slash - name) : strlen("karat"));
    (void)fputs("\" name=\"", out);
    print_text(out, slash ? slash + 1 : name);
    (void)fprintf(out, "\" time=\"%lld.%03lld\">\n", ms / 1000, ms % 1000);
    const char *element = element_for(status);
    if (element) {
        print_outcome(out, element, kt_status_name(status), kt_text_at(result, "message"),
                      kt_text_at(result, "trace"));
    }
    print_attachment(out, kt_text_at(result, "diff_image"));
    (void)fputs("    </testcase>\n", out);
    return true;
}

static bool finish(FILE *out, const json_t *summary, const kt_suite_totals *totals, bool first) {
    (void)summary;
    const char *idle = kt_suite_idleness(totals);
    const uint32_t failures = kt_count_verdict(totals, KT_DIFFERENT);
    const uint32_t errors = kt_count_verdict(totals, KT_TROUBLE) + !!idle;
    const uint32_t others = kt_count_verdict(totals, KT_MATCH);
    const uint32_t passed = totals->counts[KT_STATUS_OK] + totals->counts[KT_STATUS_WRITTEN];
    if (first) {
        begin(out);
    }
    if (idle) {
        (void)fputs("    <testcase classname=\"karat\" name=\"the suite ran\">\n", out);
        print_outcome(out, "error", "trouble", idle, "");
        (void)fputs("    </testcase>\n", out);
    }
    (void)fputs("  </testsuite>\n</testsuites>\n", out);
    if (fseek(out, sizeof opening - 1, SEEK_SET) != 0) {
        return false;
    }
    (void)fprintf(out, "tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\"",
                  failures + errors + others, failures, errors, others - passed);
    return true;
}

const kt_format_writer kt_junit_writer = {
    .add = add, .finish = finish, .mark = "<testsuite name=\"karat\""};
