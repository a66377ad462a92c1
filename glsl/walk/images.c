// The texture functions.
#include "../code/code.h"
#include "walk.h"

#include <string.h>

typedef struct request {
    const kt_glsl_type *sampler;
    uint32_t axes; // of the coordinates that are filtered
    bool fetches, derives;
    uint32_t present;
    ref operands[KT_GLSL_READ_OPERANDS];
    int32_t offset[3];
} request;

static void give(request *r, uint32_t operand, ref x) {
    r->present |= 1U << operand;
    r->operands[operand] = x;
}

static ref size_of(builder *b, uint32_t slot, uint32_t axis, ref level) {
    return kt_glsl_derive(b, KT_GLSL_SIZE, 4 * slot + axis, &level, 1);
}

static void take_offset(walk *w, request *r, const ref *offset) {
    for (uint32_t axis = 0; axis < r->axes; axis++) {
        if (!is_constant(w->b, offset[axis])) {
            kt_glsl_fail(w->job, "a texture offset must be constant");
        }
        const int32_t texels = (int32_t)w->b->ir->ops[offset[axis]].number;
        r->offset[axis] = texels < -8 ? -8 : texels > 7 ? 7 : texels;
    }
}

static void take_options(walk *w, request *r, instruction in, uint32_t index) {
    const uint32_t options = index < in.count ? in.words[index++] : 0;
    const uint32_t levels = SpvImageOperandsBiasMask | SpvImageOperandsLodMask;
    const uint32_t offsets = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask;
    const uint32_t harmless = SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask;
    if (options &
        ~(levels | SpvImageOperandsGradMask | offsets | SpvImageOperandsSampleMask | harmless)) {
        kt_glsl_fail(w->job, "Karat has no such texture read (SPIR-V image operands %#x)", options);
    }
    if (options & levels) {
        give(r, KT_GLSL_READ_LOD, *kt_glsl_numbers_of(w, in, index++, 1));
    }
    for (uint32_t side = 0; options & SpvImageOperandsGradMask && side < 2; side++) {
        const ref *gradient = kt_glsl_numbers_of(w, in, index++, r->axes);
        for (uint32_t axis = 0; axis < r->axes; axis++) {
            give(r, KT_GLSL_READ_DDX + 3 * side + axis, gradient[axis]);
        }
    }
    if (options & offsets) {
        take_offset(w, r, kt_glsl_numbers_of(w, in, index++, r->axes));
    }
    if (options & SpvImageOperandsSampleMask) {
        give(r, 2, *kt_glsl_numbers_of(w, in, index, 1));
    }
}

static void take_request(walk *w, request *r, instruction in) {
    builder *b = w->b;
    // The eight sampling opcodes count through these three bits.
    const uint32_t form = r->fetches ? 1 : in.opcode - SpvOpImageSampleImplicitLod;
    const bool compares = form & 2, projects = form & 4, arrayed = r->sampler->arrayed;
    r->derives = !(form & 1) && b->ir->stage == KT_GLSL_FRAGMENT;
    const value at = kt_glsl_value_of(w, in, 4);
    kt_glsl_expect(w->job, at.type->size >= r->axes + (arrayed || projects),
                   "a texture read has too few coordinates");
    for (uint32_t axis = 0; axis < r->axes; axis++) {
        give(r, axis, projects ? OP2(DIV, at.refs[axis], at.refs[r->axes]) : at.refs[axis]);
    }
    if (r->axes == 1 && !r->fetches) {
        give(r, 1, FLOAT(0.5f));
    }
    if (r->sampler->dimension == SpvDimBuffer) {
        give(r, 0, OP2(AND, at.refs[0], BITS(KT_GLSL_BUFFER_WIDTH - 1)));
        give(r, 1, OP2(UINT_SHIFT_RIGHT, at.refs[0], BITS(__builtin_ctz(KT_GLSL_BUFFER_WIDTH))));
    }
    if (arrayed) {
        give(r, 2, at.refs[r->axes]);
    }
    if (compares) {
        const ref depth = *kt_glsl_numbers_of(w, in, 5, 1);
        give(r, KT_GLSL_READ_REFERENCE, projects ? OP2(DIV, depth, at.refs[r->axes]) : depth);
    }
    take_options(w, r, in, compares ? 6 : 5);
    for (uint32_t index = 0; r->derives && index < 2 * r->axes; index++) {
        const uint32_t side = index % 2, axis = index / 2;
        give(r, KT_GLSL_READ_DDX + 3 * side + axis, kt_glsl_derivative(w, r->operands[axis], side));
    }
}

