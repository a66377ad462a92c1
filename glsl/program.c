#include "program.h"

#include "code/samplers.h"
#include "code/schedule.h"
#include "front/front.h"

#include <stdlib.h>
#include <string.h>

extern const kt_glsl_entries kt_glsl_entries_portable, kt_glsl_entries_sse2, kt_glsl_entries_avx2,
    kt_glsl_entries_avx512, kt_glsl_entries_neon, kt_glsl_entries_trace;

static const kt_glsl_entries *const interpreters[KT_ISA_COUNT + 1] = {
    [KT_ISA_PORTABLE] = &kt_glsl_entries_portable,
#if defined(__x86_64__)
    [KT_ISA_SSE2] = &kt_glsl_entries_sse2,
    [KT_ISA_AVX2] = &kt_glsl_entries_avx2,
    [KT_ISA_AVX512] = &kt_glsl_entries_avx512,
#elif defined(__aarch64__)
    [KT_ISA_NEON] = &kt_glsl_entries_neon,
#endif
    [KT_ISA_COUNT] = &kt_glsl_entries_trace};

static void no_varyings(const kt_vertex *in, kt_float *varyings) { // NOLINT(*-non-const-parameter)
    (void)in, (void)varyings;
}

static size_t most_vectors(const kt_glsl_runner *runner, bool is_watched) {
    size_t most = 0;
    for (int stage = 0; stage < KT_GLSL_STAGE_COUNT; stage++) {
        for (int purpose = 0; runner->routines[stage] && purpose < KT_GLSL_PURPOSE_COUNT;
             purpose++) {
            const kt_glsl_routine *r = &runner->routines[stage][purpose];
            const size_t emitted = r->emitted ? r->emitted->vector_count : 0;
            const size_t own = r->vector_count > emitted ? r->vector_count : emitted;
            most = own > most && is_watched == (purpose == KT_GLSL_WATCHING) ? own : most;
        }
    }
    return most;
}

static bool has_test(const kt_glsl_program *program) {
    return program->plain.shader.discards || program->plain.shader.writes_depth;
}

static bool reads_any_of(const kt_glsl_routine *routine, kt_glsl_builtin first,
                         kt_glsl_builtin last) {
    const kt_glsl_step *step = routine->body;
    while (step->code != KT_GLSL_END &&
           (step->code != KT_GLSL_BUILTIN || step->number < first || step->number > last)) {
        step++;
    }
    return step->code != KT_GLSL_END;
}

static bool ignores_place(const kt_glsl_runner *runner) {
    return runner->derives != KT_DERIVES_ANYTHING &&
           !reads_any_of(&runner->routines[KT_GLSL_FRAGMENT][KT_GLSL_DRAWING], KT_GLSL_COLUMN,
                         KT_GLSL_PRIMITIVE);
}

// Points a watch's shader at its own runner and code.
static void connect(kt_glsl_watch *watch) {
    const kt_glsl_program *program = watch->runner.program;
    watch->shader.program = &watch->runner;
    for (int isa = 0; isa <= KT_ISA_COUNT; isa++) {
        const kt_glsl_entries *entries = interpreters[isa];
        if (!entries) {
            continue;
        }
        // Watching takes one more word for each operation.
        const bool is_watched = watch->runner.watcher || isa == KT_ISA_COUNT;
        const size_t vectors = most_vectors(&watch->runner, is_watched);
        watch->codes[isa] = (kt_shader_code){
            .varying_count = watch->runner.varying_count,
            .derives = watch->runner.derives,
            .vertex = no_varyings,
            .shade = entries->shade,
            .test = has_test(program) ? entries->test : NULL,
            .shade_vertices = program->has_vertex_stage ? entries->shade_vertices : NULL,
            .attribute_bits = program->attribute_bits,
            .sizes_points = program->sizes_points,
            .captured_count = program->captured_count,
            .ignores_place = !is_watched && ignores_place(&watch->runner),
            .scratch_bytes =
                vectors * (entries->lanes + is_watched) * sizeof(float) + sizeof(kt_error)};
        *(isa == KT_ISA_COUNT ? &watch->shader.trace : &watch->shader.code[isa]) =
            &watch->codes[isa];
    }
}

// All that must be freed after an error.
typedef struct compilation {
    kt_glsl_job job;
    kt_glsl_program *program;
    uint32_t *translated;
} compilation;

