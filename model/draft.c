// Gathers a draft, and turns its pieces into the model's parts.
#include "draft.h"

#include "tangents.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A model is far out if its middle is this many times its size from the origin.
static const double FAR_OUT = 256;

typedef struct place {
    uint32_t piece;
    const char *name;
    kt_mat4 transform;
} place;

kt_model_material *kt_draft_add_material(kt_draft *draft, const char *name) {
    kt_model *model = draft->import->model;
    kt_model_material *all = kt_room_for_one(model->materials, model->material_count,
                                             &draft->material_room, sizeof *all);
    model->materials = all ? all : model->materials;
    char *copy = all ? strdup(name) : NULL;
    kt_look *look = copy ? KT_PUSH(&draft->looks, kt_look, NULL) : NULL;
    if (!look) {
        free(copy);
        (void)KT_IMPORT_NO_MEMORY(draft->import);
        return NULL;
    }
    *look = (kt_look){0};
    all[model->material_count] =
        (kt_model_material){.name = copy, .color = {1, 1, 1, 1}, .alpha_cutoff = 0.5f};
    return &all[model->material_count++];
}

kt_piece *kt_draft_add_piece(kt_draft *draft, const char *name, uint32_t material) {
    if (draft->pieces.count == KT_MAX_MODEL_PARTS) {
        (void)KT_IMPORT_TOO_MANY_PARTS(draft->import);
        return NULL;
    }
    char *copy = strndup(name, KT_PATH_BYTES);
    kt_piece *piece = copy ? KT_PUSH(&draft->pieces, kt_piece, NULL) : NULL;
    if (!piece) {
        free(copy);
        (void)KT_IMPORT_NO_MEMORY(draft->import);
        return NULL;
    }
    *piece = (kt_piece){.name = copy, .material = material};
    return piece;
}

void kt_piece_end_face(kt_piece *piece, uint32_t size) {
    if (size > 0) {
        KT_APPEND(&piece->sizes, size);
        piece->counts[size == 1   ? KT_POINTS
                      : size == 2 ? KT_LINES
                                  : KT_TRIANGLES] += size > 2 ? size - 2 : 1;
    }
}

bool kt_draft_place(kt_draft *draft, uint32_t piece, const char *name, kt_mat4 transform) {
    if (draft->places.count == KT_MAX_MODEL_PARTS) {
        return KT_IMPORT_TOO_MANY_PARTS(draft->import);
    }
    place *added = KT_PUSH(&draft->places, place, NULL);
    if (added) {
        *added = (place){piece, name, transform};
    }
    return added || KT_IMPORT_NO_MEMORY(draft->import);
}

bool kt_draft_find_image(kt_draft *draft, const char *from, const char *written,
                         kt_image_source *image) {
    kt_import *import = draft->import;
    char found[KT_PATH_BYTES] = "";
    if ((from != import->path && !kt_import_find(import, from, written, KT_PARENT_FOLDER, found)) ||
        (!found[0] && !kt_import_locate(import, import->path, written, "texture", found))) {
        return false;
    }
    if (!found[0]) {
        return true;
    }
    image->name = strdup(found);
    return image->name ? kt_import_note_file(import, found) : KT_IMPORT_NO_MEMORY(import);
}

static float share_or(float value, float fallback) {
    return value >= 0 ? (value < 1 ? value : 1) : fallback;
}

void kt_make_physical(kt_model_material *material, const kt_look *look, kt_finish finish) {
    const kt_image_source *details = look->details;
    const bool glows = finish.glow.x + finish.glow.y + finish.glow.z > 0;
    material->workflow = KT_WORKFLOW_METAL_ROUGHNESS;
    material->metallic = details[KT_METAL_DETAIL].name ? 1 : share_or(finish.metallic, 0);
    material->roughness = details[KT_ROUGHNESS_DETAIL].name ? 1 : share_or(finish.roughness, 1);
    material->normal_scale = material->occlusion_strength = 1;
    if (details[KT_GLOW_DETAIL].name) {
        material->emissive = glows ? finish.glow : (kt_vec3){1, 1, 1};
    } else if (glows && !finish.names_glow_map) {
        material->emissive = finish.glow;
    }
}

