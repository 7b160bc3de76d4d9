/* Most probes that stay are on the entry of a function, and nearly every function begins by pushing a
 * register. We do that push for it, so the probe can stay where it is; any other instruction is stepped over.
 */
#include "compiler/trace/tracee.h"

#include "base/file.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PUSH = 0x50, HIGH_REGISTERS = 0x41, SPAN_BYTES = 1 << 18, GAP_BYTES = 1 << 12 };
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

static long request(const Tracee *tracee, long what, uintptr_t data) {
    return syscall(SYS_ptrace, what, (long)tracee->process.id, 0L, data);
}

static Registers registers_of(const Tracee *tracee) {
    Registers registers = {0};
    request(tracee, PTRACE_GETREGS, (uintptr_t)&registers);
    return registers;
}

/* The signal that has stopped it; 0 if it has ended. It is left for process_finish to reap. */
static int wait_for_stop(const Tracee *tracee) {
    siginfo_t info = {0};
    while (waitid(P_PID, (id_t)tracee->process.id, &info, WEXITED | WNOWAIT) != 0)
        if (errno != EINTR)
            return 0;
    return info.si_code == CLD_TRAPPED ? info.si_status : 0;
}

/* Job control must not end the trace. */
static int resume(const Tracee *tracee, long how) {
    int stop = 0;
    do {
        request(tracee, how, 0);
        stop = wait_for_stop(tracee);
    } while (stop == SIGSTOP || stop == SIGCONT || stop == SIGCHLD || stop == EXEC_STOP);
    return stop;
}

static void give_own_processors(const Tracee *tracee) {
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof processors, &processors) == 0)
        sched_setaffinity(tracee->process.id, sizeof processors, &processors);
}

/* Some builds of LLVM make thousands of system calls as they start, and each stop is far cheaper if the two
 * processes share a processor. */
static bool run_to_input(const Tracee *tracee) {
    if (wait_for_stop(tracee) != SIGTRAP ||
        request(tracee, PTRACE_SETOPTIONS, PTRACE_O_EXITKILL | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC) !=
            0)
        return false;
    cpu_set_t usual = tracee_share_processor();
    give_own_processors(tracee);
    bool reads_input = false;
    while (!reads_input && resume(tracee, PTRACE_SYSCALL) == SYSTEM_CALL_STOP) {
        Registers registers = registers_of(tracee);
        reads_input = registers.orig_rax == SYS_read && registers.rdi == STDIN_FILENO;
    }
    tracee_restore_processors(&usual);
    give_own_processors(tracee);
    return reads_input;
}

static void open_memory(Tracee *tracee) {
    tracee->memory =
        open(string_format(tracee->arena, "/proc/%d/mem", tracee->process.id), O_RDWR | O_CLOEXEC);
}

bool tracee_start(Tracee *tracee, const StringList *command, const Text *input, ProcessLimits limits,
                  Error *error) {
#ifndef __x86_64__
    return FAIL(error, "tracing needs an x86-64 processor");
#endif
    enum { ATTEMPTS = 3 }; /* something else may kill it as it starts */
    limits.is_traced = true;
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        *tracee = (Tracee){.memory = -1, .arena = error->arena};
        if (!process_start(&tracee->process, command, input, limits, error))
            return false;
        if (run_to_input(tracee))
            open_memory(tracee);
        if (tracee->memory >= 0)
            return true;
        tracee_finish(tracee);
    }
    return FAIL(error, "%s could not be traced; this system may forbid ptrace", command->items[0]);
}

/* A line is "start-end permissions offset device inode path". */
TraceeMappings tracee_mappings(const Tracee *tracee) {
    Arena *arena = tracee->arena;
    Text maps = {.arena = arena};
    file_read(string_format(arena, "/proc/%d/maps", tracee->process.id), &maps, &(Error){.arena = arena});
    StringList lines = string_split(arena, text_string(&maps), "\n");
    TraceeMappings mappings = {0};
    TraceeMapping latest = {.path = ""};
    for (size_t i = 0; i < lines.count; i++) {
        const char *path = strchr(lines.items[i], '/');
        if (path && strcmp(path, latest.path) != 0)
            latest = (TraceeMapping){path, strtoull(lines.items[i], NULL, 16)};
        if (path && strstr(lines.items[i], " r-xp "))
            VEC_PUSH(arena, &mappings, latest);
    }
    return mappings;
}

static bool write_bytes(const Tracee *tracee, uint64_t address, const void *bytes, size_t length) {
    return pwrite(tracee->memory, bytes, length, (off_t)address) == (ssize_t)length;
}

