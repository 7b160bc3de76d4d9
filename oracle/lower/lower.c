/* Deciding whether a pair needs lowering, and taking it through the steps. */
#include "oracle/lower/steps.h"
#include "oracle/objects.h"

enum { MOST_PLAIN_LOCALS = 8 };

typedef bool Step(Lowering *lowering);

static Step *const pruning_steps[] = {lower_unfollowed_bodies, lower_late_locals, lower_needless_invokes};
static Step *const steps[] = {
    lower_scalable_vectors,  lower_address_spaces, lower_internal_globals, lower_table_ranges,
    lower_promotable_locals, lower_denormal_modes, lower_library_calls,    lower_intrinsics,
    lower_effects,           lower_calls,          lower_parameters,       lower_recursion,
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

IrFunction *lower_copy_callee(IrFunction *caller, IrRef call, const char *name, unsigned first) {
    const IrFunction *old = ir_callee(caller, ir_value(caller, call));
    IrFunction *copy = lower_make_callee(caller, call, name);
    copy->is_library = old->is_library;
    copy->convention = old->convention;
    copy->variadic_from = old->is_variadic ? first + old->argument_count + 1 : old->variadic_from;
    copy->effects = old->effects;
    copy->result_attributes = old->result_attributes;
    for (IrRef ref = 0; ref < old->argument_count; ref++)
        ir_value(copy, first + ref)->attributes =
            ir_attributes_copy(ir_value(old, ref)->attributes, 1, caller->owner->arena);
    return copy;
}

IrRef lower_build_checked(IrBuilder *builder, IrRef value, const IrAttributes *attributes) {
    IrRef checked = IR_BUILD(builder, OP_BITCAST, ir_type_of(builder, value), value);
    ir_value(builder->function, checked)->attributes =
        ir_attributes_copy(attributes, 1, builder->function->owner->arena);
    return checked;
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

/* Its attachments aside. */
static bool leaves_operation(const IrValue *value) {
    return leaves_type(value->type) && value->op != OP_LANDINGPAD &&
           (!value->element ||
            (leaves_type(*value->element) && (value->op != OP_ALLOCA || !value->operand_count)));
}

bool lower_leaves_value(const IrFunction *function, const IrValue *value) {
    return leaves_operation(value) && (!ir_is_instruction(value) || held_in_operation(function, value));
}

static bool passes_in_memory(const IrFunction *function, const IrValue *value) {
    unsigned marks = 0;
    for (unsigned i = 0; value->op == OP_CALL && i < value->operand_count; i++)
        marks |= call_operand_marks(function, value, i);
    return marks & (IR_BYVAL | IR_SRET);
}

static bool leaves_function(const IrFunction *function, uint32_t index) {
    if (function->is_variadic || !leaves_type(function->result) ||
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
        if (!leaves_operation(value) || may_recurse || passes_in_memory(function, value))
            return false;
    }
    for (size_t i = 0;
         locals && locals <= MOST_PLAIN_LOCALS && i < function->blocks.items[0].instructions.count; i++)
        locals -= ir_value(function, function->blocks.items[0].instructions.items[i])->op == OP_ALLOCA;
    return !locals;
}

static bool leaves_case(const Pair *pair, Side side, Arena *arena) {
    const IrCase *subject = pair->given[side];
    for (uint32_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        const IrFunction *twin = f ? ir_find_function(pair->given[!side], function->name) : NULL;
        if (!leaves_function(function, f) || (twin && !twin->blocks.count != !function->blocks.count))
            return false;
    }
    for (size_t i = 0; i < subject->globals.count; i++)
        if (subject->globals.items[i].internal || subject->globals.items[i].function ||
            !leaves_type(subject->globals.items[i].type))
            return false;
    return held_throughout(subject, !pair->is_only_tested) &&
           (subject->functions.count == 1 || can_track_callee_promises(subject, arena));
}

static bool take_steps(Lowering *lowering, Step *const *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!list[i](lowering))
            return false;
    ir_tidy(lowering->subject, IR_KEEP_UNUSED);
    return true;
}

bool lower_pair(Pair *pair, Arena *arena, Error *error) {
    const IrCase *const *given = pair->given;
    bool is_twice = given[SOURCE] == given[TARGET];
    if (leaves_case(pair, SOURCE, arena) && (is_twice || leaves_case(pair, TARGET, arena)))
        return true;
    for (Side side = SOURCE; side <= (is_twice ? SOURCE : TARGET); side++) {
        Lowering lowering = {pair, side, ir_copy(given[side], arena), given[!side], .error = error};
        if (!take_steps(&lowering, pruning_steps, COUNT_OF(pruning_steps)))
            return false;
        lowering.ledger = ledger_open(lowering.subject);
        if (!take_steps(&lowering, steps, COUNT_OF(steps)))
            return false;
        ledger_close(lowering.ledger, pair, side);
        const IrFunction *entry = ir_entry(lowering.subject);
        ir_value(entry, entry->blocks.items[0].instructions.items[0])->flags |=
            lowering.is_rough ? IR_ROUGH : 0;
        pair->sides[side] = pair->sides[TARGET] = lowering.subject;
    }
    return true;
}
