/* A program that runs under ptrace, with probes in its code. For x86-64. */
#pragma once

#include "base/map.h"
#include "base/process.h"
#include "compiler/trace/probe.h"

#include <sched.h>

typedef struct {
    uint64_t address;
    void *owner; /* the caller's own */
    Probe probe; /* the caller sets its kind */
    bool is_set;
} TraceePoint;

typedef VEC(TraceePoint *) TraceePoints;

typedef struct {
    Process process;
    int memory;
    Map points;          /* by address */
    bool is_before_read; /* it has been moved back out of its first read, to be forked */
    Arena *arena;
} Tracee;

/* The registers that the tracer cares about, at a breakpoint. */
typedef struct {
    TraceePoint *point; /* NULL once the program has ended, or is about to */
    int signal;         /* the one that ends it; or 0 */
    uint64_t stack, result, flags, arguments[5];
} TraceeStop;

/* A file whose code is in the program's memory. */
typedef struct {
    const char *path;
    uint64_t start;
} TraceeMapping;

typedef VEC(TraceeMapping) TraceeMappings;

/* Runs the command until it first reads its standard input, by when it has loaded its libraries and plugins.
 * On success the caller calls tracee_finish. */
bool tracee_start(Tracee *tracee, const StringList *command, const Text *input, ProcessLimits limits,
                  Error *error);
/* Each line is "start-end permissions offset device inode path". */
StringList tracee_read_maps(const Tracee *tracee);
/* The program itself is among them. */
TraceeMappings tracee_mappings(const Tracee *tracee);
/* The points must be in order of address. One at an address that has a probe already is left out. */
void tracee_set_probes(Tracee *tracee, TraceePoints points);
/* The same for one point, which may have been set before. */
void tracee_set_probe(Tracee *tracee, TraceePoint *point);
void tracee_remove_probe(const Tracee *tracee, TraceePoint *point);

/* Each of these three lets the program go on to its next stop: at first; after a stop at a probe;
 * and from another address than the one at which it stopped. */
TraceeStop tracee_run(Tracee *tracee);
TraceeStop tracee_enter(Tracee *tracee, TraceePoint *point);
TraceeStop tracee_jump(Tracee *tracee, uint64_t address);

bool tracee_read_bytes(const Tracee *tracee, uint64_t address, void *bytes, size_t length);
bool tracee_write_bytes(const Tracee *tracee, uint64_t address, const void *bytes, size_t length);
uint64_t tracee_read(const Tracee *tracee, uint64_t address);
void tracee_write(const Tracee *tracee, uint64_t address, uint64_t word);
/* Kills the program if it still runs. */
ProcessResult tracee_finish(Tracee *tracee);

/* False if something has killed it. */
bool tracee_is_stopped(const Tracee *tracee);
/* For a tracee whose process has just been made. */
void tracee_open_memory(Tracee *tracee);
/* Leaves it to be reaped. */
void tracee_kill(const Tracee *tracee);

/* A tracer and its tracee take thousands of turns, and waking another processor for each takes longer than
 * the turn. So this keeps the tracer, and what it starts or forks, on one. It returns what to restore. */
cpu_set_t tracee_share_processor(void);
void tracee_restore_processors(const cpu_set_t *usual);
