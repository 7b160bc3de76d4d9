/* What a target may get wrong that neither the evaluator nor the solver would see. Such a pair can still be
 * refuted, but is never correct. */
#include "oracle/check.h"

#include "base/hash.h"
#include "base/map.h"
#include "ir/attachments.h"
#include "oracle/objects.h"

/* Is each unknown function called in one way only? `ways` has the first seen, by the callee's name. */
static bool calls_alike(const IrCase *subject, Map *ways, Arena *arena) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *call = ir_value(function, ref);
            if (call->op != OP_CALL || ir_callee(function, call)->blocks.count)
                continue;
            uint64_t name = hash_string(ir_callee(function, call)->name);
            for (unsigned i = 0; i < call->operand_count;
                 i++) /* which may vary, if it is variadic or indirect */
                name = hash_combine(name, ir_operand(function, call, i)->type.width);
            uint64_t way = call_passing(ir_callee(function, call), call);
            const uint64_t *first = map_get(ways, name);
            if (!first)
                map_put(ways, arena, name, ARENA_COPY(arena, uint64_t, &way, 1));
            else if (*first != way)
                return false;
        }
    }
    return true;
}

static bool has_spare_bits(IrType type) {
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        if (ir_lane_type(type, lane).width % 8)
            return true;
    return false;
}

/* Such a load is undefined unless a store of the same type wrote it, and the solver cannot tell. */
static bool loads_spare_bits(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_value(function, ref)->op == OP_LOAD && has_spare_bits(ir_value(function, ref)->type))
                return true;
    }
    return false;
}

static bool same_relocations(const Pair *pair, const IrGlobal *before, const IrGlobal *after) {
    bool same = before->relocations.count == after->relocations.count;
    for (size_t i = 0; same && i < before->relocations.count; i++) {
        IrRelocation old = before->relocations.items[i];
        IrRelocation new = after->relocations.items[i];
        same = old.lane == new.lane && strcmp(pair->sides[SOURCE]->globals.items[old.global].name,
                                              pair->sides[TARGET]->globals.items[new.global].name) == 0;
    }
    return same || !after->initializer;
}

/* The two sides run in one world, so neither tier sees a change to what the module itself provides. */
static const char *changed_global(const Pair *pair, const IrGlobal *before, const IrGlobal *after,
                                  Arena *arena) {
    uint64_t natural = ir_alignment(&pair->sides[SOURCE]->layout, before->type);
    uint64_t old_alignment = before->alignment ? before->alignment : natural;
    uint64_t new_alignment = after->alignment ? after->alignment : natural;
    if (new_alignment < old_alignment ? before->initializer != NULL
                                      : new_alignment > old_alignment && !ir_may_raise_alignment(before))
        return string_format(arena, "a change to the alignment of @%s", before->name);
    IrHolder old_holder = {.global = before};
    IrHolder new_holder = {.global = after};
    /* Only an address that is looked at can be told from another. */
    IrRows harmless = before->internal && !pair->observes_addresses ? ROWS_OF(UNNAMED_ADDR) : 0;
    IrRows binding =
        ir_rows_with_role(ROLE_ABI) & ~(ir_definition_was_dropped(before, after) ? ROWS_OF(LINKAGE) : 0);
    for (IrRows rows = (ir_rows_on(new_holder) & ~harmless) | (ir_rows_on(old_holder) & binding); rows;) {
        IrRow row = ir_take_row(&rows);
        if (strcmp(ir_row_text(old_holder, row, arena), ir_row_text(new_holder, row, arena)) != 0)
            return string_format(arena, "a change to %s on @%s", ir_rows[row].name, before->name);
    }
    bool kept = ir_type_equal(before->type, after->type) && same_relocations(pair, before, after);
    for (unsigned lane = 0;
         kept && before->initializer && after->initializer && lane < ir_lane_count(before->type); lane++) {
        IrLane old = before->initializer[lane];
        IrLane new = after->initializer[lane];
        kept = new.state < old.state || (new.state == old.state && new.bits == old.bits);
    }
    return kept ? NULL : string_format(arena, "a change to the type or the initializer of @%s", before->name);
}

static const char *changed_globals(const Pair *pair, Arena *arena) {
    const IrCase *source = pair->sides[SOURCE];
    const IrCase *target = pair->sides[TARGET];
    const char *change = NULL;
    for (size_t s = 0; s < source->globals.count; s++)
        for (size_t t = 0; !change && t < target->globals.count; t++)
            if (strcmp(source->globals.items[s].name, target->globals.items[t].name) == 0)
                change = changed_global(pair, &source->globals.items[s], &target->globals.items[t], arena);
    return change;
}

const char *check_caveat(const Pair *pair, Arena *arena) {
    const IrCase *source = pair->sides[SOURCE];
    const IrCase *target = pair->sides[TARGET];
    Map ways = {0};
    /* Nothing here tells which call of the source became which of the target. */
    if (!calls_alike(source, &ways, arena))
        return "calls of one function that differ in zeroext, signext, inreg, byval or the like";
    if (call_passing(ir_entry(source), NULL) != call_passing(ir_entry(target), NULL) ||
        !calls_alike(target, &ways, arena))
        return "a change of calling convention, zeroext, signext, inreg, byval or the like";
    if (ir_entry(pair->given[SOURCE])->is_variadic != ir_entry(pair->given[TARGET])->is_variadic)
        return "a change to whether the function is variadic";
    if (loads_spare_bits(target))
        return "a load of a type that is not whole bytes";
    return changed_globals(pair, arena);
}
