#include "tape.h"

#include "glsl/glsl.h"
#include "raster/probes.h"
#include "shaders/functions.h"

#include <stdlib.h>
#include <string.h>

typedef struct head {
    take *t;
    FILE *file;
    bool reading;
} head;

_Noreturn void give_up(const char *what, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", what, why);
    exit(2);
}

static void *append(pointers *list, void *item) {
    list->items = realloc(list->items, (list->count + 1) * sizeof *list->items);
    if (!list->items || !item) {
        give_up("the tape", "out of memory");
    }
    return list->items[list->count++] = item;
}

void *take_allocate(take *t, size_t count, size_t size) {
    return append(&t->memory, calloc(count * size + 1, 1));
}

size_t channel_bytes(kt_format format) {
    return format <= KT_SRGBA8 ? 1 : format == KT_RGBA16 ? 2 : 4;
}

// --- Numbers -------------------------------------------------------------------------------------

// Tapes are little-endian, and so are the machines that write them.
static void numbers(const head *h, const void *data, size_t bytes, size_t unit) {
    uint8_t *at = (uint8_t *)data;
    if (bytes && (h->reading ? fread(at, bytes, 1, h->file) : fwrite(at, bytes, 1, h->file)) != 1) {
        give_up(h->t->name, h->reading ? "the tape ends early" : "cannot write the tape");
    }
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < bytes; i++) {
        const size_t mirror = i ^ (unit - 1);
        if (i < mirror) {
            const uint8_t kept = at[i];
            at[i] = at[mirror];
            at[mirror] = kept;
        }
    }
}

// A byte, or a value made only of 32-bit words.
#define FIELD(value) numbers(h, &(value), sizeof(value), sizeof(value) == 1 ? 1 : 4)

// When reading, the memory is new. Either way the result may be written to.
static void *room(const head *h, const void *written, size_t count, size_t size) {
    return h->reading ? take_allocate(h->t, count, size) : (void *)written;
}

static const void *words(const head *h, const void *written, uint32_t bytes) {
    FIELD(bytes);
    const void *data = bytes ? room(h, written, bytes, 1) : NULL;
    numbers(h, data, bytes, 4);
    return data;
}

// --- Resources -----------------------------------------------------------------------------------

// A resource is spelled out where it is first used. This is true there, and else finds it.
static bool is_new(const head *h, const pointers *list, void **resource) {
    uint32_t index = 0;
    while (index < list->count && list->items[index] != *resource) {
        index++;
    }
    index = *resource ? index : UINT32_MAX;
    FIELD(index);
    if (index < list->count) {
        *resource = list->items[index];
    }
    return index == list->count;
}

static kt_mesh *mesh(const head *h, const kt_mesh *written) {
    void *known = (void *)written;
    if (!is_new(h, &h->t->meshes, &known)) {
        return known;
    }
    kt_mesh_desc desc = written ? *kt_mesh_describe(written) : (kt_mesh_desc){0};
    FIELD(desc.topology), FIELD(desc.vertex_count), FIELD(desc.index_count);
    desc.indices = words(h, desc.indices, 4 * desc.index_count);
    uint32_t stride = (uint32_t)desc.attributes[KT_POSITION].stride;
    FIELD(stride);
    const float *vertices = words(h, desc.attributes[KT_POSITION].data, stride * desc.vertex_count);
    for (kt_stream *s = desc.attributes; vertices && s < desc.attributes + KT_ATTRIBUTE_COUNT;
         s++) {
        FIELD(s->components);
        *s = (kt_stream){s->components ? vertices : NULL, s->components, stride};
        vertices += s->components;
    }
    return append(&h->t->meshes, written ? kt_mesh_retain(written) : kt_mesh_create(&desc, NULL));
}

