/* A job whose judge is the user's test. Before the investigation it finds out in which form the test wants
 * its files; before and after, whether the test agrees with itself. */
#include "base/clock.h"
#include "base/file.h"
#include "report/user_test_report.h"
#include "workflow/reduce/work.h"

enum { REPEATS = 3 };

static Finding examine(const Work *work, const char *module) {
    return triage_examine(&work->triage, (Subject){.module = module}, NULL, (JudgeOptions){0}, work->arena);
}

/* Tests the module several times. `finding` is the last run that accepted it; or if none did, the first
 * run. */
static unsigned count_acceptances(const Work *work, const char *module, Finding *finding) {
    unsigned accepted = 0;
    for (unsigned i = 0; i < REPEATS; i++) {
        Finding run = examine(work, module);
        accepted += run.kind != FAILURE_NONE;
        *finding = run.kind || !i ? run : *finding;
    }
    return accepted;
}

static bool accepts_our_spelling(const Work *work) {
    Text module = text_view(work->input.text);
    const char *printed = module_cut(&module, 0, 0, 0, work->arena).text;
    return printed && examine(work, printed).kind;
}

/* The test most likely runs an older `opt`. This looks for the newest release that prints the input so that
 * the test accepts it, and makes that the release of the work. */
static bool adopt_older_release(Work *work, Finding *finding) {
    Optimizers installed = optimizers_installed(work->arena);
    if (work->job->optimizer->mode == OPT_AS_PROGRAM)
        VEC_PUSH(work->arena, &installed, *work->job->optimizer);
    for (size_t i = installed.count; i--;) {
        Optimizer *release = &installed.items[i];
        if (strcmp(release->version, llvm_version()) == 0)
            continue;
        OptResult printed =
            optimizer_run_text(release, &verify_pipeline, &work->job->contents, TIMEOUT_FULL, work->arena);
        Finding found =
            printed.status == OPT_DONE ? examine(work, text_string(&printed.output)) : (Finding){0};
        if (found.kind) {
            *finding = found;
            work->triage.optimizer = release;
            work->triage.rules.release = finding->release = release->release;
            return true;
        }
    }
    return false;
}

/* What the test says of the result is all that is known of the failure. */
static bool write_report(Work *work, const Bug *bug) {
    const ReduceJob *job = work->job;
    Text command = {.arena = work->arena};
    text_add_shell_word(&command, job->test.program);
    for (size_t i = 0; i < job->test.arguments.count; i++) {
        text_add_char(&command, ' ');
        text_add_shell_word(&command, job->test.arguments.items[i]);
    }
    text_printf(&work->message, "\nThe report: %s", file_join(work->arena, job->report, "report.md"));
    return test_report_write(&(TestReport){text_string(&command), work->input.text, bug->reduced,
                                           examine(work, bug->reduced).result.log},
                             job->report, &work->error);
}

static int write_result(Work *work, const Bug *bug) {
    const char *output = work->job->output;
    Text result = text_view(bug->reduced);
    if (work->job->test.wants_bitcode && string_ends_with(output, ".bc"))
        result = module_assemble(&result, work->arena);
    work_describe_sizes(work, bug);
    if (work->job->report && !write_report(work, bug))
        return REDUCE_BAD_INPUT;
    return file_write_bytes(output, result.bytes, result.length, &work->error) ? REDUCE_DONE
                                                                               : REDUCE_BAD_INPUT;
}

/* How often the test accepts the input: as text, or else as bitcode, which is what llvm-reduce would give it
 * for such a file. */
static unsigned test_input(Work *work, Finding *finding) {
    UserTest *test = &work->job->test;
    unsigned accepted = count_acceptances(work, work->input.text, finding);
    if (accepted || !module_is_bitcode(&work->job->contents))
        return accepted;
    test->wants_bitcode = true;
    accepted = count_acceptances(work, work->input.text, finding);
    test->wants_bitcode = accepted > 0;
    return accepted;
}

int work_by_test(Work *work) {
    const ReduceJob *job = work->job;
    UserTest *test = &work->job->test;
    test->fault.arena = work->arena;
    test->deadline = job->deadline;
    work->triage.rules.release = llvm_release();
    Finding finding = {0};
    unsigned at_first = test_input(work, &finding);
    if (at_first)
        work_save(job, NULL, NULL, work->input.text, &work->error);
    bool can_cut = (at_first && accepts_our_spelling(work)) ||
                   ((at_first || module_is_bitcode(&job->contents)) && adopt_older_release(work, &finding));
    Bug bug = {.finding = finding, .reduced = work->input.text};
    Investigation plan = work_investigation(work, STAGE_REDUCE);
    bool is_cut =
        can_cut && investigate(&work->triage, finding, &plan, &bug, &work->error) == CONCLUSION_COMPLETE;
    unsigned at_last =
        is_cut && clock_now() < job->deadline ? count_acceptances(work, bug.reduced, &(Finding){0}) : REPEATS;
    if (test->fault.message) {
        work->error = test->fault;
        return REDUCE_BAD_INPUT;
    }
    if (!finding.kind) {
        text_printf(&work->message, "%s: no failure: %s does not accept it (%s)", job->path, test->program,
                    finding.result.detail);
        return REDUCE_NO_FAILURE;
    }
    if ((at_first && at_first < REPEATS) || at_last < REPEATS)
        text_printf(&work->warnings,
                    "%s is flaky: of %d runs each, %u accepted the input and %u the result\n", test->program,
                    REPEATS, at_first, is_cut ? at_last : at_first);
    if (!is_cut)
        text_printf(&work->warnings,
                    "nothing was cut: %s accepts the file as it is, but not as LLVM prints it\n",
                    test->program);
    return write_result(work, &bug);
}
