// Frame times, and the render scale that keeps play smooth.
#ifndef KT_GAME_PACE_H
#define KT_GAME_PACE_H

#include <stdbool.h>
#include <stdint.h>

enum { KT_PACE_FRAMES = 15 };

// Starts as zeros.
typedef struct kt_pace {
    double times[KT_PACE_FRAMES], median;
    int32_t count;
    int32_t step;  // down from full size
    double before; // the median before the last step down, until the next is known
    double futile; // a median at which a step down gained nothing
} kt_pace;

// Takes the time of a frame that drew the scene. Returns whether the median is new.
bool kt_pace_add(kt_pace *pace, double milliseconds, bool adapting);
// In per cent.
int32_t kt_pace_scale(const kt_pace *pace);

#endif
