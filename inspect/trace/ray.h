// Exact rays against the triangles of a pass, in double precision.
#ifndef KT_TRACE_RAY_H
#define KT_TRACE_RAY_H

#include "trace.h"

typedef struct kt_shadow_ray {
    kt_vec3 from, direction; // of unit length
    float length;
    const kt_fragment *start; // the primitive that it leaves, and whose pass it crosses
} kt_shadow_ray;

typedef struct kt_shadow_hit {
    float distance;    // infinite for none
    kt_fragment where; // only its pass, draw and primitive
} kt_shadow_hit;

typedef struct kt_shadow_hits {
    kt_shadow_hit caster, other; // the nearest that casts shadows, and the nearest that does not
} kt_shadow_hits;

// From a draw's mesh to the world. False if neither its shader nor the scene tells.
bool kt_world_of(const kt_subject *subject, const kt_draw *draw, kt_mat4 *world);

// `also` names one more draw to try, such as one that only the light sees. It may be NULL.
kt_shadow_hits kt_cast_shadow_ray(const kt_subject *subject, const kt_shadow_ray *ray,
                                  const kt_fragment *also);

#endif
