// Links a geometry shader as a vertex stage. Its draw has a record and an instance for each
// primitive that comes in, and the vertices of as many primitives as may come out.
#include "link.h"

#include <string.h>

enum { POSITION_NUMBERS = 4 };

// The inputs of one vertex, named as the vertex shader's outputs are.
typedef struct vertex_input {
    kt_glsl_leaf leaf;
    uint32_t stride; // in slots, to the next vertex
    uint32_t place;  // among the captured numbers
} vertex_input;

static vertex_input *list_inputs(const linker *l, uint32_t *count, uint32_t *numbers) {
    const module *m = l->geometry;
    vertex_input *all = KT_GLSL_NEW(l->job, vertex_input, m->global_slots);
    *count = 0;
    *numbers = POSITION_NUMBERS;
    for (const entry *e = m->globals; e; e = e->next) {
        const kt_glsl_type *whole = e->type->element, *type = whole->element;
        if (e->storage != SpvStorageClassInput || !e->first_use || whole->kind != KT_GLSL_ARRAY) {
            continue;
        }
        kt_glsl_expect(l->job, whole->count == m->geometry.input_corners,
                       "an input does not have one element for each vertex");
        const char *name = kt_glsl_name_of_port(e, type);
        uint32_t own;
        const kt_glsl_leaf *leaves =
            kt_glsl_leaves(l->job, (kt_glsl_leaf){name, type, e->slot, e->is}, &own);
        for (const kt_glsl_leaf *leaf = leaves; leaf < leaves + own; leaf++) {
            const bool is_position = is_builtin(leaf, SpvBuiltInPosition);
            all[(*count)++] = (vertex_input){*leaf, type->size, is_position ? 0 : *numbers};
            *numbers += is_position ? 0 : leaf->type->size;
        }
    }
    return all;
}

static const kt_glsl_leaf *layer_of(ports outputs) {
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        if (is_builtin(leaf, SpvBuiltInLayer)) {
            return leaf;
        }
    }
    return NULL;
}

void kt_glsl_declare_geometry(linker *l) {
    kt_glsl_geometry *geometry = &l->geometry->geometry;
    kt_glsl_expect(l->job, geometry->input_corners && geometry->output_corners,
                   "the geometry shader names no primitives");
    uint32_t count;
    (void)list_inputs(l, &count, &geometry->input_numbers);
    if (geometry->input_numbers > POSITION_NUMBERS + KT_MAX_VARYINGS) {
        kt_glsl_fail(l->job, "the geometry shader's inputs pass the limit of %d numbers",
                     KT_MAX_VARYINGS);
    }
    geometry->chooses_layer = layer_of(kt_glsl_ports_of(l->geometry, SpvStorageClassOutput));
    l->layer = kt_glsl_declare_int(&l->uniforms, KT_GLSL_LAYER, UINT32_MAX);
    l->first_provokes = kt_glsl_declare_int(&l->uniforms, KT_GLSL_FIRST_PROVOKES, 0);
    l->primitives = kt_glsl_declare_int(&l->uniforms, KT_GLSL_PRIMITIVES, INT32_MAX);
}

void kt_glsl_give_geometry_inputs(linker *l, builder *b, ports outputs, const ref *slots) {
    uint32_t count, numbers;
    const vertex_input *inputs = list_inputs(l, &count, &numbers);
    l->program->captured_count = numbers - POSITION_NUMBERS;
    for (const vertex_input *input = inputs; input < inputs + count; input++) {
        const kt_glsl_leaf *leaf =
            input->place ? kt_glsl_source_of(l, &input->leaf, outputs) : NULL;
        for (uint32_t at = 0; input->place && at < input->leaf.type->size; at++) {
            give(b, KT_GLSL_FIRST_VARYING + input->place - POSITION_NUMBERS + at,
                 leaf ? slots[leaf->first + at] : ZERO);
        }
    }
}

