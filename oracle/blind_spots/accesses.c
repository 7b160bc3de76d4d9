/* The blind spots that concern accesses to memory, and what is promised of them. */
#include "ir/aliasing.h"
#include "ir/attachments.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

/* The local or the global that a load or a store accesses; NULL if that is not plain. */
static const IrValue *object_accessed(const IrFunction *function, const IrValue *access) {
    if (access->op != OP_LOAD && access->op != OP_STORE)
        return NULL;
    const IrValue *pointer = ir_operand(function, access, access->op == OP_STORE);
    for (size_t steps = 0; pointer->op == OP_GEP && steps < function->values.count; steps++)
        pointer = ir_operand(function, pointer, 0);
    return pointer->op == OP_ALLOCA || pointer->op == OP_GLOBAL ? pointer : NULL;
}

/* `state` is the result of object_accessed for another access. */
static bool may_be_volatile_there(const IrFunction *function, const IrValue *access, const void *state) {
    const IrValue *other = state;
    const IrValue *object = access->flags & IR_VOLATILE ? object_accessed(function, access) : NULL;
    bool is_apart =
        object && other && object != other &&
        (object->op == OP_ALLOCA || other->op == OP_ALLOCA || object->immediate != other->immediate);
    return access->flags & IR_VOLATILE && !is_apart;
}

static bool is_plain_beside_volatile(const IrFunction *function, const IrValue *access, const void *state) {
    (void)state;
    return is_access(function, access) && !(access->flags & IR_VOLATILE) &&
           any_value(function->owner, may_be_volatile_there, object_accessed(function, access));
}

static bool mixes_plain_and_volatile(const Pair *pair) {
    return any_value(pair->given[SOURCE], may_be_volatile_there, NULL) &&
           either_has_value(pair->given, is_plain_beside_volatile, NULL);
}

static bool is_volatile_load(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_LOAD && value->flags & IR_VOLATILE;
}

static bool branches(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->link_count > 1 && ir_op_has(value->op, TRAIT_TERMINATOR);
}

/* A volatile load gives any value, and leaves memory as it was. LLVM takes that value to be what memory
 * holds. Straight code makes the same accesses whatever it is. */
static bool may_forward_volatile_load(const Pair *pair, const Verdict *verdict) {
    const IrCase *source = pair->given[SOURCE];
    return any_value(source, is_volatile_load, NULL) && mixes_plain_and_volatile(pair) &&
           (verdict->witness.mismatch.place != AT_CALL || any_value(source, branches, NULL));
}

static bool is_not_to_be_captured(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    unsigned marks = calls_declaration(function, value) ? 0 : marks_written_on_operands(value);
    if (value->op == OP_ARGUMENT && ir_is_users_definition(function))
        marks = ir_attributes(value)->marks;
    return marks & (IR_CAPTURE_MARKS | IR_READ_CAPTURE);
}

static bool may_capture_by_volatile(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->given[SOURCE], may_be_volatile_there, NULL) &&
           any_value(pair->given[SOURCE], is_not_to_be_captured, NULL);
}

static bool is_aggregate_with_pointer(IrType type) {
    return ir_is_aggregate(type) && ir_type_contains(type, IR_POINTER);
}

static bool hides_pointer_in_argument(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    for (unsigned i = 0;
         value->op == OP_CALL && !calls_declaration(function, value) && i < value->operand_count; i++)
        if (is_aggregate_with_pointer(ir_operand(function, value, i)->type) &&
            sets_argument_memory_apart(call_promises(function, value).forbidden))
            return true;
    return value->op == OP_ARGUMENT && is_aggregate_with_pointer(value->type) && function->blocks.count &&
           sets_argument_memory_apart(function->effects.forbidden);
}

static bool callee_stores_pointer(const IrFunction *function, const IrValue *store, const void *state) {
    (void)state;
    return store->op == OP_STORE && function != ir_entry(function->owner) &&
           ir_type_contains(ir_operand(function, store, 0)->type, IR_POINTER);
}

static bool calls_helper_by_argument_memory(const IrFunction *function, const IrValue *call,
                                            const void *state) {
    (void)state;
    return calls_helper(function, call) &&
           sets_argument_memory_apart(call_promises(function, call).forbidden);
}

