// What a reader of any format but glTF finds in a file, before that becomes meshes and textures.
#ifndef KT_MODEL_DRAFT_H
#define KT_MODEL_DRAFT_H

#include "import.h"

#define KT_ABSENT UINT32_MAX

// Places in the draft's lists. All but the position may be past the end, and so absent.
typedef struct kt_corner {
    uint32_t position, normal, uv, color;
} kt_corner;

// Faces with one name and one material. It gives a mesh for each topology that it holds.
typedef struct kt_piece {
    char *name;
    uint32_t material;
    bool has_second_uvs;
    kt_appender corners; // kt_corner
    kt_appender sizes;   // uint32_t: the corners of each point, line or polygon
    size_t counts[3];    // of primitives, by kt_topology
    kt_mesh *meshes[3];
} kt_piece;

typedef struct kt_image_source {
    char *name;           // a path, or a description when embedded; NULL: no image
    kt_bytes embedded;    // an image file, or BGRA texels, among those that are kept
    uint32_t texel_width; // not 0: texels
} kt_image_source;

// The maps that only a physical material has.
typedef enum kt_detail {
    KT_NORMAL_DETAIL,
    KT_GLOW_DETAIL,
    KT_OCCLUSION_DETAIL,
    KT_ROUGHNESS_DETAIL,
    KT_METAL_DETAIL,
    KT_DETAIL_COUNT
} kt_detail;

// The images of a material, and where they are read.
typedef struct kt_look {
    kt_image_source color, opacity, details[KT_DETAIL_COUNT];
    bool moved; // UVs pass through the affine map `u`, `v`
    kt_vec3 u, v;
    uint32_t backdrop; // 0xRRGGBBFF: the colour image is laid over this, and so is opaque; or 0
} kt_look;

// A failure to append is reported once, by kt_draft_finish().
typedef struct kt_draft {
    kt_import *import;
    kt_appender positions;       // double[3]
    kt_appender normals;         // kt_vec3
    kt_appender uvs, second_uvs; // kt_vec2, from the top left; a corner has one place in both
    kt_appender colors;          // kt_vec4
    kt_array pieces, places;
    kt_array kept;  // void *
    kt_array looks; // one for each of the model's materials
    uint32_t material_room;
} kt_draft;

#define KT_APPEND(list, value) kt_appender_add(list, &(value), sizeof(value))
#define KT_LENGTH(list, type) ((uint32_t)((list).size / sizeof(type)))

static inline uint32_t kt_draft_position_count(const kt_draft *draft) {
    return KT_LENGTH(draft->positions, double[3]);
}
static inline kt_piece *kt_draft_piece(const kt_draft *draft, uint32_t index) {
    return (kt_piece *)draft->pieces.items + index;
}
static inline kt_look *kt_draft_look(const kt_draft *draft, uint32_t material) {
    return (kt_look *)draft->looks.items + material;
}

// These give NULL when out of memory, and may move the earlier ones. A material starts as white.
kt_model_material *kt_draft_add_material(kt_draft *draft, const char *name);
kt_piece *kt_draft_add_piece(kt_draft *draft, const char *name, uint32_t material);
// Makes a face of the `size` corners that were appended last.
void kt_piece_end_face(kt_piece *piece, uint32_t size);
// Unless a reader places pieces, each is drawn once, where it is. `name` serves a piece without.
bool kt_draft_place(kt_draft *draft, uint32_t piece, const char *name, kt_mat4 transform);
// Looks beside the file `from`, and then beside the model. One that is absent is noted.
bool kt_draft_find_image(kt_draft *draft, const char *from, const char *written,
                         kt_image_source *image);
// What a file states of a physical material. A number that it lacks is negative.
typedef struct kt_finish {
    float metallic, roughness;
    kt_vec3 glow;
    bool names_glow_map;
} kt_finish;

// Call it once the look has its details, which take the place of the numbers.
void kt_make_physical(kt_model_material *material, const kt_look *look, kt_finish finish);
// Takes over memory that images or the names of places point into. Frees it on failure.
bool kt_draft_keep(kt_draft *draft, void *memory);
// Fills the model.
bool kt_draft_finish(kt_draft *draft);
void kt_draft_free(kt_draft *draft);

// A negative channel of a colour is one that the file left out, and is full.
#define KT_NO_COLOR ((kt_vec4){-1, -1, -1, -1})
#define KT_DEFAULT_GREY 0.8f
// Brings the colours to 0..1, and makes the first material fit them. Bytes are sRGB. Colours are
// also taken as bytes if all are whole numbers and some pass 1, or if some pass 16.
void kt_draft_settle_colors(kt_draft *draft, bool bytes);
// From 0..255.
kt_vec4 kt_color_of_bytes(const kt_import *import, kt_vec4 bytes);

// Rounds the whole part and the fraction apart, as Assimp does, so that a coordinate has the same
// bits whichever of the two reads it.
float kt_narrow(double value);

// The steps of kt_draft_finish(). The first runs on any thread, and fails only for lack of memory.
bool kt_piece_build(const kt_draft *draft, const kt_vec3 *positions, kt_piece *piece);
bool kt_draft_decode_textures(kt_draft *draft);

#endif
