// From a vertex array to a draw's streams. A buffer is borrowed where it lies. The program's own
// memory is copied, and so is a buffer that it keeps changing between draws, but only what is read.
#include "buffers.h"
#include "draws.h"

#include <stddef.h>

#define EACH_BIT(index, bits)                                                                    \
    for (uint32_t left = (bits), index; left && ((index) = (uint32_t)__builtin_ctz(left), true); \
         left &= left - 1)

static size_t bytes_from(const gl_buffer *buffer, const void *offset) {
    const size_t size = size_of_buffer(buffer);
    return (uintptr_t)offset < size ? size - (uintptr_t)offset : 0;
}

static bool prepare_indices(gl_context *gl, gl_draw_call *call) {
    const gl_buffer *buffer = gl->vertex_array->indices;
    kt_streams *streams = &call->streams;
    if (!buffer) {
        return ALLOWED(call->indices || streams->count == 0,
                       "no buffer is bound to GL_ELEMENT_ARRAY_BUFFER, and indices is NULL");
    }
    const size_t available = bytes_from(buffer, call->indices) / streams->index_bytes;
    if (available < streams->count) {
        kt_drv_warn(
            gl, "%u indices are drawn, but %s has only %zu from there on; the rest are left out",
            streams->count, TITLE(buffer), available);
        streams->count = (uint32_t)available;
    }
    kt_drv_await(buffer->store);
    return kt_drv_check_unmapped(gl, buffer);
}

bool kt_drv_prepare_vertices(gl_context *gl, const gl_executable *executable, gl_draw_call *call) {
    EACH_BIT(index, executable->attribute_bits) {
        const gl_attribute *own = &gl->vertex_array->attributes[index];
        if (!own->enabled) {
            continue;
        }
        if (!kt_drv_check_unmapped(gl, own->buffer) ||
            !ALLOWED(own->buffer || (own->pointer && !own->is_offset) || call->streams.count == 0,
                     "attribute %u is enabled, but has neither a buffer nor a pointer", index)) {
            return false;
        }
        kt_drv_await(own->buffer ? own->buffer->store : NULL);
    }
    return !call->streams.index_bytes || prepare_indices(gl, call);
}

const uint8_t *kt_drv_indices_of(const gl_context *gl, const gl_draw_call *call) {
    const gl_buffer *buffer = gl->vertex_array->indices;
    return call->listed ? (const uint8_t *)call->listed
           : buffer     ? buffer->store->data + (uintptr_t)call->indices
                        : call->indices;
}

static inline index_span scan(const uint8_t *indices, const kt_streams *streams, size_t bytes) {
    const uint32_t restart = UINT32_MAX >> (32 - 8 * bytes);
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t at = 0; at < streams->count; at++) {
        uint16_t half;
        uint32_t index = indices[at];
        if (bytes > 1) {
            memcpy(bytes == 2 ? (void *)&half : &index, indices + at * bytes, bytes);
            index = bytes == 2 ? half : index;
        }
        const bool counts = index != restart || !streams->restarts;
        lowest = counts && index < lowest ? index : lowest;
        highest = counts && index > highest ? index : highest;
    }
    return lowest <= highest ? (index_span){lowest, (int64_t)highest + 1} : (index_span){0, 0};
}

index_span kt_drv_vertex_span(const gl_context *gl, const gl_draw_call *call) {
    const kt_streams *streams = &call->streams;
    const index_span span =
        !streams->index_bytes       ? (index_span){0, streams->count}
        : streams->index_bytes == 1 ? scan(kt_drv_indices_of(gl, call), streams, 1)
        : streams->index_bytes == 2 ? scan(kt_drv_indices_of(gl, call), streams, 2)
                                    : scan(kt_drv_indices_of(gl, call), streams, 4);
    return (index_span){span.first + streams->base_vertex, span.end + streams->base_vertex};
}

static bool is_copied(const gl_buffer *buffer) {
    return !buffer || buffer->copied_in == kt_drv_frame_serial();
}

// Streams have neither doubles nor blue first.
static bool is_converted(const gl_attribute *own) {
    return own->is_bgra || own->type == GL_DOUBLE;
}

static void convert_element(const gl_attribute *own, const uint8_t *from, uint8_t *to) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    if (own->type == GL_UNSIGNED_BYTE) {
        memcpy(to, (uint8_t[]){from[2], from[1], from[0], from[3]}, 4);
    } else if (own->is_bgra) {
        word = (word & 0xC00FFC00) | (word & 1023) << 20 | (word >> 20 & 1023);
        memcpy(to, &word, sizeof word);
    }
    for (size_t at = 0; own->type == GL_DOUBLE && at < own->stream.components; at++) {
        double number;
        memcpy(&number, from + at * sizeof number, sizeof number);
        memcpy(to + at * sizeof(float), &(float){(float)number}, sizeof(float));
    }
}

static void convert_elements(const gl_attribute *own, const uint8_t *from, uint8_t *to,
                             uint64_t size) {
    KT_STANDARD_MODE;
    for (uint64_t at = 0; at + own->element_bytes <= size; at += own->stream.stride) {
        convert_element(own, from + at, to + at);
    }
}

