// The karat-play command, without a display.
#include "build_settings.h"
#include "support/testing.h"

#include "scene/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <xxhash.h>

typedef struct printed {
    char text[4096];
} printed;

// Runs it in the scratch folder, which also holds the user's options.
static printed play(int status, const char *arguments) {
    char program[KT_PATH_BYTES], command[2 * KT_PATH_BYTES];
    assert_non_null(realpath(KT_BUILD_DIR "/karat-play", program));
    (void)snprintf(command, sizeof command,
                   "cd '%s' && env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 "
                   "XDG_CONFIG_HOME=\"$PWD\" '%s' %s 2>&1",
                   scratch_path(".").text, program, arguments);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    printed result = {""};
    (void)fread(result.text, 1, sizeof result.text - 1, output);
    const int ending = pclose(output);
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status) {
        FAIL_TEST("karat-play %s: wait status %#x\n%s", arguments, (unsigned)ending, result.text);
    }
    return result;
}

static void a_replay_gives_the_same_frames_on_any_cpu_and_for_any_user(void **state) {
    (void)state;
    scratch_text("walk.replay",
                 "karat-replay 2\nsize 320 180\nmode dungeon\nseed 7\n"
                 "tick 1 0 64 0 0 0 0\ntick 1 0 16 0 0 0 0\ntick 3 256 0 0 0 0 0\nend 5\n");
    const printed first = play(0, "--replay walk.replay --threads 2");
    assert_contains(first.text, "\n5 ");
    assert_true(strncmp(strstr(first.text, "\n4 ") + 3, strstr(first.text, "\n5 ") + 3, 16) != 0);
    scratch_text("karat/play.conf", "cel off\n");
    assert_string_equal(play(0, "--replay walk.replay --threads 1 --isa portable").text,
                        first.text);
}

static uint64_t hash_of(const char *name) {
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_read_png(&image, scratch_path(name).text, &error), error);
    const uint64_t hash = XXH3_64bits(image.pixels, (size_t)4 * image.width * image.height);
    kt_image_free(&image);
    return hash;
}

// The third button picks the next goal, and the first goes there.
#define EXPLORE "tick 1 0 64 0 0 0 0\ntick 1 0 16 0 0 0 0\ntick 58 0 0 0 0 0 0\n"
// Nobody is hurt, so only the mouse leads to the potion.
#define DRINK "tick 1 0 0 130 62 0 0\ntick 1 0 16 0 0 0 0\ntick 58 0 0 0 0 0 0\n"

// A route's preview, a potion, and the start of a fight.
static void the_dungeon_keeps_its_pixels(void **state) {
    (void)state;
    scratch_text("quest.replay",
                 "karat-replay 2\nsize 320 180\nmode dungeon\nseed 7\n" EXPLORE EXPLORE DRINK
                     EXPLORE EXPLORE EXPLORE EXPLORE "end 420\n");
    play(0, "--replay quest.replay --screenshot quest.png --frame 1 --frame 150 --frame 380");
    assert_int_equal(hash_of("quest-1.png"), 0xE2B04007D116C631);
    assert_int_equal(hash_of("quest-150.png"), 0x2A9414AF05173EB2);
    assert_int_equal(hash_of("quest-380.png"), 0x3A48C542E848827B);
}

// The pause menu, the options and the controls, over an empty scene.
static void the_menus_keep_their_pixels(void **state) {
    (void)state;
    scratch_text("empty.xml",
                 "<scene version='1' background='0.2 0.2 0.3'><entity><camera/></entity></scene>");
    scratch_text("menus.replay",
                 "karat-replay 2\nsize 640 360\nmode viewer\nfile empty.xml\n"
                 "tick 1 0 128 0 0 0 0\ntick 3 0 1 0 0 0 0\ntick 1 0 16 0 0 0 0\n"
                 "tick 1 0 32 0 0 0 0\ntick 1 0 2 0 0 0 0\ntick 1 0 16 0 0 0 0\nend 8\n");
    const printed hashes = play(0, "--replay menus.replay");
    assert_contains(hashes.text, "\n5 595d6db1c4ae047a\n");
    assert_contains(hashes.text, "\n8 41b00eac5bf77732\n");
    assert_contains(play(2, "--replay menus.replay --screenshot a.png --frame 9").text,
                    "the last is 8");
}

#define CLICK(x, y)                                                                          \
    "tick 1 0 0 " #x " " #y " 0 0\ntick 1 131072 0 " #x " " #y " 0 0\ntick 1 0 0 " #x " " #y \
    " 0 0\n"

