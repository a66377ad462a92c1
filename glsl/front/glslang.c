// The build links glslang into this file's object alone, and renames the libm functions in it.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem()
#include "front.h"

#include "../job.h"
#include "build_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if KT_HAVE_GLSLANG

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>

// glslang recurses once for each operator of an expression. Only what it touches is paid for.
enum { STACK_BYTES = 1 << 28 };
enum { MAX_UNITS = 64 };

typedef struct translation {
    const kt_glsl_source *source;
    glslang_input_t input;
    kt_error *error;
    kt_glsl_stage stage;
    bool relaxed, only_checks;
    glslang_shader_t *shaders[MAX_UNITS];
    char *texts[MAX_UNITS];
    uint32_t unit_count;
    glslang_program_t *program;
    bool is_unit;
    uint32_t *words;
    size_t word_count;
} translation;

static glslang_resource_t resources;

static void start_glslang(void) {
    (void)glslang_initialize_process();
    resources = *glslang_default_resource();
    resources.max_vertex_attribs = KT_ATTRIBUTE_COUNT;
    resources.max_draw_buffers = KT_GLSL_MAX_OUTPUTS;
    resources.max_varying_floats = resources.max_varying_components = KT_MAX_VARYINGS;
    resources.max_varying_vectors = resources.max_vertex_output_vectors =
        resources.max_fragment_input_vectors = KT_MAX_VARYINGS / 4;
    resources.max_texture_image_units = resources.max_vertex_texture_image_units = KT_MAX_SLOTS / 2;
    resources.max_combined_texture_image_units = KT_MAX_SLOTS;
    resources.max_vertex_output_components = resources.max_fragment_input_components =
        resources.max_geometry_input_components = resources.max_geometry_output_components =
            resources.max_geometry_varying_components = KT_MAX_VARYINGS;
    resources.max_geometry_uniform_components = resources.max_vertex_uniform_components;
    resources.max_clip_planes = resources.max_clip_distances;
    resources.max_texture_coords = resources.max_texture_units = 8;
    resources.max_vertex_uniform_vectors = resources.max_fragment_uniform_vectors = 1024;
}

// Drivers allow a `defined` that comes out of a macro, and a backslash at the end of a line in all
// desktop versions. glslang does only with relaxed errors.
static bool preprocess(const translation *t, glslang_shader_t *shader) {
    if (glslang_shader_preprocess(shader, &t->input)) {
        return true;
    }
    const char *log = glslang_shader_get_info_log(shader);
    const long version = version_of(t->input.code);
    glslang_input_t lenient = t->input;
    lenient.messages |= GLSLANG_MSG_RELAXED_ERRORS_BIT;
    return (strstr(log, "when expanded from macros") ||
            (strstr(log, "line continuation") && version != 100)) &&
           glslang_shader_preprocess(shader, &lenient);
}

// Returns the shader's own copy of the preprocessed text, which is the one that is parsed.
static char *start_unit(translation *t, uint32_t unit) {
    t->input.code = t->texts[unit];
    glslang_shader_delete(t->shaders[unit]);
    glslang_shader_t *shader = t->shaders[unit] = glslang_shader_create(&t->input);
    if (!preprocess(t, shader)) {
        kt_glsl_explain(t->source, glslang_shader_get_info_log(shader), t->error);
        return NULL;
    }
    char *text = (char *)glslang_shader_get_preprocessed_code(shader);
    return (strlen(text) <= 2 * (size_t)KT_GLSL_MAX_BYTES ||
            KT_FAIL(t->error, "%s: its macros expand past the limit of %d bytes",
                    kt_glsl_name_of(t->source), KT_GLSL_MAX_BYTES)) &&
                   kt_glsl_check_text(t->source, text, t->error) &&
                   (!kt_glsl_has_huge_struct(text) ||
                    KT_FAIL(t->error, "%s: a struct holds more than the limit of %d numbers",
                            kt_glsl_name_of(t->source), KT_GLSL_MAX_NUMBERS))
               ? text
               : NULL;
}

