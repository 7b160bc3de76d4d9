/* Known forms, the ranking of the queue, and the schedule. Time is charged by the test, so nothing here
 * depends on a clock. */
#include "base/file.h"
#include "fuzz/shared/known.h"
#include "fuzz/shared/schedule.h"

#include "fuzz/shared/budget.h"
#include "fuzz/shared/mailbox.h"
#include "fuzz/store/directory.h"
#include "fuzz/store/queue.h"
#include "tests/unit/support.h"

static Arena arena;

static Finding division(void) {
    return wrong_fold("%r = udiv i8 %x, 3", "%r = lshr i8 %x, 1", &arena);
}

static KnownBug *add_division_bug(Known *known, const char *signature_pass) {
    BugRecord record = {"division", .pass = "instcombine", .signature_pass = signature_pass,
                        .operations = operations_in(division().subject.ir), .kind = FAILURE_MISCOMPILE};
    return known_add_bug(known, &record, false);
}

static uint64_t rank_of(Known *known, Finding finding, uint64_t key, uint64_t sighting) {
    FailureTraits traits = known_traits(finding.subject.ir, finding.pipeline, finding.kind, false, &arena);
    return known_rank(known, &traits, key, sighting);
}

static void a_form_ignores_constants_but_not_undef_or_the_release(void **state) {
    (void)state;
    Finding one = division();
    Finding other = wrong_fold("%r = sdiv i8 %y, 5", "%r = ashr i8 %y, 2", &arena);
    uint64_t key = known_form_key(&one, false, "22", &arena);
    assert_true(key == known_form_key(&other, false, "22", &arena));
    assert_true(key != known_form_key(&one, true, "22", &arena));
    assert_true(key != known_form_key(&one, false, "19", &arena));
}

static void a_form_with_a_bug_outlasts_rare_ones_and_a_restart(void **state) {
    (void)state;
    Known *known = ARENA_NEW(&arena, Known, 1);
    known_set_bug(known, known_add_form(known, 5), add_division_bug(known, "instcombine"));
    for (uint64_t i = 1; i < 100; i++)
        known_add_form(known, 5 + (i * KNOWN_FORMS))->count++;
    assert_null(known_form(known, 5 + KNOWN_FORMS));

    Error error = {.arena = &arena};
    const char *directory = file_make_temporary_directory("forms", &error);
    Known *resumed = ARENA_NEW(&arena, Known, 1);
    const KnownBug *bug = add_division_bug(resumed, "instcombine");
    assert_true(forms_write(known, directory, &error) && forms_read(resumed, directory, &error));
    assert_ptr_equal(known_bug_of(resumed, known_form(resumed, 5)), bug);
    file_remove_tree(directory);
}

static void what_must_be_new_goes_first(void **state) {
    (void)state;
    Known *known = ARENA_NEW(&arena, Known, 1);
    KnownBug *bug = add_division_bug(known, "instcombine");
    bug->reductions = 12;
    Finding in_gvn = division();
    in_gvn.pipeline = pipeline_parse("gvn", &arena);
    assert_int_equal(rank_of(known, wrong_fold("%r = mul i8 %x, 3", "%r = shl i8 %x, 1", &arena), 1, 1), 0);
    assert_int_equal(rank_of(known, in_gvn, 1, 1), 0);
    assert_int_equal(rank_of(known, division(), 1, 1), 13);

    known_add_form(known, 1)->count = 4; /* often seen and never reduced, so more urgent */
    assert_int_equal(rank_of(known, division(), 1, 4), 4);
    known_set_bug(known, known_form(known, 1), bug); /* a second look, so less urgent */
    assert_true(rank_of(known, division(), 1, 4) > 12);

    Known *shared = ARENA_NEW(&arena, Known, 1);
    add_division_bug(shared, "instsimplify");
    assert_int_equal(rank_of(shared, in_gvn, 1, 1), 2);
}

/* Runs two workloads of equal weight, and returns the first one's percentage of the time. */
static uint64_t share_of_first(double seconds_of_first, bool first_finds_bugs) {
    Schedule *schedule = arena_alloc(&arena, 1, sizeof(Schedule) + (2 * sizeof(Account)));
    schedule_start(schedule, 2, (ScheduleSetting){0});
    schedule->workloads[0].weight = schedule->workloads[1].weight = 1;
    Rng rng = {1};
    for (unsigned batch = 0; batch < 5000; batch++) {
        BatchPlan plan = {schedule_choose_workload(schedule, &rng, &arena),
                          .kind = schedule_choose_kind(schedule, &rng, &arena)};
        assert_int_equal(plan.kind, FROM_GRAMMAR);
        schedule_charge(schedule, plan, plan.workload ? 0.01 : seconds_of_first);
        if (first_finds_bugs && !plan.workload)
            schedule_credit_bug(schedule, plan, false);
    }
    return 100 * schedule->workloads[0].microseconds /
           (schedule->workloads[0].microseconds + schedule->workloads[1].microseconds);
}

static void weights_are_shares_of_time_and_yield_shifts_them(void **state) {
    (void)state;
    assert_in_range(share_of_first(0.01, false), 45, 55);
    assert_in_range(share_of_first(0.1, false), 45, 55);
    assert_in_range(share_of_first(0.01, true), 65, 92);
}