// It picks the ball, types a position that is refused and one that is not, and opens the menu.
static void an_editors_replay_of_version_2_finds_its_buttons(void **state) {
    (void)state;
    scratch_text(
        "ball.xml",
        "<scene><entity><transform position='1 1 4'/><camera/></entity><entity name='ball'>"
        "<transform/><mesh shape='sphere'/><material shading='unlit'/></entity></scene>");
    scratch_text(
        "ball.replay",
        "karat-replay 2\nsize 640 360\nmode editor\nfile ball.xml\n" CLICK(240, 260)
            CLICK(580, 136) "typed x%0D\ntick 1 0 0 580 136 0 0\n" CLICK(
                580,
                136) "typed 0%201%200%0D\ntick 1 0 0 580 136 0 0\ntick 1 0 128 0 0 0 0\nend 12\n");
    const printed hashes = play(0, "--replay ball.replay");
    assert_contains(hashes.text, "\n11 10382640c592617c\n");
    assert_contains(hashes.text, "\n12 84c5f814b43f95ea\n");
}

static void a_replay_of_the_editor_needs_no_file(void **state) {
    (void)state;
    scratch_text("level.replay", "karat-replay 3\nsize 32 18\nmode editor\nseed 7\nend 0\n");
    play(0, "--replay level.replay");
}

static void a_screenshot_has_the_size_asked_for(void **state) {
    (void)state;
    play(0, "--seed 3 --size 161x91 --screenshot shot.png");
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_read_png(&image, scratch_path("shot.png").text, &error), error);
    assert_true(image.width == 161 && image.height == 91);
    kt_image_free(&image);
}

// The pause menu and the options, where their frames alone are larger than the window.
static void panels_survive_a_tiny_window(void **state) {
    (void)state;
    scratch_text("tiny.xml", "<scene version='1'><entity><camera/></entity></scene>");
    scratch_text(
        "tiny.replay",
        "karat-replay 2\nsize 1 1\nmode editor\nfile tiny.xml\n"
        "tick 1 0 128 0 0 0 0\nresize 300 20\ntick 3 0 1 0 0 0 0\ntick 1 0 16 0 0 0 0\nend 5\n");
    assert_contains(play(0, "--replay tiny.replay").text, "\n5 ");
}

static void a_screenshot_never_replaces_a_texture(void **state) {
    (void)state;
    scratch_text("bare.xml", "<scene version='1'><entity><camera/></entity></scene>");
    play(0, "bare.xml --size 8x8 --screenshot skin-0.png");
    const uint64_t before = hash_of("skin-0.png");
    scratch_text("skinned.xml",
                 "<scene version='1'><entity><camera/></entity><entity>"
                 "<mesh shape='cube'/><material texture='skin-0.png'/></entity></scene>");
    scratch_text("skinned.replay",
                 "karat-replay 2\nsize 16 16\nmode viewer\nfile skinned.xml\nend 0\n");
    assert_contains(play(2, "skinned.xml --size 16x16 --screenshot skin-0.png").text,
                    "skin-0.png is read by the scene");
    play(2, "--replay skinned.replay --screenshot skin.png --frame 0");
    assert_int_equal(hash_of("skin-0.png"), before);
}

static void trouble_is_named(void **state) {
    (void)state;
    scratch_text("broken.save", "rubbish");
    scratch_text("small.xml", "<scene version='1'><entity><camera/></entity></scene>");
    assert_contains(play(2, "broken.save --screenshot a.png").text, "broken.save");
    assert_contains(play(2, "small.xml --screenshot small.xml").text, "must end in .png");
    assert_contains(play(2, "small.xml --play --screenshot a.png").text, "no \"plan\"");
    assert_contains(play(2, "--seed -1").text, "whole number");
    assert_contains(play(2, "--time").text, "needs --replay");
    assert_contains(play(2, "small.xml").text, KT_HAVE_SDL ? "karat render" : "libsdl2-dev");
    assert_contains(play(0, "--help").text, "karat-play --seed 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_the_same_frames_on_any_cpu_and_for_any_user),
        cmocka_unit_test(the_dungeon_keeps_its_pixels),
        cmocka_unit_test(the_menus_keep_their_pixels),
        cmocka_unit_test(an_editors_replay_of_version_2_finds_its_buttons),
        cmocka_unit_test(a_replay_of_the_editor_needs_no_file),
        cmocka_unit_test(a_screenshot_has_the_size_asked_for),
        cmocka_unit_test(panels_survive_a_tiny_window),
        cmocka_unit_test(a_screenshot_never_replaces_a_texture),
        cmocka_unit_test(trouble_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
