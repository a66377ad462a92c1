// A frame is a list of passes, and a pass is a list of draws. A field left at zero turns its
// feature off. The frame only borrows what it points to, until kt_render() returns.
#ifndef KARAT_RASTER_FRAME_H
#define KARAT_RASTER_FRAME_H

#include "context.h"
#include "math.h"
#include "mesh.h"
#include "program.h"
#include "streams.h"
#include "texture.h"

enum { KT_MAX_SAMPLES = 8, KT_MAX_POINT_SIZE = 256, KT_MAX_COLORS = 8, KT_MAX_FEEDBACK = 4 };
// A draw holds its first samplers itself, and points to the rest, so that it stays small.
enum { KT_MAX_SAMPLERS = 8, KT_MAX_SLOTS = 32 };

typedef struct kt_rect {
    int32_t x, y, width, height;
} kt_rect;

// The incoming value is on the left.
typedef enum kt_compare {
    KT_ALWAYS,
    KT_LESS,
    KT_LESS_EQUAL,
    KT_EQUAL,
    KT_GREATER_EQUAL,
    KT_GREATER,
    KT_NOT_EQUAL,
    KT_NEVER
} kt_compare;

typedef struct kt_depth_state {
    kt_compare test;
    bool write;
    float bias;       // in units of depth
    float slope_bias; // times the steeper change of depth per pixel
    float bias_limit; // on the size of their sum; 0: none
} kt_depth_state;

typedef enum kt_stencil_op {
    KT_STENCIL_KEEP,
    KT_STENCIL_ZERO,
    KT_STENCIL_REPLACE,
    KT_STENCIL_INCREMENT, // stops at 255
    KT_STENCIL_DECREMENT, // stops at 0
    KT_STENCIL_INVERT,
    KT_STENCIL_INCREMENT_WRAP,
    KT_STENCIL_DECREMENT_WRAP
} kt_stencil_op;

typedef struct kt_stencil_face {
    kt_compare test;
    kt_stencil_op fail, depth_fail, pass;
} kt_stencil_face;

typedef struct kt_stencil_state {
    bool enabled;
    uint8_t reference;
    uint8_t ignore_bits;  // left out of the test
    uint8_t protect_bits; // never written
    kt_stencil_face front, back;
    bool back_differs; // back faces have their own three numbers
    uint8_t back_reference, back_ignore_bits, back_protect_bits;
} kt_stencil_state;

typedef enum kt_blend_factor {
    KT_ZERO,
    KT_ONE,
    KT_SRC_COLOR,
    KT_ONE_MINUS_SRC_COLOR,
    KT_DST_COLOR,
    KT_ONE_MINUS_DST_COLOR,
    KT_SRC_ALPHA,
    KT_ONE_MINUS_SRC_ALPHA,
    KT_DST_ALPHA,
    KT_ONE_MINUS_DST_ALPHA,
    KT_CONSTANT_COLOR,
    KT_ONE_MINUS_CONSTANT_COLOR,
    KT_CONSTANT_ALPHA,
    KT_ONE_MINUS_CONSTANT_ALPHA,
    KT_SRC_ALPHA_SATURATE,
    // Of the shader's second colour, or of zeros if it gives none.
    KT_SRC1_COLOR,
    KT_ONE_MINUS_SRC1_COLOR,
    KT_SRC1_ALPHA,
    KT_ONE_MINUS_SRC1_ALPHA
} kt_blend_factor;

typedef enum kt_blend_op {
    KT_BLEND_ADD,
    KT_BLEND_SUBTRACT,         // source - destination
    KT_BLEND_REVERSE_SUBTRACT, // destination - source
    KT_BLEND_MIN,
    KT_BLEND_MAX
} kt_blend_op;

typedef struct kt_blend_equation {
    kt_blend_factor source, destination;
    kt_blend_op op;
} kt_blend_equation;

typedef struct kt_blend_state {
    bool enabled;
    kt_blend_equation color, alpha;
    kt_vec4 constant;
} kt_blend_state;

