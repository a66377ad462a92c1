// Explains a pixel of a frame, in words or as JSON. docs/tracing.md is the guide.
#ifndef KARAT_INSPECT_TRACE_H
#define KARAT_INSPECT_TRACE_H

#include <karat/frames/render.h>

// The histories of a pixel in the passes that made it, with names. It borrows nothing.
typedef struct kt_trace kt_trace;

typedef struct kt_trace_request {
    int32_t x, y;
    const char *pass; // its name or number, to trace a pixel of its target; NULL: of the image
    bool follow;      // also trace each texel that a visible fragment read from an earlier pass
    bool earlier;     // with `pass`: also trace the passes that made its pixel
} kt_trace_request;

// `scene` built the tracer's frame, and gives the names. It may be NULL.
kt_trace *kt_trace_create(kt_tracer *tracer, const kt_scene *scene, const kt_trace_request *request,
                          kt_error *error);
// Reads what kt_trace_json() gave.
kt_trace *kt_trace_load(const char *path, kt_error *error);
// Accepts NULL.
void kt_trace_destroy(kt_trace *trace);

// What the text shows beyond one screen.
enum {
    KT_SHOW_DROPPED = 1,   // every primitive, not only the last few that were dropped or hidden
    KT_SHOW_GEOMETRY = 2,  // vertices, edges and barycentrics
    KT_SHOW_STEPS = 4,     // every tap and fetch of every pass
    KT_SHOW_TEXELS = 8,    // each fetch's texels and weights
    KT_SHOW_UNIFORMS = 16, // and records
    KT_SHOW_EVERYTHING = 31
};

// These return text for the caller to free, or NULL when out of memory.
char *kt_trace_text(const kt_trace *trace, unsigned show, kt_error *error);
char *kt_trace_json(const kt_trace *trace, kt_error *error);
// Tells the first step at which the values part, or that they never do.
char *kt_trace_difference(const kt_trace *a, const kt_trace *b, bool *parted, kt_error *error);

#endif
