// Runs the compiler. RECIPE.inputs lists what a source included last time, and the library's name
// comes from the recipe and those files' contents, so a cached run needs no preprocessor.
#include "base/base.h"
#include "plugin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 256, TIME_LIMIT = 600, ATTEMPTS = 3 };
enum { FAST, TRACED, OBJECT_COUNT };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define AVX2 "-mavx2", "-mbmi", "-mbmi2"

// clang-format off
static const char *const common_flags[] = {
    "-O2", "-g1", "-std=c11", "-fno-fast-math", "-ffp-contract=off", "-fno-math-errno",
    "-fPIC", "-fvisibility=hidden", "-Wall", "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types", NULL};
// A debugger stops in this code. -O1 compiles it faster than -Og does.
static const char *const traced_flags[] = {"-DKT_TRACE", "-O1", "-g2", "-fvisibility=default", NULL};
static const char *const isa_flags[KT_ISA_COUNT][9] = {
    [KT_ISA_PORTABLE] = {"-DKT_PORTABLE"},
    [KT_ISA_AVX2] = {AVX2},
    [KT_ISA_AVX512] = {AVX2, "-mavx512f", "-mavx512vl", "-mavx512bw", "-mavx512dq",
                       "-mprefer-vector-width=512"}};
// clang-format on

// One run of the compiler. Its files are NAME.log and NAME.o in the scratch folder.
typedef struct job {
    const char *words[MAX_WORDS];
    size_t count;
    kt_path log, output;
    bool succeeded;
    kt_error error;
} job;

static void add_words(job *run, const char *const *words) {
    for (; *words && run->count < MAX_WORDS - 1; words++) {
        run->words[run->count++] = *words;
    }
}

static void begin(job *run, const kt_shader_build *build, const char *name) {
    *run = (job){.log = kt_path_in(build->scratch.text, name, ".log"),
                 .output = kt_path_in(build->scratch.text, name, ".o")};
    (void)remove(run->log.text);
    add_words(run, (const char *const *)build->compiler);
}

static void begin_source(job *run, const kt_shader_build *build, const char *name, int object) {
    begin(run, build, name);
    add_words(run, common_flags);
    add_words(run, object == FAST ? isa_flags[kt_context_isa(build->context)] : traced_flags);
    add_words(run, WORDS("-isystem", build->headers.text, "-x", "c", build->source.text));
}

static void execute(void *jobs, uint32_t index, uint32_t thread) {
    (void)thread;
    job *run = (job *)jobs + index;
    int status = 0;
    run->succeeded =
        kt_process_run((char *const *)run->words, run->log.text, TIME_LIMIT, &status,
                       &run->error) &&
        (status == 0 || KT_FAIL(&run->error, "%s failed with status %d", run->words[0], status));
}

// Hands on what the compiler printed, and its verdict.
static bool report(const kt_shader_build *build, const job *run, kt_error *error) {
    kt_bytes log;
    if (build->messages && kt_file_read(run->log.text, KT_MAX_SOURCE_BYTES, &log, NULL)) {
        (void)fwrite(log.data, 1, log.size, build->messages);
        free(log.data);
    }
    return run->succeeded || KT_FAIL(error, "%s: %s", build->name, run->error.message);
}

// Runs the jobs at once. The first speaks for both, unless only the second fails.
static bool run_both(const kt_shader_build *build, job runs[OBJECT_COUNT], kt_error *error) {
    kt_parallel_for(build->context, OBJECT_COUNT, execute, runs);
    return report(build, &runs[runs[FAST].succeeded && !runs[TRACED].succeeded], error);
}

// Everything that decides the library, but for the contents of the user's files.
static bool find_recipe(const kt_shader_build *build, kt_cache_key *recipe, kt_error *error) {
    job run;
    begin(&run, build, "version");
    add_words(&run, WORDS("--version"));
    execute(&run, 0, 0);
    kt_bytes version;
    if (!run.succeeded) {
        (void)report(build, &run, error);
        return KT_FAIL(error, "%s: %s; shaders need GCC or Clang, as cc or in CC", build->name,
                       run.error.message);
    }
    if (!kt_file_read(run.log.text, KT_MAX_SOURCE_BYTES, &version, error)) {
        return false;
    }
    *recipe = kt_cache_key_add((kt_cache_key){""}, (const char *)version.data);
    free(version.data);
    begin_source(&run, build, "version", FAST);
    for (size_t i = 0; i < run.count; i++) {
        *recipe = kt_cache_key_add(*recipe, run.words[i]);
    }
    for (const char *const *name = WORDS("CPATH", "C_INCLUDE_PATH"); *name; name++) {
        const char *value = getenv(*name);
        *recipe = kt_cache_key_add(*recipe, value ? value : "");
    }
    return true;
}

// From a rule for make to one path a line.
static void write_paths(const char *rule, FILE *lines) {
    bool inside = false;
    for (const char *at = rule + strcspn(rule, ":"); *at && *++at;) {
        const bool escape =
            (at[0] == '\\' && at[1] && strchr(" #\t", at[1])) || (at[0] == '$' && at[1] == '$');
        const bool blank = !escape && (strchr(" \t\n", *at) || (at[0] == '\\' && at[1] == '\n'));
        at += escape;
        if (!blank || inside) {
            (void)fputc(blank ? '\n' : *at, lines);
        }
        inside = !blank;
    }
}

