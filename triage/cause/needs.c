/* Each variation of the source lacks one thing. If it does not fail alike, that thing is needed. */
#include "triage/cause/needs.h"

#include "ir/attachments.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/retype.h"
#include "ir/verify.h"
#include "triage/operations.h"
#include "triage/undef.h"

enum { MOST_VARIATIONS = 40 };
static const double solver_seconds = 0.1;

typedef struct {
    const Triage *triage;
    const Finding *finding;
    const IrFunction *source;
    Arena *arena;
    unsigned variations;
    Needs needs;
} NeedsSearch;

static IrFunction *fresh_source(const NeedsSearch *search) {
    return ir_entry(ir_copy(search->source->owner, search->arena));
}

static JudgeOptions options_for(const NeedsSearch *search) {
    return (JudgeOptions){EFFORT_DECIDE, .solver_seconds = solver_seconds,
                          .no_undef_inputs = search->finding->needs_undef == ANSWER_NO,
                          .hint = search->finding, .timeout = TIMEOUT_SHORT};
}

static void add_need(NeedsSearch *search, const char *need, bool is_unusual) {
    if (strings_contain(search->needs.all, need))
        return;
    VEC_PUSH(search->arena, &search->needs.all, need);
    if (is_unusual && !search->needs.unusual)
        search->needs.unusual = need;
}

/* Adds the need, if one is given, and returns true, if the variation does not fail. */
static bool try_without(NeedsSearch *search, IrFunction *variation, const char *need, bool is_unusual) {
    if (search->variations++ >= MOST_VARIATIONS ||
        !ir_verify(variation->owner, search->finding->release, &(Error){.arena = search->arena}))
        return false;
    Finding found = triage_examine(search->triage, (Subject){.ir = variation->owner},
                                   search->finding->pipeline, options_for(search), search->arena);
    bool is_needed = !found.kind && found.result.status == OPT_DONE && !found.verdict.suspicious;
    if (is_needed && need)
        add_need(search, need, is_unusual);
    return is_needed;
}

static void try_plain_widths(NeedsSearch *search) {
    IrFunction *variation = fresh_source(search);
    bool has_odd_width = false;
    ir_tidy(variation->owner, IR_KEEP_UNUSED);
    for (IrRef ref = 0; ref < variation->values.count; ref++) {
        IrType type = ir_value(variation, ref)->type;
        if (type.kind != IR_INTEGER || ir_count_ones(type.width) == 1)
            continue;
        has_odd_width = true;
        ir_retype(variation->owner, &(IrRetyping){.kind = IR_INTEGER,
                                                  .from_width = type.width,
                                                  .width = 1U << ir_bit_length(type.width)});
    }
    search->needs.odd_width =
        has_odd_width && try_without(search, variation, "a width that is no power of two", true);
}

/* A constant that is poison throughout may only stand for an argument that is. */
static bool fails_with_arguments_instead(NeedsSearch *search) {
    IrFunction *variation = fresh_source(search);
    for (IrRef ref = 0; ref < search->source->values.count; ref++) {
        const IrValue *constant = ir_value(search->source, ref);
        if (!ir_has_lane(constant, LANE_POISON))
            continue;
        if (!ir_is_uniform(constant))
            return false;
        ir_replace_uses(variation, ref, ir_add_argument(variation, constant->type));
    }
    ir_tidy(variation->owner, IR_KEEP_UNUSED);
    bool fails = ir_verify(variation->owner, search->finding->release, &(Error){.arena = search->arena}) &&
                 triage_examine(search->triage, (Subject){.ir = variation->owner}, search->finding->pipeline,
                                options_for(search), search->arena)
                         .kind == search->finding->kind;
    search->needs.poison |= fails;
    return fails;
}

static void try_defined_lanes(NeedsSearch *search, IrLaneState state, const char *need) {
    IrFunction *variation = fresh_source(search);
    bool has_any = false;
    for (IrRef ref = 0; ref < variation->values.count; ref++) {
        IrValue *constant = ir_value(variation, ref);
        if (!ir_has_lane(constant, state))
            continue;
        has_any = true;
        IrLane defined = {0};
        for (unsigned lane = 0; ir_is_vector(constant->type) && lane < constant->type.count; lane++)
            defined = constant->lanes[lane].state == LANE_DEFINED ? constant->lanes[lane] : defined;
        if (state == LANE_POISON && search->finding->needs_undef == ANSWER_YES) /* undef may do as well */
            defined = (IrLane){.state = LANE_UNDEF};
        for (unsigned lane = 0; lane < ir_lane_count(constant->type); lane++)
            constant->lanes[lane] = constant->lanes[lane].state == state ? defined : constant->lanes[lane];
    }
    if (has_any && !(state == LANE_POISON && fails_with_arguments_instead(search)) &&
        try_without(search, variation, need, true))
        search->needs.poison |= state == LANE_POISON;
}

/* Does the target still have such a use? Then it is no part of what the pass rewrote. */
static bool use_survives(const Finding *step, const IrValue *user, const IrValue *used) {
    const IrFunction *target = step->result.target ? ir_entry(step->result.target) : NULL;
    for (IrRef ref = 0; target && ref < target->values.count; ref++) {
        const IrValue *value = ir_value(target, ref);
        for (unsigned i = 0; value->op == user->op && i < value->operand_count; i++)
            if (ir_operand(target, value, i)->op == used->op)
                return true;
    }
    return false;
}

