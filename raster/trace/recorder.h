// Collects one lane's taps and fetches from a run of a shader.
#ifndef KT_TRACE_RECORDER_H
#define KT_TRACE_RECORDER_H

#include "tracer.h"

#include <karat/shader.h>

typedef struct kt_recorder {
    kt_tap_sink sink;
    const kt_tracer *tracer;
    uint32_t pass, lane;
    kt_cursor source;
    kt_step *steps;
    kt_traced_fetch *fetches; // in the order of their steps
    uint32_t count, capacity, fetch_count, fetch_capacity;
    bool out_of_memory;
} kt_recorder;

// Forgets the last run's steps. The recorder starts as zeros.
const kt_tap_sink *kt_recorder_begin(kt_recorder *self, const kt_tracer *tracer, uint32_t pass,
                                     kt_cursor source, uint32_t lane);
void kt_recorder_free(kt_recorder *self);

KT_INLINE kt_vec4 kt_lane_of(kt_float4 lanes, uint32_t lane) {
    return (kt_vec4){lanes.x[lane], lanes.y[lane], lanes.z[lane], lanes.w[lane]};
}

#endif
