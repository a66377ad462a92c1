// What a user waits for, timed as whole processes.
#include "bench.h"
#include "build_settings.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MAX_WORDS = 10, FEWEST_RUNS = 2, MOST_RUNS = 9, ENOUGH_MS = 500 };

// "@NAME" is a file in the scratch folder, and "%NAME" one among the assets. The program is in the
// build folder.
typedef struct command {
    const char *title;
    const char *words[MAX_WORDS];
} command;

static const char sponza[] = "%" BENCH_SPONZA;

// clang-format off
static const command commands[] = {
    {"Starting and ending", {"karat", "--version"}},
    {"A 64x64 scene", {"karat", "render", "golden/suite/11-shadows/2-pcf.xml", "--size", "64x64", "-o", "@out.png"}},
    {"A 64x64 GLSL shader", {"karat", "render", "tests/bench/shaders/pbr.frag", "--size", "64x64", "-o", "@out.png"}},
    {"The demo's image", {"karat", "render", "examples/demo.xml", "-o", "@out.png"}},
    {"The bunny's first image", {"karat", "render", "%models/bunny/stanford-bunny.obj", "-o", "@out.png"}},
    {"Sponza's first image", {"karat", "render", sponza, "-o", "@sponza.png"}},
    {"Sponza's at 3840x2160", {"karat", "render", sponza, "--size", "3840x2160", "-o", "@out.png"}},
    {"Reading and writing its 1280x720 PNG", {"karat-bench", "--copy", "@sponza.png", "@out.png"}},
    {"Loading and saving 10,000 entities", {"karat-bench", "--copy", "@entities.xml", "@out.xml"}},
    {"Baking the game's level", {"karat", "bake", "@game-lit.xml", "-o", "@out.png"}},
    {"The whole suite", {"karat", "test", "golden/suite", "--failures", "@failures"}},
    {"A trace of the demo", {"karat", "trace", "examples/demo.xml", "320", "240"}},
    {"A trace of Sponza", {"karat", "trace", sponza, "640", "360"}},
};
// clang-format on

bool bench_copy(const char *from, const char *to, kt_error *error) {
    if (strstr(from, ".png")) {
        kt_image image = {0};
        const bool copied =
            kt_image_read_png(&image, from, error) && kt_image_write_png(&image, to, false, error);
        kt_image_free(&image);
        return copied;
    }
    kt_context *context = kt_context_create(NULL, error);
    kt_scene *scene = context ? kt_scene_open(context, from, error) : NULL;
    const bool copied = scene && kt_scene_save(scene, to, error);
    kt_scene_destroy(scene);
    kt_context_destroy(context);
    return copied;
}

static bool write_inputs(const bench *self, kt_error *error) {
    bench_row entities = *bench_find_row("shape-small-draws", true);
    entities.name = "entities";
    entities.count = 10000;
    kt_context *context = kt_context_create(&self->context, error);
    bench_path path;
    const bool written =
        context && bench_write_row(&entities, &self->folders, context, &path, error) &&
        bench_write_row(bench_find_row("game-lit", true), &self->folders, context, &path, error);
    kt_context_destroy(context);
    return written;
}

static bench_path expand(const bench_folders *folders, const char *word) {
    if (word[0] == '@' || word[0] == '%') {
        return bench_join(word[0] == '@' ? folders->scratch.text : folders->assets.text, word + 1,
                          "");
    }
    bench_path path;
    (void)snprintf(path.text, sizeof path.text, "%s", word);
    return path;
}

static bool run_quietly(char *const *words) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) {
        return false;
    }
    pid_t child;
    int status;
    const bool ran =
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) == 0 &&
        posix_spawn(&child, words[0], &actions, NULL, words, environ) == 0 &&
        waitpid(child, &status, 0) == child && status == 0;
    (void)posix_spawn_file_actions_destroy(&actions);
    return ran;
}

static bool time_command(const bench *self, const command *what, kt_error *error) {
    bench_path texts[MAX_WORDS] = {bench_join(KT_BUILD_DIR, what->words[0], "")};
    char *words[MAX_WORDS + 1] = {texts[0].text};
    for (size_t index = 1; index < MAX_WORDS && what->words[index]; index++) {
        texts[index] = expand(&self->folders, what->words[index]);
        words[index] = texts[index].text;
    }
    double least_ms = HUGE_VAL;
    const double deadline = kt_now_ms() + ENOUGH_MS;
    for (int run = 0; run < FEWEST_RUNS || (run < MOST_RUNS && kt_now_ms() < deadline); run++) {
        const double start = kt_now_ms();
        if (!run_quietly(words)) {
            return KT_FAIL(error, "%s: `%s %s` failed", what->title, words[0], words[1]);
        }
        least_ms = fmin(least_ms, kt_now_ms() - start);
    }
    printf("| %s | %.0f |\n", what->title, least_ms);
    return true;
}

bool bench_waits(const bench *self, kt_error *error) {
    bench_table("Whole processes", "Waiting for | ms");
    bool done = write_inputs(self, error);
    for (size_t index = 0; done && index < sizeof commands / sizeof *commands; index++) {
        done = time_command(self, &commands[index], error);
    }
    return done;
}
