// Questions about a frame that validation and execution both ask.
#ifndef KT_RASTER_VALIDATE_H
#define KT_RASTER_VALIDATE_H

#include "raster.h"

static inline bool kt_check_enum(unsigned value, unsigned last, const char *field,
                                 kt_error *error) {
    return value <= last || KT_FAIL(error, "%s is %u; it must be 0 to %u", field, value, last);
}

#define CHECK_ENUM(owner, field, last) kt_check_enum((owner)->field, last, #field, error)

// And its copies.
bool kt_targets_validate(const kt_frame *frame, const kt_pass *pass, kt_error *error);
bool kt_output_validate(const kt_frame *frame, const kt_output *output, kt_error *error);
ptrdiff_t kt_output_stride(const kt_frame *frame, const kt_output *output);

// Puts `pass 1 "shadows": ` or the like before the message, and returns false.
bool kt_blame(kt_error *error, const char *kind, uint32_t index, const char *name);

#endif
