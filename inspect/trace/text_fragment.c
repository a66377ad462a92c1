// One fragment in words.
#include "trace.h"

#include <string.h>

enum { NAME_WIDTH = 20, PLACE_COLUMN = 74, PROGRAM_LINES = 120 };

const json_t *kt_leading_sample(const json_t *fragment) {
    size_t index = 0;
    while (index + 1 < kt_count_at(fragment, "samples") &&
           !kt_is(kt_item_at(fragment, "samples", index), "fate", kt_text_at(fragment, "fate"))) {
        index++;
    }
    return kt_item_at(fragment, "samples", index);
}

static const char *symbol_for(const char *test) {
    static const char *const symbols[] = {"always", "<", "<=", "==", ">=", ">", "!=", "never"};
    for (size_t index = 0; kt_frame_words.compares[index]; index++) {
        if (strcmp(test, kt_frame_words.compares[index]) == 0) {
            return symbols[index];
        }
    }
    return test;
}

// A test that failed may have turned on the last digit.
static void write_depth_test(kt_page *page, const json_t *fragment, bool passed) {
    const json_t *sample = kt_leading_sample(fragment);
    const bool exact = page->exact;
    page->exact |= !passed;
    kt_page_fill(page, passed ? ": depth {depth} " : ": {depth} is not ", sample);
    KT_SAY(page, "%s ", symbol_for(kt_text_at(fragment, "depth_test")));
    kt_page_fill(page, "{stored_depth}", sample);
    page->exact = exact;
}

void kt_page_reason(kt_page *page, const json_t *fragment) {
    const json_t *stencil = json_object_get(fragment, "stencil");
    if (kt_is(fragment, "fate", "culled")) {
        KT_SAY(page, ": a %s face", kt_true_at(fragment, "back_facing") ? "back" : "front");
    } else if (kt_is(fragment, "fate", "clipped")) {
        kt_page_fill(page,
                     json_object_get(fragment, "clip_distance")
                         ? ": gl_ClipDistance[{clip_distance}] is negative here"
                         : ": not between the near and far planes here",
                     fragment);
    } else if (kt_is(fragment, "fate", "outside an edge")) {
        kt_page_fill(page, ": edges {edges}", kt_leading_sample(fragment));
    } else if (kt_is(fragment, "fate", "failed stencil")) {
        kt_page_fill(page, ": {reference} is not ", stencil);
        KT_SAY(page, "%s ", symbol_for(kt_text_at(stencil, "test")));
        kt_page_fill(page, "{stored_stencil}", kt_leading_sample(fragment));
    } else if (kt_is(fragment, "fate", "failed depth")) {
        write_depth_test(page, fragment, false);
    } else if (kt_is(fragment, "fate", "kept") && !kt_is(fragment, "depth_test", "always")) {
        write_depth_test(page, fragment, true);
    }
}

const char *kt_fate_in_words(const json_t *fragment) {
    const bool hidden = kt_is(fragment, "fate", "kept") && !kt_true_at(fragment, "visible");
    return !hidden                              ? kt_text_at(fragment, "fate")
           : kt_true_at(fragment, "drawn_over") ? "drawn over"
                                                : "no colour";
}

void kt_page_fate_and(kt_page *page, const json_t *fragment, const char *remark) {
    KT_SAY(page, "  %-16s%s", kt_fate_in_words(fragment), kt_text_at(fragment, "label"));
    kt_page_reason(page, fragment);
    KT_SAY(page, "%s\n", remark);
}

void kt_page_fate(kt_page *page, const json_t *fragment) {
    kt_page_fate_and(page, fragment, "");
}

static int write_named(kt_page *page, int indent, const char *name, const json_t *value) {
    const int width = fprintf(page->stream, "%*s%-*s ", indent, "",
                              indent < NAME_WIDTH ? NAME_WIDTH + 3 - indent : 0, name);
    return width + kt_page_value(page, value);
}

static bool is_zero(const json_t *values) {
    bool zero = json_is_array(values);
    for (size_t index = 0; index < json_array_size(values); index++) {
        const json_t *value = json_array_get(values, index);
        zero &= json_is_number(value) && json_number_value(value) == 0;
    }
    return zero;
}

void kt_page_fields(kt_page *page, int indent, const char *prefix, json_t *object, bool zeros) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (zeros || !is_zero(json_object_iter_value(at))) {
            char name[128];
            (void)snprintf(name, sizeof name, "%s%s", prefix, json_object_iter_key(at));
            write_named(page, indent, name, json_object_iter_value(at));
            KT_SAY(page, "\n");
        }
    }
}

