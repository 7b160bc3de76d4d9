/* A trap tells where an access begins and whether it writes, but not which instruction of the source it is
 * for. A plain access may be split, merged or speculated, so reads or writes are judged only if the case has
 * no plain one. */
#include "oracle/native/watch.h"

#include "oracle/calls.h"

typedef struct {
    bool is_present, has_nonatomic, has_nonvolatile;
} Kinds;

static void note(Kinds *kinds, bool is_atomic, bool is_volatile) {
    kinds->is_present = true;
    kinds->has_nonatomic |= !is_atomic;
    kinds->has_nonvolatile |= !is_volatile;
}

static bool gives_pointer_to_library(const IrFunction *function, const IrValue *call) {
    bool has_pointer = false;
    for (unsigned i = 0; i < call->operand_count; i++)
        has_pointer |= ir_operand(function, call, i)->type.kind == IR_POINTER;
    return has_pointer && !ir_callee(function, call)->blocks.count;
}

/* An atomic update may begin with plain reads, which its loop then checks. */
static void note_instruction(Kinds *kinds, const IrFunction *function, const IrValue *value, bool writes) {
    if (value->op == OP_LOAD || value->op == OP_STORE) {
        if ((value->op == OP_STORE) == writes && ir_operand(function, value, writes)->op != OP_ALLOCA)
            note(kinds, value->ordering, value->flags & IR_VOLATILE);
    } else if (value->op == OP_CALL) {
        if (value->ordering ? value->operand_count : gives_pointer_to_library(function, value))
            note(kinds, value->ordering && writes, false);
        /* Such a call may be dropped, with whatever volatile access its callee has. */
        kinds->has_nonvolatile |= ir_callee(function, value)->blocks.count &&
                                  call_promises(function, value).forbidden & IR_WRITES_INACCESSIBLE;
    } else if (ir_op_accesses_memory(value->op) && value->op != OP_ALLOCA &&
               ir_ops[value->op].shape != SHAPE_LIFETIME) {
        note(kinds, false, false);
    }
}

static Kinds kinds_of(const IrCase *subject, bool writes) {
    Kinds kinds = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; !string_starts_with(function->name, IR_ATOMIC) && ref < function->values.count;
             ref++)
            note_instruction(&kinds, function, ir_value(function, ref), writes);
    }
    return kinds;
}

static bool can_judge(Kinds kinds) {
    return kinds.is_present && !(kinds.has_nonatomic && kinds.has_nonvolatile);
}

bool watch_can_judge(const IrCase *subject) {
    return can_judge(kinds_of(subject, false)) || can_judge(kinds_of(subject, true));
}

static unsigned count_made(const Expectation *expectation, const ExpectedAccess *access,
                           const uint8_t *record, bool writes) {
    unsigned count = 0;
    for (uint32_t offset = access->offset; offset < access->offset + access->size; offset++)
        count += record[record_count_offset(&expectation->layout, offset, writes)];
    return count;
}

/* The accesses of the source, in the same direction, that have all their bytes among those of this one. */
static unsigned count_within(const Expectation *expectation, const ExpectedAccess *access) {
    unsigned count = 0;
    for (size_t i = 0; i < expectation->accesses.count; i++) {
        const ExpectedAccess *other = &expectation->accesses.items[i];
        count += other->writes == access->writes && other->offset >= access->offset &&
                 other->offset + other->size <= access->offset + access->size;
    }
    return count;
}

static bool source_begins_at(const Expectation *expectation, uint32_t offset) {
    for (size_t i = 0; i < expectation->accesses.count; i++)
        if (expectation->accesses.items[i].offset == offset)
            return true;
    return false;
}

/* One access to only some of the bytes is not a split. */
static WatchFault find_split(const Expectation *expectation, const ExpectedAccess *access,
                             const uint8_t *record) {
    bool is_begun = record[record_count_offset(&expectation->layout, access->offset, access->writes)];
    for (uint32_t offset = access->offset + 1; is_begun && offset < access->offset + access->size; offset++)
        if (record[record_count_offset(&expectation->layout, offset, access->writes)] &&
            !source_begins_at(expectation, offset))
            return (WatchFault){access, .part = offset};
    return (WatchFault){0};
}

/* A count stops at UINT8_MAX. */
static WatchFault find_drop(const Expectation *expectation, const ExpectedAccess *access,
                            const uint8_t *record) {
    unsigned needed = count_within(expectation, access);
    unsigned made = count_made(expectation, access, record, access->writes);
    return made < needed && made < UINT8_MAX ? (WatchFault){access, 0, needed, made} : (WatchFault){0};
}

WatchFault watch_find_fault(const IrCase *subject, const Expectation *expectation, const uint8_t *record) {
    const Kinds kinds[] = {kinds_of(subject, false), kinds_of(subject, true)};
    WatchFault fault = {0};
    for (size_t i = 0; !fault.access && i < expectation->accesses.count; i++) {
        const ExpectedAccess *access = &expectation->accesses.items[i];
        /* An instruction that both reads and writes traps once, as a write. */
        if (!access->writes && count_made(expectation, access, record, true))
            continue;
        if (!kinds[access->writes].has_nonatomic)
            fault = find_split(expectation, access, record);
        if (!fault.access && !kinds[access->writes].has_nonvolatile)
            fault = find_drop(expectation, access, record);
    }
    return fault;
}
