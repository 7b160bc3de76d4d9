/* Each kind of repair proposes its changes, the smallest first. The first that a brief check does not refute
 * is taken. */
#include "triage/cause/repair.h"

#include "ir/attachments.h"
#include "ir/cfg.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "triage/operations.h"

enum { MOST_PROPOSALS = 150 };
static const double seconds_to_refute = 0.1, seconds_to_prove = 1;

typedef struct {
    const Triage *triage;
    const Finding *finding;
    const IrFunction *source, *target;
    Arena *arena;
    Effort effort;
    unsigned proposals;
    Repair best;
} RepairSearch;

static Verdict judge(const Triage *triage, const Finding *finding, const IrCase *target, Effort effort,
                     double seconds, bool no_undef_inputs, Arena *arena) {
    OracleOptions options =
        triage_oracle_options(triage, (JudgeOptions){effort, .solver_seconds = seconds,
                                                     .no_undef_inputs = no_undef_inputs, .hint = finding});
    return oracle_check(triage->oracle, finding->subject.ir, target, &options, arena);
}

static void propose(RepairSearch *search, Repair repair) {
    if (search->best.kind || search->proposals++ >= MOST_PROPOSALS)
        return;
    Verdict verdict = judge(search->triage, search->finding, repair.target, search->effort, seconds_to_refute,
                            search->finding->needs_undef == ANSWER_NO, search->arena);
    repair.verdict = verdict.kind;
    if (verdict.kind != VERDICT_INCORRECT && verdict.kind != VERDICT_UNSUPPORTED && !verdict.suspicious)
        search->best = repair;
}

static IrFunction *fresh_target(const RepairSearch *search) {
    return ir_entry(ir_copy(search->target->owner, search->arena));
}

static const char *name_of(const RepairSearch *search, IrRef ref) {
    return value_in_words(search->target, ref, search->finding->release, search->arena);
}

/* The value of the source that has the same name and operation; or NULL. */
static const IrValue *counterpart(const RepairSearch *search, const IrValue *value) {
    for (IrRef ref = 0; ref < search->source->values.count; ref++) {
        const IrValue *old = ir_value(search->source, ref);
        if (old->op == value->op && ir_type_equal(old->type, value->type) &&
            (old->name && value->name ? strcmp(old->name, value->name) == 0 : value->type.kind == IR_VOID))
            return old;
    }
    return NULL;
}

/* "the new fmul", "the fmul" or "an argument". */
static const char *words_for(const RepairSearch *search, const IrValue *value) {
    if (value->op == OP_ARGUMENT)
        return "an argument";
    return string_format(search->arena, "the %s%s", counterpart(search, value) ? "" : "new ",
                         operation_name(search->target, value, search->arena));
}

static IrFlags flags_in(const IrFunction *function) {
    IrFlags flags = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        flags |= ir_value(function, ref)->flags;
    return flags & ~(IrFlags)(IR_TAIL | IR_PROGRESS);
}

static void drop_flags_at(RepairSearch *search, IrRef ref, IrFlags flags) {
    const IrValue *value = ir_value(search->target, ref);
    const IrValue *old = counterpart(search, value);
    IrFunction *target = fresh_target(search);
    ir_value(target, ref)->flags &= ~(flags & IR_NUSW ? flags | IR_INBOUNDS : flags);
    const char *edge = value->op == OP_ABS ? "is_int_min_poison" : "is_zero_poison";
    const char *names = flags == IR_EDGE ? edge : ir_flags_in_words(flags, search->arena);
    bool is_kept = ((old ? old->flags : flags_in(search->source)) & flags) == flags;
    propose(search, (Repair){REPAIR_DROP_FLAG, ref, flags,
                             string_format(search->arena, "%s %s on %s", is_kept ? "keeps" : "puts", names,
                                           words_for(search, value)),
                             string_format(search->arena, "dropping %s from %s", names, name_of(search, ref)),
                             .target = target->owner});
}

static void drop_flags_everywhere(RepairSearch *search, IrFlags flags) {
    IrFunction *target = fresh_target(search);
    IrRef last = IR_NONE;
    for (IrRef ref = 0; ref < target->values.count; ref++) {
        last = ir_value(target, ref)->flags & flags ? ref : last;
        ir_value(target, ref)->flags &= ~flags;
    }
    const char *names = ir_flags_in_words(flags, search->arena);
    propose(search,
            (Repair){REPAIR_DROP_FLAG, last, flags,
                     string_format(search->arena, "%s %s on several instructions",
                                   (flags_in(search->source) & flags) == flags ? "keeps" : "puts", names),
                     string_format(search->arena, "dropping %s throughout", names), .target = target->owner});
}

