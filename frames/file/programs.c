// The GLSL programs of an exported frame. Each is stored as it was given, and compiled again.
#include "glsl/glsl.h"
#include "reader.h"
#include "writer.h"

#include <stdlib.h>
#include <string.h>

enum { BINDING_KINDS = 3, MAX_BINDINGS = 256 };

// --- Writing -------------------------------------------------------------------------------------

static json_t *write_includes(const kt_glsl_include *include) {
    json_t *object = include ? json_object() : json_null();
    for (; include && include->name; include++) {
        object = kt_json_insert(object, include->name, kt_json_text(include->text));
    }
    return object;
}

// A shader's file ends with its name, so that people can find it.
static void name_ending(const char *name, const char *extension,
                        char ending[KT_MAX_EXTENSION_BYTES]) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    (void)snprintf(ending, KT_MAX_EXTENSION_BYTES, "%.100s%s", name,
                   kt_path_ends_with(name, extension) ? "" : extension + !name[0]);
    while (*(ending += strspn(ending, plain))) {
        *ending = '_';
    }
}

static json_t *write_source(kt_frame_writer *writer, const kt_glsl_source *source,
                            const char *extension) {
    if (!source->data) {
        return json_null();
    }
    const char *name = source->name ? kt_base_name(source->name) : NULL;
    char ending[KT_MAX_EXTENSION_BYTES];
    name_ending(name ? name : "", kt_glsl_is_spirv(source->data, source->size) ? ".spv" : extension,
                ending);
    const char *file =
        kt_store_put(&writer->store, ending, source->data, source->size, &writer->error);
    return json_pack("{sosssIss?ss?ss?so}", "name", kt_json_text(name), "file", file, "size",
                     (json_int_t)source->size, "version", source->version, "prologue",
                     source->prologue, "epilogue", source->epilogue, "includes",
                     write_includes(source->includes));
}

static json_t *write_bindings(const kt_glsl_binding *binding) {
    json_t *object = json_object();
    for (; binding->name; binding++) {
        object = kt_json_insert(object, binding->name, json_integer(binding->number));
    }
    return object;
}

static json_t *write_names(const char *const *name) {
    json_t *array = json_array();
    for (; *name; name++) {
        array = kt_json_append(array, kt_json_text(*name));
    }
    return array;
}

bool kt_write_program(kt_frame_writer *writer, const kt_shader *shader) {
    const kt_glsl_program *program = kt_glsl_program_of(shader);
    if (!program) {
        return true;
    }
    const kt_glsl_desc *desc = kt_glsl_desc_of(program);
    json_t *vertex =
        write_source(writer, &desc->vertex, desc->half == KT_GLSL_SECOND_HALF ? ".geom" : ".vert");
    json_t *fragment = write_source(writer, &desc->fragment, ".frag");
    writer->needs_version_2 = true;
    json_t *object =
        json_pack("{sosososososisbsbsosb}", "vertex", vertex, "fragment", fragment, "attributes",
                  write_bindings(desc->attributes), "samplers", write_bindings(desc->samplers),
                  "outputs", write_bindings(desc->outputs), "output", (int)desc->output,
                  "top_row_first", desc->top_row_first, "relaxed", desc->relaxed, "captured",
                  write_names(desc->captured), "keeps_integers", desc->keeps_integers);
    if (desc->half != KT_GLSL_WHOLE) {
        object = kt_json_insert(object, "half", json_integer(desc->half));
        object = kt_json_insert(object, "partner",
                                write_source(writer, &desc->partner,
                                             desc->half == KT_GLSL_FIRST_HALF ? ".geom" : ".vert"));
    }
    writer->programs =
        kt_json_insert(writer->programs ? writer->programs : json_object(), shader->name, object);
    return writer->programs;
}

// --- Reading -------------------------------------------------------------------------------------

static bool is_whole(double number, double most) {
    return number >= 0 && number <= most && number == (double)(uint32_t)number;
}

static bool read_includes(kt_frame_reader *reader, const kt_place *place, json_t *object,
                          kt_glsl_source *source) {
    kt_glsl_include *next =
        kt_read_allocate(reader, place, (KT_GLSL_MAX_INCLUDES + 1) * sizeof *next);
    if (!next) {
        return false;
    }
    bool sound = json_is_object(object) && json_object_size(object) <= KT_GLSL_MAX_INCLUDES;
    source->includes = next;
    const char *name;
    json_t *text;
    object = sound ? object : NULL;
    json_object_foreach(object, name, text) {
        *next++ = (kt_glsl_include){name, json_string_value(text)};
        sound &= json_is_string(text);
    }
    return sound ||
           KT_REFUSE(reader, place, "must give up to %d names a text each", KT_GLSL_MAX_INCLUDES);
}

// Free `source->data` even if this fails.
static bool read_source(kt_frame_reader *reader, const kt_place *place, json_t *value,
                        kt_glsl_source *source) {
    if (!value || json_is_null(value)) {
        return true;
    }
    json_t *texts[4] = {NULL}, *includes = json_null();
    const char *file;
    double size;
    json_error_t fault;
    if (json_unpack_ex(value, &fault, JSON_STRICT, "{sssFs?os?os?os?os?o}", "file", &file, "size",
                       &size, "name", &texts[0], "version", &texts[1], "prologue", &texts[2],
                       "epilogue", &texts[3], "includes", &includes) != 0) {
        return KT_REFUSE(reader, place, "%s", fault.text);
    }
    if (!is_whole(size, KT_GLSL_MAX_BYTES)) {
        return KT_REFUSE(reader, place, "its size must be from 0 to %d", KT_GLSL_MAX_BYTES);
    }
    *source =
        (kt_glsl_source){.name = json_string_value(texts[0]),
                         .data = kt_read_buffer(reader, place, "file", file, (uint64_t)size, 1),
                         .size = (size_t)size,
                         .version = json_string_value(texts[1]),
                         .prologue = json_string_value(texts[2]),
                         .epilogue = json_string_value(texts[3])};
    return source->data &&
           (json_is_null(includes) ||
            read_includes(reader, &(kt_place){place, "includes", 0}, includes, source));
}

