// Text in memory.
#include "base/base.h"
#include "trace.h"

#include <stdlib.h>
#include <string.h>

bool kt_page_open(kt_page *page, bool exact, kt_error *error) {
    *page = (kt_page){.exact = exact};
    page->stream = open_memstream(&page->text, &page->size);
    return page->stream || KT_FAIL(error, "out of memory");
}

char *kt_page_close(kt_page *page, kt_error *error) {
    if (!kt_text_finish(page->stream, &page->text)) {
        kt_error_set(error, "out of memory");
    }
    return page->text;
}

static int write_float(kt_page *page, float value) {
    char text[32];
    int digits = 5;
    do {
        (void)snprintf(text, sizeof text, "%.*g", digits++, (double)value);
    } while (page->exact && digits <= 9 && strtof(text, NULL) != value);
    return fprintf(page->stream, "%s", text);
}

static int write_single(kt_page *page, const json_t *value) {
    if (json_is_real(value)) {
        return write_float(page, (float)json_real_value(value));
    }
    if (json_is_integer(value)) {
        return fprintf(page->stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
    const char *word = json_is_boolean(value) ? (json_is_true(value) ? "true" : "false") : "none";
    return fprintf(page->stream, "%s", json_is_string(value) ? json_string_value(value) : word);
}

int kt_page_value(kt_page *page, const json_t *value) {
    if (!json_is_array(value)) {
        return write_single(page, value);
    }
    int width = 0;
    for (size_t index = 0; index < json_array_size(value); index++) {
        width += fprintf(page->stream, "%s", index ? " " : "");
        width += write_single(page, json_array_get(value, index));
    }
    return width;
}

int kt_page_fill(kt_page *page, const char *pattern, const json_t *object) {
    int width = 0;
    for (const char *open; (open = strchr(pattern, '{')) != NULL;) {
        const size_t length = strcspn(open + 1, "}");
        width += fprintf(page->stream, "%.*s", (int)(open - pattern), pattern);
        width += kt_page_value(page, json_object_getn(object, open + 1, length));
        pattern = open + length + 2;
    }
    return width + fprintf(page->stream, "%s", pattern);
}

void kt_page_place(kt_page *page, const json_t *step) {
    const char *file = kt_text_at(step, "file"), *slash = strrchr(file, '/');
    KT_SAY(page, "%s", slash ? slash + 1 : file);
    if (kt_number_at(step, "line") != 0) {
        KT_SAY(page, ":%.0f", kt_number_at(step, "line"));
    }
}