/* Neighbours are read and written together. Each page that is written gets copied, so gaps are left out. */
void tracee_set_probes(Tracee *tracee, TraceePoints points) {
    static uint8_t code[SPAN_BYTES + PROBE_BYTES];
    for (size_t first = 0, end = 0; first < points.count; first = end) {
        uint64_t start = points.items[first]->address;
        while (end < points.count && points.items[end]->address - start < SPAN_BYTES &&
               (end == first || points.items[end]->address - points.items[end - 1]->address < GAP_BYTES))
            end++;
        size_t length = points.items[end - 1]->address - start + PROBE_BYTES;
        if (!tracee_read_bytes(tracee, start, code, length))
            continue;
        for (size_t i = first; i < end; i++) {
            TraceePoint *point = points.items[i];
            assert(point->address >= start && point->address - start + PROBE_BYTES <= length);
            if (map_get(&tracee->points, point->address))
                continue;
            point->probe = probe_for(point->probe.kind, code + (point->address - start));
            probe_set(&point->probe, code + (point->address - start));
            point->is_set = true;
            map_put(&tracee->points, tracee->arena, point->address, point);
        }
        write_bytes(tracee, start, code, length);
    }
}

void tracee_set_probe(Tracee *tracee, TraceePoint *point) {
    uint8_t code[PROBE_BYTES];
    if (!tracee_read_bytes(tracee, point->address, code, sizeof code))
        return;
    point->probe = probe_for(point->probe.kind, code);
    probe_set(&point->probe, code);
    point->is_set = write_bytes(tracee, point->address, code, sizeof code);
    map_put(&tracee->points, tracee->arena, point->address, point);
}

void tracee_remove_probe(const Tracee *tracee, TraceePoint *point) {
    write_bytes(tracee, point->address, point->probe.original, probe_traps(&point->probe) ? 1 : PROBE_BYTES);
    point->is_set = false;
}

bool tracee_read_bytes(const Tracee *tracee, uint64_t address, void *bytes, size_t length) {
    return pread(tracee->memory, bytes, length, (off_t)address) == (ssize_t)length;
}

uint64_t tracee_read(const Tracee *tracee, uint64_t address) {
    uint64_t word = 0;
    return tracee_read_bytes(tracee, address, &word, sizeof word) ? word : 0;
}

void tracee_write(const Tracee *tracee, uint64_t address, uint64_t word) {
    write_bytes(tracee, address, &word, sizeof word);
}

TraceeStop tracee_run(Tracee *tracee) {
    int stop = resume(tracee, PTRACE_CONT);
    if (stop != SIGTRAP)
        return (TraceeStop){.signal = stop};
    Registers registers = registers_of(tracee);
    TraceePoint *point = map_get(&tracee->points, registers.rip - 1);
    return (TraceeStop){point,
                        point ? 0 : stop,
                        registers.rsp,
                        registers.rax,
                        registers.eflags,
                        {registers.rdi, registers.rsi, registers.rdx, registers.rcx, registers.r8}};
}

TraceeStop tracee_jump(Tracee *tracee, uint64_t address) {
    Registers registers = registers_of(tracee);
    registers.rip = address;
    request(tracee, PTRACE_SETREGS, (uintptr_t)&registers);
    return tracee_run(tracee);
}

static bool push_for(const Tracee *tracee, const TraceePoint *point, Registers *r) {
    const unsigned long long by_number[] = {r->rax, r->rcx, r->rdx, r->rbx, r->rsp, r->rbp, r->rsi, r->rdi,
                                            r->r8,  r->r9,  r->r10, r->r11, r->r12, r->r13, r->r14, r->r15};
    unsigned is_high = point->probe.original[0] == HIGH_REGISTERS;
    if ((point->probe.original[is_high] & ~7) != PUSH)
        return false;
    r->rsp -= sizeof(uint64_t);
    r->rip += 1 + is_high;
    tracee_write(tracee, r->rsp, by_number[(8 * is_high) + (point->probe.original[is_high] & 7U)]);
    return true;
}

TraceeStop tracee_enter(Tracee *tracee, TraceePoint *point) {
    Registers registers = registers_of(tracee);
    if (point->is_set && point->probe.kind == PROBE_ONCE)
        tracee_remove_probe(tracee, point);
    registers.rip = point->address;
    bool must_step = point->is_set && !push_for(tracee, point, &registers);
    request(tracee, PTRACE_SETREGS, (uintptr_t)&registers);
    if (must_step) {
        write_bytes(tracee, point->address, point->probe.original, 1);
        int stop = resume(tracee, PTRACE_SINGLESTEP);
        if (stop != SIGTRAP)
            return (TraceeStop){.signal = stop};
        write_bytes(tracee, point->address, &(uint8_t){TRAP_INSTRUCTION}, 1);
    }
    return tracee_run(tracee);
}

static void put_down(const Tracee *tracee) {
    if (tracee->memory >= 0)
        close(tracee->memory);
    kill(tracee->process.id, SIGKILL);
    while (wait_for_stop(tracee))
        request(tracee, PTRACE_CONT, 0);
}

