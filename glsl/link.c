// Connects a stage's inputs and outputs: to the pipeline, and to the other stage's.
#include "link.h"

#include <stdlib.h>
#include <string.h>

static const kt_glsl_binding old_attributes[] = {
    {"gl_Vertex", KT_POSITION}, {"gl_Normal", KT_NORMAL},      {"gl_MultiTexCoord0", KT_UV},
    {"gl_Color", KT_COLOR},     {"gl_MultiTexCoord1", KT_UV2}, {NULL, 0}};

ports kt_glsl_ports_of(const module *m, SpvStorageClass storage) {
    ports all = {KT_GLSL_NEW(m->job, kt_glsl_leaf, m->global_slots), 0};
    for (const entry *e = m->globals; e; e = e->next) {
        const bool is_varying = storage == SpvStorageClassOutput && m->ir->stage == KT_GLSL_VERTEX;
        if (e->storage == storage && (e->first_use || is_varying)) {
            const kt_glsl_type *type = e->type->element;

            uint32_t count;
            const kt_glsl_leaf *own = kt_glsl_leaves(
                m->job, (kt_glsl_leaf){kt_glsl_name_of_port(e, type), type, e->slot, e->is},
                &count);
            memcpy(all.leaves + all.count, own, count * sizeof *own);
            all.count += count;
        }
    }
    return all;
}

// How many leaves from this one on are parts of one array or matrix, and its name.
static uint32_t run_of(kt_glsl_job *job, const kt_glsl_leaf *leaf, const kt_glsl_leaf *end,
                       const char **name) {
    const size_t length = strcspn(leaf->name, "[");
    *name = kt_glsl_text(job, "%.*s", (int)length, leaf->name);
    uint32_t count = 1;
    while (leaf + count < end && leaf->name[length] &&
           strncmp(leaf[count].name, leaf->name, length + 1) == 0) {
        count++;
    }
    return count;
}

// Gives each leaf a location: its own, a bound one, or the lowest that is free.
static kt_glsl_port *locate(kt_glsl_job *job, ports all, const kt_glsl_binding *bindings,
                            uint32_t limit, uint32_t *port_count) {
    kt_glsl_port *located = NULL;
    uint64_t taken = 0;
    for (int takes_free = 0; takes_free < 2; takes_free++) {
        uint32_t count;
        for (kt_glsl_leaf *leaf = all.leaves; leaf < all.leaves + all.count; leaf += count) {
            const char *name;
            count = run_of(job, leaf, all.leaves + all.count, &name);
            const kt_glsl_binding *bound = kt_glsl_binding_of(bindings, name);
            bound = bound ? bound : kt_glsl_binding_of(old_attributes, name);
            const bool is_free = !leaf->is.location && !bound;
            if (leaf->is.builtin || is_free != takes_free) {
                continue;
            }
            uint32_t first = is_free             ? 0
                             : leaf->is.location ? leaf->is.location - 1
                                                 : bound->number;
            const bool is_second =
                leaf->is.second_source ? first == 0 : first == KT_GLSL_SECOND_SOURCE;
            first = is_second ? 1 : first;
            while (is_free && count <= limit && taken >> first & ((1U << count) - 1)) {
                first++;
            }
            if (first >= limit || count > limit - first) {
                kt_glsl_fail(job, "%s has no location within the limit of %u", name, limit);
            }
            if (job->ir->stage == KT_GLSL_FRAGMENT && taken >> first & ((1U << count) - 1)) {
                kt_glsl_fail(job, "%s has the location of another output", name);
            }
            for (uint32_t index = 0; index < count; index++) {
                taken |= 1U << (first + index);
                leaf[index].is.location = first + index + 1;
                KT_GLSL_APPEND(job, located, *port_count) =
                    (kt_glsl_port){leaf[index].name, kt_glsl_uniform_type(leaf[index].type),
                                   first + index, is_second};
            }
        }
    }
    return located;
}

