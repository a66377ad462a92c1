#include "listing.h"

#include "base/base.h"
#include "frames/frames.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXTENSION_BYTES = 4 };

typedef enum input_kind { NO_INPUT, SCENE, STANDS_ALONE } input_kind;

// By their extensions. A file that stands alone keeps its own in its name.
static const struct {
    input_kind kind;
    const char *extensions;
} kinds[] = {
    {SCENE, "xml"},
    {STANDS_ALONE, "frag spv"},
    {STANDS_ALONE, "gltf glb vrm obj fbx ply stl 3mf dae 3ds off x"},
    {STANDS_ALONE, "ac amf ase b3d blend cob dxf ifc iqm lwo lws lxo md2 md3 md5mesh mdc mdl ms3d"},
    {STANDS_ALONE, "nff ogex pmx q3o q3s sib smd ter x3d xgl zae zgl"},
};

typedef struct search_state {
    kt_listing *listing;
    input_kind wanted; // besides the images
    bool actuals;      // the images are not golden ones
    uint32_t inputs;   // found so far
} search_state;

// Of the name without its last `tail` bytes.
static input_kind kind_of(const char *file, size_t tail) {
    const char *end = file + strlen(file) - tail, *extension = end;
    while (extension > file && extension[-1] != '.') {
        extension--;
    }
    for (size_t i = 0; extension > file && i < sizeof kinds / sizeof *kinds; i++) {
        for (const char *word = kinds[i].extensions; *word; word += strspn(word, " ")) {
            const size_t length = strcspn(word, " ");
            if (length == (size_t)(end - extension) && strncasecmp(word, extension, length) == 0) {
                return kinds[i].kind;
            }
            word += length;
        }
    }
    return NO_INPUT;
}

// A folder being searched, and those that lead to it.
typedef struct branch {
    const char *path, *name;
    kt_file_id id;
    const struct branch *parent;
} branch;

// Returns zeros, or NULL when out of memory.
static kt_entry *add_entry(kt_listing *listing) {
    kt_entry *entries =
        kt_room_for_one(listing->entries, listing->count, &listing->capacity, sizeof *entries);
    if (!entries) {
        return NULL;
    }
    listing->entries = entries;
    listing->entries[listing->count] = (kt_entry){0};
    return &listing->entries[listing->count++];
}

// `tail` is the length of the extension.
static bool add_file(search_state *state, const char *path, const char *name, size_t tail,
                     bool is_scene, kt_error *error) {
    kt_entry *entry = add_entry(state->listing);
    if (!entry) {
        return KT_FAIL(error, "out of memory");
    }
    state->inputs += is_scene;
    char **slot = is_scene ? &entry->scene : state->actuals ? &entry->actual : &entry->golden;
    entry->name = strndup(name, strlen(name) - tail);
    *slot = strdup(path);
    return (entry->name && *slot) || KT_FAIL(error, "out of memory");
}

// Links to folders are followed, unless they lead back to where the search came from.
static bool loops(const branch *folder) {
    for (const branch *above = folder->parent; above; above = above->parent) {
        if (kt_file_id_equal(above->id, folder->id)) {
            return true;
        }
    }
    return false;
}

static bool search(search_state *state, const branch *folder, kt_error *error);

// Other programs have files of that name too. One that is broken may have been an export.
static bool is_foreign(const char *json) {
    json_t *root = kt_json_load(json, INT32_MAX, 0, NULL);
    const bool foreign = root && !json_object_get(root, "passes");
    json_decref(root);
    return foreign;
}

// With a slash, so that no folder counts for being named like a frame's file.
static bool is_export(const char *folder) {
    char path[KT_PATH_BYTES + 1];
    (void)snprintf(path, sizeof path, "%s/", folder);
    return kt_path_is_frame(path);
}

// A folder that cannot be read is listed as an input, whose trouble then stops no other.
static bool visit_folder(search_state *state, const branch *folder, kt_error *error) {
    if (state->wanted && access(folder->path, R_OK | X_OK) != 0) {
        return add_file(state, folder->path, folder->name, 0, true, error);
    }
    const uint32_t before = state->inputs;
    if (!search(state, folder, error)) {
        return false;
    }
    char json[KT_PATH_BYTES + sizeof KT_FRAME_FILE_NAME];
    (void)snprintf(json, sizeof json, "%s/" KT_FRAME_FILE_NAME, folder->path);
    const bool exported = state->wanted == SCENE &&
                          (state->inputs == before ? is_export(folder->path)
                                                   : access(json, F_OK) == 0 && !is_foreign(json));
    return !exported || add_file(state, folder->path, folder->name, 0, true, error);
}

// The golden images of scenes and those of other files may share a folder.
static bool is_wanted_image(const search_state *state, const char *file) {
    return kt_path_ends_with(file, ".png") &&
           (!state->wanted ||
            (kind_of(file, EXTENSION_BYTES) == STANDS_ALONE) == (state->wanted == STANDS_ALONE));
}

