// Moves a tile between its blocks of lanes and the targets' rows.
#include "resolve.h"
#include "tile.h"

// One target's share of a tile: the vectors of one sample of block b start at b * step.
typedef struct layer {
    kt_uint *vectors;
    uint32_t step, words;
    char *pixels;
    ptrdiff_t stride;
    bool sixteen_bits;
} layer;

KT_INLINE void copy(void *in_tile, void *in_target, size_t bytes, bool storing) {
    memcpy(storing ? in_target : in_tile, storing ? in_tile : in_target, bytes);
}

typedef uint16_t halves __attribute__((vector_size(2 * KT_LANES)));

// These take one row of a block.
KT_INLINE void load_halves(uint32_t *lanes, const char *pixels) {
#pragma GCC unroll 4
    for (size_t x = 0; x < KT_BLOCK_WIDTH; x++) {
        uint16_t narrow;
        memcpy(&narrow, pixels + 2 * x, sizeof narrow);
        lanes[x] = narrow;
    }
}

KT_INLINE void copy_interleaved(uint32_t *lanes, size_t words, char *pixels, bool storing) {
    // Going through a local array lets the compiler shuffle whole rows.
    uint32_t row[4 * KT_BLOCK_WIDTH];
    if (!storing) {
        memcpy(row, pixels, 4 * words * KT_BLOCK_WIDTH);
    }
#pragma GCC unroll 16
    for (size_t at = 0; at < words * KT_BLOCK_WIDTH; at++) {
        copy(&lanes[at % words * KT_LANES + at / words], &row[at], 4, storing);
    }
    if (storing) {
        memcpy(pixels, row, 4 * words * KT_BLOCK_WIDTH);
    }
}

// Between one row of the tile's pixels and the same in a line of memory.
KT_INLINE void copy_line(const layer *plane, uint32_t y, char *line, bool storing) {
    kt_uint *vectors = &plane->vectors[y / KT_BLOCK_HEIGHT * TILE_COLUMNS * plane->step];
    const uint32_t first_lane = y % KT_BLOCK_HEIGHT * KT_BLOCK_WIDTH;
    const uint32_t step = plane->step, words = plane->words;
    const bool sixteen_bits = plane->sixteen_bits;
    if (words == 1 && storing) {
#pragma GCC unroll 4
        for (uint32_t column = 0; column < TILE_COLUMNS; column += KT_BLOCK_HEIGHT) {
            const kt_uint pixels = kt_load_rows(
                (const uint32_t *)&vectors[column * step] + first_lane, (ptrdiff_t)step * KT_LANES);
            if (sixteen_bits) {
                const halves narrow = __builtin_convertvector(pixels, halves);
                memcpy(line + column * 2 * KT_BLOCK_WIDTH, &narrow, sizeof narrow);
            } else {
                memcpy(line + column * 4 * KT_BLOCK_WIDTH, &pixels, sizeof pixels);
            }
        }
        return;
    }
    for (uint32_t column = 0; column < TILE_COLUMNS; column++) {
        uint32_t *lanes = (uint32_t *)&vectors[(size_t)column * step] + first_lane;
        if (sixteen_bits) {
            load_halves(lanes, line + (size_t)column * 2 * KT_BLOCK_WIDTH);
        } else if (words == 1) {
            copy_interleaved(lanes, 1, line + (size_t)column * 4 * KT_BLOCK_WIDTH, storing);
        } else if (words == 2) {
            copy_interleaved(lanes, 2, line + (size_t)column * 8 * KT_BLOCK_WIDTH, storing);
        } else {
            copy_interleaved(lanes, 4, line + (size_t)column * 16 * KT_BLOCK_WIDTH, storing);
        }
    }
}

// The columns and rows of the tile that lie within the target.
KT_INLINE kt_offset size_in_target(const tile *self) {
    const int32_t columns = self->plan->width - self->x, rows = self->plan->height - self->y;
    return (kt_offset){columns < KT_TILE_SIZE ? columns : KT_TILE_SIZE,
                       rows < KT_TILE_SIZE ? rows : KT_TILE_SIZE};
}

KT_INLINE size_t bytes_of(layer plane, int32_t pixels) {
    return (size_t)pixels * (plane.sixteen_bits ? 2 : 4 * plane.words);
}

KT_INLINE char *first_pixel(const tile *self, layer plane) {
    return plane.pixels + self->y * plane.stride + bytes_of(plane, self->x);
}

