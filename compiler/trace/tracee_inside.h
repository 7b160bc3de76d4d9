/* What the files that drive a tracee through ptrace share. */
#pragma once

#include "compiler/trace/tracee.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <unistd.h>

enum { SYSTEM_CALL_STOP = SIGTRAP | 0x80, EXEC_STOP = SIGTRAP | (PTRACE_EVENT_EXEC << 8) };

#ifdef __x86_64__
typedef struct user_regs_struct Registers;
#else /* tracee_start refuses, so these are never read */
typedef struct {
    unsigned long long rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15, rip,
        orig_rax, eflags;
} Registers;
#define PTRACE_GETREGS PTRACE_GETREGSET
#define PTRACE_SETREGS PTRACE_SETREGSET
#endif

static inline long request(const Tracee *tracee, long what, uintptr_t data) {
    return syscall(SYS_ptrace, what, (long)tracee->process.id, 0L, data);
}

static inline Registers registers_of(const Tracee *tracee) {
    Registers registers = {0};
    request(tracee, PTRACE_GETREGS, (uintptr_t)&registers);
    return registers;
}

/* tracee.c */
/* The signal that has stopped it; 0 if it has ended. It is left for process_finish to reap. */
int tracee_wait_for_stop(const Tracee *tracee);
/* `how` is a request of ptrace. Returns as tracee_wait_for_stop does. */
int tracee_resume(const Tracee *tracee, long how);
void tracee_give_own_processors(const Tracee *tracee);
void tracee_open_memory(Tracee *tracee);
bool tracee_write_bytes(const Tracee *tracee, uint64_t address, const void *bytes, size_t length);
/* Each line is "start-end permissions offset device inode path". */
StringList tracee_read_maps(const Tracee *tracee);
void tracee_kill(const Tracee *tracee);

/* fork.c */
/* Has a tracee that is about to read make another system call first. Returns its result. */
long tracee_call_instead(const Tracee *tracee, const Registers *before_read, unsigned number, uint64_t first,
                         uint64_t second);
/* Has such a tracee ended after so much CPU time. */
bool tracee_limit_time(const Tracee *tracee, const Registers *before_read, double seconds);
/* Fills in how a fork has ended, if that was by a signal, and takes what it has printed. */
void tracee_take_result(const Tracee *fork, int signal, ProcessResult *result);
