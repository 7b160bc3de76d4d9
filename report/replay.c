/* Replaying a reproducer. Any crash counts as the same one, since stacks change between releases. */
#include "report/replay.h"

#include "compiler/cases.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/settle.h"
#include "ir/verify.h"
#include "triage/judge.h"

#include <math.h>

Optimizer replay_with_short_limit(const Optimizer *optimizer) {
    static const double seconds = 2; /* a reduced case that is fixed takes milliseconds */
    Optimizer program = optimizer_as_program(optimizer);
    program.config.seconds = fmin(program.config.seconds, seconds);
    return program;
}

const char *presence_name(Presence presence) {
    static const char *const names[] = {"affected", "unaffected", "unknown", "unsupported"};
    return names[presence];
}

Presence presence_named(const char *name) {
    Presence presence = PRESENCE_AFFECTED;
    while (presence < PRESENCE_UNSUPPORTED && (!name || strcmp(name, presence_name(presence)) != 0))
        presence++;
    return presence;
}

/* NULL unless the whole file is one case. */
static IrCase *only_case(const Text *file, Arena *arena) {
    ImportedModule imported;
    cases_read(file, (CaseRequest){.selection = READ_FIRST_FUNCTION}, &imported, &(Error){.arena = arena});
    IrCase *subject = imported.functions.count ? imported.functions.items[0].exact : NULL;
    size_t defined = 0;
    for (size_t i = 0; subject && i < subject->functions.count; i++)
        defined += ir_is_users_definition(subject->functions.items[i]);
    return defined == imported.defined ? subject : NULL;
}

static Presence presence_in(const Finding *finding, FailureKind kind) {
    /* A crash that has become a hang, say, is not fixed. */
    if (finding->kind == kind ||
        (kind != FAILURE_MISCOMPILE && opt_status_is_failure(finding->result.status)))
        return PRESENCE_AFFECTED;
    if (finding->result.status == OPT_REJECTED || (finding->result.execution && kind == FAILURE_MISCOMPILE &&
                                                   finding->verdict.kind == VERDICT_UNSUPPORTED))
        return PRESENCE_UNSUPPORTED;
    bool is_right = finding->verdict.kind == VERDICT_CORRECT || finding->verdict.kind == VERDICT_BOUNDED;
    bool finished = finding->result.status == OPT_DONE;
    return (kind == FAILURE_MISCOMPILE ? is_right : finished) ? PRESENCE_UNAFFECTED : PRESENCE_UNKNOWN;
}

static Optimizer set_up_for(const Reproducer *reproducer, const Optimizer *optimizer) {
    Optimizer program = reproducer->kind == FAILURE_HANG ? replay_with_short_limit(optimizer)
                                                         : optimizer_as_program(optimizer);
    program.config.triple = reproducer->config.triple;
    program.config.cpu = reproducer->config.cpu;
    if (!program.config.arguments.count)
        program.config.arguments = reproducer->config.arguments;
    return program;
}

bool replay_test_passes(const Reproducer *reproducer, const char *test, const Optimizer *optimizer,
                        const char *filecheck, Arena *arena) {
    Optimizer program = set_up_for(reproducer, optimizer);
    Module *output = NULL;
    OptResult result =
        optimizer_run_to_module(&program, pipeline_for_release(reproducer->pipeline, program.release, arena),
                                &reproducer->file, TIMEOUT_FULL, arena, &output);
    module_free(output);
    const char *words[] = {filecheck, "--", test};
    ProcessResult check;
    return result.status == OPT_DONE &&
           process_run(&(StringList){words, COUNT_OF(words), 0}, &result.output,
                       (ProcessLimits){.seconds = OPT_DEFAULT_SECONDS}, arena, &check,
                       &(Error){.arena = arena}) &&
           process_succeeded(&check);
}

static JudgeOptions options_for(const Reproducer *reproducer) {
    return (JudgeOptions){reproducer->kind == FAILURE_MISCOMPILE ? EFFORT_DECIDE : EFFORT_QUICK,
                          .no_undef_inputs = reproducer->needs_undef == ANSWER_NO};
}

static const Pipeline *pipeline_for(const Reproducer *reproducer, const Optimizer *optimizer, Arena *arena) {
    const Pipeline *pipeline = pipeline_for_release(reproducer->pipeline, optimizer->release, arena);
    for (size_t i = 0; pipeline->tool->id == TOOL_LLC && i < optimizer->config.llc_arguments.count; i++)
        pipeline = llc_tool.with_option(pipeline, optimizer->config.llc_arguments.items[i], arena);
    return pipeline;
}

