/* A fork that is rewound must run just as a new one does. */
#include "compiler/trace/fork.h"
#include "compiler/trace/rewind.h"

#include <unistd.h>

#include "tests/unit/support.h"

static const double seconds = 0.05;

static Arena arena;

static Tracee start(void) {
    const char *words[] = {UBHUNT_UNTIDY_PROGRAM};
    Tracee tracee;
    assert_true(tracee_start(&tracee, &(StringList){words, 1, 0}, &(Text){0}, (ProcessLimits){0},
                             &(Error){.arena = &arena}));
    return tracee;
}

static void give(const Tracee *tracee, char letter) {
    int input = tracee->process.streams[STDIN_FILENO];
    assert_int_equal(ftruncate(input, 0), 0);
    assert_int_equal(write(input, &letter, 1), 1);
    assert_int_equal(lseek(input, 0, SEEK_SET), 0);
    assert_int_equal(ftruncate(tracee->process.streams[STDERR_FILENO], 0), 0);
}

static void it_runs_as_a_new_fork_does(void **state) {
    (void)state;
    Tracee original = start();
    Rewinder *rewinder = rewinder_new(&original);
    unsigned ends = 0;
    for (const char *letter = "00f0a0b0l0blaf0"; *letter; letter++) {
        Tracee fork;
        give(&original, *letter);
        assert_true(tracee_fork(&original, seconds, &fork, &arena));
        ProcessResult expected = tracee_finish_fork(&fork, tracee_run(&fork));
        give(&original, *letter);
        assert_true(rewinder_prepare(rewinder, seconds));
        ProcessResult got = rewinder_run(rewinder, NULL, &arena);
        assert_int_equal(got.end, expected.end);
        assert_int_equal(got.code, expected.code);
        assert_string_equal(text_string(&got.errors), text_string(&expected.errors));
        assert_true(*letter == 'l' || string_starts_with(text_string(&got.errors), "0 0 0 0 0 0 0x"));
        ends |= 1U << got.end;
    }
    assert_int_equal(ends, 1U << PROCESS_EXITED | 1U << PROCESS_SIGNALLED | 1U << PROCESS_TIMED_OUT);
    rewinder_free(rewinder);
    tracee_finish(&original);
}

static void it_refuses_what_it_cannot_undo(void **state) {
    (void)state;
    Tracee original = start();
    Rewinder *rewinder = rewinder_new(&original);
    give(&original, 'c');
    assert_true(rewinder_prepare(rewinder, seconds));
    ProcessResult result = rewinder_run(rewinder, NULL, &arena);
    assert_true(process_succeeded(&result));
    assert_false(rewinder_prepare(rewinder, seconds));
    rewinder_free(rewinder);
    tracee_finish(&original);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_runs_as_a_new_fork_does),
                                       cmocka_unit_test(it_refuses_what_it_cannot_undo)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
