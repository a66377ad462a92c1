// Turns Assimp's meshes into welded meshes with normals.
#include "import.h"

#if KT_HAVE_ASSIMP

#include "geometry.h"

#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VERTEX_FLOATS = 14 };

typedef struct mesh_job {
    const kt_import *import;
    struct aiMesh *source; // NULL: no part uses it
    kt_mat4 node;
    bool skinned;
    kt_mesh *mesh;
    char *failure;
} mesh_job;

typedef struct builder {
    const kt_import *import;
    const struct aiMesh *source;
    kt_uv_mapping mapping;
    const struct aiVector3D *uvs, *second_uvs;
    kt_mesh_desc desc;
    uint32_t offsets[KT_ATTRIBUTE_COUNT], floats;
    uint32_t *corners;
    kt_vec3 *smooth;  // for each corner, if any lacks a normal
    uint32_t *welded; // for each source vertex, its new number plus one
    kt_welder welder;
} builder;

static void choose_layout(builder *b) {
    b->mapping = b->import->mappings[b->source->mMaterialIndex];
    uint32_t set = b->mapping.set;
    bool has_set = set < AI_MAX_NUMBER_OF_TEXTURECOORDS && b->source->mTextureCoords[set];
    b->uvs = b->source->mTextureCoords[has_set ? set : 0];
    b->second_uvs = b->source->mTextureCoords[1];
    kt_stream *streams = b->desc.attributes;
    streams[KT_POSITION].components = streams[KT_NORMAL].components = 3;
    streams[KT_UV].components = b->uvs ? 2 : 0;
    streams[KT_COLOR].components = b->source->mColors[0] ? 4 : 0;
    streams[KT_UV2].components = b->second_uvs ? 2 : 0;
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        b->offsets[i] = b->floats;
        b->floats += streams[i].components;
    }
}

static bool has_normal(const struct aiMesh *mesh, uint32_t vertex) {
    if (!mesh->mNormals) {
        return false;
    }
    struct aiVector3D n = mesh->mNormals[vertex];
    return isfinite(n.x) && isfinite(n.y) && isfinite(n.z) && (n.x != 0 || n.y != 0 || n.z != 0);
}

// Points and lines are left out. Returns whether every corner has a normal.
static bool list_corners(builder *b) {
    bool complete = true;
    for (uint32_t i = 0; i < b->source->mNumFaces; i++) {
        const struct aiFace *face = &b->source->mFaces[i];
        for (int k = 0; k < 3 && face->mNumIndices == 3; k++) {
            b->corners[b->desc.index_count++] = face->mIndices[k];
            complete = complete && has_normal(b->source, face->mIndices[k]);
        }
    }
    return complete;
}

// Assimp puts the origin at the bottom left, whatever the format.
static kt_vec2 uv_of(const builder *b, struct aiVector3D uv) {
    kt_vec2 flipped = {uv.x, 1 - uv.y};
    return b->import->x_uvs.size > 0 ? kt_xfile_uv(b->import, flipped) : flipped;
}

static kt_vec2 map_uv(const kt_uv_mapping *mapping, kt_vec2 uv) {
    kt_vec3 point = {uv.x, uv.y, 1};
    return mapping->moved
               ? (kt_vec2){kt_vec3_dot(mapping->u, point), kt_vec3_dot(mapping->v, point)}
               : uv;
}

static uint32_t add_vertex(builder *b, uint32_t index, kt_vec3 normal) {
    float vertex[MAX_VERTEX_FLOATS];
    memcpy(vertex, &b->source->mVertices[index], sizeof(kt_vec3));
    memcpy(vertex + b->offsets[KT_NORMAL], &normal, sizeof normal);
    if (b->uvs) {
        kt_vec2 uv = map_uv(&b->mapping, uv_of(b, b->uvs[index]));
        memcpy(vertex + b->offsets[KT_UV], &uv, sizeof uv);
    }
    if (b->source->mColors[0]) {
        memcpy(vertex + b->offsets[KT_COLOR], &b->source->mColors[0][index], sizeof(kt_vec4));
    }
    if (b->second_uvs) {
        kt_vec2 uv = uv_of(b, b->second_uvs[index]);
        memcpy(vertex + b->offsets[KT_UV2], &uv, sizeof uv);
    }
    return kt_welder_add(&b->welder, vertex);
}

static uint32_t weld_corner(builder *b, uint32_t corner) {
    uint32_t index = b->corners[corner];
    if (b->smooth && !has_normal(b->source, index)) {
        return add_vertex(b, index, b->smooth[corner]);
    }
    if (b->welded[index] == 0) {
        struct aiVector3D n = b->source->mNormals[index];
        b->welded[index] = 1 + add_vertex(b, index, kt_vec3_normalize((kt_vec3){n.x, n.y, n.z}));
    }
    return b->welded[index] - 1;
}

