// Compares passes and draws by the tables of keys, so that no field is forgotten.
#include "contrast.h"

#include "../texels.h"
#include "glsl/glsl.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TOLD = 8, MOST_NUMBERS = 16 };

typedef struct words {
    char text[256];
} words;

__attribute__((format(printf, 1, 2))) static words say(const char *format, ...) {
    words said;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(said.text, sizeof said.text, format, values);
    va_end(values);
    return said;
}

static void tell(kt_contrast *self, const char *what, words a, words b) {
    if (self->stream && self->count <= MOST_TOLD) {
        (void)(self->count < MOST_TOLD
                   ? fprintf(self->stream, "  %s\n    A: %s\n    B: %s\n", what, a.text, b.text)
                   : fprintf(self->stream, "  and more\n"));
    }
    self->count++;
}

// Returns whether they differ.
static bool contrast_words(kt_contrast *self, const char *what, words a, words b) {
    const bool differ = strcmp(a.text, b.text) != 0;
    if (differ) {
        tell(self, what, a, b);
    }
    return differ;
}

// --- Values --------------------------------------------------------------------------------------

static words words_of(const json_t *value) {
    words said = {""};
    for (size_t index = 0; index < json_array_size(value); index++) {
        said =
            say("%s%s%s", said.text, index ? " " : "", words_of(json_array_get(value, index)).text);
    }
    return json_is_array(value)     ? said
           : json_is_string(value)  ? say("%s", json_string_value(value))
           : json_is_real(value)    ? say("%.9g", json_real_value(value))
           : json_is_integer(value) ? say("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                                    : say("%s", json_is_true(value) ? "true" : "false");
}

static void contrast_values(kt_contrast *self, const char *what, const json_t *a, const json_t *b) {
    self->is_out_of_memory |= !a || !b;
    if (!a || !b || json_equal(a, b)) {
        return;
    }
    for (size_t at = 0;
         json_array_size(a) > MOST_NUMBERS && at < json_array_size(a) && at < json_array_size(b);
         at++) {
        const json_t *left = json_array_get(a, at), *right = json_array_get(b, at);
        if (!json_equal(left, right)) {
            tell(self, say("%s, from its number %zu on", what, at).text, words_of(left),
                 words_of(right));
            return;
        }
    }
    tell(self, what, words_of(a), words_of(b));
}

static void contrast_uniforms(kt_contrast *self, const kt_draw *a, const kt_draw *b) {
    if (!a->shader || !b->shader) {
        return;
    }
    json_t *left = kt_write_named_uniforms(a), *right = kt_write_named_uniforms(b), *value;
    self->is_out_of_memory |= !left || !right;
    const char *name;
    json_object_foreach(left, name, value) {
        if (json_object_get(right, name)) {
            contrast_values(self, say("the uniform %s", name).text, value,
                            json_object_get(right, name));
        }
    }
    json_decref(left);
    json_decref(right);
}

// --- Shaders -------------------------------------------------------------------------------------

static words line_at(const char *text) {
    const char *start = text + strspn(text, " \t");
    return *text ? say("%.*s", (int)strcspn(start, "\r\n"), start) : say("(its end)");
}

static void contrast_sources(kt_contrast *self, const kt_glsl_source *a, const kt_glsl_source *b) {
    if (a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0)) {
        return;
    }
    const char *left = a->data ? a->data : "", *right = b->data ? b->data : "";
    const char *name = a->name ? a->name : "a shader";
    if (kt_glsl_is_spirv(left, a->size) || kt_glsl_is_spirv(right, b->size)) {
        tell(self, name, say("%zu bytes", a->size), say("%zu other bytes", b->size));
        return;
    }
    // How lines end does not count.
    for (int line = 1; *left || *right;
         line++, left += kt_line_bytes(left), right += kt_line_bytes(right)) {
        const size_t length = strcspn(left, "\r\n");
        if (length != strcspn(right, "\r\n") || memcmp(left, right, length) != 0) {
            tell(self, say("%s:%d", name, line).text, line_at(left), line_at(right));
            return;
        }
    }
}

static void contrast_shaders(kt_contrast *self, const kt_shader *a, const kt_shader *b) {
    const kt_glsl_program *left = kt_glsl_program_of(a), *right = kt_glsl_program_of(b);
    if (!left || !right) {
        (void)contrast_words(self, "the shader", say("%s", a ? a->name : "none"),
                             say("%s", b ? b->name : "none"));
        return;
    }
    contrast_sources(self, &kt_glsl_desc_of(left)->vertex, &kt_glsl_desc_of(right)->vertex);
    contrast_sources(self, &kt_glsl_desc_of(left)->fragment, &kt_glsl_desc_of(right)->fragment);
}

