// Writes a frame's meshes, textures, records and programs, and then its JSON.
#include "../gl/glsl.h"
#include "../texels.h"
#include "writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

// Beyond this nobody reads the file, and indenting would double it.
enum { MAX_INDENTED_DRAWS = 1000 };
enum { SAMPLED_DRAWS = 500 };
// Nine digits tell every float from its neighbours.
enum { DIGITS = JSON_REAL_PRECISION(9) };

// Stands for a list of draws that is kept as text. Nothing else in a frame has this character.
#define MARK "\"\\u0000\""

typedef struct identity {
    char text[64];
} identity;

static identity identify(const char *kind, const void *address, uint64_t detail) {
    identity id;
    (void)snprintf(id.text, sizeof id.text, "%s %p %" PRIx64, kind, address, detail);
    return id;
}

static json_t *recall(const kt_frame_writer *writer, identity id) {
    return json_incref(json_object_get(writer->seen, id.text));
}

static json_t *remember(kt_frame_writer *writer, identity id, json_t *value) {
    return json_object_set_new(writer->seen, id.text, value) == 0 ? json_incref(value) : NULL;
}

static json_t *add_resource(kt_frame_writer *writer, kt_resource_kind kind, identity id,
                            const void *stored) {
    json_t *list = writer->resources[kind];
    const json_int_t index = (json_int_t)json_array_size(list);
    json_t *value = kt_write_object(writer, kt_resource_keys[kind], stored, NULL);
    return json_array_append_new(list, value) == 0 ? remember(writer, id, json_integer(index))
                                                   : NULL;
}

// Takes over the memory, which is NULL if there was none to be had.
static const char *put_and_free(kt_frame_writer *writer, const char *extension, void *data,
                                size_t size, size_t unit) {
    if (!data) {
        return NULL;
    }
    kt_swap_file_order(data, size, unit);
    const char *name = kt_store_put(&writer->store, extension, data, size, &writer->error);
    free(data);
    return name;
}

static const char *put_words(kt_frame_writer *writer, const char *extension, const void *words,
                             size_t size) {
    if (!KT_BIG_ENDIAN || size == 0) {
        return kt_store_put(&writer->store, extension, words, size, &writer->error);
    }
    void *copy = malloc(size);
    return put_and_free(writer, extension, copy ? memcpy(copy, words, size) : NULL, size, 4);
}

json_t *kt_write_mesh(kt_frame_writer *writer, const kt_mesh *mesh) {
    const identity id = identify("mesh", mesh, 0);
    json_t *index = mesh ? recall(writer, id) : json_null();
    if (index) {
        return index;
    }
    const kt_mesh_desc *desc = kt_mesh_describe(mesh);
    kt_stored_mesh stored = {.topology = desc->topology,
                             .vertex_count = desc->vertex_count,
                             .index_count = desc->index_count};
    for (size_t attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        const kt_stream *stream = &desc->attributes[attribute];
        if (stream->data) {
            stored.attributes[attribute] = (kt_stored_attribute){stream->components, stored.stride};
            stored.stride += 4 * stream->components;
        }
    }
    stored.vertices = put_words(writer, "vertices", desc->attributes[KT_POSITION].data,
                                (size_t)stored.stride * stored.vertex_count);
    stored.indices = put_words(writer, "indices", desc->indices, 4 * (size_t)desc->index_count);
    return stored.vertices && stored.indices ? add_resource(writer, KT_MESHES, id, &stored) : NULL;
}

static const char *put_level(kt_frame_writer *writer, const kt_texture *texture, uint32_t level) {
    const size_t size = kt_level_bytes(texture, level);
    void *texels = malloc(size);
    if (texels) {
        kt_level_pack(texture, level, texels);
    }
    return put_and_free(writer, "texels", texels, size,
                        kt_format_describe(kt_texture_format(texture))->word_bytes);
}

static bool is_drawn_in_part(const kt_frame *frame, const kt_texture *texture) {
    const kt_level whole = kt_texture_level(texture, 0);
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        const kt_pass *pass = &frame->passes[index];
        if (pass->width && kt_pass_draws_into(pass, texture)) {
            return pass->width != whole.width || pass->height != whole.height;
        }
    }
    return false;
}

