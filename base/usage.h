/* What a running process uses, as the kernel tells it in /proc. Each figure is 0 for a process that is
 * gone. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

typedef VEC(pid_t) ProcessIds;

ProcessIds usage_children(pid_t process, Arena *arena);
/* How much of the process is resident in memory. */
uint64_t usage_megabytes(pid_t process);
/* The same, together with all its descendants. */
uint64_t usage_megabytes_of_tree(pid_t process);
/* For how long the process has been ready to run, with no processor to run on. */
double usage_seconds_kept_waiting(pid_t process);
/* The CPU time of this process, and of the children that it has waited for. */
double usage_own_cpu_seconds(void);