ProcessResult tracee_finish(Tracee *tracee) {
    put_down(tracee);
    return *process_finish(&tracee->process, 1, tracee->arena);
}

bool tracee_is_stopped(const Tracee *tracee) {
    return request(tracee, PTRACE_GETREGS, (uintptr_t)&(Registers){0}) == 0;
}

/* Cancels the read, and leaves the tracee about to ask for it again. */
static void leave_read(Tracee *tracee) {
    enum { SYSTEM_CALL_BYTES = 2 };
    Registers registers = registers_of(tracee);
    registers.orig_rax = ~0ULL;
    request(tracee, PTRACE_SETREGS, (uintptr_t)&registers);
    resume(tracee, PTRACE_SYSCALL);
    registers.rip -= SYSTEM_CALL_BYTES;
    registers.rax = SYS_read;
    request(tracee, PTRACE_SETREGS, (uintptr_t)&registers);
    tracee->is_before_read = true;
}

/* Has a tracee that is about to read make another system call first. Returns its result. */
static long call_instead(const Tracee *tracee, const Registers *before_read, unsigned number, uint64_t first,
                         uint64_t second) {
    Registers registers = *before_read;
    registers.rax = number;
    registers.rdi = first;
    registers.rsi = second;
    registers.rdx = 0;
    request(tracee, PTRACE_SETREGS, (uintptr_t)&registers);
    bool is_made = true;
    for (unsigned stops = 0; stops < 2 && is_made; stops++) /* one on the way in, and one on the way out */
        is_made = resume(tracee, PTRACE_SYSCALL) == SYSTEM_CALL_STOP;
    long result = is_made ? (long)registers_of(tracee).rax : -1;
    request(tracee, PTRACE_SETREGS, (uintptr_t)before_read);
    return result;
}

static bool set_timer(const Tracee *tracee, const Registers *before_read, unsigned which, double seconds) {
    enum { BELOW_RED_ZONE = 256 };
    struct itimerval timer = {.it_value = {(time_t)seconds, (suseconds_t)(1e6 * (seconds - floor(seconds)))}};
    uint64_t address = before_read->rsp - BELOW_RED_ZONE;
    return write_bytes(tracee, address, &timer, sizeof timer) &&
           call_instead(tracee, before_read, SYS_setitimer, which, address) == 0;
}

/* The copy becomes our own child, so that we reap it, and its time counts as ours. */
bool tracee_fork(Tracee *tracee, double seconds, Tracee *fork, Arena *arena) {
    enum { SECONDS_OF_WAITING = 60 };
    if (!tracee->is_before_read)
        leave_read(tracee);
    give_own_processors(tracee);
    Registers before_read = registers_of(tracee);
    long id = call_instead(tracee, &before_read, SYS_clone, CLONE_PARENT | CLONE_PTRACE | SIGCHLD, 0);
    if (id <= 0)
        return false;
    *fork = (Tracee){tracee->process, .memory = -1, .arena = arena};
    fork->process.id = (pid_t)id;
    if (wait_for_stop(fork) == SIGSTOP)
        open_memory(fork);
    if (fork->memory >= 0 && set_timer(fork, &before_read, ITIMER_PROF, seconds) &&
        set_timer(fork, &before_read, ITIMER_REAL, seconds + (double)SECONDS_OF_WAITING))
        return true;
    tracee_finish_fork(fork, (TraceeStop){0});
    return false;
}

ProcessResult tracee_finish_fork(Tracee *fork, TraceeStop stop) {
    ProcessResult result = {.output = {.arena = fork->arena}, .errors = {.arena = fork->arena}};
    put_down(fork);
    process_reap(fork->process.id, &result);
    if (stop.signal) {
        result.end = stop.signal == SIGPROF || stop.signal == SIGALRM ? PROCESS_TIMED_OUT : PROCESS_SIGNALLED;
        result.code = stop.signal;
    }
    if (process_succeeded(&result))
        process_take_captured(fork->process.streams[STDOUT_FILENO], &result.output);
    if (result.end != PROCESS_TIMED_OUT)
        process_take_captured(fork->process.streams[STDERR_FILENO], &result.errors);
    return result;
}

cpu_set_t tracee_share_processor(void) {
    cpu_set_t usual;
    cpu_set_t current;
    CPU_ZERO(&usual);
    CPU_ZERO(&current);
    CPU_SET((size_t)sched_getcpu(), &current);
    if (sched_getaffinity(0, sizeof usual, &usual) == 0)
        sched_setaffinity(0, sizeof current, &current);
    return usual;
}

void tracee_restore_processors(const cpu_set_t *usual) {
    sched_setaffinity(0, sizeof *usual, usual);
}