// A target that the frame clears before any use needs no contents.
json_t *kt_write_texture(kt_frame_writer *writer, const kt_texture *texture, bool is_read) {
    const identity id = identify("texture", texture, texture ? kt_texture_revision(texture) : 0);
    json_t *index = texture ? recall(writer, id) : json_null();
    if (index) {
        return index;
    }
    kt_texture **held = KT_PUSH(&writer->textures, kt_texture *, NULL);
    if (!held) {
        return NULL;
    }
    *held = kt_texture_retain(texture);
    kt_stored_level levels[KT_MAX_LEVELS] = {0};
    const kt_texture_desc desc = kt_texture_describe(texture);
    is_read |= is_drawn_in_part(writer->frame, texture) || desc.supplied_levels > 1 ||
               (desc.kind != KT_TEXTURE_2D && desc.kind != KT_TEXTURE_SAMPLES);
    const kt_stored_texture stored = {desc.format, levels, kt_texture_level_count(texture),
                                      desc.kind, desc.supplied_levels > 1};
    writer->needs_version_2 |= desc.mips && kt_format_describe(desc.format)->word_bytes > 1;
    for (uint32_t at = 0; at < stored.level_count; at++) {
        const kt_level level = kt_texture_level(texture, at);
        levels[at] =
            (kt_stored_level){level.width, level.height,
                              desc.kind == KT_TEXTURE_2D ? 0 : kt_texture_layer_count(texture, at),
                              is_read ? put_level(writer, texture, at) : NULL};
        if (is_read && !levels[at].texels) {
            return NULL;
        }
    }
    return add_resource(writer, KT_TEXTURES, id, &stored);
}

json_t *kt_write_records(kt_frame_writer *writer, const kt_draw *draw) {
    if (!draw->shader || draw->record_count == 0) {
        return json_null();
    }
    const kt_stored_records stored = {draw->shader, draw->records, draw->record_count};
    const size_t size = (size_t)stored.count * draw->shader->record.size;
    const identity id =
        identify("records", draw->shader, XXH3_64bits_withSeed(stored.values, size, stored.count));
    json_t *index = recall(writer, id);
    return index ? index : add_resource(writer, KT_RECORD_SETS, id, &stored);
}

// A name has to lead back to the same shader.
json_t *kt_write_shader(kt_frame_writer *writer, const kt_shader *shader) {
    if (!shader) {
        return json_null();
    }
    if (!shader->name || !shader->name[0]) {
        kt_error_set(&writer->error, "a shader has no name, so no file can refer to it");
        return NULL;
    }
    const kt_shader *stock = kt_stock_shader_named(shader->name);
    const identity id = identify("shader", NULL, XXH3_64bits(shader->name, strlen(shader->name)));
    const json_int_t address = (json_int_t)(uintptr_t)shader;
    const json_t *earlier = json_object_get(writer->seen, id.text);
    if ((stock && stock != shader) || (earlier && json_integer_value(earlier) != address)) {
        kt_error_set(&writer->error, "two shaders have the name \"%s\"", shader->name);
        return NULL;
    }
    return earlier || (json_object_set_new(writer->seen, id.text, json_integer(address)) == 0 &&
                       kt_write_program(writer, shader))
               ? json_string(shader->name)
               : NULL;
}

static json_t *write_stage(kt_frame_writer *writer, const char *extension, const kt_draw *draw,
                           const kt_gl_variant *variant) {
    const identity id = identify(extension, kt_gl_shader_of(draw, variant->depth_only),
                                 kt_gl_program_hash(draw, variant));
    json_t *name = recall(writer, id);
    if (name) {
        return name;
    }
    char *text = kt_gl_draw_text(strcmp(extension, "vert") == 0, draw, variant, writer->shaders);
    return remember(writer, id,
                    json_string(put_and_free(writer, extension, text, text ? strlen(text) : 0, 1)));
}

static json_t *write_record_buffer(kt_frame_writer *writer, const kt_draw *draw,
                                   const kt_gl_variant *variant) {
    if (variant->record_count <= KT_GL_UNROLLED_RECORDS) {
        return json_null();
    }
    size_t size;
    void *texels = kt_gl_pack_records(draw, &size);
    return json_string(put_and_free(writer, "records", texels, size, 4));
}

