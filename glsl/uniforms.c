#include "uniforms.h"

#include "types.h"

#include <string.h>

typedef struct uniform_root {
    const char *name; // a block's own, not that of its instance
    const kt_glsl_type *type;
    const uint32_t *initial;
    uint32_t word;
    bool is_block, has_instance, used;
    bool in_vertex, in_fragment, in_geometry, is_text;
    kt_glsl_qualifiers is;
} root;

static const kt_glsl_type *without_arrays(const kt_glsl_type *type) {
    return type->kind == KT_GLSL_ARRAY ? without_arrays(type->element) : type;
}

bool kt_glsl_is_block(const entry *variable) {
    return without_arrays(variable->type->element)->is.block;
}

const kt_glsl_binding *kt_glsl_binding_of(const kt_glsl_binding *list, const char *name) {
    for (; list && list->name; list++) {
        if (strcmp(list->name, name) == 0) {
            return list;
        }
    }
    return NULL;
}

// Only text tells lowp from mediump.
static bool is_one_precision(kt_glsl_qualifiers a, kt_glsl_qualifiers b, bool is_text) {
    return a.relaxed == b.relaxed && (!is_text || !a.relaxed || a.lowp == b.lowp);
}

// The types are the same.
static bool have_one_precision(kt_glsl_member a, kt_glsl_member b, bool is_text) {
    const kt_glsl_type *type = without_arrays(a.type), *other = without_arrays(b.type);
    bool agree = type->kind > KT_GLSL_MATRIX || is_one_precision(a.is, b.is, is_text);
    for (uint32_t index = 0; other->kind == KT_GLSL_STRUCT && index < other->count; index++) {
        agree &= have_one_precision(type->members[index], other->members[index], is_text);
    }
    return agree;
}

// What the two declarations of one name differ in, or NULL.
static const char *difference_of(const root *a, const root *b) {
    if (!kt_glsl_same_type(a->type, b->type)) {
        return "type";
    }
    const bool is_text = a->is_text && b->is_text;
    if (a->is_block) {
        const kt_glsl_qualifiers *own = &without_arrays(a->type)->is,
                                 *other = &without_arrays(b->type)->is;
        return is_text && (own->shared != other->shared || own->packed != other->packed) ? "layout"
                                                                                         : NULL;
    }
    return a->used && b->used &&
                   !have_one_precision((kt_glsl_member){.type = a->type, .is = a->is},
                                       (kt_glsl_member){.type = b->type, .is = b->is}, is_text)
               ? "precision"
               : NULL;
}

static uint32_t declare(kt_glsl_uniforms *u, root fresh) {
    kt_glsl_spend(u->job, u->root_count + 32 * (size_t)fresh.type->size);
    for (uint32_t index = 0; index < u->root_count; index++) {
        root *old = &u->roots[index];
        if (old->is_block == fresh.is_block && strcmp(old->name, fresh.name) == 0) {
            const char *difference = difference_of(old, &fresh);
            if (difference) {
                kt_glsl_fail(u->job, "the uniform %s has another %s in the vertex shader",
                             fresh.name, difference);
            }
            old->used |= fresh.used;
            old->in_fragment |= fresh.in_fragment;
            old->in_geometry |= fresh.in_geometry;
            old->initial = old->initial ? old->initial : fresh.initial;
            return old->word;
        }
    }
    fresh.word = fresh.is_block ? (u->word_count + 3) & ~3U : u->word_count;
    u->word_count =
        fresh.word + kt_glsl_extent(fresh.type, (kt_glsl_packing){.in_block = fresh.is_block});
    if (u->word_count > KT_GLSL_MAX_UNIFORM_BYTES / 4) {
        kt_glsl_fail(u->job, "with %s, the uniforms pass the limit of %d bytes", fresh.name,
                     KT_GLSL_MAX_UNIFORM_BYTES);
    }
    KT_GLSL_APPEND(u->job, u->roots, u->root_count) = fresh;
    return fresh.word;
}

static const kt_glsl_binding draw_words[] = {{KT_GLSL_TRANSFORM, KT_GLSL_TRANSFORM_WORD},
                                             {"kt_light_count", KT_GLSL_LIGHT_COUNT_WORD},
                                             {"kt_light_words", KT_GLSL_FIRST_LIGHT_WORD},
                                             {NULL, 0}};

