// Timing whole frames, from components to finished pixels.
#ifndef KARAT_FRAMES_TIMING_H
#define KARAT_FRAMES_TIMING_H

#include "render.h"

enum { KT_MAX_TIMED_FRAMES = 1000000 };

typedef struct kt_timing {
    uint32_t frames, width, height;
    double median_ms, mean_ms, min_ms, max_ms;
} kt_timing;

// Times building and rendering each frame while the camera sways by up to two degrees.
// One untimed frame comes first, to load files and upload buffers. Nothing is read back.
bool kt_time_frames(kt_scene *scene, const kt_backend *backend, uint32_t frames, kt_timing *timing,
                    kt_error *error);

#endif
