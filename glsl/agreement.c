// What two stages declare by one name must be of one type, even if it is never read.
#include "link.h"

#include <string.h>

// A geometry shader's inputs have an element for each vertex.
static const kt_glsl_type *type_of_vertex(const module *m, const entry *input) {
    const kt_glsl_type *type = input->type->element;
    return m->is_geometry && type->kind == KT_GLSL_ARRAY ? type->element : type;
}

void kt_glsl_check_agreement(const linker *l, const module *before, const module *after) {
    if (!before->is_text || !after->is_text) {
        return;
    }
    for (const entry *in = after->globals; in; in = in->next) {
        const kt_glsl_type *wanted = type_of_vertex(after, in);
        const char *name = kt_glsl_name_of_port(in, wanted);
        if (in->storage != SpvStorageClassInput || in->is.location || !*name ||
            strncmp(name, "gl_", 3) == 0 || (l->desc->relaxed && !in->first_use)) {
            continue;
        }
        for (const entry *out = before->globals; out; out = out->next) {
            kt_glsl_spend(l->job, 16);
            const kt_glsl_type *given = out->type->element;
            if (out->storage == SpvStorageClassOutput &&
                strcmp(kt_glsl_name_of_port(out, given), name) == 0 &&
                !kt_glsl_same_type(given, wanted)) {
                l->job->ir = after->ir;
                kt_glsl_fail(l->job, "the input %s has another type in the %s shader", name,
                             before->is_geometry ? "geometry" : "vertex");
            }
        }
    }
}
