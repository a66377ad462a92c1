// The model's lists of what was read, what is missing and what is not drawn.
#include "import.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IGNORED = 40 };

static bool note(kt_import *import, char ***list, uint32_t *count, const char *text) {
    if (kt_names_find(&import->noted, text) != KT_UNNAMED) {
        return true;
    }
    const bool full = (*count & (*count - 1)) == 0; // it doubles
    char **grown = full ? realloc(*list, (2 * (size_t)*count + 1) * sizeof *grown) : *list;
    *list = grown ? grown : *list;
    if (!grown || !kt_names_set(&import->noted, text, 0) || !(grown[*count] = strdup(text))) {
        return KT_IMPORT_NO_MEMORY(import);
    }
    ++*count;
    return true;
}

bool kt_import_note_file(kt_import *import, const char *path) {
    return note(import, &import->model->files, &import->model->file_count, path);
}

// A file that could not be read for lack of memory is there, and must not be drawn without.
bool kt_import_note_missing(kt_import *import, const char *sentence) {
    if (strstr(sentence, "out of memory")) {
        return KT_FAIL(import->error, "%s", sentence);
    }
    return note(import, &import->model->missing, &import->model->missing_count, sentence);
}

void kt_import_note_ignored(kt_import *import, const char *name) {
    kt_model *model = import->model;
    if (model->ignored_count < MOST_IGNORED) {
        import->lost_a_note |= !note(import, &model->ignored_names, &model->ignored_count, name);
    }
}

bool kt_import_describe_ignored(kt_import *import) {
    kt_model *model = import->model;
    kt_appender sentence = {.failed = import->lost_a_note};
    for (uint32_t i = 0; i < model->ignored_count; i++) {
        kt_appender_add_text(&sentence, i == 0 ? import->path : "");
        kt_appender_add_text(&sentence, i == 0 ? ": drawn without its " : ", ");
        kt_appender_add_text(&sentence, model->ignored_names[i]);
    }
    model->ignored = sentence.data;
    return !sentence.failed || KT_IMPORT_NO_MEMORY(import);
}
