// What a draw's GLSL calls its inputs.
#include "frames.h"

#include "glsl/glsl.h"

static const kt_glsl_interface *interface_of(const kt_draw *draw) {
    static const kt_glsl_interface none;
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    return program ? kt_glsl_describe(program) : &none;
}

const char *kt_attribute_name(const kt_draw *draw, uint32_t location) {
    const kt_glsl_interface *has = interface_of(draw);
    for (uint32_t index = 0; draw->streams && index < has->attribute_count; index++) {
        if (has->attributes[index].location == location) {
            return has->attributes[index].name;
        }
    }
    return kt_frame_words.attributes[location];
}

const char *kt_sampler_name(const kt_draw *draw, uint32_t slot) {
    const kt_glsl_interface *has = interface_of(draw);
    for (uint32_t index = 0; index < has->sampler_count; index++) {
        if (has->samplers[index].slot == (int32_t)slot) {
            return has->samplers[index].name;
        }
    }
    return NULL;
}
