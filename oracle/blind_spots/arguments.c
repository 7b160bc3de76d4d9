/* The blind spots that concern arguments which are noalias, byval or sret. */
#include "ir/aliasing.h"
#include "ir/attachments.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

static bool is_noalias_argument(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && function->blocks.count && ir_attributes(value)->marks & IR_NOALIAS;
}

static bool is_writing_call(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_declaration(function, call) &&
           (call_promises(function, call).forbidden & IR_WRITES) != IR_WRITES;
}

/* Does the source's entry access so many bytes at that argument, before it can branch or call? */
static bool is_accessed_at_once(const IrCase *source, IrRef argument, uint64_t size) {
    const IrFunction *entry = ir_entry(source);
    IrRefs list = entry->blocks.items[0].instructions;
    for (size_t i = 0; i < list.count && ir_value(entry, list.items[i])->op != OP_CALL; i++) {
        const IrValue *access = ir_value(entry, list.items[i]);
        if ((access->op == OP_LOAD || access->op == OP_STORE) &&
            access->operands[access->op == OP_STORE] == argument &&
            ir_store_size(&source->layout,
                          (access->op == OP_LOAD ? access : ir_operand(entry, access, 0))->type) >= size)
            return true;
    }
    return false;
}

/* Does it read anything but a local, or what the source is sure to access through a noalias argument? `state`
 * is the source. */
static bool may_read_anew(const IrFunction *function, const IrValue *value, const void *state) {
    if (value->op != OP_LOAD && ir_ops[value->op].shape != SHAPE_TRANSFER)
        return false;
    const IrValue *pointer = ir_operand(function, value, value->op != OP_LOAD);
    if (value->op == OP_LOAD && function == ir_entry(function->owner) &&
        is_noalias_argument(function, pointer, NULL))
        return !is_accessed_at_once(state, value->operands[0],
                                    ir_store_size(&function->owner->layout, value->type));
    for (size_t steps = 0; pointer->op == OP_GEP && steps < function->values.count; steps++)
        pointer = ir_operand(function, pointer, 0);
    return pointer->op != OP_ALLOCA;
}

static bool may_load_what_callee_writes(const Pair *pair) {
    return any_value(pair->given[TARGET], is_noalias_argument, NULL) &&
           any_value(pair->sides[TARGET], is_writing_call, NULL) &&
           any_value(pair->sides[TARGET], may_read_anew, pair->sides[SOURCE]);
}

/* NULL unless the operand is byval. */
static const IrAttributes *byval_of(const IrFunction *function, const IrValue *call, unsigned operand) {
    if (call->op != OP_CALL || !(call_operand_marks(function, call, operand) & IR_BYVAL))
        return NULL;
    const IrAttributes *given = ir_operand_attributes(call, operand);
    return given->marks & IR_BYVAL ? given : ir_attributes(ir_value(ir_callee(function, call), operand));
}

static bool reaches_past_copy(const IrFunction *function, const IrAttributes *promised,
                              const IrAttributes *byval) {
    uint64_t size = ir_allocation_size(&function->owner->layout, *byval->pointee);
    return promised->dereferenceable > size || promised->dereferenceable_or_null > size;
}

/* Making the copy checks nothing of an empty operand, and allows null where that is a valid address. */
static bool copy_checks_less(const Pair *pair, const IrAttributes *byval) {
    return pair->null_object || !ir_allocation_size(&pair->given[SOURCE]->layout, *byval->pointee);
}

/* A copy that the caller makes is made as the call says, and one that the callee makes as its definition
 * does. */
static bool depends_on_who_copies(const IrFunction *function, const IrValue *call, unsigned operand) {
    const IrFunction *callee = ir_callee(function, call);
    if (ir_has_alias_metadata(call))
        return true;
    if (operand >= callee->argument_count)
        return false;
    const IrAttributes *byval = byval_of(function, call, operand);
    const IrAttributes *declared = ir_attributes(ir_value(callee, operand));
    return reaches_past_copy(function, declared, byval) ||
           (callee->blocks.count && declared->marks & IR_BYVAL &&
            (declared->alignment != byval->alignment || !ir_type_equal(*declared->pointee, *byval->pointee)));
}