bool kt_draft_keep(kt_draft *draft, void *memory) {
    void **slot = KT_PUSH(&draft->kept, void *, NULL);
    if (!slot) {
        free(memory);
        return KT_IMPORT_NO_MEMORY(draft->import);
    }
    *slot = memory;
    return true;
}

float kt_narrow(double value) {
    const double size = fabs(value), whole = floor(size);
    if (!(size < 0x1p127)) {
        return isnan(value) ? NAN : value < 0 ? -INFINITY : INFINITY;
    }
    const float narrow = (float)whole + (float)(size - whole);
    return signbit(value) ? -narrow : narrow;
}

static bool check_pieces(kt_draft *draft) {
    bool failed = draft->positions.failed || draft->normals.failed || draft->uvs.failed ||
                  draft->second_uvs.failed || draft->colors.failed;
    for (uint32_t i = 0; i < draft->pieces.count; i++) {
        const kt_piece *piece = kt_draft_piece(draft, i);
        failed = failed || piece->corners.failed || piece->sizes.failed;
        for (int topology = 0; topology < 3; topology++) {
            if (!kt_import_check_counts(draft->import, 0, piece->counts[topology])) {
                return false;
            }
        }
    }
    return !failed || KT_IMPORT_NO_MEMORY(draft->import);
}

// Around the finite positions that faces use.
static void measure(kt_draft *draft, double low[3], double high[3]) {
    const double *positions = draft->positions.data;
    bool finite = true;
    for (uint32_t i = 0; i < draft->pieces.count; i++) {
        const kt_appender *list = &kt_draft_piece(draft, i)->corners;
        const kt_corner *corners = list->data;
        for (size_t k = 0; k < list->size / sizeof *corners; k++) {
            const double *at = positions + 3 * (size_t)corners[k].position;
            const bool fits = fabs(at[0]) + fabs(at[1]) + fabs(at[2]) < 0x1p127;
            finite = finite && fits;
            for (int axis = 0; fits && axis < 3; axis++) {
                low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
                high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
            }
        }
    }
    if (!finite) {
        kt_import_note_ignored(draft->import, "triangles whose corners are not finite");
    }
}

static kt_vec3 choose_origin(kt_draft *draft) {
    double low[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    measure(draft, low, high);
    double middle[3], size = 0, distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = (low[axis] + high[axis]) / 2;
        size = high[axis] - low[axis] > size ? high[axis] - low[axis] : size;
        distance = fabs(middle[axis]) > distance ? fabs(middle[axis]) : distance;
    }
    const bool far = size > 0 && distance > FAR_OUT * size;
    return far ? (kt_vec3){(float)middle[0], (float)middle[1], (float)middle[2]} : (kt_vec3){0};
}

typedef struct build {
    const kt_draft *draft;
    kt_vec3 *positions;
    bool *built;
} build;

static void build_piece(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    const build *all = user;
    all->built[index] =
        kt_piece_build(all->draft, all->positions, kt_draft_piece(all->draft, index));
}

// Past 15 digits a double holds only the noise of its conversion, which the subtraction lays bare.
static float count_from(float origin, double value) {
    if (origin == 0) {
        return kt_narrow(value);
    }
    double unit = 1;
    while (fabs((double)origin) * unit < 1e14) {
        unit *= 10;
    }
    return kt_narrow(floor((value - (double)origin) * unit + 0.5) / unit);
}