walk *kt_glsl_begin_stage(linker *l, module *m) {
    kt_glsl_job *job = l->job;
    job->ir = m->ir;
    job->line = 0;
    walk *w = KT_GLSL_NEW(job, walk, 1);
    w->b = &w->builder;
    w->job = job;
    w->m = m;
    w->uniforms = &l->uniforms;
    w->flips = l->flips;
    w->top = m->global_slots;
    w->path = kt_glsl_take(job, &job->temporary, 1, sizeof(path) + m->slot_count * sizeof(ref));
    w->path->mask = YES;
    builder *b = w->b;
    kt_glsl_begin_ir(b, job, m->ir);
    (void)kt_glsl_add_scope(w, m->main->name, 0, ZERO);
    for (entry *e = m->globals; e; e = e->next) {
        const kt_glsl_type *type = e->type->element;
        const bool has_slots = !is_uniform_storage(e->storage);
        if (has_slots && e->name && (*e->name || type->kind == KT_GLSL_STRUCT)) {
            e->shown = KT_GLSL_KEEP(job, kt_glsl_variable, 1);
            *e->shown = (kt_glsl_variable){e->name, type, .relaxed = e->is.relaxed};
        }
        e->pointer = kt_glsl_point_at(w, e, e->slot);
        for (uint32_t at = 0; has_slots && at < type->size; at++) {
            w->path->slots[e->slot + at] = e->constant ? BITS(e->constant[at]) : KT_GLSL_NEVER_SET;
        }
    }
    return w;
}

const ref *kt_glsl_walk_stage(walk *w) {
    const module *m = w->m;
    w->job->line = m->main->line;
    for (const entry *e = m->globals; e; e = e->next) {
        if (e->shown && e->first_use && (e->storage == SpvStorageClassInput || e->constant)) {
            kt_glsl_report(w, e->pointer, &w->path->slots[e->slot]);
        }
    }
    const path *start = kt_glsl_copy_path(w, w->path);
    kt_glsl_walk_main(w);
    w->job->line = 0;
    return (w->path ? w->path : start)->slots;
}

static ref builtin_input(const linker *l, walk *w, const kt_glsl_leaf *leaf, uint32_t at) {
    builder *b = w->b;
    const uint32_t builtin = leaf->is.builtin - 1;
    const bool is_vertex = b->ir->stage == KT_GLSL_VERTEX;
    if (is_vertex && (builtin == SpvBuiltInVertexId || builtin == SpvBuiltInVertexIndex)) {
        return kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_VERTEX_INDEX);
    }
    if (is_vertex && (builtin == SpvBuiltInInstanceId || builtin == SpvBuiltInInstanceIndex)) {
        return kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_INSTANCE_INDEX);
    }
    if (!is_vertex && builtin == SpvBuiltInFrontFacing) {
        return kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_FRONT_FACING);
    }
    if (!is_vertex && builtin == SpvBuiltInPrimitiveId) {
        return kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_PRIMITIVE);
    }
    if (!is_vertex && builtin == SpvBuiltInPointCoord) {
        return kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_POINT_X + at % 2);
    }
    if (is_vertex || builtin != SpvBuiltInFragCoord) {
        kt_glsl_fail(l->job, "Karat has no input %s (SPIR-V built-in %u)", leaf->name, builtin);
    }
    ref own = kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_COLUMN + at);
    if (at == 1 && l->height) {
        own = OP2(SUB, kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, l->height - 1), own);
    }
    return at < 2 && w->m->integer_centres ? OP2(SUB, own, FLOAT(0.5f)) : own;
}

// --- The fragment stage --------------------------------------------------------------------------

