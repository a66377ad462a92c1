// The trace of one pixel.
#include "viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t inside(int32_t value, int32_t size) {
    return value < 0 ? 0 : value < size ? value : size - 1;
}

static kt_point in_window(const kt_viewer *viewer, kt_point pixel) {
    const kt_point size = viewer->document.host->size;
    return (kt_point){inside(pixel.x, size.x), inside(pixel.y, size.y)};
}

void kt_inspector_close(kt_viewer *viewer) {
    free(viewer->trace);
    viewer->trace = NULL;
    viewer->reading = false;
}

// The pixel as the trace works it out.
static bool trace_color(kt_viewer *viewer, kt_tracer *tracer, kt_error *error) {
    kt_history **chain = kt_trace_chain(tracer, viewer->traced.x, viewer->traced.y, error);
    const bool traced = chain;
    for (size_t i = 0; chain && chain[i]; i++) {
        memcpy(viewer->color, chain[i]->bytes, sizeof chain[i]->bytes);
    }
    kt_chain_free(chain);
    return traced;
}

static char *trace_pixel(kt_viewer *viewer, const kt_frame *frame, kt_error *error) {
    const kt_trace_request request = {.x = viewer->traced.x, .y = viewer->traced.y};
    kt_tracer *tracer = kt_tracer_create(viewer->document.host->context, frame, error);
    kt_trace *trace = tracer && trace_color(viewer, tracer, error)
                          ? kt_trace_create(tracer, viewer->document.scene, &request, error)
                          : NULL;
    char *text =
        trace ? kt_trace_text(trace, viewer->everything ? KT_SHOW_EVERYTHING : 0, error) : NULL;
    kt_trace_destroy(trace);
    kt_tracer_destroy(tracer);
    return text;
}

bool kt_inspect(kt_viewer *viewer, kt_point pixel, kt_error *error) {
    kt_host *host = viewer->document.host;
    free(viewer->trace);
    viewer->trace = NULL;
    const kt_frame *frame = kt_host_scene_frame(host, error);
    if (!frame) {
        return false;
    }
    const kt_point window = host->size;
    viewer->crosshair = pixel = in_window(viewer, pixel);
    viewer->traced = (kt_point){(2 * pixel.x + 1) * (int32_t)frame->width / (2 * window.x),
                                (2 * pixel.y + 1) * (int32_t)frame->height / (2 * window.y)};
    viewer->trace = trace_pixel(viewer, frame, error);
    viewer->reading &= viewer->trace != NULL;
    return viewer->trace;
}

bool kt_inspector_tick(kt_viewer *viewer, const kt_controls *controls, kt_error *error) {
    const kt_vec2 held = kt_movement(controls->held), tapped = kt_movement(controls->pressed);
    const bool moving = held.x != 0 || held.y != 0;
    viewer->held_ticks = moving ? inside(viewer->held_ticks + 1, 80) : 0;
    const int32_t speed = viewer->held_ticks / 10;
    const kt_point step = {(int32_t)tapped.x + (int32_t)held.x * speed,
                           (int32_t)tapped.y + (int32_t)held.y * speed};
    if (moving) {
        kt_host_stay_awake(viewer->document.host);
    }
    if (step.x || step.y) {
        kt_inspector_close(viewer);
        viewer->crosshair = in_window(
            viewer, (kt_point){viewer->crosshair.x + step.x, viewer->crosshair.y - step.y});
    }
    if (!kt_pressed(controls, KT_ACTION_CONFIRM)) {
        return true;
    }
    viewer->reading = true;
    return kt_inspect(viewer, viewer->crosshair, error);
}

// Its arms leave the pixel itself in sight.
void kt_inspector_crosshair(const kt_viewer *viewer, kt_ui *ui) {
    static const kt_rect arms[] = {{-7, 0, 5, 1}, {3, 0, 5, 1}, {0, -7, 1, 5}, {0, 3, 1, 5}};
    const int32_t scale = kt_ui_scale(ui);
    for (int i = 0; i < 4; i++) {
        const kt_rect arm = {viewer->crosshair.x / scale + arms[i].x,
                             viewer->crosshair.y / scale + arms[i].y, arms[i].width,
                             arms[i].height};
        kt_ui_fill(ui, (kt_rect){arm.x - 1, arm.y - 1, arm.width + 2, arm.height + 2},
                   KT_INK_SHADE);
        kt_ui_fill(ui, arm, KT_INK_ACCENT);
    }
}

// It takes the larger of the spaces above and below the pixel.
static kt_rect place_of(const kt_viewer *viewer, const kt_ui *ui) {
    const kt_rect screen = kt_ui_screen(ui);
    const int32_t y = viewer->crosshair.y / kt_ui_scale(ui), gap = 12;
    const int32_t above = y - gap - 4, below = screen.height - KT_UI_HINTS - y - gap - 4;
    return above > below ? (kt_rect){4, 4, screen.width - 8, above}
                         : (kt_rect){4, y + gap, screen.width - 8, below};
}

bool kt_inspector_panel(kt_viewer *viewer, kt_ui *ui, kt_error *error) {
    const uint8_t *color = viewer->color;
    const bool reading = viewer->reading;
    char title[48];
    snprintf(title, sizeof title, "Pixel %d, %d", viewer->traced.x, viewer->traced.y);
    kt_ui_begin(ui, title, title, place_of(viewer, ui),
                KT_PANEL_FIT | (reading ? KT_PANEL_FOCUSED : 0));
    if (reading) {
        kt_panel_hints(ui);
    }
    kt_ui_columns(ui, 3);
    const kt_ink ink = (kt_ink)color[0] << 24 | (kt_ink)color[1] << 16 | (kt_ink)color[2] << 8;
    kt_ui_fill(ui, kt_ui_space(ui, KT_UI_ROW - 2), ink | 255);
    const bool switched = kt_ui_button(ui, viewer->everything ? "Show less" : "Show everything");
    const bool closed = kt_ui_button(ui, "Close");
    kt_ui_listing(ui, KT_INK_TEXT, viewer->trace);
    if (kt_ui_end(ui) || closed) {
        kt_inspector_close(viewer);
    }
    viewer->everything ^= switched;
    return !switched || kt_inspect(viewer, viewer->crosshair, error);
}
