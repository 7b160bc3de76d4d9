/* What confined code can and cannot do. The code is a script for bash, which does all this by itself. */
#include "base/file.h"
#include "base/sandbox.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/support.h"

static Arena arena;

static StringList bash(const char *script) {
    const char *words[] = {"/bin/bash", "--norc", "-c", script};
    return (StringList){ARENA_COPY(&arena, const char *, words, COUNT_OF(words)), COUNT_OF(words), 0};
}

static ProcessResult confined(Sandbox sandbox, const char *script) {
    StringList command = bash(script);
    ProcessResult result;
    assert_true(sandbox_run(&sandbox, &command, &result, &(Error){.arena = &arena}));
    return result;
}

/* The script must work outside the sandbox, or its failure inside would show nothing. */
static void assert_is_stopped(const char *script) {
    const char *own = file_make_temporary_directory("sandbox-test", &(Error){.arena = &arena});
    ProcessResult result = confined((Sandbox){10, .directory = own}, script);
    file_remove_tree(own);
    assert_int_equal(result.end, PROCESS_EXITED);
    assert_int_not_equal(result.code, 0);
    StringList command = bash(script);
    assert_true(process_run(&command, &(Text){0}, (ProcessLimits){.seconds = 10}, &arena, &result,
                            &(Error){.arena = &arena}));
    assert_true(process_succeeded(&result));
}

static void it_cannot_touch_other_files(void **state) {
    (void)state;
    Error error = {.arena = &arena};
    const char *directory = file_make_temporary_directory("sandbox", &error);
    const char *path = file_join(&arena, directory, "notes");
    assert_true(file_write(path, "private\n", &error));
    int inherited = open(path, O_RDWR | O_APPEND);
    assert_is_stopped(string_format(&arena, "read -r line < %s", path));
    assert_is_stopped(string_format(&arena, "echo more >> %s", path));
    assert_is_stopped(string_format(&arena, "echo new > %s/new", directory));
    assert_is_stopped(string_format(&arena, "echo more >&%d", inherited));
    assert_is_stopped(string_format(&arena, "echo more >> /proc/%d/fd/%d", getpid(), inherited));
    assert_is_stopped(string_format(&arena, "exec /bin/chmod 644 %s", path));
    assert_is_stopped(string_format(&arena, "exec /usr/bin/truncate -s 0 %s", path));
    assert_is_stopped(string_format(&arena, "exec /bin/rm %s", path));
    close(inherited);
    file_remove_tree(directory);
}

static void it_cannot_reach_other_processes(void **state) {
    (void)state;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0)
        abort();
    assert_int_equal(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(listener, 1), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    assert_is_stopped(string_format(&arena, "echo hello > /dev/tcp/127.0.0.1/%d", ntohs(address.sin_port)));
    close(listener);
    assert_is_stopped(string_format(&arena, "kill -CONT %d", getpid()));
    assert_is_stopped("/bin/true && /bin/true");
    setenv("PRIVATE", "word", 1);
    assert_is_stopped("test -n \"$PRIVATE\"");
}

static void it_has_a_scratch_directory_and_what_it_is_lent(void **state) {
    (void)state;
    Text contents = text_view("lent\n");
    int lent = process_share_bytes(&contents);
    Sandbox sandbox = {10,
                       .directory = file_make_temporary_directory("sandbox-test", &(Error){.arena = &arena})};
    const char *path = sandbox_lend(&sandbox, lent, &arena);
    ProcessResult result = confined(
        sandbox,
        string_format(&arena, "read -r a < %s && echo $a > own && read -r b < own && echo $b $PWD", path));
    close(lent);
    StringList words = string_split(&arena, text_string(&result.output), " \n");
    assert_int_equal(words.count, 2);
    assert_string_equal(words.items[0], "lent");
    assert_true(file_is_same(words.items[1], sandbox.directory));
    file_remove_tree(sandbox.directory);
    assert_int_not_equal(confined((Sandbox){.seconds = 10}, "echo a > own").code, 0);
}

static void it_can_end_itself_and_is_held_to_its_limits(void **state) {
    (void)state;
    ProcessResult aborted = confined((Sandbox){.seconds = 10}, "kill -ABRT $$");
    assert_true(aborted.end == PROCESS_SIGNALLED && aborted.code == SIGABRT);
    assert_int_equal(confined((Sandbox){.seconds = 0.2}, "while :; do :; done").end, PROCESS_TIMED_OUT);
    assert_int_equal(
        confined((Sandbox){.seconds = 100}, "exec /bin/dd if=/dev/zero of=/dev/null bs=1500M").end,
        PROCESS_OUT_OF_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_cannot_touch_other_files),
        cmocka_unit_test(it_cannot_reach_other_processes),
        cmocka_unit_test(it_has_a_scratch_directory_and_what_it_is_lent),
        cmocka_unit_test(it_can_end_itself_and_is_held_to_its_limits),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
