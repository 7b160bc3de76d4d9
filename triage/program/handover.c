/* A pass over functions skips those that are optnone, so a binary search finds the one in which it does the
 * harm. The oracle then looks at small parts of that function, and at the whole of it. */
#include "triage/program/handover.h"

#include "base/clock.h"
#include "compiler/cases.h"
#include "compiler/cut/cut.h"
#include "compiler/pipeline/passes.h"
#include "ir/edit.h"
#include "ir/verify.h"
#include "oracle/native/execute.h"
#include "oracle/support.h"
#include "triage/cones.h"
#include "triage/judge.h"
#include "triage/program/real_values.h"
#include "triage/tool_triage.h"

enum { CALLEE_INSTRUCTIONS = 20000, FEW_INSTRUCTIONS = 200 };

static const double solver_seconds = 0.1, seconds_for_one_case = 3;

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
    Trial trial = {&strict,
                   &like,
                   {effort, .settles_suspicions = true,
                    .solver_seconds =
                        cases.count > 1 || !handover->triage->native ? solver_seconds : seconds_for_one_case,
                    .no_undef_inputs = true},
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
    /* The rest of the time is for cutting the module, which often makes the search easier. */
    Handover handover = {triage, finding, clock_now() + ((deadline - clock_now()) / 4), arena};
    size_t defined = suspects.count;
    suspects = narrow_down(&handover, suspects);
    /* A pass that works across functions shows no fault in a part of one, and the oracle takes them together
     * only once they are small. */
    if (defined > 1 && suspects.count == defined && finding->pipeline->tool->writes_ir &&
        pipeline_is_single(finding->pipeline) &&
        module_count_instructions(finding->subject.module) > FEW_INSTRUCTIONS)
        suspects.count = 0;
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

/* Analyses look deeper than folds do. */
static IrCases deep_parts_of(const ImportedFunction *function, Arena *arena) {
    IrCases parts = parts_of(function, arena);
    const IrCase *whole = function->exact ? function->exact : function->sketch;
    for (IrRef ref = 0; whole && ref < ir_entry(whole)->values.count; ref++)
        if (ir_is_pure(ir_value(ir_entry(whole), ref)))
            VEC_PUSH(arena, &parts, triage_cone_at(whole, ref, arena));
    return parts;
}

/* The parts that are not in `seen` yet, which gets them. */
static IrCases new_parts(const ImportedFunction *function, Map *seen, Arena *arena) {
    IrCases parts = deep_parts_of(function, arena);
    IrCases fresh = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (!map_get(seen, ir_hash(parts.items[i])))
            VEC_PUSH(arena, &fresh, parts.items[i]);
        map_put(seen, arena, ir_hash(parts.items[i]), parts.items[i]);
    }
    return fresh;
}

static const char *after_steps(const Triage *triage, const Finding *finding, size_t steps, Arena *arena) {
    if (!steps)
        return finding->subject.module;
    const char *counter = pass_named(pipeline_pass_name(finding->pipeline, arena))->counter;
    Optimizer limited = optimizer_with_argument(triage->optimizer, step_limit(counter, steps, arena), arena);
    Text module = text_view(finding->subject.module);
    OptResult result = optimizer_run_text(&limited, finding->pipeline, &module, TIMEOUT_FULL, arena);
    return text_string(&result.output);
}

static Map parts_in(const char *module, Arena *arena) {
    ImportedModule imported = import_whole(module, arena);
    Map seen = {0};
    for (size_t i = 0; i < imported.functions.count; i++)
        new_parts(&imported.functions.items[i], &seen, arena);
    return seen;
}

static bool is_free_of_memory(const IrFunction *function, uint32_t block, const IrValue *value, Error *why) {
    bool is_access = value->op == OP_LOAD || value->op == OP_STORE || value->op == OP_ALLOCA ||
                     value->op == OP_MEMCPY || value->op == OP_MEMMOVE || value->op == OP_MEMSET;
    return !is_access && oracle_supports_value(function, block, value, why);
}

