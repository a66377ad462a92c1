// Renders each model under a folder, side by side.
#include "pictures.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct task {
    const kt_entry *entry;
    off_t size;
    json_t *result;
} task;

typedef struct batch {
    const kt_order *order;
    const char *source, *target;
    kt_folder *folder;
    task *tasks;
    uint32_t count, done, troubled;
    bool progress;
    pthread_mutex_t lock;
} batch;

// A picture among the models may be another one's texture.
static bool prepare(void *user, const char *path, kt_error *error) {
    const batch *all = user;
    return (!kt_path_is_inside(path, all->source) ||
            kt_folder_allows_replacing(all->folder, path, true, error)) &&
           kt_path_make_folders(path, error);
}

static json_t *render_entry(batch *all, const kt_renderer *renderer, const kt_entry *entry,
                            kt_error *error) {
    char *output = kt_path_join(all->target, entry->name, ".png");
    if (!output) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    kt_input *input = kt_listed_input_open(renderer, entry->scene, error);
    const kt_commission job = {all->order, renderer, input, output, prepare, all};
    json_t *report = input ? kt_make_pictures(&job, error) : NULL;
    kt_input_close(input);
    free(output);
    return report;
}

static void run_task(void *user, const kt_renderer *renderer, uint32_t index, uint32_t thread) {
    (void)thread;
    batch *all = user;
    task *own = &all->tasks[index];
    const kt_entry *entry = own->entry;
    kt_error error;
    json_t *report = render_entry(all, renderer, entry, &error);
    if (!report && !strstr(error.message, entry->scene)) {
        kt_error_set(&error, "%s: %s", entry->scene, error.message);
    }

    pthread_mutex_lock(&all->lock);
    if (all->progress) {
        kt_progress_erase();
    }
    kt_print_warning_list(json_object_get(report, "warnings"));
    if (!report) {
        (void)fprintf(stderr, "karat: %s\n", error.message);
        all->troubled++;
    }
    if (all->progress) {
        kt_progress_show(++all->done, all->count);
    }
    pthread_mutex_unlock(&all->lock);

    json_t *head = json_pack("{so ss so}", "name", kt_json_text(entry->name), "status",
                             kt_status_name(report ? KT_STATUS_WRITTEN : KT_STATUS_TROUBLE),
                             "message", kt_json_text(report ? NULL : error.message));
    own->result = report ? kt_json_merge(head, report) : head;
}

static int by_name(const void *left, const void *right) {
    const task *a = left, *b = right;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

// Otherwise the other cores may wait for one long job at the end.
static int largest_first(const void *left, const void *right) {
    const task *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : by_name(a, b);
}

static bool list_tasks(batch *all, kt_error *error) {
    uint32_t count;
    const kt_entry *entries = kt_folder_entries(all->folder, &count);
    all->tasks = calloc(count, sizeof *all->tasks);
    if (!all->tasks) {
        return KT_FAIL(error, "out of memory");
    }
    for (const kt_entry *entry = entries; entry < entries + count; entry++) {
        struct stat status;
        if (entry->scene && !kt_path_is_frag(entry->scene)) {
            all->tasks[all->count++] =
                (task){entry, .size = stat(entry->scene, &status) == 0 ? status.st_size : 0};
        }
    }
    qsort(all->tasks, all->count, sizeof *all->tasks, largest_first);
    return all->count > 0 || KT_FAIL(error, "%s: the folder holds no model", all->source);
}

static bool report(const kt_options *options, const batch *all, kt_error *error) {
    const uint32_t written = all->count - all->troubled;
    if (!(options->given & KT_OPTION_JSON)) {
        printf("%u rendered, %u error%s\n", written, all->troubled, all->troubled == 1 ? "" : "s");
        return true;
    }
    qsort(all->tasks, all->count, sizeof *all->tasks, by_name);
    json_t *files = json_array();
    for (uint32_t i = 0; i < all->count; i++) {
        files = kt_json_append(files, json_incref(all->tasks[i].result));
    }
    return kt_json_print(json_pack("{so si si}", "files", files, "written", (int)written,
                                   "troubled", (int)all->troubled),
                         error);
}

static bool make_target(const char *folder, kt_error *error) {
    char inside[KT_PATH_BYTES];
    struct stat status;
    (void)snprintf(inside, sizeof inside, "%s/", folder);
    return kt_path_make_folders(inside, error) &&
           ((stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) ||
            KT_FAIL(error, "%s is not a folder, so it cannot take a folder's pictures", folder));
}

kt_verdict kt_render_folder(const kt_options *options, const kt_renderer *renderer,
                            const kt_order *order, uint32_t jobs, kt_error *error) {
    batch all = {.order = order,
                 .source = options->operands[0],
                 .target = options->output,
                 .folder = kt_folder_open(renderer, options->operands[0], jobs, error),
                 .progress = isatty(STDERR_FILENO),
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    bool done = all.folder && list_tasks(&all, error) && make_target(all.target, error) &&
                kt_share_work(renderer, jobs, all.count, run_task, &all, error);
    if (all.progress) {
        kt_progress_erase();
    }
    done = done && report(options, &all, error);
    for (uint32_t i = 0; i < all.count; i++) {
        json_decref(all.tasks[i].result);
    }
    free(all.tasks);
    kt_folder_close(all.folder);
    pthread_mutex_destroy(&all.lock);
    return done && all.troubled == 0 ? KT_MATCH : KT_TROUBLE;
}
