#include "mtl.h"

#include <stdlib.h>
#include <string.h>

static const float UNSET_GREY = 0.6f;

static const char *const DETAILS[KT_DETAIL_COUNT] = {[KT_NORMAL_DETAIL] = "norm",
                                                     [KT_GLOW_DETAIL] = "map_Ke",
                                                     [KT_OCCLUSION_DETAIL] = "map_ao",
                                                     [KT_ROUGHNESS_DETAIL] = "map_Pr",
                                                     [KT_METAL_DETAIL] = "map_Pm"};

// Statements whose presence is all that counts.
static const char *const IGNORED[][2] = {
    {"disp", "displacement maps"}, {"map_Ks", "specular maps"}, {"map_Ns", "specular maps"}};
enum { IGNORED_COUNT = sizeof IGNORED / sizeof *IGNORED };

// Its texts point into the material file's, which the draft keeps.
typedef struct map {
    const char *name, *library;
    float scale[2], offset[2];
    bool clamp;
} map;

typedef struct entry {
    bool defined, used, has_color, has_dissolve;
    bool has[IGNORED_COUNT];
    map color, opacity, bump, details[KT_DETAIL_COUNT];
    kt_finish finish;
} entry;

typedef struct library {
    kt_lines lines;
    kt_mtl *mtl;
    uint32_t material; // 0 before the first `newmtl`
} library;

static entry *entry_of(const kt_mtl *mtl, uint32_t material) {
    return (entry *)mtl->entries.items + material - 1;
}

bool kt_mtl_use(kt_mtl *mtl, const char *name, uint32_t *material) {
    name = name[0] ? name : "unnamed";
    if ((*material = kt_names_find(&mtl->numbers, name)) != KT_UNNAMED) {
        return true;
    }
    *material = mtl->entries.count + 1;
    kt_model_material *added = kt_draft_add_material(mtl->draft, name);
    entry *own = added ? KT_PUSH(&mtl->entries, entry, NULL) : NULL;
    if (own) {
        *own = (entry){.finish = {.metallic = -1, .roughness = -1}};
        added->color = (kt_vec4){UNSET_GREY, UNSET_GREY, UNSET_GREY, 1};
    }
    return (own && kt_names_set(&mtl->numbers, name, *material)) ||
           KT_IMPORT_NO_MEMORY(mtl->draft->import);
}

// Reads up to three numbers of a map's option, and keeps two.
static void read_option(kt_lines *lines, float values[2]) {
    for (int i = 0; i < 3; i++) {
        double value;
        const char *end = kt_scan_number(lines->rest + strspn(lines->rest, BLANKS), &value);
        if (!end || (*end != ' ' && *end != '\t')) {
            return;
        }
        lines->rest += end - lines->rest;
        if (i < 2) {
            values[i] = kt_narrow(value);
        }
    }
}

static void read_map(kt_lines *lines, map *out) {
    map read = {.library = lines->path, .scale = {1, 1}};
    while (lines->rest[strspn(lines->rest, BLANKS)] == '-') {
        const char *option = kt_lines_word(lines);
        float unused[2];
        if (is(option, "-s") || is(option, "-o") || is(option, "-t") || is(option, "-mm")) {
            read_option(lines, is(option, "-s")   ? read.scale
                               : is(option, "-o") ? read.offset
                                                  : unused);
        } else {
            const char *value = kt_lines_word(lines);
            read.clamp = read.clamp || (is(option, "-clamp") && value && is(value, "on"));
        }
    }
    read.name = kt_lines_name(lines);
    if (read.name[0] && !is(read.name, ".")) {
        *out = read;
    }
}

// One number stands for all.
static bool read_numbers(kt_lines *lines, const char *keyword, float *values, int wanted) {
    double read[3];
    const int count = kt_lines_numbers(lines, read, wanted);
    for (int i = 0; count > 0 && i < wanted; i++) {
        values[i] = kt_narrow(read[i < count ? i : 0]);
    }
    return count > 0 ||
           (count == 0 &&
            FAIL_AT(lines, "\"%s\" needs %d numbers with spaces between them", keyword, wanted));
}

static bool is_rgb(const kt_lines *lines) {
    return !strstr(lines->rest, "spectral") && !strstr(lines->rest, "xyz");
}

