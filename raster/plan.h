// A pass worked out for the threads, and the records that go from its first phase to its second.
//
// Phase one turns runs of primitives into kt_triangles and lists them in the bins of the tiles
// that they touch. Phase two draws each tile from its bins, in the order of submission.
#ifndef KT_RASTER_PLAN_H
#define KT_RASTER_PLAN_H

#include "context.h"
#include "mesh.h"
#include "texture.h"

enum { KT_SUBPIXELS = 256, KT_HALF_PIXEL = 128, KT_GUARD_BAND = 16384 };

// Inclusive, in pixels.
typedef struct kt_extent {
    int32_t left, top, right, bottom;
} kt_extent;

// Passes when (incoming - stored + offset) < limit, with wrap-around. That is every comparison
// without a branch, for stencil values and for the bits of depths from 0 to 1.
typedef struct kt_window {
    uint32_t offset;
    int32_t limit;
} kt_window;

extern const kt_window kt_windows[KT_NEVER + 1]; // for each kt_compare

// The part of a draw's state that the tests need.
typedef struct kt_tests {
    kt_window depth_window;
    bool writes_depth;
    const kt_stencil_state *stencil; // NULL when off
    kt_compare known;                // the depth test where it is a constant, and else KT_ALWAYS
} kt_tests;

// Unless a draw is unordered, it only brings depths nearer, and does nothing where it lies behind.
typedef enum kt_depth_order {
    KT_UNORDERED,
    KT_NEARER_IS_LESS,
    KT_NEARER_IS_GREATER
} kt_depth_order;

// What becomes of the samples that pass a draw's tests.
typedef enum kt_route {
    KT_ROUTE_COLORLESS,
    KT_ROUTE_DEFERRED, // they note their triangle, and the last to do so is shaded
    KT_ROUTE_FORWARD   // they are shaded and blended in order
} kt_route;

typedef struct kt_draw_plan {
    const kt_draw *draw;
    const kt_mat4 *transform;
    const struct kt_shader_code *code; // NULL without a shader
    const kt_draw_extras *extras;      // never NULL
    const uint32_t *indices;           // of each primitive's corners
    uint32_t corner_count, attribute_bits;
    uint32_t first, end;       // the primitives to rasterize
    uint32_t last;             // one past those that it has, even if none can show
    kt_extent extent;          // the target, viewport and scissor together
    kt_vec2 origin, half_size; // of the viewport
    kt_vec2 guard;             // the largest |x| and |y| that need no clipping, over w
    kt_tests tests;
    kt_depth_order depth_order;
    kt_route route;
    uint8_t colors;       // a bit for each target that it writes
    bool tests_late;      // the shader may discard, or writes depth or coverage
    uint8_t depth_test;   // a kt_compare
    uint8_t clip_bits;    // for each of the shader's clip distances that cuts
    bool has_extras;      // see lanes/extras.h
    bool is_solid;        // it has triangles, and fills them
    bool moves_depth;     // it maps or clamps depth
    const void *uniforms; // the draw's, to prefetch without waiting for it

    // The vertex stage's results. A plain mesh and a shader without such a stage need none.
    float *shaded;
    uint32_t first_vertex, shaded_floats;
    // With streams, each instance has so many shaded vertices: one for each index from the lowest
    // to the highest, or else, where that would be more, for each place in the list of indices.
    uint32_t instance_vertices, lowest_index;
    bool shades_places;
} kt_draw_plan;

// A shaded vertex is its position, its varyings, what is only captured and perhaps its point size,
// padded to 16 bytes.
enum { KT_SHADED_VARYINGS = 4 };

static inline uint32_t kt_point_size_place(const kt_shader_code *code) {
    return KT_SHADED_VARYINGS + (code ? code->varying_count + code->captured_count : 0);
}

typedef struct kt_vertex_job {
    uint32_t draw, first, count;
} kt_vertex_job;

// A place in a pass's list of primitives.
typedef struct kt_cursor {
    uint32_t draw, primitive;
} kt_cursor;

typedef struct kt_offset {
    int32_t x, y;
} kt_offset;

