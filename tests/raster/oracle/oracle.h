// docs/raster-rules.md, written a second time: scalar, untiled, one primitive after another.
// It shares no code or data with the pipeline: it reads meshes and textures from what the caller
// made them of.
#ifndef KT_TESTS_ORACLE_H
#define KT_TESTS_ORACLE_H

#include "mesh.h"

enum { ORACLE_MAX_IMAGES = 48, ORACLE_MAX_VARYINGS = 64, ORACLE_PLANES = 6 };

typedef struct rgba {
    float c[4];
} rgba;

// The stored integers, or the bits of the stored floats.
typedef struct texel {
    uint32_t c[4];
} texel;

typedef struct oracle_level {
    int32_t width, height, layers;
    texel *texels;
} oracle_level;

typedef struct oracle_image {
    const kt_texture *original;
    kt_format format, own_format; // as stored, and as created
    kt_texture_kind kind;
    bool makes_mips;
    uint32_t level_count;
    oracle_level levels[KT_MAX_LEVELS];
} oracle_image;

// How often each rule was used, so that a test can show that its random input reached it.
typedef struct oracle_counts {
    uint64_t primitives[3], visible[3]; // by topology: submitted, and covering a sample
    uint64_t unusable, degenerate, culled, behind_eye, cut_by[ORACLE_PLANES];
    uint64_t ties_won, ties_lost, discarded;
    uint64_t depth_passed[KT_NEVER + 1], depth_failed[KT_NEVER + 1], depth_equal;
    uint64_t stencil_ops[KT_STENCIL_DECREMENT_WRAP + 1], stencil_failed;
    uint64_t factors[KT_SRC_ALPHA_SATURATE + 1], blend_ops[KT_BLEND_MAX + 1];
    uint64_t stored[KT_FORMAT_COUNT], sampled[KT_FORMAT_COUNT][KT_NEAREST_MIP_NEAREST + 1];
    uint64_t wraps[KT_MIRROR + 1], between_levels, magnified_otherwise;
    uint64_t by_kind[KT_TEXTURE_SAMPLES + 1], by_slot[KT_MAX_SLOTS], compared[KT_NEVER + 1];
    uint64_t beyond_edges, beyond_corners; // of a cube's face
    uint64_t own_depths, own_sizes, cut_without_perspective;
    uint64_t by_sample_count[KT_MAX_SAMPLES + 1], by_convention[KT_VULKAN + 1];
    uint64_t outputs[KT_OUTPUT_RGB565 + 1];
    uint64_t by_target[KT_MAX_COLORS], copied[KT_TARGET_COUNT], stored_samples, made_levels;
    uint64_t filtered_copies, resolved_copies;
    uint64_t by_topology[KT_LINE_LOOP + 1], numbers[KT_UINT_2_10_10_10 + 1];
    uint64_t restarts, later_instances, beyond_streams, captured, not_captured;
    uint64_t centroids, dropped_by_alpha, clipped, mapped_depths;
    uint64_t swizzled, anisotropic, from_later_levels;
} oracle_counts;

typedef struct oracle {
    oracle_image images[ORACLE_MAX_IMAGES];
    uint32_t image_count;
    const oracle_mesh *meshes; // all that the frame draws; borrowed
    uint32_t mesh_count;
    oracle_counts *counts;
} oracle;

// Makes the oracle's copy of a texture, with its own mips, from what the texture was made from.
void oracle_add_texture(oracle *o, const kt_texture *texture, const kt_texture_desc *desc);
// Fills the latest texture's supplied levels, from level 1 on, from tightly packed texels.
void oracle_supply_levels(oracle *o, const uint8_t *bytes);
void oracle_render(oracle *o, const kt_frame *frame, const kt_output *output);
void oracle_release(oracle *o);

texel oracle_unpack(kt_format format, const void *bytes);

const kt_mesh_desc *oracle_mesh_source(const oracle *o, const kt_mesh *mesh);
// The index of the vertex at a position in the list of all corners.
uint32_t oracle_index(const kt_mesh_desc *mesh, uint32_t corner);
rgba oracle_attribute(const kt_mesh_desc *mesh, kt_attribute attribute, uint32_t index);

// --- Shaders -------------------------------------------------------------------------------------

typedef struct oracle_vertex {
    const kt_draw *draw;
    uint32_t index, instance;
    rgba attributes[KT_ATTRIBUTE_COUNT];
} oracle_vertex;

typedef struct oracle_pixel {
    oracle *o;
    const kt_draw *draw;
    int32_t x, y;
    bool front, discarded;
    float z, inverse_w, point[2], depth;
    float in[ORACLE_MAX_VARYINGS];
    rgba colors[KT_MAX_COLORS]; // the first is the twin's result
    // The varyings at the quad's first pixel, to its right and below it.
    float first[ORACLE_MAX_VARYINGS], right[ORACLE_MAX_VARYINGS], below[ORACLE_MAX_VARYINGS];
} oracle_pixel;

// The scalar form of a shader.
typedef struct oracle_twin {
    const kt_shader *shader;
    int varying_count;
    rgba (*position)(const oracle_vertex *in); // NULL: the draw's transform
    void (*vertex)(const oracle_vertex *in, float *out);
    rgba (*pixel)(oracle_pixel *px);
    float (*point_size)(const oracle_vertex *in); // NULL: the draw's
} oracle_twin;

const oracle_twin *oracle_twin_of(const kt_shader *shader);

typedef struct oracle_read {
    float at[3], ddx[3], ddy[3], lod, reference;
    bool derives, compares;
    int32_t offset[3];
} oracle_read;

rgba oracle_filter(const oracle_pixel *px, int slot, oracle_read read);
rgba oracle_fetch_from(const oracle_pixel *px, int slot, int32_t level, const int32_t at[3]);
oracle_level oracle_size(const oracle_pixel *px, int slot, int32_t level);
// Each point is (u, v). The last three are the quad's, as in oracle_pixel.
rgba oracle_sample(const oracle_pixel *px, int slot, const float at[2], const float first[2],
                   const float right[2], const float below[2]);
rgba oracle_fetch(const oracle_pixel *px, int slot, int32_t x, int32_t y);
rgba oracle_transform(const kt_draw *draw, rgba position);

#endif
