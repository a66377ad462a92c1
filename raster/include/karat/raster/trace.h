// The history of a pixel, from the code that draws it. docs/tracing.md is the guide.
//
// A pixel's x and y are a column and a row of its pass's target: row 0 of the output is the top of
// the image under every convention, and row 0 of a texture is at v = 0.
#ifndef KARAT_RASTER_TRACE_H
#define KARAT_RASTER_TRACE_H

#include "frame.h"

enum { KT_NO_PASS = -1 };
enum { KT_MAX_STEPS = 1 << 20 }; // of one run of a shader; later ones are not kept

// --- A shader's steps ----------------------------------------------------------------------------

typedef struct kt_traced_texel {
    uint32_t level;
    int32_t x, y;
    float weight; // 0 under KT_FETCH_SQUARE, where the shader does the weighing
    kt_vec4 value;
    uint32_t layer;
} kt_traced_texel;

typedef struct kt_traced_fetch {
    kt_fetch_kind kind;
    uint32_t slot;
    kt_sampler sampler;
    int32_t writer; // the pass that last drew into the texture, or KT_NO_PASS
    kt_vec2 at;     // (u, v), or a column and a row
    kt_vec2 du, dv; // (ddx, ddy) of u and of v
    float lod;
    uint32_t texel_count;
    kt_traced_texel texels[16];
    float w; // the third coordinate
    kt_vec2 dw;
    bool compares; // each texel with `reference`, and weighs the answers
    float reference;
    uint32_t writer_target; // the texture's number in that pass
    uint32_t reads; // above 1 if it is anisotropic: `texels` then are those of one in the middle
} kt_traced_fetch;

// What the GLSL engine adds to a step. Only Karat's own tools can read it.
typedef struct kt_step_origin {
    uint32_t operation; // 0 for a tap or a fetch
    uint32_t hazard, turn, offset, bits[4];
} kt_step_origin;

// A tap, or a read of a texture, which is named "fetch". In GLSL each assignment is a tap, and
// steps without a name mark the lines that run.
typedef struct kt_step {
    const char *name, *file;
    int line;
    uint32_t components;
    float value[4];
    const kt_traced_fetch *fetch; // NULL for a tap
    kt_step_origin origin;
} kt_step;

// The first step with this name, or NULL.
const kt_step *kt_step_named(const kt_step *steps, uint32_t count, const char *name);

// --- One primitive at one pixel ------------------------------------------------------------------

// How far it came, in the pipeline's order.
typedef enum kt_fate {
    KT_FATE_CLIPPED, // nearer than the near plane here, beyond the far one, or `clipped_by`
    KT_FATE_NO_AREA, // once its corners are snapped
    KT_FATE_OUTSIDE, // it enters the pixel, but an edge leaves out the sample
    KT_FATE_CULLED,
    KT_FATE_SCISSORED,
    KT_FATE_DISCARDED, // or left out by a mask of samples, or by alpha
    KT_FATE_FAILED_STENCIL,
    KT_FATE_FAILED_DEPTH,
    KT_FATE_KEPT
} kt_fate;

// Such as "failed depth".
const char *kt_fate_name(kt_fate fate);

typedef struct kt_traced_vertex {
    uint32_t index;
    kt_vec4 attributes[KT_ATTRIBUTE_COUNT];
    kt_vec4 clip;
    float varyings[KT_MAX_VARYINGS];
    const kt_step *steps;
    uint32_t step_count;
    uint32_t instance;
} kt_traced_vertex;

typedef struct kt_traced_sample {
    kt_fate fate;
    // Edge i runs from `window[i]` to the next. In 1/65536 of a square pixel, less 1 where the
    // fill rule leaves out ties, so that the sample is inside where none is negative.
    int64_t edges[3];
    float depth, stored_depth;
    uint8_t stored_stencil, stencil; // before and after

    // For a kept sample of a draw that writes colour. sRGB targets are decoded.
    kt_vec4 source, destination; // as they enter the blend
    kt_vec4 source_factor, destination_factor;
    kt_vec4 blended; // before rounding
    kt_vec4 stored;  // after rounding and masking
} kt_traced_sample;

typedef struct kt_fragment {
    uint32_t pass, draw, primitive; // the primitives of streams count on through the instances
    int32_t x, y;
    kt_fate fate;       // the farthest that any sample came
    uint8_t clipped_by; // a bit for each clip distance that is negative at a covered sample
    bool back_facing;
    bool is_piece; // of a clipped primitive, a line or a point
    bool shaded;   // the pixel function ran, so `varyings`, `steps` and `color` are set
    bool writes_color;
    // No later fragment replaced all of it. Only in a kt_history.
    bool visible;

    kt_vec2 window[3];    // the snapped corners, in the pipeline's order and rows
    kt_vec3 barycentrics; // of the primitive's vertices at the pixel's centre, in perspective
    const kt_traced_vertex *vertices; // in the primitive's order
    uint32_t vertex_count;

    uint32_t varying_count;
    float varyings[KT_MAX_VARYINGS];
    const kt_step *steps;
    uint32_t step_count;
    kt_vec4 color; // for the target that the tracer follows

    kt_traced_sample samples[KT_MAX_SAMPLES];
} kt_fragment;

