// The attributes of 3MF's tags, and the resources that they name.
#include "3mf.h"

#include <math.h>
#include <string.h>

enum { KEY_BYTES = 24 };

const char *kt_3mf_text(const kt_xml_tag *tag, const char *name, char text[KT_PATH_BYTES]) {
    size_t length = 0;
    const char *value = kt_xml_value(tag, name, &length);
    length = length < KT_PATH_BYTES ? length : KT_PATH_BYTES - 1;
    memcpy(text, value ? value : "", length);
    text[length] = 0;
    return text;
}

bool kt_3mf_numbers(kt_3mf_reader *r, const kt_xml_tag *tag, const char *name, double *values,
                    int count) {
    char text[KT_PATH_BYTES];
    const char *next = kt_3mf_text(tag, name, text);
    for (int i = 0; next && text[0] && i < count; i++) {
        next = kt_scan_number(next + strspn(next, " "), &values[i]);
    }
    return (next && !next[strspn(next, " ")]) ||
           KT_FAIL(r->error, "%s=\"%.40s\" must be %d number%s", name, text, count,
                   count > 1 ? "s" : "");
}

bool kt_3mf_whole(kt_3mf_reader *r, const kt_xml_tag *tag, const char *name, uint32_t *value) {
    double number = *value;
    if (!kt_3mf_numbers(r, tag, name, &number, 1)) {
        return false;
    }
    const bool whole = number >= 0 && number <= UINT32_MAX && number == floor(number);
    *value = whole ? (uint32_t)number : 0;
    return whole || KT_FAIL(r->error, "%s cannot be %g", name, number);
}

static const char *key_of(uint32_t file, uint32_t id, char key[KEY_BYTES]) {
    (void)snprintf(key, KEY_BYTES, "%u %u", file, id);
    return key;
}

kt_3mf_resource *kt_3mf_define(kt_3mf_reader *r, const kt_xml_tag *tag, kt_3mf_kind kind) {
    uint32_t id = KT_ABSENT;
    char key[KEY_BYTES];
    if (!kt_3mf_whole(r, tag, "id", &id)) {
        return NULL;
    }
    if (!kt_names_set(&r->ids, key_of(r->file, id, key), r->resources.count)) {
        kt_error_set(r->error, "out of memory");
        return NULL;
    }
    kt_3mf_resource *added = KT_PUSH(&r->resources, kt_3mf_resource, r->error);
    if (added) {
        *added = (kt_3mf_resource){.kind = kind};
    }
    return added;
}

kt_3mf_resource *kt_3mf_find(const kt_3mf_reader *r, uint32_t file, uint32_t id, kt_3mf_kind kind) {
    char key[KEY_BYTES];
    const uint32_t index = kt_names_find(&r->ids, key_of(file, id, key));
    kt_3mf_resource *all = r->resources.items;
    return index < r->resources.count && all[index].kind == kind ? &all[index] : NULL;
}
