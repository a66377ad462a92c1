// A draw's streams, which are uploaded each time, and what it captures and counts.
#include "gl.h"

#if KT_HAVE_GL
#include <string.h>

enum { INDEX_BUFFER = KT_ATTRIBUTE_COUNT, FEEDBACK_BUFFER, MOST_BYTES = 1 << 28 };

GLenum kt_gl_mode_of(kt_topology topology) {
    static const GLenum modes[] = {GL_TRIANGLES,    GL_LINES,      GL_POINTS,   GL_TRIANGLE_STRIP,
                                   GL_TRIANGLE_FAN, GL_LINE_STRIP, GL_LINE_LOOP};
    return modes[topology];
}

static uint32_t restart_index(const kt_streams *streams) {
    return UINT32_MAX >> (32 - 8 * streams->index_bytes);
}

static uint64_t last_vertex(const kt_streams *streams) {
    uint32_t last = 0;
    for (uint32_t place = 0; place < streams->count; place++) {
        const uint32_t index =
            streams->indices ? kt_index_at(streams->indices, streams->index_bytes, place) : place;
        const uint32_t vertex = index + (uint32_t)streams->base_vertex;
        if (!(streams->indices && streams->restarts && index == restart_index(streams))) {
            last = vertex > last ? vertex : last;
        }
    }
    return last;
}

// The buffer goes on with zeros where the stream ends early, since OpenGL would read anything.
static bool upload_stream(kt_gl *gl, GLuint attribute, const kt_typed_stream *stream,
                          uint64_t last) {
    static const GLenum types[] = {GL_FLOAT,
                                   GL_HALF_FLOAT,
                                   GL_FIXED,
                                   GL_BYTE,
                                   GL_UNSIGNED_BYTE,
                                   GL_SHORT,
                                   GL_UNSIGNED_SHORT,
                                   GL_INT,
                                   GL_UNSIGNED_INT,
                                   GL_INT_2_10_10_10_REV,
                                   GL_UNSIGNED_INT_2_10_10_10_REV};
    const uint64_t bytes = kt_element_bytes(stream), size = last * stream->stride + bytes;
    const uint64_t whole = stream->size >= size ? size
                           : stream->size < bytes
                               ? 0
                               : (stream->size - bytes) / stream->stride * stream->stride + bytes;
    const bool is_packed = stream->number >= KT_INT_2_10_10_10, as_bits = stream->use == KT_AS_BITS;
    if (size > MOST_BYTES || stream->stride > 2048 ||
        (whole < size && stream->stride < bytes && whole > 0) ||
        (is_packed && stream->components < 4) ||
        (as_bits && (is_packed || stream->number <= KT_FIXED32))) {
        return KT_GL_LACKS(gl, "OpenGL cannot read attribute %u as its stream says", attribute);
    }
    const GLuint array = gl->stream_array, buffer = gl->stream_buffers[attribute];
    glNamedBufferData(buffer, (GLsizeiptr)size, NULL, GL_STREAM_DRAW);
    char *mapped = glMapNamedBuffer(buffer, GL_WRITE_ONLY);
    if (!mapped) {
        return KT_GL_LACKS(gl, "the driver has no room for attribute %u", attribute);
    }
    memcpy(mapped, whole ? stream->data : "", (size_t)whole);
    memset(mapped + whole, 0, (size_t)(size - whole));
    (void)glUnmapNamedBuffer(buffer);
    if (as_bits) {
        glVertexArrayAttribIFormat(array, attribute, stream->components, types[stream->number], 0);
    } else {
        glVertexArrayAttribFormat(array, attribute, stream->components, types[stream->number],
                                  stream->use == KT_NORMALIZED, 0);
    }
    glVertexArrayVertexBuffer(array, attribute, buffer, 0, (GLsizei)stream->stride);
    glVertexArrayBindingDivisor(array, attribute, stream->divisor);
    glEnableVertexArrayAttrib(array, attribute);
    return true;
}

bool kt_gl_upload_streams(kt_gl *gl, const kt_draw *draw) {
    const kt_streams *streams = draw->streams;
    const uint64_t last = last_vertex(streams);
    for (kt_attribute attribute = 0; attribute < KT_ATTRIBUTE_COUNT; attribute++) {
        if (!kt_draw_components(draw, attribute)) {
            glDisableVertexArrayAttrib(gl->stream_array, attribute);
            continue;
        }
        const kt_typed_stream *own = &streams->attributes[attribute];
        if (!upload_stream(gl, attribute, own,
                           own->divisor ? (kt_instances_of(streams) - 1) / own->divisor : last)) {
            return false;
        }
    }
    if (streams->indices) {
        glNamedBufferData(gl->stream_buffers[INDEX_BUFFER],
                          (GLsizeiptr)streams->count * streams->index_bytes, streams->indices,
                          GL_STREAM_DRAW);
        glVertexArrayElementBuffer(gl->stream_array, gl->stream_buffers[INDEX_BUFFER]);
    }
    return true;
}