static void read_source(compilation *c, const kt_glsl_source *source, bool relaxed, module *m) {
    kt_glsl_job *job = &c->job;
    kt_glsl_ir *ir = m->ir;
    const size_t size = source->size ? source->size : strlen(source->data);
    m->is_text = !kt_glsl_is_spirv(source->data, size);
    const char **files = NULL;
    uint32_t file_count = 0;
    for (int part = 0; part < (m->is_text ? KT_GLSL_PART_COUNT : 1); part++) {
        KT_GLSL_APPEND(job, files, file_count) =
            kt_glsl_text(job, "%s%s", kt_glsl_name_of(source), kt_glsl_part_suffixes[part]);
    }
    for (const char *file; m->is_text && (file = kt_glsl_part_file(source, file_count));) {
        KT_GLSL_APPEND(job, files, file_count) = kt_glsl_text(job, "%s", file);
    }
    ir->files = files;
    ir->file_count = file_count;
    job->ir = ir;
    if (size > KT_GLSL_MAX_BYTES) {
        kt_glsl_fail(job, "the shader is longer than the limit of %d bytes", KT_GLSL_MAX_BYTES);
    }
    if (!m->is_text) {
        kt_glsl_read_module(m, source->data, size);
        return;
    }
    if (source->spirv) {
        kt_glsl_read_module(m, source->spirv, source->spirv_words * sizeof *source->spirv);
        return;
    }
    size_t count;
    c->translated = kt_glsl_to_spirv(source, m->is_geometry ? KT_GLSL_GEOMETRY : ir->stage, relaxed,
                                     &count, job->error);
    if (!c->translated) {
        kt_glsl_give_up(job);
    }
    kt_glsl_read_module(m, c->translated, count * sizeof *c->translated);
    free(c->translated);
    c->translated = NULL;
}

static void make_routines(kt_glsl_job *job, kt_glsl_program *program, const kt_glsl_ir *ir,
                          kt_glsl_routine own[KT_GLSL_PURPOSE_COUNT]) {
    const bool tests = ir->stage == KT_GLSL_FRAGMENT && has_test(program);
    job->ir = ir;
    for (kt_glsl_purpose purpose = 0; purpose < KT_GLSL_PURPOSE_COUNT; purpose++) {
        kt_glsl_pool_free(&job->temporary);
        if (purpose != KT_GLSL_TESTING || tests) {
            own[purpose] = kt_glsl_schedule(job, ir, purpose, purpose <= KT_GLSL_TESTING);
        }
    }
}

// Returns a bit for each slot whose reads had derivatives.
static uint32_t copy_without_levels(kt_glsl_job *job, const kt_glsl_ir *ir, kt_glsl_ir *copy) {
    const uint32_t steps = ((1U << 6) - 1) << KT_GLSL_READ_DDX;
    uint32_t slots = 0;
    for (const kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        slots |= op->code == KT_GLSL_READ && op->number & steps
                     ? 1U << (op->number >> KT_GLSL_READ_SLOT)
                     : 0;
    }
    if (!slots) {
        return 0;
    }
    *copy = *ir;
    copy->ops = memcpy(KT_GLSL_KEEP(job, kt_glsl_op, ir->op_count), ir->ops,
                       ir->op_count * sizeof *ir->ops);
    copy->operands = memcpy(KT_GLSL_KEEP(job, kt_glsl_ref, ir->operand_count), ir->operands,
                            ir->operand_count * sizeof *ir->operands);
    for (kt_glsl_op *op = copy->ops; op < copy->ops + copy->op_count; op++) {
        if (op->code == KT_GLSL_READ) {
            const int before = __builtin_popcount(op->number & ((1U << KT_GLSL_READ_DDX) - 1));
            const int dropped = __builtin_popcount(op->number & steps);
            kt_glsl_ref *gap = &copy->operands[op->first_operand] + before;
            op->operand_count = (uint8_t)(op->operand_count - dropped);
            op->number &= ~steps;
            memmove(gap, gap + dropped, (size_t)(op->operand_count - before) * sizeof *gap);
        }
    }
    return slots;
}

static bool differentiates(const kt_glsl_routine *routine) {
    const kt_glsl_step *step = routine->body;
    while (step->code != KT_GLSL_END && step->code != KT_GLSL_GRADIENT &&
           step->code != KT_GLSL_DDX && step->code != KT_GLSL_DDY) {
        step++;
    }
    return step->code != KT_GLSL_END;
}

// Most shaders take only x and y from gl_FragCoord, which cost the pipeline nothing.
static bool reads_builtins(const kt_glsl_routine *routine) {
    return reads_any_of(routine, KT_GLSL_Z, KT_GLSL_PRIMITIVE);
}

