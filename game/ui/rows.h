// Close rows of any height whose owner draws them, for trees and for source code.
#ifndef KT_GAME_UI_ROWS_H
#define KT_GAME_UI_ROWS_H

#include "ui.h"

enum { KT_ROW_PADDING = 2 };

typedef struct kt_row {
    kt_rect rect;
    kt_point pointer;
    bool visible, hovered;
    bool keyed;              // it has the focus, and the keys were used last
    bool activated, clicked; // the second only by the mouse
    int32_t sideways;
} kt_row;

// Of the next row.
int32_t kt_ui_row_width(const kt_ui *ui);
// `label` only names it. `ground` is 0 for none.
kt_row kt_ui_row(kt_ui *ui, const char *label, int32_t lines, kt_ink ground);
// Gives the widget just made the focus, and scrolls to it.
void kt_ui_reveal(kt_ui *ui);
// The open panel has the keys, and got the third button.
bool kt_ui_passes_on(const kt_ui *ui);
// The open panel got a click.
bool kt_ui_is_clicked(const kt_ui *ui);
// One line, shortened to fit.
void kt_ui_short_text(kt_ui *ui, kt_rect rect, kt_ink ink, const char *text);
// Draws one character in a cell KT_GLYPH_PITCH wide, and moves past it.
void kt_ui_cell(kt_ui *ui, kt_point at, kt_ink ink, const char **text);
// The next row of tabs takes only so much, at the right.
void kt_ui_narrow_next(kt_ui *ui, int32_t width);

#endif
