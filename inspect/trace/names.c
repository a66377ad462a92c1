// Names for passes, primitives and the command that traces a pixel.
#include "trace.h"

#include <stdlib.h>
#include <string.h>

bool kt_find_pass(const kt_frame *frame, const char *name, uint32_t *pass, kt_error *error) {
    for (uint32_t index = frame->pass_count; index-- > 0;) {
        char number[16];
        (void)snprintf(number, sizeof number, "%u", index);
        const char *own = frame->passes[index].name;
        if (strcmp(name, number) == 0 || (own && strcmp(name, own) == 0)) {
            *pass = index;
            return true;
        }
    }
    kt_error_set(error, "there is no pass \"%s\"; the frame has", name);
    for (uint32_t index = 0; error && index < frame->pass_count; index++) {
        const char *own = frame->passes[index].name;
        kt_error_set(error, "%s%s %u \"%s\"", error->message, index ? "," : "", index,
                     own ? own : "");
    }
    return false;
}

bool kt_find_target(const kt_frame *frame, const char *name, uint32_t *pass, uint32_t *target,
                    kt_error *error) {
    const size_t length = strlen(name);
    *target = 0;
    if (length < 3 || name[length - 2] != ':' || kt_find_pass(frame, name, pass, NULL)) {
        return kt_find_pass(frame, name, pass, error);
    }
    char stem[256];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)length - 2, name);
    *target = (uint32_t)(name[length - 1] - '0');
    return kt_find_pass(frame, stem, pass, error) &&
           (*target == 0 ||
            (*target < KT_MAX_COLORS && kt_pass_target(&frame->passes[*pass], *target).texture) ||
            KT_FAIL(error, "pass %u has no colour target %s", *pass, name + length - 1));
}

static kt_draw_origin origin_of(const kt_scene *scene, const kt_draw *draw) {
    kt_draw_origin origin;
    return scene && kt_scene_draw_origin(scene, draw, &origin) ? origin : (kt_draw_origin){0};
}

static void add_name(char label[256], const char *kind, const char *name) {
    const size_t used = strlen(label);
    if (name && name[0]) {
        (void)snprintf(label + used, 256 - used, "%s\"%.60s\" ", kind, name);
    }
}

void kt_primitive_label(const kt_frame *frame, const kt_scene *scene, const kt_fragment *fragment,
                        char label[256]) {
    static const char *const nouns[] = {"triangle", "line", "point"};
    const kt_draw *draw = kt_draw_of(frame, fragment);
    const kt_draw_origin origin = origin_of(scene, draw);
    label[0] = '\0';
    // A program's draws often share a name, and a capture that is cut short has only its streams to
    // tell it by.
    if (!draw->name || !draw->name[0] || draw->streams || kt_frame_is_capture(frame)) {
        (void)snprintf(label, 256, "draw %u ", fragment->draw);
    }
    add_name(label, "", draw->name);
    add_name(label, "mesh ", origin.mesh);
    add_name(label, "material ", origin.material);
    const size_t used = strlen(label);
    (void)snprintf(label + used, 256 - used, "%s %u", nouns[kt_draw_topology(draw)],
                   fragment->primitive);
}

json_t *kt_json_identity(const kt_subject *subject, const kt_fragment *fragment) {
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    const kt_draw_origin origin = origin_of(subject->scene, draw);
    char label[256];
    kt_primitive_label(subject->frame, subject->scene, fragment, label);
    return json_pack("{so sI so so so sI}", "label", kt_json_text(label), "draw",
                     (json_int_t)fragment->draw, "entity", kt_json_text(draw->name), "mesh",
                     kt_json_text(origin.mesh), "material", kt_json_text(origin.material),
                     "primitive", (json_int_t)fragment->primitive);
}
