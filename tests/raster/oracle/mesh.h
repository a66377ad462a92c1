// A mesh, and the caller's data that it was made from.
#ifndef KT_TESTS_ORACLE_MESH_H
#define KT_TESTS_ORACLE_MESH_H

#include <karat/raster.h>

typedef struct oracle_mesh {
    kt_mesh *mesh;
    kt_mesh_desc desc;
} oracle_mesh;

#endif
