/* Confinement is always tried first, and a process on which it fails does not start its program. */
#include "base/sandbox.h"

#include "base/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MEGABYTES = 1024, SANITIZED_MEGABYTES = 4096 };

static const char system_files[] =
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache /dev/urandom /dev/zero";

static bool allows_unconfined;

/* One attempt to start the code. */
typedef struct {
    const Sandbox *sandbox;
    const Confinement *confinement; /* or NULL */
    int refusal;                    /* the child's errno, if the kernel did not confine it */
} Start;

void sandbox_allow_unconfined(void) {
    allows_unconfined = true;
}

const char *sandbox_lend(Sandbox *sandbox, int descriptor, Arena *arena) {
    VEC_PUSH(arena, &sandbox->files, descriptor);
    return string_format(arena, "/proc/self/fd/%d", descriptor);
}

/* A descriptor that ubhunt was started with would be a way out. */
static bool prepare_child(void *state) {
    Start *start = state;
    bool are_closed = close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0;
    for (size_t i = 0; i < start->sandbox->files.count; i++)
        fcntl(start->sandbox->files.items[i], F_SETFD, 0);
    if (chdir(start->sandbox->directory ? start->sandbox->directory : "/") != 0)
        return false;
    static const char *const own_files[] = {"/proc/self/maps", "/proc/self/environ", "/proc/self/cmdline"};
    for (size_t i = 0; start->confinement && start->sandbox->is_sanitized && i < COUNT_OF(own_files); i++)
        confinement_allow_reading(start->confinement, own_files[i]);
    if (start->confinement && !(are_closed && confinement_enter(start->confinement)))
        start->refusal = errno;
    return !start->refusal;
}

static bool run(Start *start, const StringList *command, ProcessResult *result, Error *error) {
    const Sandbox *sandbox = start->sandbox;
    StringList environment =
        string_split(error->arena, sandbox->environment ? sandbox->environment : "", " ");
    VEC_PUSH(error->arena, &environment, NULL);
    ProcessLimits limits = {
        sandbox->seconds, sandbox->is_sanitized ? SANITIZED_MEGABYTES : MEGABYTES, sandbox->output_megabytes,
        .isolation = &(ProcessIsolation){(char **)environment.items, prepare_child, start}};
    return process_run(command, &sandbox->input, limits, error->arena, result, error) &&
           (!result->start_error ||
            FAIL(error, "cannot start %s: %s", command->items[0], strerror(result->start_error)));
}

bool sandbox_run(const Sandbox *sandbox, const StringList *command, ProcessResult *result, Error *error) {
    StringList readable = string_split(error->arena, system_files, " ");
    VEC_PUSH(error->arena, &readable, command->items[0]);
    for (size_t i = 0; i < sandbox->readable.count; i++)
        VEC_PUSH(error->arena, &readable, sandbox->readable.items[i]);
    Confinement confinement;
    Error why = {.arena = error->arena};
    if (confinement_prepare(&confinement, readable, sandbox->directory, &why)) {
        Start start = {sandbox, .confinement = &confinement};
        bool ran = run(&start, command, result, error);
        confinement_free(&confinement);
        if (!start.refusal)
            return ran;
        why.message = strerror(start.refusal);
    }
    if (allows_unconfined)
        return run(&(Start){.sandbox = sandbox}, command, result, error);
    return FAIL(
        error,
        "this machine cannot confine compiled code (%s), so it is not run; if you trust it, give --allow-unconfined",
        why.message);
}

bool sandbox_check(Error *error) {
    const char *program = "/bin/true";
    return sandbox_run(&(Sandbox){.seconds = 1}, &(StringList){&program, 1, 1}, &(ProcessResult){0}, error);
}
