// Values to and from the text of scene files.
#include "world.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHOICE = 31, LONGEST_NUMBER = 32, FEW_NUMBERS = 32 };

static const char comma_advice[] = "a comma separates numbers, so write decimals with a point";

static bool parse_choice(const kt_property *property, const char *text, int32_t *index,
                         kt_error *error) {
    text += strspn(text, KT_BLANKS);
    size_t length = strlen(text);
    while (length && strchr(KT_BLANKS, text[length - 1])) {
        length--;
    }
    char word[LONGEST_CHOICE + 1] = "", all[256] = "";
    memcpy(word, text, length < LONGEST_CHOICE ? length : LONGEST_CHOICE);
    for (*index = 0; property->choices[*index]; ++*index) {
        if (kt_same_name(word, property->choices[*index])) {
            return true;
        }
    }
    kt_suggestion suggestion = {.wanted = word};
    for (const char *const *choice = property->choices; *choice; choice++) {
        kt_suggestion_offer(&suggestion, *choice);
        const size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", *choice);
    }
    return KT_FAIL(error, "unknown value '%s'; did you mean '%s'? The choices are: %s", word,
                   suggestion.nearest, all);
}

static bool parse_number(const char **cursor, float *number, kt_error *error) {
    const char *text = *cursor;
    const size_t length = strcspn(text, KT_BLANKS ",");
    char *end = NULL;
    *number = strtof(text, &end);
    *cursor = text + length;
    if (!length) {
        return KT_FAIL(error, "a number is missing before a comma");
    }
    const int shown = length < LONGEST_NUMBER ? (int)length : LONGEST_NUMBER;
    if (end != *cursor) {
        return KT_FAIL(error, "'%.*s' is not a number%s", shown, text,
                       (uint8_t)*end >= 0x80 ? ": it has a typographic space, dash or other sign"
                                             : "");
    }
    return isfinite(*number) || KT_FAIL(error, "'%.*s' is not a finite number", shown, text);
}

// "1,2,3 4,5,6" is two whole groups, but "0,5 1 1" may hold a decimal comma.
static bool parse_numbers(const char *text, uint32_t group, float *numbers, uint32_t *count,
                          kt_error *error) {
    bool bare_comma = false, blank_inside_group = false;
    for (text += strspn(text, KT_BLANKS); *text;) {
        if (!parse_number(&text, &numbers[(*count)++], error)) {
            return false;
        }
        const char *end = text;
        text += strspn(text, KT_BLANKS);
        if (*text == ',') {
            text += 1 + strspn(text + 1, KT_BLANKS);
            bare_comma |= text == end + 1 && *text;
        } else {
            blank_inside_group |= *text && *count % group;
        }
    }
    return !(bare_comma && blank_inside_group) ||
           KT_FAIL(error, "mixing commas and spaces is ambiguous: %s", comma_advice);
}

static bool set_numbers(kt_component *component, const kt_property *property, kt_value value,
                        kt_error *error) {
    if (property->type == KT_PROPERTY_INT) {
        if (value.count != 1 || value.numbers[0] != floorf(value.numbers[0])) {
            return KT_FAIL(error, "needs one whole number");
        }
        if (fabsf(value.numbers[0]) > 1e9f) {
            return KT_FAIL(error, "must be from %.7g to %.7g", (double)property->min,
                           (double)property->max);
        }
        value.integer = (int32_t)value.numbers[0];
    }
    return kt_property_set(component, property, value, error);
}

static bool has_comma_between_digits(const char *text) {
    const char *comma = strchr(text, ',');
    return comma && comma[1] >= '0' && comma[1] <= '9' && !strchr(text, '.');
}

static bool parse_numeric(kt_component *component, const kt_property *property, const char *text,
                          kt_error *error) {
    const size_t most = strlen(text) / 2 + 1;
    if (most > KT_MAX_SCENE_BYTES) {
        return KT_FAIL(error, "is longer than a scene file may be");
    }
    float few[FEW_NUMBERS];
    float *numbers = most <= FEW_NUMBERS ? few : malloc(most * sizeof(float));
    if (!numbers) {
        return KT_NO_MEMORY(error);
    }
    kt_value value = {.numbers = numbers};
    const uint32_t group = property->width > 1 ? property->width : UINT32_MAX;
    bool valid = parse_numbers(text, group, numbers, &value.count, error);
    if (valid && !set_numbers(component, property, value, error)) {
        valid = false;
        if (error && has_comma_between_digits(text)) {
            kt_error_set(error, "%s (%s)", error->message, comma_advice);
        }
    }
    if (numbers != few) {
        free(numbers);
    }
    return valid;
}

bool kt_property_parse(kt_component *component, const kt_property *property, const char *text,
                       kt_error *error) {
    KT_STANDARD_MODE;
    kt_value value = {.text = text};
    bool valid;
    if (property->choices) {
        valid = parse_choice(property, text, &value.integer, error) &&
                kt_property_set(component, property, value, error);
    } else if (property->type >= KT_PROPERTY_TEXT) {
        valid = kt_property_set(component, property, value, error);
    } else {
        valid = parse_numeric(component, property, text, error);
    }
    if (!valid && error) {
        kt_error_set(error, "<%s> %s: %s", component->type->name, property->name, error->message);
    }
    return valid;
}

// The fewest digits that read back to the same bits. "%g" drops trailing zeros by itself.
static size_t print_number(char *text, float number) {
    int length = 0;
    for (int digits = fabsf(number) < FLT_MIN ? 1 : FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        length = snprintf(text, LONGEST_NUMBER, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number) {
            break;
        }
    }
    return (size_t)length;
}

static uint32_t count_to_print(const kt_property *property, kt_value value) {
    if (property->type == KT_PROPERTY_COLOR && value.numbers[3] == 1) {
        return 3;
    }
    // Zero is spelt out because it has two signs.
    bool uniform = property->type == KT_PROPERTY_FACTORS && value.numbers[0] != 0;
    for (uint32_t i = 1; uniform && i < value.count; i++) {
        uniform = value.numbers[i] == value.numbers[0];
    }
    return uniform ? 1 : value.count;
}

char *kt_property_format(const kt_component *component, const kt_property *property) {
    KT_STANDARD_MODE;
    const kt_value value = kt_property_get(component, property);
    if (property->choices) {
        return strdup(property->choices[value.integer]);
    }
    if (property->type >= KT_PROPERTY_TEXT) {
        return strdup(value.text ? value.text : "");
    }
    const uint32_t count = count_to_print(property, value);
    char *text = calloc((size_t)count + 1, LONGEST_NUMBER);
    if (text && property->type == KT_PROPERTY_INT) {
        snprintf(text, LONGEST_NUMBER, "%d", value.integer);
    }
    char *end = text;
    for (uint32_t i = 0; text && i < count; i++) {
        if (i) {
            *end++ = ' ';
        }
        end += print_number(end, value.numbers[i]);
    }
    return text;
}