static bool weld(builder *b) {
    const struct aiMesh *source = b->source;
    b->corners = calloc(source->mNumFaces, 3 * sizeof *b->corners);
    b->welded = calloc(source->mNumVertices, sizeof *b->welded);
    if (!b->corners || !b->welded) {
        return false;
    }
    uint32_t capacity = source->mNumVertices;
    if (!list_corners(b)) {
        capacity = b->desc.index_count;
        b->smooth = kt_smooth_normals((const float *)source->mVertices, source->mNumVertices,
                                      b->corners, capacity);
        if (!b->smooth) {
            return false;
        }
    }
    if (!kt_welder_init(&b->welder, b->floats, capacity)) {
        return false;
    }
    for (uint32_t i = 0; i < b->desc.index_count; i++) {
        b->corners[i] = weld_corner(b, i);
    }
    return true;
}

static kt_mesh *create_mesh(builder *b, kt_error *error) {
    b->desc.vertex_count = b->welder.count;
    b->desc.indices = b->corners;
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        kt_stream *stream = &b->desc.attributes[i];
        stream->data = stream->components ? b->welder.vertices + b->offsets[i] : NULL;
        stream->stride = b->floats * sizeof(float);
    }
    return kt_mesh_create(&b->desc, error);
}

// An STL facet says twice which way it faces, and exporters let the two differ. The order of its
// corners wins, since culling goes by that.
static void turn_normals_to_winding(struct aiMesh *mesh) {
    for (uint32_t first = 0; mesh->mNormals && first + 2 < mesh->mNumVertices; first += 3) {
        kt_vec3 at[3], normals[3];
        memcpy(at, &mesh->mVertices[first], sizeof at);
        memcpy(normals, &mesh->mNormals[first], sizeof normals);
        kt_vec3 front = kt_vec3_cross(kt_vec3_sub(at[1], at[0]), kt_vec3_sub(at[2], at[0]));
        for (int k = 0; k < 3; k++) {
            normals[k] = kt_vec3_scale(normals[k], kt_vec3_dot(normals[k], front) < 0 ? -1 : 1);
        }
        memcpy(&mesh->mNormals[first], normals, sizeof normals);
    }
}

static void build_mesh(void *user, uint32_t index, uint32_t thread) {
    (void)thread;
    mesh_job *job = (mesh_job *)user + index;
    if (!job->source || (job->skinned && !kt_import_pose(job->import, job->source, job->node))) {
        return;
    }
    if (job->import->format == KT_MODEL_STL) {
        turn_normals_to_winding(job->source);
    }
    builder b = {.import = job->import, .source = job->source};
    kt_error error;
    choose_layout(&b);
    if (weld(&b)) {
        job->mesh = create_mesh(&b, &error);
        job->failure = job->mesh ? NULL : strdup(error.message);
    }
    kt_welder_free(&b.welder);
    free(b.corners);
    free(b.smooth);
    free(b.welded);
}

static bool plan_jobs(kt_import *import, mesh_job *jobs) {
    const uint32_t *meshes = import->part_meshes.data;
    for (uint32_t i = 0; i < import->model->part_count; i++) {
        struct aiMesh *source = import->scene->mMeshes[meshes[i]];
        if (!kt_import_check_counts(import, 0, source->mNumFaces)) {
            return false;
        }
        if (!jobs[meshes[i]].source) {
            jobs[meshes[i]] = (mesh_job){.import = import,
                                         .source = source,
                                         .node = import->model->parts[i].transform,
                                         .skinned = kt_import_is_skinned(import, source)};
        }
    }
    return true;
}

static bool fill_parts(kt_import *import, const mesh_job *jobs) {
    kt_model *model = import->model;
    const uint32_t *meshes = import->part_meshes.data;
    model->bounds = kt_box_empty();
    for (uint32_t i = 0; i < model->part_count; i++) {
        const mesh_job *job = &jobs[meshes[i]];
        kt_model_part *part = &model->parts[i];
        if (!job->mesh) {
            return KT_IMPORT_FAIL(import, "%s", job->failure ? job->failure : "out of memory");
        }
        part->mesh = kt_mesh_retain(job->mesh);
        if (job->skinned) {
            part->transform = kt_mat4_identity();
        }
        kt_box box = kt_box_transform(kt_mesh_bounds(part->mesh), part->transform);
        model->bounds = kt_box_union(model->bounds, box);
    }
    return true;
}

bool kt_import_meshes(kt_import *import) {
    uint32_t count = import->scene->mNumMeshes;
    mesh_job *jobs = calloc(count, sizeof *jobs);
    if (!jobs) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    bool ok = plan_jobs(import, jobs);
    if (ok) {
        kt_parallel_for(import->context, count, build_mesh, jobs);
        ok = fill_parts(import, jobs);
    }
    for (uint32_t i = 0; i < count; i++) {
        kt_mesh_release(jobs[i].mesh);
        free(jobs[i].failure);
    }
    free(jobs);
    return ok;
}

#endif
