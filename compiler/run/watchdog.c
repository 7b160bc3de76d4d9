/* A timer looks at the current case a few times within the limit. It counts CPU time, so a busy machine makes
 * no hang. */
#include "compiler/run/watchdog.h"

#include "compiler/run/current_case.h"
#include "compiler/run/result.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

enum { FRAMES_PRINTED = 16, LOOKS = 4 };

/* None of this is safe in a signal handler, but the process is lost anyway, and is being watched. */
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)
static void print_suspect(unsigned suspect) {
    if (suspect)
        dprintf(STDERR_FILENO, "Running passes" OPT_NAMES_CASE "%u\"\n", suspect - 1);
}

__attribute__((no_sanitize_address)) static void print_stack(int number) {
    print_suspect(current_case.is_running ? current_case.number : 0);
    void *frames[FRAMES_PRINTED];
    for (int i = 0, count = backtrace(frames, FRAMES_PRINTED); i < count; i++) {
        Dl_info place;
        if (dladdr(frames[i], &place) && place.dli_sname)
            dprintf(STDERR_FILENO, " #%d %p %s\n", i, frames[i], place.dli_sname);
    }
    raise(number);
}

__attribute__((no_sanitize_address)) static void look(int number) {
    static uint64_t last_run;
    static unsigned last_suspect;
    static unsigned repeats;
    unsigned suspect = current_case.is_running ? current_case.number : 0;
    bool is_known = current_case.is_running && (suspect || current_case.is_alone);
    repeats = is_known && current_case.runs == last_run && suspect == last_suspect ? repeats + 1 : 0;
    last_run = current_case.runs;
    last_suspect = suspect;
    if (repeats < LOOKS)
        return;
    print_suspect(suspect);
    signal(number, SIG_DFL);
    raise(number);
}
// NOLINTEND(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp)

void watchdog_start(double seconds_for_a_case) {
    static const int signals[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = print_stack, .sa_flags = (int)SA_RESETHAND},
                  NULL);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = look, .sa_flags = SA_RESTART}, NULL);
    double period = seconds_for_a_case / (double)LOOKS;
    struct timeval span = {(time_t)period, (suseconds_t)(fmod(period, 1) * 1e6)};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){span, span}, NULL);
}
