// Plumbing for the other folders. Of all this, users see only <karat/image.h>.
#ifndef KT_BASE_H
#define KT_BASE_H

#include "array.h"
#include "child.h"
#include "files.h"
#include "font.h"
#include "json.h"
#include "names.h"
#include "paths.h"
#include "process.h"
#include "text.h"

#include <karat/image.h>

// Of an 8-bit image. The caller frees it.
bool kt_image_copy(kt_image *copy, const kt_image *image, kt_error *error);
// Undoes kt_image_straighten() on an 8-bit image of the rendering's size. Straight alpha loses some
// values, so where the rendering's own would be stored the same, they are taken.
void kt_image_mix_like(kt_image *image, const kt_image *rendering);

// kt_image_write_png() on the context's threads, or without one on the caller's.
bool kt_image_write_png_on(kt_context *context, const kt_image *image, const char *path, bool alpha,
                           kt_error *error);

// With mips.
kt_texture *kt_image_to_texture(const kt_image *image, bool srgb, kt_error *error);

// Milliseconds on a clock that never goes back.
double kt_now_ms(void);

#endif
