// What a few colours can mix: more than the segment between them, but far less than their box.
#ifndef KT_JUDGE_MIXTURE_H
#define KT_JUDGE_MIXTURE_H

#include <stdbool.h>
#include <stdint.h>

enum { KT_MOST_COLORS = 18 };

typedef struct kt_palette {
    int channels, count;
    const uint8_t *colors[KT_MOST_COLORS];
} kt_palette;

static inline void kt_palette_add(kt_palette *palette, const uint8_t *color) {
    palette->colors[palette->count++] = color;
}

// By how many levels a colour lies beside the palette's mixtures, however far along them it is.
int kt_off_line(const kt_palette *palette, const uint8_t *color);

// Whether the colour is a mixture, or as near to one as a range's margin allows.
bool kt_mixes(const kt_palette *palette, const uint8_t *color);

#endif
