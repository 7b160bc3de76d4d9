/* The search keeps every case that is on the ladder, and mostly moves on from the small ones on the highest
 * rung. It is seeded, so it finds the same program each time, unless a busy machine makes it stop early. */
#include "triage/c/lift.h"

#include "base/clock.h"
#include "base/map.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "oracle/native/execute.h"
#include "triage/c/ladder.h"
#include "triage/c/moves.h"
#include "triage/c/restrict.h"
#include "triage/c/source.h"

enum {
    GENERATION = 24,
    MOST_RIVALS = 12,
    FIRST_RESTART = 4,
    CASES_FOR_A_PROGRAM = 60,
    LEAST_PROGRAMS = 8,
    MOST_SHRINKING_ROUNDS = 24
};
static const double most_seconds_for_a_case = 0.01;

/* A case that is kept, to move on from. */
typedef struct {
    IrCase *subject;
    size_t folded;
    Verdict hint;
} Parent;

typedef struct {
    Toolchain toolchain;
    Mover mover;
    VEC(Parent) rungs[RUNGS];
    Map seen; /* by the hash of the case */
    size_t programs_tried, most_programs;
    Lifted lifted;
    Arena *arena;
} LiftSearch;

static CProgram try_climber(LiftSearch *search, Climber *climber, Arena *scratch) {
    const Triage *triage = search->toolchain.triage;
    Outcome *outcome = &climber->outcome;
    CInput input;
    bool is_run = search->toolchain.finding->kind == FAILURE_MISCOMPILE;
    if (is_run && !(outcome->verdict.pair
                        ? c_input_of_verdict(triage, outcome->source, &outcome->verdict, &input, scratch)
                        : c_input_of_arguments(triage, outcome->source, outcome->execution->arguments, &input,
                                               scratch)))
        return (CProgram){0};
    return c_program_try(&search->toolchain,
                         c_source(climber->restricted, is_run ? &input : NULL, search->arena), search->arena);
}

static void add_climber(Climbers *climbers, IrCase *subject, const Verdict *hint, Arena *arena) {
    if (subject)
        VEC_PUSH(arena, climbers, ARENA_COPY(arena, Climber, (&(Climber){subject, .hint = hint}), 1));
}

/* The smallest case with one instruction less whose program still fails; or NULL. */
static Climber *shrink_once(LiftSearch *search, Climber *best, Arena *scratch) {
    enum { PROGRAMS_TRIED = 2 };
    Climbers smaller = {0};
    for (IrRef ref = 0; ref < ir_entry(best->subject)->values.count; ref++)
        for (unsigned operand = 0; operand < 3; operand++)
            add_climber(
                &smaller,
                move_without(best->subject, ref, operand, search->toolchain.finding->release, scratch),
                &best->outcome.verdict, scratch);
    ladder_rank_at_top(&search->toolchain, smaller, EFFORT_REFUTE, scratch);
    for (unsigned tried = 0; tried < PROGRAMS_TRIED; tried++) {
        Climber *least = NULL;
        for (Climber **each = smaller.items; each < smaller.items + smaller.count; each++)
            if ((*each)->rung == RUNG_VISIBLE &&
                (!least || ir_instruction_count((*each)->subject) < ir_instruction_count(least->subject)))
                least = *each;
        CProgram program = least ? try_climber(search, least, scratch) : (CProgram){0};
        if (program.source)
            search->lifted.program = program;
        if (!least || program.source)
            return least;
        least->rung = RUNG_NONE;
    }
    return NULL;
}

static void keep(LiftSearch *search, const Climber *climber) {
    Arena *arena = search->arena;
    const Verdict *verdict = &climber->outcome.verdict;
    Parent parent = {.subject = ir_copy(climber->subject, arena), .folded = climber->folded};
    if (verdict->pair) { /* a hint needs no more than this */
        unsigned count = verdict->pair->lane_count;
        parent.hint.pair = ARENA_COPY(arena, Pair, &(Pair){.lane_count = count}, 1);
        parent.hint.witness.input.arguments =
            ARENA_COPY(arena, IrLane, verdict->witness.input.arguments, count);
        parent.hint.witness.mismatch.source = verdict->witness.mismatch.source;
    }
    VEC_PUSH(arena, &search->rungs[climber->rung < RUNG_VISIBLE ? climber->rung : RUNG_SURVIVES], parent);
}

