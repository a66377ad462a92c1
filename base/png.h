// What reading and writing PNG files agree on.
#ifndef KT_BASE_PNG_H
#define KT_BASE_PNG_H

#include <karat/image.h>

// Stored golden images carry these keywords, so they never change.
#define KT_PNG_INPUTS_KEYWORD "karat-inputs"
#define KT_PNG_VERSION_KEYWORD "karat-rendering"
#define KT_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum { KT_PNG_SIGNATURE_BYTES = 8, KT_PNG_CHUNK_HEAD = 8, KT_PNG_RGB = 2, KT_PNG_RGBA = 6 };
enum { KT_PNG_FILTER_LEFT = 1, KT_PNG_FILTER_UP, KT_PNG_FILTER_AVERAGE, KT_PNG_FILTER_PAETH };

// Keeps the text of a chunk if its keyword is one of those. The text need not end with a zero.
void kt_png_take_text(kt_image *image, const char *keyword, const char *text, size_t size);

// Fills an empty image. False, with the image still empty, for all but a sound 8-bit RGB(A) file.
bool kt_png_decode_plain(kt_image *image, const uint8_t *data, size_t size);

#endif
