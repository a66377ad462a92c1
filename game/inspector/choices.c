// What the user may choose, by any widget.
#include "inspector.h"

#include <string.h>

enum { WORST_ZOOM = 8 };

void kt_inspector_show_offer(kt_inspector *self, uint32_t offer) {
    self->question.shown = (kt_shown){offer, -1, -1, ""};
    self->question.look = (kt_look){0};
}

void kt_inspector_show_value(kt_inspector *self, const char *name) {
    const bool shows = strcmp(name, self->question.shown.value) == 0;
    kt_inspector_show_offer(self, 0);
    (void)snprintf(self->question.shown.value, KT_VALUE_BYTES, "%s", shows ? "" : name);
}

// Depth stays on show from draw to draw, but another draw's texture would not be its image.
void kt_inspector_choose(kt_inspector *self, kt_mark mark) {
    if (self->question.shown.offer >= KT_FIRST_SLOT_OFFER ||
        mark.pass != self->question.mark.pass) {
        kt_inspector_show_offer(self, 0);
    }
    self->question.mark = mark;
    if (self->plan.frame.width && self->tab == KT_PANE_PIXEL && !self->question.traces &&
        mark.pass != KT_WHOLE) {
        self->tab = KT_PANE_DRAW;
    }
}

void kt_inspector_pick(kt_inspector *self, kt_point pixel) {
    self->question.pixel = pixel;
    self->question.traces = true;
    self->hides_panels = false;
    self->tab = self->tab == KT_PANE_SHADER ? KT_PANE_SHADER : KT_PANE_PIXEL;
}

void kt_inspector_step(kt_inspector *self, const char *command, uint32_t stop) {
    self->question.steps++;
    self->question.command = command;
    self->question.stop = stop;
}

void kt_inspector_enter(kt_inspector *self, kt_pane pane) {
    const bool is_tab = (pane > KT_PANE_FRAME && pane < KT_PANE_TOOLBAR) ||
                        (pane == KT_PANE_FRAME && !self->plan.frame.width);
    self->pane = pane;
    self->tab = !is_tab ? self->tab : pane == KT_PANE_VARIABLES ? KT_PANE_SHADER : pane;
    self->hides_panels &= pane == KT_PANE_PICTURE;
    self->reveals_mark |= pane == KT_PANE_FRAME;
    self->reveals_line = pane == KT_PANE_SHADER ? KT_REVEALING_ROUNDS : self->reveals_line;
}

kt_pane kt_next_pane(const kt_inspector *self) {
    const kt_pane next = (kt_pane)((self->pane + 1) % KT_PANE_COUNT);
    return next == KT_PANE_VARIABLES && !kt_has_shader(self) ? KT_PANE_SHOW : next;
}

void kt_inspector_follow(kt_inspector *self, const kt_node *node) {
    const kt_link *link = &node->link;
    switch (link->kind) {
    case KT_LINK_MARK:
        kt_inspector_choose(self, link->mark);
        kt_inspector_enter(self, KT_PANE_DRAW);
        self->reveals_mark = true;
        break;
    case KT_LINK_SLOT: kt_inspector_show_offer(self, KT_FIRST_SLOT_OFFER + link->index); break;
    case KT_LINK_VALUE:
    case KT_LINK_MENTION: kt_inspector_show_value(self, node->name); break;
    case KT_LINK_STOP:
        kt_inspector_step(self, NULL, link->index);
        kt_inspector_enter(self, KT_PANE_SHADER);
        break;
    case KT_LINK_NONE: break;
    }
}

void kt_inspector_go_to_worst(kt_inspector *self) {
    kt_inspector_choose(self, (kt_mark){KT_WHOLE, KT_WHOLE});
    kt_inspector_show_offer(self, KT_FIRST_EXHIBIT + KT_EXHIBIT_ACTUAL);
    self->cursor_size = self->answer.size;
    kt_inspector_pick(self, self->answer.check.worst);
    self->zoom = WORST_ZOOM;
    self->reveals_mark = true;
    kt_inspector_centre(self, self->answer.check.worst);
}
