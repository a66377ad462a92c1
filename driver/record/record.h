// The pending frame. Every context of the process adds its passes to the one frame, so they run in
// the order of the calls. It is drawn when something needs its results. At a swap, or when it has
// grown large, it is sent to be drawn while the next is recorded.
// All that it borrows is either copied into it, or held and then never changed.
#ifndef KT_DRIVER_RECORD_H
#define KT_DRIVER_RECORD_H

#include <karat/raster.h>

// --- What a frame can hold -----------------------------------------------------------------------

// The first member of all that is counted.
typedef struct resource {
    uint32_t references;
    void (*clear)(void *self);    // frees what it owns; may be NULL
    uint64_t used_in, written_in; // serial numbers of frames
} resource;

// Zeros, with one reference. NULL when memory is out.
void *kt_drv_create(size_t size, void (*clear)(void *self));
// Both accept NULL.
void *kt_drv_retain(void *self);
void kt_drv_release(void *self);

#define HOLD(slot, value)                 \
    do {                                  \
        void *const held_before = (slot); \
        (slot) = kt_drv_retain(value);    \
        kt_drv_release(held_before);      \
    } while (0)

// A buffer's bytes.
typedef struct byte_store {
    resource resource;
    size_t size;
    _Alignas(max_align_t) uint8_t data[];
} byte_store;

// The texels of some images. Stencil has a texture of its own, beside that of colour or depth.
typedef struct texel_store {
    resource resource;
    kt_texture *texels, *stencil;
} texel_store;

// Zeros, or a copy of `data`.
byte_store *kt_drv_create_bytes(size_t size, const void *data);
texel_store *kt_drv_create_texels(kt_texture_desc desc, bool has_stencil);
texel_store *kt_drv_copy_texels(const texel_store *store);
uint64_t kt_drv_texel_bytes(const texel_store *store);
// Readies a store for a change by the CPU, which the pending frame must not see. `is_total` says
// that nothing of its contents will be left.
bool kt_drv_own_texels(texel_store *store, bool is_total);

static inline kt_texture *plane_of(const texel_store *store, uint32_t target) {
    return target == KT_STENCIL_TARGET && store->stencil ? store->stencil : store->texels;
}

// --- Recording -----------------------------------------------------------------------------------

typedef struct target_place {
    texel_store *store; // may be NULL
    kt_slice slice;
} target_place;

typedef struct target_set {
    target_place at[KT_TARGET_COUNT];
    uint32_t width, height, samples;
    bool unencoded, centred_samples; // as in a kt_pass
} target_set;

// It rises each time that the frame is drawn.
uint64_t kt_drv_frame_serial(void);
bool kt_drv_is_used(const void *self);
bool kt_drv_is_written(const void *self);
// By the pending frame, or by one that was sent and may not be drawn yet.
bool kt_drv_is_held(const void *self);

// When memory is out, these return NULL or false. None of them draws the frame.
void *kt_drv_take(size_t size);
void *kt_drv_keep(const void *data, size_t size);
bool kt_drv_use(void *self, bool writes);
// The last pass, if it has these targets and may go on. Otherwise NULL.
kt_pass *kt_drv_open_pass(const target_set *targets);
// A new pass that keeps its targets. It lasts until the next one begins.
kt_pass *kt_drv_begin_pass(const target_set *targets, const char *name);
// No more is added to the last pass if it draws into this store.
void kt_drv_end_pass_into(const texel_store *store);
bool kt_drv_add_draw(const kt_draw *draw);
// Counts memory that only the frame keeps alive.
void kt_drv_weigh(uint64_t bytes);

// --- Drawing -------------------------------------------------------------------------------------

void kt_drv_finish(void);
// Ahead of the frame, which must write nothing that the pass reads.
void kt_drv_draw_now(const kt_pass *pass);
void kt_drv_send_frame(void);
// Waits for the frame that was sent.
void kt_drv_catch_up(void);
// Until no frame has yet to write this resource.
void kt_drv_await(const void *self);
// Sends the frame if it has grown large.
void kt_drv_limit_frame(void);

// --- Failures ------------------------------------------------------------------------------------

typedef struct pass_failure {
    kt_error error;
    bool is_new;
} pass_failure;

// Where a context hears that a pass of its own failed.
typedef struct listener {
    resource resource;
    pass_failure sent, heard; // the first belongs to the thread that draws
} listener;

// Of the passes that this thread records from now on. It may be NULL, and is not held.
void kt_drv_set_listener(listener *own);
// Never NULL.
listener *kt_drv_listener(void);
// Without the lock. One that fails leaves zeros in its targets.
void kt_drv_draw_pass(kt_context *workers, const kt_pass *pass, listener *own);
// With the lock, once it is drawn.
void kt_drv_pass_drawn(listener *own);
// For work that no GL call asked for. The thread's context hears as if a pass had failed.
void kt_drv_fail_surface(const char *reason);

#endif