typedef enum kt_cull { KT_CULL_NONE, KT_CULL_BACK, KT_CULL_FRONT } kt_cull;

enum { KT_RED = 1, KT_GREEN = 2, KT_BLUE = 4, KT_ALPHA = 8, KT_ALL_CHANNELS = 15 };

// How the texel steps of a pixel become one scale, whose logarithm is the level of detail.
typedef enum kt_lod_rule {
    KT_LOD_LENGTH,       // the longer of the steps along x and y
    KT_LOD_LARGEST_PART, // the largest change of u or v: the least that OpenGL and Vulkan allow
    KT_LOD_ELLIPSE,      // the long axis of the pixel's footprint, as in Direct3D
    KT_LOD_SUM           // the root of 2 times the changes of u and v: the most that they allow
} kt_lod_rule;

// The coarser steps of a GPU that keeps fewer bits than Karat. A step is 0 or a power of two.
typedef struct kt_grids {
    float pixel_step;       // vertices go to the nearest multiple
    bool clips_to_viewport; // has no guard band, and interpolates from the unclipped corners
    float texel_step;       // a sample's position goes to the nearest multiple
    bool truncates_texels;  // or to the one below
} kt_grids;

// Makes a draw err as a GPU may, which is how docs/judging.md finds legal ranges. It is no part of
// what a frame means: files and other backends leave it out.
typedef struct kt_skew {
    uint32_t seed; // picks the noise; a negative amount of noise turns it over
    bool noisy;    // `filter`, `store` and `blend` each take a random share of their reach

    kt_vec2 shift;    // of every vertex, in pixels
    float scatter;    // noise in each vertex, in pixels
    float line_ends;  // lengthens lines at each end, by up to 1 pixel
    float line_shift; // moves lines sideways, by up to 1 pixel
    float depth;      // noise in the depth of each slanted triangle

    float arithmetic;      // relative noise in varyings and fetched texels
    uint32_t dropped_bits; // rounds this many low bits, up to 23, off each varying
    bool affine;           // interpolates without perspective
    bool far_derivatives;  // takes them from a quad's second row and column

    kt_lod_rule lod_rule;
    float lod;          // added to the level of detail
    kt_vec2 texel;      // added to a sample's position, in texels of its level
    kt_vec2 comparison; // added to the weights of filtered depth comparisons

    // How far the rounded result may lie from the exact one, in levels of its format.
    float filter, store, blend; // a resolve counts as a store

    float compared;       // added to a filtered depth comparison whose texels disagree
    bool line_rectangles; // measures a line's width at right angles to it
    float line_slide;     // takes a line's varyings so many pixels further along it
    kt_grids grids;
    float clipped_gain; // a clipped triangle takes `shift` and `scatter` so many times more

    // No GPU may do these. They test what caused a failure.
    uint32_t dropped_store_bits; // as `dropped_bits`, for what a draw stores
    bool mirrored_depths;        // takes each sample's depth at its mirror image in the pixel
    float depth_at_eye;          // unless 0, the depth of each triangle with a corner at w = 0
} kt_skew;

// Gets `count` numbers of each vertex of each primitive, when all the pass's vertices are shaded.
// A vertex's numbers are its position, its varyings, and then those that its shader only captures.
typedef struct kt_feedback {
    void *data;  // NULL: unused
    size_t size; // in bytes; a primitive that does not fit in all of a draw's buffers is left out
    uint32_t first, count;
} kt_feedback;

// Draws add to these, and may share them.
typedef struct kt_counts {
    uint64_t samples; // that pass the tests
    uint64_t primitives, captured_primitives;
} kt_counts;

// What is drawn of a triangle.
typedef enum kt_fill { KT_FILL_SOLID, KT_FILL_EDGES, KT_FILL_CORNERS } kt_fill;

// The cases of a logic operation.
enum { KT_BOTH_BITS = 1, KT_SOURCE_BIT = 2, KT_DESTINATION_BIT = 4, KT_NEITHER_BIT = 8 };

// The bits of w that leave a primitive out, in a draw that `has_gaps`.
#define KT_GAP 0xFFFFFFFFU

