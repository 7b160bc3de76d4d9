/* What a target may get wrong that neither the evaluator nor the solver would see. Such a pair can still be
 * refuted, but is never correct. */
#include "oracle/tiers.h"

#include "base/hash.h"
#include "base/map.h"
#include "oracle/objects.h"

enum {
    PASSING_MARKS = IR_ZEROEXT | IR_SIGNEXT | IR_INREG | IR_BYVAL | IR_SRET,
    /* What an unknown callee is taken at its word for, on both sides alike. */
    TRUSTED_MARKS = IR_NOALIAS | IR_WRITABLE | IR_DEAD_ON_UNWIND | IR_DEAD_ON_RETURN | IR_READ_CAPTURE,
};

/* A hash of how the entry takes its arguments and gives its result. */
static uint64_t passing_of_entry(const IrFunction *entry) {
    uint64_t hash = hash_combine(entry->convention, entry->result_attributes.marks & PASSING_MARKS);
    for (IrRef ref = 0; ref < entry->argument_count; ref++)
        hash = hash_combine(hash, ir_attributes(ir_value(entry, ref))->marks & PASSING_MARKS);
    return hash;
}

/* The same for a call. */
static uint64_t passing_of_call(const IrFunction *caller, const IrValue *call) {
    const IrFunction *callee = ir_callee(caller, call);
    unsigned result_marks = callee->result_attributes.marks | ir_attributes(call)->marks;
    uint64_t hash = hash_combine(callee->convention, result_marks & PASSING_MARKS);
    for (unsigned i = 0; i < call->operand_count; i++)
        hash = hash_combine(hash, call_operand_marks(caller, call, i) &
                                      (PASSING_MARKS | (callee->is_library ? 0 : TRUSTED_MARKS)));
    return hash;
}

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
            uint64_t way = passing_of_call(function, call);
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
    if (before->initializer ? new_alignment < old_alignment : new_alignment > old_alignment)
        return string_format(arena, "a change to the alignment of @%s", before->name);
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
    if (passing_of_entry(ir_entry(source)) != passing_of_entry(ir_entry(target)) ||
        !calls_alike(target, &ways, arena))
        return "a change of calling convention, zeroext, signext, inreg, byval or the like";
    if (loads_spare_bits(target))
        return "a load of a type that is not whole bytes";
    return changed_globals(pair, arena);
}
