// Buffer objects: section 2.10 of ES 3.0. A store that the pending frame reads never changes: the
// buffer gets a copy instead.
#include "buffers.h"

#include <string.h>

// Of a buffer that only the frame before reads. For a larger one, waiting costs less.
enum { MOST_COPIED_FOR_SENT = 1 << 20 };

static const gl_choices targets =
    CHOICES(GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER, GL_PIXEL_PACK_BUFFER,
            GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
            GL_TRANSFORM_FEEDBACK_BUFFER, GL_TEXTURE_BUFFER);

static uint32_t target_count(const gl_context *gl) {
    return targets.count - !is_desktop(gl);
}

static gl_buffer **binding_of(gl_context *gl, GLenum target) {
    gl_buffer **const bindings[] = {
        &gl->array_buffer,     &gl->vertex_array->indices, &gl->uniform_buffer,
        &gl->pack.buffer,      &gl->unpack.buffer,         &gl->copy_source,
        &gl->copy_destination, &gl->feedback_buffer,       &gl->texture_buffer};
    return KNOWN(index_in(&targets, target) < target_count(gl), target)
               ? bindings[index_in(&targets, target)]
               : NULL;
}

static gl_buffer *bound_to(gl_context *gl, GLenum target) {
    gl_buffer **binding = binding_of(gl, target);
    return binding && ALLOWED(*binding, "no buffer is bound to %s", ENUM(target)) ? *binding : NULL;
}

// Only the frame may be left to keep the old store alive.
static void replace_store(gl_buffer *buffer, byte_store *store) {
    static uint64_t revisions;
    if (store != buffer->store) {
        kt_drv_weigh(kt_drv_is_used(buffer->store) ? size_of_buffer(buffer) : 0);
        kt_drv_release(buffer->store);
    }
    buffer->store = store;
    buffer->revision = ++revisions;
}

static void clear_buffer(void *self) {
    replace_store(self, NULL);
}

static void let_go(gl_buffer **binding, const gl_buffer *buffer) {
    if (*binding == buffer) {
        HOLD(*binding, NULL);
    }
}

static void let_go_of_ranges(gl_range *ranges, size_t count, const gl_buffer *buffer) {
    for (gl_range *range = ranges; range < ranges + count; range++) {
        if (range->buffer == buffer) {
            kt_drv_release(range->buffer);
            *range = (gl_range){0};
        }
    }
}

static void unbind_buffer(gl_context *gl, void *self) {
    gl_buffer *buffer = self;
    buffer->access = 0;
    for (uint32_t index = 0; index < target_count(gl); index++) {
        let_go(binding_of(gl, targets.names[index]), buffer);
    }
    for (int index = 0; index < MAX_ATTRIBUTES; index++) {
        gl_attribute *attribute = &gl->vertex_array->attributes[index];
        let_go(&attribute->buffer, buffer);
    }
    let_go_of_ranges(gl->uniform_ranges, MAX_BLOCK_BINDINGS, buffer);
    let_go_of_ranges(gl->feedback->ranges, KT_MAX_FEEDBACK, buffer);
}

const gl_class kt_drv_buffers = {"buffer",          BUFFER_NAMES,
                                 sizeof(gl_buffer), &(const gl_buffer){.usage = GL_STATIC_DRAW},
                                 clear_buffer,      unbind_buffer};

NAMED_OBJECTS(Buffer, kt_drv_buffers)

// --- Binding -------------------------------------------------------------------------------------

void kt_glBindBuffer(gl_context *gl, GLenum target, GLuint name) {
    gl_buffer **binding = binding_of(gl, target);
    gl_buffer *buffer = binding ? kt_drv_bindable(gl, &kt_drv_buffers, name) : NULL;
    if (binding && (buffer || !name)) {
        HOLD(*binding, buffer);
    }
}

