// Rectangles and text become quads, and the quads become one draw.
#include "state.h"

#include <string.h>

kt_rect kt_rect_overlap(kt_rect a, kt_rect b) {
    const int32_t left = kt_clamp_int(a.x, b.x, b.x + b.width);
    const int32_t top = kt_clamp_int(a.y, b.y, b.y + b.height);
    return (kt_rect){left, top, kt_clamp_int(a.x + a.width, left, b.x + b.width) - left,
                     kt_clamp_int(a.y + a.height, top, b.y + b.height) - top};
}

static void add_quad(kt_ui *ui, kt_rect rect, int32_t size, kt_ink ink, kt_glyph glyph) {
    const kt_rect shown = kt_rect_overlap(rect, ui->clip);
    kt_quad *quad = shown.width && shown.height ? kt_ui_push(ui, &ui->quads, sizeof *quad) : NULL;
    if (quad) {
        *quad = (kt_quad){shown, rect.x, rect.y, size, glyph, ink};
    }
}

void kt_ui_fill(kt_ui *ui, kt_rect rect, kt_ink ink) {
    add_quad(ui, rect, 1, ink, KT_GLYPH_SOLID);
}

void kt_ui_glyph(kt_ui *ui, int32_t x, int32_t y, int32_t size, kt_ink ink, kt_glyph glyph) {
    if (glyph != ' ') {
        const kt_rect cell = {x, y - KT_GLYPH_RISE * size, (kt_glyph_width(glyph) + 1) * size,
                              KT_GLYPH_HEIGHT * size};
        add_quad(ui, cell, size, ink, glyph);
    }
}

// Draws the glyphs that fit in `room`, and returns their width.
static int32_t run(kt_ui *ui, kt_point at, int32_t size, kt_ink ink, const char *text,
                   int32_t room) {
    int32_t width = 0;
    while (*text) {
        const kt_glyph glyph = kt_glyph_next(&text);
        const int32_t advance = (kt_glyph_width(glyph) + 1) * size;
        if (advance > room - width) {
            break;
        }
        kt_ui_glyph(ui, at.x + width, at.y, size, ink, glyph);
        width += advance;
    }
    return width;
}

int32_t kt_ui_big_text(kt_ui *ui, int32_t x, int32_t y, int32_t size, kt_ink ink,
                       const char *text) {
    return run(ui, (kt_point){x, y}, size, ink, text, INT32_MAX / 2);
}

int32_t kt_ui_text(kt_ui *ui, int32_t x, int32_t y, kt_ink ink, const char *text) {
    return kt_ui_big_text(ui, x, y, 1, ink, text);
}

int32_t kt_ui_text_width(const char *text) {
    int32_t width = 0;
    while (*text && width < INT32_MAX / 2) {
        width += kt_glyph_width(kt_glyph_next(&text)) + 1;
    }
    return width;
}

void kt_ui_caption(kt_ui *ui, kt_rect rect, kt_align align, kt_ink ink, const char *text) {
    const int32_t spare = rect.width - kt_ui_text_width(text), y = rect.y + (rect.height - 7) / 2;
    if (spare >= 0) {
        kt_ui_text(ui, rect.x + (spare * (int32_t)align + 1) / 2, y, ink, text);
        return;
    }
    const int32_t room = rect.width - kt_ui_text_width("…");
    kt_ui_text(ui, rect.x + run(ui, (kt_point){rect.x, y}, 1, ink, text, room), y, ink, "…");
}

static kt_ink shifted(kt_ink ink, int32_t amount) {
    kt_ink result = ink & 255;
    for (int shift = 8; shift < 32; shift += 8) {
        result |= (kt_ink)kt_clamp_int((int32_t)(ink >> shift & 255) + amount, 0, 255) << shift;
    }
    return result;
}

void kt_ui_emboss(kt_ui *ui, kt_rect rect, kt_ink face, bool pressed) {
    const kt_ink upper = shifted(face, pressed ? -48 : 48),
                 lower = shifted(face, pressed ? 48 : -48);
    const int32_t right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    kt_ui_fill(ui, kt_rect_inset(rect, 1), face);
    kt_ui_fill(ui, (kt_rect){rect.x, rect.y, rect.width - 1, 1}, upper);
    kt_ui_fill(ui, (kt_rect){rect.x, rect.y + 1, 1, rect.height - 2}, upper);
    kt_ui_fill(ui, (kt_rect){rect.x, bottom, rect.width, 1}, lower);
    kt_ui_fill(ui, (kt_rect){right, rect.y, 1, rect.height - 1}, lower);
}

void kt_ui_well(kt_ui *ui, kt_rect rect) {
    kt_ui_emboss(ui, rect, KT_INK_WELL, true);
}

void kt_ui_meter(kt_ui *ui, kt_rect rect, float share, kt_ink ink) {
    kt_rect bar = kt_rect_inset(rect, 1);
    bar.width = kt_thumb_offset(bar.width, 0, share);
    kt_ui_well(ui, rect);
    kt_ui_fill(ui, bar, ink);
}

