// Where the picture lies in the window, and the frame that draws it with its outline and
// thumbnails.
#include "inspector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ZOOM = 64, LABEL_HEIGHT = 12 };

static kt_rect in_pixels(const kt_inspector *self, kt_rect units) {
    const int32_t scale = self->plan.scale;
    return (kt_rect){units.x * scale, units.y * scale, units.width * scale, units.height * scale};
}

static float zoom_to_fit(kt_rect room, uint32_t width, uint32_t height) {
    const float across = (float)room.width / (float)width,
                down = (float)room.height / (float)height;
    return across < down ? across : down;
}

// A picture that is enlarged has pixels of one size.
static float whole_zoom_to_fit(const kt_inspector *self) {
    const float zoom = zoom_to_fit(in_pixels(self, self->plan.view), (uint32_t)self->cursor_size.x,
                                   (uint32_t)self->cursor_size.y);
    return zoom > 1 && !self->rough_ticks ? floorf(zoom) : zoom;
}

// One that is smaller than the view lies in its middle, and a larger one leaves no gap.
static int32_t origin_along(int32_t start, int32_t room, float length, float centre) {
    const int32_t spare = room - (int32_t)length;
    return start +
           (spare >= 0 ? spare / 2 : kt_clamp_int(room / 2 - (int32_t)(centre * length), spare, 0));
}

kt_sheet_place kt_place_sheet(const kt_inspector *self) {
    const kt_rect view = in_pixels(self, self->plan.view);
    const float zoom = self->zoom > 0 ? self->zoom : whole_zoom_to_fit(self);
    return (kt_sheet_place){
        view,
        {origin_along(view.x, view.width, zoom * (float)self->cursor_size.x, self->centre.x),
         origin_along(view.y, view.height, zoom * (float)self->cursor_size.y, self->centre.y)},
        zoom};
}

static int32_t texel_at(int32_t pixel, int32_t origin, float zoom) {
    return (int32_t)floorf(((float)(pixel - origin) + 0.5f) / zoom);
}

bool kt_pixel_under(const kt_inspector *self, kt_point pointer, kt_point *pixel) {
    const kt_sheet_place place = kt_place_sheet(self);
    *pixel = (kt_point){texel_at(pointer.x, place.origin.x, place.zoom),
                        texel_at(pointer.y, place.origin.y, place.zoom)};
    return kt_rect_holds(place.view, pointer) &&
           kt_rect_holds((kt_rect){0, 0, self->cursor_size.x, self->cursor_size.y}, *pixel);
}

static void set_origin(kt_inspector *self, kt_vec2 origin) {
    const kt_sheet_place place = kt_place_sheet(self);
    const kt_point middle = {place.view.x + place.view.width / 2,
                             place.view.y + place.view.height / 2};
    self->centre =
        (kt_vec2){((float)middle.x - origin.x + 0.5f) / (place.zoom * (float)self->cursor_size.x),
                  ((float)middle.y - origin.y + 0.5f) / (place.zoom * (float)self->cursor_size.y)};
    kt_host_redraw(self->host);
}

void kt_inspector_pan(kt_inspector *self, kt_point by) {
    if (by.x || by.y) {
        const kt_point origin = kt_place_sheet(self).origin;
        set_origin(self, (kt_vec2){(float)(origin.x + by.x), (float)(origin.y + by.y)});
    }
}

void kt_inspector_zoom(kt_inspector *self, int32_t steps, kt_point anchor) {
    if (steps == 0) {
        return;
    }
    const kt_sheet_place was = kt_place_sheet(self);
    float zoom = steps > 0 ? 1.0f / KT_MAX_SIZE : MOST_ZOOM;
    while (steps > 0 ? zoom <= was.zoom && zoom < MOST_ZOOM : zoom >= was.zoom) {
        zoom *= steps > 0 ? 2 : 0.5f;
    }
    self->zoom = zoom > whole_zoom_to_fit(self) ? zoom : 0;
    const float growth = zoom / was.zoom;
    set_origin(self, (kt_vec2){(float)anchor.x - (float)(anchor.x - was.origin.x) * growth,
                               (float)anchor.y - (float)(anchor.y - was.origin.y) * growth});
}