uint32_t kt_glsl_draw_word(const kt_draw *draw, uint32_t word) {
    const kt_shader *shader = draw->shader;
    uint32_t bits = 0;
    if (word >= KT_GLSL_FIRST_LIGHT_WORD) {
        word -= KT_GLSL_FIRST_LIGHT_WORD;
        return word < (uint64_t)draw->record_count * (shader->record.size / 4)
                   ? ((const uint32_t *)draw->records)[word]
                   : 0;
    }
    if (word < KT_GLSL_TRANSFORM_WORD) {
        return word < shader->uniforms.size / 4 ? ((const uint32_t *)draw->uniforms)[word] : 0;
    }
    if (word == KT_GLSL_LIGHT_COUNT_WORD) {
        return draw->record_count;
    }
    bool is_set = false;
    for (int cell = 0; cell < 16; cell++) {
        is_set |= draw->transform.m[cell / 4][cell % 4] != 0;
    }
    const kt_mat4 transform = is_set ? draw->transform : kt_mat4_identity();
    word -= KT_GLSL_TRANSFORM_WORD;
    memcpy(&bits, &transform.m[word / 4][word % 4], sizeof bits);
    return bits;
}

void kt_glsl_declare_uniforms(kt_glsl_uniforms *u, const module *m) {
    for (entry *e = m->globals; e; e = e->next) {
        if (!is_uniform_storage(e->storage)) {
            continue;
        }
        const bool is_block = kt_glsl_is_block(e);
        const char *name = is_block ? without_arrays(e->type->element)->name : e->name;
        if (!name || !*name) {
            name = e->is.binding ? kt_glsl_text(u->job, "binding%u", e->is.binding - 1)
                                 : kt_glsl_text(u->job, "_%u_%u", m->ir->stage, e->id);
        }
        const kt_glsl_binding *held = is_block ? NULL : kt_glsl_binding_of(draw_words, name);
        if (held) {
            e->slot = held->number;
            u->takes_transform |= e->first_use && e->slot == KT_GLSL_TRANSFORM_WORD;
            u->takes_lights |= e->first_use && e->slot != KT_GLSL_TRANSFORM_WORD;
            continue;
        }
        e->slot = declare(u, (root){name, e->type->element, is_block ? NULL : e->constant,
                                    .is_block = is_block, .has_instance = e->name && *e->name,
                                    .used = e->first_use != 0, .is = e->is, .is_text = m->is_text,
                                    .in_vertex = m->ir->stage == KT_GLSL_VERTEX && !m->is_geometry,
                                    .in_geometry = m->is_geometry,
                                    .in_fragment = m->ir->stage == KT_GLSL_FRAGMENT});
    }
}

uint32_t kt_glsl_declare_height(kt_glsl_uniforms *u) {
    static const kt_glsl_type type = {KT_GLSL_SCALAR, .scalar = KT_UNIFORM_FLOAT, .size = 1};
    return declare(u, (root){KT_GLSL_HEIGHT, &type, .used = true});
}

uint32_t kt_glsl_declare_int(kt_glsl_uniforms *u, const char *name, uint32_t initial) {
    static const kt_glsl_type type = {KT_GLSL_SCALAR, .scalar = KT_UNIFORM_INT, .size = 1};
    uint32_t *kept = KT_GLSL_NEW(u->job, uint32_t, 1);
    *kept = initial;
    return declare(u, (root){name, &type, kept, .used = true});
}

// --- Reflection ----------------------------------------------------------------------------------

typedef struct description {
    kt_glsl_job *job;
    const root *root;
    kt_glsl_uniform *uniforms;
    kt_glsl_block *blocks;
    kt_glsl_sampler *samplers;
    kt_glsl_part *sampler_parts;
    kt_uniform *fields;
    uint32_t uniform_count, block_count, sampler_count, part_count, field_count;
    uint32_t *defaults;
    bool was_bool; // the member that is being added
} description;