static void emit_routines(kt_glsl_job *job, const kt_glsl_runner *runner, kt_glsl_routine *own,
                          kt_glsl_machine_code *code) {
    for (kt_glsl_purpose purpose = KT_GLSL_DRAWING; purpose <= KT_GLSL_TESTING; purpose++) {
        if (own[purpose].ir) {
            const kt_glsl_routine unchained = kt_glsl_schedule(job, own->ir, purpose, false);
            own[purpose].emitted = kt_glsl_emit(job, runner, &unchained, code);
        }
    }
}

static void emit_program(kt_glsl_job *job, kt_glsl_program *program) {
    kt_glsl_machine_code *code = &program->machine_code;
    kt_glsl_runner *plain = &program->plain.runner, *levelless = &program->levelless.runner;
    emit_routines(job, plain, program->routines[KT_GLSL_VERTEX], code);
    emit_routines(job, plain, program->routines[KT_GLSL_FRAGMENT], code);
    emit_routines(job, levelless, program->levelless_routines, code);
    plain->machine_code = levelless->machine_code = kt_glsl_map(code) ? code->bytes : NULL;
}

static void compile(compilation *c, const kt_glsl_desc *desc) {
    kt_glsl_job *job = &c->job;
    kt_glsl_program *program = c->program;
    const kt_glsl_source *sources[] = {&desc->vertex, &desc->fragment};
    module modules[KT_GLSL_STAGE_COUNT];
    for (kt_glsl_stage stage = 0; stage < KT_GLSL_STAGE_COUNT; stage++) {
        program->irs[stage].stage = stage;
        modules[stage] =
            (module){.job = job,
                     .ir = &program->irs[stage],
                     .is_geometry = stage == KT_GLSL_VERTEX && desc->half == KT_GLSL_SECOND_HALF};
        if (sources[stage]->data) {
            read_source(c, sources[stage], desc->relaxed, &modules[stage]);
        }
    }
    module partner = {.job = job,
                      .ir = KT_GLSL_NEW(job, kt_glsl_ir, 1),
                      .is_geometry = desc->half == KT_GLSL_FIRST_HALF};
    if (desc->half != KT_GLSL_WHOLE) {
        if (!desc->partner.data || !desc->vertex.data) {
            kt_glsl_fail(job, "half a program needs a vertex shader and a geometry shader");
        }
        read_source(c, &desc->partner, desc->relaxed, &partner);
    }
    kt_glsl_link_stages(program, desc, modules, &partner);
    kt_shader *shader = &program->plain.shader;
    shader->name = kt_glsl_text(job, "%s", desc->name ? desc->name : job->ir->files[0]);
    kt_glsl_keep_desc(job, program, desc);
    for (int stage = !program->has_vertex_stage; stage < KT_GLSL_STAGE_COUNT; stage++) {
        make_routines(job, program, &program->irs[stage], program->routines[stage]);
        program->plain.runner.routines[stage] = program->routines[stage];
    }
    program->deriving_slots =
        copy_without_levels(job, &program->irs[KT_GLSL_FRAGMENT], &program->levelless_ir);
    if (program->deriving_slots) {
        make_routines(job, program, &program->levelless_ir, program->levelless_routines);
    }
    shader->reads_builtins = reads_builtins(&program->routines[KT_GLSL_FRAGMENT][KT_GLSL_DRAWING]);
    program->plain.runner.program = program;
    const bool is_lower = desc->loop_limit && desc->loop_limit < KT_GLSL_MAX_LOOP_WORK;
    program->plain.runner.loop_limit = is_lower ? (int32_t)desc->loop_limit : KT_GLSL_MAX_LOOP_WORK;
    if (program->deriving_slots) {
        kt_glsl_runner *runner = &program->levelless.runner;
        program->levelless = program->plain;
        runner->routines[KT_GLSL_FRAGMENT] = program->levelless_routines;
        runner->derives = differentiates(&program->levelless_routines[KT_GLSL_WATCHING])
                              ? runner->derives
                              : KT_DERIVES_NOTHING;
    }
    if (!desc->interpreted) {
        emit_program(job, program);
    }
    connect(&program->plain);
    if (program->deriving_slots) {
        connect(&program->levelless);
    }
}

static __attribute__((noinline)) bool try_to_compile(compilation *c, const kt_glsl_desc *desc) {
    if (setjmp(c->job.failed)) {
        return false;
    }
    compile(c, desc);
    return true;
}

