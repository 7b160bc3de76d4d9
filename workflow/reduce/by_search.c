/* Searching one file for a failure: in the optimizer, and for a program in the back end too. */
#include "base/clock.h"
#include "compiler/setup/llc_setups.h"
#include "triage/search.h"
#include "workflow/reduce/work.h"

#include <math.h>

static const double least_seconds_for_a_hang = 2;

int work_reduce_and_report(Work *work, const Finding *found) {
    const ReduceJob *job = work->job;
    Optimizer *optimizer = work->triage.optimizer;
    if (judge_of(found)->runs_programs)
        work->symptom.whole = (ProgramFailure){work->triage, *found};
    Investigation plan = work_investigation(work, job->report ? STAGE_FILE : STAGE_CONFIRM);
    if (found->kind == FAILURE_HANG) {
        /* The input had the whole timeout. Confirming the result must fit into the time that is left. */
        optimizer->config.seconds = fmin(optimizer->config.seconds,
                                         fmax((job->deadline - clock_now()) / 3, least_seconds_for_a_hang));
        plan.reduction.deadline -= optimizer->config.seconds;
    }
    if (judge_of(found)->hand_over) {
        Finding whole = *found;
        text_printf(&work->message, "%s\n",
                    judge_of(found)->explain(&work->triage, &whole, (JudgeOptions){0}, work->arena).summary);
    }
    Bug bug;
    plan.reduction.progress(work, found);
    return work_conclude(work, investigate(&work->triage, *found, &plan, &bug, &work->error), &bug);
}

/* The back end gets the program as the first of the job's pipelines leaves it, as it would from clang, and
 * then as it is. The account is that of the first that could be tried. */
static SearchResult search_back_end(Work *work) {
    const ReduceJob *job = work->job;
    Text input = text_view(work->input.text);
    OptResult optimized =
        optimizer_run_text(job->optimizer, job->setups.items[0].pipeline, &input, TIMEOUT_FULL, work->arena);
    Setups setups = llc_usual_setups(job->optimizer, work->arena);
    const char *programs[] = {optimized.status == OPT_DONE ? text_string(&optimized.output) : NULL,
                              work->input.text};
    SearchResult best = {0};
    setups.count = 1;
    setups.items[0].pipeline = comparison_back_end_after(
        job->setups.items[0].pipeline, job->program.files.items, setups.items[0].pipeline->llc, work->arena);
    for (size_t i = 0; i < COUNT_OF(programs) && (!best.finding.kind || best.unrelated); i++) {
        SearchResult found;
        if (programs[i] &&
            search_file(&work->triage, &(InputFile){job->path, programs[i], text_view(programs[i])}, setups,
                        job->deadline, &found, &(Error){.arena = work->arena}) &&
            (!best.account.tried.count || (found.finding.kind && (!best.finding.kind || !found.unrelated))))
            best = found;
    }
    return best;
}

static void describe_back_end(Text *text, const Account *account) {
    if (!account->tried.count) {
        text_add(text, "\nThe back end could not be tried");
        return;
    }
    text_printf(text, "\nThe back end compiles it with %s", account->tried.items[0]);
    if (account->same_after.count)
        text_add(text, ". That code was run, and does the same");
    else if (account->uncompared)
        text_printf(text, "\n%s", account->uncompared);
    else
        text_add(text, ", but the program's code was not run");
}

static const char *next_step(const Work *work, const Account *account) {
    if (account->ran_out_of_time)
        return "give it more --time";
    if (behaviour_has_main(work->input.text))
        return work_next_step_for_program;
    return "name the command that fails, by --opt or --llc, --passes, --opt-arg, --triple and --mcpu; or reduce the file by a "
           "script of your own, with --test";
}

/* `in_back_end` is NULL unless the back end was searched after the optimizer. */
static int say_nothing_was_found(Work *work, const SearchResult *found, const SearchResult *in_back_end) {
    Text *text = &work->message;
    text_printf(text, "%s: no failure with LLVM %s; tried %s", work->job->path, work->job->optimizer->version,
                account_name_pipelines(found->account.tried, work->arena));
    account_add_details(text, &found->account);
    if (in_back_end && !work->symptom.was_same)
        describe_back_end(text, &in_back_end->account);
    text_printf(text, "\nNext: %s", next_step(work, &found->account));
    return REDUCE_NO_FAILURE;
}

/* The label comes first, and then what is known of the program itself. */
static void say_it_is_unrelated(Work *work, const SearchResult *found, const SearchResult *in_optimizer) {
    work->remark = found->unrelated;
    text_add(&work->message, found->unrelated);
    account_add_program(&work->message, &in_optimizer->account);
    text_add(&work->message, "\n");
}

int work_by_search(Work *work) {
    SearchResult first;
    if (!search_file(&work->triage, &work->input, work->job->setups, work->job->deadline, &first,
                     &work->error))
        return REDUCE_BAD_INPUT;
    if (first.undefined && first.finding.kind <= FAILURE_MISCOMPILE)
        return work_blame_program(work, first.undefined);
    first.account.not_run = work->symptom.account ? work->symptom.account : first.account.not_run;
    bool goes_on = (!first.finding.kind || first.unrelated) && !first.undefined &&
                   behaviour_has_main(work->input.text) &&
                   work->job->setups.items[0].pipeline->tool->writes_ir;
    SearchResult second = goes_on ? search_back_end(work) : (SearchResult){0};
    bool is_in_back_end = second.finding.kind && (!first.finding.kind || !second.unrelated);
    SearchResult found = is_in_back_end ? second : first;
    bool has_unrun_code = !work->job->setups.items[0].pipeline->tool->writes_ir &&
                          (first.account.unexecuted || first.account.unsupported) &&
                          !behaviour_has_main(work->input.text);
    int code = (!found.finding.kind || found.setup->is_unusual) && has_unrun_code
                   ? work_by_calls(work, &first.account.called)
                   : WORK_GOES_ON;
    if (code != WORK_GOES_ON)
        return code;
    if (!found.finding.kind)
        return say_nothing_was_found(work, &first, goes_on ? &second : NULL);
    if (found.unrelated)
        say_it_is_unrelated(work, &found, &first);
    if (is_in_back_end && (!found.unrelated || found.account.differs_after.count))
        text_add(&work->message,
                 first.account.same_after.count && !first.account.uncompared
                     ? "The optimizer treats the program rightly, but the back end does not.\n"
                     : "The back end fails on the program.\n");
    if (found.is_of_sketch)
        text_printf(
            &work->warnings,
            "this bug shows in a sketch of @%s, in which what is not modelled was left out; the function as written may not show it\n",
            ir_entry(found.finding.subject.ir)->name);
    Optimizer optimizer = optimizer_with_setup(work->job->optimizer, found.setup);
    work->triage.optimizer = &optimizer;
    code = work_reduce_and_report(work, &found.finding);
    optimizer_close(&optimizer);
    work->triage.optimizer = work->job->optimizer;
    return code;
}