static bool build_meshes(kt_draft *draft, kt_vec3 origin) {
    const uint32_t count = kt_draft_position_count(draft);
    build all = {draft, calloc((size_t)count + 1, sizeof *all.positions),
                 calloc(draft->pieces.count + 1, sizeof *all.built)};
    bool ok = all.positions && all.built;
    const double *at = draft->positions.data;
    for (uint32_t i = 0; ok && i < count; i++, at += 3) {
        all.positions[i] = (kt_vec3){count_from(origin.x, at[0]), count_from(origin.y, at[1]),
                                     count_from(origin.z, at[2])};
    }
    free(draft->positions.data);
    draft->positions = (kt_appender){0};
    if (ok) {
        kt_parallel_for(draft->import->context, draft->pieces.count, build_piece, &all);
    }
    for (uint32_t i = 0; ok && i < draft->pieces.count; i++) {
        ok = all.built[i];
    }
    free(all.positions);
    free(all.built);
    return ok || KT_IMPORT_NO_MEMORY(draft->import);
}

static bool add_part(kt_draft *draft, const place *at, const kt_mesh *mesh, uint32_t *room) {
    kt_model *model = draft->import->model;
    if (model->part_count == KT_MAX_MODEL_PARTS) {
        return KT_IMPORT_TOO_MANY_PARTS(draft->import);
    }
    const kt_piece *piece = kt_draft_piece(draft, at->piece);
    kt_model_part *parts = kt_room_for_one(model->parts, model->part_count, room, sizeof *parts);
    model->parts = parts ? parts : model->parts;
    char *name = parts ? strdup(piece->name[0] ? piece->name : at->name) : NULL;
    if (!name) {
        return KT_IMPORT_NO_MEMORY(draft->import);
    }
    parts[model->part_count++] =
        (kt_model_part){name, kt_mesh_retain(mesh), at->transform, piece->material};
    model->bounds =
        kt_box_union(model->bounds, kt_box_transform(kt_mesh_bounds(mesh), at->transform));
    return true;
}

static bool add_parts(kt_draft *draft, kt_vec3 origin) {
    kt_model *model = draft->import->model;
    const place *places = draft->places.items;
    const kt_mat4 to_origin = kt_mat4_translation(origin);
    uint32_t room = 0;
    model->bounds = kt_box_empty();
    for (uint32_t i = 0; i < (places ? draft->places.count : draft->pieces.count); i++) {
        place at = places ? places[i] : (place){i, "mesh", to_origin};
        if (places && !kt_is_zero(origin)) {
            at.transform = kt_mat4_mul(at.transform, to_origin);
        }
        for (int topology = 0; topology < 3; topology++) {
            const kt_mesh *mesh = kt_draft_piece(draft, at.piece)->meshes[topology];
            if (mesh && !add_part(draft, &at, mesh, &room)) {
                return false;
            }
        }
    }
    return model->part_count > 0 || KT_IMPORT_NO_TRIANGLES(draft->import);
}

bool kt_draft_finish(kt_draft *draft) {
    if (!check_pieces(draft)) {
        return false;
    }
    const kt_vec3 origin = choose_origin(draft);
    draft->import->model->origin = draft->places.count ? (kt_vec3){0} : origin;
    return build_meshes(draft, origin) && add_parts(draft, origin) &&
           kt_draft_decode_textures(draft);
}

void kt_draft_free(kt_draft *draft) {
    for (uint32_t i = 0; i < draft->pieces.count; i++) {
        kt_piece *piece = kt_draft_piece(draft, i);
        free(piece->name);
        free(piece->corners.data);
        free(piece->sizes.data);
        for (int topology = 0; topology < 3; topology++) {
            kt_mesh_release(piece->meshes[topology]);
        }
    }
    for (uint32_t i = 0; i < draft->looks.count; i++) {
        const kt_look *look = kt_draft_look(draft, i);
        free(look->color.name);
        free(look->opacity.name);
        for (int detail = 0; detail < KT_DETAIL_COUNT; detail++) {
            free(look->details[detail].name);
        }
    }
    for (uint32_t i = 0; i < draft->kept.count; i++) {
        free(((void **)draft->kept.items)[i]);
    }
    free(draft->kept.items);
    free(draft->positions.data);
    free(draft->normals.data);
    free(draft->uvs.data);
    free(draft->second_uvs.data);
    free(draft->colors.data);
    free(draft->pieces.items);
    free(draft->places.items);
    free(draft->looks.items);
}
