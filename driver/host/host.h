// The process that the driver is a guest in: its environment, its threads and its children.
#ifndef KT_DRIVER_HOST_H
#define KT_DRIVER_HOST_H

#include <karat/raster.h>

#include <signal.h>

// One lock guards all of the driver, and a thread may take it again while it has it.
void kt_drv_lock(void);
void kt_drv_unlock(void);

// The threads that draw for every context, as KARAT_THREADS and KARAT_ISA ask. They start when they
// are first needed, and anew in a child process. NULL, with a line on standard error, if they
// can't.
kt_context *kt_drv_workers(void);

// A thread that starts after this leaves the program's signals to the program's threads. The caller
// then restores its own mask, which is the result.
sigset_t kt_drv_block_signals(void);

// Tasks run in order, without the lock, on a thread of the driver's; with one worker, at once. Only
// they may use the workers until kt_drv_await_tasks().
typedef void host_task(void *user);
void kt_drv_hand_over(host_task *run, void *user);
void kt_drv_await_tasks(void);
// In a child process.
void kt_drv_forget_painter(void);

// Whether KARAT_DEBUG asks for messages on standard error.
bool kt_drv_is_debugging(void);
// Prints a line there, unless it was printed before.
void kt_drv_print_once(const char *message);

// --- Messages for a capture. Each is called with the lock held. ----------------------------------

bool kt_drv_wants_notes(void);
// Keeps its first line.
void kt_drv_note(const char *message);
// The notes so far belong to no draw. Returns all such, or NULL.
const char *kt_drv_file_notes(void);
// Those since then, as `keep` copies them, or NULL.
const char *kt_drv_take_notes(void *keep(const void *data, size_t size));

// --- What `karat run` follows. Each is called with the lock held. --------------------------------

// Ends the process, and the run with status 2, where going on would give a wrong picture.
_Noreturn void kt_drv_give_up(const char *reason);
void kt_drv_context_made(void);
// These passes are about to be drawn.
void kt_drv_passes_begin(const kt_pass *passes, uint32_t count);
// A pass failed or memory ran out, so no later screenshot can be trusted.
void kt_drv_work_lost(void);
// Whether `karat run --inspect` waits for its key, which has the next whole frame captured.
bool kt_drv_awaits_key(void);
void kt_drv_key_pressed(void);
// Whether the next kt_drv_frame_ended() looks at its picture.
bool kt_drv_takes_frame(void);
bool kt_drv_captures_frame(void);
// If it does, the frame is drawn, and `slice` of `picture` has its pixels, bottom row first.
void kt_drv_frame_ended(const kt_texture *picture, kt_slice slice);

#endif
