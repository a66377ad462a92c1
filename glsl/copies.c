// A program keeps what it was made from, for exports, GPUs and listings.
#include "program.h"

#include <string.h>

static const char *keep_text(kt_glsl_job *job, const char *text) {
    const size_t size = text ? strlen(text) + 1 : 0;
    return text ? memcpy(KT_GLSL_KEEP(job, char, size), text, size) : NULL;
}

static const kt_glsl_include *keep_includes(kt_glsl_job *job, const kt_glsl_include *includes) {
    size_t count = 0;
    while (includes && includes[count].name) {
        count++;
    }
    kt_glsl_include *kept = includes ? KT_GLSL_KEEP(job, kt_glsl_include, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        kept[i] =
            (kt_glsl_include){keep_text(job, includes[i].name), keep_text(job, includes[i].text)};
    }
    return kept;
}

static kt_glsl_source keep_source(kt_glsl_job *job, const kt_glsl_source *source) {
    if (!source->data) {
        return (kt_glsl_source){0};
    }
    const size_t size = source->size ? source->size : strlen(source->data);
    return (kt_glsl_source){.name = keep_text(job, source->name),
                            .data = memcpy(KT_GLSL_KEEP(job, char, size + 1), source->data, size),
                            .size = size,
                            .version = keep_text(job, source->version),
                            .prologue = keep_text(job, source->prologue),
                            .epilogue = keep_text(job, source->epilogue),
                            .includes = keep_includes(job, source->includes)};
}

static const kt_glsl_binding *keep_bindings(kt_glsl_job *job, const kt_glsl_binding *bindings) {
    size_t count = 0;
    while (bindings && bindings[count].name) {
        count++;
    }
    kt_glsl_binding *kept = KT_GLSL_KEEP(job, kt_glsl_binding, count + 1);
    for (size_t i = 0; i < count; i++) {
        kept[i] = (kt_glsl_binding){keep_text(job, bindings[i].name), bindings[i].number};
    }
    return kept;
}

static const char *const *keep_names(kt_glsl_job *job, const char *const *names) {
    size_t count = 0;
    while (names && names[count]) {
        count++;
    }
    const char **kept = KT_GLSL_KEEP(job, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        kept[i] = keep_text(job, names[i]);
    }
    return kept;
}

void kt_glsl_keep_desc(kt_glsl_job *job, kt_glsl_program *program, const kt_glsl_desc *desc) {
    kt_glsl_desc *kept = &program->desc;
    *kept = *desc;
    kept->name = program->plain.shader.name;
    kept->vertex = keep_source(job, &desc->vertex);
    kept->fragment = keep_source(job, &desc->fragment);
    kept->partner = keep_source(job, &desc->partner);
    kept->attributes = keep_bindings(job, desc->attributes);
    kept->samplers = keep_bindings(job, desc->samplers);
    kept->outputs = keep_bindings(job, desc->outputs);
    kept->captured = keep_names(job, desc->captured);
}

const kt_glsl_desc *kt_glsl_desc_of(const kt_glsl_program *program) {
    return &program->desc;
}
