// Takes what Karat draws of each material, and names the rest.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_NAME "DefaultMaterial"

typedef struct usage {
    bool used, colors_vertices;
} usage;

static bool find_image(kt_assimp_scene *scene, const char *name, kt_image_source *image) {
    kt_import *import = scene->draft->import;
    if (!name[0]) {
        return true;
    }
    const unsigned long index =
        name[0] == '*' ? strtoul(name + 1, NULL, 10) : kt_names_find(&scene->images, name);
    if (index >= scene->answer.scene->image_count) {
        return kt_draft_find_image(scene->draft, import->path, name, image);
    }
    kt_error description;
    kt_error_set(&description, "embedded texture %s of %s", name, import->path);
    const kt_answer_image *embedded = &scene->answer.images[index];
    *image = (kt_image_source){strdup(description.message), embedded->bytes, embedded->texel_width};
    return image->name || KT_IMPORT_NO_MEMORY(import);
}

const kt_wire_map *kt_assimp_main_map(const kt_answer_material *material) {
    return &material->values
                ->maps[material->images[KT_WIRE_COLOR][0] ? KT_WIRE_COLOR : KT_WIRE_OPACITY];
}

static kt_wrap wrap_of(uint32_t mode) {
    return mode == KT_WIRE_CLAMP ? KT_CLAMP : mode == KT_WIRE_MIRROR ? KT_MIRROR : KT_REPEAT;
}

// With v upwards: turn about the centre, scale, then move. 3DS scales about the centre too.
static void place_map(kt_look *look, kt_model_format format, const kt_wire_map *map) {
    const float sx = map->scale[0], sy = map->scale[1], degrees = map->radians * -57.29578f;
    const float c = kt_cos_degrees(degrees), s = kt_sin_degrees(degrees);
    float x = map->offset[0], y = map->offset[1];
    look->moved = sx != 1 || sy != 1 || x != 0 || y != 0 || degrees != 0;
    if (format == KT_MODEL_3DS) {
        x = (1 - sx) / 2 + x * sx;
        y = (1 - sy) / 2 + y * sy;
    }
    look->u = (kt_vec3){c * sx, -s * sx, sx / 2 * (1 - c + s) + x};
    look->v = (kt_vec3){s * sy, c * sy, 1 - sy / 2 * (1 + c + s) - y};
}

static kt_vec4 color_of(const kt_answer_material *source, kt_model_format format, bool textured,
                        usage use) {
    const float *given = source->values->color;
    kt_vec4 color = {given[0], given[1], given[2], given[3]};
    // In other formats a texture takes the colour's place. Some exporters mean that by black.
    const bool tints = format == KT_MODEL_X && (color.x > 0 || color.y > 0 || color.z > 0);
    const bool grey = color.x == color.y && color.y == color.z;
    if (textured) {
        color = tints ? color : (kt_vec4){1, 1, 1, color.w};
    } else if (source->name[0] ? strcmp(source->name, DEFAULT_NAME) == 0 : grey) {
        const float level = use.colors_vertices ? 1 : KT_DEFAULT_GREY;
        color = (kt_vec4){level, level, level, 1};
    }
    color.w = source->values->opacity >= 0 ? source->values->opacity : color.w;
    // Exporters disagree on which end is opaque, and nobody means invisible.
    color.w = color.w > 0 ? color.w : 1;
    return color;
}

// Assimp derives a roughness for any material, so that alone says nothing.
static bool is_physical(const kt_wire_material *values) {
    const kt_wire_map *maps = values->maps;
    const float *glow = values->emissive;
    return values->metallic >= 0 || glow[0] + glow[1] + glow[2] > 0 ||
           maps[KT_WIRE_NORMAL].layers || maps[KT_WIRE_EMISSIVE].layers ||
           maps[KT_WIRE_ROUGHNESS].layers || maps[KT_WIRE_METAL].layers;
}

