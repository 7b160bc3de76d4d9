/* The tiers, in order. Undef inputs come last in each, so that a bug that needs none is shown with none. */
#include "oracle/check.h"

#include "base/clock.h"
#include "base/self.h"
#include "ir/edit.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/eval/listing.h"
#include "oracle/objects.h"
#include "oracle/smt/smt.h"
#include "oracle/support.h"

#include <math.h>

/* Trying every input is worth about so many operations on a column, which is a few milliseconds. */
enum { EXHAUST_WORK = 1 << 16, LAST_RESORT_WORK_PER_SECOND = 1 << 21 };
/* Rounds for one input: the solver's counterexample, and one that is only likely. */
enum { REPLAY_ROUNDS = 48, LIKELY_INPUT_ROUNDS = 4 };

/* Of the solver's budget: for a side question, and anew for a last look at a suspicion. */
static const double side_share = 0.25, last_share = 0.125;

/* If no run ends within the unrolling, it is tried once more, so many times as long. */
enum { FURTHER = 8 };

static const double seconds_of_overrun = 0.3;

static const EvalEffort efforts[] = {
    [EFFORT_QUICK] = {.rounds = 1, .fuel = 40, .may_be_sparse = true},
    [EFFORT_REFUTE] = {.rounds = 6, .fuel = 300},
    [EFFORT_DECIDE] = {.rounds = 12, .fuel = 1100},
};

static const EvalEffort long_effort = {.rounds = 16, .fuel = 1 << 20, .is_long = true};

static bool conclude(Check *check, VerdictKind kind, Method method, const Witness *witness) {
    check->verdict.kind = kind;
    check->verdict.method = method;
    check->verdict.suspicious = false;
    check->verdict.note = NULL;
    if (witness)
        check->verdict.witness = *witness;
    return true;
}

static EvalResult replay(Check *check, const Input *input, unsigned rounds) {
    EvalEffort effort = {.rounds = rounds, .fuel = efforts[EFFORT_DECIDE].fuel};
    return eval_replay(&check->oracle->evaluator, check->pair, input, effort, check->arena);
}

static SmtResult solve(Check *check, SmtOptions options, double share) {
    /* A busy machine should not change the verdict, so the clock allows more than the budget does. */
    if (check->deadline == 0)
        check->deadline = clock_now() + (1.5 * check->seconds_left) + 0.1;
    options.deadline = check->deadline;
    options.seconds = fmin(check->seconds_left, share * check->options->seconds);
    for (Side side = SOURCE; side < SIDES; side++)
        options.unroll[side] = check->options->unroll[side] * (check->unrolls_further ? FURTHER : 1);
    if (options.seconds <= 0 || clock_now() >= check->deadline)
        return (SmtResult){.outcome = SMT_GAVE_UP, .why = "the solver ran out of time"};
    if (check->options->may_end_process)
        self_limit_cpu_time(check->deadline - clock_now() + seconds_of_overrun);
    SmtResult result = smt_check(check->pair, options, check->arena);
    if (check->options->may_end_process)
        self_limit_cpu_time(0);
    check->seconds_left -= result.seconds_spent;
    return result;
}

/* The evaluator must see the solver's counterexample too: the whole of it, or where the source's choices are
 * too many to list, the target's side. False if it does not, or the solver has none. */
static bool confirm(Check *check, const SmtResult *solved) {
    if (solved->outcome != SMT_REFUTED && solved->outcome != SMT_SUSPECTED)
        return false;
    EvalResult replayed = replay(check, &solved->input, REPLAY_ROUNDS);
    if (replayed.outcome == EVAL_REFUTED)
        return conclude(check, VERDICT_INCORRECT, METHOD_SOLVE, &replayed.witness);
    ListingAnswer listed = listing_compare(check->pair, &solved->input, check->arena);
    if (replayed.outcome == EVAL_SUSPECTED &&
        (listed == LISTING_REFUTES || (solved->outcome == SMT_REFUTED && listed != LISTING_ALLOWS)))
        return conclude(check, VERDICT_INCORRECT, METHOD_SOLVE, &replayed.witness);
    /* The evaluator judges each lane alone, and undef may tie two together. */
    bool has_undef = check->pair->has_undef[SOURCE] || check->pair->has_undef_inputs;
    check->verdict.internal_error |=
        solved->outcome == SMT_REFUTED &&
        (listed == LISTING_ALLOWS || (replayed.outcome == EVAL_PROVED && !has_undef));
    check->verdict.note = solved->outcome == SMT_REFUTED
                              ? "the evaluator could not repeat the solver's counterexample"
                              : "they may differ, but in a way that is modelled only roughly";
    return false;
}

