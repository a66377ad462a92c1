// Picks the ends of a view's scale.
#include "gauges.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SAMPLES = 1 << 14 };

static int ascending(const void *left, const void *right) {
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

// Returns how many finite values it put in `samples`.
static size_t tally(kt_view *view, float *samples) {
    const size_t count = (size_t)view->width * view->height;
    const size_t stride = (count * 3 / MOST_SAMPLES + 1) | 1;
    size_t seen = 0, taken = 0;
    for (size_t place = 0; place < count; place++) {
        bool nan = false, infinite = false;
        for (uint32_t c = 0; view->touched[place] && c < view->components; c++) {
            const float value = view->values[place * view->components + c];
            nan |= isnan(value) != 0;
            infinite |= isinf(value) != 0;
            if (c == 3 || !isfinite(value)) {
                continue;
            }
            view->least = !seen || value < view->least ? value : view->least;
            view->most = !seen || value > view->most ? value : view->most;
            if (seen++ % stride == 0 && taken < MOST_SAMPLES) {
                samples[taken++] = value + 0.0f; // one zero, so that ties sort alike everywhere
            }
        }
        view->untouched_count += !view->touched[place];
        view->nan_count += nan;
        view->infinite_count += infinite && !nan;
    }
    return taken;
}

// Lets a few far values go off the scale, where they would flatten the rest.
static void drop_outliers(kt_view *view, float *samples, size_t count) {
    if (count < 200) {
        return;
    }
    qsort(samples, count, sizeof *samples, ascending);
    const float low = samples[count / 100], high = samples[count - 1 - count / 100];
    if (high > low && view->high - view->low > 4 * (high - low)) {
        view->low = low;
        view->high = high;
    }
}

static void pick_range(kt_view *view, float *samples, size_t count) {
    const float least = view->least, most = view->most, spread = most - least;
    const float one = 1 + 0x1p-20f; // allows for rounding in unit vectors
    const bool flat_or_color = spread == 0 || view->components >= 3;
    view->low = least;
    view->high = most;
    if (view->style != KT_VIEW_RAMP) {
        view->low = floorf(least);
        view->high =
            view->style == KT_VIEW_LEVELS && most > view->low + 1 ? ceilf(most) : view->low + 1;
    } else if (least >= 0 && most <= one && (flat_or_color || spread > 0.5f)) {
        view->low = 0;
        view->high = 1;
    } else if (least >= -one && most <= one && (flat_or_color || spread > 1)) {
        view->low = -1;
        view->high = 1;
    } else if (spread == 0) {
        view->low = fminf(least, 0);
        view->high = fmaxf(most, 0);
    } else {
        drop_outliers(view, samples, count);
    }
}

bool kt_view_measure(kt_view *view, kt_error *error) {
    float *samples = malloc(MOST_SAMPLES * sizeof *samples);
    if (!samples) {
        return KT_FAIL(error, "out of memory");
    }
    view->components = view->components ? view->components : 1;
    pick_range(view, samples, tally(view, samples));
    free(samples);
    return true;
}
