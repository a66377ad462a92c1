// EmitVertex() and EndPrimitive(). The wanted vertex is overwritten until its primitive is
// complete.
#include "walk.h"

static void emit_vertex(walk *w, ref *own, uint32_t corners) {
    builder *b = w->b;
    const emitter *e = &w->emitter;
    const ref *slots = w->path->slots, wanted = own[WANTED_IN_STRIP];
    const ref is_even = OP2(INT_EQUAL, OP2(AND, wanted, BITS(1)), ZERO);
    const ref place = OP2(INT_ADD, wanted, SELECT(is_even, e->corner, e->odd_corner));
    const ref takes = OP2(AND_NOT, OP2(INT_EQUAL, own[STRIP_LENGTH], place), own[IS_COMPLETE]);
    for (uint32_t at = KEPT_OUTPUTS; at < e->count; at++) {
        const ref given = slots[e->outputs[at - KEPT_OUTPUTS]];
        own[at] = given == KT_GLSL_NEVER_SET ? own[at] : SELECT(takes, given, own[at]);
    }
    if (e->layer && slots[e->layer - 1] != KT_GLSL_NEVER_SET) {
        own[KEPT_LAYER] = SELECT(own[IS_COMPLETE], own[KEPT_LAYER], slots[e->layer - 1]);
    }
    own[STRIP_LENGTH] = OP2(INT_ADD, own[STRIP_LENGTH], BITS(1));
    const ref completes = OP2(INT_EQUAL, own[STRIP_LENGTH], OP2(INT_ADD, wanted, BITS(corners)));
    const ref has_room = OP2(INT_LESS, own[EMITTED], BITS(w->m->geometry.max_vertices));
    own[EMITTED] = OP2(INT_ADD, own[EMITTED], BITS(1));
    own[IS_COMPLETE] = OP2(OR, own[IS_COMPLETE], OP2(AND, completes, has_room));
}

static void end_strip(builder *b, ref *own, uint32_t corners) {
    const ref made = OP2(INT_SUB, own[STRIP_LENGTH], BITS(corners - 1));
    own[WANTED_IN_STRIP] =
        OP2(INT_SUB, own[WANTED_IN_STRIP], SELECT(OP2(INT_LESS, ZERO, made), made, ZERO));
    own[STRIP_LENGTH] = ZERO;
}

bool kt_glsl_walk_emit(walk *w, instruction in) {
    if (!w->m->is_geometry || (in.opcode != SpvOpEmitVertex && in.opcode != SpvOpEndPrimitive)) {
        return false;
    }
    ref *own = &w->path->slots[w->emitter.first];
    if (in.opcode == SpvOpEmitVertex) {
        emit_vertex(w, own, w->m->geometry.output_corners);
    } else {
        end_strip(w->b, own, w->m->geometry.output_corners);
    }
    return true;
}
