#include "record.h"

#include "../host/host.h"
#include "base/base.h"
#include "glsl/glsl.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 20, ALIGNMENT = 16, MOST_PENDING_BYTES = 32 << 20 };

// A draw with the spare room of its list, its plan and its triangles; and the head of a store.
enum { DRAW_BYTES = 4 * sizeof(kt_draw), RESOURCE_BYTES = 512 };

typedef struct chunk {
    struct chunk *next;
    size_t size, taken;
    _Alignas(ALIGNMENT) char data[];
} chunk;

typedef struct frame_lists {
    kt_array passes, draws, resources; // the draws of each pass follow those of the one before
    kt_array listeners;                // one for each pass
    chunk *chunks;
} frame_lists;

static frame_lists frame;
static uint64_t serial = 1, pending_bytes;
static target_set open_targets; // zeros when the last pass has ended
static chunk *spare_chunks;

// The frame before, from when it is sent until a call needs to know that it has been drawn. So what
// a program sees never depends on how far the threads have come.
static struct {
    frame_lists lists;
    kt_context *workers;
    bool is_out;
} sent;

uint64_t kt_drv_frame_serial(void) {
    return serial;
}

bool kt_drv_is_used(const void *self) {
    return self && ((const resource *)self)->used_in == serial;
}

bool kt_drv_is_written(const void *self) {
    return self && ((const resource *)self)->written_in == serial;
}

bool kt_drv_is_held(const void *self) {
    return self && ((const resource *)self)->used_in + sent.is_out >= serial;
}

void kt_drv_weigh(uint64_t bytes) {
    pending_bytes += bytes;
}

static bool add_chunk(size_t size) {
    chunk *fresh = size <= CHUNK_BYTES ? spare_chunks : NULL;
    size = size < CHUNK_BYTES ? CHUNK_BYTES : size;
    if (fresh) {
        spare_chunks = fresh->next;
    } else if (!(fresh = malloc(sizeof *fresh + size))) {
        return false;
    }
    *fresh = (chunk){frame.chunks, size, 0};
    frame.chunks = fresh;
    kt_drv_weigh(size);
    return true;
}

void *kt_drv_take(size_t size) {
    if (size > PTRDIFF_MAX / 2) {
        return NULL;
    }
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((!frame.chunks || size > frame.chunks->size - frame.chunks->taken) && !add_chunk(size)) {
        return NULL;
    }
    frame.chunks->taken += size;
    return frame.chunks->data + frame.chunks->taken - size;
}

void *kt_drv_keep(const void *data, size_t size) {
    void *copy = kt_drv_take(size);
    return copy ? memcpy(copy, data, size) : NULL;
}

bool kt_drv_use(void *self, bool writes) {
    resource *own = self;
    if (own->used_in != serial) {
        void **slot = KT_PUSH(&frame.resources, void *, NULL);
        if (!slot) {
            return false;
        }
        *slot = kt_drv_retain(own);
        own->used_in = serial;
        kt_drv_weigh(RESOURCE_BYTES);
    }
    own->written_in = writes ? serial : own->written_in;
    return true;
}

static kt_pass *last_pass(void) {
    return (kt_pass *)frame.passes.items + frame.passes.count - 1;
}

static listener *listener_of(const frame_lists *lists, uint32_t pass) {
    return ((listener **)lists->listeners.items)[pass];
}

kt_pass *kt_drv_open_pass(const target_set *targets) {
    const target_set *open = &open_targets;
    const bool is_same = open->width > 0 && open->width == targets->width &&
                         open->height == targets->height && open->unencoded == targets->unencoded &&
                         open->centred_samples == targets->centred_samples &&
                         memcmp(open->at, targets->at, sizeof open->at) == 0;
    return is_same && listener_of(&frame, frame.passes.count - 1) == kt_drv_listener() ? last_pass()
                                                                                       : NULL;
}

kt_pass *kt_drv_begin_pass(const target_set *targets, const char *name) {
    kt_pass pass = {.name = kt_drv_keep(name, strlen(name) + 1),
                    .depth_only = true,
                    .samples = targets->samples,
                    .convention = KT_OPENGL,
                    .width = targets->width,
                    .height = targets->height,
                    .unencoded = targets->unencoded,
                    .centred_samples = targets->centred_samples};
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        const target_place *place = &targets->at[number];
        if (!place->store) {
            continue;
        }
        if (!kt_drv_use(place->store, true)) {
            return NULL;
        }
        pass.depth_only &= number >= KT_MAX_COLORS;
        kt_pass_set_target(&pass, number,
                           (kt_target){plane_of(place->store, number), place->slice, .keep = true});
    }
    frame.listeners.count = frame.passes.count;
    listener **own = KT_PUSH(&frame.listeners, listener *, NULL);
    if (!own || !kt_drv_use(*own = kt_drv_listener(), false) ||
        !KT_PUSH(&frame.passes, kt_pass, NULL)) {
        return NULL;
    }
    kt_drv_weigh(2 * sizeof pass);
    open_targets = *targets;
    *last_pass() = pass;
    return last_pass();
}

