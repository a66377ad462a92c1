// Composes the window: the mode's scene at its render scale, and then the UI at full size.
#include "state.h"

#include <stdlib.h>

kt_point kt_app_window_size(const kt_app *app) {
    return app->host.size;
}

bool kt_app_needs_draw(const kt_app *app) {
    return app->host.scene_changed || app->drawn_ui != kt_ui_hash(app->ui);
}

void kt_app_report_frame(kt_app *app, double milliseconds) {
    KT_STANDARD_MODE;
    const int32_t scale = kt_host_render_scale(&app->host);
    if (!app->host.steady && app->drew_scene &&
        kt_pace_add(&app->host.pace, milliseconds, kt_host_adapts(&app->host))) {
        app->host.scene_changed |= scale != kt_host_render_scale(&app->host);
        app->host.awake = true;
    }
}

kt_scene *kt_app_scene(const kt_app *app) {
    return app->host.start.mode->scene(app->host.state);
}

static bool paint_scene(kt_app *app, const kt_output *output, kt_error *error) {
    const kt_mode *mode = app->host.start.mode;
    const kt_frame *frame = kt_host_scene_frame(&app->host, error);
    app->drew_scene = true;
    return frame && (mode->paint ? mode->paint(app->host.state, frame, output, error)
                                 : kt_render(app->host.context, frame, output, error));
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
    if (!size_backdrop(backdrop, kt_host_scene_size(&app->host), error) ||
        !paint_scene(app, &(kt_output){.pixels = backdrop->pixels}, error)) {
        return false;
    }
    kt_texture_update(backdrop->texture, backdrop->pixels, 0);
    backdrop->current = true;
    return true;
}

// Returns whether it went straight to the output, as a moving scene at full size does.
static bool update_scene(kt_app *app, const kt_output *output) {
    const bool changed = app->host.scene_changed,
               direct = changed && kt_host_render_scale(&app->host) == 100;
    app->host.scene_changed = app->drew_scene = false;
    app->backdrop.current &= !changed;
    if (app->backdrop.current || (app->scene_failed && !changed)) {
        return false;
    }
    kt_error error;
    const bool painted = direct ? paint_scene(app, output, &error) : paint_backdrop(app, &error);
    if (!app->scene_failed) {
        kt_host_check(&app->host, painted, &error);
    }
    app->scene_failed = !painted;
    return direct && painted;
}

static kt_draw backdrop_draw(const kt_app *app, const kt_surface_uniforms *uniforms) {
    const kt_filter filter = kt_host_render_scale(&app->host) == 100 ? KT_NEAREST : KT_LINEAR;
    return (kt_draw){.name = "scene",
                     .mesh = app->backdrop.quad,
                     .transform = kt_mat4_scaling(
                         (kt_vec3){(float)app->host.size.x, (float)app->host.size.y, 1}),
                     .window_space = true,
                     .shader = &kt_shader_surface,
                     .uniforms = uniforms,
                     .samplers[KT_SLOT_COLOR] = {.texture = app->backdrop.texture,
                                                 .filter = filter,
                                                 .wrap_u = KT_CLAMP,
                                                 .wrap_v = KT_CLAMP}};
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
    const kt_frame frame = {(uint32_t)app->host.size.x, (uint32_t)app->host.size.y, .passes = &pass,
                            .pass_count = 1};
    return kt_render(app->host.context, &frame, output, error);
}

bool kt_app_scene_failed(const kt_app *app) {
    return app->scene_failed;
}