KT_INLINE void copy_layer(const tile *self, layer plane, bool storing) {
    const kt_offset size = size_in_target(self);
    char *first = first_pixel(self, plane);
    for (int32_t y = 0; y < size.y; y++) {
        char *line = first + y * plane.stride;
        if (size.x == KT_TILE_SIZE) {
            copy_line(&plane, (uint32_t)y, line, storing);
            continue;
        }
        // The target ends inside this tile.
        char whole[KT_TILE_SIZE * 16] = {0};
        if (!storing) {
            memcpy(whole, line, bytes_of(plane, size.x));
        }
        copy_line(&plane, (uint32_t)y, whole, storing);
        if (storing) {
            memcpy(line, whole, bytes_of(plane, size.x));
        }
    }
}

// Stores that miss the cache wait a few at a time, and prefetches many.
KT_INLINE void prefetch_layer(const tile *self, layer plane) {
    const kt_offset size = size_in_target(self);
    const size_t bytes = bytes_of(plane, size.x);
    const char *first = first_pixel(self, plane);
    for (int32_t y = 0; y < size.y; y++) {
        const char *line = first + y * plane.stride;
        for (size_t at = 0; at < bytes; at += 64) {
            __builtin_prefetch(line + at, 1);
        }
        __builtin_prefetch(line + bytes - 1, 1);
    }
}

KT_INLINE uint32_t distinct_blocks(const tile *self) {
    return self->blank ? 1 : TILE_BLOCKS;
}

static layer layer_of(tile *self, uint32_t number, uint32_t sample) {
    const kt_target_plan *target = &self->plan->targets[number];
    return (layer){vectors_of(self, number) + sample * target->words,
                   self->blank ? 0 : self->samples * target->words,
                   target->words,
                   target->pixels + (ptrdiff_t)sample * target->sample_stride,
                   target->stride,
                   number == 0 && self->plan->packing == KT_OUTPUT_RGB565};
}

KT_INLINE uint32_t stored_samples(const tile *self, uint32_t number) {
    return self->plan->targets[number].sample_stride ? self->samples : 1;
}

// Turns RGBA into BGRX, and BGRX into RGBA.
KT_INLINE kt_uint swap_red_and_blue(kt_uint word) {
    return pack_bytes(byte_of(word, 2), byte_of(word, 1), byte_of(word, 0), (kt_uint){0} + 255);
}

// CPUs divide 16-bit lanes by a constant much faster than wider ones.
KT_INLINE kt_uint rescale(kt_uint value, uint16_t from, uint16_t to) {
    return (kt_uint)(((kt_uint16x2)value * to + (uint16_t)(from / 2)) / from);
}

KT_INLINE kt_uint to_output(kt_output_format packing, kt_uint word) {
    if (packing == KT_OUTPUT_BGRX8) {
        return swap_red_and_blue(word);
    }
    return rescale(byte_of(word, 0), 255, 31) << 11 | rescale(byte_of(word, 1), 255, 63) << 5 |
           rescale(byte_of(word, 2), 255, 31);
}

KT_INLINE kt_uint from_output(kt_output_format packing, kt_uint word) {
    if (packing == KT_OUTPUT_BGRX8) {
        return swap_red_and_blue(word);
    }
    return pack_bytes(rescale(word >> 11 & 31, 31, 255), rescale(word >> 5 & 63, 63, 255),
                      rescale(word & 31, 31, 255), (kt_uint){0} + 255);
}

KT_INLINE void fill(kt_uint *vectors, uint32_t count, uint32_t words, packed value) {
    for (uint32_t word = 0; word < words; word++) {
#pragma GCC unroll 4
        for (uint32_t index = 0; index < count; index++) {
            vectors[index * words + word] = value.words[word];
        }
    }
}

