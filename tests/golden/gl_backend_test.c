// The OpenGL backend's caches, refusals and pre-pass, and its picture of a real model.
#include "build_settings.h"
#include "frames/gl/gl.h"
#include "gl_rig.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// EGL looks for drivers once, so this runs first, in a child that is told of none.
static void a_missing_driver_is_an_error_that_says_what_to_install(void **state) {
    (void)state;
    const test_path none = scratch_path("no-driver.json");
    const pid_t child = fork();
    if (child == 0) {
        kt_backend backend;
        kt_error error;
        _exit(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", none.text, 1) != 0 ||
              kt_backend_open_gl(&backend, &error) || !strstr(error.message, "install"));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void updates_reach_the_driver(void **state) {
    rig r;
    rig_open(&r, state);
    kt_texture *texture = blank_texture(KT_RGBA8, 1, 1, false);
    r.draws[0].samplers[KT_SLOT_COLOR].texture = texture;
    for (uint8_t round = 1; round <= 3; round++) {
        kt_mesh *other = random_mesh(KT_TRIANGLES, 10U * round, round);
        assert_true(kt_mesh_update(r.soup, kt_mesh_describe(other), NULL));
        kt_mesh_release(other);
        kt_texture_update(texture, (const uint8_t[]){(uint8_t)(80 * round), 255, 200, 255}, 0);
        assert_agrees(state, &r.frame, 1, EDGES);
    }
    kt_texture_release(texture);
    rig_close(&r);
}

// The allocator is likely to hand out the same address again, and old meshes are evicted meanwhile.
static void a_new_mesh_is_never_taken_for_an_old_one(void **state) {
    rig r;
    rig_open(&r, state);
    for (uint64_t seed = 0; seed < 24; seed++) {
        kt_mesh *mesh = random_mesh(KT_TRIANGLES, 4, seed);
        r.draws[0].mesh = mesh;
        assert_agrees(state, &r.frame, 1, EDGES);
        kt_mesh_release(mesh);
    }
    rig_close(&r);
}

static void assert_refused(void **state, const kt_frame *frame, kt_outcome outcome,
                           const char *reason) {
    const kt_backend *gl = &gl_pair_of(state)->gl;
    kt_error error;
    assert_int_equal(gl->render(gl->state, frame, &error), outcome);
    assert_contains(error.message, reason);
}

static void refusals_give_their_reason_and_leave_no_trace(void **state) {
    rig r;
    rig_open(&r, state);
    kt_shader custom = kt_shader_surface;
    custom.name = "custom";
    r.draws[0].shader = &custom;
    assert_refused(state, &r.frame, KT_UNSUPPORTED, "\"custom\" has no GLSL twin");
    r.draws[0].shader = NULL;
    assert_refused(state, &r.frame, KT_FAILED, "no shader");
    r.draws[0].shader = &kt_shader_surface;
    assert_agrees(state, &r.frame, 1, EDGES);
    rig_close(&r);
}

static void a_sample_count_is_honoured_or_refused(void **state) {
    rig r;
    rig_open(&r, state);
    const kt_backend *gl = &gl_pair_of(state)->gl;
    for (uint32_t samples = 2; samples <= 8; samples *= 2) {
        r.passes[0].samples = samples;
        if (gl->render(gl->state, &r.frame, NULL) == KT_RENDERED) {
            assert_agrees(state, &r.frame, 2, EDGES);
        } else {
            assert_refused(state, &r.frame, KT_UNSUPPORTED, "samples");
        }
    }
    rig_close(&r);
}

static void a_depth_prepass_changes_no_pixel(void **state) {
    rig r;
    rig_open(&r, state);
    kt_backend prepass = open_gl((kt_gl_desc){.depth_prepass = true});
    r.passes[0].draw_count = 3;
    for (uint32_t index = 0; index < 3; index++) {
        r.draws[index].first = 5 * index;
        r.draws[index].count = 5;
        r.draws[index].depth = (kt_depth_state){.test = KT_LESS, .write = true};
    }
    r.draws[1].shader = &kt_shader_cutout;
    r.draws[2].blend = (kt_blend_state){.enabled = true, .color = {KT_ONE, KT_ONE, KT_BLEND_ADD}};
    assert_near(share_beyond(&gl_pair_of(state)->gl, &prepass, &r.frame, 0), 0, 0);
    prepass.close(prepass.state);
    rig_close(&r);
}

static void the_hosts_context_stays_current(void **state) {
    rig r;
    rig_open(&r, state);
#if KT_HAVE_GL
    kt_gl_device host;
    kt_error error;
    assert_succeeds(kt_gl_device_open(&host, tests_use_software(), &error), error);
    kt_backend gl = open_gl((kt_gl_desc){0});
    assert_near(share_beyond(&gl_pair_of(state)->gl, &gl, &r.frame, 0), 0, 0);
    kt_backend_close(&gl);
    assert_ptr_equal(eglGetCurrentContext(), host.context);
    kt_gl_device_close(&host);
    assert_null(eglGetCurrentContext());
#endif
    rig_close(&r);
}

static void textured_sponza_is_within_2_levels_on_99_percent(void **state) {
    const gl_pair *pair = gl_pair_of(state);
    char source[PATH_MAX + 32];
    char *model = realpath(asset_path("models/sponza/sponza.gltf").text, NULL);
    assert_non_null(model);
    (void)snprintf(source, sizeof source, "sponza.mesh.src=%s", model);
    free(model);
    const test_path path = scratch_text(
        "sponza.xml", "<scene version='1' width='1280' height='720'>"
                      "<entity><transform position='-7 2 -0.3' look-at='0 2 -0.3'/>"
                      "<camera fov='60' near='0.1' far='100'/></entity>"
                      "<entity name='sponza'><mesh src='sponza.gltf'/><material shading='unlit'/>"
                      "</entity></scene>");
    kt_error error;
    kt_scene *scene = kt_scene_open(pair->context, path.text, &error);
    assert_succeeds(scene && kt_scene_assign(scene, source, &error), error);
    const kt_frame *frame = kt_scene_frame(scene, NULL, &error);
    assert_succeeds(frame, error);
    assert_null(kt_scene_missing(scene)[0]);
    assert_agrees(state, frame, 2, 0.01);
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_driver_is_an_error_that_says_what_to_install),
        cmocka_unit_test(updates_reach_the_driver),
        cmocka_unit_test(a_new_mesh_is_never_taken_for_an_old_one),
        cmocka_unit_test(refusals_give_their_reason_and_leave_no_trace),
        cmocka_unit_test(a_sample_count_is_honoured_or_refused),
        cmocka_unit_test(a_depth_prepass_changes_no_pixel),
        cmocka_unit_test(the_hosts_context_stays_current),
        cmocka_unit_test(textured_sponza_is_within_2_levels_on_99_percent),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
