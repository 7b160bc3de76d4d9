/* Most probes that stay are on the entry of a function, and nearly every function begins by pushing a
 * register. We do that push for it, so the probe can stay where it is; any other instruction is stepped over.
 */
#include "compiler/trace/tracee.h"

#include "base/file.h"
#include "compiler/trace/ptrace.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

enum { PUSH = 0x50, HIGH_REGISTERS = 0x41, SPAN_BYTES = 1 << 18, GAP_BYTES = 1 << 12 };

/* Some builds of LLVM make thousands of system calls as they start, and each stop is far cheaper if the two
 * processes share a processor. */
static bool run_to_input(const Tracee *tracee) {
    if (ptrace_wait_for_stop(&tracee->process) != SIGTRAP ||
        ptrace_request(&tracee->process, PTRACE_SETOPTIONS,
                       PTRACE_O_EXITKILL | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEEXEC) != 0)
        return false;
    cpu_set_t usual = tracee_share_processor();
    ptrace_give_own_processors(&tracee->process);
    bool reads_input = false;
    while (!reads_input && ptrace_resume(&tracee->process, PTRACE_SYSCALL) == SYSTEM_CALL_STOP) {
        Registers registers = ptrace_registers(&tracee->process);
        reads_input = registers.orig_rax == SYS_read && registers.rdi == STDIN_FILENO;
    }
    tracee_restore_processors(&usual);
    ptrace_give_own_processors(&tracee->process);
    return reads_input;
}

void tracee_open_memory(Tracee *tracee) {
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
            tracee_open_memory(tracee);
        if (tracee->memory >= 0)
            return true;
        tracee_finish(tracee);
    }
    return FAIL(error, "%s could not be traced; this system may forbid ptrace", command->items[0]);
}

StringList tracee_read_maps(const Tracee *tracee) {
    Arena *arena = tracee->arena;
    Text maps = {.arena = arena};
    file_read(string_format(arena, "/proc/%d/maps", tracee->process.id), &maps, &(Error){.arena = arena});
    return string_split(arena, text_string(&maps), "\n");
}

TraceeMappings tracee_mappings(const Tracee *tracee) {
    Arena *arena = tracee->arena;
    StringList lines = tracee_read_maps(tracee);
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

bool tracee_write_bytes(const Tracee *tracee, uint64_t address, const void *bytes, size_t length) {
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
        tracee_write_bytes(tracee, start, code, length);
    }
}

void tracee_set_probe(Tracee *tracee, TraceePoint *point) {
    uint8_t code[PROBE_BYTES];
    if (!tracee_read_bytes(tracee, point->address, code, sizeof code))
        return;
    point->probe = probe_for(point->probe.kind, code);
    probe_set(&point->probe, code);
    point->is_set = tracee_write_bytes(tracee, point->address, code, sizeof code);
    map_put(&tracee->points, tracee->arena, point->address, point);
}

void tracee_remove_probe(const Tracee *tracee, TraceePoint *point) {
    tracee_write_bytes(tracee, point->address, point->probe.original,
                       probe_traps(&point->probe) ? 1 : PROBE_BYTES);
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
    tracee_write_bytes(tracee, address, &word, sizeof word);
}

TraceeStop tracee_run(Tracee *tracee) {
    int stop = ptrace_resume(&tracee->process, PTRACE_CONT);
    if (stop != SIGTRAP)
        return (TraceeStop){.signal = stop};
    Registers registers = ptrace_registers(&tracee->process);
    TraceePoint *point = map_get(&tracee->points, registers.rip - 1);
    return (TraceeStop){point,
                        point ? 0 : stop,
                        registers.rsp,
                        registers.rax,
                        registers.eflags,
                        {registers.rdi, registers.rsi, registers.rdx, registers.rcx, registers.r8}};
}

TraceeStop tracee_jump(Tracee *tracee, uint64_t address) {
    Registers registers = ptrace_registers(&tracee->process);
    registers.rip = address;
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)&registers);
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
    Registers registers = ptrace_registers(&tracee->process);
    if (point->is_set && point->probe.kind == PROBE_ONCE)
        tracee_remove_probe(tracee, point);
    registers.rip = point->address;
    bool must_step = point->is_set && !push_for(tracee, point, &registers);
    ptrace_request(&tracee->process, PTRACE_SETREGS, (uintptr_t)&registers);
    if (must_step) {
        tracee_write_bytes(tracee, point->address, point->probe.original, 1);
        int stop = ptrace_resume(&tracee->process, PTRACE_SINGLESTEP);
        if (stop != SIGTRAP)
            return (TraceeStop){.signal = stop};
        tracee_write_bytes(tracee, point->address, &(uint8_t){TRAP_INSTRUCTION}, 1);
    }
    return tracee_run(tracee);
}

void tracee_kill(const Tracee *tracee) {
    if (tracee->memory >= 0)
        close(tracee->memory);
    kill(tracee->process.id, SIGKILL);
    while (ptrace_wait_for_stop(&tracee->process))
        ptrace_request(&tracee->process, PTRACE_CONT, 0);
}

ProcessResult tracee_finish(Tracee *tracee) {
    tracee_kill(tracee);
    return *process_finish(&tracee->process, 1, tracee->arena);
}

bool tracee_is_stopped(const Tracee *tracee) {
    return ptrace_request(&tracee->process, PTRACE_GETREGS, (uintptr_t)&(Registers){0}) == 0;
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
