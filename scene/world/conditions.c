// Whether a property has any effect, given the other values of its component.
#include "world.h"

#include <stdio.h>
#include <string.h>

static bool lists(const char *list, const char *word) {
    for (const size_t length = strlen(word); list; list = strchr(list + 1, ',')) {
        if (strncmp(list + 1, word, length) == 0 && strchr(", ", list[1 + length])) {
            return true;
        }
    }
    return false;
}

static bool holds(const kt_component *component, const char *condition) {
    char name[64];
    const size_t length = strcspn(condition, "= ");
    (void)snprintf(name, sizeof name, "%.*s", (int)length, condition);
    const kt_property *other = kt_component_find(component, name, NULL);
    if (!other || (other->optional && !kt_property_is_set(component, other))) {
        return false;
    }
    const char *list = condition + length;
    if (*list != '=') {
        return true;
    }
    char choices[128];
    (void)snprintf(choices, sizeof choices, "%.*s", (int)strcspn(list, " "), list);
    return lists(choices, other->choices[kt_property_get(component, other).integer]);
}

bool kt_property_applies(const kt_component *component, const kt_property *property) {
    for (const char *at = property->when; at && *at; at += strspn(at, " ")) {
        const bool denied = *at == '!';
        if (holds(component, at + denied) == denied) {
            return false;
        }
        at += strcspn(at, " ");
    }
    return true;
}
