// The pass over a module that defines each id.
#include "module.h"

#include <string.h>

enum { HEADER_WORDS = 5, MAX_BOUND = 1 << 21, MAX_FILES = 128 };

static uint32_t load_word(const uint8_t *bytes, bool big_endian) {
    uint32_t word = 0;
    for (int index = 0; index < 4; index++) {
        word = word << 8 | bytes[big_endian ? index : 3 - index];
    }
    return word;
}

bool kt_glsl_is_spirv(const void *data, size_t size) {
    return size >= 4 &&
           (load_word(data, false) == SpvMagicNumber || load_word(data, true) == SpvMagicNumber);
}

// Also before its definition.
static entry *mention(const module *m, instruction in, uint32_t index) {
    const uint32_t id = word_of(m, in, index);
    kt_glsl_expect(m->job, id > 0 && id < m->bound, "an id is out of range");
    if (!m->entries[id]) {
        m->entries[id] = KT_GLSL_NEW(m->job, entry, 1);
        m->entries[id]->id = id;
    }
    return m->entries[id];
}

entry *kt_glsl_result_of(const module *m, instruction in) {
    bool has_result, has_type;
    SpvHasResultAndType(in.opcode, &has_result, &has_type);
    return has_result ? mention(m, in, has_type ? 2 : 1) : NULL;
}

const char *kt_glsl_string_of(const module *m, instruction in, uint32_t index) {
    char text[1025];
    for (uint32_t at = 0; at == 0 || text[at - 1]; at++) {
        const uint8_t byte = (uint8_t)(word_of(m, in, index + at / 4) >> at % 4 * 8);
        text[at] = (char)(at + 1 == sizeof text ? 0 : byte && byte < ' ' ? '?' : byte);
    }
    return kt_glsl_text(m->job, "%s", text);
}

uint32_t kt_glsl_line_of(const module *m, instruction in) {
    const uint32_t line = word_of(m, in, 2);
    return m->is_text ? line : entry_of(m, in, 1)->line | line % (1U << KT_GLSL_LINE_BITS);
}

void kt_glsl_decorate(const module *m, kt_glsl_qualifiers *is, instruction in, uint32_t index) {
    switch (word_of(m, in, index)) {
    case SpvDecorationBuiltIn: is->builtin = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationLocation: is->location = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationBinding: is->binding = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationOffset: is->offset = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationArrayStride: is->array_stride = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationMatrixStride: is->matrix_stride = word_of(m, in, index + 1) + 1; break;
    case SpvDecorationFlat: is->flat = true; break;
    case SpvDecorationIndex: is->second_source = word_of(m, in, index + 1) == 1; break;
    case SpvDecorationCentroid: is->centroid = true; break;
    case SpvDecorationNoPerspective: is->noperspective = true; break;
    case SpvDecorationRowMajor: is->row_major = true; break;
    case SpvDecorationRelaxedPrecision: is->relaxed = true; break;
    case SpvDecorationUserTypeGOOGLE:
        is->was_bool |= m->is_text && word_of(m, in, index + 1) == KT_GLSL_BOOL_MARK;
        is->lowp |= m->is_text && word_of(m, in, index + 1) == KT_GLSL_LOWP_MARK;
        break;
    case SpvDecorationGLSLShared: is->shared = true; break;
    case SpvDecorationGLSLPacked: is->packed = true; break;
    case SpvDecorationBlock: is->block = true; break;
    case SpvDecorationBufferBlock: kt_glsl_fail(m->job, "Karat has no storage buffers");
    case SpvDecorationComponent: kt_glsl_fail(m->job, "Karat has no layout(component)");
    default: break;
    }
}

uint32_t kt_glsl_add_slots(module *m, uint32_t *count, uint32_t size) {
    m->slot_count += size;
    if (m->slot_count > KT_GLSL_MAX_NUMBERS) {
        kt_glsl_fail(m->job, "the variables hold more than the limit of %d numbers",
                     KT_GLSL_MAX_NUMBERS);
    }
    *count += size;
    return *count - size;
}

static void define_global(module *m, instruction in, entry *variable) {
    const bool is_uniform = is_uniform_storage(variable->storage);
    if (!is_uniform && variable->storage != SpvStorageClassInput &&
        variable->storage != SpvStorageClassOutput && variable->storage != SpvStorageClassPrivate) {
        kt_glsl_fail(m->job, "Karat has no variables of SPIR-V's storage class %u",
                     variable->storage);
    }
    if (!is_uniform) {
        variable->slot = kt_glsl_add_slots(m, &m->global_slots, variable->type->element->size);
    }
    if (in.count > 4) {
        const entry *first = entry_of(m, in, 4);
        kt_glsl_expect(m->job, first->constant && first->type == variable->type->element,
                       "a variable starts with what is not its constant");
        variable->constant = first->constant;
    }
}

