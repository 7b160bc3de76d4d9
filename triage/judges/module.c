/* The judge of a function that is miscompiled only where it stands, as when a pass carries something over
 * from the function before. The whole module is optimized, and the oracle compares that function before and
 * after. */
#include "triage/judge.h"

#include "triage/judges/reordering.h"

enum { MOST_STEPS_SHOWN = 20 };

/* The optimizer may fit a function to its callers if it knows them all, and then drop it. */
static bool stands_alone(const Module *source, const Module *target, const char *name) {
    return module_defines(source, name) && module_defines(target, name) && !module_is_internal(source, name);
}

/* Returns the name of the first function that is wrong, with its verdict; or NULL. */
static const char *compare(const Triage *triage, const Finding *finding, JudgeOptions options,
                           Verdict *verdict, Arena *arena) {
    Error error = {.arena = arena};
    Text text = text_view(finding->subject.module);
    Module *source = module_parse("source", &text, &error);
    Module *target = source ? module_parse_what_it_can("target", &finding->result.output, &error) : NULL;
    StringList names = target ? module_functions(source, arena) : (StringList){0};
    OracleOptions asked = triage_oracle_options(triage, options);
    const char *wrong = NULL;
    for (size_t i = 0; i < names.count && !wrong; i++) {
        const char *name = names.items[i];
        if ((triage->function && strcmp(name, triage->function) != 0) || !stands_alone(source, target, name))
            continue;
        IrCase *before = module_import(source, name, "", arena, &error);
        IrCase *after = before ? module_import(target, name, "", arena, &error) : NULL;
        *verdict = after ? oracle_check(triage->oracle, before, after, &asked, arena)
                         : (Verdict){VERDICT_UNSUPPORTED, .note = error.message};
        wrong = verdict->kind == VERDICT_INCORRECT ? name : NULL;
    }
    module_free(source);
    module_free(target);
    return wrong;
}

/* The finding gets no pair, because that would not fail by itself. */
static FailureKind decide(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    if (finding->subject.ir || finding->result.status != OPT_DONE)
        return FAILURE_NONE;
    Verdict verdict = {.kind = VERDICT_UNSUPPORTED};
    finding->module.function = compare(triage, finding, options, &verdict, arena);
    finding->verdict = (Verdict){verdict.kind, .note = verdict.note};
    return finding->module.function ? reordering_rule_out(triage, finding, options, arena) : FAILURE_NONE;
}

static Triage narrow(const Triage *triage, const Finding *finding) {
    return triage_of_module(triage, finding->module.function);
}

static Description explain(const Triage *triage, Finding *finding, JudgeOptions options, Arena *arena) {
    Verdict verdict;
    const char *name = compare(triage, finding, options, &verdict, arena);
    Description description = {"A function is miscompiled within its module", .verb = "miscompiles"};
    if (!name)
        return description;
    OracleOptions asked = triage_oracle_options(triage, options);
    Explanation explanation = oracle_explain(triage->oracle, &verdict, &asked, arena);
    Text runs = {.arena = arena};
    explanation_print(&explanation, MOST_STEPS_SHOWN, &runs);
    description.reason = reason_name(verdict.witness.mismatch.reason);
    description.summary = string_format(arena, "@%s is wrong. %s", name, explanation.sentence);
    description.evidence = text_string(&runs);
    return description;
}

static Signature sign(const Finding *finding, const char *pass, Arena *arena) {
    (void)arena;
    return (Signature){pass, finding->kind, .symptom = "a function is miscompiled within its module"};
}

const Judge judge_of_module = {
    .decide = decide, .narrow = narrow, .first_alike = trial_in_groups, .explain = explain, .sign = sign};