static void add_numbers(description *d, const char *name, kt_glsl_part whole) {
    const bool is_array = whole.type->kind == KT_GLSL_ARRAY;
    const kt_glsl_part one = is_array ? kt_glsl_part_of(whole.type, whole.packing, 0) : whole;
    const bool is_matrix = one.type->kind == KT_GLSL_MATRIX;
    const kt_glsl_part column = is_matrix ? kt_glsl_part_of(one.type, one.packing, 0) : one;
    const bool row_major = is_matrix && whole.packing.row_major;
    const uint32_t matrix_stride = row_major ? column.packing.component_stride : column.stride;
    kt_glsl_type shown = *one.type;
    shown.scalar = d->was_bool && d->root->is_block ? KT_UNIFORM_BOOL : shown.scalar;
    const kt_glsl_uniform uniform = {name,
                                     kt_glsl_uniform_type(&shown),
                                     is_array ? whole.type->count : 1,
                                     4 * whole.offset,
                                     is_array ? 4 * one.stride : 0,
                                     is_matrix ? 4 * matrix_stride : 0,
                                     row_major,
                                     d->root->is_block ? (int32_t)d->block_count - 1 : -1,
                                     d->root->used,
                                     d->root->initial != NULL};
    KT_GLSL_APPEND(d->job, d->uniforms, d->uniform_count) = uniform;
    if (d->root->is_block) {
        return;
    }
    KT_GLSL_APPEND(d->job, d->fields, d->field_count) =
        (kt_uniform){name, uniform.type, uniform.offset, uniform.count};
    for (uint32_t at = whole.offset; d->root->initial && at < whole.offset + whole.type->size;
         at++) {
        const uint32_t bits = d->root->initial[at - d->root->word];
        d->defaults[at] = one.type->scalar == KT_UNIFORM_BOOL ? bits != 0 : bits;
    }
    if (strcmp(name, "gl_DepthRange.far") == 0 || strcmp(name, "gl_DepthRange.diff") == 0) {
        memcpy(&d->defaults[whole.offset], &(float){1}, sizeof(float));
    }
}

static void add_sampler(description *d, const char *name, kt_glsl_part whole) {
    const kt_glsl_type *type = whole.type;
    const kt_texture_kind kind = type->arrayed                   ? KT_TEXTURE_ARRAY
                                 : type->dimension == SpvDim3D   ? KT_TEXTURE_3D
                                 : type->dimension == SpvDimCube ? KT_TEXTURE_CUBE
                                                                 : KT_TEXTURE_2D;
    const kt_glsl_view view = type->has_samples                 ? KT_GLSL_SAMPLES
                              : type->dimension == SpvDim1D     ? KT_GLSL_1D
                              : type->dimension == SpvDimRect   ? KT_GLSL_RECTANGLE
                              : type->dimension == SpvDimBuffer ? KT_GLSL_BUFFER
                                                                : KT_GLSL_AS_IT_IS;
    if (view == KT_GLSL_BUFFER) {
        KT_GLSL_APPEND(d->job, d->fields, d->field_count) =
            (kt_uniform){name, KT_UNIFORM_INT, 4 * whole.offset, 1};
    }
    KT_GLSL_APPEND(d->job, d->sampler_parts, d->part_count) = whole;
    KT_GLSL_APPEND(d->job, d->samplers, d->sampler_count) =
        (kt_glsl_sampler){name,
                          d->root->used ? KT_MAX_SLOTS : -1,
                          kind,
                          type->scalar,
                          type->shadow,
                          view,
                          4 * whole.offset};
}

static void add_parts(description *d, const char *name, kt_glsl_part whole) {
    const kt_glsl_type *type = whole.type;
    if ((type->kind == KT_GLSL_ARRAY ? type->element : type)->kind <= KT_GLSL_MATRIX) {
        add_numbers(d, name, whole);
        return;
    }
    if (type->kind == KT_GLSL_SAMPLER) {
        add_sampler(d, name, whole);
    }
    const bool is_block = d->root->is_block && type == without_arrays(d->root->type);
    if (is_block) {
        KT_GLSL_APPEND(d->job, d->blocks, d->block_count) = (kt_glsl_block){name,
                                                                            4 * whole.offset,
                                                                            4 * type->block_words,
                                                                            d->root->in_vertex,
                                                                            d->root->in_fragment,
                                                                            d->root->in_geometry};
        KT_GLSL_APPEND(d->job, d->fields, d->field_count) =
            (kt_uniform){name, KT_UNIFORM_UINT, 4 * whole.offset, type->block_words};
    }
    for (uint32_t index = 0; index < type->count; index++) {
        kt_glsl_part part = kt_glsl_part_of(type, whole.packing, index);
        kt_glsl_expect(d->job,
                       part.offset + kt_glsl_extent(part.type, part.packing) <=
                           kt_glsl_extent(type, whole.packing),
                       "a uniform lies outside its block");
        part.offset += whole.offset;
        d->was_bool = type->kind == KT_GLSL_STRUCT ? type->members[index].is.was_bool : d->was_bool;
        const char *prefix = is_block && !d->root->has_instance ? "" : name;
        add_parts(d, kt_glsl_part_name(d->job, prefix, type, index), part);
    }
}

