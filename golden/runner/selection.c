#include "selection.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <xxhash.h>

bool kt_name_matches(const char *pattern, const char *name) {
    char part[PATH_MAX], wanted[PATH_MAX];
    (void)snprintf(part, sizeof part, "%s", name);
    // A shell completes a folder's name with a slash.
    const size_t length = strlen(pattern);
    (void)snprintf(wanted, sizeof wanted, "%.*s",
                   (int)(length - (length > 0 && pattern[length - 1] == '/')), pattern);
    // A name may itself hold a pattern's special characters.
    while (strcmp(wanted, part) != 0 && fnmatch(wanted, part, 0) != 0) {
        char *slash = strrchr(part, '/');
        if (!slash) {
            return false;
        }
        *slash = '\0';
    }
    return true;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

// The folder "07-blending" gives the tags "07-blending" and "blending".
static bool has_folder(const char *name, const char *tag) {
    for (const char *slash; (slash = strchr(name, '/')); name = slash + 1) {
        const char *topic = name + strspn(name, "0123456789");
        if (is_word(name, (size_t)(slash - name), tag) ||
            (topic > name && *topic == '-' &&
             is_word(topic + 1, (size_t)(slash - topic - 1), tag))) {
            return true;
        }
    }
    return false;
}

static bool has_word(const char *words, const char *tag) {
    while (*words) {
        const size_t length = strcspn(words, ", \t\r\n");
        if (is_word(words, length, tag)) {
            return true;
        }
        words += length ? length : 1;
    }
    return false;
}

// What an entry is matched by.
typedef struct candidate {
    const char *name, *tags;
} candidate;

// One list of a selection, and which of its items have matched.
typedef struct filter {
    const char *const *items;
    bool *used;
    bool by_tag;
} filter;

static size_t length_of(const char *const *list) {
    size_t length = 0;
    while (list && list[length]) {
        length++;
    }
    return length;
}

static bool matches(const filter *list, candidate entry) {
    bool any = false;
    for (size_t i = 0; list->items && list->items[i]; i++) {
        const char *item = list->items[i];
        if (list->by_tag ? has_folder(entry.name, item) || has_word(entry.tags, item)
                         : kt_name_matches(item, entry.name)) {
            any = list->used[i] = true;
        }
    }
    return any;
}

// A scene that does not open may have any tag, so it is run and its trouble is seen.
static bool is_tagged(const filter *tags, const kt_renderer *renderer, const kt_entry *entry) {
    struct stat status;
    if (!entry->scene || !kt_path_ends_with(entry->scene, ".xml") ||
        (stat(entry->scene, &status) == 0 && !S_ISREG(status.st_mode))) {
        return matches(tags, (candidate){entry->name, ""});
    }
    kt_error ignored;
    kt_scene *scene =
        kt_scene_open_with(renderer->context, entry->scene, renderer->shader_list, &ignored);
    if (!scene) {
        memset(tags->used, true, length_of(tags->items) * sizeof *tags->used);
        return true;
    }
    const bool tagged = matches(tags, (candidate){entry->name, kt_scene_tags(scene)});
    kt_scene_destroy(scene);
    return tagged;
}

enum { NAMES, TAGS, EXCLUDED, FILTERS };

static bool passes(const filter filters[FILTERS], const kt_renderer *renderer,
                   const kt_entry *entry) {
    const candidate named = {entry->name, ""};
    return (length_of(filters[NAMES].items) == 0 || matches(&filters[NAMES], named)) &&
           (length_of(filters[TAGS].items) == 0 || is_tagged(&filters[TAGS], renderer, entry)) &&
           !matches(&filters[EXCLUDED], named);
}

static bool all_used(const filter *list, const char *folder, kt_error *error) {
    for (size_t i = 0; list->items && list->items[i]; i++) {
        if (!list->used[i]) {
            return KT_FAIL(error, "%s: no scene has the %s \"%s\"", folder,
                           list->by_tag ? "tag" : "name", list->items[i]);
        }
    }
    return true;
}

// Scenes are dealt out in turn, since neighbours cost about the same. Images without a scene go to
// the first shard and stay out of the fingerprint, so that they cannot move a scene.
static bool deal(const kt_listing *listing, const kt_renderer *renderer, const kt_suite_desc *desc,
                 const filter filters[FILTERS], kt_chosen *chosen, kt_error *error) {
    const kt_selection *selection = &desc->selection;
    uint32_t dealt = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const kt_entry *entry = &listing->entries[i];
        if (!passes(filters, renderer, entry)) {
            continue;
        }
        uint32_t turn = 0;
        if (entry->scene || desc->pairs) {
            chosen->fingerprint = XXH64(entry->name, strlen(entry->name), chosen->fingerprint);
            turn = dealt++;
        }
        if (selection->shards == 0 || turn % selection->shards == selection->shard - 1) {
            chosen->entries[chosen->count++] = entry;
        }
    }
    return all_used(&filters[NAMES], desc->folder, error) &&
           all_used(&filters[TAGS], desc->folder, error) &&
           (dealt > 0 || KT_FAIL(error, "%s: the filters leave no scene", desc->folder));
}

bool kt_listing_choose(const kt_listing *listing, const kt_renderer *renderer,
                       const kt_suite_desc *desc, kt_chosen *chosen, kt_error *error) {
    const kt_selection *selection = &desc->selection;
    const size_t names = length_of(selection->names), tags = length_of(selection->tags);
    bool *used = calloc(names + tags + length_of(selection->excluded) + 1, sizeof *used);
    *chosen = (kt_chosen){.entries = calloc(listing->count, sizeof(kt_entry *))};
    bool done = (used && chosen->entries) || KT_FAIL(error, "out of memory");
    if (done) {
        const filter filters[FILTERS] = {
            [NAMES] = {selection->names, used, false},
            [TAGS] = {selection->tags, used + names, true},
            [EXCLUDED] = {selection->excluded, used + names + tags, false}};
        done = deal(listing, renderer, desc, filters, chosen, error);
    }
    free(used);
    return done;
}
