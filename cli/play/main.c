// karat-play: the dungeon, the editor and the inspector.
#include "../options.h"
#include "play.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

static const kt_flag seed_flag = {"--seed", "N",
                                  "play this dungeon, with no title menu (a random one)"},
                     edit_flag = {"--edit", NULL, "open FILE, or the seed's level, in the editor"},
                     play_flag = {"--play", NULL, "play FILE, a level from the editor"},
                     screenshot_flag = {"--screenshot", "OUT.png",
                                        "write the first frame, or a replay's last, and exit"},
                     record_flag = {"--record", "FILE", "record the input as a replay"},
                     replay_flag = {"--replay", "FILE",
                                    "replay with no window, and print each frame's hash"},
                     frame_flag = {"--frame", "N",
                                   "write this frame of the replay as OUT-N.png; repeatable"},
                     time_flag = {"--time", NULL,
                                  "replay in a window, and print frame times and memory"},
                     version_flag = {"--version", NULL, "print the release"};

static const kt_flag *const flags[] = {&seed_flag,    &edit_flag,   &play_flag,  &screenshot_flag,
                                       &record_flag,  &replay_flag, &frame_flag, &time_flag,
                                       &version_flag, NULL};
static const uint32_t shared = KT_OPTION_SIZE | KT_OPTION_SHADERS | KT_OPTION_FRAG |
                               KT_CPU_OPTIONS | KT_OPTION_JSON | KT_OPTION_HELP;

static void print_help(void) {
    puts("Usage: karat-play [FILE [ACTUAL.png]] [OPTIONS]\n\n"
         "Plays a hex dungeon, or inspects FILE: a scene, a model, a .frag or a captured frame.\n"
         "ACTUAL.png is checked by it. FILE may also be a saved game (*.save).\n"
         "The window is 1280x720 unless --size says otherwise.\n");
    kt_options_print_help(shared, flags);
    puts("\nExample: karat-play --seed 7 --screenshot level.png");
}

