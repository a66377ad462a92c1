// Cuts a frame short, and draws what is left.
#include "explorer.h"

#include "../view/gauges.h"

#include <stdlib.h>
#include <string.h>

static void forget_cut(kt_explorer *self) {
    kt_debugger_destroy(self->debugger);
    kt_tracer_destroy(self->tracer);
    kt_texture_release(self->depth);
    kt_texture_release(self->stencil);
    self->debugger = NULL;
    self->tracer = NULL;
    self->depth = self->stencil = NULL;
    self->is_drawn = self->has_shader = false;
}

void kt_explorer_destroy(kt_explorer *explorer) {
    if (explorer) {
        forget_cut(explorer);
        kt_texture_release(explorer->output);
        free(explorer);
    }
}

static kt_texture *new_target(kt_rect area, kt_format format, kt_error *error) {
    return kt_texture_create(
        &(kt_texture_desc){(uint32_t)area.width, (uint32_t)area.height, .format = format}, error);
}

static kt_rect area_of(const kt_explorer *self, const kt_pass *pass) {
    return kt_pass_area(pass, self->whole->width, self->whole->height);
}

// The last that draws the output, if any does.
static uint32_t final_pass(const kt_frame *frame) {
    uint32_t index = frame->pass_count;
    while (index > 0 && !kt_pass_uses_output(&frame->passes[index - 1])) {
        index--;
    }
    return (index ? index : frame->pass_count) - 1;
}

// So that they can be looked at.
static bool store_depth_and_stencil(kt_explorer *self, kt_pass *pass, kt_error *error) {
    bool has_depth = false, has_stencil = false;
    for (uint32_t at = 0; at < pass->draw_count; at++) {
        const kt_draw *draw = &pass->draws[at];
        has_depth |= draw->depth.write || draw->depth.test != KT_ALWAYS;
        has_stencil |= draw->stencil.enabled;
    }
    const kt_rect area = area_of(self, pass);
    return (pass->depth || !has_depth ||
            (pass->depth = self->depth = new_target(area, KT_DEPTH32F, error))) &&
           (pass->stencil || !has_stencil ||
            (pass->stencil = self->stencil = new_target(area, KT_STENCIL8, error)));
}

bool kt_explorer_go(kt_explorer *explorer, kt_mark mark, kt_error *error) {
    const kt_frame *whole = explorer->whole;
    forget_cut(explorer);
    if ((uint32_t)mark.pass >= whole->pass_count) {
        mark = (kt_mark){KT_WHOLE, KT_WHOLE};
    }
    const uint32_t last = mark.pass == KT_WHOLE ? final_pass(whole) : (uint32_t)mark.pass;
    explorer->cut = *whole;
    explorer->cut.passes = memcpy(explorer->passes, whole->passes, (last + 1) * sizeof(kt_pass));
    explorer->cut.pass_count = last + 1;
    kt_pass *pass = &explorer->passes[last];
    if ((uint32_t)mark.draw < pass->draw_count) {
        pass->draw_count = (uint32_t)mark.draw + 1;
    } else {
        mark.draw = KT_WHOLE;
    }
    explorer->mark = mark;
    return mark.pass == KT_WHOLE || store_depth_and_stencil(explorer, pass, error);
}

kt_mark kt_explorer_mark(const kt_explorer *explorer) {
    return explorer->mark;
}

kt_explorer *kt_explorer_create(kt_context *context, const kt_frame *frame, const kt_scene *scene,
                                kt_input *input, kt_error *error) {
    if (!kt_frame_validate(frame, error) ||
        !(frame->pass_count || KT_FAIL(error, "the frame has no passes"))) {
        return NULL;
    }
    kt_explorer *self = calloc(1, sizeof *self + frame->pass_count * sizeof(kt_pass));
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    self->context = context;
    self->whole = frame;
    self->scene = scene;
    self->input = input;
    (void)kt_explorer_go(self, (kt_mark){KT_WHOLE, KT_WHOLE}, error); // it allocates nothing
    return self;
}

void kt_explorer_rewind(kt_explorer *self) {
    if (self->input) {
        (void)kt_input_frame(self->input, NULL, NULL);
    }
    self->is_drawn = false;
    self->tracer_is_spent = true;
}

