// Widgets that act or hold a value.
#include "state.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { THUMB = 7, VALUE_WIDTH = 28, UNITS_PER_STEP = 3 };

static kt_rect padded(kt_rect rect) {
    return (kt_rect){rect.x + 4, rect.y, rect.width - 8, rect.height};
}

static bool is_down(const kt_ui *ui, const kt_widget *widget) {
    return (widget->dragged && kt_rect_holds(widget->control, ui->pointer)) ||
           (widget->focused && kt_held(&ui->controls, KT_ACTION_CONFIRM));
}

static void draw_button(kt_ui *ui, const kt_widget *widget, const char *label) {
    const int32_t sunk = is_down(ui, widget);
    kt_rect rect = widget->control;
    kt_ui_emboss(ui, rect, widget->current ? KT_INK_LIT : KT_INK_FACE, sunk);
    rect = (kt_rect){rect.x + 2 + sunk, rect.y + sunk, rect.width - 4, rect.height};
    kt_ui_caption(ui, rect, KT_ALIGN_CENTRE, widget->focused ? KT_INK_ACCENT : KT_INK_TEXT, label);
}

bool kt_ui_button(kt_ui *ui, const char *label) {
    const kt_widget widget = kt_ui_widget(ui, label, false);
    draw_button(ui, &widget, label);
    return widget.activated;
}

bool kt_ui_item(kt_ui *ui, const char *label, bool selected) {
    const kt_ink ink = ui->dim_next ? KT_INK_DIM : KT_INK_TEXT;
    const kt_widget widget = kt_ui_widget(ui, label, false);
    if (selected || widget.current) {
        kt_ui_fill(ui, widget.rect, selected ? KT_INK_FACE : KT_INK_BAND);
    }
    if (selected) {
        kt_ui_fill(ui, (kt_rect){widget.rect.x, widget.rect.y, 2, widget.rect.height},
                   KT_INK_BRASS);
    }
    kt_ui_caption(ui, padded(widget.rect), KT_ALIGN_LEFT, widget.focused ? KT_INK_ACCENT : ink,
                  label);
    return widget.activated;
}

bool kt_ui_binding(kt_ui *ui, const char *label, const char *key, const char *button) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    kt_widget half = widget;
    half.control.width = widget.control.width * 2 / 5;
    draw_button(ui, &half, key);
    half.control.x += half.control.width + 2;
    half.control.width = widget.control.width - half.control.width - 2;
    draw_button(ui, &half, button);
    return widget.activated;
}

bool kt_ui_toggle(kt_ui *ui, const char *label, bool *value) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    const bool flipped = kt_ui_sideways(ui, &widget) || widget.activated;
    *value ^= flipped;
    const kt_rect box = {widget.control.x, widget.control.y + 2, 11, 11};
    kt_ui_well(ui, box);
    kt_ui_caption(ui, box, KT_ALIGN_CENTRE, KT_INK_ACCENT, *value ? "✓" : "");
    kt_ui_text(ui, box.x + 15, box.y + 2, *value ? KT_INK_TEXT : KT_INK_DIM, *value ? "On" : "Off");
    return flipped;
}

static void draw_stepper(kt_ui *ui, const kt_widget *widget, const char *text) {
    const kt_rect rect = padded(widget->control);
    const kt_ink arrows = widget->current ? KT_INK_ACCENT : KT_INK_DIM;
    const bool roomy = rect.width - kt_ui_text_width(text) >= 10;
    if (roomy) {
        kt_ui_caption(ui, rect, KT_ALIGN_LEFT, arrows, "◂");
        kt_ui_caption(ui, rect, KT_ALIGN_RIGHT, arrows, "▸");
    }
    kt_ui_caption(ui, kt_rect_inset(widget->control, 1), KT_ALIGN_CENTRE, KT_INK_TEXT, text);
}