/* `state` is the pair. */
static bool confuses_operand_and_copy(const IrFunction *function, const IrValue *value, const void *state) {
    if (value->op == OP_ARGUMENT)
        return ir_attributes(value)->marks & IR_BYVAL && copy_checks_less(state, ir_attributes(value));
    for (unsigned i = 0; i < value->operand_count; i++) {
        const IrAttributes *byval = byval_of(function, value, i);
        if (byval &&
            (copy_checks_less(state, byval) || call_operand_marks(function, value, i) & IR_RETURNED ||
             depends_on_who_copies(function, value, i)))
            return true;
    }
    return false;
}

/* Lowering holds the operand to that. If it speaks of the copy, the call is always undefined. */
static bool promises_more_than_copy(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    for (unsigned i = 0; i < call->operand_count; i++)
        if (byval_of(function, call, i) &&
            reaches_past_copy(function, ir_operand_attributes(call, i), byval_of(function, call, i)))
            return true;
    return false;
}

static bool may_mistake_operand_for_copy(const Pair *pair) {
    return either_has_value(pair->given, confuses_operand_and_copy, pair) ||
           any_value(pair->given[TARGET], promises_more_than_copy, NULL);
}

static bool may_rest_on_operand_or_copy(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return either_has_value(pair->given, confuses_operand_and_copy, pair) ||
           any_value(pair->given[SOURCE], promises_more_than_copy, NULL);
}

static bool copies_for_callee_that_reads_nothing(const IrFunction *function, const IrValue *call,
                                                 const void *state) {
    (void)state;
    for (unsigned i = 0; calls_declaration(function, call) && i < call->operand_count; i++)
        if ((ir_rows_on((IrHolder){.attributes = ir_operand_attributes(call, i)}) & ROWS_OF(BYVAL)) &&
            (call_promises(function, call).forbidden & IR_READS_ARGUMENTS ||
             call_operand_marks(function, call, i) & IR_NO_READ))
            return true;
    return false;
}

static bool may_hide_byval_contents(const Pair *pair) {
    return either_has_value(pair->given, copies_for_callee_that_reads_nothing, NULL);
}

static bool gives_helper_foreign_room(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    for (unsigned i = 0; calls_helper(function, call) && i < call->operand_count; i++) {
        const IrValue *room = ir_operand(function, call, i);
        if (call_operand_marks(function, call, i) & IR_SRET && room->op != OP_ALLOCA &&
            !(room->op == OP_ARGUMENT && ir_attributes(room)->marks & IR_SRET))
            return true;
    }
    return false;
}

/* The LangRef says that a store to it does not trap, but LLVM relies on that only with `writable`. */
static bool may_give_constant_room(const Pair *pair) {
    return any_value(pair->given[TARGET], gives_helper_foreign_room, NULL);
}

static bool is_room_for_result(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && function->blocks.count &&
           (ir_attributes(value)->marks & (IR_SRET | IR_WRITABLE)) == IR_SRET;
}

static bool may_rest_on_constant_room(const Pair *pair, const Verdict *verdict) {
    const World *world = &verdict->witness.input.world;
    bool has_constant = false;
    for (size_t i = 1; i < world->object_count; i++)
        has_constant |= world->objects[i].alive && !world->objects[i].writable;
    return has_constant && any_value(pair->given[SOURCE], is_room_for_result, NULL);
}

const BlindSpot blind_spots_of_arguments[] = {
    {"the target may load what an unknown callee writes through a noalias argument",
     may_load_what_callee_writes, NULL},
    {"what is promised of a byval argument may hold of its copy and not of the operand",
     may_mistake_operand_for_copy, may_rest_on_operand_or_copy},
    {"a callee gets the contents of a byval argument, even if it promises not to read them",
     may_hide_byval_contents, NULL},
    {"whether an sret argument must be writable is not settled", may_give_constant_room,
     may_rest_on_constant_room},
    {0},
};
