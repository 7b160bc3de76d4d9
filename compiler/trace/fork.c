/* Forking a tracee. It is made to call `clone` in the place of its first read. */
#include "compiler/trace/fork.h"

#include <math.h>
#include <sys/time.h>

/* Cancels the read, and leaves the tracee about to ask for it again. */
static void leave_read(Tracee *tracee) {
    enum { SYSTEM_CALL_BYTES = 2 };
    Registers registers = ptrace_registers(&tracee->process);
    registers.orig_rax = ~0ULL;
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)&registers);
    ptrace_resume(&tracee->process, PTRACE_SYSCALL);
    registers.rip -= SYSTEM_CALL_BYTES;
    registers.rax = SYS_read;
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)&registers);
    tracee->is_before_read = true;
}

long tracee_call_instead(const Tracee *tracee, const Registers *before_read, unsigned number, uint64_t first,
                         uint64_t second) {
    Registers registers = *before_read;
    registers.rax = number;
    registers.rdi = first;
    registers.rsi = second;
    registers.rdx = 0;
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)&registers);
    bool is_made = true;
    for (unsigned stops = 0; stops < 2 && is_made; stops++) /* one on the way in, and one on the way out */
        is_made = ptrace_resume(&tracee->process, PTRACE_SYSCALL) == SYSTEM_CALL_STOP;
    long result = is_made ? (long)ptrace_registers(&tracee->process).rax : -1;
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)before_read);
    return result;
}

static bool set_timer(const Tracee *tracee, const Registers *before_read, unsigned which, double seconds) {
    enum { BELOW_RED_ZONE = 256 };
    struct itimerval timer = {.it_value = {(time_t)seconds, (suseconds_t)(1e6 * (seconds - floor(seconds)))}};
    uint64_t address = before_read->rsp - BELOW_RED_ZONE;
    return tracee_write_bytes(tracee, address, &timer, sizeof timer) &&
           tracee_call_instead(tracee, before_read, SYS_setitimer, which, address) == 0;
}

bool tracee_limit_time(const Tracee *tracee, const Registers *before_read, double seconds) {
    enum { SECONDS_OF_WAITING = 60 };
    return set_timer(tracee, before_read, ITIMER_PROF, seconds) &&
           set_timer(tracee, before_read, ITIMER_REAL, seconds + (double)SECONDS_OF_WAITING);
}

/* The copy becomes our own child, so that we reap it, and its time counts as ours. */
bool tracee_fork(Tracee *tracee, double seconds, Tracee *fork, Arena *arena) {
    if (!tracee->is_before_read)
        leave_read(tracee);
    ptrace_give_own_processors(&tracee->process);
    Registers before_read = ptrace_registers(&tracee->process);
    long id = tracee_call_instead(tracee, &before_read, SYS_clone, CLONE_PARENT | CLONE_PTRACE | SIGCHLD, 0);
    if (id <= 0)
        return false;
    *fork = (Tracee){tracee->process, .memory = -1, .arena = arena};
    fork->process.id = (pid_t)id;
    if (ptrace_wait_for_stop(&fork->process) == SIGSTOP)
        tracee_open_memory(fork);
    if (fork->memory >= 0 && tracee_limit_time(fork, &before_read, seconds))
        return true;
    tracee_finish_fork(fork, (TraceeStop){0});
    return false;
}

void tracee_take_result(const Tracee *fork, int signal, ProcessResult *result) {
    if (signal) {
        result->end = signal == SIGPROF || signal == SIGALRM ? PROCESS_TIMED_OUT : PROCESS_SIGNALLED;
        result->code = signal;
    }
    if (process_succeeded(result))
        process_take_captured(fork->process.streams[STDOUT_FILENO], &result->output);
    if (result->end != PROCESS_TIMED_OUT)
        process_take_captured(fork->process.streams[STDERR_FILENO], &result->errors);
}

ProcessResult tracee_finish_fork(Tracee *fork, TraceeStop stop) {
    ProcessResult result = {.output = {.arena = fork->arena}, .errors = {.arena = fork->arena}};
    tracee_kill(fork);
    process_reap(fork->process.id, &result);
    tracee_take_result(fork, stop.signal, &result);
    return result;
}
