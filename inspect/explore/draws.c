// The list of a frame's passes and draws, and all about one of them.
#include "explorer.h"

#include <string.h>

// A longer list starts with only its main pass open.
enum { FEW_DRAWS = 24 };

static void write_amount(kt_page *page, const kt_draw *draw) {
    static const char *const nouns[] = {"triangle", "line", "point"};
    if (draw->streams) {
        KT_SAY(page, "%u %s", draw->streams->count,
               draw->streams->count == 1 ? "vertex" : "vertices");
        if (draw->streams->instance_count > 1) {
            KT_SAY(page, " × %u", draw->streams->instance_count);
        }
    } else if (draw->shader != &kt_shader_clear) {
        const uint32_t count =
            draw->count ? draw->count : kt_mesh_primitive_count(draw->mesh) - draw->first;
        KT_SAY(page, "%u %s%s", count, nouns[kt_draw_topology(draw)], count == 1 ? "" : "s");
    }
}

static const char *warnings_of(const kt_draw *draw) {
    return draw->extras && draw->extras->warnings ? draw->extras->warnings : "";
}

static void grow_warnings(kt_grower *out, const char *lines) {
    for (; lines && *lines; lines += kt_line_bytes(lines)) {
        kt_grow(out, 0, "beware")->tone = KT_TONE_BAD;
        KT_SAY(&out->page, "%.*s", (int)strcspn(lines, "\r\n"), lines);
    }
}

static kt_node *grow_draw(kt_grower *out, const kt_explorer *self, uint32_t depth, kt_mark mark) {
    const kt_draw *draw = &self->whole->passes[mark.pass].draws[mark.draw];
    kt_draw_origin origin = {0};
    const bool is_part =
        self->scene && kt_scene_draw_origin(self->scene, draw, &origin) && origin.material;
    const char *type = origin.entity ? kt_entity_type(origin.entity) : "";
    const char *name = draw->name && *draw->name ? draw->name
                       : *type                   ? type
                       : origin.mesh             ? origin.mesh
                                                 : "draw";
    kt_node *node = kt_grow(out, depth, "%d  %s%s%s", mark.draw, name, is_part ? " · " : "",
                            is_part ? origin.material : "");
    write_amount(&out->page, draw);
    node->tone = *warnings_of(draw) ? KT_TONE_BAD : KT_TONE_PLAIN;
    return node;
}

static kt_node *grow_pass(kt_grower *out, const kt_explorer *self, int32_t index) {
    const kt_pass *pass = &self->whole->passes[index];
    kt_node *node = kt_grow(out, 0, "Pass %d  %s", index, pass->name ? pass->name : "");
    for (uint32_t at = 0; at < pass->draw_count; at++) {
        const kt_draw *draw = &pass->draws[at];
        node->tone = *warnings_of(draw) ? KT_TONE_BAD : node->tone;
    }
    if (pass->draw_count || !pass->copy_count) {
        KT_SAY(&out->page, "%u draw%s", pass->draw_count, pass->draw_count == 1 ? "" : "s");
    } else {
        KT_SAY(&out->page, "%u cop%s", pass->copy_count, pass->copy_count == 1 ? "y" : "ies");
    }
    return node;
}

bool kt_explorer_list(const kt_explorer *explorer, kt_text_tree *tree, kt_error *error) {
    const kt_frame *frame = explorer->whole;
    kt_grower out;
    if (!kt_grow_begin(&out, error)) {
        return false;
    }
    size_t total = 0;
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        total += frame->passes[index].draw_count;
    }
    kt_grow(&out, 0, "The whole frame")->link =
        (kt_link){KT_LINK_MARK, .mark = {KT_WHOLE, KT_WHOLE}};
    KT_SAY(&out.page, "%u×%u", frame->width, frame->height);
    const uint32_t main_pass = kt_main_pass(frame);
    for (kt_mark at = {0}; (uint32_t)at.pass < frame->pass_count; at.pass++) {
        kt_node *node = grow_pass(&out, explorer, at.pass);
        node->link = (kt_link){KT_LINK_MARK, .mark = {at.pass, KT_WHOLE}};
        node->starts_open = total <= FEW_DRAWS || (uint32_t)at.pass == main_pass;
        for (at.draw = 0; (uint32_t)at.draw < frame->passes[at.pass].draw_count; at.draw++) {
            grow_draw(&out, explorer, 1, at)->link = (kt_link){KT_LINK_MARK, .mark = at};
        }
    }
    return kt_grow_end(&out, tree, error);
}

// --- One of them ---------------------------------------------------------------------------------

static void grow_section(kt_grower *out, const char *title, bool open) {
    kt_node *node = kt_grow(out, 0, "%s", title);
    node->tone = KT_TONE_HEADING;
    node->starts_open = open;
}

static bool is_zero(const json_t *value) {
    bool zero = json_is_array(value) || json_is_false(value) ||
                (json_is_number(value) && json_number_value(value) == 0) ||
                (json_is_object(value) && !json_object_size(value));
    for (size_t index = 0; index < json_array_size(value); index++) {
        zero &= is_zero(json_array_get(value, index));
    }
    return zero;
}

