// Comparison of images by value.
#ifndef KARAT_GOLDEN_COMPARE_H
#define KARAT_GOLDEN_COMPARE_H

#include <karat/frames/render.h>

// These are the command's exit statuses. A higher one outranks a lower.
typedef enum kt_verdict { KT_MATCH, KT_DIFFERENT, KT_TROUBLE } kt_verdict;

// Where the sizes differ, only they and `full_scale` are set.
typedef struct kt_difference {
    uint32_t expected_width, expected_height, actual_width, actual_height;
    uint32_t full_scale; // 65535 if either image has 16 bits, otherwise 255
    uint32_t tolerance;  // as it was given
    uint64_t ignored;    // pixels under the mask
    uint64_t count;      // other pixels that differ in any channel, by more than the tolerance
    uint32_t maximum;    // the largest difference in one channel
    kt_rect bounds;      // around every pixel that differs
    double psnr;         // in dB, over colour, and alpha if that differs; infinite if equal
    struct {
        uint32_t x, y; // the first pixel, in reading order, that reaches the maximum
        uint16_t expected[4], actual[4];
    } worst;
} kt_difference;

// An 8-bit value v equals the 16-bit value 257 v. Colour counts under zero alpha too.
kt_verdict kt_image_compare(const kt_image *expected, const kt_image *actual,
                            kt_difference *difference);

// What a comparison lets pass. Zeros make it exact.
typedef struct kt_leeway {
    uint32_t tolerance;     // in levels of 255, for each channel
    const kt_image *ignore; // of the expected size: pixels that are not black are not compared
} kt_leeway;

kt_verdict kt_image_compare_with(const kt_image *expected, const kt_image *actual,
                                 const kt_leeway *leeway, kt_difference *difference);
bool kt_difference_in_size(const kt_difference *difference);
// The figures as a phrase, such as "3 of 16 pixels differ, by up to ...".
void kt_difference_describe(const kt_difference *difference, char *text, size_t size);

// Equal pixels are a faded grey copy. The others run from red (one level) to yellow (64 or more),
// and are blue where only one image has a pixel. The caller frees the picture.
bool kt_image_draw_difference(const kt_image *expected, const kt_image *actual, kt_image *picture,
                              kt_error *error);
// Pixels that the leeway lets pass are drawn as equal.
bool kt_image_draw_difference_with(const kt_image *expected, const kt_image *actual,
                                   const kt_leeway *leeway, kt_image *picture, kt_error *error);

#endif
