// Reads a scene file as a stream of elements, which needs no tree and has exact line numbers.
#include "world.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 3, ATTRIBUTE_FIELDS = 5, WHOLE_TAG = -1, MAX_ATTRIBUTES = 16384 };

typedef struct reader {
    kt_scene *scene;
    xmlParserCtxt *parser;
    kt_component *open[MAX_DEPTH];
    int depth;
    kt_comment *comments, **comments_end; // that wait for their element
    kt_component *closed;                 // the latest element, if it has ended
    int closed_line;
    bool failed;
    kt_error error;
} reader;

static reader *reader_of(void *parser) {
    return ((xmlParserCtxt *)parser)->_private;
}

// Puts the place before the message that is already in `in->error`.
static void note_failure(reader *in, int line) {
    kt_error_set(&in->error, "%s:%d: %s", in->scene->path, line, in->error.message);
    in->failed = true;
}

static void stop(reader *in, int line) {
    note_failure(in, line);
    xmlStopParser(in->parser);
}

// The parser stands at the end of a start tag, which may span lines. Walk back to its "<", or
// to the opening quote of an attribute.
static int line_in_tag(const reader *in, int attribute) {
    const xmlParserInput *input = in->parser->input;
    const xmlChar *at = input->cur;
    while (at > input->base && *--at != '<') {
    }
    xmlChar quote = 0;
    for (int seen = WHOLE_TAG; seen < attribute && at < input->cur; at++) {
        if (quote) {
            quote = *at == quote ? 0 : quote;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
            seen++;
        }
    }
    int line = input->line;
    for (; at < input->cur; at++) {
        line -= *at == '\n';
    }
    return line;
}

static void give_comments(reader *in, kt_component *component, kt_comment_place place) {
    if (!in->comments) {
        return;
    }
    for (kt_comment *comment = in->comments; comment; comment = comment->next) {
        comment->place = place;
    }
    kt_comment **end = &component->comments;
    while (*end) {
        end = &(*end)->next;
    }
    *end = in->comments;
    in->comments = NULL;
}

// A comment belongs to the next element, unless it is the first on the line where one ends.
static void on_comment(void *parser, const xmlChar *text) {
    reader *in = reader_of(parser);
    const size_t size = strlen((const char *)text) + 1;
    const int line = xmlSAX2GetLineNumber(parser);
    kt_comment *comment = calloc(1, sizeof *comment + size);
    if (!comment) {
        kt_error_set(&in->error, "out of memory");
        stop(in, line);
        return;
    }
    memcpy(comment->text, text, size);
    *(in->comments ? in->comments_end : &in->comments) = comment;
    in->comments_end = &comment->next;
    if (in->closed && in->closed_line == line) {
        give_comments(in, in->closed, KT_AFTER);
    }
    in->closed = NULL;
}

static kt_component *add_component(reader *in, kt_component_kind kind) {
    const kt_component *parent = in->open[in->depth - 1];
    const char *name = kt_component_type_of(kind)->name;
    if (parent->kind == KT_COMPONENT_SCENE && kind == KT_COMPONENT_ENTITY) {
        const kt_entity *entity = kt_entity_create(in->scene, NULL, &in->error);
        return entity ? entity->components[kind] : NULL;
    }
    const bool holds_components =
        parent->kind == KT_COMPONENT_SCENE || parent->kind == KT_COMPONENT_ENTITY;
    if (!holds_components || kind == parent->kind) {
        kt_error_set(&in->error, "<%s> cannot be inside <%s>", name,
                     kt_component_type_of(parent->kind)->name);
        return NULL;
    }
    if (parent->entity->components[kind]) {
        kt_error_set(&in->error, "a second <%s>; the first is on line %u", name,
                     parent->entity->components[kind]->line);
        return NULL;
    }
    return kt_entity_add(parent->entity, kind, &in->error);
}

static kt_component *open_element(reader *in, const char *name) {
    if (in->depth == 0) {
        if (kt_same_name(name, "scene")) {
            return in->scene->root->components[KT_COMPONENT_SCENE];
        }
        kt_error_set(&in->error, "the root element must be <scene>, not <%.64s>", name);
        return NULL;
    }
    kt_component_kind kind;
    return kt_component_kind_find(name, &kind, &in->error) ? add_component(in, kind) : NULL;
}

static bool is_new(const kt_component *component, const kt_property *property, kt_fields *seen,
                   kt_error *error) {
    const kt_component_type *type = component->type;
    for (uint32_t i = 0; i < type->property_count; i++) {
        const kt_property *other = &type->properties[i];
        if (!kt_fields_have(seen, other->offset)) {
            continue;
        }
        if (other == property) {
            return KT_FAIL(error, "<%s> has %s twice", type->name, property->name);
        }
        if (kt_properties_are_rivals(property, other)) {
            return KT_FAIL(error, "<%s> cannot have both %s and %s", type->name, other->name,
                           property->name);
        }
    }
    kt_fields_put(seen, property->offset, true);
    return true;
}

// `fields` is the name, the prefix, the namespace, and the value's start and end.
static bool read_attribute(kt_component *component, const xmlChar **fields, kt_fields *seen,
                           kt_error *error) {
    if (fields[1]) {
        return KT_FAIL(error, "unknown attribute '%.64s:%.64s'", fields[1], fields[0]);
    }
    const kt_property *property = kt_component_find(component, (const char *)fields[0], error);
    if (!property || !is_new(component, property, seen, error)) {
        return false;
    }
    char *text = strndup((const char *)fields[3], (size_t)(fields[4] - fields[3]));
    const bool valid =
        text ? kt_property_parse(component, property, text, error) : KT_NO_MEMORY(error);
    free(text);
    return valid;
}