// A setting of zero turns its feature off, and is left out unless its absence would puzzle.
static json_t *without_zeros(json_t *settings) {
    for (void *at = json_object_iter(settings), *next; at; at = next) {
        const char *key = json_object_iter_key(at);
        const bool stays = !strcmp(key, "write") || !strcmp(key, "enabled") ||
                           !strcmp(key, "reference") || !strncmp(key, "clear_", 6);
        next = json_object_iter_next(settings, at);
        if (!strcmp(key, "warnings") ||
            (!stays && is_zero(without_zeros(json_object_iter_value(at))))) {
            (void)json_object_del(settings, key);
        }
    }
    return settings;
}

// Takes over the value.
static void grow_settings(kt_grower *out, uint32_t depth, json_t *value) {
    out->failed |= !value;
    kt_grow_fields(out, depth, value);
    json_decref(value);
}

static void grow_textures(kt_grower *out, const kt_explorer *self, const kt_draw *draw) {
    bool has_any = false;
    for (uint32_t slot = 0; slot < kt_draw_slot_count(draw); slot++) {
        kt_offer offer;
        if (!kt_offer_slot(self, slot, &offer)) {
            continue;
        }
        if (!has_any) {
            grow_section(out, "Textures", has_any = true);
        }
        kt_grow(out, 1, "%s", offer.name)->link = (kt_link){KT_LINK_SLOT, .index = slot};
        KT_SAY(&out->page, "%s", offer.form);
        if (offer.plate.pass != KT_NO_PASS) {
            kt_grow(out, 2, "Go to pass %d, which drew it", offer.plate.pass)->link =
                (kt_link){KT_LINK_MARK, .mark = {offer.plate.pass, KT_WHOLE}};
        }
        kt_grow(out, 2, "levels");
        KT_SAY(&out->page, "%u", kt_texture_level_count(offer.plate.texture));
        grow_settings(out, 2, without_zeros(kt_sampler_settings(kt_draw_sampler(draw, (int)slot))));
    }
}

typedef struct uniforms {
    const kt_draw *draw;
    json_t *found;
} uniforms;

static void add_uniform(void *user, const kt_part *part) {
    uniforms *self = user;
    json_t *value = json_array();
    for (uint32_t index = 0; index < part->count; index++) {
        value = kt_json_append(
            value,
            kt_json_number(part->scalar, kt_glsl_draw_word(self->draw, part->places[index])));
    }
    if (strncmp(part->name, "kt_", 3) == 0) {
        json_decref(value);
    } else {
        self->found = kt_json_insert(self->found, part->name, value);
    }
}

void kt_grow_uniforms(kt_grower *out, const kt_draw *draw) {
    const kt_shader *shader = draw->shader;
    grow_section(out, "Uniforms", true);
    if (kt_glsl_program_of(shader)) {
        uniforms own = {draw, json_object()};
        (void)kt_each_uniform_part(draw, "", add_uniform, &own);
        grow_settings(out, 1, own.found);
    } else if (draw->uniforms) {
        grow_settings(out, 1, kt_write_layout(&shader->uniforms, draw->uniforms));
    }
    for (size_t index = 0; shader->record.size && index < draw->record_count; index++) {
        kt_grow(out, 1, "record %zu", index);
        grow_settings(out, 2,
                      kt_write_layout(&shader->record,
                                      (const char *)draw->records + index * shader->record.size));
    }
}

static void grow_source(kt_grower *out, const kt_draw *draw, kt_glsl_stage stage,
                        const char *title) {
    const char *text = kt_ir_of_draw(draw, stage) ? kt_source_of(draw, stage, 0) : NULL;
    if (text) {
        grow_section(out, title, false);
    }
    for (int line = 1; text && *text; text += kt_line_bytes(text)) {
        kt_grow(out, 1, "%d", line++)->tone = KT_TONE_CODE;
        KT_SAY(&out->page, "%.*s", (int)strcspn(text, "\r\n"), text);
    }
}

static void describe_draw(kt_grower *out, const kt_explorer *self, const kt_draw *draw) {
    grow_draw(out, self, 0, self->mark)->tone = KT_TONE_HEADING;
    grow_warnings(out, warnings_of(draw));
    grow_textures(out, self, draw);
    if (draw->shader) {
        kt_grow_uniforms(out, draw);
    }
    grow_section(out, "State", true);
    kt_grow(out, 1, "shader");
    KT_SAY(&out->page, "%s", draw->shader && draw->shader->name ? draw->shader->name : "none");
    grow_settings(out, 1, without_zeros(kt_draw_settings(draw)));
    grow_source(out, draw, KT_GLSL_VERTEX, "Vertex shader");
    grow_source(out, draw, KT_GLSL_FRAGMENT, "Fragment shader");
}

bool kt_explorer_describe(const kt_explorer *explorer, kt_text_tree *tree, kt_error *error) {
    const kt_draw *draw = kt_marked_draw(explorer);
    kt_grower out;
    if (!kt_grow_begin(&out, error)) {
        return false;
    }
    if (explorer->mark.pass == KT_WHOLE) {
        grow_warnings(&out, explorer->whole->warnings);
        return kt_grow_end(&out, tree, error);
    }
    out.page.exact = true;
    if (draw) {
        describe_draw(&out, explorer, draw);
    } else {
        grow_pass(&out, explorer, explorer->mark.pass)->tone = KT_TONE_HEADING;
    }
    grow_section(&out, draw ? "Its pass" : "State", !draw);
    grow_settings(&out, 1,
                  without_zeros(kt_pass_settings(&explorer->whole->passes[explorer->mark.pass])));
    return kt_grow_end(&out, tree, error);
}