static void bind_range(gl_context *gl, GLenum target, GLuint index, GLuint name, gl_range range) {
    const bool is_uniform = target == GL_UNIFORM_BUFFER;
    const int alignment = is_uniform ? BLOCK_ALIGNMENT : 4;
    if (ONE_OF(target, GL_UNIFORM_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER) &&
        BELOW(index, is_uniform ? MAX_BLOCK_BINDINGS : KT_MAX_FEEDBACK) &&
        VALUE(range.offset % alignment == 0, "offset is not a multiple of %d", alignment) &&
        VALUE(is_uniform || range.size % 4 == 0, "size is not a multiple of 4") &&
        ALLOWED(is_uniform || !gl->feedback->program, "transform feedback is active") &&
        (!name || kt_drv_bindable(gl, &kt_drv_buffers, name))) {
        gl_range *own = is_uniform ? &gl->uniform_ranges[index] : &gl->feedback->ranges[index];
        kt_glBindBuffer(gl, target, name);
        range.buffer = kt_drv_retain(*binding_of(gl, target));
        kt_drv_release(own->buffer);
        *own = range;
    }
}

void kt_glBindBufferRange(gl_context *gl, GLenum target, GLuint index, GLuint name, GLintptr offset,
                          GLsizeiptr size) {
    if (!name || (NOT_NEGATIVE(offset) && VALUE(size > 0, "size must be above 0"))) {
        bind_range(gl, target, index, name, name ? (gl_range){NULL, offset, size} : (gl_range){0});
    }
}

void kt_glBindBufferBase(gl_context *gl, GLenum target, GLuint index, GLuint name) {
    bind_range(gl, target, index, name, (gl_range){0});
}

size_t kt_drv_range_bytes(const gl_range *range) {
    const size_t size = size_of_buffer(range->buffer), offset = (size_t)range->offset;
    const size_t rest = offset < size ? size - offset : 0;
    return range->size && (size_t)range->size < rest ? (size_t)range->size : rest;
}

// --- Contents ------------------------------------------------------------------------------------

const uint8_t *kt_drv_read_buffer(const gl_buffer *buffer) {
    kt_drv_await(buffer->store);
    return buffer->store->data;
}

uint8_t *kt_drv_write_buffer(gl_context *gl, gl_buffer *buffer, bool is_total) {
    kt_drv_limit_frame();
    const uint8_t *old = is_total ? NULL : kt_drv_read_buffer(buffer);
    byte_store *store = buffer->store;
    if (kt_drv_is_held(store) && !kt_drv_is_used(store) && store->size > MOST_COPIED_FOR_SENT) {
        kt_drv_catch_up();
    }
    if (kt_drv_is_held(store)) {
        buffer->copied_in =
            is_total || !kt_drv_is_used(store) ? buffer->copied_in : kt_drv_frame_serial();
        store = kt_drv_create_bytes(store->size, old);
    }
    if (!ALLOCATED(store)) {
        return NULL;
    }
    replace_store(buffer, store);
    return store->data;
}

bool kt_drv_check_unmapped(gl_context *gl, const gl_buffer *buffer) {
    return ALLOWED(!buffer || !buffer->access, "%s is mapped", TITLE(buffer));
}

static bool check_span(gl_context *gl, const gl_buffer *buffer, GLintptr offset, GLsizeiptr size) {
    return NOT_NEGATIVE(offset) && NOT_NEGATIVE(size) &&
           VALUE((size_t)offset + (size_t)size <= size_of_buffer(buffer),
                 "%td bytes from %td on pass the end of %s, which has %zu", size, offset,
                 TITLE(buffer), size_of_buffer(buffer));
}

