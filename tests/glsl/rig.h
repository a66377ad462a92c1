// Draws GLSL over a float target, whose row 0 is at gl_FragCoord.y = 0.5.
#ifndef KT_TESTS_GLSL_RIG_H
#define KT_TESTS_GLSL_RIG_H

#include "support/testing.h"

#include "glsl/glsl.h"

enum { RIG_WIDTH = 16, RIG_HEIGHT = 8 };

typedef struct rig {
    kt_glsl_program *program;
    kt_texture *target;
    kt_mesh *mesh; // one triangle over the target; KT_UV is gl_FragCoord.xy
    void *uniforms;
    kt_draw draw;
    kt_pass pass;
    kt_frame frame;
    kt_vec4 pixels[RIG_HEIGHT][RIG_WIDTH];
} rig;

#define CLEARED (-7.0f) // in every channel

// It hands on KT_UV as `at`, in GLSL ES 3.00.
extern const char rig_vertex_shader[];

// Has what random shaders lack: both stages, a block, and each kind of varying and texture read.
extern const kt_glsl_desc every_feature;
// Needs rows beyond the reach of ARM's offsets, and more steps than fit in a run of machine code.
extern const kt_glsl_desc many_values;

// Skips the test in a build without glslang.
void need_glslang(void);
// One of one thread, or NULL if this machine cannot run the instruction set.
kt_context *context_for(kt_isa isa);
kt_context *best_context(void);

rig *rig_create(const kt_glsl_desc *desc);
// It takes the program over.
rig *rig_around(kt_glsl_program *program);
// The text is the file "test.frag". Without #version it is GLSL ES 3.00, and has `out vec4 color`.
kt_glsl_desc desc_of(const char *fragment);
rig *rig_of(const char *fragment);
void rig_set(rig *r, const char *uniform, const void *numbers);
// The texture lasts as long as the rig. NULL if the shader does not use the sampler.
kt_sampler *rig_bind(rig *r, const char *sampler, const kt_texture_desc *texture);
// Fills `pixels`.
bool rig_try(rig *r, kt_context *context, kt_error *error);
// The same on every instruction set, which must agree.
void rig_draw(rig *r);
void rig_destroy(rig *r);

// Its data is for free().
kt_glsl_source spirv_of(const kt_glsl_source *text, kt_glsl_stage stage);
// Of a description that must not compile.
kt_error refusal_of(const kt_glsl_desc *desc);

void check_vec4(kt_vec4 actual, kt_vec4 expected, const char *what, const char *file, int line);
#define assert_pixel(r, x, y, ...) \
    check_vec4((r)->pixels[y][x], (kt_vec4){__VA_ARGS__}, "the pixel", __FILE__, __LINE__)

#endif
