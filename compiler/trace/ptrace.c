/* Waiting for a traced process, and letting it go on. */
#include "compiler/trace/ptrace.h"

#include <errno.h>
#include <sched.h>
#include <sys/wait.h>

int ptrace_wait_for_stop(const Process *process) {
    siginfo_t info = {0};
    while (waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOWAIT) != 0)
        if (errno != EINTR)
            return 0;
    return info.si_code == CLD_TRAPPED ? info.si_status : 0;
}

/* Job control must not end the trace. */
int ptrace_resume(const Process *process, long how) {
    int stop = 0;
    do {
        ptrace_request(process, how, 0);
        stop = ptrace_wait_for_stop(process);
    } while (stop == SIGSTOP || stop == SIGCONT || stop == SIGCHLD || stop == EXEC_STOP);
    return stop;
}

void ptrace_give_own_processors(const Process *process) {
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof processors, &processors) == 0)
        sched_setaffinity(process->id, sizeof processors, &processors);
}
