#include "package.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

// libxml2 compares every pair of a tag's attributes.
enum { MOST_DEPTH = 64, MOST_ATTRIBUTES = 256 };

typedef struct parse {
    kt_package *package;
    zip_file_t *file;
    const char *name;
    kt_tag_reader *read;
    void *user;
    xmlParserCtxt *parser;
    const char *open[MOST_DEPTH];
    int depth;
    int signs;  // of equality, in the tag that is being unpacked; -1 between tags
    char quote; // around the value that is open, or 0
    bool failed;
} parse;

static int hex_value(char letter) {
    const char *digits = "0123456789abcdef", *found = strchr(digits, letter | ' ');
    return found ? (int)(found - digits) : -1;
}

static void make_key(const char *name, char key[KT_PATH_BYTES]) {
    size_t length = 0;
    for (name += name[0] == '/'; *name && length + 1 < KT_PATH_BYTES; name++) {
        int letter = *name == '\\' ? '/' : (uint8_t)*name;
        if (letter == '%' && hex_value(name[1]) >= 0 && hex_value(name[2]) >= 0) {
            letter = 16 * hex_value(name[1]) + hex_value(name[2]);
            name += 2;
        }
        key[length++] = (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
    key[length] = 0;
}

bool kt_package_open(kt_package *package, kt_import *import, kt_bytes bytes) {
    *package = (kt_package){.import = import};
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, &cause);
    package->archive = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    bool ok = package->archive ||
              KT_IMPORT_FAIL(import, "cannot unpack it; is it truncated or damaged? %s",
                             zip_error_strerror(&cause));
    zip_error_fini(&cause);
    if (!ok) {
        zip_source_free(source);
    }
    for (uint32_t i = 0; ok && i < zip_get_num_entries(package->archive, 0); i++) {
        char key[KT_PATH_BYTES];
        const char *name = zip_get_name(package->archive, i, 0);
        make_key(name ? name : "", key);
        ok = kt_names_set(&package->numbers, key, i) || KT_IMPORT_NO_MEMORY(import);
    }
    return ok;
}

void kt_package_close(kt_package *package) {
    if (package->archive) {
        zip_discard(package->archive);
    }
    kt_names_free(&package->numbers);
}

uint32_t kt_package_find(const kt_package *package, const char *name) {
    char key[KT_PATH_BYTES];
    make_key(name, key);
    return kt_names_find(&package->numbers, key);
}

static bool count_unpacked(kt_package *package, uint64_t size) {
    package->unpacked += size < KT_MAX_MODEL_BYTES ? size : KT_MAX_MODEL_BYTES + 1;
    return package->unpacked <= KT_MAX_MODEL_BYTES ||
           KT_FAIL(package->import->error, "unpacks to more than the limit of %zu bytes",
                   KT_MAX_MODEL_BYTES);
}

// Returns 0 at the end, and -1 after an error.
static int unpack(kt_package *package, zip_file_t *file, char *out, int room) {
    const zip_int64_t size = file ? zip_fread(file, out, (zip_uint64_t)room) : -1;
    if (size < 0) {
        kt_error_set(package->import->error, "cannot unpack it: %s",
                     file ? zip_file_strerror(file) : zip_strerror(package->archive));
    }
    return size >= 0 && count_unpacked(package, (uint64_t)size) ? (int)size : -1;
}

bool kt_package_read(kt_package *package, uint32_t file, kt_bytes *bytes) {
    zip_file_t *open = zip_fopen_index(package->archive, file, 0);
    kt_appender all = {0};
    char piece[1 << 14];
    int size;
    do {
        size = unpack(package, open, piece, sizeof piece);
    } while (size >= 0 && kt_appender_add(&all, piece, (size_t)size) && size > 0);
    if (open) {
        zip_fclose(open);
    }
    *bytes = (kt_bytes){all.data, all.size};
    return size >= 0 && (!all.failed || KT_FAIL(package->import->error, "out of memory"));
}

// The error holds the cause.
static void fail(parse *p) {
    kt_error *error = p->package->import->error;
    if (!p->failed && error) {
        kt_error_set(error, "%s: %.200s:%d: %s", p->package->import->path, p->name,
                     xmlSAX2GetLineNumber(p->parser), error->message);
    }
    p->failed = true;
}

// A blank or a quote follows an attribute's sign, which spares a comment's row of them.
static void count_signs(parse *p, char letter, char next) {
    if (letter == '<') {
        p->signs = 0;
        p->quote = 0;
    } else if (p->quote) {
        p->quote = (char)(letter == p->quote ? 0 : p->quote);
    } else if (letter == '"' || letter == '\'') {
        p->quote = letter;
    } else if (p->signs >= 0) {
        p->signs = letter == '>' ? -1 : p->signs + (letter == '=' && next < '(');
    }
}

static int give_text(void *user, char *out, int room) {
    parse *p = user;
    const int size = p->failed ? -1 : unpack(p->package, p->file, out, room);
    for (int i = 0; i < size && p->signs <= MOST_ATTRIBUTES; i++) {
        count_signs(p, out[i], out[i + (i + 1 < size)]);
    }
    if (p->signs > MOST_ATTRIBUTES && !p->failed) {
        kt_error_set(p->package->import->error, "a tag has more than %d attributes",
                     MOST_ATTRIBUTES);
    }
    if (size < 0 || p->signs > MOST_ATTRIBUTES) {
        fail(p);
    }
    return p->failed ? 0 : size;
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int space_count, const xmlChar **spaces, int count, int defaulted,
                     const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)space_count, (void)spaces, (void)defaulted;
    parse *p = ((xmlParserCtxt *)user)->_private;
    const kt_xml_tag tag = {(const char *)name, p->depth ? p->open[p->depth - 1] : "", attributes,
                            count};
    if (!p->failed &&
        (p->depth < MOST_DEPTH ||
         KT_FAIL(p->package->import->error, "tags nest deeper than %d", MOST_DEPTH)) &&
        p->read(p->user, &tag)) {
        p->open[p->depth++] = tag.name;
    } else {
        fail(p);
        xmlStopParser(user);
    }
}