typedef struct kt_target_plan {
    char *pixels;                    // NULL for a target that the pass does not store
    ptrdiff_t stride, sample_stride; // the second is 0 unless it stores every sample
    kt_format format;                // as it is stored
    uint32_t words;                  // of a pixel
    uint32_t first_word;             // of a tile's colours, for each of its pixels
    // Of a format that the texture widens. One that only lacks some of four bytes is not `narrow`.
    const kt_format_info *narrow;
    uint32_t kept_bits, set_bits;
    bool integer, keep;
    kt_vec4 clear;
    bool *cleared_tiles; // the texture's, or NULL
} kt_target_plan;

typedef struct kt_pass_plan {
    kt_context *context;
    const kt_pass *pass;
    const struct kt_pipeline *pipeline;
    const kt_draw_plan *draws;
    const kt_cursor *job_starts; // and one more, where the last job ends
    uint32_t job_count;
    const kt_vertex_job *vertex_jobs;
    uint32_t vertex_job_count;

    int32_t width, height;
    uint32_t tile_columns, tile_rows;
    uint32_t samples;
    kt_offset sample_positions[KT_MAX_SAMPLES]; // in sub-pixels
    kt_vec2 sample_steps[KT_MAX_SAMPLES];       // from sample 0 to each
    int32_t sample_inset;                       // the least distance from one to the pixel's border
    bool uses_stencil, defers;
    bool rehearses; // its tiles are not stored

    kt_target_plan targets[KT_TARGET_COUNT];
    uint32_t colors, stored;  // a bit for each colour target, and for each of any kind
    uint32_t color_words;     // of all samples of a pixel
    kt_output_format packing; // KT_OUTPUT_RGBA8 for a texture
    // A bit for each target that is kept, that would be stored as it was loaded, and that a draw or
    // a copy may change.
    uint32_t kept, lossless, drawn;
    bool tests_depth;
    bool counts_samples;

    atomic_bool out_of_memory;
    atomic_uint misdeclared_draw; // its index plus 1
    bool stopped;                 // by a shader; atomic
    uint32_t failed_draw;
    kt_error failure;
} kt_pass_plan;

// What a pass takes the format of a target or of a copy's source for.
static inline kt_format kt_format_in(const kt_pass *pass, kt_format format) {
    return !pass->unencoded      ? format
           : format == KT_SRGBA8 ? KT_RGBA8
           : format == KT_SRGB8  ? KT_RGB8
                                 : format;
}

static inline uint32_t kt_masked_channels(const kt_draw *draw, uint32_t target) {
    return draw->masked_channels | (draw->extras ? draw->extras->masked_channels[target] : 0);
}

static inline bool kt_blends(const kt_pass_plan *plan, const kt_draw *draw, uint32_t target) {
    const kt_draw_extras *extras = draw->extras;
    return draw->blend.enabled && !plan->targets[target].integer &&
           !(extras && (extras->unblended_targets >> target & 1 || extras->has_logic_op));
}

static inline bool kt_covers_by_alpha(const kt_pass_plan *plan, const kt_draw_extras *extras) {
    return extras->alpha_to_coverage && plan->samples > 1;
}

// Also runs the vertex stages.
bool kt_plan_pass(kt_pass_plan *plan, kt_context *context, const kt_frame *frame,
                  const kt_pass *pass, const kt_output *output, kt_error *error);
// The part of an extent that lies in a rectangle.
kt_extent kt_narrowed_extent(kt_extent extent, kt_rect rect);
void kt_plan_targets(kt_pass_plan *plan, const kt_frame *frame, const kt_output *output);
// Only for a pass that stores its tiles. It then leaves out the loads and stores that change
// nothing.
void kt_spare_targets(kt_pass_plan *plan);

// Finds how many primitives and vertices a draw's streams make.
void kt_measure_streams(kt_draw_plan *draw);
// Lists the shaded vertices at their corners, in the draw's `indices`.
void kt_assemble_streams(const kt_draw_plan *draw);

