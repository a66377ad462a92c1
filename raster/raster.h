// What the rasterizer shares with the rest of Karat, beyond its public headers.
#ifndef KT_RASTER_RASTER_H
#define KT_RASTER_RASTER_H

#include <karat/raster.h>

#include <string.h>

// Such as "color", "color 1" or "depth".
const char *kt_target_name(uint32_t number);
// A bit for the number of each target that is a texture.
uint32_t kt_pass_textures(const kt_pass *pass);

static inline bool kt_pass_uses_output(const kt_pass *pass) {
    return !pass->depth_only && kt_pass_textures(pass) % (1U << KT_MAX_COLORS) == 0;
}

static inline bool kt_holds_depth(kt_format format) {
    return kt_format_describe(format)->stored == KT_DEPTH32F;
}

static inline bool kt_holds_integers(kt_format format) {
    const kt_channel_type type = kt_format_describe(format)->type;
    return type == KT_CHANNEL_INT || type == KT_CHANNEL_UINT;
}

static inline bool kt_draw_samples(const kt_draw *draw, const kt_texture *texture) {
    for (int slot = 0; slot < (int)kt_draw_slot_count(draw); slot++) {
        if (kt_draw_sampler(draw, slot)->texture == texture) {
            return true;
        }
    }
    return false;
}

// A bit for each of its shader's clip distances that cuts.
static inline uint32_t kt_cutting_distances(const kt_draw *draw) {
    const uint32_t idle = draw->extras ? draw->extras->idle_distances : 0;
    return draw->shader ? ((1U << draw->shader->clip_count) - 1) & ~idle : 0;
}

bool kt_pass_draws_into(const kt_pass *pass, const kt_texture *texture);
// By a sampler or a copy.
bool kt_pass_samples(const kt_pass *pass, const kt_texture *texture);

static inline kt_rect kt_texture_area(const kt_texture *texture) {
    const kt_level base = kt_texture_level(texture, 0);
    return (kt_rect){0, 0, (int32_t)base.width, (int32_t)base.height};
}

// What a valid pass draws of its targets, where the frame's output has this size.
kt_rect kt_pass_area(const kt_pass *pass, uint32_t width, uint32_t height);

// A bit for each colour target that it gives a colour.
static inline uint32_t kt_shader_targets(const kt_shader *shader) {
    return shader->broadcasts ? UINT8_MAX : shader->outputs ? shader->outputs : 1;
}

// Whether any of the pass's streams or indices lie in the feedback's memory.
bool kt_pass_reads(const kt_pass *pass, const kt_feedback *feedback);

static inline uint32_t kt_instances_of(const kt_streams *streams) {
    return streams->instance_count ? streams->instance_count : 1;
}

static inline uint32_t kt_index_at(const void *indices, uint32_t bytes, uint32_t place) {
    const uint8_t *at = (const uint8_t *)indices + (size_t)place * bytes;
    uint16_t half;
    uint32_t word;
    if (bytes == 1) {
        return *at;
    }
    if (bytes == 2) {
        memcpy(&half, at, sizeof half);
        return half;
    }
    memcpy(&word, at, sizeof word);
    return word;
}

static inline uint32_t kt_element_bytes(const kt_typed_stream *stream) {
    static const uint8_t bytes[] = {
        [KT_FLOAT32] = 4, [KT_FLOAT16] = 2, [KT_FIXED32] = 4, [KT_INT8] = 1,  [KT_UINT8] = 1,
        [KT_INT16] = 2,   [KT_UINT16] = 2,  [KT_INT32] = 4,   [KT_UINT32] = 4};
    return stream->number >= KT_INT_2_10_10_10
               ? 4
               : bytes[stream->number] * (uint32_t)stream->components;
}

// Gives a texture the contents of its kt_texture_copy().
void kt_texture_assign(kt_texture *texture, const kt_texture *copy);
// Replaces a level by tightly packed texels of kt_texture_format(), whatever it was created with.
void kt_texture_restore(kt_texture *texture, uint32_t level, const void *texels);
// kt_texture_write() and kt_texture_read() for texels that no kt_format names. Unless `described`
// is NULL, it stands for the layout's format, and an integer that does not fit becomes the nearest.
bool kt_texture_write_as(kt_texture *texture, kt_region region, const void *texels,
                         kt_texel_layout layout, const kt_format_info *described);
bool kt_texture_read_as(const kt_texture *texture, kt_region region, void *texels,
                        kt_texel_layout layout, const kt_format_info *described);

// KT_TRIANGLES, KT_LINES or KT_POINTS.
kt_topology kt_draw_topology(const kt_draw *draw);
// How many floats a shader gets of an attribute, or 0 if the draw lacks it.
uint32_t kt_draw_components(const kt_draw *draw, kt_attribute attribute);

#endif
