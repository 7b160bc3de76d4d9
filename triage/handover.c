/* A pass over functions skips those that are optnone, so a binary search finds the one in which it does the
 * harm. The oracle then looks at small parts of that function, and at the whole of it. */
#include "triage/handover.h"

#include "base/clock.h"
#include "base/hash.h"
#include "compiler/cases.h"
#include "compiler/cut/cut.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "oracle/native/execute.h"
#include "oracle/support.h"
#include "triage/cones.h"
#include "triage/judge.h"
#include "triage/tool_triage.h"

enum { CALLEE_INSTRUCTIONS = 20000 };

static const double solver_seconds = 0.1;

typedef struct {
    const Triage *triage;
    Finding *finding;
    double deadline;
    Arena *arena;
} Handover;

static bool fails_with_only(const Handover *handover, StringList optimized) {
    Arena scratch = {0};
    const char *module = module_optimizing_only(handover->finding->subject.module, optimized, &scratch);
    Finding found =
        module ? triage_examine(handover->triage, (Subject){.module = module}, handover->finding->pipeline,
                                (JudgeOptions){.hint = handover->finding}, &scratch)
               : (Finding){0};
    bool fails = finding_is_alike(handover->finding, &found);
    arena_free(&scratch);
    return fails;
}

/* The fewest functions that are known to hold the fault. */
static StringList narrow_down(const Handover *handover, StringList suspects) {
    if (suspects.count < 2 || fails_with_only(handover, (StringList){0}))
        return suspects;
    while (suspects.count > 1 && clock_now() < handover->deadline) {
        StringList first = {suspects.items, suspects.count / 2, 0};
        StringList second = {suspects.items + first.count, suspects.count - first.count, 0};
        if (fails_with_only(handover, first))
            suspects = first;
        else if (fails_with_only(handover, second))
            suspects = second;
        else
            break;
    }
    return suspects;
}

static bool adopt(void *state, const Finding *found) {
    const Handover *handover = state;
    Finding kept =
        triage_keep(handover->triage, found,
                    (JudgeOptions){EFFORT_DECIDE, .no_undef_inputs = true, .hint = found}, handover->arena);
    if (kept.kind)
        *handover->finding = kept;
    return kept.kind;
}

/* A running program has no undef arguments, and no poison that would explain its output. */
static bool try_cases(Handover *handover, IrCases cases, Effort effort) {
    Arena scratch = {0};
    Triage strict = *handover->triage;
    strict.rules.no_poison_inputs = true;
    Subjects candidates = {0};
    for (size_t i = 0; i < cases.count; i++)
        if (ir_verify(cases.items[i], handover->finding->release, &(Error){.arena = &scratch}))
            VEC_PUSH(&scratch, &candidates, (Subject){.ir = cases.items[i]});
    const Pipeline *pipeline = handover->finding->pipeline;
    Finding like = {FAILURE_MISCOMPILE, tool_triage(pipeline)->judge_of_cases, .pipeline = pipeline,
                    .execution = {.run = &(Execution){.outcome = EXECUTION_WRONG_RESULT}}};
    Trial trial = {
        &strict,
        &like,
        {effort, .settles_suspicions = true, .solver_seconds = solver_seconds, .no_undef_inputs = true},
        handover->deadline,
        .accept = adopt,
        .state = handover};
    bool found = trial_in_groups(&trial, candidates, &scratch) < candidates.count;
    arena_free(&scratch);
    return found;
}

static IrCases parts_of(const ImportedFunction *function, Arena *arena) {
    const IrCase *whole = function->exact ? function->exact : function->sketch;
    return whole ? triage_all_cones(whole, arena) : (IrCases){0};
}

static IrCases whole_of(const ImportedFunction *function, Arena *arena) {
    IrCases cases = {0};
    if (function->exact)
        VEC_PUSH(arena, &cases, function->exact);
    if (function->sketch)
        VEC_PUSH(arena, &cases, function->sketch);
    for (size_t i = 0; i < cases.count; i++) /* so that it is not dropped, or fitted to its callers */
        ir_entry(cases.items[i])->internal = false;
    return cases;
}

static bool is_supported(void *state, IrCase *imported, Error *why) {
    (void)state;
    return oracle_supports(imported, why) && imported->globals.count <= PAIR_MAX_GLOBALS;
}

