// Vertices and indices that a draw reads where they lie, in place of a mesh.
#ifndef KARAT_RASTER_STREAMS_H
#define KARAT_RASTER_STREAMS_H

#include "mesh.h"

typedef enum kt_number {
    KT_FLOAT32,
    KT_FLOAT16,
    KT_FIXED32, // 16.16
    KT_INT8,
    KT_UINT8,
    KT_INT16,
    KT_UINT16,
    KT_INT32,
    KT_UINT32,
    KT_INT_2_10_10_10, // all components in one uint32_t, with x in the bottom bits
    KT_UINT_2_10_10_10
} kt_number;

// What a shader gets for an integer.
typedef enum kt_integer_use {
    KT_AS_FLOAT,
    KT_NORMALIZED, // from 0 or -1 to 1
    KT_AS_BITS     // widened to 32, and a missing w is the integer 1
} kt_integer_use;

// It needs no alignment. An element that does not lie wholly within `size` holds zeros.
typedef struct kt_typed_stream {
    const void *data;   // element 0
    size_t size;        // bytes from there on
    uint32_t stride;    // bytes between elements; 0: all vertices have the first
    uint32_t divisor;   // 0: an element for each vertex; otherwise one for so many instances
    uint8_t components; // 1 to 4; 0: the draw lacks this attribute
    uint8_t number;     // a kt_number
    uint8_t use;        // a kt_integer_use
} kt_typed_stream;

typedef struct kt_streams {
    const kt_typed_stream *attributes; // one for each kt_attribute below the count
    uint32_t attribute_count;
    kt_topology topology; // vertices that complete no primitive are left out

    uint32_t count;       // of indices
    const void *indices;  // NULL: they count up from 0
    uint32_t index_bytes; // 1, 2 or 4
    bool restarts;        // the largest index of that size ends a strip, fan, loop or list
    int32_t base_vertex;  // added to each index

    uint32_t instance_count; // 0: 1
} kt_streams;

#endif