void kt_gl_draw_streams(const kt_gl *gl, const kt_streams *streams) {
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
    static const GLenum lists[] = {
        [1] = GL_POINTS, GL_LINES, GL_TRIANGLES, GL_LINES_ADJACENCY, [6] = GL_TRIANGLES_ADJACENCY};
    const GLenum mode = gl->first_half
                            ? lists[kt_glsl_describe(gl->first_half)->geometry.input_corners]
                            : kt_gl_mode_of(streams->topology);
    const GLsizei count = (GLsizei)streams->count, instances = (GLsizei)kt_instances_of(streams);
    if (!streams->indices) {
        glDrawArraysInstanced(mode, streams->base_vertex, count, instances);
        return;
    }
    if (streams->restarts) {
        glEnable(GL_PRIMITIVE_RESTART);
        glPrimitiveRestartIndex(restart_index(streams));
    }
    glDrawElementsInstancedBaseVertex(mode, count, types[streams->index_bytes / 2], NULL, instances,
                                      streams->base_vertex);
    glDisable(GL_PRIMITIVE_RESTART);
}

// --- Feedback and counts -------------------------------------------------------------------------

// OpenGL captures all that the program names into one buffer, from which the parts are then taken.
typedef struct capture {
    uint32_t first, numbers, corners;
    size_t room; // for primitives
    bool is_wanted, is_named;
} capture;

static capture capture_of(const kt_gl *gl, const kt_draw *draw) {
    const kt_glsl_program *program = kt_gl_own_program(draw->shader, &gl->desc.shaders);
    const kt_glsl_interface *has = program ? kt_glsl_describe(program) : &(kt_glsl_interface){0};
    capture all = {
        .corners = 3 - (uint32_t)kt_draw_topology(draw), .room = SIZE_MAX, .is_named = true};
    for (uint32_t index = has->capture_count; index-- > 0;) {
        all.first = has->captures[index].first;
        all.numbers += has->captures[index].numbers;
    }
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        const kt_feedback *own = &draw->extras->feedback[index];
        if (own->data) {
            const size_t room = own->size / (sizeof(float) * own->count * all.corners);
            all.room = room < all.room ? room : all.room;
            all.is_wanted = true;
            all.is_named &= all.numbers > 0 && own->first >= all.first;
        }
    }
    return all;
}

static size_t bytes_of(capture all, size_t primitives) {
    return primitives * all.corners * all.numbers * sizeof(float);
}

bool kt_gl_begin_effects(kt_gl *gl, const kt_pass *pass, const kt_draw *draw) {
    const capture all = capture_of(gl, draw);
    if (!all.is_named) {
        return KT_GL_LACKS(gl, "OpenGL captures only what a GLSL program names as captured");
    }
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        if (kt_pass_reads(pass, &draw->extras->feedback[index])) {
            return KT_GL_LACKS(gl, "the backend cannot read feedback in the pass that writes it");
        }
    }
    if (draw->extras->counts) {
        glBeginQuery(GL_SAMPLES_PASSED, gl->queries[0]);
    }
    glBeginQuery(GL_PRIMITIVES_GENERATED, gl->queries[1]);
    if (all.is_wanted) {
        const GLuint buffer = gl->stream_buffers[FEEDBACK_BUFFER];
        glNamedBufferData(buffer, (GLsizeiptr)bytes_of(all, all.room + 1), NULL, GL_STREAM_READ);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
        glBeginTransformFeedback(kt_gl_mode_of(kt_draw_topology(draw)));
    }
    return true;
}

static GLuint end_query(GLenum kind, GLuint query) {
    GLuint count = 0;
    glEndQuery(kind);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    return count;
}

static bool share_out(kt_gl *gl, const kt_draw *draw, capture all, size_t primitives) {
    const GLuint buffer = gl->stream_buffers[FEEDBACK_BUFFER];
    const uint32_t *numbers = glMapNamedBuffer(buffer, GL_READ_ONLY);
    if (!numbers) {
        return KT_GL_LACKS(gl, "the driver has no room for the feedback");
    }
    for (int index = 0; index < KT_MAX_FEEDBACK; index++) {
        const kt_feedback *own = &draw->extras->feedback[index];
        const size_t bytes = own->count * sizeof *numbers;
        for (size_t corner = 0; own->data && corner < primitives * all.corners; corner++) {
            memcpy((char *)own->data + corner * bytes,
                   &numbers[corner * all.numbers + own->first - all.first], bytes);
        }
    }
    (void)glUnmapNamedBuffer(buffer);
    return true;
}

bool kt_gl_end_effects(kt_gl *gl, const kt_draw *draw) {
    const capture all = capture_of(gl, draw);
    if (all.is_wanted) {
        glEndTransformFeedback();
    }
    const size_t primitives = end_query(GL_PRIMITIVES_GENERATED, gl->queries[1]);
    const size_t captured = !all.is_wanted ? 0 : primitives < all.room ? primitives : all.room;
    kt_counts *counts = draw->extras->counts;
    if (counts) {
        counts->samples += end_query(GL_SAMPLES_PASSED, gl->queries[0]);
        counts->primitives += primitives;
        counts->captured_primitives += captured;
    }
    return captured == 0 || share_out(gl, draw, all, captured);
}
#endif
