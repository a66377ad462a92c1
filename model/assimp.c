// Runs Assimp on files that Karat finds, reads and prepares.
#include "import.h"

#if KT_HAVE_ASSIMP

#include "base/base.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_system {
    kt_import *import;
    kt_bytes model;
    bool failed;
} file_system;

typedef struct open_file {
    struct aiFile handle;
    kt_bytes bytes;
    size_t position;
    bool owned;
} open_file;

static size_t file_read(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *file = (open_file *)handle;
    size_t available = size ? (file->bytes.size - file->position) / size : 0;
    count = count < available ? count : available;
    if (count > 0) {
        memcpy(out, file->bytes.data + file->position, size * count);
        file->position += size * count;
    }
    return count;
}

static size_t file_tell(struct aiFile *handle) {
    return ((open_file *)handle)->position;
}

static size_t file_size(struct aiFile *handle) {
    return ((open_file *)handle)->bytes.size;
}

static enum aiReturn file_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *file = (open_file *)handle;
    offset += origin == aiOrigin_CUR ? file->position : 0;
    offset += origin == aiOrigin_END ? file->bytes.size : 0;
    if (offset > file->bytes.size) {
        return aiReturn_FAILURE;
    }
    file->position = offset;
    return aiReturn_SUCCESS;
}

static void file_close(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    open_file *file = (open_file *)handle;
    if (file->owned) {
        free(file->bytes.data);
    }
    free(file);
}

// Assimp puts the model's folder before the names that it finds in the model.
static const char *as_written(const char *model, const char *path) {
    const size_t length = (size_t)kt_folder_length(model);
    return strncmp(path, model, length) == 0 ? path + length : path;
}

static const char *name_for_assimp(const kt_import *import) {
    return import->alias ? import->alias : import->path;
}

static bool find_bytes(file_system *system, const char *path, open_file *file) {
    kt_import *import = system->import;
    char found[KT_PATH_BYTES];
    if (strcmp(path, name_for_assimp(import)) == 0) {
        file->bytes = system->model;
    } else if (import->side_file.data && strstr(path, KT_SIDE_FILE_NAME)) {
        file->bytes = (kt_bytes){import->side_file.data, import->side_file.size};
    } else if (!kt_import_find(import, import->path, as_written(import->path, path), KT_OWN_FOLDER,
                               found)) {
        system->failed = true;
    } else if (found[0]) {
        file->owned = kt_import_read(import, found, &file->bytes);
        system->failed |= !file->owned;
    }
    return file->bytes.data != NULL;
}

static struct aiFile *file_open(struct aiFileIO *io, const char *path, const char *mode) {
    file_system *system = (file_system *)(void *)io->UserData;
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        system->failed = !KT_IMPORT_NO_MEMORY(system->import);
    }
    if (!file || mode[0] != 'r' || !find_bytes(system, path, file)) {
        free(file);
        return NULL;
    }
    file->handle = (struct aiFile){.ReadProc = file_read,
                                   .TellProc = file_tell,
                                   .FileSizeProc = file_size,
                                   .SeekProc = file_seek};
    return &file->handle;
}

static _Thread_local const char *volatile being_read;

const char *kt_model_being_read(void) {
    return being_read;
}

// Lends the thread a stack for signals, unless it has one. Only one reader runs at a time.
static void read_watched(kt_import *import, struct aiFileIO *io,
                         const struct aiPropertyStore *options) {
    static char spare[1 << 16];
    stack_t own;
    const bool lent = sigaltstack(NULL, &own) == 0 && (own.ss_flags & SS_DISABLE) &&
                      sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL) == 0;
    being_read = import->path;
    import->scene = aiImportFileExWithProperties(name_for_assimp(import), 0, io, options);
    being_read = NULL;
    if (lent) {
        sigaltstack(&own, NULL);
    }
}

// Assimp keeps one error message for the whole process, so its readers take turns.
static bool run_reader(kt_import *import, struct aiFileIO *io) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const file_system *system = (const file_system *)(void *)io->UserData;
    struct aiPropertyStore *options = aiCreatePropertyStore();
    // Otherwise a file of animations alone gets a mesh that depicts its skeleton.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    pthread_mutex_lock(&turn);
    read_watched(import, io, options);
    bool ok =
        !system->failed &&
        (import->scene || KT_IMPORT_FAIL(import, "cannot read the model: %s", aiGetErrorString()));
    pthread_mutex_unlock(&turn);
    aiReleasePropertyStore(options);
    return ok;
}

static bool parse(kt_import *import) {
    file_system system = {.import = import};
    struct aiFileIO io = {file_open, file_close, (char *)&system};
    bool ok = kt_import_prepare(import, &system.model) && run_reader(import, &io);
    free(system.model.data);
    return ok;
}

// Not every reader in Assimp checks these, and its triangulation trusts them.
static bool check_mesh(kt_import *import, const struct aiMesh *mesh, bool *has_polygons) {
    bool ok = mesh->mMaterialIndex < import->scene->mNumMaterials &&
              (mesh->mNumFaces == 0 || (mesh->mFaces && mesh->mVertices));
    for (uint32_t i = 0; ok && i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        *has_polygons |= face->mNumIndices > 3;
        ok = face->mNumIndices > 0;
        for (uint32_t corner = 0; ok && corner < face->mNumIndices; corner++) {
            ok = face->mIndices[corner] < mesh->mNumVertices;
        }
    }
    return ok || KT_IMPORT_FAIL(import, "mesh \"%s\" refers to data that the file lacks",
                                mesh->mName.data);
}

static bool triangulate(kt_import *import) {
    bool has_polygons = false;
    for (uint32_t i = 0; i < import->scene->mNumMeshes; i++) {
        if (!check_mesh(import, import->scene->mMeshes[i], &has_polygons)) {
            return false;
        }
    }
    if (has_polygons) {
        import->scene = aiApplyPostProcessing(import->scene, aiProcess_Triangulate);
    }
    return import->scene || KT_IMPORT_FAIL(import, "%s", "cannot split the polygons");
}

bool kt_import_scene(kt_import *import) {
    bool ok = parse(import) && triangulate(import) && kt_import_nodes(import) &&
              kt_import_cameras(import) && kt_import_materials(import);
    if (ok) {
        kt_import_mend_colors(import);
        ok = kt_import_meshes(import) && kt_import_ignored(import);
    }
    aiReleaseImport(import->scene);
    import->scene = NULL;
    return ok;
}

#endif