void kt_glBufferData(gl_context *gl, GLenum target, GLsizeiptr size, const void *data,
                     GLenum usage) {
    gl_buffer *buffer;
    if (!NOT_NEGATIVE(size) ||
        !ONE_OF(usage, GL_STATIC_DRAW, GL_DYNAMIC_DRAW, GL_STREAM_DRAW, GL_STATIC_READ,
                GL_DYNAMIC_READ, GL_STREAM_READ, GL_STATIC_COPY, GL_DYNAMIC_COPY, GL_STREAM_COPY) ||
        !(buffer = bound_to(gl, target))) {
        return;
    }
    kt_drv_limit_frame();
    byte_store *store = size <= MAX_BUFFER_BYTES ? kt_drv_create_bytes((size_t)size, data) : NULL;
    if (ALLOCATED(store)) {
        replace_store(buffer, store);
        buffer->usage = usage;
        buffer->access = 0;
    }
}

static void write_span(gl_context *gl, gl_buffer *buffer, GLintptr offset, GLsizeiptr size,
                       const void *data) {
    uint8_t *bytes = kt_drv_write_buffer(gl, buffer, (size_t)size == size_of_buffer(buffer));
    if (bytes) {
        memcpy(bytes + offset, data, (size_t)size);
    }
}

void kt_glBufferSubData(gl_context *gl, GLenum target, GLintptr offset, GLsizeiptr size,
                        const void *data) {
    gl_buffer *buffer = bound_to(gl, target);
    if (buffer && check_span(gl, buffer, offset, size) && kt_drv_check_unmapped(gl, buffer) &&
        size > 0 && data) {
        write_span(gl, buffer, offset, size, data);
    }
}

void kt_glGetBufferSubData(gl_context *gl, GLenum target, GLintptr offset, GLsizeiptr size,
                           void *data) {
    const gl_buffer *buffer = bound_to(gl, target);
    if (buffer && check_span(gl, buffer, offset, size) && kt_drv_check_unmapped(gl, buffer) &&
        size > 0 && GIVEN(data)) {
        memcpy(data, kt_drv_read_buffer(buffer) + offset, (size_t)size);
    }
}

void kt_glCopyBufferSubData(gl_context *gl, GLenum read_target, GLenum write_target,
                            GLintptr read_offset, GLintptr write_offset, GLsizeiptr size) {
    const gl_buffer *from = bound_to(gl, read_target);
    gl_buffer *to = from ? bound_to(gl, write_target) : NULL;
    if (to && check_span(gl, from, read_offset, size) && check_span(gl, to, write_offset, size) &&
        VALUE(from != to || read_offset + size <= write_offset ||
                  write_offset + size <= read_offset,
              "the two ranges overlap") &&
        kt_drv_check_unmapped(gl, from) && kt_drv_check_unmapped(gl, to) && size > 0) {
        write_span(gl, to, write_offset, size, kt_drv_read_buffer(from) + read_offset);
    }
}

// --- Mapping -------------------------------------------------------------------------------------

enum {
    MAP_WRITE_HINTS =
        GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT,
    MAP_BITS = MAP_WRITE_HINTS | GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT
};

void *kt_glMapBufferRange(gl_context *gl, GLenum target, GLintptr offset, GLsizeiptr length,
                          GLbitfield access) {
    const bool reads = access & GL_MAP_READ_BIT, writes = access & GL_MAP_WRITE_BIT;
    gl_buffer *buffer = bound_to(gl, target);
    if (!buffer || !check_span(gl, buffer, offset, length) ||
        !VALUE(access <= MAP_BITS, "access has unknown bits: %#x", access) ||
        !ALLOWED(length > 0, "the range is empty") || !kt_drv_check_unmapped(gl, buffer) ||
        !ALLOWED(reads || writes, "access asks neither to read nor to write") ||
        !ALLOWED(!reads || !(access & MAP_WRITE_HINTS),
                 "a range that is read cannot be invalidated or unsynchronized") ||
        !ALLOWED(writes || !(access & GL_MAP_FLUSH_EXPLICIT_BIT),
                 "only a range that is written can be flushed")) {
        return NULL;
    }
    // What is invalidated keeps its bytes all the same, or they would depend on when frames end.
    uint8_t *bytes =
        writes ? kt_drv_write_buffer(gl, buffer, false) : (uint8_t *)kt_drv_read_buffer(buffer);
    if (!bytes) {
        return NULL;
    }
    buffer->access = access;
    buffer->map_offset = offset;
    buffer->map_length = length;
    return bytes + offset;
}

