// A hash table of what the scene has loaded, and the lists of files behind it.
#include "stage.h"

#include <stdlib.h>

static void insert(kt_resources *resources, kt_resource *resource) {
    kt_resource **bucket = &resources->buckets[resource->key.low64 % resources->bucket_count];
    resource->next = *bucket;
    *bucket = resource;
}

static bool grow(kt_resources *resources) {
    kt_resource **old = resources->buckets;
    const uint32_t old_count = resources->bucket_count, count = old_count * 2 + 64;
    kt_resource **buckets = calloc(count, sizeof(kt_resource *));
    if (!buckets) {
        return false;
    }
    resources->buckets = buckets;
    resources->bucket_count = count;
    for (uint32_t i = 0; i < old_count; i++) {
        for (kt_resource *resource = old[i], *next; resource; resource = next) {
            next = resource->next;
            insert(resources, resource);
        }
    }
    free(old);
    return true;
}

static kt_resource *find_or_add(kt_resources *resources, kt_digest key) {
    if (resources->count >= resources->bucket_count && !grow(resources)) {
        return NULL;
    }
    kt_resource *resource = resources->buckets[key.low64 % resources->bucket_count];
    while (resource && !XXH128_isEqual(resource->key, key)) {
        resource = resource->next;
    }
    if (!resource && (resource = malloc(sizeof *resource))) {
        *resource = (kt_resource){.key = key, .build = resources->build - 1};
        insert(resources, resource);
        resources->count++;
    }
    return resource;
}

void kt_resources_begin(kt_resources *resources) {
    resources->build++;
    kt_listings_forget(&resources->listings);
    resources->used.count = resources->files.count = resources->missing.count = 0;
    resources->ignored.count = resources->ignored_names.count = 0;
    resources->order = (kt_digest){0};
}

kt_resource *kt_resources_use(kt_resources *resources, kt_digest key, kt_error *error) {
    kt_resource *resource = find_or_add(resources, key);
    if (!resource) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    if (resource->build != resources->build) {
        resource->ordinal = resources->used.count;
        kt_resource **slot = KT_PUSH(&resources->used, kt_resource *, error);
        if (!slot) {
            return NULL;
        }
        *slot = resource;
        resource->build = resources->build;
    }
    resources->order = kt_digest_add_numbers(resources->order, &resource->ordinal, 4, 4);
    return resource;
}

void kt_resources_rewind(kt_resources *resources, const kt_resources *earlier) {
    kt_resource **used = resources->used.items;
    while (resources->used.count > earlier->used.count) {
        used[--resources->used.count]->build--;
    }
    resources->order = earlier->order;
}

static void free_unused(kt_resources *resources) {
    for (uint32_t i = 0; i < resources->bucket_count; i++) {
        for (kt_resource **link = &resources->buckets[i]; *link;) {
            kt_resource *resource = *link;
            if (resource->build == resources->build) {
                link = &resource->next;
                continue;
            }
            *link = resource->next;
            resources->count--;
            kt_model_free(resource->model);
            kt_mesh_release(resource->mesh);
            kt_texture_release(resource->texture);
            free(resource->path);
            free(resource->fault);
            free(resource);
        }
    }
}

static bool append(kt_array *list, char *const *texts, uint32_t count, kt_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        const char **slot = KT_PUSH(list, const char *, error);
        if (!slot) {
            return false;
        }
        *slot = texts[i];
    }
    return true;
}

bool kt_resources_end(kt_resources *resources, kt_error *error) {
    free_unused(resources);
    kt_resource *const *used = resources->used.items;
    kt_array *files = &resources->files, *missing = &resources->missing;
    kt_array *ignored = &resources->ignored, *names = &resources->ignored_names;
    bool listed = true;
    for (uint32_t i = 0; listed && i < resources->used.count; i++) {
        const kt_model *model = used[i]->fault ? NULL : used[i]->model;
        listed = model ? append(files, model->files, model->file_count, error) &&
                             append(missing, model->missing, model->missing_count, error) &&
                             append(ignored, &model->ignored, model->ignored ? 1 : 0, error) &&
                             append(names, model->ignored_names, model->ignored_count, error)
                       : append(files, &used[i]->path, used[i]->path ? 1 : 0, error);
    }
    char *const end = NULL;
    if (listed && append(files, &end, 1, error) && append(missing, &end, 1, error) &&
        append(ignored, &end, 1, error) && append(names, &end, 1, error)) {
        return true;
    }
    files->count = missing->count = ignored->count = names->count = 0;
    return false;
}

void kt_resources_free(kt_resources *resources) {
    kt_resources_begin(resources);
    free_unused(resources);
    free(resources->buckets);
    free(resources->used.items);
    free(resources->files.items);
    free(resources->missing.items);
    free(resources->ignored.items);
    free(resources->ignored_names.items);
}

static const char *const *list_or_nothing(const kt_array *list) {
    static const char *const nothing[] = {NULL};
    return list && list->count ? list->items : nothing;
}

const char *const *kt_scene_missing(const kt_scene *scene) {
    return list_or_nothing(scene->stage ? &scene->stage->resources.missing : NULL);
}

const char *const *kt_scene_ignored(const kt_scene *scene) {
    return list_or_nothing(scene->stage ? &scene->stage->resources.ignored : NULL);
}

const char *const *kt_scene_ignored_names(const kt_scene *scene) {
    return list_or_nothing(scene->stage ? &scene->stage->resources.ignored_names : NULL);
}

const char *const *kt_scene_files(const kt_scene *scene) {
    return list_or_nothing(scene->stage ? &scene->stage->resources.files : NULL);
}