/* The witness is from the evaluator, which could not see all the source's choices. */
static bool settle_suspicion(Check *check, const Witness *witness) {
    ListingAnswer listed = listing_compare(check->pair, &witness->input, check->arena);
    if (listed == LISTING_REFUTES)
        return conclude(check, VERDICT_INCORRECT, METHOD_EVALUATE, witness);
    if (listed == LISTING_ALLOWS)
        return false;
    if (check->options->effort == EFFORT_QUICK) {
        check->verdict.suspicious = true;
        check->verdict.witness = *witness;
        return false;
    }
    SmtResult solved = solve(check, (SmtOptions){.fixed = &witness->input}, side_share);
    return confirm(check, &solved);
}

bool check_input(Check *check, const Input *input) {
    bool quick = check->options->effort == EFFORT_QUICK;
    EvalResult result = replay(check, input, quick ? 1 : LIKELY_INPUT_ROUNDS);
    if (result.outcome == EVAL_REFUTED)
        return conclude(check, VERDICT_INCORRECT, METHOD_EVALUATE, &result.witness);
    return result.outcome == EVAL_SUSPECTED && !quick && settle_suspicion(check, &result.witness);
}

static bool take_evaluation(Check *check, const EvalResult *result) {
    check->verdict.source_ran |= result->source_ran;
    check->verdict.source_defined |= result->source_defined;
    if (result->outcome == EVAL_REFUTED)
        return conclude(check, VERDICT_INCORRECT, METHOD_EVALUATE, &result->witness);
    return result->outcome == EVAL_SUSPECTED && check->options->effort != EFFORT_DECIDE &&
           settle_suspicion(check, &result->witness);
}

/* A counterexample to another case has lanes of other widths, and a world that does not fit this one. */
static bool try_first(Check *check) {
    const Pair *pair = check->pair;
    const Input *old = check->options->first_try;
    if (!old || check->options->first_try_lanes != pair->lane_count || pair->has_pointers ||
        pair->has_unknown_calls)
        return false;
    Input input = {.arguments = ARENA_COPY(check->arena, IrLane, old->arguments, pair->lane_count)};
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        IrLane *given = &input.arguments[lane];
        given->bits &= ir_all_ones(pair->lane_types[lane].width);
        if (given->state == LANE_UNDEF ? check->options->no_undef_inputs
                                       : given->state == LANE_POISON && !pair->poison_inputs)
            given->state = LANE_DEFINED;
    }
    check->verdict.source_ran = check->verdict.source_defined = check_input(check, &input);
    return check->verdict.source_ran;
}

/* True if every input that is not undef was tried and found right; or if one was wrong, which the verdict
 * then says. */
static bool exhaust(Check *check, const Pair *plain, uint64_t work, bool skips_nans) {
    enum { OVERHEAD = 8, USUAL_TRIPS = 16, FEW_ROUNDS = 3, FUEL_FACTOR = 128 };
    uint64_t size =
        OVERHEAD + ir_instruction_count(plain->sides[SOURCE]) + ir_instruction_count(plain->sides[TARGET]);
    uint64_t work_per_round = size * (plain->has_loops ? USUAL_TRIPS : 1);
    uint64_t rounds = eval_rounds_to_exhaust(plain);
    if (rounds > 1 + (work / work_per_round))
        return false;
    EvalEffort effort = efforts[EFFORT_DECIDE];
    effort.skips_nans = skips_nans;
    effort.fuel *= rounds <= FEW_ROUNDS ? FUEL_FACTOR : 1; /* few inputs can each run for long */
    EvalResult result = eval_exhaust(&check->oracle->evaluator, plain, effort, check->arena);
    return take_evaluation(check, &result) || result.outcome == EVAL_PROVED;
}

VerdictKind check_prove(Check *check) {
    SmtResult solved = {.abstracted = true, .has_polynomials = true};
    for (Arithmetic arithmetic = ARITHMETIC_ABSTRACT; solved.abstracted; arithmetic--) {
        if (arithmetic == ARITHMETIC_POLYNOMIAL && !solved.has_polynomials)
            continue;
        solved = solve(check, (SmtOptions){.arithmetic = arithmetic, .only_nans = check->only_nans_are_left},
                       arithmetic == ARITHMETIC_POLYNOMIAL ? side_share : 1);
        if (confirm(check, &solved))
            return VERDICT_INCORRECT;
        if (solved.outcome == SMT_PROVED || solved.outcome == SMT_BOUNDED || solved.is_too_long)
            break;
    }
    check->is_too_long |= solved.is_too_long;
    if (solved.is_too_long && !check->unrolls_further) {
        check->unrolls_further = true;
        return check_prove(check);
    }
    if (solved.outcome == SMT_GAVE_UP)
        check->verdict.note = solved.why;
    if (solved.outcome == SMT_PROVED)
        return VERDICT_CORRECT;
    return solved.outcome == SMT_BOUNDED ? VERDICT_BOUNDED : VERDICT_UNKNOWN;
}

