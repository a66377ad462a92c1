// An audit as JSON, and in words that are filled in from that.
#include "../trace/values.h"

#include <stdlib.h>

static const struct {
    const char *title, *evidence;
} words[KT_HAZARD_COUNT] = {
    {"NaN or infinity", "{name} = {value}, in the {stage} stage"},
    {"Depth ties", "lies in the plane of {other}"},
    {"Shadow compares on a knife edge", "a compare turns on a margin of {value}"},
    {"pow of a negative", "its base and exponent are {value}"},
    {"Derivatives where a quad parts ways",
     "a derivative or a mipmapped fetch follows the discard"},
    {"Results that depend on other lanes",
     "the {stage} function of {name} gives another result beside other lanes, so on other CPUs"},
    {"Uninitialised reads", NULL},
    {"Indices out of range", NULL},
    {"Reversed edges of smoothstep or clamp", NULL},
    {"mediump values that overflow a half float", NULL},
    {"Mistakes in GL calls", NULL}};

static json_t *command_json(const kt_frame *frame, const kt_finding *finding, const char *input,
                            const kt_renderer *renderer) {
    if (!finding->count) {
        return json_null();
    }
    char *command =
        kt_trace_command(input, &renderer->overrides, (uint32_t)finding->x, (uint32_t)finding->y);
    const kt_pass *pass = &frame->passes[finding->pass];
    json_t *text = !command                     ? NULL
                   : !kt_pass_uses_output(pass) ? json_sprintf(" --pass %u", finding->pass)
                                                : json_string("");
    json_t *start = text ? kt_json_text(command) : NULL;
    json_t *whole = start
                        ? json_sprintf("%s%s%s", json_string_value(start), json_string_value(text),
                                       finding->hazard == KT_HAZARD_DEPTH_TIE ? " --dropped"
                                       : finding->message[0]                  ? ""
                                                                              : " --steps")
                        : NULL;
    json_decref(text);
    json_decref(start);
    free(command);
    return whole;
}

static json_t *finding_json(const kt_frame *frame, const kt_finding *finding, const char *input,
                            const kt_renderer *renderer) {
    const char *pass = frame->passes[finding->pass].name;
    json_t *object = json_pack(
        "{ss sI si so si si so so so so ss so so so so so}", "kind",
        kt_hazard_name(finding->hazard), "pixels", (json_int_t)finding->count, "pass",
        (int)finding->pass, "pass_name", kt_json_text(pass ? pass : ""), "draw", (int)finding->draw,
        "primitive", (int)finding->primitive, "label", kt_json_text(finding->label), "other",
        kt_json_text(finding->other_label[0] ? finding->other_label : NULL), "x",
        finding->count ? json_integer(finding->x) : json_null(), "y",
        finding->count ? json_integer(finding->y) : json_null(), "stage", finding->stage, "name",
        kt_json_text(finding->name), "value", kt_json_floats(finding->value, finding->components),
        "file", kt_json_text(finding->file), "line",
        finding->file ? json_integer(finding->line) : json_null(), "command",
        command_json(frame, finding, input, renderer));
    return !finding->message[0]
               ? object
               : kt_json_merge(object,
                               json_pack("{so so sI}", "message", kt_json_text(finding->message),
                                         "source", kt_json_text(finding->source), "vertices",
                                         (json_int_t)finding->vertices));
}

static uint64_t pixels_of(const kt_audit *audit, int hazard, size_t *causes) {
    uint64_t pixels = 0;
    *causes = 0;
    for (size_t index = 0; index < audit->count; index++) {
        if ((int)audit->findings[index].hazard == hazard) {
            pixels += audit->findings[index].count - audit->findings[index].shared;
            ++*causes;
        }
    }
    return pixels;
}