void kt_page_fetch(kt_page *page, int indent, const json_t *fetch, unsigned show) {
    KT_SAY(page, "%*s", indent + 2, "");
    kt_page_fill(page, *kt_text_at(fetch, "sampler") ? "{sampler}, " : "", fetch);
    if (json_is_integer(json_object_get(fetch, "writer"))) {
        kt_page_fill(page, "from pass {writer} \"{writer_name}\"", fetch);
    } else {
        kt_page_fill(page, "from slot {slot}, {width}x{height} {format}", fetch);
    }
    kt_page_fill(page,
                 kt_is(fetch, "kind", "sample")   ? ", {filter} at uv {at}, level {lod}\n"
                 : kt_is(fetch, "kind", "square") ? ", 2x2 texels at {at}\n"
                                                  : ", texel {at}\n",
                 fetch);
    for (size_t index = 0; show & KT_SHOW_TEXELS && index < kt_count_at(fetch, "texels"); index++) {
        const json_t *texel = kt_item_at(fetch, "texels", index);
        KT_SAY(page, "%*s", indent + 4, "");
        kt_page_fill(page, "level {level} texel {x} {y}: {value}", texel);
        kt_page_fill(page, kt_is(fetch, "kind", "sample") ? ", weight {weight}\n" : "\n", texel);
    }
}

void kt_page_step(kt_page *page, int indent, const json_t *step, unsigned show) {
    if (json_object_get(step, "gap")) {
        KT_SAY(page, "%*s... %s\n", indent, "", kt_text_at(step, "gap"));
        return;
    }
    const json_t *message = json_object_get(step, "message");
    int width = message ? fprintf(page->stream, "%*s! %s", indent, "", kt_text_at(step, "message"))
                        : write_named(page, indent, kt_text_at(step, "name"),
                                      json_object_get(step, "value"));
    if (kt_text_at(step, "light")[0]) {
        width += kt_page_fill(page, " \"{light}\"", step);
    }
    KT_SAY(page, "%*s", width < PLACE_COLUMN ? PLACE_COLUMN - width : 2, "");
    kt_page_place(page, step);
    for (size_t level = 0; level < kt_count_at(step, "turns"); level++) {
        KT_SAY(page, "%s", level ? ", " : "  turn ");
        kt_page_value(page, kt_item_at(step, "turns", level));
    }
    KT_SAY(page, "\n");
    if (json_object_get(step, "fetch")) {
        kt_page_fetch(page, indent, json_object_get(step, "fetch"), show);
    }
}

// How many steps from `first` on belong to a light that does not reach the point.
static size_t idle_steps(const json_t *owner, size_t first) {
    if (!kt_is(kt_item_at(owner, "steps", first), "name", "light.index")) {
        return 0;
    }
    for (size_t index = first + 1; index < kt_count_at(owner, "steps"); index++) {
        const json_t *step = kt_item_at(owner, "steps", index);
        if (kt_is(step, "name", "light.strength")) {
            return is_zero(json_object_get(step, "value")) ? index + 1 - first : 0;
        }
    }
    return 0;
}

// Within `room`, it leaves out the lights that do not reach, and then the middle.
static void write_steps(kt_page *page, int indent, const json_t *owner, unsigned show,
                        size_t room) {
    if (json_object_get(kt_item_at(owner, "steps", 0), "function")) {
        if (room == 0) {
            KT_SAY(page, "%*s... its steps, for other samples (--steps)\n", indent, "");
            return;
        }
        const size_t left =
            page->program_lines < PROGRAM_LINES ? PROGRAM_LINES - page->program_lines : 0;
        kt_page_program_steps(page, indent, json_object_get(owner, "steps"), show,
                              show & (KT_SHOW_STEPS | KT_SHOW_TEXELS) ? SIZE_MAX
                                                                      : left + PROGRAM_LINES / 4);
        return;
    }
    const size_t total = kt_count_at(owner, "steps");
    // The line that says "1 more" may as well show it.
    const bool all = total <= room || total - room == 1;
    room = all ? total : room;
    size_t count = 0, written = 0;
    for (size_t index = 0, idle; index < total; index += idle ? idle : 1) {
        idle = all ? 0 : idle_steps(owner, index);
        count += !idle;
    }
    for (size_t index = 0, place = 0, idle; index < total; index += idle ? idle : 1) {
        idle = all ? 0 : idle_steps(owner, index);
        if (!idle && (count <= room || place < room / 2 || count - place <= (room + 1) / 2)) {
            kt_page_step(page, indent, kt_item_at(owner, "steps", index), show);
            written++;
        } else if (!idle && place == room / 2) {
            KT_SAY(page, "%*s... %zu more steps (--steps)\n", indent, "", total - room);
        }
        place += !idle;
    }
    if (count <= room && written < total) {
        KT_SAY(page, "%*s... %zu steps of lights that do not reach (--steps)\n", indent, "",
               total - written);
    }
}

