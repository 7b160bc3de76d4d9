/* Which attachments the evaluator and the solver hold a case to, at each place of the language that they
 * share. A row that is not named here is held nowhere. */
#pragma once

#include "ir/attachments.h"

/* The places of an instruction or a signature. The slots of its operands or parameters follow these. */
enum { SLOT_WHOLE, SLOT_RESULT, SLOT_FIRST_OPERAND };

IrHolder holder_in_instruction(const IrFunction *function, const IrValue *instruction, unsigned slot);
IrHolder holder_in_signature(const IrFunction *function, unsigned slot);

/* What a case has that some rows cannot be followed through. */
typedef struct {
    bool loses_pointers; /* an unknown callee or an inttoptr may use a pointer that nothing ties to its origin
                          */
    bool is_variadic;    /* so it has arguments in memory, which are not modelled */
    bool has_inttoptr, has_volatile, has_ordering;
} Hazards;

Hazards held_find_hazards(const IrCase *subject);

typedef struct {
    IrRows exact;
    IrRows refutable; /* a source keeps these in every run that the evaluator follows. They include the exact
                         ones */
} Held;

Held held_in_instruction(const IrFunction *function, const IrValue *instruction, unsigned slot,
                         Hazards hazards);
Held held_in_signature(const IrFunction *function, unsigned slot, Hazards hazards);
/* Is every row of the case held as it stands? */
bool held_throughout(const IrCase *subject, bool needs_proof);
/* The same for an instruction that is no call. */
bool held_in_operation(const IrFunction *function, const IrValue *instruction);
