// What reading and writing PNG files agree on.
#ifndef KT_BASE_PNG_H
#define KT_BASE_PNG_H

#include "files.h"

// Stored golden images carry these keywords, so they never change.
#define KT_PNG_INPUTS_KEYWORD "karat-inputs"
#define KT_PNG_VERSION_KEYWORD "karat-rendering"
#define KT_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

// Copies a file without the chunks that Karat has no use for. `checked` also refuses damage in
// those. Returns libspng's code. Free `lean->data` whether or not this succeeds.
int kt_png_strip(const uint8_t *data, size_t size, bool checked, kt_bytes *lean);

#endif
