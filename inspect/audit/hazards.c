#include "hazards.h"

#include <math.h>
#include <string.h>

static bool blame_step(const char *stage, const kt_step *step, kt_evidence *out) {
    *out =
        (kt_evidence){step->fetch ? "texture" : stage, kt_named_step(step), step->file, step->line};
    return true;
}

// --- NaN and infinity ----------------------------------------------------------------------------

static bool in_values(const char *stage, const kt_named *values, uint32_t count, kt_evidence *out) {
    for (uint32_t index = 0; index < count; index++) {
        if (!kt_named_is_finite(&values[index])) {
            *out = (kt_evidence){stage, values[index], NULL, 0};
            return true;
        }
    }
    return false;
}

static bool all_finite(const float *values, uint32_t count) {
    float zero = 0;
    for (uint32_t index = 0; index < count; index++) {
        zero += values[index] * 0;
    }
    return zero == 0;
}

static bool is_named(const kt_step *step, const char *name) {
    return step->name[0] == name[0] && strcmp(step->name, name) == 0;
}

// In C a branch is a select, so what a function makes for the side that is not taken is no fault.
// An argument that has been swallowed never reaches the select.
static bool is_selected_away(const kt_step *step, const kt_step *end) {
    if (strstr(step->name, ".argument")) {
        return false;
    }
    for (; step < end && strncmp(step->name, "kt_", 3) == 0; step++) {
        if (is_named(step, "kt_select") && step->value[0] != 0) {
            return true;
        }
    }
    return false;
}

static bool in_steps(const char *stage, const kt_step *steps, uint32_t count, kt_evidence *out) {
    for (const kt_step *step = steps; step < steps + count; step++) {
        if (!all_finite(step->value, step->components) && !is_selected_away(step, steps + count)) {
            return blame_step(stage, step, out);
        }
    }
    return false;
}

// An attribute is to blame only if the vertex function made something of it.
static bool in_vertex(const kt_draw *draw, const kt_traced_vertex *vertex, uint32_t varying_count,
                      kt_evidence *out) {
    kt_named values[KT_MAX_VARYINGS];
    if (!in_steps("vertex", vertex->steps, vertex->step_count, out) &&
        (all_finite(vertex->varyings, varying_count) ||
         !in_values("vertex", values,
                    kt_name_varyings(draw->shader, vertex->varyings, varying_count, values),
                    out))) {
        return false;
    }
    for (int attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        values[attribute] =
            kt_named_vec4("", kt_frame_words.attributes[attribute], vertex->attributes[attribute]);
    }
    (void)in_values("attribute", values, KT_ATTRIBUTE_COUNT, out);
    return true;
}

static bool find_non_finite(const kt_draw *draw, const kt_fragment *fragment, kt_evidence *out) {
    if (!fragment->shaded) {
        return false;
    }
    for (uint32_t corner = 0; corner < fragment->vertex_count; corner++) {
        if (in_vertex(draw, &fragment->vertices[corner], fragment->varying_count, out)) {
            return true;
        }
    }
    kt_named values[KT_MAX_FRAGMENT_VALUES];
    if (!all_finite(fragment->varyings, fragment->varying_count) &&
        in_values(
            "varying", values,
            kt_name_varyings(draw->shader, fragment->varyings, fragment->varying_count, values),
            out)) {
        return true;
    }
    return in_steps("pixel", fragment->steps, fragment->step_count, out) ||
           in_values("output", values, kt_name_results(draw, fragment, 0, values), out);
}

// --- Portability ---------------------------------------------------------------------------------

static bool find_shadow_edge(const kt_fragment *fragment, kt_evidence *out) {
    float depth = 0, bias = 0;
    for (uint32_t index = 0; index < fragment->step_count; index++) {
        const kt_step *step = &fragment->steps[index];
        depth = is_named(step, "shadow.depth") ? step->value[0] : depth;
        bias = is_named(step, "shadow.bias") ? step->value[0] : bias;
        if (!is_named(step, "pcf.stored") && !is_named(step, "hard.stored")) {
            continue;
        }
        const kt_step *weights =
            step->components > 1 ? kt_step_named(step, fragment->step_count - index, "pcf.weights")
                                 : NULL;
        for (uint32_t texel = 0; texel < step->components; texel++) {
            const float margin = depth - (step->value[texel] - bias);
            if (fabsf(margin) <= KT_SHADOW_TOLERANCE && (!weights || weights->value[texel] > 0)) {
                *out = (kt_evidence){"pixel", {"", "margin", 1, {margin}}, step->file, step->line};
                return true;
            }
        }
    }
    return false;
}

static bool find_pow(const kt_fragment *fragment, kt_evidence *out) {
    for (uint32_t list = 0; list <= fragment->vertex_count; list++) {
        const kt_traced_vertex *vertex =
            list < fragment->vertex_count ? &fragment->vertices[list] : NULL;
        const kt_step *steps = vertex ? vertex->steps : fragment->steps;
        const uint32_t count = vertex ? vertex->step_count : fragment->step_count;
        for (uint32_t index = 0; index < count; index++) {
            if (!is_named(&steps[index], "pow.negative") || !(steps[index].value[0] < 0)) {
                continue;
            }
            // The function cannot know who called it, so the next step has to give the place.
            uint32_t next = index;
            while (next < count && is_named(&steps[next], "pow.negative")) {
                next++;
            }
            *out = (kt_evidence){vertex ? "vertex" : "pixel", kt_named_step(&steps[index]),
                                 next < count ? steps[next].file : NULL,
                                 next < count ? steps[next].line : 0};
            return true;
        }
    }
    return false;
}

