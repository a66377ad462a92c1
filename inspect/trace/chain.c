// Finds the passes that made a pixel of the image, from the last one back.
#include "trace.h"

#include <stdlib.h>

typedef struct walk {
    kt_tracer *tracer;
    int32_t x, y;
    bool *wanted; // for each pass
} walk;

static void want(const walk *self, int32_t pass) {
    if (pass != KT_NO_PASS) {
        self->wanted[pass] = true;
    }
}

static bool reads_same_pixel(const walk *self, const kt_traced_fetch *fetch) {
    const kt_frame *frame = kt_tracer_frame(self->tracer);
    const kt_rect area = kt_tracer_area(self->tracer, (uint32_t)fetch->writer);
    const int32_t row = kt_tracer_row(self->tracer, (uint32_t)fetch->writer, self->y);
    bool reads = false;
    for (const kt_traced_texel *at = fetch->texels; at < fetch->texels + fetch->texel_count; at++) {
        reads |= at->level == 0 && at->x == self->x &&
                 kt_tracer_texel_row(self->tracer, (uint32_t)fetch->writer, at->y) == row;
    }
    return reads && (uint32_t)area.width == frame->width && (uint32_t)area.height == frame->height;
}

static void want_sources(const walk *self, const kt_history *history) {
    const kt_pass *pass = &kt_tracer_frame(self->tracer)->passes[history->pass];
    if (pass->keep_color && !pass->depth_only) {
        want(self, kt_tracer_writer(self->tracer, pass->color, history->pass));
    }
    if (pass->keep_depth && pass->depth) {
        want(self, kt_tracer_writer(self->tracer, pass->depth, history->pass));
    }
    for (uint32_t index = 0; index < history->fragment_count; index++) {
        const kt_fragment *fragment = &history->fragments[index];
        for (uint32_t step = 0; fragment->visible && step < fragment->step_count; step++) {
            const kt_traced_fetch *fetch = fragment->steps[step].fetch;
            if (fetch && fetch->writer != KT_NO_PASS && reads_same_pixel(self, fetch)) {
                want(self, fetch->writer);
            }
        }
    }
}

static bool walk_back(const walk *self, kt_history **chain, kt_error *error) {
    const uint32_t pass_count = kt_tracer_frame(self->tracer)->pass_count;
    want(self, kt_tracer_writer(self->tracer, NULL, pass_count));
    size_t count = 0;
    for (uint32_t pass = pass_count; pass-- > 0;) {
        if (!self->wanted[pass]) {
            continue;
        }
        chain[count] = kt_trace_pixel(self->tracer, pass, self->x,
                                      kt_tracer_row(self->tracer, pass, self->y), error);
        if (!chain[count]) {
            return false;
        }
        want_sources(self, chain[count++]);
    }
    for (size_t index = 0; index < count / 2; index++) {
        kt_history *later = chain[index];
        chain[index] = chain[count - 1 - index];
        chain[count - 1 - index] = later;
    }
    return count > 0 || KT_FAIL(error, "no pass draws the image, so name the pass to trace");
}

kt_history **kt_trace_chain(kt_tracer *tracer, int32_t x, int32_t y, kt_error *error) {
    const size_t room = (size_t)kt_tracer_frame(tracer)->pass_count + 1;
    kt_history **chain = calloc(room, sizeof(kt_history *));
    const walk self = {tracer, x, y, calloc(room, sizeof(bool))};
    const bool walked =
        chain && self.wanted ? walk_back(&self, chain, error) : KT_FAIL(error, "out of memory");
    free(self.wanted);
    if (!walked) {
        kt_chain_free(chain);
        return NULL;
    }
    return chain;
}

void kt_chain_free(kt_history **chain) {
    for (kt_history **at = chain; at && *at; at++) {
        kt_history_free(*at);
    }
    free(chain);
}