static bool read_bindings(kt_frame_reader *reader, const kt_place *place, json_t *object,
                          kt_glsl_binding bindings[MAX_BINDINGS + 1]) {
    size_t count = 0;
    const char *name;
    json_t *number;
    json_object_foreach(object, name, number) {
        if (count == MAX_BINDINGS || !json_is_number(number) ||
            !is_whole(json_number_value(number), UINT32_MAX)) {
            return KT_REFUSE(reader, place, "must give up to %d names a whole number each",
                             MAX_BINDINGS);
        }
        bindings[count++] = (kt_glsl_binding){name, (uint32_t)json_number_value(number)};
    }
    return true;
}

static bool read_names(kt_frame_reader *reader, const kt_place *place, json_t *array,
                       const char *names[KT_MAX_VARYINGS + 1]) {
    bool read = !array || (json_is_array(array) && json_array_size(array) <= KT_MAX_VARYINGS);
    for (size_t index = 0; read && index < json_array_size(array); index++) {
        names[index] = json_string_value(json_array_get(array, index));
        read = names[index];
    }
    return read || KT_REFUSE(reader, place, "must be an array of up to %d names", KT_MAX_VARYINGS);
}

static kt_glsl_program *read_program(kt_frame_reader *reader, const kt_place *place,
                                     json_t *value) {
    static const char *const kinds[BINDING_KINDS] = {"attributes", "samplers", "outputs"};
    kt_glsl_binding bindings[BINDING_KINDS][MAX_BINDINGS + 1] = {{{0}}};
    json_t *vertex = NULL, *fragment, *partner = NULL, *captured = NULL,
           *lists[BINDING_KINDS] = {NULL};
    const char *names[KT_MAX_VARYINGS + 1] = {NULL};
    double output = 0, half = 0;
    int top_row_first = 0, relaxed = 0, keeps_integers = 0;
    json_error_t fault;
    bool read =
        json_unpack_ex(value, &fault, JSON_STRICT, "{s?osos?os?os?os?Fs?bs?bs?os?bs?Fs?o}",
                       "vertex", &vertex, "fragment", &fragment, kinds[0], &lists[0], kinds[1],
                       &lists[1], kinds[2], &lists[2], "output", &output, "top_row_first",
                       &top_row_first, "relaxed", &relaxed, "captured", &captured, "keeps_integers",
                       &keeps_integers, "half", &half, "partner", &partner) == 0 ||
        KT_REFUSE(reader, place, "%s", fault.text);
    read = read && (is_whole(output, KT_GLSL_MAX_OUTPUTS - 1) ||
                    KT_REFUSE(reader, place, "its output must be below %d", KT_GLSL_MAX_OUTPUTS));
    read = read && (is_whole(half, KT_GLSL_SECOND_HALF) ||
                    KT_REFUSE(reader, place, "its half must be 0, 1 or 2"));
    for (size_t kind = 0; read && kind < BINDING_KINDS; kind++) {
        read =
            read_bindings(reader, &(kt_place){place, kinds[kind], 0}, lists[kind], bindings[kind]);
    }
    kt_glsl_desc desc = {.name = place->key,
                         .attributes = bindings[0],
                         .samplers = bindings[1],
                         .outputs = bindings[2],
                         .output = read ? (uint32_t)output : 0,
                         .top_row_first = top_row_first,
                         .relaxed = relaxed,
                         .captured = names,
                         .keeps_integers = keeps_integers,
                         .half = read ? (kt_glsl_half)half : KT_GLSL_WHOLE};
    read = read && read_names(reader, &(kt_place){place, "captured", 0}, captured, names) &&
           read_source(reader, &(kt_place){place, "vertex", 0}, vertex, &desc.vertex) &&
           read_source(reader, &(kt_place){place, "fragment", 0}, fragment, &desc.fragment) &&
           read_source(reader, &(kt_place){place, "partner", 0}, partner, &desc.partner);
    kt_error cause;
    kt_glsl_program *program = read ? kt_glsl_compile(&desc, &cause) : NULL;
    if (read && !program) {
        kt_read_complain(reader, place, "%s", cause.message);
    }
    free((void *)desc.vertex.data);
    free((void *)desc.fragment.data);
    free((void *)desc.partner.data);
    return program;
}

bool kt_read_programs(kt_frame_reader *reader) {
    const kt_place place = {NULL, "programs", 0};
    json_t *programs = json_object_get(reader->root, place.key), *value;
    if (programs &&
        (!json_is_object(programs) || json_object_size(programs) > KT_MAX_FRAME_PROGRAMS)) {
        return KT_REFUSE(reader, &place, "must be an object with up to %d keys",
                         KT_MAX_FRAME_PROGRAMS);
    }
    kt_frame_file *file = reader->file;
    file->programs = kt_read_allocate(reader, &place, json_object_size(programs) * sizeof(void *));
    const char *name;
    json_object_foreach(programs, name, value) {
        kt_glsl_program *program =
            file->programs ? read_program(reader, &(kt_place){&place, name, 0}, value) : NULL;
        if (!program) {
            return false;
        }
        file->programs[file->program_count++] = program;
    }
    return file->programs;
}
