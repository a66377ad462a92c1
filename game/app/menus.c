// The title and pause menus, the app's questions, and what shows above every mode.
#include "state.h"

#include <string.h>

enum { MENU_WIDTH = 150, WIDE_MENU = 200, LOGO_SIZE = 6, SEEDS = 1000000 };

#define ANSWERS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void load_game(kt_app *app) {
    kt_host_switch(&app->host, kt_dungeon_mode(),
                   &(kt_mode_request){app->host.start.seed, app->host.save_path});
}

void kt_dim_screen(kt_ui *ui) {
    const kt_rect screen = kt_ui_screen(ui);
    kt_ui_fill(ui, (kt_rect){0, 0, screen.width + 1, screen.height + 1}, 0x06070C80);
}

static void leave_by(kt_app *app, const char *label, kt_leaving leaving) {
    if (kt_ui_button(app->ui, label)) {
        app->host.leaving = leaving;
    }
}

static void browse_by(kt_app *app, const char *label, kt_menu menu) {
    if (kt_ui_button(app->ui, label)) {
        app->host.menu = menu;
    }
}

static kt_matter matter_of(const kt_app *app) {
    const kt_mode *mode = app->host.start.mode;
    return mode->shows ? mode->shows(app->host.state) : KT_A_SCENE;
}

// From this mode to the others.
static void ways_on(kt_app *app) {
    const kt_host *host = &app->host;
    const kt_mode *mode = host->start.mode;
    if (host->depth) {
        leave_by(app, kt_host_way_back(host), KT_RETURNING);
    } else if (matter_of(app) == KT_A_LEVEL) {
        leave_by(app, "Play this level", KT_PLAYING);
    }
    if (mode != kt_viewer_mode()) {
        leave_by(app, "Inspect this frame", KT_INSPECTING);
    }
}

static void common_entries(kt_app *app) {
    kt_ui *ui = app->ui;
    const kt_mode *mode = app->host.start.mode;
    if (mode != kt_editor_mode() && !app->host.depth &&
        (app->host.classic || matter_of(app) >= KT_A_SCENE)) {
        leave_by(app, kt_app_plays(app) ? "Edit this level" : "Edit", KT_EDITING);
    }
    if (!app->host.classic) {
        kt_ui_columns(ui, 2);
        browse_by(app, "New file…", KT_NEW_MENU);
        browse_by(app, "Open…", KT_OPEN_MENU);
    }
    if (kt_ui_button(ui, "Options")) {
        app->host.menu = KT_OPTIONS_MENU;
    }
    if (kt_ui_button(ui, "Controls")) {
        app->host.menu = KT_CONTROLS_MENU;
    }
    leave_by(app, "Quit", KT_QUITTING);
    kt_ui_hint(ui, KT_ACTION_UP, "Move");
    kt_ui_hint(ui, KT_ACTION_CONFIRM, "Choose");
}

// The level behind it is the new game.
static void title_menu(kt_app *app) {
    kt_ui *ui = app->ui;
    const kt_rect screen = kt_ui_screen(ui);
    const int32_t left = screen.width / 32, top = screen.height / 2 - 95;
    kt_ui_fill(ui, (kt_rect){0, 0, 2 * left + MENU_WIDTH + 24, screen.height + 1}, KT_INK_SHADE);
    kt_ui_big_text(ui, left, top, LOGO_SIZE, KT_INK_ACCENT, "KARAT");
    kt_ui_text(ui, left, top + 54, KT_INK_DIM, "A hex dungeon, drawn with no GPU");
    kt_ui_begin(ui, "title", NULL, (kt_rect){left, top + 76, MENU_WIDTH + 24, 130},
                KT_PANEL_FOCUSED | KT_PANEL_FIT);
    if (kt_host_has_saved_game(&app->host) && kt_ui_button(ui, "Continue")) {
        load_game(app);
    }
    if (kt_ui_button(ui, "New game")) {
        kt_host_close_menu(&app->host);
    }
    common_entries(app);
    kt_ui_end(ui);
}

static void pause_menu(kt_app *app) {
    kt_ui *ui = app->ui;
    const kt_mode *mode = app->host.start.mode;
    const kt_rect screen = kt_ui_screen(ui);
    // Each pause starts at the top, but coming back from the options does not.
    char name[32];
    (void)snprintf(name, sizeof name, "pause %u", app->host.pauses);
    const int32_t width = app->host.classic ? MENU_WIDTH : WIDE_MENU;
    const bool saves_elsewhere = mode->document && !app->host.classic;
    const char *path = saves_elsewhere ? kt_app_document(app)->path : app->host.start.path;
    kt_dim_screen(ui);
    kt_ui_begin(ui, name, kt_app_plays(app) ? "Paused" : kt_base_name(path),
                (kt_rect){(screen.width - width) / 2, 4, width, screen.height - KT_UI_HINTS - 8},
                KT_PANEL_FOCUSED | KT_PANEL_FIT | KT_PANEL_CENTRED);
    if (kt_ui_button(ui, "Continue")) {
        kt_host_close_menu(&app->host);
    }
    kt_ui_columns(ui, 1 + saves_elsewhere);
    if (mode->save && kt_app_plays(app) == kt_app_plays_for_keeps(app) &&
        (app->host.classic || matter_of(app) >= KT_A_SCENE) && kt_ui_button(ui, "Save")) {
        kt_app_save(app);
    }
    if (saves_elsewhere) {
        browse_by(app, "Save as…", KT_SAVE_AS_MENU);
    }
    if (!app->host.classic) {
        ways_on(app);
    }
    kt_error error;
    kt_host_check(&app->host, !mode->menu || mode->menu(app->host.state, ui, &error), &error);
    if (kt_host_has_saved_game(&app->host) && kt_ui_button(ui, "Load game")) {
        load_game(app);
    }
    if (kt_ui_button(ui, "New game")) {
        const uint32_t seed = (uint32_t)((app->host.start.seed * 48271ull + 7919) % SEEDS);
        kt_host_switch(&app->host, kt_dungeon_mode(), &(kt_mode_request){.seed = seed});
    }
    common_entries(app);
    kt_ui_hint(ui, KT_ACTION_CANCEL, "Back");
    if (kt_ui_end(ui)) {
        kt_host_close_menu(&app->host);
    }
}