static bool derives(const kt_step *step) {
    const kt_traced_fetch *fetch = step->fetch;
    if (!fetch) {
        return is_named(step, "derivative.after_discard");
    }
    const bool has_gradients =
        fetch->du.x != 0 || fetch->du.y != 0 || fetch->dv.x != 0 || fetch->dv.y != 0;
    return fetch->kind == KT_FETCH_SAMPLE && has_gradients && fetch->sampler.texture &&
           fetch->sampler.filter != KT_LINEAR && fetch->sampler.filter != KT_NEAREST &&
           kt_texture_level_count(fetch->sampler.texture) > 1;
}

// Blames the discard, which is what has to move.
static bool find_derivative(const kt_fragment *fragment, kt_evidence *out) {
    const kt_step *discard = NULL;
    for (uint32_t index = 0; index < fragment->step_count; index++) {
        const kt_step *step = &fragment->steps[index];
        if (!discard && is_named(step, "discard") && step->value[1] != 0) {
            discard = step;
        } else if (discard && derives(step)) {
            *out = (kt_evidence){"pixel", {"", "discard", 0, {0}}, discard->file, discard->line};
            return true;
        }
    }
    return false;
}

bool kt_fragment_hazard(kt_hazard hazard, const kt_draw *draw, const kt_fragment *fragment,
                        kt_evidence *out) {
    switch (hazard) {
    case KT_HAZARD_NAN: return find_non_finite(draw, fragment, out);
    case KT_HAZARD_SHADOW_EDGE: return find_shadow_edge(fragment, out);
    case KT_HAZARD_POW: return find_pow(fragment, out);
    case KT_HAZARD_DERIVATIVE: return find_derivative(fragment, out);
    default: return false;
    }
}

// --- A draw's data -------------------------------------------------------------------------------

// Infinity is a fair value for a uniform, such as a radius.
static bool in_struct(const kt_layout *layout, const void *data, kt_evidence *out) {
    for (uint32_t index = 0; data && index < layout->field_count; index++) {
        const kt_uniform *field = &layout->fields[index];
        const float *floats = (const float *)((const char *)data + field->offset);
        const uint32_t count = kt_uniform_words(field->type) * (field->count ? field->count : 1);
        for (uint32_t word = 0; kt_uniform_has_floats(field->type) && word < count; word++) {
            if (isnan(floats[word])) {
                *out = (kt_evidence){"uniform", {"", field->name, 1, {floats[word]}}, NULL, 0};
                return true;
            }
        }
    }
    return false;
}

static bool in_positions(const kt_draw *draw, uint32_t *primitive, kt_evidence *out) {
    if (!draw->mesh) {
        return false;
    }
    const kt_mesh_desc *mesh = kt_mesh_describe(draw->mesh);
    const kt_stream *positions = &mesh->attributes[KT_POSITION];
    const uint32_t corners = 3 - (uint32_t)mesh->topology;
    const uint32_t end =
        draw->count ? draw->first + draw->count : kt_mesh_primitive_count(draw->mesh);
    const size_t stride =
        positions->stride ? positions->stride / sizeof(float) : positions->components;
    for (size_t index = (size_t)draw->first * corners; index < (size_t)end * corners; index++) {
        const float *position = positions->data + mesh->indices[index] * stride;
        if (!all_finite(position, positions->components)) {
            *primitive = (uint32_t)(index / corners);
            *out =
                (kt_evidence){"attribute", {"", "position", positions->components, {0}}, NULL, 0};
            memcpy(out->named.value, position, positions->components * sizeof(float));
            return true;
        }
        kt_vec4 placed;
        if (kt_draw_displace(draw, mesh->indices[index], &placed)) {
            const kt_named named = kt_named_vec4("", "position", placed);
            if (in_values("vertex", &named, 1, out)) {
                *primitive = (uint32_t)(index / corners);
                return true;
            }
        }
    }
    return false;
}

bool kt_draw_hazard(const kt_draw *draw, uint32_t *primitive, kt_evidence *out) {
    *primitive = draw->first;
    for (int column = 0; column < 4; column++) {
        kt_named named = {"", "transform", 4, {0}};
        memcpy(named.value, draw->transform.m[column], sizeof named.value);
        if (in_values("uniform", &named, 1, out)) {
            return true;
        }
    }
    const kt_shader *shader = draw->shader;
    for (uint32_t index = 0; shader && index < draw->record_count; index++) {
        if (in_struct(&shader->record,
                      (const char *)draw->records + (size_t)index * shader->record.size, out)) {
            return true;
        }
    }
    return (shader && in_struct(&shader->uniforms, draw->uniforms, out)) ||
           (!kt_ir_of_draw(draw, KT_GLSL_VERTEX) && in_positions(draw, primitive, out));
}
