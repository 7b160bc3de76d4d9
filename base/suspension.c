/* On Ctrl-Z, stops the children too, and counts how long the command was stopped. It runs in a signal
 * handler, so nothing here allocates memory. */
#include "base/suspension.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static _Atomic double *seconds_stopped; /* in memory that forked children share */

double suspension_seconds(void) {
    return seconds_stopped ? *seconds_stopped : 0;
}

/* A process gets the signal before its children are listed, so that it cannot start another unseen. */
static void signal_descendants(pid_t process, int number) {
    char path[sizeof "/proc/2147483647/task/2147483647/children"];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", process, process);
    int list = open(path, O_RDONLY | O_CLOEXEC);
    if (list < 0)
        return;
    pid_t child = 0;
    for (char digit = 0; read(list, &digit, 1) == 1;) {
        if (digit == ' ' && child > 0 && kill(child, number) == 0)
            signal_descendants(child, number);
        child = digit == ' ' ? 0 : (10 * child) + (digit - '0');
    }
    close(list);
}

static void suspend(int number) {
    int saved_errno = errno;
    double start = clock_read(CLOCK_MONOTONIC);
    signal_descendants(getpid(), SIGSTOP);
    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number); /* which returns once we are continued */
    sigaction(number, &ours, NULL);
    *seconds_stopped += clock_read(CLOCK_MONOTONIC) - start;
    signal_descendants(getpid(), SIGCONT);
    errno = saved_errno;
}

void suspension_include_descendants(void) {
    void *shared =
        mmap(NULL, sizeof *seconds_stopped, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return;
    seconds_stopped = shared;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = suspend, .sa_flags = SA_RESTART | SA_NODEFER}, NULL);
}
