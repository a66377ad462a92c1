// The moments of a program's life that `karat run` follows.
#include "host.h"

void kt_drv_context_made(void) {}

void kt_drv_frame_ended(const kt_texture *picture, kt_slice slice) {
    (void)picture, (void)slice;
}
