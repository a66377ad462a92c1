#include "driver_mips.h"

#include <karat/shader.h>

#include <stdlib.h>

enum { WHOLE = 256 };

// The source texels of a target texel along an axis. Their weights add up to WHOLE.
typedef struct taps {
    size_t first, count;
    uint32_t weights[3];
} taps;

static taps taps_at(size_t index, size_t source_size, bool bilinear) {
    const size_t size = source_size / 2;
    if (source_size % 2 == 0 || size == 0) {
        return size ? (taps){2 * index, 2, {WHOLE / 2, WHOLE / 2}} : (taps){0, 1, {WHOLE}};
    }
    if (bilinear) {
        const size_t at = (2 * index + 1) * source_size * (WHOLE / 2) / size - WHOLE / 2;
        return (taps){at / WHOLE, at % WHOLE ? 2 : 1, {WHOLE - at % WHOLE, at % WHOLE}};
    }
    const uint32_t before = (uint32_t)((size - index) * WHOLE / source_size);
    const uint32_t after = (uint32_t)((index + 1) * WHOLE / source_size);
    return (taps){2 * index, 3, {before, WHOLE - before - after, after}};
}

// The last byte that is no brighter than the light, or else the nearest.
static uint32_t encoded(const uint16_t *table, uint32_t light, bool truncates) {
    uint32_t byte = 0;
    for (uint32_t bit = 128; bit > 0; bit /= 2) {
        byte += table[byte + bit] <= light ? bit : 0;
    }
    return byte + (!truncates && byte < 255 && 2 * light >= table[byte] + table[byte + 1] + 0U);
}

typedef struct reduction {
    kt_mip_recipe recipe;
    kt_level source, target;
    uint8_t *result;       // the target's new texels, tightly packed
    const uint16_t *table; // of sRGB, or NULL
} reduction;

static void reduce_texel(const reduction *self, taps across, taps down, uint8_t result[4]) {
    const kt_mip_drift drift = self->recipe.drift;
    const uint32_t half = drift == KT_DRIFT_DOWN ? 0 : WHOLE / 2;
    const uint8_t *corner = (const uint8_t *)self->source.pixels +
                            (ptrdiff_t)down.first * self->source.stride + 4 * across.first;
    for (size_t channel = 0; channel < 4; channel++) {
        const uint16_t *table = channel < 3 ? self->table : NULL;
        uint64_t sum = (uint64_t)half * WHOLE;
        for (size_t y = 0; y < down.count; y++) {
            const uint8_t *row = corner + (ptrdiff_t)y * self->source.stride + channel;
            uint32_t part = 0;
            for (size_t x = 0; x < across.count; x++) {
                part += across.weights[x] * (table ? table[row[4 * x]] : row[4 * x]);
            }
            part = drift == KT_DRIFT_NONE ? part : (part + half) / WHOLE * WHOLE;
            sum += (uint64_t)down.weights[y] * part;
        }
        const uint32_t mean = (uint32_t)(sum / WHOLE / WHOLE);
        result[channel] = (uint8_t)(table ? encoded(table, mean, half == 0) : mean);
    }
}

static void reduce_row(void *user, uint32_t y, uint32_t thread) {
    (void)thread;
    const reduction *self = user;
    const taps down = taps_at(y, self->source.height, self->recipe.bilinear);
    uint8_t *row = self->result + (size_t)4 * y * self->target.width;
    for (size_t x = 0; x < self->target.width; x++) {
        reduce_texel(self, taps_at(x, self->source.width, self->recipe.bilinear), down,
                     row + 4 * x);
    }
}

static kt_texture *remade(kt_context *context, const kt_texture *original, kt_mip_recipe recipe,
                          kt_error *error) {
    kt_texture_desc desc = kt_texture_describe(original);
    desc.mips = false;
    desc.supplied_levels = kt_texture_level_count(original);
    const kt_level second = kt_texture_level(original, 1);
    reduction step = {recipe, .result = malloc((size_t)4 * second.width * second.height)};
    if (!step.result) {
        kt_error_set(error, "out of memory for mips");
        return NULL;
    }
    if (desc.format == KT_SRGBA8) {
        step.table = kt_sampler_texels(&(kt_sampler){.texture = original})->srgb_table;
    }
    kt_texture *copy = kt_texture_create(&desc, error);
    for (uint32_t layer = 0; copy && layer < kt_texture_layer_count(copy, 0); layer++) {
        const kt_level base = kt_texture_layer(original, 0, layer);
        kt_texture_update_layer(copy, 0, layer, base.pixels, base.stride);
        for (uint32_t level = 1; level < desc.supplied_levels; level++) {
            step.source = kt_texture_layer(copy, level - 1, layer);
            step.target = kt_texture_layer(copy, level, layer);
            kt_parallel_for(context, step.target.height, reduce_row, &step);
            kt_texture_update_layer(copy, level, layer, step.result, 0);
        }
    }
    free(step.result);
    return copy;
}

