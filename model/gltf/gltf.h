// Reads glTF 2 and GLB by their specification.
#ifndef KT_MODEL_GLTF_H
#define KT_MODEL_GLTF_H

#include "model/import.h"

// Fills the import's model, unless the file is of glTF 1, which is another format.
bool kt_gltf_read(kt_import *import, bool *is_version_1);

#endif
