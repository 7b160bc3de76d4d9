/* A child's standard streams are files in memory rather than pipes, so neither side can block the other. */
#include "base/process.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/self.h"
#include "base/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 127 };

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit((__rlimit_resource_t)resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit((__rlimit_resource_t)resource, &limit);
    }
}

static void begin_child(pid_t parent) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_CANNOT_RUN);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    lower_limit(RLIMIT_CORE, 0);
}

pid_t process_fork(void) {
    fflush(NULL);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child > 0)
        setpgid(child, child); /* both sides do it, so that it holds whichever runs first */
    if (child == 0) {
        self_forget_interruption();
        begin_child(parent);
    }
    return child;
}

void process_reap(pid_t child, ProcessResult *result) {
    int status = 0;
    kill(-child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    result->end = WIFSIGNALED(status) ? PROCESS_SIGNALLED : PROCESS_EXITED;
    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == child;
}

int process_capture_file(void) {
    int descriptor = memfd_create("ubhunt", MFD_CLOEXEC);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETFL, O_APPEND);
    return descriptor;
}

int process_share_bytes(const Text *contents) {
    int descriptor = memfd_create("ubhunt", MFD_CLOEXEC);
    if (descriptor < 0 || file_write_all(descriptor, contents->bytes, contents->length))
        return descriptor;
    close(descriptor);
    return -1;
}

const char *process_shared_path(int descriptor, Arena *arena) {
    return string_format(arena, "/proc/%d/fd/%d", getpid(), descriptor);
}

void process_take_captured(int descriptor, Text *text) {
    if (lseek(descriptor, 0, SEEK_SET) == 0 && file_read_all(descriptor, text) &&
        ftruncate(descriptor, 0) == 0)
        return;
    text_add(text, "(the rest of the output was lost)\n");
}

/* PR_SET_PDEATHSIG reaches only a direct child. With this, the kernel kills the whole group as soon as the
 * other end of the pipe is closed. */
static void die_with_pipe(int end) {
    fcntl(end, F_SETFD, 0);
    fcntl(end, F_SETOWN, -getpid());
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
}

/* It runs in its parent's memory, and so makes nothing but system calls. */
static _Noreturn void become(char **words, Process *process, pid_t parent, int lifeline) {
    begin_child(parent);
    die_with_pipe(lifeline);
    for (int stream = 0; stream < 3; stream++)
        dup2(process->streams[stream], stream);
    lower_limit(RLIMIT_FSIZE, (rlim_t)process->limits.output_megabytes << 20);
    signal(SIGXFSZ, SIG_DFL);
    if (process->limits.is_traced) {
        alarm((unsigned)ceil(process->limits.seconds)); /* the tracer waits without a limit of its own */
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
    }
    const ProcessIsolation *isolation = process->limits.isolation;
    if (words[0] && !isolation)
        execvp(words[0], words);
    else if (words[0] && isolation->prepare(isolation->state))
        execve(words[0], words, isolation->environment);
    process->start_error = errno;
    const char *reason = strerrordesc_np(errno);
    const struct iovec parts[] = {
        {"cannot run: ", strlen("cannot run: ")}, {(char *)reason, strlen(reason)}, {"\n", 1}};
    writev(STDERR_FILENO, parts, COUNT_OF(parts));
    _exit(EXIT_CANNOT_RUN);
}

/* Copying a large process takes longer than a run of `opt`, and posix_spawn cannot set limits or a trace. */
static pid_t spawn(const StringList *command, Process *process, int lifeline, Arena *arena) {
    char **words = ARENA_NEW(arena, char *, command->count + 1);
    for (size_t i = 0; i < command->count; i++)
        words[i] = arena_string(arena, command->items[i]);
    fflush(NULL);
    pid_t parent = getpid();
    // NOLINTBEGIN(bugprone-unsafe-functions,cert-msc*,*vfork,*Vfork)
    pid_t child = vfork();
    if (child == 0)
        become(words, process, parent, lifeline);
    // NOLINTEND(bugprone-unsafe-functions,cert-msc*,*vfork,*Vfork)
    return child;
}

static void close_descriptors(const Process *process) {
    const int descriptors[] = {process->streams[0], process->streams[1], process->streams[2],
                               process->lifeline};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
}

bool process_start(Process *process, const StringList *command, const Text *input, ProcessLimits limits,
                   Error *error) {
    limits.output_megabytes = limits.output_megabytes ? limits.output_megabytes : FILE_MAX_MEGABYTES;
    *process =
        (Process){.deadline = limits.seconds > 0 ? clock_now() + limits.seconds : INFINITY, .limits = limits};
    int *streams = process->streams;
    int ends[2] = {-1, -1};
    for (int stream = 0; stream < 3; stream++)
        streams[stream] = process_capture_file();
    bool ready = streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0 && pipe2(ends, O_CLOEXEC) == 0 &&
                 file_write_all(streams[0], input->bytes, input->length) &&
                 lseek(streams[0], 0, SEEK_SET) == 0;
    fcntl(streams[STDOUT_FILENO], F_SETFL,
          0); /* whatever writes an object file goes back to fill in its header */
    process->lifeline = ends[1];
    process->id = ready ? spawn(command, process, ends[0], error->arena) : -1;
    if (process->id < 0) {
        error_format(error, "cannot start %s: %s", command->items[0], strerror(errno));
        close_descriptors(process);
    }
    if (ends[0] >= 0)
        close(ends[0]);
    return process->id > 0;
}

