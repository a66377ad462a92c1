// A pass fails when memory is out, or when a shader's loop has no end. Any context's call may be
// the one that has it drawn, but only the context that recorded it hears.
#include "record.h"

#include "../host/host.h"

static _Thread_local listener *current;

void kt_drv_set_listener(listener *own) {
    current = own;
}

listener *kt_drv_listener(void) {
    static listener nobody = {.resource.references = 1};
    return current ? current : &nobody;
}

// How far a pass came before it stopped depends on the threads' timing.
static void blank_targets(kt_context *workers, kt_pass pass) {
    pass.draw_count = pass.copy_count = 0;
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const kt_target own = kt_pass_target(&pass, number);
        kt_pass_set_target(&pass, number, (kt_target){own.texture, own.slice, .keep = false});
    }
    (void)kt_render(workers, &(kt_frame){.passes = &pass, .pass_count = 1}, NULL, NULL);
}

void kt_drv_draw_pass(kt_context *workers, const kt_pass *pass, listener *own) {
    kt_error *error = &own->sent.error;
    if (workers ? kt_render(workers, &(kt_frame){.passes = pass, .pass_count = 1}, NULL, error)
                : KT_FAIL(error, "the driver has no threads")) {
        return;
    }
    own->sent.is_new = true;
    kt_drv_print_once(error->message);
    if (workers) {
        blank_targets(workers, *pass);
    }
}

void kt_drv_fail_surface(const char *reason) {
    pass_failure *heard = &kt_drv_listener()->heard;
    kt_error_set(&heard->error, "%s", reason);
    heard->is_new = true;
    kt_drv_print_once(reason);
    kt_drv_work_lost();
}

void kt_drv_pass_drawn(listener *own) {
    if (own->sent.is_new) {
        own->heard = own->sent;
        own->sent.is_new = false;
        kt_drv_work_lost();
    }
}
