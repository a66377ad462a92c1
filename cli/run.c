#include "command.h"

#include "build_settings.h"
#include "driver/driver.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const kt_flag frame = {"--frame", "N",
                              "end the program after its Nth frame; repeatable, or \"last\""};
static const kt_flag screenshot = {"--screenshot", "OUT.png",
                                   "write that frame (the first), or several as OUT-N.png"};
static const kt_flag capture = {"--capture", "DIR",
                                "write all that draws it, for the other commands to take"};
static const kt_flag inspect = {"--inspect", NULL,
                                "open that frame, or else one at each press of F12, in karat-play"};
static const kt_flag alpha = {"--alpha", NULL, "write RGBA, not RGB"};
static const kt_flag clock_rate = {"--clock", "FPS",
                                   "let the program's clocks advance 1/FPS s a frame"};
static const kt_flag debug = {"--debug", NULL,
                              "print GL errors and silent mistakes, with their reasons"};

// Keeps the frames in order, and each once.
static bool add_frame(kt_takes *takes, uint32_t number, kt_error *error) {
    uint32_t *at = takes->frames, *const end = at + takes->frame_count;
    while (at < end && *at < number) {
        at++;
    }
    if (at < end && *at == number) {
        return true;
    }
    if (takes->frame_count == KT_MAX_TAKEN_FRAMES) {
        return KT_FAIL(error, "a run takes at most %d frames", KT_MAX_TAKEN_FRAMES);
    }
    memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
    *at = number;
    takes->frame_count++;
    return true;
}

static bool read_frames(const kt_options *options, kt_takes *takes, kt_error *error) {
    const char **words = kt_flag_list(options, &frame);
    bool read = words || KT_FAIL(error, "out of memory");
    for (size_t i = 0; read && words[i]; i++) {
        uint32_t number;
        const bool is_last = strcmp(words[i], "last") == 0;
        takes->takes_last |= is_last;
        read = is_last
                   ? (i == 0 && !words[1]) || KT_FAIL(error, "\"last\" goes with no other frame")
                   : kt_parse_number(words[i], 1, INT32_MAX, &number, error) &&
                         add_frame(takes, number, error);
    }
    free(words);
    return read || KT_FAIL(error, "run: --frame: %s", error->message);
}

// The program may change its folder.
static bool from_root(const char *path, char whole[KT_PATH_BYTES], kt_error *error) {
    char here[KT_PATH_BYTES] = "";
    if (path[0] != '/' && !getcwd(here, sizeof here)) {
        return KT_FAIL(error, "cannot find the current folder: %s", strerror(errno));
    }
    return snprintf(whole, KT_PATH_BYTES, "%s%s%s", here, here[0] ? "/" : "", path) <
               KT_PATH_BYTES ||
           KT_FAIL(error, "%s: the name is too long", path);
}

static bool read_screenshot(const char *path, kt_takes *takes, kt_error *error) {
    return path ? kt_names_png(path, error) && kt_path_make_folders(path, error) &&
                      from_root(path, takes->screenshot, error)
                : !takes->alpha || KT_FAIL(error, "run: --alpha is for --screenshot");
}

static bool read_capture(const char *folder, kt_takes *takes, kt_error *error) {
    if (!kt_frame_may_export(folder, error) || !from_root(folder, takes->capture, error)) {
        return false;
    }
    // A frame's number may follow the name.
    for (size_t end = strlen(takes->capture); end > 1 && takes->capture[end - 1] == '/';) {
        takes->capture[--end] = '\0';
    }
    return true;
}

static bool read_takes(const kt_options *options, kt_takes *takes, kt_error *error) {
    const char *path = kt_flag_text(options, &screenshot),
               *folder = kt_flag_text(options, &capture);
    takes->alpha = kt_flag_text(options, &alpha);
    takes->at_key = kt_flag_text(options, &inspect) && !kt_flag_text(options, &frame) && !path;
    return read_frames(options, takes, error) &&
           (takes->frame_count > 0 || takes->takes_last || takes->at_key || !(path || folder) ||
            add_frame(takes, 1, error)) &&
           read_screenshot(path, takes, error) && (!folder || read_capture(folder, takes, error));
}

