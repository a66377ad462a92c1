// The built-in font: capitals seven texels tall, with two more below the line.
#ifndef KT_BASE_FONT_H
#define KT_BASE_FONT_H

#include <karat/raster.h>

// A cell of the atlas holds a glyph and its shadow.
enum { KT_GLYPH_WIDTH = 8, KT_GLYPH_HEIGHT = 10, KT_GLYPH_COUNT = 128, KT_GLYPH_PITCH = 6 };

// Glyphs outside ASCII take the places of its control characters.
enum { KT_GLYPH_SOLID, KT_GLYPH_MISSING };

// Moves past one character of UTF-8, or one damaged byte.
uint8_t kt_glyph_next(const char **text);
// Without the gap that follows it.
int32_t kt_glyph_width(uint8_t glyph);
// All cells in one row: white glyphs with black shadows.
kt_texture *kt_font_atlas(kt_error *error);

#endif
