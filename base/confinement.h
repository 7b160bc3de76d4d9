/* The kernel's rules for one process that is not trusted. The parent prepares them, and the child takes them
 * on just before it starts its program. Only the sandbox uses this. */
#pragma once

#include "base/error.h"

#include <linux/filter.h>

typedef struct {
    int ruleset;              /* Landlock's, on files */
    struct sock_fprog filter; /* seccomp's, on system calls */
} Confinement;

/* The process can read the `readable` files and directories, of which some may be missing, and make files in
 * `writable` unless that is NULL. False if the kernel cannot confine it. On success the caller frees it. */
bool confinement_prepare(Confinement *confinement, StringList readable, const char *writable, Error *error);
/* It only makes system calls, so a child can call it for a file of its own in /proc. */
void confinement_allow_reading(const Confinement *confinement, const char *path);
void confinement_free(const Confinement *confinement);
/* It makes nothing but system calls, so it is safe after vfork. On failure errno says why. */
bool confinement_enter(const Confinement *confinement);
