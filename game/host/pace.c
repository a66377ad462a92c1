#include "pace.h"

static const int32_t scales[] = {100, 75, 60, 50, 40, 33};
enum { LAST_STEP = sizeof scales / sizeof *scales - 1 };

// The gap between these keeps the scale from going to and fro.
static const double too_slow = 22, fast_enough = 15;

static void adapt(kt_pace *pace) {
    const double median = pace->median, before = pace->before;
    const double growth = pace->step ? (double)scales[pace->step - 1] / scales[pace->step] : 0;
    pace->before = 0;
    if (before > 0 && median > 0.95 * before) {
        // The time goes elsewhere, such as into the blit, and a blurred picture would not help.
        pace->futile = before;
        pace->step--;
    } else if (median > too_slow && median > 1.3 * pace->futile && pace->step < LAST_STEP) {
        pace->before = median;
        pace->step++;
    } else if (pace->step > 0 && median * growth * growth < fast_enough) {
        pace->step--;
    }
}

bool kt_pace_add(kt_pace *pace, double milliseconds, bool adapting) {
    int32_t place = pace->count++;
    for (; place > 0 && pace->times[place - 1] > milliseconds; place--) {
        pace->times[place] = pace->times[place - 1];
    }
    pace->times[place] = milliseconds;
    // A very slow machine should not have to wait for all of them.
    if (pace->count < KT_PACE_FRAMES && (pace->count < 5 || pace->times[0] < 3 * too_slow)) {
        return false;
    }
    pace->median = pace->times[pace->count / 2];
    pace->count = 0;
    if (adapting) {
        adapt(pace);
    }
    return true;
}

int32_t kt_pace_scale(const kt_pace *pace) {
    return scales[pace->step];
}
