// A kt_history as JSON, with its keys in the pipeline's order. Saved traces hold these names.
#include "trace.h"

#include <math.h>
#include <string.h>

// A NaN's sign and payload depend on the CPU.
json_t *kt_json_float(float value) {
    return isnan(value) ? json_string("nan") : kt_write_float(&value);
}

json_t *kt_json_floats(const float *values, uint32_t count) {
    json_t *array = json_array();
    for (uint32_t index = 0; index < count; index++) {
        array = kt_json_append(array, kt_json_float(values[index]));
    }
    return array;
}

const kt_light *kt_light_of(const kt_draw *draw, float index) {
    const bool has = draw->shader && draw->shader->record.size == sizeof(kt_light) && index >= 0 &&
                     index < (float)draw->record_count;
    return has ? (const kt_light *)draw->records + (uint32_t)index : NULL;
}

json_t *kt_json_fetch(const kt_frame *frame, const kt_traced_fetch *fetch) {
    static const char *const kinds[] = {"sample", "texel", "square"};
    const kt_texture *texture = fetch->sampler.texture;
    const kt_level base = texture ? kt_texture_level(texture, 0) : (kt_level){0};
    const bool drawn = fetch->writer != KT_NO_PASS;
    json_t *texels = json_array();
    for (const kt_traced_texel *at = fetch->texels; at < fetch->texels + fetch->texel_count; at++) {
        texels = kt_json_append(
            texels,
            json_pack("{si si si so so}", "level", (int)at->level, "x", at->x, "y", at->y, "weight",
                      fetch->kind == KT_FETCH_SQUARE ? json_null() : kt_json_float(at->weight),
                      "value", KT_JSON_VECTOR(at->value)));
    }
    return json_pack("{ss si si si ss? ss so so so so so so so}", "kind", kinds[fetch->kind],
                     "slot", (int)fetch->slot, "width", (int)base.width, "height", (int)base.height,
                     "format",
                     texture ? kt_format_describe(kt_texture_describe(texture).format)->name : NULL,
                     "filter", kt_frame_words.filters[fetch->sampler.filter], "writer",
                     drawn ? json_integer(fetch->writer) : json_null(), "writer_name",
                     kt_json_text(drawn ? frame->passes[fetch->writer].name : NULL), "at",
                     KT_JSON_VECTOR(fetch->at), "du", KT_JSON_VECTOR(fetch->du), "dv",
                     KT_JSON_VECTOR(fetch->dv), "lod", kt_json_float(fetch->lod), "texels", texels);
}

static json_t *steps_json(const kt_subject *subject, const kt_fragment *fragment,
                          const kt_traced_vertex *vertex) {
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    const kt_journey journey = kt_journey_of(draw, fragment, vertex);
    if (journey.ir) {
        return kt_json_program_steps(subject->frame, &journey);
    }
    json_t *array = json_array();
    for (uint32_t index = 0; index < journey.count; index++) {
        const kt_step *step = &journey.steps[index];
        json_t *own = json_pack("{so so si}", "name", kt_json_text(step->name), "file",
                                kt_json_text(step->file), "line", step->line);
        const kt_light *light =
            strcmp(step->name, "light.index") == 0 ? kt_light_of(draw, step->value[0]) : NULL;
        if (light && subject->scene) {
            own = kt_json_insert(own, "light",
                                 kt_json_text(kt_scene_light_name(subject->scene, light)));
        }
        if (step->fetch) {
            own = kt_json_insert(own, "fetch", kt_json_fetch(subject->frame, step->fetch));
        }
        own = kt_json_insert(own, "value", kt_json_floats(step->value, step->components));
        array = kt_json_append(array, own);
    }
    return array;
}

static json_t *varyings_json(const kt_shader *shader, const float *values, uint32_t count) {
    json_t *object = json_object();
    if (count > 0 && !shader->varyings) {
        return kt_json_insert(object, "varyings", kt_json_floats(values, count));
    }
    for (const kt_varying *at = count ? shader->varyings : NULL; at && at->name; at++) {
        if (at->first <= count && at->count <= count - at->first) {
            object =
                kt_json_insert(object, at->name, kt_json_floats(values + at->first, at->count));
        }
    }
    return object;
}

static json_t *vertex_json(const kt_subject *subject, const kt_fragment *fragment,
                           const kt_traced_vertex *vertex) {
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    json_t *attributes = json_object();
    for (int index = 0; index < KT_ATTRIBUTE_COUNT; index++) {
        const uint32_t components = kt_draw_components(draw, (kt_attribute)index);
        if (components > 0) {
            const float *values = (const float *)&vertex->attributes[index];
            attributes = kt_json_insert(attributes, kt_attribute_name(draw, (uint32_t)index),
                                        kt_json_floats(values, components));
        }
    }
    return json_pack("{sI so* so so so so}", "index", (json_int_t)vertex->index, "instance",
                     draw->streams ? json_integer(vertex->instance) : NULL, "attributes",
                     attributes, "steps", steps_json(subject, fragment, vertex), "clip",
                     KT_JSON_VECTOR(vertex->clip), "varyings",
                     varyings_json(draw->shader, vertex->varyings, fragment->varying_count));
}