// Each is at the number that its bits of access make.
static const gl_choices accesses =
    CHOICES(GL_READ_WRITE, GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE);

void *kt_glMapBuffer(gl_context *gl, GLenum target, GLenum access) {
    const gl_buffer *buffer =
        AMONG(accesses, access) && KNOWN(is_desktop(gl) || access == GL_WRITE_ONLY, access)
            ? bound_to(gl, target)
            : NULL;
    const GLbitfield bits =
        access == GL_READ_WRITE ? GL_MAP_READ_BIT | GL_MAP_WRITE_BIT : index_in(&accesses, access);
    return buffer ? kt_glMapBufferRange(gl, target, 0, (GLsizeiptr)size_of_buffer(buffer), bits)
                  : NULL;
}

void kt_glFlushMappedBufferRange(gl_context *gl, GLenum target, GLintptr offset,
                                 GLsizeiptr length) {
    const gl_buffer *buffer = bound_to(gl, target);
    (void)(buffer && NOT_NEGATIVE(offset) && NOT_NEGATIVE(length) &&
           ALLOWED(buffer->access & GL_MAP_FLUSH_EXPLICIT_BIT,
                   "%s is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT", TITLE(buffer)) &&
           VALUE(length <= buffer->map_length - offset, "the range passes the end of the mapping"));
}

GLboolean kt_glUnmapBuffer(gl_context *gl, GLenum target) {
    gl_buffer *buffer = bound_to(gl, target);
    if (!buffer || !ALLOWED(buffer->access, "%s is not mapped", TITLE(buffer))) {
        return GL_FALSE;
    }
    buffer->access = 0;
    return GL_TRUE;
}

// --- Queries -------------------------------------------------------------------------------------

static gl_answer describe(gl_context *gl, GLenum target, GLenum name) {
    const gl_buffer *buffer = bound_to(gl, target);
    if (!buffer) {
        return NO_ANSWER;
    }
    switch (name) {
    case GL_BUFFER_SIZE: return one_number((double)size_of_buffer(buffer));
    case GL_BUFFER_USAGE: return one_number(buffer->usage);
    case GL_BUFFER_ACCESS:
        return one_number(is_desktop(gl) ? accesses.names[buffer->access % 4] : GL_WRITE_ONLY);
    case GL_BUFFER_ACCESS_FLAGS: return one_number(buffer->access);
    case GL_BUFFER_MAPPED: return one_number(buffer->access != 0);
    case GL_BUFFER_MAP_OFFSET: return one_number(buffer->access ? (double)buffer->map_offset : 0);
    case GL_BUFFER_MAP_LENGTH: return one_number(buffer->access ? (double)buffer->map_length : 0);
    default: return kt_drv_unknown_query(gl, name);
    }
}

void kt_glGetBufferParameteriv(gl_context *gl, GLenum target, GLenum name, GLint *result) {
    kt_drv_reply(gl, describe(gl, target, name), AS_INT, result);
}

void kt_glGetBufferParameteri64v(gl_context *gl, GLenum target, GLenum name, GLint64 *result) {
    kt_drv_reply(gl, describe(gl, target, name), AS_INT64, result);
}

void kt_glGetBufferPointerv(gl_context *gl, GLenum target, GLenum name, void **result) {
    const gl_buffer *buffer = ONE_OF(name, GL_BUFFER_MAP_POINTER) ? bound_to(gl, target) : NULL;
    if (buffer && GIVEN(result)) {
        *result = buffer->access ? buffer->store->data + buffer->map_offset : NULL;
    }
}