static bool check_usage(const kt_options *options, kt_error *error) {
    const bool replays = kt_flag_text(options, &replay_flag),
               timed = kt_flag_text(options, &time_flag);
    const bool shoots = kt_flag_text(options, &screenshot_flag),
               seeded = kt_flag_text(options, &seed_flag);
    const bool records = kt_flag_text(options, &record_flag), file = options->operand_count > 0;
    const bool paired = options->operand_count == 2;
    const struct {
        bool broken;
        const char *rule;
    } rules[] = {
        {options->operand_count > 2 || (paired && !kt_path_ends_with(options->operands[1], ".png")),
         "only one file can be opened, and one PNG to check by it"},
        {paired &&
             (records || kt_flag_text(options, &play_flag) || kt_flag_text(options, &edit_flag) ||
              kt_path_ends_with(options->operands[0], ".save")),
         "a PNG is checked in the inspector, so it takes no --edit, --play, --record or saved "
         "game"},
        {options->given & KT_OPTION_FRAG && !replays &&
             !(file &&
               (kt_path_is_frag(options->operands[0]) || kt_path_is_frame(options->operands[0]))),
         "--uniform, --texture and --replace are for a .frag file or a capture"},
        {kt_flag_text(options, &play_flag) &&
             (!file || !kt_path_ends_with(options->operands[0], ".xml") ||
              kt_flag_text(options, &edit_flag)),
         "--play needs a level's .xml file, and takes no --edit"},
        {file && seeded, "--seed makes a new level, so it takes no file"},
        {replays && (file || seeded || records || kt_flag_text(options, &edit_flag) ||
                     options->given & KT_OPTION_SIZE),
         "a replay holds its own start: it takes no file, --seed, --edit, --size or --record"},
        {timed && (!replays || shoots), "--time needs --replay, and takes no --screenshot"},
        {kt_flag_text(options, &frame_flag) && !(replays && shoots),
         "--frame needs --replay and --screenshot"},
        {records && shoots, "--record needs a window, which --screenshot does not open"},
        {options->given & KT_OPTION_JSON && !timed, "--json needs --time"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (rules[i].broken) {
            return KT_FAIL(error, "%s", rules[i].rule);
        }
    }
    return true;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(kt_base_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

// A slip of the hand must not replace a scene or a saved game.
static bool check_output(const kt_options *options, const kt_flag *flag, const char *extension,
                         kt_error *error) {
    const char *path = kt_flag_text(options, flag);
    return !path || has_extension(path, extension) ||
           KT_FAIL(error, "%s: the name \"%s\" must end in %s", flag->name, path, extension);
}

static bool replay_offscreen(const kt_options *options, kt_app *app, const kt_replay *replay,
                             kt_error *error) {
    const char **words = kt_flag_list(options, &frame_flag);
    uint32_t *frames = calloc(options->use_count, sizeof *frames);
    kt_shots shots = {kt_flag_text(options, &screenshot_flag), frames, 0, false};
    shots.hashes = !shots.path;
    bool sound = (words && frames) || KT_FAIL(error, "out of memory");
    for (size_t i = 0; sound && words[i]; shots.frame_count = ++i) {
        sound = kt_parse_number(words[i], 0, KT_MAX_REPLAY_TICKS, &frames[i], error) ||
                KT_FAIL(error, "--frame: %s", error->message);
    }
    sound = sound && kt_play_offscreen(app, replay, &shots, error);
    free(words);
    free(frames);
    return sound;
}

static bool run_replay(const kt_options *options, const kt_app_desc *desc, kt_error *error) {
    kt_replay *replay = kt_replay_load(kt_flag_text(options, &replay_flag), error);
    bool sound = replay != NULL;
    if (sound && kt_flag_text(options, &time_flag)) {
        sound = kt_play_timed(replay, desc->context, &desc->shaders,
                              options->given & KT_OPTION_JSON, error);
    } else if (sound) {
        kt_app *app = kt_replay_app(replay, desc->context, &desc->shaders, error);
        sound = app && replay_offscreen(options, app, replay, error);
        kt_app_destroy(app);
    }
    kt_replay_destroy(replay);
    return sound;
}

// By the XDG Base Directory Specification. NULL for a user without a home.
static const char *user_path(const char *variable, const char *fallback, const char *name,
                             char path[KT_PATH_BYTES]) {
    const char *base = getenv(variable), *home = getenv("HOME");
    const bool given = base && *base == '/';
    if (!given && !(home && *home)) {
        return NULL;
    }
    (void)snprintf(path, KT_PATH_BYTES, "%s%s/%s", given ? base : home, given ? "" : fallback,
                   name);
    return path;
}

// Saving the empty recording finds an unwritable path before the play, not after it.
static bool play_and_record(kt_window *window, kt_app *app, const char *path, kt_error *error) {
    kt_replay *recording = kt_replay_record(app, error);
    bool sound = recording && (access(path, W_OK) == 0 || kt_replay_save(recording, path, error));
    if (sound) {
        sound = kt_play_live(window, app, recording, error);
        sound &= kt_replay_save(recording, path, error);
    }
    kt_replay_destroy(recording);
    return sound;
}

static bool run_window(const kt_options *options, kt_app_desc desc, kt_error *error) {
    char config[KT_PATH_BYTES], data[KT_PATH_BYTES];
    desc.config_path = user_path("XDG_CONFIG_HOME", "/.config", "karat/play.conf", config);
    desc.data_folder = user_path("XDG_DATA_HOME", "/.local/share", "karat", data);
    if (!kt_flag_text(options, &seed_flag)) {
        desc.request.seed = (uint32_t)(time(NULL) % 1000000);
        desc.title = desc.mode == kt_dungeon_mode() && !desc.request.path;
    }
    const char *record = kt_flag_text(options, &record_flag);
    desc.windowed = !record;
    kt_app *app = kt_app_create(&desc, error);
    kt_window *window = app ? kt_window_open("Karat", desc.size, true, error) : NULL;
    const bool played = window && (record ? play_and_record(window, app, record, error)
                                          : kt_play_live(window, app, NULL, error));
    kt_window_close(window);
    kt_app_destroy(app);
    return played;
}

static bool run_app(const kt_options *options, kt_context *context, kt_error *error) {
    const char *file = options->operand_count ? options->operands[0] : NULL;
    const kt_overrides *size = &options->overrides;
    kt_app_desc desc = {
        .context = context,
        .size = size->width ? (kt_point){(int32_t)size->width, (int32_t)size->height}
                            : (kt_point){1280, 720},
        .mode = kt_flag_text(options, &edit_flag) ? kt_editor_mode()
                : file && !has_extension(file, ".save") && !kt_flag_text(options, &play_flag)
                    ? kt_viewer_mode()
                    : kt_dungeon_mode(),
        .request = {1, file},
        .actual = options->operand_count > 1 ? options->operands[1] : NULL,
        .shaders = {options->shaders, stderr, &options->overrides}};
    const kt_shots shots = {.path = kt_flag_text(options, &screenshot_flag)};
    if (!kt_flag_number(options, &seed_flag, 0, UINT32_MAX, &desc.request.seed, error)) {
        return false;
    }
    if (kt_flag_text(options, &replay_flag)) {
        return run_replay(options, &desc, error);
    }
    if (!shots.path) {
        return run_window(options, desc, error);
    }
    if (desc.actual && !kt_output_is_safe(shots.path, desc.actual, NULL, error)) {
        return false;
    }
    desc.temporary = true;
    kt_app *app = kt_app_create(&desc, error);
    const bool written = app && kt_play_offscreen(app, NULL, &shots, error);
    kt_app_destroy(app);
    return written;
}

static bool run(const kt_options *options, kt_error *error) {
    if (options->given & KT_OPTION_HELP) {
        print_help();
        return true;
    }
    if (kt_flag_text(options, &version_flag)) {
        puts("karat-play " KT_VERSION);
        return true;
    }
    if (!check_usage(options, error) || !check_output(options, &screenshot_flag, ".png", error) ||
        !check_output(options, &record_flag, ".replay", error)) {
        return false;
    }
    kt_context *context = kt_context_create(&options->context, error);
    const bool succeeded = context && run_app(options, context, error);
    kt_context_destroy(context);
    return succeeded;
}

int main(int argc, char **argv) {
    (void)signal(SIGXFSZ, SIG_IGN);
    kt_options options;
    kt_error error = {""};
    const bool succeeded = kt_options_parse(&options, shared, flags, argc, argv, &error) &&
                           run(&options, &error) &&
                           ((fflush(stdout) == 0 && !ferror(stdout)) ||
                            KT_FAIL(&error, "cannot write to standard output"));
    kt_options_free(&options);
    if (!succeeded) {
        (void)fprintf(stderr, "karat-play: %s\n", error.message);
    }
    return succeeded ? KT_MATCH : KT_TROUBLE;
}