static inline bool kt_has_feedback(const kt_draw_extras *extras) {
    bool has = false;
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        has |= extras->feedback[index].data != NULL;
    }
    return has;
}

static inline bool kt_shades_vertices(const kt_draw_plan *draw) {
    return (draw->code && draw->code->shade_vertices) || draw->draw->streams ||
           (draw->draw->extras && kt_has_feedback(draw->extras));
}

// Its primitives, without any gaps.
uint32_t kt_count_primitives(const kt_draw_plan *draw);
// Writes a draw's feedback, and returns how many primitives had room.
uint32_t kt_capture(const kt_draw_plan *draw);

// Executes one pass of a valid frame. Its draws' kt_counts change only if it `counts`.
bool kt_run_pass(kt_context *context, const kt_frame *frame, const kt_pass *pass,
                 const kt_output *output, bool counts, kt_error *error);

// These two return false when out of memory.
bool kt_plan_vertices(kt_pass_plan *plan, kt_draw_plan *draws);
bool kt_plan_scratch(const kt_pass_plan *plan, size_t bytes);

// Notes a shader's failure, unless another came first. Any thread may call it.
void kt_plan_stop(kt_pass_plan *plan, const kt_draw_plan *draw, const char *message);
// Once the threads have finished: whether no shader has failed.
bool kt_plan_kept_going(const kt_pass_plan *plan, kt_error *error);

enum {
    KT_TRIANGLE_BACK = 1,
    KT_TRIANGLE_SWAPPED = 2, // corners 1 and 2 are the primitive's 2 and 1
    KT_TRIANGLE_PIECE = 4    // it is the start of a kt_piece
};

// Ready to rasterize, in one cache line. Varyings wait until it proves to be visible.
// Vectors of triangles are written and read four words at a time, so the order matters.
typedef struct kt_triangle {
    _Alignas(64) int32_t x[3];
    uint16_t left, top;
    int32_t y[3];
    uint16_t right, bottom;
    float z, z_per_x, z_per_y, z_low;
    float z_high;
    uint32_t flags;
    kt_cursor source;
} kt_triangle;

// A triangle cut from a clipped primitive, or half of a line or point.
typedef struct kt_piece {
    kt_triangle triangle;
    float w[3], s[3], t[3];
} kt_piece;

enum { KT_CHUNK_TRIANGLES = KT_FULL_OR_SMALL(512, 256) / sizeof(void *) - 1 };

typedef struct kt_bin_chunk {
    const kt_triangle *triangles[KT_CHUNK_TRIANGLES];
    struct kt_bin_chunk *next;
} kt_bin_chunk;

// One thread's triangles for one tile.
typedef struct kt_bin {
    kt_bin_chunk *first, *last;
    uint32_t room; // in the last chunk
} kt_bin;

static inline kt_bin *kt_bin_of(const kt_pass_plan *plan, uint32_t thread, uint32_t tile) {
    return (kt_bin *)plan->context->workspaces[thread].bins.data + tile;
}

static inline uint32_t kt_chunk_count(const kt_bin *bin, const kt_bin_chunk *chunk) {
    return KT_CHUNK_TRIANGLES - (chunk == bin->last ? bin->room : 0);
}

// NULL after the last.
static inline const kt_bin_chunk *kt_next_chunk(const kt_bin *bin, const kt_bin_chunk *chunk) {
    return chunk == bin->last ? NULL : chunk->next;
}

// The vertex stage and the two phases, compiled for one instruction set. Their jobs take the
// kt_pass_plan.
typedef struct kt_pipeline {
    kt_job *shade_vertices;
    kt_job *bin_primitives;
    kt_job *draw_tile;
    size_t tile_bytes; // without its colours
} kt_pipeline;

static inline size_t kt_tile_color_bytes(const kt_pass_plan *plan) {
    return (size_t)plan->color_words * KT_TILE_SIZE * KT_TILE_SIZE * sizeof(uint32_t);
}

extern const kt_pipeline kt_pipeline_portable, kt_pipeline_neon, kt_pipeline_sse2, kt_pipeline_avx2,
    kt_pipeline_avx512;

#endif
