// The folder of built shaders. Code is loaded from it, so nobody else may write there. Whatever
// enters it is made in a scratch folder and then renamed, so concurrent runs need no lock.
#include "base/base.h"
#include "plugin.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *path, *name;
    const unsigned char *text;
} headers[] = {
#include "headers.inc"
};

enum { HEADER_COUNT = sizeof headers / sizeof *headers };

const char *kt_shader_source(const char *path) {
    for (size_t i = 0; i < HEADER_COUNT; i++) {
        if (strcmp(headers[i].path, path) == 0) {
            return (const char *)headers[i].text;
        }
    }
    return NULL;
}

kt_path kt_path_in(const char *folder, const char *name, const char *suffix) {
    kt_path path;
    const int length = snprintf(path.text, sizeof path.text, "%s/%s%s", folder, name, suffix);
    return folder[0] && length > 0 && length < KT_PATH_BYTES ? path : (kt_path){""};
}

kt_cache_key kt_cache_key_add(kt_cache_key key, const char *text) {
    const XXH128_hash_t hash =
        XXH3_128bits_withSeed(text, strlen(text), XXH3_64bits(key.text, strlen(key.text)));
    (void)snprintf(key.text, sizeof key.text, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return key;
}

static kt_cache_key add_file(kt_cache_key key, const char *path) {
    kt_bytes bytes;
    if (!kt_file_read(path, KT_MAX_SOURCE_BYTES, &bytes, NULL)) {
        return kt_cache_key_add(key, "\r"); // which no file's text can be
    }
    size_t kept = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        const uint8_t byte = bytes.data[i];
        bytes.data[kept] = byte == '\r' ? '\n' : byte ? byte : ' ';
        kept += byte != '\r' || bytes.data[i + 1] != '\n';
    }
    bytes.data[kept] = '\0';
    key = kt_cache_key_add(key, (const char *)bytes.data);
    free(bytes.data);
    return key;
}

bool kt_next_path(const char **lines, kt_path *path) {
    const char *end = strchr(*lines, '\n');
    if (end) {
        (void)snprintf(path->text, sizeof path->text, "%.*s", (int)(end - *lines), *lines);
        *lines = end + 1;
    }
    return end != NULL;
}

kt_cache_key kt_cache_key_of_files(const char *lines) {
    kt_cache_key key = {""};
    for (kt_path path; kt_next_path(&lines, &path);) {
        key = add_file(key, path.text);
    }
    return key;
}

static bool find_cache(kt_path *cache, kt_error *error) {
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    *cache = base && base[0] == '/' ? kt_path_in(base, "karat-shaders", "")
                                    : kt_path_in(home ? home : "", ".cache/karat-shaders", "");
    if (cache->text[0] != '/') {
        return KT_FAIL(error, "built shaders need a folder: set HOME or XDG_CACHE_HOME");
    }
    struct stat status;
    if (!kt_path_make_folders(cache->text, error)) {
        return false;
    }
    if ((mkdir(cache->text, 0700) != 0 && errno != EEXIST) || stat(cache->text, &status) != 0) {
        return KT_FAIL(error, "cannot make %s: %s; XDG_CACHE_HOME chooses another place",
                       cache->text, strerror(errno));
    }
    return (S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & 077)) ||
           KT_FAIL(error,
                   "%s holds code that Karat runs, so it must be a folder of yours with "
                   "mode 700",
                   cache->text);
}

bool kt_cache_holds(const kt_path *entry) {
    return utimensat(AT_FDCWD, entry->text, NULL, 0) == 0;
}

static bool unpack_headers(kt_shader_build *build, kt_error *error) {
    kt_cache_key key = {""};
    for (size_t i = 0; i < HEADER_COUNT; i++) {
        key =
            kt_cache_key_add(kt_cache_key_add(key, headers[i].name), (const char *)headers[i].text);
    }
    build->headers = kt_path_in(build->cache.text, key.text, ".include");
    if (kt_cache_holds(&build->headers)) {
        return true;
    }
    const kt_path fresh = kt_path_in(build->scratch.text, "include", "");
    for (size_t i = 0; i < HEADER_COUNT; i++) {
        const kt_path path = kt_path_in(fresh.text, headers[i].name, "");
        const char *text = (const char *)headers[i].text;
        if (!kt_path_make_folders(path.text, error) ||
            !kt_file_write(path.text, text, strlen(text), error)) {
            return false;
        }
    }
    return rename(fresh.text, build->headers.text) == 0 || errno == ENOTEMPTY || errno == EEXIST ||
           KT_FAIL(error, "cannot make %s: %s", build->headers.text, strerror(errno));
}

bool kt_cache_open(kt_shader_build *build, kt_error *error) {
    if (!find_cache(&build->cache, error)) {
        return false;
    }
    kt_path scratch = kt_path_in(build->cache.text, "building-XXXXXX", "");
    if (!mkdtemp(scratch.text)) {
        return KT_FAIL(error, "cannot write in %s: %s", build->cache.text, strerror(errno));
    }
    build->scratch = scratch;
    build->sweeper = kt_sweeper_start(scratch.text);
    return unpack_headers(build, error);
}

void kt_cache_close(const kt_shader_build *build) {
    if (build->scratch.text[0]) {
        kt_sweeper_finish(build->sweeper, build->scratch.text);
    }
}
