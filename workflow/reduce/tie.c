/* A bug is called the cause of a program's symptom only if its own cure mends the program too. */
#include "base/clock.h"
#include "compiler/cut/cut.h"
#include "workflow/reduce/work.h"

const char *work_find_workaround(Work *work, SourceLine place) {
    Symptom *symptom = &work->symptom;
    Optimizer *optimizer = symptom->whole.triage.optimizer;
    const Pipeline *pipeline = symptom->whole.finding.pipeline;
    if (clock_now() > work->job->deadline)
        return "";
    if (!symptom->comparison.guilty &&
        !work_reproduce(work, optimizer,
                        pipeline->tool->writes_ir ? pipeline : work->job->setups.items[0].pipeline))
        return "";
    work_show(work->job, "Looking for a way round it");
    StringList symbols = {0};
    if (place.symbol)
        VEC_PUSH(work->arena, &symbols, place.symbol);
    if (symptom->function && !strings_contain(symbols, symptom->function))
        VEC_PUSH(work->arena, &symbols, symptom->function);
    const char *found = tie_find_workaround(&symptom->comparison, optimizer, symbols, work->arena);
    return found ? string_format(work->arena, " %s", found) : "";
}

/* After the whole pipeline, a cure has changed more lines than the guilty one. */
static SourceLine find_line(Work *work, const Bug *bug, Cures cures) {
    Symptom *symptom = &work->symptom;
    ProgramFailure *narrowed = &symptom->narrowed;
    if (!narrowed->finding.pipeline) {
        *narrowed = symptom->whole;
        triage_blame(&narrowed->triage, &narrowed->finding, (JudgeOptions){.hint = &symptom->whole.finding},
                     work->job->deadline, work->arena);
    }
    if (!symptom->function && bug->function)
        symptom->function = module_name_in_whole(bug->function, work->arena);
    SourceLine place = tie_find_line(&narrowed->triage, &narrowed->finding, cures, work->arena);
    return place.line || !symptom->function ? place
                                            : source_line_of_function(symptom->whole.finding.subject.module,
                                                                      symptom->function, work->arena);
}

bool work_tie_to_program(void *state, Bug *bug) {
    Work *work = state;
    const Symptom *symptom = &work->symptom;
    const Identity *identity = &bug->cause.identity;
    bool is_unsure = judge_of(&symptom->whole.finding)->is_unsure;
    work_show(work->job, "Trying the bug's cure on the program");
    Cures cures = identity->cures;
    Answer is_mended = tie_is_mended(&symptom->whole, cures, work->arena);
    /* The best cure may only stop one of the ways in which the guilty fold gets its pattern. */
    if (is_mended == ANSWER_NO &&
        tie_is_mended(&symptom->whole, identity->runners_up, work->arena) == ANSWER_YES) {
        cures = identity->runners_up;
        is_mended = ANSWER_YES;
    }
    if (is_mended != ANSWER_YES && (!is_unsure || symptom->is_latent))
        return !is_unsure;
    Answer is_step_mended =
        is_mended == ANSWER_NO ? tie_is_mended(&symptom->narrowed, cures, work->arena) : is_mended;
    if (is_step_mended == ANSWER_NO)
        return false;
    const char *claim =
        "This bug is the cause of the program's symptom: with its cure, the program does as it should.";
    if (is_step_mended == ANSWER_UNDECIDED)
        claim =
            "It is unconfirmed that this bug causes the program's symptom: it is in the step after which the program first misbehaves, but no cure could be tried on the program.";
    else if (is_mended == ANSWER_NO)
        claim =
            "This bug is why the program first misbehaves, but its cure does not mend the whole build, so there may be another fault.";
    else if (symptom->is_unchecked)
        claim =
            "This bug is the likely cause of the program's symptom: its cure mends the program, but no sanitizer could check the program for undefined behaviour of its own.";
    else if (!identity->is_narrow)
        claim =
            "This bug is the likely cause of the program's symptom: its cure mends the program, but turns off other work of the pass too.";
    SourceLine place = find_line(work, bug, cures);
    const char *where = place.function ? string_format(work->arena, " It strikes in %s.",
                                                       source_line_describe(place, work->arena))
                                       : "";
    bug->has_slid &= is_mended != ANSWER_YES;
    bug->origin.remark =
        string_format(work->arena, "%s%s%s", claim, where, work_find_workaround(work, place));
    return true;
}