char *kt_audit_json(const kt_audit *audit, const char *input, const kt_renderer *renderer,
                    kt_error *error) {
    KT_STANDARD_MODE;
    json_t *findings = json_array(), *pixels = json_object();
    for (size_t index = 0; index < audit->count; index++) {
        findings = kt_json_append(
            findings, finding_json(audit->frame, &audit->findings[index], input, renderer));
    }
    for (int hazard = 0; hazard < KT_HAZARD_COUNT; hazard++) {
        size_t causes;
        if (audit->hazards >> hazard & 1) {
            pixels = kt_json_insert(pixels, kt_hazard_name((kt_hazard)hazard),
                                    json_integer((json_int_t)pixels_of(audit, hazard, &causes)));
        }
    }
    json_t *root = json_pack("{so sb so so}", "input", kt_json_text(input), "clean",
                             audit->count == 0, "pixels", pixels, "findings", findings);
    kt_page page;
    char *text = NULL;
    if ((root || KT_FAIL(error, "out of memory")) && kt_page_open(&page, true, error)) {
        (void)json_dumpf(root, page.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
        KT_SAY(&page, "\n");
        text = kt_page_close(&page, error);
    }
    json_decref(root);
    return text;
}

static void write_finding(kt_page *page, const kt_pass *pass, const kt_finding *finding,
                          const json_t *object) {
    kt_page_fill(page, finding->label[0] ? "  pass {pass} \"{pass_name}\", {label}" : "", object);
    if (finding->hazard == KT_HAZARD_GL) {
        kt_page_fill(page, finding->label[0] ? "\n    {message}\n" : "  {message}\n", object);
        return;
    }
    kt_page_fill(page,
                 finding->vertices > 1 ? ", the first of {vertices}"
                 : finding->count == 0 ? ""
                 : finding->count == 1 ? ": 1 pixel, at {x} {y}"
                                       : ": {pixels} pixels, first at {x} {y}",
                 object);
    const bool counts_up = pass->convention == KT_OPENGL && !kt_pass_uses_output(pass);
    KT_SAY(page, "%s\n    ",
           finding->vertices <= 1 && finding->count && counts_up ? " from the bottom left" : "");
    if (finding->message[0]) {
        kt_page_place(page, object);
        kt_page_fill(page, finding->source[0] ? ": {message}\n      {source}" : ": {message}",
                     object);
    } else {
        kt_page_fill(page, words[finding->hazard].evidence, object);
    }
    if (finding->file && !finding->message[0]) {
        KT_SAY(page, finding->hazard == KT_HAZARD_POW ? ", before " : ", at ");
        kt_page_place(page, object);
    }
    kt_page_fill(page, finding->count ? "\n    {command}\n" : "\n", object);
}

char *kt_audit_text(const kt_audit *audit, const char *input, const kt_renderer *renderer,
                    size_t most, kt_error *error) {
    KT_STANDARD_MODE;
    kt_page page;
    if (!kt_page_open(&page, false, error)) {
        return NULL;
    }
    bool whole = true;
    size_t first = 0, causes;
    for (int hazard = 0; hazard < KT_HAZARD_COUNT; hazard++, first += causes) {
        const unsigned long long pixels = pixels_of(audit, hazard, &causes);
        if (pixels) {
            KT_SAY(&page, "%s: %llu pixel%s\n", words[hazard].title, pixels,
                   pixels == 1 ? "" : "s");
        } else if (hazard == KT_HAZARD_GL && causes) {
            KT_SAY(&page, "%s: %zu\n", words[hazard].title, causes);
        } else if (audit->hazards >> hazard & 1) {
            KT_SAY(&page, "%s: %s\n", words[hazard].title,
                   !causes                           ? "none"
                   : audit->findings[first].vertices ? "in a vertex shader"
                                                     : "in a draw's data");
        }
        for (size_t index = 0; index < causes && index < most; index++) {
            const kt_finding *finding = &audit->findings[first + index];
            json_t *object = finding_json(audit->frame, finding, input, renderer);
            whole &= object != NULL;
            write_finding(&page, &audit->frame->passes[finding->pass], finding, object);
            json_decref(object);
        }
        if (causes > most) {
            KT_SAY(&page, "  ... %zu more (--all)\n", causes - most);
        }
    }
    char *text = kt_page_close(&page, error);
    if (!whole) {
        free(text);
        kt_error_set(error, "out of memory");
    }
    return whole ? text : NULL;
}
