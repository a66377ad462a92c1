#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

kt_named kt_named_step(const kt_step *step) {
    kt_named named = {"", step->name, step->components, {0}};
    memcpy(named.value, step->value, sizeof named.value);
    return named;
}

kt_named kt_named_vec4(const char *prefix, const char *name, kt_vec4 value) {
    return (kt_named){prefix, name, 4, {value.x, value.y, value.z, value.w}};
}

bool kt_named_is_finite(const kt_named *named) {
    bool finite = true;
    for (uint32_t component = 0; component < named->components; component++) {
        finite &= isfinite(named->value[component]) != 0;
    }
    return finite;
}

uint32_t kt_name_varyings(const kt_shader *shader, const float *varyings, uint32_t count,
                          kt_named *out) {
    static const kt_varying unnamed[] = {{"v0", 0, 4},  {"v1", 4, 4},  {"v2", 8, 4},
                                         {"v3", 12, 4}, {"v4", 16, 4}, {"v5", 20, 4},
                                         {"v6", 24, 4}, {"v7", 28, 4}, {NULL, 0, 0}};
    uint32_t given = 0;
    for (const kt_varying *each = shader && shader->varyings ? shader->varyings : unnamed;
         each->name && given < KT_MAX_VARYINGS; each++) {
        kt_named named = {"in.", each->name, 0, {0}};
        for (; named.components < each->count && named.components < 4 &&
               each->first + named.components < count;
             named.components++) {
            named.value[named.components] = varyings[each->first + named.components];
        }
        if (named.components) {
            out[given++] = named;
        }
    }
    return given;
}

uint32_t kt_name_results(const kt_draw *draw, const kt_fragment *fragment, uint32_t sample,
                         kt_named *out) {
    const kt_traced_sample *own = &fragment->samples[sample];
    uint32_t given = 0;
    if (fragment->shaded) {
        out[given++] = kt_named_vec4("out.", "color", fragment->color);
    }
    if (own->fate == KT_FATE_KEPT && fragment->writes_color) {
        if (draw->blend.enabled) {
            out[given++] = kt_named_vec4("blend.", "source", own->source);
            out[given++] = kt_named_vec4("blend.", "destination", own->destination);
            out[given++] = kt_named_vec4("blend.", "result", own->blended);
        }
        out[given++] = kt_named_vec4("out.", "stored", own->stored);
    }
    return given;
}

bool kt_selector_parse(kt_selector *selector, const char *text, kt_error *error) {
    *selector = (kt_selector){.component = -1};
    if (!*text || strlen(text) >= KT_NAME_BYTES) {
        return KT_FAIL(error, "a name has from 1 to %d bytes", KT_NAME_BYTES - 1);
    }
    const size_t length = strcspn(text, ":@");
    memcpy(selector->name, text, length);
    const char *rest = text + length;
    if (*rest == ':') {
        char *end;
        const long time = strtol(rest + 1, &end, 10);
        if (time < 1 || time > INT32_MAX || (*end && *end != '@')) {
            return KT_FAIL(error, "\"%s\": after the colon comes a count from 1", text);
        }
        selector->time = (uint32_t)time;
        rest = end;
    }
    if (*rest == '@') {
        memcpy(selector->within, rest + 1, strlen(rest));
    }
    static const char letters[] = "xyzwrgba";
    const char *letter =
        length > 2 && text[length - 2] == '.' ? strchr(letters, text[length - 1]) : NULL;
    selector->component = letter ? (int)((letter - letters) % 4) : -1;
    selector->stem = letter ? length - 2 : length;
    return true;
}

bool kt_selector_picks(const kt_selector *selector, kt_named *named) {
    const size_t skipped = strlen(named->prefix);
    if (skipped > selector->stem || strncmp(selector->name, named->prefix, skipped) != 0) {
        return false;
    }
    const char *rest = selector->name + skipped;
    if (strcmp(rest, named->name) == 0) {
        return true;
    }
    const size_t length = selector->stem - skipped;
    if (selector->component < 0 || (uint32_t)selector->component >= named->components ||
        strncmp(rest, named->name, length) != 0 || named->name[length]) {
        return false;
    }
    named->value[0] = named->value[selector->component];
    named->components = 1;
    return true;
}

void kt_name_set_add(kt_name_set *set, const char *prefix, const char *name) {
    const size_t skipped = strlen(prefix);
    for (size_t i = 0; i < set->count; i++) {
        if (strncmp(set->names[i], prefix, skipped) == 0 &&
            strcmp(set->names[i] + skipped, name) == 0) {
            return;
        }
    }
    const size_t bytes = skipped + strlen(name) + 1;
    char **names = kt_room_for_one(set->names, set->count, &set->room, sizeof *names);
    set->names = names ? names : set->names;
    char *copy = names ? malloc(bytes) : NULL;
    if (!copy) {
        set->out_of_memory = true;
        return;
    }
    (void)snprintf(copy, bytes, "%s%s", prefix, name);
    names[set->count++] = copy;
}

void kt_name_set_add_fragment(kt_name_set *set, const kt_draw *draw, const kt_fragment *fragment) {
    kt_named values[KT_MAX_FRAGMENT_VALUES];
    uint32_t count = kt_name_varyings(draw->shader, fragment->varyings,
                                      fragment->shaded ? fragment->varying_count : 0, values);
    count += kt_name_results(draw, fragment, 0, values + count);
    for (uint32_t i = 0; i < count; i++) {
        kt_name_set_add(set, values[i].prefix, values[i].name);
    }
    for (uint32_t i = 0; i < fragment->step_count; i++) {
        kt_name_set_add(set, "", fragment->steps[i].name);
    }
    for (uint32_t corner = 0; corner < fragment->vertex_count; corner++) {
        const kt_traced_vertex *vertex = &fragment->vertices[corner];
        for (uint32_t i = 0; i < vertex->step_count; i++) {
            kt_name_set_add(set, "", vertex->steps[i].name);
        }
    }
}

const char *kt_name_set_nearest(const kt_name_set *set, const char *word) {
    return kt_nearest_name(word, (const char *const *)set->names, set->count);
}

void kt_name_set_free(kt_name_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->names[i]);
    }
    free(set->names);
    *set = (kt_name_set){0};
}

uint32_t kt_main_pass(const kt_frame *frame) {
    uint32_t last = frame->pass_count ? frame->pass_count - 1 : 0;
    for (uint32_t index = frame->pass_count; index-- > 0;) {
        const kt_pass *pass = &frame->passes[index];
        for (uint32_t draw = 0; !pass->depth_only && draw < pass->draw_count; draw++) {
            if (pass->draws[draw].depth.test != KT_ALWAYS) {
                return index;
            }
            last = frame->passes[last].draw_count ? last : index;
        }
    }
    return last;
}

kt_vec2 kt_pixels_per_unit(const kt_draw *draw, kt_rect area) {
    const kt_rect view = draw->viewport.width ? draw->viewport : area;
    return draw->window_space ? (kt_vec2){1, 1}
                              : (kt_vec2){0.5f * (float)view.width, 0.5f * (float)view.height};
}
