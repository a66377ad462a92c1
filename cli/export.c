#include "command.h"

static bool report(const kt_options *options, const kt_frame *frame, kt_error *error) {
    return !(options->given & KT_OPTION_JSON) ||
           kt_json_print(json_pack("{sosisisi}", "output", kt_json_text(options->output), "width",
                                   (int)frame->width, "height", (int)frame->height, "passes",
                                   (int)frame->pass_count),
                         error);
}

static kt_verdict run(const kt_options *options, const kt_renderer *renderer, kt_error *error) {
    const char *folder = options->output;
    if (!folder) {
        kt_error_set(error, "export needs -o DIR");
        return KT_TROUBLE;
    }
    kt_input *input = kt_input_open(renderer, options->operands[0], error);
    const kt_frame *frame = input ? kt_input_frame(input, NULL, error) : NULL;
    if (frame) {
        kt_print_input_warnings(input);
    }
    char json[KT_PATH_BYTES];
    (void)snprintf(json, sizeof json, "%s/" KT_FRAME_FILE_NAME, folder);
    const bool done = frame && kt_input_allows_output(input, json, error) &&
                      kt_frame_export(frame, folder, &renderer->shaders, error) &&
                      report(options, frame, error);
    kt_input_close(input);
    return done ? KT_MATCH : KT_TROUBLE;
}

const kt_command kt_export_command = {
    .name = "export",
    .usage = "karat export INPUT -o DIR",
    .summary = "Write a scene's frame as JSON, raw buffers and GLSL, for another renderer.",
    .example = "karat export scene.xml -o frame",
    .operand_count = 1,
    .options = KT_OPTION_OUTPUT | KT_SCENE_OPTIONS | KT_CPU_OPTIONS | KT_OPTION_JSON,
    .run = run};
