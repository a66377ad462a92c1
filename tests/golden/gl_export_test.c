// What OpenGL offers to judges and to other renderers: its passes, users' twins, exported GLSL.
#include "build_settings.h"
#include "frames/gl/gl.h"
#include "gl_rig.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIXELS = RIG_WIDTH * RIG_HEIGHT };

typedef struct pass_contents {
    float color[PIXELS][4], depth[PIXELS];
} pass_contents;

static void read_pass(const kt_backend *backend, const kt_frame *frame, uint32_t pass,
                      pass_contents *to) {
    kt_error error;
    assert_succeeds(kt_backend_read_pass(backend, frame, pass, to->color, to->depth, &error) ==
                        KT_RENDERED,
                    error);
}

static void a_pass_reads_back_though_a_later_one_replaces_it(void **state) {
    rig r;
    rig_open(&r, state);
    const gl_pair *pair = gl_pair_of(state);
    r.passes[0].color = r.passes[1].color = blank_texture(KT_RGBA32F, RIG_WIDTH, RIG_HEIGHT, false);
    r.passes[0].depth = blank_texture(KT_DEPTH32F, RIG_WIDTH, RIG_HEIGHT, false);
    r.draws[0].depth = (kt_depth_state){.test = KT_LESS, .write = true};
    r.passes[1].draw_count = 0;
    rig_show(&r, 2, r.passes[0].color);

    static pass_contents cpu, gl;
    read_pass(&pair->cpu, &r.frame, 0, &cpu);
    read_pass(&pair->gl, &r.frame, 0, &gl);
    int covered = 0, apart = 0;
    for (size_t at = 0; at < PIXELS; at++) {
        covered += cpu.depth[at] < 1;
        apart += fabsf(cpu.depth[at] - gl.depth[at]) > 0.002f ||
                 fabsf(cpu.color[at][1] - gl.color[at][1]) > 0.002f;
    }
    assert_in_range(covered, PIXELS / 4, PIXELS);
    assert_in_range(apart, 0, PIXELS * EDGES);
    read_pass(&pair->gl, &r.frame, 1, &gl);
    assert_near(gl.color[PIXELS / 2][1], 0.4, 1e-6);
    assert_in_range(pair->gl.subpixel_bits, 4, 16);

    kt_texture_release(r.passes[0].color);
    kt_texture_release(r.passes[0].depth);
    rig_close(&r);
}

static void a_users_shader_runs_with_its_twin(void **state) {
    rig r;
    rig_open(&r, state);
    kt_shader own = kt_shader_surface;
    own.name = "own";
    r.draws[0].shader = &own;
    const gl_pair *pair = gl_pair_of(state);
    assert_int_equal(kt_backend_execute(&pair->gl, NULL, &r.frame, NULL), KT_UNSUPPORTED);

    const kt_user_shader twin = {&own, "VARYING vec4 v_color;\n#if VERTEX\n"
                                       "void vertex() { v_color = in_color; }\n#else\n"
                                       "vec4 pixel() { return v_color * u_color; }\n#endif"};
    kt_backend gl = open_gl((kt_gl_desc){.shaders = {&twin, 1}});
    assert_true(share_beyond(&pair->cpu, &gl, &r.frame, 1) <= EDGES);
    own.clip_count = 1;
    assert_int_equal(kt_backend_execute(&gl, NULL, &r.frame, NULL), KT_UNSUPPORTED);
    kt_backend_close(&gl);
    rig_close(&r);
}

#if KT_HAVE_GL
// A desktop driver holds a text to the rules of ES if its first line asks for them.
static void assert_compiles(const char *scene, const char *path, const char *version) {
    kt_bytes text;
    kt_error error;
    assert_succeeds(kt_file_read(path, 1 << 20, &text, &error), error);
    const char *whole = (const char *)text.data;
    const GLuint shader =
        glCreateShader(strstr(path, ".vert") ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    GLint compiled = 0;
    const char *const parts[] = {version ? version : "", version ? strchr(whole, '\n') : whole};
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof error.message, NULL, error.message);
    if (!compiled) {
        FAIL_TEST("%s, with %s: %s", scene, version ? version : "its own version", error.message);
    }
    glDeleteShader(shader);
    free(text.data);
}

// A file is named after its text, so one that has been seen needs no second look.
static void assert_export_compiles(const char *scene) {
    glob_t files;
    assert_int_equal(glob(scratch_path("f/*.vert").text, 0, NULL, &files), 0);
    assert_int_equal(glob(scratch_path("f/*.frag").text, GLOB_APPEND, NULL, &files), 0);
    for (size_t index = 0; index < files.gl_pathc; index++) {
        const char *path = files.gl_pathv[index], *name = strrchr(path, '/') + 1;
        if (access(scratch_path(name).text, F_OK) != 0) {
            (void)scratch_text(name, "");
            assert_compiles(scene, path, NULL);
            assert_compiles(scene, path, "#version 300 es");
        }
    }
    globfree(&files);
}

static void exported_glsl_compiles_for_desktops_and_for_es(void **state) {
    const kt_renderer renderer = {.context = gl_pair_of(state)->context};
    kt_gl_device device;
    kt_error error;
    glob_t scenes;
    assert_succeeds(kt_gl_device_open(&device, tests_use_software(), &error), error);
    assert_int_equal(glob("golden/suite/*/*.xml", 0, NULL, &scenes), 0);
    for (size_t index = 0; index < scenes.gl_pathc; index++) {
        kt_input *input = kt_input_open(&renderer, scenes.gl_pathv[index], &error);
        const kt_frame *frame = input ? kt_input_frame(input, NULL, &error) : NULL;
        assert_succeeds(frame && kt_frame_export(frame, scratch_path("f").text, NULL, &error),
                        error);
        assert_export_compiles(scenes.gl_pathv[index]);
        kt_input_close(input);
    }
    globfree(&scenes);
    kt_gl_device_close(&device);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_reads_back_though_a_later_one_replaces_it),
        cmocka_unit_test(a_users_shader_runs_with_its_twin),
#if KT_HAVE_GL
        cmocka_unit_test(exported_glsl_compiles_for_desktops_and_for_es),
#endif
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
