#include "expectations.h"

#include "base/base.h"
#include "selection.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_BYTES = 1 << 24, VERB_BYTES = 4 };

static const char blanks[] = " \t";

// Cuts off the comment and the blanks at both ends.
static char *trim(char *line) {
    line += strspn(line, blanks);
    char *end = line;
    while (*end && !(*end == '#' && (end == line || strchr(blanks, end[-1])))) {
        end++;
    }
    while (end > line && strchr(blanks, end[-1])) {
        end--;
    }
    *end = '\0';
    return line;
}

static bool parse_rule(const char *line, kt_expectation *rule) {
    rule->skip = strncasecmp(line, "skip", VERB_BYTES) == 0;
    if (!rule->skip && strncasecmp(line, "fail", VERB_BYTES) != 0) {
        return false;
    }
    const size_t gap = strspn(line + VERB_BYTES, blanks);
    rule->pattern = line + VERB_BYTES + gap;
    return gap > 0;
}

bool kt_expectations_read(kt_expectations *list, const char *path, kt_error *error) {
    *list = (kt_expectations){0};
    char *text = kt_text_read(path, MAX_BYTES, &list->text, error);
    if (!text) {
        return false;
    }
    list->rules = calloc(list->text.size / VERB_BYTES + 1, sizeof *list->rules);
    if (!list->rules) {
        return KT_FAIL(error, "out of memory");
    }
    for (uint32_t number = 1; *text; number++) {
        const char *line = trim(kt_line_cut(&text));
        list->rules[list->count].line = number;
        if (*line && !parse_rule(line, &list->rules[list->count++])) {
            return KT_FAIL(error, "%s:%u: \"%s\" is neither \"fail NAME\" nor \"skip NAME\"", path,
                           number, line);
        }
    }
    return true;
}

const kt_expectation *kt_expectations_find(const kt_expectations *list, const char *name) {
    for (size_t i = list->count; i-- > 0;) {
        if (kt_name_matches(list->rules[i].pattern, name)) {
            return &list->rules[i];
        }
    }
    return NULL;
}

void kt_expectations_free(kt_expectations *list) {
    free(list->text.data);
    free(list->rules);
    *list = (kt_expectations){0};
}