// The pipeline differentiates a shader's first varyings, so those that need it come first.
static void place_varyings(linker *l, kt_glsl_ir *ir, uint32_t slot_count) {
    kt_shader *shader = &l->program->plain.shader;
    kt_glsl_runner *runner = &l->program->plain.runner;
    bool *has_gradient = KT_GLSL_NEW(l->job, bool, slot_count), derives_anything = false;
    for (const kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        if (op->code == KT_GLSL_GRADIENT) {
            has_gradient[op->number / 2] = true;
        }
        derives_anything |= op->code == KT_GLSL_DDX || op->code == KT_GLSL_DDY;
        shader->discards |= op->code == KT_GLSL_DISCARD;
    }
    kt_varying *names = KT_GLSL_KEEP(l->job, kt_varying, l->varyings.count + 1);
    shader->varyings = names;
    l->places = KT_GLSL_NEW(l->job, uint32_t, slot_count);
    for (uint32_t at = 0, count = l->varyings.count; at < 2 * count; at++) {
        const kt_glsl_leaf *leaf = &l->varyings.leaves[at < count ? at : at - count];
        const uint32_t size = leaf->type->size, first = runner->varying_count;
        const bool is_derived = memchr(has_gradient + leaf->first, true, size);
        if (leaf->is.builtin || is_derived != (at < count)) {
            continue;
        }
        runner->varying_count += size;
        if (runner->varying_count > KT_MAX_VARYINGS) {
            kt_glsl_fail(l->job, "with %s, the varyings pass the limit of %d numbers", leaf->name,
                         KT_MAX_VARYINGS);
        }
        *names++ = (kt_varying){leaf->name, first, size};
        runner->derives = is_derived ? (int32_t)runner->varying_count : runner->derives;
        for (uint32_t index = 0; index < size; index++) {
            l->places[leaf->first + index] = first + index;
            shader->flat |= (uint64_t)leaf->is.flat << (first + index);
            shader->centroid |= (uint64_t)(leaf->is.centroid && !leaf->is.flat) << (first + index);
            shader->noperspective |= (uint64_t)(leaf->is.noperspective && !leaf->is.flat)
                                     << (first + index);
        }
    }
    runner->derives = derives_anything ? KT_DERIVES_ANYTHING : runner->derives;
    for (kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        op->number = op->code == KT_GLSL_INPUT      ? l->places[op->number]
                     : op->code == KT_GLSL_GRADIENT ? 2 * l->places[op->number / 2] + op->number % 2
                                                    : op->number;
    }
}

static ref color_channel(const linker *l, builder *b, const kt_glsl_leaf *leaf, const ref *slots,
                         uint32_t at) {
    const kt_uniform_type scalar = leaf->type->scalar;
    const bool keeps_bits = l->desc->keeps_integers && scalar != KT_UNIFORM_FLOAT;
    if (at >= leaf->type->size) {
        return at < 3 ? ZERO : keeps_bits ? BITS(1) : FLOAT(1.0f);
    }
    const ref own = slots[leaf->first + at];
    return keeps_bits || scalar == KT_UNIFORM_FLOAT ? own
           : scalar == KT_UNIFORM_INT               ? OP1(FROM_INT, own)
                                                    : OP1(FROM_UINT, own);
}

// The first colour is always given, as zeros if need be.
static void give_colors(linker *l, builder *b, ports outputs, const ref *slots) {
    kt_shader *shader = &l->program->plain.shader;
    const kt_glsl_leaf *sources[KT_MAX_COLORS] = {NULL};
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        const bool is_shared = strcmp(leaf->name, "gl_FragColor") == 0;
        const uint32_t target = is_shared ? 0 : leaf->is.location - 1 - l->desc->output;
        if (!leaf->is.builtin && target < KT_MAX_COLORS) {
            sources[target] = leaf;
            shader->outputs |= (uint8_t)(1U << target);
            shader->broadcasts |= is_shared;
        }
    }
    for (uint32_t target = 0; target < KT_MAX_COLORS; target++) {
        for (uint32_t at = 0; (target == 0 || sources[target]) && at < 4; at++) {
            give(b, target ? KT_GLSL_MORE_COLORS + 4 * (target - 1) + at : at,
                 sources[target] ? color_channel(l, b, sources[target], slots, at) : ZERO);
        }
    }
}

