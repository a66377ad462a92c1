// The real window on an X server of the test's own, driven by xdotool and a virtual gamepad.
#include "build_settings.h"
#include "desk.h"

#include "cli/play/window.c" // NOLINT(bugprone-suspicious-include): no library holds it
#include "game/dungeon/dungeon.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#if KT_HAVE_SDL

static const kt_point size = {640, 360};

typedef struct rig {
    pid_t server;
    kt_context *context;
    kt_window *window;
    kt_app *app;
    kt_replay *replay;
} rig;

static int shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
static int shell(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return system(command);
}

// Xvfb picks a free display, and tells its number once it listens.
static pid_t start_server(void) {
    int ends[2];
    char number[16], display[16] = ":";
    assert_int_equal(pipe(ends), 0);
    (void)snprintf(number, sizeof number, "%d", ends[1]);
    const pid_t server = fork();
    if (server == 0) {
        execlp("Xvfb", "Xvfb", "-displayfd", number, "-screen", "0", "640x360x24", "-nolisten",
               "tcp", "-noreset", "-r", NULL);
        _exit(127);
    }
    close(ends[1]);
    for (size_t at = 1; at < 15 && read(ends[0], &display[at], 1) == 1 && display[at] != '\n';) {
        at++;
    }
    close(ends[0]);
    display[strcspn(display, "\n")] = '\0';
    assert_true(display[1]);
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    return server;
}

static int set_up(void **state) {
    rig *self = *state = calloc(1, sizeof *self);
    if (self && shell("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") == 0) {
        self->server = start_server();
    }
    return !self;
}

static int close_app(void **state) {
    rig *self = *state;
    kt_replay_destroy(self->replay);
    kt_app_destroy(self->app);
    kt_window_close(self->window);
    kt_context_destroy(self->context);
    *self = (rig){.server = self->server};
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    if (self->server > 0) {
        kill(self->server, SIGTERM);
        waitpid(self->server, NULL, 0);
    }
    free(self);
    return 0;
}

static void require_server(const rig *self) {
    if (!self->server && getenv("KARAT_REQUIRE_XVFB")) {
        FAIL_TEST("Xvfb or xdotool is not installed, and KARAT_REQUIRE_XVFB is set");
    }
    if (!self->server) {
        print_message("Xvfb or xdotool is not installed, so this test is skipped\n");
        skip();
    }
}

static void tick(rig *self) {
    kt_error error;
    const kt_tick input = kt_app_gather(self->app);
    kt_app_tick(self->app, &input);
    assert_succeeds(kt_replay_add(self->replay, &input, &error), error);
}

// A key that does nothing marks the end of what xdotool sent.
static void xdo(rig *self, const char *commands) {
    assert_int_equal(shell("xdotool %s key F12", commands), 0);
    kt_event event = {0};
    for (int waits = 0; event.down || strcmp(event.name, "F12") != 0;) {
        if (!kt_window_next_event(self->window, &event)) {
            event = (kt_event){0};
            assert_in_range(++waits, 0, 1000);
            kt_window_wait(self->window, 20);
            continue;
        }
        assert_true(kt_app_feed(self->app, &event));
        tick(self);
    }
}

static kt_point widget(const rig *self, const char *label) {
    kt_point middle;
    if (!find_widget(self->app, label, &middle)) {
        FAIL_TEST("there is no widget \"%s\"; message: %s", label, kt_app_message(self->app));
    }
    return middle;
}

static void point(rig *self, kt_point at, const char *then) {
    char commands[128];
    (void)snprintf(commands, sizeof commands, "mousemove %d %d %s", at.x, at.y, then);
    xdo(self, commands);
}

static void click(rig *self, const char *label) {
    point(self, widget(self, label), "click --delay 0 1");
}

static void open_app(rig *self, const kt_mode *mode, const char *path) {
    require_server(self);
    kt_error error;
    const test_path data = scratch_path("data");
    const kt_app_desc desc = {.context = self->context = kt_context_create(NULL, &error),
                              .size = size,
                              .mode = mode,
                              .request = {1, path},
                              .data_folder = data.text};
    assert_succeeds(self->app = kt_app_create(&desc, &error), error);
    assert_succeeds(self->replay = kt_replay_record(self->app, &error), error);
    assert_succeeds(self->window = kt_window_open("Karat", size, false, &error), error);
    assert_succeeds(kt_window_show(self->window, self->app, &error), error);
    xdo(self, "search --sync --onlyvisible --name Karat windowfocus --sync mousemove 1 1");
}

