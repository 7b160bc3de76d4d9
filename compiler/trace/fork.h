/* Copies of a tracee that is stopped before its first read. */
#pragma once

#include "compiler/trace/ptrace.h"
#include "compiler/trace/tracee.h"

/* Makes a copy, with the same streams, of a tracee that has only been started. The copy is ended after so
 * much CPU time. */
bool tracee_fork(Tracee *tracee, double seconds, Tracee *fork, Arena *arena);
/* `stop` is its last. A signal is not delivered, since LLVM's handler would take long over the stack. */
ProcessResult tracee_finish_fork(Tracee *fork, TraceeStop stop);

/* Has a tracee that is about to read make another system call first. Returns its result. */
long tracee_call_instead(const Tracee *tracee, const Registers *before_read, unsigned number, uint64_t first,
                         uint64_t second);
/* Has such a tracee ended after so much CPU time. */
bool tracee_limit_time(const Tracee *tracee, const Registers *before_read, double seconds);
/* Fills in how a fork has ended, if that was by a signal, and takes what it has printed. */
void tracee_take_result(const Tracee *fork, int signal, ProcessResult *result);
