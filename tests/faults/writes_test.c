// A full disk, a limit on size or a kill, at each step of everything that writes a user's files.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include "disk.h"
#include "game/rules/rules.h"
#include "jobs.h"
#include "wrap.h"

#include "inspect/inspect.h"
#include <karat/game.h>

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FILES = 32, EXIT_NOT_STRUCK = 64, KILL_STATUS = -1 };

typedef struct stored_file {
    test_path path;
    kt_bytes bytes;
} stored_file;

// The files under the folder "work", in which every act runs.
typedef struct snapshot {
    stored_file files[MOST_FILES];
    int count;
} snapshot;

static snapshot *filling;

static int add_file(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)place;
    if (type == FTW_F) {
        assert_true(filling->count < MOST_FILES);
        stored_file *file = &filling->files[filling->count++];
        (void)snprintf(file->path.text, sizeof file->path, "%s",
                       path + strlen(scratch_path("").text));
        MUST(kt_file_read(path, SIZE_MAX, &file->bytes, &error));
    }
    return 0;
}

static void take(snapshot *shot) {
    for (; shot->count > 0; shot->count--) {
        free(shot->files[shot->count - 1].bytes.data);
    }
    filling = shot;
    assert_int_equal(nftw(scratch_path("work").text, add_file, 8, FTW_PHYS), 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type;
    return place->level ? remove(path) : 0;
}

static void restore(const snapshot *shot) {
    assert_int_equal(nftw(scratch_path("work").text, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    for (const stored_file *file = shot->files; file < shot->files + shot->count; file++) {
        scratch_file(file->path.text, file->bytes.data, file->bytes.size);
    }
}

// With the same bytes too, if `whole`.
static bool holds(const snapshot *shot, const stored_file *wanted, bool whole) {
    for (const stored_file *file = shot->files; file < shot->files + shot->count; file++) {
        if (strcmp(file->path.text, wanted->path.text) == 0) {
            return !whole || (file->bytes.size == wanted->bytes.size &&
                              memcmp(file->bytes.data, wanted->bytes.data, file->bytes.size) == 0);
        }
    }
    return false;
}

static bool holds_all(const snapshot *shot, const snapshot *wanted) {
    bool all = true;
    for (int i = 0; i < wanted->count; i++) {
        all &= holds(shot, &wanted->files[i], true);
    }
    return all;
}

// The command's own, which the linker keeps under this name.
int __real_main(int argc, char **argv); // NOLINT(bugprone-reserved-identifier)

// A call of the libraries, or else the words of a command.
typedef struct act {
    bool (*call)(void);
    const char *words;
} act;

static int perform(act what) {
    if (what.call) {
        (void)signal(SIGXFSZ, SIG_IGN);
        return what.call() ? 0 : (fputs(error.message, stderr), KT_TROUBLE);
    }
    char text[256], *words[16] = {NULL};
    int count = 0;
    (void)snprintf(text, sizeof text, "karat %s --threads 1", what.words);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    return __real_main(count, words);
}

// In a process of its own. A `size_limit` of 0 is none.
static int status_of(act what, mishap kind, int call, rlim_t size_limit) {
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        const struct rlimit limit = {size_limit, size_limit};
        if (!freopen("/dev/null", "w", stdout) || !freopen(scratch_path("log").text, "w", stderr) ||
            chdir(scratch_path("work").text) != 0 ||
            (size_limit && setrlimit(RLIMIT_FSIZE, &limit) != 0)) {
            abort();
        }
        disk_expect(kind, call);
        const int status = perform(what);
        (void)fflush(NULL);
        _exit(kind != NO_MISHAP && !disk_was_struck() ? EXIT_NOT_STRUCK : status);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) || WTERMSIG(status) == SIGKILL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : KILL_STATUS;
}

static void prepare(const char *words, int status) {
    assert_int_equal(status_of((act){.words = words}, NO_MISHAP, 0, 0), status);
}

static snapshot before, after, now;
static int leftovers;

// Each file is as it was or as it should become. Only a kill may leave a temporary one.
static void check_files(bool killed) {
    take(&now);
    for (const stored_file *file = now.files; file < now.files + now.count; file++) {
        const bool temporary = killed && strstr(file->path.text, "/.karat-");
        leftovers += temporary;
        if (!temporary && !holds(&before, file, true) && !holds(&after, file, true)) {
            FAIL_TEST("%s is neither the old file nor the new one", file->path.text);
        }
    }
    for (const stored_file *file = before.files; file < before.files + before.count; file++) {
        if (holds(&after, file, false) && !holds(&now, file, false)) {
            FAIL_TEST("%s is gone", file->path.text);
        }
    }
    if (access(scratch_path("work/frame").text, F_OK) == 0) {
        kt_frame_file *exported;
        MUST(exported = kt_frame_file_open(scratch_path("work/frame").text, NULL, &error));
        kt_frame_file_close(exported);
    }
}

static void check_message(const char *cause) {
    kt_bytes log;
    MUST(kt_file_read(scratch_path("log").text, SIZE_MAX, &log, &error));
    assert_contains((const char *)log.data, cause);
    free(log.data);
}

// Returns at how many steps it struck. After each, doing it again must finish the work.
static int strike_everywhere(act what, mishap kind) {
    for (int call = 0;; call++) {
        restore(&before);
        const int status = status_of(what, kind, call, 0);
        if (status == EXIT_NOT_STRUCK) {
            return call;
        }
        assert_int_equal(status, kind == KILLED ? KILL_STATUS : KT_TROUBLE);
        check_files(kind == KILLED);
        if (kind == DISK_FULL) {
            check_message("No space left");
        }
        (void)status_of(what, NO_MISHAP, 0, 0);
        take(&now);
        assert_true(holds_all(&now, &after));
    }
}

static void survives(act what) {
    take(&before);
    assert_int_equal(status_of(what, NO_MISHAP, 0, 0), 0);
    take(&after);
    assert_false(holds_all(&before, &after));
    leftovers = 0;
    const int failures = strike_everywhere(what, DISK_FULL);
    const int kills = strike_everywhere(what, KILLED);
    assert_true(failures >= 4 && kills >= failures);
    print_message("%d full disks and %d kills, which left %d temporary files\n", failures, kills,
                  leftovers);
    restore(&before);
    assert_int_equal(status_of(what, NO_MISHAP, 0, 32), KT_TROUBLE);
    check_files(false);
}

static int start_afresh(void **state) {
    (void)state;
    disk_allow_links(true);
    scratch_text("work/scenes/a.xml", "");
    restore(&(snapshot){0});
    scratch_text("work/scenes/a.xml", small_scene);
    return 0;
}

static void render_and_bake(void **state) {
    (void)state;
    scratch_text("work/out.png", "the old picture");
    survives((act){.words = "render scenes/a.xml -o out.png"});
    survives((act){.words = "bake scenes/a.xml -o out.png --set sun.light.baked=true "
                            "--set lightmaps.density=1"});
}

// One golden image is out of date, and one is new.
static void outdate_suite(void) {
    prepare("test scenes --update --size 8x8", 0);
    scratch_text("work/scenes/b.xml", small_scene);
}

static void update(void **state) {
    (void)state;
    outdate_suite();
    survives((act){.words = "test scenes --update"});
}

static void approve(void **state) {
    (void)state;
    outdate_suite();
    prepare("test scenes", KT_TROUBLE);
    survives((act){.words = "approve scenes --all"});
}

static void export(void **state) {
    (void)state;
    prepare("export scenes/a.xml -o frame", 0);
    survives((act){.words = "export scenes/a.xml -o frame --set cube.mesh.shape=pyramid"});
}

static void without_unnamed_files(void **state) {
    disk_allow_links(false);
    update(state);
}

static bool save_scene(void) {
    kt_scene *scene = open_scene(open_context(), "scenes/a.xml");
    return kt_scene_assign(scene, "scene.width=9", &error) &&
           kt_scene_save(scene, "scenes/a.xml", &error);
}

static bool save_game(void) {
    kt_quest quest;
    kt_quest_begin(&quest, 5, 0);
    return kt_quest_save(&quest, "dungeon.save", &error);
}

static bool save_replay(void) {
    const kt_replay *replay = kt_replay_load("a.replay", &error);
    return kt_replay_save(replay, "a.replay", &error);
}

static void saves(void **state) {
    (void)state;
    scratch_text("work/dungeon.save", "the old game");
    scratch_text("work/a.replay", "karat-replay 2\nsize 9 9\nmode dungeon\nend 0\n");
    survives((act){.call = save_scene});
    survives((act){.call = save_game});
    survives((act){.call = save_replay});
}

static void a_kill_in_a_write_leaves_no_temporary_file(void **state) {
    (void)state;
    const int probe = open(scratch_path("work").text, O_TMPFILE | O_WRONLY, 0600);
    if (probe < 0 || close(probe) != 0 || access("/proc/self/fd", F_OK) != 0) {
        skip();
    }
    assert_int_equal(status_of((act){.call = save_scene}, KILLED, 1, 0), KILL_STATUS);
    take(&now);
    assert_int_equal(now.count, 1);
}

// Only root can give a file away.
static void a_link_its_owner_and_its_permissions_stay(void **state) {
    (void)state;
    const test_path real = scratch_text("work/real.png", "old"),
                    link = scratch_path("work/out.png");
    const uid_t owner = geteuid() == 0 ? 12345 : geteuid();
    assert_int_equal(symlink("real.png", link.text), 0);
    assert_int_equal(chmod(real.text, 0640), 0);
    assert_int_equal(chown(real.text, owner, (gid_t)-1), 0);
    prepare("render scenes/a.xml -o out.png", 0);
    struct stat status;
    assert_true(lstat(link.text, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(real.text, &status) == 0 && status.st_size > 3);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(status.st_uid, owner);
}

WRAP(int, main, int argc, char **argv) { // NOLINT(readability-redundant-declaration)
    (void)argc, (void)argv;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(render_and_bake, start_afresh),
        cmocka_unit_test_setup(update, start_afresh),
        cmocka_unit_test_setup(approve, start_afresh),
        cmocka_unit_test_setup(export, start_afresh),
        cmocka_unit_test_setup(without_unnamed_files, start_afresh),
        cmocka_unit_test_setup(saves, start_afresh),
        cmocka_unit_test_setup(a_kill_in_a_write_leaves_no_temporary_file, start_afresh),
        cmocka_unit_test_setup(a_link_its_owner_and_its_permissions_stay, start_afresh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
