// Texture reads that are made for a shader's whole batch at once.
#ifndef KARAT_SHADER_BATCH_READS_H
#define KARAT_SHADER_BATCH_READS_H

#include "reads.h"

// One sampler's read at one varying, for each block.
typedef struct kt_batch_read {
    kt_float channels[4][KT_BATCH_BLOCKS];
} kt_batch_read;

enum { KT_BATCH_READS = KT_FULL_OR_SMALL(5, 1) }; // 5: the maps of a glTF material

// A filtered read is a long chain of dependent steps with cache misses in it. For a shader's
// first few reads at varyings, the steps are taken for its whole batch in turn, so they overlap.
typedef struct kt_batch_reads {
    const kt_pixel_batch *batch;
    uint32_t varying_count, count;
    uint32_t keys[KT_BATCH_READS]; // the slot << 9 | the varying << 1 | whether it has alpha
    kt_batch_read made[KT_BATCH_READS];
} kt_batch_reads;

KT_INLINE void kt_begin_batch_reads(kt_batch_reads *reads, const kt_pixel_batch *batch,
                                    uint32_t varying_count) {
    reads->batch = batch;
    reads->varying_count = varying_count;
    reads->count = 0;
    reads->keys[0] = UINT32_MAX;
}

// `steps` are as kt_find_lods() takes them.
KT_OUT_OF_LINE void kt_read_skewed_row(const kt_skew *skew, const kt_sampler *sampler,
                                       kt_row_read read, const kt_row steps[4]) {
    const kt_float growth = kt_skew_growth(skew);
    kt_float2 uvs[KT_BATCH_BLOCKS];
    kt_float reaches[KT_BATCH_BLOCKS];
    kt_int lods[KT_BATCH_BLOCKS];
    for (uint32_t at = 0; at < read.count; at++) {
        const kt_sample_request request = {
            {kt_vector_of(read.u, at), kt_vector_of(read.v, at)},
            {kt_vector_of(steps[0], at), kt_vector_of(steps[2], at)},
            {kt_vector_of(steps[1], at), kt_vector_of(steps[3], at)}};
        const kt_read_place place = kt_skewed_place(skew, growth, sampler, request);
        uvs[at] = place.uv;
        lods[at] = place.lod;
        reaches[at] = place.reach;
    }
    read.u = (kt_row){&uvs->x, 2};
    read.v = (kt_row){&uvs->y, 2};
    read.lods = lods;
    kt_read_row(sampler, &read);
    kt_float *const *to = read.result;
    for (uint32_t at = 0; at < read.count; at++) {
        const kt_float4 color =
            kt_skew_color((kt_float4){to[0][at], to[1][at], to[2][at], to[3][at]},
                          kt_sampler_format(sampler), reaches[at]);
        to[0][at] = color.x, to[1][at] = color.y, to[2][at] = color.z, to[3][at] = color.w;
    }
}

// Returns the read with this key, which it makes if need be, or NULL if it cannot.
KT_OUT_OF_LINE const kt_batch_read *kt_make_batch_read(kt_batch_reads *reads, uint32_t key,
                                                       int32_t derives, bool wants_color) {
    for (uint32_t index = 0; index < reads->count; index++) {
        if (reads->keys[index] == key) {
            return &reads->made[index];
        }
    }
    const kt_pixel_batch *batch = reads->batch;
    const kt_sampler *sampler = kt_draw_sampler(batch->draw, (int)(key >> 9));
    if (reads->count == KT_BATCH_READS || !sampler->texture ||
        (sampler->filter == KT_NEAREST && kt_is_skewed(batch->draw)) ||
        !kt_has_bytes(kt_sampler_format(sampler)) || !kt_sampler_is_plain(sampler)) {
        return NULL;
    }
    reads->keys[reads->count] = key;
    kt_batch_read *made = &reads->made[reads->count++];
    const size_t varying = key >> 1 & 255, step = kt_input_count(reads->varying_count, derives);
    const kt_float *uv = &batch->inputs[varying];
    const kt_float *du = &batch->inputs[reads->varying_count + 2 * varying], *dv = du + 2;
    const kt_row steps[4] = {{du, step}, {dv, step}, {du + 1, step}, {dv + 1, step}};
    kt_row_read read = {sampler->filter == KT_NEAREST ? KT_ROW_NEAREST : KT_ROW_LINEAR,
                        batch->count,
                        {uv, step},
                        .v = {uv + 1, step}};
    for (int channel = 0; channel < 4; channel++) {
        const bool is_wanted = channel < 3 ? wants_color : key & 1;
        read.result[channel] =
            is_wanted || kt_is_skewed(batch->draw) ? made->channels[channel] : NULL;
    }
    if (kt_is_skewed(batch->draw)) {
        kt_read_skewed_row(batch->draw->skew, sampler, read, steps);
        return made;
    }
    kt_int lods[KT_BATCH_BLOCKS];
    if (kt_sampler_has_mips(sampler) &&
        kt_find_lods(kt_sampler_texels(sampler), steps, batch->count, lods)) {
        read.lods = lods;
    }
    kt_read_row(sampler, &read);
    return made;
}

// The batch's read at this varying, or NULL. Unless the pixel `wants_color`, it has only alpha.
KT_INLINE const kt_batch_read *kt_find_batch_read(const kt_pixel *pixel, int slot,
                                                  const kt_float2 *uv, bool wants_alpha) {
    kt_batch_reads *reads = pixel->reads;
    const uintptr_t varying = ((uintptr_t)uv - (uintptr_t)pixel->varyings) / sizeof(kt_float);
    if (!reads || pixel->derives < 2 || varying > (uintptr_t)pixel->derives - 2 || slot < 0 ||
        slot > 255) {
        return NULL;
    }
    const uint32_t key = (uint32_t)slot << 9 | (uint32_t)varying << 1 | wants_alpha;
    return __builtin_expect(reads->keys[0] == key, true)
               ? reads->made
               : kt_make_batch_read(reads, key, pixel->derives, pixel->wants_color);
}

#endif