static ImportedModule import_whole(const char *text, Arena *arena) {
    Text module = text_view(text);
    ImportedModule imported;
    cases_read(
        &module,
        (CaseRequest){.callee_instructions = CALLEE_INSTRUCTIONS, .sketch_filter = oracle_supports_value},
        &imported, &(Error){.arena = arena});
    return imported;
}

const char *handover_to_case(const Triage *triage, Finding *finding, double deadline, Arena *arena) {
    static const struct {
        IrCases (*cases)(const ImportedFunction *function, Arena *arena);
        Effort effort;
        bool needs_support; /* the oracle may take a part of a function that it cannot take whole */
    } attempts[] = {
        {parts_of, EFFORT_QUICK, false}, {whole_of, EFFORT_REFUTE, true}, {parts_of, EFFORT_DECIDE, false}};
    Arena scratch = {0};
    Text module = text_view(finding->subject.module);
    ImportedModule imported = import_whole(finding->subject.module, &scratch);
    ImportedModule supported;
    cases_read(&module,
               (CaseRequest){.callee_instructions = CALLEE_INSTRUCTIONS,
                             .accepts = is_supported,
                             .sketch_filter = oracle_supports_value},
               &supported, &(Error){.arena = &scratch});
    StringList suspects = {0};
    for (size_t i = 0; i < imported.functions.count; i++)
        VEC_PUSH(&scratch, &suspects, imported.functions.items[i].name);
    Handover handover = {triage, finding, (clock_now() + deadline) / 2,
                         arena}; /* the rest is for cutting the module */
    suspects = narrow_down(&handover, suspects);
    const char *found = NULL;
    for (size_t k = 0; k < COUNT_OF(attempts); k++) {
        const ImportedModule *from = attempts[k].needs_support ? &supported : &imported;
        for (const ImportedFunction *function = from->functions.items;
             !found && function < from->functions.items + from->functions.count; function++)
            if (strings_contain(suspects, function->name) &&
                try_cases(&handover, attempts[k].cases(function, &scratch), attempts[k].effort))
                found = arena_string(arena, function->name);
    }
    arena_free(&scratch);
    return found;
}

static uint64_t hash_of_case(const IrCase *subject, unsigned release, Arena *arena) {
    return hash_string(ir_print(ir_copy(subject, arena), release, arena));
}

/* The parts that the function has before a step, and not after it. */
static IrCases changed_parts(const ImportedFunction *before, const ImportedModule *after, unsigned release,
                             Arena *arena) {
    Map kept = {0};
    for (const ImportedFunction *function = after->functions.items;
         function < after->functions.items + after->functions.count; function++) {
        IrCases parts = strcmp(function->name, before->name) == 0 ? parts_of(function, arena) : (IrCases){0};
        for (size_t i = 0; i < parts.count; i++)
            map_put(&kept, arena, hash_of_case(parts.items[i], release, arena), parts.items[i]);
    }
    IrCases parts = parts_of(before, arena);
    IrCases changed = {0};
    for (size_t i = 0; i < parts.count; i++)
        if (!map_get(&kept, hash_of_case(parts.items[i], release, arena)))
            VEC_PUSH(arena, &changed, parts.items[i]);
    return changed;
}

const char *handover_at_wrong_step(const Triage *triage, Finding *finding, double deadline, Arena *arena) {
    if (!finding->pipeline->tool->writes_ir || !pipeline_is_single(finding->pipeline))
        return handover_to_case(triage, finding, deadline, arena);
    Arena scratch = {0};
    Step step = step_find_in_pass(triage, finding, pipeline_pass_name(finding->pipeline, &scratch), &scratch);
    ImportedModule before = import_whole(step.before ? step.before : finding->subject.module, &scratch);
    ImportedModule after = import_whole(text_string(&step.finding.result.output), &scratch);
    Handover handover = {triage, finding, deadline, arena};
    const char *found = NULL;
    for (size_t i = 0; !found && i < before.functions.count; i++) {
        IrCases parts = changed_parts(&before.functions.items[i], &after, finding->release, &scratch);
        if (try_cases(&handover, parts, EFFORT_QUICK) || try_cases(&handover, parts, EFFORT_DECIDE))
            found = arena_string(arena, before.functions.items[i].name);
    }
    arena_free(&scratch);
    return found ? found : handover_to_case(triage, finding, deadline, arena);
}
