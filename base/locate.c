// Paths from one file to another, which may have been written on another machine.
#include "base.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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

// Respells `name`, the last part of `path`. Among several matches the first in byte order wins,
// so that the order of the folder does not matter.
static bool respell(char *path, char *name) {
    char first = *name;
    *name = 0;
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    if (!folder) {
        return false;
    }
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, name) == 0 && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    }
    closedir(folder);
    return found;
}

static bool find_in_any_case(char *path) {
    if (is_file(path)) {
        return true;
    }
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/");
        char separator = *end;
        *end = 0;
        bool found = exists(path) || respell(path, name);
        *end = separator;
        if (!found) {
            return false;
        }
        name = end;
    }
    return is_file(path);
}

static bool find_beside(const char *file, const char *name, char found[KT_PATH_BYTES]) {
    const int kept = name[0] == '/' ? 0 : kt_folder_length(file);
    return snprintf(found, KT_PATH_BYTES, "%.*s%s", kept, file, name) < KT_PATH_BYTES &&
           find_in_any_case(found);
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
static bool find_tail(const char *file, const char *name, char found[KT_PATH_BYTES]) {
    while (!find_beside(file, name, found)) {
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

char *kt_path_meant(const char *file, const char *written) {
    char name[KT_PATH_BYTES], found[KT_PATH_BYTES];
    char *exact = kt_path_beside(file, written);
    if (!exact || exists(exact) || !turn_slashes(written, name) ||
        !find_beside(file, name, found)) {
        return exact;
    }
    free(exact);
    return strdup(found);
}

static bool locate(const char *file, const char *written, char found[KT_PATH_BYTES]) {
    char name[KT_PATH_BYTES], unescaped[KT_PATH_BYTES];
    if (!turn_slashes(written, name)) {
        return false;
    }
    memcpy(unescaped, name, strlen(name) + 1);
    unescape(unescaped);
    return find_beside(file, name, found) || find_tail(file, unescaped, found) ||
           find_tail(file, name, found);
}

bool kt_path_locate(const char *file, const char *written, char found[KT_PATH_BYTES]) {
    KT_STANDARD_MODE;
    if (locate(file, written, found)) {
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
           strcmp(name, written) != 0 && locate(file, name, found);
}
