// The values that are known at a stop, and the commands that print them.
#include "debugger.h"

#include <string.h>

// These two count their failures.
static int put(json_t *scope, const char *prefix, const char *name, json_t *value) {
    char key[2 * KT_NAME_BYTES];
    (void)snprintf(key, sizeof key, "%s%s", prefix, name);
    return value && !json_is_null(value) && json_object_set_nocheck(scope, key, value) != 0;
}

static int put_all(json_t *scope, const char *prefix, json_t *object) {
    int failures = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        failures += put(scope, prefix, json_object_iter_key(at), json_object_iter_value(at));
    }
    return failures;
}

static int put_results(json_t *scope, const json_t *fragment, const json_t *sample) {
    int failures = put(scope, "out.", "color", json_object_get(fragment, "color"));
    if (json_is_object(json_object_get(fragment, "blend"))) {
        failures += put(scope, "blend.", "source", json_object_get(sample, "source"));
        failures += put(scope, "blend.", "destination", json_object_get(sample, "destination"));
        failures += put(scope, "blend.", "result", json_object_get(sample, "blended"));
    }
    return failures + put(scope, "out.", "stored", json_object_get(sample, "stored"));
}

static int put_locals(json_t *scope, const kt_visit *visit, uint32_t at) {
    const kt_stop *stop = &visit->stops[at];
    const json_t *sample = kt_item_at(stop->fragment, "samples", 0);
    for (size_t index = kt_count_at(stop->fragment, "samples"); index-- > 0;) {
        const json_t *own = kt_item_at(stop->fragment, "samples", index);
        sample = json_equal(json_object_get(own, "fate"), json_object_get(stop->fragment, "fate"))
                     ? own
                     : sample;
    }
    int failures = put_all(scope, "in.",
                           stop->vertex ? json_object_get(stop->vertex, "attributes")
                                        : json_object_get(stop->fragment, "varyings"));
    failures +=
        put(scope, "", "depth", json_object_get(stop->fragment ? sample : stop->pass, "depth"));
    failures += put(scope, "", "barycentrics", json_object_get(stop->fragment, "barycentrics"));
    uint32_t first = at;
    while (stop->fragment && !stop->op && visit->stops[first].kind != KT_STOP_ENTER) {
        first--;
    }
    for (const kt_stop *each = &visit->stops[first]; each <= stop; each++) {
        if (each->tap && each->vertex == stop->vertex) {
            failures += put(scope, "", kt_name_at(each), json_object_get(each->tap, "value"));
        }
    }
    if (stop->kind == KT_STOP_RESULT) {
        failures += put(scope, "", "result", json_object_get(stop->pass, "color"));
    }
    return failures +
           (stop->kind == KT_STOP_LEAVE ? put_results(scope, stop->fragment, sample) : 0);
}

static json_t *build_scope(const kt_visit *visit, uint32_t at, bool with_uniforms) {
    const json_t *fragment = visit->stops[at].fragment;
    json_t *scope = json_object();
    int failures = !scope || put_locals(scope, visit, at);
    if (with_uniforms && !failures) {
        const json_t *light = kt_item_at(scope, "light.index", 0);
        const double index = light ? json_number_value(light) : -1;
        failures = put_all(scope, "u.", json_object_get(fragment, "uniforms"));
        if (index >= 0 && index < (double)kt_count_at(fragment, "records")) {
            failures +=
                put_all(scope, "record.",
                        json_array_get(json_object_get(fragment, "records"), (size_t)index));
        }
    }
    if (failures) {
        json_decref(scope);
    }
    return failures ? NULL : scope;
}

// Every value that is known at a stop, but for GLSL's variables.
static json_t *scope_at(const kt_visit *visit, uint32_t at) {
    return build_scope(visit, at, true);
}

static json_t *find_in(const json_t *scope, const char *name) {
    json_t *value = json_object_get(scope, name);
    kt_selector selector;
    if (!value && !strpbrk(name, ":@") && kt_selector_parse(&selector, name, NULL) &&
        selector.component >= 0) {
        value = json_array_get(json_object_getn(scope, name, selector.stem),
                               (size_t)selector.component);
    }
    return json_incref(value);
}

