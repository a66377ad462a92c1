#include "base.h"

#include <stdlib.h>
#include <string.h>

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
