// Random textures. Each random value is drawn in a statement of its own, as in random_frame.c.
#include "random_frame.h"

#include <stdlib.h>
#include <string.h>

uint8_t *random_bytes(random_source *random, size_t size) {
    uint8_t *bytes = allocate(size, 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_bits(random);
    }
    return bytes;
}

kt_format random_format(random_source *random) {
    return random_below(random, KT_STENCIL8 + 1);
}

static uint8_t *random_texels(random_source *random, const recipe *r, kt_format format,
                              size_t size) {
    uint8_t *bytes = random_bytes(random, size);
    const bool spoiled = r->shapes & BROKEN;
    for (size_t i = 0; format >= KT_R32F && format <= KT_DEPTH32F && i < size; i += sizeof(float)) {
        const float value =
            spoiled && one_in(random, 200) ? random_extreme(random) : random_between(random, 0, 1);
        memcpy(bytes + i, &value, sizeof value);
    }
    for (size_t i = 0; format == KT_RGBA16F && i < size; i += sizeof(uint16_t)) {
        uint16_t half;
        memcpy(&half, bytes + i, sizeof half);
        const bool unbounded = (half & 0x7C00) == 0x7C00;
        half &= !unbounded ? 0xFFFF : !spoiled ? 0x83FF : half & 1 ? 0xFFFF : 0xFC00;
        memcpy(bytes + i, &half, sizeof half);
    }
    return bytes;
}

static void choose_mips(random_source *random, const recipe *r, bool is_target,
                        kt_texture_desc *desc) {
    const kt_format last = r->features & PROGRAMS ? KT_RGBA16F : KT_SRGBA8;
    desc->mips = desc->format <= last && !one_in(random, 4);
    if (desc->kind == KT_TEXTURE_SAMPLES || desc->supplied_levels) {
        desc->mips = false;
    } else if (r->features & PROGRAMS && !is_target && one_in(random, desc->mips ? 4 : 2)) {
        const uint32_t depth = desc->kind == KT_TEXTURE_3D ? desc->layers : 1;
        desc->mips = false;
        desc->supplied_levels =
            random_count(random, 32 - (uint32_t)__builtin_clz(desc->width | desc->height | depth));
    }
}

static size_t layer_bytes(const kt_texture *texture, uint32_t level) {
    const kt_level size = kt_texture_level(texture, level);
    return kt_format_bytes(kt_texture_describe(texture).format) * size.width * size.height;
}

static void update_levels(const random_texture *t) {
    const uint8_t *next = t->supplied;
    for (uint32_t level = 1; next && level < t->desc.supplied_levels; level++) {
        for (uint32_t layer = 0; layer < kt_texture_layer_count(t->texture, level); layer++) {
            kt_texture_update_layer(t->texture, level, layer, next, 0);
            next += layer_bytes(t->texture, level);
        }
    }
}

void random_texture_reset(const random_texture *made) {
    kt_texture_update(made->texture, made->desc.pixels, made->desc.stride);
    update_levels(made);
}

static void supply_levels(random_source *random, const recipe *r, random_texture *t) {
    size_t size = 0;
    for (uint32_t level = 1; level < t->desc.supplied_levels; level++) {
        size += layer_bytes(t->texture, level) * kt_texture_layer_count(t->texture, level);
    }
    t->supplied = size ? random_texels(random, r, t->desc.format, size) : NULL;
    update_levels(t);
}

// Whichever comes last must still remake all that depends on it.
static void fill_by_layers(random_source *random, const random_texture *t, uint32_t layers) {
    const uint32_t start = random_below(random, layers);
    for (uint32_t n = 0; n < layers; n++) {
        const uint32_t layer = (start + n) % layers;
        const ptrdiff_t offset = (ptrdiff_t)(layer * t->desc.height) * t->desc.stride;
        kt_texture_update_layer(t->texture, 0, layer, (const char *)t->desc.pixels + offset,
                                t->desc.stride);
    }
}

void random_texture_fill(random_source *random, const recipe *r, bool is_target,
                         random_texture *made) {
    kt_texture_desc *desc = &made->desc;
    const uint32_t layers = desc->layers ? desc->layers : 1, rows = desc->height * layers;
    const size_t stride = desc->width * kt_format_bytes(desc->format) + 4 * random_below(random, 3);
    desc->pixels = made->memory = random_texels(random, r, desc->format, stride * rows);
    desc->stride = (ptrdiff_t)stride;
    choose_mips(random, r, is_target, desc);
    if (one_in(random, 4)) {
        desc->pixels = made->memory + stride * (rows - 1);
        desc->stride = -desc->stride;
    }
    kt_texture_desc first = *desc;
    first.pixels = layers > 1 && one_in(random, 2) ? NULL : desc->pixels;
    kt_error error;
    made->texture = kt_texture_create(&first, &error);
    assert_succeeds(made->texture, error);
    if (!first.pixels) {
        fill_by_layers(random, made, layers);
    }
    supply_levels(random, r, made);
}

void random_source_texture(random_source *random, const recipe *r, random_texture *made) {
    const bool any = r->features & PROGRAMS;
    const kt_texture_kind kind = any ? random_below(random, 4) : KT_TEXTURE_2D;
    uint32_t sides[2];
    for (int k = 0; k < 2; k++) {
        sides[k] = one_in(random, 3) ? 1U << random_below(random, 7) : random_count(random, 45);
        sides[k] = kind == KT_TEXTURE_2D ? sides[k] : 1 + sides[k] % 12;
    }
    const uint32_t formats = one_in(random, 2) ? 2 : any ? KT_RGBA32UI + 1 : KT_DEPTH32F + 1;
    made->desc = (kt_texture_desc){sides[0], sides[kind != KT_TEXTURE_CUBE], .kind = kind};
    made->desc.format =
        r->features & DRIVER_FEATURES ? random_format(random) : random_below(random, formats);
    if (kind != KT_TEXTURE_2D) {
        made->desc.layers = kind == KT_TEXTURE_CUBE ? 6 : random_count(random, 9);
    }
    random_texture_fill(random, r, false, made);
}

void random_texture_destroy(const random_texture *made) {
    kt_texture_release(made->texture);
    free(made->memory);
    free(made->supplied);
}
