// Turning the words of a command line into numbers and choices.
#include "options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool kt_choose(const char *kind, const char *word, const char *const *names, size_t count,
               size_t *index, kt_error *error) {
    for (*index = 0; *index < count; ++*index) {
        if (strcmp(word, names[*index]) == 0) {
            return true;
        }
    }
    return KT_FAIL(error, "unknown %s \"%s\"; did you mean \"%s\"?", kind, word,
                   kt_nearest_name(word, names, count));
}

// Reads a number and moves past it.
static bool take_number(const char **text, uint32_t least, uint32_t most, uint32_t *number) {
    char *end;
    const unsigned long long value = strtoull(*text, &end, 10);
    const bool valid = **text >= '0' && **text <= '9' && value >= least && value <= most;
    *number = (uint32_t)value;
    *text = end;
    return valid;
}

bool kt_parse_number(const char *text, uint32_t least, uint32_t most, uint32_t *number,
                     kt_error *error) {
    const char *rest = text;
    return (take_number(&rest, least, most, number) && !*rest) ||
           KT_FAIL(error, "\"%s\" is not a whole number from %u to %u", text, least, most);
}

bool kt_parse_pair(const char *text, const char *separators, uint32_t most, uint32_t *first,
                   uint32_t *second) {
    if (!take_number(&text, 1, most, first) || !*text || !strchr(separators, *text)) {
        return false;
    }
    text++;
    return take_number(&text, 1, most, second) && !*text;
}

bool kt_parse_floats(const char *text, float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtof(text, &end);
        const bool last = i + 1 == count;
        if (end == text || !isfinite(numbers[i]) || (last ? *end : !*end || !strchr(":, ", *end))) {
            return false;
        }
        text = end + 1;
    }
    return true;
}

const char *kt_flag_text(const kt_options *options, const kt_flag *flag) {
    for (size_t i = options->use_count; i-- > 0;) {
        if (options->used[i] == flag) {
            return options->values[i];
        }
    }
    return NULL;
}

const char **kt_flag_list(const kt_options *options, const kt_flag *flag) {
    const char **list = calloc(options->use_count + 1, sizeof *list);
    for (size_t i = 0, count = 0; list && i < options->use_count; i++) {
        if (options->used[i] == flag) {
            list[count++] = options->values[i];
        }
    }
    return list;
}

bool kt_flag_number(const kt_options *options, const kt_flag *flag, uint32_t least, uint32_t most,
                    uint32_t *number, kt_error *error) {
    const char *text = kt_flag_text(options, flag);
    return !text || kt_parse_number(text, least, most, number, error) ||
           KT_FAIL(error, "%s: %s", flag->name, error->message);
}

bool kt_flag_choice(const kt_options *options, const kt_flag *flag, const char *const *names,
                    size_t count, size_t *index, kt_error *error) {
    const char *text = kt_flag_text(options, flag);
    return !text || kt_choose(flag->name + 2, text, names, count, index, error);
}
