/* A run is stopped as it is about to exit, or to die of a signal. Every system call is watched, so we know
 * what it has changed in the kernel. The pages that it has written are those that it no longer shares with
 * the original, which /proc/PID/pagemap tells. They are copied back, and so are the registers. */
#include "compiler/trace/rewind.h"

#include "compiler/trace/fork.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/uio.h>

/* Past so many pages a new fork is cheaper. A fork's CPU time is counted only once it has ended, so it is not
 * kept for long. */
enum { PAGE_BYTES = 4096, MOST_PAGES = 1024, MOST_RUNS = 250 };

/* A program with a sanitizer has terabytes, which would take too long to look through. */
enum { MOST_WRITABLE_BYTES = 256 << 20 };

typedef struct {
    uint64_t start, length;
} Span;

typedef VEC(Span) Spans;

struct Rewinder {
    const Tracee *original;
    Tracee fork;
    Registers registers; /* as it is about to read */
    uint64_t signal_mask, heap_end;
    int pagemap;
    Spans writable;
    Spans mapped; /* by the last run */
    unsigned runs;
    bool is_spoiled, has_moved_heap_end;
    struct iovec saved; /* what the original has in the pages that have been written */
    Arena arena, scratch;
};

static Spans find_writable(const Tracee *tracee) {
    Arena *arena = tracee->arena;
    StringList lines = tracee_read_maps(tracee);
    Spans spans = {0};
    for (size_t i = 0; i < lines.count; i++) {
        char *rest = NULL;
        uint64_t start = strtoull(lines.items[i], &rest, 16);
        uint64_t end = strtoull(rest + 1, &rest, 16);
        if (string_starts_with(rest, " rw"))
            VEC_PUSH(arena, &spans, (Span){start, end - start});
    }
    return spans;
}

static bool exchange_signal_mask(const Rewinder *rewinder, long what) {
    return syscall(SYS_ptrace, what, (long)rewinder->fork.process.id, sizeof rewinder->signal_mask,
                   &rewinder->signal_mask) == 0;
}

Rewinder *rewinder_new(Tracee *original) {
    Arena arena = {0};
    Rewinder *rewinder = ARENA_NEW(&arena, Rewinder, 1);
    *rewinder = (Rewinder){original, .arena = arena};
    Tracee *fork = &rewinder->fork;
    if (!tracee_fork(original, 1, fork, &rewinder->arena)) {
        arena = rewinder->arena;
        arena_free(&arena);
        return NULL;
    }
    rewinder->registers = ptrace_registers(&fork->process);
    rewinder->heap_end = (uint64_t)tracee_call_instead(fork, &rewinder->registers, SYS_brk, 0, 0);
    rewinder->pagemap =
        open(string_format(fork->arena, "/proc/%d/pagemap", fork->process.id), O_RDONLY | O_CLOEXEC);
    rewinder->is_spoiled = !exchange_signal_mask(rewinder, PTRACE_GETSIGMASK);
    rewinder->writable = find_writable(fork);
    uint64_t bytes = 0;
    for (size_t i = 0; i < rewinder->writable.count; i++)
        bytes += rewinder->writable.items[i].length;
    rewinder->is_spoiled |= bytes > MOST_WRITABLE_BYTES;
    return rewinder;
}

void rewinder_free(Rewinder *rewinder) {
    if (!rewinder)
        return;
    tracee_kill(&rewinder->fork);
    process_reap(rewinder->fork.process.id, &(ProcessResult){0});
    if (rewinder->pagemap >= 0)
        close(rewinder->pagemap);
    arena_free(&rewinder->scratch);
    Arena arena = rewinder->arena;
    arena_free(&arena);
}

static bool is_written(uint64_t entry) {
    enum { EXCLUSIVE = 56, OF_FILE = 61, SWAPPED = 62 };
    return (entry >> SWAPPED) & 1 || ((entry >> EXCLUSIVE) & 1 && !((entry >> OF_FILE) & 1));
}

/* Adds the written pages of one span. */
static bool find_written(const Rewinder *rewinder, Span span, Spans *written, Arena *arena) {
    size_t count = span.length / PAGE_BYTES;
    uint64_t *entries = arena_alloc_raw(arena, count, sizeof *entries);
    if (pread(rewinder->pagemap, entries, count * sizeof *entries,
              (off_t)(span.start / PAGE_BYTES * sizeof *entries)) != (ssize_t)(count * sizeof *entries))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (is_written(entries[i]) && i && is_written(entries[i - 1]))
            written->items[written->count - 1].length += PAGE_BYTES;
        else if (is_written(entries[i]))
            VEC_PUSH(arena, written, (Span){span.start + (i * PAGE_BYTES), PAGE_BYTES});
    }
    return true;
}

/* A page that has been written stays apart, so the set only grows. Every run writes its stack, so an empty
 * set means that this kernel does not tell. */
