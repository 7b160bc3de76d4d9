/* The signals and timers here act on the whole process, so their state is global. */
#include "base/self.h"

#include "base/clock.h"
#include "base/hash.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t interruption;

void self_open_standard_streams(void) {
    for (int stream = 0; stream < 3; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return;
}

void self_limit_cpu_time(double seconds) {
    struct timeval span = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * 1e6)};
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = span}, NULL);
}

static void note_interruption(int signal) {
    interruption = signal;
}

void self_catch_interruptions(void) {
    struct sigaction action = {.sa_handler = note_interruption};
    struct sigaction hangup;
    interruption = 0;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

void self_forget_interruption(void) {
    interruption = 0;
}

int self_interruption(void) {
    return interruption;
}

uint64_t self_fresh_seed(void) {
    return hash_combine((uint64_t)(1e6 * clock_read(CLOCK_REALTIME)), (uint64_t)getpid());
}
