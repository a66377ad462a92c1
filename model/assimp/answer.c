// A model can take over the process that reads it, so no count or index from there is trusted.
#include "answer.h"

#include <stdlib.h>
#include <string.h>

typedef struct parser {
    kt_import *import;
    uint8_t *next;
    size_t left;
} parser;

#define TAKE(p, count, type) ((type *)take(p, count, sizeof(type)))
#define DAMAGED(p) KT_IMPORT_FAIL((p)->import, "%s", "Assimp's answer is damaged")

// Once something is lacking, every later call gives NULL too.
static void *take(parser *p, uint64_t count, size_t size) {
    if (!p->next || count > p->left / size) {
        return p->next = NULL;
    }
    void *start = p->next;
    const size_t padded = ((size_t)count * size + 3) / 4 * 4;
    p->next += padded;
    p->left -= padded;
    return start;
}

static const char *take_text(parser *p) {
    const uint32_t *length = TAKE(p, 1, uint32_t);
    char *text = length ? TAKE(p, (uint64_t)*length + 1, char) : NULL;
    if (text) {
        text[*length] = 0;
    }
    return text;
}

// Room for `count` records, if what is left could hold that many of `least` bytes.
static void *make_room(parser *p, uint32_t count, size_t least, size_t size) {
    if (count > p->left / least) {
        (void)DAMAGED(p);
        return NULL;
    }
    void *room = calloc((size_t)count + 1, size);
    if (!room) {
        (void)KT_IMPORT_NO_MEMORY(p->import);
    }
    return room;
}

static kt_mat4 matrix_of(const float rows[4][4]) {
    kt_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i / 4][i % 4] = rows[i % 4][i / 4];
    }
    return matrix;
}

static bool all_below(const uint32_t *numbers, uint32_t count, uint32_t limit) {
    for (uint32_t i = 0; i < count; i++) {
        if (numbers[i] >= limit) {
            return false;
        }
    }
    return true;
}

static bool parse_material(parser *p, kt_answer_material *material) {
    material->name = take_text(p);
    material->values = TAKE(p, 1, kt_wire_material);
    for (int kind = 0; kind < KT_WIRE_MAP_COUNT; kind++) {
        material->images[kind] = take_text(p);
    }
    return p->next || DAMAGED(p);
}

static bool parse_bones(parser *p, kt_answer_mesh *mesh) {
    mesh->bones = make_room(p, mesh->bone_count, sizeof(kt_wire_bone), sizeof *mesh->bones);
    for (uint32_t i = 0; mesh->bones && i < mesh->bone_count; i++) {
        const char *name = take_text(p);
        const kt_wire_bone *sent = TAKE(p, 1, kt_wire_bone);
        const kt_wire_weight *weights = sent ? TAKE(p, sent->weight_count, kt_wire_weight) : NULL;
        if (!weights) {
            return DAMAGED(p);
        }
        mesh->bones[i] =
            (kt_answer_bone){name, matrix_of(sent->offset), weights, sent->weight_count};
    }
    return mesh->bones != NULL;
}

static bool faces_fit(const kt_answer_mesh *mesh) {
    uint64_t corners = 0;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        corners += mesh->face_sizes[i];
    }
    return corners == mesh->corner_count &&
           all_below(mesh->corners, mesh->corner_count, mesh->vertex_count);
}

static bool parse_mesh(parser *p, uint32_t material_count, kt_answer_mesh *mesh) {
    const char *name = take_text(p);
    const kt_wire_mesh *sent = TAKE(p, 1, kt_wire_mesh);
    if (!sent) {
        return DAMAGED(p);
    }
    *mesh = (kt_answer_mesh){.name = name,
                             .vertex_count = sent->vertex_count,
                             .face_count = sent->face_count,
                             .corner_count = sent->corner_count,
                             .material = sent->material,
                             .bone_count = sent->bone_count,
                             .morph_count = sent->morph_count};
    const uint64_t count = sent->vertex_count;
    mesh->positions = TAKE(p, 3 * count, float);
    mesh->normals = sent->has_normals ? TAKE(p, 3 * count, float) : NULL;
    for (int set = 0; set < KT_WIRE_SETS; set++) {
        mesh->colors[set] = sent->color_sets >> set & 1 ? TAKE(p, 4 * count, float) : NULL;
    }
    for (int set = 0; set < KT_WIRE_SETS; set++) {
        mesh->uvs[set] = sent->uv_sets >> set & 1 ? TAKE(p, 3 * count, float) : NULL;
    }
    mesh->face_sizes = TAKE(p, sent->face_count, uint32_t);
    mesh->corners = TAKE(p, sent->corner_count, uint32_t);
    if (!mesh->face_sizes || !mesh->corners) {
        return DAMAGED(p);
    }
    if (mesh->material >= material_count || !faces_fit(mesh)) {
        return KT_IMPORT_FAIL(p->import, "mesh \"%.64s\" refers to data that the file lacks", name);
    }
    return parse_bones(p, mesh);
}

