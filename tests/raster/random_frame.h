// Seeded random frames, with all that they point to.
#ifndef KT_TESTS_RANDOM_FRAME_H
#define KT_TESTS_RANDOM_FRAME_H

#include "contexts.h"
#include "oracle/mesh.h"
#include "probes.h"

// The kinds of geometry that a recipe mixes.
enum {
    SMALL = 1 << 0,
    LARGE = 1 << 1,
    ON_SAMPLES = 1 << 2, // vertices on a coarse grid, for ties in coverage and depth
    SLIVERS = 1 << 3,
    SUB_PIXEL = 1 << 4,
    STRIPS = 1 << 5, // shared vertices that wander off the target and back
    ENORMOUS = 1 << 6,
    THROUGH_PLANES = 1 << 7,
    BROKEN = 1 << 8, // NaN, infinities, denormals and zero areas
    SHAPE_COUNT = 9,
    EVERY_SHAPE = (1 << SHAPE_COUNT) - 1
};

// The state that a recipe varies.
enum {
    RECTANGLES = 1 << 0, // viewports and scissors
    DEPTH = 1 << 1,
    STENCIL = 1 << 2,
    BLENDING = 1 << 3,
    SHADERS = 1 << 4, // and textures
    MULTISAMPLING = 1 << 5,
    CONVENTIONS = 1 << 6,
    LINES_AND_POINTS = 1 << 7,
    TARGETS = 1 << 8, // several passes, into textures of every format
    OUTPUTS = 1 << 9,
    PROGRAMS = 1 << 10, // with SHADERS: staged probes, and textures and samplers of every kind
    EVERY_FEATURE = (1 << 11) - 1,
    // What a driver needs besides, which few tests have to take on.
    WIDE_TARGETS = 1 << 11, // several, of every format and kind, with copies
    STREAMS = 1 << 12,
    EXTRAS = 1 << 13, // of draws and samplers
    DRIVER_FEATURES = WIDE_TARGETS | STREAMS | EXTRAS,
    CLIP_DISTANCES = 1 << 14, // with PROGRAMS
    COMMON_CASES = 1 << 15    // only the formats, sample counts and tests with loops of their own
};

typedef struct recipe {
    uint32_t seeds;
    uint32_t size, draws, primitives; // the most: of a side, in a pass, in a draw
    uint32_t shapes, features;
} recipe;

enum { MAX_PASSES = 4, MAX_DRAWS = 300, MAX_COPIES = 3 };
enum { SOURCE_TEXTURES = 4, MAX_TEXTURES = SOURCE_TEXTURES + KT_TARGET_COUNT * MAX_PASSES };

typedef struct random_texture {
    kt_texture *texture;
    kt_texture_desc desc;
    uint8_t *memory, *supplied; // the second holds the levels after the first, or is NULL
} random_texture;

// What a draw points to.
typedef struct draw_data {
    kt_surface_uniforms uniforms;
    probe_read read;
    kt_sampler_extras sampler_extras[KT_MAX_SLOTS];
    kt_sampler more_samplers[KT_MAX_SLOTS - KT_MAX_SAMPLERS];
    kt_draw_extras extras;
    kt_streams streams;
    kt_typed_stream attributes[KT_ATTRIBUTE_COUNT];
    void *memory[KT_ATTRIBUTE_COUNT + 1]; // of those, and of the indices
} draw_data;

// What draws write besides their targets.
typedef struct side_effects {
    kt_counts counts[3];
    float captured[1 << 13];
} side_effects;

typedef struct random_frame {
    kt_frame frame;
    kt_pass passes[MAX_PASSES];
    kt_draw draws[MAX_PASSES][MAX_DRAWS];
    draw_data data[MAX_PASSES][MAX_DRAWS];
    kt_copy copies[MAX_PASSES][MAX_COPIES];
    side_effects effects;
    size_t captured_count;
    oracle_mesh meshes[MAX_PASSES * MAX_DRAWS];
    random_texture textures[MAX_TEXTURES];
    uint32_t mesh_count, texture_count, draw_counts[MAX_PASSES];

    // The output lies inside a block of random bytes, which also guard its rows.
    uint8_t *block;
    size_t block_size, output_offset;
    ptrdiff_t output_stride;
    kt_output_format output_format;
} random_frame;

random_frame *random_frame_create(const recipe *r, uint64_t seed);
void random_frame_destroy(random_frame *f);
// Undoes what drawing it has changed.
void random_frame_reset(random_frame *f);

// --- random_driver.c -----------------------------------------------------------------------------

// Gives a pass its targets and copies, and returns its area.
kt_rect random_wide_targets(random_source *random, const recipe *r, random_frame *f,
                            uint32_t index);
// Replaces the draw's mesh by streams with its positions.
void random_streams(random_source *random, const kt_mesh_desc *mesh, kt_draw *draw,
                    draw_data *data);
void random_draw_extras(random_source *random, random_frame *f, kt_draw *draw, draw_data *data);
void random_sampler_extras(random_source *random, const kt_texture *texture,
                           kt_sampler_extras *extras);

// --- The parts of a frame ------------------------------------------------------------------------

// Primitives that land around `area` when `draw` draws them. Sets the draw's transform.
oracle_mesh random_mesh(random_source *random, const recipe *r, kt_rect area, kt_draw *draw);
void random_mesh_destroy(const oracle_mesh *made);

// Gives `made->desc`, whose shape is set, its mips and its texels, and creates the texture.
void random_texture_fill(random_source *random, const recipe *r, bool is_target,
                         random_texture *made);
// Of a random shape.
void random_source_texture(random_source *random, const recipe *r, random_texture *made);
void random_texture_reset(const random_texture *made);
void random_texture_destroy(const random_texture *made);

// Any that is not compressed.
kt_format random_format(random_source *random);
kt_rect random_rect(random_source *random, kt_rect target);
uint8_t *random_bytes(random_source *random, size_t size);
bool one_in(random_source *random, uint32_t chances);
// From 1 to `limit`.
uint32_t random_count(random_source *random, uint32_t limit);
// NaN, an infinity, a zero, a denormal or a float of extreme size.
float random_extreme(random_source *random);

#endif
