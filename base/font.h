// The built-in font: capitals seven texels tall, with two more below the line and three above for
// accents. It has the Latin, Greek and Cyrillic scripts, punctuation, arrows and some shapes.
#ifndef KT_BASE_FONT_H
#define KT_BASE_FONT_H

#include <karat/raster.h>

// A cell of the atlas holds a glyph and its shadow. Capitals start KT_GLYPH_RISE below its top.
enum { KT_GLYPH_WIDTH = 8, KT_GLYPH_HEIGHT = 13, KT_GLYPH_RISE = 3, KT_GLYPH_PITCH = 6 };
enum { KT_ATLAS_COLUMNS = 128, KT_ATLAS_ROWS = 12 };

// ASCII keeps its numbers.
typedef uint16_t kt_glyph;
enum { KT_GLYPH_SOLID, KT_GLYPH_MISSING };

// Moves past one character of UTF-8 with its combining marks, or past damaged bytes.
kt_glyph kt_glyph_next(const char **text);
// Without the gap that follows it.
int32_t kt_glyph_width(kt_glyph glyph);
// Whether a texel of its cell is set.
bool kt_glyph_covers(kt_glyph glyph, int32_t x, int32_t y);
// The cells row by row: white glyphs with black shadows.
kt_texture *kt_font_atlas(kt_error *error);

#endif
