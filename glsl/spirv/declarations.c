// Types and constants.
#include "../types.h"
#include "module.h"

#include <string.h>

enum { MAX_TYPE_DEPTH = 32 };

// One that has numbers.
static const kt_glsl_type *part_type(const module *m, instruction in, uint32_t index) {
    const entry *e = entry_of(m, in, index);
    kt_glsl_expect(m->job,
                   e->opcode > SpvOpTypeVoid && e->opcode <= SpvOpTypeStruct && e->type != NULL,
                   "a type is made of what is not one");
    return e->type;
}

static void grow_by(const module *m, kt_glsl_type *type, const kt_glsl_type *part, uint32_t count) {
    if (type->size + (uint64_t)part->size * count > KT_GLSL_MAX_NUMBERS) {
        kt_glsl_fail(m->job, "an array or struct holds more than the limit of %d numbers",
                     KT_GLSL_MAX_NUMBERS);
    }
    if (part->depth == MAX_TYPE_DEPTH) {
        kt_glsl_fail(m->job, "arrays and structs nest deeper than the limit of %d", MAX_TYPE_DEPTH);
    }
    type->size += part->size * count;
    type->depth = part->depth < type->depth ? type->depth : part->depth + 1;
}

static void repeat(const module *m, instruction in, kt_glsl_type *type, kt_glsl_kind kind,
                   uint32_t count) {
    const kt_glsl_type *element = part_type(m, in, 2);
    const bool fits = kind == KT_GLSL_ARRAY
                          ? count > 0
                          : count >= 2 && count <= 4 && element->kind + 1 == kind &&
                                (kind == KT_GLSL_VECTOR || element->scalar == KT_UNIFORM_FLOAT);
    kt_glsl_expect(m->job, fits, "a vector, matrix or array has no such shape");
    type->kind = kind;
    type->scalar = element->scalar;
    type->element = element;
    type->count = count;
    grow_by(m, type, element, count);
}

static void define_struct(const module *m, instruction in, const entry *result,
                          kt_glsl_type *type) {
    kt_glsl_expect(m->job, in.count > 2, "a struct is empty");
    type->kind = KT_GLSL_STRUCT;
    type->name = result->name ? result->name : "";
    type->count = in.count - 2;
    kt_glsl_member *members = KT_GLSL_KEEP(m->job, kt_glsl_member, type->count);
    for (const member_note *note = result->notes; note; note = note->next) {
        const uint32_t index = word_of(m, note->in, 2);
        kt_glsl_expect(m->job, index < type->count, "a struct has no such member");
        if (note->in.opcode == SpvOpMemberName) {
            members[index].name = kt_glsl_string_of(m, note->in, 3);
        } else {
            kt_glsl_decorate(m, &members[index].is, note->in, 3);
        }
    }
    for (uint32_t index = 0; index < type->count; index++) {
        kt_glsl_member *member = &members[index];
        member->name = member->name ? member->name : kt_glsl_text(m->job, "_%u", index);
        member->type = part_type(m, in, 2 + index);
        member->first = type->size;
        grow_by(m, type, member->type, 1);
    }
    type->members = members;
    kt_glsl_place_members(type, members);
}

static void define_number(const module *m, instruction in, kt_glsl_type *type,
                          kt_uniform_type scalar) {
    if (scalar != KT_UNIFORM_BOOL && word_of(m, in, 2) != 32) {
        kt_glsl_fail(m->job, "Karat has no numbers of %u bits", word_of(m, in, 2));
    }
    *type = (kt_glsl_type){KT_GLSL_SCALAR, .scalar = scalar, .size = 1};
}

static void define_image(const module *m, instruction in, kt_glsl_type *type) {
    *type = (kt_glsl_type){KT_GLSL_SAMPLER,
                           .scalar = part_type(m, in, 2)->scalar,
                           .size = 1,
                           .dimension = word_of(m, in, 3),
                           .shadow = word_of(m, in, 4) == 1,
                           .arrayed = word_of(m, in, 5) != 0,
                           .has_samples = word_of(m, in, 6) != 0};
    if (type->dimension > SpvDimBuffer || (type->arrayed && type->dimension > SpvDim2D) ||
        word_of(m, in, 7) == 2) {
        kt_glsl_fail(m->job, "Karat has no images, nor cube array samplers");
    }
}

bool kt_glsl_define_type(module *m, instruction in, entry *result) {
    if (in.opcode < SpvOpTypeVoid || in.opcode > SpvOpTypeFunction) {
        return false;
    }
    kt_glsl_type *type = KT_GLSL_KEEP(m->job, kt_glsl_type, 1);
    type->is = result->is;
    switch (in.opcode) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction: type->kind = KT_GLSL_VOID; break;
    case SpvOpTypeBool: define_number(m, in, type, KT_UNIFORM_BOOL); break;
    case SpvOpTypeFloat: define_number(m, in, type, KT_UNIFORM_FLOAT); break;
    case SpvOpTypeInt:
        define_number(m, in, type, word_of(m, in, 3) ? KT_UNIFORM_INT : KT_UNIFORM_UINT);
        break;
    case SpvOpTypeVector: repeat(m, in, type, KT_GLSL_VECTOR, word_of(m, in, 3)); break;
    case SpvOpTypeMatrix: repeat(m, in, type, KT_GLSL_MATRIX, word_of(m, in, 3)); break;
    case SpvOpTypeArray: {
        const uint32_t *length = entry_of(m, in, 3)->constant;
        repeat(m, in, type, KT_GLSL_ARRAY, length ? *length : 0);
        break;
    }
    case SpvOpTypeStruct: define_struct(m, in, result, type); break;
    case SpvOpTypeImage: define_image(m, in, type); break;
    case SpvOpTypeSampledImage: *type = *part_type(m, in, 2); break;
    case SpvOpTypeSampler: *type = (kt_glsl_type){KT_GLSL_OPAQUE, .size = 1}; break;
    case SpvOpTypePointer:
        *type = (kt_glsl_type){KT_GLSL_POINTER, .element = part_type(m, in, 3)};
        break;
    default: return false;
    }
    result->type = type;
    return true;
}

static void gather_parts(const module *m, instruction in, uint32_t *numbers, uint32_t size) {
    uint32_t filled = 0;
    for (uint32_t index = 3; index < in.count; index++) {
        const entry *part = entry_of(m, in, index);
        kt_glsl_expect(m->job, part->constant && part->type->size <= size - filled,
                       "a constant has the wrong parts");
        memcpy(numbers + filled, part->constant, part->type->size * sizeof *numbers);
        filled += part->type->size;
    }
    kt_glsl_expect(m->job, filled == size, "a constant has the wrong parts");
}

// Specialization constants keep their defaults.
bool kt_glsl_define_constant(module *m, instruction in, entry *result) {
    if (!result || !result->type || !result->type->size) {
        return false;
    }
    const uint32_t size = result->type->size;
    uint32_t *numbers = KT_GLSL_NEW(m->job, uint32_t, size);
    switch (in.opcode) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: numbers[0] = UINT32_MAX; break;
    case SpvOpConstant:
    case SpvOpSpecConstant: numbers[0] = word_of(m, in, 3); break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: gather_parts(m, in, numbers, size); break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
    case SpvOpUndef: break;
    default: return false;
    }
    result->constant = numbers;
    return true;
}
