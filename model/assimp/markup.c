// Models in XML, such as Collada. Assimp's parser leaves entities as they are written, and its
// readers recurse as deep as the elements go.
#include "scene.h"

#include <stdlib.h>
#include <string.h>

enum { WRAPPING_ELEMENTS = 16 }; // around and inside the nodes

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// The last character of the tag, comment or section that opens at `open`, or NULL.
static char *find_end(char *open) {
    if (starts(open, "<!--") || starts(open, "<![CDATA[")) {
        return strstr(open + 4, open[2] == '-' ? "-->" : "]]>");
    }
    if (open[1] == '!' || open[1] == '?') {
        return open;
    }
    char *end = strpbrk(open, "\"'>");
    while (end && *end != '>') {
        end = strchr(end + 1, *end);
        end = end ? strpbrk(end + 1, "\"'>") : NULL;
    }
    return end;
}

// Assimp derives a Collada camera's horizontal angle only from an aspect ratio. Without one, both
// angles are the same to Karat, so the vertical one is renamed.
static void mend_perspective(char *open) {
    char *names[2] = {0};
    for (char *tag = open; (tag = strchr(tag + 1, '<'));) {
        if (starts(tag, "<xfov") || starts(tag, "<aspect_ratio") || starts(tag, "<perspective")) {
            return;
        }
        if (starts(tag, "</perspective")) {
            break;
        }
        const bool closes = tag[1] == '/';
        names[closes] = starts(tag + 1 + closes, "yfov") ? tag + 1 + closes : names[closes];
    }
    if (names[0] && names[1]) {
        *names[0] = *names[1] = 'x';
    }
}

static bool check_tags(kt_import *import, char *open) {
    int64_t depth = 0;
    for (char *end; open && (end = find_end(open)); open = strchr(end + 1, '<')) {
        if (starts(open, "<!ENTITY")) {
            return KT_IMPORT_FAIL(import, "%s", "a model may not define XML entities");
        }
        if (*end == '>' && end[-1] != '/') {
            depth += open[1] == '/' ? -1 : 1;
        }
        if (depth > KT_MAX_MODEL_DEPTH + WRAPPING_ELEMENTS) {
            return KT_IMPORT_TOO_DEEP(import);
        }
        if (starts(open, "<perspective")) {
            mend_perspective(open);
        } else if (starts(open, "<orthographic")) {
            kt_import_note_ignored(import, "cameras' orthographic projection");
        }
    }
    return true;
}

// Assimp skips the optics of a Collada camera that has no name.
static bool name_cameras(kt_import *import, kt_bytes *bytes) {
    static const char tag[] = "<camera ";
    char *copied = (char *)bytes->data, *open = strstr(copied, "<library_cameras");
    kt_appender out = {0};
    for (char *end; open && (open = strstr(open, tag)) && (end = find_end(open)); open = end) {
        *end = 0;
        const bool named = strstr(open, "name") != NULL;
        *end = '>';
        if (!named) {
            kt_appender_add(&out, copied, (size_t)(open - copied));
            kt_appender_add_text(&out, "<camera name='camera' ");
            copied = open + strlen(tag);
        }
    }
    if (copied != (char *)bytes->data) {
        kt_appender_add_text(&out, copied);
        free(bytes->data);
        *bytes = (kt_bytes){out.data, out.size};
    }
    return !out.failed || KT_IMPORT_NO_MEMORY(import);
}

bool kt_markup_prepare(kt_import *import, kt_bytes *bytes) {
    char *first = (char *)bytes->data + strspn((char *)bytes->data, KT_SPACES);
    return *first != '<' || (check_tags(import, first) && name_cameras(import, bytes));
}