static bool is_used_by_phi(const IrFunction *function, IrRef ref) {
    for (const IrValue *value = function->values.items;
         value < function->values.items + function->values.count; value++)
        for (unsigned i = 0; value->op == OP_PHI && i < value->operand_count; i++)
            if (value->operands[i] == ref)
                return true;
    return false;
}

/* Takes one use away from a value that has others. A call or a store goes, since it may only keep the value
 * alive. Any other user gets a copy of the value. */
static void try_without_extra_use(NeedsSearch *search, const Finding *step, IrRef ref, unsigned operand) {
    const IrValue *user = ir_value(search->source, ref);
    const IrValue *used = ir_operand(search->source, user, operand);
    bool keeps_alive = (user->op == OP_CALL || user->op == OP_STORE) && user->type.kind == IR_VOID;
    if (!ir_is_pure(used) || used->op == OP_FREEZE ||
        ir_count_uses(search->source, user->operands[operand]) < 2 ||
        !(keeps_alive || user->op == OP_RET || use_survives(step, user, used)))
        return;
    if (!keeps_alive &&
        is_used_by_phi(search->source, user->operands[operand])) /* a recurrence has two uses anyway */
        return;
    IrFunction *variation = fresh_source(search);
    if (keeps_alive) {
        ir_remove(variation, ref);
    } else {
        IrPlace place = ir_places(variation, search->arena)[user->operands[operand]];
        IrRef copy = ir_add_value(variation, ir_copy_value(used, search->arena));
        ir_value(variation, copy)->name = NULL;
        ir_insert(variation, place.block, place.index, copy);
        ir_value(variation, ref)->operands[operand] = copy;
    }
    ir_tidy(variation->owner, IR_KEEP_UNUSED);
    try_without(search, variation,
                string_format(search->arena, "an extra use of the %s", ir_op_short_name(used->op)), true);
}

static const char *attributes_on(const IrAttributes *attributes, const char *holder, Arena *arena) {
    StringList names = {0};
    for (IrRows left = ir_rows_on((IrHolder){.attributes = attributes}); left;)
        VEC_PUSH(arena, &names, ir_rows[ir_take_row(&left)].name);
    return string_format(arena, "%s%s on %s", names.count > 1 ? "one of " : "", string_listed(arena, names),
                         holder);
}

static void try_without_promises(NeedsSearch *search, IrRef ref) {
    const IrValue *value = ir_value(search->source, ref);
    const char *holder =
        value->op == OP_ARGUMENT
            ? "an argument"
            : string_format(search->arena, "the %s", operation_name(search->source, value, search->arena));
    IrFlags needed = 0;
    for (IrFlags left = value->flags & ~(IrFlags)(IR_TAIL | IR_PROGRESS); left; left &= left - 1) {
        IrFunction *variation = fresh_source(search);
        ir_value(variation, ref)->flags &= ~(left & -left);
        needed |= try_without(search, variation, NULL, false) ? left & -left : 0;
    }
    search->needs.flags |= needed;
    if (needed)
        add_need(search,
                 string_format(search->arena, "%s on %s",
                               needed == IR_MATH_FLAGS ? "fast" : ir_flags_in_words(needed, search->arena),
                               holder),
                 false);
    if (ir_attributes_equal(ir_attributes(value), &ir_no_attributes))
        return;
    IrFunction *variation = fresh_source(search);
    ir_value(variation, ref)->attributes = NULL;

    try_without(search, variation, attributes_on(ir_attributes(value), holder, search->arena), false);
}

static void try_without_result_attributes(NeedsSearch *search) {
    const IrAttributes *attributes = &search->source->result_attributes;
    if (ir_attributes_equal(attributes, &ir_no_attributes))
        return;
    IrFunction *variation = fresh_source(search);
    variation->result_attributes = ir_no_attributes;
    try_without(search, variation, attributes_on(attributes, "the result", search->arena), false);
}

/* The counterexample has poison only where no plain value would do, but another input might need none. */
static void try_without_poison_inputs(NeedsSearch *search, const Finding *finding) {
    bool has_poison = false;
    for (unsigned lane = 0; finding_has_pair(finding) && lane < finding->verdict.pair->lane_count; lane++)
        has_poison |= finding->verdict.witness.input.arguments[lane].state == LANE_POISON;
    Triage strict = *search->triage;
    strict.rules.no_poison_inputs = true;
    JudgeOptions options = options_for(search);
    options.hint = NULL;
    if (!has_poison ||
        triage_judge(&strict, finding->subject, finding->pipeline, finding->result, options, search->arena)
            .kind)
        return;
    add_need(search, "an argument that is poison or undef", true);
    search->needs.poison = true;
}

Needs needs_find(const Triage *triage, const Finding *finding, const Finding *step, Arena *arena) {
    NeedsSearch search = {triage, finding, ir_entry(finding->subject.ir), .arena = arena};
    try_defined_lanes(&search, LANE_UNDEF, "undef in a constant");
    try_defined_lanes(&search, LANE_POISON, "poison in a constant");
    try_plain_widths(&search);
    for (IrRef ref = 0; ref < search.source->values.count; ref++)
        try_without_promises(&search, ref);
    try_without_result_attributes(&search);
    for (IrRef ref = 0; ref < search.source->values.count; ref++)
        for (unsigned operand = 0; operand < ir_value(search.source, ref)->operand_count; operand++)
            try_without_extra_use(&search, step, ref, operand);
    try_without_poison_inputs(&search, step);
    if (finding->needs_undef == ANSWER_YES && !undef_is_in_case(finding->subject.ir, finding->release))
        add_need(&search, "a value that is undef", true);
    return search.needs;
}
