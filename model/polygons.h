// Splits polygons into triangles. They may be concave, and may touch themselves to enclose holes.
#ifndef KT_MODEL_POLYGONS_H
#define KT_MODEL_POLYGONS_H

#include <karat/raster.h>

// Starts as zeros, and keeps its memory for the next polygon.
typedef struct kt_polygon {
    kt_vec3 *points;
    struct kt_polygon_corner *corners;
    struct kt_polygon_spot *spots;
    uint32_t count, room;
} kt_polygon;

// Room for the caller to put 4 or more points. NULL when out of memory.
kt_vec3 *kt_polygon_start(kt_polygon *polygon, uint32_t count);
// Writes the numbers of the points of `count - 2` triangles, whatever the polygon's shape.
void kt_polygon_split(kt_polygon *polygon, uint32_t *triangles);
void kt_polygon_free(kt_polygon *polygon);

#endif
