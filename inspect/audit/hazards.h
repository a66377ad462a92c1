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

// A GPU's shadow map and its receiver's depth each differ from Karat's by a few roundings.
#define KT_SHADOW_TOLERANCE (8 * 0x1p-24f)

// False when out of memory.
bool kt_audit_add(kt_audit *audit, const kt_finding *finding);
// Adds the findings in a pass's GLSL.
bool kt_audit_programs(kt_tracer *tracer, const kt_scene *scene, uint32_t pass, kt_audit *audit,
                       kt_error *error);
// Sets the flag of each pixel at which one of the draws `in_c` may have a hazard.
bool kt_screen_pass(kt_tracer *tracer, uint32_t pass, const bool *in_c, bool *suspects,
                    kt_error *error);

// Of a shader in C. For any hazard but a depth tie.
bool kt_fragment_hazard(kt_hazard hazard, const kt_draw *draw, const kt_fragment *fragment,
                        kt_evidence *out);
// A NaN in the uniforms or records, or a transform or position that is not finite, which would
// drop primitives before they had a pixel.
bool kt_draw_hazard(const kt_draw *draw, uint32_t *primitive, kt_evidence *out);

// Adds each of the frame's warnings once. False when out of memory.
bool kt_audit_warnings(kt_audit *audit);

#endif
