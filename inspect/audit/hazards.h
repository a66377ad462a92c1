// Tells whether one fragment, or one draw's data, holds a hazard.
#ifndef KT_DEBUG_HAZARDS_H
#define KT_DEBUG_HAZARDS_H

#include "../trace/values.h"

typedef struct kt_evidence {
    const char *stage;
    kt_named named;
    const char *file;
    int line;
} kt_evidence;

// For any hazard but a depth tie.
bool kt_fragment_hazard(kt_hazard hazard, const kt_draw *draw, const kt_fragment *fragment,
                        kt_evidence *out);
// A NaN in the uniforms or records, or a transform or position that is not finite, which would
// drop primitives before they had a pixel.
bool kt_draw_hazard(const kt_draw *draw, uint32_t *primitive, kt_evidence *out);

#endif