void kt_page_geometry(kt_page *page, const json_t *fragment, unsigned show) {
    for (size_t index = 0; index < kt_count_at(fragment, "vertices"); index++) {
        const json_t *vertex = kt_item_at(fragment, "vertices", index);
        kt_page_fill(page, "    vertex {index}\n", vertex);
        kt_page_fields(page, 6, "in.", json_object_get(vertex, "attributes"), true);
        write_steps(page, 6, vertex, show, SIZE_MAX);
        kt_page_fill(page, "      clip              {clip}\n", vertex);
        kt_page_fields(page, 6, "out.", json_object_get(vertex, "varyings"), false);
    }
    if (!json_object_get(fragment, "window")) {
        return;
    }
    kt_page_fill(page, "    window corners      {window}", fragment);
    KT_SAY(page, "%s\n", kt_true_at(fragment, "piece") ? ", a piece of the primitive" : "");
    for (size_t index = 0; index < kt_count_at(fragment, "samples"); index++) {
        KT_SAY(page, "    sample %zu            ", index);
        const json_t *sample = kt_item_at(fragment, "samples", index);
        kt_page_fill(page, "{fate}, edges {edges}", sample);
        kt_page_fill(page, json_object_get(sample, "depth") ? ", depth {depth}" : "", sample);
        const bool stencil = json_is_object(json_object_get(fragment, "stencil")) &&
                             json_object_get(sample, "stencil");
        kt_page_fill(page, stencil ? ", stencil {stored_stencil} to {stencil}\n" : "\n", sample);
    }
    kt_page_fill(page, "    barycentrics        {barycentrics}\n", fragment);
}

void kt_page_inputs(kt_page *page, const json_t *fragment) {
    kt_page_fields(page, 4, "u.", json_object_get(fragment, "uniforms"), true);
    for (size_t index = 0; index < kt_count_at(fragment, "records"); index++) {
        KT_SAY(page, "    record %zu\n", index);
        kt_page_fields(page, 6, "", json_array_get(json_object_get(fragment, "records"), index),
                       true);
    }
}

static void write_coverage(kt_page *page, const json_t *fragment) {
    const bool has_position = json_object_get(fragment, "position");
    if (!has_position && !json_object_get(fragment, "shader")) {
        return;
    }
    kt_page_fill(page, has_position ? "    at {position} in the mesh" : "   ", fragment);
    if (json_object_get(fragment, "shader")) {
        kt_page_fill(page, has_position ? ", shader \"{shader}\"" : " shader \"{shader}\"",
                     fragment);
        KT_SAY(page, "%s", kt_true_at(fragment, "has_taps") ? "" : " (compiled without taps)");
    }
    const char *lead = ", samples";
    for (size_t index = 0;
         kt_count_at(fragment, "samples") > 1 && index < kt_count_at(fragment, "samples");
         index++) {
        if (kt_is(kt_item_at(fragment, "samples", index), "fate", "kept")) {
            KT_SAY(page, "%s %zu", lead, index);
            lead = "";
        }
    }
    KT_SAY(page, "\n");
}

void kt_page_fragment(kt_page *page, const json_t *fragment, unsigned show, size_t room) {
    kt_page_fate(page, fragment);
    write_coverage(page, fragment);
    if (show & KT_SHOW_GEOMETRY) {
        kt_page_geometry(page, fragment, show);
    }
    if (!json_object_get(fragment, "shader")) {
        return;
    }
    if (show & KT_SHOW_UNIFORMS) {
        kt_page_inputs(page, fragment);
    }
    if (room > 0 && !kt_true_at(fragment, "glsl")) {
        kt_page_fields(page, 4, "in.", json_object_get(fragment, "varyings"), false);
    }
    write_steps(page, 4, fragment, show, room);
    kt_page_fill(page, "    colour              {color}\n", fragment);
    kt_page_blends(page, fragment, show != 0);
    if (kt_number_at(fragment, "masked_channels") != 0 && kt_true_at(fragment, "writes_color")) {
        kt_page_fill(page, "    after its mask      {stored}\n", kt_leading_sample(fragment));
    }
}