static bool is_over(const LiftSearch *search) {
    return search->lifted.program.source || search->lifted.program.why_not_tried ||
           search->programs_tried >= search->most_programs;
}

static void try_generation(LiftSearch *search, Climbers climbers, Effort effort, double deadline,
                           Arena *scratch) {
    ladder_rank(&search->toolchain, climbers, effort, scratch);
    Climbers ordinary = {0};
    bool has_tried = false;
    for (Climber **each = climbers.items; each < climbers.items + climbers.count; each++) {
        Climber *climber = *each;
        if (climber->rung == RUNG_NONE)
            continue;
        keep(search, climber);
        if (has_ordinary_types(climber->subject))
            VEC_PUSH(scratch, &ordinary, climber);
        if (climber->rung < RUNG_VISIBLE || is_over(search) ||
            search->toolchain.finding->kind == FAILURE_INVALID || (has_tried && effort != EFFORT_DECIDE))
            continue;
        has_tried = true;
        search->programs_tried++;
        search->lifted.program = try_climber(search, climber, scratch);
        for (unsigned round = 0; search->lifted.program.source && effort != EFFORT_DECIDE && climber &&
                                 round < MOST_SHRINKING_ROUNDS && clock_now() < deadline;
             round++)
            climber = shrink_once(search, climber, scratch);
    }
    /* Clang or the processor may hide the fault in a whole line of cases, so the search starts lower again,
     * ever less often. */
    if (has_tried && search->programs_tried >= FIRST_RESTART && ir_count_ones(search->programs_tried) == 1)
        search->rungs[RUNG_SURVIVES].count = search->rungs[RUNG_AFTER_CLEANUP].count = 0;
    if (!search->lifted.is_ordinary)
        search->lifted.is_ordinary = ladder_any_fails_without_options(&search->toolchain, ordinary, scratch);
}

/* The less of a case is folded away, the likelier the guilty pass is to meet what it gets wrong. */
static size_t distance_to_go(const Parent *parent) {
    return (8 * parent->folded) + ir_instruction_count(parent->subject);
}

static Parent *draw_parent(LiftSearch *search) {
    Rng *rng = &search->mover.rng;
    Rung drawn = RUNG_NONE;
    for (Rung rung = RUNG_NONE; rung < RUNGS; rung++)
        if (search->rungs[rung].count && (!search->rungs[drawn].count || rng_percent(rng, drawn ? 70 : 85)))
            drawn = rung;
    Parent *best = NULL;
    for (unsigned left = drawn == RUNG_NONE ? 1 : 1 + rng_below(rng, MOST_RIVALS); left--;) {
        Parent *rival = &search->rungs[drawn].items[rng_below(rng, search->rungs[drawn].count)];
        best = !best || distance_to_go(rival) < distance_to_go(best) ? rival : best;
    }
    return best;
}

static Climbers next_generation(LiftSearch *search, Arena *scratch) {
    Climbers climbers = {0};
    for (unsigned attempt = 0; attempt < 4 * GENERATION && climbers.count < GENERATION; attempt++) {
        Parent *parent = draw_parent(search);
        search->mover.result = parent->hint.witness.mismatch.source.bits;
        IrCase *moved = move_case(&search->mover, parent->subject, scratch);
        if (!moved || map_get(&search->seen, ir_hash(moved)))
            continue;
        map_put(&search->seen, search->arena, ir_hash(moved), search);
        add_climber(&climbers, moved, ARENA_COPY(scratch, Verdict, &parent->hint, 1), scratch);
    }
    return climbers;
}

/* The case in C's usual width, and as it is. These get the solver too. */
static Climbers first_generation(const IrCase *subject, unsigned release, Arena *scratch) {
    Climbers climbers = {0};
    IrCase *wide = ir_copy(subject, scratch);
    move_to_width(wide, 32);
    ir_tidy(wide, IR_KEEP_UNUSED);
    add_climber(&climbers,
                !ir_equal(wide, subject) && ir_verify(wide, release, &(Error){.arena = scratch}) ? wide
                                                                                                 : NULL,
                NULL, scratch);
    add_climber(&climbers, ir_copy(subject, scratch), NULL, scratch);
    return climbers;
}

