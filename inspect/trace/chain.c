// Finds the passes that made a pixel of the image, from the last one back.
#include "trace.h"

#include <stdlib.h>

// A pixel of one target of a pass.
typedef struct spot {
    bool is_wanted;
    uint32_t target;
    int32_t x, y;
} spot;

typedef struct walk {
    kt_tracer *tracer;
    spot *spots; // for each pass
} walk;

static void want(const walk *self, int32_t pass, uint32_t target, int32_t x, int32_t y) {
    if (pass == KT_NO_PASS || self->spots[pass].is_wanted) {
        return;
    }
    const kt_rect area = kt_tracer_area(self->tracer, (uint32_t)pass);
    self->spots[pass] = (spot){x < area.width && y >= 0 && y < area.height, target, x, y};
}

static void want_texel(const walk *self, const kt_texture *texture, kt_slice slice, uint32_t before,
                       int32_t x, int32_t y) {
    uint32_t target;
    const int32_t pass = kt_tracer_slice_writer(self->tracer, texture, slice, before, &target);
    if (pass != KT_NO_PASS) {
        want(self, pass, target, x, kt_tracer_texel_row(self->tracer, (uint32_t)pass, y));
    }
}

static bool reads_same_pixel(const walk *self, const kt_traced_fetch *fetch, int32_t x,
                             int32_t row) {
    const kt_frame *frame = kt_tracer_frame(self->tracer);
    const kt_rect area = kt_tracer_area(self->tracer, (uint32_t)fetch->writer);
    bool reads = false;
    for (const kt_traced_texel *at = fetch->texels; at < fetch->texels + fetch->texel_count; at++) {
        reads |= at->level == 0 && at->x == x &&
                 kt_tracer_texel_row(self->tracer, (uint32_t)fetch->writer, at->y) == row;
    }
    return reads && (uint32_t)area.width == frame->width && (uint32_t)area.height == frame->height;
}

static bool reads_drawn_color(const kt_step *step) {
    return step->fetch && step->fetch->writer != KT_NO_PASS &&
           step->fetch->writer_target < KT_MAX_COLORS;
}

// If it shows and lies flat on the screen, as in a program's blur or its last pass: its first read
// of colours that an earlier pass drew. Otherwise NULL.
static const kt_traced_fetch *picture_in(const kt_frame *frame, const kt_fragment *fragment) {
    bool is_flat = fragment->visible && kt_draw_of(frame, fragment)->streams;
    for (uint32_t corner = 1; is_flat && corner < fragment->vertex_count; corner++) {
        const kt_vec4 a = fragment->vertices[0].clip, b = fragment->vertices[corner].clip;
        is_flat = a.z == b.z && a.w == b.w;
    }
    for (uint32_t step = 0; is_flat && step < fragment->step_count; step++) {
        if (reads_drawn_color(&fragment->steps[step])) {
            return fragment->steps[step].fetch;
        }
    }
    return NULL;
}

int32_t kt_source_pass(const kt_tracer *tracer, const kt_history *history) {
    const kt_frame *frame = kt_tracer_frame(tracer);
    bool shows_any = false;
    for (uint32_t index = 0; index < history->fragment_count; index++) {
        const kt_traced_fetch *picture = picture_in(frame, &history->fragments[index]);
        if (picture) {
            return picture->writer;
        }
        shows_any |= history->fragments[index].visible;
    }
    const kt_target own = kt_pass_target(&frame->passes[history->pass], history->target);
    uint32_t target;
    if (shows_any || !(history->copy || (own.keep && own.texture))) {
        return KT_NO_PASS;
    }
    return kt_tracer_slice_writer(tracer, history->copy ? history->copy->source : own.texture,
                                  history->copy ? history->copy->slice : own.slice, history->pass,
                                  &target);
}

