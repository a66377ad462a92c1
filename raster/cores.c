// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for sched_getaffinity()
#define _GNU_SOURCE 1

#include "cores.h"

#include <karat/raster.h>

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_BYTES = 4096 };

static long long fewer(long long a, long long b) {
    return a < b ? a : b;
}

// The first or second word of a group's file. 0 when that is absent or no number, as "max" is.
static long long number_in(const char *folder, const char *name, bool second) {
    char path[PATH_BYTES + 32], text[64] = "";
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) {
        return 0;
    }
    const bool read = fgets(text, sizeof text, file) != NULL;
    (void)fclose(file);
    return read ? strtoll(text + (second ? strcspn(text, " ") : 0), NULL, 10) : 0;
}

static long long group_cores(const char *folder, bool unified) {
    const long long quota = number_in(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", false);
    if (quota <= 0) {
        return KT_MAX_THREADS;
    }
    const long long period = number_in(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return period > 0 ? (quota - 1) / period + 1 : KT_MAX_THREADS;
}

// A container may know its group by the host's path, yet have that group mounted at the top. The
// walk up finds it there.
static long long branch_cores(const char *mount, const char *group, bool unified) {
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%s%s%s/", mount, unified ? "" : "/cpu", group);
    long long cores = KT_MAX_THREADS;
    for (char *slash; (slash = strrchr(folder, '/')) && slash >= folder + strlen(mount);) {
        *slash = '\0';
        cores = fewer(cores, group_cores(folder, unified));
    }
    return cores;
}

static bool lists_cpu(const char *controllers) {
    char list[128];
    (void)snprintf(list, sizeof list, ",%.120s,", controllers);
    return strstr(list, ",cpu,") != NULL;
}

uint32_t kt_quota_cores(const char *groups, const char *mount) {
    long long cores = KT_MAX_THREADS;
    FILE *file = fopen(groups, "r");
    // Each line is NUMBER:CONTROLLERS:PATH. The unified hierarchy names no controller.
    for (char line[PATH_BYTES / 2]; file && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (group) {
            *group++ = '\0';
            if (!*controllers || lists_cpu(controllers)) {
                cores = fewer(cores, branch_cores(mount, group, !*controllers));
            }
        }
    }
    if (file) {
        (void)fclose(file);
    }
    return (uint32_t)cores;
}

static long long machine_cores(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return fewer(known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN),
                 kt_quota_cores("/proc/self/cgroup", "/sys/fs/cgroup"));
#elif defined(_WIN32)
    return pthread_num_processors_np();
#elif defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return 1;
#else
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

uint32_t kt_usable_cores(void) {
    const long long cores = machine_cores();
    return cores < 1 ? 1 : (uint32_t)fewer(cores, KT_MAX_THREADS);
}
