// The suite has a scene that exposes each sampler state, format and precision. Each is set wrongly
// in the OpenGL backend, from outside, and its scene must fail.
#include "build_settings.h"
#include "gl_support.h"

#include <stdio.h>
#include <string.h>

#if KT_HAVE_GL
#include <epoxy/egl.h>
#include <epoxy/gl.h>

#define DRIVER(name) ((__typeof__(epoxy_##name))eglGetProcAddress(#name))
#define WEIGHTS "06-textures/mip-weights"

// Where a sampler's `parameter` is set to `from`, `other` is set to `to`. A format has neither.
typedef struct fault {
    const char *name, *scene;
    GLenum parameter, from, other;
    float to;
} fault;

#define SWAP(parameter, from, to) parameter, from, parameter, to
#define MIN_FILTER(from, to) SWAP(GL_TEXTURE_MIN_FILTER, from, to)
#define TRILINEAR_WITH(other, to) GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR, other, to
#define FORMAT(from, to) 0, from, 0, to

static const fault faults[] = {
    {"the nearest mip", WEIGHTS, MIN_FILTER(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST)},
    {"nearest in mips", WEIGHTS, MIN_FILTER(GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR)},
    {"no mips", WEIGHTS, MIN_FILTER(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR)},
    {"a bias of 1/4", WEIGHTS, TRILINEAR_WITH(GL_TEXTURE_LOD_BIAS, 0.25f)},
    {"a bias of -1/4", WEIGHTS, TRILINEAR_WITH(GL_TEXTURE_LOD_BIAS, -0.25f)},
    {"no last mip", WEIGHTS, TRILINEAR_WITH(GL_TEXTURE_MAX_LOD, 5)},
    {"no first mip", WEIGHTS, TRILINEAR_WITH(GL_TEXTURE_MIN_LOD, 1)},
    {"anisotropy", WEIGHTS, TRILINEAR_WITH(GL_TEXTURE_MAX_ANISOTROPY, 4)},
    {"mips for linear", "06-textures/7-minified-linear",
     MIN_FILTER(GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR)},
    {"shrunk as nearest", "06-textures/7-minified-linear", MIN_FILTER(GL_LINEAR, GL_NEAREST)},
    {"mips for nearest", "06-textures/6-minified-nearest",
     MIN_FILTER(GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST)},
    {"shrunk as linear", "06-textures/6-minified-nearest", MIN_FILTER(GL_NEAREST, GL_LINEAR)},
    {"enlarged as nearest", "06-textures/2-linear",
     SWAP(GL_TEXTURE_MAG_FILTER, GL_LINEAR, GL_NEAREST)},
    {"enlarged as linear", "06-textures/1-file",
     SWAP(GL_TEXTURE_MAG_FILTER, GL_NEAREST, GL_LINEAR)},
    {"u not repeated", "06-textures/3-repeat",
     SWAP(GL_TEXTURE_WRAP_S, GL_REPEAT, GL_MIRRORED_REPEAT)},
    {"v not repeated", "06-textures/3-repeat",
     SWAP(GL_TEXTURE_WRAP_T, GL_REPEAT, GL_CLAMP_TO_EDGE)},
    {"u has a border", "06-textures/4-clamp",
     SWAP(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER)},
    {"v not clamped", "06-textures/4-clamp", SWAP(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE, GL_REPEAT)},
    {"u not mirrored", "06-textures/5-mirror",
     SWAP(GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT, GL_REPEAT)},
    {"v not mirrored", "06-textures/5-mirror",
     SWAP(GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE)},
    {"one comparison", "16-shadow-filters/spot-pcf", GL_TEXTURE_MIN_FILTER, GL_LINEAR,
     GL_TEXTURE_MAG_FILTER, GL_NEAREST},
    {"VSM unfiltered", "16-shadow-filters/spot-vsm",
     SWAP(GL_TEXTURE_MAG_FILTER, GL_LINEAR, GL_NEAREST)},
    {"5 bits of colour", "06-textures/9-modulated", FORMAT(GL_RGBA8, GL_RGB5_A1)},
    {"no sRGB", "08-srgb/2-filter", FORMAT(GL_SRGB8_ALPHA8, GL_RGBA8)},
    {"an 8-bit lightmap", "17-lightmaps/8-headroom", FORMAT(GL_RGBA16, GL_RGBA8)},
    {"a 10-bit lightmap", "17-lightmaps/8-headroom", FORMAT(GL_RGBA16, GL_RGB10_A2)},
    {"half floats for ESM", "16-shadow-filters/deep-esm", FORMAT(GL_R32F, GL_R16F)},
    {"half floats for VSM", "16-shadow-filters/deep-vsm", FORMAT(GL_RG32F, GL_RG16F)},
    {"16 bits for VSM", "16-shadow-filters/deep-vsm", FORMAT(GL_RG32F, GL_RG16)},
    {"half floats for SSAO", "18-ssao/1-ambient", FORMAT(GL_RG32F, GL_RG16F)},
    {"a 16-bit shadow map", "16-shadow-filters/deep-pcf",
     FORMAT(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT16)},
    {"24 bits of depth", "30-conventions/8-far-apart",
     FORMAT(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT24)},
};