/* `plain` is the pair without undef inputs. It is decided first, and the pair with them after it. */
static void decide(Check *check, const Pair *plain) {
    const Pair *full = check->pair;
    Verdict *verdict = &check->verdict;
    Method method = METHOD_EVALUATE;
    VerdictKind kind = VERDICT_CORRECT;
    if (!exhaust(check, plain, EXHAUST_WORK, false)) {
        /* The evaluator cannot list the NaNs that an operation may give, and the solver is slow on the rest.
         */
        bool has_float = plain->lane_count && plain->lane_types[0].kind == IR_FLOAT;
        check->only_nans_are_left = has_float && exhaust(check, plain, EXHAUST_WORK, true);
        check->pair = plain;
        method = METHOD_SOLVE;
        kind = verdict->kind == VERDICT_INCORRECT ? VERDICT_INCORRECT : check_prove(check);
        check->only_nans_are_left = false;
        check->pair = full;
        if ((kind == VERDICT_BOUNDED || check->is_too_long) &&
            exhaust(check, plain,
                    (uint64_t)(fmax(check->seconds_left, 0) * (double)LAST_RESORT_WORK_PER_SECOND), false)) {
            method = METHOD_EVALUATE;
            kind = VERDICT_CORRECT;
        }
    }
    if (verdict->kind != VERDICT_INCORRECT && kind != VERDICT_UNKNOWN && full->has_undef_inputs) {
        /* The wider proof covers this one, which is then needed only to find a counterexample. */
        VerdictKind with_undef = check_prove_hidden_undef(check);
        with_undef = with_undef == VERDICT_UNKNOWN ? check_prove(check) : with_undef;
        if (with_undef == VERDICT_UNKNOWN && check->doubt_from_undef)
            verdict->note = check->doubt_from_undef;
        method = METHOD_SOLVE;
        kind = with_undef == VERDICT_CORRECT ? kind : with_undef;
    }
    if (verdict->kind != VERDICT_INCORRECT && kind != VERDICT_UNKNOWN)
        conclude(check, kind, method, NULL);
}

static const char *doubt_about_proof(Check *check) {
    const char *doubt = check->pair->doubt ? check->pair->doubt : untracked_pointer_promise(check->pair);
    doubt = doubt ? doubt : unchecked_promise(check->pair, check->arena);
    doubt = doubt ? doubt : blind_spot_of_proof(check->pair);
    if (!doubt && !check->options->no_undef_inputs && !check->tried_hidden_undef)
        check_prove_hidden_undef(check);
    return doubt ? doubt : check->doubt_from_undef;
}

static void run_to_the_end(Check *check, const Pair *plain) {
    Evaluator *evaluator = &check->oracle->evaluator;
    if (check->options->skips_long_runs || !pair_has_counted_loop(plain))
        return;
    bool has_few_inputs = eval_rounds_to_exhaust(plain) == 1;
    EvalResult result =
        (has_few_inputs ? eval_exhaust : eval_search)(evaluator, plain, long_effort, check->arena);
    check->verdict.source_ran |= result.source_ran;
    if (result.outcome == EVAL_REFUTED)
        conclude(check, VERDICT_INCORRECT, METHOD_EVALUATE, &result.witness);
    else if (result.outcome == EVAL_PROVED && !check->pair->has_undef_inputs)
        conclude(check, VERDICT_CORRECT, METHOD_EVALUATE, NULL);
    check->verdict.took_long_run = result.outcome == EVAL_REFUTED;
    evaluator_free(evaluator); /* it may have grown large */
}

static void try_uneven_run(Check *check, const Pair *plain) {
    const Pair *full = check->pair;
    check->pair = plain;
    SmtResult solved = solve(check, (SmtOptions){.seeks_uneven_run = true}, last_share);
    check->pair = full;
    if (solved.outcome == SMT_SUSPECTED)
        check_input(check, &solved.input);
}

