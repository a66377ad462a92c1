// The memory of a frame's streams and feedback. Parts that overlap lie in one buffer, so that what
// one pass writes is still what a later one reads.
#include "reader.h"
#include "writer.h"

#include <stdlib.h>
#include <string.h>

static const char byte_order[] = "streams and feedback are stored only on little-endian machines";

static uint64_t index_bytes(const kt_streams *streams) {
    return (uint64_t)streams->count * streams->index_bytes;
}

// --- Writing -------------------------------------------------------------------------------------

typedef struct kt_span {
    const char *start;
    size_t size;
    bool is_written; // by feedback
    uint32_t number; // in the file's list, plus 1 once it is written
} kt_span;

// Counts the span, and lists it if there is a list.
static void add_span(kt_frame_writer *writer, const void *start, uint64_t size, bool is_written) {
    if (start && writer->spans) {
        writer->spans[writer->span_count] = (kt_span){start, (size_t)size, is_written, 0};
    }
    writer->span_count += start != NULL;
}

static void add_spans(kt_frame_writer *writer) {
    const kt_frame *frame = writer->frame;
    writer->span_count = 0;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t at = 0; at < pass->draw_count; at++) {
            const kt_draw *draw = &pass->draws[at];
            const kt_streams *streams = draw->streams ? draw->streams : &(kt_streams){0};
            add_span(writer, streams->indices, index_bytes(streams), false);
            for (uint32_t index = 0; index < streams->attribute_count; index++) {
                const kt_typed_stream *own = &streams->attributes[index];
                add_span(writer, own->components ? own->data : NULL, own->size, false);
            }
            for (int index = 0; draw->extras && index < KT_MAX_FEEDBACK; index++) {
                const kt_feedback *own = &draw->extras->feedback[index];
                add_span(writer, own->data, own->size, true);
            }
        }
    }
}

static int by_start(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const kt_span *)left)->start;
    const uintptr_t b = (uintptr_t)((const kt_span *)right)->start;
    return (a > b) - (a < b);
}

static size_t offset_in(const kt_span *span, const void *address) {
    return (uintptr_t)address - (uintptr_t)span->start;
}

bool kt_find_spans(kt_frame_writer *writer) {
    add_spans(writer);
    kt_span *spans = writer->spans = calloc(writer->span_count + 1, sizeof *spans);
    if (!spans) {
        return false;
    }
    add_spans(writer);
    qsort(spans, writer->span_count, sizeof *spans, by_start);
    size_t last = 0;
    for (size_t index = 1; index < writer->span_count; index++) {
        const size_t offset = offset_in(&spans[last], spans[index].start);
        if (offset > 0 && offset >= spans[last].size) {
            spans[++last] = spans[index];
            continue;
        }
        spans[last].is_written |= spans[index].is_written;
        if (offset + spans[index].size > spans[last].size) {
            spans[last].size = offset + spans[index].size;
        }
    }
    writer->span_count = last + 1;
    return true;
}

// The last that starts at the address or before it.
static kt_span *span_of(const kt_frame_writer *writer, const void *address) {
    size_t low = 0, high = writer->span_count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *((uintptr_t)writer->spans[middle].start <= (uintptr_t)address ? &low : &high) = middle;
    }
    return &writer->spans[low];
}

static bool write_span(kt_frame_writer *writer, kt_span *span) {
    if (KT_BIG_ENDIAN || span->size > UINT32_MAX) {
        return KT_FAIL(&writer->error, "%s",
                       KT_BIG_ENDIAN ? byte_order
                                     : "a stream or feedback passes the limit of 4 GiB");
    }
    json_t *list = writer->resources[KT_BUFFERS];
    const kt_stored_buffer stored = {
        kt_store_put(&writer->store, "bytes", span->start, span->size, &writer->error),
        (uint32_t)span->size};
    if (!stored.bytes) {
        return false;
    }
    // Equal bytes that nothing changes are one buffer.
    const json_t *earlier = span->is_written ? NULL : json_object_get(writer->seen, stored.bytes);
    span->number =
        (uint32_t)(earlier ? (size_t)json_integer_value(earlier) : json_array_size(list) + 1);
    if (earlier) {
        return true;
    }
    return (span->is_written ||
            json_object_set_new(writer->seen, stored.bytes, json_integer(span->number)) == 0) &&
           json_array_append_new(
               list, kt_write_object(writer, kt_resource_keys[KT_BUFFERS], &stored, NULL)) == 0;
}

json_t *kt_write_part(kt_frame_writer *writer, const kt_key *key, const void *object) {
    const void *start;
    size_t size;
    memcpy(&start, (const char *)object + key->offset, sizeof start);
    memcpy(&size, (const char *)object + key->partner, sizeof size);
    if (!start || (key->kind == KT_KEY_BYTES && !((const kt_typed_stream *)object)->components)) {
        return json_null();
    }
    kt_span *span = span_of(writer, start);
    if (!span->number && !write_span(writer, span)) {
        return NULL;
    }
    const kt_stored_part part = {
        span->number - 1, (uint32_t)offset_in(span, start),
        (uint32_t)(key->kind == KT_KEY_INDICES ? index_bytes(object) : size)};
    return kt_write_object(writer, kt_part_keys, &part, NULL);
}

// --- Reading -------------------------------------------------------------------------------------

bool kt_read_stored_buffer(kt_frame_reader *reader, const kt_place *place, json_t *value,
                           kt_resource *resource) {
    kt_stored_buffer stored = {0};
    if (KT_BIG_ENDIAN) {
        return KT_REFUSE(reader, place, "%s", byte_order);
    }
    if (kt_read_object(reader, place, value, kt_resource_keys[KT_BUFFERS], &stored)) {
        resource->bytes = kt_read_buffer(reader, place, "bytes", stored.bytes, stored.size, 1);
        resource->size = stored.size;
    }
    return resource->bytes;
}

bool kt_read_part(kt_frame_reader *reader, const kt_place *place, json_t *value, const kt_key *key,
                  void *object) {
    kt_stored_part part = {0};
    if (!kt_read_object(reader, place, value, kt_part_keys, &part)) {
        return false;
    }
    const size_t count = reader->file->resource_counts[KT_BUFFERS], size = part.size;
    if (part.buffer >= count) {
        return KT_REFUSE(reader, place, "needs an index into \"buffers\", which has %zu", count);
    }
    kt_resource *buffer = kt_read_resource(reader, KT_BUFFERS, part.buffer, true);
    if (!buffer) {
        return false;
    }
    if ((uint64_t)part.offset + size > buffer->size) {
        return KT_REFUSE(reader, place, "passes the end of its buffer of %zu bytes", buffer->size);
    }
    const char *start = buffer->bytes + part.offset;
    memcpy((char *)object + key->offset, &start, sizeof start);
    if (key->kind == KT_KEY_INDICES) {
        return size == index_bytes(object) ||
               KT_REFUSE(reader, place, "its size must be count times index_bytes");
    }
    memcpy((char *)object + key->partner, &size, sizeof size);
    if (key->kind == KT_KEY_FEEDBACK && !buffer->initial) {
        void *initial = kt_read_allocate(reader, place, buffer->size);
        buffer->initial = initial ? memcpy(initial, buffer->bytes, buffer->size) : NULL;
        return initial;
    }
    return true;
}
