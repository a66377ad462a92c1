// One page that holds its style, its script and its images. Results are data for that script.
#include "formats.h"

#include "page.inc"

#include <stdlib.h>
#include <string.h>

// With no "<" in it, no name can end the element or start a comment.
static bool print_data(FILE *out, const char *kind, const json_t *value) {
    char *text = json_dumps(value, KT_JSON_STYLE | JSON_COMPACT);
    if (!text) {
        return false;
    }
    (void)fprintf(out, "<script type=\"application/json\" class=\"%s\">", kind);
    for (const char *next = text; *next; next++) {
        (void)(*next == '<' ? fputs("\\u003C", out) : fputc(*next, out));
    }
    (void)fputs("</script>\n", out);
    free(text);
    return true;
}

static void print_base64(FILE *out, const uint8_t *data, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    flockfile(out);
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t k = i; k < i + 3; k++) {
            group = group << 8 | (k < size ? data[k] : 0);
        }
        for (size_t k = 0; k < 4; k++) {
            (void)putc_unlocked(i + k <= size ? digits[group >> (18 - 6 * k) & 63] : '=', out);
        }
    }
    funlockfile(out);
}

// A merge may run where the images are not, and then the page says so.
static void print_image(FILE *out, const json_t *result, const char *key) {
    kt_bytes file = {0};
    kt_error ignored;
    const char *path = kt_text_at(result, key);
    if (*path && kt_file_read(path, INT32_MAX, &file, &ignored) && file.size > 4 &&
        memcmp(file.data, "\x89PNG", 4) == 0) {
        (void)fprintf(out, "<script type=\"text/plain\" class=\"%s\">", key);
        print_base64(out, file.data, file.size);
        (void)fputs("</script>\n", out);
    }
    free(file.data);
}

static void begin(FILE *out) {
    (void)fprintf(out, "%s<style>\n%s</style>\n", page_html, page_css);
}

static bool add(FILE *out, const json_t *result, bool first) {
    if (first) {
        begin(out);
    }
    (void)fputs("<div hidden class=\"record\">\n", out);
    const bool printed = print_data(out, "result", result);
    print_image(out, result, "expected_image");
    print_image(out, result, "actual_image");
    print_image(out, result, "diff_image");
    print_image(out, result, "low_image");
    print_image(out, result, "high_image");
    (void)fputs("</div>\n", out);
    return printed;
}

static bool finish(FILE *out, const json_t *summary, const kt_suite_totals *totals, bool first) {
    (void)totals;
    if (first) {
        begin(out);
    }
    const bool printed = print_data(out, "summary", summary);
    (void)fprintf(out, "<script>\n%s</script>\n", page_js);
    return printed;
}

const kt_format_writer kt_html_writer = {.add = add, .finish = finish, .mark = "<title>Karat"};
