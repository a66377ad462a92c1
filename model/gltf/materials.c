// Reads materials, and gives each of their UV sets an attribute.
#include "materials.h"

#include <stdlib.h>
#include <string.h>

typedef struct reading {
    kt_gltf_materials *materials;
    kt_gltf *file;
    kt_gltf_material *needs;
    kt_model_material *material;
} reading;

typedef struct mapping {
    uint32_t set;
    kt_vec3 u, v;
} mapping;

static const mapping UNMOVED = {0, {1, 0, 0}, {0, 1, 0}};

static mapping read_mapping(kt_gltf *file, const json_t *info) {
    const json_t *transform = kt_gltf_extension(file, info, "KHR_texture_transform");
    const uint32_t set = kt_gltf_whole(file, info, "texCoord", 0);
    kt_vec2 offset = {0, 0}, scale = {1, 1};
    kt_gltf_numbers(file, transform, "offset", &offset, sizeof offset);
    kt_gltf_numbers(file, transform, "scale", &scale, sizeof scale);
    const float degrees = kt_gltf_degrees(file, transform, "rotation", 0);
    const float c = kt_cos_degrees(degrees), s = kt_sin_degrees(degrees);
    return (mapping){kt_gltf_whole(file, transform, "texCoord", set),
                     {c * scale.x, s * scale.y, offset.x},
                     {0 - s * scale.x, c * scale.y, offset.y}};
}

static bool same_row(kt_vec3 a, kt_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// KT_UV holds its set after the colour's transform, and so serves a map only where that does no
// harm. Else the first two sets keep their places, for a <material> that names them.
static bool choose_attribute(kt_gltf_material *needs, mapping own, kt_model_map *map) {
    static const kt_attribute attributes[] = {KT_UV, KT_UV2, KT_UV3, KT_UV4};
    const bool unmoved = same_row(needs->u, UNMOVED.u) && same_row(needs->v, UNMOVED.v);
    const bool alike = same_row(needs->u, own.u) && same_row(needs->v, own.v);
    for (size_t i = 0; i < sizeof attributes / sizeof attributes[0]; i++) {
        const kt_attribute uvs = attributes[i];
        const bool vacant = needs->sets[uvs] == KT_GLTF_NONE && (i >= 2 || own.set == i);
        if ((vacant || needs->sets[uvs] == own.set) && (uvs != KT_UV || unmoved || alike)) {
            const mapping rest = uvs == KT_UV && alike ? UNMOVED : own;
            *map = (kt_model_map){.uvs = uvs, .u = rest.u, .v = rest.v};
            needs->sets[uvs] = own.set;
            return true;
        }
    }
    return false;
}

static void use_texture(const reading *r, const json_t *info, bool color, kt_sampler *sampler) {
    kt_gltf_require(r->file, info, "index");
    kt_gltf_use_texture(r->materials, kt_gltf_index(r->file, info, "index", KT_GLTF_TEXTURES),
                        color, sampler);
}

static void read_color(const reading *r, const json_t *owner, const char *factor,
                       const char *texture) {
    kt_gltf_numbers(r->file, owner, factor, &r->material->color, sizeof(kt_vec4));
    const json_t *info = kt_gltf_object(r->file, owner, texture);
    if (info) {
        const mapping own = read_mapping(r->file, info);
        r->needs->sets[KT_UV] = own.set;
        r->needs->u = own.u;
        r->needs->v = own.v;
        use_texture(r, info, true, &r->material->sampler);
    }
}

// Returns the reference to the texture, if the map is drawn.
static const json_t *read_map(const reading *r, const json_t *owner, const char *key,
                              kt_model_map_kind kind, bool color) {
    const json_t *info = kt_gltf_object(r->file, owner, key);
    kt_model_map *map = &r->material->maps[kind];
    if (!info) {
        return NULL;
    }
    if (!choose_attribute(r->needs, read_mapping(r->file, info), map)) {
        kt_import_note_ignored(r->file->import, "maps past a material's fourth UV set");
        return NULL;
    }
    use_texture(r, info, color, &map->sampler);
    return info;
}

static void read_metal_roughness(const reading *r, const json_t *json) {
    r->material->workflow = KT_WORKFLOW_METAL_ROUGHNESS;
    r->material->metallic = kt_gltf_number(r->file, json, "metallicFactor", 1);
    r->material->roughness = kt_gltf_number(r->file, json, "roughnessFactor", 1);
    read_map(r, json, "metallicRoughnessTexture", KT_MAP_SURFACE, false);
}

static void read_specular_glossiness(const reading *r, const json_t *json) {
    r->material->workflow = KT_WORKFLOW_SPECULAR_GLOSSINESS;
    r->material->specular = (kt_vec3){1, 1, 1};
    kt_gltf_numbers(r->file, json, "specularFactor", &r->material->specular, sizeof(kt_vec3));
    r->material->glossiness = kt_gltf_number(r->file, json, "glossinessFactor", 1);
    read_map(r, json, "specularGlossinessTexture", KT_MAP_SURFACE, true);
}

static void read_detail(const reading *r, const json_t *json) {
    kt_gltf *file = r->file;
    kt_model_material *material = r->material;
    const json_t *normal = read_map(r, json, "normalTexture", KT_MAP_NORMAL, false);
    r->needs->normal_map = normal ? &material->maps[KT_MAP_NORMAL] : NULL;
    material->normal_scale = kt_gltf_number(file, normal, "scale", 1);
    const json_t *occlusion = read_map(r, json, "occlusionTexture", KT_MAP_OCCLUSION, false);
    material->occlusion_strength = kt_gltf_number(file, occlusion, "strength", 1);
    read_map(r, json, "emissiveTexture", KT_MAP_EMISSIVE, true);
    kt_gltf_numbers(file, json, "emissiveFactor", &material->emissive, sizeof(kt_vec3));
    const json_t *glow = kt_gltf_extension(file, json, "KHR_materials_emissive_strength");
    material->emissive =
        kt_vec3_scale(material->emissive, kt_gltf_number(file, glow, "emissiveStrength", 1));
}

static void read_material(const reading *r, const json_t *json) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    kt_gltf *file = r->file;
    kt_model_material *material = r->material;
    material->color = (kt_vec4){1, 1, 1, 1};
    material->alpha_mode = kt_gltf_choice(file, json, "alphaMode", alpha_modes);
    material->alpha_cutoff = kt_gltf_number(file, json, "alphaCutoff", 0.5f);
    material->two_sided = kt_gltf_flag(file, json, "doubleSided", false);
    material->unlit = kt_gltf_extension(file, json, "KHR_materials_unlit");
    const json_t *metal = kt_gltf_object(file, json, "pbrMetallicRoughness");
    const json_t *glossy = kt_gltf_extension(file, json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        read_color(r, glossy, "diffuseFactor", "diffuseTexture");
    } else {
        read_color(r, metal, "baseColorFactor", "baseColorTexture");
    }
    if (!material->unlit) {
        (glossy ? read_specular_glossiness : read_metal_roughness)(r, glossy ? glossy : metal);
        read_detail(r, json);
    }
}