static const kt_quest *settled_quest(rig *self) {
    const kt_dungeon *dungeon = self->app->host.state;
    for (int ticks = 0; !kt_dungeon_is_idle(dungeon); ticks++) {
        assert_in_range(ticks, 0, 10000);
        tick(self);
    }
    return &dungeon->quest;
}

static void check_replay_matches_window(rig *self) {
    kt_error error;
    const test_path path = scratch_path("play.replay");
    assert_succeeds(kt_replay_save(self->replay, path.text, &error), error);
    kt_replay *replay = kt_replay_load(path.text, &error);
    kt_app *again = replay ? kt_replay_app(replay, self->context, NULL, &error) : NULL;
    assert_succeeds(again, error);
    for (uint32_t index = 0; index < kt_replay_length(replay); index++) {
        kt_app_tick(again, kt_replay_tick(replay, index));
    }
    const size_t bytes = (size_t)size.x * (size_t)size.y * 4;
    const kt_output output = {malloc(bytes), 0, KT_OUTPUT_BGRX8};
    assert_succeeds(kt_app_draw(again, &output, &error), error);
    assert_succeeds(kt_window_show(self->window, self->app, &error), error);
    assert_true(memcmp(output.pixels, SDL_GetWindowSurface(self->window->window)->pixels, bytes) ==
                0);
    free(output.pixels);
    kt_app_destroy(again);
    kt_replay_destroy(replay);
}

static void moves_fights_saves_and_loads(void **state) {
    rig *self = *state;
    open_app(self, kt_dungeon_mode(), NULL);
    const kt_quest first = *settled_quest(self);
    xdo(self, "key x key space");
    assert_int_not_equal(settled_quest(self)->units[0].cell, first.units[0].cell);
    xdo(self, "key Escape");
    click(self, "Save");
    const kt_quest saved = *settled_quest(self);
    for (int orders = 0; settled_quest(self)->kills == 0; orders++) {
        assert_in_range(orders, 0, 60);
        xdo(self, settled_quest(self)->phase == first.phase ? "key x key space" : "key space");
    }
    xdo(self, "key Escape");
    click(self, "Load game");
    click(self, "Discard");
    assert_int_equal(settled_quest(self)->kills, 0);
    assert_int_equal(settled_quest(self)->units[0].cell, saved.units[0].cell);

    xdo(self, "key Escape");
    click(self, "Options");
    const kt_point track = widget(self, "Render scale");
    point(self, track, "mousedown 1");
    assert_in_range(kt_host_scene_size(&self->app->host).x, size.x / 2, size.x - 1);
    point(self, (kt_point){0, track.y + 40}, "");
    assert_int_equal(kt_host_scene_size(&self->app->host).x, size.x / 4);
    xdo(self, "mouseup 1");
    check_replay_matches_window(self);
}

static bool file_holds(const char *path, const char *part) {
    return shell("grep -qE '%s' '%s'", part, path) == 0;
}

static void edits_undoes_saves_and_reloads(void **state) {
    rig *self = *state;
    const test_path file = scratch_text(
        "room.xml",
        "<scene version='1'><entity name='camera'><transform position='0 2 6'/><camera/>"
        "</entity><entity name='lamp'><light intensity='2'/></entity></scene>");
    open_app(self, kt_editor_mode(), file.text);
    click(self, "Entities");
    click(self, "lamp");
    click(self, "light");
    click(self, "intensity");
    SDL_SetClipboardText(".5\r\n");
    xdo(self, "key 3 key ctrl+v key Return");
    click(self, "Delete");
    xdo(self, "key ctrl+z key ctrl+s");
    assert_true(file_holds(file.text, "intensity=.3\\.5"));
    click(self, "Entities");
    click(self, "lamp");
    click(self, "Delete");
    xdo(self, "key Escape");
    click(self, "Reload the file");
    click(self, "Discard");
    click(self, "Entities");
    widget(self, "lamp");
}

static void push(rig *self) {
    SDL_FlushEvent(SDL_POLLSENTINEL); // of a round of polling that xdo() left unfinished
    for (kt_event event; kt_window_next_event(self->window, &event);) {
        assert_true(kt_app_feed(self->app, &event));
        tick(self);
    }
}