static bool has_odd_level(const kt_texture *texture) {
    const kt_level base = kt_texture_level(texture, 0);
    return (base.width & (base.width - 1)) != 0 || (base.height & (base.height - 1)) != 0;
}

static bool make_copies(kt_context *context, kt_texture_copies *own, kt_mip_recipe recipe,
                        kt_error *error) {
    const bool needs_steady = recipe.bilinear && has_odd_level(own->original);
    if (needs_steady) {
        own->steady = remade(context, own->original, (kt_mip_recipe){.bilinear = true}, error);
    }
    if (recipe.drift != KT_DRIFT_NONE) {
        own->drifted = remade(context, own->original, recipe, error);
    }
    return (own->steady || !needs_steady) && (own->drifted || recipe.drift == KT_DRIFT_NONE);
}

// A target's mips are remade while the frame is drawn, so no copy can stand for it.
static bool needs_copy(const kt_frame *frame, const kt_sampler *sampler) {
    if (!sampler->texture || sampler->filter == KT_LINEAR || sampler->filter == KT_NEAREST ||
        kt_texture_level_count(sampler->texture) == 1) {
        return false;
    }
    const kt_texture_desc desc = kt_texture_describe(sampler->texture);
    bool needed = desc.mips && kt_has_bytes(desc.format) && desc.kind != KT_TEXTURE_3D;
    for (uint32_t pass = 0; pass < frame->pass_count; pass++) {
        needed &= !kt_pass_draws_into(&frame->passes[pass], sampler->texture);
    }
    return needed;
}

// Counts the samplers that need a copy, and lists their textures unless `list` is NULL.
static size_t list_textures(const kt_frame *frame, kt_texture_copies *list) {
    size_t count = 0;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t draw = 0; draw < pass->draw_count; draw++) {
            for (uint32_t slot = 0; slot < kt_draw_slot_count(&pass->draws[draw]); slot++) {
                const kt_sampler *sampler = kt_draw_sampler(&pass->draws[draw], (int)slot);
                const bool needed = needs_copy(frame, sampler);
                if (needed && list) {
                    list[count].original = sampler->texture;
                }
                count += needed;
            }
        }
    }
    return count;
}

static int by_original(const void *a, const void *b) {
    const uintptr_t left = (uintptr_t)((const kt_texture_copies *)a)->original;
    const uintptr_t right = (uintptr_t)((const kt_texture_copies *)b)->original;
    return (left > right) - (left < right);
}

bool kt_driver_mips_make(kt_driver_mips *mips, kt_context *context, const kt_frame *frame,
                         kt_mip_recipe recipe, kt_error *error) {
    const size_t uses = list_textures(frame, NULL);
    kt_texture_copies *list = calloc(uses + 1, sizeof *list);
    *mips = (kt_driver_mips){list, 0, recipe};
    if (!list) {
        return KT_FAIL(error, "out of memory for mips");
    }
    qsort(list, list_textures(frame, list), sizeof *list, by_original);
    bool differs = !recipe.bilinear;
    for (size_t use = 0; use < uses; use++) {
        differs |= has_odd_level(list[use].original);
    }
    for (size_t use = 0; differs && use < uses; use++) {
        if (mips->count == 0 || list[use].original != list[mips->count - 1].original) {
            list[mips->count].original = list[use].original;
            if (!make_copies(context, &list[mips->count++], recipe, error)) {
                return false;
            }
        }
    }
    return true;
}

void kt_driver_mips_free(kt_driver_mips *mips) {
    for (size_t index = 0; index < mips->count; index++) {
        kt_texture_release(mips->textures[index].steady);
        kt_texture_release(mips->textures[index].drifted);
    }
    free(mips->textures);
    *mips = (kt_driver_mips){0};
}

const kt_texture *kt_driver_mips_find(const kt_driver_mips *mips, const kt_texture *texture,
                                      bool drifted) {
    const kt_texture_copies key = {.original = texture};
    const kt_texture_copies *found =
        mips->count ? bsearch(&key, mips->textures, mips->count, sizeof key, by_original) : NULL;
    if (found && drifted && found->drifted) {
        return found->drifted;
    }
    return found && found->steady ? found->steady : texture;
}