// A shader's name is read first, since it decides what the other attributes may be.
static void read_attributes(reader *in, kt_component *component, const xmlChar **attributes,
                            int count) {
    kt_fields seen = {{0}};
    for (int turn = 0; turn < 2 * count && !in->failed; turn++) {
        const xmlChar **fields = attributes + (ptrdiff_t)(turn % count) * ATTRIBUTE_FIELDS;
        const bool early =
            component->kind == KT_COMPONENT_SHADER && kt_same_name((const char *)fields[0], "name");
        if (early == (turn < count) && !read_attribute(component, fields, &seen, &in->error)) {
            stop(in, line_in_tag(in, turn % count));
        }
    }
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    reader *in = reader_of(parser);
    if (in->failed) {
        xmlStopParser(parser);
        return;
    }
    const int line = line_in_tag(in, WHOLE_TAG);
    kt_component *component = open_element(in, (const char *)name);
    if (!component) {
        stop(in, line);
        return;
    }
    component->line = (uint32_t)line;
    in->open[in->depth++] = component;
    in->closed = NULL;
    give_comments(in, component, KT_BEFORE);
    read_attributes(in, component, attributes, attribute_count);
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    reader *in = reader_of(parser);
    if (!in->failed) {
        in->closed = in->open[--in->depth];
        in->closed_line = xmlSAX2GetLineNumber(parser);
        give_comments(in, in->closed, KT_LAST_INSIDE);
    }
}

static void on_text(void *parser, const xmlChar *text, int length) {
    reader *in = reader_of(parser);
    int start = 0;
    while (start < length && text[start] <= ' ') {
        start++;
    }
    if (start == length || in->failed) {
        return;
    }
    int line = xmlSAX2GetLineNumber(parser), shown = 0;
    for (int i = start; i < length; i++) {
        line -= text[i] == '\n';
    }
    while (shown < 32 && start + shown < length && text[start + shown] >= ' ') {
        shown++;
    }
    kt_error_set(&in->error, "stray text '%.*s'; values go in attributes", shown, text + start);
    note_failure(in, line);
}

// Without a document type there are no entities to expand or fetch.
static void on_doctype(void *parser, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    reader *in = reader_of(parser);
    kt_error_set(&in->error, "a scene file may not have a DOCTYPE or define entities");
    stop(in, xmlSAX2GetLineNumber(parser));
}

#if LIBXML_VERSION >= 21200
typedef const xmlError reported_error;
#else
typedef xmlError reported_error;
#endif

static void on_error(void *parser, reported_error *report) {
    reader *in = reader_of(parser);
    if (!in->failed && report->level >= XML_ERR_ERROR) {
        const char *message = report->message ? report->message : "unknown fault";
        kt_error_set(&in->error, "broken XML: %.*s", (int)strcspn(message, "\n"), message);
        note_failure(in, report->line ? report->line : xmlSAX2GetLineNumber(parser));
    }
}

// libxml2 compares every pair of a tag's attributes before it reports the first.
static bool refuse_crowded_tag(reader *in, kt_bytes bytes) {
    int line = 1, signs = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        line += bytes.data[i] == '\n';
        signs = bytes.data[i] == '<' ? 0 : signs + (bytes.data[i] == '=');
        if (signs > MAX_ATTRIBUTES) {
            kt_error_set(&in->error, "a tag has more than %d attributes", MAX_ATTRIBUTES);
            note_failure(in, line);
            return true;
        }
    }
    return false;
}

static void parse(reader *in, kt_bytes bytes) {
    *in->parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                       .startElementNs = on_start,
                                       .endElementNs = on_end,
                                       .characters = on_text,
                                       .cdataBlock = on_text,
                                       .comment = on_comment,
                                       .internalSubset = on_doctype,
                                       .serror = on_error};
    in->parser->_private = in;
    // Faults of encoding bypass the parser's handler, and would be printed.
    const xmlStructuredErrorFunc previous = xmlStructuredError;
    void *previous_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(in->parser, on_error);
    // NOENT only decodes "&amp;" and its like here. HUGE admits long inline meshes.
    xmlFreeDoc(xmlCtxtReadMemory(in->parser, (const char *)bytes.data, (int)bytes.size, NULL, NULL,
                                 XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE));
    xmlSetStructuredErrorFunc(previous_user, previous);
    if (!in->failed && !in->scene->root->components[KT_COMPONENT_SCENE]->line) {
        kt_error_set(&in->error, "the file is empty");
        note_failure(in, 1);
    }
}

bool kt_scene_read(kt_scene *scene, kt_error *error) {
    kt_bytes bytes;
    if (!kt_file_read(scene->path, KT_MAX_SCENE_BYTES, &bytes, error)) {
        return false;
    }
    kt_xml_start();
    reader in = {.scene = scene, .parser = xmlNewParserCtxt()};
    if (in.parser && !refuse_crowded_tag(&in, bytes)) {
        parse(&in, bytes);
    }
    give_comments(&in, scene->root->components[KT_COMPONENT_SCENE], KT_AFTER);
    xmlFreeParserCtxt(in.parser);
    free(bytes.data);
    if (!in.parser) {
        return KT_NO_MEMORY(error);
    }
    return !in.failed || KT_FAIL(error, "%s", in.error.message);
}