static kt_gl_placement place(const kt_frame *frame, const kt_pass *pass, const kt_draw *draw) {
    const kt_rect target = kt_pass_area(pass, frame->width, frame->height);
    const kt_rect viewport = draw->viewport.width && !draw->window_space ? draw->viewport : target;
    kt_gl_placement placement = kt_gl_place(draw, pass->convention, viewport, viewport);
    const float limit = draw->depth.bias_limit > 0 ? draw->depth.bias_limit : INFINITY;
    placement.depth_bias = fmaxf(-limit, fminf(draw->depth.bias, limit));
    return placement;
}

json_t *kt_write_glsl(kt_frame_writer *writer, const kt_pass *pass, const kt_draw *draw) {
    const bool depth_only = kt_gl_is_depth_only(pass, draw);
    if ((draw->shader && !kt_glsl_twin(draw->shader, writer->shaders)) || kt_gl_lack(draw) ||
        draw->streams || draw->extras) {
        return json_null();
    }
    const kt_gl_placement placement = place(writer->frame, pass, draw);
    const kt_gl_variant variant = kt_gl_variant_of(draw, depth_only, placement.depth_bias != 0);
    json_t *vertex = write_stage(writer, "vert", draw, &variant);
    json_t *fragment = write_stage(writer, "frag", draw, &variant);
    return json_pack("{sosososo}", "vertex", vertex, "fragment", fragment, "uniforms",
                     kt_write_layout(&kt_gl_placement_layout, &placement), "records",
                     write_record_buffer(writer, draw, &variant));
}

static uint64_t count_draws(const kt_frame *frame) {
    uint64_t draws = 0;
    for (uint32_t index = 0; index < frame->pass_count; index++) {
        draws += frame->passes[index].draw_count;
    }
    return draws;
}

bool kt_writer_is_compact(const kt_frame_writer *writer) {
    return writer->draw_count > MAX_INDENTED_DRAWS;
}

typedef struct growing_text {
    kt_bytes *bytes;
    size_t room;
} growing_text;

static int add_text(const char *text, size_t size, void *user) {
    growing_text *out = user;
    if (out->bytes->size + size > out->room) {
        out->room = 2 * (out->bytes->size + size);
        uint8_t *grown = realloc(out->bytes->data, out->room);
        if (!grown) {
            return -1;
        }
        out->bytes->data = grown;
    }
    memcpy(out->bytes->data + out->bytes->size, text, size);
    out->bytes->size += size;
    return 0;
}

static int dump_draw(kt_frame_writer *writer, const kt_pass *pass, uint64_t index,
                     growing_text *out) {
    json_t *draw = kt_write_object(writer, kt_draw_keys, &pass->draws[index], pass);
    const int failed = json_dump_callback(draw, add_text, out, JSON_COMPACT | DIGITS);
    json_decref(draw);
    return failed;
}

// JSON takes over ten times its text's size in memory, so only one draw at a time is JSON.
json_t *kt_write_draws(kt_frame_writer *writer, const kt_pass *pass) {
    growing_text out = {.bytes = KT_PUSH(&writer->draw_texts, kt_bytes, NULL)};
    if (!out.bytes) {
        return NULL;
    }
    *out.bytes = (kt_bytes){0};
    int failed = add_text("[", 1, &out);
    for (uint32_t index = 0; !failed && index < pass->draw_count; index++) {
        failed = (index > 0 && add_text(",", 1, &out)) || dump_draw(writer, pass, index, &out);
    }
    return failed || add_text("]", 1, &out) ? NULL : json_stringn("", 1);
}

// The text of every `step`th draw, taken `step` times. It is 0 after a failure.
static uint64_t measure_draws(kt_frame_writer *writer, uint64_t step) {
    kt_bytes text = {0};
    growing_text out = {&text, 0};
    int failed = 0;
    uint64_t next = step / 2;
    for (uint32_t index = 0; !failed && index < writer->frame->pass_count; index++) {
        const kt_pass *pass = &writer->frame->passes[index];
        for (; !failed && next < pass->draw_count; next += step) {
            failed = dump_draw(writer, pass, next, &out);
        }
        next -= pass->draw_count;
    }
    free(text.data);
    return failed ? 0 : step * text.size;
}

// A sample of the draws refuses at once a frame that is clearly too large.
static bool fits(kt_frame_writer *writer) {
    const uint64_t draws = count_draws(writer->frame), limit = KT_MAX_FRAME_JSON_BYTES;
    if (draws <= 10 * SAMPLED_DRAWS) {
        return true;
    }
    const uint64_t bytes = measure_draws(writer, draws / SAMPLED_DRAWS);
    return bytes > 0 &&
           (bytes < limit + limit / 8 ||
            KT_FAIL(&writer->error,
                    "%s: %" PRIu64 " draws need about %" PRIu64
                    " bytes, which would pass the limit of %d",
                    writer->store.folder ? writer->store.json_path : KT_FRAME_FILE_NAME, draws,
                    bytes, KT_MAX_FRAME_JSON_BYTES));
}