static bool read_clock(const kt_options *options, uint32_t *thousandths, kt_error *error) {
    const char *text = kt_flag_text(options, &clock_rate);
    float rate = 0;
    if (text && !(kt_parse_floats(text, &rate, 1) && rate >= 0.001f && rate <= 100000)) {
        return KT_FAIL(
            error, "run: --clock: \"%s\" is not a number of frames a second, from 0.001 to 100000",
            text);
    }
    *thousandths = (uint32_t)((double)rate * 1000 + 0.5);
    return true;
}

static bool find_driver(char folder[PATH_MAX], kt_error *error) {
    if (!KT_HAVE_DRIVER) {
        return KT_FAIL(error, "this Karat was built without its GL driver, which needs "
                              "glslang-dev, libglvnd-dev, libgl-dev, "
                              "libx11-xcb-dev and libxcb-shm0-dev: run \"make deps\"");
    }
    if (!kt_find_own_file("../share/karat/driver/" KT_VENDOR_FILE, KT_VENDOR_FILE, folder)) {
        return KT_FAIL(error, "cannot find Karat's GL driver, which \"make install\" puts in "
                              "PREFIX/share/karat/driver");
    }
    folder[kt_folder_length(folder) - 1] = '\0';
    return true;
}

static bool find_inspector(const kt_options *options, kt_launch *launch, char path[PATH_MAX],
                           kt_error *error) {
    if (!kt_flag_text(options, &inspect)) {
        return true;
    }
    if (!KT_HAVE_SDL || !kt_find_own_file("karat-play", "karat-play", path)) {
        return KT_FAIL(error,
                       "run: --inspect needs karat-play beside karat, built with libsdl2-dev");
    }
    if (!getenv("DISPLAY")) {
        return KT_FAIL(error,
                       "run: --inspect needs a display; --capture keeps a frame without one");
    }
    launch->inspector = path;
    if (launch->takes.at_key) {
        (void)fputs("karat: press F12 in the program's window to inspect a frame\n", stderr);
    }
    return true;
}

// As the program did, but with no second core dump.
static _Noreturn void end_likewise(kt_ending ending) {
    if (ending.signal) {
        sigset_t only;
        (void)sigemptyset(&only);
        (void)sigaddset(&only, ending.signal);
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        (void)signal(ending.signal, SIG_DFL);
        (void)sigprocmask(SIG_UNBLOCK, &only, NULL);
        (void)raise(ending.signal);
    }
    exit(ending.signal ? 128 + ending.signal : ending.status);
}

static bool start(const kt_options *options, kt_error *error) {
    char folder[PATH_MAX], inspector[PATH_MAX];
    kt_launch launch = {options->operands, folder, options->context,
                        .debug = kt_flag_text(options, &debug)};
    kt_ending ending;
    if (find_driver(folder, error) && read_clock(options, &launch.clock, error) &&
        read_takes(options, &launch.takes, error) &&
        find_inspector(options, &launch, inspector, error) &&
        kt_launch_program(&launch, &ending, error)) {
        if (ending.is_blank && !kt_flag_text(options, &frame)) {
            (void)fputs("karat: nothing was drawn in frame 1, as with GLFW, which shows a blank "
                        "one first; choose another with --frame\n",
                        stderr);
        }
        end_likewise(ending);
    }
    return false;
}

const kt_command kt_run_command = {
    .name = "run",
    .usage = "karat run -- PROGRAM ARG...",
    .summary = "Run an unchanged OpenGL program on Karat.",
    .example = "karat run --frame 30 --screenshot knot.png -- ./knot",
    .operand_count = 1,
    .optional_operands = KT_MANY_OPERANDS,
    .options = KT_CPU_OPTIONS,
    .flags = KT_FLAGS(&frame, &screenshot, &capture, &inspect, &alpha, &clock_rate, &debug),
    .start = start};
