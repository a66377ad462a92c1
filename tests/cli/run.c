#include "run.h"
#include "build_settings.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool redirect(int stream, const char *path) {
    const int file = open(path, O_WRONLY | O_TRUNC);
    return file >= 0 && dup2(file, stream) == stream;
}

static void capture(const char *path, char *text, size_t size) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(kt_file_read(path, size - 1, &bytes, &error), error);
    memcpy(text, bytes.data, bytes.size + 1);
    free(bytes.data);
}

outcome run_karat(launch how, const char *const *arguments) {
    char program[PATH_MAX], *words[32] = {"/bin/sh", "-c", (char *)how.script, program};
    char **argv = words + 3;
    assert_non_null(realpath(KT_BUILD_DIR "/karat", program));
    for (size_t i = 0; arguments[i]; i++) {
        argv[i + 1] = (char *)arguments[i];
    }
    const test_path out = scratch_text("stdout", ""), err = scratch_text("stderr", "");
    const test_path home = scratch_path("."), folder = scratch_path(how.folder ? how.folder : ".");
    const pid_t child = fork();
    if (child == 0) {
        if (redirect(STDOUT_FILENO, how.out ? how.out : out.text) &&
            redirect(STDERR_FILENO, err.text) && setenv("TMPDIR", home.text, 1) == 0 &&
            chdir(folder.text) == 0) {
            execv(how.script ? words[0] : program, how.script ? words : argv);
        }
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome result;
    capture(out.text, result.out, sizeof result.out);
    capture(err.text, result.err, sizeof result.err);
    // A sanitizer's report may come with the same status as a difference.
    if (!WIFEXITED(status) || WEXITSTATUS(status) != how.status ||
        strstr(result.err, "Sanitizer")) {
        FAIL_TEST("karat %s: wait status %#x instead of exit %d\n%s%s", argv[1] ? argv[1] : "",
                  (unsigned)status, how.status, result.out, result.err);
    }
    return result;
}

void require_program(const char *program, const char *variable) {
    char script[128];
    (void)snprintf(script, sizeof script, "command -v %s || true", program);
    if (SHELL(0, script).out[0]) {
        return;
    }
    if (getenv(variable)) {
        FAIL_TEST("%s is not installed, and %s is set", program, variable);
    }
    print_message("%s is not installed, so this test is skipped\n", program);
    skip();
}

void require_browser(void) {
    require_program("chromium", "KARAT_REQUIRE_BROWSER");
    require_program("node", "KARAT_REQUIRE_BROWSER");
    char root[PATH_MAX];
    assert_true(realpath(".", root) && setenv("ROOT", root, 1) == 0);
}

char *read_text(const char *path) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(kt_file_read(scratch_path(path).text, INT32_MAX, &bytes, &error), error);
    return (char *)bytes.data;
}

void check_refusal(const char *part, const char *const *arguments) {
    const outcome result = run_karat((launch){.status = 2}, arguments);
    assert_contains(result.err, part);
    assert_string_equal(result.out, "");
}

json_t *parse_json(outcome result) {
    json_error_t error;
    json_t *value = json_loads(result.out, 0, &error);
    if (!value) {
        FAIL_TEST("%s in:\n%s", error.text, result.out);
    }
    return value;
}

bool exists(const char *path) {
    return access(scratch_path(path).text, F_OK) == 0;
}

uint64_t file_number(const char *path) {
    struct stat status;
    assert_int_equal(stat(scratch_path(path).text, &status), 0);
    return status.st_ino;
}

void write_scene(const char *path, const char *background, const char *material) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "<scene version='1' width='8' height='8' background='%s'>\n"
                   "<entity name='camera'><camera projection='pixel'/></entity>\n"
                   "<entity name='shape'><mesh positions='0 0 0.5  0 6 0.5  6 0 0.5'/>\n"
                   "<material shading='unlit' %s/></entity></scene>\n",
                   background, material);
    scratch_text(path, text);
}

void write_png(const char *path, uint32_t width, uint32_t height, uint32_t rgb) {
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_create(&image, width, height, &error), error);
    const uint8_t rgba[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy((uint8_t *)image.pixels + 4 * i, rgba, 4);
    }
    assert_succeeds(kt_image_write_png(&image, scratch_text(path, "").text, false, &error), error);
    kt_image_free(&image);
}

kt_image read_png(const char *path) {
    kt_image image;
    kt_error error;
    assert_succeeds(kt_image_read_png(&image, scratch_path(path).text, &error), error);
    return image;
}

uint32_t first_pixel(const char *path) {
    kt_image image = read_png(path);
    uint32_t rgba = 0;
    for (int c = 0; c < 4; c++) {
        rgba = rgba << 8 | ((const uint8_t *)image.pixels)[c];
    }
    kt_image_free(&image);
    return rgba;
}

void write_model(const char *folder, const char *texture) {
    char path[256], material[256];
    (void)snprintf(path, sizeof path, "%s/model.obj", folder);
    scratch_text(path, "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\n"
                       "f 1/1 2/1 3/1\n");
    (void)snprintf(path, sizeof path, "%s/model.mtl", folder);
    (void)snprintf(material, sizeof material, "newmtl skin\nKd 1 1 1\nmap_Kd %s\n", texture);
    scratch_text(path, material);
}

void require_gl(void) {
    kt_backend gl;
    kt_error error;
    if (!kt_backend_open_gl(&gl, &error)) {
        assert_succeeds(!getenv("KARAT_REQUIRE_GL"), error);
        skip();
    }
    kt_backend_close(&gl);
}