// A name that is only the first part of others, such as "pcf", stands for them all.
json_t *kt_values_named(const kt_visit *visit, uint32_t at, const char *name) {
    json_t *found = kt_variables_named(&visit->stops[at], name);
    if (!found || json_object_size(found) > 0) {
        return found;
    }
    json_t *scope = scope_at(visit, at), *value = find_in(scope, name);
    int failures = !scope + put(found, "", name, value);
    const size_t length = strlen(name);
    for (void *each = json_object_iter(scope); each && !value;
         each = json_object_iter_next(scope, each)) {
        const char *key = json_object_iter_key(each);
        if (strncmp(key, name, length) == 0 && key[length] == '.') {
            failures += put(found, "", key, json_object_iter_value(each));
        }
    }
    json_decref(value);
    json_decref(scope);
    if (failures) {
        json_decref(found);
    }
    return failures ? NULL : found;
}

static void add_keys(kt_name_set *set, json_t *scope) {
    for (void *at = json_object_iter(scope); at; at = json_object_iter_next(scope, at)) {
        kt_name_set_add(set, "", json_object_iter_key(at));
    }
    json_decref(scope);
}

void kt_visit_names(const kt_visit *visit, kt_name_set *set) {
    for (uint32_t at = 0; at < visit->count; at++) {
        const kt_stop *stop = &visit->stops[at];
        if (stop->op && stop->step) {
            const kt_glsl_ir *ir = stop->journey.ir;
            kt_name_set_add(set, "",
                            stop->op->code == KT_GLSL_ASSIGN
                                ? ir->assignments[stop->op->number].variable->name
                                : ir->scopes[stop->call].function);
        } else if (stop->vertex) {
            kt_name_set_add(set, "", kt_name_at(stop));
        } else if (stop->kind >= KT_STOP_LEAVE) {
            add_keys(set, scope_at(visit, at));
        }
    }
}

static bool explain_absence(const kt_debugger *self, const char *name) {
    kt_selector selector;
    if (!strstr(name, "::") && !kt_selector_parse(&selector, name, self->error)) {
        return false;
    }
    kt_name_set set = {0};
    kt_visit_names(self->visit, &set);
    add_keys(&set, scope_at(self->visit, self->visit->at));
    if (kt_current_stop(self)->op) {
        add_keys(&set, kt_variables_at(kt_current_stop(self), true));
    }
    const char *nearest = kt_name_set_nearest(&set, name);
    if (nearest && strcmp(nearest, name) == 0) {
        kt_error_set(self->error,
                     "\"%s\" has no value at this stop; \"break %s\" and \"run\" lead to it", name,
                     name);
    } else {
        kt_error_set(self->error, "no value here is named \"%s\"; did you mean \"%s\"?", name,
                     nearest ? nearest : "depth");
    }
    kt_name_set_free(&set);
    return false;
}

static void write_value(kt_page *page, const char *name, const json_t *value, bool hex) {
    KT_SAY(page, "%s =", name);
    const size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t index = 0; index < count; index++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, index) : value;
        KT_SAY(page, " ");
        if (hex && json_is_real(item)) {
            KT_SAY(page, "%a", (double)(float)json_real_value(item));
        } else if (hex && json_is_integer(item)) {
            KT_SAY(page, "%#x", (unsigned)json_integer_value(item));
        } else {
            kt_page_value(page, item);
        }
    }
    KT_SAY(page, "\n");
}

static bool print(kt_debugger *self, const char *rest, bool hex) {
    const char *name = *rest ? rest : kt_name_at(kt_current_stop(self));
    if (!*name) {
        return KT_FAIL(self->error, "print needs a name; \"info locals\" lists them");
    }
    json_t *values = kt_values_named(self->visit, self->visit->at, name);
    if (!values) {
        return KT_FAIL(self->error, "out of memory");
    }
    self->page.exact = true;
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        write_value(&self->page, json_object_iter_key(at), json_object_iter_value(at), hex);
    }
    self->page.exact = false;
    const bool found = json_object_size(values) > 0;
    json_decref(values);
    return found || explain_absence(self, name);
}

bool kt_do_print(kt_debugger *self, const char *rest) {
    return print(self, rest, false);
}

bool kt_do_print_hex(kt_debugger *self, const char *rest) {
    return print(self, rest, true);
}

json_t *kt_locals_at(const kt_visit *visit, uint32_t at) {
    const kt_stop *stop = &visit->stops[at];
    return stop->op ? kt_variables_at(stop, false) : build_scope(visit, at, false);
}

bool kt_do_info_locals(kt_debugger *self, const char *rest) {
    (void)rest;
    json_t *scope = kt_locals_at(self->visit, self->visit->at);
    kt_page_fields(&self->page, 4, "", scope, true);
    json_decref(scope);
    return scope || KT_FAIL(self->error, "out of memory");
}