bool kt_ui_choice(kt_ui *ui, const char *label, int32_t *index, const char *const *choices) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    int32_t count = 0, step = kt_ui_sideways(ui, &widget);
    while (choices[count]) {
        count++;
    }
    if (count == 0) {
        return false;
    }
    if (widget.activated) {
        step =
            widget.clicked && ui->pointer.x < widget.control.x + widget.control.width / 4 ? -1 : 1;
    }
    const int32_t shown = (kt_clamp_int(*index, 0, count - 1) + step + count) % count;
    const bool changed = step && shown != *index;
    *index = changed ? shown : *index;
    kt_ui_emboss(ui, widget.control, KT_INK_FACE, is_down(ui, &widget));
    draw_stepper(ui, &widget, choices[shown]);
    return changed;
}

bool kt_ui_tabs(kt_ui *ui, int32_t *index, const char *const *choices) {
    const kt_widget widget = kt_ui_widget(ui, choices[0], false);
    const kt_rect rect = widget.control;
    const int32_t before = *index;
    int32_t count = 1;
    while (choices[count]) {
        count++;
    }
    const int32_t step = kt_ui_sideways(ui, &widget) + widget.activated;
    const int32_t under =
        kt_clamp_int((ui->pointer.x - rect.x) * count / (rect.width | 1), 0, count - 1);
    *index = widget.clicked ? under : (before + step + count) % count;
    kt_ui_well(ui, rect);
    for (int32_t i = 0; i < count; i++) {
        const int32_t left = rect.width * i / count, right = rect.width * (i + 1) / count;
        const kt_rect tab = {rect.x + left, rect.y, right - left, rect.height};
        const bool hovered = widget.current && ui->controls.pointing && i == under;
        if (i == *index) {
            kt_ui_emboss(ui, tab, widget.current ? KT_INK_LIT : KT_INK_FACE, false);
            kt_ui_fill(ui, (kt_rect){tab.x, tab.y + tab.height - 1, tab.width, 1}, KT_INK_BRASS);
        }
        const kt_ink chosen = widget.focused ? KT_INK_ACCENT : KT_INK_TEXT;
        kt_ui_caption(ui, tab, KT_ALIGN_CENTRE,
                      i == *index ? chosen
                      : hovered   ? KT_INK_TEXT
                                  : KT_INK_DIM,
                      choices[i]);
    }
    return *index != before;
}

typedef struct range {
    float min, max, step;
} range;

// The nearest step from `origin`. Three steps of 0.1 give the float that prints as 0.3.
static float snapped(range within, float from, float wanted) {
    double value = (double)wanted;
    const double origin = (double)from, step = (double)within.step;
    const double per_unit = step > 0 ? floor(1 / step + 0.5) : 0;
    if (step > 0) {
        const double steps = floor((value - origin) / step + 0.5);
        value = origin + (fabs(per_unit * step - 1) < 1e-6 ? steps / per_unit : steps * step);
    }
    return value > (double)within.min ? (value < (double)within.max ? (float)value : within.max)
                                      : within.min;
}

static bool replace(float *value, float with) {
    const bool changed = *value != with;
    *value = with;
    return changed;
}

bool kt_ui_slider(kt_ui *ui, const char *label, float *value, float min, float max, float step) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    const range within = {min, max, step};
    const kt_rect rect = widget.control;
    kt_track track = {rect.x, rect.width - VALUE_WIDTH, THUMB, 0};
    track.offset = kt_thumb_offset(track.length, THUMB, (*value - min) / (max - min));
    const int32_t steps = kt_ui_sideways(ui, &widget);
    float next = *value;
    if (widget.dragged) {
        const float share = kt_ui_drag_thumb(ui, widget.grabbed, track, ui->controls.pointer.x);
        next = ui->drag.moved ? snapped(within, min, min + share * (max - min)) : next;
    } else if (steps) {
        next = snapped(within, min, next + (float)steps * (step > 0 ? step : (max - min) / 100));
    }
    const int32_t offset = kt_thumb_offset(track.length, THUMB, (next - min) / (max - min));
    kt_ui_well(ui, (kt_rect){rect.x, rect.y + 5, track.length, 5});
    kt_ui_fill(ui, (kt_rect){rect.x + 1, rect.y + 6, offset, 3}, KT_INK_BRASS);
    kt_ui_emboss(ui, (kt_rect){rect.x + offset, rect.y + 1, THUMB, rect.height - 2},
                 widget.current ? KT_INK_BRASS : KT_INK_LIT, false);
    char text[32];
    (void)snprintf(text, sizeof text, "%.4g", (double)next);
    kt_ui_caption(ui, (kt_rect){rect.x + track.length, rect.y, VALUE_WIDTH, rect.height},
                  KT_ALIGN_RIGHT, KT_INK_TEXT, text);
    return (widget.dragged || steps) && replace(value, next);
}