static bool read_finish(kt_lines *lines, const char *keyword, entry *own) {
    kt_finish *finish = &own->finish;
    if (is(keyword, "Pm") || is(keyword, "Pr")) {
        return read_numbers(lines, keyword,
                            is(keyword, "Pm") ? &finish->metallic : &finish->roughness, 1);
    }
    if (is(keyword, "Ke") && is_rgb(lines) && strpbrk(lines->rest, DIGITS)) {
        float glow[3] = {0};
        const bool ok = read_numbers(lines, "Ke", glow, 3);
        finish->glow = (kt_vec3){glow[0], glow[1], glow[2]};
        return ok;
    }
    if (is(keyword, "bump") || is(keyword, "map_bump")) {
        read_map(lines, &own->bump);
    }
    for (int detail = 0; detail < KT_DETAIL_COUNT; detail++) {
        if (is(keyword, DETAILS[detail])) {
            read_map(lines, &own->details[detail]);
        }
    }
    finish->names_glow_map = own->details[KT_GLOW_DETAIL].name;
    return true;
}

static bool read_property(kt_lines *lines, const char *keyword, entry *own, kt_vec4 *color) {
    float values[3] = {0};
    bool ok = true;
    if (is(keyword, "Kd") && is_rgb(lines)) {
        ok = own->has_color = read_numbers(lines, "Kd", values, 3);
        *color = (kt_vec4){values[0], values[1], values[2], color->w};
    } else if (is(keyword, "d")) {
        char *halo = strstr(lines->rest, "-halo");
        lines->rest = halo ? halo + strlen("-halo") : lines->rest;
        ok = own->has_dissolve = read_numbers(lines, "d", &color->w, 1);
    } else if (is(keyword, "Tr") && !own->has_dissolve) {
        // Exporters disagree on which end is opaque, and nobody means invisible.
        ok = read_numbers(lines, "Tr", values, 1);
        color->w = values[0] < 1 ? 1 - values[0] : 1;
    } else if (is(keyword, "map_Kd") || is(keyword, "map_d")) {
        read_map(lines, is(keyword, "map_d") ? &own->opacity : &own->color);
    } else {
        ok = read_finish(lines, keyword, own);
    }
    for (int i = 0; i < IGNORED_COUNT; i++) {
        own->has[i] = own->has[i] || is(keyword, IGNORED[i][0]);
    }
    return ok;
}

static bool read_statement(kt_lines *lines, const char *keyword) {
    library *file = (library *)lines;
    if (is(keyword, "newmtl")) {
        if (!kt_mtl_use(file->mtl, kt_lines_name(lines), &file->material)) {
            return false;
        }
        entry *own = entry_of(file->mtl, file->material);
        own->defined = true;
        own->has_dissolve = false;
        return true;
    }
    kt_model_material *materials = lines->draft->import->model->materials;
    return file->material == 0 || read_property(lines, keyword, entry_of(file->mtl, file->material),
                                                &materials[file->material].color);
}

static bool read_library(kt_mtl *mtl, const char *path) {
    kt_import *import = mtl->draft->import;
    const uint32_t known = import->model->file_count;
    if (!kt_import_note_file(import, path)) {
        return false;
    }
    if (import->model->file_count == known) { // some exporters repeat `mtllib` for each object
        return true;
    }
    library file = {{mtl->draft, import->model->files[known], 0, NULL}, mtl, 0};
    kt_bytes bytes;
    kt_error cause;
    if (!kt_file_read(path, KT_MAX_MODEL_BYTES, &bytes, &cause) ||
        !kt_file_has_content(bytes.data, bytes.size, path, &cause)) {
        free(bytes.data);
        return kt_import_note_missing(import, cause.message);
    }
    if (!kt_text_decode(&bytes, path, import->error)) {
        free(bytes.data);
        return false;
    }
    return kt_draft_keep(mtl->draft, bytes.data) &&
           kt_lines_read(&file.lines, bytes, read_statement);
}

// Models are often renamed together with their material file, which then has the model's name.
static bool find_namesake(kt_import *import, char found[KT_PATH_BYTES]) {
    const char *name = kt_base_name(import->path);
    char namesake[KT_PATH_BYTES];
    (void)snprintf(namesake, sizeof namesake, "%.*s.mtl", (int)(strlen(name) - strlen(".obj")),
                   name);
    return kt_import_find(import, import->path, namesake, KT_PARENT_FOLDER, found);
}

bool kt_mtl_read_libraries(kt_mtl *mtl, kt_lines *statement) {
    kt_import *import = mtl->draft->import;
    char found[KT_PATH_BYTES];
    char *names = kt_lines_name(statement);
    const bool several = strstr(names, ".mtl ") != NULL;
    if (!kt_import_find(import, import->path, names, KT_PARENT_FOLDER, found) ||
        (!found[0] && !several && !find_namesake(import, found))) {
        return false;
    }
    if (found[0]) {
        return read_library(mtl, found);
    }
    statement->rest = names;
    for (const char *name;
         (name = several ? kt_lines_word(statement) : kt_lines_name(statement)) && name[0];) {
        if (!kt_import_locate(import, import->path, name, "material file", found) ||
            (found[0] && !read_library(mtl, found))) {
            return false;
        }
    }
    return true;
}