// --- Textures ------------------------------------------------------------------------------------

// The last before `end` that draws into it, or `end`.
static uint32_t writer_of(const kt_frame *frame, const kt_texture *texture, uint32_t end) {
    for (uint32_t index = end; index-- > 0;) {
        if (kt_pass_draws_into(&frame->passes[index], texture)) {
            return index;
        }
    }
    return end;
}

static words describe_texture(const kt_contrast *self, int side, const kt_texture *texture) {
    if (!texture) {
        return say("none");
    }
    const kt_texture_desc desc = kt_texture_describe(texture);
    const uint32_t writer = writer_of(self->frames[side], texture, self->pass);
    const uint32_t layers = kt_texture_layer_count(texture, 0),
                   levels = kt_texture_level_count(texture);
    return say("%ux%u%s %s%s%s", desc.width, desc.height, layers > 1 ? say("x%u", layers).text : "",
               kt_format_describe(desc.format)->name,
               levels > 1 ? say(", %u levels", levels).text : "",
               writer < self->pass ? say(", from pass %u", writer).text : "");
}

static words texel_at(const kt_texture *texture, kt_region at) {
    const bool is_whole = kt_holds_integers(kt_texture_format(texture));
    union {
        float floats[4];
        int32_t ints[4];
    } own;
    (void)kt_texture_read(texture, at, &own,
                          (kt_texel_layout){.format = is_whole ? KT_RGBA32I : KT_RGBA32F});
    words said = {""};
    for (int channel = 0; channel < 4; channel++) {
        said = say("%s%s%.*g", said.text, channel ? " " : "", is_whole ? 10 : 6,
                   is_whole ? own.ints[channel] : (double)own.floats[channel]);
    }
    return said;
}

static bool find_texel(const kt_texture *a, const kt_texture *b, kt_region *at) {
    const size_t bytes = kt_format_bytes(kt_texture_format(a));
    for (uint32_t level = 0; level < kt_texture_level_count(a); level++) {
        const uint32_t height = kt_texture_level(a, level).height;
        for (uint32_t row = 0; row < kt_level_rows(a, level); row++) {
            const char *left = kt_level_row(a, level, row), *right = kt_level_row(b, level, row);
            if (memcmp(left, right, kt_row_bytes(a, level)) != 0) {
                *at = (kt_region){level, 0, row % height, row / height, 1, 1, 1};
                while (memcmp(left + at->x * bytes, right + at->x * bytes, bytes) == 0) {
                    at->x++;
                }
                return true;
            }
        }
    }
    return false;
}

static void contrast_textures(kt_contrast *self, const char *what, const kt_texture *a,
                              const kt_texture *b) {
    if (contrast_words(self, what, describe_texture(self, 0, a), describe_texture(self, 1, b)) ||
        !a) {
        return;
    }
    const uint32_t end = self->frames[0]->pass_count;
    const bool is_target = writer_of(self->frames[0], a, end) < end;
    const words key = say("%p %p", (const void *)a, (const void *)b);
    kt_region at;
    if ((is_target && !self->heeds_carried) ||
        kt_names_find(&self->equal_textures, key.text) != KT_UNNAMED) {
        return;
    }
    if (!find_texel(a, b, &at)) {
        (void)kt_names_set(&self->equal_textures, key.text, 0);
        return;
    }
    tell(self,
         say("%s%s, from texel %u %u%s%s on", what, is_target ? ", as earlier frames left it" : "",
             at.x, at.y, at.layer ? say(" of layer %u", at.layer).text : "",
             at.level ? say(" of level %u", at.level).text : "")
             .text,
         texel_at(a, at), texel_at(b, at));
}

// --- Vertices ------------------------------------------------------------------------------------

// Floats as they are, and other numbers as their bytes. What lies past the end is empty.
static words element_words(const kt_typed_stream *stream, const uint8_t *element) {
    words said = {""};
    const uint32_t step = stream->number == KT_FLOAT32 ? sizeof(float) : 1;
    for (uint32_t at = 0; element && at < kt_element_bytes(stream); at += step) {
        float number = element[at];
        if (step > 1) {
            memcpy(&number, element + at, sizeof number);
        }
        said = say("%s%s%.9g", said.text, at ? " " : step > 1 ? "" : "the bytes ", (double)number);
    }
    return element ? said : say("past the end of its buffer");
}

