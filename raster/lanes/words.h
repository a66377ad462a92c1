// Reads one word for each lane.
#ifndef KT_LANES_WORDS_H
#define KT_LANES_WORDS_H

#include "basics.h"

#define FIRST_OF_FOUR(lane) ((lane) / 4 * 4)
#define PLACE_IN_FOUR(lane) ((lane) % 4)

// An image that is drawn upright, at its own size or larger, has one row of texels for each row of
// a block. Once a vector is not `straight`, the others are not tried. It may read three words after
// each: the border is there.
KT_INLINE kt_uint words_at(const uint32_t *words, const kt_int *at, bool *straight) {
    const int32_t *own = (const int32_t *)KT_STORED(*at);
    const kt_int further = *at - KT_SHUFFLE(*at, FIRST_OF_FOUR);
#ifdef KT_BYTE_INSTRUCTIONS
    *straight = *straight && !kt_any(further | (3 - further));
#else
    *straight = *straight && !kt_any(further != KT_LANE_VALUES(PLACE_IN_FOUR));
#endif
    if (!*straight) {
        return kt_gather_stored_pairs(words, (const kt_int *)own).first;
    }
    const kt_uint rows = kt_load_fours(words + own[0], words + own[4 % KT_LANES],
                                       words + own[8 % KT_LANES], words + own[12 % KT_LANES]);
#ifdef KT_BYTE_INSTRUCTIONS
    return kt_pick_words(rows, further);
#else
    return rows;
#endif
}

#endif
