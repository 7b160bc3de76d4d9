/* The sets of rows that are held. Each is an allow-list. */
#include "oracle/lower/held.h"

static const IrRows of_values = ROWS_OF(NOUNDEF) | ROWS_OF(NONNULL) | ROWS_OF(ALIGN) |
                                ROWS_OF(DEREFERENCEABLE) | ROWS_OF(OR_NULL) | ROWS_OF(NOFPCLASS) |
                                ROWS_OF(RANGE) | ROWS_OF(RANGES);
static const IrRows of_access = ROWS_OF(READNONE) | ROWS_OF(READONLY) | ROWS_OF(WRITEONLY);
static const IrRows of_conduct = ROWS_OF(WILLRETURN) | ROWS_OF(MUSTPROGRESS) | ROWS_OF(NOUNWIND) |
                                 ROWS_OF(NOFREE) | ROWS_OF(NOSYNC) | ROWS_OF(NORECURSE) | ROWS_OF(NOCALLBACK);
static const IrRows of_aliasing = ROWS_OF(TBAA) | ROWS_OF(IN_SCOPES) | ROWS_OF(NOT_IN_SCOPES);
static const IrRows of_rewriting = ROWS_OF(REASSOC) | ROWS_OF(ARCP) | ROWS_OF(CONTRACT) | ROWS_OF(AFN);
/* caveats.c compares these for the entry and for unknown callees. */
static const IrRows of_extension = ROWS_OF(ZEROEXT) | ROWS_OF(SIGNEXT) | ROWS_OF(INREG);
static const IrRows of_passing = ROWS_OF(BYVAL) | ROWS_OF(SRET);
/* These are followed by the identity that a parameter gives its pointer. */
static const IrRows of_identity = ROWS_OF(NOALIAS) | ROWS_OF(DEAD_ON_UNWIND) | ROWS_OF(DEAD_ON_RETURN);
/* These are about what is done with a pointer later, or about freeing it. */
static const IrRows of_keeping = ROWS_OF(READ_PROVENANCE) | ROWS_OF(NOT_FREED);

IrHolder holder_in_instruction(const IrFunction *function, const IrValue *instruction, unsigned slot) {
    if (slot == SLOT_WHOLE)
        return (IrHolder){
            .effects = instruction->effects, .instruction = instruction, .owner = function->owner};
    if (slot == SLOT_RESULT)
        return (IrHolder){instruction->attributes, .type = instruction->type};
    unsigned operand = slot - SLOT_FIRST_OPERAND;
    if (!instruction->operand_attributes || operand >= instruction->operand_count)
        return (IrHolder){0};
    return (IrHolder){&instruction->operand_attributes[operand],
                      .type = ir_operand(function, instruction, operand)->type};
}

IrHolder holder_in_signature(const IrFunction *function, unsigned slot) {
    if (slot == SLOT_WHOLE)
        return (IrHolder){.effects = &function->effects};
    if (slot == SLOT_RESULT)
        return (IrHolder){&function->result_attributes, .type = function->result};
    const IrValue *parameter = slot - SLOT_FIRST_OPERAND < function->argument_count
                                   ? ir_value(function, slot - SLOT_FIRST_OPERAND)
                                   : NULL;
    return parameter ? (IrHolder){parameter->attributes, .type = parameter->type} : (IrHolder){0};
}

Hazards held_find_hazards(const IrCase *subject) {
    Hazards hazards = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        hazards.is_variadic |= function->is_variadic && function->blocks.count;
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            hazards.has_inttoptr |= value->op == OP_INTTOPTR;
            hazards.has_volatile |= value->flags & IR_VOLATILE;
            hazards.has_ordering |= value->ordering & (IR_ACQUIRES | IR_MAY_ACQUIRE | IR_RELEASES);
            hazards.loses_pointers |= value->op == OP_INTTOPTR ||
                                      (value->op == OP_CALL && !ir_callee(function, value)->blocks.count);
        }
    }
    return hazards;
}

