// The messages that a capture keeps: each with its draw, or else with the frame.
#include "host.h"

#include <stdio.h>
#include <string.h>

// Lines, each once. Those that do not fit are left out.
typedef struct notes {
    char text[8192];
} notes;

static notes recent, filed;

static void add_line(notes *self, const char *line, size_t length) {
    char *end = self->text;
    for (; *end; end = strchr(end, '\n') + 1) {
        if (strncmp(end, line, length) == 0 && end[length] == '\n') {
            return;
        }
    }
    const size_t room = sizeof self->text - (size_t)(end - self->text);
    if (length + 2 <= room) {
        (void)snprintf(end, room, "%.*s\n", (int)length, line);
    }
}

void kt_drv_note(const char *message) {
    add_line(&recent, message, strcspn(message, "\n"));
}

const char *kt_drv_file_notes(void) {
    for (const char *line = recent.text; *line; line = strchr(line, '\n') + 1) {
        add_line(&filed, line, strcspn(line, "\n"));
    }
    recent.text[0] = '\0';
    return filed.text[0] ? filed.text : NULL;
}

const char *kt_drv_take_notes(void *keep(const void *data, size_t size)) {
    const char *kept = recent.text[0] ? keep(recent.text, strlen(recent.text) + 1) : NULL;
    recent.text[0] = '\0';
    return kept;
}
