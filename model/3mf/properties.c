// The materials, colours and textures of a 3MF file. Its colours are sRGB.
#include "3mf.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LAYERS = 16 };

static const kt_3mf_property DEFAULT = {0, KT_ABSENT, KT_ABSENT, 0};

kt_3mf_property kt_3mf_property_in(const kt_3mf_reader *r, const kt_3mf_resource *group,
                                   uint32_t index) {
    if (group && index < group->count) {
        return ((const kt_3mf_property *)r->properties.items)[group->first + index];
    }
    kt_import_note_ignored(r->draft->import, "properties that a triangle names and the file lacks");
    return DEFAULT;
}

static bool add_property(kt_3mf_reader *r, kt_3mf_property property) {
    kt_3mf_property *added = KT_PUSH(&r->properties, kt_3mf_property, r->error);
    if (added) {
        *added = property;
        kt_3mf_last(r)->count++;
    }
    return added != NULL;
}

// #RRGGBB or #RRGGBBAA. Writers that have no use for alpha leave it at 0.
static bool read_color(kt_3mf_reader *r, const kt_xml_tag *tag, const char *name, kt_vec4 *color,
                       uint32_t *bytes) {
    char text[KT_PATH_BYTES];
    const char *digits = text + strspn(kt_3mf_text(tag, name, text), " #");
    const size_t count = strspn(digits, DIGITS "abcdefABCDEF");
    const uint32_t bits = *bytes = (uint32_t)strtoul(digits, NULL, 16) << (count == 6 ? 8 : 0);
    *color = kt_color_of_bytes(r->draft->import,
                               (kt_vec4){(float)(bits >> 24), (float)(bits >> 16 & 255),
                                         (float)(bits >> 8 & 255),
                                         bits & 255 ? (float)(bits & 255) : 255});
    return count == 6 || count == 8 ||
           KT_FAIL(r->error, "%s=\"%.40s\" is not a colour such as #FF8000", name, text);
}

static bool read_base(kt_3mf_reader *r, const kt_xml_tag *tag) {
    char name[KT_PATH_BYTES];
    kt_model_material *material = kt_draft_add_material(r->draft, kt_3mf_text(tag, "name", name));
    uint32_t bytes;
    if (!material || !read_color(r, tag, "displaycolor", &material->color, &bytes)) {
        return false;
    }
    material->alpha_mode = material->color.w < 1 ? KT_ALPHA_BLEND : KT_ALPHA_OPAQUE;
    return add_property(r,
                        (kt_3mf_property){r->draft->looks.count - 1, KT_ABSENT, KT_ABSENT, bytes});
}

static bool read_vertex_color(kt_3mf_reader *r, const kt_xml_tag *tag) {
    const uint32_t place = KT_LENGTH(r->draft->colors, kt_vec4);
    kt_vec4 color;
    uint32_t bytes;
    const bool ok = read_color(r, tag, "color", &color, &bytes);
    KT_APPEND(&r->draft->colors, color);
    if (color.w < 1) {
        r->draft->import->model->materials[r->group_material].alpha_mode = KT_ALPHA_BLEND;
    }
    return ok && add_property(r, (kt_3mf_property){r->group_material, KT_ABSENT, place, bytes});
}

static bool read_uv(kt_3mf_reader *r, const kt_xml_tag *tag) {
    const uint32_t place = KT_LENGTH(r->draft->uvs, kt_vec2);
    double values[2] = {0};
    const bool ok =
        kt_3mf_numbers(r, tag, "u", values, 1) && kt_3mf_numbers(r, tag, "v", values + 1, 1);
    const kt_vec2 uv = kt_uv_of(values);
    KT_APPEND(&r->draft->uvs, uv);
    return ok && add_property(r, (kt_3mf_property){r->group_material, place, KT_ABSENT, 0});
}

// The top layer stands for all, but a colour below a texture shows through it.
static bool read_layered(kt_3mf_reader *r, const kt_xml_tag *tag) {
    char text[KT_PATH_BYTES], *next = text;
    const uint32_t *groups = r->layers.items;
    kt_3mf_text(tag, "pindices", text);
    kt_3mf_property top = DEFAULT;
    for (uint32_t i = 0, below = 0; i < r->layers.count; i++) {
        const uint32_t index = (uint32_t)strtoul(next, &next, 10);
        below = top.bytes ? top.bytes : below;
        top = kt_3mf_property_in(r, kt_3mf_find(r, r->file, groups[i], KT_3MF_GROUP), index);
        if (below && top.uv != KT_ABSENT) {
            kt_draft_look(r->draft, top.material)->backdrop = below | 255;
        }
    }
    return add_property(r, top);
}

