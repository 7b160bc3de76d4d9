/* A verdict on a pair: the worst of those for each vscale, unless it rests on something that is modelled only
 * roughly. */
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/check.h"
#include "oracle/lower/lower.h"

#include <assert.h>

const char *verdict_name(VerdictKind kind) {
    static const char *const names[] = {"correct", "incorrect", "bounded", "unknown", "unsupported"};
    return names[kind];
}

const char *method_name(Method method) {
    static const char *const names[] = {NULL, "identical", "evaluate", "solve"};
    return names[method];
}

const char *reason_name(Reason reason) {
    static const char *const names[] = {NULL, "ub", "poison", "undef", "value", "memory"};
    return names[reason];
}

void oracle_free(Oracle *oracle) {
    evaluator_free(&oracle->evaluator);
    arena_free(&oracle->programs.arena);
    oracle->programs = (BehaviourCache){0};
}

static bool depends_on_repeated_undef(const Verdict *verdict) {
    const Pair *pair = verdict->pair;
    return pair && pair->repeats_operand && verdict->kind != VERDICT_UNKNOWN &&
           verdict->method != METHOD_IDENTICAL &&
           (pair->has_undef_inputs || pair->has_undef[SOURCE] || pair->has_undef[TARGET]);
}

/* An intrinsic that is lowered to code which uses an operand twice must not see two picks of one undef. So
 * for a pair with one, only a counterexample without undef counts. */
static Verdict check_unless_undef_repeats(Oracle *oracle, const IrCase *source, const IrCase *target,
                                          unsigned vscale, OracleOptions options, Arena *arena) {
    Verdict verdict = check_with_vscale(oracle, source, target, vscale, &options, arena);
    if (!depends_on_repeated_undef(&verdict))
        return verdict;
    options.no_undef_inputs = true;
    options.first_try = NULL;
    if (verdict.kind == VERDICT_INCORRECT)
        verdict = check_with_vscale(oracle, source, target, vscale, &options, arena);
    if (verdict.kind == VERDICT_INCORRECT && !depends_on_repeated_undef(&verdict))
        return verdict;
    return (Verdict){
        VERDICT_UNKNOWN,
        .note =
            "undef may reach a function, such as ptrmask or frexp, that is modelled only for other values",
        .pair = verdict.pair};
}

Verdict oracle_check(Oracle *oracle, const IrCase *source, const IrCase *target, const OracleOptions *options,
                     Arena *arena) {
    Vscales vscales = lower_choose_vscales(source, target);
    OracleOptions shared = *options;
    shared.seconds /= vscales.count;
    Verdict worst = check_unless_undef_repeats(oracle, source, target, vscales.values[0], shared, arena);
    assert(vscales.count <= COUNT_OF(vscales.values));
    for (unsigned i = 1; i < vscales.count && worst.kind != VERDICT_INCORRECT; i++) {
        Verdict next = check_unless_undef_repeats(oracle, source, target, vscales.values[i], shared, arena);
        worst = next.kind == VERDICT_INCORRECT || next.kind > worst.kind ? next : worst;
    }
    if (worst.kind == VERDICT_CORRECT && worst.method != METHOD_IDENTICAL && !vscales.are_all)
        worst.kind = VERDICT_BOUNDED;
    const char *blind_spot = worst.kind == VERDICT_INCORRECT ? blind_spot_of_counterexample(&worst) : NULL;
    if (blind_spot)
        return (Verdict){VERDICT_UNKNOWN, worst.method, blind_spot, .pair = worst.pair};
    if (worst.kind == VERDICT_INCORRECT && rests_on_private_global(&worst) &&
        !second_call_shows_it(oracle, source, target, options, arena))
        return (Verdict){
            VERDICT_UNKNOWN, worst.method,
            "an internal variable is left with another value, but a second call was not seen to show that",
            .pair = worst.pair};
    return worst;
}
