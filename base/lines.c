#include "base.h"

#include <stdlib.h>
#include <string.h>

char *kt_text_of(const kt_bytes *bytes, const char *path, kt_error *error) {
    char *text = (char *)bytes->data;
    if (strlen(text) != bytes->size) {
        kt_error_set(error, "%s: this is UTF-16 or not text; save it as UTF-8", path);
        return NULL;
    }
    return text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
}

char *kt_text_read(const char *path, size_t limit, kt_bytes *bytes, kt_error *error) {
    *bytes = (kt_bytes){0};
    return kt_file_read(path, limit, bytes, error) ? kt_text_of(bytes, path, error) : NULL;
}

size_t kt_line_bytes(const char *text) {
    const size_t length = strcspn(text, "\r\n");
    return length + (strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0');
}

char *kt_line_cut(char **text) {
    char *line = *text;
    if (!*line) {
        return NULL;
    }
    *text += kt_line_bytes(line);
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

char *kt_text_finish(FILE *stream, char **text) {
    const bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed) {
        free(*text);
        *text = NULL;
    }
    return *text;
}
