/* The record of one run, from which a counterexample is explained. */
#pragma once

#include "ir/ir.h"

typedef enum {
    END_NONE,
    END_RETURNED,
    END_UNDEFINED,
    END_DIVERGED, /* it loops for ever */
    END_HALTED,   /* a callee does not return */
    END_UNWOUND,
    END_GAVE_UP, /* out of fuel, or at something that the evaluator does not model */
} Ending;

enum { TRACE_SAMPLES = 4, TRACE_STEPS = 400 };

/* An instruction that ran. */
typedef struct {
    const IrFunction *function;
    IrRef ref;
    unsigned depth;
    uint32_t next_block; /* of a branch */
    const IrLane *lanes; /* its value, in the traced row */
    bool makes_poison;   /* it is poison, and no instruction or argument that it uses is */
    /* Other values that a use of it may see, each of all its lanes. */
    const IrLane *others[TRACE_SAMPLES];
    unsigned other_count;
} TraceStep;

typedef struct {
    VEC(TraceStep) steps; /* the first TRACE_STEPS */
    bool cut_short;
    bool met_undef; /* something that it computed or copied derives from undef */
    Ending ending;
    const IrLane *result;
    const char *why;            /* what was undefined */
    const IrFunction *function; /* where; with no instruction, on entry to it */
    const IrValue *instruction;
    StringList notes; /* what unknown callees did */
} Trace;
