// What GL refuses to link, though the compiler could run it.
#include "programs.h"

static bool check_limits(const gl_executable *executable, kt_error *error) {
    const kt_glsl_interface *interface = executable->interface;
    for (uint32_t index = 0; index < interface->block_count; index++) {
        const kt_glsl_block *block = &interface->blocks[index];
        if (block->size > MAX_BLOCK_BYTES) {
            return KT_FAIL(error, "the uniform block %s passes the limit of %d bytes", block->name,
                           MAX_BLOCK_BYTES);
        }
    }
    return interface->block_count <= STAGES * MAX_STAGE_BLOCKS ||
           KT_FAIL(error, "the uniform blocks pass the limit of %d", STAGES * MAX_STAGE_BLOCKS);
}

bool kt_drv_check_link(const gl_program *program, const gl_executable *executable,
                       kt_error *error) {
    (void)program;
    return check_limits(executable, error);
}
