// A compiled program, and the steps that make one.
#ifndef KT_GLSL_PROGRAM_H
#define KT_GLSL_PROGRAM_H

#include "emit/emit.h"
#include "uniforms.h"

#include <karat/shader.h>

// A program is drawn as a watch without a watcher.
struct kt_glsl_watch {
    kt_shader shader;
    kt_glsl_runner runner;
    kt_shader_code codes[KT_ISA_COUNT + 1]; // the last is for traces
};

struct kt_glsl_program {
    kt_glsl_watch plain;
    kt_glsl_pool pool;
    kt_glsl_desc desc;
    kt_glsl_interface interface;
    kt_glsl_ir irs[KT_GLSL_STAGE_COUNT];
    kt_glsl_routine routines[KT_GLSL_STAGE_COUNT][KT_GLSL_PURPOSE_COUNT];
    // For draws whose samplers ignore the level of detail. Its reads take no derivatives.
    kt_glsl_watch levelless; // zeros if that would spare nothing
    kt_glsl_ir levelless_ir;
    kt_glsl_routine levelless_routines[KT_GLSL_PURPOSE_COUNT];
    uint32_t deriving_slots;
    kt_glsl_machine_code machine_code;
    uint32_t attribute_bits, captured_count;
    bool has_vertex_stage, takes_transform, sizes_points;
};

// Makes the IR of each stage, and describes the program. A module without words is absent.
void kt_glsl_link_stages(kt_glsl_program *program, const kt_glsl_desc *desc,
                         module modules[KT_GLSL_STAGE_COUNT], module *partner);
// Once the shader has its name.
void kt_glsl_keep_desc(kt_glsl_job *job, kt_glsl_program *program, const kt_glsl_desc *desc);

#endif