// The middle of all that a fragment reads from one pass, which may have another size or way up.
static void want_middle(const walk *self, const kt_fragment *fragment,
                        const kt_traced_fetch *first) {
    const kt_pass *writer = &kt_tracer_frame(self->tracer)->passes[first->writer];
    const kt_target target = kt_pass_target(writer, first->writer_target);
    const kt_level drawn = kt_texture_level(target.texture, target.slice.level);
    double x = 0, y = 0, total = 0;
    for (const kt_step *step = fragment->steps; step < fragment->steps + fragment->step_count;
         step++) {
        const kt_traced_fetch *fetch = step->fetch;
        for (uint32_t index = 0;
             fetch && fetch->writer == first->writer && index < fetch->texel_count; index++) {
            const kt_traced_texel *texel = &fetch->texels[index];
            const kt_level read = kt_texture_level(fetch->sampler.texture, texel->level);
            const double weight = fetch->kind == KT_FETCH_SAMPLE ? (double)texel->weight : 1;
            x += weight * (texel->x + 0.5) * drawn.width / read.width;
            y += weight * (texel->y + 0.5) * drawn.height / read.height;
            total += weight;
        }
    }
    if (total > 0 && x >= 0 && y >= 0 && x < total * drawn.width && y < total * drawn.height) {
        want(self, first->writer, first->writer_target, (int32_t)(x / total), (int32_t)(y / total));
    }
}

static void want_pictures(const walk *self, const kt_fragment *fragment) {
    for (const kt_step *step = fragment->steps; step < fragment->steps + fragment->step_count;
         step++) {
        if (reads_drawn_color(step) && !self->spots[step->fetch->writer].is_wanted) {
            want_middle(self, fragment, step->fetch);
        }
    }
}

static void want_sources(const walk *self, const kt_history *history) {
    const kt_pass *pass = &kt_tracer_frame(self->tracer)->passes[history->pass];
    const kt_target color = kt_pass_target(pass, history->target);
    const int32_t x = history->x, y = history->y;
    if (history->copy) {
        want_texel(self, history->copy->source, history->copy->slice, history->pass,
                   (int32_t)history->copied_from.x, (int32_t)history->copied_from.y);
    } else if (color.keep && color.texture) {
        want_texel(self, color.texture, color.slice, history->pass, x, y);
    } else if (color.keep && history->has_color) {
        want(self, kt_tracer_writer(self->tracer, NULL, history->pass), 0, x, y);
    }
    if (pass->keep_depth && pass->depth) {
        want_texel(self, pass->depth, pass->depth_slice, history->pass, x,
                   kt_tracer_texel_row(self->tracer, history->pass, y));
    }
    const int32_t image_row = kt_tracer_row(self->tracer, history->pass, y);
    for (uint32_t index = 0; index < history->fragment_count; index++) {
        const kt_fragment *fragment = &history->fragments[index];
        for (uint32_t step = 0; fragment->visible && step < fragment->step_count; step++) {
            const kt_traced_fetch *fetch = fragment->steps[step].fetch;
            if (!fetch || fetch->writer == KT_NO_PASS) {
                continue;
            }
            const int32_t row = kt_tracer_row(self->tracer, (uint32_t)fetch->writer, image_row);
            if (reads_same_pixel(self, fetch, x, row)) {
                want(self, fetch->writer, fetch->writer_target, x, row);
            }
        }
        if (picture_in(kt_tracer_frame(self->tracer), fragment)) {
            want_pictures(self, fragment);
        }
    }
}

kt_history *kt_trace_target(kt_tracer *tracer, uint32_t pass, uint32_t target, int32_t x, int32_t y,
                            kt_error *error) {
    kt_tracer_follow(tracer, target);
    kt_history *history = kt_trace_pixel(tracer, pass, x, y, error);
    kt_tracer_follow(tracer, 0);
    return history;
}

static bool walk_back(const walk *self, kt_history **chain, kt_error *error) {
    const uint32_t pass_count = kt_tracer_frame(self->tracer)->pass_count;
    size_t count = 0;
    for (uint32_t pass = pass_count; pass-- > 0;) {
        const spot own = self->spots[pass];
        if (!own.is_wanted) {
            continue;
        }
        chain[count] = kt_trace_target(self->tracer, pass, own.target, own.x, own.y, error);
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
    const int32_t last = kt_tracer_writer(tracer, NULL, kt_tracer_frame(tracer)->pass_count);
    return kt_trace_chain_from(tracer, last, 0, x, y, error);
}

kt_history **kt_trace_chain_from(kt_tracer *tracer, int32_t last, uint32_t target, int32_t x,
                                 int32_t y, kt_error *error) {
    const size_t room = (size_t)kt_tracer_frame(tracer)->pass_count + 1;
    kt_history **chain = calloc(room, sizeof(kt_history *));
    const walk self = {tracer, calloc(room, sizeof(spot))};
    if (self.spots && last != KT_NO_PASS) {
        self.spots[last] = (spot){true, target, x, y};
    }
    const bool walked =
        chain && self.spots ? walk_back(&self, chain, error) : KT_FAIL(error, "out of memory");
    free(self.spots);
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