static bool find_map(kt_draft *draft, const map *named, kt_image_source *image) {
    return !named->name || kt_draft_find_image(draft, named->library, named->name, image);
}

static bool is_physical(const entry *own) {
    const kt_finish *finish = &own->finish;
    bool any = finish->metallic >= 0 || finish->roughness >= 0 ||
               finish->glow.x + finish->glow.y + finish->glow.z > 0;
    for (int detail = 0; detail < KT_DETAIL_COUNT; detail++) {
        any = any || own->details[detail].name;
    }
    return any;
}

// Blender writes a normal map as a bump map.
static bool make_physical(kt_draft *draft, const entry *own, kt_model_material *material,
                          kt_look *look) {
    for (int detail = 0; detail < KT_DETAIL_COUNT; detail++) {
        const map *named = &own->details[detail];
        named = detail == KT_NORMAL_DETAIL && !named->name ? &own->bump : named;
        if (!find_map(draft, named, &look->details[detail])) {
            return false;
        }
    }
    kt_make_physical(material, look, own->finish);
    return true;
}

static bool finish_material(kt_draft *draft, const entry *own, kt_model_material *material,
                            kt_look *look) {
    const map *placed = own->color.name ? &own->color : &own->opacity;
    const float *scale = placed->scale, *offset = placed->offset;
    *look = (kt_look){.moved = placed->name &&
                               (scale[0] != 1 || scale[1] != 1 || offset[0] != 0 || offset[1] != 0),
                      .u = {scale[0], 0, offset[0]},
                      .v = {0, scale[1], 1 - scale[1] - offset[1]}};
    material->sampler.wrap_u = material->sampler.wrap_v = placed->clamp ? KT_CLAMP : KT_REPEAT;
    if (!find_map(draft, &own->color, &look->color) ||
        !find_map(draft, &own->opacity, &look->opacity)) {
        return false;
    }
    // Some exporters write black where a texture takes the colour's place.
    const kt_vec4 color = material->color;
    const bool black = !(color.x > 0 || color.y > 0 || color.z > 0);
    if ((own->color.name && !own->has_color) || (look->color.name && black)) {
        material->color = (kt_vec4){1, 1, 1, color.w};
    }
    material->alpha_mode = color.w < 1 ? KT_ALPHA_BLEND : KT_ALPHA_OPAQUE;
    return !is_physical(own) || make_physical(draft, own, material, look);
}

static void note_ignored(kt_import *import, const entry *own, const char *name) {
    for (int i = 0; i < IGNORED_COUNT; i++) {
        if (own->has[i]) {
            kt_import_note_ignored(import, IGNORED[i][1]);
        }
    }
    if (own->bump.name && (own->details[KT_NORMAL_DETAIL].name || !is_physical(own))) {
        kt_import_note_ignored(import, "bump maps");
    }
    // A missing material file explains every such material, and these two names mean none.
    if (!own->defined && import->model->missing_count == 0 && strcmp(name, "None") != 0 &&
        strcmp(name, "(null)") != 0) {
        kt_error text;
        kt_error_set(&text, "material \"%.64s\" (no material file defines it)", name);
        kt_import_note_ignored(import, text.message);
    }
}

// A library may hold materials for other models, whose textures are neither read nor missed.
bool kt_mtl_finish(kt_mtl *mtl) {
    kt_draft *draft = mtl->draft;
    kt_model_material *materials = draft->import->model->materials;
    bool visible = false;
    for (uint32_t i = 0; i < draft->pieces.count; i++) {
        const uint32_t material = kt_draft_piece(draft, i)->material;
        visible = visible || materials[material].color.w > 0;
        if (material > 0) {
            entry_of(mtl, material)->used = true;
        }
    }
    for (uint32_t i = 1; i <= mtl->entries.count; i++) {
        const entry *own = entry_of(mtl, i);
        if (!own->used) {
            continue;
        }
        // If nothing would show, the exporter took `d` for transparency.
        materials[i].color.w = visible ? materials[i].color.w : 1;
        note_ignored(draft->import, own, materials[i].name);
        if (!finish_material(draft, own, &materials[i], kt_draft_look(draft, i))) {
            return false;
        }
    }
    return true;
}

void kt_mtl_free(kt_mtl *mtl) {
    kt_names_free(&mtl->numbers);
    free(mtl->entries.items);
}