// What few draws need.
typedef struct kt_draw_extras {
    bool maps_depth; // from 0..1 to this range, which lies within 0..1
    float near_depth, far_depth;
    bool line_rectangles; // a line's width is measured at right angles to it

    uint8_t masked_samples;                 // a bit for each that is never covered
    bool alpha_to_coverage;                 // the first colour's alpha masks samples too
    uint8_t masked_channels[KT_MAX_COLORS]; // of each target, besides the draw's
    uint8_t unblended_targets;              // a bit for each

    bool only_vertices; // nothing is rasterized
    kt_feedback feedback[KT_MAX_FEEDBACK];
    kt_counts *counts; // may be NULL

    uint8_t front_fill, back_fill; // each a kt_fill
    bool first_provokes;           // flat varyings come from a primitive's first vertex
    bool clamps_depth;             // instead of clipping at the near and far planes
    uint8_t idle_distances; // a bit for each of the shader's `clip_distances` that cuts nothing
    bool fixed_point_size;  // the draw's `size` counts, and not the shader's
    bool flips_points;      // the place in a point has its y the other way
    bool alpha_to_one;      // after `alpha_to_coverage`
    bool has_logic_op;      // in place of blending, for targets that hold no floats
    uint8_t logic_op;       // the cases that give a set bit
    bool has_gaps;          // a primitive with KT_GAP is not captured or counted either
    const char *warnings;   // of mistakes in the calls that made it, one a line; may be NULL
} kt_draw_extras;

typedef struct kt_draw {
    const char *name; // for messages
    const kt_mesh *mesh;
    uint32_t first, count; // primitives; a count of 0 means all from `first` on

    kt_mat4 transform; // from the mesh to clip space; all zeros: the identity
    bool window_space; // the transformed x and y are pixels, and z is depth

    const kt_shader *shader; // may be NULL in a pass without colour
    const void *uniforms;
    const void *records; // an array of any length for the shader, such as lights
    uint32_t record_count;
    uint32_t more_sampler_count;
    const kt_sampler *more_samplers; // for the slots from KT_MAX_SAMPLERS on
    kt_sampler samplers[KT_MAX_SAMPLERS];

    kt_rect viewport; // all zeros: the whole target
    bool scissor_test;
    kt_rect scissor;
    kt_cull cull;
    bool clockwise; // front faces are clockwise in the image
    float size;     // of points and lines, in pixels; 0: 1
    kt_depth_state depth;
    kt_stencil_state stencil;
    kt_blend_state blend;
    uint8_t masked_channels; // KT_RED and so on: these keep their value
    const kt_skew *skew;     // NULL for the one right image

    const kt_streams *streams;    // in place of `mesh`, `first` and `count`
    const kt_draw_extras *extras; // may be NULL
} kt_draw;

// A draw that sets every sample to one colour and depth, so that its scissor, masks and stencil
// state can make it a clear of part of a pass. It borrows `color`, which may hold integers' bits.
kt_draw kt_draw_of_clear(const kt_vec4 *color, float depth);
extern const kt_shader kt_shader_clear;

static inline uint32_t kt_draw_slot_count(const kt_draw *draw) {
    return KT_MAX_SAMPLERS + draw->more_sampler_count;
}

// A slot that the draw lacks has no texture.
static inline const kt_sampler *kt_draw_sampler(const kt_draw *draw, int slot) {
    static const kt_sampler none = {NULL, KT_TRILINEAR, KT_REPEAT, KT_REPEAT, false, 0, 0, 0, NULL};
    const uint32_t index = (uint32_t)slot;
    return index < KT_MAX_SAMPLERS            ? &draw->samplers[index]
           : index < kt_draw_slot_count(draw) ? &draw->more_samplers[index - KT_MAX_SAMPLERS]
                                              : &none;
}

// What the vertex stages of one pass may write in all.
#define KT_MAX_SHADED_BYTES ((uint64_t)4 << 30)

