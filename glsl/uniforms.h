// The layout of a program's uniforms, blocks and samplers, which its stages share by name.
#ifndef KT_GLSL_UNIFORMS_H
#define KT_GLSL_UNIFORMS_H

#include "spirv/module.h"

typedef struct kt_glsl_uniforms {
    kt_glsl_job *job;
    struct uniform_root *roots;
    uint32_t root_count, word_count;
    bool takes_transform, takes_lights;
    struct {
        const kt_glsl_type *type; // NULL: the slot is free
        uint32_t word;            // that stands for the sampler, and holds a buffer's size
    } slots[KT_MAX_SLOTS];
} kt_glsl_uniforms;

bool kt_glsl_is_block(const entry *variable);
// Sets the `slot` of the module's uniforms.
void kt_glsl_declare_uniforms(kt_glsl_uniforms *u, const module *m);
// Returns the word of KT_GLSL_HEIGHT.
uint32_t kt_glsl_declare_height(kt_glsl_uniforms *u);
// The same for one of the ints that the compiler adds.
uint32_t kt_glsl_declare_int(kt_glsl_uniforms *u, const char *name, uint32_t initial);
// Once all are declared. It also gives the samplers their slots.
void kt_glsl_describe_uniforms(kt_glsl_uniforms *u, const kt_glsl_binding *samplers,
                               kt_glsl_interface *interface, kt_layout *layout);

// NULL if the list, which may be NULL, lacks the name.
const kt_glsl_binding *kt_glsl_binding_of(const kt_glsl_binding *list, const char *name);

#endif