/* Later instructions come first, since a fold is more often wrong at its root than at its leaves. */
static void drop_flags(RepairSearch *search) {
    IrFlags all = flags_in(search->target);
    for (IrRef ref = (IrRef)search->target->values.count; ref--;)
        for (IrFlags left = ir_value(search->target, ref)->flags & all; left; left &= left - 1)
            drop_flags_at(search, ref, left & -left);
    for (IrRef ref = (IrRef)search->target->values.count; ref--;)
        if (ir_count_ones(ir_value(search->target, ref)->flags & all) > 1)
            drop_flags_at(search, ref, ir_value(search->target, ref)->flags & all);
    for (IrFlags left = all; left; left &= left - 1)
        drop_flags_everywhere(search, left & -left);
    if (ir_count_ones(all) > 1)
        drop_flags_everywhere(search, all);
}

/* A mistake names rows that say much the same by one word. */
static const struct {
    const char *name;
    IrRows rows;
} alike_rows[] = {
    {"range", ROWS_OF(RANGE) | ROWS_OF(RANGES)},
    {"dereferenceable", ROWS_OF(DEREFERENCEABLE) | ROWS_OF(OR_NULL)},
    {"readonly or writeonly", ROWS_OF(READNONE) | ROWS_OF(READONLY) | ROWS_OF(WRITEONLY)},
};

/* Takes the first of the rows out of the set, with those that are like it. */
static IrRows take_alike_rows(IrRows *rows, const char **name) {
    IrRow row = ir_take_row(rows);
    IrRows taken = (IrRows)1 << row;
    *name = ir_rows[row].name;
    for (size_t i = 0; i < COUNT_OF(alike_rows); i++) {
        if (alike_rows[i].rows & taken) {
            taken = alike_rows[i].rows;
            *name = alike_rows[i].name;
        }
    }
    *rows &= ~taken;
    return taken;
}

/* Those of the function's result if `ref` is IR_NONE. Else slot 0 has the value's own, and the slots after
 * it those of its operands. NULL if there are none. */
static IrAttributes *attributes_at(IrFunction *function, IrRef ref, unsigned slot) {
    if (ref == IR_NONE)
        return &function->result_attributes;
    IrValue *value = ir_value(function, ref);
    if (!slot)
        return value->attributes;
    return value->operand_attributes ? &value->operand_attributes[slot - 1] : NULL;
}

static void drop_attributes_at(RepairSearch *search, IrRef ref, unsigned slot) {
    const IrAttributes *present = attributes_at((IrFunction *)search->target, ref, slot);
    const IrValue *value = ref == IR_NONE ? NULL : ir_value(search->target, ref);
    const IrValue *old = value ? counterpart(search, value) : NULL;
    const char *holder = value ? words_for(search, value) : "the function's result";
    for (IrRows left = ir_rows_on((IrHolder){.attributes = present}) & ir_rows_with_role(ROLE_PROMISE);
         left;) {
        const char *name = NULL;
        IrRows rows = take_alike_rows(&left, &name);
        IrFunction *target = fresh_target(search);
        ir_drop_attributes(attributes_at(target, ref, slot), rows);
        IrAttributes earlier = search->source->result_attributes;
        if (value)
            earlier = old && slot <= old->operand_count
                          ? *(slot ? ir_operand_attributes(old, slot - 1) : ir_attributes(old))
                          : ir_no_attributes;
        const char *operand = slot ? "an operand of " : "";
        propose(search, (Repair){REPAIR_DROP_ATTRIBUTE, ref,
                                 .mistake = string_format(
                                     search->arena, "%s %s on %s%s",
                                     ir_rows_on((IrHolder){.attributes = &earlier}) & rows ? "keeps" : "puts",
                                     name, operand, holder),
                                 .change = string_format(search->arena, "dropping %s from %s%s", name,
                                                         operand, value ? name_of(search, ref) : holder),
                                 .target = target->owner});
    }
}

static void drop_attributes(RepairSearch *search) {
    drop_attributes_at(search, IR_NONE, 0);
    for (IrRef ref = (IrRef)search->target->values.count; ref--;)
        for (unsigned slot = 0; slot <= ir_value(search->target, ref)->operand_count; slot++)
            drop_attributes_at(search, ref, slot);
}