static bool has_triangle(const kt_fragment *fragment) {
    return fragment->fate > KT_FATE_NO_AREA;
}

// Where the pixel's centre meets the primitive, or else the primitive's first vertex.
static json_t *position_in_mesh(const kt_fragment *fragment) {
    const float shares[3] = {0, fragment->barycentrics.y, fragment->barycentrics.z};
    const kt_vec4 first = fragment->vertices[0].attributes[KT_POSITION];
    kt_vec3 sum = {first.x, first.y, first.z};
    for (uint32_t index = 1; index < fragment->vertex_count && index < 3; index++) {
        const kt_vec4 p = fragment->vertices[index].attributes[KT_POSITION];
        const kt_vec3 side = {p.x - first.x, p.y - first.y, p.z - first.z};
        sum = kt_vec3_add(sum, kt_vec3_scale(side, shares[index]));
    }
    return KT_JSON_VECTOR(sum);
}

static json_t *geometry_json(const kt_subject *subject, const kt_fragment *fragment) {
    json_t *vertices = json_array();
    for (uint32_t index = 0; index < fragment->vertex_count; index++) {
        vertices =
            kt_json_append(vertices, vertex_json(subject, fragment, &fragment->vertices[index]));
    }
    json_t *object = json_pack("{so}", "vertices", vertices);
    if (has_triangle(fragment)) {
        object = kt_json_merge(object,
                               json_pack("{sb sb so so}", "back_facing", fragment->back_facing,
                                         "piece", fragment->is_piece, "window",
                                         kt_json_floats((const float *)fragment->window, 6),
                                         "barycentrics", KT_JSON_VECTOR(fragment->barycentrics)));
    }
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    return draw->streams && kt_ir_of_draw(draw, KT_GLSL_VERTEX)
               ? object
               : kt_json_insert(object, "position", position_in_mesh(fragment));
}

static json_t *shading_json(const kt_subject *subject, const kt_fragment *fragment) {
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    const kt_shader *shader = draw->shader;
    json_t *records = json_array();
    for (size_t index = 0; shader->record.size && index < draw->record_count; index++) {
        const char *record = (const char *)draw->records + index * shader->record.size;
        records = kt_json_append(records, kt_write_layout(&shader->record, record));
    }
    return json_pack("{so sb sb so so so so so so}", "shader", kt_json_text(shader->name), "glsl",
                     kt_glsl_program_of(shader) != NULL, "has_taps", shader->trace != NULL,
                     "uniforms", kt_write_named_uniforms(draw), "records", records, "varyings",
                     varyings_json(shader, fragment->varyings, fragment->varying_count), "steps",
                     steps_json(subject, fragment, NULL), "color", KT_JSON_VECTOR(fragment->color),
                     "shadows",
                     fragment->visible ? kt_json_shadows(subject, fragment) : json_array());
}

static json_t *equation_json(kt_blend_equation equation) {
    return json_pack("{ss ss ss}", "source", kt_frame_words.blend_factors[equation.source],
                     "destination", kt_frame_words.blend_factors[equation.destination], "op",
                     kt_frame_words.blend_ops[equation.op]);
}

static json_t *state_json(const kt_draw *draw, bool back_facing) {
    const kt_stencil_face *face = back_facing ? &draw->stencil.back : &draw->stencil.front;
    json_t *stencil = draw->stencil.enabled
                          ? json_pack("{ss si}", "test", kt_frame_words.compares[face->test],
                                      "reference", draw->stencil.reference)
                          : json_null();
    json_t *blend = draw->blend.enabled
                        ? json_pack("{so so so}", "color", equation_json(draw->blend.color),
                                    "alpha", equation_json(draw->blend.alpha), "constant",
                                    KT_JSON_VECTOR(draw->blend.constant))
                        : json_null();
    const char *warnings = draw->extras ? draw->extras->warnings : NULL;
    return json_pack("{so* so ss so si}", "warnings", warnings ? kt_json_text(warnings) : NULL,
                     "stencil", stencil, "depth_test", kt_frame_words.compares[draw->depth.test],
                     "blend", blend, "masked_channels", draw->masked_channels);
}

