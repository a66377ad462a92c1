// What the rasterizer shares with the rest of Karat, beyond its public headers.
#ifndef KT_RASTER_RASTER_H
#define KT_RASTER_RASTER_H

#include <karat/raster.h>

static inline bool kt_pass_uses_output(const kt_pass *pass) {
    return !pass->color && !pass->depth_only;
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

// The whole of a valid pass's target, where the frame's output has this size.
static inline kt_rect kt_pass_area(const kt_pass *pass, uint32_t width, uint32_t height) {
    return kt_pass_uses_output(pass) ? (kt_rect){0, 0, (int32_t)width, (int32_t)height}
                                     : kt_texture_area(pass->color ? pass->color : pass->depth);
}

#endif