static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    parse *p = ((xmlParserCtxt *)user)->_private;
    p->depth -= p->depth > 0;
}

// Without a document type there are no entities to expand or fetch.
static void on_doctype(void *user, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    parse *p = ((xmlParserCtxt *)user)->_private;
    if (!p->failed) {
        kt_error_set(p->package->import->error, "a DOCTYPE is not allowed");
    }
    fail(p);
    xmlStopParser(user);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError reported_error;
#else
typedef xmlError reported_error;
#endif

static void on_error(void *user, reported_error *report) {
    parse *p = ((xmlParserCtxt *)user)->_private;
    if (!p->failed && report->level == XML_ERR_FATAL) {
        const char *message = report->message ? report->message : "unknown fault";
        kt_error_set(p->package->import->error, "broken XML: %.*s", (int)strcspn(message, "\n"),
                     message);
        fail(p);
    }
}

bool kt_package_parse(kt_package *package, uint32_t file, kt_tag_reader *read, void *user) {
    kt_xml_start();
    const char *name = zip_get_name(package->archive, file, 0);
    parse p = {package, .name = name ? name : "", .read = read, .user = user};
    p.parser = xmlNewParserCtxt();
    if (!p.parser) {
        return KT_IMPORT_NO_MEMORY(package->import);
    }
    p.file = zip_fopen_index(package->archive, file, 0);
    *p.parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                     .startElementNs = on_start,
                                     .endElementNs = on_end,
                                     .internalSubset = on_doctype,
                                     .serror = on_error};
    p.parser->_private = &p;
    // Faults of encoding bypass the parser's handler, and would be printed.
    const xmlStructuredErrorFunc previous = xmlStructuredError;
    void *previous_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(p.parser, on_error);
    xmlFreeDoc(xmlCtxtReadIO(p.parser, give_text, NULL, &p, NULL, NULL,
                             XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE));
    xmlSetStructuredErrorFunc(previous_user, previous);
    if (!p.failed && !p.parser->wellFormed) {
        kt_error_set(package->import->error, "broken XML");
        fail(&p);
    }
    xmlFreeParserCtxt(p.parser);
    if (p.file) {
        zip_fclose(p.file);
    }
    return !p.failed;
}

const char *kt_xml_value(const kt_xml_tag *tag, const char *name, size_t *length) {
    enum { NAME, START = 3, END, FIELDS };
    const unsigned char **fields = tag->attributes;
    for (int i = 0; i < tag->attribute_count; i++, fields += FIELDS) {
        if (strcmp((const char *)fields[NAME], name) == 0) {
            *length = (size_t)(fields[END] - fields[START]);
            return (const char *)fields[START];
        }
    }
    return NULL;
}
