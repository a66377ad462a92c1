// Finds an OBJ's material files, and rewrites them into the form that Assimp reads correctly.
#include "obj_reader.h"

#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Reads up to three numbers of a map's option, and keeps two.
static void read_option(kt_obj_reader *r, float values[2]) {
    for (int i = 0; i < 3; i++) {
        char *end;
        float value = strtof(r->rest, &end);
        if (end == r->rest || (*end != ' ' && *end != '\t')) {
            return;
        }
        r->rest = end;
        if (i < 2) {
            values[i] = value;
        }
    }
}

// Assimp drops a map's scale and offset, so they travel after its name.
static bool put_map(kt_obj_reader *r, const char *keyword) {
    float values[6] = {1, 1, 0, 0}; // scale, offset, and room for options that are ignored
    bool clamp = false;
    while (r->rest[strspn(r->rest, BLANKS)] == '-') {
        const char *option = kt_obj_next_word(r);
        if (is(option, "-s") || is(option, "-o") || is(option, "-t") || is(option, "-mm")) {
            read_option(r, values + (is(option, "-s") ? 0 : is(option, "-o") ? 2 : 4));
        } else {
            const char *value = kt_obj_next_word(r);
            clamp |= is(option, "-clamp") && value && is(value, "on");
        }
    }
    const char *name = kt_obj_take_name(r);
    if (!name[0] || is(name, ".")) {
        return true;
    }
    uint32_t bits[4];
    memcpy(bits, values, sizeof bits);
    // A map's path starts from its material file, which may lie in another folder than the model.
    char found[KT_PATH_BYTES], line[KT_PATH_BYTES + 128];
    const char *model = r->import->path;
    const size_t folder = (size_t)kt_folder_length(model);
    if (kt_path_locate(&r->import->listings, r->path, name, found)) {
        name = strncmp(found, model, folder) == 0 ? found + folder : found;
    }
    snprintf(line, sizeof line, "%s %s%.900s%c%x %x %x %x\n", keyword, clamp ? "-clamp on " : "",
             name, KT_OBJ_MAP_OPTIONS, bits[0], bits[1], bits[2], bits[3]);
    put(r, line);
    return true;
}

// These are never read. Assimp only has to report that the material has one.
static void put_ignored(kt_obj_reader *r, const char *keyword) {
    if (is(keyword, "bump") || is(keyword, "map_bump") || is(keyword, "norm") ||
        is(keyword, "disp")) {
        put(r, "bump ignored\n");
    } else if (is(keyword, "map_Ks") || is(keyword, "map_Ns") || is(keyword, "map_Pr") ||
               is(keyword, "map_Pm")) {
        put(r, "map_Ks ignored\n");
    } else if (is(keyword, "map_Ke")) {
        put(r, "map_Ke ignored\n");
    } else if (is(keyword, "Ke") && r->rest[strcspn(r->rest, "123456789#")] >= '1') {
        put(r, "Ke 1 1 1\n");
    }
}

static bool read_mtl_statement(kt_obj_reader *r, const char *keyword) {
    if (is(keyword, "newmtl")) {
        r->has_color = r->has_dissolve = false;
        char mark[16];
        snprintf(mark, sizeof mark, "Ni %d\n", KT_OBJ_DEFINED_MARK);
        kt_obj_put_named(r, "newmtl");
        put(r, mark);
        return true;
    }
    if (is(keyword, "Kd") && !strstr(r->rest, "spectral") && !strstr(r->rest, "xyz")) {
        r->has_color = true;
        return kt_obj_put_numbers(r, "Kd", 1, 3, 3, NULL);
    }
    if (is(keyword, "d")) {
        r->has_dissolve = true;
        char *halo = strstr(r->rest, "-halo");
        r->rest = halo ? halo + strlen("-halo") : r->rest;
        return kt_obj_put_numbers(r, "d", 1, 1, 1, NULL);
    }
    if (is(keyword, "Tr")) { // exporters disagree on its meaning, so `d` outranks it
        return r->has_dissolve || kt_obj_put_numbers(r, "Tr", 1, 1, 1, NULL);
    }
    if (is(keyword, "map_Kd")) {
        put(r, r->has_color ? "" : "Kd 1 1 1\n");
        return put_map(r, "map_Kd");
    }
    put_ignored(r, keyword);
    return !is(keyword, "map_d") || put_map(r, "map_d");
}

static bool read_library(kt_import *import, const char *path) {
    uint32_t known = import->model->file_count;
    if (!kt_import_note_file(import, path)) {
        return false;
    }
    if (import->model->file_count == known) { // some exporters repeat `mtllib` for each object
        return true;
    }
    kt_obj_reader r = {.import = import, .path = path, .out = import->side_file};
    kt_bytes bytes;
    kt_error cause;
    bool readable = kt_file_read(path, KT_MAX_MODEL_BYTES, &bytes, &cause) &&
                    kt_file_has_content(bytes.data, bytes.size, path, &cause);
    bool ok = readable ? kt_obj_read_statements(&r, &bytes, read_mtl_statement)
                       : kt_import_note_missing(import, cause.message);
    import->side_file = r.out;
    free(bytes.data);
    return ok;
}

// Models are often renamed together with their material file, which then has the model's name.
static bool find_namesake(kt_import *import, char found[KT_PATH_BYTES]) {
    const char *model = import->path;
    const char *name = model + kt_folder_length(model);
    char namesake[KT_PATH_BYTES];
    snprintf(namesake, sizeof namesake, "%.*s.mtl", (int)(strlen(name) - strlen(".obj")), name);
    return kt_import_find(import, model, namesake, KT_PARENT_FOLDER, found) && found[0];
}

bool kt_obj_read_libraries(kt_obj_reader *r) {
    char found[KT_PATH_BYTES];
    char *names = kt_obj_take_name(r);
    if (kt_path_locate(&r->import->listings, r->path, names, found)) {
        return kt_import_find(r->import, r->path, names, KT_PARENT_FOLDER, found) &&
               read_library(r->import, found);
    }
    bool several = strstr(names, ".mtl ") != NULL;
    if (!several && find_namesake(r->import, found)) {
        return read_library(r->import, found);
    }
    r->rest = names;
    for (const char *name;
         (name = several ? kt_obj_next_word(r) : kt_obj_take_name(r)) && name[0];) {
        if (!kt_import_locate(r->import, r->path, name, "material file", found) ||
            (found[0] && !read_library(r->import, found))) {
            return false;
        }
    }
    return true;
}