static bool visit(search_state *state, const branch *folder, const char *file, kt_error *error) {
    char *path = kt_path_join(folder->path, file, "");
    char *name = kt_path_join(folder->name, file, "");
    struct stat status;
    bool visited = true;
    if (!path || !name) {
        visited = KT_FAIL(error, "out of memory");
    } else if (lstat(path, &status) != 0 && errno != ENOENT) {
        visited = KT_FAIL(error, "%s: %s", path, strerror(errno));
    } else if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        const branch inner = {path, name, {status.st_dev, status.st_ino}, folder};
        visited = loops(&inner) || visit_folder(state, &inner, error);
    } else if (is_wanted_image(state, file)) {
        visited = add_file(state, path, name, EXTENSION_BYTES, false, error);
    } else if (state->wanted && kind_of(file, 0) == state->wanted) {
        visited =
            add_file(state, path, name, state->wanted == SCENE ? EXTENSION_BYTES : 0, true, error);
    }
    free(path);
    free(name);
    return visited;
}

// macOS keeps a file's attributes in ._NAME when it copies to other systems.
static int is_content(const struct dirent *file) {
    return strcmp(file->d_name, ".") != 0 && strcmp(file->d_name, "..") != 0 &&
           strncmp(file->d_name, "._", 2) != 0;
}

static bool search(search_state *state, const branch *folder, kt_error *error) {
    struct dirent **files;
    const int count = scandir(folder->path, &files, is_content, NULL);
    if (count < 0) {
        return KT_FAIL(error, "%s: cannot read the folder: %s", folder->path, strerror(errno));
    }
    bool searched = true;
    for (int i = 0; i < count; i++) {
        searched = searched && visit(state, folder, files[i]->d_name, error);
        free(files[i]);
    }
    free(files);
    return searched;
}

static bool search_root(search_state *state, const char *folder, kt_error *error) {
    branch root = {.path = folder, .name = ""};
    (void)kt_file_identify(folder, &root.id); // the search reports a missing folder
    return search(state, &root, error) &&
           (state->wanted != SCENE || state->inputs > 0 || !is_export(folder) ||
            add_file(state, folder, "frame", 0, true, error));
}

static int rank_of(const kt_entry *entry) {
    return entry->scene ? 0 : entry->golden ? 1 : 2;
}

static const char *path_of(const kt_entry *entry) {
    return entry->scene ? entry->scene : entry->golden ? entry->golden : entry->actual;
}

static int by_name(const void *left, const void *right) {
    const kt_entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    order = order != 0 ? order : rank_of(a) - rank_of(b);
    return order != 0 ? order : strcmp(path_of(b), path_of(a)); // .png before .PNG
}

// Moves an image into the entry before it, if that has its name and lacks such an image.
static bool absorb(kt_entry *first, kt_entry *image) {
    char **place = image->golden ? &first->golden : &first->actual;
    if (image->scene || *place || strcmp(first->name, image->name) != 0) {
        return false;
    }
    *place = image->golden ? image->golden : image->actual;
    free(image->name);
    return true;
}

static void join_namesakes(kt_listing *listing) {
    qsort(listing->entries, listing->count, sizeof *listing->entries, by_name);
    uint32_t kept = 1;
    for (size_t i = 1; i < listing->count; i++) {
        if (!absorb(&listing->entries[kept - 1], &listing->entries[i])) {
            listing->entries[kept++] = listing->entries[i];
        }
    }
    listing->count = kept;
}

static bool name_absent_goldens(kt_listing *listing, const char *folder, kt_error *error) {
    for (kt_entry *entry = listing->entries; entry < listing->entries + listing->count; entry++) {
        entry->golden = entry->golden ? entry->golden : kt_path_join(folder, entry->name, ".png");
        if (!entry->golden) {
            return KT_FAIL(error, "out of memory");
        }
    }
    return true;
}

bool kt_listing_find(kt_listing *listing, const kt_suite_desc *desc, kt_error *error) {
    const char *folder = desc->folder, *pairs = desc->pairs;
    search_state state = {listing, .wanted = pairs ? NO_INPUT : desc->files ? STANDS_ALONE : SCENE};
    *listing = (kt_listing){0};
    if (!search_root(&state, folder, error) ||
        (pairs && !search_root(&(search_state){listing, .actuals = true}, pairs, error))) {
        return false;
    }
    if (desc->files && state.inputs == 0) {
        return KT_FAIL(error, "%s: the folder holds no model and no .frag file", folder);
    }
    if (pairs ? listing->count == 0 : state.inputs == 0) {
        return KT_FAIL(
            error, "%s: the suite is empty: it holds no NAME.%s", folder,
            pairs ? "png" : "xml (--files checks models and shaders, and --pairs folders of PNGs)");
    }
    join_namesakes(listing);
    return name_absent_goldens(listing, folder, error);
}

void kt_listing_free(kt_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->entries[i].name);
        free(listing->entries[i].scene);
        free(listing->entries[i].golden);
        free(listing->entries[i].actual);
    }
    free(listing->entries);
    *listing = (kt_listing){0};
}