static void read_inputs(linker *l, walk *w) {
    builder *b = w->b;
    uint32_t count, numbers;
    const vertex_input *inputs = list_inputs(l, &count, &numbers);
    const uint32_t corners = w->m->geometry.input_corners;
    kt_uniform *field = KT_GLSL_KEEP(l->job, kt_uniform, 1);
    *field = (kt_uniform){"vertices", KT_UNIFORM_UINT, 0, corners * numbers};
    l->program->plain.shader.record = (kt_layout){field, 1, 4 * corners * numbers};
    const ref primitive = kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_INSTANCE_INDEX);
    const ref start = OP2(INT_MUL, primitive, BITS(corners * numbers));
    for (const vertex_input *input = inputs; input < inputs + count; input++) {
        for (uint32_t at = 0; at < corners * input->leaf.type->size; at++) {
            const uint32_t corner = at % corners, part = at / corners;
            w->path->slots[input->leaf.first + corner * input->stride + part] = kt_glsl_derive(
                b, KT_GLSL_GATHER,
                KT_GLSL_FIRST_LIGHT_WORD + corner * numbers + input->place + part, &start, 1);
        }
    }
    const ref each = kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, l->primitives);
    for (const entry *e = w->m->globals; e; e = e->next) {
        if (e->storage == SpvStorageClassInput && e->is.builtin == SpvBuiltInPrimitiveId + 1) {
            w->path->slots[e->slot] =
                OP2(INT_SUB, primitive, OP2(INT_MUL, OP2(UINT_DIV, primitive, each), each));
        }
    }
}

static emitter make_room(module *m, ports outputs) {
    uint32_t *kept = KT_GLSL_NEW(m->job, uint32_t, m->global_slots), count = 0;
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        for (uint32_t at = 0; at < leaf->type->size; at++) {
            kept[count++] = leaf->first + at;
        }
    }
    const kt_glsl_leaf *layer = layer_of(outputs);
    return (emitter){.first = kt_glsl_add_slots(m, &m->global_slots, KEPT_OUTPUTS + count),
                     .count = KEPT_OUTPUTS + count,
                     .outputs = kept,
                     .layer = layer ? layer->first + 1 : 0};
}

// A strip's odd triangles swap the two corners that do not provoke.
static void choose_vertex(const linker *l, walk *w) {
    builder *b = w->b;
    emitter *e = &w->emitter;
    const uint32_t corners = w->m->geometry.output_corners;
    const ref vertex = kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_VERTEX_INDEX);
    ref *own = &w->path->slots[e->first];
    for (uint32_t at = 0; at < e->count; at++) {
        own[at] = ZERO;
    }
    own[WANTED_IN_STRIP] = OP2(UINT_DIV, vertex, BITS(corners));
    e->odd_corner = e->corner =
        OP2(INT_SUB, vertex, OP2(INT_MUL, own[WANTED_IN_STRIP], BITS(corners)));
    if (corners == 3) {
        const ref last_provokes =
            OP2(INT_EQUAL, kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, l->first_provokes), ZERO);
        const ref stays = OP2(INT_EQUAL, e->corner, SELECT(last_provokes, BITS(2), ZERO));
        e->odd_corner =
            SELECT(stays, e->corner, OP2(XOR, e->corner, SELECT(last_provokes, BITS(1), BITS(3))));
    }
}

walk *kt_glsl_walk_geometry(linker *l, const ref **result) {
    module *m = l->geometry;
    const ports outputs = kt_glsl_ports_of(m, SpvStorageClassOutput);
    const emitter e = make_room(m, outputs);
    walk *w = kt_glsl_begin_stage(l, m);
    builder *b = w->b;
    w->emitter = e;
    read_inputs(l, w);
    choose_vertex(l, w);
    ref *slots = KT_GLSL_NEW(l->job, ref, m->global_slots);
    memcpy(slots, kt_glsl_walk_stage(w), m->global_slots * sizeof *slots);
    const ref *own = &slots[e.first];
    for (uint32_t at = KEPT_OUTPUTS; at < e.count; at++) {
        ref *slot = &slots[e.outputs[at - KEPT_OUTPUTS]];
        *slot = *slot == KT_GLSL_NEVER_SET ? *slot : own[at];
    }
    const ref layer = kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, l->layer);
    const ref is_elsewhere =
        OP2(AND_NOT, NOT(OP2(INT_EQUAL, own[KEPT_LAYER], layer)), OP2(INT_LESS, layer, ZERO));
    l->is_gap = OP2(OR, NOT(own[IS_COMPLETE]), is_elsewhere);
    *result = slots;
    return w;
}