// Adds a varying for each clip distance of the stage before, unless the shader reads it anyway.
static ports fragment_inputs(const linker *l, module *m, const module *before) {
    const ports own = kt_glsl_ports_of(m, SpvStorageClassInput);
    const ports given =
        before->has_clip_distances ? kt_glsl_ports_of(before, SpvStorageClassOutput) : (ports){0};
    ports all = {KT_GLSL_NEW(l->job, kt_glsl_leaf, own.count + given.count), 0};
    uint32_t distances = 0, read = 0;
    for (const kt_glsl_leaf *leaf = own.leaves; leaf < own.leaves + own.count; leaf++) {
        const bool is_distance = is_builtin(leaf, SpvBuiltInClipDistance);
        all.leaves[all.count] = *leaf;
        all.leaves[all.count++].is.builtin =
            is_distance || (l->geometry && is_builtin(leaf, SpvBuiltInPrimitiveId))
                ? 0
                : leaf->is.builtin;
        read += is_distance;
    }
    for (uint32_t index = 0; index < given.count; index++) {
        const kt_glsl_leaf *leaf = &given.leaves[index];
        if (is_builtin(leaf, SpvBuiltInClipDistance) && distances++ >= read) {
            all.leaves[all.count++] =
                (kt_glsl_leaf){kt_glsl_text(l->job, "gl_ClipDistance[%u]", distances - 1),
                               leaf->type,
                               kt_glsl_add_slots(m, &m->global_slots, 1),
                               {0}};
        }
    }
    return all;
}

static void list_clip_distances(const linker *l) {
    kt_shader *shader = &l->program->plain.shader;
    for (uint32_t index = 0; index < l->varyings.count; index++) {
        const kt_glsl_leaf *leaf = &l->varyings.leaves[index];
        if (strncmp(leaf->name, "gl_ClipDistance[", strlen("gl_ClipDistance[")) == 0 &&
            shader->clip_count < sizeof shader->clip_distances) {
            shader->clip_distances[shader->clip_count++] = (uint8_t)l->places[leaf->first];
        }
    }
}

static void link_fragment(linker *l, module *m, const module *before) {
    const ports inputs = fragment_inputs(l, m, before);
    walk *w = kt_glsl_begin_stage(l, m);
    builder *b = w->b;
    bool *is_flat = KT_GLSL_NEW(l->job, bool, m->global_slots);
    w->is_flat = is_flat;
    l->varyings = inputs;
    for (uint32_t index = 0; index < l->varyings.count; index++) {
        kt_glsl_leaf *leaf = &l->varyings.leaves[index];
        leaf->is.flat |= leaf->type->scalar != KT_UNIFORM_FLOAT;
        for (uint32_t at = 0, slot = leaf->first; at < leaf->type->size; at++, slot++) {
            is_flat[slot] = leaf->is.flat;
            w->path->slots[slot] = leaf->is.builtin ? builtin_input(l, w, leaf, at)
                                                    : kt_glsl_leaf_op(b, KT_GLSL_INPUT, slot);
        }
    }
    const ports outputs = kt_glsl_ports_of(m, SpvStorageClassOutput);
    kt_glsl_interface *interface = &l->program->interface;
    interface->outputs =
        locate(l->job, outputs, l->desc->outputs, KT_GLSL_MAX_OUTPUTS, &interface->output_count);
    const kt_glsl_leaf *depth = NULL;
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        if (leaf->is.builtin == SpvBuiltInFragDepth + 1) {
            depth = leaf;
            w->path->slots[leaf->first] = kt_glsl_leaf_op(b, KT_GLSL_BUILTIN, KT_GLSL_Z);
        } else if (leaf->is.builtin) {
            kt_glsl_fail(l->job, "Karat has no output %s", leaf->name);
        }
    }
    const ref *slots = kt_glsl_walk_stage(w);
    give_colors(l, b, outputs, slots);
    if (depth) {
        give(b, KT_GLSL_DEPTH, slots[depth->first]);
        l->program->plain.shader.writes_depth = true;
    }
    place_varyings(l, m->ir, m->global_slots);
    if (before->has_clip_distances) {
        list_clip_distances(l);
    }
}

// --- The vertex stage ----------------------------------------------------------------------------

// GLSL's own variables are loose in some versions and stages, and in a block in others.
static const char *without_own_block(const char *name) {
    const char *dot = strchr(name, '.');
    return dot && strncmp(dot + 1, "gl_", 3) == 0 ? dot + 1 : name;
}

// Both sides of an old colour must be interpolated as the fragment shader says.
static void check_old_color(const linker *l, const kt_glsl_leaf *wanted, ports outputs) {
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        const char *name = without_own_block(leaf->name);
        const size_t side = strncmp(name, "gl_Front", 8) == 0  ? 8
                            : strncmp(name, "gl_Back", 7) == 0 ? 7
                                                               : 0;
        if (side && strcmp(name + side, without_own_block(wanted->name) + 3) == 0 &&
            (leaf->is.flat != wanted->is.flat ||
             leaf->is.noperspective != wanted->is.noperspective)) {
            kt_glsl_fail(l->job, "%s is not interpolated as %s is", leaf->name, wanted->name);
        }
    }
}