static void load_target(tile *self, uint32_t number) {
    const layer first = layer_of(self, number, 0);
    const uint32_t stored = stored_samples(self, number);
    const kt_output_format packing = number == 0 ? self->plan->packing : KT_OUTPUT_RGBA8;
    if (size_in_target(self).y < KT_TILE_SIZE) {
        memset(first.vectors, 0, sizeof(kt_uint) * TILE_BLOCKS * first.step);
    }
    for (uint32_t sample = 0; sample < stored; sample++) {
        copy_layer(self, layer_of(self, number, sample), false);
    }
    const bool is_done =
        stored == self->samples && number != KT_DEPTH_TARGET && packing == KT_OUTPUT_RGBA8;
    for (uint32_t block = 0; !is_done && block < TILE_BLOCKS; block++) {
        kt_uint *own = &first.vectors[block * first.step];
        for (uint32_t sample = 0; number == KT_DEPTH_TARGET && sample < stored; sample++) {
            own[sample] = (kt_uint)kt_sat((kt_float)own[sample]);
        }
        if (packing != KT_OUTPUT_RGBA8) {
            own[0] = from_output(packing, own[0]);
        }
        for (uint32_t index = stored * first.words; index < first.step; index++) {
            own[index] = own[index - first.words];
        }
    }
}

static void begin_target(tile *self, uint32_t number) {
    const kt_target_plan *target = &self->plan->targets[number];
    if (target->keep) {
        load_target(self, number);
        return;
    }
    const kt_float4 color = kt_splat_bits(&target->clear);
    const packed value = number == KT_DEPTH_TARGET ? (packed){{(kt_uint)kt_sat(color.x)}}
                         : number == KT_STENCIL_TARGET
                             ? (packed){{(kt_uint)kt_truncate_in_range(color.x)}}
                             : kt_pack_any(target, &color);
    if (target->words == 1) {
        fill(vectors_of(self, number), distinct_blocks(self) * self->samples, 1, value);
    } else {
        fill(vectors_of(self, number), distinct_blocks(self) * self->samples, target->words, value);
    }
}

static void mark_beyond_target(tile *self) {
    const kt_offset size = size_in_target(self);
    for (int32_t row = 0; row < TILE_ROWS; row++) {
        const kt_mask below = row * KT_BLOCK_HEIGHT + KT_LANE_VALUES(KT_LANE_ROW) >= size.y;
        for (int32_t column = kt_any(below) ? 0 : size.x / KT_BLOCK_WIDTH; column < TILE_COLUMNS;
             column++) {
            const kt_mask beyond =
                below | (column * KT_BLOCK_WIDTH + KT_LANE_VALUES(KT_LANE_COLUMN) >= size.x);
            kt_float *depth = &self->depth[(uint32_t)(row * TILE_COLUMNS + column) * self->samples];
            for (uint32_t sample = 0; sample < self->samples; sample++) {
                depth[sample] = kt_select(beyond, BEYOND_TARGET, depth[sample]);
            }
        }
    }
}

void kt_load_tile(tile *self) {
    const kt_pass_plan *plan = self->plan;
    const uint32_t used = self->blank ? self->stores
                                      : plan->colors | 1U << KT_DEPTH_TARGET |
                                            (uint32_t)plan->uses_stencil << KT_STENCIL_TARGET;
    for (EACH_BIT(number, used & (plan->colors | (plan->stored & plan->drawn)))) {
        prefetch_layer(self, layer_of(self, number, 0));
    }
    for (EACH_BIT(number, used)) {
        begin_target(self, number);
    }
    if (!self->blank) {
        mark_beyond_target(self);
    }
    if (plan->pass->copy_count > 0) {
        kt_make_copies(self);
    }
    if (plan->defers) {
        memset(self->owners, 0, distinct_blocks(self) * self->samples * sizeof(kt_int));
    }
}

// Leaves each block's final words in its sample 0.
static void finish_colors(tile *self, uint32_t number) {
    const kt_target_plan *target = &self->plan->targets[number];
    const kt_format format = target->format;
    const kt_output_format packing = self->plan->packing;
    const uint32_t samples = self->samples, words = target->words;
    if ((samples == 1 || target->sample_stride) && packing == KT_OUTPUT_RGBA8) {
        return;
    }
    kt_uint *vectors = vectors_of(self, number);
    for (uint32_t block = 0; block < distinct_blocks(self); block++) {
        kt_uint *own = &vectors[block * samples * words];
        finish_block(self->plan, format, own, words);
        if (packing != KT_OUTPUT_RGBA8) {
            own[0] = to_output(packing, own[0]);
        }
    }
}

void kt_store_tile(tile *self) {
    for (EACH_BIT(number, self->stores)) {
        if (number < KT_MAX_COLORS) {
            finish_colors(self, number);
        }
        for (uint32_t sample = 0; sample < stored_samples(self, number); sample++) {
            copy_layer(self, layer_of(self, number, sample), true);
        }
    }
}
