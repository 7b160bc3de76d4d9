/* Reading /proc. */
#include "base/usage.h"

#include "base/clock.h"
#include "base/file.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* The words in /proc/PID/`name`. */
static StringList words_in(pid_t process, const char *name, Arena *arena) {
    Text contents = {.arena = arena};
    file_read(string_format(arena, "/proc/%ld/%s", (long)process, name), &contents, &(Error){.arena = arena});
    return string_split(arena, text_string(&contents), " \n");
}

static uint64_t second_number_in(pid_t process, const char *name) {
    Arena arena = {0};
    StringList words = words_in(process, name, &arena);
    uint64_t number = words.count > 1 ? strtoull(words.items[1], NULL, 10) : 0;
    arena_free(&arena);
    return number;
}

ProcessIds usage_children(pid_t process, Arena *arena) {
    StringList words = words_in(process, string_format(arena, "task/%ld/children", (long)process), arena);
    ProcessIds children = {0};
    for (size_t i = 0; i < words.count; i++)
        VEC_PUSH(arena, &children, (pid_t)strtol(words.items[i], NULL, 10));
    return children;
}

uint64_t usage_megabytes(pid_t process) {
    uint64_t resident_pages = second_number_in(process, "statm");
    return (resident_pages * (uint64_t)getpagesize()) >> 20;
}

uint64_t usage_megabytes_of_tree(pid_t process) {
    Arena arena = {0};
    uint64_t megabytes = usage_megabytes(process);
    ProcessIds children = usage_children(process, &arena);
    for (size_t i = 0; i < children.count; i++)
        megabytes += usage_megabytes_of_tree(children.items[i]);
    arena_free(&arena);
    return megabytes;
}

double usage_seconds_kept_waiting(pid_t process) {
    return (double)second_number_in(process, "schedstat") / 1e9;
}

double usage_own_cpu_seconds(void) {
    struct rusage children = {0};
    getrusage(RUSAGE_CHILDREN, &children);
    return clock_read(CLOCK_PROCESS_CPUTIME_ID) +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           ((double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6);
}