static bool is_old_color(const kt_glsl_leaf *leaf) {
    const char *name = without_own_block(leaf->name);
    return strcmp(name, "gl_Color") == 0 || strcmp(name, "gl_SecondaryColor") == 0;
}

const kt_glsl_leaf *kt_glsl_source_of(const linker *l, const kt_glsl_leaf *wanted, ports outputs) {
    const char *own = without_own_block(wanted->name);
    const char *name = strcmp(own, "gl_Color") == 0            ? "gl_FrontColor"
                       : strcmp(own, "gl_SecondaryColor") == 0 ? "gl_FrontSecondaryColor"
                                                               : own;
    const bool is_own = strncmp(name, "gl_", 3) == 0;
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        const bool by_location = leaf->is.location && wanted->is.location;
        if ((leaf->is.builtin && !is_own) ||
            (by_location ? leaf->is.location != wanted->is.location
                         : strcmp(without_own_block(leaf->name), name) != 0)) {
            continue;
        }
        if (leaf->type->scalar != wanted->type->scalar || leaf->type->size < wanted->type->size ||
            (!by_location && leaf->type->size != wanted->type->size)) {
            kt_glsl_fail(l->job, "the input %s has another type in the vertex shader", name);
        }
        if (!by_location && !l->desc->relaxed && leaf->type->scalar == KT_UNIFORM_FLOAT &&
            leaf->is.flat != wanted->is.flat) {
            kt_glsl_fail(l->job, "the input %s is flat in only one of the shaders", name);
        }
        return leaf;
    }
    if (!is_own) {
        kt_glsl_fail(l->job, "the input %s is no output of the vertex shader", name);
    }
    return NULL;
}

static void give_vertex(linker *l, builder *b, ports outputs, const ref *slots) {
    ref position[4] = {ZERO, ZERO, ZERO, ZERO};
    for (const kt_glsl_leaf *leaf = outputs.leaves; leaf < outputs.leaves + outputs.count; leaf++) {
        const bool is_written = slots[leaf->first] != KT_GLSL_NEVER_SET;
        if (leaf->is.builtin == SpvBuiltInPosition + 1) {
            memcpy(position, slots + leaf->first, leaf->type->size * sizeof *slots);
        } else if (leaf->is.builtin == SpvBuiltInPointSize + 1 && is_written) {
            give(b, KT_GLSL_POINT_SIZE, slots[leaf->first]);
            l->program->sizes_points = true;
        } else if (leaf->is.builtin && is_written && !is_builtin(leaf, SpvBuiltInClipDistance) &&
                   !(l->geometry && (is_builtin(leaf, SpvBuiltInLayer) ||
                                     is_builtin(leaf, SpvBuiltInPrimitiveId)))) {
            kt_glsl_fail(l->job, "Karat has no output %s", leaf->name);
        }
    }
    position[3] = l->is_gap == NO ? position[3] : SELECT(l->is_gap, BITS(KT_GAP), position[3]);
    for (uint32_t at = 0; at < 4; at++) {
        give(b, at, position[at]);
    }
}

static void give_varyings(linker *l, builder *b, ports outputs, const ref *slots) {
    l->job->ir = &l->program->irs[KT_GLSL_FRAGMENT];
    for (uint32_t index = 0; index < l->varyings.count; index++) {
        const kt_glsl_leaf *wanted = &l->varyings.leaves[index];
        const kt_glsl_leaf *leaf =
            wanted->is.builtin ? NULL : kt_glsl_source_of(l, wanted, outputs);
        if (is_old_color(wanted) && !l->desc->relaxed) {
            check_old_color(l, wanted, outputs);
        }
        for (uint32_t at = 0; !wanted->is.builtin && at < wanted->type->size; at++) {
            const ref own = leaf ? slots[leaf->first + at] : ZERO;
            give(b, KT_GLSL_FIRST_VARYING + l->places[wanted->first + at],
                 is_old_color(wanted) ? OP2(MIN, OP2(MAX, own, ZERO), FLOAT(1.0f)) : own);
        }
    }
}

