// What inspect/ offers to the folders below it, beyond what users get.
#ifndef KT_INSPECT_H
#define KT_INSPECT_H

#include "golden/golden.h"

#include <karat/inspect/audit.h>
#include <karat/inspect/debugger.h>
#include <karat/inspect/trace.h>
#include <karat/inspect/view.h>

// The pass with this name or number. The error lists them all.
bool kt_find_pass(const kt_frame *frame, const char *name, uint32_t *pass, kt_error *error);

// The histories of pixel (x, y) of the image: in the passes that draw the output, and in the passes
// whose same pixel those read. They come in the frame's order and end with NULL.
kt_history **kt_trace_chain(kt_tracer *tracer, int32_t x, int32_t y, kt_error *error);
// Accepts NULL.
void kt_chain_free(kt_history **chain);

// Such as `"tower" mesh "roof" material "slate" triangle 12`. `scene` may be NULL.
void kt_primitive_label(const kt_frame *frame, const kt_scene *scene, const kt_fragment *fragment,
                        char label[256]);

#endif
