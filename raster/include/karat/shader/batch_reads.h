// Texture reads that are made for a shader's whole batch at once.
#ifndef KARAT_SHADER_BATCH_READS_H
#define KARAT_SHADER_BATCH_READS_H

#include "reads.h"

typedef struct kt_level_read {
    kt_footprint at;
    kt_byte_square texels;
} kt_level_read;

// One sampler's read at one varying, for each block.
typedef struct kt_batch_read {
    const kt_sampler *sampler;
    uintptr_t varying;
    bool blends[KT_BATCH_BLOCKS]; // whether the block has a coarse read
    kt_read_place places[KT_BATCH_BLOCKS];
    kt_level_read fine[KT_BATCH_BLOCKS], coarse[KT_BATCH_BLOCKS];
} kt_batch_read;

enum { KT_BATCH_READS = KT_FULL_OR_SMALL(5, 1) }; // 5: the maps of a glTF material

// A filtered read is a long chain of dependent steps with cache misses in it. For a shader's
// first few reads at varyings, the steps are taken for its whole batch in turn, so they overlap.
typedef struct kt_batch_reads {
    const kt_pixel_batch *batch;
    uint32_t varying_count, count;
    kt_batch_read made[KT_BATCH_READS];
} kt_batch_reads;

KT_INLINE void kt_begin_batch_reads(kt_batch_reads *reads, const kt_pixel_batch *batch,
                                    uint32_t varying_count) {
    reads->batch = batch;
    reads->varying_count = varying_count;
    reads->count = 0;
}

// Finds where each block reads. Returns whether any may need more than level 0.
KT_INLINE bool kt_place_reads(const kt_batch_reads *reads, kt_batch_read *read,
                              const kt_sampler *sampler, int32_t derives) {
    const kt_pixel_batch *batch = reads->batch;
    const kt_texels *texels = kt_sampler_texels(sampler);
    const uint32_t count = batch->count, step = kt_input_count(reads->varying_count, derives);
    const kt_float *uvs = &batch->inputs[read->varying];
    const kt_float *gradients = &batch->inputs[reads->varying_count + 2 * read->varying];
    const kt_skew *skew = kt_is_skewed(batch->draw) ? batch->draw->skew : NULL;
    const kt_float growth = skew ? kt_skew_growth(skew) : kt_splat(1.0f);
    kt_float scales[KT_BATCH_BLOCKS], largest = {0};
    for (uint32_t block = 0; block < count; block++) {
        const kt_float2 *own = (const kt_float2 *)&gradients[block * step];
        const kt_sample_request at = {*(const kt_float2 *)&uvs[block * step], own[0], own[1]};
        kt_read_place *place = &read->places[block];
        if (skew) {
            *place = kt_skewed_place(skew, growth, sampler, at);
            place->uv = kt_wrapped(sampler, place->uv);
        } else {
            place->uv = kt_wrapped(sampler, at.uv);
            scales[block] = kt_squared_scale(texels, KT_LOD_LENGTH, at.du, at.dv);
            largest = kt_max(scales[block], largest);
        }
    }
    const bool shrinks = kt_sampler_has_mips(sampler) && kt_any(largest > 1.0f);
    for (uint32_t block = 0; shrinks && block < count; block++) {
        read->places[block].lod = kt_lod_of_scale(texels, scales[block]);
    }
    return shrinks || skew;
}

// Every fifth lane, which is the diagonal of a 4x4 block, stands for all.
KT_INLINE void kt_prefetch_footprint(const kt_texels *texels, const kt_footprint *at) {
#pragma GCC unroll 4
    for (int lane = 0; lane < KT_LANES; lane += 5) {
        __builtin_prefetch(texels->words + ((const int32_t *)&at->top)[lane]);
        __builtin_prefetch(texels->words + ((const int32_t *)&at->bottom)[lane]);
    }
}

KT_OUT_OF_LINE void kt_make_batch_read(const kt_batch_reads *reads, kt_batch_read *read,
                                       int32_t derives) {
    const kt_sampler sampler = *read->sampler;
    const kt_texels *texels = kt_sampler_texels(&sampler);
    const uint32_t count = reads->batch->count;
    const bool has_levels = kt_place_reads(reads, read, &sampler, derives);
    for (uint32_t block = 0; block < count; block++) {
        const kt_read_place *place = &read->places[block];
        if (!has_levels) {
            read->blends[block] = false;
            read->fine[block].at = kt_base_footprint(&sampler, place->uv);
            continue;
        }
        read->blends[block] =
            kt_blends_levels(place->lod, kt_mask_of_bits(reads->batch->blocks[block].needed));
        read->fine[block].at = kt_level_footprint(&sampler, place->uv, place->lod >> 8);
        read->coarse[block].at = kt_level_footprint(&sampler, place->uv, (place->lod + 255) >> 8);
    }
    for (uint32_t block = 0; has_levels && block < count; block++) {
        kt_prefetch_footprint(texels, &read->fine[block].at);
        kt_prefetch_footprint(texels, &read->coarse[block].at);
    }
    for (uint32_t block = 0; block < count; block++) {
        read->fine[block].texels = kt_gather_square(texels, &read->fine[block].at);
        if (read->blends[block]) {
            read->coarse[block].texels = kt_gather_square(texels, &read->coarse[block].at);
        }
    }
}

// The batch's read at this varying, made now if need be. NULL if it cannot make one.
KT_INLINE const kt_batch_read *kt_find_batch_read(const kt_pixel *pixel, int slot,
                                                  const kt_float2 *uv) {
    kt_batch_reads *reads = pixel->reads;
    const kt_sampler *sampler = kt_draw_sampler(pixel->draw, slot);
    const uintptr_t varying = ((uintptr_t)uv - (uintptr_t)pixel->varyings) / sizeof(kt_float);
    if (!reads || pixel->derives < 2 || varying > (uintptr_t)pixel->derives - 2) {
        return NULL;
    }
    kt_batch_read *read = reads->made;
    for (; read < reads->made + reads->count; read++) {
        if (read->sampler == sampler && read->varying == varying) {
            return read;
        }
    }
    if (reads->count == KT_BATCH_READS || !sampler->texture || sampler->filter == KT_NEAREST ||
        !kt_has_bytes(kt_sampler_format(sampler)) || !kt_sampler_is_plain(sampler)) {
        return NULL;
    }
    reads->count++;
    read->sampler = sampler;
    read->varying = varying;
    kt_make_batch_read(reads, read, pixel->derives);
    return read;
}

KT_INLINE kt_float4 kt_filter_read(const kt_sampler *sampler, const kt_level_read *read) {
    return kt_filter_square(kt_sampler_texels(sampler), kt_sampler_format(sampler), read->texels,
                            read->at);
}

KT_INLINE kt_float4 kt_finish_batch_read(const kt_pixel *pixel, const kt_batch_read *read) {
    const kt_read_place *place = &read->places[pixel->block];
    const kt_format format = kt_sampler_format(read->sampler);
    kt_float4 sum = kt_filter_read(read->sampler, &read->fine[pixel->block]);
    if (read->blends[pixel->block]) {
        sum = kt_mix_levels(sum, kt_filter_read(read->sampler, &read->coarse[pixel->block]),
                            place->lod);
    }
    const kt_float4 color = kt_divide_filtered(sum, format);
    return kt_is_skewed(pixel->draw) ? kt_skew_color(color, format, place->reach) : color;
}

#endif