static bool draw_cut(kt_explorer *self, kt_error *error) {
    const kt_frame *cut = &self->cut;
    if (self->is_drawn) {
        return true;
    }
    if (!self->output && kt_pass_uses_output(&self->whole->passes[final_pass(self->whole)]) &&
        !(self->output = new_target((kt_rect){0, 0, (int32_t)cut->width, (int32_t)cut->height},
                                    cut->srgb ? KT_SRGBA8 : KT_RGBA8, error))) {
        return false;
    }
    const kt_level level = self->output ? kt_texture_level(self->output, 0) : (kt_level){0};
    const kt_output output = {(void *)level.pixels, level.stride, KT_OUTPUT_RGBA8};
    kt_explorer_rewind(self);
    return self->is_drawn = kt_render(self->context, cut, self->output ? &output : NULL, error);
}

static void describe_form(kt_offer *offer) {
    static const char *const kinds[] = {"", " cube", " 3D", " array", " samples"};
    const kt_texture_desc desc = kt_texture_describe(offer->plate.texture);
    (void)snprintf(offer->form, sizeof offer->form, "%u×%u %s%s", desc.width, desc.height,
                   kt_format_describe(desc.format)->name, kinds[desc.kind]);
}

static bool offer_target(const kt_explorer *self, uint32_t number, kt_offer *offer) {
    const kt_pass *pass = kt_last_pass(self);
    const kt_target target = kt_pass_target(pass, number);
    const bool is_output = number == 0 && kt_pass_uses_output(pass);
    *offer = (kt_offer){number, .plate = {is_output ? self->output : target.texture, target.slice,
                                          !is_output && pass->convention == KT_OPENGL,
                                          (int32_t)self->cut.pass_count - 1, number}};
    if (!offer->plate.texture) {
        return false;
    }
    (void)snprintf(offer->name, sizeof offer->name,
                   number == KT_DEPTH_TARGET     ? "Depth"
                   : number == KT_STENCIL_TARGET ? "Stencil"
                   : number                      ? "Colour %u"
                                                 : "Colour",
                   number);
    describe_form(offer);
    return true;
}

static void find_writer(const kt_explorer *self, kt_plate *plate) {
    for (uint32_t pass = 0; pass + 1 < self->cut.pass_count; pass++) {
        for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
            const kt_target target = kt_pass_target(&self->passes[pass], number);
            if (target.texture == plate->texture) {
                *plate =
                    (kt_plate){target.texture, target.slice,
                               self->passes[pass].convention == KT_OPENGL, (int32_t)pass, number};
            }
        }
    }
}

bool kt_offer_slot(const kt_explorer *self, uint32_t slot, kt_offer *offer) {
    const kt_draw *draw = kt_marked_draw(self);
    const kt_texture *texture = draw ? kt_draw_sampler(draw, (int)slot)->texture : NULL;
    if (!texture) {
        return false;
    }
    *offer = (kt_offer){KT_FIRST_SLOT_OFFER + slot, .plate = {texture, .pass = KT_NO_PASS}};
    find_writer(self, &offer->plate);
    describe_form(offer);
    kt_name_slot(draw, slot, offer->name, sizeof offer->name);
    return true;
}

// In place of a draw's slots: what the latest passes left in textures.
static uint32_t offer_earlier(const kt_explorer *self, kt_offer *offers, uint32_t count) {
    enum { MOST = 8 };
    const uint32_t first = count;
    for (uint32_t index = self->cut.pass_count - 1; index-- > 0 && count - first < MOST;) {
        const kt_pass *pass = &self->passes[index];
        kt_offer *own = &offers[count];
        *own = (kt_offer){KT_FIRST_SLOT_OFFER + count - first,
                          .plate.texture = pass->depth_only ? pass->depth : pass->color};
        bool is_new = own->plate.texture;
        for (const kt_offer *other = offers; other < own; other++) {
            is_new &= other->plate.texture != own->plate.texture;
        }
        if (is_new) {
            find_writer(self, &own->plate);
            describe_form(own);
            (void)snprintf(own->name, sizeof own->name, "%u %s", index,
                           pass->name ? pass->name : "");
            count++;
        }
    }
    return count;
}

uint32_t kt_explorer_offers(kt_explorer *explorer, kt_offer offers[KT_MAX_OFFERS],
                            kt_error *error) {
    uint32_t count = 0;
    if (!draw_cut(explorer, error)) {
        return 0;
    }
    for (uint32_t number = 0; number < KT_TARGET_COUNT; number++) {
        count += offer_target(explorer, number, &offers[count]);
    }
    for (uint32_t slot = 0; slot < KT_MAX_SLOTS; slot++) {
        count += kt_offer_slot(explorer, slot, &offers[count]);
    }
    return kt_marked_draw(explorer) ? count : offer_earlier(explorer, offers, count);
}