/* A pointer in an aggregate is taken for an argument, and one that a callee has stored still passes for one
 * in the next. */
static bool mistakes_argument_memory(const Pair *pair) {
    for (Side side = SOURCE; side < SIDES; side++)
        if (any_value(pair->given[side], hides_pointer_in_argument, NULL) ||
            (any_value(pair->sides[side], callee_stores_pointer, NULL) &&
             any_value(pair->given[side], calls_helper_by_argument_memory, NULL)))
            return true;
    return false;
}

static bool may_break_argument_memory(const Pair *pair, const Verdict *verdict) {
    Mismatch mismatch = verdict->witness.mismatch;
    return (mismatch.reason == REASON_UB || mismatch.target.state == LANE_POISON) &&
           mistakes_argument_memory(pair);
}

static bool declares_scope(const IrFunction *function, const IrValue *value, const void *state) {
    return value->op == OP_SCOPE && ir_declared_scope(function->owner, value) == *(const uint32_t *)state;
}

static bool has_tangled_scope(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    if (value->op == OP_SCOPE)
        return count_values(function->owner, declares_scope,
                            &(uint32_t){ir_declared_scope(function->owner, value)}) > 1;
    return value->nodes[IR_IN_SCOPES] && ir_scopes_keep_apart(function->owner, value, value, (IrScopes){0});
}

static bool has_tangled_scopes(const Pair *pair) {
    return any_value(pair->given[TARGET], has_tangled_scope, NULL);
}

static bool is_volatile_with_nosync(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->flags & IR_VOLATILE && value->effects && value->effects->marks & IR_NOSYNC;
}

static bool denies_that_volatile_synchronizes(const Pair *pair) {
    return any_value(pair->given[TARGET], is_volatile_with_nosync, NULL);
}

static bool restricts_helper(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return call->op == OP_CALL && !calls_declaration(function, call) &&
           call_promises(function, call).forbidden;
}

/* The evaluator lets every function access what the run has allocated. */
static bool may_forbid_allocation(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return pair->has_allocations && any_value(pair->sides[SOURCE], restricts_helper, NULL);
}

static bool may_read(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_LOAD || ir_ops[value->op].shape == SHAPE_TRANSFER ||
           (calls_declaration(function, value) && !call_is_pure(function, value));
}

/* A byte in which its copies differ is poison. */
static bool may_trust_replaceable_constant(const Pair *pair) {
    const IrCase *target = pair->given[TARGET];
    bool has_one = false;
    for (size_t i = 0; i < target->globals.count; i++)
        has_one |= target->globals.items[i].linkage && target->globals.items[i].constant;
    return has_one && any_value(pair->sides[TARGET], may_read, NULL);
}

static bool stores_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    IrType type = value->op == OP_STORE ? ir_operand(function, value, 0)->type : (IrType){0};
    if (!ir_is_aggregate(type))
        return type.kind == IR_INTEGER && (type.width * ir_lane_count(type)) % 8;
    bool has_them = false;
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        has_them |= ir_lane_type(type, lane).width % 8 != 0;
    return has_them;
}

static bool stores_many_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    return stores_spare_bits(function, value, state) &&
           (ir_is_aggregate(ir_operand(function, value, 0)->type) || runs_as_callee(function));
}

static bool may_read_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return is_access(function, value) && value->op != OP_STORE &&
           (value->op != OP_LOAD || (value->type.width * ir_lane_count(value->type)) % 8 == 0);
}

/* The solver gives all stores of one value the same spare bits. */
static bool multiplies_spare_bits(const Pair *pair) {
    size_t after = count_values(pair->given[TARGET], stores_spare_bits, NULL);
    if ((any_value(pair->given[TARGET], stores_many_spare_bits, NULL) || (after && pair->has_loops)) &&
        any_value(pair->given[SOURCE], may_read_spare_bits, NULL))
        return true;
    return after > 1 && (after > count_values(pair->given[SOURCE], stores_spare_bits, NULL) ||
                         any_value(pair->given[SOURCE], may_read_spare_bits, NULL));
}

