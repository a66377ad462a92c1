// Paths part at a branch, and meet where its construct ends.
#include "walk.h"

#include <string.h>

path *kt_glsl_copy_path(walk *w, const path *original) {
    path *p = w->spare;
    if (p) {
        w->spare = p->next;
    } else {
        p = kt_glsl_take(w->job, &w->job->temporary, 1,
                         sizeof *p + w->m->slot_count * sizeof *p->slots);
    }
    kt_glsl_spend(w->job, w->top / 8 + 1);
    return memcpy(p, original, sizeof *p + w->top * sizeof *p->slots);
}

void kt_glsl_drop_path(walk *w, path *p) {
    p->next = w->spare;
    w->spare = p;
}

static path **waiting_at(walk *w, const entry *target) {
    path **at = &w->waiting;
    for (; *at && (*at)->target != target; at = &(*at)->next) {
        kt_glsl_spend(w->job, 1);
    }
    return at;
}

// `condition` holds for the lanes that wait already, and for none of the path's.
void kt_glsl_wait(walk *w, path *p, const entry *target, ref condition) {
    builder *b = w->b;
    path **at = waiting_at(w, target), *earlier = *at;
    if (!earlier) {
        p->target = target;
        p->next = NULL;
        *at = p;
        return;
    }
    kt_glsl_spend(w->job, w->top / 4);
    for (uint32_t slot = 0; slot < w->top; slot++) {
        const ref old = earlier->slots[slot], new = p->slots[slot];
        if (old != new) {
            earlier->slots[slot] =
                condition == NO ? SELECT(p->mask, new, old) : SELECT(condition, old, new);
        }
    }
    earlier->mask = OP2(OR, earlier->mask, p->mask);
    kt_glsl_drop_path(w, p);
}

path *kt_glsl_stop_waiting(walk *w, const entry *target) {
    path **at = waiting_at(w, target), *p = *at;
    *at = p ? p->next : NULL;
    return p;
}

// Moves the waiting paths among those of the construct around.
static void hand_out(walk *w, path *outer, ref within, ref condition) {
    builder *b = w->b;
    path *inner = w->waiting;
    w->waiting = outer;
    for (path *next; inner; inner = next) {
        next = inner->next;
        inner->mask = inner->mask == within ? within : OP2(AND, inner->mask, within);
        kt_glsl_wait(w, inner, inner->target, condition);
    }
}

meeting kt_glsl_begin_meeting(walk *w, entry *target, ref mask) {
    const meeting g = {target, w->waiting, mask, w->ended_paths};
    w->waiting = NULL;
    if (target) {
        target->stops++;
    }
    return g;
}

path *kt_glsl_end_meeting(walk *w, const meeting *g) {
    path *p = kt_glsl_stop_waiting(w, g->target);
    if (g->target) {
        g->target->stops--;
    }
    if (p && !w->waiting && w->ended_paths == g->ended_paths) {
        p->mask = g->mask;
    }
    hand_out(w, g->outer, YES, NO);
    return p;
}

void kt_glsl_nest(walk *w) {
    // A branch or a loop takes up to three levels, and so does an early return before it.
    if (++w->depth > 4 * KT_GLSL_MAX_NESTING) {
        kt_glsl_fail(w->job, "branches, loops and calls nest deeper than the limit of %d",
                     KT_GLSL_MAX_NESTING);
    }
}

void kt_glsl_walk_apart(walk *w, path *p, entry *block, bool enters_loop, ref condition) {
    builder *b = w->b;
    const ref mask = p->mask, outer_mask = b->mask;
    if (mask == NO) {
        kt_glsl_drop_path(w, p);
        return;
    }
    const bool skips = mask != outer_mask;
    const builder_mark start = kt_glsl_mark(b);
    const uint32_t reported_line = w->reported_line;
    if (skips) {
        (void)kt_glsl_append(b, KT_GLSL_SKIP, 0, &mask, 1);
    }
    path *outer = w->waiting;
    w->waiting = NULL;
    w->path = p;
    b->mask = mask;
    kt_glsl_nest(w);
    kt_glsl_walk_from(w, block, enters_loop);
    w->depth--;
    b->mask = outer_mask;
    if (skips) {
        const ref end = kt_glsl_append(b, KT_GLSL_RESUME, 0, NULL, 0);
        b->ir->ops[start.ops].number = end;
        kt_glsl_hide_since(b, start);
        w->reported_line = reported_line;
    }
    // A mask from operations that were skipped holds anything.
    hand_out(w, outer, skips ? mask : YES, condition);
}