static bool is_sketch(void *state, IrCase *imported, Error *why) {
    (void)state;
    return !ir_contains(imported, OP_LOAD) && !ir_contains(imported, OP_STORE) &&
           is_supported(NULL, imported, why);
}

/* A fold may depend on a branch, a phi or another use, which no cone has. Random memory seldom leads far into
 * real code, so each access becomes a call of an unknown function, which may give anything. */
static const char *try_skeletons(Handover *handover, const char *text, Arena *scratch) {
    Text module = text_view(text);
    ImportedModule imported;
    cases_read(&module, (CaseRequest){.accepts = is_sketch, .sketch_filter = is_free_of_memory}, &imported,
               &(Error){.arena = scratch});
    for (size_t i = 0; i < imported.functions.count; i++) {
        IrCases cases = whole_of(&imported.functions.items[i], scratch);
        if (try_cases(handover, cases, EFFORT_REFUTE) || try_cases(handover, cases, EFFORT_DECIDE))
            return arena_string(handover->arena, imported.functions.items[i].name);
    }
    return NULL;
}

/* Returns the function of the part that fails; or NULL. */
static const char *try_new_parts(Handover *handover, const char *module, Map *seen, Arena *scratch) {
    ImportedModule imported = import_whole(module, scratch);
    for (size_t i = 0; i < imported.functions.count; i++) {
        IrCases parts = new_parts(&imported.functions.items[i], seen, scratch);
        if (try_cases(handover, parts, EFFORT_QUICK) || try_cases(handover, parts, EFFORT_DECIDE))
            return arena_string(handover->arena, imported.functions.items[i].name);
    }
    return NULL;
}

const char *handover_changed_part(const Triage *triage, Finding *finding, double deadline, Arena *arena) {
    Arena scratch = {0};
    Map seen = parts_in(text_string(&finding->result.output), &scratch);
    const char *found = try_new_parts(&(Handover){triage, finding, deadline, arena}, finding->subject.module,
                                      &seen, &scratch);
    arena_free(&scratch);
    return found;
}

const char *handover_whole_function(const Triage *triage, Finding *finding, double deadline, Arena *arena) {
    Arena scratch = {0};
    ImportedModule imported = import_whole(finding->subject.module, &scratch);
    Handover handover = {triage, finding, deadline, arena};
    const char *found = NULL;
    for (size_t i = 0; !found && i < imported.functions.count; i++)
        if (try_cases(&handover, whole_of(&imported.functions.items[i], &scratch), EFFORT_REFUTE))
            found = arena_string(arena, imported.functions.items[i].name);
    arena_free(&scratch);
    return found;
}

/* A fold may meet its pattern only because of the order in which the pass has come to it. So the search goes
 * back from the wrong step, ever further, and tries the parts that have changed since then. */
const char *handover_at_wrong_step(const Triage *triage, Finding *finding, double deadline, Arena *arena) {
    if (!finding->pipeline->tool->writes_ir || !pipeline_is_single(finding->pipeline))
        return handover_to_case(triage, finding, deadline, arena);
    Arena scratch = {0};
    Step step = step_find_in_pass(triage, finding, pipeline_pass_name(finding->pipeline, &scratch), &scratch);
    Map seen = parts_in(text_string(&step.finding.result.output), &scratch);
    Handover handover = {triage, finding, deadline, arena};
    const char *found = NULL;
    Finding real =
        real_values_refute(triage, after_steps(triage, finding, step.number - (step.number > 0), &scratch),
                           finding->pipeline, &seen, deadline, &found, &scratch);
    found = real.kind && adopt(&handover, &real) ? arena_string(arena, found) : NULL;
    for (size_t back = 1, steps = 1; !found && steps && clock_now() < deadline; back *= 4) {
        steps = step.number > back ? step.number - back : 0;
        const char *before = after_steps(triage, finding, steps, &scratch);
        found = try_new_parts(&handover, before, &seen, &scratch);
        found = found || (back > 1 && steps) ? found : try_skeletons(&handover, before, &scratch);
    }
    arena_free(&scratch);
    return found ? found : handover_to_case(triage, finding, deadline, arena);
}