void kt_drv_end_pass_into(const texel_store *store) {
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        if (open_targets.at[number].store == store) {
            open_targets = (target_set){0};
        }
    }
}

bool kt_drv_add_draw(const kt_draw *draw) {
    kt_draw *slot = KT_PUSH(&frame.draws, kt_draw, NULL);
    if (slot) {
        *slot = *draw;
        last_pass()->draw_count++;
        kt_drv_weigh(DRAW_BYTES);
    }
    return slot;
}

void kt_drv_draw_now(const kt_pass *pass) {
    kt_drv_catch_up();
    kt_drv_draw_pass(kt_drv_workers(), pass, kt_drv_listener());
    kt_drv_pass_drawn(kt_drv_listener());
}

// Each pass is drawn whether or not one before it failed, since it may be another context's.
static void draw_sent(void *unused) {
    (void)unused;
    kt_draw *draws = sent.lists.draws.items;
    for (uint32_t index = 0; index < sent.lists.draws.count; index++) {
        draws[index].shader = kt_glsl_lightest_shader(&draws[index]);
    }
    for (uint32_t index = 0; index < sent.lists.passes.count; index++) {
        kt_drv_draw_pass(sent.workers, (kt_pass *)sent.lists.passes.items + index,
                         listener_of(&sent.lists, index));
    }
}

static void free_chunks(chunk *list) {
    for (chunk *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

// A later frame gets as many chunks as this one took.
static void recycle_chunks(chunk **list) {
    free_chunks(spare_chunks);
    spare_chunks = NULL;
    for (chunk *used; (used = *list);) {
        *list = used->next;
        if (used->size == CHUNK_BYTES) {
            used->next = spare_chunks;
            spare_chunks = used;
        } else {
            free(used);
        }
    }
}

void kt_drv_catch_up(void) {
    kt_drv_await_tasks();
    if (!sent.is_out) {
        return;
    }
    sent.is_out = false;
    frame_lists *lists = &sent.lists;
    for (uint32_t index = 0; index < lists->passes.count; index++) {
        kt_drv_pass_drawn(listener_of(lists, index));
    }
    for (uint32_t index = 0; index < lists->resources.count; index++) {
        kt_drv_release(((void **)lists->resources.items)[index]);
    }
    recycle_chunks(&lists->chunks);
    lists->passes.count = lists->draws.count = lists->resources.count = 0;
}

// Returns whether there is anything for draw_sent().
static bool close_frame(void) {
    kt_drv_catch_up();
    if (!frame.chunks && !frame.resources.count) {
        return false;
    }
    kt_pass *passes = frame.passes.items;
    for (uint32_t index = 0, first = 0; index < frame.passes.count; index++) {
        kt_pass *pass = &passes[index];
        pass->draws = pass->draw_count ? (const kt_draw *)frame.draws.items + first : NULL;
        first += pass->draw_count;
    }
    kt_drv_passes_begin(passes, frame.passes.count);
    const frame_lists empty = sent.lists;
    sent.lists = frame;
    sent.workers = kt_drv_workers();
    sent.is_out = true;
    frame = empty;
    open_targets = (target_set){0};
    pending_bytes = 0;
    serial++;
    return true;
}

void kt_drv_send_frame(void) {
    if (close_frame()) {
        kt_drv_hand_over(draw_sent, NULL);
    }
}

void kt_drv_finish(void) {
    if (close_frame()) {
        draw_sent(NULL);
        kt_drv_catch_up();
    }
}

void kt_drv_await(const void *self) {
    if (kt_drv_is_written(self)) {
        kt_drv_finish();
    } else if (self && ((const resource *)self)->written_in + sent.is_out >= serial) {
        kt_drv_catch_up();
    }
}

void kt_drv_limit_frame(void) {
    if (pending_bytes > MOST_PENDING_BYTES) {
        kt_drv_send_frame();
    }
}