static void ask_to_replace(kt_app *app) {
    const int32_t answer = kt_ui_dialog(app->ui, "Replace the saved game?",
                                        "The saved game is not the one you are playing.",
                                        ANSWERS("Replace", "Cancel"));
    if (answer == 0) {
        app->owns_save = true;
        kt_app_save(app);
    } else if (answer == 1) {
        app->asks_to_replace = false;
        app->host.leaving = KT_STAYING;
    }
}

static void ask_to_leave(kt_app *app) {
    // Saving first would replace the very game that is about to be loaded.
    const bool offers_save =
        app->host.start.mode->save && !(app->host.leaving == KT_SWITCHING && kt_app_plays(app) &&
                                        strcmp(app->host.next.path, app->host.save_path) == 0);
    const char *text =
        kt_app_plays(app) ? "Your progress is not saved." : "Your changes are not saved.";
    const int32_t skipped = !offers_save;
    const int32_t answer =
        kt_ui_dialog(app->ui, app->host.leaving == KT_QUITTING ? "Quit?" : "Leave?", text,
                     ANSWERS("Save", "Discard", "Cancel") + skipped);
    switch (answer < 0 ? answer : answer + skipped) {
    case 0: kt_app_save(app); break;
    case 1: app->may_leave = true; break;
    case 2: app->host.leaving = KT_STAYING; break;
    default: break;
    }
}

// A message comes last, so that one that keeps returning cannot bar the way out.
static void questions(kt_app *app) {
    if (app->asks_to_replace) {
        ask_to_replace(app);
    } else if (kt_app_must_ask(app)) {
        ask_to_leave(app);
    } else if (app->recovery.offer.copy[0]) {
        kt_recovery_ask(app);
    } else if (app->host.alert[0] &&
               kt_ui_dialog(app->ui, "Karat", app->host.alert, ANSWERS("OK")) == 0) {
        app->host.alert[0] = '\0';
    }
}

// Centred on `x`.
static void banner(kt_ui *ui, int32_t x, int32_t y, kt_ink ink, const char *text) {
    const int32_t width = kt_ui_text_width(text) + 9;
    kt_ui_fill(ui, (kt_rect){x - width / 2, y, width, 14}, KT_INK_SHADE);
    kt_ui_text(ui, x - width / 2 + 5, y + 3, ink, text);
}

static void overlays(kt_app *app) {
    const kt_rect screen = kt_ui_screen(app->ui);
    const bool waits =
        app->host.leaving != KT_STAYING && !kt_ui_blocking(app->ui) && app->host.windowed;
    if (app->host.notice_ticks || waits) {
        // The line just above the hints is the mode's.
        banner(app->ui, screen.width / 2, screen.height - KT_UI_HINTS - 36, KT_INK_ACCENT,
               waits ? "One moment, until the present task ends…" : app->host.notice);
    }
    if (app->host.settings.frame_time) {
        const kt_point size = kt_host_scene_size(&app->host);
        char time[32] = "--", text[64];
        if (app->host.pace.median > 0) {
            (void)snprintf(time, sizeof time, "%.1f", app->host.pace.median);
        }
        (void)snprintf(text, sizeof text, "%s ms · %d×%d", time, size.x, size.y);
        banner(app->ui, screen.width / 2, 0, KT_INK_TEXT, text);
    }
}

static void mode_ui(kt_app *app) {
    const kt_mode *mode = app->host.start.mode;
    kt_error error;
    kt_host_check(&app->host, !mode->ui || mode->ui(app->host.state, app->ui, &error), &error);
    if (!kt_ui_blocking(app->ui)) {
        kt_ui_hint(app->ui, KT_ACTION_MENU, "Menu");
    }
}

void kt_app_describe(kt_app *app) {
    app->browser.shown = app->host.menu == app->browser.shown ? app->host.menu : KT_NO_MENU;
    switch (app->host.menu) {
    case KT_NO_MENU: mode_ui(app); break;
    case KT_TITLE_MENU: title_menu(app); break;
    case KT_PAUSE_MENU: pause_menu(app); break;
    case KT_OPTIONS_MENU: kt_options_menu(app); break;
    case KT_CONTROLS_MENU: kt_controls_menu(app); break;
    case KT_NEW_MENU:
    case KT_OPEN_MENU:
    case KT_SAVE_AS_MENU: kt_browser_menu(app); break;
    }
    questions(app);
    overlays(app);
}
