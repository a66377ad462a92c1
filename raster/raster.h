// What the rasterizer shares with the rest of Karat, beyond its public headers.
#ifndef KT_RASTER_RASTER_H
#define KT_RASTER_RASTER_H

#include <karat/raster.h>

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

static inline kt_rect kt_texture_area(const kt_texture *texture) {
    const kt_level base = kt_texture_level(texture, 0);
    return (kt_rect){0, 0, (int32_t)base.width, (int32_t)base.height};
}

// What a valid pass draws of its targets, where the frame's output has this size.
kt_rect kt_pass_area(const kt_pass *pass, uint32_t width, uint32_t height);

static inline uint32_t kt_instances_of(const kt_streams *streams) {
    return streams->instance_count ? streams->instance_count : 1;
}

// Replaces a level by tightly packed texels of kt_texture_format(), whatever it was created with.
void kt_texture_restore(kt_texture *texture, uint32_t level, const void *texels);

// KT_TRIANGLES, KT_LINES or KT_POINTS.
kt_topology kt_draw_topology(const kt_draw *draw);
// How many floats a shader gets of an attribute, or 0 if the draw lacks it.
uint32_t kt_draw_components(const kt_draw *draw, kt_attribute attribute);

#endif
