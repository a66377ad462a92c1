// The state of a 3MF file while it is read.
#ifndef KT_MODEL_3MF_H
#define KT_MODEL_3MF_H

#include "package.h"

// What a corner of a triangle can name: a material, and perhaps places in the draft's lists.
typedef struct kt_3mf_property {
    uint32_t material, uv, color;
    uint32_t bytes; // 0xRRGGBBAA, unless it is a texture's
} kt_3mf_property;

typedef enum kt_3mf_kind { KT_3MF_OBJECT, KT_3MF_GROUP, KT_3MF_TEXTURE } kt_3mf_kind;

// An object has a range of pieces and one of uses, a group one of properties, and a texture is a
// material.
typedef struct kt_3mf_resource {
    kt_3mf_kind kind;
    uint32_t first, count, first_use, use_count;
} kt_3mf_resource;

typedef struct kt_3mf_reader {
    kt_draft *draft;
    kt_error *error;
    kt_package package;
    uint32_t file; // the one that is being parsed
    kt_names ids;
    kt_array resources, properties;
    uint32_t group_material; // of the open group
    kt_array layers;         // uint32_t: the groups that the open one combines
} kt_3mf_reader;

bool kt_3mf_read(kt_draft *draft, kt_bytes *bytes);

// Each leaves the value as it is if the tag lacks the attribute.
bool kt_3mf_whole(kt_3mf_reader *r, const kt_xml_tag *tag, const char *name, uint32_t *value);
bool kt_3mf_numbers(kt_3mf_reader *r, const kt_xml_tag *tag, const char *name, double *values,
                    int count);
// Empty if the tag lacks it.
const char *kt_3mf_text(const kt_xml_tag *tag, const char *name, char text[KT_PATH_BYTES]);

// Defines the tag's `id`. NULL after an error.
kt_3mf_resource *kt_3mf_define(kt_3mf_reader *r, const kt_xml_tag *tag, kt_3mf_kind kind);
// NULL unless that file has defined one of this kind.
kt_3mf_resource *kt_3mf_find(const kt_3mf_reader *r, uint32_t file, uint32_t id, kt_3mf_kind kind);
static inline kt_3mf_resource *kt_3mf_last(const kt_3mf_reader *r) {
    return (kt_3mf_resource *)r->resources.items + r->resources.count - 1;
}
static inline bool kt_3mf_is_open(const kt_3mf_reader *r, kt_3mf_kind kind) {
    return r->resources.count > 0 && kt_3mf_last(r)->kind == kind;
}

// Reads a tag of materials, colours or textures, and leaves any other.
bool kt_3mf_read_property(kt_3mf_reader *r, const kt_xml_tag *tag);
// The default one, with a note, if the group lacks it.
kt_3mf_property kt_3mf_property_in(const kt_3mf_reader *r, const kt_3mf_resource *group,
                                   uint32_t index);

#endif
