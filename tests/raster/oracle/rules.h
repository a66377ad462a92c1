// The rules' notation, and what the oracle's files share.
#ifndef KT_TESTS_ORACLE_RULES_H
#define KT_TESTS_ORACLE_RULES_H

#include "oracle.h"

#include <math.h>
#include <string.h>

static inline float max(float a, float b) {
    return a > b ? a : b;
}

static inline float min(float a, float b) {
    return a < b ? a : b;
}

static inline float clamp(float x, float low, float high) {
    return min(max(x, low), high);
}

static inline float sat(float x) {
    return clamp(x, 0, 1);
}

static inline int32_t rne(float x) {
    return (int32_t)lrintf(x);
}

static inline int64_t clamp_int(int64_t x, int64_t low, int64_t high) {
    return x < low ? low : x > high ? high : x;
}

static inline float polynomial(float x, const float *terms, int count) {
    return count == 1 ? terms[0] : terms[0] + x * polynomial(x, terms + 1, count - 1);
}

static inline float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t stored_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? 0x7FC00000 : bits;
}

static inline bool is_unorm(kt_format format) {
    return format == KT_RGBA8 || format == KT_SRGBA8 || format == KT_RGBA16;
}

static inline bool is_integer(kt_format format) {
    return format >= KT_RGBA8I && format <= KT_RGBA32UI;
}

static inline bool contains(kt_rect rect, int64_t i, int64_t j) {
    return i >= rect.x && i - rect.x < rect.width && j >= rect.y && j - rect.y < rect.height;
}

static inline texel *texel_in(const oracle_level *level, int32_t x, int32_t y, int32_t layer) {
    return &level->texels[(layer * level->height + y) * level->width + x];
}

bool compare(kt_compare test, float incoming, float stored);

// --- image.c -------------------------------------------------------------------------------------

oracle_image *image_of(oracle *o, const kt_texture *texture);
void make_levels(oracle_image *image, uint32_t level_before, uint32_t count);
void remake_mips(oracle_image *image);
// A texel before the division by format_scale().
rgba undivided(kt_format format, texel stored);
float format_scale(kt_format format);
rgba decode(kt_format format, texel stored);
texel encode(kt_format format, rgba color);
// The weighted mean of texels.
texel mean(kt_format format, const texel *texels, const uint64_t *weights, int count);

// --- formats.c -----------------------------------------------------------------------------------

kt_format stored_format(kt_format own);
bool is_depth(kt_format own);
// Of a float with five bits of exponent.
float small_value(uint32_t bits, int fraction_bits);
uint32_t nearest_small(float value, int fraction_bits);
// These two are for the formats that a texture widens.
size_t narrow_bytes(kt_format own);
rgba narrow_value(kt_format own, const uint8_t *bytes);
// What a pass stores in a target of any format.
texel encode_for(kt_format own, rgba color);

// --- cube.c --------------------------------------------------------------------------------------

// Turns the read's direction into (u, v), and returns its face.
int32_t meet_face(oracle_read *read);
// x and y run from -1 to the level's size.
texel cube_texel(const oracle_image *image, const oracle_level *level, int32_t face, int32_t x,
                 int32_t y, oracle_counts *counts);

enum { STAGED_TWIN_COUNT = 7 };
extern const oracle_twin staged_twins[STAGED_TWIN_COUNT];

// --- The stages of a draw ------------------------------------------------------------------------

typedef struct sample {
    texel colors[KT_MAX_COLORS];
    float depth;
    uint8_t stencil;
} sample;

typedef struct drawing {
    oracle *o;
    const kt_pass *pass;
    uint32_t color_bits;              // of the targets that it has
    kt_format formats[KT_MAX_COLORS]; // as they were created
    int32_t width, height, sample_count;
    sample *samples;

    const kt_draw *draw;
    kt_draw_extras extras;
    const kt_mesh_desc *mesh; // NULL with streams
    kt_topology topology;     // of its primitives
    uint64_t captured;        // primitives
    const oracle_twin *twin;  // NULL without a shader
    kt_rect viewport;
    bool covered; // by the current primitive
    int64_t R;    // half of its size
} drawing;

typedef struct window_vertex {
    int64_t X, Y;
    float z, q;
    float varyings[ORACLE_MAX_VARYINGS];
} window_vertex;

rgba stream_attribute(const drawing *d, kt_attribute attribute, uint32_t index, uint32_t instance);
void draw_streams(drawing *d);

texel resolved(kt_format format, const texel *samples, int32_t count);
void make_copy(const drawing *d, const kt_copy *copy);
rgba filter_layer(const oracle_image *image, kt_slice slice, float u, float v);

void draw_corners(drawing *d, const uint32_t *indices, uint32_t instance);
void draw_mesh(drawing *d);
void draw_triangle(drawing *d, const window_vertex *v0, const window_vertex *v1,
                   const window_vertex *v2, bool has_faces);
void merge_sample(const drawing *d, sample *target, float z, bool front, const rgba *colors);

#endif
