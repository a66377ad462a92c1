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

void kt_print_float(char text[32], float value, bool exact) {
    int digits = 5;
    do {
        (void)snprintf(text, 32, "%.*g", digits++, (double)value);
    } while (exact && digits <= 9 && strtof(text, NULL) != value);
}

bool kt_json_color(const json_t *value, kt_vec4 *color) {
    float channels[4] = {0, 0, 0, 1};
    const size_t count = json_array_size(value);
    bool is_color = count == 3 || count == 4;
    for (size_t index = 0; is_color && index < count; index++) {
        const json_t *own = json_array_get(value, index);
        is_color = json_is_number(own);
        channels[index] = (float)json_number_value(own) / (json_is_integer(own) ? 255.0f : 1.0f);
    }
    *color = (kt_vec4){channels[0], channels[1], channels[2], channels[3]};
    return is_color;
}

void kt_page_title(kt_page *page, const char *title, const json_t *color) {
    kt_vec4 own;
    KT_SAY(page, page->for_tree ? "%s\t" : "  %-15s ", title);
    if (page->for_tree && kt_json_color(color, &own)) {
        KT_SAY(page, "%c%g %g %g %g ", KT_SWATCH_MARK, (double)own.x, (double)own.y, (double)own.z,
               (double)own.w);
    }
}

static int write_single(kt_page *page, const json_t *value) {
    if (json_is_real(value)) {
        char text[32];
        kt_print_float(text, (float)json_real_value(value), page->exact);
        return fprintf(page->stream, "%s", text);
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
        const char *gap = !page->for_tree                                  ? " "
                          : json_array_size(value) == 16 && index % 4 == 0 ? "\n"
                                                                           : "  ";
        width += fprintf(page->stream, "%s", index ? gap : "");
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
