#include "pictures.h"
#include "show.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const kt_flag turntable = {"--turntable", "N",
                                  "N pictures round a model, from OUT-00.png on"};
static const kt_flag data = {"--data", "NAME", "also write depth, normals or parts; repeatable"};
static const kt_flag jobs = {"--jobs", "N", "a folder's models at a time (one for each thread)"};

enum { MAX_TURNS = 3600 };

static bool read_order(const kt_options *options, kt_order *order, kt_error *error) {
    static const char *const names[KT_DATA_COUNT] = {
        [KT_DATA_DEPTH] = "depth", [KT_DATA_NORMALS] = "normals", [KT_DATA_PARTS] = "parts"};
    const char **words = kt_flag_list(options, &data);
    bool known = words || KT_FAIL(error, "out of memory");
    for (size_t i = 0, kind; known && words[i]; i++) {
        known = kt_choose("data", words[i], names, KT_DATA_COUNT, &kind, error);
        order->data |= 1U << kind;
    }
    free(words);
    return known && kt_flag_number(options, &turntable, 1, MAX_TURNS, &order->turns, error);
}

static bool is_folder_of_models(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) && !kt_path_is_frame(path);
}

static bool suits_output(const kt_options *options, bool folder, kt_error *error) {
    const char *output = options->output;
    if (!output) {
        return KT_FAIL(error, "render needs -o %s", folder ? "OUTDIR" : "OUT.png");
    }
    if (folder && kt_path_ends_with(output, ".png")) {
        return KT_FAIL(error,
                       "%s is a folder without " KT_FRAME_FILE_NAME ", so -o must name a folder",
                       options->operands[0]);
    }
    return true;
}

static bool render_one(const kt_options *options, const kt_renderer *renderer,
                       const kt_order *order, kt_error *error) {
    kt_input *input = kt_input_open(renderer, options->operands[0], error);
    const kt_commission job = {order, renderer, input, .output = options->output};
    json_t *report = input ? kt_make_pictures(&job, error) : NULL;
    kt_input_close(input);
    if (!report) {
        return false;
    }
    kt_print_warning_list(json_object_get(report, "warnings"));
    const bool done =
        !(options->given & KT_OPTION_JSON) || kt_json_print(json_incref(report), error);
    json_decref(report);
    return done;
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char *output = options->output;
    const bool folder = is_folder_of_models(options->operands[0]);
    kt_order order = {0};
    uint32_t count = kt_context_threads(renderer->context);
    if (!read_order(options, &order, error) ||
        !kt_flag_number(options, &jobs, 1, KT_MAX_THREADS, &count, error)) {
        return KT_TROUBLE;
    }
    if (output && !kt_names_png(output, error)) {
        return KT_TROUBLE;
    }
    if (kt_flag_text(options, &kt_show_flag)) {
        const bool alone = (!folder && !order.turns && !order.data) ||
                           KT_FAIL(error, "render: --show is for one picture, without --data");
        return alone && kt_show(options, renderer, error) ? KT_MATCH : KT_TROUBLE;
    }
    if (!kt_needs_no_show(options, error) || !suits_output(options, folder, error)) {
        return KT_TROUBLE;
    }
    if (folder) {
        // OpenGL is bound to this thread.
        return kt_render_folder(options, renderer, &order, options->gl ? 1 : count, error);
    }
    return render_one(options, renderer, &order, error) ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_render_command = {
    .name = "render",
    .usage = "karat render INPUT -o OUT.png",
    .summary = "Render a scene, a frame, a model, or each model under a folder into another.",
    .example = "karat render statue.glb -o statue.png --size 800x600",
    .operand_count = 1,
    .options =
        KT_OPTION_OUTPUT | KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_BACKEND | KT_OPTION_JSON,
    .flags = KT_FLAGS(&turntable, &data, &jobs, &kt_show_flag, &kt_show_pass_flag, &kt_range_flag,
                      &kt_no_legend_flag),
    .run = run};