static Held held(IrRows exact, IrRows only_refutable) {
    return (Held){exact, exact | only_refutable};
}

/* An operation is no call, so most of what a call can promise is simply true of it. */
static Held in_operation(const IrValue *operation, unsigned slot, Hazards hazards) {
    bool accesses = ir_op_accesses_memory(operation->op);
    /* Such a flag changes nothing in it, but lets the operations around it be rewritten together. */
    bool is_exact = operation->op == OP_FCMP || operation->op == OP_FNEG || operation->op == OP_FABS ||
                    operation->op == OP_COPYSIGN;
    if (slot == SLOT_WHOLE)
        return held((of_conduct & ~(operation->flags & IR_VOLATILE ? ROWS_OF(NOSYNC) : 0)) | of_aliasing |
                        (is_exact ? 0 : of_rewriting) | ROWS_OF(NSZ) | ROWS_OF(TAIL) | ROWS_OF(PROGRESS) |
                        (accesses ? 0 : ROWS_OF(MEMORY) | ROWS_OF(MEMORY_APART)),
                    of_rewriting | (hazards.has_inttoptr ? 0 : ROWS_OF(ADDRESS_ONLY)));
    if (slot == SLOT_RESULT)
        return held(of_values | of_extension, 0);
    IrRows use = slot == SLOT_FIRST_OPERAND ? ROWS_OF(WRITEONLY) : ROWS_OF(READONLY);
    return held(of_values | of_extension | of_keeping | ROWS_OF(CAPTURES) | use, 0);
}

static Held in_unknown_call(const IrFunction *callee, unsigned slot, Hazards hazards) {
    if (slot == SLOT_WHOLE) /* what the flags allow of a function that nobody knows is already allowed */
        return held(of_conduct | ROWS_OF(NORETURN) | ROWS_OF(MEMORY) |
                        (hazards.is_variadic ? 0 : ROWS_OF(TAIL)),
                    ROWS_OF(TAIL) | ROWS_OF(SPECULATABLE) | of_aliasing |
                        (ir_is_builtin(callee) ? 0 : of_rewriting | ROWS_OF(NSZ)));
    if (slot == SLOT_RESULT)
        return held(of_values | of_extension, 0);
    return held(of_values | of_extension | of_passing | of_access | ROWS_OF(RETURNED),
                ROWS_OF(CAPTURES) | of_keeping);
}

/* What a call and a definition can both say. */
static Held in_defined_call(const IrEffects *effects, unsigned slot, Hazards hazards) {
    const unsigned inaccessible = IR_READS_INACCESSIBLE | IR_WRITES_INACCESSIBLE;
    if (slot == SLOT_WHOLE) {
        IrRows synchronizing = hazards.has_volatile || hazards.has_ordering ? ROWS_OF(NOSYNC) : 0;
        bool hides_access = effects && ((hazards.has_volatile && effects->forbidden & inaccessible) ||
                                        (hazards.has_ordering && effects->forbidden));
        return held((of_conduct & ~synchronizing) | ROWS_OF(NORETURN) | (hides_access ? 0 : ROWS_OF(MEMORY)),
                    ROWS_OF(MEMORY));
    }
    if (slot == SLOT_RESULT)
        return held(of_values, 0);
    return held(of_values | of_access | ROWS_OF(RETURNED) | ROWS_OF(CAPTURES) |
                    (hazards.loses_pointers ? 0 : of_identity),
                of_identity);
}

static Held joined(Held one, Held other) {
    return (Held){one.exact | other.exact, one.refutable | other.refutable};
}

/* Is that parameter, or with SLOT_WHOLE any, copied or stored back on entry? What a call promises does not
 * bind that access, or the copy. */
static bool is_accessed_on_entry(const IrFunction *callee, unsigned slot) {
    for (IrRef ref = 0; ref < callee->argument_count; ref++)
        if ((slot == SLOT_WHOLE || slot == SLOT_FIRST_OPERAND + ref) &&
            ir_attributes(ir_value(callee, ref))->marks & (IR_BYVAL | IR_WRITABLE))
            return true;
    return false;
}