static bool list_inputs(kt_shader_build *build, kt_error *error) {
    job runs[OBJECT_COUNT];
    for (int object = 0; object < OBJECT_COUNT; object++) {
        job *run = &runs[object];
        begin_source(run, build, object == FAST ? "inputs" : "traced-inputs", object);
        add_words(run, WORDS("-w", "-MM", "-MT", "rule", "-MF", run->output.text));
    }
    size_t size;
    free(build->inputs);
    build->inputs = NULL;
    FILE *lines = open_memstream(&build->inputs, &size);
    if (!lines) {
        return KT_FAIL(error, "out of memory");
    }
    bool listed = run_both(build, runs, error);
    for (int object = 0; listed && object < OBJECT_COUNT; object++) {
        kt_bytes rule;
        listed = kt_file_read(runs[object].output.text, KT_MAX_SOURCE_BYTES, &rule, error);
        if (listed) {
            write_paths((const char *)rule.data, lines);
            free(rule.data);
        }
    }
    return (fclose(lines) == 0 || KT_FAIL(error, "out of memory")) && listed;
}

static void name_library(kt_shader_build *build, kt_cache_key recipe) {
    build->contents = kt_cache_key_of_files(build->inputs);
    const kt_cache_key key =
        kt_cache_key_add(kt_cache_key_add(recipe, build->inputs), build->contents.text);
    build->library = kt_path_in(build->cache.text, key.text, ".so");
    build->traced_library = kt_path_in(build->cache.text, key.text, ".traced.so");
}

// The traced code is a library of its own, which the other needs, so that functions that are not
// static do not clash. With no libm, sinf() fails here instead of changing bits between machines.
static bool compile(const kt_shader_build *build, job links[OBJECT_COUNT], kt_error *error) {
    job runs[OBJECT_COUNT];
    for (int object = 0; object < OBJECT_COUNT; object++) {
        job *run = &runs[object], *link = &links[object];
        begin_source(run, build, object == FAST ? "shaders" : "traced-shaders", object);
        add_words(run, WORDS("-c", "-o", run->output.text));
        begin(link, build, object == FAST ? "library" : "traced-library");
        add_words(link, WORDS("-shared", "-Wl,-z,defs,-Bsymbolic,--no-as-needed", "-o",
                              link->output.text, run->output.text));
    }
    add_words(&links[TRACED], WORDS("-Xlinker", "-soname", "-Xlinker", build->traced_library.text));
    add_words(&links[FAST], WORDS(links[TRACED].output.text));
    bool built = run_both(build, runs, error);
    for (int object = TRACED; built && object >= FAST; object--) {
        execute(links, (uint32_t)object, 0);
        built = report(build, &links[object], error);
    }
    return built;
}

static bool publish(const job *link, const kt_path *library, kt_error *error) {
    return rename(link->output.text, library->text) == 0 ||
           KT_FAIL(error, "cannot write %s: %s", library->text, strerror(errno));
}

static bool is_built(const kt_shader_build *build) {
    return kt_cache_holds(&build->library) && kt_cache_holds(&build->traced_library);
}

// A file that is saved during the build must not leave its old key on the new code.
static bool build_afresh(kt_shader_build *build, kt_cache_key recipe, kt_error *error) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        job links[OBJECT_COUNT];
        if (!list_inputs(build, error)) {
            return false;
        }
        name_library(build, recipe);
        if (is_built(build)) {
            return true;
        }
        if (!compile(build, links, error)) {
            return false;
        }
        if (strcmp(build->contents.text, kt_cache_key_of_files(build->inputs).text) == 0) {
            return publish(&links[TRACED], &build->traced_library, error) &&
                   publish(&links[FAST], &build->library, error);
        }
    }
    return KT_FAIL(error, "%s keeps changing while it is compiled", build->name);
}

static bool find_or_build(kt_shader_build *build, kt_error *error) {
    kt_cache_key recipe;
    if (!kt_cache_open(build, error) || !find_recipe(build, &recipe, error)) {
        return false;
    }
    const kt_path list = kt_path_in(build->cache.text, recipe.text, ".inputs");
    kt_bytes inputs;
    if (kt_cache_holds(&list) && kt_file_read(list.text, KT_MAX_SOURCE_BYTES, &inputs, NULL)) {
        build->inputs = (char *)inputs.data;
        name_library(build, recipe);
        if (is_built(build)) {
            return true;
        }
    }
    kt_cache_prune(build);
    return build_afresh(build, recipe, error) &&
           kt_file_write(list.text, build->inputs, strlen(build->inputs), error);
}

static bool check_compiler(char *const *words, kt_error *error) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    return count <= MAX_WORDS / 2 || KT_FAIL(error, "CC has more than %d words", MAX_WORDS / 2);
}

bool kt_shader_build_run(kt_shader_build *build, kt_error *error) {
    const char *compiler = getenv("CC");
    build->compiler = kt_words_split(compiler && compiler[0] ? compiler : "cc", error);
    if (!build->compiler) {
        return KT_FAIL(error, "CC: %s", error->message);
    }
    const bool built = check_compiler(build->compiler, error) && find_or_build(build, error);
    kt_cache_close(build);
    kt_words_free(build->compiler);
    return built;
}