static bool open_layers(kt_3mf_reader *r, const kt_xml_tag *tag) {
    char text[KT_PATH_BYTES], *end;
    r->layers.count = 0;
    for (const char *next = kt_3mf_text(tag, "pids", text); r->layers.count < MOST_LAYERS;
         next = end) {
        const uint32_t id = (uint32_t)strtoul(next, &end, 10);
        if (end == next) {
            break;
        }
        uint32_t *added = KT_PUSH(&r->layers, uint32_t, r->error);
        if (!added) {
            return false;
        }
        *added = id;
    }
    kt_import_note_ignored(r->draft->import, "blending of layered properties");
    return true;
}

static kt_wrap wrap_of(const kt_xml_tag *tag, const char *name) {
    char text[KT_PATH_BYTES];
    kt_3mf_text(tag, name, text);
    return is(text, "mirror")                      ? KT_MIRROR
           : is(text, "clamp") || is(text, "none") ? KT_CLAMP
                                                   : KT_REPEAT;
}

static bool read_texture(kt_3mf_reader *r, const kt_xml_tag *tag) {
    kt_import *import = r->draft->import;
    char text[KT_PATH_BYTES];
    kt_3mf_resource *texture = kt_3mf_define(r, tag, KT_3MF_TEXTURE);
    kt_model_material *material =
        texture ? kt_draft_add_material(r->draft, kt_3mf_text(tag, "path", text)) : NULL;
    if (!material) {
        return false;
    }
    texture->first = r->draft->looks.count - 1;
    material->sampler.wrap_u = wrap_of(tag, "tilestyleu");
    material->sampler.wrap_v = wrap_of(tag, "tilestylev");
    if (is(kt_3mf_text(tag, "filter", text), "nearest")) {
        material->sampler.filter = KT_NEAREST;
    }
    kt_error words;
    const uint32_t file = kt_package_find(&r->package, material->name);
    if (file == KT_UNNAMED) {
        kt_error_set(&words, "%s: the texture \"%s\" is missing", import->path, material->name);
        return kt_import_note_missing(import, words.message);
    }
    kt_look *look = kt_draft_look(r->draft, texture->first);
    kt_image_source *image = &look->color;
    look->backdrop = UINT32_MAX; // a printed solid has no holes where its texture is clear
    kt_error_set(&words, "embedded texture %s of %s", material->name, import->path);
    const bool read = kt_package_read(&r->package, file, &image->embedded);
    return kt_draft_keep(r->draft, image->embedded.data) && read &&
           ((image->name = strdup(words.message)) || KT_FAIL(r->error, "out of memory"));
}

static bool open_colors(kt_3mf_reader *r, const kt_xml_tag *tag) {
    (void)tag;
    r->group_material = r->draft->looks.count;
    return kt_draft_add_material(r->draft, "colours") != NULL;
}

static bool open_uvs(kt_3mf_reader *r, const kt_xml_tag *tag) {
    uint32_t id = KT_ABSENT;
    if (!kt_3mf_whole(r, tag, "texid", &id)) {
        return false;
    }
    const kt_3mf_resource *texture = kt_3mf_find(r, r->file, id, KT_3MF_TEXTURE);
    r->group_material = texture ? texture->first : 0;
    return texture || KT_FAIL(r->error, "there is no texture %u", id);
}

static bool read_composite(kt_3mf_reader *r, const kt_xml_tag *tag) {
    (void)tag;
    kt_import_note_ignored(r->draft->import, "composite materials");
    return add_property(r, DEFAULT);
}

bool kt_3mf_read_property(kt_3mf_reader *r, const kt_xml_tag *tag) {
    static const struct {
        const char *group, *item;
        bool (*open)(kt_3mf_reader *r, const kt_xml_tag *tag);
        bool (*read)(kt_3mf_reader *r, const kt_xml_tag *tag);
    } kinds[] = {{"basematerials", "base", NULL, read_base},
                 {"colorgroup", "color", open_colors, read_vertex_color},
                 {"texture2dgroup", "tex2coord", open_uvs, read_uv},
                 {"multiproperties", "multi", open_layers, read_layered},
                 {"compositematerials", "composite", NULL, read_composite}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (is(tag->name, kinds[i].group)) {
            kt_3mf_resource *group = kt_3mf_define(r, tag, KT_3MF_GROUP);
            if (group) {
                group->first = r->properties.count;
            }
            return group && (!kinds[i].open || kinds[i].open(r, tag));
        }
        if (is(tag->name, kinds[i].item) && is(tag->parent, kinds[i].group)) {
            return (kt_3mf_is_open(r, KT_3MF_GROUP) ||
                    KT_FAIL(r->error, "this <%s> is out of place", kinds[i].group)) &&
                   kinds[i].read(r, tag);
        }
    }
    if (strstr(tag->name, "displayproperties")) {
        kt_import_note_ignored(r->draft->import, "display properties");
    }
    return !is(tag->name, "texture2d") || read_texture(r, tag);
}
