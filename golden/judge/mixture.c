#include "mixture.h"

#include <stdlib.h>

enum { ROUNDING = 3 };

// Through the two colours that are furthest apart.
typedef struct line {
    const uint8_t *origin;
    int step[4], squared_length, longest_part;
} line;

static line line_of(const kt_palette *palette) {
    line best = {.origin = palette->colors[0]};
    for (int first = 0; first < palette->count; first++) {
        for (int second = 0; second < first; second++) {
            line own = {.origin = palette->colors[first]};
            for (int channel = 0; channel < palette->channels; channel++) {
                const int step = palette->colors[second][channel] - own.origin[channel];
                own.step[channel] = step;
                own.squared_length += step * step;
                own.longest_part = abs(step) > own.longest_part ? abs(step) : own.longest_part;
            }
            best = own.squared_length > best.squared_length ? own : best;
        }
    }
    return best;
}

// What is left of a colour once the nearest point of the line is taken away.
static void remainder_of(const line *from, const uint8_t *color, int channels, int rest[4]) {
    int along = 0;
    for (int channel = 0; channel < channels; channel++) {
        along += (color[channel] - from->origin[channel]) * from->step[channel];
    }
    for (int channel = 0; channel < channels; channel++) {
        const int nearest = along ? from->step[channel] * along / from->squared_length : 0;
        rest[channel] = color[channel] - from->origin[channel] - nearest;
    }
}

// How far the colour's remainder lies outside the box of the palette's, which grows as ranges do.
static int beyond(const kt_palette *palette, const line *from, const uint8_t *color, int margin) {
    int low[4] = {0}, high[4] = {0}, rest[4], excess = 0;
    for (int index = 0; index < palette->count; index++) {
        remainder_of(from, palette->colors[index], palette->channels, rest);
        for (int channel = 0; channel < palette->channels; channel++) {
            low[channel] = rest[channel] < low[channel] ? rest[channel] : low[channel];
            high[channel] = rest[channel] > high[channel] ? rest[channel] : high[channel];
        }
    }
    remainder_of(from, color, palette->channels, rest);
    for (int channel = 0; channel < palette->channels; channel++) {
        const int from_middle = abs(2 * rest[channel] - low[channel] - high[channel]) / 2;
        const int own = from_middle - (high[channel] - low[channel]) - margin;
        excess = own > excess ? own : excess;
    }
    return excess;
}

// The margin grows with the line, which sRGB and the shading of two surfaces both bend.
int kt_off_line(const kt_palette *palette, const uint8_t *color) {
    const line longest = line_of(palette);
    return beyond(palette, &longest, color, ROUNDING + 1 + longest.longest_part / 16);
}

bool kt_mixes(const kt_palette *palette, const uint8_t *color) {
    const line point = {.origin = palette->colors[0]};
    return beyond(palette, &point, color, ROUNDING) == 0 && kt_off_line(palette, color) == 0;
}
