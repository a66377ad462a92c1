// The inside of a kt_debugger: a trace's document, flattened into the places where it can stop.
#ifndef KT_DEBUG_DEBUGGER_H
#define KT_DEBUG_DEBUGGER_H

#include "../trace/values.h"

enum { KT_MAX_FOLLOWS = 32, KT_MAX_WATCHES = 64, KT_MAX_LINE_BYTES = 1024 };

typedef enum kt_stop_kind {
    KT_STOP_ENTER,  // a fragment, before its shader
    KT_STOP_STEP,   // of the vertex or the pixel function; in GLSL, a line that is about to run
    KT_STOP_EVENT,  // an assignment, fetch or hazard of GLSL, which stepping passes over
    KT_STOP_LEAVE,  // its colour and its blend
    KT_STOP_RESULT, // of a pass
} kt_stop_kind;

typedef struct kt_stop {
    kt_stop_kind kind;
    json_t *pass, *fragment, *vertex; // NULL where they do not apply
    size_t fragment_index;
    const kt_step *step; // likewise
    json_t *tap;         // the same step, in C

    // In GLSL, also before and after the steps.
    kt_journey journey;
    uint32_t at; // the steps that have run
    const kt_glsl_op *op;
    uint32_t call; // the scope of the function that is running
} kt_stop;

// A pixel of the image, or a texel that a fetch was followed to.
typedef struct kt_visit {
    kt_trace *trace;
    kt_stop *stops;
    uint32_t count, room, at;
} kt_visit;

// A breakpoint, or a value on display.
typedef struct kt_watch {
    uint32_t number;
    bool displays;
    char place[KT_NAME_BYTES]; // a name, or with `line` a file
    int line;
    char subject[KT_NAME_BYTES], comparison[3]; // of the condition, if there is one
    float limit;
} kt_watch;

struct kt_debugger {
    kt_tracer *tracer;
    const kt_scene *scene;
    kt_visit visits[KT_MAX_FOLLOWS], *visit;
    kt_watch watches[KT_MAX_WATCHES];
    uint32_t watch_count, last_number;
    char listed_file[KT_PATH_BYTES]; // empty until "list", and after each move
    int listed_line;                 // the next to list
    char repeat[KT_MAX_LINE_BYTES];  // what an empty line runs
    bool quit;

    // For the command that is running.
    kt_page page;
    kt_error *error;
    bool out_of_memory;
};

static inline const kt_stop *kt_current_stop(const kt_debugger *self) {
    return &self->visit->stops[self->visit->at];
}

// These three are empty or 0 for a stop without a step.
static inline const char *kt_name_at(const kt_stop *stop) {
    return stop->step ? stop->step->name : "";
}

static inline const char *kt_file_at(const kt_stop *stop) {
    return stop->step && stop->step->file ? stop->step->file : "";
}

static inline int kt_line_at(const kt_stop *stop) {
    return stop->step ? stop->step->line : 0;
}

// Commands take the rest of their line, without blanks at its ends.
typedef bool kt_debugger_command(kt_debugger *self, const char *rest);

// stops.c
bool kt_visit_open(kt_debugger *self, kt_visit *visit, const kt_trace_request *request);
void kt_visit_close(kt_visit *visit);
// Moves there and tells of it.
bool kt_arrive(kt_debugger *self, uint32_t at);
bool kt_arrive_at_breakpoint(kt_debugger *self, uint32_t at, const kt_watch *hit);
// Writes a stop's assignment, fetch or hazard.
void kt_tell_event(kt_debugger *self, const kt_stop *stop);
// The calls around a stop in GLSL, from the innermost on.
void kt_page_stack(kt_page *page, const kt_stop *stop, int most);
// An empty text leaves the number as it is.
bool kt_read_count(const kt_debugger *self, const char *text, long least, long *number);
kt_debugger_command kt_do_where;

// motion.c
kt_debugger_command kt_do_step, kt_do_next, kt_do_reverse_step, kt_do_back, kt_do_reverse_finish,
    kt_do_continue, kt_do_reverse_continue, kt_do_run, kt_do_finish, kt_do_fragment, kt_do_pixel,
    kt_do_left, kt_do_right, kt_do_up, kt_do_down, kt_do_follow, kt_do_return;

// watches.c
kt_debugger_command kt_do_break, kt_do_display, kt_do_delete, kt_do_info_breakpoints;
// The breakpoint that holds at a stop of the current visit, or NULL.
const kt_watch *kt_breakpoint_at(const kt_debugger *self, uint32_t at);
bool kt_show_displays(kt_debugger *self);

// variables.c: these give an object with each part's value, or NULL when out of memory.
// What a name such as "hit.normal.x", "weights[i]" or "main::uv" means at a stop. It may be empty.
json_t *kt_variables_named(const kt_stop *stop, const char *name);
// For a stop in GLSL: those in scope. Without the uniforms, it also leaves out what is unset.
json_t *kt_variables_at(const kt_stop *stop, bool with_uniforms);

// constants.c
// Adds the parts of a const or a macro of GLSL to the object, if the name is one's.
bool kt_add_constant(const kt_stop *stop, const char *name, json_t **found);

// scope.c
// An object with the values that a name stands for at a stop. NULL when out of memory.
json_t *kt_values_named(const kt_visit *visit, uint32_t at, const char *name);
// The variables in scope, or in C the inputs and the taps so far. Likewise.
json_t *kt_locals_at(const kt_visit *visit, uint32_t at);
// The names of the visit's steps and of its other values.
void kt_visit_names(const kt_visit *visit, kt_name_set *set);
kt_debugger_command kt_do_print, kt_do_print_hex, kt_do_info_locals;

// listing.c
// Whether `name` is the path, or its last parts.
bool kt_names_file(const char *name, const char *path);
// GLSL and a stock shader carry their text, and any other's comes from disk. Free `bytes->data`
// when done with it.
const char *kt_visit_source(const kt_visit *visit, const char *path, kt_bytes *bytes,
                            kt_error *error);
// Writes the step's line of source, if that can be found.
bool kt_show_line(kt_debugger *self, const kt_step *step);
// The first line from `wanted` on that has code in a file of GLSL, or 0. -1 for any other file.
int kt_line_with_code(const kt_visit *visit, const char *path, long wanted);
// Reads [FILE:]LINE. Without a file it takes the one last listed, or else the current one.
bool kt_read_place(const kt_debugger *self, const char *text, const char **path, long *line);
kt_debugger_command kt_do_list;

#endif
