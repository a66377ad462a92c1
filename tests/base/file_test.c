#include "support/testing.h"

#include "base/base.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(test_path path, const char *text) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(kt_file_read(path.text, 100, &bytes, &error), error);
    assert_string_equal(bytes.data, text);
    assert_int_equal(bytes.size, strlen(text));
    free(bytes.data);
}

static void write_text(const char *path, const char *text) {
    kt_error error;
    assert_succeeds(kt_file_write(path, text, strlen(text), &error), error);
}

static mode_t mode_of(test_path path) {
    struct stat status;
    assert_int_equal(lstat(path.text, &status), 0);
    return status.st_mode;
}

static void reading_names_the_cause(void **state) {
    (void)state;
    kt_bytes bytes;
    kt_error error;
    assert_false(kt_file_read(scratch_text("five", "12345").text, 4, &bytes, &error));
    assert_contains(error.message, "five: larger than the limit of 4 bytes");
    assert_false(kt_file_read(scratch_path("absent").text, 4, &bytes, &error));
    assert_contains(error.message, "absent: cannot read: No such file");
    assert_false(kt_file_read(scratch_path(".").text, 4, &bytes, &error));
    assert_contains(error.message, "Is a directory");
    assert_null(bytes.data);
}

static void writing_keeps_links_and_permissions(void **state) {
    (void)state;
    test_path target = scratch_path("target"), link = scratch_path("link");
    assert_int_equal(symlink("target", link.text), 0);
    umask(022);
    write_text(link.text, "first");
    assert_int_equal(mode_of(target) & 0777, 0644);
    assert_int_equal(chmod(target.text, 0640), 0);
    write_text(link.text, "second");
    assert_holds(target, "second");
    assert_int_equal(mode_of(target) & 0777, 0640);
    assert_true(S_ISLNK(mode_of(link)));
}

static void a_failed_write_leaves_only_the_old_file(void **state) {
    (void)state;
    test_path path = scratch_text("full/image", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    kt_error error;
    bool written = kt_file_write(path.text, "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_contains(error.message, "image: cannot write");
    assert_holds(path, "old");
    assert_int_equal(unlink(path.text), 0);
    assert_int_equal(rmdir(scratch_path("full").text), 0);
}

static void pipes_and_descriptors_are_not_replaced(void **state) {
    (void)state;
    test_path fifo = scratch_path("fifo");
    assert_int_equal(mkfifo(fifo.text, 0600), 0);
    int reader = open(fifo.text, O_RDONLY | O_NONBLOCK);
    write_text(fifo.text, "abc");
    char text[32];
    assert_int_equal(read(reader, text, sizeof text), 3);
    assert_true(S_ISFIFO(mode_of(fifo)));
    close(reader);

    test_path log = scratch_text("log", "a");
    int redirected = open(log.text, O_WRONLY | O_APPEND);
    snprintf(text, sizeof text, "/dev/fd/%d", redirected);
    write_text(text, "b");
    assert_int_equal(write(redirected, "c", 1), 1);
    close(redirected);
    assert_holds(log, "abc");
}

static void paths_from_other_machines_are_found(void **state) {
    (void)state;
    test_path model = scratch_path("art/model.obj");
    test_path image = scratch_text("art/Maps/Old Wall.png", "x");
    const char *spellings[] = {"Maps/Old Wall.png", "maps\\OLD WALL.PNG", "Maps/Old%20Wall.png",
                               "C:\\work\\maps\\old wall.png", "/absent/Maps/Old Wall.png"};
    char found[KT_PATH_BYTES];
    kt_listings listings = {0};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_true(kt_path_locate(&listings, model.text, spellings[i], found));
        assert_string_equal(found, image.text);
    }
    assert_false(kt_path_locate(&listings, model.text, "Maps", found));
    assert_false(kt_path_locate(&listings, model.text, "Maps/New Wall.png", found));
    kt_listings_forget(&listings);

    char *beside = kt_path_beside("a/b.xml", "c.png");
    assert_string_equal(beside, "a/c.png");
    free(beside);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_names_the_cause),
        cmocka_unit_test(writing_keeps_links_and_permissions),
        cmocka_unit_test(a_failed_write_leaves_only_the_old_file),
        cmocka_unit_test(pipes_and_descriptors_are_not_replaced),
        cmocka_unit_test(paths_from_other_machines_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
