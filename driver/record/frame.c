#include "record.h"

#include "../host/host.h"
#include "base/base.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 1 << 20, ALIGNMENT = 16, MOST_PENDING_BYTES = 48 << 20 };

// A draw with the spare room of its list, its plan and its triangles; and the head of a store.
enum { DRAW_BYTES = 4 * sizeof(kt_draw), RESOURCE_BYTES = 512 };

typedef struct chunk {
    struct chunk *next;
    size_t size, taken;
    _Alignas(ALIGNMENT) char data[];
} chunk;

static struct {
    uint64_t serial, bytes;
    kt_array passes, draws, resources; // the draws of each pass follow those of the one before
    chunk *chunks, *spare_chunks;
    target_set open_targets; // zeros when the last pass has ended
    kt_error failure;
    bool has_failed;
} frame = {.serial = 1};

uint64_t kt_drv_frame_serial(void) {
    return frame.serial;
}

bool kt_drv_is_used(const void *self) {
    return self && ((const resource *)self)->used_in == frame.serial;
}

bool kt_drv_is_written(const void *self) {
    return self && ((const resource *)self)->written_in == frame.serial;
}

void kt_drv_weigh(uint64_t bytes) {
    frame.bytes += bytes;
}

static bool add_chunk(size_t size) {
    chunk *fresh = size <= CHUNK_BYTES ? frame.spare_chunks : NULL;
    size = size < CHUNK_BYTES ? CHUNK_BYTES : size;
    if (fresh) {
        frame.spare_chunks = fresh->next;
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
    if (own->used_in != frame.serial) {
        void **slot = KT_PUSH(&frame.resources, void *, NULL);
        if (!slot) {
            return false;
        }
        *slot = kt_drv_retain(own);
        own->used_in = frame.serial;
        kt_drv_weigh(RESOURCE_BYTES);
    }
    own->written_in = writes ? frame.serial : own->written_in;
    return true;
}

static kt_pass *last_pass(void) {
    return (kt_pass *)frame.passes.items + frame.passes.count - 1;
}

kt_pass *kt_drv_open_pass(const target_set *targets) {
    const target_set *open = &frame.open_targets;
    const bool is_same = open->width == targets->width && open->height == targets->height &&
                         open->unencoded == targets->unencoded &&
                         open->centred_samples == targets->centred_samples &&
                         memcmp(open->at, targets->at, sizeof open->at) == 0;
    return is_same ? last_pass() : NULL;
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
    if (!KT_PUSH(&frame.passes, kt_pass, NULL)) {
        return NULL;
    }
    kt_drv_weigh(2 * sizeof pass);
    frame.open_targets = *targets;
    *last_pass() = pass;
    return last_pass();
}

void kt_drv_end_pass_into(const texel_store *store) {
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        if (frame.open_targets.at[number].store == store) {
            frame.open_targets = (target_set){0};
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
    kt_context *workers = kt_drv_workers();
    const kt_frame one = {.passes = pass, .pass_count = 1};
    if (!(workers ? kt_render(workers, &one, NULL, &frame.failure)
                  : KT_FAIL(&frame.failure, "the driver has no threads"))) {
        frame.has_failed = true;
        kt_drv_print_once(frame.failure.message);
    }
}

// Each pass is drawn whether or not one before it failed, since it may be another context's.
static void draw_passes(void) {
    kt_pass *passes = frame.passes.items;
    for (uint32_t index = 0, first = 0; index < frame.passes.count; index++) {
        kt_pass *pass = &passes[index];
        pass->draws = pass->draw_count ? (const kt_draw *)frame.draws.items + first : NULL;
        first += pass->draw_count;
    }
    kt_drv_passes_begin(passes, frame.passes.count);
    for (uint32_t index = 0; index < frame.passes.count; index++) {
        kt_drv_draw_now(&passes[index]);
    }
}

static void free_chunks(chunk *list) {
    for (chunk *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

// The next frame gets as many chunks as this one took.
static void recycle_chunks(void) {
    free_chunks(frame.spare_chunks);
    frame.spare_chunks = NULL;
    for (chunk *used; (used = frame.chunks);) {
        frame.chunks = used->next;
        if (used->size == CHUNK_BYTES) {
            used->next = frame.spare_chunks;
            frame.spare_chunks = used;
        } else {
            free(used);
        }
    }
}

void kt_drv_finish(void) {
    if (!frame.chunks && !frame.resources.count) {
        return;
    }
    draw_passes();
    for (uint32_t index = 0; index < frame.resources.count; index++) {
        kt_drv_release(((void **)frame.resources.items)[index]);
    }
    recycle_chunks();
    frame.passes.count = frame.draws.count = frame.resources.count = 0;
    frame.open_targets = (target_set){0};
    frame.bytes = 0;
    frame.serial++;
}

void kt_drv_await(const void *self) {
    if (kt_drv_is_written(self)) {
        kt_drv_finish();
    }
}

void kt_drv_limit_frame(void) {
    if (frame.bytes > MOST_PENDING_BYTES) {
        kt_drv_finish();
    }
}

const char *kt_drv_take_failure(void) {
    const bool has_failed = frame.has_failed;
    frame.has_failed = false;
    return has_failed ? frame.failure.message : NULL;
}
