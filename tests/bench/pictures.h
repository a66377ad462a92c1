// A time counts only if both renderers drew the same picture.
#ifndef KT_TESTS_BENCH_PICTURES_H
#define KT_TESTS_BENCH_PICTURES_H

#include "rows.h"

// Fails if the two differ by more than two correct rasterizers do, or if there is nothing to see.
bool bench_pictures_agree(const bench_row *row, const kt_image *karat, const kt_image *llvmpipe,
                          kt_error *error);

#endif