static Lifted search_with(const Triage *triage, const Finding *finding, BugTraits bug, CSetting setting,
                          size_t most_cases, Lifted known, Arena *arena) {
    Error error = {.arena = arena};
    LiftSearch search = {.mover.mutator = {gen_grammar(arena), gen_profile("mix", finding->release, &error),
                                           .release = finding->release},
                         .most_programs = LEAST_PROGRAMS + (most_cases / CASES_FOR_A_PROGRAM),
                         .lifted = known,
                         .arena = arena};
    toolchain_open(&search.toolchain, triage, finding, bug, setting, arena);
    if (!search.toolchain.clang.program)
        search.lifted.program.why_not_tried =
            string_format(arena, "there is no clang for LLVM %s", triage->optimizer->version);
    IrCase *subject = ir_copy(finding->subject.ir, arena);
    ir_forget_names(subject);
    ir_tidy(subject, IR_KEEP_UNUSED);
    if (!ir_verify(subject, finding->release, &error))
        return search.lifted;
    double deadline = clock_now() + (most_seconds_for_a_case * (double)most_cases);
    Arena scratch = {0};
    VEC_PUSH(arena, &search.rungs[RUNG_NONE], (Parent){.subject = subject});
    try_generation(&search, first_generation(subject, finding->release, &scratch), EFFORT_DECIDE, deadline,
                   &scratch);
    for (size_t tried = 0; search.toolchain.cure_count && tried < most_cases && clock_now() < deadline;
         tried += GENERATION) {
        bool wants_program = !is_over(&search) && finding->kind != FAILURE_INVALID;
        if (search.lifted.program.source || (search.lifted.is_ordinary && !wants_program))
            break;
        arena_reset(&scratch);
        try_generation(&search, next_generation(&search, &scratch), EFFORT_QUICK, deadline, &scratch);
    }
    arena_free(&scratch);
    return search.lifted;
}

static IrFlags float_flags_in(const IrFunction *function) {
    IrFlags flags = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        flags |= ir_value(function, ref)->flags & C_FLOAT_FLAGS;
    return flags;
}

/* The processor that the case names; or NULL. */
static const char *cpu_of(const IrFunction *function, Arena *arena) {
    static const char key[] = "\"target-cpu\"=\"";
    const char *named = function->effects.hints ? strstr(function->effects.hints, key) : NULL;
    const char *cpu = named ? string_before(arena, named + strlen(key), "\"") : NULL;
    return cpu && !cpu[strspn(cpu, IR_NAME_CHARACTERS)] ? cpu : NULL;
}

typedef VEC(CSetting) CSettings;

/* Those that are tried if plain -O2 gives nothing. Only a cure shows that this machine can run the code for
 * another processor. */
static CSettings other_settings(const Finding *finding, Cures cures, Arena *arena) {
    const IrFunction *entry = ir_entry(finding->subject.ir);
    CSettings settings = {0};
    if (float_flags_in(entry))
        VEC_PUSH(arena, &settings, (CSetting){"", float_flags_in(entry)});
    if (finding->pipeline->tool->writes_ir && cures.count && cpu_of(entry, arena))
        VEC_PUSH(arena, &settings, (CSetting){.cpu = cpu_of(entry, arena)});
    return settings;
}

Lifted lift_find(const Triage *triage, const Finding *finding, BugTraits bug, size_t most_cases,
                 Arena *arena) {
    const OptConfig *config = &triage->optimizer->config;
    Lifted lifted = {.is_ordinary =
                         has_ordinary_types(finding->subject.ir) && !finding->pipeline->options.count};
    if (opt_loads_plugin(config) || finding->kind == FAILURE_HANG)
        return lifted;
    lifted.is_ordinary &= !config->arguments.count || !bug.cures.count;
    if (most_cases == LIFT_NOT_AT_ALL) {
        lifted.program.why_not_tried = "the search was left out";
        return lifted;
    }
    CSettings others = other_settings(finding, bug.cures, arena);
    size_t share = most_cases / (2 * (others.count ? others.count : 1));
    lifted = search_with(triage, finding, bug, (CSetting){.cpu = ""}, most_cases - (others.count * share),
                         lifted, arena);
    for (size_t i = 0; i < others.count && !lifted.program.source && !lifted.program.why_not_tried; i++)
        lifted = search_with(triage, finding, bug, others.items[i], share, lifted, arena);
    return lifted;
}
