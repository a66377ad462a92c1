// The screens of options and of controls. They stand at the side, so that effects can be seen.
#include "state.h"

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void begin_screen(kt_app *app, const char *title, int32_t width) {
    const int32_t height = kt_ui_screen(app->ui).height - KT_UI_HINTS - 8;
    kt_ui_begin(app->ui, title, title, (kt_rect){4, 4, width, height},
                KT_PANEL_FOCUSED | KT_PANEL_FIT);
}

static void end_screen(kt_app *app, const char *confirming) {
    const bool back = kt_ui_button(app->ui, "Back");
    kt_ui_hint(app->ui, KT_ACTION_UP, "Move");
    kt_ui_hint(app->ui, KT_ACTION_CONFIRM, confirming);
    kt_ui_hint(app->ui, KT_ACTION_CANCEL, "Back");
    if (kt_ui_end(app->ui) || back) {
        app->host.menu = app->host.first_menu;
        kt_app_keep_settings(app);
    }
}

static bool effect_rows(kt_ui *ui, kt_effects *effects) {
    int32_t msaa = __builtin_ctz((uint32_t)effects->msaa);
    bool changed = kt_ui_toggle(ui, "Cel shading", &effects->cel);
    changed |= kt_ui_toggle(ui, "Shadows", &effects->shadows);
    changed |= kt_ui_toggle(ui, "SSAO", &effects->ssao);
    changed |= kt_ui_toggle(ui, "FXAA", &effects->fxaa);
    changed |= kt_ui_choice(ui, "MSAA", &msaa, CHOICES("Off", "2×", "4×", "8×"));
    effects->msaa = 1 << msaa;
    return changed;
}

static bool scale_rows(kt_app *app) {
    kt_settings *settings = &app->host.settings;
    float scale = (float)kt_host_render_scale(&app->host);
    bool changed = kt_ui_slider(app->ui, "Render scale", &scale, KT_LEAST_RENDER_SCALE, 100, 5);
    if (changed) {
        settings->render_scale = (int32_t)scale;
        settings->automatic_scale = false;
    }
    changed |= kt_ui_toggle(app->ui, "Automatic scale", &settings->automatic_scale);
    return changed;
}

void kt_options_menu(kt_app *app) {
    kt_ui *ui = app->ui;
    kt_settings *settings = &app->host.settings;
    begin_screen(app, "Options", 220);
    kt_ui_heading(ui, "Effects in the dungeon");
    if (effect_rows(ui, &settings->effects)) {
        kt_app_apply_effects(app);
        app->settings_changed = true;
    }
    kt_ui_heading(ui, "Display");
    if (scale_rows(app)) {
        kt_host_redraw(&app->host);
        app->settings_changed = true;
    }
    app->settings_changed |=
        kt_ui_choice(ui, "UI scale", &settings->ui_scale,
                     CHOICES("Automatic", "1", "2", "3", "4", "5", "6", "7", "8"));
    app->settings_changed |= kt_ui_toggle(ui, "Frame time", &settings->frame_time);
    if (settings->frame_time && !app->host.steady) {
        kt_host_redraw(&app->host); // so that the time follows the options
    }
    kt_ui_space(ui, 2);
    end_screen(app, "Change");
}

void kt_controls_menu(kt_app *app) {
    kt_ui *ui = app->ui;
    kt_bindings *bindings = &app->host.settings.bindings;
    const char *prompt = app->host.classic ? "Press a key" : "Press key"; // which fits
    begin_screen(app, "Controls", 270);
    for (kt_action action = 0; action < (kt_action)KT_BOUND_ACTIONS; action++) {
        const bool waiting = app->binding == action;
        if (kt_ui_binding(ui, kt_action_label(action),
                          waiting ? prompt : kt_bindings_shown(bindings, action, false),
                          waiting ? "or a button" : kt_bindings_shown(bindings, action, true))) {
            app->binding = action;
        }
    }
    kt_ui_columns(ui, 2);
    if (kt_ui_button(ui, "Restore defaults")) {
        *bindings = kt_bindings_default();
        app->settings_changed = true;
    }
    end_screen(app, "Bind anew");
}