static bool is_zero(const char *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// The player makes its own mips. Rows of zeros, as in a fresh target, are left out.
static kt_texture *texture(const head *h, const kt_texture *written) {
    void *known = (void *)written;
    if (!is_new(h, &h->t->textures, &known)) {
        return known;
    }
    kt_texture_desc desc = {0};
    if (written) {
        const kt_level base = kt_texture_level(written, 0);
        desc = kt_texture_describe(written);
        desc.pixels = base.pixels;
        desc.stride = base.stride;
    }
    FIELD(desc.width), FIELD(desc.height), FIELD(desc.format), FIELD(desc.mips);
    const size_t row_bytes = desc.width * kt_format_bytes(desc.format);
    desc.pixels = room(h, desc.pixels, desc.height, row_bytes);
    for (size_t y = 0; y < desc.height; y++) {
        const char *row =
            (const char *)desc.pixels + y * (written ? (size_t)desc.stride : row_bytes);
        bool stored = written && !is_zero(row, row_bytes);
        FIELD(stored);
        numbers(h, row, stored ? row_bytes : 0, channel_bytes(desc.format));
    }
    return append(&h->t->textures,
                  written ? kt_texture_retain(written) : kt_texture_create(&desc, NULL));
}

static void spirv(const head *h, kt_glsl_source *source) {
    uint32_t size = (uint32_t)source->size;
    FIELD(size);
    *source = (kt_glsl_source){"tape.spv", words(h, source->data, size), .size = size};
}

// It must have been made from SPIR-V, since few targets have glslang.
static const kt_shader *program(const head *h, const kt_shader *written) {
    kt_glsl_desc desc = written ? *kt_glsl_desc_of(kt_glsl_program_of(written)) : (kt_glsl_desc){0};
    spirv(h, &desc.vertex), spirv(h, &desc.fragment), FIELD(desc.interpreted);
    if (written) {
        return written;
    }
    kt_error error;
    kt_glsl_program *compiled = kt_glsl_compile(&desc, &error);
    if (!compiled) {
        give_up(h->t->name, error.message);
    }
    return kt_glsl_shader(append(&h->t->programs, compiled));
}

static const kt_shader *shader(const head *h, const kt_shader *written) {
    bool is_glsl = kt_glsl_program_of(written);
    FIELD(is_glsl);
    if (is_glsl) {
        return program(h, written);
    }
    const kt_shader *known[64] = {NULL,          &function_shader,     &probe_color,    &probe_wide,
                                  &probe_warped, &probe_warped_cutout, &probe_displaced};
    uint32_t count = 7, index = 0;
    for (const kt_shader *const *stock = kt_stock_shaders(); *stock; stock++) {
        known[count++] = *stock;
    }
    while (known[index] != written) {
        if (++index == count) {
            give_up(h->t->name, "the player does not have its shader");
        }
    }
    FIELD(index);
    return known[index];
}

// --- Frames --------------------------------------------------------------------------------------

static uint32_t uniform_bytes(const kt_draw *d) {
    return d->shader == &function_shader ? sizeof(int32_t) : d->shader->uniforms.size;
}

static void draw(const head *h, kt_draw *d) {
    d->mesh = mesh(h, d->mesh);
    d->shader = shader(h, d->shader);
    FIELD(d->record_count);
    if (d->shader) {
        d->uniforms = words(h, d->uniforms, uniform_bytes(d));
        d->records = words(h, d->records, d->record_count * d->shader->record.size);
    }
    FIELD(d->more_sampler_count);
    d->more_samplers = room(h, d->more_samplers, d->more_sampler_count, sizeof(kt_sampler));
    for (int slot = 0; slot < (int)kt_draw_slot_count(d); slot++) {
        kt_sampler *s = (kt_sampler *)kt_draw_sampler(d, slot);
        s->texture = texture(h, s->texture);
        FIELD(s->filter), FIELD(s->wrap_u), FIELD(s->wrap_v), FIELD(s->undecoded);
    }
    FIELD(d->first), FIELD(d->count), FIELD(d->transform), FIELD(d->window_space);
    FIELD(d->viewport), FIELD(d->scissor_test), FIELD(d->scissor);
    FIELD(d->cull), FIELD(d->clockwise), FIELD(d->size), FIELD(d->masked_channels);
    FIELD(d->depth.test), FIELD(d->depth.write);
    FIELD(d->depth.bias), FIELD(d->depth.slope_bias), FIELD(d->depth.bias_limit);
    FIELD(d->stencil.enabled), FIELD(d->stencil.reference);
    FIELD(d->stencil.ignore_bits), FIELD(d->stencil.protect_bits);
    FIELD(d->stencil.front), FIELD(d->stencil.back);
    FIELD(d->blend.enabled), FIELD(d->blend.color), FIELD(d->blend.alpha), FIELD(d->blend.constant);
}

static void pass(const head *h, kt_pass *p) {
    p->color = texture(h, p->color);
    p->depth = texture(h, p->depth);
    FIELD(p->depth_only), FIELD(p->samples), FIELD(p->convention);
    FIELD(p->keep_color), FIELD(p->keep_depth);
    FIELD(p->clear_color), FIELD(p->clear_depth), FIELD(p->clear_stencil), FIELD(p->draw_count);
    p->draws = room(h, p->draws, p->draw_count, sizeof *p->draws);
    for (uint32_t i = 0; i < p->draw_count; i++) {
        kt_draw copy = p->draws[i];
        draw(h, h->reading ? (kt_draw *)&p->draws[i] : &copy);
    }
}

static void whole_take(const head *h, take *t) {
    kt_frame *f = &t->frame;
    numbers(h, t->name, sizeof t->name, 1);
    FIELD(t->output_format), FIELD(f->width), FIELD(f->height), FIELD(f->srgb),
        FIELD(f->pass_count);
    f->passes = room(h, f->passes, f->pass_count, sizeof *f->passes);
    for (uint32_t i = 0; i < f->pass_count; i++) {
        kt_pass copy = f->passes[i];
        pass(h, h->reading ? (kt_pass *)&f->passes[i] : &copy);
    }
}

void take_write(take *t, FILE *file) {
    whole_take(&(head){t, file, false}, t);
}

bool take_read(take *t, FILE *file) {
    *t = (take){0};
    if (ungetc(getc(file), file) == EOF) {
        return false;
    }
    whole_take(&(head){t, file, true}, t);
    return true;
}

void take_free(take *t) {
    for (uint32_t i = 0; i < t->meshes.count; i++) {
        kt_mesh_release(t->meshes.items[i]);
    }
    for (uint32_t i = 0; i < t->textures.count; i++) {
        kt_texture_release(t->textures.items[i]);
    }
    for (uint32_t i = 0; i < t->programs.count; i++) {
        kt_glsl_destroy(t->programs.items[i]);
    }
    for (uint32_t i = 0; i < t->memory.count; i++) {
        free(t->memory.items[i]);
    }
    free(t->meshes.items);
    free(t->textures.items);
    free(t->programs.items);
    free(t->memory.items);
}