// --- One pixel of one pass -----------------------------------------------------------------------

typedef struct kt_history {
    uint32_t pass;
    int32_t x, y;
    uint32_t sample_count;
    kt_vec2 sample_positions[KT_MAX_SAMPLES]; // within the pixel

    uint32_t target; // that the tracer followed
    bool has_color;
    kt_format format;
    kt_vec4 first_color; // cleared to, or kept
    float first_depth;

    const kt_fragment *fragments; // in the order of submission
    uint32_t fragment_count;

    kt_vec4 sample_colors[KT_MAX_SAMPLES];
    kt_vec4 color;    // resolved
    uint8_t bytes[4]; // the same as stored, for KT_RGBA8 and KT_SRGBA8
    float depth;      // of sample 0

    // The last of the pass's copies that gave the pixel its `first_color`, or its `first_depth` in
    // a pass without colour. NULL: none did.
    const kt_copy *copy;
    kt_vec2 copied_from; // in its source's texels
} kt_history;

// Accepts NULL.
void kt_history_free(kt_history *history);

// --- Tracing a frame -----------------------------------------------------------------------------

// Borrows the context and the frame. It renders each pass at most once, when a later one is first
// traced, so nothing else may draw into the frame's textures while it lasts.
typedef struct kt_tracer kt_tracer;

kt_tracer *kt_tracer_create(kt_context *context, const kt_frame *frame, kt_error *error);
// Accepts NULL.
void kt_tracer_destroy(kt_tracer *tracer);
const kt_frame *kt_tracer_frame(const kt_tracer *tracer);

// Histories, fragments and kt_tracer_target() then tell of this colour target instead of the first.
void kt_tracer_follow(kt_tracer *tracer, uint32_t target);

// The size of a pass's target.
kt_rect kt_tracer_area(const kt_tracer *tracer, uint32_t pass);
// The last pass before `before` that draws into `texture` (NULL: the output), or KT_NO_PASS.
int32_t kt_tracer_writer(const kt_tracer *tracer, const kt_texture *texture, uint32_t before);
// The same for one slice of a texture, with the number of its target there. A level that no pass
// draws counts as a mip of whatever the last one drew.
int32_t kt_tracer_slice_writer(const kt_tracer *tracer, const kt_texture *texture, kt_slice slice,
                               uint32_t before, uint32_t *target);
// The row of the pass's target that lies under row `y` of the image.
int32_t kt_tracer_row(const kt_tracer *tracer, uint32_t pass, int32_t y);
// The same for a row of a texture that it wrote: under KT_OPENGL, the output is its depth's mirror.
int32_t kt_tracer_texel_row(const kt_tracer *tracer, uint32_t pass, int32_t row);

// Every primitive of the pass that touches the pixel. The pixel function runs for those that pass
// their tests or may discard. The history lasts until it is freed or the tracer is destroyed.
kt_history *kt_trace_pixel(kt_tracer *tracer, uint32_t pass, int32_t x, int32_t y, kt_error *error);

// The fragment lasts for the call. Calls come from the context's threads, as kt_job's do; all of
// one pixel's come from one thread, in the order of submission.
typedef void kt_fragment_visitor(void *user, const kt_fragment *fragment, uint32_t thread);

// Visits every fragment of the pass that covers a sample and is neither culled nor scissored.
bool kt_trace_pass(kt_tracer *tracer, uint32_t pass, kt_fragment_visitor *visit, void *user,
                   kt_error *error);

// The same, but quicker: it shades only for the chosen draws at the chosen pixels, or to find a
// discard. Elsewhere it leaves out fragments that change no depth or stencil and are not within
// rounding of the stored depth. `pixels` has a flag for each of the target's. NULL chooses all.
bool kt_trace_chosen(kt_tracer *tracer, uint32_t pass, const bool *draws, const bool *pixels,
                     kt_fragment_visitor *visit, void *user, kt_error *error);

// Draws the pass at full speed for what its shaders see, and stores nothing. `draws` is room for a
// copy of its draws, in which the caller has set only each `shader`.
bool kt_tracer_rehearse(kt_tracer *tracer, uint32_t pass, kt_draw *draws, kt_error *error);

// The pass's colour or depth target as the pass left it, or NULL with an error if it has none.
// The output comes as a texture whose row 0 is the top. It lasts until the tracer is used again.
const kt_texture *kt_tracer_target(kt_tracer *tracer, uint32_t pass, bool depth, kt_error *error);

// What a shader reads from level 0 at (u, v).
kt_vec4 kt_sampler_value(const kt_sampler *sampler, kt_vec2 uv);

#endif
