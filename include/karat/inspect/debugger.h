// Steps back and forth through the history of a pixel. docs/debugging.md lists the commands.
#ifndef KARAT_INSPECT_DEBUGGER_H
#define KARAT_INSPECT_DEBUGGER_H

#include "trace.h"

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
