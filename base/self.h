/* This process itself: its limits, its signals and its standard streams. */
#pragma once

#include <stdint.h>

/* Has the kernel end this process, with SIGPROF, once it has used so much more CPU time. 0 lifts the
 * limit. */
void self_limit_cpu_time(double seconds);

/* From now on SIGINT, SIGTERM and SIGHUP are only noted. self_interruption gives the last, or 0. */
void self_catch_interruptions(void);
int self_interruption(void);
void self_forget_interruption(void);

/* Opens /dev/null for each standard stream that is closed, so that no other file takes its place. */
void self_open_standard_streams(void);

/* 64 bits from the time and the process ID, so that no two runs are likely to get the same. */
uint64_t self_fresh_seed(void);