static void define_lanes(RepairSearch *search) {
    static const IrSigned numbers[] = {0, -1, 1};
    for (IrRef ref = 0; ref < search->target->values.count; ref++) {
        const IrValue *constant = ir_value(search->target, ref);
        bool has_undef = ir_has_lane(constant, LANE_UNDEF);
        if ((!has_undef && !ir_has_lane(constant, LANE_POISON)) || !ir_is_vector(constant->type))
            continue;
        for (size_t i = 0; i < (constant->type.kind == IR_INTEGER ? COUNT_OF(numbers) : 1); i++) {
            IrFunction *target = fresh_target(search);
            IrLane *lanes = ir_value(target, ref)->lanes;
            for (unsigned lane = 0; lane < constant->type.count; lane++)
                if (lanes[lane].state != LANE_DEFINED)
                    lanes[lane] = (IrLane){.bits = (IrBits)numbers[i] & ir_all_ones(constant->type.width)};
            const char *state = has_undef ? "undef" : "poison";
            if (ir_verify(target->owner, search->finding->release, &(Error){.arena = search->arena}))
                propose(search, (Repair){REPAIR_DEFINE_LANES, IR_NONE,
                                         .mistake = string_format(search->arena,
                                                                  "leaves %s in a lane of a constant", state),
                                         .change = string_format(
                                             search->arena, "writing %s for the %s in %s",
                                             constant->type.width == 1
                                                 ? (const char *[]){"false", "true", "true"}[i]
                                                 : string_format(search->arena, "%d", (int)numbers[i]),
                                             state, name_of(search, ref)),
                                         .target = target->owner});
        }
    }
}

/* All uses of the value get the one frozen copy. Freezing what is returned hides any poison, and explains
 * nothing. */
static void freeze_values(RepairSearch *search) {
    const IrPlace *places = ir_places(search->target, search->arena);
    for (IrRef ref = 0; ref < search->target->values.count; ref++) {
        const IrValue *value = ir_value(search->target, ref);
        IrRef user = IR_NONE;
        for (IrRef other = 0; other < search->target->values.count; other++)
            for (unsigned i = 0; i < ir_value(search->target, other)->operand_count; i++)
                user = ir_value(search->target, other)->operands[i] == ref ? other : user;
        if (user == IR_NONE || ir_value(search->target, user)->op == OP_RET || value->op == OP_CONSTANT ||
            value->op == OP_GLOBAL || value->op == OP_ALLOCA)
            continue;
        IrFunction *target = fresh_target(search);
        IrPlace place =
            value->op == OP_ARGUMENT ? (IrPlace){0} : (IrPlace){places[ref].block, places[ref].index + 1};
        while (ir_value(target, target->blocks.items[place.block].instructions.items[place.index])->op ==
               OP_PHI)
            place.index++;
        IrRef frozen = ir_add_instruction(target, OP_FREEZE, value->type, &ref, 1);
        ir_insert(target, place.block, place.index, frozen);
        ir_replace_uses(target, ref, frozen);
        ir_value(target, frozen)->operands[0] = ref;
        ir_value(target, frozen)->name =
            string_format(search->arena, "%s.frozen", value->name ? value->name : "value");
        ir_tidy(target->owner, IR_KEEP_UNUSED);
        propose(search, (Repair){REPAIR_FREEZE, user,
                                 .mistake = string_format(search->arena, "does not freeze an operand of %s",
                                                          words_for(search, ir_value(search->target, user))),
                                 .change = string_format(search->arena, "freezing %s", name_of(search, ref)),
                                 .target = target->owner});
    }
}

static Repair search_with(const Triage *triage, const Finding *finding, Effort effort, size_t kind_count,
                          Arena *arena) {
    static void (*const kinds[])(RepairSearch *) = {drop_flags, drop_attributes, define_lanes, freeze_values};
    RepairSearch search = {triage, finding, ir_entry(finding->subject.ir), ir_entry(finding->result.target),
                           arena,  effort,  .best = {.place = IR_NONE}};
    for (size_t i = 0; i < COUNT_OF(kinds) && i < kind_count && !search.best.kind; i++)
        kinds[i](&search);
    return search.best;
}

Repair repair_find(const Triage *triage, const Finding *finding, Arena *arena) {
    return search_with(triage, finding, EFFORT_DECIDE, SIZE_MAX, arena);
}

Repair repair_find_promise_to_drop(const Triage *triage, const Finding *finding, Arena *arena) {
    return search_with(triage, finding,
                       finding->verdict.method == METHOD_SOLVE ? EFFORT_DECIDE : EFFORT_REFUTE, 2, arena);
}

void repair_prove(const Triage *triage, const Finding *finding, Repair *repair, Arena *arena) {
    bool no_undef = finding->needs_undef == ANSWER_NO;
    if (repair->verdict == VERDICT_UNKNOWN)
        repair->verdict =
            judge(triage, finding, repair->target, EFFORT_DECIDE, seconds_to_prove, no_undef, arena).kind;
    repair->assumes_no_undef =
        triage->rules.no_undef_inputs ||
        (no_undef &&
         (repair->verdict == VERDICT_UNKNOWN ||
          judge(triage, finding, repair->target, EFFORT_DECIDE, seconds_to_refute, false, arena).kind !=
              repair->verdict));
}
