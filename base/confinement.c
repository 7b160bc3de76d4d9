/* Landlock decides which files can be opened. seccomp allows only the system calls that computing and using
 * files need, so there are no sockets and no child processes. Neither needs privileges or user namespaces,
 * which containers often forbid. Whatever Landlock's first version leaves open, seccomp closes. */
#include "base/confinement.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    EVERY_ACCESS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    READING = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
    WRITING = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE,
    MAKING_FILES =
        WRITING | LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE,
};

/* The filter is made before there is a child, with this in place of its ID. No process has so high a one. */
enum { OWN_ID = 0x7ab1d5e1 };

static const char free_calls[] =
    "execve exit exit_group restart_syscall "
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier "
    "read readv pread64 write writev pwrite64 lseek ftruncate fsync close dup dup2 dup3 pipe pipe2 eventfd2 "
    "poll ppoll select pselect6 getdents64 getcwd unlink unlinkat rename renameat "
    "stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat "
    "arch_prctl set_tid_address set_robust_list rseq futex sched_yield sched_getaffinity "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack alarm setitimer pause "
    "time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep "
    "getpid gettid getppid getuid geteuid getgid getegid getrlimit getrusage getrandom uname sysinfo";

/* Each of these is allowed if `argument & mask` is `value`. */
static const struct {
    const char *name;
    unsigned argument;
    uint64_t mask, value;
} guarded_calls[] = {
    {"clone", 0, CLONE_THREAD, CLONE_THREAD},
    {"kill", 0, UINT32_MAX, OWN_ID},
    {"tgkill", 0, UINT32_MAX, OWN_ID},
    {"prlimit64", 2, UINT64_MAX, 0}, /* it only asks */
    /* Another command could name a process for the kernel to signal. */
    {"fcntl", 1, UINT32_MAX, F_DUPFD},
    {"fcntl", 1, UINT32_MAX, F_DUPFD_CLOEXEC},
    {"fcntl", 1, UINT32_MAX, F_GETFD},
    {"fcntl", 1, UINT32_MAX, F_SETFD},
    {"fcntl", 1, UINT32_MAX, F_GETFL},
    {"fcntl", 1, UINT32_MAX, F_SETFL},
    /* Before Linux 6.2, Landlock lets a file be truncated as it is opened for reading. */
    {"open", 1, O_TRUNC, 0},
    {"open", 1, O_ACCMODE, O_WRONLY},
    {"open", 1, O_ACCMODE, O_RDWR},
    {"openat", 2, O_TRUNC, 0},
    {"openat", 2, O_ACCMODE, O_WRONLY},
    {"openat", 2, O_ACCMODE, O_RDWR},
};

/* Any other call seems not to exist, so that the C library falls back on an older one. libseccomp leaves out
 * the calls that this architecture lacks. */
static bool make_filter(struct sock_fprog *filter, Error *error) {
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    StringList names = string_split(error->arena, free_calls, " ");
    int failure = rules ? 0 : -ENOSYS;
    for (size_t i = 0; !failure && i < names.count; i++)
        failure = seccomp_rule_add(rules, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(names.items[i]), 0);
    for (size_t i = 0; !failure && i < COUNT_OF(guarded_calls); i++)
        failure =
            seccomp_rule_add(rules, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(guarded_calls[i].name), 1,
                             SCMP_CMP(guarded_calls[i].argument, SCMP_CMP_MASKED_EQ, guarded_calls[i].mask,
                                      guarded_calls[i].value));
    int file = process_capture_file();
    failure = failure ? failure : seccomp_export_bpf(rules, file);
    Text code = {.arena = error->arena};
    process_take_captured(file, &code);
    close(file);
    seccomp_release(rules);
    *filter =
        (struct sock_fprog){(unsigned short)(code.length / sizeof(struct sock_filter)), (void *)code.bytes};
    return !failure || FAIL(error, "seccomp: %s", strerror(-failure));
}

static void allow(int ruleset, const char *path, uint64_t access) {
    struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

bool confinement_prepare(Confinement *confinement, StringList readable, const char *writable, Error *error) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_ACCESS};
    if (!make_filter(&confinement->filter, error))
        return false;
    confinement->ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (confinement->ruleset < 0)
        return FAIL(error, "Landlock: %s", strerror(errno));
    for (size_t i = 0; i < readable.count; i++)
        allow(confinement->ruleset, readable.items[i], READING);
    allow(confinement->ruleset, "/dev/null", WRITING);
    if (writable)
        allow(confinement->ruleset, writable, MAKING_FILES);
    return true;
}

void confinement_allow_reading(const Confinement *confinement, const char *path) {
    allow(confinement->ruleset, path, READING);
}

void confinement_free(const Confinement *confinement) {
    close(confinement->ruleset);
}

bool confinement_enter(const Confinement *confinement) {
    struct sock_filter *code = confinement->filter.filter;
    for (size_t i = 0; i < confinement->filter.len; i++)
        code[i].k = code[i].k == OWN_ID ? (uint32_t)getpid() : code[i].k;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, confinement->ruleset, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &confinement->filter) == 0;
}