static void an_expense_has_its_share_and_a_focus_or_a_gate_changes_it(void **state) {
    (void)state;
    Figures figures = {.microseconds = {[PHASE_LLVM] = 500000000,
                                        [PHASE_SCREENING] = 100000000,
                                        [PHASE_REDUCING_NEW] = 400000000}};
    Budget usual = {0};
    Budget special = {0};
    budget_start(&usual, &figures, false, false);
    budget_start(&special, &figures, true, true);
    budget_charge(&usual, EXPENSE_SCREENING, 160);
    budget_charge(&special, EXPENSE_SCREENING, 160);
    assert_true(!budget_allows(&usual, EXPENSE_SCREENING, 0) &&
                budget_allows(&special, EXPENSE_SCREENING, 0));
    assert_true(budget_allows(&usual, EXPENSE_REDUCING, 0) && !budget_allows(&special, EXPENSE_REDUCING, 0));
    assert_true(budget_allows(&usual, EXPENSE_HANGS, 50) && !budget_allows(&usual, EXPENSE_HANGS, 70));
    budget_charge(&usual, EXPENSE_HANGS, 70);
    assert_true(!budget_allows(&usual, EXPENSE_HANGS, 0) && budget_allows(&usual, EXPENSE_UNDEF, 0));
}

static void a_crash_with_a_known_stack_waits_behind_a_new_one(void **state) {
    (void)state;
    Known *known = ARENA_NEW(&arena, Known, 1);
    BugRecord record = {"crash", .pass = "gvn", .signature_pass = "gvn", .identity = {.is_narrow = true},
                        .kind = FAILURE_CRASH};
    known_set_bug(known, known_add_form(known, 1), known_add_bug(known, &record, false));
    Finding crash = division();
    crash.kind = FAILURE_CRASH;
    assert_true(rank_of(known, crash, 1, 2) > 0);
    assert_int_equal(rank_of(known, crash, 2, 1), 0);
}

static void each_lead_has_one_turn_and_the_newest_goes_first(void **state) {
    (void)state;
    Leads *leads = ARENA_NEW(&arena, Leads, 1);
    const Lead posted[] = {{.name = "gvn-1a"}, {.name = "gvn-2b"}, {.name = "gvn-1c"}};
    for (size_t i = 0; i < COUNT_OF(posted); i++)
        leads_post(leads, &posted[i]);
    Lead lead;
    assert_true(leads_take_newest(leads, "", &lead));
    assert_string_equal(lead.name, "gvn-1c");
    assert_true(leads_take_newest(leads, "gvn-1", &lead));
    assert_string_equal(lead.name, "gvn-1a");
    assert_false(leads_take_newest(leads, "gvn-1", &lead));
}

static void with_a_focus_turns_follow_priority(void **state) {
    (void)state;
    Leads *leads = ARENA_NEW(&arena, Leads, 1);
    Lead lead;
    assert_false(leads_take_by_priority(leads, &lead));
    leads_post(leads, &(Lead){"far", .priority = 1});
    leads_post(leads, &(Lead){"near", .priority = 9});
    unsigned near = 0;
    for (unsigned turn = 0; turn < 100 && leads_take_by_priority(leads, &lead); turn++)
        near += strcmp(lead.name, "near") == 0;
    assert_in_range(near, 89, 91);
    for (unsigned i = 0; i < 2 * LEADS_KEPT; i++)
        leads_post_by_priority(leads, &(Lead){"useless", .priority = 0});
    assert_true(leads_take_by_priority(leads, &lead) && lead.priority);
}

static void a_full_queue_remembers_every_screening(void **state) {
    (void)state;
    Known *known = ARENA_NEW(&arena, Known, 1);
    for (unsigned first = 0; first < 2 * KNOWN_SCREENINGS; first += QUEUE_LIMIT) {
        for (unsigned i = first; i < first + QUEUE_LIMIT; i++) {
            const char *name = string_format(&arena, "failure-1-%u.ll", i);
            assert_int_equal(known_screened_with(known, name), 0);
            known_note_screening(known, name);
        }
        for (unsigned i = first; i < first + QUEUE_LIMIT; i++)
            assert_int_equal(known_screened_with(known, string_format(&arena, "failure-1-%u.ll", i)), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_form_ignores_constants_but_not_undef_or_the_release),
        cmocka_unit_test(a_form_with_a_bug_outlasts_rare_ones_and_a_restart),
        cmocka_unit_test(a_full_queue_remembers_every_screening),
        cmocka_unit_test(what_must_be_new_goes_first),
        cmocka_unit_test(an_expense_has_its_share_and_a_focus_or_a_gate_changes_it),
        cmocka_unit_test(a_crash_with_a_known_stack_waits_behind_a_new_one),
        cmocka_unit_test(each_lead_has_one_turn_and_the_newest_goes_first),
        cmocka_unit_test(with_a_focus_turns_follow_priority),
        cmocka_unit_test(weights_are_shares_of_time_and_yield_shifts_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