// Follows subscripts and members, and returns whether all of them exist.
static bool follow_path(const char *rest, kt_glsl_part *part) {
    while (*rest) {
        const kt_glsl_type *type = part->type;
        const size_t length =
            *rest == '[' ? strspn(rest + 1, "0123456789") : strcspn(rest + 1, ".[");
        unsigned long index = 0;
        if (*rest == '[' && type->kind == KT_GLSL_ARRAY && length && rest[1 + length] == ']') {
            index = strtoul(++rest, NULL, 10);
        } else if (*rest == '.' && type->is.block) {
            while (index < type->count &&
                   (strncmp(type->members[index].name, rest + 1, length) != 0 ||
                    type->members[index].name[length])) {
                index++;
            }
        } else {
            return false;
        }
        if (index >= type->count) {
            return false;
        }
        const uint32_t first = part->offset;
        *part = kt_glsl_part_of(type, (kt_glsl_packing){0}, (uint32_t)index);
        part->offset += first;
        rest += 1 + length;
    }
    return true;
}

// An output or a part of one, whose offset is its first slot.
static kt_glsl_part find_captured(linker *l, const module *m, const char *name) {
    for (const entry *e = m->globals; e; e = e->next) {
        kt_glsl_part part = {e->type->element, .offset = e->slot};
        const bool is_bare = part.type->is.block && (!e->name || !*e->name);
        const char *own = kt_glsl_name_of_port(e, part.type);
        if (e->storage == SpvStorageClassOutput &&
            (is_bare ? follow_path(kt_glsl_text(l->job, ".%s", name), &part)
                     : strncmp(own, name, strlen(own)) == 0 &&
                           follow_path(name + strlen(own), &part))) {
            return part;
        }
    }
    kt_glsl_fail(l->job, "%s is captured, but is no output of the vertex shader", name);
}

// A NaN is captured as the one that every CPU makes alike.
static void give_captured(linker *l, builder *b, const module *m, const ref *slots) {
    kt_glsl_program *program = l->program;
    kt_glsl_capture *captures = NULL;
    l->job->ir = m->ir;
    for (const char *const *name = l->desc->captured; name && *name; name++) {
        const kt_glsl_part part = find_captured(l, m, *name);
        const kt_glsl_type *type = part.type;
        const uint32_t slot = part.offset;
        const kt_glsl_type *element = type->kind == KT_GLSL_ARRAY ? type->element : type;
        const uint32_t first = program->plain.runner.varying_count + program->captured_count;
        if (element->kind > KT_GLSL_MATRIX) {
            kt_glsl_fail(l->job, "%s is captured, but is no number, vector or matrix", *name);
        }
        program->captured_count += type->size;
        if (program->captured_count > KT_MAX_VARYINGS) {
            kt_glsl_fail(l->job, "with %s, what is captured passes the limit of %d numbers", *name,
                         KT_MAX_VARYINGS);
        }
        KT_GLSL_APPEND(l->job, captures, program->interface.capture_count) =
            (kt_glsl_capture){kt_glsl_text(l->job, "%s", *name), kt_glsl_uniform_type(element),
                              type->size / element->size, 4 + first, type->size};
        for (uint32_t at = 0; at < type->size; at++) {
            give(b, KT_GLSL_FIRST_VARYING + first + at,
                 element->scalar == KT_UNIFORM_FLOAT ? OP1(TO_BITS, slots[slot + at])
                                                     : slots[slot + at]);
        }
    }
    program->interface.captures = captures;
}