// Entry points take no user pointer.
static const fault *planted;

static GLuint spoilt_sampler;

static void set_parameter(GLuint sampler, GLenum name, GLint value) {
    DRIVER(glSamplerParameteri)(sampler, name, value);
    if (planted && name == planted->parameter && (GLenum)value == planted->from) {
        DRIVER(glSamplerParameterf)(sampler, planted->other, planted->to);
        spoilt_sampler = sampler;
    }
}

// The backend sets the level of detail last, which must not undo the fault.
static void set_number(GLuint sampler, GLenum name, GLfloat value) {
    if (!planted || sampler != spoilt_sampler || name != planted->other) {
        DRIVER(glSamplerParameterf)(sampler, name, value);
    }
}

static void make_storage(GLuint texture, GLsizei levels, GLenum format, GLsizei width,
                         GLsizei height) {
    const bool swaps = planted && !planted->parameter && format == planted->from;
    DRIVER(glTextureStorage2D)
    (texture, levels, swaps ? (GLenum)planted->to : format, width, height);
}

static kt_verdict verdict_with(kt_context *context, const char *name, const fault *wrong) {
    char path[256];
    (void)snprintf(path, sizeof path, "golden/suite/%s.xml", name);
    kt_error error;
    kt_image image;
    kt_judgement judgement;
    planted = wrong;
    epoxy_glSamplerParameteri = set_parameter;
    spoilt_sampler = 0;
    epoxy_glSamplerParameterf = set_number;
    epoxy_glTextureStorage2D = make_storage;
    kt_backend gl = open_gl((kt_gl_desc){0});
    kt_scene *scene = kt_scene_open(context, path, &error);
    const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
    assert_succeeds(frame && kt_backend_render(&gl, NULL, frame, &image, &error) == KT_RENDERED,
                    error);
    // Without the backend, which would say that it has 8 sub-pixel bits.
    const kt_verdict verdict =
        kt_judge(context, &(kt_judge_desc){frame, .actual = &image}, &judgement, &error);
    kt_image_free(&image);
    kt_scene_destroy(scene);
    kt_backend_close(&gl);
    return verdict;
}

static void each_fault_fails_its_scene(void **state) {
    kt_context *context = gl_pair_of(state)->context;
    int missed = 0;
    for (const fault *own = faults; own < faults + COUNT_OF(faults); own++) {
        if (own == faults || strcmp(own->scene, own[-1].scene) != 0) {
            assert_int_equal(verdict_with(context, own->scene, NULL), KT_MATCH);
        }
        if (verdict_with(context, own->scene, own) != KT_DIFFERENT) {
            print_error("%s does not expose %s\n", own->scene, own->name);
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}
#else
static void each_fault_fails_its_scene(void **state) {
    (void)gl_pair_of(state);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_fails_its_scene)};
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