// Whose clip space and pixel centres a pass uses.
typedef enum kt_convention { KT_D3D11, KT_D3D9, KT_OPENGL, KT_VULKAN } kt_convention;

typedef struct kt_slice {
    uint32_t level, layer;
} kt_slice;

// A pass's targets by number: its colours come first.
enum { KT_DEPTH_TARGET = KT_MAX_COLORS, KT_STENCIL_TARGET, KT_TARGET_COUNT };

typedef struct kt_target {
    kt_texture *texture; // may be NULL
    kt_slice slice;
    bool keep;     // start from its contents instead of clearing
    kt_vec4 clear; // the bits, for an integer colour; a depth or a stencil value is in x
} kt_target;

// A rectangle, which is mirrored where its second corner lies before its first.
typedef struct kt_corners {
    int32_t x0, y0, x1, y1;
} kt_corners;

// Stretches part of a texture over part of a target, converting its format. The samples of a
// KT_TEXTURE_SAMPLES are resolved, unless the pass has as many.
typedef struct kt_copy {
    const kt_texture *source;
    kt_slice slice;
    uint32_t target;
    kt_corners from, to;
    bool linear; // filters a colour that is no integer
    bool scissor_test;
    kt_rect scissor;
    const kt_skew *skew; // for its filter and resolve; NULL for the one right image
} kt_copy;

// A pass clears or keeps its targets, makes its copies, draws, and then stores the targets. Only a
// KT_TEXTURE_SAMPLES keeps all samples: others get the resolved colour, or else sample 0.
typedef struct kt_pass {
    const char *name;
    kt_texture *color; // NULL: the frame's output, unless `depth_only` or it has `more_colors`
    kt_texture *depth; // of a depth format; NULL: the pass has depth but does not store it
    bool depth_only;
    uint32_t samples; // 1, 2, 4 or 8; 0: 1
    kt_convention convention;

    bool keep_color, keep_depth; // start from the target's contents instead of clearing
    kt_vec4 clear_color;
    float clear_depth; // 1 for KT_LESS
    uint8_t clear_stencil;

    const kt_draw *draws;
    uint32_t draw_count;

    kt_texture *stencil; // KT_STENCIL8; NULL: the pass has stencil but does not store it
    bool keep_stencil;
    kt_slice color_slice, depth_slice, stencil_slice;
    kt_target more_colors[KT_MAX_COLORS - 1];
    uint32_t width, height; // that it draws of each target; 0: all, and their sizes must agree

    const kt_copy *copies;
    uint32_t copy_count;
    uint32_t made_levels; // so many after `color_slice`'s are then made as mips, in every layer
    bool unencoded;       // takes sRGB targets, and the sources of its copies, for plain bytes
    bool centred_samples; // all of a pixel's samples lie at its centre
} kt_pass;

// These reach any target of a pass in the same way.
kt_target kt_pass_target(const kt_pass *pass, uint32_t number);
void kt_pass_set_target(kt_pass *pass, uint32_t number, kt_target target);

typedef struct kt_frame {
    uint32_t width, height; // of the output
    bool srgb;              // the output behaves as KT_SRGBA8
    const kt_pass *passes;
    uint32_t pass_count;
    const char *warnings; // as a draw's, for calls that made none
} kt_frame;

typedef enum kt_output_format {
    KT_OUTPUT_RGBA8,
    KT_OUTPUT_BGRX8, // bytes B, G, R, 255
    KT_OUTPUT_RGB565 // a uint16_t with red in the top bits
} kt_output_format;

// The caller's memory for a frame's width x height pixels. It needs no alignment.
typedef struct kt_output {
    void *pixels;     // the top left pixel
    ptrdiff_t stride; // bytes to the row below, negative for bottom-up images; 0: tightly packed
    kt_output_format format;
} kt_output;

// Names the first pass, draw and field that is wrong.
bool kt_frame_validate(const kt_frame *frame, kt_error *error);

// Validates and executes a frame. `output` may be NULL when every pass has its own target.
bool kt_render(kt_context *context, const kt_frame *frame, const kt_output *output,
               kt_error *error);

#endif
