// A round of the UI from start to end, and the input that it leaves to the mode.
#include "state.h"

enum {
    PANEL_KEYS = (1 << KT_ACTION_MENU) - 1,
    MOUSE_BUTTONS = 7 << KT_ACTION_CLICK,
    SIDEWAYS = 1 << KT_ACTION_LEFT | 1 << KT_ACTION_RIGHT
};

static int32_t times_that_fit(kt_point size, int32_t width, int32_t height) {
    return kt_clamp_int(size.x / width, 1, size.y / height);
}

static kt_point in_units(const kt_ui *ui, kt_point pixel) {
    const int32_t scale = ui->setup.scale ? ui->setup.scale : 1;
    return (kt_point){pixel.x < 0 ? -1 : pixel.x / scale, pixel.y < 0 ? -1 : pixel.y / scale};
}

// The panel on top at the pointer, or the modal one.
static uint64_t panel_at(const kt_ui *ui, kt_point pixel) {
    const kt_panel *top = NULL;
    for (const kt_panel *panel = ui->panels; panel < ui->panels + KT_MAX_PANELS; panel++) {
        if (panel->seen / KT_MAX_PANELS == ui->round && (!top || panel->seen > top->seen) &&
            kt_rect_holds(panel->rect, in_units(ui, pixel))) {
            top = panel;
        }
    }
    return ui->claims.modal ? ui->claims.modal : top ? top->id : 0;
}

kt_controls kt_ui_leftovers(kt_ui *ui, const kt_controls *controls) {
    const bool at_menu = kt_rect_holds(ui->menu_hint, in_units(ui, controls->pointer));
    const bool covered = panel_at(ui, controls->pointer) || ui->drag.owner.panel || at_menu;
    uint32_t taken = (covered ? MOUSE_BUTTONS : 0) | (ui->claims.keys ? PANEL_KEYS : 0);
    taken = ui->claims.modal || kt_ui_typing(ui) ? UINT32_MAX : taken;
    // An action stays with whichever saw it go down, until it comes up.
    ui->passed = (ui->passed & ~controls->pressed) | (controls->pressed & ~taken);
    const uint32_t kept = ui->passed & (~taken | MOUSE_BUTTONS);
    kt_controls rest = *controls;
    rest.held &= kept;
    rest.pressed &= kept;
    rest.pressed |= (uint32_t)(at_menu && kt_pressed(controls, KT_ACTION_CLICK)) << KT_ACTION_MENU;
    rest.repeated &= kept;
    rest.released &= ui->passed;
    ui->passed &= controls->held;
    rest.pointing &= !covered;
    rest.wheel = covered ? 0 : rest.wheel;
    if (taken == UINT32_MAX) {
        rest.turn = rest.zoom = 0;
        rest.typed[0] = '\0';
    }
    return rest;
}

void kt_ui_open(kt_ui *ui, const kt_ui_setup *setup, const kt_controls *controls) {
    ui->claims.mouse = panel_at(ui, controls->pointer);
    ui->setup = *setup;
    const int32_t usual = setup->wants_room ? times_that_fit(setup->size, 960, 540)
                                            : times_that_fit(setup->size, 640, 360);
    const int32_t wanted = setup->scale ? setup->scale : setup->dense ? usual - usual / 3 : usual;
    const int32_t scale = kt_clamp_int(wanted, 1, times_that_fit(setup->size, 480, 270));
    ui->setup.scale = scale;
    ui->screen = (kt_rect){0, 0, setup->size.x / scale, setup->size.y / scale};
    ui->clip = kt_ui_whole(ui);
    ui->controls = *controls;
    ui->pointer = in_units(ui, controls->pointer);
    ui->round++;
    ui->panel_order = ui->round * KT_MAX_PANELS;
    ui->stale = controls->pressed || controls->released || controls->repeated || controls->wheel;
    ui->out_of_memory = false;
    ui->quads.count = ui->widgets.count = 0;
    ui->hint_count = 0;
    ui->menu_hint = (kt_rect){0};
    ui->entry.closed = (kt_owner){0};
    ui->next_claims = (kt_claims){0};
    ui->stepping &= (controls->held & SIDEWAYS) != 0;
}

bool kt_ui_close(kt_ui *ui) {
    if (!kt_held(&ui->controls, KT_ACTION_CLICK)) {
        ui->drag.owner.panel = 0;
    }
    if (ui->entry.seen != ui->round) {
        ui->entry.owner.panel = 0;
    }
    kt_ui_draw_hints(ui);
    ui->stale |= ui->claims.keys != ui->next_claims.keys;
    ui->claims = ui->next_claims;
    return !ui->stale;
}
