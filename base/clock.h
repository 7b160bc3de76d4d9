/* Time, in seconds. */
#pragma once

#include "base/suspension.h"

#include <time.h>

static inline double clock_read(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

/* Since some fixed moment that all processes share. It stands still while the command is suspended. */
static inline double clock_now(void) {
    return clock_read(CLOCK_MONOTONIC) - suspension_seconds();
}

/* A signal cuts the sleep short. */
static inline void clock_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
