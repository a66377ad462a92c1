// The targets that another renderer saved beside its `image`: for NAME.png, NAME.pass-N.color and
// NAME.pass-N.depth.
#ifndef KT_FRAMES_PASS_FILES_H
#define KT_FRAMES_PASS_FILES_H

#include "frames/frames.h"

// Any of the files may be absent, but none may have the wrong size.
bool kt_pass_files_check(const char *image, const kt_frame *frame, kt_error *error);
// Fills the buffers that are not NULL. `image` is NULL or empty before the first frame.
bool kt_pass_files_read(const char *image, const kt_frame *frame, uint32_t pass, void *color,
                        float *depth, kt_error *error);

#endif
