// Moves between records in memory and vectors that hold one field of each.
#ifndef KARAT_SHADER_TRANSPOSE_H
#define KARAT_SHADER_TRANSPOSE_H

#include "lanes.h"

typedef struct kt_four_words {
    kt_uint words[4];
} kt_four_words;

// These pick from two vectors, within each run of four lanes.
#define KT_ZIP_LOW(lane) ((lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * KT_LANES)
#define KT_ZIP_HIGH(lane) (KT_ZIP_LOW(lane) + 2)
#define KT_JOIN_LOW(lane) ((lane) / 4 * 4 + (lane) % 2 + (lane) % 4 / 2 * KT_LANES)
#define KT_JOIN_HIGH(lane) (KT_JOIN_LOW(lane) + 2)

// Each run of four lanes is a 4x4 matrix of its own.
KT_INLINE kt_four_words kt_transposed(kt_four_words rows) {
    const kt_uint a = KT_SHUFFLE_TWO(rows.words[0], rows.words[1], KT_ZIP_LOW);
    const kt_uint b = KT_SHUFFLE_TWO(rows.words[2], rows.words[3], KT_ZIP_LOW);
    const kt_uint c = KT_SHUFFLE_TWO(rows.words[0], rows.words[1], KT_ZIP_HIGH);
    const kt_uint d = KT_SHUFFLE_TWO(rows.words[2], rows.words[3], KT_ZIP_HIGH);
    return (kt_four_words){{KT_SHUFFLE_TWO(a, b, KT_JOIN_LOW), KT_SHUFFLE_TWO(a, b, KT_JOIN_HIGH),
                            KT_SHUFFLE_TWO(c, d, KT_JOIN_LOW), KT_SHUFFLE_TWO(c, d, KT_JOIN_HIGH)}};
}

typedef struct kt_lane_records {
    const char *at[KT_LANES];
} kt_lane_records;

// The four words that start `offset` bytes into each lane's record.
KT_INLINE kt_four_words kt_load_fields(const kt_lane_records *from, size_t offset) {
    kt_four_words rows;
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        rows.words[row] = kt_load_fours(
            from->at[row] + offset, from->at[(row + 4) % KT_LANES] + offset,
            from->at[(row + 8) % KT_LANES] + offset, from->at[(row + 12) % KT_LANES] + offset);
    }
    return kt_transposed(rows);
}

// Writes one lane's four words. `rows` is from kt_transposed().
KT_INLINE void kt_store_fields(const kt_four_words *rows, uint32_t lane, void *to) {
    memcpy(to, (const uint32_t *)&rows->words[lane % 4] + lane / 4 * 4, 4 * sizeof(uint32_t));
}

#endif