Held held_in_instruction(const IrFunction *function, const IrValue *instruction, unsigned slot,
                         Hazards hazards) {
    if (instruction->op != OP_CALL)
        return in_operation(instruction, slot, hazards);
    const IrFunction *callee = ir_callee(function, instruction);
    if (!callee->blocks.count)
        return in_unknown_call(callee, slot, hazards);
    IrRows own = ir_is_builtin(callee) ? of_extension : 0;
    if (slot == SLOT_WHOLE)
        own = (ir_is_builtin(callee)    ? of_aliasing
               : hazards.loses_pointers ? 0
                                        : of_aliasing & ~ROWS_OF(TBAA)) |
              ROWS_OF(TAIL) | ROWS_OF(NSZ);
    const IrRows of_pointers = of_access | of_identity | ROWS_OF(CAPTURES) | ROWS_OF(MEMORY);
    Held all = joined(in_defined_call(instruction->effects, slot, hazards),
                      held(own, slot == SLOT_WHOLE ? of_aliasing : 0));
    IrRows missed = (is_accessed_on_entry(callee, slot) ? of_pointers : 0) |
                    (ir_is_builtin(callee) ? 0 : ROWS_OF(NORECURSE));
    /* A proof looks for these on the definition, and may overlook what a call adds to them. */
    IrRows unproved = ir_is_builtin(callee) ? 0 : of_pointers;
    return (Held){all.exact & ~missed & ~unproved, all.refutable & ~missed};
}

Held held_in_signature(const IrFunction *function, unsigned slot, Hazards hazards) {
    if (!function->blocks.count)
        return in_unknown_call(function, slot, hazards);
    /* What the entry's caller does afterwards is no part of a run. */
    IrRows refutable = (function == ir_entry(function->owner) ? of_keeping : 0) |
                       (hazards.has_inttoptr ? 0 : ROWS_OF(INITIALIZES));
    return joined(in_defined_call(&function->effects, slot, hazards),
                  held(of_extension | (hazards.loses_pointers ? 0 : ROWS_OF(INITIALIZES)), refutable));
}

static bool covers(Held held, IrRows rows, bool needs_proof) {
    return !(rows & ~(needs_proof ? held.exact : held.refutable));
}

static bool holds_instruction(const IrFunction *function, const IrValue *instruction, Hazards hazards,
                              bool needs_proof) {
    unsigned slots = instruction->operand_attributes ? SLOT_FIRST_OPERAND + instruction->operand_count
                                                     : SLOT_RESULT + (instruction->attributes != NULL);
    for (unsigned slot = 0; slot < slots; slot++) {
        IrRows rows = ir_rows_on(holder_in_instruction(function, instruction, slot));
        if (rows && !covers(held_in_instruction(function, instruction, slot, hazards), rows, needs_proof))
            return false;
    }
    return true;
}

bool held_in_operation(const IrFunction *function, const IrValue *instruction) {
    return holds_instruction(function, instruction, (Hazards){0}, true);
}

bool held_throughout(const IrCase *subject, bool needs_proof) {
    Hazards hazards = held_find_hazards(subject);
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        /* What an intrinsic is declared with comes from LLVM's own table. */
        unsigned slots =
            string_starts_with(function->name, "llvm.") ? 0 : SLOT_FIRST_OPERAND + function->argument_count;
        for (unsigned slot = 0; slot < slots; slot++) {
            IrRows rows = ir_rows_on(holder_in_signature(function, slot));
            if (rows && !covers(held_in_signature(function, slot, hazards), rows, needs_proof))
                return false;
        }
        for (IrRef ref = function->argument_count; ref < function->values.count; ref++)
            if (ir_is_instruction(ir_value(function, ref)) &&
                !holds_instruction(function, ir_value(function, ref), hazards, needs_proof))
                return false;
    }
    return true;
}