static const uint8_t *element_at(const kt_streams *streams, uint32_t location, uint32_t place) {
    const kt_typed_stream *own = &streams->attributes[location];
    const uint32_t index =
        own->divisor
            ? place / own->divisor
            : (streams->indices ? kt_index_at(streams->indices, streams->index_bytes, place)
                                : place) +
                  (uint32_t)streams->base_vertex;
    const uint64_t start = (uint64_t)index * own->stride;
    return start + kt_element_bytes(own) <= own->size ? (const uint8_t *)own->data + start : NULL;
}

static words describe_attribute(const kt_draw *draw, uint32_t location) {
    if (!kt_draw_components(draw, location)) {
        return say("none");
    }
    const kt_typed_stream *own = &draw->streams->attributes[location];
    return say("%u of %s, %s%s%s", own->components, kt_frame_words.number_types[own->number],
               kt_frame_words.integer_uses[own->use], own->stride ? "" : ", the same throughout",
               own->divisor ? say(", for every %u instances", own->divisor).text : "");
}

static void contrast_attribute(kt_contrast *self, const kt_draw *a, const kt_draw *b,
                               uint32_t location) {
    const words what = say("the attribute %s", kt_attribute_name(a, location));
    if (contrast_words(self, what.text, describe_attribute(a, location),
                       describe_attribute(b, location)) ||
        !kt_draw_components(a, location)) {
        return;
    }
    const kt_typed_stream *own = &a->streams->attributes[location];
    for (uint32_t place = 0;
         place < (own->divisor ? kt_instances_of(a->streams) : a->streams->count); place++) {
        const uint8_t *left = element_at(a->streams, location, place),
                      *right = element_at(b->streams, location, place);
        if (left && right ? memcmp(left, right, kt_element_bytes(own)) != 0 : left != right) {
            tell(self,
                 say("%s, from %s %u of the draw on", what.text,
                     own->divisor ? "instance" : "corner", place)
                     .text,
                 element_words(own, left), element_words(own, right));
            return;
        }
    }
}

static words describe_vertices(const kt_draw *draw) {
    const kt_streams *own = draw->streams;
    if (!own) {
        const kt_mesh_desc *mesh = kt_mesh_describe(draw->mesh);
        return say("a mesh of %s, with %u vertices and %u indices",
                   kt_frame_words.topologies[mesh->topology], mesh->vertex_count,
                   mesh->index_count);
    }
    return say("%s of %u corners%s%s", kt_frame_words.topologies[own->topology], own->count,
               own->restarts ? ", with restarts" : "",
               kt_instances_of(own) > 1 ? say(", %u times", own->instance_count).text : "");
}

static bool are_equal_meshes(const kt_mesh_desc *a, const kt_mesh_desc *b) {
    bool equal = a->index_count == 0 ||
                 memcmp(a->indices, b->indices, a->index_count * sizeof *a->indices) == 0;
    for (size_t attribute = 0; equal && attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *left = &a->attributes[attribute], *right = &b->attributes[attribute];
        equal =
            !left->data == !right->data && (!left->data || left->components == right->components);
        for (size_t vertex = 0; equal && left->data && vertex < a->vertex_count; vertex++) {
            equal = memcmp((const char *)left->data + vertex * left->stride,
                           (const char *)right->data + vertex * right->stride,
                           left->components * sizeof(float)) == 0;
        }
    }
    return equal;
}

static void contrast_vertices(kt_contrast *self, const kt_draw *a, const kt_draw *b) {
    if (contrast_words(self, "what it draws", describe_vertices(a), describe_vertices(b))) {
        return;
    }
    for (uint32_t location = 0; a->streams && location < KT_ATTRIBUTE_COUNT; location++) {
        contrast_attribute(self, a, b, location);
    }
    if (!a->streams && !are_equal_meshes(kt_mesh_describe(a->mesh), kt_mesh_describe(b->mesh))) {
        tell(self, "the mesh", say("its vertices"), say("others"));
    }
}

// --- By their keys -------------------------------------------------------------------------------

static const void *pointer_in(const kt_key *key, const char *object) {
    const void *pointer;
    memcpy(&pointer, object + key->offset, sizeof pointer);
    return pointer;
}

static void contrast_objects(kt_contrast *self, const char *path, const kt_key *keys, const char *a,
                             const char *b);