static void link_vertex(linker *l, module *m) {
    walk *w = kt_glsl_begin_stage(l, m);
    builder *b = w->b;
    const ports inputs = kt_glsl_ports_of(m, SpvStorageClassInput);
    kt_glsl_interface *interface = &l->program->interface;
    interface->attributes = locate(l->job, inputs, l->desc->attributes, KT_ATTRIBUTE_COUNT,
                                   &interface->attribute_count);
    for (const kt_glsl_leaf *leaf = inputs.leaves; leaf < inputs.leaves + inputs.count; leaf++) {
        for (uint32_t at = 0; at < leaf->type->size; at++) {
            ref *slot = &w->path->slots[leaf->first + at];
            if (leaf->is.builtin) {
                *slot = builtin_input(l, w, leaf, at);
                continue;
            }
            const uint32_t attribute = leaf->is.location - 1;
            const ref own = kt_glsl_leaf_op(b, KT_GLSL_INPUT, 4 * attribute + at);
            l->program->attribute_bits |= 1U << attribute;
            *slot = leaf->type->scalar == KT_UNIFORM_FLOAT || l->desc->keeps_integers ? own
                    : leaf->type->scalar == KT_UNIFORM_INT ? OP1(TO_INT, own)
                                                           : OP1(TO_UINT, own);
        }
    }
    const ref *slots = kt_glsl_walk_stage(w);
    const ports outputs = kt_glsl_ports_of(m, SpvStorageClassOutput);
    give_vertex(l, b, outputs, slots);
    if (l->geometry) {
        kt_glsl_give_geometry_inputs(l, b, outputs, slots);
    } else {
        give_varyings(l, b, outputs, slots);
        give_captured(l, b, m, slots);
    }
}

static void link_geometry(linker *l, const module *m) {
    const ref *slots;
    builder *b = kt_glsl_walk_geometry(l, &slots)->b;
    const ports outputs = kt_glsl_ports_of(m, SpvStorageClassOutput);
    give_vertex(l, b, outputs, slots);
    give_varyings(l, b, outputs, slots);
    give_captured(l, b, m, slots);
}

// Both halves declare the same, in the same order.
static void declare_uniforms(linker *l, const module *vertex, const module *fragment) {
    const module *const modules[] = {vertex, l->geometry, fragment};
    for (size_t index = 0; index < 3; index++) {
        if (modules[index]) {
            l->job->ir = modules[index]->ir;
            kt_glsl_declare_uniforms(&l->uniforms, modules[index]);
        }
    }
    kt_glsl_check_agreement(l, l->geometry ? l->geometry : vertex, fragment);
    if (l->geometry) {
        kt_glsl_check_agreement(l, vertex, l->geometry);
        kt_glsl_declare_geometry(l);
    }
}

void kt_glsl_link_stages(kt_glsl_program *program, const kt_glsl_desc *desc,
                         module modules[KT_GLSL_STAGE_COUNT], module *partner) {
    module *vertex = &modules[KT_GLSL_VERTEX], *fragment = &modules[KT_GLSL_FRAGMENT];
    linker l = {fragment->job,
                program,
                desc,
                {.job = fragment->job},
                .flips = desc->top_row_first != fragment->origin_upper_left};
    l.geometry = vertex->is_geometry ? vertex : partner->is_geometry ? partner : NULL;
    declare_uniforms(&l, vertex->is_geometry ? partner : vertex, fragment);
    for (const entry *e = fragment->globals; l.flips && e; e = e->next) {
        if (e->first_use && e->is.builtin == SpvBuiltInFragCoord + 1) {
            l.height = kt_glsl_declare_height(&l.uniforms) + 1;
        }
    }
    kt_glsl_describe_uniforms(&l.uniforms, desc->samplers, &program->interface,
                              &program->plain.shader.uniforms);
    program->plain.runner.uniform_words = l.uniforms.word_count;
    program->plain.shader.record =
        l.uniforms.takes_lights ? kt_shader_surface.record : (kt_layout){0};
    program->takes_transform = l.uniforms.takes_transform || !vertex->words;
    program->interface.geometry = l.geometry ? l.geometry->geometry : (kt_glsl_geometry){0};
    if (partner->is_geometry) {
        give_colors(&l, kt_glsl_begin_stage(&l, fragment)->b, (ports){0}, NULL);
    } else {
        link_fragment(&l, fragment, vertex);
    }
    program->has_vertex_stage = vertex->words;
    if (vertex->is_geometry) {
        link_geometry(&l, vertex);
    } else if (vertex->words) {
        link_vertex(&l, vertex);
    } else if (program->plain.runner.varying_count) {
        kt_glsl_fail(l.job, "the input %s needs a vertex shader",
                     program->plain.shader.varyings->name);
    }
}