kt_frame_writer kt_writer_create(const kt_user_shaders *shaders) {
    return (kt_frame_writer){.shaders = shaders,
                             .passes = json_array(),
                             .resources = {json_array(), json_array(), json_array(), json_array()},
                             .seen = json_object(),
                             .error = {"out of memory"}};
}

void kt_writer_free(kt_frame_writer *writer) {
    for (size_t kind = 0; kind < KT_RESOURCE_KINDS; kind++) {
        json_decref(writer->resources[kind]);
    }
    for (uint32_t index = 0; index < writer->textures.count; index++) {
        kt_texture_release(((kt_texture **)writer->textures.items)[index]);
    }
    free(writer->textures.items);
    for (uint32_t index = 0; index < writer->draw_texts.count; index++) {
        free(((kt_bytes *)writer->draw_texts.items)[index].data);
    }
    free(writer->draw_texts.items);
    json_decref(writer->root);
    json_decref(writer->passes);
    json_decref(writer->programs);
    json_decref(writer->seen);
    kt_store_close(&writer->store, writer->is_committed);
}

bool kt_write_passes(kt_frame_writer *writer, const kt_frame *frame) {
    writer->frame = frame;
    writer->draw_count += count_draws(frame);
    json_decref(writer->root);
    writer->root = kt_find_spans(writer) && fits(writer)
                       ? kt_write_object(writer, kt_frame_keys, frame, NULL)
                       : NULL;
    free(writer->spans);
    writer->spans = NULL;
    return json_array_extend(writer->passes, json_object_get(writer->root, "passes")) == 0;
}

// Puts the lists of draws in the places of their marks.
static bool commit(kt_frame_writer *writer, char *text) {
    const size_t lists = writer->draw_texts.count;
    kt_bytes *parts = malloc((2 * lists + 1) * sizeof *parts);
    if (!parts) {
        return false;
    }
    for (size_t index = 0; index < lists; index++) {
        char *mark = strstr(text, MARK);
        parts[2 * index] = (kt_bytes){(uint8_t *)text, (size_t)(mark - text)};
        parts[2 * index + 1] = ((const kt_bytes *)writer->draw_texts.items)[index];
        text = mark + strlen(MARK);
    }
    parts[2 * lists] = (kt_bytes){(uint8_t *)text, strlen(text)};
    const bool committed = kt_store_commit(&writer->store, parts, 2 * lists + 1, &writer->error);
    free(parts);
    return committed;
}

bool kt_write_end(kt_frame_writer *writer) {
    json_t *root = writer->root;
    int failed = json_object_set_new(root, "format", json_string(KT_FRAME_FORMAT));
    failed |= json_object_set_new(root, "version", json_integer(writer->needs_version_2 ? 2 : 1));
    failed |= json_object_set(root, "passes", writer->passes);
    for (size_t kind = 0; kind < KT_RESOURCE_KINDS; kind++) {
        failed |= json_object_set(root, kt_resource_names[kind], writer->resources[kind]);
    }
    if (json_array_size(writer->resources[KT_BUFFERS]) == 0) {
        failed |= json_object_del(root, "buffers");
    }
    failed |= writer->programs ? json_object_set(root, "programs", writer->programs)
                               : json_object_del(root, "programs");
    const size_t spacing = kt_writer_is_compact(writer) ? JSON_COMPACT : JSON_INDENT(1);
    char *text = failed ? NULL : json_dumps(root, spacing | DIGITS);
    writer->is_committed = text && commit(writer, text);
    free(text);
    return writer->is_committed;
}

bool kt_frame_export(const kt_frame *frame, const char *folder, const kt_user_shaders *shaders,
                     kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_frame_validate(frame, error)) {
        return false;
    }
    kt_frame_writer writer = kt_writer_create(shaders);
    const bool written = kt_store_open(&writer.store, folder, &writer.error) &&
                         kt_write_passes(&writer, frame) && kt_write_end(&writer);
    kt_writer_free(&writer);
    return written || KT_FAIL(error, "%s", writer.error.message);
}
