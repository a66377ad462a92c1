// Composes the window: the mode's scene at its render scale, and then the UI at full size.
#include "state.h"

#include <stdlib.h>

// Files are for inspecting, so only play trades sharpness for speed by itself.
static bool adapts(const kt_app *app) {
    return app->settings.automatic_scale && !app->steady && kt_app_plays(app);
}

int32_t kt_app_render_scale(const kt_app *app) {
    if (!app->settings.automatic_scale) {
        return app->settings.render_scale;
    }
    return adapts(app) ? kt_pace_scale(&app->pace) : 100;
}

kt_point kt_app_window_size(const kt_app *app) {
    return app->size;
}

kt_point kt_app_scene_size(const kt_app *app) {
    const int32_t scale = kt_app_render_scale(app);
    return (kt_point){(app->size.x * scale + 99) / 100, (app->size.y * scale + 99) / 100};
}

void kt_app_redraw(kt_app *app) {
    app->scene_changed = app->awake = true;
}

bool kt_app_needs_draw(const kt_app *app) {
    return app->scene_changed || app->drawn_ui != kt_ui_hash(app->ui);
}

void kt_app_report_frame(kt_app *app, double milliseconds) {
    KT_STANDARD_MODE;
    const int32_t scale = kt_app_render_scale(app);
    if (!app->steady && app->drew_scene && kt_pace_add(&app->pace, milliseconds, adapts(app))) {
        app->scene_changed |= scale != kt_app_render_scale(app);
        app->awake = true;
    }
}

kt_scene *kt_app_scene(const kt_app *app) {
    return app->start.mode->scene(app->state);
}

const kt_frame *kt_app_scene_frame(kt_app *app, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_point size = kt_app_scene_size(app);
    const kt_frame_options options = {.width = (uint32_t)size.x, .height = (uint32_t)size.y};
    return kt_scene_frame(kt_app_scene(app), &options, error);
}

static bool paint_scene(kt_app *app, const kt_output *output, kt_error *error) {
    const kt_mode *mode = app->start.mode;
    const kt_frame *frame = kt_app_scene_frame(app, error);
    app->drew_scene = true;
    return frame && (mode->paint ? mode->paint(app->state, frame, output, error)
                                 : kt_render(app->context, frame, output, error));
}

void kt_backdrop_free(kt_backdrop *backdrop) {
    free(backdrop->pixels);
    kt_texture_release(backdrop->texture);
    kt_mesh_release(backdrop->quad);
    *backdrop = (kt_backdrop){0};
}

static bool size_backdrop(kt_backdrop *backdrop, kt_point size, kt_error *error) {
    static const float corners[] = {0, 0, 0, 2, 2, 0};
    const kt_texture_desc desc = {(uint32_t)size.x, (uint32_t)size.y, .format = KT_RGBA8};
    const kt_level old = backdrop->quad ? kt_texture_level(backdrop->texture, 0) : (kt_level){0};
    if (old.width == desc.width && old.height == desc.height) {
        return true;
    }
    kt_backdrop_free(backdrop);
    const kt_mesh_desc quad = {
        .vertex_count = 3,
        .attributes = {[KT_POSITION] = {corners, 2, 0}, [KT_UV] = {corners, 2, 0}}};
    const size_t bytes = (size_t)desc.width * desc.height * 4;
    backdrop->pixels = bytes ? malloc(bytes) : NULL;
    return (backdrop->pixels || KT_FAIL(error, "out of memory")) &&
           (backdrop->texture = kt_texture_create(&desc, error)) &&
           (backdrop->quad = kt_mesh_create(&quad, error));
}

static bool paint_backdrop(kt_app *app, kt_error *error) {
    kt_backdrop *backdrop = &app->backdrop;
    if (!size_backdrop(backdrop, kt_app_scene_size(app), error) ||
        !paint_scene(app, &(kt_output){.pixels = backdrop->pixels}, error)) {
        return false;
    }
    kt_texture_update(backdrop->texture, backdrop->pixels, 0);
    backdrop->current = true;
    return true;
}

// Returns whether it went straight to the output, as a moving scene at full size does.
static bool update_scene(kt_app *app, const kt_output *output) {
    const bool changed = app->scene_changed, direct = changed && kt_app_render_scale(app) == 100;
    app->scene_changed = app->drew_scene = false;
    app->backdrop.current &= !changed;
    if (app->backdrop.current || (app->scene_failed && !changed)) {
        return false;
    }
    kt_error error;
    const bool painted = direct ? paint_scene(app, output, &error) : paint_backdrop(app, &error);
    if (!painted && !app->scene_failed) {
        kt_app_alert(app, error.message);
    }
    app->scene_failed = !painted;
    return direct && painted;
}

static kt_draw backdrop_draw(const kt_app *app, const kt_surface_uniforms *uniforms) {
    const kt_filter filter = kt_app_render_scale(app) == 100 ? KT_NEAREST : KT_LINEAR;
    return (kt_draw){
        .name = "scene",
        .mesh = app->backdrop.quad,
        .transform = kt_mat4_scaling((kt_vec3){(float)app->size.x, (float)app->size.y, 1}),
        .window_space = true,
        .shader = &kt_shader_surface,
        .uniforms = uniforms,
        .samplers[KT_SLOT_COLOR] = {app->backdrop.texture, filter, KT_CLAMP, KT_CLAMP, false}};
}

bool kt_app_draw(kt_app *app, const kt_output *output, kt_error *error) {
    KT_STANDARD_MODE;
    const kt_surface_uniforms unlit = kt_surface_uniforms_default();
    kt_draw draws[2];
    kt_pass pass = {.name = "ui", .keep_color = update_scene(app, output), .draws = draws};
    if (app->backdrop.current) {
        draws[pass.draw_count++] = backdrop_draw(app, &unlit);
    }
    if (!kt_ui_draw(app->ui, &draws[pass.draw_count], error)) {
        return false;
    }
    pass.draw_count += draws[pass.draw_count].mesh != NULL;
    app->drawn_ui = kt_ui_hash(app->ui);
    const kt_frame frame = {(uint32_t)app->size.x, (uint32_t)app->size.y, .passes = &pass,
                            .pass_count = 1};
    return kt_render(app->context, &frame, output, error);
}

bool kt_app_scene_failed(const kt_app *app) {
    return app->scene_failed;
}
