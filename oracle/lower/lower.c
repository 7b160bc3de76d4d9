/* Deciding whether a pair needs lowering, and taking it through the steps. */
#include "ir/aliasing.h"
#include "oracle/lower/steps.h"
#include "oracle/objects.h"

enum {
    MOST_PLAIN_LOCALS = 8,
    LOWERED_MARKS = IR_NOALIAS | IR_WRITABLE | IR_DEAD_ON_UNWIND | IR_DEAD_ON_RETURN | IR_BYVAL | IR_SRET |
                    IR_READ_CAPTURE,
};

static bool (*const steps[])(Lowering *) = {
    lower_note_doubts,       lower_scalable_vectors,
    lower_address_spaces,    lower_internal_globals,
    lower_promotable_locals, lower_denormal_modes,
    lower_library_calls,     lower_intrinsics,
    lower_effects,           lower_calls,
    lower_parameters,        lower_recursion,
    lower_callee_promises,
};

bool lower_each_instruction(Lowering *lowering, Rewrite *rewrite) {
    for (size_t f = 0, count = lowering->subject->functions.count; f < count; f++) {
        IrFunction *function = lowering->subject->functions.items[f];
        for (uint32_t block = 0; block < function->blocks.count; block++) {
            IrRefs before = function->blocks.items[block].instructions;
            before.items = ARENA_COPY(function->owner->arena, IrRef, before.items, before.count);
            for (uint32_t i = 0, index = 0; i < before.count; i++) {
                while (function->blocks.items[block].instructions.items[index] != before.items[i])
                    index++;
                if (!rewrite(lowering, &(IrBuilder){function, {block, index}}, before.items[i]))
                    return false;
            }
        }
    }
    return true;
}

IrFunction *lower_make_callee(IrFunction *caller, IrRef call, const char *name) {
    IrValue *value = ir_value(caller, call);
    IrFunction *callee = ir_add_function(caller->owner, name, value->type);
    value->immediate = (uint32_t)caller->owner->functions.count - 1;
    for (unsigned i = 0; i < value->operand_count; i++)
        ir_add_argument(callee, ir_operand(caller, value, i)->type);
    return callee;
}

void lower_build_bound(IrBuilder *builder, IrRef condition) {
    IrRef bound = IR_BUILD(builder, OP_ASSUME, (IrType){0}, condition);
    ir_value(builder->function, bound)->flags = IR_BOUND;
}

static bool leaves_type(IrType type) {
    for (unsigned i = 0; ir_is_aggregate(type) && i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        if (!leaves_type(type.members[i]))
            return false;
    return !type.scalable && !type.space;
}

static bool leaves_attributes(const IrAttributes *attributes) {
    return !(attributes->marks & LOWERED_MARKS) && !attributes->initialized_count;
}

static bool leaves_effects(const IrEffects *effects) {
    return !effects->traits && !(effects->marks & IR_NULL_IS_VALID);
}

bool lower_leaves_value(const IrValue *value) {
    for (unsigned i = 0; value->operand_attributes && i < value->operand_count; i++)
        if (!leaves_attributes(&value->operand_attributes[i]))
            return false;
    return leaves_type(value->type) && !(value->flags & IR_VOLATILE) && value->op != OP_LANDINGPAD &&
           (!value->element ||
            (leaves_type(*value->element) && (value->op != OP_ALLOCA || !value->operand_count))) &&
           (!value->attributes || leaves_attributes(value->attributes)) &&
           (!value->effects || leaves_effects(value->effects));
}

static bool leaves_function(const IrFunction *function, uint32_t index) {
    if (function->is_variadic || !leaves_effects(&function->effects) || !leaves_type(function->result) ||
        !leaves_attributes(&function->result_attributes) ||
        (ir_is_builtin(function) && !function->blocks.count) ||
        (index && function->blocks.count && !function->internal &&
         ir_names_library_function(function->name, function->owner->arena)))
        return false;
    unsigned locals = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        locals += value->op == OP_ALLOCA;
        bool may_recurse =
            value->op == OP_CALL && value->immediate <= index && ir_callee(function, value)->blocks.count;
        if (!lower_leaves_value(value) || may_recurse ||
            (value->op == OP_CALL && ir_has_alias_metadata(value)))
            return false;
    }
    for (size_t i = 0;
         locals && locals <= MOST_PLAIN_LOCALS && i < function->blocks.items[0].instructions.count; i++)
        locals -= ir_value(function, function->blocks.items[0].instructions.items[i])->op == OP_ALLOCA;
    return !locals;
}

static bool leaves_case(const IrCase *subject, const IrCase *other, Arena *arena) {
    for (uint32_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        const IrFunction *twin = f ? ir_find_function(other, function->name) : NULL;
        if (!leaves_function(function, f) || (twin && !twin->blocks.count != !function->blocks.count))
            return false;
    }
    for (size_t i = 0; i < subject->globals.count; i++)
        if (subject->globals.items[i].internal || !leaves_type(subject->globals.items[i].type))
            return false;
    return subject->functions.count == 1 || can_track_callee_promises(subject, arena);
}

bool lower_pair(Pair *pair, Arena *arena, Error *error) {
    const IrCase *const *given = pair->given;
    bool is_twice = given[SOURCE] == given[TARGET];
    if (leaves_case(given[SOURCE], given[TARGET], arena) &&
        (is_twice || leaves_case(given[TARGET], given[SOURCE], arena)))
        return true;
    for (Side side = SOURCE; side <= (is_twice ? SOURCE : TARGET); side++) {
        Lowering lowering = {pair, side, ir_copy(given[side], arena), given[!side], error};
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            if (!steps[i](&lowering))
                return false;
        ir_tidy(lowering.subject, IR_KEEP_UNUSED);
        pair->sides[side] = pair->sides[TARGET] = lowering.subject;
    }
    return true;
}