static bool restore_memory(Rewinder *rewinder) {
    Arena *arena = &rewinder->scratch;
    arena_reset(arena);
    Spans written = {0};
    for (size_t i = 0; i < rewinder->writable.count; i++)
        if (!find_written(rewinder, rewinder->writable.items[i], &written, arena))
            return false;
    struct iovec *places = ARENA_NEW(arena, struct iovec, written.count);
    size_t length = 0;
    for (size_t i = 0; i < written.count; length += written.items[i++].length)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is in another process
        places[i] = (struct iovec){(void *)written.items[i].start, written.items[i].length};
    if (!length || length > (size_t)MOST_PAGES * PAGE_BYTES)
        return false;
    struct iovec *saved = &rewinder->saved;
    if (!saved->iov_base)
        saved->iov_base = arena_alloc_raw(&rewinder->arena, MOST_PAGES, PAGE_BYTES);
    bool has_grown = saved->iov_len != length;
    saved->iov_len = length;
    return (!has_grown || process_vm_readv(rewinder->original->process.id, saved, 1, places, written.count,
                                           0) == (ssize_t)length) &&
           process_vm_writev(rewinder->fork.process.id, saved, 1, places, written.count, 0) ==
               (ssize_t)length;
}

static bool restore(Rewinder *rewinder) {
    const Tracee *fork = &rewinder->fork;
    const Registers *registers = &rewinder->registers;
    bool is_restored = exchange_signal_mask(rewinder, PTRACE_SETSIGMASK);
    for (; is_restored && rewinder->mapped.count; rewinder->mapped.count--) {
        Span span = rewinder->mapped.items[rewinder->mapped.count - 1];
        is_restored = tracee_call_instead(fork, registers, SYS_munmap, span.start, span.length) == 0;
    }
    if (is_restored && rewinder->has_moved_heap_end)
        is_restored =
            tracee_call_instead(fork, registers, SYS_brk, rewinder->heap_end, 0) == (long)rewinder->heap_end;
    rewinder->has_moved_heap_end = false;
    return is_restored && restore_memory(rewinder);
}

bool rewinder_prepare(Rewinder *rewinder, double seconds) {
    if (rewinder->runs && (rewinder->is_spoiled || rewinder->runs == MOST_RUNS || !restore(rewinder)))
        return false;
    ptrace_give_own_processors(&rewinder->fork.process);
    return tracee_limit_time(&rewinder->fork, &rewinder->registers, seconds);
}

/* Those that leave nothing behind but output, a mask of signals, or a signal that we will see. */
static bool is_harmless(uint64_t number) {
    static const uint64_t numbers[] = {
        SYS_read,  SYS_write,  SYS_writev, SYS_lseek,  SYS_fstat,          SYS_newfstatat, SYS_ioctl,
        SYS_futex, SYS_getpid, SYS_gettid, SYS_tgkill, SYS_rt_sigprocmask, SYS_getrandom,  SYS_getrusage};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (numbers[i] == number)
            return true;
    return false;
}

/* Takes the fork through the system call that it is stopped at. One that would take away memory is skipped,
 * and so is the exit. Returns the stop after it. */
static int pass_system_call(Rewinder *rewinder, const Registers *call) {
    const Tracee *fork = &rewinder->fork;
    uint64_t number = call->orig_rax;
    if (number == SYS_munmap || number == SYS_exit_group) {
        Registers skipped = *call;
        skipped.orig_rax = ~0ULL;
        skipped.rax = 0;
        ptrace_request(&fork->process, PTRACE_SETREGS, (uintptr_t)&skipped);
        return ptrace_resume(&fork->process, PTRACE_SYSCALL);
    }
    int stop = ptrace_resume(&fork->process, PTRACE_SYSCALL);
    if (number == SYS_mmap && !(call->r10 & MAP_FIXED))
        VEC_PUSH(&rewinder->arena, &rewinder->mapped,
                 (Span){ptrace_registers(&fork->process).rax, call->rsi});
    else if (number == SYS_brk && (!call->rdi || call->rdi >= rewinder->heap_end))
        rewinder->has_moved_heap_end = true;
    else
        rewinder->is_spoiled |= !is_harmless(number);
    return stop;
}

ProcessResult rewinder_run(Rewinder *rewinder, TraceePoint *point, Arena *arena) {
    enum { STATUS_MASK = 0xff };
    Tracee *fork = &rewinder->fork;
    ProcessResult result = {PROCESS_EXITED, .output = {.arena = arena}, .errors = {.arena = arena}};
    rewinder->runs++;
    if (point)
        tracee_set_probe(fork, point);
    int stop = SYSTEM_CALL_STOP;
    for (bool has_exited = false; !has_exited && stop == SYSTEM_CALL_STOP;) {
        stop = ptrace_resume(&fork->process, PTRACE_SYSCALL);
        if (stop != SYSTEM_CALL_STOP)
            break;
        Registers call = ptrace_registers(&fork->process);
        has_exited = call.orig_rax == SYS_exit_group;
        result.code = (int)(call.rdi & STATUS_MASK);
        stop = pass_system_call(rewinder, &call);
    }
    if (point && point->is_set)
        tracee_remove_probe(fork, point);
    map_clear(&fork->points);
    rewinder->is_spoiled |= !stop;
    tracee_take_result(fork, stop == SYSTEM_CALL_STOP ? 0 : stop ? stop : SIGKILL, &result);
    return result;
}