kt_glsl_program *kt_glsl_compile(const kt_glsl_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    const char *name = kt_glsl_name_of(&desc->fragment);
    if (!desc->fragment.data) {
        kt_error_set(error, "%s: a program needs a fragment shader", name);
        return NULL;
    }
    const kt_glsl_ir unread = {.files = &name, .file_count = 1};
    compilation c = {{.error = error, .ir = &unread}, calloc(1, sizeof *c.program), NULL};
    if (!c.program) {
        kt_error_set(error, "%s: out of memory", name);
        return NULL;
    }
    const bool compiled = try_to_compile(&c, desc);
    free(c.translated);
    kt_glsl_pool_free(&c.job.temporary);
    c.program->pool = c.job.kept;
    if (!compiled) {
        kt_glsl_destroy(c.program);
        return NULL;
    }
    return c.program;
}

void kt_glsl_destroy(kt_glsl_program *program) {
    if (program) {
        kt_glsl_unmap(&program->machine_code);
        kt_glsl_pool_free(&program->pool);
        free(program);
    }
}

const kt_shader *kt_glsl_shader(const kt_glsl_program *program) {
    return &program->plain.shader;
}

const kt_shader *kt_glsl_lightest_shader(const kt_draw *draw) {
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    if (!program || !program->deriving_slots) {
        return draw->shader;
    }
    bool needs_levels = false;
    for (uint32_t left = program->deriving_slots; left; left &= left - 1) {
        const kt_sampler *sampler = kt_draw_sampler(draw, __builtin_ctz(left));
        needs_levels |= sampler->texture && !kt_glsl_ignores_lod(sampler);
    }
    return needs_levels ? &program->plain.shader : &program->levelless.shader;
}

const kt_glsl_interface *kt_glsl_describe(const kt_glsl_program *program) {
    return &program->interface;
}

const kt_glsl_uniform *kt_glsl_find(const kt_glsl_program *program, const char *name) {
    for (uint32_t index = 0; index < program->interface.uniform_count; index++) {
        if (strcmp(program->interface.uniforms[index].name, name) == 0) {
            return &program->interface.uniforms[index];
        }
    }
    return NULL;
}

bool kt_glsl_takes_transform(const kt_glsl_program *program) {
    return program->takes_transform;
}

bool kt_glsl_has_machine_code(const kt_glsl_program *program) {
    return program->plain.runner.machine_code;
}

const kt_glsl_ir *kt_glsl_ir_of(const kt_glsl_program *program, kt_glsl_stage stage) {
    return program->irs[stage].op_count ? &program->irs[stage] : NULL;
}

const kt_glsl_program *kt_glsl_program_of(const kt_shader *shader) {
    const bool is_glsl = shader && shader->program && shader->trace &&
                         shader->trace->shade == kt_glsl_entries_trace.shade;
    return is_glsl ? ((const kt_glsl_runner *)shader->program)->program : NULL;
}

// Only whole quads can tell whether their pixels part ways.
static bool may_part_at_derivative(const kt_glsl_program *program) {
    const kt_glsl_ir *ir = &program->irs[KT_GLSL_FRAGMENT];
    bool may = false;
    for (const kt_glsl_op *op = ir->ops; op < ir->ops + ir->op_count; op++) {
        may |= op->code == KT_GLSL_HAZARD && op->number == KT_GLSL_BRANCHED_DERIVATIVE &&
               (op->mask != KT_GLSL_TRUE || program->plain.shader.discards);
    }
    return may;
}

kt_glsl_watch *kt_glsl_watch_create(const kt_glsl_program *program, kt_glsl_interest interest,
                                    kt_glsl_watcher *watcher, void *user, kt_error *error) {
    kt_glsl_watch *watch = malloc(sizeof *watch);
    if (!watch) {
        kt_error_set(error, "%s: out of memory", program->plain.shader.name);
        return NULL;
    }
    *watch = program->plain;
    watch->shader.reads_builtins =
        reads_builtins(&program->routines[KT_GLSL_FRAGMENT][KT_GLSL_WATCHING]);
    if (interest == KT_GLSL_HAZARDS && may_part_at_derivative(program)) {
        watch->runner.derives = KT_DERIVES_ANYTHING;
        watch->runner.machine_code = NULL; // it knows where the inputs lay
    }
    watch->runner.interest = interest;
    watch->runner.watcher = watcher;
    watch->runner.user = user;
    connect(watch);
    return watch;
}

const kt_shader *kt_glsl_watch_shader(const kt_glsl_watch *watch) {
    return &watch->shader;
}

void kt_glsl_watch_destroy(kt_glsl_watch *watch) {
    free(watch);
}
