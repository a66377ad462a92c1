// What inspect/ offers to the folders below it, beyond what users get.
#ifndef KT_INSPECT_H
#define KT_INSPECT_H

#include "explore/explore.h"

#include <karat/inspect/audit.h>
#include <karat/inspect/trace.h>
#include <karat/inspect/view.h>

// The pass with this name or number. The error lists them all.
bool kt_find_pass(const kt_frame *frame, const char *name, uint32_t *pass, kt_error *error);
// The same, and after a colon may come the number of one of its colour targets.
bool kt_find_target(const kt_frame *frame, const char *name, uint32_t *pass, uint32_t *target,
                    kt_error *error);

// The histories of pixel (x, y) of the image: in the passes that draw the output, and in the passes
// whose same pixel those read. They come in the frame's order and end with NULL.
kt_history **kt_trace_chain(kt_tracer *tracer, int32_t x, int32_t y, kt_error *error);
// Accepts NULL.
void kt_chain_free(kt_history **chain);

// Such as `"tower" mesh "roof" material "slate" triangle 12`. `scene` may be NULL.
void kt_primitive_label(const kt_frame *frame, const kt_scene *scene, const kt_fragment *fragment,
                        char label[256]);

// The colour, as 0xRRGGBB, at `share` from 0 to 1 along a view's scale.
uint32_t kt_scale_color(kt_view_style style, float share);

// Whether the file holds a saved trace, and not a scene, a model or a frame.
bool kt_path_is_trace(const char *path);
// The pixel and the pass that it was asked for. `pass` lasts as long as the trace.
kt_trace_request kt_trace_request_of(const kt_trace *trace);

// --- Stepping through a pixel. docs/debugging.md lists the commands.
// --------------------------------

typedef struct kt_debugger kt_debugger;

// It borrows the tracer, and the scene, which may be NULL. It stands at the first fragment that
// shows in the main pass; the command "where" tells it.
kt_debugger *kt_debugger_create(kt_tracer *tracer, const kt_scene *scene,
                                const kt_trace_request *request, kt_error *error);
// Accepts NULL.
void kt_debugger_destroy(kt_debugger *debugger);

// Runs one line, and returns its output for the caller to free. After a failure, which returns
// NULL, the debugger still works.
char *kt_debugger_run(kt_debugger *debugger, const char *line, kt_error *error);
bool kt_debugger_has_quit(const kt_debugger *debugger);

#endif
