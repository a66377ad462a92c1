// Plumbing for the other folders. Of all this, users see only <karat/image.h>.
#ifndef KT_BASE_H
#define KT_BASE_H

#include "array.h"
#include "files.h"
#include "font.h"
#include "json.h"
#include "paths.h"
#include "process.h"
#include "text.h"

#include <karat/image.h>

// With mips.
kt_texture *kt_image_to_texture(const kt_image *image, bool srgb, kt_error *error);

// Milliseconds on a clock that never goes back.
double kt_now_ms(void);

#endif
