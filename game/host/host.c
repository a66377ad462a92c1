#include "host.h"

#include <stdarg.h>

enum { NOTICE_TICKS = 3 * KT_TICKS_PER_SECOND };

// There is no mode while the first one is being created.
bool kt_host_adapts(const kt_host *host) {
    return host->settings.automatic_scale && !host->steady && host->start.mode &&
           host->start.mode->scales;
}

int32_t kt_host_render_scale(const kt_host *host) {
    if (!host->settings.automatic_scale && !(host->start.mode && host->start.mode->frame)) {
        return host->settings.render_scale;
    }
    return kt_host_adapts(host) ? kt_pace_scale(&host->pace) : 100;
}

kt_point kt_host_scene_size(const kt_host *host) {
    const int32_t scale = kt_host_render_scale(host);
    return (kt_point){(host->size.x * scale + 99) / 100, (host->size.y * scale + 99) / 100};
}

const kt_frame *kt_host_scene_frame(const kt_host *host, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_point size = kt_host_scene_size(host);
    const kt_frame_options options = {.width = (uint32_t)size.x, .height = (uint32_t)size.y};
    const kt_mode *mode = host->start.mode;
    return mode->frame ? mode->frame(host->state, &options, error)
                       : kt_scene_frame(mode->scene(host->state), &options, error);
}

kt_context *kt_host_new_context(const kt_host *host, kt_error *error) {
    const kt_context_desc alike = {kt_context_threads(host->context),
                                   kt_context_isa(host->context)};
    return kt_context_create(&alike, error);
}

void kt_host_redraw(kt_host *host) {
    host->scene_changed = host->awake = true;
}

void kt_host_stay_awake(kt_host *host) {
    host->awake = true;
}

void kt_host_notify(kt_host *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(host->notice, sizeof host->notice, format, arguments);
    va_end(arguments);
    host->notice_ticks = NOTICE_TICKS;
}

bool kt_host_check(kt_host *host, bool succeeded, const kt_error *error) {
    if (!succeeded) {
        (void)snprintf(host->alert, sizeof host->alert, "%s", error->message);
        host->awake = true;
    }
    return succeeded;
}

// The inspector makes way for a menu. Any other scene stays as it is drawn.
static void follow_menu(kt_host *host) {
    host->scene_changed |= host->start.mode->wants_room;
    host->awake = true;
}

void kt_host_open_menu(kt_host *host) {
    host->menu = host->first_menu = KT_PAUSE_MENU;
    host->pauses++;
    follow_menu(host);
}

void kt_host_close_menu(kt_host *host) {
    host->menu = KT_NO_MENU;
    follow_menu(host);
}

void kt_host_switch(kt_host *host, const kt_mode *mode, const kt_mode_request *request) {
    host->next = (kt_start){mode, request->seed, ""};
    (void)snprintf(host->next.path, KT_PATH_BYTES, "%s", request->path ? request->path : "");
    host->leaving = KT_SWITCHING;
}

void kt_host_restart(kt_host *host, const kt_mode_request *request) {
    kt_host_switch(host, host->start.mode, request);
    host->leaving = KT_RESTARTING;
}

void kt_host_offer_save_as(kt_host *host) {
    if (!host->classic) {
        kt_host_open_menu(host);
        host->menu = KT_SAVE_AS_MENU;
    }
}
