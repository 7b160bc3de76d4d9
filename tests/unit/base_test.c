/* Options, quoting, files, and children that misbehave. */
#include "base/clock.h"
#include "base/file.h"
#include "base/helper.h"
#include "base/options.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/support.h"

static Arena arena;

static const char *parse_options(const char *line, uint64_t *jobs, double *seconds, StringList *operands) {
    StringList words = string_split(&arena, line, " ");
    char **copies = ARENA_NEW(&arena, char *, words.count);
    for (size_t i = 0; i < words.count; i++)
        copies[i] = arena_string(&arena, words.items[i]);
    Option options[] = {{"j", .number = jobs, .minimum = 1}, {"time", .seconds = seconds}};
    Error error = {.arena = &arena};
    options_parse(&(OptionList){options, 2, 2}, false, (int)words.count, copies, &arena, operands, &error);
    return error.message;
}

static void options_take_every_spelling(void **state) {
    (void)state;
    const char *lines[] = {"x -j3 --time 2m a", "x --j=3 -time=120 a", "x a -j 3 -time 120s",
                           "x -j=3 --time=120000ms -- a"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        uint64_t jobs = 0;
        double seconds = 0;
        StringList operands = {0};
        assert_null(parse_options(lines[i], &jobs, &seconds, &operands));
        assert_true(jobs == 3 && seconds == 120 && operands.count == 1);
    }
}

static void options_refuse_what_is_wrong(void **state) {
    (void)state;
    const char *lines[] = {"x -j0",        "x -j -1",     "x -j 2x",   "x -j",
                           "x --time nan", "x --time 5y", "x --tim 5", "x -j 99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_non_null(parse_options(lines[i], &(uint64_t){0}, &(double){0}, &(StringList){0}));
}

static void a_shell_reads_back_a_quoted_word(void **state) {
    (void)state;
    const char *words[] = {"plain", "", "a b", "it's", "$(false);*", "-passes=a<b;c>", "-x='\n'"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Text script = text_of(&arena, "printf '[%s]' ");
        text_add_shell_word(&script, words[i]);
        ProcessResult result;
        assert_true(process_run(&(StringList){(const char *[]){"sh"}, 1, 1}, &script, (ProcessLimits){0},
                                &arena, &result, &(Error){.arena = &arena}));
        assert_string_equal(text_string(&result.output), string_format(&arena, "[%s]", words[i]));
    }
}

static void time_spent_suspended_makes_no_hang(void **state) {
    (void)state;
    Text script = text_of(&arena, "sleep 0.2; kill -STOP $PPID; sleep 3.5; kill -CONT $PPID; sleep 0.2");
    ProcessResult result;
    assert_true(process_run(&(StringList){(const char *[]){"sh"}, 1, 1}, &script,
                            (ProcessLimits){.seconds = 3}, &arena, &result, &(Error){.arena = &arena}));
    assert_true(process_succeeded(&result));
}

static void bad_utf8_is_replaced(void **state) {
    (void)state;
    assert_string_equal(string_to_utf8(&arena, "\xc3\xa9 \xff \xc0\x80 \xed\xa0\x80 \xe2"),
                        "\xc3\xa9 \uFFFD \uFFFD\uFFFD \uFFFD\uFFFD\uFFFD \uFFFD");
}

static void misbehave(void *state, const Text *request, Text *reply) {
    unsigned *calls = state;
    if (strcmp(request->bytes, "crash") == 0)
        raise(SIGKILL);
    if (strcmp(request->bytes, "hang") == 0)
        clock_sleep(1000);
    if (strcmp(request->bytes, "hog") == 0)
        arena_alloc(reply->arena, 1, (size_t)1 << 32);
    text_printf(reply, "%u", ++*calls);
}

static const char *call(Helper *helper, const char *request, double seconds) {
    Text text = text_of(&arena, request);
    ProcessResult result;
    assert_true(helper_send(helper, &text, seconds, &(Error){.arena = &arena}));
    helper_receive(helper, &arena, &result);
    return process_succeeded(&result) ? text_string(&result.output) : process_describe_end(&result, &arena);
}

static void a_failure_costs_a_helper_one_call(void **state) {
    (void)state;
    Helper helper = {.function = misbehave, .state = &(unsigned){0}, .megabytes = 1024};
    assert_string_equal(call(&helper, "count", 60), "1");
    assert_string_equal(call(&helper, "count", 60), "2");
    assert_string_equal(call(&helper, "crash", 60), "SIGKILL");
    assert_string_equal(call(&helper, "hang", 0.05), "timeout");
    assert_string_equal(call(&helper, "hog", 60), "out of memory");
    assert_string_equal(call(&helper, "count", 60), "1");
    helper_stop(&helper);
}

static void a_write_leaves_only_its_file(void **state) {
    (void)state;
    Error error = {.arena = &arena};
    char directory[] = "/tmp/ubhunt-test-XXXXXX";
    assert_non_null(mkdtemp(directory));
    const char *path = file_join(&arena, directory, "file");
    assert_true(file_write(path, "old", &error) && file_write(path, "new", &error));
    assert_false(file_write(file_join(&arena, path, "below"), "x", &error));
    assert_non_null(strstr(error.message, "file/below: cannot write"));
    Text contents = {.arena = &arena};
    assert_true(file_read(path, &contents, &error));
    assert_string_equal(text_string(&contents), "new");
    assert_true(unlink(path) == 0 && rmdir(directory) == 0);
}

static void a_walk_finds_the_modules_at_any_depth(void **state) {
    (void)state;
    Error error = {.arena = &arena};
    const char *directory = file_make_temporary_directory("ubhunt-test", &error);
    assert_true(directory && file_make_directory(file_join(&arena, directory, "below.ll"), &error));
    const char *names[] = {"a.ll", "below.ll/b.bc", "notes.txt", ".hidden.ll"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(file_write(file_join(&arena, directory, names[i]), "", &error));
    StringList paths = {0};
    assert_true(file_walk_modules(directory, &arena, &paths, &error));
    file_remove_tree(directory);
    assert_int_equal(paths.count, 2);
    for (size_t i = 0; i < paths.count && i < COUNT_OF(names); i++)
        assert_string_equal(paths.items[i], file_join(&arena, directory, names[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_take_every_spelling),
        cmocka_unit_test(options_refuse_what_is_wrong),
        cmocka_unit_test(a_shell_reads_back_a_quoted_word),
        cmocka_unit_test(time_spent_suspended_makes_no_hang),
        cmocka_unit_test(bad_utf8_is_replaced),
        cmocka_unit_test(a_failure_costs_a_helper_one_call),
        cmocka_unit_test(a_write_leaves_only_its_file),
        cmocka_unit_test(a_walk_finds_the_modules_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
