// An immediate-mode UI that works by keyboard, gamepad and mouse alike. Describe it anew each tick.
// Places and lengths are in units: pixels of the window divided by the whole-number UI scale.
// Text is UTF-8, and what the font lacks shows as a box.
#ifndef KT_GAME_UI_H
#define KT_GAME_UI_H

#include "base/base.h"
#include "game/input/input.h"

typedef struct kt_ui kt_ui;

// 0xRRGGBBAA.
typedef uint32_t kt_ink;
#define KT_INK_TEXT 0xE8E4D8FFu
#define KT_INK_DIM 0x9A9CAAFFu
#define KT_INK_ACCENT 0xFFC45CFFu
#define KT_INK_GOOD 0x7CD67CFFu
#define KT_INK_BAD 0xF0685CFFu
#define KT_INK_SHADE 0x0C0D14D0u

enum {
    KT_UI_LINE = 11,  // from one line of text to the next
    KT_UI_ROW = 17,   // from one widget to the next
    KT_UI_MARGIN = 6, // inside a panel
    KT_UI_HINTS = 17  // the bar of hints, along the bottom
};

static inline int32_t kt_clamp_int(int32_t value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? (most > least ? most : least) : value;
}

static inline bool kt_rect_holds(kt_rect rect, kt_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// Whether a list's filter lets the text through: as a part of it, in either case.
bool kt_ui_matches(const char *text, const char *filter);

// At least 480x270 units, unless the window has fewer pixels than that.
kt_rect kt_ui_screen(const kt_ui *ui);
int32_t kt_ui_scale(const kt_ui *ui);

// --- Drawing, anywhere; inside a panel it is clipped to the panel --------------------------------

void kt_ui_fill(kt_ui *ui, kt_rect rect, kt_ink ink);
// One line with a drop shadow, from its top left corner. Returns its width.
int32_t kt_ui_text(kt_ui *ui, int32_t x, int32_t y, kt_ink ink, const char *text);
// The same with each texel `size` units wide.
int32_t kt_ui_big_text(kt_ui *ui, int32_t x, int32_t y, int32_t size, kt_ink ink, const char *text);
int32_t kt_ui_text_width(const char *text);
// Wraps at the rectangle's width, and returns the number of lines. With a height of 0 it only
// counts them. `even` makes every character equally wide.
int32_t kt_ui_wrap(kt_ui *ui, kt_rect rect, kt_ink ink, const char *text, bool even);
// A framed colour, clamped to 0..1.
void kt_ui_swatch(kt_ui *ui, kt_rect rect, kt_vec4 color);
// A sunken bar, filled to `share`.
void kt_ui_meter(kt_ui *ui, kt_rect rect, float share, kt_ink ink);
// Adds "[Space] text" to the bar of hints, with the present binding. KT_ACTION_UP stands for all
// movement, KT_ACTION_TURN_LEFT for both turns and KT_ACTION_ZOOM_IN for both zooms.
void kt_ui_hint(kt_ui *ui, kt_action action, const char *text);

// --- Panels, whose widgets run downwards and scroll when they do not fit -------------------------

enum {
    // Movement and the three buttons go to this panel, and the mode's tick does not see them.
    // The mouse works in every panel, and the tick sees no click or wheel over one.
    KT_PANEL_FOCUSED = 1,
    KT_PANEL_MODAL = 2,   // focused, dims what is behind it and takes the mouse from that
    KT_PANEL_FIT = 4,     // as tall as its widgets, up to the rectangle's height
    KT_PANEL_CENTRED = 8, // with KT_PANEL_FIT: in the middle of the rectangle, not at its top
    KT_PANEL_WARY = 16    // with KT_PANEL_MODAL: the focus starts on the second widget
};

// `name` keeps its focus and scrolling from tick to tick. `title` may be NULL. Panels do not nest.
void kt_ui_begin(kt_ui *ui, const char *name, const char *title, kt_rect rect, unsigned flags);
// True when the panel is focused and the player cancels: close it, or take its focus away.
bool kt_ui_end(kt_ui *ui);
// The next `count` widgets share one row equally.
void kt_ui_columns(kt_ui *ui, int32_t count);
// The same after a first one of this width.
void kt_ui_columns_after(kt_ui *ui, int32_t width, int32_t count);
// What was described so far stays in view, and only what follows scrolls. Once for each panel.
void kt_ui_pin(kt_ui *ui);
// Until the panel ends, labels get this much room, or a line of their own if that leaves too
// little.
void kt_ui_label_room(kt_ui *ui, int32_t width);
// Takes room for your own drawing.
kt_rect kt_ui_space(kt_ui *ui, int32_t height);

void kt_ui_heading(kt_ui *ui, const char *text);
// Wraps at the panel's width and at each newline.
void kt_ui_label(kt_ui *ui, kt_ink ink, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// The same for text of any length, with every character equally wide so that tables line up.
void kt_ui_listing(kt_ui *ui, kt_ink ink, const char *text);

// Each returns true in a tick in which it was activated or changed its value. Where `label` is
// NULL, the control takes the whole width.

bool kt_ui_button(kt_ui *ui, const char *label);
// A row of a list.
bool kt_ui_item(kt_ui *ui, const char *label, bool selected);
bool kt_ui_toggle(kt_ui *ui, const char *label, bool *value);
// `choices` ends with NULL.
bool kt_ui_choice(kt_ui *ui, const char *label, int32_t *index, const char *const *choices);
// The same with every choice in view.
bool kt_ui_tabs(kt_ui *ui, int32_t *index, const char *const *choices);
// Acts throughout a drag. Values are multiples of `step` from `min`; left and right take one step.
bool kt_ui_slider(kt_ui *ui, const char *label, float *value, float min, float max, float step);
// For a wide range: dragging and left and right move it by steps, and activating it types a value.
bool kt_ui_number(kt_ui *ui, const char *label, float *value, float min, float max, float step);
// Changes `text` only when the entry is confirmed. A gamepad spells with up and down.
bool kt_ui_field(kt_ui *ui, const char *label, char *text, size_t capacity);
// A field that shows only its label, `width` wide, so that `count` widgets can follow in its row.
// While it is typed into it takes the whole row: make those only if kt_ui_row_is_open().
bool kt_ui_compact_field(kt_ui *ui, const char *label, char *text, size_t capacity, int32_t width,
                         int32_t count);
// One of those widgets: a number after the name of its axis or channel.
bool kt_ui_part(kt_ui *ui, const char *name, kt_ink ink, float *value, float min, float max,
                float step);
// A row of the controls screen.
bool kt_ui_binding(kt_ui *ui, const char *label, const char *key, const char *button);

// The next widget's label is dim, as for a property that is unset.
void kt_ui_dim_next(kt_ui *ui);
// These ask about the widget just made.
bool kt_ui_is_current(const kt_ui *ui);  // it has the focus, or the mouse is over it
bool kt_ui_other(const kt_ui *ui);       // it got the third button or a right click
kt_rect kt_ui_place(const kt_ui *ui);    // with its label
kt_rect kt_ui_control(const kt_ui *ui);  // without it
bool kt_ui_row_is_open(const kt_ui *ui); // it has columns left
// What it holds while it is typed into, to filter a list at each key; otherwise `confirmed`.
const char *kt_ui_draft(const kt_ui *ui, const char *confirmed);
// Its entry has just been confirmed by a key, and not by a click elsewhere.
bool kt_ui_entered(const kt_ui *ui);
// Opens the entry that it just confirmed again, with the same text.
void kt_ui_refuse(kt_ui *ui);
// A drag or a held key is still changing a value, so that undo can take it as one step.
bool kt_ui_adjusting(const kt_ui *ui);

// A modal question. `answers` ends with NULL, and cancelling picks the last. -1 until answered.
// Of just two answers the last has the focus, so that one press too many destroys nothing.
int32_t kt_ui_dialog(kt_ui *ui, const char *title, const char *text, const char *const *answers);

// --- How the app runs the UI and gets its pixels -------------------------------------------------

kt_ui *kt_ui_create(kt_error *error);
void kt_ui_destroy(kt_ui *ui);

typedef struct kt_ui_setup {
    kt_point size; // in pixels
    int32_t scale; // 0: whatever suits the size
    const kt_bindings *bindings;
    bool gamepad;    // hints name its buttons
    bool dense;      // a large window gets more room, rather than larger text
    bool wants_room; // 960x540 units before text grows
    bool classic; // as when replays had version 2: refused text is dropped, and hints take no click
} kt_ui_setup;

// What remains for the mode, judged by the panels as they were last described.
kt_controls kt_ui_leftovers(kt_ui *ui, const kt_controls *controls);
// Describe the UI between these two. The second returns false if what was described is already out
// of date, and should be described again without input.
void kt_ui_open(kt_ui *ui, const kt_ui_setup *setup, const kt_controls *controls);
bool kt_ui_close(kt_ui *ui);

// A dialog or a field wants the menu key for itself.
bool kt_ui_blocking(const kt_ui *ui);
// A field takes the keys as text.
bool kt_ui_typing(const kt_ui *ui);
// Differs when the picture does.
uint64_t kt_ui_hash(const kt_ui *ui);
// The draw lasts until the next call. Its mesh is NULL when there is nothing to draw.
bool kt_ui_draw(kt_ui *ui, kt_draw *draw, kt_error *error);

#endif