static bool is_listed(const kt_glsl_binding *list, uint32_t number) {
    while (list && list->name && list->number != number) {
        list++;
    }
    return list && list->name;
}

// First those that are bound, and then the rest.
static void give_slots(kt_glsl_uniforms *u, description *d, const kt_glsl_binding *bindings) {
    for (uint32_t at = 0; at < 2 * d->sampler_count; at++) {
        kt_glsl_sampler *sampler = &d->samplers[at % d->sampler_count];
        const kt_glsl_binding *bound = kt_glsl_binding_of(bindings, sampler->name);
        if (sampler->slot != KT_MAX_SLOTS || (!bound && at < d->sampler_count)) {
            continue;
        }
        uint32_t slot = bound ? bound->number : 0;
        while (!bound && slot < KT_MAX_SLOTS &&
               (u->slots[slot].type || is_listed(bindings, slot))) {
            slot++;
        }
        if (slot >= KT_MAX_SLOTS || u->slots[slot].type) {
            kt_glsl_fail(u->job, "the sampler %s has no free slot within the limit of %d",
                         sampler->name, KT_MAX_SLOTS);
        }
        sampler->slot = (int32_t)slot;
        u->slots[slot].type = d->sampler_parts[at % d->sampler_count].type;
        u->slots[slot].word = d->sampler_parts[at % d->sampler_count].offset;
    }
}

void kt_glsl_describe_uniforms(kt_glsl_uniforms *u, const kt_glsl_binding *samplers,
                               kt_glsl_interface *interface, kt_layout *layout) {
    description d = {u->job, .defaults = KT_GLSL_KEEP(u->job, uint32_t, u->word_count)};
    for (uint32_t index = 0; index < u->root_count; index++) {
        d.root = &u->roots[index];
        add_parts(&d, d.root->name,
                  (kt_glsl_part){d.root->type, {.in_block = d.root->is_block}, d.root->word, 0});
    }
    give_slots(u, &d, samplers);
    *interface = (kt_glsl_interface){.uniforms = d.uniforms,
                                     .blocks = d.blocks,
                                     .samplers = d.samplers,
                                     .uniform_count = d.uniform_count,
                                     .block_count = d.block_count,
                                     .sampler_count = d.sampler_count,
                                     .defaults = d.defaults,
                                     .size = 4 * u->word_count};
    *layout = (kt_layout){d.fields, d.field_count, interface->size};
}

static size_t numbers_in(const kt_glsl_uniform *uniform, uint32_t elements) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    return (size_t)shape.columns * shape.rows *
           (elements < uniform->count ? elements : uniform->count);
}

static size_t place_of(const kt_glsl_uniform *uniform, size_t number) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    const size_t row = number % shape.rows, column = number / shape.rows % shape.columns;
    return uniform->offset + number / shape.rows / shape.columns * uniform->array_stride +
           (uniform->row_major ? 4 * column + row * uniform->matrix_stride
                               : column * uniform->matrix_stride + 4 * row);
}

void kt_glsl_get(const void *uniforms, const kt_glsl_uniform *uniform, void *numbers) {
    for (size_t at = 0, end = numbers_in(uniform, uniform->count); at < end; at++) {
        memcpy((char *)numbers + 4 * at, (const char *)uniforms + place_of(uniform, at), 4);
    }
}

void kt_glsl_set(void *uniforms, const kt_glsl_uniform *uniform, const void *numbers,
                 uint32_t count) {
    for (size_t at = 0, end = numbers_in(uniform, count); at < end; at++) {
        memcpy((char *)uniforms + place_of(uniform, at), (const char *)numbers + 4 * at, 4);
    }
}
