/* The requests of ptrace, for a process that we trace. */
#pragma once

#include "base/process.h"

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

static inline long ptrace_request(const Process *process, long what, uintptr_t data) {
    return syscall(SYS_ptrace, what, (long)process->id, 0L, data);
}

static inline Registers ptrace_registers(const Process *process) {
    Registers registers = {0};
    ptrace_request(process, PTRACE_GETREGS, (uintptr_t)&registers);
    return registers;
}

/* The signal that has stopped it; 0 if it has ended. It is left for process_finish to reap. */
int ptrace_wait_for_stop(const Process *process);
/* `how` is a request of ptrace. Returns as ptrace_wait_for_stop does. */
int ptrace_resume(const Process *process, long how);
/* Lets it run on the processors that we may run on. */
void ptrace_give_own_processors(const Process *process);