typedef struct reader {
    module *m;
    entry *function, *block, **last_global;
} reader;

static void read_entry_point(module *m, instruction in) {
    const uint32_t model = m->is_geometry                   ? SpvExecutionModelGeometry
                           : m->ir->stage == KT_GLSL_VERTEX ? SpvExecutionModelVertex
                                                            : SpvExecutionModelFragment;
    if (!m->main && word_of(m, in, 1) == model) {
        m->main = mention(m, in, 2);
    }
}

static void read_mode(module *m, instruction in) {
    kt_glsl_geometry *geometry = &m->geometry;
    switch (word_of(m, in, 2)) {
    case SpvExecutionModeOriginUpperLeft: m->origin_upper_left = true; break;
    case SpvExecutionModePixelCenterInteger: m->integer_centres = true; break;
    case SpvExecutionModeInputPoints: geometry->input_corners = 1; break;
    case SpvExecutionModeInputLines: geometry->input_corners = 2; break;
    case SpvExecutionModeTriangles: geometry->input_corners = 3; break;
    case SpvExecutionModeInputLinesAdjacency: geometry->input_corners = 4; break;
    case SpvExecutionModeInputTrianglesAdjacency: geometry->input_corners = 6; break;
    case SpvExecutionModeOutputPoints: geometry->output_corners = 1; break;
    case SpvExecutionModeOutputLineStrip: geometry->output_corners = 2; break;
    case SpvExecutionModeOutputTriangleStrip: geometry->output_corners = 3; break;
    case SpvExecutionModeOutputVertices: geometry->max_vertices = word_of(m, in, 3); break;
    case SpvExecutionModeInvocations:
        if (word_of(m, in, 3) > 1) {
            kt_glsl_fail(m->job, "Karat has no layout(invocations)");
        }
        break;
    default: break;
    }
}

static void read_declaration(reader *r, instruction in, entry *result) {
    module *m = r->m;
    kt_glsl_ir *ir = m->ir;
    switch (in.opcode) {
    case SpvOpEntryPoint: read_entry_point(m, in); break;
    case SpvOpExecutionMode:
        if (mention(m, in, 1) == m->main) {
            read_mode(m, in);
        }
        break;
    case SpvOpExtInstImport:
        result->name = kt_glsl_string_of(m, in, 2);
        m->standard_set = strcmp(result->name, "GLSL.std.450") == 0 ? result : m->standard_set;
        break;
    case SpvOpString:
        if (!m->is_text && ir->file_count < MAX_FILES) {
            const char *name = kt_glsl_string_of(m, in, 2);
            result->line = ir->file_count << KT_GLSL_LINE_BITS;
            KT_GLSL_APPEND(m->job, ir->files, ir->file_count) = name;
        }
        break;
    case SpvOpName: mention(m, in, 1)->name = kt_glsl_string_of(m, in, 2); break;
    case SpvOpDecorateString:
    case SpvOpDecorate: kt_glsl_decorate(m, &mention(m, in, 1)->is, in, 2); break;
    case SpvOpMemberName:
    case SpvOpMemberDecorateString:
    case SpvOpMemberDecorate: {
        entry *type = mention(m, in, 1);
        member_note *note = KT_GLSL_NEW(m->job, member_note, 1);
        *note = (member_note){type->notes, in};
        type->notes = note;
        break;
    }
    case SpvOpVariable:
        define_global(m, in, result);
        *r->last_global = result;
        r->last_global = &result->next;
        break;
    case SpvOpFunction:
        kt_glsl_expect(m->job, result->type->kind != KT_GLSL_POINTER, "a function gives a pointer");
        r->function = result;
        break;
    case SpvOpCapability:
        m->has_clip_distances |= word_of(m, in, 1) == SpvCapabilityClipDistance;
        break;
    case SpvOpNop:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
    case SpvOpExtInst: break;
    default:
        if (!kt_glsl_define_type(m, in, result) && !kt_glsl_define_constant(m, in, result)) {
            kt_glsl_fail(m->job, "Karat has no SPIR-V declaration with the opcode %u", in.opcode);
        }
    }
}

