// The moments of a program's life that `karat run` follows.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_DEFAULT
#include "host.h"

#include "../clock/clock.h"
#include "../launch/ledger.h"
#include "frames/frames.h"
#include "glsl/glsl.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATUS_OF_FAILURE = 2 };

static kt_ledger *ledger; // NULL outside `karat run`
static uint32_t frames_ended, frames_taken;
static kt_frame_capture *capture; // of the frame that is being drawn, once it has a pass
static atomic_bool was_pressed;   // the key of --inspect
static bool is_keyed;             // so this frame is captured
static bool has_failed;           // so a picture may lack something
static void (*tick)(void);        // NULL while the clocks are real

// At once, since the process may shut itself in a sandbox later.
__attribute__((constructor)) static void open_ledger(void) {
    const char *path = getenv(KT_LEDGER_VARIABLE);
    const int file = path ? open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK) : -1;
    if (file < 0) {
        return;
    }
    // In a process that outlived its run, the path may lead to something else.
    char mark[sizeof ledger->mark];
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size == sizeof *ledger &&
        read(file, mark, sizeof mark) == sizeof mark &&
        memcmp(mark, KT_LEDGER_MARK, sizeof mark) == 0) {
        void *shared = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        ledger = shared == MAP_FAILED ? NULL : shared;
    }
    (void)close(file);
}

// Returns whether it was this call that raised it.
static bool raise_to(_Atomic uint32_t *number, uint32_t least) {
    uint32_t seen = *number;
    while (seen < least && !atomic_compare_exchange_weak(number, &seen, least)) {
    }
    return seen < least;
}

// The program's own handlers might draw, or wait for threads that wait for the driver.
static _Noreturn void end_process(int status) {
    (void)fflush(stdout);
    _exit(status);
}

void kt_drv_give_up(const char *reason) {
    if (!ledger) {
        (void)fprintf(stderr, "karat: %s\n", reason);
    } else if (raise_to(&ledger->stage, KT_RUN_FAILING)) {
        kt_error_set(&ledger->failure, "%s", reason);
        ledger->stage = KT_RUN_FAILED;
    }
    end_process(STATUS_OF_FAILURE);
}

void kt_drv_context_made(void) {
    tick = (void (*)(void))dlsym(RTLD_DEFAULT, "kt_clock_tick");
    if (!tick && getenv(KT_CLOCK_VARIABLE)) {
        kt_drv_give_up("its clocks are real, since " KT_CLOCK_LIBRARY
                       " did not reach it through LD_PRELOAD");
    }
    if (ledger) {
        (void)raise_to(&ledger->stage, KT_RUN_HAS_CONTEXT);
    }
}

bool kt_drv_awaits_key(void) {
    return ledger && ledger->takes.at_key;
}

void kt_drv_key_pressed(void) {
    was_pressed = true;
}

bool kt_drv_wants_notes(void) {
    return ledger && ledger->takes.capture[0];
}

static bool is_wanted(uint32_t frame) {
    return ledger->takes.takes_last || frame == ledger->takes.frames[frames_taken];
}

bool kt_drv_takes_frame(void) {
    return ledger && (is_keyed || is_wanted(frames_ended + 1));
}

bool kt_drv_captures_frame(void) {
    return kt_drv_wants_notes() && kt_drv_takes_frame();
}

static _Noreturn void give_up_capture(uint32_t frame, kt_error *error) {
    kt_error_set(error, "cannot capture frame %u: %s", frame, error->message);
    kt_drv_give_up(error->message);
}

static bool begin_capture(kt_error *error) {
    return capture || (capture = kt_frame_capture_create(error));
}

void kt_drv_passes_begin(const kt_pass *passes, uint32_t count) {
    for (const kt_pass *pass = passes; ledger && !ledger->has_drawn && pass < passes + count;
         pass++) {
        for (uint32_t index = 0; index < pass->draw_count; index++) {
            if (kt_glsl_program_of(pass->draws[index].shader)) {
                ledger->has_drawn = true;
            }
        }
    }
    kt_error error;
    const kt_frame part = {.passes = passes, .pass_count = count};
    if (count > 0 && kt_drv_captures_frame() &&
        !(begin_capture(&error) && kt_frame_capture_add(capture, &part, &error))) {
        give_up_capture(frames_ended + 1, &error);
    }
}

void kt_drv_work_lost(void) {
    has_failed = true;
}

static void end_capture(const kt_texture *picture, kt_slice slice) {
    char folder[KT_TAKE_NAME_BYTES];
    kt_name_take(&ledger->takes, ledger->takes.capture, frames_ended, folder);
    kt_error error;
    const bool written =
        begin_capture(&error) &&
        kt_frame_capture_write(capture, picture, slice, kt_drv_file_notes(), folder, &error);
    kt_frame_capture_destroy(capture);
    capture = NULL;
    if (!written) {
        give_up_capture(frames_ended, &error);
    }
    ledger->captured = frames_ended;
}

static bool write_screenshot(const kt_texture *picture, kt_slice slice, kt_error *error) {
    if (has_failed) {
        return KT_FAIL(error,
                       "there is no screenshot of frame %u, since a draw failed or memory ran out",
                       frames_ended);
    }
    const kt_level level = kt_texture_level(picture, slice.level);
    kt_image image;
    if (!kt_image_create(&image, level.width, level.height, error)) {
        return false;
    }
    const ptrdiff_t stride = 4 * (ptrdiff_t)image.width;
    const kt_region whole = {slice.level, 0, 0, slice.layer, image.width, image.height, 1};
    char path[KT_TAKE_NAME_BYTES];
    kt_name_take(&ledger->takes, ledger->takes.screenshot, frames_ended, path);
    const bool written =
        (kt_texture_read(picture, whole, (uint8_t *)image.pixels + stride * (image.height - 1),
                         (kt_texel_layout){KT_RGBA8, 4, -stride, 0}) ||
         KT_FAIL(error, "frame %u has no picture", frames_ended)) &&
        kt_image_write_png(&image, path, ledger->takes.alpha, error);
    kt_image_free(&image);
    return written;
}

void kt_drv_frame_ended(const kt_texture *picture, kt_slice slice) {
    if (tick) {
        tick();
    }
    if (kt_drv_awaits_key()) {
        frames_ended++;
        if (is_keyed) {
            end_capture(picture, slice);
        }
        is_keyed = atomic_exchange(&was_pressed, false);
    }
    if (!ledger || (ledger->takes.frame_count == 0 && !ledger->takes.takes_last)) {
        return;
    }
    const kt_takes *takes = &ledger->takes;
    (void)raise_to(&ledger->frames, ++frames_ended);
    if (!is_wanted(frames_ended) ||
        (frames_taken == 0 && !raise_to(&ledger->stage, KT_RUN_TAKING))) {
        kt_frame_capture_destroy(capture);
        capture = NULL;
        return;
    }
    kt_error error;
    if (takes->capture[0]) {
        end_capture(picture, slice);
    }
    if (takes->screenshot[0] && !write_screenshot(picture, slice, &error)) {
        kt_drv_give_up(error.message);
    }
    if (++frames_taken == takes->frame_count) {
        (void)raise_to(&ledger->stage, KT_RUN_FINISHED);
        end_process(0);
    }
}