void kt_inspector_centre(kt_inspector *self, kt_point pixel) {
    self->centre = (kt_vec2){((float)pixel.x + 0.5f) / (float)self->cursor_size.x,
                             ((float)pixel.y + 0.5f) / (float)self->cursor_size.y};
    if (self->zoom > 0) {
        kt_host_redraw(self->host);
    }
}

kt_rect kt_thumb_place(const kt_inspector *self, uint32_t index) {
    const kt_rect row = self->plan.thumbs;
    const int32_t share = (row.width - 2) / (int32_t)self->answer.thumbs.count;
    const int32_t width = share < row.height * 3 / 2 ? share : row.height * 3 / 2;
    return row.height
               ? (kt_rect){row.x + 3 + (int32_t)index * width, row.y + 3, width - 4, row.height - 4}
               : (kt_rect){0};
}

// --- Drawing -------------------------------------------------------------------------------------

static kt_draw *add_picture(kt_canvas *self, const kt_texture *texture, kt_point at, float zoom,
                            kt_rect clip) {
    static const kt_sampler_extras sharper = {.lod_bias = -0.7f};
    const kt_level level = kt_texture_level(texture, 0);
    const kt_vec3 size = {zoom * (float)level.width, zoom * (float)level.height, 1};
    kt_draw *draw = &self->draws[self->pass.draw_count++];
    *draw = (kt_draw){
        .mesh = self->quad,
        .transform = kt_mat4_mul(kt_mat4_translation((kt_vec3){(float)at.x, (float)at.y, 0}),
                                 kt_mat4_scaling(size)),
        .window_space = true,
        .shader = &kt_shader_surface,
        .uniforms = &self->uniforms,
        .samplers[KT_SLOT_COLOR] = {texture,
                                    zoom >= 1      ? KT_NEAREST
                                    : zoom >= 0.5f ? KT_LINEAR
                                                   : KT_TRILINEAR,
                                    KT_CLAMP, KT_CLAMP, .extras = zoom < 0.5f ? &sharper : NULL},
        .scissor_test = true,
        .scissor = clip};
    return draw;
}

// Whether the draw covers any of the sheet's pixels that lie in this one of the window.
static bool covers(const kt_sheet *cover, kt_sheet_place place, int32_t x, int32_t y) {
    const int32_t left = texel_at(x, place.origin.x, place.zoom),
                  top = texel_at(y, place.origin.y, place.zoom);
    const int32_t right = texel_at(x + 1, place.origin.x, place.zoom),
                  bottom = texel_at(y + 1, place.origin.y, place.zoom);
    for (int32_t v = top; v == top || v < bottom; v++) {
        for (int32_t u = left; u == left || u < right; u++) {
            if ((uint32_t)u < cover->width && (uint32_t)v < cover->height &&
                cover->touched[(size_t)v * cover->width + (size_t)u]) {
                return true;
            }
        }
    }
    return false;
}

// Around the pixels that are inside, a bright ring and then a dark one.
static void ring(const uint8_t *inside, kt_rect area, uint8_t *rgba) {
    static const uint8_t colors[][4] = {{255, 196, 92, 255}, {0, 0, 0, 200}};
    const ptrdiff_t row = area.width;
    for (ptrdiff_t at = 2 * row + 2; at < row * (area.height - 2) - 2; at++) {
        const uint8_t *own = inside + at;
        const bool near = own[-1] | own[1] | own[-row] | own[row];
        if (!*own && (near || own[-2] | own[2] | own[-2 * row] | own[2 * row])) {
            memcpy(rgba + 4 * at, colors[!near], 4);
        }
    }
}

