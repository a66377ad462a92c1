// Machine code for a routine's runs of plain arithmetic. The interpreter calls each such run as one
// step, and keeps the rest: control, textures and the elementary functions. A run also reads a
// pixel's varyings and writes its first colour, where the pipeline has them.
#ifndef KT_GLSL_EMIT_EMIT_H
#define KT_GLSL_EMIT_EMIT_H

#include "../code/code.h"
#include "../job.h"

// All of a program's.
typedef struct kt_glsl_machine_code {
    uint8_t *bytes; // the job's while it grows, and then a mapping of its own
    uint32_t size, capacity;
    bool is_mapped;
} kt_glsl_machine_code;

// NULL if this CPU has no emitter, or the routine is huge.
kt_glsl_routine *kt_glsl_emit(kt_glsl_job *job, const kt_glsl_runner *runner,
                              const kt_glsl_routine *unchained, kt_glsl_machine_code *code);
// Moves the code to memory that can be run, and no longer written. The system may refuse that.
bool kt_glsl_map(kt_glsl_machine_code *code);
void kt_glsl_unmap(kt_glsl_machine_code *code);

#endif