static void contrast_list(kt_contrast *self, const char *path, const kt_key *key, const char *a,
                          const char *b) {
    uint32_t counts[2] = {key->length, key->length};
    const bool is_fixed = key->kind == KT_KEY_ARRAY;
    if (!is_fixed) {
        memcpy(&counts[0], a + key->partner, sizeof *counts);
        memcpy(&counts[1], b + key->partner, sizeof *counts);
    }
    if (contrast_words(self, say("the number of %s", path).text, say("%u", counts[0]),
                       say("%u", counts[1]))) {
        return;
    }
    const char *left = is_fixed ? a + key->offset : pointer_in(key, a),
               *right = is_fixed ? b + key->offset : pointer_in(key, b);
    for (size_t index = 0; index < counts[0]; index++) {
        contrast_objects(self, say("%s[%zu].", path, index).text, key->keys,
                         left + index * key->size, right + index * key->size);
    }
}

static void contrast_samplers(kt_contrast *self, const kt_key *key, const kt_draw *a,
                              const kt_draw *b) {
    for (int slot = 0; slot < KT_MAX_SLOTS; slot++) {
        const kt_sampler *left = kt_draw_sampler(a, slot), *right = kt_draw_sampler(b, slot);
        const char *name = kt_sampler_name(a, (uint32_t)slot);
        if (left->texture || right->texture) {
            contrast_objects(
                self, (name ? say("the sampler %s's ", name) : say("samplers[%d].", slot)).text,
                key->keys, (const char *)left, (const char *)right);
        }
    }
}

static void contrast_key(kt_contrast *self, const char *path, const kt_key *key, const char *a,
                         const char *b) {
    static const max_align_t zeros[32];
    switch (key->kind) {
    case KT_KEY_OBJECT:
        contrast_objects(self, say("%s.", path).text, key->keys, a + key->offset, b + key->offset);
        break;
    case KT_KEY_POINTER:
        if (pointer_in(key, a) || pointer_in(key, b)) {
            contrast_objects(self, say("%s.", path).text, key->keys,
                             pointer_in(key, a) ? pointer_in(key, a) : zeros,
                             pointer_in(key, b) ? pointer_in(key, b) : zeros);
        }
        break;
    case KT_KEY_ARRAY:
    case KT_KEY_LIST: contrast_list(self, path, key, a, b); break;
    case KT_KEY_SAMPLERS: contrast_samplers(self, key, (const void *)a, (const void *)b); break;
    case KT_KEY_SHADER: contrast_shaders(self, pointer_in(key, a), pointer_in(key, b)); break;
    case KT_KEY_UNIFORMS: contrast_uniforms(self, (const void *)a, (const void *)b); break;
    case KT_KEY_TEXTURE:
    case KT_KEY_TARGET:
        contrast_textures(self, path, pointer_in(key, a), pointer_in(key, b));
        break;
    default:
        // Names change no pixel, and vertices are compared as they are drawn.
        if (key->kind <= KT_KEY_FORMAT) {
            json_t *left = kt_write_plain(key, a), *right = kt_write_plain(key, b);
            contrast_values(self, path, left, right);
            json_decref(left);
            json_decref(right);
        }
    }
}

static void contrast_objects(kt_contrast *self, const char *path, const kt_key *keys, const char *a,
                             const char *b) {
    for (const kt_key *key = keys; key->name; key++) {
        contrast_key(self, say("%s%s", path, key->name).text, key, a, b);
    }
}

void kt_contrast_passes(kt_contrast *self, const kt_pass *a, const kt_pass *b) {
    kt_pass bare[2] = {*a, *b};
    bare[0].draw_count = bare[1].draw_count = 0;
    contrast_objects(self, "", kt_pass_keys, (const char *)&bare[0], (const char *)&bare[1]);
}

void kt_contrast_draws(kt_contrast *self, const kt_draw *a, const kt_draw *b) {
    kt_draw bare[2] = {*a, *b};
    for (kt_draw *own = bare; own < bare + 2; own++) {
        own->scissor = own->scissor_test ? own->scissor : (kt_rect){0};
        own->streams = NULL;
    }
    contrast_objects(self, "", kt_draw_keys, (const char *)&bare[0], (const char *)&bare[1]);
    contrast_vertices(self, a, b);
    const size_t bytes = a->shader ? (size_t)a->shader->record.size * a->record_count : 0;
    if (!contrast_words(self, "the number of records", say("%u", a->record_count),
                        say("%u", b->record_count)) &&
        bytes > 0 && a->shader == b->shader && memcmp(a->records, b->records, bytes) != 0) {
        tell(self, "the records, such as lights", say("their values"), say("others"));
    }
}