static json_t *sample_json(const kt_fragment *fragment, const kt_traced_sample *sample) {
    json_t *object = json_pack("{ss}", "fate", kt_fate_name(sample->fate));
    if (has_triangle(fragment)) {
        object =
            kt_json_insert(object, "edges",
                           json_pack("[III]", (json_int_t)sample->edges[0],
                                     (json_int_t)sample->edges[1], (json_int_t)sample->edges[2]));
    }
    if (sample->fate >= KT_FATE_DISCARDED) {
        object = kt_json_merge(
            object, json_pack("{so so si si}", "depth", kt_json_float(sample->depth),
                              "stored_depth", kt_json_float(sample->stored_depth), "stored_stencil",
                              sample->stored_stencil, "stencil", sample->stencil));
    }
    if (sample->fate == KT_FATE_KEPT && fragment->writes_color) {
        object = kt_json_merge(
            object,
            json_pack("{so so so so so so}", "source", KT_JSON_VECTOR(sample->source),
                      "destination", KT_JSON_VECTOR(sample->destination), "source_factor",
                      KT_JSON_VECTOR(sample->source_factor), "destination_factor",
                      KT_JSON_VECTOR(sample->destination_factor), "blended",
                      KT_JSON_VECTOR(sample->blended), "stored", KT_JSON_VECTOR(sample->stored)));
    }
    return object;
}

static json_t *fragment_json(const kt_subject *subject, const kt_fragment *fragment,
                             uint32_t sample_count) {
    json_t *object =
        kt_json_merge(kt_json_identity(subject, fragment),
                      json_pack("{ss sb sb}", "fate", kt_fate_name(fragment->fate), "visible",
                                fragment->visible, "writes_color", fragment->writes_color));
    const kt_pass *pass = &subject->frame->passes[fragment->pass];
    const bool writes =
        pass->depth_only ? pass->draws[fragment->draw].depth.write : fragment->writes_color;
    const bool drawn_over = fragment->fate == KT_FATE_KEPT && !fragment->visible && writes;
    object = kt_json_insert(object, "drawn_over", json_boolean(drawn_over));
    if (fragment->clipped_by) {
        object = kt_json_insert(object, "clip_distance",
                                json_integer(__builtin_ctz(fragment->clipped_by)));
    }
    object = kt_json_merge(object, geometry_json(subject, fragment));
    if (fragment->shaded) {
        object = kt_json_merge(object, shading_json(subject, fragment));
    }
    object = kt_json_merge(object,
                           state_json(kt_draw_of(subject->frame, fragment), fragment->back_facing));
    json_t *samples = json_array();
    for (uint32_t index = 0; index < sample_count; index++) {
        samples = kt_json_append(samples, sample_json(fragment, &fragment->samples[index]));
    }
    return kt_json_insert(object, "samples", samples);
}

// Whether the pass only redraws the screen from other images.
static bool is_post(const kt_frame *frame, uint32_t index) {
    const kt_pass *pass = &frame->passes[index];
    return index > 0 && pass->draw_count == 1 && pass->draws[0].depth.test == KT_ALWAYS &&
           pass->draws[0].mesh && kt_mesh_primitive_count(pass->draws[0].mesh) == 1 &&
           pass->draws[0].samplers[0].texture;
}

json_t *kt_json_history(const kt_subject *subject, const kt_history *history) {
    const kt_pass *pass = &subject->frame->passes[history->pass];
    json_t *fragments = json_array(), *samples = json_array();
    for (uint32_t index = 0; index < history->fragment_count; index++) {
        fragments = kt_json_append(
            fragments, fragment_json(subject, &history->fragments[index], history->sample_count));
    }
    for (uint32_t index = 0; history->has_color && index < history->sample_count; index++) {
        samples = kt_json_append(
            samples, json_pack("{so so}", "at", KT_JSON_VECTOR(history->sample_positions[index]),
                               "color", KT_JSON_VECTOR(history->sample_colors[index])));
    }
    const uint8_t *bytes = history->bytes;
    const bool has_bytes = history->format == KT_RGBA8 || history->format == KT_SRGBA8;
    json_t *object = json_pack(
        "{si so si si ss sb sb so so so so so so so}", "index", (int)history->pass, "name",
        kt_json_text(pass->name ? pass->name : ""), "x", history->x, "y", history->y, "format",
        kt_format_describe(history->format)->name, "post", is_post(subject->frame, history->pass),
        "keeps_color", kt_pass_target(pass, history->target).keep, "first_color",
        history->has_color ? KT_JSON_VECTOR(history->first_color) : json_null(), "first_depth",
        kt_json_float(history->first_depth), "fragments", fragments, "samples", samples, "color",
        history->has_color ? KT_JSON_VECTOR(history->color) : json_null(), "bytes",
        has_bytes ? json_pack("[iiii]", bytes[0], bytes[1], bytes[2], bytes[3]) : json_null(),
        "depth", kt_json_float(history->depth));
    const int32_t source = kt_source_pass(subject->tracer, history);
    if (source != KT_NO_PASS) {
        object = kt_json_insert(object, "hands_on", json_integer(source));
    }
    if (history->target > 0) {
        object = kt_json_insert(object, "target", json_integer(history->target));
    }
    return history->copy
               ? kt_json_insert(object, "copied_from", KT_JSON_VECTOR(history->copied_from))
               : object;
}