// The draw alone, with no test, marks a stencil.
bool kt_explorer_cover(kt_explorer *explorer, kt_sheet *sheet, kt_error *error) {
    *sheet = (kt_sheet){0};
    const kt_draw *marked = kt_marked_draw(explorer);
    if (!marked) {
        return true;
    }
    const kt_stencil_face marks = {.pass = KT_STENCIL_REPLACE};
    kt_draw_extras extras = marked->extras ? *marked->extras : (kt_draw_extras){0};
    memset(extras.feedback, 0, sizeof extras.feedback);
    extras.counts = NULL;
    kt_draw draw = *marked;
    draw.extras = marked->extras ? &extras : NULL;
    draw.depth = (kt_depth_state){0};
    draw.blend = (kt_blend_state){0};
    draw.stencil = (kt_stencil_state){true, 1, .front = marks, .back = marks};
    const kt_rect area = area_of(explorer, kt_last_pass(explorer));
    const kt_pass pass = {.depth = new_target(area, KT_DEPTH32F, error),
                          .depth_only = true,
                          .convention = kt_last_pass(explorer)->convention,
                          .draws = &draw,
                          .draw_count = 1,
                          .stencil = new_target(area, KT_STENCIL8, error)};
    *sheet = (kt_sheet){.width = (uint32_t)area.width,
                        .height = (uint32_t)area.height,
                        .touched = malloc((size_t)area.width * (size_t)area.height)};
    const bool drawn =
        pass.depth && pass.stencil && (sheet->touched || KT_FAIL(error, "out of memory")) &&
        draw_cut(explorer, error) &&
        kt_render(explorer->context, &(kt_frame){.passes = &pass, .pass_count = 1}, NULL, error);
    if (drawn) {
        const bool flipped = pass.convention == KT_OPENGL;
        (void)kt_texture_read(
            pass.stencil, (kt_region){.width = sheet->width, .height = sheet->height, .layers = 1},
            sheet->touched + (flipped ? (size_t)(sheet->height - 1) * sheet->width : 0),
            (kt_texel_layout){KT_STENCIL8, .stride = flipped ? -area.width : area.width});
    }
    kt_texture_release(pass.depth);
    kt_texture_release(pass.stencil);
    return drawn;
}

bool kt_explorer_view(kt_explorer *explorer, const char *name, kt_sheet *sheet, kt_error *error) {
    char pass[16];
    (void)snprintf(pass, sizeof pass, "%d", explorer->mark.pass);
    const kt_view_request request = {.name = name,
                                     .pass = explorer->mark.pass == KT_WHOLE ? NULL : pass};
    kt_explorer_rewind(explorer);
    kt_view *view =
        kt_view_create(explorer->context, &explorer->cut, explorer->scene, &request, error);
    if (!view && request.pass) {
        // It may be a value of an earlier pass in the pixel's history.
        kt_explorer_rewind(explorer);
        view = kt_view_create(explorer->context, &explorer->cut, explorer->scene,
                              &(kt_view_request){.name = name}, error);
    }
    *sheet = (kt_sheet){0};
    if (!view) {
        return false;
    }
    const kt_pass *own = &explorer->passes[view->pass];
    *sheet = (kt_sheet){KT_SHEET_FLOATS,
                        view->width,
                        view->height,
                        view->components,
                        view->values,
                        view->touched,
                        view->style,
                        {.flipped = own->convention == KT_OPENGL && !kt_pass_uses_output(own),
                         .pass = (int32_t)view->pass},
                        1,
                        1};
    view->values = NULL;
    view->touched = NULL;
    kt_view_destroy(view);
    return true;
}

static const char *meaning_of(const kt_frame *frame, const char *name) {
    for (const kt_gauge *gauge = kt_gauges; gauge->name; gauge++) {
        if (strcmp(gauge->name, name) == 0) {
            return gauge->meaning;
        }
    }
    return strcmp(name, "target") == 0                       ? "what the pass leaves"
           : kt_find_pass(frame, name, &(uint32_t){0}, NULL) ? "what that pass leaves"
                                                             : "";
}

bool kt_explorer_names(kt_explorer *explorer, kt_text_tree *tree, kt_error *error) {
    kt_explorer_rewind(explorer);
    char *names = kt_view_names(explorer->context, explorer->whole, error), *rest = names;
    kt_grower grower;
    const bool begun = names && kt_grow_begin(&grower, error);
    for (const char *name; begun && (name = kt_line_cut(&rest));) {
        kt_grow(&grower, 0, "%s", name)->link.kind = KT_LINK_VALUE;
        KT_SAY(&grower.page, "%s", meaning_of(explorer->whole, name));
        kt_grow_name(&grower);
        KT_SAY(&grower.page, "%s", name);
    }
    free(names);
    return begun && kt_grow_end(&grower, tree, error);
}
