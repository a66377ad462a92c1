// The inside of a kt_trace. It is its JSON document, so a saved trace does all that a new one does.
#ifndef KT_TRACE_TRACE_H
#define KT_TRACE_TRACE_H

#include "frames/frames.h"

#include "../program/program.h"

#include <stdio.h>

struct kt_trace {
    json_t *root;
    kt_history **chain; // of the root's passes; NULL unless kt_trace_with_chain() made it
};

// As kt_trace_create(), but the trace lasts only as long as the tracer.
kt_trace *kt_trace_with_chain(kt_tracer *tracer, const kt_scene *scene,
                              const kt_trace_request *request, kt_error *error);

// What a document is made from.
typedef struct kt_subject {
    kt_tracer *tracer;
    const kt_frame *frame;
    const kt_scene *scene; // may be NULL
} kt_subject;

// Calls that make JSON return NULL when out of memory.

json_t *kt_json_float(float value);
json_t *kt_json_floats(const float *values, uint32_t count);
#define KT_JSON_VECTOR(v) kt_json_floats((const float *)&(v), sizeof(v) / (sizeof(float)))

// An int, uint or bool keeps its type.
json_t *kt_json_number(kt_uniform_type scalar, uint32_t bits);
json_t *kt_json_fetch(const kt_frame *frame, const kt_traced_fetch *fetch);

// Whether a step of GLSL is an assignment, fetch, discard or hazard in the user's own text.
bool kt_step_tells(const kt_journey *journey, uint32_t at);
json_t *kt_json_program_step(const kt_frame *frame, const kt_journey *journey, uint32_t at);
// Those that tell, each with its function and its loops.
json_t *kt_json_program_steps(const kt_frame *frame, const kt_journey *journey);
#define KT_STEPS_END "the shader runs on, past the limit of steps that a trace keeps"

// "draw", "entity", "mesh", "material", "primitive" and "label".
json_t *kt_json_identity(const kt_subject *subject, const kt_fragment *fragment);
json_t *kt_json_history(const kt_subject *subject, const kt_history *history);
// An array with an entry for each light whose shadow map the fragment looked up.
json_t *kt_json_shadows(const kt_subject *subject, const kt_fragment *fragment);

// NULL unless the draw's records are lights and it has this one.
const kt_light *kt_light_of(const kt_draw *draw, float index);

static inline const kt_draw *kt_draw_of(const kt_frame *frame, const kt_fragment *fragment) {
    return &frame->passes[fragment->pass].draws[fragment->draw];
}

// --- Writing text --------------------------------------------------------------------------------

typedef struct kt_page {
    FILE *stream;
    char *text;
    size_t size;
    bool exact;           // floats get as many digits as tell them apart
    size_t program_lines; // of GLSL steps, which need not fit the screen
    bool for_tree;        // titles end in a tab, and colours are marked for swatches
} kt_page;

bool kt_page_open(kt_page *page, bool exact, kt_error *error);
// The text, for the caller to free.
char *kt_page_close(kt_page *page, kt_error *error);

// With five digits, or as many as tell it from its neighbours.
void kt_print_float(char text[32], float value, bool exact);
// Whether the value is three or four floats, or bytes.
bool kt_json_color(const json_t *value, kt_vec4 *color);
// Starts a line of the short answer. In a tree, a colour follows KT_SWATCH_MARK as four numbers.
enum { KT_SWATCH_MARK = '\v' };
void kt_page_title(kt_page *page, const char *title, const json_t *color);
// Arrays become their numbers with spaces between. Returns how many characters it wrote.
int kt_page_value(kt_page *page, const json_t *value);
// Writes the pattern with the object's value in place of each {key}.
int kt_page_fill(kt_page *page, const char *pattern, const json_t *object);
// The same for a step's "file.c:12".
void kt_page_place(kt_page *page, const json_t *step);
#define KT_SAY(page, ...) ((void)fprintf((page)->stream, __VA_ARGS__))

// What the pixel shows in that pass, and what its colour is made of.
void kt_page_answer(kt_page *page, const json_t *root, size_t main_pass);
// The pass that it tells of, which is the last that draws geometry.
size_t kt_trace_focus(const json_t *root);
// The fragment that it tells of, or NULL.
const json_t *kt_surface_of(const json_t *pass);
// What a pass stores.
void kt_page_result(kt_page *page, const json_t *pass);
bool kt_is_near_miss(const json_t *fragment);
// The first sample that came as far as the fragment did.
const json_t *kt_leading_sample(const json_t *fragment);
// Such as the fog's draws that only prepare alpha.
bool kt_leaves_rgb_alone(const json_t *fragment);

// One fragment in full. `room` limits the lines of its steps.
void kt_page_fragment(kt_page *page, const json_t *fragment, unsigned show, size_t room);
// Its parts.
void kt_page_fields(kt_page *page, int indent, const char *prefix, json_t *object, bool zeros);
void kt_page_step(kt_page *page, int indent, const json_t *step, unsigned show);
void kt_page_fetch(kt_page *page, int indent, const json_t *fetch, unsigned show);
void kt_page_program_steps(kt_page *page, int indent, const json_t *steps, unsigned show,
                           size_t room);
void kt_page_geometry(kt_page *page, const json_t *fragment, unsigned show);
void kt_page_inputs(kt_page *page, const json_t *fragment);
void kt_page_blends(kt_page *page, const json_t *fragment, bool every_run);
const char *kt_fate_in_words(const json_t *fragment);
void kt_page_reason(kt_page *page, const json_t *fragment);
// Those two, as its first line.
void kt_page_fate(kt_page *page, const json_t *fragment);
void kt_page_fate_and(kt_page *page, const json_t *fragment, const char *remark);
// The verdicts of its shadows: at most `room` in full.
void kt_page_shadows(kt_page *page, const json_t *fragment, size_t room);

// kt_trace_chain(), from a pixel of one target of the pass `last`.
kt_history **kt_trace_chain_from(kt_tracer *tracer, int32_t last, uint32_t target, int32_t x,
                                 int32_t y, kt_error *error);
// The earlier pass whose picture this one only hands on at that pixel, or KT_NO_PASS.
int32_t kt_source_pass(const kt_tracer *tracer, const kt_history *history);

// kt_trace_pixel(), for the target with this number.
kt_history *kt_trace_target(kt_tracer *tracer, uint32_t pass, uint32_t target, int32_t x, int32_t y,
                            kt_error *error);

#endif