// Accepts a decimal comma. Anything that is no number is refused.
static float typed_number(kt_ui *ui, range within, float old) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.31s", ui->entry.text);
    for (char *at = text; *at; at++) {
        *at = *at == ',' ? '.' : *at;
    }
    char *end;
    const float number = strtof(text, &end);
    within.step = 0;
    if (end > text && (!*end || *end == ' ') && isfinite(number)) {
        return snapped(within, 0, number);
    }
    kt_ui_refuse(ui);
    return old;
}

// The fewest digits that read back as the same number.
static void print_exactly(char text[32], float value) {
    for (int digits = 6; digits <= 9; digits++) {
        (void)snprintf(text, 32, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value) {
            return;
        }
    }
}

// Returns whether the value changed, and sets `shown` unless the widget is an open entry.
static bool run_number(kt_ui *ui, const kt_widget *widget, float *value, range within,
                       bool *shown) {
    *shown = !kt_ui_owns(ui, ui->entry.owner, widget->index);
    if (!*shown) {
        return kt_ui_run_entry(ui, widget) && replace(value, typed_number(ui, within, *value));
    }
    if (widget->grabbed) {
        ui->drag.grab = ui->pointer.x;
        ui->drag.start = *value;
    }
    const int32_t steps = widget->dragged ? (ui->pointer.x - ui->drag.grab) / UNITS_PER_STEP
                                          : kt_ui_sideways(ui, widget);
    ui->drag.moved |= widget->dragged && steps;
    const float from = widget->dragged ? ui->drag.start : *value;
    const float next = steps ? snapped(within, 0, from + (float)steps * within.step) : from;
    if (widget->activated && !(widget->clicked && ui->drag.moved)) {
        char text[32];
        print_exactly(text, next);
        kt_ui_start_entry(ui, widget, text, sizeof text);
    }
    return (widget->dragged || steps) && replace(value, next);
}

// With as many digits as fit, up to five.
static void print_within(char text[32], float value, int32_t width) {
    for (int digits = 5; digits > 0; digits--) {
        (void)snprintf(text, 32, "%.*g", digits, (double)value);
        if (kt_ui_text_width(text) <= width) {
            return;
        }
    }
}

bool kt_ui_number(kt_ui *ui, const char *label, float *value, float min, float max, float step) {
    const kt_widget widget = kt_ui_widget(ui, label, true);
    bool shown;
    const bool changed = run_number(ui, &widget, value, (range){min, max, step}, &shown);
    if (shown) {
        char text[32];
        print_within(text, *value, widget.control.width - 2);
        kt_ui_well(ui, widget.control);
        draw_stepper(ui, &widget, text);
    }
    return changed;
}

bool kt_ui_part(kt_ui *ui, const char *name, kt_ink ink, float *value, float min, float max,
                float step) {
    const kt_widget widget = kt_ui_widget(ui, name, false);
    bool shown;
    const bool changed = run_number(ui, &widget, value, (range){min, max, step}, &shown);
    if (shown) {
        const kt_rect rect = widget.control;
        char text[32];
        kt_ui_emboss(ui, rect, widget.current ? KT_INK_BAND : KT_INK_WELL, true);
        const int32_t used = 5 + kt_ui_text(ui, rect.x + 3, rect.y + 4, ink, name);
        const kt_rect rest = {rect.x + used, rect.y, rect.width - used - 2, rect.height};
        print_within(text, *value, rest.width);
        kt_ui_caption(ui, rest, KT_ALIGN_LEFT, widget.focused ? KT_INK_ACCENT : KT_INK_TEXT, text);
    }
    return changed;
}
