// Shows a tap at every pixel, in place of the picture.
#include "viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUGH_ROWS = 181, SETTLING_TICKS = 20, LEGEND_WIDTH = 320 };

// Tracing every pixel is slow, so the list and a moving view make do with a smaller frame.
static const kt_frame *rough_frame(const kt_viewer *viewer, kt_error *error) {
    const kt_point size = kt_host_scene_size(viewer->document.host);
    const int32_t divisor =
        viewer->rig.movable || viewer->document.frag ? size.y / ROUGH_ROWS + 1 : 1;
    const kt_frame_options options = {.width = (uint32_t)((size.x + divisor - 1) / divisor),
                                      .height = (uint32_t)((size.y + divisor - 1) / divisor)};
    return kt_document_frame(&viewer->document, &options, error);
}

void kt_taps_forget(kt_viewer *viewer) {
    kt_image_free(&viewer->picture);
    kt_image_free(&viewer->legend);
    viewer->picture = viewer->legend = (kt_image){0};
    viewer->tap_size = (kt_point){0};
}

void kt_taps_tick(kt_viewer *viewer, bool moved) {
    if (moved && *viewer->tap) {
        viewer->rough_ticks = SETTLING_TICKS;
        kt_taps_forget(viewer);
    } else if (viewer->rough_ticks > 1) {
        viewer->rough_ticks--;
        kt_host_stay_awake(viewer->document.host);
    } else if (viewer->rough_ticks) {
        viewer->rough_ticks = 0;
        kt_taps_forget(viewer);
        kt_host_redraw(viewer->document.host);
    }
}

bool kt_taps_open(kt_viewer *viewer, kt_error *error) {
    if (!viewer->tap_names) {
        const kt_frame *frame = rough_frame(viewer, error);
        viewer->tap_names =
            frame ? kt_view_names(viewer->document.host->context, frame, error) : NULL;
    }
    viewer->choosing = viewer->tap_names;
    return viewer->choosing;
}

static void show(kt_viewer *viewer, const char *tap) {
    snprintf(viewer->tap, sizeof viewer->tap, "%s", tap);
    kt_taps_forget(viewer);
    viewer->tap_problem.message[0] = '\0';
    kt_host_redraw(viewer->document.host);
}

void kt_taps_panel(kt_viewer *viewer, kt_ui *ui) {
    const kt_rect screen = kt_ui_screen(ui);
    char name[sizeof viewer->tap];
    kt_ui_begin(ui, "taps", "Taps",
                (kt_rect){screen.width - 154, 4, 150, screen.height - KT_UI_HINTS - 8},
                KT_PANEL_FIT | KT_PANEL_FOCUSED);
    kt_panel_hints(ui);
    const bool closed = kt_ui_button(ui, "Close");
    memcpy(name, viewer->tap, sizeof name);
    if (kt_ui_field(ui, NULL, name, sizeof name)) {
        show(viewer, name);
    }
    if (kt_ui_item(ui, "The picture", !*viewer->tap)) {
        show(viewer, "");
    }
    for (const char *line = viewer->tap_names; *line; line += strspn(line, "\n")) {
        const size_t length = strcspn(line, "\n");
        snprintf(name, sizeof name, "%.*s", (int)length, line);
        if (kt_ui_item(ui, name, strcmp(name, viewer->tap) == 0)) {
            show(viewer, name);
        }
        line += length;
    }
    viewer->choosing = !kt_ui_end(ui) && !closed;
}

static void put(const kt_output *output, uint32_t width, uint32_t x, uint32_t y,
                const uint8_t rgb[3]) {
    const size_t size = output->format == KT_OUTPUT_RGB565 ? 2 : 4;
    const ptrdiff_t stride = output->stride ? output->stride : (ptrdiff_t)(width * size);
    const int red = output->format == KT_OUTPUT_BGRX8 ? 2 : 0;
    const uint8_t bytes[] = {rgb[red], rgb[1], rgb[2 - red], 255};
    const uint16_t packed = (uint16_t)(rgb[0] >> 3 << 11 | rgb[1] >> 2 << 5 | rgb[2] >> 3);
    memcpy((uint8_t *)output->pixels + y * stride + x * size,
           size == 2 ? (const void *)&packed : bytes, size);
}

// Fits the image into the top left of `area`, with whole texels, and clears the rest.
static void blit(const kt_image *image, const kt_output *output, uint32_t width, kt_point area) {
    static const uint8_t black[3];
    const bool wide = (int64_t)image->width * area.y > (int64_t)image->height * area.x;
    const uint32_t texels = wide ? image->width : image->height;
    const uint32_t pixels = (uint32_t)(wide ? area.x : area.y);
    for (uint32_t y = 0; y < (uint32_t)area.y; y++) {
        for (uint32_t x = 0; x < (uint32_t)area.x; x++) {
            const size_t u = x * texels / pixels, v = y * texels / pixels;
            put(output, width, x, y,
                u < image->width && v < image->height
                    ? (const uint8_t *)image->pixels + 4 * (v * image->width + u)
                    : black);
        }
    }
}

// The app may ask twice for the same picture.
static bool renew_tap(kt_viewer *viewer, kt_point size, kt_error *error) {
    kt_host *host = viewer->document.host;
    if (viewer->tap_size.x == size.x && viewer->tap_size.y == size.y) {
        return true;
    }
    kt_taps_forget(viewer);
    const kt_frame *frame =
        viewer->rough_ticks ? rough_frame(viewer, error) : kt_host_scene_frame(host, error);
    const kt_view_request request = {.name = viewer->tap};
    kt_view *view =
        frame ? kt_view_create(host->context, frame, viewer->document.scene, &request, error)
              : NULL;
    const bool drawn = view && kt_view_picture(view, &viewer->picture, error) &&
                       kt_view_legend(view, LEGEND_WIDTH, &viewer->legend, error);
    kt_view_destroy(view);
    viewer->tap_size = drawn ? size : (kt_point){0};
    return drawn;
}

static bool paint_tap(kt_viewer *viewer, const kt_output *output, kt_error *error) {
    const kt_point size = kt_host_scene_size(viewer->document.host);
    if (!renew_tap(viewer, size, error)) {
        return false;
    }
    const int32_t zoom = size.y / 540 + 1;
    const kt_point corner = {(int32_t)viewer->legend.width * zoom,
                             (int32_t)viewer->legend.height * zoom};
    blit(&viewer->picture, output, (uint32_t)size.x, size);
    if (corner.x <= size.x && corner.y <= size.y / 2) {
        blit(&viewer->legend, output, (uint32_t)size.x, corner);
    }
    return true;
}

// A tap that cannot be drawn leaves the picture, with the reason above it.
bool kt_taps_paint(void *self, const kt_frame *frame, const kt_output *output, kt_error *error) {
    kt_viewer *viewer = self;
    kt_host *host = viewer->document.host;
    viewer->tap_problem.message[0] = '\0';
    if (*viewer->tap) {
        if (paint_tap(viewer, output, &viewer->tap_problem)) {
            return true;
        }
        kt_host_stay_awake(host);
        frame = kt_host_scene_frame(host, error);
    }
    return frame && kt_render(host->context, frame, output, error);
}
