// Writes the set properties of a scene, in table order.
#include "world.h"

#include <libxml/xmlwriter.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    xmlTextWriter *xml;
    const char *path;
    kt_error *error;
} writer;

static bool wrote(const writer *out, int result) {
    return result >= 0 || KT_NO_MEMORY(out->error);
}

static bool fits_xml(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' && *at != '\t' && *at != '\n' && *at != '\r') {
            return false;
        }
    }
    return xmlCheckUTF8((const xmlChar *)text);
}

static char *text_to_save(const writer *out, const kt_component *component,
                          const kt_property *property) {
    const char *path = kt_property_get(component, property).text;
    if (property->type == KT_PROPERTY_PATH && kt_names_a_file(path)) {
        return kt_path_relocate(path, component->entity->scene->path, out->path, out->error);
    }
    char *text = kt_property_format(component, property);
    if (!text) {
        kt_error_set(out->error, "out of memory");
    }
    return text;
}

// A reader turns a line break in an attribute into a space, so each row of a map can start a line
// and still read back as the same text.
static bool write_rows(const writer *out, const char *name, char *text) {
    for (char *blank = text; (blank = strchr(blank, ' ')); blank += strspn(blank, " \n")) {
        *blank = '\n';
    }
    return wrote(out, xmlTextWriterStartAttribute(out->xml, (const xmlChar *)name)) &&
           wrote(out, xmlTextWriterWriteRaw(out->xml, (const xmlChar *)text)) &&
           wrote(out, xmlTextWriterEndAttribute(out->xml)) &&
           wrote(out, xmlTextWriterSetIndent(out->xml, 1));
}

static bool write_attribute(const writer *out, const kt_property *property, char *text) {
    const bool is_long_text = property->type == KT_PROPERTY_TEXT && property->max > 0;
    if (is_long_text && !strpbrk(text, "<&\"\t\r\n")) {
        return write_rows(out, property->name, text);
    }
    return wrote(out, xmlTextWriterWriteAttribute(out->xml, (const xmlChar *)property->name,
                                                  (const xmlChar *)text));
}

static bool write_property(const writer *out, const kt_component *component,
                           const kt_property *property) {
    char *text = text_to_save(out, component, property);
    const bool written =
        text &&
        (fits_xml(text) ||
         KT_FAIL_AT(component, out->error, "%s is not printable UTF-8", property->name)) &&
        write_attribute(out, property, text);
    free(text);
    return written;
}

static bool write_comments(const writer *out, const kt_component *component,
                           kt_comment_place place) {
    bool written = true;
    for (const kt_comment *comment = component->comments; written && comment;
         comment = comment->next) {
        written = comment->place != place ||
                  wrote(out, xmlTextWriterWriteComment(out->xml, (const xmlChar *)comment->text));
        // Setting the indent anew makes the writer indent a closing tag after a comment too.
        written = written && wrote(out, xmlTextWriterSetIndent(out->xml, 1));
    }
    return written;
}

static bool open_element(const writer *out, const kt_component *component) {
    const kt_component_type *type = component->type;
    bool written = write_comments(out, component, KT_BEFORE) &&
                   wrote(out, xmlTextWriterStartElement(out->xml, (const xmlChar *)type->name));
    for (uint32_t i = 0; written && i < type->property_count; i++) {
        written = !kt_property_is_set(component, &type->properties[i]) ||
                  write_property(out, component, &type->properties[i]);
    }
    return written;
}

static bool close_element(const writer *out, const kt_component *component) {
    return write_comments(out, component, KT_LAST_INSIDE) &&
           wrote(out, xmlTextWriterEndElement(out->xml)) &&
           write_comments(out, component, KT_AFTER);
}

// Leaves the entity's own element open.
static bool open_entity(const writer *out, const kt_entity *entity, kt_component_kind own) {
    bool written = open_element(out, entity->components[own]);
    for (int kind = (int)own + 1; written && kind < KT_COMPONENT_KIND_COUNT; kind++) {
        written = !entity->components[kind] || (open_element(out, entity->components[kind]) &&
                                                close_element(out, entity->components[kind]));
    }
    return written;
}

static bool write_scene(const writer *out, const kt_scene *scene) {
    bool written = wrote(out, xmlTextWriterSetIndent(out->xml, 1)) &&
                   wrote(out, xmlTextWriterSetIndentString(out->xml, (const xmlChar *)"  ")) &&
                   wrote(out, xmlTextWriterStartDocument(out->xml, NULL, "UTF-8", NULL)) &&
                   open_entity(out, scene->root, KT_COMPONENT_SCENE);
    for (const kt_entity *entity = scene->first; written && entity; entity = entity->next) {
        written = open_entity(out, entity, KT_COMPONENT_ENTITY) &&
                  close_element(out, entity->components[KT_COMPONENT_ENTITY]);
    }
    return written && close_element(out, scene->root->components[KT_COMPONENT_SCENE]) &&
           wrote(out, xmlTextWriterEndDocument(out->xml));
}

bool kt_scene_save(const kt_scene *scene, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_scene_check(scene, error)) {
        return false;
    }
    kt_xml_start();
    xmlBuffer *buffer = xmlBufferCreate();
    if (!buffer) {
        return KT_NO_MEMORY(error);
    }
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    const writer out = {xmlNewTextWriterMemory(buffer, 0), path, error};
    bool saved = out.xml ? write_scene(&out, scene) : KT_NO_MEMORY(error);
    xmlFreeTextWriter(out.xml);
    if (saved && xmlBufferLength(buffer) > KT_MAX_SCENE_BYTES) {
        saved =
            KT_FAIL(error, "%s: the scene is past the limit of %d bytes", path, KT_MAX_SCENE_BYTES);
    }
    saved = saved &&
            kt_file_write(path, xmlBufferContent(buffer), (size_t)xmlBufferLength(buffer), error);
    xmlBufferFree(buffer);
    return saved;
}