static bool ends_block(SpvOp opcode) {
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
           opcode == SpvOpTerminateInvocation;
}

static void read_body(reader *r, instruction in, uint32_t start, entry *result) {
    module *m = r->m;
    const bool between_blocks = in.opcode == SpvOpLabel || in.opcode == SpvOpFunctionEnd ||
                                in.opcode == SpvOpFunctionParameter;
    kt_glsl_expect(m->job, between_blocks == !r->block, "an instruction is out of place");
    if (in.opcode == SpvOpLabel) {
        r->block = result;
        r->function->first_block = r->function->first_block ? r->function->first_block : result;
    } else if (in.opcode == SpvOpFunctionEnd) {
        kt_glsl_expect(m->job, r->function->first_block, "a function has no body");
        r->function->end = start;
        kt_glsl_survey_function(m, r->function);
        r->function = NULL;
    } else if (in.opcode == SpvOpLoopMerge || in.opcode == SpvOpSelectionMerge) {
        r->block->merge = start;
        r->block->line = in.opcode == SpvOpLoopMerge ? m->job->line : r->block->line;
    } else if (ends_block(in.opcode)) {
        r->block->end = start;
        r->block = NULL;
    }
}

static bool is_type(const entry *e) {
    return e->opcode >= SpvOpTypeVoid && e->opcode <= SpvOpTypeFunction && e->type;
}

static entry *define_result(reader *r, instruction in, uint32_t start) {
    module *m = r->m;
    bool has_result, has_type;
    SpvHasResultAndType(in.opcode, &has_result, &has_type);
    if (!has_result) {
        return NULL;
    }
    entry *result = kt_glsl_result_of(m, in);
    kt_glsl_expect(m->job, result->opcode == SpvOpNop, "an id is defined twice");
    if (has_type) {
        kt_glsl_expect(m->job, is_type(entry_of(m, in, 1)), "a type is not one");
        result->type = entry_of(m, in, 1)->type;
    }
    if (in.opcode == SpvOpVariable) {
        kt_glsl_expect(m->job, result->type->kind == KT_GLSL_POINTER, "a variable is no pointer");
        result->storage = r->function ? SpvStorageClassFunction : word_of(m, in, 3);
    }
    if (in.opcode == SpvOpVariable || in.opcode == SpvOpFunctionParameter) {
        result->root = result;
    }
    result->opcode = in.opcode;
    result->start = start;
    result->line = m->job->line;
    result->function = r->function;
    result->block = r->block;
    return result;
}

void kt_glsl_read_module(module *m, const void *data, size_t size) {
    kt_glsl_job *job = m->job;
    kt_glsl_expect(job, size % 4 == 0 && size / 4 > HEADER_WORDS, "the file is cut short");
    const bool big_endian = load_word(data, true) == SpvMagicNumber;
    m->word_count = (uint32_t)(size / 4);
    uint32_t *words = KT_GLSL_NEW(job, uint32_t, m->word_count);
    for (size_t index = 0; index < m->word_count; index++) {
        words[index] = load_word((const uint8_t *)data + 4 * index, big_endian);
    }
    m->words = words;
    m->bound = words[3];
    kt_glsl_expect(job, m->bound <= MAX_BOUND, "it claims too many ids");
    m->entries = KT_GLSL_NEW(job, entry *, m->bound);

    reader r = {.m = m, .last_global = &m->globals};
    for (uint32_t start = HEADER_WORDS; start < m->word_count;) {
        const instruction in = instruction_at(m, start);
        kt_glsl_expect(job, in.count > 0 && in.count <= m->word_count - start,
                       "an instruction is cut short");
        entry *result = define_result(&r, in, start);
        if (in.opcode == SpvOpLine || in.opcode == SpvOpNoLine) {
            job->line = in.opcode == SpvOpLine ? kt_glsl_line_of(m, in) : job->line;
        } else if (r.function) {
            read_body(&r, in, start, result);
        } else {
            read_declaration(&r, in, result);
        }
        start += in.count;
    }
    job->line = 0;
    kt_glsl_expect(job, !r.function, "the file is cut short");
    if (!m->main) {
        kt_glsl_fail(job, "the SPIR-V has no %s shader",
                     m->is_geometry                   ? "geometry"
                     : m->ir->stage == KT_GLSL_VERTEX ? "vertex"
                                                      : "fragment");
    }
    kt_glsl_expect(job, m->main->opcode == SpvOpFunction, "the entry point is missing");
}
