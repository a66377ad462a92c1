#include "desk.h"

#include "game/ui/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static kt_error error;

// At the middle of one of `count` equal parts.
static bool find_part(const kt_app *app, const char *label, int32_t index, int32_t count,
                      kt_point *middle) {
    const kt_placed *widgets = app->ui->widgets.items;
    const int32_t scale = kt_ui_scale(app->ui);
    for (size_t i = app->ui->widgets.count; i-- > 0;) {
        if (widgets[i].label == kt_ui_id(label)) {
            const kt_rect rect = widgets[i].control;
            *middle = (kt_point){(rect.x + rect.width * (2 * index + 1) / (2 * count)) * scale,
                                 (rect.y + rect.height / 2) * scale};
            return true;
        }
    }
    return false;
}

bool find_widget(const kt_app *app, const char *label, kt_point *middle) {
    return find_part(app, label, 0, 1, middle);
}

static void follow_mode(desk *at) {
    at->editor = at->app->host.state;
    at->inspector = at->app->host.state;
}

void desk_open(desk *at, const kt_mode *mode, const char *path, kt_point size,
               const char *shaders) {
    const test_path data = scratch_path("data");
    at->context = at->context ? at->context : kt_context_create(NULL, &error);
    at->size = size;
    at->app = kt_app_create(&(kt_app_desc){.context = at->context,
                                           .size = size,
                                           .mode = mode,
                                           .request = {7, path},
                                           .data_folder = data.text,
                                           .shaders.path = shaders},
                            &error);
    assert_succeeds(at->app, error);
    follow_mode(at);
}

void desk_close(desk *at) {
    kt_app_destroy(at->app);
    kt_context_destroy(at->context);
    *at = (desk){0};
}

void desk_hold(desk *at, uint32_t actions, int ticks) {
    for (int i = 0; i < ticks; i++) {
        kt_app_tick(at->app, &(kt_tick){.held = actions, .pointer = at->pointer});
    }
    follow_mode(at);
}

void desk_press(desk *at, kt_action action) {
    desk_hold(at, 1u << action, 1);
    desk_hold(at, 0, 1);
}

void desk_drag(desk *at, kt_action button, kt_point from, kt_point to) {
    const int steps = from.x != to.x || from.y != to.y ? 4 : 0;
    at->pointer = from;
    desk_hold(at, 0, 1);
    desk_hold(at, 1u << button, 1);
    for (int i = 1; i <= steps; i++) {
        at->pointer =
            (kt_point){from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps};
        desk_hold(at, 1u << button, 1);
    }
    desk_hold(at, 0, 1);
}

kt_point desk_widget(const desk *at, const char *label) {
    kt_point middle;
    if (!find_widget(at->app, label, &middle)) {
        FAIL_TEST("no widget is labelled '%s'", label);
    }
    return middle;
}

void desk_click(desk *at, const char *label) {
    desk_drag(at, KT_ACTION_CLICK, desk_widget(at, label), desk_widget(at, label));
}

void desk_tab(desk *at, const char *first, int32_t index, int32_t count) {
    kt_point middle = {0};
    assert_true(find_part(at->app, first, index, count, &middle));
    desk_drag(at, KT_ACTION_CLICK, middle, middle);
}

void desk_offer(desk *at, const char *text) {
    for (bool last = false; !last; text += strnlen(text, KT_TYPED_BYTES - 1)) {
        kt_tick tick = {.pointer = at->pointer};
        last = !*text;
        snprintf(tick.typed, sizeof tick.typed, "%s", last ? "\r" : text);
        kt_app_tick(at->app, &tick);
    }
}

void desk_type(desk *at, const char *text) {
    desk_offer(at, text);
    if (kt_ui_typing(at->app->ui)) {
        desk_press(at, KT_ACTION_MENU);
    }
}

void desk_select(desk *at, const char *name) {
    desk_click(at, "Entities");
    desk_click(at, name);
}

test_path desk_gated_shader(void) {
    scratch_text("red.h", "#define RED 1.0f\n");
    const test_path source = scratch_text(
        "flat.c", "#include <karat/shader.h>\n#include \"red.h\"\n"
                  "typedef struct { float green; } U; typedef struct { kt_float x; } V;\n"
                  "static void vertex(const kt_vertex *in, const U *u, V *out) {}\n"
                  "static kt_float4 pixel(const kt_pixel *px, const U *u, const V *in) {\n"
                  "    return kt_make4(RED, u->green, 0, 1);\n}\n"
                  "static const kt_uniform fields[] = {KT_UNIFORM(U, green)};\n"
                  "KT_SHADER(flat, U, V, vertex, pixel, 0, .name = \"flat\",\n"
                  "          .uniforms = KT_LAYOUT(U, fields));\nKT_SHADER_LIST({&flat});\n");
    assert_int_equal(setenv("XDG_CACHE_HOME", scratch_path("cache").text, 1), 0);
    const test_path compiler =
        scratch_text("gated-cc", "#!/bin/sh\nfor i in $(seq 3000); do test -e \"${0%/*}/gate\" -o "
                                 "\"$1\" = --version && exec cc \"$@\"; sleep 0.02; done\n");
    assert_true(chmod(compiler.text, 0700) == 0 && setenv("CC", compiler.text, 1) == 0);
    return source;
}

static size_t picture_bytes(const desk *at) {
    return (size_t)at->size.x * (size_t)at->size.y * 4;
}

uint8_t *desk_window(desk *at) {
    uint8_t *pixels = malloc(picture_bytes(at));
    assert_succeeds(kt_app_draw(at->app, &(kt_output){.pixels = pixels}, &error), error);
    return pixels;
}

static uint8_t *render(const desk *at, const kt_frame *frame) {
    assert_succeeds(frame, error);
    assert_true(frame->width == (uint32_t)at->size.x && frame->height == (uint32_t)at->size.y);
    uint8_t *pixels = malloc(picture_bytes(at));
    assert_succeeds(kt_render(at->context, frame, &(kt_output){.pixels = pixels}, &error), error);
    return pixels;
}

uint8_t *desk_scene_pixels(desk *at) {
    return render(at, kt_host_scene_frame(&at->app->host, &error));
}

uint8_t *desk_file_pixels(const desk *at, const char *path) {
    const kt_frame_options size = {.width = (uint32_t)at->size.x, .height = (uint32_t)at->size.y};
    kt_scene *scene = kt_scene_open(at->context, path, &error);
    assert_succeeds(scene, error);
    uint8_t *pixels = render(at, kt_scene_frame(scene, &size, &error));
    kt_scene_destroy(scene);
    return pixels;
}

char *desk_file_text(const char *path) {
    kt_bytes bytes;
    assert_succeeds(kt_file_read(path, KT_MAX_SCENE_BYTES, &bytes, &error), error);
    return (char *)bytes.data;
}

bool desk_same_pixels(const desk *at, uint8_t *a, uint8_t *b) {
    const bool same = memcmp(a, b, picture_bytes(at)) == 0;
    free(a);
    free(b);
    return same;
}