static uint32_t choose_material(const kt_gltf_materials *materials, const json_t *primitive) {
    kt_gltf *file = materials->file;
    const json_t *variants = materials->variant == KT_GLTF_NONE
                                 ? NULL
                                 : kt_gltf_extension(file, primitive, "KHR_materials_variants");
    const json_t *mappings = kt_gltf_objects(file, variants, "mappings");
    for (size_t i = 0; i < json_array_size(mappings); i++) {
        const json_t *choice = json_array_get(mappings, i);
        const json_t *list = kt_gltf_array(file, choice, "variants");
        for (size_t k = 0; k < json_array_size(list); k++) {
            if (kt_gltf_index_at(file, list, k, KT_GLTF_VARIANTS) == materials->variant) {
                return kt_gltf_index(file, choice, "material", KT_GLTF_MATERIALS);
            }
        }
    }
    return kt_gltf_index(file, primitive, "material", KT_GLTF_MATERIALS);
}

const kt_gltf_material *kt_gltf_material_of(kt_gltf_materials *materials, const json_t *primitive) {
    kt_gltf *file = materials->file;
    kt_model *model = file->import->model;
    const uint32_t index = choose_material(materials, primitive);
    kt_gltf_material *needs = index == KT_GLTF_NONE
                                  ? &materials->plain
                                  : KT_GLTF_STATE(file, KT_GLTF_MATERIALS, index, kt_gltf_material);
    if (needs && !needs->read && !file->failed) {
        *needs = (kt_gltf_material){true, model->material_count++, .u = UNMOVED.u, .v = UNMOVED.v};
        memset(needs->sets, 0xFF, sizeof needs->sets);
        kt_model_material *material = &model->materials[needs->number];
        material->name =
            index == KT_GLTF_NONE ? strdup("") : kt_gltf_name(file, KT_GLTF_MATERIALS, index);
        if (material->name || kt_gltf_no_memory(file)) {
            read_material(&(reading){materials, file, needs, material},
                          kt_gltf_item(file, KT_GLTF_MATERIALS, index));
        }
    }
    return file->failed ? NULL : needs;
}

static uint32_t find_variant(kt_gltf *file, const char *wanted) {
    kt_error known = {""};
    for (uint32_t i = 0; i < kt_gltf_count(file, KT_GLTF_VARIANTS); i++) {
        const char *name = kt_text_at(kt_gltf_item(file, KT_GLTF_VARIANTS, i), "name");
        if (strcmp(name, wanted) == 0) {
            return i;
        }
        kt_error_set(&known, "%s%s \"%.64s\"", known.message, i ? "," : ", only", name);
    }
    kt_gltf_check(
        file, KT_IMPORT_FAIL(file->import, "it has no variant \"%.64s\"%s", wanted, known.message));
    return KT_GLTF_NONE;
}

void kt_gltf_start_materials(kt_gltf_materials *materials, kt_gltf *file) {
    const char *variant = file->import->options.variant;
    kt_model *model = file->import->model;
    *materials = (kt_gltf_materials){file, variant ? find_variant(file, variant) : KT_GLTF_NONE,
                                     .plain.read = false};
    model->materials =
        calloc((size_t)kt_gltf_count(file, KT_GLTF_MATERIALS) + 1, sizeof *model->materials);
    if (!model->materials) {
        kt_gltf_no_memory(file);
    }
}

// Without its map, the factor would make the whole surface glow.
void kt_gltf_finish_materials(kt_model *model) {
    for (uint32_t i = 0; i < model->material_count; i++) {
        const kt_model_map *glow = &model->materials[i].maps[KT_MAP_EMISSIVE];
        if (glow->uvs && !glow->sampler.texture) {
            model->materials[i].emissive = (kt_vec3){0};
        }
    }
}
