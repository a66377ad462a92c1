// What link.c shares with geometry.c.
#ifndef KT_GLSL_LINK_H
#define KT_GLSL_LINK_H

#include "program.h"
#include "walk/walk.h"

// The leaves of a stage's inputs or outputs. Their `first` is a slot.
typedef struct ports {
    kt_glsl_leaf *leaves;
    uint32_t count;
} ports;

typedef struct linker {
    kt_glsl_job *job;
    kt_glsl_program *program;
    const kt_glsl_desc *desc;
    kt_glsl_uniforms uniforms;
    bool flips;
    uint32_t height;                            // one more than its word; 0: none
    ports varyings;                             // the fragment stage's
    uint32_t *places;                           // of its slots, among the pipeline's varyings
    module *geometry;                           // NULL without one
    uint32_t layer, first_provokes, primitives; // the words of those uniforms
    ref is_gap;                                 // the vertex is of no primitive
} linker;

// A block goes by the name of its type. `type` is the variable's, or that of one vertex of it.
static inline const char *kt_glsl_name_of_port(const entry *variable, const kt_glsl_type *type) {
    while (type->kind == KT_GLSL_ARRAY) {
        type = type->element;
    }
    return type->is.block && type->name ? type->name : variable->name ? variable->name : "";
}

// A vertex stage's outputs count even if it never writes them.
ports kt_glsl_ports_of(const module *m, SpvStorageClass storage);
walk *kt_glsl_begin_stage(linker *l, module *m);
// Returns the slots as the entry point leaves them.
const ref *kt_glsl_walk_stage(walk *w);
// NULL for one of GLSL's own that the earlier stage leaves out.
const kt_glsl_leaf *kt_glsl_source_of(const linker *l, const kt_glsl_leaf *wanted, ports outputs);
void kt_glsl_check_agreement(const linker *l, const module *before, const module *after);

static inline void give(builder *b, uint32_t output, ref x) {
    (void)kt_glsl_append(b, KT_GLSL_OUTPUT, output, &x, 1);
}

static inline bool is_builtin(const kt_glsl_leaf *leaf, SpvBuiltIn which) {
    return leaf->is.builtin == which + 1;
}

// Once the shaders' own uniforms are declared.
void kt_glsl_declare_geometry(linker *l);
// The first half's, in place of varyings.
void kt_glsl_give_geometry_inputs(linker *l, builder *b, ports outputs, const ref *slots);
// Walks the second half's vertex stage. The slots in `result` then have the outputs of one vertex.
walk *kt_glsl_walk_geometry(linker *l, const ref **result);

#endif
