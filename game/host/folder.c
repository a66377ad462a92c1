// The folder that saved games and edited levels go to.
#include "host.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool kt_host_data_file(const kt_host *host, const char *name, char path[KT_PATH_BYTES]) {
    const bool named = host->data_folder[0] && snprintf(path, KT_PATH_BYTES, "%s/%s",
                                                        host->data_folder, name) < KT_PATH_BYTES;
    if (!named) {
        path[0] = '\0';
    }
    return named;
}

bool kt_host_has_saved_game(const kt_host *host) {
    return access(host->save_path, F_OK) == 0;
}

const char *kt_host_data_folder(kt_host *host, kt_error *error) {
    char path[KT_PATH_BYTES];
    if (!kt_host_data_file(host, "", path)) {
        kt_error_set(error, "there is no folder to save in; set HOME or XDG_DATA_HOME");
        return NULL;
    }
    return kt_make_parents(path, error) ? host->data_folder : NULL;
}

const char *kt_host_path(const kt_host *host, const char *path, bool writing,
                         char room[KT_PATH_BYTES]) {
    if (!host->replaying) {
        return path;
    }
    kt_host_data_file(host, kt_base_name(path), room);
    return writing || access(room, F_OK) == 0 ? room : path;
}

bool kt_host_make_temporary_folder(kt_host *host, kt_error *error) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(host->data_folder, KT_PATH_BYTES, "%s/karat-replay-XXXXXX",
                   parent && *parent ? parent : "/tmp");
    host->replaying = mkdtemp(host->data_folder) != NULL;
    return host->replaying ||
           KT_FAIL(error, "%.800s: cannot make the folder: %s", host->data_folder, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void kt_host_remove_temporary_folder(const kt_host *host) {
    if (host->replaying) {
        (void)nftw(host->data_folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
}
