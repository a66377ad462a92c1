// The formats that Karat reads by itself, beside glTF and 3MF. A reader may change the file's
// bytes.
#ifndef KT_MODEL_FORMATS_H
#define KT_MODEL_FORMATS_H

#include "../draft.h"

bool kt_obj_read(kt_draft *draft, kt_bytes *bytes);

bool kt_off_check_head(kt_import *import, kt_bytes head, size_t length);
bool kt_off_read(kt_draft *draft, kt_bytes *bytes);

bool kt_is_ply(kt_bytes head);
bool kt_ply_check_head(kt_import *import, kt_bytes head, size_t length);
bool kt_ply_read(kt_draft *draft, kt_bytes *bytes);

bool kt_stl_is_whole_binary(kt_bytes bytes);
bool kt_stl_check_head(kt_import *import, kt_bytes head, size_t length);
bool kt_stl_read(kt_draft *draft, kt_bytes *bytes);

// For a file that has only vertices: makes a point of each, with the attributes of its number.
static inline void kt_add_points(const kt_draft *draft, kt_piece *piece) {
    for (uint32_t i = 0; i < kt_draft_position_count(draft); i++) {
        const kt_corner corner = {i, i, i, i};
        KT_APPEND(&piece->corners, corner);
        kt_piece_end_face(piece, 1);
    }
}

static inline kt_vec3 kt_vec3_of(const double *v) {
    return (kt_vec3){kt_narrow(v[0]), kt_narrow(v[1]), kt_narrow(v[2])};
}

// From a UV whose v runs upwards.
static inline kt_vec2 kt_uv_of(const double *v) {
    return (kt_vec2){kt_narrow(v[0]), 1 - kt_narrow(v[1])};
}

// From three or four channels.
static inline kt_vec4 kt_color_of(const double *v, int count) {
    return (kt_vec4){kt_narrow(v[0]), kt_narrow(v[1]), kt_narrow(v[2]),
                     count > 3 ? kt_narrow(v[3]) : -1};
}

#endif
