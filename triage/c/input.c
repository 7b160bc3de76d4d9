/* The evaluator's own objects are a few hundred bytes at most, and seldom end just where a loop does. So a
 * loop over memory is also run on large objects, which are then shrunk to fit. */
#include "triage/c/input.h"
#include "oracle/support.h"

enum { FUEL = 1100, ROOM = 1 << 15, LARGEST_ARRAY = 1 << 14 };
static const double solver_seconds = 0.2;

static OracleOptions options_for_c(const Triage *triage, Effort effort) {
    OracleOptions options = triage_oracle_options(
        triage, (JudgeOptions){effort, .solver_seconds = solver_seconds, .no_undef_inputs = true});
    options.no_poison_inputs = true;
    return options;
}

/* Each pointer points to the middle of a large object of its own. */
static Input with_large_objects(const Pair *pair, const IrLane *arguments, uint64_t seed, Arena *arena) {
    WorldObject *objects = ARENA_NEW(arena, WorldObject, 1 + pair->globals.count + pair->lane_count);
    Input input = {ARENA_COPY(arena, IrLane, arguments, pair->lane_count),
                   .world = {seed, objects, .object_count = 1}};
    unsigned *count = &input.world.object_count;
    for (; pair_global(pair, *count); ++*count)
        objects[*count] = (WorldObject){*count * 4ULL * ROOM, pair_global(pair, *count)->size, true,
                                        .writable = !pair_global(pair, *count)->constant};
    for (unsigned lane = 0; lane < pair->lane_count; lane++) {
        if (pair->lane_types[lane].kind != IR_POINTER)
            continue;
        objects[*count] = (WorldObject){*count * 4ULL * ROOM, 2ULL * ROOM, true, .writable = true};
        input.arguments[lane] = (IrLane){.bits = pointer_make(*count, objects[*count].base + ROOM)};
        ++*count;
    }
    return input;
}

/* A vector loop runs only for many rounds, and leaves no scalar rounds if they are a power of two. */
static void try_fitted_arrays(const Triage *triage, Verdict *verdict, Arena *arena) {
    static const unsigned counts[] = {64, 63, 65};
    const Pair *pair = verdict->pair;
    IrLane *arguments = ARENA_NEW(arena, IrLane, pair->lane_count);
    for (unsigned i = 0; i < COUNT_OF(counts) && verdict->kind != VERDICT_INCORRECT; i++) {
        for (unsigned lane = 0; lane < pair->lane_count; lane++)
            arguments[lane].bits = pair->lane_types[lane].kind == IR_INTEGER
                                       ? counts[i] & ir_all_ones(pair->lane_types[lane].width)
                                       : 0;
        Input input = with_large_objects(pair, arguments, i, arena);
        if (!eval_fit_objects(&triage->oracle->evaluator, pair, &input, FUEL, arena))
            continue;
        EvalResult result = eval_replay(&triage->oracle->evaluator, pair, &input,
                                        (EvalEffort){1, FUEL, .may_be_sparse = true}, arena);
        if (result.outcome == EVAL_REFUTED)
            *verdict = (Verdict){VERDICT_INCORRECT, METHOD_EVALUATE, .pair = pair, .witness = result.witness};
    }
}

Verdict c_refute(const Triage *triage, const IrCase *source, const IrCase *target, Effort effort,
                 const Verdict *hint, Arena *arena) {
    OracleOptions options = options_for_c(triage, effort);
    if (hint && hint->pair) {
        options.first_try = &hint->witness.input;
        options.first_try_lanes = hint->pair->lane_count;
    }
    Verdict verdict = oracle_check(triage->oracle, source, target, &options, arena);
    if (verdict.kind == VERDICT_UNKNOWN && verdict.pair && verdict.pair->has_loops &&
        verdict.pair->outside_pointers)
        try_fitted_arrays(triage, &verdict, arena);
    return verdict;
}

static bool is_pointed_to(const Pair *pair, const Input *input, unsigned object) {
    for (unsigned lane = 0; lane < pair->lane_count; lane++)
        if (pair->lane_types[lane].kind == IR_POINTER &&
            pointer_object(input->arguments[lane].bits) == object)
            return true;
    return false;
}

static bool take_input(const Triage *triage, const IrCase *source, const Pair *pair, Input given,
                       CInput *input, Arena *arena) {
    *input = (CInput){.arguments = given.arguments};
    if (!pair->has_pointers)
        return true;
    const IrLane **contents = eval_fit_objects(&triage->oracle->evaluator, pair, &given, FUEL, arena);
    for (unsigned object = OBJECT_NONE + 1; contents && object < given.world.object_count; object++) {
        const IrGlobal *global =
            pair_global(pair, object) ? ir_find_global(source, pair_global(pair, object)->name) : NULL;
        WorldObject place = given.world.objects[object];
        if (place.size > LARGEST_ARRAY)
            return false;
        if (contents[object] && (global || is_pointed_to(pair, &given, object)))
            VEC_PUSH(arena, &input->objects, (CObject){global, place.base, place.size, contents[object]});
    }
    return contents;
}

bool c_input_of_verdict(const Triage *triage, const IrCase *source, Verdict *verdict, CInput *input,
                        Arena *arena) {
    OracleOptions options = options_for_c(triage, EFFORT_REFUTE);
    oracle_simplify(triage->oracle, verdict, &options, arena);
    return take_input(triage, source, verdict->pair, verdict->witness.input, input, arena);
}

bool c_input_of_arguments(const Triage *triage, const IrCase *source, const IrLane *arguments, CInput *input,
                          Arena *arena) {
    Pair pair = {.sides = {source, source}, .release = triage->rules.release, .is_only_tested = true};
    Error error = {.arena = arena};
    return pair_admit(&pair, arena, &error) && pair_analyse(&pair, arena, &error) &&
           take_input(triage, source, &pair, with_large_objects(&pair, arguments, 1, arena), input, arena);
}
