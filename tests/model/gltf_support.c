#include "gltf_support.h"

#include <stdio.h>
#include <string.h>

enum { ROOM = 8192 };

static struct {
    bool written;
    uint8_t data[ROOM];
    size_t size;
    int view_count;
    char views[ROOM], accessors[ROOM], rest[ROOM];
} file;

__attribute__((format(printf, 2, 3))) static void add_item(char list[ROOM], const char *format,
                                                           ...) {
    char item[ROOM];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    const size_t length = strlen(list);
    assert_in_range(snprintf(list + length, ROOM - length, "%s{%s}", length ? "," : "", item), 0,
                    ROOM - length - 1);
}

static void start_file(void) {
    if (file.written) {
        memset(&file, 0, sizeof file);
    }
}

size_t add_view(const void *data, size_t size, const char *more) {
    start_file();
    const size_t offset = file.size;
    assert_true(offset + size + 3 < ROOM);
    memcpy(file.data + offset, data, size);
    file.size += (size + 3) / 4 * 4;
    file.view_count++;
    add_item(file.views, "'buffer':0,'byteOffset':%zu,'byteLength':%zu%s", offset, size, more);
    return offset;
}

void add_accessor_text(const char *members) {
    start_file();
    add_item(file.accessors, "%s", members);
}

static void put(uint8_t *bytes, size_t size, uint32_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

void add_accessor(const char *shape, int type, const double *numbers, size_t count,
                  const char *more) {
    const size_t size = type < SHORT ? 1 : type < UNSIGNED_INT ? 2 : 4;
    const size_t components = shape[0] == 'S' ? 1 : shape[0] == 'M' ? 16 : (size_t)(shape[3] - '0');
    uint8_t bytes[ROOM];
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = type == FLOAT ? 0 : (uint32_t)(int64_t)numbers[i];
        if (type == FLOAT) {
            memcpy(&bits, &(float){(float)numbers[i]}, sizeof bits);
        }
        put(bytes + i * size, size, bits);
    }
    add_view(bytes, count * size, "");
    add_item(file.accessors, "'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s",
             file.view_count - 1, type, shape, count / components, more);
}

static size_t print_json(char text[4 * ROOM], const char *uri) {
    (void)snprintf(text, (size_t)4 * ROOM,
                   "{'asset':{'version':'2.0'},'buffers':[{%s'byteLength':%zu}],"
                   "'bufferViews':[%s],'accessors':[%s],%s}",
                   uri, file.size, file.views, file.accessors, file.rest);
    double_the_quotes(text);
    return strlen(text);
}

test_path write_gltf(const char *format, ...) {
    char text[4 * ROOM];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(file.rest, sizeof file.rest, format, arguments);
    va_end(arguments);
    file.written = true;
    print_json(text, "'uri':'a.bin',");
    scratch_file("a.bin", file.data, file.size);
    return scratch_text("a.gltf", text);
}

test_path write_as_glb(void) {
    static uint8_t glb[28 + 5 * ROOM] = "glTF\2\0\0\0sizesizeJSON";
    size_t length = print_json((char *)glb + 20, "");
    for (; length % 4; length++) {
        glb[20 + length] = ' ';
    }
    put(glb + 8, 4, (uint32_t)(28 + length + file.size));
    put(glb + 12, 4, (uint32_t)length);
    put(glb + 20 + length, 4, (uint32_t)file.size);
    memcpy(glb + 24 + length, "BIN", 4);
    memcpy(glb + 28 + length, file.data, file.size);
    return scratch_file("a.glb", glb, 28 + length + file.size);
}

kt_vec3 placed_corner(const kt_model *model, uint32_t part, uint32_t corner) {
    assert_true(part < model->part_count);
    const float *at = corner_of(&model->parts[part], corner, KT_POSITION);
    return kt_mat4_point(model->parts[part].transform, (kt_vec3){at[0], at[1], at[2]});
}

void check_floats(const void *actual, const double *expected, size_t count, const char *source,
                  int line) {
    for (size_t i = 0; i < count; i++) {
        check_near((double)((const float *)actual)[i], expected[i], 1e-6, source, line);
    }
}
