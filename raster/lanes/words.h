// Reads one word for each lane.
#ifndef KT_LANES_WORDS_H
#define KT_LANES_WORDS_H

#include "basics.h"

#define FIRST_OF_FOUR(lane) ((lane) / 4 * 4)
#define PLACE_IN_FOUR(lane) ((lane) % 4)

// An image that is drawn at its own size has a row of texels for each row of a block. Once a vector
// is not `straight`, the others are not tried. It may read the word after each: the border is
// there.
KT_INLINE kt_uint words_at(const uint32_t *words, const kt_int *at, bool *straight) {
    const int32_t *own = (const int32_t *)KT_STORED(*at);
    *straight =
        *straight && !kt_any(*at != KT_SHUFFLE(*at, FIRST_OF_FOUR) + KT_LANE_VALUES(PLACE_IN_FOUR));
    return *straight ? kt_load_fours(words + own[0], words + own[4 % KT_LANES],
                                     words + own[8 % KT_LANES], words + own[12 % KT_LANES])
                     : kt_gather_stored_pairs(words, (const kt_int *)own).first;
}

#endif