// What is translucent shows a chequer through its right half.
void kt_ui_swatch(kt_ui *ui, kt_rect rect, kt_vec4 color) {
    const float channels[] = {color.x, color.y, color.z, color.w};
    kt_ink ink = 0;
    for (int i = 0; i < 4; i++) {
        ink = ink << 8 | (kt_ink)kt_thumb_offset(255, 0, channels[i]);
    }
    const kt_rect inside = kt_rect_inset(rect, 1);
    const int32_t half = inside.width / 2;
    const kt_rect right = {inside.x + half, inside.y, inside.width - half, inside.height};
    kt_ui_fill(ui, rect, KT_INK_LIT);
    kt_ui_fill(ui, inside, ink | 255);
    kt_ui_fill(ui, right, 0x404040FF);
    kt_ui_fill(ui, (kt_rect){right.x, right.y, right.width, right.height / 2}, 0xC0C0C0FF);
    kt_ui_fill(ui, right, ink);
}

typedef struct corner {
    float position[2], uv[2], color[4];
} corner;

static corner corner_of(const kt_quad *quad, int32_t scale, int which) {
    const int32_t x = quad->rect.x + (which & 1 ? quad->rect.width : 0);
    const int32_t y = quad->rect.y + (which & 2 ? quad->rect.height : 0);
    const bool solid = quad->glyph == KT_GLYPH_SOLID;
    const float u = solid ? 0.5f : (float)(x - quad->left) / (float)quad->size;
    const float v = solid ? KT_GLYPH_RISE + 0.5f : (float)(y - quad->top) / (float)quad->size;
    const int32_t column = quad->glyph % KT_ATLAS_COLUMNS, row = quad->glyph / KT_ATLAS_COLUMNS;
    corner result = {{(float)(x * scale), (float)(y * scale)},
                     {((float)(column * KT_GLYPH_WIDTH) + u) / (KT_ATLAS_COLUMNS * KT_GLYPH_WIDTH),
                      ((float)(row * KT_GLYPH_HEIGHT) + v) / (KT_ATLAS_ROWS * KT_GLYPH_HEIGHT)},
                     {0}};
    for (int channel = 0; channel < 4; channel++) {
        result.color[channel] = (float)(quad->ink >> (24 - 8 * channel) & 255) / 255;
    }
    return result;
}

static bool triangulate(kt_ui *ui) {
    const kt_quad *quads = ui->quads.items;
    ui->corners.count = ui->indices.count = 0;
    for (uint32_t i = 0; i < ui->quads.count; i++) {
        corner *corners = kt_ui_push(ui, &ui->corners, 4 * sizeof *corners);
        uint32_t *indices = kt_ui_push(ui, &ui->indices, 6 * sizeof *indices);
        if (!corners || !indices) {
            return false;
        }
        for (int which = 0; which < 4; which++) {
            corners[which] = corner_of(&quads[i], ui->setup.scale, which);
        }
        const uint32_t order[] = {4 * i, 4 * i + 2, 4 * i + 1, 4 * i + 1, 4 * i + 2, 4 * i + 3};
        memcpy(indices, order, sizeof order);
    }
    return !ui->out_of_memory;
}

bool kt_ui_draw(kt_ui *ui, kt_draw *draw, kt_error *error) {
    *draw = (kt_draw){0};
    if (!triangulate(ui)) {
        return KT_FAIL(error, "out of memory");
    }
    if (ui->quads.count == 0) {
        return true;
    }
    const corner *corners = ui->corners.items;
    const kt_mesh_desc desc = {
        .vertex_count = 4 * ui->quads.count,
        .attributes = {[KT_POSITION] = {corners->position, 2, sizeof *corners},
                       [KT_UV] = {corners->uv, 2, sizeof *corners},
                       [KT_COLOR] = {corners->color, 4, sizeof *corners}},
        .indices = ui->indices.items,
        .index_count = 6 * ui->quads.count};
    if (ui->mesh ? !kt_mesh_update(ui->mesh, &desc, error)
                 : !(ui->mesh = kt_mesh_create(&desc, error))) {
        return false;
    }
    *draw = (kt_draw){.name = "ui",
                      .mesh = ui->mesh,
                      .window_space = true,
                      .shader = &kt_shader_surface,
                      .uniforms = &ui->uniforms,
                      .samplers[KT_SLOT_COLOR] = {.texture = ui->atlas,
                                                  .filter = KT_NEAREST,
                                                  .wrap_u = KT_CLAMP,
                                                  .wrap_v = KT_CLAMP},
                      .blend = {.enabled = true,
                                .color = {KT_SRC_ALPHA, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD},
                                .alpha = {KT_ONE, KT_ONE_MINUS_SRC_ALPHA, KT_BLEND_ADD}}};
    return true;
}
