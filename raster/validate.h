// Questions about a frame that validation and execution both ask.
#ifndef KT_RASTER_VALIDATE_H
#define KT_RASTER_VALIDATE_H

#include "raster.h"

bool kt_output_validate(const kt_frame *frame, const kt_output *output, kt_error *error);
ptrdiff_t kt_output_stride(const kt_frame *frame, const kt_output *output);

// Puts `pass 1 "shadows": ` or the like before the message, and returns false.
bool kt_blame(kt_error *error, const char *kind, uint32_t index, const char *name);

#endif
