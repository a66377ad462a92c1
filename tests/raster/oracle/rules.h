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
    return format >= KT_RGBA8I;
}

static inline texel *texel_in(const oracle_level *level, int32_t x, int32_t y, int32_t layer) {
    return &level->texels[(layer * level->height + y) * level->width + x];
}

bool compare(kt_compare test, float incoming, float stored);

// --- image.c -------------------------------------------------------------------------------------

oracle_image *image_of(oracle *o, const kt_texture *texture);
void remake_mips(oracle_image *image);
// A texel before the division by format_scale().
rgba undivided(kt_format format, texel stored);
float format_scale(kt_format format);
rgba decode(kt_format format, texel stored);
texel encode(kt_format format, rgba color);
// The weighted mean of texels.
texel mean(kt_format format, const texel *texels, const uint64_t *weights, int count);

// --- cube.c --------------------------------------------------------------------------------------

// Turns the read's direction into (u, v), and returns its face.
int32_t meet_face(oracle_read *read);
// x and y run from -1 to the level's size.
texel cube_texel(const oracle_image *image, const oracle_level *level, int32_t face, int32_t x,
                 int32_t y, oracle_counts *counts);

enum { STAGED_TWIN_COUNT = 4 };
extern const oracle_twin staged_twins[STAGED_TWIN_COUNT];

// --- The stages of a draw ------------------------------------------------------------------------

typedef struct sample {
    texel color;
    float depth;
    uint8_t stencil;
} sample;

typedef struct drawing {
    oracle *o;
    const kt_pass *pass;
    kt_format format;
    int32_t width, height, sample_count;
    sample *samples;

    const kt_draw *draw;
    const kt_mesh_desc *mesh;
    const oracle_twin *twin; // NULL without a shader
    kt_rect viewport;
    bool covered; // by the current primitive
    int64_t R;    // half of its size
} drawing;

typedef struct window_vertex {
    int64_t X, Y;
    float z, q;
    float varyings[ORACLE_MAX_VARYINGS];
} window_vertex;

void draw_primitives(drawing *d);
void draw_triangle(drawing *d, const window_vertex *v0, const window_vertex *v1,
                   const window_vertex *v2, bool has_faces);
void merge_sample(const drawing *d, sample *target, float z, bool front, rgba color);

#endif