static bool parse_node(parser *p, kt_answer *answer, uint32_t index) {
    const char *name = take_text(p);
    const kt_wire_node *sent = TAKE(p, 1, kt_wire_node);
    const uint32_t *meshes = sent ? TAKE(p, sent->mesh_count, uint32_t) : NULL;
    if (!meshes || (index > 0 && sent->parent >= index)) {
        return DAMAGED(p);
    }
    if (!all_below(meshes, sent->mesh_count, answer->mesh_count)) {
        return KT_IMPORT_FAIL(p->import, "node \"%.64s\" refers to data that the file lacks", name);
    }
    kt_answer_node *node = &answer->nodes[index];
    *node = (kt_answer_node){name, matrix_of(sent->transform), meshes, sent->mesh_count, 0};
    if (index > 0) {
        const kt_answer_node *parent = &answer->nodes[sent->parent];
        node->transform = kt_mat4_mul(parent->transform, node->transform);
        node->depth = parent->depth + 1;
    }
    return node->depth <= KT_MAX_MODEL_DEPTH || KT_IMPORT_TOO_DEEP(p->import);
}

static bool parse_camera(parser *p, kt_answer_camera *camera) {
    camera->name = take_text(p);
    camera->values = TAKE(p, 1, kt_wire_camera);
    return camera->values || DAMAGED(p);
}

static bool parse_image(parser *p, kt_answer_image *image) {
    image->name = take_text(p);
    const kt_wire_image *sent = TAKE(p, 1, kt_wire_image);
    if (!sent) {
        return DAMAGED(p);
    }
    const size_t size = sent->height ? 4 : 1;
    const uint64_t count = (uint64_t)sent->width * (sent->height ? sent->height : 1);
    image->bytes = (kt_bytes){take(p, count, size), (size_t)count * size};
    image->texel_width = sent->height ? sent->width : 0;
    return image->bytes.data || DAMAGED(p);
}

static bool make_lists(parser *p, kt_answer *a) {
    const kt_wire_scene *s = a->scene;
    a->materials = make_room(p, s->material_count, sizeof(kt_wire_material), sizeof *a->materials);
    a->meshes = make_room(p, s->mesh_count, sizeof(kt_wire_mesh), sizeof *a->meshes);
    a->nodes = make_room(p, s->node_count, sizeof(kt_wire_node), sizeof *a->nodes);
    a->cameras = make_room(p, s->camera_count, sizeof(kt_wire_camera), sizeof *a->cameras);
    a->images = make_room(p, s->image_count, sizeof(kt_wire_image), sizeof *a->images);
    a->mesh_count = a->meshes ? s->mesh_count : 0;
    return a->materials && a->meshes && a->nodes && a->cameras && a->images;
}

static bool parse_scene(parser *p, kt_answer *answer) {
    const kt_wire_scene *scene = answer->scene = TAKE(p, 1, kt_wire_scene);
    if (!scene || scene->node_count == 0) {
        return DAMAGED(p);
    }
    bool ok = make_lists(p, answer);
    for (uint32_t i = 0; ok && i < scene->material_count; i++) {
        ok = parse_material(p, &answer->materials[i]);
    }
    for (uint32_t i = 0; ok && i < scene->mesh_count; i++) {
        ok = parse_mesh(p, scene->material_count, &answer->meshes[i]);
    }
    for (uint32_t i = 0; ok && i < scene->node_count; i++) {
        ok = parse_node(p, answer, i);
    }
    for (uint32_t i = 0; ok && i < scene->camera_count; i++) {
        ok = parse_camera(p, &answer->cameras[i]);
    }
    for (uint32_t i = 0; ok && i < scene->image_count; i++) {
        ok = parse_image(p, &answer->images[i]);
    }
    return ok;
}

bool kt_answer_parse(kt_import *import, kt_answer *answer) {
    parser p = {import, answer->bytes.data, answer->bytes.size / 4 * 4};
    const uint32_t *message = TAKE(&p, 1, uint32_t);
    if (message && *message == KT_WIRE_SCENE) {
        return parse_scene(&p, answer);
    }
    const char *cause = take_text(&p);
    return cause ? KT_IMPORT_FAIL(import, "cannot read the model: %s", cause) : DAMAGED(&p);
}

bool kt_assimp_ask(kt_import *import, const char *name, kt_bytes file, kt_answer *answer) {
    *answer = (kt_answer){0};
    return kt_assimp_run(import, name, file, KT_MAX_ASSIMP_SECONDS, &answer->bytes) &&
           kt_answer_parse(import, answer);
}

void kt_answer_free(kt_answer *answer) {
    for (uint32_t i = 0; i < answer->mesh_count; i++) {
        free(answer->meshes[i].bones);
    }
    free(answer->bytes.data);
    free(answer->materials);
    free(answer->meshes);
    free(answer->nodes);
    free(answer->cameras);
    free(answer->images);
}