static const gl_constant *constant_of(const gl_context *gl, const gl_executable *executable,
                                      uint32_t index) {
    static const gl_constant old[MAX_ATTRIBUTES] = {
        [OLD_NORMAL] = {GL_FLOAT, {{0, 0, 1, 1}}}, [OLD_COLOR] = {GL_FLOAT, {{1, 1, 1, 1}}}};
    const gl_constant *own = &gl->constants[index];
    return !own->type && executable->old_attributes >> index & 1 && old[index].type ? &old[index]
                                                                                    : own;
}

static bool record_constant(const gl_constant *constant, kt_typed_stream *stream) {
    const bool is_whole = constant->type == GL_INT || constant->type == GL_UNSIGNED_INT;
    *stream = (kt_typed_stream){kt_drv_keep(constant->floats, sizeof constant->floats),
                                sizeof constant->floats, .components = 4,
                                .number = is_whole ? KT_UINT32 : KT_FLOAT32,
                                .use = is_whole ? KT_AS_BITS : KT_AS_FLOAT};
    return stream->data;
}

// `span` has the elements that are read, and the stream starts at the element `origin`.
static bool record_array(const gl_attribute *own, int64_t origin, index_span span,
                         kt_typed_stream *stream) {
    *stream = own->stream;
    const uint64_t available = own->buffer ? bytes_from(own->buffer, own->pointer) : PTRDIFF_MAX;
    const uint64_t skipped = (uint64_t)origin * stream->stride;
    const uint64_t first = (uint64_t)span.first * stream->stride;
    if (first >= available) {
        stream->data = "";
        return true;
    }
    const uint8_t *data =
        own->buffer ? own->buffer->store->data + (uintptr_t)own->pointer : own->pointer;
    if (!is_copied(own->buffer) && !is_converted(own)) {
        stream->data = data + skipped;
        stream->size = (size_t)(available - skipped);
        return kt_drv_use(own->buffer->store, false);
    }
    const uint64_t wanted = span.end > span.first
                                ? (uint64_t)(span.end - 1) * stream->stride + own->element_bytes
                                : first;
    const uint64_t end = wanted < available ? wanted : available;
    uint8_t *copy = kt_drv_take((size_t)(end - skipped));
    if (copy) {
        memset(copy, 0, (size_t)(first - skipped));
        memcpy(copy + (first - skipped), data + first, (size_t)(end - first));
    }
    if (copy && is_converted(own)) {
        convert_elements(own, data + first, copy + (first - skipped), end - first);
    }
    stream->data = copy;
    stream->size = (size_t)(end - skipped);
    return copy;
}

static bool record_indices(const gl_context *gl, const gl_draw_call *call, kt_streams *streams) {
    const gl_buffer *buffer = gl->vertex_array->indices;
    streams->indices = kt_drv_indices_of(gl, call);
    if (is_copied(buffer) || call->listed) {
        return (streams->indices =
                    kt_drv_keep(streams->indices, (size_t)streams->count * streams->index_bytes));
    }
    return kt_drv_use(buffer->store, false);
}

const kt_streams *kt_drv_record_vertices(gl_context *gl, const gl_executable *executable,
                                         const gl_draw_call *call) {
    const gl_attribute *attributes = gl->vertex_array->attributes;
    const uint32_t bits = executable->attribute_bits,
                   count = bits ? 32 - (uint32_t)__builtin_clz(bits) : 0;
    kt_streams *streams = kt_drv_keep(&call->streams, sizeof *streams);
    kt_typed_stream *all = kt_drv_take(count * sizeof *all);
    if (!streams || !all || (streams->index_bytes && !record_indices(gl, call, streams))) {
        return NULL;
    }
    streams->attributes = memset(all, 0, count * sizeof *all);
    streams->attribute_count = count;
    bool copies = false;
    EACH_BIT(index, bits) {
        copies |= attributes[index].enabled &&
                  (is_copied(attributes[index].buffer) || is_converted(&attributes[index]));
    }
    index_span vertices = copies ? kt_drv_vertex_span(gl, call) : (index_span){0, 0};
    vertices.first = vertices.first < 0 ? 0 : vertices.first;
    // The vertices before the first are left out, unless the shader could tell.
    const int64_t origin =
        executable->reads_vertex_index || vertices.first > INT32_MAX ? 0 : vertices.first;
    streams->base_vertex -= (int32_t)origin;
    EACH_BIT(index, bits) {
        const gl_attribute *own = &attributes[index];
        const uint32_t divisor = own->stream.divisor;
        const index_span instances = {0, divisor ? (streams->instance_count - 1) / divisor + 1 : 0};
        if (!(own->enabled ? record_array(own, divisor ? 0 : origin, divisor ? instances : vertices,
                                          &all[index])
                           : record_constant(constant_of(gl, executable, index), &all[index]))) {
            return NULL;
        }
    }
    return streams;
}
