// What the UI keeps from tick to tick, and what its files share.
#ifndef KT_GAME_UI_STATE_H
#define KT_GAME_UI_STATE_H

#include "ui.h"

#define KT_INK_PANEL 0x1E202CFFu
#define KT_INK_WELL 0x10111AFFu
#define KT_INK_FACE 0x3A4058FFu
#define KT_INK_LIT 0x56608AFFu
#define KT_INK_BAND 0x2E3348FFu
#define KT_INK_BRASS 0xB8842EFFu

enum {
    KT_MAX_PANELS = 32,
    KT_MAX_HINTS = 16,
    KT_ENTRY_BYTES = 4097,
    KT_WIDGET_HEIGHT = KT_UI_ROW - 2,
    KT_SCROLL_BAR = -1 // in place of a widget's index
};

// A glyph's cell, or a part of it. A solid one stretches its first texel.
typedef struct kt_quad {
    kt_rect rect;
    int32_t left, top, size; // where the cell starts, and the units that a texel takes
    int32_t glyph;
    kt_ink ink;
} kt_quad;

typedef struct kt_panel {
    uint64_t id;
    uint64_t seen; // its last round times KT_MAX_PANELS, plus its place in that round
    kt_rect rect;
    int32_t focus, scroll, content; // the last counts what is pinned too
    int32_t pinned, pinned_widgets; // their height and their count
} kt_panel;

// A widget as last described.
typedef struct kt_placed {
    uint64_t label;
    kt_rect rect, control;
    int32_t row; // its top, before scrolling
} kt_placed;

// A widget and what happens to it in this tick.
typedef struct kt_widget {
    kt_rect rect, control; // with and without its label
    int32_t index;
    bool current, focused, grabbed, dragged, clicked, activated;
} kt_widget;

typedef struct kt_owner {
    uint64_t panel; // 0: none
    int32_t index;
} kt_owner;

// The panels that take the keys and the mouse.
typedef struct kt_claims {
    uint64_t keys, mouse, modal;
} kt_claims;

struct kt_ui {
    kt_ui_setup setup;
    kt_rect screen, clip;
    kt_controls controls;
    kt_point pointer; // in units
    uint64_t round;   // counts the descriptions
    uint64_t panel_order;
    bool stale, out_of_memory;

    kt_array quads, widgets;
    struct {
        kt_action action;
        char text[48];
    } hints[KT_MAX_HINTS];
    int32_t hint_count;
    kt_rect menu_hint; // where a click stands for its key

    kt_panel panels[KT_MAX_PANELS];
    kt_claims claims, next_claims;
    uint32_t passed; // the held actions that the mode saw go down

    // The panel that is being described.
    kt_panel *panel;
    kt_rect view; // where its widgets show
    size_t first_widget;
    kt_rect last_rect, last_control;
    int32_t last_index, y, column, columns, first_width, label_room;
    int32_t next_height, next_width; // of the next widget; 0: the usual
    bool pins, scrolls;              // the second past the pinned widgets
    bool dim_next, sideways_used, keys_used, last_current, last_other;

    struct {
        kt_owner owner;
        int32_t grab; // in pixels
        float start;
        bool moved;
    } drag;
    bool stepping; // a key that changed a value is still down
    struct {
        kt_owner owner;
        uint64_t seen;
        char text[KT_ENTRY_BYTES];
        size_t cursor, capacity;
        bool fresh;      // typing replaces all of it
        bool refused;    // and unchanged since
        kt_owner closed; // by confirming it in this round
    } entry;

    kt_texture *atlas;
    kt_mesh *mesh;
    kt_array corners, indices;
    kt_surface_uniforms uniforms;
};

static inline kt_rect kt_rect_inset(kt_rect rect, int32_t by) {
    return (kt_rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

// With the pixels that are left over at the right and the bottom, for backgrounds.
static inline kt_rect kt_ui_whole(const kt_ui *ui) {
    return (kt_rect){0, 0, ui->screen.width + 1, ui->screen.height + 1};
}

// state.c
uint64_t kt_ui_id(const char *name);
// Room for one more item. NULL, and noted for kt_ui_draw(), when out of memory.
void *kt_ui_push(kt_ui *ui, kt_array *list, size_t item_size);

// paint.c
kt_rect kt_rect_overlap(kt_rect a, kt_rect b);
void kt_ui_glyph(kt_ui *ui, int32_t x, int32_t y, int32_t size, kt_ink ink, kt_glyph glyph);
typedef enum kt_align { KT_ALIGN_LEFT, KT_ALIGN_CENTRE, KT_ALIGN_RIGHT } kt_align;
// Centred in height, and shortened to fit.
void kt_ui_caption(kt_ui *ui, kt_rect rect, kt_align align, kt_ink ink, const char *text);
void kt_ui_emboss(kt_ui *ui, kt_rect rect, kt_ink face, bool pressed);
void kt_ui_well(kt_ui *ui, kt_rect rect);

// panel.c
bool kt_ui_owns(const kt_ui *ui, kt_owner owner, int32_t index);
// Places a widget. With `labelled`, it draws the label and leaves the rest to the control.
kt_widget kt_ui_widget(kt_ui *ui, const char *label, bool labelled);
// -1, 0 or 1 from left and right, which then do not move the focus.
int32_t kt_ui_sideways(kt_ui *ui, const kt_widget *widget);

// track.c
// From 0 to 1, for a thumb that was grabbed `grab` from its start.
float kt_track_value(int32_t start, int32_t length, int32_t thumb, int32_t grab, int32_t pointer);
int32_t kt_thumb_length(int32_t length, int32_t view, int32_t content);
int32_t kt_thumb_offset(int32_t length, int32_t thumb, float value);
typedef struct kt_track {
    int32_t start, length, thumb, offset;
} kt_track;
// Where the drag puts the thumb, which counts once ui->drag.moved is set. `pointer` is in pixels.
float kt_ui_drag_thumb(kt_ui *ui, bool grabbed, kt_track track, int32_t pointer);

// entry.c
void kt_ui_start_entry(kt_ui *ui, const kt_widget *widget, const char *text, size_t capacity);
// Edits and draws ui->entry.text. True once it is confirmed.
bool kt_ui_run_entry(kt_ui *ui, const kt_widget *widget);

// hints.c
void kt_ui_draw_hints(kt_ui *ui);

#endif