static bool parses(const char *text) {
    const glslang_input_t input = {
        .stage = GLSLANG_STAGE_FRAGMENT, .code = text, .resource = &resources};
    glslang_shader_t *shader = glslang_shader_create(&input);
    const bool does =
        glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    glslang_shader_delete(shader);
    return does;
}

static bool parse(translation *t, uint32_t unit) {
    static char *(*const menders[])(char *, kt_glsl_stage, bool *) = {
        kt_glsl_mend_version, kt_glsl_mend_constants, kt_glsl_mend_data, kt_glsl_mend_outputs};
    kt_glsl_rename_extensions(t->texts[unit]);
    kt_glsl_answer_defined(t->texts[unit]);
    char *text = start_unit(t, unit);
    bool is_out_of_memory = false;
    for (size_t step = 0; text && !is_out_of_memory && step < sizeof menders / sizeof *menders;
         step++) {
        char *mended = menders[step](text, t->stage, &is_out_of_memory);
        if (mended) {
            free(t->texts[unit]);
            t->texts[unit] = mended;
            text = start_unit(t, unit);
        }
    }
    if (!text || is_out_of_memory) {
        return text && KT_FAIL(t->error, "%s: out of memory", kt_glsl_name_of(t->source));
    }
    if (!kt_glsl_check_words(t->source, text, t->relaxed, parses, t->error)) {
        return false;
    }
    t->input.messages |= kt_glsl_demote_constants(text) ? GLSLANG_MSG_RELAXED_ERRORS_BIT : 0;
    if (!glslang_shader_parse(t->shaders[unit], &t->input)) {
        kt_glsl_explain(t->source, glslang_shader_get_info_log(t->shaders[unit]), t->error);
        return false;
    }
    const char *smooth =
        t->input.stage == GLSLANG_STAGE_FRAGMENT ? kt_glsl_find_smooth_integers(text) : NULL;
    return !smooth || kt_glsl_fail_at(t->source, text, smooth,
                                      "an input that holds integers must be flat", t->error);
}

// Whether all that the linker misses could come from other units.
static bool is_only_incomplete(const char *log) {
    for (const char *at = log; (at = strstr(at, "ERROR: ")); at++) {
        char line[128];
        (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        if (!strstr(line, "Missing entry point") && !strstr(line, "No function definition") &&
            !strstr(line, "At least one shader must")) {
            return false;
        }
    }
    return true;
}

static void generate(translation *t, glslang_program_t *program) {
    const char *name = kt_glsl_name_of(t->source);
    const bool is_linked = glslang_program_link(program, (int)t->input.messages);
    t->is_unit = is_linked || is_only_incomplete(glslang_program_get_info_log(program));
    if (!is_linked) {
        kt_glsl_explain(t->source, glslang_program_get_info_log(program), t->error);
    }
    if (!is_linked || t->only_checks) {
        return;
    }
    glslang_program_set_source_file(program, t->input.stage, name);
    glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
    glslang_program_SPIRV_generate_with_options(program, t->input.stage, &options);
    const char *messages = glslang_program_SPIRV_get_messages(program);
    if (messages && (strstr(messages, "Missing") || strstr(messages, "error"))) {
        kt_glsl_explain(t->source, messages, t->error);
        return;
    }
    t->word_count = glslang_program_SPIRV_get_size(program);
    t->words = malloc(t->word_count * sizeof *t->words);
    if (t->words) {
        glslang_program_SPIRV_get(program, t->words);
    }
    for (uint32_t unit = 0; t->words && unit < t->unit_count; unit++) {
        t->words = kt_glsl_add_marks((char *)glslang_shader_get_preprocessed_code(t->shaders[unit]),
                                     t->words, &t->word_count);
    }
    if (!t->words) {
        kt_error_set(t->error, "%s: out of memory", name);
    }
}

static void parse_and_generate(void *user) {
    translation *t = user;
    for (uint32_t unit = 0; unit < t->unit_count; unit++) {
        if (!parse(t, unit)) {
            return;
        }
        glslang_program_add_shader(t->program, t->shaders[unit]);
    }
    generate(t, t->program);
}

static void *translate(void *user) {
    KT_STANDARD_MODE;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, start_glslang);
    translation *t = user;
    t->program = glslang_program_create();
    if (!kt_glsl_within_budget(parse_and_generate, t)) {
        kt_error_set(t->error, "%s: " KT_GLSL_TOO_COMPLEX, kt_glsl_name_of(t->source));
    }
    glslang_program_delete(t->program);
    for (uint32_t unit = 0; unit < t->unit_count; unit++) {
        glslang_shader_delete(t->shaders[unit]);
    }
    return NULL;
}