static void tap_button(rig *self, SDL_Joystick *pad, int button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        push(self);
    }
}

static void set_axis(rig *self, SDL_Joystick *pad, int axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    push(self);
}

static void a_gamepad_plugged_in_later_plays(void **state) {
    rig *self = *state;
    open_app(self, kt_dungeon_mode(), NULL);
    const int32_t start = settled_quest(self)->units[0].cell;
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    push(self);
    set_axis(self, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    set_axis(self, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    tap_button(self, pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_not_equal(settled_quest(self)->units[0].cell, start);

    // The triggers together open the menu, and up from its first entry is "Quit".
    set_axis(self, pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    set_axis(self, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    set_axis(self, pad, SDL_CONTROLLER_AXIS_LEFTY, -30000);
    set_axis(self, pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    tap_button(self, pad, SDL_CONTROLLER_BUTTON_A);
    widget(self, "Discard");
    assert_true(kt_app_gather(self->app).held);
    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(index);
    push(self);
    assert_false(kt_app_gather(self->app).held);
}

static void the_program_loads_no_gl_driver_and_records(void **state) {
    require_server(*state);
    const test_path home = scratch_path("."), maps = scratch_path("maps");
    const test_path replay = scratch_path("live.replay");
    // Options are written on leaving their screen, which shows that frames have been drawn.
    assert_int_equal(
        shell(
            "export XDG_CONFIG_HOME='%s'; export XDG_DATA_HOME=\"$XDG_CONFIG_HOME\"; " KT_BUILD_DIR
            "/karat-play --size 640x360 --record '%s' & game=$!; "
            "timeout 60 xdotool search --sync --onlyvisible --name Karat windowfocus --sync "
            "key Up Up Up space space z; "
            "for i in $(seq 600); do test -e \"$XDG_CONFIG_HOME/karat/play.conf\" && break; "
            "sleep 0.05; done; cat /proc/$game/maps > '%s'; kill $game; wait $game",
            home.text, replay.text, maps.text),
        0);
    assert_true(file_holds(scratch_path("karat/play.conf").text, "^cel off$"));
    assert_true(file_holds(maps.text, "libSDL2"));
    assert_false(file_holds(maps.text, "libGL|libEGL|_dri\\.so|libgallium|libLLVM"));
    assert_int_equal(
        shell(KT_BUILD_DIR "/karat-play --replay '%s' --time | grep -q median", replay.text), 0);
}

// The options are written on leaving their screen, which shows that the keys have been taken.
static void a_hangup_keeps_unsaved_edits(void **state) {
    require_server(*state);
    const test_path home = scratch_path("hangup"), file = scratch_text("hangup/new.xml", "");
    assert_int_equal(
        shell("export XDG_CONFIG_HOME='%s'; export XDG_DATA_HOME=\"$XDG_CONFIG_HOME\"; "
              "env --default-signal=HUP " KT_BUILD_DIR
              "/karat-play '%s' --edit --size 640x360 & editor=$!; "
              "timeout 60 xdotool search --sync --onlyvisible --name Karat windowfocus --sync "
              "key x Right z space Escape Up Up Up space space z; "
              "for i in $(seq 600); do test -e \"$XDG_CONFIG_HOME/karat/play.conf\" && break; "
              "sleep 0.05; done; kill -HUP $editor; wait $editor && "
              "grep -q cube \"$XDG_DATA_HOME\"/karat/recovery/*.xml",
              home.text, file.text),
        0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hangup_keeps_unsaved_edits),
        cmocka_unit_test_teardown(moves_fights_saves_and_loads, close_app),
        cmocka_unit_test_teardown(edits_undoes_saves_and_reloads, close_app),
        cmocka_unit_test_teardown(a_gamepad_plugged_in_later_plays, close_app),
        cmocka_unit_test(the_program_loads_no_gl_driver_and_records),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

#else

static void a_window_names_the_missing_package(void **state) {
    (void)state;
    kt_error error;
    assert_null(kt_window_open("Karat", (kt_point){1, 1}, false, &error));
    assert_contains(error.message, "libsdl2-dev");
    assert_null(getenv("KARAT_REQUIRE_XVFB"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_window_names_the_missing_package)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
