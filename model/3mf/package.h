// A ZIP archive of XML files and images, as 3MF has it.
#ifndef KT_MODEL_PACKAGE_H
#define KT_MODEL_PACKAGE_H

#include "../formats/lines.h"

typedef struct kt_package {
    kt_import *import;
    struct zip *archive;
    kt_names numbers; // of its files, by their names in lower case and without escapes
    uint64_t unpacked;
} kt_package;

typedef struct kt_xml_tag {
    const char *name, *parent; // without a prefix
    const unsigned char **attributes;
    int attribute_count;
} kt_xml_tag;

// After a failure, the error gains the model, the file and the line.
typedef bool kt_tag_reader(void *user, const kt_xml_tag *tag);

// Borrows the bytes. Close it after a failure too.
bool kt_package_open(kt_package *package, kt_import *import, kt_bytes bytes);
void kt_package_close(kt_package *package);
// KT_UNNAMED if it lacks that file.
uint32_t kt_package_find(const kt_package *package, const char *name);
bool kt_package_read(kt_package *package, uint32_t file, kt_bytes *bytes);
// Calls `read` for each opening tag.
bool kt_package_parse(kt_package *package, uint32_t file, kt_tag_reader *read, void *user);

// The start of an attribute's value, which has no final zero. NULL if the tag lacks it.
const char *kt_xml_value(const kt_xml_tag *tag, const char *name, size_t *length);

#endif