static bool make_physical(kt_assimp_scene *scene, const kt_answer_material *source,
                          kt_model_material *material, kt_look *look) {
    static const kt_wire_map_kind kinds[KT_DETAIL_COUNT] = {
        [KT_NORMAL_DETAIL] = KT_WIRE_NORMAL,
        [KT_GLOW_DETAIL] = KT_WIRE_EMISSIVE,
        [KT_OCCLUSION_DETAIL] = KT_WIRE_OCCLUSION,
        [KT_ROUGHNESS_DETAIL] = KT_WIRE_ROUGHNESS,
        [KT_METAL_DETAIL] = KT_WIRE_METAL};
    const kt_wire_material *values = source->values;
    for (int detail = 0; detail < KT_DETAIL_COUNT; detail++) {
        const kt_wire_map *map = &values->maps[kinds[detail]];
        if (map->layers && map->uv_set != kt_assimp_main_map(source)->uv_set) {
            kt_import_note_ignored(scene->draft->import, "maps on other UV sets");
        } else if (!find_image(scene, source->images[kinds[detail]], &look->details[detail])) {
            return false;
        }
    }
    const kt_vec3 glow = {values->emissive[0], values->emissive[1], values->emissive[2]};
    kt_make_physical(material, look,
                     (kt_finish){values->metallic, values->roughness, glow,
                                 values->maps[KT_WIRE_EMISSIVE].layers > 0});
    return true;
}

static void note_ignored(kt_import *import, const kt_wire_material *values) {
    const kt_wire_map *maps = values->maps;
    const struct {
        bool present;
        const char *name;
    } all[] = {{maps[KT_WIRE_BUMP].layers > 0, "bump maps"},
               {maps[KT_WIRE_DISPLACEMENT].layers > 0, "displacement maps"},
               {maps[KT_WIRE_SPECULAR].layers > 0, "specular maps"},
               {maps[KT_WIRE_OCCLUSION].layers && !is_physical(values), "occlusion maps"},
               {maps[KT_WIRE_REFLECTION].layers > 0, "reflection maps"},
               {maps[KT_WIRE_COLOR].layers > 1, "further layers of colour texture"},
               {maps[KT_WIRE_COLOR].projected != 0, "projected texture coordinates"}};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (all[i].present) {
            kt_import_note_ignored(import, all[i].name);
        }
    }
}

static bool add_material(kt_assimp_scene *scene, uint32_t index, usage use) {
    kt_import *import = scene->draft->import;
    const kt_answer_material *source = &scene->answer.materials[index];
    kt_model_material *material = kt_draft_add_material(scene->draft, source->name);
    // A library may hold materials for other models, whose textures are neither read nor missed.
    if (!material || !use.used) {
        return material != NULL;
    }
    kt_look *look = kt_draft_look(scene->draft, index);
    if (!find_image(scene, source->images[KT_WIRE_COLOR], &look->color) ||
        !find_image(scene, source->images[KT_WIRE_OPACITY], &look->opacity)) {
        return false;
    }
    const kt_wire_map *map = kt_assimp_main_map(source);
    place_map(look, import->format, map);
    material->sampler.wrap_u = wrap_of(map->wraps[0]);
    material->sampler.wrap_v = wrap_of(map->wraps[1]);
    material->two_sided = source->values->two_sided != 0;
    material->color = color_of(source, import->format, look->color.name != NULL, use);
    material->alpha_mode = material->color.w < 1 ? KT_ALPHA_BLEND : KT_ALPHA_OPAQUE;
    note_ignored(import, source->values);
    return !is_physical(source->values) || make_physical(scene, source, material, look);
}

bool kt_assimp_add_materials(kt_assimp_scene *scene) {
    const kt_answer *answer = &scene->answer;
    usage *uses = calloc((size_t)answer->scene->material_count + 1, sizeof *uses);
    bool ok = uses || KT_IMPORT_NO_MEMORY(scene->draft->import);
    for (uint32_t i = 0; ok && i < answer->mesh_count; i++) {
        usage *use = &uses[answer->meshes[i].material];
        use->used = use->used || scene->first_nodes[i];
        use->colors_vertices = use->colors_vertices || answer->meshes[i].colors[0];
    }
    for (uint32_t i = 0; ok && i < answer->scene->material_count; i++) {
        ok = add_material(scene, i, uses[i]);
    }
    free(uses);
    return ok;
}
