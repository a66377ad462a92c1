// The GLSL files of this folder, by name.
#include "glsl.h"

#include <string.h>

static const struct {
    const char *name;
    const unsigned char *text;
} files[] = {
#include "glsl.inc"
};

const char *kt_gl_source(const char *name) {
    for (size_t index = 0; name && index < sizeof files / sizeof *files; index++) {
        if (strcmp(files[index].name, name) == 0) {
            return (const char *)files[index].text;
        }
    }
    return NULL;
}

const char *kt_glsl_twin(const kt_shader *shader, const kt_user_shaders *shaders) {
    for (uint32_t index = 0; shaders && index < shaders->count; index++) {
        if (shaders->items[index].shader == shader && shaders->items[index].glsl) {
            return shaders->items[index].glsl;
        }
    }
    return kt_glsl_program_of(shader) ? NULL : kt_gl_source(shader->name);
}
