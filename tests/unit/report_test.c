/* Writing a bug and reading it back. */
#include "base/file.h"
#include "report/store.h"

#include "tests/unit/support.h"

static Arena arena;
static Optimizer optimizer = {.program = "opt", .version = "22.1.0", .release = IR_DEFAULT_RELEASE};

static Bug some_bug(void) {
    Finding finding = wrong_fold("%r = udiv i8 %x, 3", "%r = lshr i8 %x, 1", &arena);
    return (Bug){&optimizer,
                 finding,
                 "gvn",
                 "; RUN\ndefine void @f() ; ```\n",
                 "instsimplify-1",
                 "[GVN] <b>@someone</b>",
                 {.signature = judge_of(&finding)->sign(&finding, "instsimplify", &arena),
                  .identity = {"result", .signature = "instsimplify: div => shift"},
                  .key = "a cause",
                  .fault = {.why_unknown = "it is a test"}},
                 .description = {.verb = "miscompiles", .reason = "value"},
                 .origin = {"ubfuzz", "; the original\n", "campaign", 7, .case_number = 9}};
}

static void a_bug_reads_back_as_it_was_written(void **state) {
    (void)state;
    Error error = {.arena = &arena};
    const char *directory = file_make_temporary_directory("report", &error);
    Bug bug = some_bug();
    BugRecords records = {0};
    assert_true(bug_write(&bug, file_join(&arena, directory, "new/"), &error));
    assert_true(store_add_hits(file_join(&arena, directory, "new"), "another", 4, &error));
    assert_true(store_read(directory, &records, &error));
    assert_int_equal(records.count, 1);
    assert_int_equal(records.items[0].hits, 5);
    assert_string_equal(records.items[0].title, bug.title);
    assert_string_equal(records.items[0].signature_pass, "instsimplify");
    assert_memory_equal(&records.items[0].operations, &bug.cause.signature.before, sizeof(OpSet));
    file_remove_tree(directory);
}

static void a_stored_signature_gives_its_parts(void **state) {
    (void)state;
    BugRecords records = {0};
    assert_true(store_read(UBHUNT_TEST_INPUTS
                           "/../released/Inputs/6c25dee/campaign/bugs/instsimplify-89f04c42",
                           &records, &(Error){.arena = &arena}));
    assert_string_equal(records.items[0].signature_pass, "instsimplify");
    StringList names = op_set_names(&records.items[0].operations, &arena);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "div");
    assert_string_equal(names.items[1], "select");
}

static void text_in_a_report_stays_text(void **state) {
    (void)state;
    Bug bug = some_bug();
    const char *report = bug_report(&bug, &arena);
    assert_true(string_starts_with(report, "# [GVN] \\<b>\\@someone\\</b>\n"));
    assert_non_null(strstr(report, "````llvm\ndefine void @f() ; ```\n````\n"));
    assert_non_null(strstr(report, "the fault is most likely in InstructionSimplify"));
}

/* `history` has a letter for each release from 14 on: affected, or unaffected. The last is the bug's own. */
static const char *regressed_in(const char *history) {
    Sightings sightings = {0};
    for (size_t i = 0; history[i]; i++)
        VEC_PUSH(&arena, &sightings,
                 (Sighting){.version = string_format(&arena, "%zu", 14 + i),
                            .presence = history[i] == 'a' ? PRESENCE_AFFECTED : PRESENCE_UNAFFECTED});
    return replay_regressed_in(sightings, sightings.items[sightings.count - 1].version);
}

static void a_regression_has_no_older_release_with_the_bug(void **state) {
    (void)state;
    assert_string_equal(regressed_in("uuaa"), "16");
    assert_string_equal(regressed_in("uua"), "16");
    assert_null(regressed_in("aaa"));
    assert_null(regressed_in("auaa"));
    assert_null(regressed_in("uauaa"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bug_reads_back_as_it_was_written),
                                       cmocka_unit_test(a_stored_signature_gives_its_parts),
                                       cmocka_unit_test(text_in_a_report_stays_text),
                                       cmocka_unit_test(a_regression_has_no_older_release_with_the_bug)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
