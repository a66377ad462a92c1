// Searches a frame for NaN and infinity, and for what GPUs will not agree on. See
// docs/debugging.md.
#ifndef KARAT_INSPECT_AUDIT_H
#define KARAT_INSPECT_AUDIT_H

#include <karat/frames/render.h>

typedef enum kt_hazard {
    KT_HAZARD_NAN, // or infinity
    KT_HAZARD_DEPTH_TIE,
    KT_HAZARD_SHADOW_EDGE,
    KT_HAZARD_POW,
    KT_HAZARD_DERIVATIVE,
    KT_HAZARD_LANES, // only kt_audit_lanes() looks for it
    // Only GLSL has the rest.
    KT_HAZARD_UNINITIALISED,
    KT_HAZARD_INDEX,
    KT_HAZARD_EDGES, // of smoothstep or clamp
    KT_HAZARD_MEDIUMP,
    KT_HAZARD_GL, // what the driver warned of, in a capture. It has only a `message` and a `label`.
    KT_HAZARD_COUNT
} kt_hazard;

// Such as "nan" or "depth-tie".
const char *kt_hazard_name(kt_hazard hazard);

// The pixels of a pass that share one cause, told by the first of them in reading order.
typedef struct kt_finding {
    kt_hazard hazard;
    uint32_t pass, draw, primitive;
    uint32_t count;    // pixels; 0 for a fault in the draw's data, which has no x and y
    int32_t x, y;      // in the pass's target
    const char *stage; // "uniform", "attribute", "vertex", "varying", "texture", "pixel" and so on
    char name[96];     // of the value
    const char *file;  // NULL unless the value is a step of a shader; lasts as long as the shader
    int line;
    uint32_t components;
    float value[4];
    char label[256];       // from kt_primitive_label()
    char other_label[256]; // of the rival in a depth tie

    // Only for GLSL, where each line is a cause, whichever draws run it.
    char message[320]; // such as "sqrt(-0.25) = nan"
    char source[100];  // the line's text
    uint32_t vertices; // in place of `count`, in a vertex shader
    uint32_t shared;   // pixels that another finding of this hazard counts too
    uint32_t order;    // rises along the shader
} kt_finding;

// Ordered by hazard, pass and draw, so the first NaN to arise comes first.
typedef struct kt_audit {
    const kt_frame *frame;
    uint32_t hazards;
    kt_finding *findings;
    size_t count;
} kt_audit;

// `hazards` has a bit for each kt_hazard to look for; the audit keeps those that the frame's
// shaders can have. Fragments that end up hidden do not count. `scene` built the tracer's frame and
// may be NULL. Free the audit even if this fails.
bool kt_audit_frame(kt_tracer *tracer, const kt_scene *scene, uint32_t hazards, kt_audit *audit,
                    kt_error *error);
// Adds the first result of the renderer's shaders that depends on its neighbours in the lanes. The
// audit is of the input's frame.
bool kt_audit_lanes(kt_audit *audit, kt_input *input, const kt_renderer *renderer, kt_error *error);
void kt_audit_free(kt_audit *audit);

// These return text for the caller to free, while the frame lasts. `input` and the renderer go into
// the command that traces each finding. The text tells of `most` causes of each hazard.
char *kt_audit_text(const kt_audit *audit, const char *input, const kt_renderer *renderer,
                    size_t most, kt_error *error);
char *kt_audit_json(const kt_audit *audit, const char *input, const kt_renderer *renderer,
                    kt_error *error);

#endif