/* The stored file is a case if it has one function, a program if it has a main, and else a module. */
static Finding examine_as_module(const Reproducer *reproducer, const Triage *triage, const Pipeline *pipeline,
                                 Arena *arena) {
    if (reproducer->kind != FAILURE_MISCOMPILE)
        return triage_examine(triage, (Subject){.module = text_string(&reproducer->file)}, pipeline,
                              options_for(reproducer), arena);
    bool is_program = behaviour_has_main(text_string(&reproducer->file));
    if (!is_program && (!pipeline->tool->writes_ir || only_case(&reproducer->file, arena)))
        return (Finding){.result = {.status = OPT_REJECTED}};
    Text settled = settle_module(triage->optimizer, pipeline, &reproducer->file, arena);
    Triage judging = is_program ? *triage : triage_of_module(triage, NULL);
    return triage_examine(&judging, (Subject){.module = text_string(&settled)}, pipeline,
                          options_for(reproducer), arena);
}

static const char *other_way(const Finding *finding, const Reproducer *reproducer) {
    static const char *const ways[] = {[FAILURE_CRASH] = "crashes",
                                       [FAILURE_HANG] = "hangs",
                                       [FAILURE_INVALID] = "makes invalid IR",
                                       [FAILURE_MISCOMPILE] = NULL};
    if (finding->kind != reproducer->kind)
        return ways[finding->kind];
    return finding->kind == FAILURE_CRASH && reproducer->detail &&
                   string_starts_with(reproducer->detail, "SIG") !=
                       string_starts_with(finding->result.detail, "SIG")
               ? "crashes in another way"
               : NULL;
}

Sighting replay_bug(const Reproducer *reproducer, const Optimizer *optimizer, Oracle *oracle, Arena *arena) {
    Optimizer program = set_up_for(reproducer, optimizer);
    const Pipeline *pipeline = pipeline_for(reproducer, &program, arena);
    Triage triage = triage_new(&program, oracle);
    Error why = {.arena = arena};
    Finding finding = examine_as_module(reproducer, &triage, pipeline, arena);
    /* Only the output for a case is read back, and some invalid output shows only then. */
    bool tries_case =
        finding.result.status == OPT_REJECTED || (reproducer->kind == FAILURE_INVALID && !finding.kind);
    Subject subject = {.ir = tries_case ? only_case(&reproducer->file, arena) : NULL};
    if (subject.ir && ir_verify(subject.ir, program.release, &why))
        finding = triage_examine(&triage, subject, pipeline, options_for(reproducer), arena);
    return (Sighting){optimizer->version, presence_in(&finding, reproducer->kind),
                      text_string(&finding.result.output), other_way(&finding, reproducer)};
}

Finding replay_finding(const Reproducer *reproducer, const Triage *triage, Optimizer *program,
                       Triage *replayed, Arena *arena) {
    *program = set_up_for(reproducer, triage->optimizer);
    *replayed = triage_with_optimizer(triage, program);
    const Pipeline *pipeline = pipeline_for_release(reproducer->pipeline, program->release, arena);
    Subject subject = {.ir = only_case(&reproducer->file, arena)};
    Finding finding = {0};
    if (subject.ir && ir_verify(subject.ir, program->release, &(Error){.arena = arena}))
        finding = triage_examine(replayed, subject, pipeline, options_for(reproducer), arena);
    if (!finding.kind)
        finding = examine_as_module(reproducer, replayed, pipeline, arena);
    *replayed = triage_for(replayed, &finding);
    finding.needs_undef = reproducer->needs_undef;
    return finding;
}

static bool is_right_between(Sightings sightings, const char *older, const char *newer) {
    for (const Sighting *seen = sightings.items; seen < sightings.items + sightings.count; seen++)
        if (seen->presence == PRESENCE_UNAFFECTED && strverscmp(seen->version, older) > 0 &&
            strverscmp(seen->version, newer) < 0)
            return true;
    return false;
}

/* Where a file goes wrong in some releases and not in those between, they have most likely only hidden the
 * bug. */
const char *replay_regressed_in(Sightings sightings, const char *version) {
    bool was_right = false;
    for (const Sighting *seen = sightings.items;
         seen < sightings.items + sightings.count && strverscmp(seen->version, version) < 0; seen++) {
        if (seen->presence == PRESENCE_AFFECTED)
            return was_right && !is_right_between(sightings, seen->version, version) ? seen->version : NULL;
        was_right |= seen->presence == PRESENCE_UNAFFECTED;
    }
    return was_right ? version : NULL;
}

bool replay_fixed_apart(Sightings one, Sightings other, const char *version) {
    for (const Sighting *ours = one.items; ours < one.items + one.count; ours++)
        for (const Sighting *theirs = other.items; theirs < other.items + other.count; theirs++)
            if (strcmp(ours->version, theirs->version) == 0 && strverscmp(ours->version, version) >= 0 &&
                ours->presence <= PRESENCE_UNAFFECTED && theirs->presence <= PRESENCE_UNAFFECTED &&
                ours->presence != theirs->presence)
                return true;
    return false;
}