/* The last tier, for a pair that the search has not refuted. */
static void settle(Check *check, const Pair *plain, const EvalResult *searched) {
    Verdict *verdict = &check->verdict;
    if (verdict->kind == VERDICT_UNKNOWN) {
        verdict->method = METHOD_SOLVE;
        decide(check, plain);
    }
    if (verdict->kind == VERDICT_BOUNDED && plain->has_loops)
        try_uneven_run(check, plain);
    if (searched->source_returned && (verdict->kind == VERDICT_BOUNDED || verdict->kind == VERDICT_UNKNOWN))
        run_to_the_end(check, plain);
    if (verdict->kind == VERDICT_UNKNOWN && searched->outcome == EVAL_SUSPECTED) {
        const char *note = verdict->note;
        check->seconds_left = check->options->seconds * last_share;
        check->deadline = 0;
        if (!settle_suspicion(check, &searched->witness))
            verdict->note = note;
    }
    bool holds = verdict->kind == VERDICT_CORRECT || verdict->kind == VERDICT_BOUNDED;
    const char *caveat = verdict->kind != VERDICT_INCORRECT ? check_caveat(plain, check->arena) : NULL;
    if (caveat)
        *verdict = (Verdict){.kind = VERDICT_UNSUPPORTED, .note = caveat};
    const char *doubt = holds && !caveat ? doubt_about_proof(check) : NULL;
    if (!doubt && verdict->kind == VERDICT_BOUNDED)
        doubt = blind_spot_of_bound(plain);
    if (verdict->kind == VERDICT_CORRECT && plain->is_partial)
        verdict->kind = VERDICT_BOUNDED;
    if (doubt)
        *verdict = (Verdict){.kind = VERDICT_UNKNOWN, .method = verdict->method, .note = doubt};
}

/* A source that is always undefined makes anything correct, which is rarely what was meant. */
static bool is_always_undefined(Check *check, const Pair *plain) {
    const Pair *full = check->pair;
    check->pair = plain;
    check->verdict.always_undefined =
        !check->verdict.source_ran && !plain->is_partial && !plain->doubt && !blind_spot_of_proof(plain) &&
        solve(check, (SmtOptions){.source_only = true}, side_share).outcome == SMT_PROVED;
    check->pair = full;
    return check->verdict.always_undefined;
}

Verdict check_with_vscale(Oracle *oracle, const IrCase *source, const IrCase *target, unsigned vscale,
                          const OracleOptions *options, Arena *arena) {
    Check check = {
        .oracle = oracle,
        .options = options,
        .arena = arena,
        .seconds_left = options->seconds,
        .verdict = {.kind = VERDICT_UNKNOWN, .method = METHOD_EVALUATE, .note = "it was only tested"}};
    Error error = {.arena = arena};
    bool identical = ir_equal(source, target);
    Pair admitted = {.sides = {source, identical ? source : target},
                     .release = options->release,
                     .vscale = vscale,
                     .shares_declarations = options->shares_declarations,
                     .hides_private_globals = options->hides_private_globals,
                     .is_only_tested = options->effort != EFFORT_DECIDE,
                     .poison_inputs = !options->no_poison_inputs};
    if (!pair_admit(&admitted, arena, &error))
        return (Verdict){.kind = VERDICT_UNSUPPORTED, .note = error.message};
    if (identical && options->effort != EFFORT_DECIDE)
        return (Verdict){.kind = VERDICT_CORRECT, .method = METHOD_IDENTICAL};
    Pair *plain = ARENA_NEW(arena, Pair, 2);
    Pair *full = plain + 1;
    *plain = admitted;
    if (!pair_analyse(plain, arena, &error))
        return identical ? (Verdict){.kind = VERDICT_CORRECT, .method = METHOD_IDENTICAL}
                         : (Verdict){.kind = VERDICT_UNSUPPORTED, .note = error.message};
    *full = *plain;
    if (!options->no_undef_inputs && !identical)
        pair_allow_undef_inputs(full, arena);
    check.pair = check.verdict.pair = full;
    if (try_first(&check))
        return check.verdict;
    EvalResult searched =
        eval_search(&oracle->evaluator, full, efforts[identical ? EFFORT_QUICK : options->effort], arena);
    if (take_evaluation(&check, &searched) || options->effort != EFFORT_DECIDE)
        return check.verdict;
    if (!searched.source_returned && !identical) /* so the solver would hardly get to the end either */
        run_to_the_end(&check, plain);
    if (check.verdict.kind == VERDICT_INCORRECT)
        return check.verdict;
    if (is_always_undefined(&check, plain) || identical)
        conclude(&check, VERDICT_CORRECT, identical ? METHOD_IDENTICAL : METHOD_SOLVE, NULL);
    else
        settle(&check, plain, &searched);
    return check.verdict;
}

bool oracle_finds_defined_run(Oracle *oracle, const IrCase *subject, unsigned release, Arena *arena) {
    Pair pair = {.sides = {subject, subject}, .release = release};
    Error error = {.arena = arena};
    return pair_analyse(&pair, arena, &error) &&
           eval_search(&oracle->evaluator, &pair, efforts[EFFORT_REFUTE], arena).source_defined;
}
