#include "pictures.h"

#include <stdlib.h>

// Rounding moves a colour by a few levels, and a tie on an edge or in depth moves a few pixels by
// any amount. Fewer samples move every edge, by a part of its contrast.
enum { LEVELS = 8, LEVELS_WITH_FEWER_SAMPLES = 32 };
// A picture needs far more detail than the strays, or a blank one could agree with it.
static const double most_strays = 0.005, least_detail = 0.05, least_decibels = 25;

static double share_unlike_corner(const kt_image *image) {
    const uint8_t(*pixels)[4] = image->pixels;
    const size_t count = (size_t)image->width * image->height;
    size_t unlike = 0;
    for (size_t index = 0; index < count; index++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++) {
            differs |= abs(pixels[index][channel] - pixels[0][channel]) > 2 * LEVELS;
        }
        unlike += differs;
    }
    return (double)unlike / (double)count;
}

bool bench_pictures_agree(const bench_row *row, const kt_image *karat, const kt_image *llvmpipe,
                          kt_error *error) {
    const kt_leeway leeway = {.tolerance = row->for_llvmpipe ? LEVELS_WITH_FEWER_SAMPLES : LEVELS};
    kt_difference difference;
    (void)kt_image_compare_with(karat, llvmpipe, &leeway, &difference);
    if (kt_difference_in_size(&difference) ||
        (row->is_touchy ? difference.psnr < least_decibels
                        : (double)difference.count > most_strays * karat->width * karat->height)) {
        char figures[256];
        kt_difference_describe(&difference, figures, sizeof figures);
        return KT_FAIL(error, "%s: Karat and llvmpipe drew different pictures (see --save): %s",
                       row->name, figures);
    }
    return row->one_color || share_unlike_corner(karat) >= least_detail ||
           KT_FAIL(error, "%s: the picture is nearly blank (see --save)", row->name);
}