static bool add_outline(kt_inspector *self, kt_sheet_place place, kt_error *error) {
    enum { RIM = 6 };
    const kt_cover *cover = &self->answer.cover;
    const kt_rect box = cover->box, view = place.view;
    const int32_t left = kt_clamp_int(place.origin.x + (int32_t)((float)box.x * place.zoom), view.x,
                                      view.x + view.width);
    const int32_t top = kt_clamp_int(place.origin.y + (int32_t)((float)box.y * place.zoom), view.y,
                                     view.y + view.height);
    const kt_rect area = {
        left - RIM, top - RIM,
        kt_clamp_int((int32_t)((float)box.width * place.zoom), 0, view.width) + 2 * RIM,
        kt_clamp_int((int32_t)((float)box.height * place.zoom), 0, view.height) + 2 * RIM};
    const size_t count = (size_t)area.width * (size_t)area.height;
    uint8_t *rgba = calloc(count, 5), *next = rgba ? rgba + 4 * count : NULL;
    if (!rgba) {
        return KT_FAIL(error, "out of memory");
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            *next++ = covers(&cover->sheet, place, x, y);
        }
    }
    ring(rgba + 4 * count, area, rgba);
    kt_canvas *canvas = &self->canvas;
    kt_texture_release(canvas->outline);
    canvas->outline = kt_texture_create(
        &(kt_texture_desc){(uint32_t)area.width, (uint32_t)area.height, .pixels = rgba}, error);
    free(rgba);
    if (canvas->outline) {
        add_picture(canvas, canvas->outline, (kt_point){area.x, area.y}, 1, view)->blend =
            (kt_blend_state){true, .color = {KT_SRC_ALPHA, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD},
                             .alpha = {KT_ZERO, KT_ONE, KT_BLEND_ADD}};
    }
    return canvas->outline;
}

static void add_fitted(kt_canvas *self, const kt_texture *picture, kt_rect room) {
    const kt_level level = kt_texture_level(picture, 0);
    if (room.width > 0 && room.height > 0) {
        const float zoom = zoom_to_fit(room, level.width, level.height);
        const kt_point at = {origin_along(room.x, room.width, zoom * (float)level.width, 0),
                             origin_along(room.y, room.height, zoom * (float)level.height, 0)};
        add_picture(self, picture, at, zoom, room);
    }
}

static void add_thumb(kt_inspector *self, uint32_t index) {
    const kt_rect tile = kt_thumb_place(self, index);
    const kt_rect room = {tile.x + 2, tile.y + 2, tile.width - 4, tile.height - LABEL_HEIGHT - 2};
    add_fitted(&self->canvas, self->answer.thumbs.items[index].picture, in_pixels(self, room));
}

static bool make_quad(kt_canvas *self, kt_error *error) {
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1};
    const kt_mesh_desc quad = {
        .vertex_count = 6,
        .attributes = {[KT_POSITION] = {corners, 2, 0}, [KT_UV] = {corners, 2, 0}}};
    self->uniforms = kt_surface_uniforms_default();
    self->uniforms.translucent = true;
    return (self->quad = kt_mesh_create(&quad, error));
}

bool kt_shows_cover(const kt_inspector *self) {
    const kt_answer *answer = &self->answer;
    return answer->cover.count && answer->shown.offer < KT_FIRST_SLOT_OFFER &&
           answer->cover.sheet.width == answer->sheet.width &&
           answer->cover.sheet.height == answer->sheet.height;
}

const kt_frame *kt_canvas_frame(void *inspector, const kt_frame_options *options, kt_error *error) {
    kt_inspector *self = inspector;
    kt_canvas *canvas = &self->canvas;
    const kt_sheet_place place = kt_place_sheet(self);
    self->is_undrawn = false;
    if (!canvas->quad && !make_quad(canvas, error)) {
        return NULL;
    }
    canvas->pass = (kt_pass){
        .name = "inspector", .clear_color = {0.078f, 0.082f, 0.114f, 1}, .draws = canvas->draws};
    canvas->frame =
        (kt_frame){options->width, options->height, .passes = &canvas->pass, .pass_count = 1};
    if (!self->answer.painting.texture) {
        return &canvas->frame;
    }
    if (self->host->menu) {
        const kt_rect window = {0, 0, (int32_t)options->width, (int32_t)options->height};
        add_fitted(canvas, self->answer.painting.texture, window);
        return &canvas->frame;
    }
    add_picture(canvas, self->answer.painting.texture, place.origin, place.zoom, place.view);
    for (uint32_t index = 0; index < self->answer.thumbs.count; index++) {
        add_thumb(self, index);
    }
    return !kt_shows_cover(self) || add_outline(self, place, error) ? &canvas->frame : NULL;
}

void kt_canvas_free(kt_canvas *canvas) {
    kt_mesh_release(canvas->quad);
    kt_texture_release(canvas->outline);
}
