// Hands each result to the formats. A file grows in a temporary one, and is written at the end.
#include "formats.h"

#include "base/base.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef struct output {
    const kt_format_writer *writer;
    FILE *stream;     // NULL if this format is not wanted
    const char *path; // NULL for the caller's stream
} output;

enum { OUTPUTS = 5 };

struct kt_report {
    const char *suite, *backend;
    json_t *shard; // holds those two after a merge
    output outputs[OUTPUTS];
    bool started, failed;
};

// A slip on the command line must not cost a scene, a golden image or a shard's results.
static bool may_replace(const output *file, kt_error *error) {
    struct stat status;
    if (stat(file->path, &status) != 0 || status.st_size == 0) {
        return true;
    }
    char start[512] = "";
    FILE *old = fopen(file->path, "rb");
    if (old) {
        start[fread(start, 1, sizeof start - 1, old)] = '\0';
        (void)fclose(old);
    }
    return strstr(start, file->writer->mark) ||
           KT_FAIL(error, "%s is not an earlier report, so it cannot be replaced", file->path);
}

static bool open_file(output *file, kt_error *error) {
    file->stream = tmpfile();
    return file->stream ||
           KT_FAIL(error, "%s: cannot make a temporary file: %s", file->path, strerror(errno));
}

static bool has_sound_paths(const kt_report_desc *desc, kt_error *error) {
    const char *const paths[] = {desc->junit, desc->html};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (paths[i] && desc->suite && kt_path_ends_with(paths[i], ".xml") &&
            kt_path_is_inside(paths[i], desc->suite)) {
            return KT_FAIL(error, "%s must go outside %s, or it would be taken for a scene",
                           paths[i], desc->suite);
        }
    }
    return !desc->junit || !desc->html || !kt_same_destination(desc->junit, desc->html) ||
           KT_FAIL(error, "%s cannot hold both reports", desc->html);
}

// A run that is killed writes no report, and must not leave an earlier one to speak for it.
bool kt_report_withdraw(const kt_report_desc *desc, kt_error *error) {
    const output files[] = {{&kt_junit_writer, NULL, desc->junit},
                            {&kt_html_writer, NULL, desc->html}};
    bool withdrawn = true;
    for (const output *file = files; file < files + sizeof files / sizeof *files; file++) {
        withdrawn &= !file->path || (may_replace(file, error) && kt_file_remove(file->path, error));
    }
    return withdrawn;
}

kt_report *kt_report_open(const kt_report_desc *desc, kt_error *error) {
    KT_STANDARD_MODE;
    kt_report *report = malloc(sizeof *report);
    if (!report) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    *report = (kt_report){.suite = desc->suite,
                          .backend = desc->backend,
                          .outputs = {{&kt_text_writer, desc->text, NULL},
                                      {&kt_json_writer, desc->json, NULL},
                                      {&kt_message_writer, desc->messages, NULL},
                                      {&kt_junit_writer, NULL, desc->junit},
                                      {&kt_html_writer, NULL, desc->html}}};
    bool opened = has_sound_paths(desc, error) && kt_report_withdraw(desc, error);
    for (output *each = report->outputs; opened && each < report->outputs + OUTPUTS; each++) {
        opened = !each->path || open_file(each, error);
    }
    if (!opened) {
        kt_report_close(report);
        return NULL;
    }
    return report;
}

void kt_report_add_result(kt_report *report, const json_t *result) {
    report->failed |= !result;
    for (output *each = report->outputs; result && each < report->outputs + OUTPUTS; each++) {
        report->failed |=
            each->stream && !each->writer->add(each->stream, result, !report->started);
    }
    report->started |= result != NULL;
}

void kt_report_add(void *report, const kt_check *check) {
    KT_STANDARD_MODE;
    json_t *result = kt_json_check(check);
    kt_report_add_result(report, result);
    json_decref(result);
}

void kt_report_adopt(kt_report *report, json_t *shard) {
    json_decref(report->shard);
    report->shard = json_incref(shard);
    report->suite = kt_text_at(shard, "suite");
    report->backend = kt_text_at(shard, "backend");
}

static bool save(const output *file, kt_error *error) {
    struct stat status;
    void *data = MAP_FAILED;
    if (fflush(file->stream) == 0 && !ferror(file->stream) &&
        fstat(fileno(file->stream), &status) == 0) {
        data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file->stream), 0);
    }
    if (data == MAP_FAILED) {
        return KT_FAIL(error, "%s: cannot write a temporary file: %s", file->path, strerror(errno));
    }
    const bool saved = kt_path_make_folders(file->path, error) &&
                       kt_file_write(file->path, data, (size_t)status.st_size, error);
    (void)munmap(data, (size_t)status.st_size);
    return saved;
}

bool kt_report_finish(kt_report *report, const kt_suite_totals *totals, kt_error *error) {
    KT_STANDARD_MODE;
    json_t *summary =
        report->failed ? NULL : kt_json_summary(report->suite, report->backend, totals);
    bool finished = summary || KT_FAIL(error, "out of memory");
    for (output *each = report->outputs; finished && each < report->outputs + OUTPUTS; each++) {
        finished = !each->stream ||
                   ((each->writer->finish(each->stream, summary, totals, !report->started) ||
                     KT_FAIL(error, "cannot finish the report: %s", strerror(errno))) &&
                    (!each->path || save(each, error)));
    }
    json_decref(summary);
    return finished;
}

void kt_report_close(kt_report *report) {
    if (!report) {
        return;
    }
    for (output *each = report->outputs; each < report->outputs + OUTPUTS; each++) {
        if (each->path && each->stream) {
            (void)fclose(each->stream);
        }
    }
    json_decref(report->shard);
    free(report);
}