static void read_slot(builder *b, const request *r, uint32_t slot, ref out[4]) {
    ref operands[KT_GLSL_READ_OPERANDS];
    uint32_t count = 0;
    for (uint32_t index = 0; index < KT_GLSL_READ_OPERANDS; index++) {
        const bool in_texels =
            r->sampler->dimension == SpvDimRect && !r->fetches && index < KT_GLSL_READ_LOD;
        if (r->present >> index & 1) {
            operands[count++] = in_texels ? OP2(DIV, r->operands[index],
                                                OP1(FROM_INT, size_of(b, slot, index % 3, ZERO)))
                                          : r->operands[index];
        }
    }
    const uint32_t number = kt_glsl_read_number(slot, r->fetches, r->present, r->offset);
    const ref read = kt_glsl_append(b, KT_GLSL_READ, number, operands, count);
    for (uint32_t channel = 0; channel < 4; channel++) {
        out[channel] = kt_glsl_append(b, KT_GLSL_CHANNEL, channel, &read, 1);
    }
}

bool kt_glsl_walk_image(walk *w, const task *t) {
    builder *b = w->b;
    const SpvOp opcode = t->in.opcode;
    const bool measures = opcode == SpvOpImageQuerySizeLod || opcode == SpvOpImageQuerySize;
    if (!measures && (opcode < SpvOpImageSampleImplicitLod || opcode > SpvOpImageFetch)) {
        return false;
    }
    const value sampler = kt_glsl_value_of(w, t->in, 3);
    kt_glsl_expect(w->job, sampler.type->kind == KT_GLSL_SAMPLER && t->size <= 4,
                   "a texture read has no sampler");
    const uint32_t dimension = sampler.type->dimension;
    request r = {sampler.type, .fetches = opcode == SpvOpImageFetch,
                 .axes = dimension == SpvDim1D || dimension == SpvDimBuffer ? 1
                         : dimension == SpvDim3D || dimension == SpvDimCube ? 3
                                                                            : 2};
    if (!measures) {
        take_request(w, &r, t->in);
        kt_glsl_hazard_if(b, r.derives ? YES : NO, KT_GLSL_BRANCHED_DERIVATIVE, sampler.refs[0],
                          ZERO);
    }
    const ref level = opcode == SpvOpImageQuerySizeLod ? *kt_glsl_numbers_of(w, t->in, 4, 1) : ZERO;
    // Where the slot varies, each that it may be is read.
    bool is_first = true;
    for (uint32_t slot = 0; slot < KT_MAX_SLOTS; slot++) {
        const kt_glsl_type *own = w->uniforms->slots[slot].type;
        const ref here =
            own && own->dimension == dimension ? OP2(INT_EQUAL, sampler.refs[0], BITS(slot)) : NO;
        if (here == NO) {
            continue;
        }
        ref out[4];
        for (uint32_t at = 0; measures && at < t->size; at++) {
            out[at] = dimension == SpvDimBuffer
                          ? kt_glsl_leaf_op(b, KT_GLSL_UNIFORM, w->uniforms->slots[slot].word)
                          : size_of(b, slot, at < r.axes ? at : 2, level);
        }
        if (!measures) {
            read_slot(b, &r, slot, out);
        }
        for (uint32_t at = 0; at < t->size; at++) {
            t->out[at] = is_first ? out[at] : SELECT(here, out[at], t->out[at]);
        }
        is_first = false;
    }
    return true;
}
