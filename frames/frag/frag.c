// The frame of a fragment shader: one triangle that covers the image.
#include "frag.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

bool kt_path_is_frag(const char *path) {
    return kt_path_ends_with(path, ".frag") || kt_path_ends_with(path, ".glsl") ||
           kt_path_ends_with(path, ".spv");
}

static kt_mesh *create_screen(kt_error *error) {
    static const float corners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    return kt_mesh_create(
        &(kt_mesh_desc){.vertex_count = 3, .attributes[KT_POSITION] = {corners, 3, 0}}, error);
}

// A checkout may change the ends of lines.
static void hash_source(kt_frag *frag) {
    const kt_glsl_source *source = &kt_glsl_desc_of(frag->program)->fragment;
    if (kt_glsl_is_spirv(source->data, source->size)) {
        kt_frag_hash(frag, source->data, source->size);
        return;
    }
    for (const char *line = source->data; *line; line += kt_line_bytes(line)) {
        kt_frag_hash(frag, line, strcspn(line, "\r\n"));
    }
}

static void hash_values(kt_frag *frag) {
    const uint32_t *words = frag->uniforms;
    char text[32];
    for (uint32_t i = 0; i < kt_glsl_describe(frag->program)->size / sizeof *words; i++) {
        kt_frag_hash(frag, text, (size_t)snprintf(text, sizeof text, "%x", words[i]));
    }
    const int length = snprintf(text, sizeof text, "%ux%u", frag->frame.width, frag->frame.height);
    kt_frag_hash(frag, text, (size_t)length);
}

static bool load(kt_frag *frag, const char *path, const kt_overrides *overrides, kt_error *error) {
    *frag = (kt_frag){.path = path,
                      .frame = {.width = overrides->width ? overrides->width : DEFAULT_WIDTH,
                                .height = overrides->height ? overrides->height : DEFAULT_HEIGHT,
                                .passes = &frag->pass,
                                .pass_count = 1},
                      .pass = {.name = "main",
                               .convention = KT_OPENGL,
                               .clear_color = {0, 0, 0, 1},
                               .clear_depth = 1,
                               .draws = &frag->draw,
                               .draw_count = 1}};
    if (!(frag->program = kt_frag_compile(path, error)) ||
        !kt_frag_give_values(frag, overrides, error) || !(frag->screen = create_screen(error))) {
        return false;
    }
    const kt_shader *shader = kt_glsl_shader(frag->program);
    frag->draw = (kt_draw){.name = shader->name,
                           .mesh = frag->screen,
                           .shader = shader,
                           .uniforms = frag->uniforms,
                           .more_samplers = frag->samplers + KT_MAX_SAMPLERS};
    memcpy(frag->draw.samplers, frag->samplers, sizeof frag->draw.samplers);
    for (uint32_t slot = KT_MAX_SAMPLERS; slot < KT_MAX_SLOTS; slot++) {
        if (frag->textures[slot]) {
            frag->draw.more_sampler_count = slot + 1 - KT_MAX_SAMPLERS;
        }
    }
    hash_source(frag);
    hash_values(frag);
    return true;
}

kt_frag *kt_frag_open(const char *path, const kt_overrides *overrides, kt_error *error) {
    KT_STANDARD_MODE;
    if (overrides->assignment_count > 0) {
        kt_error_set(error, "%s: a shader has no properties to set; use --uniform", path);
        return NULL;
    }
    if (!kt_overrides_suit(overrides, path, error)) {
        return NULL;
    }
    kt_frag *frag = malloc(sizeof *frag);
    if (!frag) {
        kt_error_set(error, "%s: out of memory", path);
    } else if (!load(frag, path, overrides, error)) {
        kt_frag_close(frag);
        return NULL;
    }
    return frag;
}

void kt_frag_inputs_hash(const kt_frag *frag, char hex[33]) {
    (void)snprintf(hex, 33, "%016" PRIx64 "%016" PRIx64, frag->hash.high64, frag->hash.low64);
}

void kt_frag_close(kt_frag *frag) {
    if (!frag) {
        return;
    }
    for (size_t slot = 0; slot < KT_MAX_SLOTS; slot++) {
        kt_texture_release(frag->textures[slot]);
    }
    for (char **note = frag->notes; *note; note++) {
        free(*note);
    }
    kt_mesh_release(frag->screen);
    free(frag->givers);
    free(frag->uniforms);
    kt_glsl_destroy(frag->program);
    free(frag);
}
