// Paths from one file to another, which may have been written on another machine.
#include "base.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int kt_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

char *kt_path_beside(const char *file, const char *path) {
    int kept = path[0] == '/' ? 0 : kt_folder_length(file);
    size_t size = (size_t)kept + strlen(path) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s", kept, file, path);
    }
    return joined;
}

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void lower(const char *name, char lowered[NAME_MAX + 1]) {
    size_t i = 0;
    for (; name[i] && i < NAME_MAX; i++) {
        lowered[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    }
    lowered[i] = 0;
}

// Each name under its lower case. Among several the first in byte order wins, so that the order of
// the folder does not matter. NULL when out of memory.
static json_t *list(const char *path) {
    json_t *names = json_object();
    DIR *folder = opendir(path);
    for (const struct dirent *entry; names && folder && (entry = readdir(folder));) {
        char key[NAME_MAX + 1];
        lower(entry->d_name, key);
        const char *rival = kt_text_at(names, key);
        if ((!json_object_get(names, key) || strcmp(entry->d_name, rival) < 0) &&
            json_object_set_new_nocheck(names, key, json_string_nocheck(entry->d_name)) != 0) {
            json_decref(names);
            names = NULL;
        }
    }
    if (folder) {
        closedir(folder);
    }
    return names;
}

// A folder has many spellings, and one identity.
static const json_t *listing_of(kt_listings *listings, const char *path) {
    kt_file_id id;
    if (!kt_file_identify(path, &id)) {
        return NULL;
    }
    char key[40];
    snprintf(key, sizeof key, "%jx %jx", (uintmax_t)id.device, (uintmax_t)id.inode);
    listings->folders = listings->folders ? listings->folders : json_object();
    if (!json_object_get(listings->folders, key)) {
        listings->failed |= json_object_set_new(listings->folders, key, list(path)) != 0;
    }
    return json_object_get(listings->folders, key);
}

void kt_listings_forget(kt_listings *listings) {
    json_decref(listings->folders);
    *listings = (kt_listings){0};
}

// Respells `name`, the last part of `path`.
static bool respell(kt_listings *listings, char *path, char *name) {
    char first = *name, key[NAME_MAX + 1];
    lower(name, key);
    *name = 0;
    const json_t *names = listing_of(listings, name == path ? "." : path);
    *name = first;
    const char *spelled = json_string_value(json_object_get(names, key));
    if (spelled) {
        memcpy(name, spelled, strlen(spelled));
    }
    return spelled != NULL;
}

static bool find_in_any_case(kt_listings *listings, char *path) {
    if (is_file(path)) {
        return true;
    }
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = 0;
        bool found = exists(path) || respell(listings, path, name);
        *end = separator;
        if (!found) {
            return false;
        }
        name = end;
    }
    return is_file(path);
}

static bool find_beside(kt_listings *listings, const char *file, const char *name,
                        char found[KT_PATH_BYTES]) {
    const int kept = name[0] == '/' ? 0 : kt_folder_length(file);
    return snprintf(found, KT_PATH_BYTES, "%.*s%s", kept, file, name) < KT_PATH_BYTES &&
           find_in_any_case(listings, found);
}

static void unescape(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (in[0] == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = 0;
}

// Tries "C:/art/maps/a.png", then "art/maps/a.png", "maps/a.png" and "a.png".
static bool find_tail(kt_listings *listings, const char *file, const char *name,
                      char found[KT_PATH_BYTES]) {
    while (!find_beside(listings, file, name, found)) {
        name = strchr(name, '/');
        if (!name) {
            return false;
        }
        name += strspn(name, "/");
    }
    return true;
}

static bool turn_slashes(const char *written, char name[KT_PATH_BYTES]) {
    if (snprintf(name, KT_PATH_BYTES, "%s", written) >= KT_PATH_BYTES) {
        return false;
    }
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

char *kt_path_meant(kt_listings *listings, const char *file, const char *written) {
    char name[KT_PATH_BYTES], found[KT_PATH_BYTES];
    char *exact = kt_path_beside(file, written);
    if (!exact || exists(exact)) {
        return exact;
    }
    const bool mended = turn_slashes(written, name) && find_beside(listings, file, name, found);
    if (!mended && !listings->failed) {
        return exact;
    }
    free(exact);
    return mended ? strdup(found) : NULL;
}

static bool locate(kt_listings *listings, const char *file, const char *written,
                   char found[KT_PATH_BYTES]) {
    char name[KT_PATH_BYTES], unescaped[KT_PATH_BYTES];
    if (!turn_slashes(written, name)) {
        return false;
    }
    memcpy(unescaped, name, strlen(name) + 1);
    unescape(unescaped);
    return find_beside(listings, file, name, found) ||
           find_tail(listings, file, unescaped, found) || find_tail(listings, file, name, found);
}

bool kt_path_locate(kt_listings *listings, const char *file, const char *written,
                    char found[KT_PATH_BYTES]) {
    KT_STANDARD_MODE;
    if (locate(listings, file, written, found)) {
        return true;
    }
    // Windows programs write names in their own code page, and editors leave blanks after them.
    kt_bytes bytes = {(uint8_t *)written, strlen(written)};
    while (bytes.size > 0 && strchr(" \t\r", written[bytes.size - 1])) {
        bytes.size--;
    }
    char name[KT_PATH_BYTES];
    return (kt_text_convert("UTF-8", bytes, name, sizeof name) ||
            kt_text_convert("CP1252", bytes, name, sizeof name)) &&
           strcmp(name, written) != 0 && locate(listings, file, name, found);
}
