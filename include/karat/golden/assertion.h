// Checking one image from a unit test. <karat/cmocka.h> makes an assertion of it.
#ifndef KARAT_GOLDEN_ASSERTION_H
#define KARAT_GOLDEN_ASSERTION_H

#include "compare.h"

// Compares an 8-bit image with a PNG exactly, apart from alpha where the file has none and is no
// golden image of a suite. Unless they match, `error` says why, and names the actual and difference
// images that it wrote to `failures` (NULL: ./karat-failures). It never writes the golden image. If
// NAME.xml lies beside NAME.png, the message ends with the command that traces the worst pixel.
kt_verdict kt_image_check(const kt_image *actual, const char *golden, const char *failures,
                          kt_error *error);

#endif