static bool is_initialized_by_helper(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    const IrFunction *callee = call->op == OP_CALL ? ir_callee(function, call) : NULL;
    for (unsigned i = 0;
         callee && callee->blocks.count && i < callee->argument_count && i < call->operand_count; i++)
        if ((ir_rows_on((IrHolder){.attributes = ir_attributes(ir_value(callee, i))}) |
             ir_rows_on((IrHolder){.attributes = ir_operand_attributes(call, i)})) &
            ROWS_OF(INITIALIZES))
            return true;
    return false;
}

/* The solver leaves such bytes as they were, which may be poison. */
static bool may_leave_range_unwritten(const Pair *pair) {
    return any_value(pair->given[SOURCE], is_initialized_by_helper, NULL);
}

/* An access of one kind, and of a pointer or of anything else. */
typedef struct {
    IrOp op;
    bool is_of_pointer;
} AccessKind;

static bool is_access_of_kind(const IrFunction *function, const IrValue *value, const void *state) {
    const AccessKind *kind = state;
    if (value->op != kind->op)
        return false;
    IrType type = (value->op == OP_LOAD ? value : ir_operand(function, value, 0))->type;
    return kind->is_of_pointer ? ir_type_contains(type, IR_POINTER) : type.kind != IR_POINTER;
}

static bool bears_pointer_promise(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && function->blocks.count && ir_type_contains(value->type, IR_POINTER) &&
           (function->effects.forbidden || ir_attributes(value)->initialized_count ||
            ir_attributes(value)->marks & ~(uint32_t)(IR_NOUNDEF | IR_NONNULL));
}

/* Such a copy has the pointer's object, but not the tags by which promises follow it. */
static bool may_copy_pointer_as_number(const Pair *pair) {
    static const AccessKind steps[] = {
        {OP_STORE, true}, {OP_LOAD, false}, {OP_STORE, false}, {OP_LOAD, true}};
    for (Side side = SOURCE; side < SIDES; side++) {
        bool has_all = any_value(pair->sides[side], bears_pointer_promise, NULL);
        for (size_t i = 0; has_all && i < COUNT_OF(steps); i++)
            has_all = any_value(pair->sides[side], is_access_of_kind, &steps[i]);
        if (has_all)
            return true;
    }
    return false;
}

static bool initializes_past_addresses(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    for (unsigned slot = 0; slot <= (value->op == OP_CALL ? value->operand_count : 0); slot++) {
        const IrAttributes *promised = slot ? ir_operand_attributes(value, slot - 1) : ir_attributes(value);
        unsigned width = (slot ? ir_operand(function, value, slot - 1) : value)->type.width;
        for (const IrRange *range = promised->initialized;
             range < promised->initialized + promised->initialized_count; range++)
            if ((int64_t)range->low != ir_signed(range->low & ir_all_ones(width), width) ||
                (int64_t)range->high != ir_signed(range->high & ir_all_ones(width), width))
                return true;
    }
    return false;
}

static bool has_huge_initialized_range(const Pair *pair) {
    return either_has_value(pair->given, initializes_past_addresses, NULL);
}

const BlindSpot blind_spots_of_accesses[] = {
    {"a volatile access may change the memory at its address, and a plain access may go there too",
     mixes_plain_and_volatile, may_forward_volatile_load},
    {"which pointers count as arguments for memory(argmem) is modelled only roughly here",
     mistakes_argument_memory, may_break_argument_memory},
    {"the target has nosync on a volatile operation", denies_that_volatile_synchronizes, NULL},
    {"the target declares an alias scope twice, or keeps an access apart from itself", has_tangled_scopes,
     NULL},
    {"the bytes that a defined callee fails to write, in spite of `initializes`, become undef",
     may_leave_range_unwritten, NULL},
    {"a defined callee may break its memory(...) on what its caller has allocated", NULL,
     may_forbid_allocation},
    {"the target may take a constant to be free of poison, though another module may provide it",
     may_trust_replaceable_constant, NULL},
    {"the target has several stores that do not fill their last byte, and each may leave other bits there",
     multiplies_spare_bits, NULL},
    {"a pointer with a promise may be copied through memory as a number", may_copy_pointer_as_number, NULL},
    {"`initializes` has a range that a pointer is too narrow for", has_huge_initialized_range, NULL},
    {"a volatile access captures its address, which the source may have promised not to", NULL,
     may_capture_by_volatile},
    {0},
};
