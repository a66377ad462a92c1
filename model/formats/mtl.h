// The materials of an OBJ file. A face may use one before a material file defines it.
#ifndef KT_MODEL_MTL_H
#define KT_MODEL_MTL_H

#include "lines.h"

// The first of the model's materials is that of faces without any, and is not among these.
typedef struct kt_mtl {
    kt_draft *draft;
    kt_names numbers;
    kt_array entries;
} kt_mtl;

// The material's number in the model.
bool kt_mtl_use(kt_mtl *mtl, const char *name, uint32_t *material);
// The rest of an `mtllib` statement: one name with spaces, or several names.
bool kt_mtl_read_libraries(kt_mtl *mtl, kt_lines *statement);
// Finds the images of the materials that the draft's pieces use.
bool kt_mtl_finish(kt_mtl *mtl);
void kt_mtl_free(kt_mtl *mtl);

#endif