/* A stream that has reached its limit is cut down to its beginning, which is all that anyone will read. */
static bool cut_if_flooded(const Process *process, int stream) {
    enum { BYTES_KEPT = 4096 };
    struct stat status;
    return fstat(process->streams[stream], &status) == 0 &&
           (size_t)status.st_size >> 20 >= process->limits.output_megabytes &&
           ftruncate(process->streams[stream], BYTES_KEPT) == 0;
}

/* Time that the child could not use does not count, so that a busy machine makes no hang. */
static void enforce_limits(Process *process) {
    double now = clock_now();
    if (process->broken_limit || has_ended(process->id))
        return;
    if (now >= process->deadline && now >= process->deadline + usage_seconds_kept_waiting(process->id))
        process->broken_limit = PROCESS_TIMED_OUT;
    else if (process->limits.megabytes && usage_megabytes_of_tree(process->id) > process->limits.megabytes)
        process->broken_limit = PROCESS_OUT_OF_MEMORY;
    if (process->broken_limit)
        kill(-process->id, SIGKILL);
}

/* Waits for the first of the processes to end, and meanwhile holds them all to their limits. */
static void wait_for_first(Process *processes, size_t count) {
    const double seconds_of_suspension = 1; /* no poll takes this long, unless we were stopped */
    /* On a kernel without pidfd_open, poll ignores the descriptor and only sleeps. */
    struct pollfd watch = {.fd = (int)syscall(SYS_pidfd_open, processes->id, 0), .events = POLLIN};
    while (!has_ended(processes->id)) {
        double before = clock_now();
        poll(&watch, 1, watch.fd < 0 ? 1 : PROCESS_WATCH_MILLISECONDS);
        double waited = clock_now() - before;
        for (size_t i = 0; i < count; i++) {
            processes[i].deadline += waited > seconds_of_suspension ? waited : 0;
            enforce_limits(&processes[i]);
        }
    }
    if (watch.fd >= 0)
        close(watch.fd);
}

ProcessResult *process_finish(Process *processes, size_t count, Arena *arena) {
    ProcessResult *results = ARENA_NEW(arena, ProcessResult, count);
    for (size_t i = 0; i < count; i++) {
        results[i] = (ProcessResult){
            .output = {.arena = arena}, .errors = {.arena = arena}, .start_error = processes[i].start_error};
        wait_for_first(processes + i, count - i);
        process_reap(processes[i].id, &results[i]);
        if (processes[i].broken_limit)
            results[i].end = processes[i].broken_limit;
        for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
            results[i].end = cut_if_flooded(&processes[i], stream) ? PROCESS_TOO_MUCH_OUTPUT : results[i].end;
        process_take_captured(processes[i].streams[1], &results[i].output);
        process_take_captured(processes[i].streams[2], &results[i].errors);
        close_descriptors(&processes[i]);
    }
    return results;
}

bool process_run(const StringList *command, const Text *input, ProcessLimits limits, Arena *arena,
                 ProcessResult *result, Error *error) {
    Process process;
    if (!process_start(&process, command, input, limits, error))
        return false;
    *result = *process_finish(&process, 1, arena);
    return true;
}

void process_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void kill_children(void) {
    Arena arena = {0};
    ProcessIds children = usage_children(getpid(), &arena);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i] > 1)
            kill(children.items[i], SIGKILL);
    arena_free(&arena);
}

void process_end_descendants(void) {
    for (double deadline = clock_now() + 1; clock_now() < deadline;) {
        pid_t ended = waitpid(-1, NULL, WNOHANG);
        if (ended < 0 && errno == ECHILD)
            return;
        if (ended == 0) {
            kill_children();
            clock_sleep(0.002);
        }
    }
}

void process_remove_at_end(const char *directory) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    fflush(NULL);
    if (fork() != 0) {
        close(ends[0]);
        return;
    }
    setsid();
    dup2(ends[0], STDIN_FILENO);
    close_range(STDOUT_FILENO, ~0U, 0);
    close(ends[1]);
    while (read(STDIN_FILENO, &(char){0}, 1) < 0 && errno == EINTR) {
    }
    file_remove_tree(directory);
    _exit(0);
}

const char *process_describe_end(const ProcessResult *result, Arena *arena) {
    if (result->end == PROCESS_TIMED_OUT)
        return "timeout";
    if (result->end == PROCESS_OUT_OF_MEMORY)
        return "out of memory";
    if (result->end == PROCESS_TOO_MUCH_OUTPUT)
        return "too much output";
    if (result->end == PROCESS_EXITED)
        return string_format(arena, "exit code %d", result->code);
    const char *name = sigabbrev_np(result->code);
    return name ? string_format(arena, "SIG%s", name) : string_format(arena, "signal %d", result->code);
}

const char *process_describe_failure(const ProcessResult *result, Arena *arena) {
    const char *words = string_first_line(arena, text_string(&result->errors));
    return string_format(arena, "%s%s%s", process_describe_end(result, arena), *words ? ": " : "", words);
}
