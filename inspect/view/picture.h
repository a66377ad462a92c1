// The colours of a view, which its picture and its legend share.
#ifndef KT_DEBUG_PICTURE_H
#define KT_DEBUG_PICTURE_H

#include "inspect/inspect.h"

// Colours are 0xRRGGBB.
enum { KT_NAN_COLOR = 0xFF00FF, KT_INFINITY_COLOR = 0xFF7000 };

uint32_t kt_untouched_color(uint32_t x, uint32_t y);
void kt_image_put(const kt_image *image, uint32_t x, uint32_t y, uint32_t color);

#endif
