// How many threads are worth starting.
#ifndef KT_RASTER_CORES_H
#define KT_RASTER_CORES_H

#include <stdint.h>

// From 1 to KT_MAX_THREADS.
uint32_t kt_usable_cores(void);

// The tightest CPU quota of a process's control groups and their parents, rounded up to whole
// cores, and at most KT_MAX_THREADS. `groups` is its /proc/self/cgroup, and `mount` /sys/fs/cgroup.
uint32_t kt_quota_cores(const char *groups, const char *mount);

#endif
