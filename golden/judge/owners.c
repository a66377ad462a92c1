#include "owners.h"

#include <karat/shader.h>

typedef struct varyings {
    kt_float unused;
} varyings;

KT_INLINE void owner_vertex(const kt_vertex *in, const void *uniforms, varyings *out) {
    (void)in, (void)uniforms, (void)out;
}

// The draw carries its colour as its unused blend constant, and so needs no uniforms.
KT_INLINE kt_float4 owner_pixel(const kt_pixel *px, const void *uniforms, const varyings *in) {
    (void)uniforms, (void)in;
    return kt_splat4(px->draw->blend.constant);
}

KT_SHADER(kt_shader_owner, void, varyings, owner_vertex, owner_pixel, KT_DERIVES_NOTHING,
          .name = "owner");

static float byte_of(uint32_t number, int shift) {
    return (float)(number >> shift & 255) / 255;
}

void kt_paint_owners(kt_variant *variant, uint32_t pass) {
    kt_pass *own = &variant->passes[pass];
    kt_draw *draws = kt_variant_draws(variant, pass);
    *own = (kt_pass){.convention = own->convention,
                     .clear_depth = own->clear_depth,
                     .clear_stencil = own->clear_stencil,
                     .draws = draws,
                     .draw_count = own->draw_count};
    // A run may still move the draws, but not round their colours.
    variant->skews[pass].store = 0;
    for (uint32_t owner = 1; owner <= own->draw_count; owner++) {
        kt_draw *draw = &draws[owner - 1];
        draw->shader = &kt_shader_owner;
        draw->record_count = 0;
        draw->blend = (kt_blend_state){
            .constant = {byte_of(owner, 0), byte_of(owner, 8), byte_of(owner, 16), 1}};
    }
    variant->frame.passes = own;
    variant->frame.pass_count = 1;
    variant->frame.srgb = false;
}