static bool run_on_large_stack(translation *t) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    const bool ran = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                     pthread_create(&thread, &attributes, translate, t) == 0 &&
                     pthread_join(thread, NULL) == 0;
    (void)pthread_attr_destroy(&attributes);
    return ran;
}

// Each unit keeps the lines that it has in the whole text.
static bool split_units(translation *t) {
    const kt_glsl_source *source = t->source;
    const char *text = source->data, *end = text + (source->size ? source->size : strlen(text));
    const size_t mark = strlen(KT_GLSL_NEXT_UNIT);
    for (uint32_t line = 1; t->unit_count < MAX_UNITS;) {
        const char *next = memmem(text, (size_t)(end - text), KT_GLSL_NEXT_UNIT, mark);
        kt_glsl_source unit = *source;
        unit.size = (size_t)((next ? next : end) - text);
        unit.data = unit.size ? text : "";
        if (!(t->texts[t->unit_count] = kt_glsl_join_unit(&unit, line, t->error))) {
            return false;
        }
        t->unit_count++;
        if (!next) {
            return true;
        }
        for (; text < next + mark; text++) {
            line += *text == '\n';
        }
    }
    return KT_FAIL(t->error, "%s: its units pass the limit of %d", kt_glsl_name_of(source),
                   MAX_UNITS);
}

static translation run(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                       bool only_checks, kt_error *error) {
    // With a client or a target, glslang refuses ES and older desktop shaders.
    translation t = {
        source,
        {.language = GLSLANG_SOURCE_GLSL,
         .stage = stage == KT_GLSL_GEOMETRY ? GLSLANG_STAGE_GEOMETRY
                  : stage == KT_GLSL_VERTEX ? GLSLANG_STAGE_VERTEX
                                            : GLSLANG_STAGE_FRAGMENT,
         .client = GLSLANG_CLIENT_NONE,
         .target_language = GLSLANG_TARGET_NONE,
         .default_version = 110,
         .default_profile = GLSLANG_NO_PROFILE,
         .messages = relaxed ? GLSLANG_MSG_RELAXED_ERRORS_BIT : GLSLANG_MSG_DEFAULT_BIT,
         .resource = &resources},
        .error = error,
        .stage = stage,
        .relaxed = relaxed,
        .only_checks = only_checks};
    if (split_units(&t) && !run_on_large_stack(&t)) {
        kt_error_set(error, "%s: out of memory for the compiler's thread", kt_glsl_name_of(source));
    }
    for (uint32_t unit = 0; unit < t.unit_count; unit++) {
        free(t.texts[unit]);
    }
    return t;
}

uint32_t *kt_glsl_to_spirv(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                           size_t *word_count, kt_error *error) {
    // A debugger needs each line's place in the text. Only an error is told as #line has it.
    char *text = kt_glsl_without_lines(source);
    kt_glsl_source placed = *source;
    placed.data = text;
    kt_error unheard;
    translation t = text ? run(&placed, stage, relaxed, false, &unheard) : (translation){0};
    free(text);
    t = t.words ? t : run(source, stage, relaxed, false, error);
    *word_count = t.word_count;
    return t.words;
}

bool kt_glsl_check_unit(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                        kt_error *error) {
    return run(source, stage, relaxed, true, error).is_unit;
}

#else

uint32_t *kt_glsl_to_spirv(const kt_glsl_source *source, kt_glsl_stage stage, bool relaxed,
                           size_t *word_count, kt_error *error) {
    (void)stage, (void)relaxed;
    *word_count = 0;
    kt_error_set(
        error, "%s: this Karat reads only SPIR-V. For GLSL, install glslang-dev and build it again",
        kt_glsl_name_of(source));
    return NULL;
}

#endif
